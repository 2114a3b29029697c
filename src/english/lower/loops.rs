//! Each format as a setting of the four machines, which know nothing of Tabatas or stations.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::format::{Count, Format, Intervals, Reps};
use super::{by_round, remaining};
use crate::compact::formats;
use crate::english::clauses::Series;
use crate::english::problem::Problem;
use crate::program::limits::SHORTEST_TIME;
use crate::program::{Loop, Millis, Movement, Repeat, Rest, Statement, Timer, Value};

/// Above this, the count of `40 on, 20 off x 12` may be of intervals and not of rounds.
const MOST_PASSES: u32 = 6;

/// The statements under a header, and what the layout of their lines says.
#[derive(Default)]
pub struct Body {
    pub statements: Vec<Statement>,
    /// The number of each statement that is a slot, such as `Min 2:`.
    pub slots: Vec<u32>,
    /// Each statement is indented and marked `-`.
    pub is_dashed: bool,
    pub numbering: Numbering,
    /// Its lines are not indented, so that the last may not belong to it.
    pub is_loose: bool,
}

/// Whether the lines of a body have numbers or letters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    None,
    /// Several have one or the other.
    Some,
    /// Each statement is a numbered line.
    All,
}

/// Makes the loop of one header, and reports what is doubtful in it.
pub struct Builder<'a> {
    pub report: &'a mut dyn FnMut(Problem),
    /// The header is compact, so that nothing in it is said twice.
    pub is_compact: bool,
    /// The rest between rounds, until a format has used it.
    pub rest_between: Option<Timer>,
    /// The time set aside for the section, if the loop stands right in it.
    pub planned: Option<Millis>,
    /// That, or the time of a block around it.
    pub clock: Option<Millis>,
    /// The header says that its count is for each line: `x 4 sets each`.
    pub counts_each: bool,
}

