//! Turns what an athlete types into reports or a typed score, and takes it back.

use alloc::format;
use alloc::vec::Vec;

use core::str::FromStr;

use super::question::{Question, QuestionKind, length_unit, on_the_bar};
use super::unknowns;
use crate::program::{Load, LoadUnit, ScoreKind, limits};
use crate::runtime::amend::Figure;
use crate::runtime::{Report, Runtime};
use crate::score::{Contest, Score, ScoreError};

/// A load is carried from no further back than this many steps of work.
const LONGEST_CARRY: usize = 32;

impl Runtime {
    /// Answers one of the [`questions`](Self::questions), in the place of any earlier answer. Blank
    /// `text` takes that back. Answers are saved with the run, and no time passes.
    ///
    /// ```
    /// use wodloop::{Input, Options, Runtime};
    ///
    /// let amrap = wodloop::parse("5:00 AMRAP 5 Pullups, 10 Pushups")?.program;
    /// let mut runtime = Runtime::new(amrap, Options::default());
    /// runtime.handle(Input::Start, 0, &mut ());
    /// runtime.handle(Input::Tick, 300_000, &mut ());
    ///
    /// let question = runtime.questions().remove(0);
    /// runtime.answer(&question, "6+7")?;
    /// assert_eq!(runtime.scores()[0].reps, 97);
    /// runtime.answer(&question, "")?;
    /// assert_eq!(runtime.scores()[0].text, "0+0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read or cannot be, or the run has no such part or step. The earlier
    /// answer then stays.
    pub fn answer(&mut self, question: &Question, text: &str) -> Result<(), ScoreError> {
        let (text, part) = (text.trim(), Some(question.part));
        match question.kind {
            QuestionKind::Score | QuestionKind::AsWritten if text.is_empty() => {
                self.clear_score(part);
            }
            QuestionKind::Score => _ = self.enter_score(part, text)?,
            QuestionKind::AsWritten => _ = self.enter_score(part, "as written")?,
            QuestionKind::RoundsAndReps | QuestionKind::RepsInAll => self.count(question, text)?,
            QuestionKind::Reps => self.amend(question, Figure::Reps, text)?,
            QuestionKind::Load => self.amend(question, Figure::Load, text)?,
            QuestionKind::Distance => self.amend(question, Figure::Distance, text)?,
        }
        Ok(())
    }

    /// Gives the set that has just begun the load of the one before, where the workout asks the
    /// same of both. Call it when a step begins. The answer says whether a load was carried.
    pub fn carry_load(&mut self) -> bool {
        let latest = self.history().steps().len() as u32;
        let is_blank = |it: &Question| {
            (it.kind, it.step, &it.answer) == (QuestionKind::Load, Some(latest), &None)
        };
        let asked = unknowns::now(self, &Contest::all(self.program()));
        let mut has_carried = false;
        for Question { movement, .. } in asked.into_iter().filter(is_blank) {
            let Some(load) = self.load_before(latest, movement as usize) else { continue };
            for lift in self.sharing_the_bar(latest, movement) {
                let report = Report::load(load).for_step(latest).for_movement(lift);
                has_carried |= self.report(report).is_ok();
            }
        }
        has_carried
    }

    fn load_before(&self, step: u32, movement: usize) -> Option<Load> {
        let (history, program) = (self.history(), self.program());
        let own = history.tallies_of(step).get(movement)?.picked;
        let part = program.part_around(history.work_step(step)?.node.work.start);
        let earlier = history.work_backwards().skip(1).take(LONGEST_CARRY);
        (earlier.filter(|it| part.contains(&it.node.work.start)))
            .flat_map(|it| history.tallies_of(it.number))
            .filter(|it| {
                it.picked.movement.name == own.movement.name && it.picked.load() == own.load()
            })
            .find_map(|it| it.reported.load)
    }

    fn sharing_the_bar(&self, step: u32, movement: u32) -> Vec<u32> {
        let tallies = self.history().tallies_of(step);
        on_the_bar(&tallies, movement as usize).map(|it| it as u32).collect()
    }

