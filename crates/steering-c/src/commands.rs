//! Orders to agents, many in one call.

use ludens_steering::{AgentId, Motion, Vec3, World};

use crate::boundary::{Fault, LudensResult, Result, list, with_world};
use crate::types::{LudensAgent, LudensVec3, LudensWorld, optional};

/// Go to `point`, round obstacles, at the speed `amount`, or with 0 at the maximum.
pub const LUDENS_COMMAND_GOAL: u32 = 0;
/// Keep as near to the velocity `vector` as possible.
pub const LUDENS_COMMAND_PREFERRED_VELOCITY: u32 = 1;
/// Forget either of those, which override behaviours.
pub const LUDENS_COMMAND_CANCEL: u32 = 2;
/// The game has moved the agent to `point`.
pub const LUDENS_COMMAND_POSITION: u32 = 3;
/// Jump to `point`, and stand at rest.
pub const LUDENS_COMMAND_TELEPORT: u32 = 4;
/// The target of the behaviour in `slot` is at `point`, with the velocity `vector`.
pub const LUDENS_COMMAND_TARGET: u32 = 5;
/// The weight of the behaviour in `slot` is `amount`. Zero switches it off.
pub const LUDENS_COMMAND_WEIGHT: u32 = 6;
/// The `LUDENS_BEHAVIOUR_EXTERNAL` in `slot` pushes with the force `vector`, until the next such.
pub const LUDENS_COMMAND_FORCE: u32 = 7;

/// An order to one agent. Each kind says which other fields it reads.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensCommand {
    pub agent: LudensAgent,
    /// One of `LUDENS_COMMAND_`.
    pub kind: u32,
    /// A place in the agent's list of behaviours.
    pub slot: u32,
    pub point: LudensVec3,
    pub vector: LudensVec3,
    pub amount: f32,
}

fn obey_one(world: &mut World, command: &LudensCommand) -> Result<()> {
    let LudensCommand { agent, kind, slot, point, vector, amount } = *command;
    let (id, slot) = (AgentId::from_bits(agent), slot as usize);
    let mut aim = |motion: Motion| world.adjust(id, slot, |item| item.target = Some(motion.into()));
    Ok(match kind {
        LUDENS_COMMAND_TARGET => aim(Motion::moving(point, vector)),
        LUDENS_COMMAND_FORCE => aim(Motion::moving(Vec3::ZERO, vector)),
        LUDENS_COMMAND_GOAL => world.set_goal(id, point, optional(amount)),
        LUDENS_COMMAND_PREFERRED_VELOCITY => world.set_preferred_velocity(id, vector),
        LUDENS_COMMAND_CANCEL => world.cancel(id),
        LUDENS_COMMAND_POSITION => world.set_position(id, point),
        LUDENS_COMMAND_TELEPORT => world.teleport(id, point),
        LUDENS_COMMAND_WEIGHT => {
            world.adjust(id, slot, |item| (item.weight, item.enabled) = (amount, amount != 0.0))
        }
        _ => return Err(Fault::argument(format!("{kind} is no kind of command"))),
    }?)
}

/// Obeys every good command, and gives the fault of the first bad one.
pub fn obey(world: &mut World, commands: &[LudensCommand]) -> Result<()> {
    let mut first = Ok(());
    for (index, command) in commands.iter().enumerate() {
        first =
            first.and(obey_one(world, command).map_err(|fault| fault.within("commands", index)));
    }
    first
}

/// Obeys commands in order. A bad one is skipped and its error returned; the others still count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_agents_command(
    world: LudensWorld,
    commands: *const LudensCommand,
    count: usize,
) -> LudensResult {
    // SAFETY: the header's rule for pointers.
    with_world(world, |world| obey(world, unsafe { list("commands", commands, count) }?))
}
