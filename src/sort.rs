//! A stable sort whose code all types share. The standard one is built again for each, at 5 KB.

use alloc::vec::Vec;
use core::cmp::Ordering;

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        return;
    }
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the order is followed once, and a place that is settled is its own source.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = core::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// The positions below `length`, in the order that `compare` gives them.
pub fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..length);
    positions.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    positions
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_sort_does() {
        for digits in 0..4_u32.pow(6) {
            let mut items = [0, 1, 2, 3, 4, 5].map(|place| (digits >> (2 * place) & 3, place));
            let mut expected = items;
            expected.sort_by_key(|it| it.0);
            super::by_key(&mut items, |it| it.0);
            assert_eq!(items, expected);
        }
    }
}
