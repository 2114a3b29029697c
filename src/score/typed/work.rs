//! Works out the work that a typed score says was done. What the score leaves open is not guessed.

use alloc::vec::Vec;
use core::ptr;

use crate::catalogue;
use crate::program::{Length, Load, Repeat, ScoreKind, Sets};
use crate::runtime::protocol::{End, Entered};
use crate::runtime::work::{Amounts, Passes, Workload};
use crate::score::written::Written;
use crate::sort;

pub struct Work<'a> {
    pub amounts: Vec<Amounts<'a>>,
    /// Whether that is all of it.
    pub is_complete: bool,
    /// Single sets among them that are known to have been made, each with its load.
    pub sets: Vec<Amounts<'a>>,
}

impl<'a> Work<'a> {
    const UNKNOWN: Self = Self { amounts: Vec::new(), is_complete: false, sets: Vec::new() };

    fn of(work: &Workload<'a>) -> Self {
        Self { amounts: work.amounts().collect(), is_complete: true, sets: Vec::new() }
    }

    /// All that is written, if that has an end. It is complete unless it leaves some amount open.
    fn all(written: &Written<'a>) -> Self {
        if written.work.has_no_end { Self::UNKNOWN } else { Self::of(&written.work) }
    }

    /// All that is written, which was done set by set.
    fn as_written(written: &Written<'a>) -> Self {
        let sets = written.sets().unwrap_or_default();
        Self { sets: sets.iter().flat_map(single_sets).collect(), ..Self::all(written) }
    }

    fn unless(self, is_open: bool) -> Self {
        Self { is_complete: self.is_complete && !is_open, ..self }
    }

    pub fn reps(&self) -> u64 {
        self.amounts.iter().filter(|it| it.is_scored).fold(0, |sum, it| sum.saturating_add(it.reps))
    }
}

pub fn done<'a>(entered: &Entered, written: &Written<'a>) -> Work<'a> {
    let mut work = by_kind(entered, written).unless(leaves_work_open(entered, written));
    // Nothing says what a level lifted that the workout does not have.
    let own_rank = written.work.resolved.program().level().map_or(1, |it| it.rank);
    if entered.level.as_ref().is_some_and(|it| it.rank != own_rank) && entered.load.is_none() {
        work.amounts.iter_mut().for_each(|it| it.moved = None);
        (work.is_complete, work.sets) = (false, Vec::new());
    }
    work
}

/// Whether the workout has work of which a score of its kind does not tell how much was done.
fn leaves_work_open(entered: &Entered, written: &Written<'_>) -> bool {
    let (kind, headers) = (written.contest.kind, &written.work.headers);
    let ends_anywhere =
        written.work.has_no_end || !entered.is_finished() || kind == ScoreKind::Reps;
    let is_uncounted = matches!(kind, ScoreKind::Load | ScoreKind::Hold | ScoreKind::Distance)
        || written.scored_amounts().any(|it| !written.contest.counts_reps_of(it.picked.movement));
    let may_be_cut =
        written.has_inner_clock() || (is_uncounted && !written.is_one_step() && written.has_cap());
    (may_be_cut && entered.end != End::AsWritten)
        || headers
            .iter()
            .any(|it| it.interrupt.is_some() || (ends_anywhere && it.recovery.is_some()))
}

fn by_kind<'a>(entered: &Entered, written: &Written<'a>) -> Work<'a> {
    let is_finished = entered.is_finished();
    let has_open_amount =
        written.scored_amounts().any(|it| is_open(&it) && !it.picked.movement.is_only_timed());
    match written.contest.kind {
        _ if entered.end.excludes() => Work::UNKNOWN,
        // It does not say which reps were left out.
        ScoreKind::Time if !is_finished && entered.time_ms.is_some() => Work::UNKNOWN,
        ScoreKind::Time if !is_finished => progress(entered, written).unless(has_open_amount),
        ScoreKind::Rounds if written.is_one_bare_movement() => {
            with_open(written, entered.reps.unwrap_or(0), None).unless(entered.rounds != Some(0))
        }
        ScoreKind::Rounds => rounds(entered, written).unless(has_open_amount),
        ScoreKind::Intervals => {
            intervals(entered.rounds.unwrap_or(0), written).unless(has_open_amount)
        }
        ScoreKind::Reps => reps(entered, written),
        _ if !is_finished => Work::UNKNOWN,
        ScoreKind::Time => Work::all(written).unless(has_open_amount),
        ScoreKind::Hold => Work::all(written),
        ScoreKind::Load if entered.end == End::AsWritten => Work::as_written(written),
        ScoreKind::Load => {
            let of_one_load = || Some(lifted(entered.load?, written));
            let work = listed(&entered.loads, written).or_else(of_one_load);
            work.unwrap_or(Work::UNKNOWN).unless(has_open_amount)
        }
        ScoreKind::Distance => with_open(written, entered.reps.unwrap_or(0), entered.distance),
    }
}

