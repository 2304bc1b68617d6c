//! What a cell can hold.

use serde::Serialize;

/// A cell of a level: its column from the left and its row from the top, both from zero.
pub type Cell = [i32; 2];

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;

/// The column or row of a coordinate. It rounds towards zero, so -15 is still in cell 0.
#[inline]
pub(crate) fn cell_of(pixels: f32) -> i32 {
    (pixels / TILE) as i32
}

/// The fixed contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Air,
    /// The posts under a platform. They stop nothing.
    Scenery,
    /// Touching it loses a `.grid` level.
    Trap,
    /// Touching it wins a `.grid` level.
    Goal,
    /// Stops only what comes down on it.
    Platform,
    /// Ground.
    Ground,
    /// A block that never breaks.
    Stone,
    /// A block that has given up its contents.
    Spent,
    /// Part of a pipe.
    Pipe,
    /// The part of a cannon that fires.
    Muzzle,
    /// The part of a cannon that doesn't.
    Stand,
    /// A loose coin.
    Coin,
    /// Broken by a shell, or from below by a large player.
    Brick,
    /// A brick with a coin in it.
    CoinBrick,
    /// A brick with a power-up in it.
    PowerBrick,
    /// A brick with a life in it.
    LifeBrick,
    /// A marked block with a coin in it.
    CoinBlock,
    /// A marked block with a power-up in it.
    PowerBlock,
    /// A coin block that isn't there until it is struck from below.
    HiddenCoin,
    /// A life block that isn't there until it is struck from below.
    HiddenLife,
}

/// The kinds of probe, which different tiles stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Plain,
    Upward,
    Downward,
}

impl Tile {
    /// Whether it stops movement from every side.
    #[inline]
    pub fn is_solid(self) -> bool {
        use Tile::*;
        !matches!(self, Air | Scenery | Trap | Goal | Platform | Coin | HiddenCoin | HiddenLife)
    }

    #[inline]
    pub(crate) fn stops(self, probe: Probe) -> bool {
        self.is_solid()
            || match probe {
                Probe::Plain => false,
                Probe::Upward => self.is_hidden(),
                Probe::Downward => self == Self::Platform,
            }
    }

    #[inline]
    pub(crate) fn is_hidden(self) -> bool {
        matches!(self, Self::HiddenCoin | Self::HiddenLife)
    }

    /// Whether play can change it. No tile changes twice.
    #[inline]
    pub(crate) fn can_change(self) -> bool {
        self as u8 >= Self::Coin as u8
    }

    /// Whether a strike does anything.
    pub(crate) fn reacts(self) -> bool {
        self.can_change() && self != Self::Coin
    }

    pub(crate) fn holds_coin(self) -> bool {
        matches!(self, Self::Coin | Self::CoinBrick | Self::CoinBlock | Self::HiddenCoin)
    }

    pub(crate) fn holds_power(self) -> bool {
        matches!(self, Self::PowerBrick | Self::PowerBlock)
    }

    /// What it is once collected, broken or emptied.
    #[inline]
    pub(crate) fn changed(self) -> Self {
        if matches!(self, Self::Coin | Self::Brick) { Self::Air } else { Self::Spent }
    }
}

/// The kinds of body other than the player. The level formats' own names are in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Walks, and can be stomped (`g`).
    Blob,
    /// Walks, and leaves a shell when stomped (`k`).
    Snail,
    /// A snail that turns at ledges (`r`).
    WarySnail,
    /// Walks, and can't be stomped (`y`).
    Urchin,
    /// The motionless enemy of `.grid` levels.
    Sentry,
    /// Rises from a pipe (`T`).
    Plant,
    /// Fired by a cannon.
    Bullet,
    /// Left by a snail.
    Shell,
    /// Makes a small player large.
    Berry,
    /// Gives a life.
    Heart,
    /// Gives the fire form.
    Ember,
    /// Thrown by the player.
    Fireball,
}

impl Kind {
    /// Its height in pixels.
    #[inline]
    pub fn height(self) -> f32 {
        match self {
            Self::Snail | Self::WarySnail => 24.0,
            Self::Fireball => 8.0,
            _ => 12.0,
        }
    }

    pub(crate) fn is_walker(self) -> bool {
        matches!(self, Self::Blob | Self::Snail | Self::WarySnail | Self::Urchin)
    }

    /// How near the player must be, sideways, to touch it.
    #[inline]
    pub(crate) fn reach(self) -> f32 {
        match self {
            Self::Blob | Self::Snail | Self::WarySnail | Self::Urchin | Self::Sentry => 12.0,
            Self::Plant => 8.0,
            Self::Fireball => 0.0,
            _ => 16.0,
        }
    }
}

/// A place where enemies enter the level. A cannon's muzzle is a marker of bullets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marker {
    /// Where it is.
    pub cell: Cell,
    /// What comes from it.
    pub kind: Kind,
    /// Whether that has wings.
    pub winged: bool,
}
