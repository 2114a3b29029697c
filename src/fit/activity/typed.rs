//! Makes the sets of a part agree with the score that was typed for it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ptr;

use super::set::{SetDone, is_some_work};
use crate::program::{Load, Millis, Movement, ScoreKind};
use crate::runtime::work::Amounts;
use crate::score::TypedPart;

/// Corrects the `sets` that were pressed in the part of `typed`. Work that no press stands for
/// becomes sets with no time, at the part's `end`.
pub fn correct<'a>(sets: &mut Vec<SetDone<'a>>, typed: &TypedPart<'a>, end: Millis) {
    let mut left = BTreeMap::<_, Left>::new();
    typed.work.amounts.iter().for_each(|it| left.entry(key(it)).or_default().add(it));
    sets.iter().flat_map(|it| &it.work).for_each(|it| left.entry(key(it)).or_default().sets += 1);
    for set in sets.iter_mut() {
        let Some(amounts) = &mut set.work else { continue };
        let left = left.entry(key(amounts)).or_default();
        let pressed = *amounts;
        let covered = left.take(pressed);
        if left.sets == 1 && set.round.is_none() && (left.reps > 0 || left.reach > 0) {
            // A step that is done once holds all of its work, such as the reps of a max effort.
            let all = resized(pressed, covered.reps + left.reps, covered.reach + left.reach);
            (*amounts, left.reps, left.reach) = (all.with_load(all.heaviest.or(left.load)), 0, 0);
        } else if typed.is_all_of_it {
            *amounts = covered;
        }
        if left.has_unknown_load && amounts.heaviest == amounts.picked.load() {
            *amounts = amounts.with_load(None);
        }
        if is_some_work(&pressed) && !is_some_work(amounts) {
            set.work = None;
        }
    }
    sets.retain(|set| set.work.is_some());
    // The presses stand for the earliest of the typed work, so what is left is the latest.
    let first_untimed = sets.len();
    for &amounts in typed.work.amounts.iter().rev() {
        let beyond = left.entry(key(&amounts)).or_default().take(amounts);
        let beyond = if amounts.moved.is_none() { beyond.with_load(None) } else { beyond };
        sets.extend(is_some_work(&beyond).then(|| SetDone::untimed(beyond, end)));
    }
    sets[first_untimed..].reverse();
    if typed.score.kind == ScoreKind::Load {
        put_loads(sets, &typed.work.sets);
    }
}

/// The typed work of one movement that no set stands for yet.
#[derive(Default)]
struct Left {
    reps: u64,
    reach: u64,
    load: Option<Load>,
    /// How many sets were pressed.
    sets: usize,
    /// Whether the score leaves its load open, so that the written one may not have been lifted.
    has_unknown_load: bool,
}

impl Left {
    fn add(&mut self, amounts: &Amounts<'_>) {
        self.reps = self.reps.saturating_add(amounts.reps);
        self.reach = self.reach.saturating_add(amounts.reach);
        self.load = self.load.or(amounts.heaviest);
        self.has_unknown_load |= amounts.reps > 0 && amounts.moved.is_none();
    }

    /// As much of `amounts` as is left, which it uses up.
    fn take<'a>(&mut self, amounts: Amounts<'a>) -> Amounts<'a> {
        let (reps, reach) = (amounts.reps.min(self.reps), amounts.reach.min(self.reach));
        (self.reps, self.reach) = (self.reps - reps, self.reach - reach);
        resized(amounts, reps, reach)
    }
}

/// Puts the load of each set that is `known` on the latest set of its lift that has its reps. Where
/// one entry stands for several sets, the known set is split off.
fn put_loads<'a>(sets: &mut Vec<SetDone<'a>>, known: &[Amounts<'a>]) {
    let mut free = BTreeMap::new();
    let is_the_best = known.len() == 1;
    for known in known.iter().rev() {
        let merit = |it: &Amounts<'_>| Some(it.heaviest?.merit(it.picked.movement.is_assisted()));
        let own = sets.iter_mut().flat_map(|it| &mut it.work).filter(|it| key(it) == key(known));
        // The typed best stands in the place of a better load that was reported.
        (own.take_while(|_| is_the_best).filter(|it| merit(it) > merit(known)))
            .for_each(|it| *it = it.with_load(None));
        let free = free.entry(key(known)).or_insert(sets.len());
        let latest = |is_such: &dyn Fn(&Amounts<'_>) -> bool| {
            let is_it = |it: Amounts<'_>| key(&it) == key(known) && is_such(&it);
            sets[..*free].iter().rposition(|set| set.work.is_some_and(is_it))
        };
        let found = latest(&|it| it.reps == known.reps && it.heaviest == known.heaviest)
            .filter(|_| is_the_best)
            .or_else(|| latest(&|it| it.reps == known.reps))
            .or_else(|| latest(&|it| it.reps > known.reps));
        let Some(position) = found else { continue };
        let SetDone { readings, work: Some(amounts), .. } = &mut sets[position] else { continue };
        if amounts.reps == known.reps {
            (*amounts, *free) = (amounts.with_load(known.heaviest), position);
        } else {
            *amounts = resized(*amounts, amounts.reps - known.reps, amounts.reach);
            let split_off = SetDone::untimed(*known, readings.end);
            *free = position + 1;
            sets.push(split_off);
        }
    }
}

/// `amounts` with other `reps` and another `reach`, at the same mean load.
fn resized(amounts: Amounts<'_>, reps: u64, reach: u64) -> Amounts<'_> {
    let moved = amounts.moved.map(|moved| moved * reps as f64 / amounts.reps as f64);
    Amounts { reps, reach, moved, ..amounts }
}

/// Tells the movements of a program apart, also those that are written alike.
fn key(amounts: &Amounts<'_>) -> *const Movement {
    ptr::from_ref(amounts.picked.movement)
}
