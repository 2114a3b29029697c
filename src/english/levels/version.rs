//! What one level does at one place of a script.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::catalogue::tiers::is_rx;
use crate::english::atoms::Atoms;
use crate::english::clauses::{Clause, Header, Line, LineKind, Standard, StepClause, has};
use crate::lex::kind::Kind;
use crate::lex::text;
use crate::program::Division;

/// What the label of a level may say beside the keywords for one.
const LABEL_WORDS: &[&str] = &[
    "fitness",
    "performance",
    "comp",
    "athlete",
    "athletes",
    "division",
    "track",
    "wod",
    "workout",
];

#[derive(Clone, Debug)]
pub struct Version {
    /// As written, less any word for a division.
    pub name: String,
    pub division: Option<Division>,
    /// Its label may also be the heading of further work, as `Group B` may, or its end is unclear.
    pub is_doubtful: bool,
    /// Its lines, from its label on if it has one.
    pub lines: Range<usize>,
}

/// How much of a workout some lines say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Loads,
    /// Other steps under the same header.
    Steps,
    Whole,
}

impl Version {
    pub fn new(name: impl Into<String>, lines: Range<usize>) -> Self {
        Self { name: name.into(), division: None, is_doubtful: false, lines }
    }

    /// The version that the `label` at `index` opens, with no lines yet.
    pub fn labelled(label: Atoms<'_>, index: usize) -> Self {
        let mut version = Self::new(String::new(), index..index + 1);
        let mut words =
            label.trimmed(|it| it.is_punctuation() || matches!(it, Kind::Pipe | Kind::Ellipsis));
        let is_other = |it: Atoms<'_>| {
            matches!(it.peek(), Kind::Other | Kind::Common | Kind::Section | Kind::Manner)
                && it.written().len() > 1
                && !LABEL_WORDS.iter().any(|word| it.next_is(word))
        };
        version.is_doubtful =
            words.places().any(is_other) && words.kinds().all(|it| it != Kind::Rx);
        while !words.is_done() {
            let run = words.take_until(|it| matches!(it.peek(), Kind::Men | Kind::Women));
            text::append(&mut version.name, " ", &run.text());
            let division = words
                .bump()
                .map(|it| if it.kind == Kind::Men { Division::Men } else { Division::Women });
            version.division = version.division.or(division);
        }
        if version.name.is_empty() {
            version.name = "Rx".into();
        }
        version
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || (is_rx(&self.name) && is_rx(name))
    }

    pub fn is_rx(&self) -> bool {
        is_rx(&self.name) && self.division.is_none()
    }

    pub fn is_an_option(&self) -> bool {
        self.name.to_ascii_lowercase().starts_with("option")
    }

    pub fn content(&self, lines: &[Line]) -> Content {
        let lines = &lines[self.lines.clone()];
        if lines.iter().any(|it| loop_header(it).is_some()) {
            Content::Whole
        } else if lines.iter().any(|it| !steps(it).is_empty()) {
            Content::Steps
        } else {
            Content::Loads
        }
    }
}

/// The header of `line`, if it makes a loop and is not only about one.
pub fn loop_header(line: &Line) -> Option<&Header> {
    match &line.kind {
        LineKind::Header(header, _) if !header.is_modifiers() => Some(header),
        _ => None,
    }
}

pub fn steps(line: &Line) -> &[StepClause] {
    match &line.kind {
        LineKind::Header(_, steps) | LineKind::Steps(steps, _) => steps,
        _ => &[],
    }
}

pub fn count_steps(lines: &[Line]) -> usize {
    lines.iter().flat_map(steps).filter(|it| !it.is_rest()).count()
}

pub fn is_remark(line: &Line) -> bool {
    matches!(&line.kind, LineKind::Remark(_))
}

pub fn has_loads(line: &Line) -> bool {
    matches!(&line.kind, LineKind::Header(header, _) if has!(header, Clause::Standard(_)))
}

pub fn has_cap(line: &Line) -> bool {
    matches!(&line.kind, LineKind::Header(header, _) if has!(header, Clause::Cap(_)))
}

/// Whether `line` says a cap or a rest of the workout above, and no load.
pub fn is_about_the_clock(line: &Line) -> bool {
    matches!(&line.kind, LineKind::Header(header, steps) if steps.is_empty() && header.is_modifiers() && !has!(header, Clause::Standard(_)))
}

pub fn standards_mut(line: &mut Line) -> Vec<&mut Standard> {
    let LineKind::Header(header, _) = &mut line.kind else { return Vec::new() };
    let standards = header
        .clauses
        .iter_mut()
        .filter_map(|it| if let Clause::Standard(it) = &mut it.value { Some(it) } else { None });
    standards.collect()
}
