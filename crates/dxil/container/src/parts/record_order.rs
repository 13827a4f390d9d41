//! The order of signature records whose keys are equal.
//!
//! Microsoft's validator sorts the records with its platform's unstable sort and compares bytes. On Windows, where
//! Direct3D runs, that is a three-way quicksort, so ties must come out as they do from these very swaps.

use std::cmp::Ordering;
use std::ops::Range;

/// Up to this many items keep the order of their ties.
const STABLE_LENGTH: usize = 32;
/// Up to this many, the pivot is the median of three items rather than of three medians.
const SIMPLE_PIVOT_LENGTH: usize = 41;

pub fn sort<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> K) {
    if items.len() <= STABLE_LENGTH {
        return items.sort_by_key(key);
    }
    choose_pivot(items, key);
    let equal = partition(items, key);
    sort(&mut items[..equal.start], key);
    sort(&mut items[equal.end..], key);
}

/// Leaves the pivot in the middle.
fn choose_pivot<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> K) {
    let (middle, last) = (items.len() / 2, items.len() - 1);
    let (step, is_simple) = (items.len() / 8, items.len() <= SIMPLE_PIVOT_LENGTH);
    let centres = [step, middle, last - step];
    let triples = [centres.map(|centre| [centre - step, centre, centre + step]).as_slice(), &[centres]].concat();
    for [low, mid, high] in if is_simple { vec![[0, middle, last]] } else { triples } {
        for (left, right) in [(low, mid), (mid, high), (low, mid)] {
            if key(&items[right]) < key(&items[left]) {
                items.swap(left, right);
            }
        }
    }
}

/// Gathers the items that equal the middle one between the lesser and the greater, and tells where they are.
fn partition<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> K) -> Range<usize> {
    let (length, pivot) = (items.len(), key(&items[items.len() / 2]));
    let side = |item: &T| key(item).cmp(&pivot);
    let mut start = length / 2 - items[..length / 2].iter().rev().take_while(|item| side(item).is_eq()).count();
    let mut end = length / 2 + items[length / 2..].iter().take_while(|item| side(item).is_eq()).count();
    // Items from `low` up to `high` are on their right side.
    let (mut low, mut high) = (start, end);
    loop {
        while high < length && side(&items[high]) != Ordering::Less {
            if side(&items[high]).is_eq() {
                items.swap(end, high);
                end += 1;
            }
            high += 1;
        }
        while low > 0 && side(&items[low - 1]) != Ordering::Greater {
            low -= 1;
            if side(&items[low]).is_eq() {
                start -= 1;
                items.swap(start, low);
            }
        }
        // When one side is finished, the equal items move over to make room for a stray from the other.
        match (low == 0, high == length) {
            (true, true) => return start..end,
            (true, false) => {
                if end != high {
                    items.swap(start, end);
                }
                items.swap(start, high);
                (start, end, high) = (start + 1, end + 1, high + 1);
            }
            (false, true) => {
                (low, start, end) = (low - 1, start - 1, end - 1);
                items.swap(low, start);
                items.swap(start, end);
            }
            (false, false) => {
                items.swap(high, low - 1);
                (low, high) = (low - 1, high + 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_length_ends_up_sorted() {
        for length in 0..200u32 {
            let mut items: Vec<_> = (0..length).map(|position| (position * 37 % 23, position)).collect();
            super::sort(&mut items, &|item| item.0);
            assert!(items.is_sorted_by_key(|item| item.0));
            items.sort_by_key(|item| item.1);
            assert!(items.iter().map(|item| item.1).eq(0..length));
        }
    }
}
