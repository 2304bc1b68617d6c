//! `ludens platformer route`, `front` and `repair`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_platformer::{
    ButtonCosts, Buttons, Cell, Edit, Form, Front, Level, Route, RouteCosts, RouteOptions,
};
use serde::Serialize;

use super::batch;
use super::options::{GameArgs, LevelArgs, LimitArgs, Named, QuestionArgs};
use crate::cli::options::ThreadArgs;
use crate::cli::report::{OutputArgs, Report};

/// Columns of a level per block of output, so that it fits a terminal.
const PAGE_WIDTH: usize = 100;

#[derive(Args)]
struct Common {
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// A result, with the settings that `replay` needs for its actions.
#[derive(Serialize)]
struct Replayable<T> {
    #[serde(flatten)]
    result: T,
    mode: Form,
    timer_seconds: u32,
}

impl Common {
    /// Plans and reports each level of the file.
    fn each<T: Serialize + Send>(
        &self,
        (mode, timer_seconds): (Form, u32),
        plan: impl Fn(&Level, usize) -> Result<T> + Sync,
        describe: impl Fn(&Level, &T) -> String,
    ) -> Result<ExitCode> {
        let levels = self.level.read();
        let count = levels.len();
        let mut report = Report::new(self.output, count);
        let work = |named: Named| {
            let level = named.level.as_ref().ok().cloned();
            (level, named.level.and_then(|level| plan(&level, count)))
        };
        batch::in_order(levels, self.threads.count(), work, |(level, result)| {
            let result = result.map(|result| Replayable { result, mode, timer_seconds });
            report.item(result, |item| {
                level.map(|level| describe(&level, &item.result)).unwrap_or_default()
            })
        })?;
        Ok(report.finish(ExitCode::SUCCESS))
    }
}

/// The level's text with some cells picked out, in blocks that fit a terminal.
fn draw(
    level: &Level,
    marks: impl IntoIterator<Item = Cell>,
    mark: impl Fn(char) -> char,
) -> String {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Cyan.into()));
    let marks: std::collections::HashSet<Cell> = marks.into_iter().collect();
    let text = level.to_text();
    let page = |first: usize| {
        let rows = (0..).zip(text.lines()).map(|(row, line)| {
            let cells = (0..).zip(line.chars()).skip(first).take(PAGE_WIDTH);
            let cells = cells.map(|(column, symbol)| match marks.contains(&[column, row]) {
                true => format!("{style}{}{style:#}", mark(symbol)),
                false => symbol.to_string(),
            });
            cells.collect::<String>() + "\n"
        });
        rows.collect::<String>() + "\n"
    };
    (0..level.width()).step_by(PAGE_WIDTH).map(page).collect()
}

/// Actions with their repeats counted, such as `RS*12 RSJ*3 -`.
fn abbreviate(actions: &[Buttons]) -> String {
    let words = actions.chunk_by(PartialEq::eq).map(|run| {
        let name = if run[0] == Buttons::NONE { "-".to_owned() } else { run[0].to_string() };
        if run.len() > 1 { format!("{name}*{}", run.len()) } else { name }
    });
    words.collect::<Vec<_>>().join(" ")
}