impl Builder<'_> {
    pub fn build(&mut self, format: Format, mut body: Body) -> Loop {
        // Numbered lines may take one interval each, and counted ones may share one.
        let may_be_in_turn = match format {
            Format::Tabata { .. } => body.numbering != Numbering::None,
            Format::Stations { .. } => {
                let is_counted = |it: &Statement| matches!(it, Statement::Work(it) if it.movements.iter().any(|it| it.has_count() && !it.is_max_effort()));
                body.statements.len() > 1
                    && body.slots.is_empty()
                    && body.statements.iter().any(is_counted)
            }
            _ => false,
        };
        if may_be_in_turn {
            (self.report)(Problem::Stations);
        }
        if let Format::Tabata { work, .. } | Format::Stations { work, .. } = format
            && !takes_time(&body.statements, work)
        {
            (self.report)(Problem::UnusedReps);
        }
        match format {
            Format::Rounds { count, reps } => self.rounds(count, reps, body.statements),
            Format::Amrap { length, count, reps } => self.amrap(length, count, reps, body),
            Format::OnTheClock { length, count } => {
                let mut round = remaining::capped(length, body.statements);
                match (count, &mut round[..]) {
                    (None, [Statement::Loop(only)]) => {
                        mem::replace(only, Loop::new(Repeat::Once, Vec::new()))
                    }
                    _ => Loop::new(count.map_or(Repeat::Once, Repeat::Rounds), round),
                }
            }
            Format::MostReps(length) => most_reps(length, body.statements),
            Format::Intervals(intervals) => self.intervals(intervals, body),
            Format::Tabata { rounds, work, rest } => {
                self.tabata(rounds, (work, rest), body.statements)
            }
            Format::Stations { work, rest, count, total, reps } => {
                let is_numbered = body.numbering != Numbering::None;
                if !body.slots.is_empty() {
                    self.alternates(true, work.plus(rest), &mut body);
                }
                let stations = formats::movements_in(&body.statements) as u32;
                let round = formats::stations((work, rest), body.statements);
                let count = count.map(|it| {
                    if is_numbered { self.passes(it, stations, work.plus(rest)) } else { it }
                });
                // With a total and no count, it goes round until the time is up.
                let length = work.plus(rest).as_millis().saturating_mul(stations).max(1);
                let count = count.or(total.map(|total| total.as_millis().div_ceil(length)));
                Loop { cap: total, ..self.rounds(count, reps, round) }
            }
        }
    }

    /// How many passes over numbered `lines` there are, which take `every` each, if the header counts
    /// `count` of something. The time set aside may show that it counts single intervals.
    fn passes(&mut self, count: u32, lines: u32, every: Millis) -> u32 {
        let fills_clock = |intervals: u32| {
            self.clock
                .is_some_and(|it| it.as_millis() == every.as_millis().saturating_mul(intervals))
        };
        if self.counts_each
            || lines < 2
            || !count.is_multiple_of(lines)
            || fills_clock(count.saturating_mul(lines))
        {
            return count;
        } else if fills_clock(count) {
            return count / lines;
        } else if count > MOST_PASSES {
            (self.report)(Problem::IntervalsOrRounds);
        }
        count
    }

    fn rounds(&mut self, count: Option<u32>, reps: Reps, body: Vec<Statement>) -> Loop {
        match (count, reps) {
            // `3 rounds, 21-15-9 reps` says the same thing twice.
            (Some(count), Reps::Scheme(reps))
                if count as usize == reps.len() && !self.is_compact =>
            {
                self.scheme(reps, body)
            }
            (Some(count), reps) => self.with_reps(Repeat::Rounds(count), reps, body),
            (None, Reps::Scheme(reps)) => self.scheme(reps, body),
            (None, reps @ Reps::Growing(_)) => self.with_reps(Repeat::Endless, reps, body),
            (None, Reps::None) => Loop::new(Repeat::Once, body),
        }
    }

    fn scheme(&mut self, reps: Vec<u32>, body: Vec<Statement>) -> Loop {
        let looped = Loop::new(Repeat::Scheme(reps), body);
        if !self.is_compact && !looped.uses_its_rounds() {
            (self.report)(Problem::UnusedReps);
        }
        looped
    }

    /// A loop whose reps grow, or that has a whole ladder in each round.
    fn with_reps(&mut self, repeat: Repeat, reps: Reps, body: Vec<Statement>) -> Loop {
        match reps {
            Reps::None => Loop::new(repeat, body),
            Reps::Scheme(reps) => Loop::new(repeat, vec![self.scheme(reps, body).into()]),
            Reps::Growing(growth) => Loop { growth: Some(growth), ..Loop::new(repeat, body) },
        }
    }

    fn amrap(&mut self, length: Millis, count: Option<u32>, reps: Reps, body: Body) -> Loop {
        let Body { mut statements, is_loose, .. } = body;
        let may_end_in_rest = is_loose && statements.len() > 1 && count.is_some();
        let rest = statements.pop_if(|last| may_end_in_rest && matches!(last, Statement::Rest(_)));
        let amrap = self.with_reps(Repeat::Amrap(length), reps, statements);
        match count {
            Some(count) => {
                Loop::new(Repeat::Rounds(count), [amrap.into()].into_iter().chain(rest).collect())
            }
            None => amrap,
        }
    }

    fn intervals(&mut self, intervals: Intervals, mut body: Body) -> Loop {
        let Intervals { every, count, total, reps, alternates } = intervals;
        let alternating = self.alternates(alternates, every, &mut body);
        let per_round = if alternating { body.statements.len() as u32 } else { 1 };
        let fitting = total.map(|total| total.as_millis().div_ceil(every.as_millis()));
        let intervals = match count {
            Some(Count::Intervals(count)) => Some(count),
            // The total settles whether `4 rounds` counts passes or intervals.
            Some(Count::Rounds(count)) if fitting == Some(count) => Some(count),
            Some(Count::Rounds(count)) if body.numbering == Numbering::All => {
                Some(self.passes(count, per_round, every).saturating_mul(per_round))
            }
            Some(Count::Rounds(count)) => Some(count.saturating_mul(per_round)),
            None if matches!(reps, Reps::None) && fitting.is_none() => {
                self.planned.map(|it| it.as_millis() / every.as_millis()).filter(|&it| it > 0)
            }
            None => fitting,
        };
        let length = intervals.map(|count| u64::from(count) * u64::from(every.as_millis()));
        let cap = total.filter(|total| Some(total.as_millis().into()) != length);
        if cap.is_some() {
            (self.report)(if count.is_some() { Problem::Clash } else { Problem::UnevenIntervals });
        }
        let repeat = |count| Repeat::Intervals { every, count, alternating };
        let Reps::Scheme(reps) = reps else {
            return Loop { cap, ..self.with_reps(repeat(intervals), reps, body.statements) };
        };
        if count.is_some() && intervals != Some((reps.len() as u32).saturating_mul(per_round)) {
            (self.report)(Problem::Clash);
        }
        // Amounts by round follow the nearest loop, which must then be the one with all the rounds.
        let has_own_amounts = by_round::is_in(&body.statements);
        if has_own_amounts && reps.len() > Series::LONGEST_SHARED {
            (self.report)(Problem::LongList);
        } else if has_own_amounts {
            by_round::give_reps(&reps, &mut body.statements);
            let count = (reps.len() as u32).saturating_mul(per_round);
            return Loop { cap, ..Loop::new(repeat(Some(count)), body.statements) };
        }
        let round = Loop::new(repeat(Some(per_round)), body.statements);
        Loop { cap: total, ..self.scheme(reps, vec![round.into()]) }
    }

    /// Whether each group takes an interval of its own. Puts `Even:` after `Odd:`.
    fn alternates(&mut self, is_said: bool, every: Millis, body: &mut Body) -> bool {
        let Body { statements, slots, is_dashed, numbering, is_loose } = body;
        if slots[..] == [2, 1] && statements.len() == 2 {
            statements.reverse();
            slots.reverse();
        }
        let is_in_turn =
            statements.len() > 1 && slots.iter().copied().eq(1..=statements.len() as u32);
        let alternates = is_said
            || *is_dashed
            || *numbering == Numbering::All
            || slots.len() == statements.len();
        let labelled = if *numbering == Numbering::All { statements.len() } else { slots.len() };
        for statement in statements.iter_mut().take(labelled) {
            if let Statement::Rest(Rest { timer: timer @ Timer::CountUp(None), .. }) = statement {
                *timer = Timer::Countdown(every);
            }
        }
        // Lines that are too long to share an interval must be meant to take one each.
        let length = |statement: &Statement| match statement {
            Statement::Rest(rest) => rest.timer.length().unwrap_or(every),
            Statement::Work(work) => {
                work.movements[0].timer.and_then(Timer::length).unwrap_or(SHORTEST_TIME)
            }
            Statement::Loop(_) => SHORTEST_TIME,
        };
        let in_all = statements.iter().map(length).fold(Millis::ZERO, Millis::plus);
        let is_crowded = *is_loose && statements.len() > 1 && in_all > every;
        if (!slots.is_empty() && !is_in_turn)
            || (!alternates && (*numbering == Numbering::Some || is_crowded))
        {
            (self.report)(Problem::Slots);
        }
        alternates
    }

    fn tabata(&mut self, rounds: u32, times: (Millis, Millis), body: Vec<Statement>) -> Loop {
        if body.iter().any(|it| matches!(it, Statement::Loop(_))) {
            (self.report)(Problem::Clash);
        }
        let has_several = formats::movements_in(&body) > 1;
        formats::tabata(rounds, times, self.rest_between.take_if(|_| has_several), body)
    }
}

fn most_reps(length: Millis, mut body: Vec<Statement>) -> Loop {
    if let [Statement::Work(step)] = &mut body[..]
        && let [only] = &mut step.movements[..]
        && only.alternatives.is_empty()
        && (!only.has_own_work() || (only.timer.is_none() && only.is_max_effort()))
    {
        only.reps = only.reps.or((!only.has_count()).then_some(Value::Open));
        only.timer = Some(Timer::Countdown(length));
        return Loop::new(Repeat::Once, body);
    }
    Loop::new(Repeat::Amrap(length), body)
}

/// Whether any step of `body` will last for `work`.
fn takes_time(body: &[Statement], work: Millis) -> bool {
    let takes = |it: &Movement| it.timer.is_none_or(|own| own.length() == Some(work));
    body.iter().any(|it| matches!(it, Statement::Work(step) if step.movements.iter().any(takes)))
}
