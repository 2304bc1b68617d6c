//! Keeping the steering world in step with the entities.
//!
//! Removals are found by looking, since Bevy's notices of them last only two frames, and a fixed
//! step may be further apart than that.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use ludens_steering::{self as steering, AgentId, Behaviours, ObstacleId, Settings, Vehicle};

use crate::{
    Agent, Barrier, Goal, Motion, PreferredVelocity, Refused, StatusChanged, Steer, Target,
};

/// The steering world behind the entities.
#[derive(Resource)]
pub struct Crowd {
    world: steering::World,
    agents: BTreeMap<Entity, Member>,
    /// By [`AgentId::index`].
    entities: Vec<Entity>,
    barriers: BTreeMap<Entity, ObstacleId>,
}

/// An agent, and what the world was last told of it.
struct Member {
    id: AgentId,
    place: Vec3,
    order: (Option<Goal>, Option<PreferredVelocity>),
    is_steered: bool,
    is_aimed: bool,
}

impl Crowd {
    pub(crate) fn new(settings: Settings) -> steering::Result<Self> {
        let world = steering::World::new(settings)?;
        Ok(Self { world, agents: BTreeMap::new(), entities: Vec::new(), barriers: BTreeMap::new() })
    }

    /// The world, for queries such as [`near`](steering::World::near).
    pub fn world(&self) -> &steering::World {
        &self.world
    }

    /// The world, to change its settings or its map. Add and remove agents as entities.
    pub fn world_mut(&mut self) -> &mut steering::World {
        &mut self.world
    }

    /// An entity's agent, from its first step on.
    pub fn agent(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).map(|member| member.id)
    }

    /// An agent's entity.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities
            .get(agent.index())
            .copied()
            .filter(|&entity| self.agent(entity) == Some(agent))
    }

    fn join(
        &mut self,
        entity: Entity,
        agent: &Agent,
        transform: &Transform,
    ) -> steering::Result<()> {
        let is_flat = self.world.settings().up.is_none();
        let front = transform.rotation * if is_flat { Vec3::Y } else { Vec3::NEG_Z };
        let mut vehicle =
            Vehicle::at(inward(&self.world, transform.translation)).heading(front.to_array());
        vehicle.body = agent.body;
        let id = self.world.add(vehicle)?;
        self.entities.resize(self.entities.len().max(id.index() + 1), entity);
        self.entities[id.index()] = entity;
        let (place, order) = (transform.translation, (None, None));
        self.agents.insert(entity, Member { id, place, order, is_steered: false, is_aimed: false });
        Ok(())
    }
}

fn inward(world: &steering::World, vector: Vec3) -> steering::Vec3 {
    steering::Vec3::new(
        vector.x,
        vector.y,
        if world.settings().up.is_some() { vector.z } else { 0.0 },
    )
}

fn outward(vector: steering::Vec3) -> Vec3 {
    vector.to_array().into()
}

fn report(refusals: &mut MessageWriter<Refused>, entity: Entity, result: steering::Result<()>) {
    if let Err(error) = result {
        log::warn!("steering ignored a component of {entity}: {error}");
        refusals.write(Refused { entity, error });
    }
}

pub fn sync_barriers(mut crowd: ResMut<Crowd>, present: Query<(Entity, Ref<Barrier>)>) {
    let Crowd { world, barriers, .. } = &mut *crowd;
    barriers.retain(|&entity, id| {
        let stands = present.get(entity).is_ok_and(|(_, barrier)| !barrier.is_changed());
        if !stands {
            world.remove_obstacle(*id).ok();
        }
        stands
    });
    for (entity, barrier) in &present {
        barriers.entry(entity).or_insert_with(|| world.add_obstacle(barrier.0.clone()));
    }
}

#[derive(QueryData)]
pub struct Parts {
    entity: Entity,
    agent: Ref<'static, Agent>,
    transform: &'static Transform,
    goal: Option<&'static Goal>,
    velocity: Option<&'static PreferredVelocity>,
    steer: Option<Ref<'static, Steer>>,
    is_aimed: Has<Target>,
}

