//! The rules that every program keeps, whether it came from text, Rust or a file.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{
    ByRound, Conversion, Gauge, Interrupt, LengthUnit, LoadUnit, Loading, Loop, Millis, Movement,
    Progression, Proportion, Repeat, Scoring, Statement, Targets, Team, Timer, Trigger, Turns,
    Value, Work, Workout, limits,
};

/// Why statements do not make a program, or an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ProgramError {
    /// The rule that is broken.
    pub fault: Fault,
    /// The positions, from 0 and outermost first, that lead to the statement at fault.
    pub path: Vec<usize>,
}

/// A broken rule of [`Program`](super::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A program, loop or step with nothing in it.
    #[error("there are no steps")]
    Empty,
    /// More than [`limits::DEPTH`] levels.
    #[error("loops nest more than 32 deep")]
    TooDeep,
    /// More than [`limits::WIDTH`] joined movements or options.
    #[error("more than 32 movements are joined or offered as a choice")]
    TooWide,
    /// A count of zero rounds.
    #[error("a loop needs at least one round")]
    NoRounds,
    /// A number above [`limits::NUMBER`].
    #[error("a number is above 1,000,000")]
    NumberOutOfRange,
    /// A time outside [`limits::SHORTEST_TIME`] and [`limits::LONGEST_TIME`].
    #[error("a time must be from 1 second to 7 days")]
    TimeOutOfRange,
    /// A name, label or note that a script could not hold.
    #[error("text must be one line, with single spaces between words and no control characters")]
    BadText,
    /// An edit whose path leads nowhere.
    #[error("there is no such statement")]
    NoSuchStatement,
    /// Settings that contradict each other, with the rule.
    #[error("{0}")]
    Inconsistent(&'static str),
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Numbered(&self.path), self.fault)
    }
}

/// A path as it opens a message, counted from 1: `statement 2.1: `.
pub(crate) struct Numbered<'a>(pub &'a [usize]);

impl fmt::Display for Numbered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (level, position) in self.0.iter().enumerate() {
            write!(f, "{}{}", if level == 0 { "statement " } else { "." }, position + 1)?;
        }
        f.write_str(if self.0.is_empty() { "" } else { ": " })
    }
}

impl From<Fault> for ProgramError {
    fn from(fault: Fault) -> Self {
        Self { fault, path: Vec::new() }
    }
}

/// Whether `c` could steer a terminal or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` is a gap of any width.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Whether `text` is words with one plain space between them, and nothing else.
pub(crate) fn is_tidy(text: &str) -> bool {
    let mut after_space = true;
    for (index, byte) in text.bytes().enumerate() {
        // A byte inside a character begins none.
        let is_a_gap = |rest: &str| rest.starts_with(|c| is_control(c) || is_space(c));
        match byte {
            b'!'..=b'~' => after_space = false,
            b' ' if !after_space => after_space = true,
            _ if text.get(index..).is_some_and(is_a_gap) => return false,
            _ => after_space = false,
        }
    }
    !after_space
}

pub(super) fn workout(workout: &Workout) -> Result<(), ProgramError> {
    texts(workout.title.as_slice())?;
    texts(&workout.notes)?;
    if let Some(level) = &workout.level {
        require(is_tidy(&level.name), Fault::BadText)?;
        consistent(level.rank > 0, "a level's rank is from 1")?;
        number(level.rank)?;
    }
    consistent(workout.conversions.len() <= limits::WIDTH, "at most 32 loads can be converted")?;
    for &Conversion { written, other } in &workout.conversions {
        let fits =
            written.unit.is_a_weight() && other.unit.is_a_weight() && written.unit != other.unit;
        consistent(fits, "a conversion is from one unit of weight to another")?;
    }
    body(&workout.statements, 0)
}

fn body(statements: &[Statement], depth: usize) -> Result<(), ProgramError> {
    require(!statements.is_empty(), Fault::Empty)?;
    for (position, child) in statements.iter().enumerate() {
        statement(child, depth).map_err(|mut error| {
            error.path.insert(0, position);
            error
        })?;
    }
    Ok(())
}

