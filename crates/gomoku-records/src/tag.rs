//! What a record says about its game as a whole.

use ludens_gomoku::{Color, OpeningRule, Rule};
use serde::{Deserialize, Serialize};

use crate::Record;

/// A detail of a game. Its value is one line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tag {
    /// The name of the game or study.
    Title,
    /// The black player.
    Black,
    /// The white player.
    White,
    /// As SGF writes it: `B+`, `W+R` (resignation), `B+T` (time), `W+F` (forfeit), `0` (a draw).
    Result,
    /// As it was written. [`Record::day`] reads it.
    Date,
    /// The tournament or match.
    Event,
    /// The round of the event.
    Round,
    /// Where the game was played.
    Place,
    /// The opening rule, such as `Soosyrv-8`.
    OpeningRule,
    /// The name of the opening.
    Opening,
    /// The fifth moves that were offered and not chosen.
    Offers,
    /// The swaps, as RenjuNet writes them.
    Swaps,
    /// The time that black used, as RenjuNet writes it.
    BlackTime,
    /// The time that white used, as RenjuNet writes it.
    WhiteTime,
    /// The game's number in RenjuNet.
    Number,
}

/// Each tag, its name in JSON and Protobuf, and its SGF property. Long ones are our own.
pub(crate) const TAGS: &[(Tag, &str, &str)] = &[
    (Tag::Title, "title", "GN"),
    (Tag::Black, "black", "PB"),
    (Tag::White, "white", "PW"),
    (Tag::Result, "result", "RE"),
    (Tag::Date, "date", "DT"),
    (Tag::Event, "event", "EV"),
    (Tag::Round, "round", "RO"),
    (Tag::Place, "place", "PC"),
    (Tag::OpeningRule, "opening_rule", "RU"),
    (Tag::Opening, "opening", "ON"),
    (Tag::Offers, "offers", "LALT"),
    (Tag::Swaps, "swaps", "LSWAP"),
    (Tag::BlackTime, "black_time", "LBTIME"),
    (Tag::WhiteTime, "white_time", "LWTIME"),
    (Tag::Number, "number", "LID"),
];

impl Tag {
    /// The tag's name in JSON and Protobuf.
    pub fn name(self) -> &'static str {
        TAGS[self as usize].1
    }
}

/// Who won a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Nobody did.
    Draw,
}

impl Winner {
    /// The value of [`Tag::Result`] that says no more than this.
    pub fn result(self) -> &'static str {
        match self {
            Self::Black => "B+",
            Self::White => "W+",
            Self::Draw => "0",
        }
    }

    pub(crate) fn of_result(result: &str) -> Option<Self> {
        let result = result.to_lowercase().replace(' ', "");
        let begins = |starts: &[&str]| starts.iter().any(|start| result.starts_with(start));
        match result.as_str() {
            "0" | "=" => Some(Self::Draw),
            "b" => Some(Self::Black),
            "w" => Some(Self::White),
            _ if begins(&["draw", "jigo", "0.5", "1/2", "½", "和"]) => Some(Self::Draw),
            _ if begins(&["b+", "black+", "blackwin", "1-0", "1:0", "黑胜"]) => Some(Self::Black),
            _ if begins(&["w+", "white+", "whitewin", "0-1", "0:1", "白胜"]) => Some(Self::White),
            _ => None,
        }
    }
}

impl From<Option<Color>> for Winner {
    fn from(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |color| [Self::Black, Self::White][color as usize])
    }
}

impl Record {
    /// Who won: by the result that the record states, or else by the end of its main line.
    pub fn winner(&self) -> Option<Winner> {
        let by_board = || Some(self.position(self.end()).outcome()?.winner.into());
        self.tag(Tag::Result).and_then(Winner::of_result).or_else(by_board)
    }

    /// How many of the first moves an opening rule may have governed. Those aim at balance and not
    /// at advantage. A record doesn't say whether Swap2 placed three stones or five.
    pub fn opening_moves(&self) -> usize {
        match self.tag(Tag::OpeningRule).map(str::parse) {
            None | Some(Ok(OpeningRule::Free)) => 0,
            Some(Ok(OpeningRule::SwapFirst)) => 1,
            Some(_) => 5,
        }
    }

    /// The date as `2018-04-15`, `2018-04` or `2018`. One such as `01/02/2018` gives the year
    /// alone, since the order of day and month would be a guess.
    pub fn day(&self) -> Option<String> {
        const MONTHS: [&str; 12] =
            ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
        let date = self.tag(Tag::Date)?.to_lowercase();
        let runs = date.split(|c: char| !c.is_ascii_digit());
        let mut runs: Vec<&str> = runs.filter(|run| !run.is_empty()).take(3).collect();
        if let Some(&packed) = runs.first().filter(|run| run.len() == 8) {
            runs = vec![&packed[..4], &packed[4..6], &packed[6..]];
        }
        let year = runs.iter().position(|run| run.len() == 4)?;
        let others = if year == 0 { &runs[1..] } else { &runs[..year] };
        let mut parts: Vec<usize> = others.iter().map_while(|run| run.parse().ok()).collect();
        match (MONTHS.iter().position(|name| date.contains(name)), &parts[..]) {
            (Some(month), _) => parts.insert(0, month + 1),
            (None, &[a, b]) if year > 0 && a != b && a.max(b) <= 12 => parts.clear(),
            (None, _) if year > 0 => parts.sort_unstable(),
            _ => {}
        }
        let valid =
            parts.into_iter().zip([12, 31]).take_while(|(part, most)| (1..=*most).contains(part));
        Some(valid.fold(runs[year].to_owned(), |day, (part, _)| format!("{day}-{part:02}")))
    }

    /// The rule and the opening rule as one text, for formats that have one field for both.
    pub(crate) fn rules_text(&self) -> Option<String> {
        match (self.stated_rule(), self.tag(Tag::OpeningRule)) {
            (Some(rule), Some(opening)) if parse_rules(opening) != (Some(rule), opening) => {
                Some(format!("{rule}, {opening}"))
            }
            (rule, opening) => opening.map(Into::into).or(rule.map(|rule| rule.to_string())),
        }
    }

    pub(crate) fn set_rules_text(&mut self, text: &str) {
        let (rule, opening) = parse_rules(text.trim());
        self.set_rule(rule);
        self.set_tag(Tag::OpeningRule, opening);
    }
}

/// The rule that a text names or implies, and what is left of the text.
fn parse_rules(text: &str) -> (Option<Rule>, &str) {
    let (first, rest) = text.split_once(", ").unwrap_or((text, ""));
    // The numbers are those of the Piskvork protocol.
    let named = match first {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "2" | "4" => Some(Rule::Renju),
        "8" | "9" => Some(Rule::Caro),
        name => name.parse().ok(),
    };
    if named.is_some() {
        return (named, rest);
    }
    let words: [(Rule, &[&str]); 4] = [
        (Rule::Freestyle, &["freestyle", "free-style"]),
        (Rule::Caro, &["caro"]),
        (Rule::Renju, &["renju", "rif", "yamaguchi", "soos", "tara", "sakata"]),
        (Rule::Standard, &["standard", "gomoku", "swap2"]),
    ];
    let lower = text.to_lowercase();
    let implied = words.iter().find(|(_, words)| words.iter().any(|word| lower.contains(word)));
    (implied.map(|&(rule, _)| rule), text)
}
