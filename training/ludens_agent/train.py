"""Trains the controller by PPO on generated levels, after imitating the planner."""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from ludens import platformer
from ludens.env import PlatformerVectorEnv
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn

from . import policy_file, task

GAMES = 512
REWARD_SCALE = 1 / 30
# Levels are seeded from 64 random bits, so training meets none of these.
VALIDATION = range(10**9, 10**9 + 300)


class Games(VecEnv):
    """Ludens' vector environment behind Stable-Baselines3's interface."""

    def __init__(self, seed: int, penalty: float) -> None:
        self.env = PlatformerVectorEnv(
            GAMES, lose_reward=-penalty, autoreset_mode=AutoresetMode.SAME_STEP, **task.OPTIONS
        )
        self.env.reset(seed=seed * GAMES)
        super().__init__(GAMES, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> VecEnvObs:
        return np.asarray(self.env.reset()[0])

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        seen, rewards, terminated, truncated, info = self.env.step(self.actions)
        infos: list[dict[str, Any]] = [{}] * GAMES
        for game in np.flatnonzero(truncated):
            last = info["final_obs"][game]
            infos[game] = {"TimeLimit.truncated": True, "terminal_observation": last}
        return seen, rewards * REWARD_SCALE, terminated | truncated, infos

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * GAMES

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: Any = None, **more: Any
    ) -> list[Any]:
        return [getattr(self.env, method_name)(*args, **more)] * GAMES

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * GAMES


def imitate(model: PPO, levels: int) -> None:
    """Two passes over the planner's runs. Smoothed labels leave PPO every action to try."""
    seen, done = map(torch.as_tensor, task.demonstrations(range(levels)))
    optimizer = torch.optim.Adam(model.policy.parameters(), 2e-3)
    for _ in range(2):
        for batch in torch.randperm(len(done)).split(256):
            loss = torch.nn.functional.cross_entropy(
                actor(model)(seen[batch]), done[batch], label_smoothing=0.2
            )
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()


def actor(model: PPO) -> torch.nn.Sequential:
    """The layers from features to the actions' scores."""
    return torch.nn.Sequential(*model.policy.mlp_extractor.policy_net, model.policy.action_net)


def save(model: PPO, folder: Path) -> None:
    """Writes the policy, PyTorch's scores to test its reader with, and a checkpoint."""
    linear = [layer for layer in actor(model) if isinstance(layer, torch.nn.Linear)]
    layers = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]
    (folder / "controller.bin").write_bytes(policy_file.encode(task.ACTIONS, task.HOLD, layers))
    seen = task.demonstrations(range(1))[0][::40].astype(float).round(3)
    scores = actor(model)(torch.tensor(seen, dtype=torch.float32)).tolist()
    (folder / "controller-scores.json").write_text(
        json.dumps(list(zip(seen.tolist(), scores, strict=True))) + "\n"
    )
    model.save(folder / "checkpoint.zip")
    levels = map(platformer.generate, VALIDATION)
    wins = sum(
        platformer.play(level, folder / "controller.bin").outcome == "win" for level in levels
    )
    spent = time.process_time()
    print(
        f"{model.num_timesteps} steps, {spent:.0f} s: wins {wins / len(VALIDATION):.0%}", flush=True
    )


class Saving(BaseCallback):
    """Saves every half a million steps."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def _on_step(self) -> bool:
        if self.n_calls % 1024 == 0 and isinstance(self.model, PPO):
            save(self.model, self.folder)
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where controller.bin and a checkpoint go")
    parser.add_argument("--steps", type=int, default=10_000_000, help="of PPO")
    parser.add_argument("--warm-up", type=int, default=1000, help="levels to imitate; 0 for none")
    parser.add_argument(
        "--resume", type=Path, help="a checkpoint to start from, without warming up"
    )
    parser.add_argument("--rate", type=float, default=1e-3, help="it falls from this to zero")
    # A beginner that fears death learns to stand still, so raise this only once it plays well.
    parser.add_argument("--penalty", type=float, default=3.0, help="of a death, in columns")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    rate = args.rate
    model = PPO(
        "MlpPolicy",
        Games(args.seed, args.penalty),
        learning_rate=lambda left: rate * max(left, 0.0),
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        gamma=0.98,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 96], "activation_fn": torch.nn.ReLU},
        seed=args.seed,
        device="cpu",
    )
    if args.resume:
        model.set_parameters(str(args.resume))
    elif args.warm_up:
        imitate(model, args.warm_up)
    save(model, args.folder)
    model.learn(args.steps, callback=Saving(args.folder))
    save(model, args.folder)


if __name__ == "__main__":
    main()
