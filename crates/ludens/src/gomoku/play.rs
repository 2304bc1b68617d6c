//! A game in the terminal.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use ludens_gomoku::{Color, FoulPolicy, Game, Move, OpeningRule, Stamp};
use ludens_gomoku_engine::{Book, Budget, Engine, Level};

use super::diagram::{self, BAD};
use super::positions::{BoardArgs, join, play_moves};
use crate::cli::input;
use crate::cli::options::{BudgetArgs, ThreadArgs};
use crate::cli::report::print;

const HELP: &str = "Type a point such as h8, or: pass, undo, redo, hint, why POINT, moves, \
                    save FILE, load FILE, restart, resign, help, quit.";

#[derive(Args)]
pub struct PlayArgs {
    /// Moves to start from, such as h8i9g7, or a saved game
    start: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// free, swap-first, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, default_value_t)]
    opening: OpeningRule,
    /// Who plays black, and so opens
    #[arg(long, value_enum, ignore_case = true, default_value_t = Seat::Person)]
    black: Seat,
    /// Who plays white [default: the engine, unless it plays black]
    #[arg(long, value_enum, ignore_case = true)]
    white: Option<Seat>,
    /// The engine's level, from 1 (beginner) to 7 (full strength)
    #[arg(long, default_value_t = Level::FULL)]
    level: Level,
    /// Refuse a forbidden move in place of letting it lose
    #[arg(long)]
    refuse_forbidden: bool,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Seeds the choices that vary the engine's games [default: the time]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seat {
    #[value(alias = "human")]
    Person,
    Engine,
}

struct Table {
    game: Game,
    /// The opener, then the other player. A swap changes their colours.
    seats: [Seat; 2],
    engine: Engine,
    level: Level,
    budget: Budget,
    turn_began: Instant,
}

fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

fn load(path: &Path) -> Result<Game> {
    let mut game = Game::from_json(&input::read_text(path)?).with_context(|| input::name(path))?;
    // The terminal has no editor, so a game that was saved while being set up begins now.
    game.begin().ok();
    Ok(game)
}

pub fn run(args: PlayArgs) -> Result<ExitCode> {
    let start = args.start.unwrap_or_default();
    let mut game = Game::with_opening(args.board.rule, args.board.size, args.opening)?;
    if start.contains('.') || Path::new(&start).is_file() {
        game = load(&PathBuf::from(start))?;
    } else {
        game = play_moves(game, &start)?;
    }
    if args.refuse_forbidden {
        game.set_foul_policy(FoulPolicy::Refuse);
    }
    let other = if args.black == Seat::Engine { Seat::Person } else { Seat::Engine };
    let mut engine = Engine::new();
    engine.set_threads(args.threads.for_search(&args.budget));
    engine.set_seed(args.seed.unwrap_or_else(now_ms));
    let (seats, budget) =
        ([args.black, args.white.unwrap_or(other)], super::analyze::budget(&args.budget));
    Table { game, seats, engine, level: args.level, budget, turn_began: Instant::now() }.run()?;
    Ok(ExitCode::SUCCESS)
}

