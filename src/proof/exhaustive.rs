//! Every small program, under every short sequence of inputs. docs/testing.md states the bound.

use std::collections::BTreeSet;
use std::{env, thread};

use super::agreement::Pair;
use super::diagrams::{self, Transition};
use super::model::{self, Model};
use crate::program::{
    Goal, Interrupt, Loop, Movement, Progression, Repeat, Statement, Team, Trigger, Turns, Workout,
};
use crate::strategies::Case;
use crate::{HostTime, Input, Millis, Options, Program, Runtime, Section, Timer};

/// The bound on a program's size plus the number of its inputs, unless `WODLOOP_BOUND` gives one.
const BOUND: usize = 4;
/// How many programs and runs that makes.
const COUNT: (usize, usize) = (11_722, 154_042);

const INPUTS: [Input; 9] = [
    Input::Tick,
    Input::Next,
    Input::FinishRound,
    Input::FinishPart,
    Input::SkipPart,
    Input::Penalty,
    Input::Stop,
    Input::Abort,
    Input::Undo,
];

/// These are given only just before a deadline and on it.
const CHANGES: [Input; 6] = [
    Input::Extend(1000),
    Input::Extend(-1000),
    Input::AddRound,
    Input::DropRound,
    Input::Back,
    Input::NoteFinish,
];

/// Each run ends with this long a wait, in which its clocks run out.
const LAST_WAIT_MS: u64 = 7000;

const fn seconds(count: u32) -> Millis {
    Millis::from_secs(count)
}

fn second() -> Statement {
    Movement::new("").with_timer(Timer::Countdown(seconds(1))).into()
}

fn untimed() -> Statement {
    Movement::new("a").into()
}

/// A loop of each type around `body`. All times are whole seconds, so that deadlines coincide.
fn plain_loops(body: &[Statement]) -> impl Iterator<Item = Loop> {
    let intervals =
        |count, alternating| Repeat::Intervals { every: seconds(2), count, alternating };
    let repeats = [
        Repeat::Once,
        Repeat::Rounds(2),
        Repeat::Scheme(vec![2, 1]),
        Repeat::Amrap(seconds(3)),
        intervals(Some(2), false),
        intervals(None, true),
    ];
    repeats.into_iter().map(|repeat| Loop::new(repeat, body.to_vec()))
}

/// What a loop can have, each of which adds 1 to its size.
const SETTINGS: [fn(&mut Loop); 9] = [
    |it| it.cap = Some(seconds(2)),
    |it| (it.cap, it.later_caps) = (Some(seconds(2)), Some(Progression::Add(seconds(1)).into())),
    |it| it.rest_between = Some(Timer::Countdown(seconds(1))),
    |it| interrupt(it, Trigger::Clock { first: seconds(1), every: seconds(2) }, second()),
    |it| interrupt(it, Trigger::Clock { first: seconds(0), every: seconds(1) }, untimed()),
    |it| interrupt(it, Trigger::Penalty, second()),
    |it| it.continues = true,
    |it| it.team = Some(Team::new(2).with_turns(Turns::Rounds)),
    make_two_parts,
];

fn interrupt(looped: &mut Loop, trigger: Trigger, step: Statement) {
    looped.interrupt = Some(Interrupt::new(trigger, vec![step]).into());
}

/// With a rest between any rounds, which belongs to neither part.
fn make_two_parts(looped: &mut Loop) {
    let locked = Movement::new("").with_timer(Timer::Locked(seconds(1)));
    looped.body[1] =
        Loop { goal: Some(Goal::Load), ..Loop::new(Repeat::Once, vec![locked.into()]) }.into();
    looped.rest_between = (looped.repeat != Repeat::Once).then_some(Timer::Countdown(seconds(1)));
}

/// Every loop of this size. One holds two steps, or a smaller loop and a step.
fn loops(size: usize) -> Vec<Loop> {
    let mut all = Vec::new();
    for settings in 0..size {
        let firsts = match size - 1 - settings {
            0 => vec![second()],
            inner => loops(inner).into_iter().map(Statement::from).collect(),
        };
        for first in firsts {
            plain_loops(&[first, untimed()])
                .for_each(|it| with_settings(it, settings, &SETTINGS, &mut all));
        }
    }
    all
}