fn statement(statement: &Statement, depth: usize) -> Result<(), ProgramError> {
    texts(statement.notes())?;
    match statement {
        Statement::Work(step) => Ok(work(step)?),
        Statement::Rest(rest) => Ok(timer(rest.timer)?),
        Statement::Loop(looped) => {
            require(depth < limits::DEPTH, Fault::TooDeep)?;
            consistent(
                depth == 0 || looped.section.is_none(),
                "a section cannot be inside a loop",
            )?;
            header(looped)?;
            looped.interrupt.as_deref().map_or(Ok(()), interrupt)?;
            looped.team.map_or(Ok(()), |it| team(it, looped))?;
            body(&looped.body, depth + 1)
        }
    }
}

pub(crate) fn header(looped: &Loop) -> Result<(), Fault> {
    match &looped.repeat {
        Repeat::Once => {
            consistent(!looped.has_step_between(), "a sequence has no rounds to rest between")?;
        }
        Repeat::Rounds(count) => rounds(*count)?,
        Repeat::Endless => consistent(looped.growth.is_some(), "an endless loop needs growth")?,
        Repeat::Scheme(reps) => {
            consistent(reps.len() >= 2, "a scheme needs at least two entries")?;
            rounds(u32::try_from(reps.len()).unwrap_or(u32::MAX))?;
            reps.iter().copied().try_for_each(number)?;
        }
        Repeat::Amrap(length) => time(*length)?,
        Repeat::Intervals { every, count, .. } => {
            time(*every)?;
            count.map_or(Ok(()), rounds)?;
        }
    }
    if let Some(growth) = looped.growth {
        let has_room = !matches!(looped.repeat, Repeat::Once | Repeat::Scheme(_));
        consistent(has_room, "reps cannot grow in a sequence or a scheme")?;
        consistent(growth.step > 0, "growing reps need a step of at least 1")?;
        number(growth.reps_after(2))?;
    }
    looped.cap.map_or(Ok(()), time)?;
    looped.later_caps.as_deref().map_or(Ok(()), |it| later_caps(it, looped))?;
    consistent(
        !looped.continues || matches!(looped.repeat, Repeat::Amrap(_)),
        "only an AMRAP can continue",
    )?;
    looped.rest_between.map_or(Ok(()), timer)?;
    if let Some(recovery) = &looped.recovery {
        let is_alone = looped.rest_between.is_none() && recovery.alternatives.is_empty();
        consistent(is_alone, "only one step can come between rounds")?;
        consistent(recovery.has_own_work(), "a recovery needs a time or an amount")?;
        movement(recovery)?;
    }
    if let Some(vest) = &looped.vest {
        consistent(vest.amount != Value::Open, "a vest needs a weight")?;
        shape(vest.amount)?;
    }
    if let Some(scoring) = &looped.scoring {
        consistent(**scoring != Scoring::default(), "a scoring needs sets, movements or a total")?;
        require(scoring.movements.len() <= limits::WIDTH, Fault::TooWide)?;
        texts(&scoring.movements)?;
    }
    if let Some(section) = &looped.section {
        let Loop { repeat, cap, goal, label, vest, .. } = looped;
        let is_plain = (repeat, cap, goal, label, vest)
            == (&Repeat::Once, &None, &None, &None, &None)
            && (&looped.interrupt, looped.team, &looped.scoring) == (&None, None, &None);
        consistent(is_plain, "a section is a plain sequence")?;
        section.planned_ms.map_or(Ok(()), time)?;
        texts(section.label.as_slice())?;
    }
    texts(looped.label.as_slice())
}

pub(crate) fn later_caps(later: &Progression<Millis, Millis>, looped: &Loop) -> Result<(), Fault> {
    let has_room = !matches!(looped.repeat, Repeat::Intervals { .. });
    consistent(has_room, "the cap on intervals cannot extend")?;
    if let Progression::Then(caps) = later {
        consistent(looped.cap.iter().chain(caps).is_sorted(), "a cap cannot shrink")?;
    }
    progression(&Some(later.clone()), looped.cap.is_some(), time, time)
}

