//! Finds a section or a level by its name.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::nodes::{NodeId, Nodes};
use super::{Program, Section, Workout};
use crate::catalogue::{is_in_a_word, mentions};

/// The error for a name that matches no section, level or day, or matches several. It displays the
/// valid names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct NotFound {
    /// The valid names, in order. A section with no label is listed by its number.
    pub names: Vec<String>,
    noun: &'static str,
    is_ambiguous: bool,
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { names, noun, is_ambiguous } = self;
        if names.is_empty() {
            return write!(f, "the workout has no {noun}s");
        }
        let fault = if *is_ambiguous { "more than one" } else { "no such" };
        write!(f, "there is {fault} {noun}; the {noun}s are")?;
        (1..).zip(names).try_for_each(|(number, name)| {
            write!(f, "{} {number}. {name}", if number == 1 { ":" } else { "," })
        })
    }
}

/// The position of the one of `names` that is `wanted`: by its number from 1, by its whole name or
/// by a part of that. Case, spaces and hyphens make no difference.
pub(crate) fn find(
    noun: &'static str,
    names: Vec<String>,
    wanted: &str,
) -> Result<usize, NotFound> {
    let key = |name: &str| -> String {
        let letters = name.chars().filter(|&c| is_in_a_word(c) || c == '+');
        letters.flat_map(char::to_lowercase).collect()
    };
    let (keys, part): (Vec<String>, _) = (names.iter().map(|it| key(it)).collect(), key(wanted));
    let such = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..keys.len()).filter(|&it| !part.is_empty() && test(&keys[it])).collect()
    };
    let found = match (wanted.trim().parse::<usize>(), such(&|it| it == part)) {
        (Ok(number), _) if (1..=names.len()).contains(&number) => return Ok(number - 1),
        (_, whole) if !whole.is_empty() => whole,
        (Ok(_), _) => Vec::new(),
        _ => such(&|it| mentions(it, &part)),
    };
    match found[..] {
        [only] => Ok(only),
        _ => Err(NotFound { names, noun, is_ambiguous: !found.is_empty() }),
    }
}

impl Nodes {
    /// Each section, with its statements. Those between two make one with no label.
    pub fn by_section(&self) -> Vec<(Section, Vec<NodeId>)> {
        let top: Vec<NodeId> = self.top().collect();
        let runs = top.chunk_by(|&a, &b| self[a].section().or(self[b].section()).is_none());
        runs.map(|run| (self[run[0]].section().cloned().unwrap_or_default(), run.into())).collect()
    }
}

impl Program {
    /// Its sections in order, of which there is at least one.
    pub fn sections(&self) -> Vec<Section> {
        self.nodes().by_section().into_iter().map(|(section, _)| section).collect()
    }

    /// One section as a program of its own. `name` is its number from 1, or all or part of its
    /// label.
    ///
    /// # Errors
    /// If `name` fits no section, or several.
    pub fn section(&self, name: &str) -> Result<Self, NotFound> {
        self.section_and_place(name).map(|(section, _)| section)
    }

    /// One section, and the positions of its statements among those at the top.
    pub(crate) fn section_and_place(&self, name: &str) -> Result<(Self, Range<usize>), NotFound> {
        let sections = self.nodes().by_section();
        let labels = (1..).zip(&sections).map(|(number, (section, _)): (u32, _)| {
            section.label.clone().unwrap_or_else(|| number.to_string())
        });
        let index = find("section", labels.collect(), name)?;
        let first = sections[..index].iter().map(|(_, statements)| statements.len()).sum();
        let section = Self::compile(Workout {
            title: self.title().map(String::from),
            statements: sections[index].1.iter().map(|&id| self.nodes().rebuild(id)).collect(),
            notes: if index + 1 == sections.len() { self.notes().into() } else { Vec::new() },
            level: self.level().cloned(),
            conversions: self.conversions().into(),
        });
        Ok((section, first..first + sections[index].1.len()))
    }
}
