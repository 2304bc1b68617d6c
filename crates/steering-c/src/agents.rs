//! Adding, changing and removing agents.

use ludens_steering::{AgentId, Vec3, Vehicle, World};

use crate::boundary::{Fault, LudensResult, Output, Result, item, list, with_world};
use crate::types::{LudensAgent, LudensBody, LudensVec3, LudensWorld};

/// An agent as it starts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensVehicle {
    pub position: LudensVec3,
    pub velocity: LudensVec3,
    /// Of any length. Zero faces along the velocity.
    pub heading: LudensVec3,
    pub body: LudensBody,
}

fn add(world: &mut World, given: &LudensVehicle) -> Result<AgentId> {
    let mut vehicle = Vehicle::at(given.position).velocity(given.velocity);
    if Vec3::from(given.heading) != Vec3::ZERO {
        vehicle = vehicle.heading(given.heading);
    }
    vehicle.body = (&given.body).try_into()?;
    Ok(world.add(vehicle)?)
}

/// Adds agents and writes their handles. If one is refused, none is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_agents_add(
    world: LudensWorld,
    vehicles: *const LudensVehicle,
    count: usize,
    agents: *mut LudensAgent,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (vehicles, mut agents) =
            unsafe { (list("vehicles", vehicles, count)?, Output::new("agents", agents, count)?) };
        let mut rehearsal = World::new(world.settings().threads(1))?;
        for (index, vehicle) in vehicles.iter().enumerate() {
            let id =
                add(&mut rehearsal, vehicle).map_err(|fault| fault.within("vehicles", index))?;
            rehearsal.remove(id)?;
        }
        for (index, vehicle) in vehicles.iter().enumerate() {
            agents.put(index, add(world, vehicle)?.to_bits());
        }
        Ok(())
    })
}

/// The agents of a list, if all of them are live.
///
/// # Safety
/// As for [`list`].
pub unsafe fn live(
    world: &World,
    agents: *const LudensAgent,
    count: usize,
) -> Result<Vec<AgentId>> {
    let check = |(index, &bits)| {
        let id = AgentId::from_bits(bits);
        world.status(id).map(|_| id).map_err(|error| Fault::from(error).within("agents", index))
    };
    // SAFETY: the caller's promise.
    unsafe { list("agents", agents, count) }?.iter().enumerate().map(check).collect()
}

/// Removes agents. If one of the handles is stale, none is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_agents_remove(
    world: LudensWorld,
    agents: *const LudensAgent,
    count: usize,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        for id in unsafe { live(world, agents, count) }? {
            // A handle that is listed twice is stale the second time.
            world.remove(id).ok();
        }
        Ok(())
    })
}

/// Gives agents one new body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_agents_set_body(
    world: LudensWorld,
    agents: *const LudensAgent,
    count: usize,
    body: *const LudensBody,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (ids, body) = unsafe { (live(world, agents, count)?, item("body", body)?.try_into()?) };
        Ok(ids.into_iter().try_for_each(|id| world.update(id, |vehicle| vehicle.body = body))?)
    })
}
