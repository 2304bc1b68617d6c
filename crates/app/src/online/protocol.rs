//! Version 1 of the online protocol. It is public: fields and variants may be added, but none may
//! go or change its meaning.

use std::fmt;
use std::str::FromStr;

use ludens_gomoku::{Color, Decision, Error, Game, Move, OpeningRule, Rule, Seat, Stamp};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TimeControl;
use crate::gomoku::messages::{View, names};

/// Where the protocol is spoken, relative to the server's address.
pub const PATH: &str = "online/v1";

#[derive(TS)]
#[ts(rename = "Seat", type = "'first' | 'second'")]
struct SeatName;

/// A request or a reply. A reply that answers a request has that request's `id`, and one that the
/// server sends by itself has none.
#[derive(Debug, Deserialize, Serialize)]
#[serde(expecting = "an object with a type")]
pub struct Envelope<T> {
    /// Any number of the client's choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// The message.
    #[serde(flatten)]
    pub body: T,
}

/// What a client sends. Those from `play` on are about the game that the connection follows.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub enum Request {
    Hello {
        #[ts(optional)]
        token: Option<String>,
        /// Asks for what the browser app draws, which is not part of the public protocol.
        #[serde(default)]
        view: bool,
    },
    Ping,
    Lobby,
    Create {
        #[serde(default)]
        name: String,
        #[serde(default)]
        terms: Terms,
        /// Drawn by lot if absent.
        #[ts(as = "Option<SeatName>")]
        seat: Option<Seat>,
        #[serde(default)]
        listed: bool,
    },
    Watch {
        game: String,
    },
    Join {
        game: String,
        #[serde(default)]
        name: String,
    },
    Play {
        seq: u32,
        #[serde(rename = "move")]
        #[ts(type = "string")]
        play: Play,
    },
    Offer {
        seq: u32,
        kind: OfferKind,
    },
    Accept {
        seq: u32,
        kind: OfferKind,
    },
    /// Refuses the opponent's offer, or takes back one's own.
    Decline,
    Resign,
    Claim,
    Chat {
        text: String,
    },
}

/// What the server sends.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub enum Reply {
    Welcome {
        /// A new token, for a client that brought none.
        token: Option<String>,
    },
    Pong,
    Lobby(Lobby),
    Game(Box<GameState>),
    Error(Fault),
    /// A message of a later release.
    #[serde(other)]
    #[ts(skip)]
    Unknown,
}

/// What a game is played on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[serde(default)]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct Terms {
    #[ts(as = "names::Rule")]
    pub rule: Rule,
    pub size: u8,
    #[ts(as = "names::OpeningRule")]
    pub opening: OpeningRule,
    pub clock: Option<TimeControl>,
}

impl Default for Terms {
    fn default() -> Self {
        Self { rule: Rule::default(), size: 15, opening: OpeningRule::Free, clock: None }
    }
}

/// A move, or a decision of the opening: `h8`, `--`, `black`, `white`, `3` or `more`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub enum Play {
    /// A stone or a pass. In an opening, a point may also be an offer or the pick of one.
    Move(Move),
    /// A decision that is no point.
    Decision(Decision),
}

impl Play {
    /// Does it for whoever is to act.
    pub fn make(self, game: &mut Game, stamp: Stamp) -> Result<(), Error> {
        match self {
            Self::Move(played) => game.play(played, stamp),
            Self::Decision(decision) => game.decide(decision, stamp),
        }
    }
}

impl From<Decision> for Play {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Point(point) => Self::Move(point.into()),
            other => Self::Decision(other),
        }
    }
}

impl FromStr for Play {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::Move).or_else(|not| text.parse().map(Self::Decision).or(Err(not)))
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(played) => played.fmt(f),
            Self::Decision(decision) => decision.fmt(f),
        }
    }
}

