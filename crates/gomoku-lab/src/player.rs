//! The two kinds of player in a match: this engine, and any program that speaks Piskvork.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ludens_gomoku::{Move, Position};
use ludens_gomoku_engine::lab::{self, Model, Network, Params, PatternWeights};
use ludens_gomoku_engine::{Budget, Engine, Level};

use crate::external::External;

/// What a player may spend on one move.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Time.
    pub time: Option<Duration>,
    /// Nodes.
    pub nodes: Option<u64>,
}

/// One side of a match.
pub trait Player {
    /// Gets ready for a game from this opening.
    fn begin(&mut self, opening: &Position, seed: u64) -> Result<()>;
    /// Changes the time for each move from now on.
    fn set_time(&mut self, time: Option<Duration>);
    /// Waits until it can be asked. This is not thinking time.
    fn get_ready(&self) {}
    /// Its move. An error forfeits the game.
    fn choose(&mut self, position: &Position) -> Result<Move>;
}

/// This engine with its settings, written `ludens` or `ludens,level=3,threads=2`.
#[derive(Clone)]
pub struct Setup {
    /// Other weights than the built-in ones.
    pub model: Option<Model>,
    /// The search's constants.
    pub params: Params,
    level: Level,
    /// Whether the tree search plays instead of alpha-beta.
    tree: bool,
    threads: usize,
    nodes: Option<u64>,
}

impl Setup {
    /// Reads `ludens` and its settings. `None` if the text names some other program.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let mut parts = text.split(',').map(str::trim);
        if parts.next() != Some("ludens") {
            return Ok(None);
        }
        let mut setup = Self {
            model: None,
            params: Params::default(),
            level: Level::FULL,
            tree: false,
            threads: 1,
            nodes: None,
        };
        for part in parts {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            setup.set(key, value).with_context(|| format!("can't use {part:?}"))?;
        }
        Ok(Some(setup))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match (key, value) {
            ("level", _) => self.level = value.parse()?,
            ("tree", "") => self.tree = true,
            ("threads", _) => self.threads = value.parse::<NonZero<_>>()?.get(),
            ("nodes", _) => self.nodes = Some(value.parse::<NonZero<_>>()?.get()),
            ("patterns", "") => self.model = Some(Model::Patterns(PatternWeights::embedded())),
            ("patterns", path) => {
                let weights = PatternWeights::from_bytes(&std::fs::read(path)?)?;
                self.model = Some(Model::Patterns(Arc::new(weights)));
            }
            ("network", path) => {
                let network = Network::from_bytes(&std::fs::read(path)?)?;
                self.model = Some(Model::Network(Arc::new(network)));
            }
            _ => match self.params.fields().into_iter().find(|(name, ..)| *name == key) {
                Some((_, field, _)) => {
                    *field = value.parse()?;
                    ensure!(field.abs() < 10_000.0, "a constant must lie within ±10000");
                }
                None => bail!(
                    "the settings are level, tree, threads, nodes, patterns, network and the \
                     constants that `lab tune` prints"
                ),
            },
        }
        Ok(())
    }

    /// Whether it has a setting that only [`player`](Self::player) acts on.
    pub fn needs_a_match(&self) -> bool {
        self.level != Level::FULL || self.tree || self.nodes.is_some()
    }

    /// A fresh engine with these settings.
    pub fn engine(&self) -> Engine {
        let mut engine = lab::engine(self.model.clone(), self.params);
        engine.set_threads(self.threads);
        engine
    }

    /// A player with these settings.
    pub fn player(&self, allowance: Allowance) -> Box<dyn Player> {
        const TABLE_BYTES_PER_NODE: u64 = 64;
        let (mut engine, nodes) = (self.engine(), self.nodes.or(allowance.nodes));
        if let Some(nodes) = nodes {
            // Clearing a table far larger than the search would take longer than the game.
            engine.set_table_bytes(
                nodes.saturating_mul(TABLE_BYTES_PER_NODE).clamp(1 << 18, 1 << 28) as usize,
            );
        }
        let budget = Budget::unlimited().with_time(allowance.time).with_nodes(nodes);
        Box::new(Internal { engine, level: self.level, tree: self.tree, nodes, budget })
    }
}

struct Internal {
    engine: Engine,
    level: Level,
    tree: bool,
    nodes: Option<u64>,
    budget: Budget,
}

impl Player for Internal {
    fn begin(&mut self, _: &Position, seed: u64) -> Result<()> {
        self.engine.clear();
        self.engine.set_seed(seed);
        Ok(())
    }

    fn set_time(&mut self, time: Option<Duration>) {
        self.budget = Budget::unlimited().with_time(time).with_nodes(self.nodes);
    }

    fn choose(&mut self, position: &Position) -> Result<Move> {
        let (engine, never) = (&mut self.engine, AtomicBool::new(false));
        Ok(match self.tree {
            true => engine.survey(position, self.budget, &never, |_| {})?.best,
            false => engine.choose(position, self.level, self.budget, &never, |_| {})?.best,
        })
    }
}

/// Who takes part in a match.
pub enum Entrant {
    /// This engine.
    Ludens(Box<Setup>),
    /// The path or the command line of a Piskvork engine.
    Program(String),
}

impl Entrant {
    /// Reads `ludens` with its settings, or a path.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Setup::parse(text)?
            .map_or_else(|| Self::Program(text.into()), |setup| Self::Ludens(setup.into())))
    }

    /// A player for one board.
    pub fn player(&self, allowance: Allowance) -> Box<dyn Player> {
        match self {
            Self::Ludens(setup) => setup.player(allowance),
            Self::Program(path) => Box::new(External::new(path, allowance)),
        }
    }
}
