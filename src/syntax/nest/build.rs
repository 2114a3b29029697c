//! Turns a header and its body into a loop: every format as a setting of the four machines.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::bind::{self, each_movement};
use super::frame::{Frame, Reach, Role};
use crate::program::{
    Goal, Growth, Loop, Millis, Movement, Repeat, Rest, Statement, Timer, Work, validate,
};
use crate::syntax::diagnostic::{Finding, Problem};
use crate::syntax::rules::header::{Counted, Header};
use crate::syntax::rules::loads::Prescription;
use crate::syntax::rules::prose::Wording;
use crate::syntax::rules::quantity::Amounted;

const TABATA_ROUNDS: u32 = 8;
const TABATA_WORK: Millis = Millis::from_secs(20);
const TABATA_REST: Millis = Millis::from_secs(10);

/// With no keyword, a time above this is as likely a cap as an interval.
const LONGEST_IMPLIED_INTERVAL: Millis = Millis::from_secs(5 * 60);

/// What `frame` comes to. With an error, there may be nothing.
pub(super) fn statement(mut frame: Frame, findings: &mut Vec<Finding>) -> Option<Statement> {
    let (span, mut notes) = (frame.place.span, mem::take(&mut frame.notes));
    let mut flag = |problem| findings.push((span, problem));
    let mut body = mem::take(&mut frame.body);
    let mut statement = match mem::replace(&mut frame.role, Role::Slot(0)) {
        Role::Loop(mut header) => {
            notes.append(&mut header.notes);
            if body.is_empty() && header.work_and_rest.is_some() {
                body.push(Movement::new("Work").into());
            }
            Builder { header: &mut header, frame: &frame, flag: &mut flag }.build(body)?.into()
        }
        Role::Slot(_) if body.len() > 1 => Loop::new(Repeat::Once, body).into(),
        Role::Slot(_) => body.pop().or_else(|| {
            flag(Problem::NoSteps);
            None
        })?,
    };
    notes.append(statement.notes_mut());
    *statement.notes_mut() = notes;
    Some(statement)
}

struct Builder<'a> {
    /// Each rule takes the clauses that it uses, so that what is left over can be flagged.
    header: &'a mut Header,
    frame: &'a Frame,
    flag: &'a mut dyn FnMut(Problem),
}

