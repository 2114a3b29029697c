//! Applies the clauses written beside a step: its rest, its sides, its weights and its targets.

use core::mem;

use super::amounts::{self, Field, Numbers};
use super::draft::Builder;
use super::targets;
use crate::catalogue::{self, Loading};
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Clauses, Reach, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::Exercise;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::program::{
    Amount, LengthUnit, LoadUnit, Millis, Proportion, Quantity, Timer, Value, validate,
};
use crate::reading::Mistake;

impl<'a> Builder<'a, '_> {
    /// The rest that `clauses` have. On a step, one with no time only says that the step is easy.
    pub fn rest(&mut self, clauses: &mut Clauses) -> Option<Exercise> {
        let clause = clauses.remove(&[Says::Rest, Says::Rests])?;
        let mut rest = Exercise { is_rest: true, span: clause.span, ..Exercise::default() };
        let (written, ratio) = (self.page.read(clause.span), proportion(clauses));
        let length = Millis::from_millis(clause.value);
        if clause.says == Says::Rests {
            let figure = self.page.figure(clause.value);
            let put = Numbers::of(figure)
                .map(|it| amounts::put(&mut rest, Field::Time(1), &it, Some(figure)));
            self.reading.doubts.extend(put.and_then(Result::err).map(|it| clause.span.holding(it)));
        } else if let Some(Figure::Timer(timer)) =
            written.figures().next().filter(|_| clause.value > 0)
        {
            rest.movement.timer = Some(*timer);
        } else if ratio.is_some() || written.has(Number) {
            rest.movement.timer = ratio.or(Some(Timer::Countdown(length)));
        } else if self.exercise.has_work() && !clauses.has(Says::Aside) {
            self.exercise.is_easy = true;
            return None;
        }
        if clause.value > 0 && clause.says == Says::Rest && validate::time(length).is_err() {
            self.reading.doubts.push(clause.span.holding(Mistake::TimeOutOfRange.into()));
        }
        if clauses.has(Says::Aside)
            || clauses.remove(&[Says::Rest]).is_some()
            || written.figures().any(Figure::is_abridged)
        {
            rest.movement.note = Some(written.text());
            clauses.0.retain(|it| it.span != clause.span);
        }
        rest.timing = mem::take(&mut self.exercise.timing);
        Some(rest)
    }

    /// Applies the `clauses` of the step itself.
    pub fn details(&mut self, clauses: &Clauses, header: &mut Clauses) {
        let exercise = &mut self.exercise;
        let has = |says| clauses.has(says);
        let (movement, known) = (&mut exercise.movement, exercise.known);
        movement.timer = movement.timer.or(proportion(&mut clauses.clone()));
        movement.each_side |= has(Says::EachSide)
            && (movement.load.is_none() || !is_for_the_load(self.page, clauses));
        let reps = header.get(Says::Heavy).filter(|&it| it > 0).or(clauses.get(Says::Reps));
        movement.reps = movement.reps.or(reps.map(Value::Exactly));
        (exercise.is_max, exercise.takes_remaining) =
            (has(Says::Max) && !movement.has_count(), has(Says::Remaining));
        exercise.weight_number = clauses.get(Says::WeightNumber);
        exercise.is_for_every_lift = has(Says::OneWeight);
        if exercise.is_max
            || (exercise.is_in_calories
                && (movement.timer.is_some() || exercise.takes_remaining)
                && !movement.has_count())
        {
            match (exercise.is_in_calories, has(Says::Distance)) {
                (true, _) => movement.calories = Some(Value::Open),
                (_, true) => {
                    movement.distance = Some(Quantity::new(Value::Open, LengthUnit::Meters))
                }
                _ => movement.reps = Some(Value::Open),
            }
        }
        let is_bodyweight = |it: Atoms<'_>| it.peek() == Weight(LoadUnit::Bodyweight);
        let is_weighed = is_bodyweight(self.page.read(exercise.name_span))
            || self.asides.iter().any(|it| it.rest().len() == 1 && is_bodyweight(*it));
        if is_weighed
            && known.is_a_barbell_lift()
            && known.is_plain
            && movement.load.is_none()
            && known.entry.is_some_and(|it| it.loading() == Loading::Loaded)
        {
            movement.load = Some(Quantity::new(Amount::ONE.into(), LoadUnit::Bodyweight));
        }
        if let Some(load) = movement.load.filter(|it| {
            !matches!(it.unit, LoadUnit::Percent | LoadUnit::Bodyweight) && !exercise.is_literal
        }) {
            let is_assisted = has(Says::Assisted)
                || self.page.read(exercise.name_span).has_like(pattern!("assist"));
            let is_for_each_hand = clauses
                .find(&[Says::EachSide])
                .is_some_and(|it| self.page.read(it.span).has_like(pattern!("hand")))
                && is_for_the_load(self.page, clauses);
            if has(Says::TwoWeights) || is_for_each_hand {
                movement.loading.get_or_insert_default().implements = 2;
            } else if is_assisted
                && !known.takes_a_load()
                && movement.loading.is_none()
                && load.amount != Value::Open
            {
                movement.loading.get_or_insert_default().assisted = true;
            }
        }
        if has(Says::Accumulate) && known.is_a_hold() && movement.is_only_timed() {
            header.add(Says::ForTime, 0, exercise.span);
        }
        self.percent_of();
        for phrasing in clauses.0.chunk_by(|a, b| a.span == b.span) {
            let written = self.sentence.of(phrasing[0].span);
            if phrasing[0].says.reach() == Reach::Target {
                if targets::put(self.page, &mut self.exercise, phrasing).is_none() {
                    self.remark(written, Some(Problem::StrayNumber));
                }
            } else if phrasing.iter().any(|it| it.says == Says::Aside)
                && phrasing.iter().all(|it| it.says != Says::Glue && it.says != Says::OneWeight)
            {
                let is_brief = |it: &Figure| {
                    it.least_time().map_or(
                        it.is_bare()
                            || matches!(
                                it,
                                Figure::Quantity(
                                    _,
                                    Unit::Length(LengthUnit::Inches) | Unit::DoublePrime
                                )
                            ),
                        |it| it.as_secs() <= 15,
                    )
                };
                self.remark(written, (!written.figures().all(is_brief)).then_some(Problem::Aside));
            }
        }
        self.exercise.movement.targets.take_if(|it| **it == Default::default());
    }

    /// Takes the lift that a percentage is of out of the asides: `70% of back squat`.
    fn percent_of(&mut self) {
        let Some(Quantity { unit: LoadUnit::Percent, .. }) = self.exercise.movement.load else {
            return;
        };
        let follows_of = |it: &Atoms<'_>| {
            it.taken()
                .iter()
                .rev()
                .take(4)
                .take_while(|it| it.kind != Comma)
                .any(|it| it.kind == Of)
                && it.peek().is_word()
        };
        let is_a_lift = |it: &Atoms<'_>| {
            !it.has(Number)
                && (catalogue::describe(it.source()).is_exact || it.has_like(pattern!("heavy")))
        };
        if let Some(index) = self.asides.iter().position(|it| follows_of(it) && is_a_lift(it)) {
            self.exercise.movement.loading.get_or_insert_default().percent_of =
                Some(self.asides.remove(index).name());
        }
    }
}

/// Whether `per side` follows a load, as in `45 lb per side`.
fn is_for_the_load(page: &Page<'_>, clauses: &Clauses) -> bool {
    let before = clauses
        .find(&[Says::EachSide])
        .and_then(|it| page.atoms.get(it.span.range().start.checked_sub(1)?));
    matches!(before.and_then(|it| it.figure()), Some(Figure::Quantity(_, Unit::Load(unit)))
        if unit.is_a_weight())
}

/// The timer in proportion that `clauses` have, which it takes from them.
fn proportion(clauses: &mut Clauses) -> Option<Timer> {
    let mut share =
        |says| u8::try_from(clauses.remove(&[says])?.value).ok().filter(|it| (1..=9).contains(it));
    let (work, rest) = (share(Says::WorkShare)?, share(Says::RestShare)?);
    Some(Timer::Proportional(Proportion {
        of_last_step: clauses.has(Says::OfLastStep),
        ..Proportion::new(work, rest)
    }))
}
