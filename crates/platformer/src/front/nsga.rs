//! NSGA-II's selection: non-dominated sorting and crowding distance (Deb et al., 2002).

/// Objectives, each to be made small.
pub type Point = [i64; 3];

pub fn dominates(a: &Point, b: &Point) -> bool {
    a != b && a.iter().zip(b).all(|(a, b)| a <= b)
}

/// The indices of the points from best to worst: by front, and within a front the loneliest first.
pub fn ranked(points: &[Point]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut rest: Vec<usize> = (0..points.len()).collect();
    while !rest.is_empty() {
        let is_beaten =
            |&index: &usize| rest.iter().any(|&other| dominates(&points[other], &points[index]));
        let (beaten, mut front): (Vec<_>, Vec<_>) = rest.iter().copied().partition(is_beaten);
        let mut room = vec![0.0; points.len()];
        for axis in [0, 1, 2] {
            let value = |index: usize| points[index][axis] as f64;
            front.sort_by_key(|&index| points[index][axis]);
            let (first, last) = (front[0], front[front.len() - 1]);
            let range = value(last) - value(first);
            if range > 0.0 {
                (room[first], room[last]) = (f64::INFINITY, f64::INFINITY);
                for three in front.windows(3) {
                    room[three[1]] += (value(three[2]) - value(three[0])) / range;
                }
            }
        }
        front.sort_by(|&a, &b| room[b].total_cmp(&room[a]));
        order.append(&mut front);
        rest = beaten;
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn fronts_come_in_order_with_their_extremes_first() {
        let points = [[9, 9, 0], [1, 9, 0], [2, 8, 0], [6, 4, 0], [9, 1, 0], [3, 7, 0], [7, 5, 0]];
        let order = super::ranked(&points);
        assert!(order[..2].contains(&1) && order[..2].contains(&4));
        assert_eq!(order[2..], [3, 5, 2, 6, 0]);
    }
}
