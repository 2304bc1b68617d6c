//! Generates the campaign: `cargo run --release -p ludens-tactics --example make_campaign`.
//!
//! Its output is `src/puzzle/campaign.jsonl`. Players' progress is stored by id, so an id that has
//! shipped keeps its puzzle.

use ludens_tactics::Idea::{self, *};
use ludens_tactics::Kind;
use ludens_tactics::puzzle::Difficulty::{self, *};
use ludens_tactics::puzzle::Generator;

/// The id, the units, the rounds, the difficulty, and all that the win needs; `None` is anything.
type Recipe = (&'static str, &'static str, u32, Difficulty, Option<&'static [Idea]>);

const RECIPES: &[Recipe] = &[
    ("first-blood", "SH", 1, Beginner, Some(&[])),
    ("line-of-fire", "TH", 1, Beginner, Some(&[])),
    ("from-above", "FH", 1, Beginner, Some(&[])),
    ("together", "SFB", 1, Easy, Some(&[])),
    ("pile-up", "THH", 1, Beginner, Some(&[Collision])),
    ("hard-place", "STB", 1, Easy, Some(&[Mountain])),
    ("overboard", "FHH", 1, Beginner, Some(&[Ocean])),
    ("shock-wave", "FHHH", 1, Easy, Some(&[Collision])),
    ("bad-air", "FB", 1, Beginner, Some(&[Swamp])),
    ("backstop", "STB", 1, Easy, Some(&[Collision])),
    ("their-move", "SHH", 2, Easy, Some(&[])),
    ("sting", "FB", 2, Easy, Some(&[])),
    ("a-lift", "TFB", 1, Easy, Some(&[Shove])),
    ("field-medic", "FFBBB", 2, Medium, Some(&[Healing, Collision])),
    ("the-price", "FSBB", 2, Medium, Some(&[Sacrifice])),
    ("lure", "TSBBH", 2, Medium, Some(&[Swamp])),
    ("high-tide", "FTHHHH", 1, Medium, Some(&[Ocean, Collision])),
    ("rockfall", "TTBBH", 2, Hard, Some(&[Collision, Mountain])),
    ("crossfire", "FTBBHH", 2, Hard, None),
    ("long-game", "TBH", 3, Medium, None),
    ("air-patrol", "FFBBBH", 2, Hard, None),
    ("combined-arms", "STFBBH", 1, Hard, None),
    ("attrition", "STBBH", 3, Hard, None),
    ("last-stand", "FTBBBH", 3, Expert, None),
];

fn main() {
    for (seed, &(id, units, rounds, difficulty, needs)) in (1..).zip(RECIPES) {
        let units: Vec<_> = units.chars().filter_map(Kind::from_letter).collect();
        let mut generator = Generator::new(difficulty).with_units(&units).with_rounds(rounds);
        if let Some(needs) = needs {
            generator = generator.needing_only(needs);
        }
        let puzzle = generator.generate(seed).unwrap_or_else(|| panic!("no puzzle for {id}"));
        let fields = serde_json::to_string(&puzzle).expect("a puzzle is plain data");
        println!("{{\"id\":\"{id}\",{}", &fields[1..]);
    }
}
