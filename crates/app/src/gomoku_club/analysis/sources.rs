//! The ways in which a record comes onto the analysis board.

use ludens_gomoku_library::GameId;
use ludens_gomoku_records::{Format, Reader, Record};

use super::AnalysisScreen;
use super::messages::{Kept, Reply};
use super::study::{Study, about};
use crate::{Effects, Refusal};

/// A file's games past this many are for the library.
const MAX_GAMES: usize = 300;
const MAX_PROBLEMS: usize = 3;

impl AnalysisScreen {
    pub(super) fn open(&mut self, study: Study, out: &mut Effects<Self>) {
        self.study = study;
        self.forget();
        self.edited(true, out);
    }

    /// Opens a record that is no part of the last file.
    pub(super) fn open_alone(&mut self, study: Study, out: &mut Effects<Self>) {
        self.games.clear();
        out.reply(Reply::File { games: Vec::new(), more: 0, problems: Vec::new() });
        self.open(study, out);
    }

    pub(super) fn restore(
        &mut self,
        kept: Kept,
        path: &[usize],
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let mut study = match kept {
            Kept { record: Some(json), origin } => Study::restore(&json, origin)?,
            Kept { origin: Some(origin), .. } => {
                Study::from_shelf(&*out.storage().shelf()?, origin.id)?
            }
            _ => return Err("it was too large for the browser to keep".into()),
        };
        study.follow(path);
        self.open_alone(study, out);
        Ok(())
    }

    pub(super) fn open_stored(
        &mut self,
        id: GameId,
        node: Option<usize>,
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let mut study = Study::from_shelf(&*out.storage().shelf()?, id)?;
        study.node = node.and_then(|node| study.record.node(node)).unwrap_or(study.node);
        self.open_alone(study, out);
        Ok(())
    }

    /// A move string is played on the present board, under the present rule.
    pub(super) fn paste(&mut self, text: &str, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let format = Format::of_content(text.as_bytes()).filter(|format| format.is_text());
        if format.is_none_or(|format| format == Format::Moves) {
            let mut study = Study::new(Record::new(self.study.record.size())?);
            study.record.set_rule(self.study.record.stated_rule());
            study.play(study.node, &ludens_gomoku::parse_moves(text)?)?;
            self.open_alone(study, out);
            return Ok(());
        }
        self.open_file(&Reader::new().with_encoding("utf-8")?, text.as_bytes(), out)
    }

    pub(super) fn open_file(
        &mut self,
        reader: &Reader,
        bytes: &[u8],
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let (mut games, mut more, mut problems) = (Vec::new(), 0, Vec::new());
        let warnings = reader.read_each(bytes, |game| match game {
            Ok(record) if games.len() < MAX_GAMES => games.push(record),
            Ok(_) => more += 1,
            Err(cause) => {
                problems.extend((problems.len() < MAX_PROBLEMS).then(|| cause.to_string()))
            }
        });
        let first = match games.len() {
            0 => return Err(problems.join("; ").into()),
            1 => games.remove(0),
            _ => games[0].clone(),
        };
        problems.extend(warnings.iter().map(ToString::to_string));
        let titles = games.iter().map(|game| about(game).join(" · ")).collect();
        out.reply(Reply::File { games: titles, more, problems });
        self.games = games;
        self.open(Study::new(first), out);
        Ok(())
    }
}