pub(crate) fn interrupt(Interrupt { trigger, steps }: &Interrupt) -> Result<(), Fault> {
    if let Trigger::Clock { first, every } = *trigger {
        time(every)?;
        (first != Millis::ZERO).then_some(first).map_or(Ok(()), time)?;
    }
    require(!steps.is_empty(), Fault::Empty)?;
    steps.iter().try_for_each(|step| {
        texts(step.notes())?;
        match step {
            Statement::Work(step) => {
                consistent(!step.tiebreak, "an interrupt cannot be a tiebreak").and(work(step))
            }
            Statement::Rest(rest) => timer(rest.timer),
            Statement::Loop(_) => Err(Fault::Inconsistent("an interrupt cannot hold a loop")),
        }
    })
}

pub(crate) fn team(Team { size, turns }: Team, looped: &Loop) -> Result<(), Fault> {
    consistent((2..=limits::TEAM).contains(&size), "a team has from 2 to 32 athletes")?;
    match turns {
        None => Ok(()),
        Some(Turns::Rounds) => {
            consistent(looped.repeat != Repeat::Once, "a sequence has no rounds to take in turn")
        }
        Some(Turns::Steps) => consistent(
            !looped.body.iter().any(|it| matches!(it, Statement::Loop(_))),
            "steps that are taken in turn cannot have a loop among them",
        ),
    }
}

fn work(step: &Work) -> Result<(), Fault> {
    consistent(!step.any_order || step.movements.len() > 1, "any order needs two movements")?;
    require(!step.movements.is_empty(), Fault::Empty)?;
    require(step.movements.len() <= limits::WIDTH, Fault::TooWide)?;
    for choice in &step.movements {
        require(choice.alternatives.len() < limits::WIDTH, Fault::TooWide)?;
        let is_flat = choice.alternatives.iter().all(|option| option.alternatives.is_empty());
        consistent(is_flat, "an alternative cannot have alternatives")?;
        let may_join = step.movements.len() == 1 || !choice.is_timed();
        consistent(may_join, "a timed movement cannot be joined")?;
        choice.options().try_for_each(movement)?;
    }
    Ok(())
}

pub(crate) fn movement(movement: &Movement) -> Result<(), Fault> {
    if movement.name.is_empty() {
        consistent(movement.has_quantity(), "a movement needs a name or a quantity")?;
    } else {
        require(is_tidy(&movement.name), Fault::BadText)?;
    }
    texts(movement.note.as_slice())?;
    movement.timer.map_or(Ok(()), timer)?;
    [movement.reps, movement.calories].into_iter().flatten().try_for_each(count)?;
    if let Some(distance) = movement.distance {
        distance_unit(distance.unit)?;
        shape(distance.amount)?;
    }
    movement.height.map_or(Ok(()), |height| shape(height.amount))?;
    movement.load.map_or(Ok(()), |load| shape(load.amount))?;
    movement.loading.as_deref().map_or(Ok(()), |it| loading(it, movement))?;
    movement.by_round.as_deref().map_or(Ok(()), |it| by_round(it, movement))?;
    movement.targets.as_deref().map_or(Ok(()), targets)
}

fn loading(loading: &Loading, movement: &Movement) -> Result<(), Fault> {
    let Loading { implements, assisted, percent_of } = loading;
    let unit = movement.load.map(|load| load.unit);
    consistent(
        unit.is_some() && *loading != Loading::default(),
        "a loading needs a load, and two implements, assistance or a lift",
    )?;
    consistent(
        matches!((implements, assisted), (1, _) | (2, false)),
        "a load is of one implement or two, and assistance of one",
    )?;
    let fits = match unit {
        Some(LoadUnit::Percent) => (*implements, *assisted) == (1, false),
        _ => percent_of.is_none(),
    };
    consistent(fits, "a percentage is of a lift, and a weight is of implements or assistance")?;
    texts(percent_of.as_slice())
}

fn by_round(by_round: &ByRound, movement: &Movement) -> Result<(), Fault> {
    let ByRound { reps, calories, distance, load, time: length } = by_round;
    consistent(*by_round != ByRound::default(), "no amount changes by round")?;

    progression(reps, movement.reps.is_some(), count, number)?;
    progression(calories, movement.calories.is_some(), count, number)?;
    progression(distance, movement.distance.is_some(), shape, |_| Ok(()))?;
    progression(load, movement.load.is_some(), shape, |_| Ok(()))?;
    progression(length, movement.timer.and_then(Timer::length).is_some(), time, time)
}

