//! Moving AI maps and scenarios: `ludens steering path`, and scenes made from them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use ludens_steering::scene::{Agent, MapRows, Scene};
use ludens_steering::{Cell, Map};
use serde::Serialize;

use crate::cli::input;
use crate::cli::report::{OutputArgs, Report};

/// A scenario's agents, in cells and seconds. Two can just pass in a corridor one cell wide.
const RADIUS: f32 = 0.24;
const SPEED: f32 = 1.5;

#[derive(Args)]
pub struct PathArgs {
    /// A Moving AI .map file
    map: PathBuf,
    /// A .scen file of starts and goals
    #[arg(long, value_name = "FILE", required_unless_present = "from", conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,
    /// The start, counted from 0 at the top left
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse_cell, requires = "to")]
    from: Option<Cell>,
    /// The goal
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse_cell, requires = "from")]
    to: Option<Cell>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Answer {
    start: Cell,
    goal: Cell,
    /// The length of the shortest path in eight directions, or null if there is none.
    length: Option<f64>,
    /// The cells at which the smoothed path turns, with its ends.
    path: Option<Vec<Cell>>,
}

fn parse_cell(text: &str) -> Result<Cell> {
    let (column, row) = text.split_once(',').context("write a column and a row, such as 3,14")?;
    Ok([column.trim().parse()?, row.trim().parse()?])
}

fn read_map(path: &Path) -> Result<Map> {
    input::read_text(path)?.parse().with_context(|| input::name(path))
}

/// The start and goal in each row of a scenario.
fn read_trips(path: &Path, map: &Map) -> Result<Vec<Result<[Cell; 2]>>> {
    let trip = |line: &str| {
        // The map's name may hold spaces, so the columns are counted from the end.
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_, _, .., width, height, x, y, to_x, to_y, _] = words[..] else {
            bail!("a row needs nine columns, and this has {}", words.len());
        };
        let whole =
            |word: &str| word.parse().map_err(|_| anyhow!("{word:?} is not a whole number"));
        let [columns, rows] = map.size();
        let fits = [whole(width)?, whole(height)?] == [columns, rows];
        ensure!(fits, "the row is for a map of {width} by {height}, not {columns} by {rows}");
        on_map(map, [[whole(x)?, whole(y)?], [whole(to_x)?, whole(to_y)?]])
    };
    let text = input::read_text(path)?;
    let is_row = |line: &str| !line.is_empty() && !line.to_ascii_lowercase().starts_with("version");
    let rows = (1..).zip(text.lines()).filter(|(_, line)| is_row(line.trim()));
    let place = |number: usize| format!("{}, line {number}", input::name(path));
    let trips: Vec<_> =
        rows.map(|(number, line)| trip(line).with_context(|| place(number))).collect();
    ensure!(!trips.is_empty(), "{} holds no starts and goals", input::name(path));
    Ok(trips)
}

fn on_map(map: &Map, cells: [Cell; 2]) -> Result<[Cell; 2]> {
    let [columns, rows] = map.size();
    for [column, row] in cells {
        ensure!(
            column < columns && row < rows,
            "{column},{row} is off the map of {columns} by {rows}"
        );
    }
    Ok(cells)
}

/// A scene with an agent for each of a scenario's first `count` rows.
pub fn scene(map: &Path, scenario: &Path, count: Option<usize>) -> Result<Scene> {
    let map = read_map(map)?;
    let mut scene = Scene::new();
    for trip in read_trips(scenario, &map)?.into_iter().take(count.unwrap_or(usize::MAX)) {
        let [start, goal] = trip?.map(|cell| map.centre(cell).into());
        let mut agent = Agent::default();
        (agent.position, agent.goal) = (start, Some(goal));
        (agent.radius, agent.max_speed) = (Some(RADIUS), Some(SPEED));
        scene.agents.push(agent);
    }
    (scene.dt, scene.map) = (Some(0.1), Some(MapRows::from(&map)));
    Ok(scene)
}

pub fn run(args: &PathArgs) -> Result<ExitCode> {
    let map = read_map(&args.map)?;
    let trips = match &args.scenario {
        Some(scenario) => read_trips(scenario, &map)?,
        None => args.from.zip(args.to).map(|ends| on_map(&map, ends.into())).into_iter().collect(),
    };
    let mut report = Report::new(args.output, trips.len());
    for trip in trips {
        let answer = trip.map(|[start, goal]| {
            let path = map.path(start, goal);
            let length = path.as_ref().map(|path| path.length());
            Answer { start, goal, length, path: path.map(|path| path.smoothed(&map)) }
        });
        report.item(answer, |answer| {
            let name = |[column, row]: &Cell| format!("{column},{row}");
            let ends = format!("{} to {}", name(&answer.start), name(&answer.goal));
            let turns: Vec<_> = answer.path.iter().flatten().map(name).collect();
            match answer.length {
                Some(length) => format!("{ends}: {length:.3} by {}", turns.join(" ")),
                None => format!("{ends}: no path"),
            }
        })?;
    }
    Ok(report.finish(ExitCode::SUCCESS))
}
