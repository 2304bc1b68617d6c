//! Dragging targets and moving sliders. Each edit changes the scene and the running world alike.

use ludens_steering::scene::{Aim, Kind, Point, Rule, Scene};
use ludens_steering::{Body, Vec3};

use super::Play;
use super::messages::{Slider, Spot};
use crate::Refusal;

/// With more different points than this, none is offered for dragging.
const MAX_HANDLES: usize = 24;

pub fn rules(scene: &Scene) -> impl Iterator<Item = &Rule> {
    let own = scene.agents.iter().flat_map(|agent| agent.behaviours.iter().flatten());
    scene.behaviours.iter().chain(own)
}

fn rules_mut(scene: &mut Scene) -> impl Iterator<Item = &mut Rule> {
    let own = scene.agents.iter_mut().flat_map(|agent| agent.behaviours.iter_mut().flatten());
    scene.behaviours.iter_mut().chain(own)
}

/// Visits every goal, target and point of a path.
fn each_point(scene: &mut Scene, mut visit: impl FnMut(&mut Point)) {
    scene.agents.iter_mut().filter_map(|agent| agent.goal.as_mut()).for_each(&mut visit);
    for rule in rules_mut(scene) {
        for aim in [&mut rule.target, &mut rule.other] {
            if let Some(Aim::Point(point)) = aim {
                visit(point);
            }
        }
        if rule.kind == Kind::FollowPath {
            rule.points.iter_mut().for_each(&mut visit);
        }
    }
}

/// The different points that can be dragged. A 3D scene has none, since dragging turns it.
pub fn handles(scene: &mut Scene) -> Vec<Spot> {
    let mut handles = Vec::new();
    each_point(scene, |point| {
        if let Point::Planar(spot) = *point
            && handles.len() <= MAX_HANDLES
            && !handles.contains(&spot)
        {
            handles.push(spot);
        }
    });
    if handles.len() > MAX_HANDLES || scene.settings().up.is_some() { Vec::new() } else { handles }
}

/// A behaviour's name, as a scene file spells it.
fn name_of(kind: Kind) -> String {
    serde_json::json!(kind).as_str().unwrap_or_default().to_owned()
}

/// The sliders, which show the first agent's values and the first weight of each behaviour.
pub fn sliders(scene: &Scene) -> Vec<Slider> {
    let Some(Body { max_speed, max_force, .. }) =
        scene.agents.first().map(|first| scene.vehicle(first).body)
    else {
        return Vec::new();
    };
    let slider = |name: &str, value: f32, min: f32, max: f32| Slider {
        name: name.into(),
        value,
        min: min.min(value),
        max: max.max(value),
    };
    let mut sliders = vec![slider("max_speed", max_speed, 0.5, 25.0)];
    sliders.extend(max_force.map(|force| slider("max_force", force, 1.0, 200.0)));
    sliders.extend(scene.time_horizon.map(|seconds| slider("time_horizon", seconds, 0.2, 6.0)));
    for rule in rules(scene) {
        let name = name_of(rule.kind);
        if sliders.iter().all(|slider| slider.name != name) {
            sliders.push(slider(&name, rule.weight.unwrap_or(1.0), 0.0, 6.0));
        }
    }
    sliders
}

impl Play {
    pub(super) fn drag(&mut self, handle: usize, to: Spot) -> Result<(), Refusal> {
        let handles = handles(&mut self.scene);
        let from = Point::Planar(*handles.get(handle).ok_or("there is no such target")?);
        // Two handles on one spot would become one, and a flow field can't lead off its map.
        let off_map = self.world.map().is_some_and(|map| map.cell_at(to).is_none());
        if handles.contains(&to) || off_map {
            return Ok(());
        }
        let mut scene = self.scene.clone();
        each_point(&mut scene, |point| *point = if *point == from { to.into() } else { *point });
        self.adopt(scene)
    }

    pub(super) fn tune(&mut self, name: &str, value: f32) -> Result<(), Refusal> {
        let slider = sliders(&self.scene).into_iter().find(|slider| slider.name == name);
        let Slider { value: old, min, max, .. } = slider.ok_or("there is no such slider")?;
        let (value, mut scene) = (value.clamp(min, max), self.scene.clone());
        // Agents keep their proportions, so that a hunter stays faster than its prey.
        let scaled = |own: f32| if old > 0.0 { own / old * value } else { value };
        for agent in &mut scene.agents {
            match name {
                "max_speed" => {
                    agent.max_speed =
                        Some(scaled(agent.max_speed.unwrap_or(Body::default().max_speed)));
                    agent.speed = agent.speed.map(scaled);
                }
                "max_force" => agent.max_force = agent.max_force.map(scaled),
                _ => break,
            }
        }
        if name == "time_horizon" {
            scene.time_horizon = Some(value);
        }
        for rule in rules_mut(&mut scene).filter(|rule| name_of(rule.kind) == name) {
            rule.weight = Some(value);
        }
        self.adopt(scene)
    }

    /// Brings the running world in line with an edited scene, without moving anyone.
    fn adopt(&mut self, scene: Scene) -> Result<(), Refusal> {
        let mut world = self.world.clone();
        for (agent, &id) in scene.agents.iter().zip(&self.ids) {
            world.update(id, |vehicle| vehicle.body = scene.vehicle(agent).body)?;
            if let Some(goal) = agent.goal {
                world.set_goal(id, Vec3::from(goal), agent.speed)?;
            }
        }
        // New behaviours would send a path's followers back to its start.
        if rules(&scene).any(|rule| rule.kind == Kind::FollowPath) {
            for (agent, &id) in scene.agents.iter().zip(&self.ids) {
                for (index, rule) in
                    agent.behaviours.as_deref().unwrap_or(&scene.behaviours).iter().enumerate()
                {
                    let steering = rule.to_steering(&world, &self.ids)?;
                    world.adjust(id, index, |old| *old = steering)?;
                }
            }
        } else {
            scene.steer(&mut world, &self.ids)?;
        }
        (self.scene, self.world) = (scene, world);
        Ok(())
    }
}