impl Builder<'_> {
    fn build(mut self, mut body: Vec<Statement>) -> Option<Loop> {
        if body.is_empty() {
            (self.flag)(Problem::NoSteps);
            if self.header.lacks_amrap_time() {
                (self.flag)(Problem::AmrapWithoutTime);
            }
            return None;
        }
        self.pass_down(&mut body);
        let goal = self.header.goal.or_else(|| self.is_lift(&body).then_some(Goal::Load));
        let mut looped = if self.header.has_intervals() {
            self.intervals(body)
        } else if self.header.is_tabata {
            self.tabata(body)
        } else if let Some(times) = self.header.work_and_rest.take() {
            self.work_and_rest(body, times)
        } else if self.header.is_amrap {
            self.amrap(body)
        } else {
            self.rounds(body)
        };

        let header = &mut *self.header;
        looped.goal = looped.goal.or(goal);
        looped.label = header.label.take();
        looped.cap =
            [looped.cap, header.cap, header.total, header.time].into_iter().flatten().min();
        let has_rounds = looped.repeat != Repeat::Once;
        looped.rest_between = header.rest_between.take_if(|_| has_rounds);
        let is_unused =
            header.rest_between.is_some() || header.growth.is_some() || header.scheme.is_some();
        if is_unused
            || (header.is_amrap && header.is_emom)
            || (header.is_alternating && !header.is_emom)
        {
            (self.flag)(Problem::Clash);
        }
        validate::header(&looped).map_err(|fault| (self.flag)(fault.into())).ok()?;
        Some(looped)
    }

    /// Gives the header's own quantities to the steps that have none.
    fn pass_down(&mut self, body: &mut [Statement]) {
        let Header { shared, gear, is_compact, is_set_form, .. } = &*self.header;
        if !shared.has_quantity() {
            return;
        }
        // On a whiteboard, a load in the header is not for the pull-ups.
        let is_bound = !is_compact
            && !is_set_form
            && shared.load.is_some_and(|load| {
                let load = Prescription {
                    division: None,
                    amounted: Amounted::Load(load),
                    gear: *gear,
                    movements: Vec::new(),
                };
                bind::bind(&load, "", body)
                    || gear.is_some() && {
                        (self.flag)(Problem::UnboundLoad);
                        true
                    }
            });
        each_movement(body, &mut |movement| {
            movement.load = movement.load.or(shared.load.filter(|_| !is_bound));
            movement.height = movement.height.or(shared.height);
            movement.distance = movement.distance.or(shared.distance);
        });
        pass_down_work(body, shared);
    }

    /// Whether these are English sets of one lift, such as `Deadlift 5-5-5`.
    fn is_lift(&self, body: &[Statement]) -> bool {
        let header = &*self.header;
        let is_set_form = header.is_set_form || header.has_sets() || header.is_heavy();
        let mut work = body.iter().filter(|statement| !matches!(statement, Statement::Rest(_)));
        let (Some(Statement::Work(Work { movements, .. })), None) = (work.next(), work.next())
        else {
            return false;
        };
        let lifts = |movement: &Movement| {
            let wording = Wording::of_name(&movement.name);
            let is_bodyweight = wording.names_a_movement
                && !wording.takes_a_load
                && !movement.name.eq_ignore_ascii_case("squat");
            let has_reps =
                movement.reps.is_some() || (header.scheme.is_some() && !movement.has_own_work());
            has_reps
                && !movement.is_max_effort()
                && movement.distance.is_none()
                && (movement.load.is_some() || !is_bodyweight)
        };
        is_set_form && !header.is_compact && !header.is_clocked() && movements.iter().all(lifts)
    }

    fn rounds(&mut self, body: Vec<Statement>) -> Loop {
        let header = &mut *self.header;
        let count = header.rounds.map(|(count, _)| count);
        match (header.scheme.take(), count, header.growth) {
            // `3 rounds, 21-15-9 reps` says the same thing twice.
            (Some(reps), Some(count), _) if count as usize != reps.len() || header.is_compact => {
                Loop::new(Repeat::Rounds(count), vec![Loop::new(Repeat::Scheme(reps), body).into()])
            }
            (Some(reps), ..) => Loop::new(Repeat::Scheme(reps), body),
            (None, Some(count), _) => self.growing(Repeat::Rounds(count), body),
            (None, None, Some(_)) => {
                let length = header.time.take().or(header.total.take());
                self.growing(length.map_or(Repeat::Endless, Repeat::Amrap), body)
            }
            (None, None, None) => Loop::new(Repeat::Once, body),
        }
    }

    fn growing(&mut self, repeat: Repeat, mut body: Vec<Statement>) -> Loop {
        let growth = self.header.growth.take();
        if growth.is_some() {
            let mut any_grows = false;
            each_movement(&mut body, &mut |movement| any_grows |= !movement.has_own_work());
            if !any_grows {
                (self.flag)(Problem::NoGrowth);
            }
        }
        Loop { growth, ..Loop::new(repeat, body) }
    }

    fn amrap(&mut self, mut body: Vec<Statement>) -> Loop {
        let header = &mut *self.header;
        let count = header.rounds.map(|(count, _)| count);
        let length =
            header.time.take().or_else(|| header.total.take()).or_else(|| header.cap.take());
        let length = length.unwrap_or_else(|| {
            (self.flag)(Problem::AmrapWithoutTime);
            Millis::MINUTE
        });
        let ends_in_rest =
            self.frame.reach == Reach::Paragraph && body.len() > 1 && count.is_some();
        let rest_after = body.pop_if(|last| ends_in_rest && matches!(last, Statement::Rest(_)));
        if let Some(reps) = header.scheme.take() {
            body = vec![Loop::new(Repeat::Scheme(reps), body).into()];
        }
        let amrap = self.growing(Repeat::Amrap(length), body);
        match count {
            Some(count) => Loop::new(
                Repeat::Rounds(count),
                [amrap.into()].into_iter().chain(rest_after).collect(),
            ),
            None => amrap,
        }
    }

    fn intervals(&mut self, mut body: Vec<Statement>) -> Loop {
        let alternating = self.alternates(&mut body);
        let header = &mut *self.header;
        let is_counted = header.rounds.is_some() || header.scheme.is_some();
        // With no count, `10:00 EMOM` is ten minutes, as `1:30 EMOM` is an interval.
        let is_a_total = |time: &mut Millis| {
            header.every.is_some()
                || (!is_counted
                    && header.total.is_none()
                    && *time > Millis::MINUTE
                    && time.as_millis().is_multiple_of(60_000))
        };
        let total = header.time.take_if(is_a_total);
        let every = header.every.or(header.time.take()).unwrap_or(Millis::MINUTE);
        let total = total.or_else(|| header.total.take());
        if !header.is_emom && !header.is_death_by && every > LONGEST_IMPLIED_INTERVAL {
            (self.flag)(Problem::LongInterval);
        }
        let per_round = if alternating { body.len() as u32 } else { 1 };
        let fitting = total.map(|total| total.as_millis().div_ceil(every.as_millis()));
        let count = match header.rounds {
            // The total settles whether `4 rounds` counts passes or intervals.
            Some((count, counted)) if counted == Counted::Intervals || fitting == Some(count) => {
                Some(count)
            }
            Some((count, _)) => Some(count.saturating_mul(per_round)),
            None => fitting,
        };
        let length = count.map(|count| u64::from(count) * u64::from(every.as_millis()));
        let cap = total.filter(|total| Some(total.as_millis().into()) != length);
        if cap.is_some() {
            (self.flag)(if header.rounds.is_some() {
                Problem::Clash
            } else {
                Problem::UnevenIntervals
            });
        }
        if header.is_death_by {
            header.growth.get_or_insert(Growth::new(1, 1));
        }
        for (statement, _) in body.iter_mut().zip(&self.frame.slots) {
            if let Statement::Rest(Rest { timer: timer @ Timer::CountUp(None), .. }) = statement {
                *timer = Timer::Countdown(every);
            }
        }
        match header.scheme.take() {
            Some(reps) => {
                let round = Loop::new(
                    Repeat::Intervals { every, count: Some(per_round), alternating },
                    body,
                );
                Loop { cap: total, ..Loop::new(Repeat::Scheme(reps), vec![round.into()]) }
            }
            None => {
                Loop { cap, ..self.growing(Repeat::Intervals { every, count, alternating }, body) }
            }
        }
    }

    /// Whether each group takes an interval of its own. Puts `Even:` after `Odd:`.
    fn alternates(&mut self, body: &mut [Statement]) -> bool {
        let Frame { slots, reach, dashed, numbered, .. } = self.frame;
        if slots[..] == [2, 1] && body.len() == 2 {
            body.reverse();
        } else if !slots.is_empty() {
            let is_in_turn = slots.len() == body.len()
                && body.len() > 1
                && slots.iter().copied().eq(1..=body.len() as u32);
            if !is_in_turn {
                (self.flag)(Problem::Slots);
            }
        } else if *numbered > 1 && !self.header.is_alternating {
            (self.flag)(Problem::Slots);
        }
        self.header.is_alternating
            || slots.len() == body.len()
            || (*reach == Reach::Indented && *dashed == body.len())
    }

    fn tabata(&mut self, body: Vec<Statement>) -> Loop {
        let header = &mut *self.header;
        let rounds = header.rounds.map_or(TABATA_ROUNDS, |(count, _)| count);
        let (work, rest) = header.work_and_rest.unwrap_or((TABATA_WORK, TABATA_REST));
        // In `4:00 Tabata`, the time is that of the whole.
        let work = header.time.take_if(|time| *time <= Millis::from_secs(120)).unwrap_or(work);
        let rest_between = header.rest_between.take();
        let mut tabatas = Vec::new();
        for statement in body {
            let Statement::Work(step) = statement else {
                if matches!(statement, Statement::Loop(_)) {
                    (self.flag)(Problem::Clash);
                }
                tabatas.push(statement);
                continue;
            };
            for step in unjoin(step) {
                tabatas.extend(
                    rest_between.filter(|_| !tabatas.is_empty()).map(|it| Rest::new(it).into()),
                );
                tabatas.push(
                    Loop::new(Repeat::Rounds(rounds), timed(step, (work, rest)).collect()).into(),
                );
            }
        }
        let whole = match &mut tabatas[..] {
            [Statement::Loop(only)] if only.goal.is_none() && only.label.is_none() => {
                mem::replace(only, Loop::new(Repeat::Once, Vec::new()))
            }
            _ => Loop::new(Repeat::Once, tabatas),
        };
        Loop { goal: Some(Goal::Tabata), ..whole }
    }

    fn work_and_rest(&mut self, body: Vec<Statement>, times: (Millis, Millis)) -> Loop {
        let mut stations = 0;
        let mut round = Vec::new();
        for statement in body {
            match statement {
                Statement::Work(step) => unjoin(step).for_each(|step| {
                    stations += 1;
                    round.extend(timed(step, times));
                }),
                other => round.push(other),
            }
        }
        // With a total and no count, it goes round until the time is up.
        let header = &mut *self.header;
        if let (None, Some(total)) = (header.rounds, header.total.or(header.time)) {
            let length = times.0.plus(times.1).as_millis().saturating_mul(stations).max(1);
            header.rounds = Some((total.as_millis().div_ceil(length), Counted::Rounds));
        }
        self.rounds(round)
    }
}