/// Whether the athlete decides how much it is.
fn is_open(amounts: &Amounts<'_>) -> bool {
    let movement = amounts.picked.movement;
    amounts.reps == 0 || movement.is_max_distance() || !movement.has_set_count()
}

fn progress<'a>(entered: &Entered, written: &Written<'a>) -> Work<'a> {
    if entered.reps.is_none() && entered.distance.is_none() {
        return Work::UNKNOWN;
    }
    let progress = written.progress_of(entered);
    let mut work = Work::of(&written.first(progress.reps).done);
    let next = written
        .first(progress.reps.saturating_add(1))
        .done
        .amounts()
        .filter(|it| it.reach > 0)
        .last();
    let beyond = next
        .zip(progress.beyond)
        .map(|(next, beyond)| Amounts::new(next.picked, true, 0, None, None).over(beyond));
    work.amounts.extend(beyond);
    work
}

fn rounds<'a>(entered: &Entered, written: &Written<'a>) -> Work<'a> {
    let (Some(id), Some(rounds)) = (written.counted_loop(), entered.rounds) else {
        return Work::UNKNOWN;
    };
    // Reps from several unfinished rounds may be of any movement.
    let extra = entered.reps.unwrap_or(0);
    let is_placed = extra == 0 || (written.is_one_series() && !entered.is_uneven);
    let mut work =
        Work::of(&written.rounds_and(id, rounds, if is_placed { extra } else { 0 }).done);
    let next =
        entered.distance.filter(|_| is_placed).and_then(|_| written.distance_after(rounds, extra));
    work.amounts
        .extend(next.zip(entered.distance).map(|(next, far)| next.with_load(None).over(far)));
    work.unless(!is_placed || next.is_some() != entered.distance.is_some())
}

/// Those that were finished are taken to be the first.
fn intervals<'a>(done: u32, written: &Written<'a>) -> Work<'a> {
    if written.planned_sets() == Some(done.into()) {
        return Work::as_written(written);
    }
    let Some(id) = written.counted_loop() else { return Work::UNKNOWN };
    let node = &written.work.nodes()[id];
    let Some(&Repeat::Intervals { count, .. }) = node.header().map(|it| &it.repeat) else {
        return Work::UNKNOWN;
    };
    let (times, done) = count.map_or((0, done), |count| (done / count, done % count));
    let turns = if node.alternates() { node.groups() } else { 1 };
    let (mut work, rounds) = (written.work.blank(), done / turns);
    if times > 0 {
        work.add(id, &Passes::times(times.into()));
    }
    work.add_rounds(id, 0..rounds, &Passes::FIRST);
    let last = Passes::FIRST.inside(id, rounds..rounds + 1, work.nodes());
    node.children().take((done % turns) as usize).for_each(|it| work.add(it, &last));
    // What was done of the others is not known.
    Work::of(&work).unless(true)
}

fn reps<'a>(entered: &Entered, written: &Written<'a>) -> Work<'a> {
    let Some(reps) = entered.reps else {
        return Work::all(written).unless(true);
    };
    let counts = |it: &Amounts<'_>| written.contest.counts_reps_of(it.picked.movement);
    let is_all_set = written.scored_amounts().all(|it| counts(&it) && !is_open(&it));
    let set = written.counted_reps();
    match reps.checked_sub(set) {
        _ if is_all_set => {
            Work::of(&written.first(reps).done).unless(reps != set && written.most_reps().is_some())
        }
        _ if written.work.has_no_end && set > 0 => Work::UNKNOWN,
        Some(open) => with_open(written, open, None),
        None => Work::UNKNOWN,
    }
}

