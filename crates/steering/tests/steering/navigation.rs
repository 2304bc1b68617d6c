//! Paths on grids, and goals reached round walls.

use ludens_steering::{Cell, Map, Obstacle, Status, Vec3};

use crate::support::*;

fn random_map(dice: &mut Dice, side: usize, blocked: f32) -> Map {
    Map::new(side, side, |_| dice.between(0.0, 1.0) > blocked).unwrap()
}

fn cells(side: usize) -> impl Iterator<Item = Cell> {
    (0..side * side).map(move |index| [index % side, index / side])
}

/// Distances to a goal, by relaxing every move until nothing changes.
fn slow_distances(map: &Map, side: usize, goal: Cell) -> Vec<f64> {
    let mut best: Vec<_> = cells(side)
        .map(|cell| if cell == goal && map.is_open(goal) { 0.0 } else { f64::INFINITY })
        .collect();
    let adjacent = |a: Cell, b: Cell| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1;
    let legal = |&(a, b): &(Cell, Cell)| {
        adjacent(a, b) && [a, b, [a[0], b[1]], [b[0], a[1]]].iter().all(|&cell| map.is_open(cell))
    };
    let moves: Vec<_> =
        cells(side).flat_map(|a| cells(side).map(move |b| (a, b))).filter(legal).collect();
    for _ in 0..side * side {
        for &(a, b) in &moves {
            let length = ((a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])) as f64).sqrt();
            best[a[1] * side + a[0]] =
                best[a[1] * side + a[0]].min(best[b[1] * side + b[0]] + length);
        }
    }
    best
}

#[test]
fn paths_and_flow_fields_are_shortest_and_smoothing_stays_in_the_open() {
    let (mut dice, side, goal) = (Dice(6), 14, [7, 7]);
    let mut found = [0; 2];
    for _ in 0..12 {
        let map = random_map(&mut dice, side, 0.27);
        let field = map.flow_field(goal);
        for (start, expected) in cells(side).zip(slow_distances(&map, side, goal)) {
            let path = map.path(start, goal);
            found[usize::from(path.is_some())] += 1;
            assert_eq!(
                [path.is_some(), field.distance(start).is_some()],
                [expected.is_finite(); 2]
            );
            let Some(path) = path else { continue };
            assert!((path.length() - expected).abs() < 1e-9);
            assert!((f64::from(field.distance(start).unwrap()) - expected).abs() < 1e-4);
            let turns = path.smoothed(&map);
            assert_eq!([turns[0], turns[turns.len() - 1]], [start, goal]);
            let legs =
                turns.windows(2).map(|leg| [0, 1].map(|end| Vec3::from(map.centre(leg[end]))));
            assert!(
                legs.clone().map(|[a, b]| a.distance(b)).sum::<f32>() <= expected as f32 + 1e-4
            );
            for point in
                legs.flat_map(|[a, b]| (0..97).map(move |part| a.lerp(b, part as f32 / 97.0)))
            {
                assert!(map.is_open(map.cell_at(point.into()).unwrap()));
            }
        }
    }
    assert!(found[0] > 300 && found[1] > 300);
    let open = Map::new(9, 9, |_| true).unwrap();
    assert_eq!(open.path([0, 0], [8, 3]).unwrap().smoothed(&open), [[0, 0], [8, 3]]);
}

fn problems(name: &str) -> Vec<(Cell, Cell, f64)> {
    let row = |line: &str| {
        let numbers: Vec<f64> =
            line.split('\t').skip(4).map(|word| word.parse().unwrap()).collect();
        let cell = |at: usize| [numbers[at] as usize, numbers[at + 1] as usize];
        (cell(0), cell(2), numbers[4])
    };
    corpus(&format!("movingai/{name}")).lines().skip(1).map(row).collect()
}

#[test]
#[ignore = "reads the corpus"]
fn moving_ai_lengths_match_and_agents_get_there() {
    for (map, scenario, every, agents) in [
        ("arena", "arena.map", 1, 0),
        ("maze512-32-9", "maze512-32-9.map", 160, 0),
        ("random-32-32-10", "random-32-32-10-random-1", 1, 200),
        ("random-32-32-20", "random-32-32-20-random-1", 1, 200),
    ] {
        let map: Map = corpus(&format!("movingai/{map}.map")).parse().unwrap();
        let problems = problems(&format!("{scenario}.scen"));
        for &(start, goal, length) in problems.iter().step_by(every) {
            assert!((map.path(start, goal).unwrap().length() - length).abs() < 1e-3);
        }
        let mut world = crowd();
        world.set_map(map.clone());
        for &(start, goal, _) in problems.iter().take(agents.max(1)) {
            send(&mut world, walker(map.centre(start)).radius(0.24), map.centre(goal));
        }
        let overlaps = finish(&mut world, 3000);
        assert!(overlaps.pair_steps == 0 && overlaps.deepest_in_wall < 1e-4);
    }
}