/// Adds `looped` with each choice of `count` settings that is valid, and in which none undoes another.
fn with_settings(looped: Loop, count: usize, settings: &[fn(&mut Loop)], all: &mut Vec<Loop>) {
    if count == 0 {
        return all.push(looped);
    }
    for (index, set) in settings.iter().enumerate() {
        let mut changed = looped.clone();
        set(&mut changed);
        let undoes = looped.interrupt.is_some() && changed.interrupt != looped.interrupt
            || looped.cap.is_some() && changed.later_caps != looped.later_caps
            || looped.rest_between.is_some() && changed.body != looped.body;
        if !undoes && program(changed.clone()).is_some() {
            with_settings(changed, count - 1, &settings[index + 1..], all);
        }
    }
}

fn program(looped: Loop) -> Option<Program> {
    Program::new(Workout::new(vec![looped.into()])).ok()
}

/// A day on a class clock: `looped` in a section of three seconds, a changeover, and one more step.
fn class_day(looped: Loop) -> Option<(Program, Options)> {
    let first = Section { planned_ms: Some(seconds(3)), ..Section::new("A") };
    let statements = vec![Loop::section(first, vec![looped.into()]).into(), untimed()];
    let options = Options::default().with_class_clock().with_changeover(seconds(1));
    Some((Program::new(Workout::new(statements)).ok()?, options))
}

/// Goes through the runs of one program.
struct Search<'a> {
    program: &'a Program,
    options: &'a Options,
    inputs: Vec<(Input, HostTime)>,
    runs: usize,
}

impl Search<'_> {
    /// Checks the run so far, and then each that has up to `more` inputs after it.
    fn go_on(&mut self, pair: &Pair<'_>, now: u64, more: usize) {
        self.runs += 1;
        self.play(pair, Input::Tick, now + LAST_WAIT_MS, |_, _| {});
        let deadline =
            now + pair.runtime.view().remaining_ms.map_or(1000, |it| it.as_millis().into());
        for at in [deadline - 1, deadline, deadline + 1].into_iter().filter(|_| more > 0) {
            for input in INPUTS.into_iter().chain(CHANGES.into_iter().filter(|_| at <= deadline)) {
                self.play(pair, input, at, |search, pair| search.go_on(pair, at, more - 1));
            }
        }
    }

    /// An input that both sides ignore is only a tick, which is played anyway.
    fn play(
        &mut self,
        pair: &Pair<'_>,
        input: Input,
        at: u64,
        then: impl FnOnce(&mut Self, &Pair<'_>),
    ) {
        let mut pair = pair.clone();
        self.inputs.push((input.clone(), at.into()));
        let checked = pair
            .handle(&input, at.into())
            .and_then(|applied| applied.then(|| pair.compare()).transpose());
        match checked {
            Ok(Some(())) => then(self, &pair),
            Ok(None) => {}
            Err(fault) => panic!(
                "{fault}{:?}",
                Case::new(self.program.clone(), self.options.clone(), self.inputs.clone())
            ),
        }
        self.inputs.pop();
    }
}

fn runs_of((program, options): &(Program, Options), inputs: usize) -> usize {
    let tree = model::prepare(program, options);
    let pair = Pair::new(Runtime::new(program.clone(), options.clone()), Model::new(&tree));
    let mut search = Search { program, options, inputs: Vec::new(), runs: 0 };
    search.play(&pair, Input::Start, 0, |search, pair| search.go_on(pair, 0, inputs));
    search.runs
}

#[test]
fn every_small_run_agrees_with_the_model_and_the_diagrams() {
    let bound = env::var("WODLOOP_BOUND").map_or(BOUND, |it| it.parse().expect("a whole number"));
    let sized = |size| {
        let alone = loops(size).into_iter().filter_map(program).map(|it| (it, Options::default()));
        // A class day adds 1 to the size.
        let days = loops(size - 1).into_iter().filter_map(class_day);
        alone.chain(days).map(move |it| (it, bound - size))
    };
    let programs: Vec<_> = (1..=bound).flat_map(sized).collect();
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first| {
        let own = programs.iter().skip(first).step_by(threads);
        diagrams::record(|| own.map(|(program, inputs)| runs_of(program, *inputs)).sum::<usize>())
    };
    let (runs, seen): (Vec<usize>, Vec<BTreeSet<Transition>>) = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().map(|it| it.join().expect("each run agrees")).unzip()
    });
    let count = (programs.len(), runs.into_iter().sum());
    println!("{} programs, {} runs", count.0, count.1);
    assert_eq!(diagrams::faults(&seen.into_iter().flatten().collect()), [""; 0]);
    assert!(bound != BOUND || count == COUNT, "docs/testing.md gives the count as {COUNT:?}");
}