/// What is written, and `reps` or a `distance` of the one movement that is open and counts.
fn with_open<'a>(written: &Written<'a>, reps: u64, distance: Option<Length>) -> Work<'a> {
    let (mut work, contest) = (Work::all(written), written.contest);
    work.amounts.retain(|it| !it.picked.movement.is_max_distance());
    let mut open =
        written.scored_amounts().filter(|it| is_open(it) && contest.counts(it.picked.movement));
    let Some(first) = open.next() else { return work.unless(reps > 0 || distance.is_some()) };
    let name = |it: &Amounts<'_>| catalogue::identity(&it.picked.movement.name);
    if contest.sets.is_some() && distance.is_some() || !open.all(|it| name(&it) == name(&first)) {
        return work.unless(true);
    }
    let done = Amounts::new(first.picked, true, reps, first.picked.load(), None);
    work.amounts.push(distance.map_or(done, |it| done.over(it)));
    work.sets.extend(written.is_one_step().then_some(done));
    let is_alone = written.scored_amounts().all(|it| name(&it) == name(&first));
    Work { is_complete: work.is_complete || is_alone, ..work }
}

/// The movements of the steps that `set` does once.
fn single_sets<'a>(set: &Workload<'a>) -> Vec<Amounts<'a>> {
    let steps = set.shares.iter().filter(|it| it.count() == 1);
    steps.flat_map(|it| it.amounts(set.resolved)).filter(|it| it.is_scored).collect()
}

/// Says which movements a typed load is on: those that count and take one, or else all that count.
fn takes_the_load(written: &Written<'_>) -> impl Fn(&Amounts<'_>) -> bool {
    let counts = |it: &Amounts<'_>| it.is_scored && written.contest.counts(it.picked.movement);
    let has_a_lift = written.scored_amounts().any(|it| counts(&it) && it.picked.may_be_loaded());
    move |it| counts(it) && (it.picked.may_be_loaded() || !has_a_lift)
}

/// Whether no more than one step of `work` is lifted, so that one load is known to be for it.
fn has_one_bar(work: &Workload<'_>, is_lifted: &impl Fn(&Amounts<'_>) -> bool) -> bool {
    work.shares.iter().filter(|it| it.amounts(work.resolved).any(|it| is_lifted(&it))).count() <= 1
}

/// Each set at its own load, if `loads` has one for each. Nothing says how much of a miss was done.
fn listed<'a>(loads: &[Load], written: &Written<'a>) -> Option<Work<'a>> {
    let is_lifted = takes_the_load(written);
    let sets = (!loads.is_empty()).then(|| written.sets())??;
    (sets.len() == loads.len() && sets.iter().all(|it| has_one_bar(it, &is_lifted)))
        .then_some(())?;
    let mut work = Work::UNKNOWN;
    for (set, &load) in sets.iter().zip(loads).filter(|it| it.1.amount.thousandths() > 0) {
        let loaded = |it: Amounts<'a>| if is_lifted(&it) { it.with_load(Some(load)) } else { it };
        work.amounts.extend(set.amounts().map(loaded));
        work.sets.extend(single_sets(set).into_iter().map(loaded));
    }
    Some(Work { is_complete: work.reps() == written.counted_reps(), ..work })
}

/// The loads of several sets are known only if they are the written ones. Otherwise `load` is known
/// to have been lifted for the fewest reps that any set has.
fn lifted<'a>(load: Load, written: &Written<'a>) -> Work<'a> {
    let (mut work, is_lifted) = (Work::as_written(written), takes_the_load(written));
    let (sets, is_one_set) = (written.contest.sets, written.is_one_step());
    if sets.is_none() && written.heaviest() == Some(load) {
        return work;
    }
    for it in work.amounts.iter_mut().filter(|it| is_lifted(it)) {
        *it = it.with_load(Some(load).filter(|_| is_one_set));
    }
    let is_of_a_set =
        !matches!(sets, Some(Sets::Sum | Sets::Mean)) && has_one_bar(&written.work, &is_lifted);
    work.sets.retain(|it| is_lifted(it) && is_of_a_set);
    sort::by_key(&mut work.sets, |it| (ptr::from_ref(it.picked.movement), it.reps));
    work.sets.dedup_by_key(|it| ptr::from_ref(it.picked.movement));
    work.sets.iter_mut().for_each(|it| *it = it.with_load(Some(load)));
    work.unless(!is_one_set)
}
