//! Any point of a game as versioned JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::core::Status;
use crate::rules::Within;
use crate::{Cell, Error, Game, Kind, Map, Rules, Terrain};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    version: u64,
    /// A name, or the settings.
    rules: Option<Value>,
    round: Option<std::num::NonZeroU32>,
    #[serde(default)]
    mid_turn: bool,
    #[serde(default)]
    terrain: Vec<SavedTerrain>,
    units: Vec<SavedUnit>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTerrain {
    kind: Terrain,
    at: Cell,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedUnit {
    kind: Kind,
    at: Cell,
    hp: Option<Within<1, { i16::MAX }>>,
    #[serde(default)]
    moved: bool,
    #[serde(default)]
    attacked: bool,
    #[serde(default)]
    disarmed: Within<0, { Status::MAX_DISARMED as i16 }>,
}

impl Game {
    /// The position and its rules, on one line.
    pub fn to_json(&self) -> String {
        let rules = self.rules();
        let terrain = Cell::all().map(|at| SavedTerrain { kind: self.terrain(at), at });
        let units = self.units().map(|unit| SavedUnit {
            kind: unit.kind,
            at: unit.at,
            hp: Some(Within(unit.hp as i16)),
            moved: unit.kind.is_friend() && !unit.can_move,
            attacked: unit.kind.is_friend() && !unit.can_attack && unit.disarmed == 0,
            disarmed: Within(unit.disarmed.into()),
        });
        let saved = Saved {
            version: VERSION,
            rules: Some(rules.name().map_or_else(|| serde_json::json!(rules.0), Value::from)),
            round: self.round.try_into().ok(),
            mid_turn: self.mid_turn,
            terrain: terrain.filter(|ground| ground.kind != Terrain::Plain).collect(),
            units: units.collect(),
        };
        serde_json::to_string(&saved).expect("a position is plain data")
    }

    /// Opens a saved position. `rules`, if given, replace those that it names.
    pub fn from_json(text: &str, rules: Option<&Rules>) -> Result<Self, Error> {
        open(text.trim_start_matches('\u{feff}'), rules)
            .map_err(|why| Error::Saved(why.to_string()))
    }

    /// Opens a saved position or a map, whichever the text is. A map's rules default to `swamp`.
    pub fn open(text: &str, rules: Option<&Rules>) -> Result<Self, Error> {
        if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
            return Self::from_json(text, rules);
        }
        let rules = rules.cloned().unwrap_or_default();
        Ok(Self::new(&Map::parse(text, &rules)?, &rules))
    }
}

fn open(text: &str, rules: Option<&Rules>) -> Result<Game, Box<dyn std::error::Error>> {
    let Versioned { version } = serde_json::from_str(text)?;
    if version != VERSION {
        return Err(format!("its version is {version}, and this release reads {VERSION}").into());
    }
    let saved: Saved = serde_json::from_str(text)?;
    let rules = match (rules, saved.rules) {
        (Some(rules), _) => rules.clone(),
        (None, None) => Rules::swamp(),
        (None, Some(Value::String(name))) => {
            Rules::named(&name).ok_or(format!("the rule set {name:?} is not swamp or forest"))?
        }
        (None, Some(settings)) => Rules::from_changes(settings)?,
    };
    let mut map = Map::default();
    for &SavedTerrain { kind, at } in &saved.terrain {
        if map.terrain(at) != Terrain::Plain {
            return Err(format!("two terrains on {at}").into());
        }
        map.set_terrain(at, kind);
    }
    let mut conditions = [(0, Status::default()); 64];
    let mut mid_turn = saved.mid_turn;
    for &SavedUnit { kind, at, hp, moved, attacked, disarmed } in &saved.units {
        if map.unit(at).is_some() {
            return Err(format!("two units on {at}").into());
        }
        let status = match (kind.is_friend(), disarmed.0 as u8) {
            (true, turns) => Status::new(!moved, !attacked && turns == 0, turns),
            (false, 0) if !moved && !attacked => Status::default(),
            (false, _) => {
                return Err(format!("the {kind} on {at} has no actions to spend or lose").into());
            }
        };
        map.set_unit(at, Some(kind));
        conditions[at.index()] = (hp.map_or(rules.hp(kind) as i16, |hp| hp.0), status);
        mid_turn |= moved || attacked;
    }
    let game = Game::assemble(&map, &rules, |at, _| conditions[at.index()]);
    Ok(Game { round: saved.round.map_or(1, Into::into), mid_turn, ..game })
}