#[derive(Args)]
pub struct RouteArgs {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    costs: CostArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Costs", allow_negative_numbers = true)]
struct CostArgs {
    /// Route: each column crossed
    #[arg(long, value_name = "N", default_value_t = RouteCosts::default().step)]
    step_cost: u32,
    /// Route: each jump
    #[arg(long, value_name = "N", default_value_t = RouteCosts::default().jump)]
    jump_cost: u32,
    /// Route: each cell with an enemy
    #[arg(long, value_name = "N", default_value_t = RouteCosts::default().enemy)]
    enemy_cost: u32,
    /// Route: each trap
    #[arg(long, value_name = "N", default_value_t = RouteCosts::default().trap)]
    trap_cost: u32,
    /// Route: taken off once for each coin; with 0 the route is exactly the cheapest
    #[arg(long, value_name = "N", default_value_t = RouteCosts::default().coin)]
    coin_bonus: u32,
    /// Buttons: each tick
    #[arg(long, value_name = "N", default_value_t = ButtonCosts::default().run)]
    run_cost: i32,
    /// Buttons: each jump held for up to three ticks
    #[arg(long, value_name = "N", default_value_t = ButtonCosts::default().short_jump)]
    short_jump_cost: i32,
    /// Buttons: each longer jump
    #[arg(long, value_name = "N", default_value_t = ButtonCosts::default().long_jump)]
    long_jump_cost: i32,
    /// Buttons: each enemy stomped or hit taken
    #[arg(long, value_name = "N", default_value_t = ButtonCosts::default().enemy)]
    contact_cost: i32,
    /// Buttons: each coin
    #[arg(long, value_name = "N", default_value_t = ButtonCosts::default().coin)]
    coin_cost: i32,
}

pub fn route(args: &RouteArgs) -> Result<ExitCode> {
    let (mut options, costs) = (RouteOptions::default(), &args.costs);
    options.mode = args.game.mode.unwrap_or_default();
    options.timer_seconds = args.game.timer.unwrap_or_default();
    let RouteOptions { cells, buttons, .. } = &mut options;
    (cells.step, cells.jump, cells.coin) = (costs.step_cost, costs.jump_cost, costs.coin_bonus);
    (cells.enemy, cells.trap) = (costs.enemy_cost, costs.trap_cost);
    (buttons.run, buttons.enemy, buttons.coin) =
        (costs.run_cost, costs.contact_cost, costs.coin_cost);
    (buttons.short_jump, buttons.long_jump) = (costs.short_jump_cost, costs.long_jump_cost);
    let budget = args.common.limits.budget();
    let plan = |level: &Level, _| Ok(ludens_platformer::route(level, &options, &budget));
    args.common.each((options.mode, options.timer_seconds), plan, describe_route)
}

fn describe_route(level: &Level, found: &Route) -> String {
    let Some((cells, cost)) = found.route.as_ref().zip(found.cost) else {
        return match found.out_of_budget {
            true => "out of budget before a route was found; try a longer --time",
            false => {
                "no route by walking and jumping; `check` also tries bounces, blocks and power-ups"
            }
        }
        .to_owned();
    };
    let buttons = match (&found.actions, found.action_cost) {
        (Some(run), Some(cost)) => {
            format!("buttons: {} ticks, cost {cost}\n{}", run.len(), abbreviate(run))
        }
        (Some(run), None) => {
            format!("buttons: {} ticks, leaving the route\n{}", run.len(), abbreviate(run))
        }
        (None, _) if found.out_of_budget => {
            "buttons: out of budget; try a longer --time".to_owned()
        }
        (None, _) => "buttons: the route can't be survived".to_owned(),
    };
    let map =
        draw(
            level,
            cells.iter().copied(),
            |symbol| if "-.|x".contains(symbol) { '~' } else { symbol },
        );
    format!("{map}route: {} cells, cost {cost}\n{buttons}", cells.len())
}

#[derive(Args)]
pub struct FrontArgs {
    #[command(flatten)]
    common: Common,
    /// The seed of the evolution
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn front(args: &FrontArgs) -> Result<ExitCode> {
    let (question, budget) = (args.question.question(), args.common.limits.budget());
    let plan =
        |level: &Level, _| Ok(ludens_platformer::front(level, &question, &budget, args.seed));
    args.common.each((question.mode, question.timer_seconds), plan, |_, found: &Front| {
        if found.front.is_empty() {
            return format!("no winning run: the verdict is {}", found.verdict);
        }
        let rows = found.front.iter().map(|run| format!("{:>6} {:>6} {:>5}\n", run.ticks, run.coins, run.hits));
        let rows: String = rows.collect();
        format!(" ticks  coins  hits\n{rows}undominated among {} winning runs; --json gives their actions", found.runs)
    })
}

#[derive(Args)]
pub struct RepairArgs {
    #[command(flatten)]
    common: Common,
    /// Save the mended level
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
}

#[derive(Default, Serialize)]
struct Repaired {
    edits: Option<usize>,
    text: Option<String>,
    actions: Option<Vec<Buttons>>,
    changes: Vec<Edit>,
    #[serde(skip)]
    level: Option<Level>,
}

pub fn repair(args: &RepairArgs) -> Result<ExitCode> {
    let (question, budget) = (args.question.question(), args.common.limits.budget());
    let plan = |level: &Level, count| {
        ensure!(
            args.file.is_none() || count == 1,
            "--output saves one level, but the file holds {count}"
        );
        let Some(found) = ludens_platformer::repair(level, &question, &budget) else {
            return Ok(Repaired::default());
        };
        let text = found.level.to_text();
        if let Some(path) = &args.file {
            fs::write(path, &text).with_context(|| format!("can't write {}", path.display()))?;
        }
        let (edits, actions) = (Some(found.edits.len()), Some(found.actions));
        Ok(Repaired {
            edits,
            text: Some(text),
            actions,
            changes: found.edits,
            level: Some(found.level),
        })
    };
    args.common.each((question.mode, question.timer_seconds), plan, |_, repaired| {
        let Some((level, run)) = repaired.level.as_ref().zip(repaired.actions.as_ref()) else {
            return "no repair was found".to_owned();
        };
        if repaired.changes.is_empty() {
            return format!("no edits needed: won in {} ticks", run.len());
        }
        let mut text = draw(level, repaired.changes.iter().map(|edit| edit.cell), |symbol| symbol);
        for Edit { cell: [column, row], from, to, .. } in &repaired.changes {
            text += &format!("column {column}, row {row}: {from:?} becomes {to:?}\n");
        }
        text + &format!("the mended level is won in {} ticks", run.len())
    })
}
