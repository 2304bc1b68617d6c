//! Levels and games as pixels, one for each pixel of the game. Encoding them is left to the caller.

use std::ops::Range;

use crate::bound::Reach;
use crate::level::{Cell, Kind, Level, Tile, feet};
use crate::sim::physics::{VIEW, camera};
use crate::sim::{Form, World};

const SIDE: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Sky,
    Reached,
    Soil,
    Grass,
    Stone,
    Shade,
    Clay,
    Gold,
    Teal,
    Dark,
    White,
    Red,
    Violet,
    Blue,
    Haze,
}

/// In the order of [`Ink`].
const PALETTE: [[u8; 3]; 15] = [
    [214, 234, 248],
    [178, 232, 190],
    [121, 85, 61],
    [98, 176, 92],
    [140, 148, 168],
    [96, 102, 124],
    [200, 116, 84],
    [246, 190, 60],
    [54, 150, 156],
    [38, 42, 62],
    [255, 255, 255],
    [226, 62, 72],
    [146, 96, 200],
    [44, 104, 226],
    [188, 206, 222],
];

/// An image whose pixels are indices into a small palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The level's pixel at the top left.
    origin: [i32; 2],
    width: i32,
    pixels: Vec<u8>,
}

impl Picture {
    /// A whole level as it starts, with the reachable area tinted if one is given.
    pub fn of_level(level: &Level, reach: Option<&Reach>) -> Self {
        let map = &level.map;
        let mut picture = Self::blank([0, 0], [map.width * SIDE, map.height * SIDE]);
        for cell in map.cells().filter(|&cell| reach.is_some_and(|reach| reach.contains(cell))) {
            picture.fill(cell.map(|at| at * SIDE), 0..SIDE, 0..SIDE, Ink::Reached);
        }
        picture.terrain(level, |cell| map.tile(cell));
        for marker in map.markers.iter().filter(|marker| marker.kind != Kind::Bullet) {
            let [x, y] = feet(marker.cell);
            let at = if marker.kind == Kind::Plant { [x + 8.0, y - 16.0] } else { [x, y] };
            picture.body(marker.kind, marker.winged, at);
        }
        picture.player(map.start_point(), 12.0, Form::Small);
        picture
    }

    /// What the game's camera sees: 256 pixels square.
    pub fn of_view(world: &World) -> Self {
        let (map, player) = (&world.level().map, world.player());
        let origin = [camera(player.x, map.width) as i32, camera(player.y, map.height) as i32];
        let mut picture = Self::blank(origin, [VIEW as i32; 2]);
        // Plants and items come out from behind their tiles.
        world
            .bodies()
            .iter()
            .for_each(|body| picture.body(body.kind, body.winged, [body.x, body.y]));
        picture.terrain(world.level(), |cell| world.tile(cell));
        picture.player([player.x, player.y], player.height, player.form);
        picture
    }

    /// Draws a line through the positions of a player's feet.
    pub fn draw_trail(&mut self, trail: &[[f32; 2]]) {
        const DOTS: u8 = 24;
        for pair in trail.windows(2) {
            for dot in 0..=DOTS {
                let share = f32::from(dot) / f32::from(DOTS);
                let at = [0, 1]
                    .map(|axis| (pair[0][axis] + share * (pair[1][axis] - pair[0][axis])) as i32);
                self.fill(at, -1..1, -7..-5, Ink::Blue);
            }
        }
    }

    /// Frames a cell in red.
    pub fn mark(&mut self, cell: Cell) {
        let corner = cell.map(|at| at * SIDE);
        for side in [-2..1, SIDE - 1..SIDE + 2] {
            self.fill(corner, side.clone(), -2..SIDE + 2, Ink::Red);
            self.fill(corner, -2..SIDE + 2, side, Ink::Red);
        }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width()
    }

