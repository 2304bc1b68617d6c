//! No run that the simulator makes may leave the bound: not the player, nor any useful body.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::player::{FLYING, LANDED, STANDING, air_lane};
use super::*;
use crate::fuzz::{random_level, random_question, seeds};
use crate::sim::physics::{HALF_WIDTH, edge};
use crate::sim::{Buttons, Outcome, State};

impl Analysis<'_> {
    fn holds(&self, actor: Actor, mut lanes: std::ops::Range<usize>, at: States) -> bool {
        let cell = [cell_of(at.x.lo), cell_of(at.y.lo)];
        lanes.any(|lane| self.table.boxes(cell, actor, lane).any(|states| states.covers(&at)))
    }

    /// What part of a state lies outside the bound, if any.
    fn escape(&self, state: &State) -> Option<String> {
        let player = &state.player;
        if state.outcome != Outcome::Running {
            return (state.outcome == Outcome::Win && !self.finished).then(|| "a win".to_owned());
        }
        let at = States::at([player.x, player.y], player.vy);
        let lane = match (player.grounded, player.was_grounded) {
            (true, true) => STANDING,
            (true, false) => LANDED,
            _ => air_lane(player.boost, at.vy),
        };
        let lanes = if lane < FLYING { lane..lane + 1 } else { FLYING..CONTACT };
        if !self.holds(if player.height > 12.0 { Actor::Tall } else { Actor::Short }, lanes, at) {
            return Some(format!("{player:?}"));
        }
        // A new walker is left out until the player could touch it, so only near ones must be in.
        let near = state.bodies.iter().filter(|body| (body.x - player.x).abs() < body.kind.reach());
        let mut useful =
            near.filter_map(|body| Some((bodies::actor_of(body.kind, body.winged)?, body)));
        let lost = useful.find(|(actor, body)| {
            let touchable = (body.y - player.y).abs() < 24.0;
            touchable
                && !self.holds(*actor, CONTACT..CONTACT + 1, States::at([body.x, body.y], 0.0))
        });
        lost.map(|(_, body)| format!("{body:?} beside {player:?}"))
    }
}

/// Plays at random from states in places seldom visited, so as to get into every corner.
fn attack(level: &Level, question: &Question, steps: usize, random: &mut Random) {
    let (map, budget) = (&*level.map, Budget::nodes(u64::MAX));
    let detail = [1, COARSE, FINE][random.random_range(0..3)];
    let bound = Analysis::run(map, question, detail, true, &mut Meter::new(&budget)).unwrap();
    let mut pool = vec![(question.start(map), 0)];
    let mut seen = rustc_hash::FxHashSet::default();
    // The planner gets to places that random play doesn't, and play goes on from those too.
    let mut planned = question.start(map);
    for &buttons in crate::check(level, question, &Budget::nodes(20_000)).run() {
        planned.step(map, buttons);
        assert_eq!(bound.escape(&planned), None, "{question:?} in\n{}", level.to_text());
        if planned.outcome == Outcome::Running && !buttons.has(Buttons::JUMP) {
            pool.push((planned.clone(), 0));
        }
    }
    let mut tested = 0;
    while tested < steps {
        let newer = random.random_range(0..pool.len()).max(random.random_range(0..pool.len()));
        let (mut state, mut held) = pool[newer].clone();
        let mut buttons = Buttons::from_bits(random.random());
        for _ in 0..40 {
            if random.random_ratio(1, 5) {
                buttons = Buttons::from_bits(buttons.bits() ^ 1 << random.random_range(0..5));
            }
            if question.no_running {
                buttons = buttons.without(Buttons::SPEED);
            }
            if held >= question.longest_jump() {
                buttons = buttons.without(Buttons::JUMP);
            }
            held = if buttons.has(Buttons::JUMP) { held + 1 } else { 0 };
            state.step(map, buttons);
            tested += 1;
            if question.has_failed(&state) {
                break;
            }
            if let Some(escape) = bound.escape(&state) {
                panic!("{escape} left the bound of {question:?} in\n{}", level.to_text());
            }
            let player = &mut state.player;
            // Stand in for the shuffle that finds a seam, where the bound allows for being there.
            let seam = (edge(cell_of(player.x) + 1) - HALF_WIDTH).next_down();
            if player.grounded
                && (0.0..1.0).contains(&(seam - player.x))
                && player.x + 1.0 < map.finish_x()
            {
                let mut moved = state.clone();
                moved.player.x = seam;
                if bound.escape(&moved).is_none()
                    && moved.bodies.is_empty()
                    && map.markers.is_empty()
                {
                    state = moved;
                }
            }
            let player = &state.player;
            let place = ((player.x / 6.0) as i32, (player.y / 6.0) as i32, player.boost / 3);
            let setting =
                (player.form, player.height as u8, state.changes.shape % 4, state.bodies.len());
            if state.outcome == Outcome::Running && seen.insert((place, setting)) {
                pool.push((state.clone(), held));
            }
        }
    }
}

#[test]
fn no_run_leaves_the_bound_of_a_random_level() {
    for seed in seeds(40) {
        let mut random = Random::seed_from_u64(seed);
        let (level, question) = (random_level(&mut random), random_question(&mut random));
        attack(&level, &question, 40_000, &mut random);
    }
}

#[test]
fn no_run_leaves_the_bound_of_a_level_built_around_an_oddity() {
    let levels = [
        // Standing up inside a low ceiling, and jumping through it.
        "----------\n----------\n----------\nXXXXXXXX#-\n-M------#F\nXXXXXXXXXX",
        // Growing in mid-air under a roof.
        "------------\n############\n#----------#\n#---?------#\n#----------#\n#M--------F#\nXXXXXXXXXXXX",
        // Tiles in the top row, which reach into the sky and can be fallen into.
        "---XX--X-SS-%%--\n-M------k-------\nXXXXXXXXXXXXXXXX",
        // Walkers that fall past ledges as they come into view.
        "----------------------------------------\n----------------------------------------\n\
         -M------------------gkgrgGgk-gKg-------F\nXXXXXXXXXXXXXXXXXXX---%----%------XXXXXX\n\
         XXXXXXXXXXXXXXXXXXX---------------XXXXXX",
        // Seams.
        "----------\n-##-#---#-\n-##-#---#-\nM##-#---#F\nXXXXXXXXXX",
    ];
    let mut random = Random::seed_from_u64(0);
    for text in levels {
        for mode in [Form::Small, Form::Large] {
            attack(
                &text.parse().unwrap(),
                &Question { mode, ..Question::default() },
                100_000,
                &mut random,
            );
        }
    }
}

#[test]
fn a_bound_for_a_weaker_player_is_left() {
    let level: Level = "------------\n------------\n-M--------F-\nXXXXXXXXXXXX".parse().unwrap();
    let (weak, budget) =
        (Question { no_high_jump: true, ..Question::default() }, Budget::nodes(u64::MAX));
    let bound = Analysis::run(&level.map, &weak, COARSE, true, &mut Meter::new(&budget)).unwrap();
    let mut state = weak.start(&level.map);
    state.play(&level.map, &[Buttons::NONE; 2]);
    state.play(&level.map, &[Buttons::JUMP; 4]);
    assert_eq!(bound.escape(&state), None);
    state.play(&level.map, &[Buttons::JUMP; 4]);
    assert!(bound.escape(&state).is_some());
}
