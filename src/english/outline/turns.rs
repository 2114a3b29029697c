//! Sets and ladders that take turns. Each becomes a step of one loop, with amounts of its own.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::rungs;
use super::tree::{Lead, Margin, Place};
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Detail, Exercise, Header, Series, StepClause, Style, has};
use crate::english::problem::Problem;
use crate::lex::span::{Span, Spanned};

/// Makes one loop of each superset whose movements count their own sets: `A1. Bench 3x8`.
pub fn supersets(entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept = Vec::with_capacity(entries.len());
    let mut entries = entries.into_iter();
    while !entries.as_slice().is_empty() {
        let length = superset_length(entries.as_slice());
        let group: Vec<Entry> = entries.by_ref().take(length).collect();
        let counts: Vec<_> =
            group.iter().filter(|it| is_work(it)).map(|it| it.header().map(|_| sets(it))).collect();
        match counts[..] {
            [] | [_] => kept.extend(group),
            [Some(Some(sets)), ..] if counts.iter().all(|it| *it == counts[0]) => {
                kept.extend(in_turn(group, sets, margin))
            }
            _ => {
                if counts.iter().any(Option::is_some) {
                    margin.doubt(group[0].place.span, Problem::Superset);
                }
                kept.extend(group);
            }
        }
    }
    kept
}

fn is_work(entry: &Entry) -> bool {
    entry.header().is_some() || entry.any_steps().iter().any(|step| !step.is_rest())
}

/// How many of `entries` belong with the first.
fn superset_length(entries: &[Entry]) -> usize {
    let Some(lead @ Lead::Superset(group)) = entries[0].place.lead else { return 1 };
    // Under `Superset:`, the lines need no labels.
    let is_unlettered = group == 0 && entries[0].header().is_some_and(|it| it.style == Style::Sets);
    let belongs = |it: &&Entry| {
        let is_aside = !is_work(it)
            && !matches!(&it.kind, EntryKind::Modifier(it) if matches!(it.value, Clause::Cap(_)));
        (it.place.lead == Some(lead) && it.place.heading.is_none() && group != 0)
            || (it.is_tight() && (is_aside || is_unlettered))
    };
    1 + entries[1..].iter().take_while(belongs).count()
}

/// The count of `entry`, if it is sets that one step can say all the rest of.
fn sets(entry: &Entry) -> Option<usize> {
    let header = entry.header()?;
    let fits = |clause: &Spanned<Clause>| match &clause.value {
        Clause::Standard(standard) => standard.division.is_none() && standard.equipment.is_none(),
        Clause::Scheme(_) | Clause::Each(_) | Clause::Target(_) | Clause::RestBetween(_) => true,
        other => other.count().is_some(),
    };
    let is_one_step = StepClause::only(entry.any_steps())
        .is_some_and(|it| !it.has_work() || !header.gives_work());
    header.rounds().filter(|_| is_one_step && header.clauses.iter().all(fits))
}

/// A header for `sets`, and each of `group` indented under it.
fn in_turn(mut group: Vec<Entry>, sets: usize, margin: &mut Margin) -> Vec<Entry> {
    let place = Place { lead: None, ..group[0].place };
    let indent = place.layout.indent + 1;
    let last = group.iter().rposition(is_work);
    let mut header = Header::of([Span::default().holding(Clause::Sets(sets as u32))]);
    for (index, entry) in group.iter_mut().enumerate() {
        if let EntryKind::Header(own, steps) = &mut entry.kind {
            let rest = unfold(mem::take(own), steps, margin);
            // The rest of the last movement comes between the rounds.
            match rest {
                Some(rest) if Some(index) == last => header.clauses.push(rest),
                Some(Spanned { value: Clause::RestBetween(timer), span }) => {
                    steps.push(StepClause::Rest {
                        timer: span.holding(timer),
                        span,
                        remarks: Vec::new(),
                    });
                }
                _ => {}
            }
            entry.kind = EntryKind::Steps(mem::take(steps));
        }
        entry.place =
            Place { least_indent: indent, is_continuation: false, ..entry.place.within() };
        (entry.place.layout.indent, entry.has_children) = (indent, false);
    }
    group.insert(
        0,
        Entry { place, has_children: true, kind: EntryKind::Header(header, Vec::new()) },
    );
    group
}

/// Moves what `header` says into its one step, and gives back its rest.
fn unfold(
    mut header: Header,
    steps: &mut [StepClause],
    margin: &mut Margin,
) -> Option<Spanned<Clause>> {
    let exercise: &mut Exercise = StepClause::only_mut(steps)?;
    exercise.remarks.append(&mut header.remarks);
    if header.scheme().is_some() {
        rungs::give(&header, exercise);
    }
    let mut rest = None;
    for Spanned { value, span } in header.clauses {
        match value {
            Clause::Each(field) => exercise.fields.push(span.holding(field)),
            Clause::Standard(standard) if exercise.like(standard.field).is_none() => {
                exercise.fields.push(span.holding(standard.field));
                exercise.details.extend(standard.details.into_iter().map(|it| span.holding(it)));
            }
            Clause::Standard(_) => margin.doubt(span, Problem::UnboundLoad),
            Clause::Target(target) => exercise.details.push(span.holding(Detail::Target(target))),
            Clause::RestBetween(_) => rest = Some(span.holding(value)),
            _ => margin.claim(span, Claim::Field),
        }
    }
    rest
}

