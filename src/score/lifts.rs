//! The heaviest set of each lift, for each count of reps.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ptr;

use super::{Lift, Score};
use crate::catalogue;
use crate::program::{Load, LoadUnit, Movement, ScoreKind};
use crate::runtime::work::Amounts;
use crate::sort;

/// The heaviest of the [`lifts`](Score::lifts) of `scores` for each movement and count of reps,
/// sorted by movement and then by reps. Scores that are not plausible are left out.
///
/// ```
/// use wodloop::{Options, best_lifts};
///
/// let typed = |script, text| Ok::<_, Box<dyn std::error::Error>>(
///     wodloop::parse(script)?.score(text, None, &Options::default())?.score,
/// );
/// let scores = [typed("Back squat 5-3-1", "100, 110, 120 kg")?, typed("Back squats 3x5", "230lb")?];
/// let bests = best_lifts(&scores).into_iter().map(|it| format!("{} x {}", it.reps, it.load));
/// assert!(bests.eq(["1 x 120kg", "3 x 110kg", "5 x 230lb"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_lifts(scores: &[Score]) -> Vec<Lift> {
    heaviest(scores.iter().filter(|it| it.plausible).flat_map(|it| &it.lifts).cloned())
}

/// Of equals, the first stays.
fn heaviest(lifts: impl Iterator<Item = Lift>) -> Vec<Lift> {
    let mut lifts = Vec::from_iter(
        lifts.map(|it| ((catalogue::identity(&it.name), it.implements, it.reps), it)),
    );
    sort::by(&mut lifts, |a, b| {
        a.0.cmp(&b.0).then(b.1.load.heaviness().cmp(&a.1.load.heaviness()))
    });
    lifts.dedup_by(|later, best| later.0 == best.0);
    lifts.into_iter().map(|it| it.1).collect()
}

/// The lifts of one part in the making, by the movement of the program, to name each only once.
#[derive(Clone, Default)]
pub(super) struct Lifts(BTreeMap<(*const Movement, u32), Lift>);

impl Lifts {
    /// Adds one `set` of a part of `kind`. Reps in a race or on a countdown may have been broken
    /// up, and so are no set.
    pub fn add(&mut self, set: &Amounts<'_>, kind: ScoreKind) {
        let (picked, movement) = (&set.picked, set.picked.movement);
        let is_a_set = match kind {
            ScoreKind::Load | ScoreKind::Intervals => true,
            _ => kind == ScoreKind::Reps && movement.is_max_effort(),
        };
        let is_lifted = |it: &Load| {
            (it.unit.is_a_weight() || it.unit == LoadUnit::Unstated) && it.amount.thousandths() > 0
        };
        let Some(load) = set.heaviest.filter(is_lifted) else { return };
        let reps = u32::try_from(set.reps_and_calories().0 / picked.sides()).unwrap_or(0);
        if !is_a_set || reps == 0 || movement.timer.is_some() || movement.is_assisted() {
            return;
        }
        let first = || Lift {
            name: movement.name.clone(),
            reps,
            load,
            implements: picked.implements(),
            id: picked.description().id().map(String::from),
        };
        let best = self.0.entry((ptr::from_ref(movement), reps)).or_insert_with(first);
        if load.heaviness() > best.load.heaviness() {
            best.load = load;
        }
    }

    pub fn finish(self) -> Vec<Lift> {
        heaviest(self.0.into_values())
    }
}
