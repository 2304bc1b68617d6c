//! The steering playground: a scene that runs while the visitor changes it.

mod demos;
mod edit;
mod messages;
#[cfg(test)]
mod tests;
mod view;

use ludens_steering::scene::Scene;
use ludens_steering::{AgentId, Avoidance, Obstacle, ObstacleId, World};

use self::messages::{Reply, Request, Spot};
use crate::{Effects, Refusal, Screen};

/// Limits that keep a frame to some milliseconds.
const MAX_AGENTS: usize = 20_000;
const MAX_WALLS: usize = 500;
const MAX_STEPS_PER_FRAME: f32 = 4.0;

#[derive(Default)]
pub struct SteeringScreen {
    play: Option<Play>,
}

/// A running world, and the scene that would start it again.
struct Play {
    scene: Scene,
    world: World,
    /// In the scene's order.
    ids: Vec<AgentId>,
    /// The walls that the visitor drew, which `scene` leaves out.
    walls: Vec<(ObstacleId, [Spot; 2])>,
    view: [[f32; 3]; 2],
}

impl Play {
    fn start(scene: Scene, view: Option<[[f32; 3]; 2]>) -> Result<Self, Refusal> {
        if scene.agents.len() > MAX_AGENTS {
            return Err(format!("the playground takes up to {MAX_AGENTS} agents").into());
        }
        let world = scene.clone().into_world()?;
        let view = view.unwrap_or_else(|| view::fit(&scene, &world));
        Ok(Self { ids: world.agents().collect(), scene, world, walls: Vec::new(), view })
    }

    fn set_walls(&mut self, walls: Vec<[Spot; 2]>) -> Result<(), Refusal> {
        if walls.len() > MAX_WALLS {
            return Err(format!("the playground takes up to {MAX_WALLS} walls").into());
        }
        let shapes: Result<Vec<_>, _> = walls.iter().map(|&ends| Obstacle::polygon(ends)).collect();
        let ids: Vec<_> = shapes?.into_iter().map(|shape| self.world.add_obstacle(shape)).collect();
        for (id, _) in std::mem::replace(&mut self.walls, ids.into_iter().zip(walls).collect()) {
            self.world.remove_obstacle(id)?;
        }
        Ok(())
    }

    /// Changes the running world. Returns whether it was started again.
    fn change(&mut self, request: Request) -> Result<bool, Refusal> {
        match request {
            Request::Drag { handle, to } => self.drag(handle as usize, to)?,
            Request::Walls { walls } => self.set_walls(walls)?,
            Request::Tune { slider, value } => self.tune(&slider, value)?,
            Request::Avoid { plain } => {
                let avoidance = if plain { Avoidance::Orca } else { Avoidance::Crowd };
                self.world.set_settings(self.world.settings().avoidance(avoidance))?;
                self.scene.avoidance = Some(avoidance);
            }
            _ => {
                let mut again = Self::start(self.scene.clone(), Some(self.view))?;
                again.set_walls(self.walls.iter().map(|wall| wall.1).collect())?;
                *self = again;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Screen for SteeringScreen {
    const NAME: &'static str = "steering";
    type Request = Request;
    type Reply = Reply;
    type Event = ();

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let (play, fresh) = match (request, &mut self.play) {
            (Request::Load { demo, count }, slot) => {
                let count = count.map(|count| (count as usize).clamp(1, MAX_AGENTS));
                let (scene, view) = demos::demo(&demo, count)?;
                (slot.insert(Play::start(scene, view)?), true)
            }
            (Request::Open { text }, slot) => {
                let scene = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
                (slot.insert(Play::start(scene, None)?), true)
            }
            (_, None) => return Err("no scene is open".into()),
            (Request::Frame { seconds, watched }, Some(play)) => {
                play.world.advance(seconds.min(MAX_STEPS_PER_FRAME * play.world.settings().dt))?;
                if let Some(&id) = watched.and_then(|index| play.ids.get(index as usize)) {
                    out.reply(Reply::Insight { insight: view::insight(&play.world, id)? });
                }
                out.bytes(view::frame(&play.world)?);
                return Ok(());
            }
            (Request::Export, Some(play)) => {
                let mut scene = play.scene.clone();
                scene.obstacles.extend(play.walls.iter().map(|wall| wall.1.to_vec()));
                out.reply(Reply::Exported { text: serde_json::to_string(&scene)? + "\n" });
                return Ok(());
            }
            (request, Some(play)) => {
                let fresh = play.change(request)?;
                (play, fresh)
            }
        };
        out.reply(Reply::Stage { stage: view::stage(play), fresh });
        Ok(())
    }
}
