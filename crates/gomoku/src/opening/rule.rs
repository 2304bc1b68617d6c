//! The opening rules, each as a script of who does what.

use std::fmt;
use std::str::FromStr;

use crate::Color::{self, Black, White};
use crate::Error;
use crate::error::excerpt;

/// How the first moves are made and the colours are shared out, to offset black's advantage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// Black starts, and anything goes.
    #[default]
    Free,
    /// The opener places one stone, and the other player picks a colour.
    SwapFirst,
    /// The opener places three stones. The other picks a colour, or adds two and hands that back.
    Swap2,
    /// One of the 26 openings, a swap, and two fifth moves of which white keeps one.
    Rif,
    /// As RIF, but the opener names the number of fifth moves.
    Yamaguchi,
    /// As RIF, but white names up to eight fifth moves with move 4, and a second swap follows.
    Soosyrv8,
    /// A swap after each of five ever freer moves, or ten fifth moves.
    Taraguchi10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Place the next stone, within the central square of this side if there is one.
    Place(Option<u8>),
    /// Pick a colour. Where a script is given, the player may go on with that instead.
    Choose(Option<Script>),
    /// Name the number of fifth moves, up to this.
    Declare(u8),
    /// Offer this many fifth moves, or else the number that was named.
    Offer(Option<u8>),
    Select,
}

/// Each stage with the colour of the player who acts in it. The opener starts out as black.
pub(super) type Script = &'static [(Color, Stage)];

use Stage::{Choose, Declare, Offer, Place, Select};

const ANYWHERE: Stage = Place(None);
const SWAP: Stage = Choose(None);
/// Yamaguchi sets no limit. No opening leaves black nearly so many playable fifth moves.
const MOST_OFFERS: u8 = 20;

const fn within(side: u8) -> Stage {
    Place(Some(side))
}

const SWAP2: Script = &[
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (White, Choose(Some(&[(White, ANYWHERE), (White, ANYWHERE), (Black, SWAP)]))),
];
const RIF: Script = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (White, SWAP),
    (White, ANYWHERE),
    (Black, Offer(Some(2))),
    (White, Select),
];
const YAMAGUCHI: Script = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (Black, Declare(MOST_OFFERS)),
    (White, SWAP),
    (White, ANYWHERE),
    (Black, Offer(None)),
    (White, Select),
];
const SOOSYRV_8: Script = &[
    (Black, within(1)),
    (Black, within(3)),
    (Black, within(5)),
    (White, SWAP),
    (White, ANYWHERE),
    (White, Declare(8)),
    (Black, SWAP),
    (Black, Offer(None)),
    (White, Select),
];
const TARAGUCHI_10: Script = &[
    (Black, within(1)),
    (White, SWAP),
    (White, within(3)),
    (Black, SWAP),
    (Black, within(5)),
    (White, SWAP),
    (White, within(7)),
    (Black, Choose(Some(&[(Black, Offer(Some(10))), (White, Select)]))),
    (Black, within(9)),
    (White, SWAP),
];

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[Self] = &[
        Self::Free,
        Self::SwapFirst,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    /// Whether it can be played on this board. Central squares need an odd side of at least nine.
    pub fn fits(self, size: u8) -> bool {
        let centred = self.script().iter().any(|(_, stage)| matches!(stage, Place(Some(_))));
        !centred || (size >= 9 && !size.is_multiple_of(2))
    }

    pub(super) fn script(self) -> Script {
        const SWAP_FIRST: Script = &[(Black, ANYWHERE), (White, SWAP)];
        match self {
            Self::Free => &[],
            Self::SwapFirst => SWAP_FIRST,
            Self::Swap2 => SWAP2,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosyrv8 => SOOSYRV_8,
            Self::Taraguchi10 => TARAGUCHI_10,
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => "free",
            Self::SwapFirst => "swap-first",
            Self::Swap2 => "swap2",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
        })
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.to_lowercase().replace(['-', ' '], "").replace('õ', "y");
        let named = |rule: &Self| bare(&rule.to_string()) == bare(text.trim());
        Self::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| Error::UnknownOpeningRule(excerpt(text)))
    }
}

crate::serde_as_text!(OpeningRule);
