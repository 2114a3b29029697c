//! Compares a script with the text that it was made from, and words what differs.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::matching::{Fate, Lack, Matching};
use super::needs::{self, Item, ItemKind, Role};
use super::source::{self, Phrase, Signs};
use crate::catalogue::{Description, benchmarks};
use crate::program::{Program, limits};
use crate::reading::{
    Diagnostic, Explanation, Finding, ParseError, Parsed, Severity, StatementSpan, locate,
};
use crate::{script, sort};

/// How a script differs from the text that it was made from. With no warnings, each amount and
/// movement of the one is in the other. They may still be nested wrongly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// What the script runs, and the text neither has nor implies. Their places are in the script.
    pub not_in_source: Vec<Diagnostic>,
    /// What the text has, and the script lacks or does not run. Their places are in the text.
    pub left_out: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq)]
enum Difference {
    TooLong,
    NotInSource(Lack),
    Amount,
    Movement,
    OnlyANote,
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
    let refusal =
        || ParseError { diagnostics: locate(Vec::from([(0..0, Difference::TooLong)]), "") };
    if text.len() > limits::SOURCE_BYTES { Err(refusal()) } else { Ok(()) }
}

impl Parsed {
    /// Like [`compare`], for a `script` that has been read as this.
    ///
    /// # Errors
    /// If the text is longer than [`limits::SOURCE_BYTES`].
    pub fn compare(&self, script: &str, text: &str) -> Result<Comparison, ParseError> {
        check_size(text)?;
        let phrases = with_classics(source::phrases(text), text);
        let (mut matching, mut notes, mut lacks) =
            (Matching::new(&phrases), Vec::new(), Vec::new());
        for (program, spans) in self.programs() {
            let items = items_of(program);
            let (own, places) = matching.run(&items);
            lacks.extend(own.into_iter().map(|(index, lack)| {
                let path = items[index].path.clone();
                (header_or_step(spans, &path, script), Difference::NotInSource(lack), path)
            }));
            notes.extend(items.into_iter().zip(places));
        }
        // Notes come last, so that none takes a number that another level runs.
        let mut latest = 0;
        for (Item { kind, .. }, place) in notes {
            latest = place;
            if let ItemKind::Note(note) = kind {
                matching.note(&note, place);
            }
        }
        let of_days = self.days.iter().flat_map(|it| it.notes.iter().chain([&it.name]));
        of_days.for_each(|it| matching.note(it, latest));

        sort::by_key(&mut lacks, |it| (it.0.start, it.0.end));
        // The lines that levels share are compared with each of them.
        lacks.dedup_by(|a, b| (&a.0, a.1) == (&b.0, b.1) && (!a.0.is_empty() || a.2 == b.2));
        let mut not_in_source = Vec::new();
        let located = locate(
            Vec::from_iter(lacks.iter().enumerate().map(|(at, it)| (it.0.clone(), Nth(at, it.1)))),
            script,
        );
        for (diagnostic, (.., path)) in located.into_iter().zip(lacks) {
            not_in_source.push(diagnostic.about(path));
        }
        Ok(Comparison { not_in_source, left_out: locate(left_out(&matching, text), text) })
    }

    /// Each level of each day.
    fn programs(&self) -> Vec<(&Program, &[StatementSpan])> {
        match (&self.days[..], &self.levels[..]) {
            ([], []) => Vec::from([(&self.program, &self.spans[..])]),
            ([], levels) => levels.iter().map(|it| (&it.program, &it.spans[..])).collect(),
            (days, _) => days.iter().flat_map(|it| &it.workout).flat_map(Self::programs).collect(),
        }
    }
}

fn items_of(program: &Program) -> Vec<Item> {
    let workout = program.to_workout();
    let note = |text: String| Item { kind: ItemKind::Note(text), ..Item::default() };
    let above = workout.title.into_iter().chain(workout.level.map(|it| it.name));
    let converted =
        workout.conversions.iter().map(|it| alloc::format!("{} {}", it.written, it.other));
    let below = workout.notes.into_iter().chain(converted);
    above.map(note).chain(needs::items(&workout.statements)).chain(below.map(note)).collect()
}

/// The first line of the statement at `path`, if it is written in `script`.
fn header_or_step(spans: &[StatementSpan], path: &[usize], script: &str) -> Range<usize> {
    let span = StatementSpan::find(spans, path)
        .filter(|it| script.get(it.clone()).is_some())
        .unwrap_or(0..0);
    span.start..span.start + script[span.clone()].find(['\n', '\r']).unwrap_or(span.len())
}

/// Puts after the name of a classic all that it stands for, unless the text spells that out.
fn with_classics(phrases: Vec<Phrase>, text: &str) -> Vec<Phrase> {
    let (mut all, mut ids) = (Vec::new(), Vec::from_iter(phrases.iter().flat_map(Phrase::ids)));
    sort::by(&mut ids, Ord::cmp);
    for phrase in phrases {
        let words = text[phrase.bytes.clone()].split(|c: char| !c.is_alphabetic());
        let classic = words.chain([&text[phrase.bytes.clone()]]).find_map(benchmarks::benchmark);
        all.push(phrase);
        let implied = classic.map(|(_, script)| source::phrases(script)).unwrap_or_default();
        let (written, unwritten): (Vec<_>, Vec<_>) =
            implied.iter().flat_map(Phrase::ids).partition(|it| ids.binary_search(it).is_ok());
        if written.len() <= unwritten.len() {
            all.extend(implied.into_iter().map(|it| Phrase { bytes: 0..0, ..it }));
        }
    }
    all
}

