//! `ludens gomoku connect`: seats an engine at an online game.

mod bot;
mod line;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use ludens_app::online::TimeControl;
use ludens_app::online::protocol::{Code, GameState, OfferKind, Play, Reason, Request, Terms};
use ludens_gomoku::{Color, Move, OpeningRule, Rule, Seat};
use ludens_gomoku_lab::player::Allowance;
use serde::Serialize;

use self::bot::Bot;
use self::line::{Line, Link};
use crate::cli::options::{BudgetArgs, parse_duration};
use crate::cli::report::{OutputArgs, Report};

const KEEP_ALIVE: Duration = Duration::from_secs(10);
/// Long enough for a person to see the result and ask for another game.
const REMATCH_TIME: Duration = Duration::from_secs(20);

#[derive(Args)]
pub struct ConnectArgs {
    /// A game's link, to take its free seat; or a server's address, to post a challenge there
    #[arg(value_parser = Link::parse)]
    url: Link,
    /// The command of any Piskvork engine; or `ludens`, with settings as in `ludens,level=3`
    #[arg(long, value_name = "CMD", default_value = "ludens")]
    engine: String,
    /// The name that others see [default: the engine's]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Games to play: rematches if the opponent offers them, and otherwise new challenges
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Keep the seat's token in this file, so that a later run can return to the game
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Seeds the openings and the low levels [default: the time]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    challenge: ChallengeArgs,
}

#[derive(Args)]
#[command(next_help_heading = "A challenge")]
struct ChallengeArgs {
    /// freestyle, standard, caro or renju
    #[arg(long, default_value = "renju")]
    rule: Rule,
    /// The board's side
    #[arg(long, default_value_t = 15)]
    size: u8,
    /// free, swap-first, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, default_value = "free")]
    opening: OpeningRule,
    /// 5min for the game, 5min+3s with an increment, or 30s/move [default: none]
    #[arg(long, value_parser = parse_clock)]
    clock: Option<TimeControl>,
    /// The engine's colour, before any swap [default: by lot]
    #[arg(long)]
    color: Option<Color>,
}

#[derive(Serialize)]
struct Finished {
    game: String,
    result: &'static str,
    reason: Reason,
    color: Color,
    opponent: Option<String>,
    moves: Vec<Move>,
}

pub fn run(args: ConnectArgs) -> Result<ExitCode> {
    let ChallengeArgs { rule, size, opening, clock, color } = args.challenge;
    let allowance = Allowance { time: args.budget.time(), nodes: args.budget.nodes };
    let now = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
    let mut bot = Bot::new(&args.engine, allowance, args.seed.unwrap_or_else(now))?;
    let name = args.name.unwrap_or_else(|| default_name(&args.engine));
    let mut line = connect(&args.url, args.token_file.as_deref())?;

    let (mut report, mut next) = (Report::new(args.output, 1), args.url.game.clone());
    for number in 1..=args.games {
        // The engine starts first, so that one that can't play takes nobody's time.
        let state = if let Some(game) = next {
            bot.prepare(line.watch(&game)?.terms)?;
            line.demand(&Request::Join { game, name: name.clone() })?
        } else {
            let terms = Terms { rule, size, opening, clock };
            let seat =
                color.map(|color| if color == Color::Black { Seat::First } else { Seat::Second });
            bot.prepare(terms)?;
            line.demand(&Request::Create { name: name.clone(), terms, seat, listed: true })?
        };
        eprintln!("Playing at {}", args.url.to_game(&state.game));
        let state = play(&mut line, &mut bot, state)?;
        report.item(summarize(&state), |Finished { game, result, color, moves, .. }| {
            format!("{game}: {result} as {color} after {} moves", moves.len())
        })?;
        next = if number < args.games { await_rematch(&mut line, state)? } else { None };
    }
    Ok(report.finish(ExitCode::SUCCESS))
}

fn connect(link: &Link, token_file: Option<&Path>) -> Result<Line> {
    let token = match token_file.map(|path| (path, std::fs::read_to_string(path))) {
        Some((_, Ok(text))) => Some(text.trim_start_matches('\u{feff}').trim().to_owned()),
        Some((path, Err(cause))) if cause.kind() != ErrorKind::NotFound => {
            return Err(cause).with_context(|| format!("can't read {}", path.display()));
        }
        _ => None,
    };
    let token = token.filter(|token| !token.is_empty());
    let new_file = token_file.filter(|_| token.is_none());
    let line = Line::open(link.clone(), token)
        .with_context(|| format!("can't play at {}", link.server))?;
    if let Some((path, token)) = new_file.zip(line.token.as_ref()) {
        // Only this user can read a temporary file.
        let write = || -> Result<()> {
            let path = std::path::absolute(path)?;
            let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            writeln!(file, "{token}")?;
            Ok(file.persist(path).map(drop)?)
        };
        write().with_context(|| format!("can't write {}", path.display()))?;
    }
    Ok(line)
}