fn progression<T: Copy, Increment: Copy + Default + PartialEq>(
    progression: &Option<Progression<T, Increment>>,
    has_first: bool,
    amount: fn(T) -> Result<(), Fault>,
    step: fn(Increment) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Some(progression) = progression else { return Ok(()) };
    consistent(has_first, "an amount that changes by round needs one for round 1")?;
    match progression {
        Progression::Then(later) => {
            consistent(!later.is_empty(), "a list by round needs at least two entries")?;
            later.iter().copied().try_for_each(amount)
        }
        Progression::Add(more) => {
            consistent(*more != Increment::default(), "a growing amount needs a step above 0")?;
            step(*more)
        }
    }
}

fn targets(targets: &Targets) -> Result<(), Fault> {
    let Targets { tempo, pace, power, heart_rate, cadence, effort, .. } = targets;
    consistent(*targets != Targets::default(), "targets need at least one target")?;
    consistent(tempo.as_deref().is_none_or(Targets::is_a_tempo), "a tempo is written as `31X1`")?;
    let shapes = [targets.rises, targets.falls, targets.at_most, targets.at_least];
    for &(gauge, _) in Gauge::ALL {
        let range = targets.range(gauge);
        consistent(range.is_none_or(|it| it[0] <= it[1]), "a range must go upwards")?;
        let is_wide = range.map(|it| it[0] < it[1]);
        let fits = match shapes.map(|it| it == Some(gauge)) {
            [false, false, false, false] => true,
            [rises, falls, false, false] => rises != falls && is_wide == Some(true),
            [false, false, at_most, at_least] => at_most != at_least && is_wide == Some(false),
            _ => false,
        };
        consistent(fits, "a ramp needs two ends, and a limit one")?;
    }
    [power, heart_rate, cadence].into_iter().flatten().flatten().copied().try_for_each(number)?;
    pace.iter().flat_map(|it| it.ms).try_for_each(time)?;
    pace.and_then(|it| it.per).map_or(Ok(()), |per| distance_unit(per.unit))?;
    texts(effort.as_slice())
}

fn distance_unit(unit: LengthUnit) -> Result<(), Fault> {
    consistent(!unit.is_for_heights(), "inches and centimetres are for heights")
}

fn count(count: Value<u32>) -> Result<(), Fault> {
    count.try_map(|n| number(n).ok()).ok_or(Fault::NumberOutOfRange)?;
    shape(count)
}

fn shape<T: Ord>(value: Value<T>) -> Result<(), Fault> {
    match value {
        Value::Range(low, high) => consistent(low < high, "a range must go upwards"),
        Value::Pair { men, women, .. } => consistent(men != women, "a pair needs two numbers"),
        Value::Exactly(_) | Value::AtLeast(_) | Value::Open => Ok(()),
    }
}

fn timer(timer: Timer) -> Result<(), Fault> {
    if let Timer::Proportional(Proportion { work, rest, .. }) = timer {
        let is_digit = |share| (1..=9).contains(&share);
        consistent(is_digit(work) && is_digit(rest), "a ratio is of numbers from 1 to 9")?;
    }
    timer.length().map_or(Ok(()), time)
}

pub(crate) fn time(length: Millis) -> Result<(), Fault> {
    let allowed = limits::SHORTEST_TIME..=limits::LONGEST_TIME;
    require(allowed.contains(&length), Fault::TimeOutOfRange)
}

fn rounds(count: u32) -> Result<(), Fault> {
    require(count > 0, Fault::NoRounds)?;
    number(count)
}

fn number(number: u32) -> Result<(), Fault> {
    require(number <= limits::NUMBER, Fault::NumberOutOfRange)
}

fn texts(texts: &[String]) -> Result<(), Fault> {
    require(texts.iter().all(|text| is_tidy(text)), Fault::BadText)
}

fn consistent(holds: bool, rule: &'static str) -> Result<(), Fault> {
    require(holds, Fault::Inconsistent(rule))
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
