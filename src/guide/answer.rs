//! Turns what an athlete types into reports or a typed score, and takes it back.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use core::str::FromStr;

use super::question::{Question, QuestionKind, length_unit, on_the_bar};
use super::unknowns;
use crate::program::{Length, Load, LoadUnit, ScoreKind, limits};
use crate::runtime::books::Figure;
use crate::runtime::{Report, Runtime};
use crate::score::{Score, ScoreError};

impl Runtime {
    /// Answers one of the [`questions`](Self::questions), replacing any earlier answer. Blank
    /// `text` clears the answer. Answers are saved with the run, and no time passes.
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
    /// If the text is unreadable or impossible, or the run has no such part or step. The earlier
    /// answer then stays.
    pub fn answer(&mut self, question: &Question, text: &str) -> Result<(), ScoreError> {
        let (text, part) = (text.trim(), Some(question.part));
        match question.kind {
            QuestionKind::Score if text.is_empty() => _ = self.clear_score(part),
            QuestionKind::Score => _ = self.enter_score(text, part)?,
            QuestionKind::AsWritten => match &*text.to_ascii_lowercase() {
                "yes" => _ = self.enter_score("as written", part)?,
                "no" | "" => _ = self.clear_score(part),
                _ => return Err(unreadable("this is neither yes nor no", "write `yes` or `no`")),
            },
            // A time that was typed is no answer to this, and so is not for it to clear.
            QuestionKind::RepsInAll
                if text.is_empty() && unknowns::is_typed_as_finished(self, question.part) => {}
            QuestionKind::RepsBeyond => self.count_beyond(question, text)?,
            QuestionKind::RoundsAndReps | QuestionKind::RepsInAll => self.count(question, text)?,
            QuestionKind::Reps => self.amend(question, Figure::Reps, text)?,
            QuestionKind::Load => self.amend(question, Figure::Load, text)?,
            QuestionKind::Distance => self.amend(question, Figure::Distance, text)?,
        }
        Ok(())
    }

    fn sharing_the_bar(&self, step: u32, movement: u32) -> Vec<u32> {
        let tallies = self.history().tallies_of(step);
        on_the_bar(&tallies, movement as usize).map(|it| it as u32).collect()
    }

    fn amend(&mut self, question: &Question, figure: Figure, text: &str) -> Result<(), ScoreError> {
        let (step, movement) = (question.step.unwrap_or(0), question.movement);
        let tallies = self.history().tallies_of(step);
        let picked = tallies.get(movement as usize).map(|it| it.picked).ok_or_else(no_step)?;
        let report = match figure {
            _ if text.is_empty() => None,
            Figure::Reps => Some(Report::reps(whole_number(text)?)),
            Figure::Load => Some(Report::load(load(text)?)),
            Figure::Distance => {
                let help = "write the distance, as in `400` or `0.5 mi`";
                let bare = format!("{text} {}", length_unit(&picked));
                let distance = read(text, help).or_else(|_| read(&bare, help))?;
                self.check_distance(question, distance)?;
                Some(Report::distance(distance))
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

    /// A run beyond all that is written would be cut down to that, in silence.
    fn check_distance(&self, question: &Question, distance: Length) -> Result<(), ScoreError> {
        let step = question.step.and_then(|it| self.history().work_step(it));
        if !step.is_some_and(|it| it.is_cut) {
            return Ok(());
        }
        let text = format!("DNF {distance}");
        match self.resolved().score(&text, Some(question.part)) {
            Err(error) if error.code == "impossible" => Err(error),
            _ => Ok(()),
        }
    }

    /// Reports all the set work from a cut step on, with the count that follows it.
    fn count_beyond(&mut self, question: &Question, text: &str) -> Result<(), ScoreError> {
        let cut = question.step.and_then(|it| self.history().work_step(it)).ok_or_else(no_step)?;
        let before = unknowns::stations::unreached(self, cut).ok_or_else(no_step)?.reps_before;
        let step = cut.number;
        let count = (!text.is_empty()).then(|| whole_number(text)).transpose()?;
        self.withdraw(step, None, Figure::Reps);
        if let Some(count) = count {
            _ = self.report(
                Report::reps(limits::NUMBER.min(before.saturating_add(count))).for_step(step),
            );
        }
        Ok(())
    }

    /// Takes a count for a whole part. A typed score has no splits, so a report is tried first.
    fn count(&mut self, question: &Question, text: &str) -> Result<(), ScoreError> {
        let part = Some(question.part);
        let position = question.part.checked_sub(1).ok_or_else(no_step)? as usize;
        let is_a_count = |step: &u32| {
            !self.history().tallies_of(*step).iter().any(|it| it.picked.movement.is_a_distance())
        };
        let latest = unknowns::latest_steps(self).get(position).copied().flatten();
        let cut = latest.filter(|it| it.is_cut).map(|it| it.number).filter(is_a_count);

        let mut run = self.clone();
        run.clear_score(part);
        cut.into_iter().for_each(|step| run.withdraw(step, None, Figure::Reps));
        if let Some(pressed) = run.scores().get(position).filter(|_| !text.is_empty()) {
            let text = as_a_score(question.kind, pressed, text)?;
            let wanted = run.resolved().score(&text, part)?.score;
            match run.reported_as(&wanted, pressed, position, cut) {
                Some(reported) => run = reported,
                None => _ = run.enter_score(&text, part)?,
            }
        }
        *self = run;
        Ok(())
    }

    /// The run with the report on its `cut` step that turns `pressed` into `wanted`, if one does.
    fn reported_as(
        &self,
        wanted: &Score,
        pressed: &Score,
        position: usize,
        cut: Option<u32>,
    ) -> Option<Self> {
        let was_begun = cut.is_some() || pressed.start_ms.is_some();
        let more = u32::try_from(wanted.reps.checked_sub(pressed.reps)?).ok()?;
        let mut run = (was_begun && wanted.rounds == pressed.rounds).then(|| self.clone())?;
        if let Some(step) = cut {
            run.report(Report::reps(more).for_step(step)).ok()?;
        }
        has_same_count(run.scores().get(position)?, wanted).then_some(run)
    }
}

/// An answer as it would be typed for the whole score.
fn as_a_score(kind: QuestionKind, pressed: &Score, text: &str) -> Result<String, ScoreError> {
    let ending = match pressed.kind {
        _ if kind != QuestionKind::RepsInAll => return Ok(text.into()),
        ScoreKind::Time if pressed.capped => "capped",
        ScoreKind::Time => "DNF",
        _ => "in all",
    };
    Ok(format!("{} reps {ending}", whole_number(text)?))
}

fn no_step() -> ScoreError {
    ScoreError {
        code: "no-part",
        message: "the run has no such part or step".into(),
        help: "ask for its questions again",
    }
}

fn has_same_count(pressed: &Score, typed: &Score) -> bool {
    (pressed.reps, pressed.rounds, pressed.extra_reps, &pressed.level)
        == (typed.reps, typed.rounds, typed.extra_reps, &typed.level)
        && (typed.distance.is_none() || typed.distance == pressed.distance)
        && typed.exclusion.is_none()
        && (typed.tiebreak_ms, typed.tiebreak_reps) == (None, None)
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
