//! Rule sets. `rules/swamp.toml` holds every setting with its meaning.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Kind};

/// A whole number that was checked to lie in `MIN..=MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Within<const MIN: i16, const MAX: i16>(pub i16);

impl<const MIN: i16, const MAX: i16> TryFrom<i64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let fitting = i16::try_from(value).ok().filter(|value| (MIN..=MAX).contains(value));
        fitting.map(Self).ok_or_else(|| format!("{value} is not between {MIN} and {MAX}"))
    }
}

/// Declares a table of settings. Its `Default` only fills the gaps while a partial file is checked.
macro_rules! table {
    ($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, expecting = "a table of settings")]
        pub(crate) struct $name { $($(#[$attribute])* pub $field: $type,)* }
    };
}

/// Declares a setting that is one of a few words.
macro_rules! choice {
    ($name:ident: $first:ident $(| $other:ident)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum $name { #[default] $first, $($other,)* }
    };
}

choice!(Base: Swamp | Forest);
choice!(Order: Descending | Ascending);
choice!(Tie: Smallest | Largest);
choice!(ExtraWords: NextAnswer | Ignored);
choice!(UnclearAnswer: AskAgain | No);
choice!(BadUnitCell: Restart | AskAgain);
choice!(SharedCell: Reject | First | Last);

table!(Figures {
    hp: Within<1, 99>,
    attack: Within<0, 99>,
    #[serde(rename = "move")]
    range: Within<0, 63>,
    flies: bool,
});
table!(Ground {
    swamp_effect: Within<-99, 99>,
    swamp_radius: Within<0, 7>,
    collision_damage: Within<0, 99>,
    ocean_drowns: bool,
});
table!(Enemies { order: Order, destination: Tie, target: Tie });
table!(Healing { amount: Within<0, 99>, max_hp: Within<0, 999>, pushes: bool, rearms: bool, });
table!(Disarming { turns: Within<0, 9>, adds_up: bool, spreads: bool, });
table!(Text {
    extra_words: ExtraWords,
    unclear_answer: UnclearAnswer,
    bad_unit_cell: BadUnitCell,
    shared_cell: SharedCell,
});
table!(Settings {
    #[serde(skip_serializing)]
    base: Base,
    soldier: Figures,
    tank: Figures,
    fighter: Figures,
    bee: Figures,
    hydralisk: Figures,
    terrain: Ground,
    enemies: Enemies,
    healing: Healing,
    disarming: Disarming,
    text: Text,
});

impl Settings {
    pub(crate) fn figures(&self, kind: Kind) -> Figures {
        [self.soldier, self.tank, self.fighter, self.bee, self.hydralisk][kind as usize]
    }
}

static SWAMP: LazyLock<Rules> =
    LazyLock::new(|| Rules(toml::from_str(Rules::TEMPLATE).expect("swamp.toml is valid")));
static FOREST: LazyLock<Rules> = LazyLock::new(|| {
    Rules::from_toml(include_str!("../rules/forest.toml")).expect("forest.toml is valid")
});

/// A rule set: unit figures, terrain effects, the enemies' habits and the text game's manners.
///
/// ```
/// use ludens_tactics::{Kind, Rules};
///
/// let rules = Rules::from_toml("base = 'forest'\n[tank]\nhp = 5")?;
/// assert_eq!((rules.hp(Kind::Tank), rules.hp(Kind::Bee)), (5, 2));
/// # Ok::<(), ludens_tactics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(pub(crate) Settings);

impl Default for Rules {
    fn default() -> Self {
        Self::swamp()
    }
}

impl Rules {
    /// The rule file of `swamp`: every setting, with a comment on its meaning.
    pub const TEMPLATE: &str = include_str!("../rules/swamp.toml");

    /// The default rule set: swamps drain, fighters heal, hydralisks disarm.
    pub fn swamp() -> Self {
        SWAMP.clone()
    }

    /// The 2025 edition: forests heal, and enemies act from the smallest cell.
    pub fn forest() -> Self {
        FOREST.clone()
    }

    /// `swamp` or `forest`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "swamp" => Some(Self::swamp()),
            "forest" => Some(Self::forest()),
            _ => None,
        }
    }

    /// The name, if this is a built-in rule set.
    pub fn name(&self) -> Option<&'static str> {
        ["swamp", "forest"].into_iter().find(|name| Self::named(name).as_ref() == Some(self))
    }

    /// Reads a rule file. What it leaves out comes from its `base`, which is `swamp` unless given.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let locate = |error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            Error::at(1 + before.iter().filter(|&&byte| byte == b'\n').count(), error.message())
        };
        // Only this typed reading knows the line of a wrong name or value.
        toml::from_str::<Settings>(text).map_err(locate)?;
        let changes = toml::from_str(text).map_err(locate)?;
        Self::from_changes(changes).map_err(|cause| Error::at(1, cause.to_string()))
    }

    /// A base rule set with some settings changed.
    pub(crate) fn from_changes(changes: Value) -> serde_json::Result<Self> {
        match Settings::deserialize(&changes)?.base {
            Base::Swamp => Self::swamp(),
            Base::Forest => Self::forest(),
        }
        .with(changes)
    }

    pub(crate) fn with(&self, changes: Value) -> serde_json::Result<Self> {
        let mut settings = serde_json::to_value(self.0)?;
        overlay(&mut settings, changes);
        Ok(Self(Settings { base: Base::Swamp, ..serde_json::from_value(settings)? }))
    }

    /// The hit points that a unit starts with.
    pub fn hp(&self, kind: Kind) -> u32 {
        self.0.figures(kind).hp.0 as u32
    }

    /// The hit points that its attack takes.
    pub fn attack(&self, kind: Kind) -> u32 {
        self.0.figures(kind).attack.0 as u32
    }

    /// The steps of one move.
    pub fn move_range(&self, kind: Kind) -> u32 {
        self.0.figures(kind).range.0 as u32
    }

    /// Whether it is an air unit.
    pub fn flies(&self, kind: Kind) -> bool {
        self.0.figures(kind).flies
    }
}

fn overlay(base: &mut Value, changes: Value) {
    match (base, changes) {
        (Value::Object(table), Value::Object(changes)) => {
            for (key, change) in changes {
                overlay(table.entry(key).or_insert(Value::Null), change);
            }
        }
        (base, change) => *base = change,
    }
}