/// Makes a step of each ladder that has a rung for each round of the loop that it is written in.
pub fn ladders(entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    // Where the header is whose paragraph goes on.
    let mut open: Option<usize> = None;
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        if let Some(rounds) = opens_ladders(&entry, entries.as_slice())
            .filter(|_| open.is_none() || !entry.is_tight())
        {
            let kind = EntryKind::Header(
                Header::of([Span::default().holding(Clause::Rounds(rounds))]),
                Vec::new(),
            );
            open = Some(kept.len());
            kept.push(Entry { place: entry.place, has_children: false, kind });
            entry.place = Place { is_continuation: false, ..entry.place.within() };
        }
        let is_first =
            open.is_some_and(|it| it + 1 == kept.len() && kept[it].lone_header().is_some());
        open = open.filter(|_| entry.is_tight() || (is_first && !entry.place.is_introduced()));
        let step = ladder_step(&entry, entries.as_slice());
        match (
            open.filter(|&it| step.is_some_and(|step| takes_turns(&kept[it..], &entry, step))),
            &mut entry.kind,
        ) {
            (Some(index), EntryKind::Header(ladder, steps)) => {
                if steps.is_empty()
                    && let Some(Entry { kind: EntryKind::Steps(below), .. }) = entries.next()
                {
                    *steps = below;
                }
                unfold(mem::take(ladder), steps, margin);
                (entry.kind, entry.has_children) = (EntryKind::Steps(mem::take(steps)), false);
                open_up(&mut kept, index);
            }
            (None, EntryKind::Header(header, _)) if header.style != Style::Sets => {
                open = Some(kept.len())
            }
            _ => {}
        }
        kept.push(entry);
    }
    kept
}

/// The rounds of `60-40-20 second plank`, if a ladder of as many rungs is right below it.
fn opens_ladders(entry: &Entry, below: &[Entry]) -> Option<u32> {
    let rungs = StepClause::only(entry.steps()?)?.list()?.value.entries.len();
    let goes_round = |it: &Entry| {
        it.is_tight()
            && !it.any_steps().is_empty()
            && ladder_step(it, &[]).is_some()
            && it.header().and_then(Header::rounds) == Some(rungs)
    };
    below.first().is_some_and(goes_round).then_some(rungs as u32)
}

/// The one exercise of `entry`, if that is a ladder and no more.
fn ladder_step<'a>(entry: &'a Entry, below: &'a [Entry]) -> Option<&'a Exercise> {
    let header = entry.header().filter(|it| it.style == Style::English && it.scheme().is_some())?;
    let is_only_a_ladder = header.rounds() <= Some(Series::LONGEST_SHARED)
        && !has!(header, it if !matches!(it, Clause::Scheme(_) | Clause::InCalories));
    let is_bare = |it: &&Entry| {
        it.is_tight() && it.steps().is_some_and(|it| it.iter().any(StepClause::is_bare))
    };
    let (steps, after) = match entry.any_steps() {
        [] => (below.first().filter(is_bare)?.any_steps(), below.get(1)),
        steps => (steps, below.first()),
    };
    StepClause::only(steps)
        .filter(|it| is_only_a_ladder && !it.has_work() && after.filter(is_bare).is_none())
}

/// Whether `ladder`, of `exercise`, goes round with the loop of `paragraph`.
fn takes_turns(paragraph: &[Entry], ladder: &Entry, exercise: &Exercise) -> bool {
    const LONGEST_PARAGRAPH: usize = 16;
    let Some(header) = paragraph[0].header().filter(|_| paragraph.len() < LONGEST_PARAGRAPH) else {
        return false;
    };
    let mut bare = paragraph
        .iter()
        .flat_map(Entry::any_steps)
        .filter(|it| it.is_bare())
        .filter_map(StepClause::exercise);
    let is_open = match (header.scheme(), bare.next(), bare.next()) {
        (Some(_), Some(only), None) => !only.name.eq_ignore_ascii_case(&exercise.name),
        (Some(_), ..) => false,
        (None, ..) => paragraph[0].lone_header().is_some(),
    };
    is_open && header.rounds() == ladder.header().and_then(Header::rounds)
}

/// Moves the step on the line of the header at `index` to a line of its own, so that more can follow.
fn open_up(entries: &mut Vec<Entry>, index: usize) {
    let Entry { place, kind: EntryKind::Header(_, steps), .. } = &mut entries[index] else {
        return;
    };
    if !steps.is_empty() {
        let entry = Entry {
            place: place.within(),
            has_children: false,
            kind: EntryKind::Steps(mem::take(steps)),
        };
        entries.insert(index + 1, entry);
    }
}
