//! Runs the English reader on the source text, as a second opinion for the check of a translation.
//!
//! The reader may be wrong, so it never decides what a script must run. It only says which lines
//! read plainly as work, and on which day and level.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::needs::{self, Item, ItemKind, Role};
use super::quantities::Sense;
use super::source::Phrase;
use crate::program::Program;
use crate::reading::{Diagnostic, Parsed, Spans};
use crate::{script, sort};

/// One level of one day of a script or a text.
pub struct Version<'a> {
    /// The number of its day from 0, and that day's name if the text has days.
    pub day: (usize, Option<&'a str>),
    /// Whether it is the level that runs if none is chosen.
    pub is_default: bool,
    pub program: &'a Program,
    pub warnings: &'a [Diagnostic],
    pub spans: &'a Spans,
}

/// Each level of each day that has work.
pub fn versions(parsed: &Parsed) -> Vec<Version<'_>> {
    let named = parsed.days.iter().filter_map(|it| Some((Some(&*it.name), it.workout.as_ref()?)));
    let mut all = Vec::new();
    for (number, (name, workout)) in
        named.chain(parsed.days.is_empty().then_some((None, parsed))).enumerate()
    {
        let levels = workout.levels.iter().map(|it| (&it.program, &it.warnings, &it.spans));
        let only = workout.levels.is_empty().then_some((
            &workout.program,
            &workout.warnings,
            &workout.spans,
        ));
        all.extend(levels.chain(only).map(|(program, warnings, spans)| Version {
            day: (number, name),
            is_default: program.level() == workout.program.level(),
            program,
            warnings,
            spans,
        }));
    }
    all
}

/// One level of one day, as the reader has it.
pub struct Reading {
    pub day: (usize, Option<String>),
    pub level: Option<String>,
    pub is_default: bool,
    /// Its movements that it has no doubt of, each with its bytes, in the order of the text.
    pub steps: Vec<(Range<usize>, Item)>,
}

#[derive(Default)]
pub struct SecondOpinion {
    pub readings: Vec<Reading>,
    /// The outermost statements at the default levels, in order. All of a text that the reader
    /// cannot read is taken for one.
    statements: Vec<Range<usize>>,
    /// The length of each cap at those levels.
    pub caps: Vec<Sense>,
}

impl SecondOpinion {
    pub fn of(text: &str) -> Self {
        let mut opinion = Self::default();
        let Ok(parsed) = script::parse(text) else {
            opinion.statements.push(0..text.len());
            return opinion;
        };
        for Version { day, is_default, program, warnings, spans } in versions(&parsed) {
            let (items, spans) = (needs::items(&program.to_workout().statements), spans.all());
            if is_default {
                opinion.statements.extend(spans.iter().map(|it| it.span.clone()));
                let caps = items
                    .iter()
                    .flat_map(|it| &it.needs)
                    .filter(|it| matches!(it.role, Role::Cap | Role::Clock));
                opinion.caps.extend(caps.flat_map(|it| &it.senses));
            }
            let (spans, mut doubted) =
                (Spans::from(spans), Vec::from_iter(warnings.iter().flat_map(|it| &it.path)));
            sort::by(&mut doubted, Ord::cmp);
            let is_sure = |it: &Item| {
                matches!(it.kind, ItemKind::Movement(_))
                    && doubted.binary_search(&&it.path).is_err()
            };
            let mut steps = Vec::from_iter(
                items.into_iter().filter(is_sure).filter_map(|it| Some((spans.get(&it.path)?, it))),
            );
            sort::by_key(&mut steps, |it| it.0.start);
            let level = program.level().map(|it| it.name.clone());
            opinion.readings.push(Reading {
                day: (day.0, day.1.map(Into::into)),
                level,
                is_default,
                steps,
            });
        }
        sort::by_key(&mut opinion.statements, |it| it.start);
        opinion
    }

    /// Whether `byte` is in a statement that is run at a default level.
    pub fn runs(&self, byte: usize) -> bool {
        let before = &self.statements[..self.statements.partition_point(|it| it.start <= byte)];
        before.last().is_some_and(|it| it.contains(&byte))
    }

    /// The step of a default level that `byte` is in.
    pub fn step_at(&self, byte: usize) -> Option<&(Range<usize>, Item)> {
        self.readings.iter().filter(|it| it.is_default).find_map(|it| it.step_at(byte))
    }
}

impl Reading {
    /// The step that `phrase` ends in. It may begin with the name of a day or a level.
    pub fn step_in(&self, phrase: &Phrase) -> Option<&(Range<usize>, Item)> {
        self.step_at(phrase.bytes.end.checked_sub(1)?)
    }

    pub fn step_at(&self, byte: usize) -> Option<&(Range<usize>, Item)> {
        self.steps[..self.steps.partition_point(|it| it.0.start <= byte)]
            .last()
            .filter(|it| it.0.contains(&byte))
    }
}
