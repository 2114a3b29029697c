//! A reference model of spec/semantics.md. It shares no code with the runtime: it is a recursive
//! walk over the statements, which takes presses from a queue.

use std::collections::VecDeque;

use wodloop::program::{Loop, Movement, Progression, Repeat, Statement};
use wodloop::{Ending, HostTime, Input, Millis, Program, Status, Timer};

const NEVER: u32 = u32::MAX;

#[derive(Debug, PartialEq)]
pub struct Step {
    pub start: u32,
    pub end: Option<(u32, Ending)>,
    pub rounds: Vec<u32>,
    /// The name of each movement, with its reps if they are inherited.
    pub movements: Vec<(String, Option<u32>)>,
}

/// Why the walk unwinds.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    TimeIsUp,
    Stop,
    Abort,
    NoMoreInput,
}

#[derive(Default)]
struct Model {
    presses: VecDeque<(u32, Input)>,
    horizon: u32,
    now: u32,
    rounds: Vec<u32>,
    steps: Vec<Step>,
}

/// Knows start, next, tick, pause, resume, stop and abort, and takes each choice's first option.
pub fn run(program: &Program, inputs: &[(Input, HostTime)]) -> (Status, u32, Vec<Step>) {
    let mut model = Model::default();
    let (mut status, mut seen) = (Status::Ready, 0);
    for (input, time) in inputs {
        let passed = time.as_millis().saturating_sub(seen);
        seen += passed;
        if status == Status::Running {
            model.horizon += passed as u32;
        }
        match (status, input) {
            (Status::Ready, Input::Start | Input::Next) | (Status::Paused, Input::Resume) => {
                status = Status::Running
            }
            (Status::Ready, _) => {}
            (_, Input::Pause) => status = Status::Paused,
            _ => model.presses.push_back((model.horizon, input.clone())),
        }
    }
    if status != Status::Ready {
        match model.all(&program.to_workout().statements, NEVER, None) {
            Ok(()) => status = Status::Finished,
            Err(Exit::Abort) => status = Status::Aborted,
            Err(_) => {}
        }
    }
    (status, model.now, model.steps)
}

pub fn inherits_reps(movement: &Movement) -> bool {
    let Movement { timer, reps, calories, distance, .. } = movement;
    timer.is_none() && reps.is_none() && calories.is_none() && distance.is_none()
}

impl Model {
    /// Lets time pass until `own` or `limit`, or until a press that matters.
    fn wait(&mut self, own: u32, limit: u32, takes_next: bool) -> Result<Ending, Exit> {
        let due = own.min(limit);
        while self.presses.front().is_some_and(|&(at, _)| at < due) {
            let (at, press) = self.presses.pop_front().unwrap();
            self.now = at;
            match press {
                Input::Next if takes_next => return Ok(Ending::Done),
                Input::Stop if !self.rounds.is_empty() => return Err(Exit::Stop),
                Input::Abort => return Err(Exit::Abort),
                _ => {}
            }
        }
        self.now = due.min(self.horizon);
        match () {
            () if due > self.horizon => Err(Exit::NoMoreInput),
            () if own <= limit => Ok(Ending::Expired),
            () => Err(Exit::TimeIsUp),
        }
    }

    fn all(&mut self, statements: &[Statement], limit: u32, reps: Option<u32>) -> Result<(), Exit> {
        statements.iter().try_for_each(|statement| match statement {
            _ if self.now >= limit => Err(Exit::TimeIsUp),
            Statement::Loop(looped) => self.looped(looped, limit, reps),
            Statement::Rest(rest) => self.step(Some(rest.timer), Vec::new(), limit),
            Statement::Work(work) => self.work(&work.movements, limit, reps),
            _ => unreachable!(),
        })
    }

