//! Drops a line that only sums up those below: `Front squat 4x2` above `Every 2:00 x 4`.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::Margin;
use crate::catalogue::Description;
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Clause, Exercise, Field, Header, StepClause, Style, has};
use crate::program::{Goal, Value};

const RESTATEMENT: Claim = Claim::Harmless(Harmless::Restatement);

/// The detail of a summary is looked for in no more lines than this.
const LONGEST_DETAIL: usize = 12;

/// Sets of one lift that say nothing else.
struct Summary<'a> {
    lift: &'a Exercise,
    sets: usize,
    reps: Value<u32>,
}

pub fn drop(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept = Vec::with_capacity(entries.len());
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        let below = entries.as_slice();
        let captions =
            below.iter().take(2).take_while(|it| it.is_tight() && is_a_caption(it)).count();
        let detail = Summary::of(&entry).and_then(|it| it.first_of_detail(&below[captions..]));
        match (detail.map(|it| it.name.is_empty()), &mut entry.kind) {
            (Some(true), EntryKind::Header(header, lift)) if captions == 0 => {
                // The sets below still need its name.
                header.clauses.iter().for_each(|it| margin.claim(it.span, RESTATEMENT));
                margin.remarks.append(&mut header.remarks);
                entry.kind = EntryKind::Steps(mem::take(lift));
                kept.push(entry);
            }
            (Some(false), _) => {
                let lines = [entry.place.span]
                    .into_iter()
                    .chain(entries.by_ref().take(captions).map(|it| it.place.span));
                margin.remarks.extend(lines.map(|line| page.read(line).remark(RESTATEMENT)));
                entries.as_mut_slice()[0].inherit(entry.place);
            }
            _ => kept.push(entry),
        }
    }
    kept
}

fn is_a_caption(entry: &Entry) -> bool {
    entry
        .steps()
        .and_then(StepClause::only)
        .is_some_and(|it| it.fields.is_empty() && it.description.is_known())
}

impl<'a> Summary<'a> {
    fn of(entry: &'a Entry) -> Option<Self> {
        let EntryKind::Header(header, body) = &entry.kind else { return None };
        let lift = StepClause::only(body)
            .filter(|it| it.fields.is_empty() && it.description.is_known())?;
        let [sets, reps] = &header.clauses[..] else { return None };
        let (&Clause::Sets(sets), &Clause::Each(Field::Reps(reps))) = (&sets.value, &reps.value)
        else {
            return None;
        };
        (header.style == Style::Sets).then_some(Self { lift, sets: sets as usize, reps })
    }

    /// The first exercise of the lines `below`, if they spell it out.
    fn first_of_detail(&self, below: &'a [Entry]) -> Option<&'a Exercise> {
        let (first, others) = below
            .split_first()
            .filter(|(first, _)| first.place.lead.is_none() && first.place.heading.is_none())?;
        let lines = || {
            [first]
                .into_iter()
                .chain(others.iter().take(LONGEST_DETAIL).take_while(|it| it.is_tight()))
        };
        let mut exercises = lines().flat_map(Entry::any_steps).filter_map(StepClause::exercise);
        let exercise = exercises.clone().next().filter(|it| self.may_be_of(it))?;
        let mut headers = lines().map_while(Entry::header).peekable();
        let agrees = if headers.peek().is_none() {
            let is_a_set =
                |it: &Exercise| it.name.is_empty() && it.has_load() && it.reps() == Some(self.reps);
            exercises.by_ref().take_while(|it| is_a_set(it)).count() == self.sets
        } else {
            let is_a_complex = self.lift.name.contains(['+', '&']);
            let has_its_reps = is_a_complex
                || exercise.reps() == Some(self.reps)
                || headers
                    .clone()
                    .any(|it| has!(it, &Clause::RepMax(reps) if self.reps == reps.into()));
            has_its_reps && headers.any(|it| self.is_spelled_out_by(it, first.is_tight()))
        };
        agrees.then_some(exercise)
    }

    /// Whether `exercise` is its lift, or the first of its complex.
    fn may_be_of(&self, exercise: &Exercise) -> bool {
        let (own, other) = (self.lift.description, exercise.description);
        let is_a_kind =
            |a: Description, b: Description| b.entry.is_some_and(|it| a.is_kind_of(it.id()));
        let is_in_complex = self.lift.name.contains(['+', '&']) && other.takes_a_load();
        exercise.name.is_empty() || is_in_complex || is_a_kind(own, other) || is_a_kind(other, own)
    }

    /// One set stands for the heaviest of any number.
    fn is_spelled_out_by(&self, header: &Header, is_tight: bool) -> bool {
        let is_for_a_lift = header.is_emom()
            || header.goal() == Some(Goal::Load)
            || (has!(header, Clause::Sets(_)) && header.style == Style::English);
        is_for_a_lift && (header.passes() == Some(self.sets) || (self.sets == 1 && is_tight))
    }
}
