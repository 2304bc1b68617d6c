//! Making, stepping and reading a world.

use ludens_steering::{AgentId, Vec3, World};

use crate::boundary::{
    Fault, LudensResult, Output, Result, guard, item, list, register, release, with_world,
};
use crate::commands::{LudensCommand, obey};
use crate::types::{LudensAgent, LudensSettings, LudensVec3, LudensWorld, gait_code, status_code};

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_create(
    settings: *const LudensSettings,
    world: *mut LudensWorld,
) -> LudensResult {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (settings, mut out) =
            unsafe { (item("settings", settings)?, Output::new("world", world, 1)?) };
        out.put(0, register(World::new(settings.try_into()?)?));
        Ok(())
    })
}

/// Makes a snapshot, which goes on exactly as the world does and shares its agents' handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_clone(
    world: LudensWorld,
    copy: *mut LudensWorld,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        unsafe { Output::new("copy", copy, 1) }?.put(0, register(world.clone()));
        Ok(())
    })
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_world_destroy(world: LudensWorld) -> LudensResult {
    guard(|| release(world))
}

/// Changes any setting but `up`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_set_settings(
    world: LudensWorld,
    settings: *const LudensSettings,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        Ok(world.set_settings(unsafe { item("settings", settings) }?.try_into()?)?)
    })
}

/// Takes one step of `dt` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_world_step(world: LudensWorld) -> LudensResult {
    with_world(world, |world| {
        world.step();
        Ok(())
    })
}

/// Where to draw an agent, and how to animate it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensPose {
    /// Blended between the last two steps, like `heading`.
    pub position: LudensVec3,
    /// A unit vector.
    pub heading: LudensVec3,
    pub velocity: LudensVec3,
    /// In radians per second about the up axis: from x toward y, y toward z, or z toward x.
    pub turn_speed: f32,
    /// One of `LUDENS_GAIT_`.
    pub gait: u32,
    /// One of `LUDENS_STATUS_`.
    pub status: u32,
}

/// A list by agents' indices, or nothing if the pointer is null.
///
/// # Safety
/// As for [`Output::new`].
unsafe fn by_index<T>(
    world: &World,
    name: &str,
    items: *mut T,
    count: usize,
) -> Result<Option<Output<T>>> {
    if items.is_null() {
        return Ok(None);
    }
    if count < world.index_bound() {
        return Err(Fault::argument(format!(
            "{name} needs {} items, not {count}",
            world.index_bound()
        )));
    }
    // SAFETY: the caller's promise.
    unsafe { Output::new(name, items, count) }.map(Some)
}

/// A whole frame in one call. It obeys the commands, lets `seconds` pass in as many whole steps as
/// are due, and writes each agent's pose at its index, unless `poses` is null.
///
/// A bad command is skipped and its error returned, but the rest of the frame still happens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_update(
    world: LudensWorld,
    commands: *const LudensCommand,
    command_count: usize,
    seconds: f32,
    poses: *mut LudensPose,
    pose_count: usize,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (commands, poses) = unsafe {
            (
                list("commands", commands, command_count)?,
                by_index(world, "poses", poses, pose_count)?,
            )
        };
        let obeyed = obey(world, commands);
        world.advance(seconds)?;
        if let Some(mut poses) = poses {
            for &id in world.ids() {
                poses.put(id.index(), pose(world, id)?);
            }
        }
        obeyed
    })
}

fn pose(world: &World, id: AgentId) -> Result<LudensPose> {
    let pose = world.pose(id)?;
    Ok(LudensPose {
        position: pose.position.into(),
        heading: pose.heading.into(),
        velocity: world.velocity(id)?.into(),
        turn_speed: pose.turn_speed,
        gait: gait_code(pose.gait),
        status: status_code(world.status(id)?),
    })
}

/// Writes each agent's position and velocity after the last step at its index. Either list may be
/// null. It is quicker than poses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_read(
    world: LudensWorld,
    positions: *mut LudensVec3,
    velocities: *mut LudensVec3,
    count: usize,
) -> LudensResult {
    with_world(world, |world| {
        let copy = |name, to, from: &[Vec3]| {
            // SAFETY: the header's rule for pointers.
            if let Some(mut out) = unsafe { by_index(world, name, to, count) }? {
                world.ids().iter().zip(from).for_each(|(id, &it)| out.put(id.index(), it.into()));
            }
            Ok(())
        };
        copy("positions", positions, world.positions())?;
        copy("velocities", velocities, world.velocities())
    })
}

/// An agent's change to arrived, stuck or no path.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensEvent {
    pub agent: LudensAgent,
    /// One of `LUDENS_STATUS_`.
    pub status: u32,
}

/// Writes the events of the last step or update, as many as fit, and how many there are in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_events(
    world: LudensWorld,
    events: *mut LudensEvent,
    capacity: usize,
    count: *mut usize,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (mut events, mut count) =
            unsafe { (Output::new("events", events, capacity)?, Output::new("count", count, 1)?) };
        for (index, event) in world.events().iter().enumerate() {
            events.put(
                index,
                LudensEvent { agent: event.agent.to_bits(), status: status_code(event.status) },
            );
        }
        count.put(0, world.events().len());
        Ok(())
    })
}

/// Figures of a whole world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensSummary {
    pub steps: u64,
    /// A hash of every position and velocity, to check that two runs are in step.
    pub signature: u64,
    pub agents: u32,
    /// The length of a list by index: one more than the greatest.
    pub index_bound: u32,
    /// How many agents are at their goals.
    pub arrived: u32,
    /// 1 if all agents have goals and are there, and otherwise 0.
    pub finished: u32,
}

/// Sums a world up, in time proportional to its agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_summary(
    world: LudensWorld,
    summary: *mut LudensSummary,
) -> LudensResult {
    with_world(world, |world| {
        let figures = LudensSummary {
            steps: world.steps(),
            signature: world.signature(),
            agents: world.len() as u32,
            index_bound: world.index_bound() as u32,
            arrived: world.arrived() as u32,
            finished: world.is_finished().into(),
        };
        // SAFETY: the header's rule for pointers.
        unsafe { Output::new("summary", summary, 1) }?.put(0, figures);
        Ok(())
    })
}
