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

/// The positions below `length`, in the order that `compare` gives them. It is a merge sort,
/// as even one copy of the standard sort adds about 1 KB to the gzipped wasm.
pub fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|it| compare(it - 1, it).is_gt()) {
        return Vec::from_iter((0..length).rev());
    }
    let (mut sorted, mut width) = (Vec::from_iter(0..length), 1);
    let mut runs = sorted.clone();
    while width < length {
        core::mem::swap(&mut runs, &mut sorted);
        for (pair, merged) in runs.chunks(2 * width).zip(sorted.chunks_mut(2 * width)) {
            let (mut left, mut right) = (0, width);
            for place in merged {
                let takes_left =
                    right >= pair.len() || left < width && compare(pair[left], pair[right]).is_le();
                let next = if takes_left { &mut left } else { &mut right };
                (*place, *next) = (pair[*next], *next + 1);
            }
        }
        width *= 2;
    }
    sorted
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