impl Table {
    fn run(&mut self) -> Result<()> {
        let attended = self.seats.contains(&Seat::Person);
        if attended {
            print(HELP)?;
        }
        let (mut input, mut shown) = (io::stdin().lock(), None);
        loop {
            while self.game.outcome().is_none() && self.seat_to_move() == Seat::Engine {
                self.engine_moves()?;
            }
            if shown.as_ref() != Some(&self.game) {
                self.show()?;
                shown = Some(self.game.clone());
            }
            if !attended {
                return Ok(());
            }
            write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line)? == 0 {
                return Ok(print("")?);
            }
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}').trim();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match word.to_ascii_lowercase().as_str() {
                "quit" | "exit" | "q" => return Ok(()),
                word => match self.obey(word, rest.trim()) {
                    Ok(None) => {}
                    Ok(Some(reply)) => print(&reply)?,
                    Err(error) => print(&format!("{BAD}{error:#}{BAD:#}"))?,
                },
            }
        }
    }

    /// Carries out one command, and says what there is to say.
    fn obey(&mut self, word: &str, rest: &str) -> Result<Option<String>> {
        let position = self.game.position();
        match (word, rest) {
            ("", _) => {}
            ("help" | "?", _) => return Ok(Some(HELP.into())),
            ("moves", "") => return Ok(Some(join(position.moves(), ""))),
            ("hint", "") if self.game.opening().task().is_some() => {
                let found = self.engine.decide(
                    &self.game,
                    Level::FULL,
                    self.budget,
                    &AtomicBool::new(false),
                )?;
                return Ok(Some(format!("Try {found}.")));
            }
            ("hint", "") => {
                let found =
                    self.engine.analyze(position, self.budget, &AtomicBool::new(false), |_| {})?;
                return Ok(Some(format!("Try {} ({}).", found.best, found.score)));
            }
            ("why", point) => {
                let ruling = position.ruling(point.parse()?);
                return Ok(Some(
                    ruling.context("only an empty point under renju has a ruling")?.to_string(),
                ));
            }
            ("save" | "load", "" | "-") => bail!("name a file, as in: {word} game.json"),
            ("save", path) => {
                std::fs::write(path, self.game.to_json())
                    .with_context(|| format!("can't write {path}"))?;
                return Ok(Some(format!("Saved in {path}.")));
            }
            ("load", path) => self.game = load(Path::new(path))?,
            ("undo", "") => self.step(Game::undo)?,
            ("redo", "") => self.step(Game::redo)?,
            ("resign", "") => self.game.resign(self.game.opening().color(self.game.actor()))?,
            ("restart", "") => {
                let policy = self.game.foul_policy();
                self.game = match self.game.opening().rule() {
                    OpeningRule::Free => Game::from_position(self.game.start()),
                    opening => Game::with_opening(position.rule(), position.size(), opening)?,
                };
                self.game.set_foul_policy(policy);
            }
            (decision, "") if self.game.opening().task().is_some() => {
                let stamp = self.stamp(None);
                self.game.decide(decision.parse()?, stamp)?;
            }
            (played, "") => {
                self.play(played.parse().context("type help for the commands")?, None)?
            }
            _ => bail!("type one move at a time, or help for the commands"),
        }
        Ok(None)
    }

    /// Undoes or redoes up to a person's turn, since the engine would move again at once.
    fn step(&mut self, step: fn(&mut Game) -> Result<(), ludens_gomoku::Error>) -> Result<()> {
        step(&mut self.game)?;
        while self.seat_to_move() == Seat::Engine && step(&mut self.game).is_ok() {}
        Ok(())
    }

    fn seat_to_move(&self) -> Seat {
        self.seats[self.game.actor() as usize]
    }

    fn engine_moves(&mut self) -> Result<()> {
        let (position, never) = (self.game.position(), AtomicBool::new(false));
        if let Some(task) = self.game.opening().task() {
            let decision = self.engine.decide(&self.game, self.level, self.budget, &never)?;
            print(&format!("The engine is to {task}: {decision}"))?;
            let stamp = self.stamp(None);
            return Ok(self.game.decide(decision, stamp)?);
        }
        let found = self.engine.choose_by_book(
            &Book::new(),
            position,
            self.level,
            self.budget,
            &never,
            |_| {},
        )?;
        print(&format!("{} plays {} ({})", position.to_move(), found.best, found.score))?;
        let for_black = if position.to_move() == Color::Black { found.score } else { -found.score };
        self.play(found.best, Some(for_black.win_rate()))
    }

    fn play(&mut self, played: Move, evaluation: Option<f32>) -> Result<()> {
        let stamp = self.stamp(evaluation);
        Ok(self.game.play(played, stamp)?)
    }

    /// Ends the time of a turn.
    fn stamp(&mut self, evaluation: Option<f32>) -> Stamp {
        let began = std::mem::replace(&mut self.turn_began, Instant::now());
        let mut stamp = Stamp::new(now_ms(), began.elapsed().as_millis() as u64);
        stamp.evaluation = evaluation;
        stamp
    }

    fn show(&self) -> io::Result<()> {
        let position = self.game.position();
        let warn = self.game.outcome().is_none() && position.to_move() == Color::Black;
        let marks = if warn { diagram::forbidden_marks(position) } else { Vec::new() };
        print(&diagram::draw_with_result(position, self.game.outcome(), &marks))?;
        let opening = self.game.opening();
        if let Some(task) = opening.task().filter(|_| self.game.outcome().is_none()) {
            let (holder, offers) = (opening.color(self.game.actor()), join(opening.offers(), " "));
            let offered = if offers.is_empty() { offers } else { format!(" Offered: {offers}") };
            print(&format!("The player of {holder} is to {task}.{offered}"))?;
        }
        self.game.losing_foul().map_or(Ok(()), |ruling| print(&ruling.to_string()))
    }
}
