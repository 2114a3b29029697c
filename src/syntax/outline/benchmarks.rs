//! Spells out a named workout that is a part of another: `5 rounds of Cindy`, `Then Annie`.

use alloc::string::String;
use alloc::vec::Vec;

use super::entry::{Entry, EntryKind};
use super::tree::{Lead, Margin};
use crate::catalogue;
use crate::catalogue::benchmarks::{Benchmark, Dose, Rounds};
use crate::program::{Amount, Division, LengthUnit, LoadUnit, Millis, Quantity};
use crate::syntax::atoms::labelled_pair;
use crate::syntax::claim::{Claim, Harmless, Remark};
use crate::syntax::clauses::{Clause, Exercise, Field, Header, StepClause, Style};
use crate::syntax::span::Span;

pub fn spell_out(entries: &mut [Entry], margin: &mut Margin) {
    let mut latest = None;
    for index in 0..entries.len() {
        let entry = &entries[index];
        let Some(named) = StepClause::only(entry.any_steps()) else { continue };
        let Some(benchmark) = named.benchmark() else { continue };
        let counts_rounds =
            |it: &Header| it.count().is_some() && !it.is_compact() && !it.has_reps();
        let (previous, next) = (entries[..index].last(), entries.get(index + 1));
        let is_last = next.is_none_or(|it| it.place.is_introduced() || it.is_rest());
        let is_alone =
            is_last || next.is_some_and(|it| it.place.layout.after_gap && it.header().is_none());
        let above = previous.and_then(Entry::lone_header).filter(|_| is_alone);
        let is_counted = entry.header().or(above).is_some_and(counts_rounds);
        let is_led = matches!(entry.place.lead, Some(Lead::Then | Lead::BuyIn | Lead::CashOut));
        // `"Fran"`, `Rest 5 min`, `"Grace"`
        let opens = previous.is_none()
            || entry.place.heading.is_some()
            || above.map_or(entry.place.layout.after_gap, |it| !it.repeats());
        let follows_one =
            latest.is_some_and(|it| it + 2 == index) && previous.is_some_and(Entry::is_rest);
        let is_in_a_row = (opens && next.is_some_and(Entry::is_rest)) || (follows_one && is_last);
        let is_whole = entry.header().is_none() && (is_in_a_row || (is_alone && is_led));
        let has_equal_rounds = !matches!(benchmark.rounds, Rounds::Ladder(_));
        if !(is_whole || (is_counted && has_equal_rounds)) {
            continue;
        }
        latest = (!is_counted).then_some(index);
        let (span, text) = (named.name_span, named.name.clone());
        let label = Clause::Label(benchmark.name.into());
        let text = if is_counted { text } else { String::new() };
        margin.remarks.push(Remark { span, text, claim: Claim::Harmless(Harmless::Label) });
        margin.remarks.extend(named.remarks.iter().cloned());
        let steps = steps(benchmark, named.span);
        match &mut entries[index].kind {
            // Like sets, it is one step of any loop around it.
            EntryKind::Header(header, body) => (header.style, *body) = (Style::Sets, steps),
            kind if is_counted => *kind = EntryKind::Steps(steps),
            kind => *kind = EntryKind::Header(header(benchmark, label), steps),
        }
    }
}

fn header(benchmark: &Benchmark, label: Clause) -> Header {
    let clauses = match benchmark.rounds {
        Rounds::Count(count) => Vec::from([Clause::Rounds(count)]),
        Rounds::Ladder(rungs) => Vec::from([Clause::Scheme(rungs.into())]),
        Rounds::Amrap(minutes) => {
            Vec::from([Clause::Amrap, Clause::Total(Millis::from_secs(minutes * 60))])
        }
    };
    Header::of(clauses.into_iter().chain([label]).map(|it| Span::default().holding(it)))
}

/// One round of `benchmark`, whose name is at `span`.
fn steps(benchmark: &Benchmark, span: Span) -> Vec<StepClause> {
    let steps = benchmark.steps.iter().map(|&(dose, name, pounds)| {
        let work = match dose {
            Dose::Reps(reps) => Some(Field::Reps(reps.into())),
            Dose::Meters(meters) => Some(Field::Distance(Quantity::new(
                Amount::from(meters).into(),
                LengthUnit::Meters,
            ))),
            Dose::Rung => None,
        };
        let load = pounds.map(|(men, women)| {
            Field::Load(Quantity::new(
                labelled_pair(Division::Men, men.into(), women.into()),
                LoadUnit::Pounds,
            ))
        });
        let fields = work.into_iter().chain(load).map(|it| Span::default().holding(it)).collect();
        let description = catalogue::describe(name);
        Exercise {
            span,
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
