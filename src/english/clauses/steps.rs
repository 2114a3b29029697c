//! A list of steps on one line: `5 Pullups, + 10 Pushups | 10 Dips, :30 Rest`.

use alloc::vec::Vec;

use super::aside::Draft;
use super::clause::Clause;
use super::field::Field;
use super::phrase::{self, Phrase};
use super::step::{Exercise, StepClause};
use super::{assistance, header, rest, timing};
use crate::english::atoms::Atoms;
use crate::english::problem::Problem;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Span;
use crate::lex::span::Spanned;
use crate::program::{Timer, limits};
use crate::reading::Mistake;

/// Steps, and the caps or rests between rounds that are listed among them.
#[derive(Default)]
pub struct StepList {
    pub steps: Vec<StepClause>,
    pub modifiers: Vec<Spanned<Clause>>,
}

/// How readily a name with no amount is taken as a further step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// After a header, where a comma always separates steps.
    Body,
    /// On a line of its own, which may be a sentence.
    Line,
}

impl StepList {
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> + Clone {
        self.steps.iter().filter_map(StepClause::exercise)
    }

    /// Whether any of it can be trusted to be a step.
    pub fn is_sure(&self) -> bool {
        self.steps.iter().any(|step| step.exercise().is_none_or(Exercise::is_sure))
    }
}

/// All of `reader` as steps. Prose does not match.
pub fn steps(mut reader: Atoms<'_>, standing: Standing) -> Option<StepList> {
    let mut list = StepList::default();
    loop {
        let joins = reader.eat(Plus);
        reader.attempt(introduction);
        if let Some(modifier) = reader.attempt(header::modifier) {
            list.modifiers.push(modifier);
        } else if let Some(rest) = reader.attempt(rest::step) {
            list.steps.push(rest);
        } else {
            // `In the remaining time, max burpees`
            let timing = reader
                .attempt(|it| it.spanned(timing::timing).filter(|_| it.eat_any(&[Comma, Colon])))
                .or_else(|| reader.spanned(timing::opening));
            let mut options = choice(&mut reader, standing)?;
            options[0].timing = options.iter().find_map(|it| it.timing).or(timing);
            // `Rest 1:1, 2 min max`
            let limits_a_rest = list
                .steps
                .last()
                .and_then(StepClause::timer)
                .is_some_and(|it| matches!(it.value, Timer::Proportional(_)));
            if let Some(limit) =
                options.first_mut().filter(|it| limits_a_rest && !it.is_plainly_a_movement())
            {
                limit.doubts.push(limit.span.holding(Problem::GuessedStep));
            }
            if let (true, Some(lift)) = (joins, list.steps.last().and_then(StepClause::exercise)) {
                share_reps(lift, &mut options[0]);
            }
            list.steps.push(StepClause::Work { options, joins });
        }
        let separator = reader;
        reader.skip_while(|kind| matches!(kind, Comma | Dot | Slash | Dash | And | Bang));
        reader.advance(usize::from(separator.peek() == With));
        if reader.is_done() {
            return Some(list);
        }
        // `5 Dips / 5 Rows` may be a choice.
        if let (Slash, Some(StepClause::Work { options, .. })) =
            (separator.peek(), list.steps.last_mut())
            && !reader.sees(rest::timed)
            && !phrase::is_a_recovery(reader)
        {
            options[0].doubts.push(reader.since(separator).span().holding(Problem::Slash));
        }
    }
}

/// In `1 squat clean + push jerk`, the count of the `first` lift is that of the `joined` one too.
fn share_reps(first: &Exercise, joined: &mut Exercise) {
    let are_lifts = first.description.takes_a_load() && joined.description.takes_a_load();
    if let Some(reps) = first.reps().filter(|_| are_lifts && !joined.has_work()) {
        joined.fields.push(Span::default().holding(Field::Reps(reps)));
    }
}

