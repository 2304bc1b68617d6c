//! What a behaviour in a world can see, and the trait for adding your own.

use super::{Motion, Target};
use crate::handle::Slots;
use crate::obstacle::Obstacles;
use crate::space::grid::Grid;
use crate::space::segment::Segment;
use crate::{AgentId, Axis, Body, Settings, Vec3, Vehicle};

/// What one behaviour of one agent keeps between steps.
pub(crate) type Memory = [f32; 4];

/// A steering behaviour of your own. Wrap it with [`Steering::custom`](super::Steering::custom).
///
/// ```
/// use ludens_steering::{Behaviour, Behaviours, Context, Steering, Vec3};
///
/// /// Circles its target.
/// struct Orbit;
///
/// impl Behaviour for Orbit {
///     fn force(&self, context: &mut Context) -> Option<Vec3> {
///         let vehicle = context.vehicle();
///         let inward = (context.target()?.position - vehicle.position).direction()?;
///         Some(inward.cross(context.up().unit()) * context.speed() - vehicle.velocity)
///     }
/// }
///
/// let moth = Behaviours::sum([Steering::custom(Orbit).target([5.0, 5.0])])?;
/// # Ok::<(), ludens_steering::Error>(())
/// ```
pub trait Behaviour: Send + Sync + 'static {
    /// The force before its weight, or `None` when there is nothing to do. A force that isn't
    /// finite counts as `None`. Agents are steered on several threads, in no fixed order.
    fn force(&self, context: &mut Context) -> Option<Vec3>;
}

/// The world as it was when the step began. Lists are by row.
pub(crate) struct Surroundings<'a> {
    pub settings: &'a Settings,
    pub rows: &'a Slots<u32>,
    pub ids: &'a [AgentId],
    pub positions: &'a [Vec3],
    pub velocities: &'a [Vec3],
    pub headings: &'a [Vec3],
    pub bodies: &'a [Body],
    pub grid: &'a Grid,
    pub obstacles: &'a Obstacles,
    pub time: f64,
    /// Seconds for which a force is held.
    pub hold: f32,
}

impl Surroundings<'_> {
    fn motion(&self, row: usize) -> Motion {
        let (position, velocity) = (self.positions[row], self.velocities[row]);
        Motion { position, velocity, heading: self.headings[row], radius: self.bodies[row].radius }
    }
}

/// One agent's view of its world, for one behaviour.
pub struct Context<'a> {
    pub(super) world: &'a Surroundings<'a>,
    pub(super) row: usize,
    pub(super) vehicle: &'a Vehicle,
    pub(super) target: Option<Target>,
    pub(super) speed: f32,
    pub(super) memory: &'a mut Memory,
    pub(super) arrived: &'a mut bool,
}

impl<'a> Context<'a> {
    /// The agent's handle.
    pub fn id(&self) -> AgentId {
        self.world.ids[self.row]
    }

    /// The agent.
    pub fn vehicle(&self) -> &'a Vehicle {
        self.vehicle
    }

    /// The behaviour's speed, or the vehicle's maximum if it has none.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The behaviour's target, unless it has none or that has been removed.
    pub fn target(&self) -> Option<Motion> {
        self.locate(self.target?)
    }

    /// Where any target is now. For an agent on the ground, it is taken at the agent's height.
    pub fn locate(&self, target: Target) -> Option<Motion> {
        let mut motion = match target {
            Target::Point(position) => Motion::at(position),
            Target::Moving(motion) => motion,
            Target::Agent(id) => self.world.motion(*self.world.rows.get(id.0)? as usize),
        };
        motion.position = self.within_reach(motion.position);
        Some(motion)
    }

    /// The world's up axis, which is z in 2D.
    pub fn up(&self) -> Axis {
        self.world.settings.vertical()
    }

    /// Seconds since the world began.
    pub fn time(&self) -> f64 {
        self.world.time
    }

    /// Seconds until the force is next worked out.
    pub fn dt(&self) -> f32 {
        self.world.hold
    }

    /// Numbers that this behaviour keeps for this agent. They start at zero.
    pub fn memory(&mut self) -> &mut [f32; 4] {
        self.memory
    }

    /// Makes the agent's status [`Arrived`](crate::Status::Arrived) until the next update.
    pub fn report_arrival(&mut self) {
        *self.arrived = true;
    }

    /// The other agents on its mask's layers whose centres are nearer than `radius`.
    pub fn neighbours(&self, radius: f32) -> impl Iterator<Item = Motion> + use<'a> {
        let (world, own, vehicle) = (self.world, self.row, self.vehicle);
        let around = world.grid.around(self.up().split(vehicle.position).into(), radius);
        around
            .filter(move |&row| {
                (world.positions[row] - vehicle.position).length_squared() < radius * radius
                    && row != own
                    && world.bodies[row].layers & vehicle.body.mask != 0
            })
            .map(|row| world.motion(row))
    }

    /// How far along `ray`, from 0 to 1, the agent's centre would meet an obstacle in the ground
    /// plane, and the obstacle's normal there.
    pub fn raycast(&self, ray: Vec3) -> Option<(f32, Vec3)> {
        let [from, to] = [Vec3::ZERO, ray].map(|end| self.up().ground(self.vehicle.position + end));
        let (fraction, normal) = self.world.obstacles.raycast(Segment::new(from, to))?;
        Some((fraction, self.up().lift(normal, 0.0)))
    }

    pub(super) fn is_level(&self) -> bool {
        self.world.settings.up.is_none() || self.vehicle.body.grounded
    }

    /// A point, moved to the agent's height if the agent can't leave that.
    pub(super) fn within_reach(&self, point: Vec3) -> Vec3 {
        let up = self.up();
        match self.is_level() {
            true => up.lift(up.ground(point), up.split(self.vehicle.position)[2]),
            false => point,
        }
    }
}
