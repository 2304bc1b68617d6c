//! An agent's behaviours together, and how their forces are blended.

use std::sync::Arc;

use super::steering::Kind;
use super::{Context, Memory, Steering, Surroundings};
use crate::error::{Error, MAX_COORDINATE, Result};
use crate::simd::Row;
use crate::{Vec3, Vehicle};

/// A list of behaviours and a way to blend them. Clones share their memory, so give the same one
/// to a whole flock.
#[derive(Clone, Debug)]
pub struct Behaviours(Arc<Mix>);

#[derive(Clone, Debug)]
struct Mix {
    items: Vec<Steering>,
    by_priority: bool,
    /// For each rule of a flock, the item that the vector kernel works out.
    flock_items: [Option<usize>; 3],
    /// Those items' views, as the kernel reads them.
    views: Row,
    /// If those items are all that is summed, the size of each one's force: a number, and a
    /// multiple of the agent's maximum speed.
    only_flock: Option<[[f32; 2]; 3]>,
}

impl Behaviours {
    /// Adds up the weighted forces.
    pub fn sum(items: impl IntoIterator<Item = Steering>) -> Result<Self> {
        Self::new(items.into_iter().collect(), false)
    }

    /// Takes the weighted force of the first behaviour that has one. Put avoiding before seeking.
    pub fn priority(items: impl IntoIterator<Item = Steering>) -> Result<Self> {
        Self::new(items.into_iter().collect(), true)
    }

    /// The behaviours, in order.
    pub fn items(&self) -> &[Steering] {
        &self.0.items
    }

    fn new(items: Vec<Steering>, by_priority: bool) -> Result<Self> {
        for (index, item) in items.iter().enumerate() {
            item.check().map_err(|cause| cause.within("behaviours", index))?;
        }
        let mut mix =
            Mix { items, by_priority, flock_items: [None; 3], views: [0.0; 8], only_flock: None };
        mix.find_flock();
        Ok(Self(Arc::new(mix)))
    }

    /// Replaces one item, leaving other holders of the list as they were.
    pub(crate) fn replace(&mut self, index: usize, item: Steering) -> Result<()> {
        item.check()?;
        let mix = Arc::make_mut(&mut self.0);
        mix.items[index] = item;
        mix.find_flock();
        Ok(())
    }

    pub(crate) fn item(&self, index: usize) -> Result<&Steering> {
        let missing = || Error::invalid("index", format!("{index} is past the agent's behaviours"));
        self.0.items.get(index).ok_or_else(missing)
    }

    /// For each rule its squared radius and its cone's threshold, then the greatest radius.
    #[inline]
    pub(crate) fn views(&self) -> &Row {
        &self.0.views
    }

    /// Whether any behaviour may look at neighbours.
    pub(crate) fn is_social(&self) -> bool {
        let social =
            |kind: &Kind| matches!(kind, Kind::Flock(..) | Kind::Queue(_) | Kind::Custom(_));
        self.0.items.iter().any(|item| social(&item.kind))
    }

    /// Makes an agent's memory long enough. Most behaviours need none.
    pub(crate) fn fit_memory(&self, memory: &mut Box<[Memory]>) {
        let remembers = |item: &Steering| matches!(item.kind, Kind::Path(_) | Kind::Custom(_));
        let count = self.0.items.iter().rposition(remembers).map_or(0, |last| last + 1);
        if memory.len() < count {
            *memory =
                (0..count).map(|index| memory.get(index).copied().unwrap_or_default()).collect();
        }
    }

    /// The blended force on the agent in a row, and whether a behaviour says that it has arrived.
    /// `flock` is the kernel's unit vector for each rule, or zero.
    #[inline(always)]
    pub(crate) fn force(
        &self,
        world: &Surroundings,
        row: usize,
        flock: &[Vec3; 3],
        memory: &mut [Memory],
    ) -> (Option<Vec3>, bool) {
        let Some(sizes) = &self.0.only_flock else { return self.blend(world, row, flock, memory) };
        let size = |rule: usize| sizes[rule][0] + sizes[rule][1] * world.bodies[row].max_speed;
        let sum = flock[0] * size(0) + flock[1] * size(1) + flock[2] * size(2);
        ((sum != Vec3::ZERO).then_some(sum), false)
    }

    fn blend(
        &self,
        world: &Surroundings,
        row: usize,
        flock: &[Vec3; 3],
        memory: &mut [Memory],
    ) -> (Option<Vec3>, bool) {
        let (mut sum, mut any, mut arrived) = (Vec3::ZERO, false, false);
        for (index, item) in self.0.items.iter().enumerate().filter(|(_, item)| item.is_active()) {
            let speed = item.speed.unwrap_or(world.bodies[row].max_speed);
            let force = match item.kind {
                Kind::Flock(rule, _) if self.0.flock_items[rule as usize] == Some(index) => {
                    any |= flock[rule as usize].length_squared() > 0.0;
                    flock[rule as usize] * speed
                }
                _ => {
                    let force =
                        item.consult(world, row, speed, memory.get_mut(index), &mut arrived);
                    any |= force.is_some();
                    force.unwrap_or_default()
                }
            };
            sum += force * item.weight;
            if self.0.by_priority && any {
                break;
            }
        }
        if !sum.length_squared().is_finite() {
            sum = tamed(sum);
        }
        (any.then_some(sum), arrived)
    }
}

/// A force too large to square, made small enough.
#[cold]
fn tamed(force: Vec3) -> Vec3 {
    let bound = Vec3::new(MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE);
    force.min(bound).max(-bound)
}

impl Steering {
    #[inline]
    fn is_active(&self) -> bool {
        self.enabled && self.weight > 0.0
    }

    fn consult(
        &self,
        world: &Surroundings,
        row: usize,
        speed: f32,
        memory: Option<&mut Memory>,
        arrived: &mut bool,
    ) -> Option<Vec3> {
        let (position, velocity) = (world.positions[row], world.velocities[row]);
        let (heading, body) = (world.headings[row], world.bodies[row]);
        let vehicle = &Vehicle { position, velocity, heading, body };
        let mut unused = Memory::default();
        let memory = memory.unwrap_or(&mut unused);
        let mut context =
            Context { world, row, vehicle, target: self.target, speed, memory, arrived };
        self.force(&mut context)
            .filter(|force| force.to_array().iter().all(|part| part.is_finite()))
    }
}

impl Mix {
    fn find_flock(&mut self) {
        (self.flock_items, self.views) = ([None; 3], [0.0; 8]);
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.is_active()) {
            if let Kind::Flock(rule, view) = item.kind
                && self.flock_items[rule as usize].is_none()
            {
                self.flock_items[rule as usize] = Some(index);
                self.views[2 * rule as usize] = view.radius * view.radius;
                self.views[2 * rule as usize + 1] = view.threshold();
                self.views[6] = self.views[6].max(view.radius);
            }
        }
        let size = |index: Option<usize>| match index.map(|index| &self.items[index]) {
            Some(&Steering { weight, speed: Some(speed), .. }) => [weight * speed, 0.0],
            Some(item) => [0.0, item.weight],
            None => [0.0; 2],
        };
        let active = self.items.iter().filter(|item| item.is_active()).count();
        let only_flock = !self.by_priority && active == self.flock_items.iter().flatten().count();
        self.only_flock = only_flock.then(|| self.flock_items.map(size));
    }
}
