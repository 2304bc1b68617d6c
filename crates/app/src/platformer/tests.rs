use ludens_platformer::{Buttons, Outcome, Tile, Verdict};

use super::messages::{Judgement, Rules};
use super::*;
use crate::harness::Harness;

const COIN: &str = "----------\n----------\n-M-o-----F\nXXXXXXXXXX";
const WALL: &str = "------------\n------------\n------#-----\n------#-----\n------#-----\n------#-----\n-M----#----F\nXXXXXXXXXXXX";

fn open(harness: &mut Harness<PlatformerScreen>, text: &str) -> Result<Vec<Reply>, String> {
    harness.send(Request::Open { text: text.into(), grid: false, rules: Rules::default() })
}

fn verdict(harness: &mut Harness<PlatformerScreen>) -> Judgement {
    let replies = harness.run_jobs();
    let [Reply::Verdict(verdict), Reply::Reach { .. }, Reply::Route { .. }] = &replies[..] else {
        panic!("one analysis is expected")
    };
    verdict.clone()
}

#[test]
fn the_gallery_is_winnable_and_clean() {
    assert_eq!(gallery::LEVELS.len(), 12);
    for exhibit in gallery::LEVELS {
        let level: Level = exhibit.text.parse().unwrap();
        let check = game::check(&level, &Question::default(), &Budget::nodes(NODES));
        assert_eq!((check.verdict, check.glitch), (Verdict::Winnable, false), "{}", exhibit.id);
        assert_eq!(level.warnings(), [], "{}", exhibit.id);
    }
}

#[test]
fn an_edit_cancels_the_verdict_before_it_and_a_bad_one_changes_nothing() {
    let mut harness = Harness::default();
    open(&mut harness, COIN).unwrap();
    open(&mut harness, WALL).unwrap();
    assert!(open(&mut harness, "---\n--").is_err_and(|error| error.starts_with("line 2")));
    let verdict = verdict(&mut harness);
    assert_eq!((verdict.verdict, verdict.blame), (Verdict::Unwinnable, Some([6, 6])));

    harness.send(Request::Repair).unwrap();
    let [Reply::Repaired { text: Some(text), cells }] = &harness.run_jobs()[..] else { panic!() };
    assert_eq!(cells.len(), 1);
    open(&mut harness, text).unwrap();
    assert_eq!(self::verdict(&mut harness).verdict, Verdict::Winnable);
}

#[test]
fn a_film_is_the_game_that_the_same_buttons_play() {
    let mut harness = Harness::default();
    assert_eq!(harness.send(Request::Restart).err().unwrap(), "no level is open");
    open(&mut harness, COIN).unwrap();
    verdict(&mut harness);
    let actions = vec![Buttons::RIGHT; 40];
    harness.send(Request::Film { actions: actions.clone() }).unwrap();
    let [Reply::Film { frames }] = &harness.run_jobs()[..] else { panic!() };
    for (buttons, filmed) in actions.into_iter().zip(&frames[1..]) {
        let [Reply::Frame { frame, .. }] = &harness.send(Request::Step { buttons }).unwrap()[..]
        else {
            panic!()
        };
        assert_eq!((frame.hero.x, frame.coins), (filmed.hero.x, filmed.coins));
    }
    let changes: Vec<_> =
        frames.iter().flat_map(|frame| &frame.changes).map(|c| (c.cell, c.tile)).collect();
    assert_eq!(changes, [([3, 2], Tile::Air)]);
    assert_eq!(frames[40].outcome, Outcome::Win);
}
