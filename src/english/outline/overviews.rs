//! Headers that say again what stands beside them, and an AMRAP that is to be done again.

use alloc::vec::Vec;

use super::entry::{Entry, EntryKind};
use super::tree::{Lead, Margin, Place};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Clause, Exercise, Header, StepClause, Style, has};
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::program::{Goal, Timer};

const RESTATEMENT: Claim = Claim::Harmless(Harmless::Restatement);
/// What an overview sums up is looked for in no more lines than this.
const LONGEST_WORKOUT: usize = 64;

pub fn settle(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        if let EntryKind::Modifier(Spanned { value: Clause::Again(count), span }) = entry.kind
            && repeat(span.holding(count), &mut kept, margin).is_some()
        {
            entries
                .as_mut_slice()
                .iter_mut()
                .take(1)
                .for_each(|it| it.inherit(Place { lead: Some(Lead::Then), ..Place::default() }));
            continue;
        }
        let below = entries.as_slice();
        let workout =
            || below.iter().take(LONGEST_WORKOUT).take_while(|it| it.place.heading.is_none());
        let Some(header) = entry.lone_header() else {
            kept.push(entry);
            continue;
        };
        if has!(header, Clause::Tabata) && counts_clocks(header, workout()) {
            margin.remarks.push(page.read(entry.place.span).remark(RESTATEMENT));
            let group =
                [Clause::Goal(Goal::Tabata), Clause::Groups].map(|it| Span::default().holding(it));
            entry.kind = EntryKind::Header(Header::of(group), Vec::new());
            kept.push(entry);
            continue;
        }
        if counts_clocks(header, workout()) || kept.last().is_some_and(|it| spells_out(header, it))
        {
            margin.remarks.push(page.read(entry.place.span).remark(RESTATEMENT));
            entries.as_mut_slice().iter_mut().take(1).for_each(|it| it.inherit(entry.place));
            continue;
        }
        if counts_rounds_after_buy_in(header, workout())
            && let EntryKind::Header(header, _) = &mut entry.kind
        {
            let counts = header.clauses.extract_if(.., |it| it.value.count().is_some());
            counts.for_each(|it| margin.claim(it.span, RESTATEMENT));
        }
        kept.push(entry);
    }
    kept
}

/// Makes `count` rounds of the AMRAP and the rest that are all of the workout `above`.
fn repeat(count: Spanned<u32>, above: &mut Vec<Entry>, margin: &mut Margin) -> Option<()> {
    let (last, earlier) = above.split_last_mut()?;
    let EntryKind::Steps(steps) = &mut last.kind else { return None };
    let [StepClause::Rest { timer, span, remarks }] = &mut steps[..] else { return None };
    let latest = earlier.iter().rev().take(LONGEST_WORKOUT).position(|it| it.steps().is_none())?;
    let index = earlier.len() - 1 - latest;
    let is_a_title =
        |it: &Entry| it.steps().and_then(StepClause::only).is_some_and(|it| !it.is_sure());
    require(earlier[index].place.heading.is_some() || earlier[..index].iter().all(is_a_title))?;
    let EntryKind::Header(header, _) = &mut earlier[index].kind else { return None };
    // After a short rest, a bare `Repeat` only says what an AMRAP is.
    let is_a_break =
        count.value > 2 || timer.value.length()?.as_millis() >= header.limit()?.as_millis() / 5;
    require(header.is_amrap() && header.count().is_none() && is_a_break)?;
    header.clauses.extend([
        count.span.holding(Clause::Rounds(count.value)),
        span.holding(Clause::RestBetween(timer.value)),
    ]);
    margin.remarks.append(remarks);
    above.pop().map(drop)
}

/// `Four AMRAPs in 21 minutes` right above four AMRAPs, each with a header of its own.
fn counts_clocks<'a>(
    header: &Header,
    mut workout: impl Iterator<Item = &'a Entry> + Clone,
) -> bool {
    let is_alike = |it: &Header| {
        it.count().is_none()
            && match header.is_amrap() {
                true => it.is_amrap() && it.limit().is_some(),
                false => has!(header, Clause::Tabata) && has!(it, Clause::Tabata),
            }
    };
    let Some(count) = header.count().filter(|&it| it > 1 && header.is_clocked()) else {
        return false;
    };
    let clocks = workout.clone().filter_map(Entry::header).filter(|it| is_alike(it)).count();
    // It goes, and so must say nothing that the lines below do not.
    let rests = |timer: Timer| {
        workout
            .clone()
            .flat_map(Entry::any_steps)
            .any(|it| it.is_rest() && it.timer().is_some_and(|it| it.value == timer))
    };
    let is_said_below = |it: &Spanned<Clause>| match it.value {
        Clause::RestBetween(timer) => rests(timer),
        Clause::Amrap | Clause::MostReps | Clause::Tabata | Clause::Goal(_) => true,
        ref other => other.count().is_some() || other.limit().is_some(),
    };
    if !header.clauses.iter().all(is_said_below) || !header.remarks.is_empty() {
        return false;
    }
    let is_repeated = || {
        workout.clone().any(|it| matches!(it.kind, EntryKind::Modifier(Spanned { value: Clause::Again(it), .. }) if it == count))
    };
    (clocks == count as usize || (clocks == 1 && is_repeated()))
        && workout.next().and_then(Entry::header).is_some_and(is_alike)
}

/// `4 rounds for time` above a buy-in, and then `4 rounds of`.
fn counts_rounds_after_buy_in<'a>(
    header: &Header,
    mut workout: impl Iterator<Item = &'a Entry>,
) -> bool {
    header.count().is_some()
        && header.goal().is_some()
        && workout.next().is_some_and(|it| it.place.lead == Some(Lead::BuyIn))
        && workout.find_map(Entry::header).is_some_and(|it| it.count() == header.count())
}

/// `(five sets of four minutes on, one minute rest)` under `5 x 4' R1'`.
fn spells_out(header: &Header, above: &Entry) -> bool {
    let Some(sets) = above.header().filter(|it| it.style == Style::Sets) else { return false };
    let work =
        StepClause::only(above.any_steps()).and_then(Exercise::timer).and_then(Timer::length);
    let rest = sets.find(|it| if let Clause::RestBetween(it) = it { it.length() } else { None });
    header.count() == sets.count()
        && header.clauses.len() == 2
        && has!(header, &Clause::WorkAndRest(on, off) if (Some(on), Some(off)) == (work, rest))
}
