//! Generates the campaign: `cargo run --release -p ludens-tactics --example make_campaign [ID...]`.
//!
//! Its output is `src/puzzle/campaign.jsonl`. Players' progress is stored by id, so an id that has
//! shipped keeps its puzzle.

use ludens_tactics::Idea::{self, *};
use ludens_tactics::Kind;
use ludens_tactics::puzzle::Difficulty::{self, *};
use ludens_tactics::puzzle::Generator;

/// The id, seed, units, rounds and difficulty, and all that the win needs; `None` is anything.
type Recipe = (&'static str, u64, &'static str, u32, Difficulty, Option<&'static [Idea]>);

const RECIPES: &[Recipe] = &[
    ("first-blood", 1, "SH", 1, Beginner, Some(&[])),
    ("line-of-fire", 2, "TH", 1, Beginner, Some(&[])),
    ("from-above", 3, "FH", 1, Beginner, Some(&[])),
    ("together", 4, "SFB", 1, Easy, Some(&[])),
    ("pile-up", 5, "THH", 1, Beginner, Some(&[Collision])),
    ("hard-place", 6, "STB", 1, Easy, Some(&[Mountain])),
    ("overboard", 7, "FHH", 1, Beginner, Some(&[Ocean])),
    ("shock-wave", 8, "FHHH", 1, Easy, Some(&[Collision])),
    ("bad-air", 9, "FB", 1, Beginner, Some(&[Swamp])),
    ("backstop", 10, "STB", 1, Easy, Some(&[Collision])),
    ("their-move", 11, "SHH", 2, Easy, Some(&[])),
    ("sting", 12, "FB", 2, Easy, Some(&[])),
    ("a-lift", 13, "TFBH", 1, Easy, Some(&[Collision, Shove])),
    ("the-price", 15, "FSBB", 2, Medium, Some(&[Sacrifice])),
    ("lure", 16, "TSBBH", 2, Medium, Some(&[Swamp])),
    ("high-tide", 17, "FTHHHH", 1, Medium, Some(&[Ocean, Collision])),
    ("field-medic", 21, "FFBBBH", 2, Hard, None),
    ("rockfall", 18, "TTBBH", 2, Hard, Some(&[Collision, Mountain])),
    ("crossfire", 19, "FTBBHH", 2, Hard, None),
    ("long-game", 20, "TBH", 3, Medium, None),
    ("combined-arms", 22, "STFBBH", 1, Hard, None),
    ("attrition", 23, "STBBH", 3, Hard, None),
    ("last-stand", 24, "FTBBBH", 3, Expert, None),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let is_wanted = |recipe: &&Recipe| wanted.is_empty() || wanted.iter().any(|id| id == recipe.0);
    for &(id, seed, units, rounds, difficulty, needs) in RECIPES.iter().filter(is_wanted) {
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