pub fn sync_agents(
    mut crowd: ResMut<Crowd>,
    present: Query<Parts>,
    mut refusals: MessageWriter<Refused>,
) {
    let Crowd { world, agents, .. } = &mut *crowd;
    agents.retain(|&entity, member| {
        if !present.contains(entity) {
            world.remove(member.id).ok();
        }
        world.contains(member.id)
    });
    for parts in &present {
        let mut check = |result| report(&mut refusals, parts.entity, result);
        if crowd.agent(parts.entity).is_none() {
            check(crowd.join(parts.entity, &parts.agent, parts.transform));
        }
        let Crowd { world, agents, .. } = &mut *crowd;
        let Some(member) = agents.get_mut(&parts.entity) else { continue };
        let id = member.id;
        if parts.agent.is_changed() {
            check(world.update(id, |vehicle| vehicle.body = parts.agent.body));
        }
        if parts.transform.translation != member.place {
            check(world.set_position(id, inward(world, parts.transform.translation)));
        }
        let order = (parts.goal.copied(), parts.velocity.copied());
        if std::mem::replace(&mut member.order, order) != order {
            check(match order {
                (Some(goal), _) => world.set_goal(id, inward(world, goal.point), goal.speed),
                (None, Some(wish)) => world.set_preferred_velocity(id, inward(world, wish.0)),
                (None, None) => world.cancel(id),
            });
        }
        let was_steered = std::mem::replace(&mut member.is_steered, parts.steer.is_some());
        let lost_aim = std::mem::replace(&mut member.is_aimed, parts.is_aimed) && !parts.is_aimed;
        match parts.steer {
            Some(steer) if steer.is_changed() || !was_steered || lost_aim => {
                check(world.steer(id, &steer.0))
            }
            None if was_steered => {
                check(Behaviours::sum([]).and_then(|none| world.steer(id, &none)))
            }
            _ => {}
        }
    }
}

pub fn sync_targets(
    mut crowd: ResMut<Crowd>,
    aimed: Query<(Entity, &Steer, &Target)>,
    places: Query<&Transform>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, Steer(given), &Target(other)) in &aimed {
        let Some(id) = crowd.agent(entity) else { continue };
        let point = || Some(inward(&crowd.world, places.get(other).ok()?.translation).into());
        let target = crowd.agent(other).map(steering::Target::from).or_else(point);
        for (slot, _) in given.items().iter().enumerate().filter(|(_, item)| item.target.is_some())
        {
            let held =
                crowd.world.behaviours(id).ok().flatten().and_then(|list| list.items().get(slot));
            if held.is_some_and(|item| item.target != target) {
                report(
                    &mut refusals,
                    entity,
                    crowd.world.adjust(id, slot, |item| item.target = target),
                );
            }
        }
    }
}

pub fn step(
    mut crowd: ResMut<Crowd>,
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&Agent, &mut Transform, &mut Motion)>,
    mut changes: MessageWriter<StatusChanged>,
    mut commands: Commands,
) {
    let Crowd { world, agents, .. } = &mut *crowd;
    if let Err(error) = world.set_settings(world.settings().dt(time.timestep().as_secs_f32())) {
        return log::warn!("steering can't take Bevy's fixed time step: {error}");
    }
    world.step();
    let up = world.settings().up;
    for (&entity, member) in agents {
        let id = member.id;
        let (Ok((agent, mut transform, mut motion)), Ok(pose), Ok(velocity), Ok(status)) =
            (bodies.get_mut(entity), world.pose(id), world.velocity(id), world.status(id))
        else {
            continue;
        };
        let (heading, mut moved) = (outward(pose.heading), *transform);
        if !agent.body.moved_by_game {
            let z = if up.is_some() { pose.position.z } else { moved.translation.z };
            moved.translation = outward(pose.position).with_z(z);
        }
        match up {
            _ if !agent.turns || agent.body.moved_by_game => {}
            Some(up) => moved.look_to(heading, outward(up.unit())),
            None => moved.rotation = Quat::from_rotation_z((-heading.x).atan2(heading.y)),
        }
        member.place = moved.translation;
        transform.set_if_neq(moved);
        let (velocity, turn_speed) = (outward(velocity), pose.turn_speed);
        motion.set_if_neq(Motion { velocity, heading, turn_speed, gait: pose.gait, status });
    }
    for event in crowd.world.events() {
        if let Some(entity) = crowd.entity(event.agent) {
            let change = StatusChanged { entity, status: event.status };
            changes.write(change);
            commands.trigger(change);
        }
    }
}
