//! Compares a script with the text that it was made from, and reports each difference.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::difference::Difference;
use super::left_out::left_out;
use super::matching::Matching;
use super::misplaced::Matched;
use super::needs::{self, Item, ItemKind};
use super::second_opinion::{SecondOpinion, versions};
use super::source::{self, Phrase};
use crate::catalogue::benchmarks;
use crate::program::{Program, limits};
use crate::reading::{Diagnostic, ParseError, Parsed, Spans, locate};
use crate::{script, sort};

/// How many items and numbers the programs of one script may have in all.
const MOST_COMPARED: usize = 20_000;

/// How a script differs from the text that it was made from. If both lists are empty, the script
/// and the text have the same amounts and movements, though the script may nest them wrongly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// What the script runs, and the text neither has nor implies. The spans are in the script.
    pub not_in_source: Vec<Diagnostic>,
    /// What the text has, and the script lacks or does not run. The spans are in the text.
    pub left_out: Vec<Diagnostic>,
}

/// Compares a `script` with the `text` that it was made from, on all its days and levels.
///
/// ```
/// let text = "3 rounds, 12 min cap\n400m run\n10 burpees";
/// let found = wodloop::compare("(3)\n  400m run\n  10 burpees 20kg", text)?;
/// assert_eq!(found.not_in_source[0].message, "the text does not give this load");
/// assert_eq!(&text[found.left_out[0].span.clone()], "12 min");
/// # Ok::<(), wodloop::ParseError>(())
/// ```
///
/// # Errors
/// If the script has errors, or the text is longer than [`limits::SOURCE_BYTES`].
pub fn compare(script: &str, text: &str) -> Result<Comparison, ParseError> {
    script::parse(script)?.compare(script, text)
}

pub fn check_size(text: &str) -> Result<(), ParseError> {
    if text.len() > limits::SOURCE_BYTES { Err(refusal(Difference::TextTooLong)) } else { Ok(()) }
}

pub fn refusal(cause: Difference) -> ParseError {
    ParseError { diagnostics: locate(Vec::from([(0..0, cause)]), "") }
}

impl Parsed {
    /// Like [`compare`], without parsing again. `script` is the script that this was parsed from.
    ///
    /// # Errors
    /// If the text is longer than [`limits::SOURCE_BYTES`], or the script is far longer.
    pub fn compare(&self, script: &str, text: &str) -> Result<Comparison, ParseError> {
        check_size(text)?;
        let (mut all, mut size) = (Vec::new(), 0);
        for version in versions(self) {
            let items = items_of(version.program);
            size += items.iter().map(Item::size).sum::<usize>();
            if size > MOST_COMPARED {
                return Err(refusal(Difference::ScriptTooLong));
            }
            all.push(Matched { version, items, found: Vec::new() });
        }
        let (phrases, opinion) =
            (with_classics(source::phrases(text), text), SecondOpinion::of(text));
        let mut matching = Matching::new(&phrases);
        all.iter_mut().for_each(|it| it.found = matching.run(&it.items));
        all.iter_mut().for_each(|it| it.check(&matching, &opinion));
        // Notes come last, so that none takes a number that another level runs.
        self.match_notes(&all, &mut matching);
        matching.excuse_repeats();
        Ok(Comparison {
            not_in_source: not_in_source(&all, script),
            left_out: locate(left_out(matching, &all, &opinion), text),
        })
    }

    fn match_notes(&self, all: &[Matched<'_>], matching: &mut Matching<'_>) {
        for (item, found) in all.iter().flat_map(|it| it.items.iter().zip(&it.found)) {
            if let ItemKind::Note(note) = &item.kind {
                matching.note(note, found.place);
            }
        }
        // The words of a day stand at the first step of that day, or of the next that has work.
        let mut with_work = 0;
        for day in &self.days {
            let next =
                all.get(all.partition_point(|it| it.version.day.0 < with_work)).or(all.last());
            let place = next.and_then(|it| it.found.first()).map_or(0, |it| it.place);
            day.notes.iter().chain([&day.name]).for_each(|it| matching.note(it, place));
            with_work += usize::from(day.workout.is_some());
        }
    }
}

fn not_in_source(all: &[Matched<'_>], script: &str) -> Vec<Diagnostic> {
    let mut lacks = Vec::new();
    for Matched { version, items, found } in all {
        for (Item { path, .. }, found) in items.iter().zip(found) {
            // One is enough to send a reader to the line.
            lacks.extend(
                found
                    .lacks
                    .first()
                    .map(|&lack| (header_or_step(version.spans, path, script), lack, path)),
            );
        }
    }
    sort::by_key(&mut lacks, |it| (it.0.start, it.0.end));
    // The lines that levels share are compared with each of them.
    lacks.dedup_by(|a, b| (&a.0, a.1) == (&b.0, b.1) && (!a.0.is_empty() || a.2 == b.2));
    let found = lacks
        .iter()
        .zip(0..)
        .map(|(it, count)| (it.0.clone(), Difference::NotInSource(it.1, count)));
    let located = locate(found.collect(), script).into_iter().zip(&lacks);
    located
        .map(
            |(diagnostic, it)| {
                if it.2.is_empty() { diagnostic } else { diagnostic.about(it.2.clone()) }
            },
        )
        .collect()
}

fn items_of(program: &Program) -> Vec<Item> {
    let workout = program.to_workout();
    let note = |text: String| Item { kind: ItemKind::Note(text), ..Item::default() };
    let above = workout.title.into_iter().chain(workout.level.map(|it| it.name));
    let converted = workout
        .conversions
        .iter()
        .map(|it| Item { kind: ItemKind::Targets(it.other.to_string()), ..Item::default() });
    let statements = needs::items(&workout.statements);
    above
        .map(note)
        .chain(statements)
        .chain(converted)
        .chain(workout.notes.into_iter().map(note))
        .collect()
}

/// The first line of the statement at `path`, if it is written in `script`.
fn header_or_step(spans: &Spans, path: &[usize], script: &str) -> Range<usize> {
    let span = spans.get(path).filter(|it| script.get(it.clone()).is_some()).unwrap_or(0..0);
    span.start..span.start + script[span.clone()].find(['\n', '\r']).unwrap_or(span.len())
}

/// Puts after the name of a classic all that it stands for, unless the text spells that out.
fn with_classics(phrases: Vec<Phrase>, text: &str) -> Vec<Phrase> {
    let (mut all, mut ids) = (Vec::new(), Vec::from_iter(phrases.iter().flat_map(Phrase::ids)));
    sort::by(&mut ids, Ord::cmp);
    for mut phrase in phrases {
        let words = text[phrase.bytes.clone()].split(|c: char| !c.is_alphabetic());
        let classic = words.chain([&text[phrase.bytes.clone()]]).find_map(benchmarks::benchmark);
        phrase.name_words.retain(|_| classic.is_none());
        let bytes = phrase.bytes.clone();
        all.push(phrase);
        let implied = classic.map(|(_, script)| source::phrases(script)).unwrap_or_default();
        let (written, unwritten): (Vec<_>, Vec<_>) =
            implied.iter().flat_map(Phrase::ids).partition(|it| ids.binary_search(it).is_ok());
        if written.len() <= unwritten.len() {
            all.extend(implied.into_iter().map(|it| Phrase {
                bytes: bytes.clone(),
                is_implied: true,
                ..it
            }));
        }
    }
    all
}
