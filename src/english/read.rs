//! Runs the stages of the English reader in order, for each day, level and division.

use alloc::vec::Vec;
use core::ops::Range;

use super::ledger::{Claim, Ledger};
use super::line::{self, Line};
use super::page::Page;
use super::problem::Problem;
use super::versions::divisions::{self, Pairing};
use super::versions::{Offer, days};
use super::vocabulary::Glossary;
use super::{fixes, lower, outline};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Division, Level, Program, ProgramError, Workout};
use crate::reading::{
    Diagnostic, Finding, Highlight, HighlightKind, Highlights, Mistake, ParseError, Parsed,
    ParsedDay, ParsedLevel, locate,
};
use crate::sort;

/// Reads `text`, which is within the limit on size. A `marked` level is that of all of it.
pub fn read(
    text: &str,
    marked: Option<&Level>,
    glossary: &Glossary<'_>,
) -> Result<Parsed, ParseError> {
    Reader::new(&Page::new(text, glossary), marked).days()
}

/// Colours each atom of `text` by what it was taken for.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let glossary = Glossary::default();
    let page = Page::new(text, &glossary);
    let mut reader = Reader::new(&page, None);
    _ = reader.days();
    let mut atoms = Vec::from_iter(
        page.atoms
            .iter()
            .zip(reader.claims)
            .filter(|it| it.0.kind == Kind::LineEnd || it.0.start < it.0.end),
    );
    // The cells of days side by side are read by column.
    sort::by_key(&mut atoms, |it| it.0.start);
    let mut highlights = Highlights::default();
    for (atom, claim) in atoms {
        let is_text = atom.kind.is_word() || matches!(atom.kind, Kind::Number | Kind::Literal);
        let kind = match (claim, atom.figure()) {
            _ if atom.kind == Kind::LineEnd => None,
            (Claim::Field, Some(Figure::Timer(_) | Figure::TimeRange(_) | Figure::Window(..))) => {
                Some(HighlightKind::Time)
            }
            (Claim::Field, Some(_)) => Some(HighlightKind::Quantity),
            (Claim::Field, None) => is_text.then_some(HighlightKind::Keyword),
            (Claim::Name, _) => Some(HighlightKind::Movement),
            (Claim::Note | Claim::None, _) => {
                (is_text || claim == Claim::Note).then_some(HighlightKind::Note)
            }
        };
        match kind {
            Some(kind) => highlights.add(kind, atom.bytes()),
            None if atom.kind == Kind::LineEnd => highlights.end_line(),
            None => {}
        }
    }
    highlights.all
}

fn is_all_rest(program: &Program) -> bool {
    let nodes = program.nodes();
    nodes.top().all(|it| nodes[it].is_rest())
}

type Problems = Vec<Spanned<Problem>>;

struct Reader<'a> {
    page: &'a Page<'a>,
    marked: Option<&'a Level>,
    /// What each atom was taken for, in any version that has it.
    claims: Vec<Claim>,
}

impl<'a> Reader<'a> {
    fn new(page: &'a Page<'a>, marked: Option<&'a Level>) -> Self {
        Self { page, marked, claims: alloc::vec![Claim::None; page.atoms.len()] }
    }

    fn days(&mut self) -> Result<Parsed, ParseError> {
        let mut days = days::divide(self.page, line::lines(self.page));
        if days.len() == 1 {
            return self.levels(days.remove(0).lines);
        }
        let (mut all, mut errors, mut with_work, mut lost) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let texts = days::texts(self.page, &days);
        for (day, text) in days.into_iter().zip(texts) {
            let (name, heading, notes) =
                (day.name(self.page), day.heading.unwrap_or_default(), day.notes(self.page));
            let is_empty = |it: &Diagnostic| matches!(it.code, "empty-script" | "no-steps");
            match (!day.is_for_rest(self.page)).then(|| self.levels(day.lines)) {
                Some(Ok(workout)) if !is_all_rest(&workout.program) => {
                    with_work.push(heading);
                    all.push(ParsedDay { text, ..ParsedDay::new(name, Some(workout), Vec::new()) });
                }
                Some(Err(mut error)) if !error.diagnostics.iter().any(is_empty) => {
                    errors.append(&mut error.diagnostics)
                }
                // A day with no steps that can be read keeps its lines as notes.
                unread => {
                    let is_unread = unread.is_some();
                    lost.extend(is_unread.then_some(heading.holding(Problem::UnreadDay)));
                    all.push(ParsedDay { text, is_unread, ..ParsedDay::new(name, None, notes) });
                }
            }
        }
        let first = all.iter_mut().find_map(|it| it.workout.as_mut()).filter(|_| errors.is_empty());
        let Some(first) = first else {
            let only_rest =
                Vec::from_iter(errors.is_empty().then_some((0..0, Mistake::OnlyRestDays)));
            errors.extend(locate(only_rest, ""));
            return Err(ParseError { diagnostics: errors });
        };
        self.warn(first, lost);
        let mut first = first.clone();
        self.warn(
            &mut first,
            Vec::from_iter(with_work.get(1).map(|it| it.holding(Mistake::LaterDays.into()))),
        );
        Ok(Parsed { days: all, ..first })
    }

    /// Adds the problems that are `found` to each level of `parsed`.
    fn warn(&self, parsed: &mut Parsed, found: Problems) {
        let warnings = self.diagnostics(found);
        parsed.levels.iter_mut().for_each(|it| it.warnings.extend_from_slice(&warnings));
        parsed.warnings.extend(warnings);
    }

