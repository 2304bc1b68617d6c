//! Saves a game in the library while it is played.

use std::time::{Duration, UNIX_EPOCH};

use ludens_gomoku::{Game, Outcome, Turn};
use ludens_gomoku_engine::Level;
use ludens_gomoku_library::{Shelf, Slot};
use ludens_gomoku_records::{NodeId, Note, Record, Tag};

use crate::{Effects, Refusal, Screen};

/// The last second that has a date with a year of four digits.
const LAST_SECOND: u64 = 253_402_300_799;

/// Watches the play screen's game.
#[derive(Default)]
pub struct Keeper {
    /// The last move and the result, as they were last seen.
    seen: Option<(Option<Turn>, Option<Outcome>)>,
    has_failed: bool,
}

impl Keeper {
    /// Saves a game that has a new move or result. The one that a page restores is not saved
    /// again, so that it stays deleted if it was. `levels` are those of black and white.
    pub fn follow(
        &mut self,
        game: &Game,
        levels: [Option<Level>; 2],
        out: &mut Effects<impl Screen>,
    ) {
        let now = (game.turns().last().copied(), game.outcome());
        let is_new = self.seen.replace(now).is_some_and(|seen| seen != now);
        let is_taken_back = !game.undone().is_empty() && game.outcome().is_none();
        let Ok(shelf) = out.storage().shelf() else { return };
        if !is_new || is_taken_back {
            return;
        }
        let name = |level: Option<Level>| match level {
            Some(level) => format!("Ludens, level {}", level.number()),
            None => "Player".into(),
        };
        let failure = keep(&*shelf, game, levels.map(name)).err();
        let is_told = std::mem::replace(&mut self.has_failed, failure.is_some());
        if let Some(Refusal(cause)) = failure.filter(|_| !is_told) {
            out.error(format_args!("this game is not being saved: {cause}"));
        }
    }
}

/// Saves the game as the main line of its record. Moves that were taken back stay as variations,
/// and so do the comments and lines that were added on the analysis board. `players` is black's
/// name and white's.
pub fn keep(shelf: &dyn Shelf, game: &Game, players: [String; 2]) -> Result<(), Refusal> {
    // The time of its first move tells a game from others, across reloads and restarts.
    let Some(began_ms) = game.turns().iter().find_map(|turn| turn.stamp.at_ms) else {
        return Ok(());
    };
    let (played, name) = (Record::from(game), format!("played at {began_ms}"));
    let is_same_start = |old: &Record| old.position(NodeId::ROOT) == played.position(NodeId::ROOT);
    let mut record = match shelf.load(Slot::Named(&name))?.filter(is_same_start) {
        Some(old) => graft(old, &played)?,
        None => played,
    };
    let began = UNIX_EPOCH + Duration::from_secs((began_ms / 1000).min(LAST_SECOND));
    let time = humantime::format_rfc3339_seconds(began).to_string();
    record.set_tag(Tag::Date, &time[.."yyyy-mm-dd".len()]);
    record.set_tag(Tag::Black, &players[0]);
    record.set_tag(Tag::White, &players[1]);
    shelf.save(Slot::Named(&name), &record)?;
    Ok(())
}

fn graft(mut old: Record, played: &Record) -> Result<Record, Refusal> {
    let mut node = NodeId::ROOT;
    for source in played.line(NodeId::ROOT) {
        let Some((_, at)) = played.played(source) else { continue };
        node = old.play(node, at)?;
        // A review's evaluation is better than the one made during the game.
        let is_rated = old.notes(node).iter().any(|note| matches!(note, Note::Evaluation(_)));
        let is_news = |note: &&Note| !(is_rated && matches!(note, Note::Evaluation(_)));
        for note in played.notes(source).iter().filter(is_news) {
            old.add_note(node, note.clone())?;
        }
    }
    old.promote(node);
    for tag in [Tag::Result, Tag::Offers] {
        old.set_tag(tag, played.tag(tag).unwrap_or_default());
    }
    Ok(old)
}
