//! Makes the sets of a part agree with the score that was typed for it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ptr;

use super::set::{SetDone, is_some_work};
use crate::program::{Load, Millis, Movement, ScoreKind};
use crate::runtime::work::{Amounts, Picked};
use crate::score::TypedPart;

/// Corrects the `sets` that were pressed in the part of `typed`. Work that no press stands for
/// becomes sets with no time, at the part's `end`.
pub fn correct<'a>(sets: &mut Vec<SetDone<'a>>, typed: &TypedPart<'a>, end: Millis) {
    drop_missed(sets, typed.loads);
    drop_empty(sets);
    let mut left = BTreeMap::<_, Left>::new();
    typed.work.amounts.iter().for_each(|it| left.entry(key(it)).or_default().add(it));
    for amounts in sets.iter_mut().flat_map(|it| &mut it.work) {
        let left = left.entry(key(amounts)).or_default();
        left.open_sets += u64::from(!is_some_work(amounts));
        let covered = left.take(*amounts);
        *amounts = if typed.is_all_of_it { covered } else { *amounts };
        if left.has_unknown_load && amounts.heaviest == amounts.picked.load() {
            *amounts = amounts.with_load(None);
        }
    }
    drop_empty(sets);
    for amounts in sets.iter_mut().flat_map(|it| &mut it.work).filter(|it| !is_some_work(it)) {
        *amounts = left.entry(key(amounts)).or_default().share_for(*amounts);
    }
    // The presses stand for the earliest of the typed work, so what is left is the latest.
    let first_untimed = sets.len();
    for &amounts in typed.work.amounts.iter().rev() {
        let beyond = left.entry(key(&amounts)).or_default().take(amounts);
        let beyond = if amounts.moved.is_none() { beyond.with_load(None) } else { beyond };
        sets.extend(is_some_work(&beyond).then(|| SetDone::untimed(beyond, end)));
    }
    sets[first_untimed..].reverse();
    match (typed.score.kind, &typed.work.sets[..]) {
        (ScoreKind::Load, [best]) => put_best_load(sets, best),
        (ScoreKind::Load, known) => put_loads(sets, known),
        _ => {}
    }
}

/// Drops each set that a list of `loads` says was missed.
fn drop_missed(sets: &mut Vec<SetDone<'_>>, loads: &[Load]) {
    if !loads.is_empty() && sets.len().is_multiple_of(loads.len()) {
        let (steps, mut positions) = (sets.len() / loads.len(), 0..);
        sets.retain(|_| {
            positions.next().is_some_and(|it| loads[it / steps].amount.thousandths() > 0)
        });
    }
}

/// Drops each set of which nothing was done. A max effort or a timed step stays, as it may only
/// not have been counted.
fn drop_empty(sets: &mut Vec<SetDone<'_>>) {
    let is_open = |it: Picked<'_>| it.reps().or(it.calories()).is_none() && it.distance().is_none();
    sets.retain(|set| set.work.is_some_and(|it| is_some_work(&it) || is_open(it.picked)));
}

/// The typed work of one movement that no set stands for yet.
#[derive(Default)]
struct Left {
    reps: u64,
    reach: u64,
    load: Option<Load>,
    /// How many of its sets were pressed with no amount, and are yet to be given one.
    open_sets: u64,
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

    /// An `open` set with an equal share of what is left.
    fn share_for<'a>(&mut self, open: Amounts<'a>) -> Amounts<'a> {
        let sets = self.open_sets.max(1);
        self.open_sets = sets - 1;
        let share = resized(open, self.reps.div_ceil(sets), self.reach.div_ceil(sets));
        self.take(share).with_load(self.load)
    }
}

/// Puts the `best` load on one set of its lift, and takes any better one off the others.
fn put_best_load<'a>(sets: &mut Vec<SetDone<'a>>, best: &Amounts<'a>) {
    let merit = |it: &Amounts<'_>| Some(it.heaviest?.merit(it.picked.movement.is_assisted()));
    let mut has_it = false;
    for amounts in sets.iter_mut().flat_map(|it| &mut it.work).filter(|it| key(it) == key(best)) {
        has_it |= merit(amounts) == merit(best);
        if merit(amounts) > merit(best) {
            *amounts = amounts.with_load(None);
        }
    }
    if !has_it {
        put_loads(sets, &[*best]);
    }
}

/// Puts the load of each set that is `known` on the latest set of its lift that has its reps. Where
/// one set with no time stands for several, the known set is split off it.
fn put_loads<'a>(sets: &mut Vec<SetDone<'a>>, known: &[Amounts<'a>]) {
    // For each lift, the sets before this position have not been given a load.
    let mut free = BTreeMap::new();
    for known in known.iter().rev() {
        let free = free.entry(key(known)).or_insert(sets.len());
        let latest = |order: Ordering| {
            let is_it =
                |it: Amounts<'_>| key(&it) == key(known) && it.reps.cmp(&known.reps) == order;
            sets[..*free].iter().rposition(|set| set.work.is_some_and(is_it))
        };
        let Some(position) = latest(Ordering::Equal).or_else(|| latest(Ordering::Greater)) else {
            continue;
        };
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
