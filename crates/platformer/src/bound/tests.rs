//! No run that the simulator makes may leave the bound: not the player, nor any useful body.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::player::{FLYING, LANDED, STANDING, air_lane};
use super::*;
use crate::level::Format;
use crate::sim::physics::{HALF_WIDTH, edge};
use crate::sim::{Buttons, Outcome, State};

/// A level with a floor, and clutter of a few random kinds: in heaps, in runs and scattered.
fn random_level(random: &mut Random) -> Level {
    let grid = random.random_ratio(1, 8);
    let (width, height) = (random.random_range(4..48usize), random.random_range(3..20usize));
    let (air, floor, all): (_, _, &[u8]) = if grid {
        (b'.', b'B', b"BBBCET")
    } else {
        (b'-', b'X', b"XXX##SSSS%%?U@CQ21oLtTB*gGkkKrRy")
    };
    let mut rows = vec![vec![air; width]; height];
    let kinds: Vec<u8> =
        (0..random.random_range(2..7)).map(|_| all[random.random_range(0..all.len())]).collect();
    let mut solid = true;
    for cell in &mut rows[height - 1] {
        solid ^= random.random_ratio(1, if solid { 12 } else { 5 });
        *cell = if solid { floor } else { air };
    }
    for _ in 0..random.random_range(0..width * height / 10 + 3) {
        let symbol = kinds[random.random_range(0..kinds.len())];
        let (column, row) = (random.random_range(0..width), random.random_range(0..height));
        let (across, length) = (random.random(), random.random_range(1..7));
        for step in 0..if b"gGkKrRyE".contains(&symbol) { 1 } else { length } {
            let [column, row] = if across { [column + step, row] } else { [column, row + step] };
            rows[row.min(height - 1)][column.min(width - 1)] = symbol;
        }
    }
    let start = random.random_range(0..width - 1);
    rows[random.random_range(height / 2..height)][start] = if grid { b'S' } else { b'M' };
    rows[random.random_range(0..height)][width - 1] = if grid { b'G' } else { b'F' };
    let text = rows.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect::<String>();
    Level::read(&text, grid.then_some(Format::Grid)).unwrap()
}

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
/// Returns the number of states tested.
fn attack(level: &Level, question: &Question, steps: usize, random: &mut Random) -> usize {
    let (map, budget) = (&*level.map, Budget::nodes(u64::MAX));
    let detail = [1, COARSE, FINE][random.random_range(0..3)];
    let bound = Analysis::run(map, question, detail, true, &mut Meter::new(&budget)).unwrap();
    let mut pool = vec![(question.start(map), 0)];
    let mut seen = rustc_hash::FxHashSet::default();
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
    tested
}

fn random_question(random: &mut Random) -> Question {
    Question {
        mode: [Form::Small, Form::Small, Form::Large, Form::Fire][random.random_range(0..4)],
        no_running: random.random_ratio(1, 8),
        no_high_jump: random.random_ratio(1, 8),
        no_harm: random.random_ratio(1, 8),
        ..Question::default()
    }
}

/// `LUDENS_BOUND_SEEDS=1000..9000` runs a longer attack.
#[test]
fn no_run_leaves_the_bound_of_a_random_level() {
    let seeds = std::env::var("LUDENS_BOUND_SEEDS").unwrap_or("0..40".into());
    let (first, last) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..last.parse().unwrap() {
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