#[test]
fn on_a_map_an_agent_arrives_exactly_when_there_is_a_path() {
    let mut dice = Dice(11);
    for round in 0..40 {
        let map = random_map(&mut dice, 16, 0.3).placed([-7.0, 3.0], 2.0).unwrap();
        let open: Vec<_> = cells(16).filter(|&cell| map.is_open(cell)).collect();
        let (start, goal, mut world) = (dice.pick(&open), dice.pick(&open), crowd());
        world.set_map(map.clone());
        let id = send(
            &mut world,
            walker(map.centre(start)).radius([0.2, 0.9][round % 2]),
            map.centre(goal),
        );
        if let Some(path) = map.path(start, goal) {
            assert!(finish(&mut world, 40 + (19.0 * path.length()) as u64).deepest_in_wall < 1e-4);
        } else {
            world.step();
            assert_eq!(world.events()[0].status, Status::NoPath);
            assert_eq!(world.velocity(id), Ok(Vec3::ZERO));
        }
    }
}

#[test]
fn a_group_shares_a_flow_field_through_a_maze() {
    let rows = ["............", "@@@@@@@@@@..", "............", "..@@@@@@@@@@", "............"];
    let mut world = crowd();
    world.set_map(Map::from_rows(&rows).unwrap().placed([0.0, 0.0], 4.0).unwrap());
    for index in 0..40 {
        send(
            &mut world,
            walker([1.0 + (index / 2) as f32 * 1.2, 1.0 + (index % 2) as f32 * 2.0]),
            [38.0, 18.0],
        );
    }
    assert_eq!(finish(&mut world, 2500).pair_steps, 0);
    assert!(world.positions().iter().all(|at| at.y > 16.0 && at.x > 18.0));
}

#[test]
fn goals_are_reached_among_random_polygons() {
    let mut dice = Dice(12);
    for _ in 0..25 {
        let mut world = crowd();
        for [column, row] in cells(4) {
            let centre = [column as f32 * 9.0 - 13.5, row as f32 * 9.0 - 13.5];
            let (count, turn) = (dice.pick(&[2, 3, 4, 8]), dice.between(0.0, 6.0));
            let corner = |index: usize| {
                let (sin, cos) =
                    (turn + index as f32 * std::f32::consts::TAU / count as f32).sin_cos();
                let reach = dice.between(1.0, 3.9);
                [centre[0] + reach * cos, centre[1] + reach * sin]
            };
            world.add_obstacle(Obstacle::polygon((0..count).map(corner)).unwrap());
        }
        for lane in 0..8 {
            send(
                &mut world,
                walker([-20.0, lane as f32 * 4.0 - 14.0]),
                [20.0, 14.0 - lane as f32 * 4.0],
            );
        }
        assert!(finish(&mut world, 600).deepest_in_wall < 1e-4);
    }
}

#[test]
fn an_agent_leaves_a_cup_by_the_door_that_fits() {
    let mut world = crowd();
    let cup = [[-9.0, 5.0], [5.0, 5.0], [5.0, 0.4], [5.0, -0.4], [5.0, -5.0], [-9.0, -5.0]];
    for side in [0, 1, 3, 4] {
        world.add_obstacle(Obstacle::wall(cup[side], cup[side + 1]).unwrap());
    }
    let big = send(&mut world, walker([0.0, 2.0]), [12.0, 2.0]);
    let small = send(&mut world, walker([0.0, -3.0]).radius(0.35), [12.0, -3.0]);
    run(&mut world, 130);
    assert_eq!([big, small].map(|id| world.status(id).unwrap()), [Status::Moving, Status::Arrived]);
    finish(&mut world, 400);
}

#[test]
fn no_path_lasts_until_the_walls_change() {
    let mut world = crowd();
    let id = send(&mut world, walker([0.0, 0.0]), [10.0, 0.0]);
    let rock = world.add_obstacle(block([8.0, -2.0], [12.0, 2.0]));
    run(&mut world, 50);
    assert_eq!((world.status(id), world.position(id)), (Ok(Status::NoPath), Ok(Vec3::ZERO)));
    world.remove_obstacle(rock).unwrap();
    finish(&mut world, 150);
}

#[test]
fn a_map_reads_alike_however_it_was_saved() {
    let clean: Map = "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@\n".parse().unwrap();
    assert_eq!(
        "\u{feff}TYPE octile\r\n\r\nWidth  3\r\nheight\t2\r\nMap \r\n.t. \r\n..@".parse(),
        Ok(clean)
    );
    for (text, cause) in [
        ("height 3\nmap\n...\n", "height of 3"),
        ("map\n...\n..\n", "row 1 has 2 cells"),
        ("map\n.é.\n", "unknown tile 'é'"),
        ("...\n", "in place of"),
        ("", "no line"),
    ] {
        let error = text.parse::<Map>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
