//! What the playground's page and its state machine say to each other.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A point in the ground plane.
pub type Spot = [f32; 2];

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Starts a demonstration, with its usual number of agents or with `count`.
    Load {
        demo: String,
        count: Option<u32>,
    },
    /// Starts the scene in a file's text.
    Open {
        text: String,
    },
    /// Starts the scene again, as it has been edited.
    Restart,
    /// Lets `seconds` pass. The answer is a binary frame, after an `Insight` if one is wanted.
    Frame {
        seconds: f32,
        watched: Option<u32>,
    },
    /// Moves one of the stage's `handles`.
    Drag {
        handle: u32,
        to: Spot,
    },
    /// Replaces the walls that the visitor has drawn.
    Walls {
        walls: Vec<[Spot; 2]>,
    },
    /// Moves one of the stage's `sliders`.
    Tune {
        slider: String,
        value: f32,
    },
    /// Chooses between the crowd's avoidance and plain ORCA.
    Avoid {
        plain: bool,
    },
    Export,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    /// What stands still. `fresh` is whether the world has just been started.
    Stage {
        stage: Stage,
        fresh: bool,
    },
    Insight {
        insight: Insight,
    },
    Exported {
        text: String,
    },
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    /// The corners of the box to show: ground coordinates, then height.
    pub view: [[f32; 3]; 2],
    pub spatial: bool,
    /// Whether avoidance is plain ORCA, or nothing if it is off.
    pub plain: Option<bool>,
    pub radii: Vec<f32>,
    /// Each agent's hue in turns. Agents with the same orders share one.
    pub hues: Vec<f32>,
    /// How many agents have goals.
    pub travellers: u32,
    pub polygons: Vec<Vec<Spot>>,
    /// Ground coordinates, height and radius.
    pub spheres: Vec<[f32; 4]>,
    /// The blocked runs of a map's rows: two corners each.
    pub blocks: Vec<[Spot; 2]>,
    /// Paths and the outlines of containers.
    pub guides: Vec<Vec<Spot>>,
    pub handles: Vec<Spot>,
    pub sliders: Vec<Slider>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Slider {
    pub name: String,
    pub value: f32,
    pub min: f32,
    pub max: f32,
}

/// Why the watched agent moves as it does.
#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Insight {
    pub agent: u32,
    pub wish: Spot,
    pub velocity: Spot,
    pub obstacles: Vec<Cone>,
    /// Each half-plane's unit normal and offset.
    pub constraints: Vec<[f32; 3]>,
    pub route: Vec<Spot>,
}

/// A velocity obstacle: the velocities that lead to touching one neighbour.
#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Cone {
    pub neighbour: u32,
    pub apex: Spot,
    /// The direction of its axis and half of its opening, in radians.
    pub angle: f32,
    pub spread: f32,
}