/// Plays until the game is over. The engine refuses undos and draws, and claims a deserted game.
fn play(line: &mut Line, bot: &mut Bot, mut state: GameState) -> Result<GameState> {
    while state.result.is_none() {
        let request = if state.offer.is_some_and(|offer| Some(offer.by) != state.you) {
            Request::Decline
        } else if state.turn == state.you {
            let play = think(line, bot, &state).or_else(|cause| give_up(line, cause))?;
            Request::Play { seq: state.seq, play }
        } else if state.claim_in_ms == Some(0) {
            Request::Claim
        } else {
            state = line.wait(&state.game)?;
            continue;
        };
        state = match (line.ask(&request)?, request) {
            (Ok(state), _) => state,
            (Err(fault), request) => {
                let fresh = line.watch(&state.game)?;
                let is_play = matches!(request, Request::Play { .. });
                if is_play && fault.code == Code::Illegal && fresh.result.is_none() {
                    give_up(line, anyhow!("the engine's move was refused: {}", fault.message))?;
                }
                fresh
            }
        };
    }
    Ok(state)
}

fn think(line: &mut Line, bot: &mut Bot, state: &GameState) -> Result<Play> {
    let (thinking, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(KEEP_ALIVE) == Err(RecvTimeoutError::Timeout) {
                line.keep_alive();
            }
        });
        let _thinking = thinking;
        bot.choose(state)
    })
}

/// Resigns, so that the opponent doesn't wait for an engine that has failed.
fn give_up(line: &mut Line, cause: anyhow::Error) -> Result<Play> {
    let _ = line.ask(&Request::Resign)?;
    Err(cause.context("the game was resigned"))
}

fn await_rematch(line: &mut Line, mut state: GameState) -> Result<Option<String>> {
    let (began, kind) = (std::time::Instant::now(), OfferKind::Rematch);
    // If the opponent has offered one too, this accepts it.
    state = line.ask(&Request::Offer { seq: state.seq, kind })?.unwrap_or(state);
    let is_there = |state: &GameState| {
        state.you.and_then(|seat| state.player(!seat)).is_some_and(|opponent| opponent.present)
    };
    while state.offer.is_some() && is_there(&state) && began.elapsed() < REMATCH_TIME {
        state = line.wait(&state.game)?;
    }
    // Takes back an offer that is still open.
    Ok(line.demand(&Request::Decline)?.rematch)
}

fn summarize(state: &GameState) -> Result<Finished> {
    let (you, verdict) = state.you.zip(state.result).context("the game has no result")?;
    let result = match verdict.winner {
        Some(winner) if winner == you => "win",
        Some(_) => "loss",
        None if matches!(verdict.reason, Reason::Cancelled | Reason::Expired) => "none",
        None => "draw",
    };
    Ok(Finished {
        game: state.game.clone(),
        result,
        reason: verdict.reason,
        color: state.player(you).context("the seat is empty")?.color,
        opponent: state.player(!you).map(|opponent| opponent.name.clone()),
        moves: state.moves.clone(),
    })
}

fn default_name(engine: &str) -> String {
    let program = engine.rsplit(['/', '\\']).next().unwrap_or(engine);
    format!("{program:.23} (engine)")
}

fn parse_clock(text: &str) -> Result<TimeControl> {
    let ms = |text: &str| {
        parse_duration(text.trim()).map(|time| time.as_millis() as u64).map_err(anyhow::Error::msg)
    };
    let clock = match (text.split_once('/'), text.split_once('+').unwrap_or((text, "0s"))) {
        (Some((each, unit)), _) => {
            ensure!(unit.trim().eq_ignore_ascii_case("move"), "write 30s/move");
            TimeControl::Move { ms: ms(each)? }
        }
        (None, (all, more)) => TimeControl::Game { ms: ms(all)?, increment_ms: ms(more)? },
    };
    clock.check().map_err(anyhow::Error::msg)
}