    fn amend(&mut self, question: &Question, figure: Figure, text: &str) -> Result<(), ScoreError> {
        let (step, movement) = (question.step.unwrap_or(0), question.movement);
        let tallies = self.history().tallies_of(step);
        let picked =
            tallies.get(movement as usize).map(|it| it.picked).ok_or_else(|| ScoreError {
                code: "no-part",
                message: "the run has no such step of work".into(),
                help: "ask for its questions again",
            })?;
        let report = match figure {
            _ if text.is_empty() => None,
            Figure::Reps => Some(Report::reps(whole_number(text)?)),
            Figure::Load => Some(Report::load(load(text)?)),
            Figure::Distance => {
                let help = "write the distance, as in `400` or `0.5 mi`";
                let bare = format!("{text} {}", length_unit(&picked));
                Some(Report::distance(read(text, help).or_else(|_| read(&bare, help))?))
            }
        };
        let movements = match figure {
            Figure::Load => self.sharing_the_bar(step, movement),
            _ => Vec::from([movement]),
        };
        for movement in movements {
            self.withdraw(step, Some(movement), figure);
            // The step is there and the value is in range, so the report applies.
            _ = report.map(|it| self.report(it.for_step(step).for_movement(movement)));
        }
        Ok(())
    }

    /// Takes a count for a whole part as a report on the step that was cut, where that comes to
    /// the same score, since a typed score has no splits.
    fn count(&mut self, question: &Question, text: &str) -> Result<(), ScoreError> {
        let (part, position) = (Some(question.part), question.part.wrapping_sub(1) as usize);
        let is_a_count = |step: &u32| {
            !self.history().tallies_of(*step).iter().any(|it| it.picked.movement.is_a_distance())
        };
        let cut =
            unknowns::cuts(self).get(position).and_then(|&it| Some(it?.number)).filter(is_a_count);
        let score_of = |run: &Self| run.scores().into_iter().nth(position);

        let mut run = self.clone();
        run.clear_score(part);
        cut.into_iter().for_each(|step| run.withdraw(step, None, Figure::Reps));
        if let Some(pressed) = score_of(&run).filter(|_| !text.is_empty()) {
            let text = match (question.kind, pressed.kind) {
                (QuestionKind::RepsInAll, ScoreKind::Time) => {
                    format!(
                        "{} {} reps",
                        if pressed.capped { "capped" } else { "DNF" },
                        whole_number(text)?
                    )
                }
                (QuestionKind::RepsInAll, _) => format!("{} reps", whole_number(text)?),
                _ => text.into(),
            };
            let wanted = run.program().score(part, &text, run.options())?.score;
            let mut reported = run.clone();
            let more = wanted.reps.checked_sub(pressed.reps).and_then(|it| u32::try_from(it).ok());
            if let Some((step, more)) = cut.zip(more).filter(|_| wanted.rounds == pressed.rounds) {
                _ = reported.report(Report::reps(more).for_step(step));
            }
            let is_said = cut.is_some() || pressed.start_ms.is_some();
            match score_of(&reported).is_some_and(|it| is_said && has_same_count(&it, &wanted)) {
                true => run = reported,
                false => _ = run.enter_score(part, &text)?,
            }
        }
        *self = run;
        Ok(())
    }
}

fn has_same_count(pressed: &Score, typed: &Score) -> bool {
    (pressed.reps, pressed.rounds, pressed.extra_reps, &pressed.level)
        == (typed.reps, typed.rounds, typed.extra_reps, &typed.level)
        && typed.tiebreak_ms.is_none()
}

fn whole_number(text: &str) -> Result<u32, ScoreError> {
    let help = "write a whole number, as in `12`";
    let number = text.parse().ok().filter(|&it| it <= limits::NUMBER);
    number.ok_or_else(|| unreadable("this is no count of reps", help))
}

/// Only a load with a unit parses, so a bare number is lent one. It takes that of its step.
fn load(text: &str) -> Result<Load, ScoreError> {
    let help = "write the load, as in `225` or `100 kg`";
    let bare =
        read(&format!("{text}kg"), help).map(|it: Load| Load::new(it.amount, LoadUnit::Unstated));
    bare.or_else(|_| read(text, help))
}

fn read<T: FromStr>(text: &str, help: &'static str) -> Result<T, ScoreError> {
    text.parse().map_err(|_| unreadable("this is not one number and a fitting unit", help))
}

fn unreadable(cause: &str, help: &'static str) -> ScoreError {
    ScoreError { code: "unreadable", message: cause.into(), help }
}
