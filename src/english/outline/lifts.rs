//! Gives sets that name no movement the lift above them: `5 @ 65%` under `Back Squat`.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::headings;
use super::tree::Heading;
use crate::catalogue::{self, Loading};
use crate::english::atoms::Page;
use crate::english::clauses::{self, Clause, Exercise, Field, Header, StepClause, Style, has};
use crate::lex::span::Spanned;

/// The latest movement that was named.
struct Lift {
    /// Its name, and of a caption also all that is said of it.
    exercise: Exercise,
    /// It stands alone, on a line or in a heading, and says no amount of work.
    is_a_caption: bool,
    /// Where its line is among the entries, until sets have taken its place.
    line: Option<usize>,
}

pub fn hand_on(page: &Page<'_>, entries: Vec<Entry>) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut lift: Option<Lift> = None;
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        if let Some(heading) = entry.place.heading {
            lift = Lift::in_heading(page, heading);
        }
        let needs_body = entry.lone_header().is_some_and(|it| {
            lift.as_ref().is_some_and(|lift| lift.suits(it))
                && !entry.has_children
                && !entries.as_slice().first().is_some_and(is_a_body)
        });
        let line = entry
            .steps()
            .and_then(StepClause::only)
            .filter(|it| !it.has_work())
            .map(|_| kept.len());
        let span = entry.place.span;
        let mut caption = None;
        if let EntryKind::Header(_, steps) | EntryKind::Steps(steps) = &mut entry.kind {
            steps.extend(needs_body.then(|| Exercise { span, ..Exercise::default() }.into()));
            for exercise in steps.iter_mut().filter_map(|it| it.options_mut().first_mut()) {
                match &mut lift {
                    Some(lift) if needs_body || lift.is_of(exercise) => {
                        lift.give_to(exercise);
                        caption = caption.or(lift.line.take());
                    }
                    _ => lift = Lift::of(exercise, line),
                }
            }
        }
        kept.push(entry);
        if let Some(index) = caption {
            let place = kept.remove(index).place;
            kept[index].inherit(place);
        }
    }
    kept
}

/// Whether `entry` may be the work of a header right above it.
fn is_a_body(entry: &Entry) -> bool {
    let is_apart = entry.place.is_introduced() || entry.place.is_lettered;
    !is_apart && entry.steps().is_some_and(|steps| steps.iter().any(StepClause::is_bare))
}

impl Lift {
    /// `line` is where it stands, if it is a caption.
    fn of(named: &Exercise, line: Option<usize>) -> Option<Self> {
        let mut exercise = Exercise::default();
        match line {
            _ if named.name.is_empty() || (named.description.is_endurance() && line.is_none()) => {
                return None;
            }
            Some(_) => exercise = named.clone(),
            None => exercise.name_after(named),
        }
        Some(Self { exercise, is_a_caption: line.is_some(), line })
    }

    fn in_heading(page: &Page<'_>, heading: Spanned<Heading>) -> Option<Self> {
        let name = headings::label(page, heading);
        let description = catalogue::describe(&name);
        let exercise = Exercise { name, description, ..Exercise::default() };
        description.is_plain.then_some(Self { exercise, is_a_caption: true, line: None })
    }

    /// Whether `header`, which has no steps, gives sets of it.
    fn suits(&self, header: &Header) -> bool {
        let is_of_sets =
            header.style == Style::Sets || has!(header, Clause::Sets(_) | Clause::RepMax(_));
        let is_named = self.is_a_caption && self.exercise.description.is_known();
        header.has_reps() && !self.exercise.description.is_endurance() && (is_of_sets || is_named)
    }

    /// Whether `set` names nothing, and is one of this lift.
    fn is_of(&self, set: &Exercise) -> bool {
        let description = self.exercise.description;
        if description.is_endurance() {
            return set.name.is_empty()
                && (set.list().is_some()
                    || set.fields().any(|it| matches!(it, Field::Distance(_))));
        }
        let is_a_set = set.name.is_empty()
            && set.reps().is_some()
            && set.fields().all(|it| matches!(it, Field::Reps(_) | Field::Load(_)));
        is_a_set
            && match set.has_load() {
                true => self.is_a_caption || description.loading() != Some(Loading::Unloaded),
                false => self.is_a_caption && description.is_known(),
            }
    }

    fn give_to(&mut self, set: &mut Exercise) {
        let lift = &mut self.exercise;
        set.name_after(lift);
        set.remarks.append(&mut lift.remarks);
        set.doubts.extend(mem::take(&mut lift.doubts));
        // What the set says itself comes later, and so counts.
        if !(set.has_load() && lift.has_load()) {
            set.fields.splice(..0, lift.fields.iter().copied());
            set.details.splice(..0, lift.details.iter().cloned());
        }
        clauses::doubt_many_reps(set);
    }
}
