//! Reads each level of each day on its own, and gathers them.

use alloc::vec::Vec;

use super::stretch::{self, Lines, Stretch};
use crate::catalogue::tiers;
use crate::compact::{self, Marker};
use crate::program::{Level, limits};
use crate::reading::{
    Diagnostic, Mistake, ParseError, Parsed, ParsedDay, ParsedLevel, Severity, locate,
};
use crate::sort;

/// Reads the text of one level, which is given if a marker names it.
pub type Parser<'a> = &'a dyn Fn(&str, Option<&Level>) -> Result<Parsed, ParseError>;

pub fn read(text: &str, parser: Parser<'_>) -> Result<Parsed, ParseError> {
    let stretches = stretch::divide(text);
    let mut script = Script { parser, diagnostics: Vec::new() };
    let is_a_day = |it: &Stretch<'_>| matches!(it.marker, Some(Marker::Day(_)));
    let parsed = match stretches.iter().position(is_a_day) {
        None => script.levels(&[], &stretches),
        Some(first) => {
            script.days(&stretches[..first], stretches[first..].chunk_by(|_, it| !is_a_day(it)))
        }
    };
    let mut diagnostics = script.diagnostics;
    match parsed {
        Some(parsed) if diagnostics.iter().all(|it| it.severity != Severity::Error) => Ok(parsed),
        _ => {
            // The lines that levels share are read with each of them.
            diagnostics.iter_mut().for_each(|it| it.path = None);
            sort::by_key(&mut diagnostics, |it| (it.span.start, it.span.end, it.code));
            diagnostics.dedup();
            Err(ParseError { diagnostics })
        }
    }
}

struct Script<'a> {
    parser: Parser<'a>,
    /// Those of every level and day so far.
    diagnostics: Vec<Diagnostic>,
}

impl Script<'_> {
    /// Each of `days` opens with its marker. What stands `above` them all belongs to the first that has work.
    fn days<'a>(
        &mut self,
        above: &[Stretch<'a>],
        days: impl Iterator<Item = &'a [Stretch<'a>]>,
    ) -> Option<Parsed> {
        above[1..].iter().for_each(|it| self.diagnostics.extend(it.diagnostic(Mistake::Misplaced)));
        let (mut above, mut all, mut with_work) = (Some(above[0].body), Vec::new(), Vec::new());
        for stretches in days {
            let Some(Marker::Day(name)) = &stretches[0].marker else { continue };
            let notes = compact::notes_of_a_rest_day(stretches[0].body.text)
                .filter(|_| stretches.len() == 1);
            let shared = Vec::from_iter(above.take_if(|_| notes.is_none()));
            let workout = notes.is_none().then(|| self.levels(&shared, stretches)).flatten();
            with_work.extend(workout.as_ref().map(|_| &stretches[0]));
            let own = stretches.iter().flat_map(|it| [it.heading, it.body]).skip(1);
            let lines = Vec::from_iter(shared.into_iter().chain(own));
            let day = ParsedDay::new(name.clone(), workout, notes.unwrap_or_default());
            all.push(ParsedDay {
                text: stretch::joined(&lines).trim_start_matches(['\r', '\n']).into(),
                ..day
            });
        }
        let Some(mut first) = all.iter().find_map(|it| it.workout.clone()) else {
            if self.diagnostics.is_empty() {
                self.diagnostics = locate(Vec::from([(0..0, Mistake::OnlyRestDays)]), "");
            }
            return None;
        };
        for later in with_work.get(1).iter().flat_map(|it| it.diagnostic(Mistake::LaterDays)) {
            first.levels.iter_mut().for_each(|it| it.warnings.push(later.clone()));
            first.warnings.push(later);
        }
        Some(Parsed { days: all, ..first })
    }

    /// Reads one day. The first of its `stretches` is shared by the levels that follow it, and so
    /// are the lines `above` it.
    fn levels(&mut self, above: &[Lines<'_>], stretches: &[Stretch<'_>]) -> Option<Parsed> {
        let shared = [above, &[stretches[0].body]].concat();
        let mut levels: Vec<ParsedLevel> = Vec::new();
        for (index, stretch) in stretches.iter().enumerate().skip(1) {
            let Some(Marker::Level(level)) = &stretch.marker else { continue };
            let is_named_so = |it: &Stretch<'_>| matches!(&it.marker, Some(Marker::Level(it)) if it.name.eq_ignore_ascii_case(&level.name));
            if index > limits::LEVELS {
                self.diagnostics.extend(stretch.diagnostic(Mistake::TooManyLevels));
                break;
            } else if stretches[..index].iter().any(is_named_so) {
                self.diagnostics.extend(stretch.diagnostic(Mistake::SameName));
            }
            if let Some(Parsed { program, mut warnings, spans, levels: own, .. }) =
                self.level(&[&shared[..], &[stretch.body]].concat(), Some(level), stretch)
            {
                if own.len() > 1 {
                    let mut all = stretch.diagnostic(Mistake::LevelsInLevel);
                    all.append(&mut warnings);
                    warnings = all;
                }
                levels.push(ParsedLevel { program, warnings, spans });
            }
        }
        if stretches.len() == 1 {
            return self.level(&shared, None, &stretches[0]);
        }
        let is_rx = |it: &&ParsedLevel| it.program.level().is_some_and(|it| tiers::is_rx(&it.name));
        let ParsedLevel { program, warnings, spans } =
            levels.iter().find(is_rx).or(levels.first())?.clone();
        Some(Parsed { program, warnings, spans, levels, days: Vec::new() })
    }

    /// Reads `pieces` as one text, which ends with the lines of `stretch`.
    fn level(
        &mut self,
        pieces: &[Lines<'_>],
        level: Option<&Level>,
        stretch: &Stretch<'_>,
    ) -> Option<Parsed> {
        match (self.parser)(&stretch::joined(pieces), level) {
            Ok(mut parsed) => {
                parsed.relocate(&|warnings, spans| {
                    stretch::relocate(warnings, pieces);
                    spans.relocate(&|it| stretch::relocate_span(it, pieces));
                });
                self.diagnostics.extend_from_slice(&parsed.warnings);
                Some(parsed)
            }
            Err(ParseError { mut diagnostics }) => {
                stretch::relocate(&mut diagnostics, pieces);
                if stretch.marker.is_some()
                    && diagnostics.iter().any(|it| it.code == "empty-script")
                {
                    diagnostics.retain(|it| it.code != "empty-script");
                    let is_a_day = matches!(stretch.marker, Some(Marker::Day(_)));
                    diagnostics.extend(stretch.diagnostic(if is_a_day {
                        Mistake::EmptyDay
                    } else {
                        Mistake::EmptyScript
                    }));
                }
                self.diagnostics.append(&mut diagnostics);
                None
            }
        }
    }
}
