//! Flags that the platformer's commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use ludens_platformer::{Budget, Form, Format, Level, Question};

use crate::cli::input;
use crate::cli::options::BudgetArgs;

/// A level, or why it couldn't be read, under the name that results give it.
pub struct Named {
    pub name: String,
    pub level: Result<Level>,
}

#[derive(Args, Clone, Copy)]
pub struct FormatArgs {
    /// framework, vglc, mariogpt, mariogan or grid [default: from the extension and contents]
    #[arg(long)]
    format: Option<Format>,
}

impl FormatArgs {
    fn of(&self, path: &Path) -> Option<Format> {
        let by_extension = [("grid", Format::Grid), ("json", Format::MarioGan)];
        let found = by_extension.into_iter().find(|(name, _)| input::has_extension(path, name));
        self.format.or(found.map(|(_, format)| format))
    }

    /// Every level of a file. Those of a list are named `file#0`, `file#1` and so on.
    pub fn read(&self, path: &Path) -> Vec<Named> {
        let name = input::name(path);
        let levels = match input::read_text(path) {
            Ok(text) => Level::read_all(&text, self.of(path)),
            Err(error) => return vec![Named { name, level: Err(error) }],
        };
        let several = levels.len() > 1;
        let named = levels.into_iter().enumerate().map(|(index, level)| {
            let name = if several { format!("{name}#{index}") } else { name.clone() };
            Named { level: level.with_context(|| name.clone()), name }
        });
        named.collect()
    }
}

#[derive(Args)]
pub struct LevelArgs {
    /// A level file, or - for standard input
    level: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
}

impl LevelArgs {
    /// The file's levels. Their warnings go to standard error.
    pub fn read(&self) -> Vec<Named> {
        let levels = self.format.read(&self.level);
        for Named { name, level } in &levels {
            let warnings = level.iter().flat_map(Level::warnings);
            warnings.for_each(|warning| eprintln!("warning: {name}: {warning}"));
        }
        levels
    }
}

#[derive(Args, Clone, Copy)]
pub struct GameArgs {
    /// The starting form: small, large or fire [default: small]
    #[arg(long)]
    pub mode: Option<Form>,
    /// The game's time limit; 0 is none [default: 0]
    #[arg(long, value_name = "SECONDS")]
    pub timer: Option<u32>,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "The question")]
pub struct QuestionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Never hold the speed button
    #[arg(long, alias = "no-run")]
    no_running: bool,
    /// Never hold the jump button for more than four ticks
    #[arg(long)]
    no_high_jump: bool,
    /// Never be harmed
    #[arg(long)]
    no_harm: bool,
    /// Never enter a wall by the rules' rounding flaw, which no person can aim for
    #[arg(long)]
    no_glitch: bool,
    /// Change the buttons only every so many ticks of 30 ms, as a person would
    #[arg(long, value_name = "TICKS", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=100))]
    hold: u8,
}

impl QuestionArgs {
    pub fn question(&self) -> Question {
        let mut question = Question::default();
        question.mode = self.game.mode.unwrap_or_default();
        question.timer_seconds = self.game.timer.unwrap_or_default();
        question.no_running = self.no_running;
        question.no_high_jump = self.no_high_jump;
        question.no_harm = self.no_harm;
        question.no_glitch = self.no_glitch;
        question.hold = self.hold;
        question
    }
}

#[derive(Args, Clone, Copy)]
pub struct LimitArgs {
    #[command(flatten)]
    budget: BudgetArgs,
    /// The most memory that the search of one level may take
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl LimitArgs {
    pub fn budget(&self) -> Budget {
        let budget = Budget::nodes(self.budget.nodes.unwrap_or(u64::MAX))
            .with_memory((self.memory as usize).saturating_mul(1 << 20));
        self.budget.time().into_iter().fold(budget, Budget::with_time)
    }
}