/// Gives shared reps or a shared time to steps with no work of their own. A nearer scheme wins.
fn pass_down_work(body: &mut [Statement], shared: &Movement) {
    for statement in body {
        match statement {
            Statement::Loop(looped) if looped.reps_after(0).is_none() => {
                pass_down_work(&mut looped.body, shared)
            }
            Statement::Work(work) => {
                let timer = shared.timer.filter(|_| work.movements.len() == 1);
                each_movement(core::slice::from_mut(statement), &mut |movement| {
                    if !movement.has_own_work() {
                        (movement.timer, movement.reps, movement.calories) =
                            (timer, shared.reps, shared.calories);
                    }
                });
            }
            _ => {}
        }
    }
}

/// A step for each movement, since a timed one never joins.
fn unjoin(step: Work) -> impl Iterator<Item = Work> {
    let Work { movements, mut notes } = step;
    movements
        .into_iter()
        .map(move |movement| Work { movements: vec![movement], notes: mem::take(&mut notes) })
}

/// `step` under the work time, and then the rest.
fn timed(step: Work, (work, rest): (Millis, Millis)) -> impl Iterator<Item = Statement> {
    let mut step = [step.into()];
    each_movement(&mut step, &mut |movement| {
        _ = movement.timer.get_or_insert(Timer::Countdown(work))
    });
    step.into_iter().chain((rest > Millis::ZERO).then(|| Statement::rest(rest)))
}
