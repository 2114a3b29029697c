//! Spells out a named workout that is a part of another: `5 rounds of Cindy`, `Then Annie`.

use alloc::string::String;
use alloc::vec::Vec;

use super::entry::{Entry, EntryKind};
use super::tree::{Heading, Lead, Margin};
use crate::catalogue;
use crate::catalogue::benchmarks::{self, Benchmark, Dose, Rounds};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{Clause, Exercise, Field, Header, StepClause, Style};
use crate::english::problem::Problem;
use crate::lex::figures::labelled_pair;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Amount, Division, Length, LengthUnit, LoadUnit, Millis, Quantity};

/// A larger number before a classic is more likely its reps or its minutes.
const MOST_ROUNDS: u32 = 10;

/// How much of a classic its name stands for.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Whole,
    /// One round, which a header counts.
    Round,
    /// `3 x Cindy`
    Rounds(u32),
}

pub fn spell_out(page: &Page<'_>, entries: &mut [Entry], margin: &mut Margin) {
    let mut latest_whole = None;
    for index in 0..entries.len() {
        let Some(named) = StepClause::only(entries[index].any_steps()) else { continue };
        let Some(benchmark) = named.benchmark().filter(|_| is_plain(page, named)) else { continue };
        let follows_one = latest_whole.is_some_and(|it| it + 2 == index);
        let Some(extent) = extent(entries, index, benchmark, follows_one) else { continue };
        latest_whole = (extent == Extent::Whole).then_some(index);
        // A whole one has its name as its label.
        let text = if extent == Extent::Whole { String::new() } else { named.name.clone() };
        let claim = Claim::Harmless(Harmless::Label);
        margin.remarks.push(Remark { span: named.name_span, text, claim });
        margin.remarks.extend(named.remarks.iter().cloned());
        named.fields.iter().for_each(|it| margin.claim(it.span, Claim::Field));
        let steps = steps(benchmark, named);
        // Like sets, rounds of it are one step of any loop around them.
        match (&mut entries[index].kind, extent) {
            (EntryKind::Header(header, body), _) => {
                // Sets of one movement would be scored by their load.
                for clause in header.clauses.iter_mut().map(|it| &mut it.value) {
                    if let Clause::Sets(count) = *clause {
                        *clause = Clause::Rounds(count);
                    }
                }
                (header.style, *body) = (Style::Sets, steps);
            }
            (kind, Extent::Round) => *kind = EntryKind::Steps(steps),
            (kind, Extent::Rounds(count)) => {
                let header = Header::of([Span::default().holding(Clause::Rounds(count))]);
                *kind = EntryKind::Header(Header { style: Style::Sets, ..header }, steps);
            }
            (kind, Extent::Whole) => *kind = EntryKind::Header(header(benchmark), steps),
        }
    }
    entries.iter_mut().for_each(doubt_unspelled);
}

/// Whether a number beside the name is plainly a count of rounds, or the load on the bar.
fn is_plain(page: &Page<'_>, named: &Exercise) -> bool {
    let counts_rounds = |it: &Spanned<Field>| match it.value {
        Field::Reps(reps) => {
            let is_a_count = it.span.precedes(named.name_span)
                || page.read(named.span).kinds().any(|it| it == Kind::X);
            is_a_count && reps.resolve(None) <= Some(MOST_ROUNDS)
        }
        _ => true,
    };
    // An aside may say what the number is of: `Helen (20 lb vest)`.
    named.fields.is_empty() || (named.remarks.is_empty() && named.fields.iter().all(counts_rounds))
}

/// What the name at `index` stands for, unless it may be only a title.
///
/// With `follows_one`, a whole classic stands two entries above it.
fn extent(
    entries: &[Entry],
    index: usize,
    benchmark: &Benchmark,
    follows_one: bool,
) -> Option<Extent> {
    let (previous, entry, next) =
        (entries[..index].last(), &entries[index], entries.get(index + 1));
    if let Some(count) = StepClause::only(entry.any_steps())?.reps() {
        return count.resolve(None).filter(|_| entry.header().is_none()).map(Extent::Rounds);
    }
    let is_last = next.is_none_or(|it| it.place.is_introduced() || is_a_break(it));
    let is_alone =
        is_last || next.is_some_and(|it| it.place.layout.after_gap && it.header().is_none());
    let above = previous.and_then(Entry::lone_header).filter(|_| is_alone);
    let counts_rounds = |it: &Header| it.count().is_some() && !it.is_compact() && !it.has_reps();
    let is_counted = entry.header().or(above).is_some_and(counts_rounds);
    if is_counted && !matches!(benchmark.rounds, Rounds::Ladder(_)) {
        return Some(Extent::Round);
    }
    let is_first = previous.is_none() || entry.place.heading.is_some();
    let is_led = matches!(entry.place.lead, Some(Lead::Then | Lead::BuyIn | Lead::CashOut));
    let leads_on = next.is_some_and(|it| matches!(it.place.lead, Some(Lead::Then | Lead::CashOut)));
    // `"Fran"`, `Rest 5 min`, `"Grace"`
    let opens = is_first || above.map_or(entry.place.layout.after_gap, |it| !it.repeats());
    let is_in_a_row = (opens && next.is_some_and(is_a_break))
        || (previous.is_some_and(|it| is_a_stage(it) || (follows_one && it.is_rest())) && is_last);
    let is_whole = fills_its_section(entries, index)
        || is_in_a_row
        || (is_alone && is_led)
        || (opens_the_script(entries, index) && leads_on);
    (is_whole && !is_counted && entry.header().is_none()).then_some(Extent::Whole)
}

