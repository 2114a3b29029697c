//! A class day, and which of its levels and sections the athlete has picked.

use wodloop::{Diagnostic, Options, Parsed, ParsedLevel, Program, Runtime};

use crate::diagnostics::line_of;
use crate::source::Source;

/// A script at one level.
#[derive(Debug)]
struct AtLevel {
    program: Program,
    warnings: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub struct Day {
    /// One for each level. A saved run has none to pick from.
    at_levels: Vec<AtLevel>,
    /// The text that their warnings are about, which a program has none of.
    script: String,
    level: usize,
    /// From 1, or 0 for the whole day.
    section: usize,
    /// The options of the command line, whose choices are those of `given`.
    options: Options,
    given: Option<Program>,
}

impl Day {
    /// It begins at the program of `parsed`, which stands in for its level among the others.
    pub fn new(parsed: Parsed, source: Source, options: Options) -> Self {
        let at_level = |it: ParsedLevel| AtLevel { program: it.program, warnings: it.warnings };
        let mut at_levels = Vec::from_iter(parsed.levels.into_iter().map(at_level));
        let given = AtLevel { program: parsed.program, warnings: parsed.warnings };
        let program = given.program.clone();
        let level = at_levels.iter().position(|it| it.program.level() == program.level());
        match level {
            Some(level) => at_levels[level] = given,
            None => at_levels.insert(0, given),
        }
        Self {
            at_levels,
            script: if source.is_json() { String::new() } else { source.text },
            level: level.unwrap_or(0),
            section: 0,
            options,
            given: Some(program),
        }
    }

    /// A run of what is picked.
    pub fn runtime(&self) -> Option<Runtime> {
        let whole = &self.at_levels.get(self.level)?.program;
        let program = whole.section(&self.section.to_string()).ok().filter(|_| self.section > 0);
        let program = program.unwrap_or_else(|| whole.clone());
        let mut options = self.options.clone();
        if let Some(given) = self.given.as_ref().filter(|&it| *it != program) {
            // A choice keeps its option wherever it comes again.
            let made = Vec::from_iter(given.choices().into_iter().zip(&self.options.choices));
            let option = |choice| made.iter().find(|it| it.0 == choice).map_or(0, |it| *it.1);
            options.choices = program.choices().into_iter().map(option).collect();
        }
        Some(Runtime::new(program, options))
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.at_levels.get(self.level).map_or(&[], |it| &it.warnings)
    }

    pub fn quote(&self, warning: &Diagnostic) -> &str {
        self.script[line_of(warning, &self.script)].trim()
    }

    pub fn levels(&self) -> Vec<String> {
        let name = |it: &AtLevel| it.program.level().map_or("Default".into(), |it| it.name.clone());
        self.at_levels.iter().map(name).collect()
    }

    /// The whole day, and then each section if there are several.
    pub fn sections(&self) -> Vec<String> {
        let sections = self.at_levels.get(self.level).map(|it| it.program.sections());
        let sections = sections.filter(|it| it.len() > 1).unwrap_or_default();
        let names = (1..)
            .zip(sections)
            .map(|(number, it): (u32, _)| it.label.unwrap_or_else(|| format!("Section {number}")));
        ["All".into()].into_iter().chain(names).collect()
    }

    /// The positions of what is picked among the levels and among the sections.
    pub fn picked(&self) -> (usize, usize) {
        (self.level, self.section)
    }

    /// Keeps the section, if that level has one of the same name.
    pub fn next_level(&mut self) {
        let section = self.sections().swap_remove(self.section);
        self.level = (self.level + 1) % self.at_levels.len().max(1);
        let names = self.sections();
        if names.get(self.section) != Some(&section) {
            self.section = names.iter().position(|it| *it == section).unwrap_or(0);
        }
    }

    pub fn move_section(&mut self, by: isize) {
        let count = self.sections().len() as isize;
        self.section = (self.section as isize + by).rem_euclid(count) as usize;
    }
}
