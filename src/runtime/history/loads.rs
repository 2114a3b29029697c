//! Infers two things from a reported load: that its set was done, and what later sets weigh.
//!
//! Both are worked out whenever a step is read, so a correction reaches every set that it bears on.

use alloc::vec::Vec;

use super::steps::History;
use crate::program::{Load, ScoreKind};
use crate::runtime::Ending;
use crate::runtime::books::{Credit, StepEntry};
use crate::runtime::work::{Amounts, Picked, Stretch, Tally};

/// A load is looked for among no more of the latest steps that have one.
const MOST_LOADS: usize = 256;

impl<'a> History<'a> {
    /// Applies the reported loads of the run to one movement of the step `number`.
    #[inline]
    pub(crate) fn apply_loads(self, number: u32, entry: &StepEntry, tally: &mut Tally<'a>) {
        if self.remarks.loaded().is_empty() {
            return;
        }
        let work = self.resolved().nodes()[entry.node].work.start;
        let kind = self.resolved().part_holding(work).map(|it| it.kind);
        // A press that leaves a set, such as `stop`, says that it was not done.
        let is_by_a_bell = || self.engine.ledger.shortfall_at(number).is_none_or(|it| it.capped);
        tally.is_finished |= entry.ended == Some(Ending::Cut)
            && is_by_a_bell()
            && matches!(kind, Some(ScoreKind::Load | ScoreKind::Intervals))
            && self.remarks.loaded().binary_search(&number).is_ok();
        if tally.reported.load.is_none() && (tally.is_finished || tally.reps() > 0) {
            tally.carried = self.carried_load(&tally.picked, work, number + 1);
        }
    }

    /// The load that a `lift` at the work step `work` takes from the steps `before` that number.
    /// It is that of the nearest set that was made, in the same part and with the same written load.
    /// The lifts of a complex share their bar.
    pub(crate) fn carried_load(self, lift: &Picked<'_>, work: u32, before: u32) -> Option<Load> {
        let (engine, part, loaded) =
            (self.engine, self.resolved().part_around(work), self.remarks.loaded());
        let is_the_same = |other: &Picked<'_>| {
            let id = lift.description().id();
            other.movement.name.eq_ignore_ascii_case(&lift.movement.name)
                || (id.is_some() && id == other.description().id())
        };
        let is_on_a_bar = |it: &Picked<'_>| it.description().is_a_barbell_lift();
        let earlier = &loaded[..loaded.partition_point(|&it| it < before)];
        earlier.iter().rev().take(MOST_LOADS).find_map(|&number| {
            let entry = engine.ledger.step(number)?;
            let its_work = engine.resolved.nodes()[entry.node].work.start;
            part.contains(&its_work).then_some(())?;
            let detail = engine.ledger.detail(number);
            let briefing = engine.briefing_of(entry, detail);
            // A piece that an interrupt broke off has only some of the reps.
            let is_made =
                |it: &Tally<'_>| it.lack() == 0 || entry.ended == Some(Ending::Interrupted);
            let mut on_the_bar = None;
            for tally in self.remarks.tallies(engine, number, entry, detail, briefing) {
                let load = tally
                    .reported
                    .load
                    .filter(|_| tally.picked.load() == lift.load() && is_made(&tally));
                if load.is_some() && is_the_same(&tally.picked) {
                    return load;
                } else if its_work == work && is_on_a_bar(lift) && is_on_a_bar(&tally.picked) {
                    on_the_bar = on_the_bar.or(load);
                }
            }
            on_the_bar
        })
    }

    /// What the stretches of `credits` add up to, with any loads that they carry. Credits with no
    /// reported load between them are added up at once.
    pub(crate) fn amounts_in_stretches(
        self,
        credits: &[(&Credit, &[Stretch])],
    ) -> Vec<Amounts<'a>> {
        let loads_at = |credit: &Credit| {
            let earlier = self.remarks.loaded().partition_point(|&it| it <= credit.step);
            (self.resolved().parts().position_of(credit.work), earlier)
        };
        let mut all = Vec::new();
        for alike in credits.chunk_by(|a, b| loads_at(a.0) == loads_at(b.0)) {
            let work = Stretch::work_of(alike.iter().flat_map(|it| it.1), self.resolved());
            all.extend(work.amounts().map(|it| self.carrying(alike[0].0, it)));
        }
        all
    }

    /// The `amounts` of some of `credit` with the load that they carry, if they carry one.
    pub(super) fn carrying(self, credit: &Credit, amounts: Amounts<'a>) -> Amounts<'a> {
        if amounts.picked.movement.by_round.as_ref().is_some_and(|it| it.load.is_some()) {
            return amounts;
        }
        let load = self.carried_load(&amounts.picked, credit.work, credit.step + 1);
        load.map_or(amounts, |it| amounts.with_load(Some(it)))
    }
}