/// Whether the name at `index` is all the work of a script, or of a section that has a heading.
fn fills_its_section(entries: &[Entry], index: usize) -> bool {
    let opens_a_section =
        |it: &Entry| it.place.heading.is_some_and(|it| matches!(it.value, Heading::Section(_)));

    let is_a_modifier =
        |it: &&Entry| matches!(it.kind, EntryKind::Modifier(_)) && !opens_a_section(it);
    let entry = &entries[index];
    let has_no_aside = StepClause::only(entry.any_steps()).is_some_and(|it| it.remarks.is_empty());

    has_no_aside
        && match entries[index + 1..].iter().find(|it| !is_a_modifier(it)) {
            None => opens_the_script(entries, index) || opens_a_section(entry),
            Some(next) => opens_a_section(entry) && opens_a_section(next),
        }
}

/// Whether only a title and a blank line are above the entry at `index`, or nothing.
fn opens_the_script(entries: &[Entry], index: usize) -> bool {
    let is_unsure =
        |it: &Entry| it.steps().and_then(StepClause::only).is_some_and(|it| !it.is_sure());
    match &entries[..index] {
        [] => true,
        [title] => is_unsure(title) && entries[index].place.layout.after_gap,
        _ => false,
    }
}

/// Whether `entry` stands between two workouts of a row.
fn is_a_break(entry: &Entry) -> bool {
    entry.is_rest() || is_a_stage(entry)
}

fn is_a_stage(entry: &Entry) -> bool {
    matches!(entry.kind, EntryKind::Modifier(Spanned { value: Clause::Stage(_), .. }))
}

/// Doubts what is left of the classics: `2 x Fran`, `Heavy Grace 155lb`.
fn doubt_unspelled(entry: &mut Entry) {
    let (EntryKind::Header(_, steps) | EntryKind::Steps(steps)) = &mut entry.kind else { return };
    for exercise in steps.iter_mut().flat_map(StepClause::options_mut) {
        let names_one = exercise.name.split(' ').any(|it| benchmarks::benchmark(it).is_some());
        if names_one && !exercise.is_literal && !exercise.description.is_known() {
            exercise.doubts.push(exercise.span.holding(Problem::Classic));
        }
    }
}

fn header(benchmark: &Benchmark) -> Header {
    let label = Clause::Label(benchmark.name.into());
    let clauses = match benchmark.rounds {
        Rounds::Count(count) => Vec::from([Clause::Rounds(count)]),
        Rounds::Ladder(rungs) => Vec::from([Clause::Scheme(rungs.into())]),
        Rounds::Amrap(minutes) => {
            Vec::from([Clause::Amrap, Clause::Total(Millis::from_secs(minutes * 60))])
        }
    };
    Header::of(clauses.into_iter().chain([label]).map(|it| Span::default().holding(it)))
}

/// One round of `benchmark`, at the load that `named` has, if any.
fn steps(benchmark: &Benchmark, named: &Exercise) -> Vec<StepClause> {
    let own_load = named.fields().find(|it| matches!(it, Field::Load(_)));
    let steps = benchmark.steps.iter().map(|&(dose, name, pounds)| {
        let work = match dose {
            Dose::Reps(reps) => Some(Field::Reps(reps.into())),
            Dose::Meters(meters) => Some(Field::Distance(Quantity::new(
                Amount::from(meters).into(),
                LengthUnit::Meters,
            ))),
            Dose::Mile => Some(Field::Distance(Length::new(1, LengthUnit::Miles).into())),
            Dose::Rung => None,
        };
        let load = pounds.map(|(men, women)| {
            let pair = labelled_pair(Division::Men, men.into(), women.into());
            own_load.unwrap_or(Field::Load(Quantity::new(pair, LoadUnit::Pounds)))
        });
        let fields = work.into_iter().chain(load).map(|it| Span::default().holding(it)).collect();
        let description = catalogue::describe(name);
        Exercise {
            span: named.span,
            name: name.into(),
            is_literal: true,
            description,
            fields,
            ..Exercise::default()
        }
        .into()
    });
    steps.collect()
}