/// All of `reader` as steps in parentheses.
pub fn parenthesised(reader: Atoms<'_>, standing: Standing) -> Option<StepList> {
    require(reader.peek() == Open)?;
    steps(reader.unpunctuated().wholly(Atoms::bracketed)?, standing)
}

/// The `Perform` of `Perform 10 burpees`, and the `a` of `a 400m run`.
fn introduction(reader: &mut Atoms<'_>) -> Option<()> {
    reader.eat(Complete);

    reader.eat(A);
    require(matches!(reader.peek(), Number | Max))
}

/// An exercise and its alternatives.
fn choice(reader: &mut Atoms<'_>, standing: Standing) -> Option<Vec<Exercise>> {
    let start = *reader;
    let mut options = Vec::with_capacity(1);
    options.extend(exercise(reader, standing)?.options());
    while let joint @ (Pipe | Or) = reader.peek() {
        reader.bump();
        let mut other = exercise(reader, standing)?;
        let (first, option) = (&options[0], &mut other.exercise);
        // `10 thrusters 95 lb or 75 lb`, `Run 400m or 800m`
        if option.name.is_empty() && (joint == Or || (first.has_work() && !option.has_work())) {
            option.name.clone_from(&first.name);
            option.description = first.description;
        }
        options.extend(other.options());
        options.truncate(limits::WIDTH + 1);
    }
    if options.len() > limits::WIDTH {
        options.truncate(limits::WIDTH);
        options[0].doubts.push(reader.since(start).span().holding(Mistake::TooWide.into()));
    }
    Some(options)
}

/// A phrase, and the qualifiers that follow it after commas.
fn exercise(reader: &mut Atoms<'_>, standing: Standing) -> Option<Draft> {
    let start = *reader;
    let phrase = phrase::phrase(reader);
    require(!phrase.is_prose())?;
    let mut draft = Draft::new(phrase);
    while reader.attempt(|reader| after_comma(reader, &mut draft, standing)).is_some() {}
    let exercise = &mut draft.exercise;
    exercise.span = reader.since(start).span();
    assistance::mark(exercise, reader.since(start));
    let says_something = !exercise.name.is_empty() || !exercise.fields.is_empty();
    says_something.then_some(draft)
}

/// Adds what follows a comma to `draft`, unless it is a step of its own.
fn after_comma(reader: &mut Atoms<'_>, draft: &mut Draft, standing: Standing) -> Option<()> {
    reader.need(Comma)?;
    let is_another = matches!(reader.peek(), LineEnd | Plus | Literal | Or | And)
        || reader.sees(header::modifier)
        || reader.sees(rest::step)
        || (draft.exercise.has_work() && phrase::is_easy(*reader));
    require(!is_another)?;
    let stretch = reader.take_until(|it| it.peek() == Comma);
    if draft.qualify(stretch) {
        return Some(());
    }
    require(!is_a_step(stretch, &phrase::phrase(&mut stretch.clone()), &draft.exercise, standing))?;
    draft.remark(stretch.unpunctuated());
    Some(())
}

/// Whether `stretch`, which opens with `phrase`, is a step after `previous`.
fn is_a_step(
    stretch: Atoms<'_>,
    phrase: &Phrase<'_>,
    previous: &Exercise,
    standing: Standing,
) -> bool {
    let opens_a_remark = stretch.peek().is_preposition() || matches!(stretch.peek(), Use | Scale);
    let is_introduced = stretch.sees(introduction);
    let is_named = match standing {
        Standing::Body => phrase.has_substance(),
        // After a measured step, a bare name is more likely an explanation.
        Standing::Line => phrase.description.is_plain && !previous.has_work(),
    };
    // The `155/105` of `Cleans, 155/105` is no step.
    let is_measured = phrase.is_measured()
        && (phrase.has_name() || phrase.mentions().any(|it| !it.figure.is_bare()));
    (is_introduced && matches!(stretch.peek(), Complete | A))
        || (!opens_a_remark && !phrase.is_prose() && (is_measured || is_named))
}
