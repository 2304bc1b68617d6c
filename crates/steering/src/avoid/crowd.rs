//! ORCA for crowds that must keep moving.
//!
//! Plain ORCA treats a collision seconds away as firmly as one that is about to happen, so in a
//! crush it has no solution, and agents both freeze and overlap. Here the two are kept apart:
//!
//! 1. ORCA's half-planes are soft. The velocity minimises its squared distance from the wish plus
//!    the squared violations, which count for more the nearer the neighbour is.
//! 2. Contact is hard. Two agents split the gap between them, and neither may cross its part in
//!    one step. Standing still always meets these constraints, so they never conflict.
//!
//! The constants were searched for together with those in `world::temper`.

use super::pair::{CLAIMS, Discs, Encounter};
use super::program::{self, Line};
use super::{Agents, Input, Scratch, Verdict};
use crate::simd::{Lanes, Pair, Row};

/// How much an agent's course is its wish and not its velocity. This lets a blocked agent ask
/// for room.
const INTENT: f32 = 0.08;
/// The factor on one over the time horizon, since soft constraints must start sooner.
const FORESIGHT: f32 = 0.7;
/// How many times faster than that agents get out of each other's room.
const URGENCY: f32 = 3.0;
/// The firmness of a touching neighbour's half-plane, and the gap in radii that halves it.
const FIRMNESS: f32 = 0.96;
const SOFTENING_GAP: f32 = 2.75;
/// Passes over the soft constraints.
const PASSES: usize = 2;
/// A claim pushes those whose gap is under this part of the two radii.
const PUSH_GAP: f32 = 0.15;
/// The part of a claimant's speed at which even one that it only grazes steps aside.
const PUSH_SPEED: f32 = 0.33;
/// Overlaps under this part of the radii are left alone by agents at rest.
const TOUCHING: f32 = 0.008;
/// Bodies that overlap by more than this part of their radii were put there, and may pass
/// through each other to get apart.
const PILED: f32 = 0.1;

/// A soft half-plane, with the state of its solver.
#[derive(Clone, Copy, Debug)]
pub struct Soft {
    pub line: Line,
    /// The part of a violation that is corrected: 1 would make the line hard.
    firmness: Row,
    /// How far it has pushed the velocity so far.
    push: Row,
}

