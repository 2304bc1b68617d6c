//! Sorting agents by strip and then along it, starting from the last step's order.

/// An agent's place in the order: from the top, its layer, its strip, its x and its row.
///
/// No two are equal, so the order doesn't depend on how it was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u128);

/// Set on an entry that has jumped, and would take long to walk to its place.
const JUMPED: u128 = 1 << 31;
/// How far an entry may walk back before it is treated as one that jumped.
const MAX_WALK: usize = 24;

/// Maps floats to integers in the same order.
#[inline]
pub fn ordered(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

impl Entry {
    #[inline]
    pub fn new(strip: u64, x: f32, row: u32) -> Self {
        Self(u128::from(strip) << 64 | u128::from(ordered(x)) << 32 | u128::from(row))
    }

    #[inline]
    pub fn strip(self) -> u64 {
        (self.0 >> 64) as u64
    }

    #[inline]
    pub fn x(self) -> f32 {
        let bits = (self.0 >> 32) as u32;
        f32::from_bits(bits ^ (!(bits as i32 >> 31) as u32 | 1 << 31))
    }

    #[inline]
    pub fn row(self) -> u32 {
        (self.0 & (JUMPED - 1)) as u32
    }

    #[inline]
    pub fn with_row(self, row: u32) -> Self {
        Self(self.0 >> 32 << 32 | u128::from(row))
    }

    /// This entry, marked if it has left the strip of `before`.
    #[inline]
    pub fn after(self, before: Self) -> Self {
        Self(self.0 | if self.strip() == before.strip() { 0 } else { JUMPED })
    }

    #[inline]
    fn unmarked(self) -> Self {
        Self(self.0 & !JUMPED)
    }
}

/// Sorts a run in place, except for the entries that jumped: they gather, unsorted, at its end.
/// Returns how many are sorted.
pub fn settle(run: &mut [Entry]) -> usize {
    let (mut sorted, mut last) = (0, Entry(0));
    for index in 0..run.len() {
        let entry = run[index];
        let jumped = entry.0 & JUMPED != 0;
        if !jumped && entry >= last {
            run.swap(index, sorted);
            (sorted, last) = (sorted + 1, entry);
        } else if jumped || (sorted >= MAX_WALK && entry < run[sorted - MAX_WALK]) {
            run[index] = entry.unmarked();
        } else {
            run[index] = run[sorted];
            let mut place = sorted;
            while place > 0 && entry < run[place - 1] {
                run[place] = run[place - 1];
                place -= 1;
            }
            run[place] = entry;
            sorted += 1;
        }
    }
    sorted
}

/// Joins runs of `run` entries that were settled apart, given how many of each are `sorted`.
pub fn join(entries: &mut [Entry], run: usize, sorted: &[usize], strays: &mut Vec<Entry>) {
    strays.clear();
    strays.reserve(entries.len());
    let mut kept = 0;
    for (start, &count) in (0..entries.len()).step_by(run).zip(sorted) {
        let end = (start + run).min(entries.len());
        strays.extend_from_slice(&entries[start + count..end]);
        // Where two runs overlap, entries of both leave until the seam is in order.
        let mut first = start;
        while kept > 0 && first < start + count && entries[first] < entries[kept - 1] {
            strays.extend([entries[first], entries[kept - 1]]);
            first += 1;
            kept -= 1;
        }
        entries.copy_within(first..start + count, kept);
        kept += start + count - first;
    }
    strays.sort_unstable();
    for (below, &stray) in strays.iter().enumerate().rev() {
        while kept > 0 && stray < entries[kept - 1] {
            entries[kept + below] = entries[kept - 1];
            kept -= 1;
        }
        entries[kept + below] = stray;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn any_order_is_sorted() {
        let mut random = Random(1);
        for (count, disorder) in [(0, 0.0), (1, 1.0), (300, 0.5), (300, 9.0), (1000, 900.0)] {
            let entry = |row: u32| {
                let before = Entry::new(u64::from(row / 90), row as f32 - 50.0, row);
                let strip = before.strip() + u64::from(random.draw() < 0.05);
                Entry::new(strip, before.x() + random.spread(disorder), row).after(before)
            };
            let mut entries: Vec<_> = (0..count).map(entry).collect();
            let mut expected: Vec<_> = entries.iter().map(|entry| entry.unmarked()).collect();
            expected.sort();
            let sorted: Vec<_> = entries.chunks_mut(64).map(settle).collect();
            join(&mut entries, 64, &sorted, &mut Vec::new());
            assert_eq!(entries, expected);
        }
    }
}