    /// An index into the palette for each pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The red, green and blue of each index.
    pub fn palette(&self) -> &'static [[u8; 3]] {
        &PALETTE
    }

    fn blank(origin: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Self { origin, width, pixels: vec![Ink::Sky as u8; (width * height) as usize] }
    }

    /// Fills a rectangle given relative to a point of the level.
    fn fill(&mut self, at: [i32; 2], across: Range<i32>, down: Range<i32>, ink: Ink) {
        let height = self.height() as i32;
        let [left, right] =
            [across.start, across.end].map(|x| (x + at[0] - self.origin[0]).clamp(0, self.width));
        let [top, bottom] =
            [down.start, down.end].map(|y| (y + at[1] - self.origin[1]).clamp(0, height));
        for row in (top..bottom).map(|y| y * self.width) {
            self.pixels[(row + left) as usize..(row + right) as usize].fill(ink as u8);
        }
    }

    /// A rectangle with its corners cut.
    fn pebble(&mut self, at: [i32; 2], across: Range<i32>, down: Range<i32>, ink: Ink) {
        for (inset_x, inset_y) in [(0, 3), (1, 1), (3, 0)] {
            self.fill(
                at,
                across.start + inset_x..across.end - inset_x,
                down.start + inset_y..down.end - inset_y,
                ink,
            );
        }
    }

    fn terrain(&mut self, level: &Level, tile: impl Fn(Cell) -> Tile) {
        let [left, top] = self.origin.map(|at| at / SIDE);
        let bottom = top + self.height() as i32 / SIDE;
        for column in left..=(left + self.width / SIDE).min(level.map.width - 1) {
            (top..=bottom).for_each(|row| self.tile([column, row], &tile));
        }
        if !level.map.is_grid() {
            let [column, row] = level.finish().map(|at| at * SIDE);
            self.fill([column, row], 0..2, -4 * SIDE..SIDE, Ink::Dark);
            self.fill([column, row], 2..14, -4 * SIDE..-3 * SIDE - 6, Ink::Red);
        }
    }

    fn tile(&mut self, [column, row]: Cell, tile: impl Fn(Cell) -> Tile) {
        let at = [column * SIDE, row * SIDE];
        let mut block = |face, rim| {
            self.fill(at, 0..SIDE, 0..SIDE, rim);
            self.fill(at, 0..SIDE - 1, 0..SIDE - 1, face);
        };
        match tile([column, row]) {
            Tile::Air => {}
            Tile::Scenery => self.fill(at, 6..10, 0..SIDE, Ink::Haze),
            Tile::Platform => self.fill(at, 0..SIDE, 0..4, Ink::Soil),
            Tile::Ground => {
                block(Ink::Soil, Ink::Soil);
                if !tile([column, row - 1]).is_solid() {
                    self.fill(at, 0..SIDE, 0..4, Ink::Grass);
                }
            }
            Tile::Stone => block(Ink::Stone, Ink::Shade),
            Tile::Spent | Tile::Stand => block(Ink::Shade, Ink::Dark),
            Tile::Muzzle => block(Ink::Dark, Ink::Dark),
            Tile::Pipe => block(Ink::Teal, Ink::Teal),
            Tile::Brick => block(Ink::Clay, Ink::Soil),
            Tile::CoinBrick | Tile::PowerBrick | Tile::LifeBrick => {
                block(Ink::Clay, Ink::Soil);
                self.fill(at, 6..9, 6..9, Ink::Gold);
            }
            Tile::CoinBlock | Tile::PowerBlock => {
                block(Ink::Gold, Ink::Clay);
                self.fill(at, 6..9, 6..9, Ink::White);
            }
            Tile::HiddenCoin | Tile::HiddenLife => self.pebble(at, 1..15, 1..15, Ink::Haze),
            Tile::Coin => self.pebble(at, 4..12, 3..13, Ink::Gold),
            Tile::Trap => {
                (0..8).for_each(|y| self.fill(at, 7 - y..9 + y, 2 * y..2 * y + 2, Ink::Red))
            }
            Tile::Goal => {
                self.fill(at, 3..5, 0..SIDE, Ink::Dark);
                self.fill(at, 5..14, 0..8, Ink::Grass);
            }
        }
    }

    fn body(&mut self, kind: Kind, winged: bool, feet: [f32; 2]) {
        let (at, top) = (feet.map(|at| at as i32), -(kind.height() as i32));
        let (ink, has_eyes) = match kind {
            Kind::Blob | Kind::Sentry => (Ink::Violet, true),
            Kind::Snail => (Ink::Grass, true),
            Kind::WarySnail => (Ink::Clay, true),
            Kind::Urchin | Kind::Bullet => (Ink::Dark, true),
            Kind::Plant => (Ink::Red, true),
            Kind::Shell => (Ink::Grass, false),
            Kind::Berry | Kind::Heart => (Ink::Red, false),
            Kind::Ember | Kind::Fireball => (Ink::Gold, false),
        };
        if winged {
            self.fill(at, -10..10, top + 1..top + 5, Ink::White);
        }
        self.figure(at, top, ink, has_eyes);
    }

    fn player(&mut self, feet: [f32; 2], height: f32, form: Form) {
        let ink = if form == Form::Fire { Ink::Red } else { Ink::Blue };
        self.figure(feet.map(|at| at as i32), -(height as i32), ink, true);
    }

    fn figure(&mut self, at: [i32; 2], top: i32, ink: Ink, has_eyes: bool) {
        self.pebble(at, -6..6, top..1, ink);
        for eye in [-4..-1, 1..4].into_iter().filter(|_| has_eyes) {
            self.fill(at, eye, top + 3..top + 6, Ink::White);
        }
    }
}
