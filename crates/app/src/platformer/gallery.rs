//! The levels that come with the app, in the order in which it lists them.

use super::messages::Exhibit;

pub const LEVELS: &[Exhibit] = &[
    Exhibit { id: "meadow", text: include_str!("levels/meadow.txt") },
    Exhibit { id: "canopy", text: include_str!("levels/canopy.txt") },
    Exhibit { id: "waterworks", text: include_str!("levels/waterworks.txt") },
    Exhibit { id: "burrow", text: include_str!("levels/burrow.txt") },
    Exhibit { id: "skittles", text: include_str!("levels/skittles.txt") },
    Exhibit { id: "battery", text: include_str!("levels/battery.txt") },
    Exhibit { id: "stones", text: include_str!("levels/stones.txt") },
    Exhibit { id: "flutter", text: include_str!("levels/flutter.txt") },
    Exhibit { id: "backtrack", text: include_str!("levels/backtrack.txt") },
    Exhibit { id: "invisible", text: include_str!("levels/invisible.txt") },
    Exhibit { id: "skylight", text: include_str!("levels/skylight.txt") },
    Exhibit { id: "summit", text: include_str!("levels/summit.txt") },
];
