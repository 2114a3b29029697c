//! What one sentence says. The order of the rules here is the precedence of the grammar.

use alloc::vec::Vec;

use super::clause::Header;
use super::label::LONGEST_LABEL;
use super::line::{Label, LineKind, Surroundings};
use super::step::{Exercise, StepClause};
use super::steps::{self, Standing, StepList};
use super::{changes, header, header_line, interrupts, lifts, loads, prose, sport, target};
use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::problem::Problem;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;

type Rule = fn(Atoms<'_>, Surroundings) -> Option<LineKind>;

/// Each takes the whole sentence or nothing.
const RULES: [Rule; 15] = [
    note,
    stimulus_or_target,
    change,
    interrupts::sentence,
    standards,
    lifts::logged_sets,
    header_line::header_first,
    header_line::header_after_preface,
    keyed,
    warm_up,
    sport::named_first,
    header_line::header_last,
    plain_steps,
    rest_in_parentheses,
    step_and_explanation,
];

/// What `sentence` says, unless it is prose.
pub fn read(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    require(!has_window(sentence))?;
    RULES.iter().find_map(|rule| rule(sentence, around))
}

/// A stretch of the clock where no rule reads one. Paces and rests have ranges too.
fn has_window(sentence: Atoms<'_>) -> bool {
    let is_a_window = |it: Atoms<'_>| {
        matches!(it.figure(), Some(Figure::Window(..))) && it.previous() != At && !is_after_from(it)
    };
    sentence.places().any(is_a_window) && !sentence.kinds().any(|kind| matches!(kind, Rest | Gauge))
}

fn is_after_from(reader: Atoms<'_>) -> bool {
    reader.taken().last().is_some_and(|it| reader.written_as(it).eq_ignore_ascii_case("from"))
}

/// `[a note]`, `{"rpe": 8}`
fn note(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let remark = match (sentence.peek(), sentence.last()) {
        (OpenBrace, CloseBrace) => sentence.remark(Claim::Note),
        (OpenNote, CloseNote) if !around.has_children => {
            let inside = sentence.wholly(Atoms::bracketed)?;
            Remark { span: sentence.span(), ..inside.remark(header::note_claim(inside)) }
        }
        _ => return None,
    };
    Some(LineKind::Remark(remark))
}

/// `Aerobic power`, or `RPE 8` on a line of its own.
fn stimulus_or_target(sentence: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let words = sentence.unpunctuated();
    let kind = match words.wholly(target::target) {
        Some(_) => Some(Harmless::Target),
        None => prose::is_stimulus(sentence).then_some(Harmless::Stimulus),
    };
    Some(LineKind::Remark(sentence.harmless(kind?)))
}

/// `Add 5 burpees each round`, `Wear a 20 lb vest`, `Rest until 10:00`
fn change(sentence: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let clauses = changes::sentence(sentence)?.into_iter().map(|it| sentence.span().holding(it));
    Some(LineKind::Header(Header::of(clauses), Vec::new()))
}

/// `Men: 95 lb`. The line is kept as a note too, since it may say more than a program can hold.
fn standards(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    require(!around.has_children || !matches!(sentence.peek(), Number | Open | At))?;
    let clauses = sentence.wholly(loads::standards)?;
    let is_one_load = sentence.rest().len() == 1;
    let remarks = Vec::from_iter((!is_one_load).then(|| sentence.remark(Claim::None)));
    Some(LineKind::Header(Header { clauses, remarks, ..Header::default() }, Vec::new()))
}

/// `Coach: Sam`, or a heading such as `Engine work:`.
fn keyed(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let mut value = sentence;
    let key =
        value.take_until(|it| it.peek() == Colon || it.at() > sentence.at() + LONGEST_LABEL + 2);
    value.need(Colon)?;
    require(key.peek().is_word() || key.peek() == DoublePrime)?;
    let is_a_step = key.peek() == Rest || key.describe_ahead().is_plain;
    require(!is_a_step || (value.is_done() && around.has_children))?;
    if value.is_done() && key.peek() != Key {
        let is_a_name = |kind: Kind| {
            kind == Number
                || (kind.significance() <= Significance::Word && !matches!(kind, Talk | Cue))
        };
        return key.kinds().all(is_a_name).then_some(LineKind::Label(Label::Unknown));
    }
    let is_work =
        |it: &Exercise| !it.name.is_empty() && (it.has_work() || it.is_plainly_a_movement());
    let is_a_detail = key.peek() == Key;
    let claim = match steps::steps(value, Standing::Line) {
        Some(list) if list.exercises().any(|it| is_work(it) && (it.has_work() || !is_a_detail)) => {
            Claim::Doubt(Problem::Property)
        }
        _ if is_a_detail && !(value.kinds().any(|it| it == Number) && value.names_a_movement()) => {
            Claim::Harmless(Harmless::Detail)
        }
        _ if key.significance() <= Significance::Word => Claim::Harmless(Harmless::Cue),
        _ => Claim::None,
    };
    Some(LineKind::Remark(sentence.remark(claim)))
}

fn plain_steps(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let list = steps::steps(sentence, Standing::Line)?;
    let is_bare = |it: &Exercise| it.fields.is_empty() && !it.is_literal;
    let is_prose = match sentence.last() {
        Dot => list.exercises().take(1).any(|it| is_bare(it) && !it.description.is_exact),
        Bang | Question => list
            .exercises()
            .any(|it| is_bare(it) || !(it.description.is_exact || it.name.is_empty())),
        // `10 burpees after each of:` introduces the lines below, in a way that no header does.
        Colon => around.is_followed && list.exercises().any(Exercise::has_work),
        _ => false,
    };
    (!is_prose).then(|| listed(list))
}

/// `Warm up for 20 minutes with planks and stretching`: one timed step, which the rest describes.
fn warm_up(sentence: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let mut reader = sentence;
    require(reader.eat(Section) && reader.eat(For) && reader.time().is_some())?;
    let mut list = steps::steps(reader.since(sentence), Standing::Line)?;
    require(reader.peek() == With && reader.significance() <= Significance::Word)?;
    list.steps.first_mut()?.remark(reader.unpunctuated().harmless(Harmless::Aside));
    Some(listed(list))
}

/// `(Rest 2:00)`
fn rest_in_parentheses(sentence: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let list = steps::parenthesised(sentence, Standing::Line)?;
    matches!(list.steps[..], [StepClause::Rest { .. }]).then(|| listed(list))
}

/// `Handstand Hold - stay up until your arms give out`: a short step, and then prose.
fn step_and_explanation(mut reader: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let step = reader.take_until(|it| it.peek() == Dash && !it.is_glued());
    reader.need(Dash)?;
    let mut list = steps::steps(step, Standing::Line)?;
    let [step] = &list.steps[..] else { return None };
    let exercise = step.exercise()?;
    require(exercise.name.split(' ').count() <= LONGEST_LABEL && exercise.description.is_known())?;
    list.steps[0].remark(reader.remark(Claim::Doubt(Problem::Aside)));
    Some(listed(list))
}

fn listed(StepList { steps, modifiers }: StepList) -> LineKind {
    LineKind::Steps(steps, modifiers)
}