impl TryFrom<String> for Play {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Play> for String {
    fn from(play: Play) -> Self {
        play.to_string()
    }
}

/// All of a game, as one client may see it.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct GameState {
    pub game: String,
    pub terms: Terms,
    #[ts(as = "Option<SeatName>")]
    pub you: Option<Seat>,
    pub first: Option<Player>,
    pub second: Option<Player>,
    pub seq: u32,
    #[ts(type = "string[]")]
    pub moves: Vec<Move>,
    #[ts(type = "string[]")]
    pub decisions: Vec<Decision>,
    #[ts(as = "Option<SeatName>")]
    pub turn: Option<Seat>,
    #[ts(type = "string[] | null")]
    pub choices: Option<Vec<Play>>,
    pub ticking: bool,
    pub offer: Option<Offer>,
    pub declined: Option<Offer>,
    pub claim_in_ms: Option<u64>,
    pub result: Option<Verdict>,
    pub rematch: Option<String>,
    pub spectators: u32,
    pub chat: Vec<ChatLine>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[ts(type = "import('../messages.js').View")]
    pub view: Option<Box<View>>,
    /// A finished game's record, which comes with the view.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sgf: Option<String>,
}

impl GameState {
    /// Who sits in a seat.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        if seat == Seat::First { self.first.as_ref() } else { self.second.as_ref() }
    }

    /// The moves and decisions so far, as a game.
    pub fn replay(&self) -> Result<Game, Error> {
        let mut game = Game::with_opening(self.terms.rule, self.terms.size, self.terms.opening)?;
        self.decisions.iter().try_for_each(|&made| game.decide(made, Stamp::default()))?;
        let mut rest = self.moves.iter().skip(game.turns().len());
        rest.try_for_each(|&played| game.play(played, Stamp::default()))?;
        Ok(game)
    }
}

/// Who sits in a seat.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct Player {
    pub name: String,
    #[ts(as = "names::Color")]
    pub color: Color,
    pub clock_ms: Option<u64>,
    pub present: bool,
}

/// What needs the opponent's consent.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum OfferKind {
    /// Takes back the offerer's last move, and all that followed it.
    Undo,
    /// Ends the game as a draw.
    Draw,
    /// Starts a new game with the seats exchanged.
    Rematch,
}

/// An offer and its maker.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct Offer {
    pub kind: OfferKind,
    #[ts(as = "SeatName")]
    pub by: Seat,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct Verdict {
    #[ts(as = "Option<SeatName>")]
    pub winner: Option<Seat>,
    pub reason: Reason,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the protocol's page describes each one")]
pub enum Reason {
    Five,
    FullBoard,
    Passes,
    Resignation,
    Time,
    Agreement,
    Abandoned,
    Cancelled,
    Expired,
    #[serde(other)]
    Other,
}

/// Something that a player said to the other.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, TS)]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct ChatLine {
    #[ts(as = "SeatName")]
    pub by: Seat,
    pub text: String,
}

/// The games that a client may want to open, the newest first.
#[derive(Debug, Deserialize, Serialize, TS)]
pub struct Lobby {
    /// Listed challenges whose makers are connected.
    pub open: Vec<Listing>,
    /// Listed games in play.
    pub running: Vec<Listing>,
    /// The client's own games, finished ones too.
    pub mine: Vec<Listing>,
}

/// A game in the lobby.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[allow(missing_docs, reason = "the protocol's page describes each field")]
pub struct Listing {
    pub game: String,
    pub terms: Terms,
    #[ts(as = "Option<SeatName>")]
    pub you: Option<Seat>,
    pub first: Option<String>,
    pub second: Option<String>,
    #[ts(as = "Option<SeatName>")]
    pub turn: Option<Seat>,
    pub result: Option<Verdict>,
}

/// Why a request was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, TS)]
pub struct Fault {
    /// For programs.
    pub code: Code,
    /// For people, in English.
    pub message: String,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the protocol's page describes each one")]
pub enum Code {
    Malformed,
    NoGame,
    NotSeated,
    NotYourTurn,
    Stale,
    Illegal,
    Limit,
    Storage,
    #[serde(other)]
    Other,
}

impl Code {
    /// A fault of this kind.
    pub fn because(self, message: impl fmt::Display) -> Fault {
        Fault { code: self, message: message.to_string() }
    }
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Code::Illegal.because(cause)
    }
}
