//! A board as text.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use ludens_gomoku::{Color, Outcome, Point, Position};

const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
const STONES: [(&str, Style); 2] =
    [("X", AnsiColor::Cyan.on_default().bold()), ("O", AnsiColor::Yellow.on_default().bold())];

/// Up to two characters shown on an empty point.
pub struct Mark {
    pub point: Point,
    pub text: String,
    pub style: Style,
}

/// The points that are forbidden to black, as `!`.
pub fn forbidden_marks(position: &Position) -> Vec<Mark> {
    let mark = |(point, _)| Mark { point, text: "!".into(), style: BAD };
    position.forbidden().into_iter().map(mark).collect()
}

/// The rule and the turn, then the board. The last move and a winning row stand out.
pub fn draw(position: &Position, marks: &[Mark]) -> String {
    draw_with_result(position, position.outcome(), marks)
}

/// The same for a game, which can end in ways that its board doesn't show.
pub fn draw_with_result(position: &Position, outcome: Option<Outcome>, marks: &[Mark]) -> String {
    let size = position.size();
    let state = outcome.map_or_else(
        || format!("{} ({}) to move", position.to_move(), STONES[position.to_move() as usize].0),
        |outcome| outcome.to_string(),
    );
    let letters: String =
        (0..size).map(|column| format!("{:>3}", char::from(b'a' + column))).collect();
    let mut text =
        format!("{}, {size}x{size}: {state}\n{FAINT}  {letters}{FAINT:#}\n", position.rule());
    let mut notable = position.winning_line();
    notable.extend(position.moves().last().and_then(|last| last.point()));
    for row in (0..size).rev() {
        let _ = write!(text, "{FAINT}{:>2}{FAINT:#}", row + 1);
        for point in (0..size).filter_map(|column| Point::new(column, row)) {
            let stone = position.stone(point).map(|color: Color| STONES[color as usize]);
            let mark =
                marks.iter().find(|mark| mark.point == point).map(|m| (m.text.as_str(), m.style));
            let (symbol, style) = stone.or(mark).unwrap_or((".", FAINT));
            let lead = if notable.contains(&point) { ">" } else { "" };
            let _ = write!(text, "{style}{:>3}{style:#}", format!("{lead}{symbol}"));
        }
        let _ = writeln!(text, " {FAINT}{}{FAINT:#}", row + 1);
    }
    format!("{text}{FAINT}  {letters}{FAINT:#}")
}
