//! A picture of where agents have been, seen from above.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::Result;
use ludens_steering::{AgentId, Axis, Vec3, World};

/// The picture's longer side, and the empty border, in pixels.
const SIZE: f32 = 1200.0;
const BORDER: f32 = 30.0;
/// Agents whose trails are kept, and the most points of each.
const MAX_TRAILS: usize = 2000;
const MAX_POINTS: usize = 512;
const GROUND: Colour = [0.06, 0.08, 0.11];
const WALL: Colour = [0.45, 0.5, 0.58];

type Colour = [f32; 3];
type Spot = [f32; 2];

/// The positions of some agents, at an interval that doubles as the run goes on.
pub struct Trails {
    ids: Vec<AgentId>,
    frames: Vec<Vec<Spot>>,
    interval: u64,
}

fn ground(world: &World, point: Vec3) -> Spot {
    let [x, y, _] = world.settings().up.unwrap_or(Axis::Z).split(point);
    [x, y]
}

impl Trails {
    pub fn new(world: &World) -> Self {
        let ids = world.agents().step_by(world.len().div_ceil(MAX_TRAILS).max(1)).collect();
        let mut trails = Self { ids, frames: Vec::new(), interval: 1 };
        trails.record(world);
        trails
    }

    pub fn record(&mut self, world: &World) {
        if world.steps().is_multiple_of(self.interval) {
            self.add_frame(world);
        }
        if self.frames.len() > MAX_POINTS {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
    }

    fn add_frame(&mut self, world: &World) {
        let positions = self.ids.iter().filter_map(|&id| world.position(id).ok());
        self.frames.push(positions.map(|position| ground(world, position)).collect());
    }

    pub fn save(mut self, world: &World, path: &Path) -> Result<()> {
        self.add_frame(world);
        let discs = world.agents().filter_map(|id| Some((id, world.vehicle(id).ok()?)));
        let discs: Vec<_> =
            discs.map(|(id, it)| (id, ground(world, it.position), it.body.radius)).collect();
        let edges = discs.iter().flat_map(|&(_, [x, y], r)| [[x - r, y - r], [x + r, y + r]]);
        let map_corners =
            world.map().into_iter().flat_map(|map| [map.centre([0, 0]), map.centre(map.size())]);
        let mut canvas =
            Canvas::fitting(self.frames.iter().flatten().copied().chain(edges).chain(map_corners));
        canvas.walls(world);
        let hue = |id: AgentId| rainbow(id.index() as f32 / world.len() as f32);
        let opacity = (6.0 / (self.ids.len() as f32).sqrt()).clamp(0.12, 0.8);
        // An agent that has wrapped round the world didn't cross it.
        let longest =
            world.settings().wrap.map_or(f32::INFINITY, |[low, high]| 0.25 * low.distance(high));
        for frames in self.frames.windows(2) {
            for ((&from, &to), &id) in frames[0].iter().zip(&frames[1]).zip(&self.ids) {
                if (to[0] - from[0]).hypot(to[1] - from[1]) < longest {
                    canvas.line(from, to, 0.7, hue(id), opacity);
                }
            }
        }
        for (id, centre, radius) in discs {
            canvas.dab(canvas.pixel(centre), (radius * canvas.scale).max(1.0), hue(id), 1.0);
        }
        canvas.save(path)
    }
}

fn rainbow(turn: f32) -> Colour {
    [0.0, 1.0, 2.0].map(|third| 0.66 + 0.32 * (TAU * (turn - third / 3.0)).cos())
}

struct Canvas {
    size: [usize; 2],
    pixels: Vec<Colour>,
    /// The world's point at the top left, and pixels per unit.
    corner: Spot,
    scale: f32,
}

impl Canvas {
    fn fitting(points: impl Iterator<Item = Spot>) -> Self {
        let grow = |(low, high): (Spot, Spot), (at, _): (Spot, Spot)| {
            (
                [0, 1].map(|axis| low[axis].min(at[axis])),
                [0, 1].map(|axis| high[axis].max(at[axis])),
            )
        };
        let (low, high) = points.map(|at| (at, at)).reduce(grow).unwrap_or_default();
        let extent = [high[0] - low[0], high[1] - low[1]];
        let scale = (SIZE - 2.0 * BORDER) / extent[0].max(extent[1]).max(1e-3);
        let size =
            extent.map(|length| (length * scale + 2.0 * BORDER).max(SIZE / 3.0).round() as usize);
        let half = |axis: usize| size[axis] as f32 / (2.0 * scale);
        let corner = [low[0].midpoint(high[0]) - half(0), low[1].midpoint(high[1]) + half(1)];
        Self { size, pixels: vec![GROUND; size[0] * size[1]], corner, scale }
    }

    fn pixel(&self, [x, y]: Spot) -> Spot {
        [(x - self.corner[0]) * self.scale, (self.corner[1] - y) * self.scale]
    }

    /// Paints the pixels in a box, each as much as `cover` says of its centre.
    fn paint(&mut self, [low, high]: [Spot; 2], colour: Colour, cover: impl Fn(Spot) -> f32) {
        let range =
            |axis: usize| low[axis] as usize..(high[axis].ceil() as usize).min(self.size[axis]);
        for (y, x) in range(1).flat_map(|y| range(0).map(move |x| (y, x))) {
            let cover = cover([x as f32 + 0.5, y as f32 + 0.5]).clamp(0.0, 1.0);
            let pixel = &mut self.pixels[y * self.size[0] + x];
            *pixel = [0, 1, 2].map(|part| pixel[part] + (colour[part] - pixel[part]) * cover);
        }
    }

    /// A disc, in pixels.
    fn dab(&mut self, [x, y]: Spot, radius: f32, colour: Colour, opacity: f32) {
        let area = [-radius - 1.0, radius + 1.0].map(|reach| [x + reach, y + reach]);
        self.paint(area, colour, |at| {
            (radius + 0.5 - (at[0] - x).hypot(at[1] - y)).min(1.0) * opacity
        });
    }

    /// A line between two points of the world, `radius` pixels to each side.
    fn line(&mut self, from: Spot, to: Spot, radius: f32, colour: Colour, opacity: f32) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let dabs = length.min(100.0 * SIZE).ceil();
        for dab in 0..dabs as usize {
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * dab as f32 / dabs);
            self.dab(at, radius, colour, (opacity * length / dabs).min(1.0));
        }
    }

    fn walls(&mut self, world: &World) {
        let (corner, scale) = (self.corner, self.scale);
        if let Some(map) = world.map() {
            self.paint([[0.0; 2], [SIZE; 2]], WALL, |[x, y]| {
                let cell = map.cell_at([corner[0] + x / scale, corner[1] - y / scale]);
                if cell.is_some_and(|cell| map.is_open(cell)) { 0.0 } else { 0.4 }
            });
        }
        for (_, obstacle) in world.obstacles() {
            if let Some((centre, radius)) = obstacle.as_sphere() {
                self.dab(self.pixel(ground(world, centre)), radius * scale, WALL, 0.4);
            }
            let points: Vec<Spot> = obstacle.points().collect();
            for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
                self.line(from, to, 1.5, WALL, 1.0);
            }
        }
    }

    fn save(&self, path: &Path) -> Result<()> {
        let bytes: Vec<u8> =
            self.pixels.iter().flatten().map(|part| (part * 255.0).round() as u8).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&bytes)?;
        Ok(std::fs::write(path, file)?)
    }
}