fn left_out(matching: &Matching<'_>, text: &str) -> Vec<(Range<usize>, Difference)> {
    let (mut found, read) = (Vec::new(), ReadAsWork::of(text));
    for (at, phrase) in matching.phrases.iter().enumerate().filter(|it| !it.1.is_implied()) {
        let numbers = || phrase.numbers.iter().zip(&matching.fates[at]).filter(|it| it.0.1.counts);
        let lost = Vec::from_iter(numbers().filter(|it| *it.1 == Fate::Unused).map(|it| &it.0.0));
        let is_lost = |it: &Description| {
            (it.is_plain
                || !phrase.signs.has(Signs::CLOCK)
                    && numbers().any(|it| matches!(it.1, Fate::Run(_))))
                && it.entry.is_some_and(|it| !matching.ids.contains(&it.id()))
        };
        let lacks_a_movement =
            matching.is_named[at] != Fate::Noted && phrase.movements.iter().any(is_lost);
        let is_run = |fate: &Fate| matches!(fate, Fate::Run(_));
        let is_plain = !phrase.line_signs.has(Signs::TALK)
            && (!phrase.movements.is_empty() || phrase.signs.has(Signs::HEADERS.and(Signs::REST)))
            && !phrase.signs.has(Signs::HEADING)
            && numbers().next().is_some();
        // `Back squat 5x3` and `Squats 12 min` may head the lines that spell them out.
        let is_spelled_out = |it: &Description| {
            !it.is_endurance() && it.family().is_some_and(|it| matching.families.contains(&it))
        };
        let is_a_heading = numbers().all(|it| it.0.0.start > phrase.bytes.start)
            && phrase.movements.iter().any(is_spelled_out);
        let is_only_a_note = is_plain
            && !is_a_heading
            && !matching.fates[at].iter().any(is_run)
            && !is_run(&matching.is_named[at])
            && read.holds(phrase.bytes.start);
        found.extend(match (lost.first().zip(lost.last()), lacks_a_movement) {
            (_, true) => Some((phrase.bytes.clone(), Difference::Movement)),
            (Some((first, last)), _) => {
                Some((first.start..last.end.max(first.end), Difference::Amount))
            }
            _ => is_only_a_note.then(|| (phrase.bytes.clone(), Difference::OnlyANote)),
        });
    }
    found
}

/// The stretches of a text that the English reader runs at its default level, in order. All of a
/// text that it cannot read is taken for one.
struct ReadAsWork(Vec<Range<usize>>);

impl ReadAsWork {
    fn of(text: &str) -> Self {
        let Ok(parsed) = script::parse(text) else {
            return Self(Vec::from_iter(Some(0..text.len())));
        };
        let days = parsed.days.iter().flat_map(|it| &it.workout).chain([&parsed]);
        let mut spans = Vec::from_iter(days.flat_map(|it| &it.spans).map(|it| it.span.clone()));
        sort::by_key(&mut spans, |it| it.start);
        Self(spans)
    }

    fn holds(&self, byte: usize) -> bool {
        self.0[..self.0.partition_point(|it| it.start <= byte)]
            .last()
            .is_some_and(|it| it.contains(&byte))
    }
}

/// A difference that equals no other, so that two at one place both stay.
#[derive(Clone, Copy, PartialEq)]
struct Nth(usize, Difference);

impl Finding for Nth {
    fn explain(self) -> Explanation {
        self.1.explain()
    }
}

impl Finding for Difference {
    fn explain(self) -> Explanation {
        let left_out =
            |message: &'static str, help| (Severity::Warning, "left-out", Cow::from(message), help);
        let lack = match self {
            Self::TooLong => {
                return (
                    Severity::Error,
                    "too-long",
                    "the text is longer than 64 KiB".into(),
                    "give a day or a week at a time",
                );
            }
            Self::Amount => {
                return left_out(
                    "the script lacks this amount",
                    "run it as it is written, or keep it in a note",
                );
            }
            Self::Movement => {
                return left_out(
                    "the script lacks this movement",
                    "run it under this name, or keep it in a note",
                );
            }
            Self::OnlyANote => {
                return left_out(
                    "the script keeps this only as a note",
                    "run it, as it is a plain step or header",
                );
            }
            Self::NotInSource(lack) => lack,
        };
        let what = match lack {
            Lack::Name => "movement",
            Lack::Rest | Lack::Number(Role::Rest) => "rest",
            Lack::Number(Role::Reps) => "count of reps",
            Lack::Number(Role::Calories) => "count of calories",
            Lack::Number(Role::Distance) => "distance",
            Lack::Number(Role::Time | Role::Note) => "time",
            Lack::Number(Role::Load) => "load",
            Lack::Number(Role::Height) => "height",
            Lack::Number(Role::Target) => "target",
            Lack::Number(Role::Rounds) => "count of rounds",
            Lack::Number(Role::Ladder) => "ladder",
            Lack::Number(Role::Amrap) => "AMRAP",
            Lack::Number(Role::Interval) => "interval",
            Lack::Number(Role::Cap) => "cap",
            Lack::Number(Role::Team) => "size of team",
        };
        let help = "write it with the text's own words, numbers and units, or leave it out";
        (
            Severity::Warning,
            "not-in-source",
            ["the text does not give this ", what].concat().into(),
            help,
        )
    }
}