    fn work(&mut self, movements: &[Movement], limit: u32, reps: Option<u32>) -> Result<(), Exit> {
        let named = |it: &Movement| (it.name.clone(), reps.filter(|_| inherits_reps(it)));
        let completed = self.rounds.last().map_or(0, |round| round - 1);
        let length =
            |first: Millis| match movements[0].by_round.as_ref().and_then(|it| it.time.as_ref()) {
                Some(Progression::Then(later)) if completed > 0 => {
                    later[later.len().min(completed as usize) - 1]
                }
                Some(Progression::Add(step)) => {
                    Millis::from_millis(first.as_millis() + step.as_millis() * completed)
                }
                _ => first,
            };
        let timer = movements[0].timer.map(|timer| match timer {
            Timer::Countdown(first) => Timer::Countdown(length(first)),
            Timer::Locked(first) => Timer::Locked(length(first)),
            other => other,
        });
        self.step(timer, movements.iter().map(named).collect(), limit)
    }

    fn step(
        &mut self,
        timer: Option<Timer>,
        movements: Vec<(String, Option<u32>)>,
        limit: u32,
    ) -> Result<(), Exit> {
        let start = self.now;
        let own = match timer {
            Some(Timer::Countdown(length) | Timer::Locked(length)) => start + length.as_millis(),
            _ => NEVER,
        };
        let outcome = self.wait(own, limit, !matches!(timer, Some(Timer::Locked(_))));
        let end =
            (outcome != Err(Exit::NoMoreInput)).then(|| (self.now, outcome.unwrap_or(Ending::Cut)));
        self.steps.push(Step { start, end, rounds: self.rounds.clone(), movements });
        outcome.map(drop)
    }

    fn looped(&mut self, looped: &Loop, limit: u32, reps: Option<u32>) -> Result<(), Exit> {
        let length = if let Repeat::Amrap(length) = looped.repeat { Some(length) } else { None };
        let own = length
            .into_iter()
            .chain(looped.cap)
            .min()
            .map_or(NEVER, |it| self.now + it.as_millis());
        let outcome = if looped.repeat == Repeat::Once {
            self.all(&looped.body, limit.min(own), reps)
        } else {
            self.rounds.push(0);
            let outcome = self.repeat(looped, limit.min(own), reps);
            self.rounds.pop();
            outcome.or_else(|exit| if exit == Exit::Stop { Ok(()) } else { Err(exit) })
        };
        outcome.or_else(
            |exit| if exit == Exit::TimeIsUp && self.now >= own { Ok(()) } else { Err(exit) },
        )
    }

    fn repeat(&mut self, looped: &Loop, limit: u32, inherited: Option<u32>) -> Result<(), Exit> {
        let (passes, groups_per_pass) = match &looped.repeat {
            Repeat::Rounds(count) => (*count, looped.body.len()),
            Repeat::Scheme(reps) => (reps.len() as u32, looped.body.len()),
            Repeat::Intervals { count, alternating, .. } => {
                (count.unwrap_or(NEVER), if *alternating { 1 } else { looped.body.len() })
            }
            _ => (NEVER, looped.body.len()),
        };
        let each_round = |round| {
            looped
                .body
                .chunks(groups_per_pass)
                .enumerate()
                .map(move |(n, groups)| (round, n, groups))
        };
        for (round, pass, groups) in (0..).flat_map(each_round).take(passes as usize) {
            if round > 0 && pass == 0 && self.now < limit {
                if let Some(timer) = looped.rest_between {
                    self.step(Some(timer), Vec::new(), limit)?;
                } else if let Some(recovery) = &looped.recovery {
                    self.work(&[*recovery.clone()], limit, None)?;
                }
            }
            if self.now >= limit {
                return Err(Exit::TimeIsUp);
            }
            *self.rounds.last_mut().unwrap() = round + 1;
            let reps = match &looped.repeat {
                Repeat::Scheme(reps) => Some(reps[round as usize]),
                _ => looped.growth.map(|it| it.first + it.step * round).or(inherited),
            };
            let Repeat::Intervals { every, count, .. } = looped.repeat else {
                self.all(groups, limit, reps)?;
                continue;
            };
            let bell = self.now + every.as_millis();
            match self.all(groups, limit.min(bell), reps) {
                Ok(()) => drop(self.wait(bell, limit, false)?),
                Err(Exit::TimeIsUp) if self.now >= bell && count.is_none() => break,
                Err(Exit::TimeIsUp) if self.now >= bell => {}
                Err(exit) => return Err(exit),
            }
        }
        Ok(())
    }
}
