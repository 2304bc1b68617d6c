#![allow(missing_docs)]
use ludens_platformer::*;
fn cpu() -> f64 {
    std::fs::read_to_string("/proc/thread-self/schedstat")
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1e6
}
fn main() {
    let nodes: u64 = std::env::var("N").map_or(3_000_000, |v| v.parse().unwrap());
    let show: u64 = std::env::var("SHOW").map_or(30000, |v| v.parse().unwrap());
    let q: Question = serde_json::from_str(&std::env::var("Q").unwrap_or("{}".into())).unwrap();
    let (mut all, mut ticks, mut c) = (vec![], 0, [0; 3]);
    let t0 = cpu();
    for p in std::env::args().skip(1) {
        let l = Level::read(
            &std::fs::read_to_string(&p).unwrap(),
            p.ends_with("grid").then_some(Format::Grid),
        )
        .unwrap();
        let t = cpu();
        if std::env::var("REACH").is_ok() {
            let r = reach(&l, &q, &Budget::nodes(nodes * 10)).unwrap();
            println!(
                "{p} {:.0}ms fin={}",
                cpu() - t,
                (0..16).any(|y| r.contains([l.finish()[0], y]))
            );
            if std::env::var("REACH").unwrap() == "0" {
                continue;
            }
            for (y, row) in l.to_text().lines().enumerate() {
                println!(
                    "{}",
                    row.chars()
                        .enumerate()
                        .map(|(x, s)| if r.contains([x as i32, y as i32]) {
                            if s == '-' || s == 'x' {
                                '.'
                            } else if l.tile([x as i32, y as i32]).is_solid() {
                                '~'
                            } else {
                                s
                            }
                        } else if s == '-' || s == 'x' {
                            ' '
                        } else {
                            s
                        })
                        .collect::<String>()
                );
            }
            continue;
        }
        match std::env::var("DO").as_deref() {
            Ok("route") => {
                let r = route(&l, &RouteOptions::default(), &Budget::nodes(nodes));
                println!(
                    "{p} {:?} {:?} {:?} {} {:.0}ms",
                    r.cost,
                    r.actions.map(|a| a.len()),
                    r.action_cost,
                    r.out_of_budget,
                    cpu() - t
                );
                continue;
            }
            Ok("front") => {
                let r = front(&l, &q, &Budget::nodes(nodes), 0);
                println!(
                    "{p} {} {:?} {:.0}ms",
                    r.runs,
                    r.front.iter().map(|f| (f.ticks, f.coins, f.hits)).collect::<Vec<_>>(),
                    cpu() - t
                );
                continue;
            }
            Ok("repair") => {
                let r = repair(&l, &q, &Budget::nodes(nodes));
                println!(
                    "{p} {:?} {:.0}ms",
                    r.map(|r| r.edits.iter().map(|e| (e.cell, e.to)).collect::<Vec<_>>()),
                    cpu() - t
                );
                continue;
            }
            _ => {}
        }
        let r = check(&l, &q, &Budget::nodes(nodes));
        if r.nodes > show {
            println!("{p} {} {} {:.0}ms {}", r.verdict, r.nodes, cpu() - t, r.reason);
        }
        c[r.verdict as usize] += 1;
        all.push(r.nodes);
        ticks += r.ticks;
    }
    all.sort();
    let n = all.len();
    if n > 0 {
        println!(
            "{c:?} nodes med {} p90 {} mean {} ticks {ticks} cpu {:.0}ms",
            all[n / 2],
            all[n * 9 / 10],
            all.iter().sum::<u64>() / n as u64,
            cpu() - t0
        );
    }
}