/// The new velocities of a batch whose neighbours have been found.
#[inline(always)]
pub(super) fn solve<L: Lanes>(
    input: &Input,
    agents: &Agents<L>,
    scratch: &mut Scratch,
) -> Verdict<L> {
    let (own, limits) = (&agents.discs, &agents.limits);
    let escape = scratch.wall_lines(input, agents);
    let walls = scratch.lines.len();
    let per_step = L::splat(1.0 / input.dt);
    let urgency = per_step.scale(0.5).min(limits.per_horizon.scale(URGENCY));
    let per_horizon = limits.per_horizon.scale(FORESIGHT).min(per_step);
    let contact_range = agents.contact_range(input);
    let softening = own.radius.scale(SOFTENING_GAP) + L::splat(1e-6);
    let own_course = course(own);
    let (mut pushed_by, mut aside) = (L::zero(), Pair::new(L::zero(), L::zero()));
    // The deepest overlap, as a part of the two radii.
    let mut deepest = L::zero();
    scratch.soft.clear();
    for rows in &scratch.nearest.rows {
        let pair = Encounter::new(own, [&agents.batch.rows, rows], input);
        let other_course = course(&pair.other);
        let distance = pair.distance_squared.sqrt();
        let gap = distance - pair.radii;

        let contested = own.weight.max(pair.other.weight).gt(L::splat(CLAIMS));
        let outranked = pair.other.weight.gt(own.weight) & contested & pair.present;
        let share = contested.select(outranked & L::splat(1.0), pair.share);
        // No rank excuses an agent from getting out of a pile.
        let share = share.max(gap.lt(pair.radii.scale(-PILED)) & L::splat(0.5));
        let roomy = pair.radii + limits.comfort;
        let (normal, depth) = pair.escape(own_course - other_course, roomy, per_horizon, urgency);
        // Where the two would miss, whoever has right of way may use the larger part of the slack.
        let share = depth.lt(L::zero()).select(share.max(L::splat(1.0) - share), share);
        scratch.soft.push(Soft {
            line: Line::new(pair.present, normal, normal.dot(own_course) + depth * share),
            firmness: (softening.scale(FIRMNESS) / (softening + gap.max(L::zero()))).row(),
            push: L::zero().row(),
        });

        let pushed = outranked & gap.lt(pair.radii.scale(PUSH_GAP));
        let close = gap.lt(contact_range) & pair.present;
        if !(close | pushed).any() {
            continue;
        }
        let away = pair.offset * (L::splat(-1.0) / distance);
        let pushed =
            pushed & pair.other.weight.gt(pushed_by) & away.dot(pair.other.wish).gt(L::zero());
        if pushed.any() {
            pushed_by = pushed.select(pair.other.weight, pushed_by);
            aside = step_aside(away, pair.other.wish).where_else(pushed, aside);
        }
        deepest = ((gap.neg() / pair.radii) & pair.present).max(deepest);

        // Each takes the part of the gap that its approach calls for. Both work out the same split.
        let slack = pair.radii.scale(0.05) * per_step + L::splat(1e-9);
        let own_need = away.dot(own_course).neg().max(L::zero()) + slack;
        let other_need = away.dot(other_course).max(L::zero()) + slack;
        let closing = gap.max(L::zero()) * per_step * (own_need / (own_need + other_need));
        // With half of its force it can stop behind the other, should that brake too.
        let retreat = away.dot(pair.other.velocity).neg().max(L::zero());
        let allowed = closing.min((limits.max_change * closing + retreat * retreat).sqrt());
        scratch.lines.push(Line::new(
            close & gap.gt(pair.radii.scale(-PILED)),
            away,
            allowed.neg(),
        ));
    }

    let overlaps = deepest.gt(L::splat(TOUCHING));
    let relaxed = relax(&mut scratch.soft, own.wish) + escape * urgency;
    // One that wishes to stand doesn't creep, and one that has settled moves only when it must.
    let (stands, creep) =
        (own.wish.dot(own.wish).le(L::zero()), own.radius.scale(TOUCHING) * urgency);
    let holds = limits.settled_in.gt(L::zero()) | relaxed.dot(relaxed).lt(creep * creep);
    let relaxed = stop_where(stands & holds.unless(overlaps), relaxed);

    let mut safe = keep_within(&scratch.lines, agents.within_force(relaxed), limits.max_speed);
    let change = safe - own.velocity;
    let strained = change.dot(change).gt((limits.max_change * limits.max_change).scale(1.001));
    if strained.any() {
        // One that can't both steer and brake in time spends all of its force on braking.
        safe =
            keep_within(&scratch.lines, own.velocity, limits.max_speed).where_else(strained, safe);
    }
    if overlaps.any() {
        // One in a pile, or that overlaps and is hemmed in, makes a low claim for room to get out.
        let hemmed_in = overlaps & safe.dot(relaxed).lt(relaxed.dot(relaxed).scale(0.5));
        // The heart of a large pile would never get out through those who ring it, if it couldn't
        // shoulder into them.
        let buried = hemmed_in & deepest.gt(L::splat(2.0 * PILED));
        safe = agents.within_force(relaxed).where_else(buried, safe);
        let asks =
            (hemmed_in | deepest.gt(L::splat(PILED))) & pushed_by.lt(L::splat(10.0 * CLAIMS));
        let asks = asks.unless(pushed_by.gt(L::zero()) & deepest.lt(L::splat(PILED)));
        let haste = (limits.max_speed * deepest * relaxed.inverse_length()).max(L::splat(1.0));
        pushed_by = asks.select((L::splat(2.0) + deepest).scale(CLAIMS), pushed_by);
        aside = (relaxed * haste).where_else(asks, aside);
    }
    let safe = stop_where(stands & safe.dot(safe).lt((creep * creep).scale(0.01)), safe);
    let (mut velocity, mut alone) = (agents.within_force(safe), agents.within_force(own.wish));
    if walls > 0 {
        // A wall stops even an agent that hasn't the force to stop itself.
        velocity = keep_within(&scratch.lines[..walls], velocity, limits.max_speed);
        alone = keep_within(&scratch.lines[..walls], alone, limits.max_speed);
    }
    let loss = (alone - velocity).dot(own.wish) / own.wish.dot(own.wish);
    Verdict { velocity, loss: loss.max(L::zero()).min(L::splat(1.0)), pushed_by, aside }
}

#[inline(always)]
fn course<L: Lanes>(disc: &Discs<L>) -> Pair<L> {
    disc.velocity + (disc.wish - disc.velocity) * L::splat(INTENT)
}

/// The velocity that leads both `away` from a claimant and off the line of its wish.
#[inline(always)]
fn step_aside<L: Lanes>(away: Pair<L>, wish: Pair<L>) -> Pair<L> {
    let per_speed = wish.inverse_length();
    let side = wish.cross(away).gt(L::zero()).select(per_speed, per_speed.neg());
    let way = away + wish.left() * side;
    let speed = away.dot(wish).scale(1.0 - PUSH_SPEED) + L::splat(PUSH_SPEED) / per_speed;
    way * (way.inverse_length() * speed)
}

/// Solves the soft constraints by coordinate ascent on their multipliers, the nearest last.
#[inline(always)]
fn relax<L: Lanes>(soft: &mut [Soft], wish: Pair<L>) -> Pair<L> {
    let mut velocity = wish;
    for _ in 0..PASSES {
        for constraint in soft.iter_mut().rev() {
            let (normal, offset) = constraint.line.load::<L>();
            let before = L::load(&constraint.push);
            let violation = (offset + before) - normal.dot(velocity);
            let push = (violation * L::load(&constraint.firmness)).max(L::zero());
            velocity = velocity + normal * (push - before);
            constraint.push = push.row();
        }
    }
    velocity
}

/// The nearest velocity that lines allow. Where rounding leaves none, standing still is safe.
#[inline(always)]
fn keep_within<L: Lanes>(lines: &[Line], velocity: Pair<L>, max_speed: L) -> Pair<L> {
    let (best, failed) = program::nearest(lines, velocity, max_speed);
    stop_where(failed, best)
}

#[inline(always)]
fn stop_where<L: Lanes>(mask: L, velocity: Pair<L>) -> Pair<L> {
    Pair::new(velocity.x.unless(mask), velocity.y.unless(mask))
}
