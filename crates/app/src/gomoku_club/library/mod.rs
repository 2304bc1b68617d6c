//! The library of games: searching, importing, exporting and deleting.

mod messages;
#[cfg(test)]
pub mod tests;

use std::sync::atomic::Ordering::Relaxed;

use ludens_gomoku_library::{Entry, Error, Import, Query, Shelf};
use ludens_gomoku_records::{Format, MAX_BYTES, Writer};

use self::messages::{Filter, Game, Reply, Report, Request};
use super::stones;
use super::upload::{File, Upload};
use crate::{Effects, Job, JobContext, Refusal, Screen};

const PAGE_GAMES: u32 = 24;
/// The faults of one file that are spelt out. The rest are counted.
const MAX_PROBLEMS: usize = 20;
const GAMES_PER_REPORT: usize = 2000;

pub enum Event {
    Reply(Reply),
    File(Vec<u8>),
}

#[derive(Default)]
pub struct LibraryScreen {
    upload: Upload,
    search: Option<Job>,
    import: Option<Job>,
    export: Option<Job>,
}

impl Screen for LibraryScreen {
    const NAME: &'static str = "gomoku/library";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let shelf = match out.storage().shelf() {
            Ok(shelf) => shelf,
            Err(cause) => {
                out.reply(Reply::Unavailable { cause: cause.to_string() });
                return Ok(());
            }
        };
        let event = |reply: Result<Reply, Error>| {
            Event::Reply(
                reply.unwrap_or_else(|cause| Reply::Unavailable { cause: cause.to_string() }),
            )
        };
        match request {
            Request::Search { filter, page } => {
                let query = filter.query()?;
                self.search = Some(out.spawn(move |_| event(search(&*shelf, query, page))));
            }
            Request::Import(chunk) => {
                if let Some(file) = self.upload.take(chunk, MAX_BYTES)? {
                    let work =
                        move |job: &_| Event::Reply(Reply::Imported(import(&*shelf, file, job)));
                    self.import = Some(out.spawn(work));
                }
            }
            Request::Delete { id } => {
                shelf.delete(id)?;
                out.reply(Reply::Deleted);
            }
            Request::Export { filter, format } => {
                let (query, format) = (filter.query()?, format.parse()?);
                self.export =
                    Some(out.spawn(move |job| event(export(&*shelf, &query, format, job))));
            }
        }
        Ok(())
    }

    fn event(&mut self, event: Event, out: &mut Effects<Self>) {
        match event {
            Event::Reply(reply) => out.reply(reply),
            Event::File(bytes) => out.bytes(bytes),
        }
    }
}

impl Filter {
    fn query(self) -> Result<Query, Refusal> {
        let day = |text: &str| (!text.trim().is_empty()).then(|| text.parse()).transpose();
        Ok(Query {
            player: self.player,
            since: day(&self.since)?,
            until: day(&self.until)?,
            outcome: self.result,
            position: self.position,
            ..Query::default()
        })
    }
}

/// A page past the end gives the last one, since its games may just have been deleted.
fn search(shelf: &dyn Shelf, query: Query, page: u32) -> Result<Reply, Error> {
    let query = Query { offset: page.saturating_mul(PAGE_GAMES), limit: PAGE_GAMES, ..query };
    let found = shelf.search(&query)?;
    let pages = (found.total as u32).div_ceil(PAGE_GAMES).max(1);
    if page >= pages {
        return search(shelf, query, pages - 1);
    }
    let games = found.entries.into_iter().map(Game::from).collect();
    Ok(Reply::Found { total: found.total, page, pages, games })
}

fn import(shelf: &dyn Shelf, file: File, job: &JobContext<Event>) -> Report {
    let mut report = Report { name: file.name, ..Report::default() };
    let (mut import, mut games, mut stored) = (Import::new(shelf), 0, Ok(()));
    let warnings = file.reader.read_each(&file.bytes, |game| {
        games += 1;
        match game {
            _ if stored.is_err() || job.stop_flag().load(Relaxed) => return,
            Ok(record) => stored = import.push(&report.name, record),
            Err(cause) => {
                report.bad += 1;
                report.problems.extend((report.bad <= MAX_PROBLEMS).then(|| cause.to_string()));
            }
        }
        if games % GAMES_PER_REPORT == 0 {
            job.progress(Event::Reply(Reply::Reading { games }));
        }
    });
    report.problems.extend(stored.and_then(|()| import.flush()).err().map(|e| e.to_string()));
    report.problems.extend(warnings.iter().map(ToString::to_string));
    (report.added, report.duplicates) = (import.done().added, import.done().duplicates);
    report
}

fn export(
    shelf: &dyn Shelf,
    query: &Query,
    format: Format,
    job: &JobContext<Event>,
) -> Result<Reply, Error> {
    let (mut writer, mut games, ids) = (Writer::new(format), 0, shelf.ids(query)?);
    for &id in ids.iter().take_while(|_| !job.stop_flag().load(Relaxed)) {
        games += usize::from(shelf.get(id).is_ok_and(|record| writer.push(&record).is_ok()));
    }
    let written = writer.finish();
    if games > 0 {
        job.progress(Event::File(written.bytes));
    }
    let dropped = written.losses.iter().map(ToString::to_string).collect();
    Ok(Reply::Exported { games, skipped: ids.len() - games, dropped })
}

impl From<Entry> for Game {
    fn from(entry: Entry) -> Self {
        let Entry {
            id,
            black,
            white,
            event,
            date,
            result,
            rule,
            size,
            moves,
            variation_moves,
            node,
            picture,
        } = entry;
        let stones = picture.as_ref().map(stones).unwrap_or_default();
        Self {
            id,
            black,
            white,
            event,
            date,
            result,
            rule,
            size,
            moves,
            variation_moves,
            node,
            stones,
        }
    }
}