    /// Reads the `lines` of one day at each of its levels.
    fn levels(&mut self, lines: Vec<Line>) -> Result<Parsed, ParseError> {
        let mut offer = Offer::new(self.page, lines);
        let doubts = Vec::from_iter(offer.doubts().map(|it| it.holding(Problem::Level)));
        let mut found = doubts.clone();
        found.extend(offer.left_out.iter().map(|it| it.holding(Problem::UnreadLevel)));
        let default = offer.default();
        let mut read = |index: usize, found: &mut Problems| {
            let level = self.marked.or(offer.levels.get(index).map(|it| &it.value)).cloned();
            let workout = self.divisions(offer.select(index), found);
            let program = program(Workout { level, ..workout }, found);
            found.extend(
                (program.is_none() && index != default)
                    .then(|| offer.levels[index].span.holding(Problem::UnreadLevel)),
            );
            (program, offer.levels.len())
        };
        let (program, count) = read(default, &mut found);
        let mut others = Vec::new();
        for index in (0..count).filter(|&it| it != default && program.is_some()) {
            let mut own = doubts.clone();
            match read(index, &mut own).0 {
                Some(program) => others.push((index, program, own)),
                // An error at one level refuses no other.
                None => found.extend(own.pop()),
            }
        }
        let warnings = self.diagnostics(found);
        let Some(program) = program else { return Err(ParseError { diagnostics: warnings }) };
        let mut parsed = Parsed::of_text(program, warnings);
        let place = others.iter().filter(|it| it.0 < default).count();
        let mut levels = Vec::from_iter(
            others
                .into_iter()
                .map(|(_, program, own)| ParsedLevel::of_text(program, self.diagnostics(own))),
        );
        levels.splice(place..place, parsed.levels.drain(..));
        Ok(Parsed { levels, ..parsed })
    }

    /// The workout of `lines`, with pairs where they differ for men and women.
    fn divisions(&mut self, lines: Vec<Line>, found: &mut Problems) -> Workout {
        let labels = divisions::labels(&lines);
        let Some(&(first, _)) = labels.first() else { return self.workout(lines, found) };
        let mut men = self.workout(divisions::select(&lines, Division::Men), found);
        let women = self.workout(divisions::select(&lines, Division::Women), found);
        let label = labels.iter().find(|it| it.0 == Division::Women).unwrap_or(&labels[0]).1;
        let (mut pairing, mut paired) = (
            Pairing {
                first: if labels.len() > 1 { first } else { Division::Men },
                is_one_sided: false,
            },
            men.statements.clone(),
        );
        match pairing.statements(&mut paired, &women.statements) {
            Some(()) => men.statements = paired,
            None => found.push(label.holding(Problem::Level)),
        }
        // Each keeps the other's lines as notes.
        let others = women.notes.into_iter().filter(|it| !men.notes.contains(it));
        let others = Vec::from_iter(others.take(32));
        men.notes.extend(others);
        found.extend(pairing.is_one_sided.then_some(label.holding(Problem::OneDivision)));
        men
    }

    fn workout(&mut self, mut lines: Vec<Line>, found: &mut Problems) -> Workout {
        // A blank line above a note stands before the line below that note too.
        for at in 1..lines.len() {
            lines[at].layout.after_gap |= lines[at - 1].layout.after_gap
                && lines[at - 1].is_a_note()
                && !lines[at].shares_row;
        }
        let mut ledger = Ledger::new(
            self.page,
            lines.iter().map(|it| it.span).reduce(Span::through).unwrap_or_default(),
        );
        let (sections, conversions) = outline::outline(&mut ledger, &lines);
        let workout = lower::lower(&mut ledger, sections, conversions);
        ledger.audit(lines.iter().map(|it| it.span));
        found.append(&mut ledger.problems);
        let claims = self.claims[ledger.whole.range()].iter_mut().zip(ledger.claims);
        claims.filter(|it| *it.0 == Claim::None).for_each(|(it, own)| *it = own);
        workout
    }

    fn diagnostics(&self, mut found: Problems) -> Vec<Diagnostic> {
        let bytes = |it: &Spanned<Problem>| -> Range<usize> { self.page.read(it.span).bytes() };
        sort::by_key(&mut found, |it| (bytes(it).start, bytes(it).end));
        found.dedup_by_key(|it| (bytes(it), it.value));
        let mut diagnostics =
            locate(Vec::from_iter(found.iter().map(|it| (bytes(it), it.value))), self.page.source);
        diagnostics
            .iter_mut()
            .zip(found)
            .for_each(|(it, problem)| it.fixes = fixes::of(self.page, problem));
        let control = locate(
            Vec::from_iter(self.page.control.clone().map(|it| (it, Problem::ControlCharacter))),
            self.page.source,
        );
        diagnostics.splice(..0, control);
        sort::by_key(&mut diagnostics, |it| it.span.start);
        diagnostics
    }
}

/// The program of `workout`, unless an error has been `found` or is found now.
fn program(workout: Workout, found: &mut Problems) -> Option<Program> {
    let is_empty = workout.statements.is_empty();
    // With no other steps, a header that has none is no aside.
    for idle in found.iter_mut().filter(|it| is_empty && it.value == Problem::IdleHeader) {
        idle.value = Mistake::NoSteps.into();
    }
    if found.iter().any(|it| it.value.is_error()) {
        // The length of a run is only known once its numbers are sound.
        found.retain(|it| {
            !matches!(it.value, Problem::Common(Mistake::TooManySteps | Mistake::TooManyDays))
        });
        return None;
    }
    let problem =
        |error: ProgramError| if is_empty { Mistake::EmptyScript } else { error.fault.into() };
    Program::new(workout)
        .map_err(|error| found.push(Span::default().holding(problem(error).into())))
        .ok()
}
