//! Times 10,000 agents from Rust. `StepBench.cs` and the Python package's `benchmark.py` step the
//! same crowd, as their equal signatures show.

use std::hint::black_box;
use std::time::Instant;

use ludens_steering::{Result, Settings, Vehicle, World};

const AGENTS: usize = 10_000;
const STEPS: u32 = 200;

fn time(label: &str, mut frame: impl FnMut(&mut World) -> Result<()>) -> Result<()> {
    let place = |index: usize| [(index % 100 * 2) as f32, (index / 100 * 2) as f32];
    let mut world = World::new(Settings::planar())?;
    for index in 0..AGENTS {
        let id = world.add(Vehicle::at(place(index)))?;
        world.set_goal(id, place(index * 7919 % AGENTS), None)?;
    }
    let began = Instant::now();
    (0..STEPS).try_for_each(|_| frame(&mut world))?;
    let each = began.elapsed().as_secs_f64() * 1000.0 / f64::from(STEPS);
    println!("{label}: {each:.3} ms a step, signature {}", world.signature());
    Ok(())
}

fn main() -> Result<()> {
    let mut positions = vec![[0.0; 3]; AGENTS];
    time("positions", |world| {
        world.step();
        world.copy_positions(black_box(&mut positions))
    })?;
    time("poses", |world| {
        world.advance(world.settings().dt)?;
        world.ids().iter().try_for_each(|&id| world.pose(id).map(|pose| _ = black_box(pose)))
    })
}
