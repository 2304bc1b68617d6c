//! Giving agents behaviours.

use ludens_steering::scene::{Aim, Kind, Point, Rule};
use ludens_steering::{AgentId, Behaviour, Behaviours, Context, Steering, Vec3, World};

use crate::agents::live;
use crate::boundary::{LudensResult, Result, list, with_world};
use crate::types::{LudensAgent, LudensVec3, LudensWorld, choice, optional};

/// A force that the game works out, and sends by `LUDENS_COMMAND_FORCE`. Zero is no force.
pub const LUDENS_BEHAVIOUR_EXTERNAL: u32 = 0;
/// Heads for `target`, and through it.
pub const LUDENS_BEHAVIOUR_SEEK: u32 = 1;
/// Runs from `target` while it is within `distance`, or with 0 always.
pub const LUDENS_BEHAVIOUR_FLEE: u32 = 2;
/// Stops at `target`.
pub const LUDENS_BEHAVIOUR_ARRIVE: u32 = 3;
/// Heads off a moving `target`.
pub const LUDENS_BEHAVIOUR_PURSUE: u32 = 4;
/// Dodges a moving `target` while it is within `distance`, or with 0 always.
pub const LUDENS_BEHAVIOUR_EVADE: u32 = 5;
/// Roams.
pub const LUDENS_BEHAVIOUR_WANDER: u32 = 6;
/// Follows `points`, in a loop if `closed`.
pub const LUDENS_BEHAVIOUR_FOLLOW_PATH: u32 = 7;
/// Follows the map's flow field to the point `target`.
pub const LUDENS_BEHAVIOUR_FOLLOW_FLOW: u32 = 8;
/// Steers round obstacles, as spheres.
pub const LUDENS_BEHAVIOUR_AVOID_OBSTACLES: u32 = 9;
/// Keeps off the edges of obstacles.
pub const LUDENS_BEHAVIOUR_AVOID_WALLS: u32 = 10;
/// Keeps in the box whose least and greatest corners are `points`.
pub const LUDENS_BEHAVIOUR_CONTAIN: u32 = 11;
/// Keeps midway between `target` and `other`.
pub const LUDENS_BEHAVIOUR_INTERPOSE: u32 = 12;
/// Keeps an obstacle between itself and `target`.
pub const LUDENS_BEHAVIOUR_HIDE: u32 = 13;
/// Keeps apart from neighbours within `distance` and `view_angle`.
pub const LUDENS_BEHAVIOUR_SEPARATION: u32 = 14;
/// Goes the way that such neighbours face.
pub const LUDENS_BEHAVIOUR_ALIGNMENT: u32 = 15;
/// Keeps with such neighbours.
pub const LUDENS_BEHAVIOUR_COHESION: u32 = 16;
/// Keeps `distance` behind `target`.
pub const LUDENS_BEHAVIOUR_FOLLOW_LEADER: u32 = 17;
/// Keeps the place that one of `points` gives: ahead of `target`, to its left and above it.
pub const LUDENS_BEHAVIOUR_FORMATION: u32 = 18;
/// Waits `distance` behind whoever is ahead.
pub const LUDENS_BEHAVIOUR_QUEUE: u32 = 19;

/// In the order of the constants.
const KINDS: [Option<Kind>; 20] = [
    None,
    Some(Kind::Seek),
    Some(Kind::Flee),
    Some(Kind::Arrive),
    Some(Kind::Pursue),
    Some(Kind::Evade),
    Some(Kind::Wander),
    Some(Kind::FollowPath),
    Some(Kind::FollowFlow),
    Some(Kind::AvoidObstacles),
    Some(Kind::AvoidWalls),
    Some(Kind::Contain),
    Some(Kind::Interpose),
    Some(Kind::Hide),
    Some(Kind::Separation),
    Some(Kind::Alignment),
    Some(Kind::Cohesion),
    Some(Kind::FollowLeader),
    Some(Kind::Formation),
    Some(Kind::Queue),
];

/// The weighted forces are added.
pub const LUDENS_BLEND_SUM: u32 = 0;
/// The first behaviour that has a force decides alone.
pub const LUDENS_BLEND_PRIORITY: u32 = 1;

/// An agent, or if that is zero a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensTarget {
    pub agent: LudensAgent,
    pub point: LudensVec3,
}

/// A behaviour. Each kind says which fields it reads beyond `weight` and `speed`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensBehaviour {
    /// One of `LUDENS_BEHAVIOUR_`.
    pub kind: u32,
    /// Zero switches it off.
    pub weight: f32,
    /// The speed that it aims for, or 0 for the agent's maximum.
    pub speed: f32,
    pub distance: f32,
    /// The whole width of the view in radians, or 0 for all round.
    pub view_angle: f32,
    /// Zero or not.
    pub closed: u32,
    pub target: LudensTarget,
    pub other: LudensTarget,
    pub points: *const LudensVec3,
    pub point_count: usize,
}

/// The game's force travels as its target's velocity, which a world hands on untouched.
struct External;

impl Behaviour for External {
    fn force(&self, context: &mut Context) -> Option<Vec3> {
        Some(context.target()?.velocity).filter(|&force| force != Vec3::ZERO)
    }
}

fn steering(world: &World, given: &LudensBehaviour, points: &[LudensVec3]) -> Result<Steering> {
    let Some(kind) = choice("kind", given.kind, &KINDS)? else {
        return Ok(Steering::custom(External));
    };
    let point = |at: LudensVec3| Point::Spatial([at.x, at.y, at.z]);
    let targets = [given.target, given.other];
    let aim = |index: usize| match targets[index] {
        LudensTarget { agent: 0, point: at } => Some(Aim::Point(point(at))),
        _ => Some(Aim::Agent(index)),
    };
    let mut rule = Rule::new(kind);
    (rule.target, rule.other, rule.speed) = (aim(0), aim(1), optional(given.speed));
    let is_range = matches!(kind, Kind::Flee | Kind::Evade);
    rule.distance = if is_range { optional(given.distance) } else { Some(given.distance) };
    rule.cosine = optional(given.view_angle).map(|angle| libm::cosf(angle / 2.0));
    (rule.points, rule.closed) = (points.iter().copied().map(point).collect(), given.closed != 0);
    Ok(rule.to_steering(world, &targets.map(|target| AgentId::from_bits(target.agent)))?)
}

/// Gives agents one list of behaviours in place of those they had. `blend` is a `LUDENS_BLEND_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_agents_steer(
    world: LudensWorld,
    agents: *const LudensAgent,
    count: usize,
    behaviours: *const LudensBehaviour,
    behaviour_count: usize,
    blend: u32,
) -> LudensResult {
    with_world(world, |world| {
        let item = |given: &LudensBehaviour| {
            // SAFETY: the header's rule for pointers.
            let points = unsafe { list("points", given.points, given.point_count) }?;
            Ok(steering(world, given, points)?.weight(given.weight).enabled(given.weight != 0.0))
        };
        // SAFETY: the header's rule for pointers.
        let (ids, given) = unsafe {
            (live(world, agents, count)?, list("behaviours", behaviours, behaviour_count)?)
        };
        let items = given.iter().map(item).enumerate();
        let items = items.map(|(index, item): (_, Result<_>)| {
            item.map_err(|fault| fault.within("behaviours", index))
        });
        let blend: fn(Vec<_>) -> _ =
            choice("blend", blend, &[Behaviours::sum, Behaviours::priority])?;
        let behaviours = blend(items.collect::<Result<_>>()?)?;
        Ok(ids.into_iter().try_for_each(|id| world.steer(id, &behaviours))?)
    })
}
