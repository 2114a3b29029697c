//! Counts what the cases reached: kinds of loop, depths and transitions.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::iter;

use wodloop::strategies::Case;
use wodloop::{BlockKind, Event, EventKind, HostTime, Input, Phase, Runtime};

use super::draw::name;

const KINDS: [BlockKind; 5] = [
    BlockKind::Fixed,
    BlockKind::RepScheme,
    BlockKind::TimeBound,
    BlockKind::Interval,
    BlockKind::Sequence,
];

/// A count for each of [`KINDS`].
type Counts = [u64; KINDS.len()];

#[derive(Default)]
pub struct Coverage {
    inputs: usize,
    steps: usize,
    /// The cases in which a loop of each kind ran.
    cases: Counts,
    /// The cases by the most loops that ran inside one another.
    depths: BTreeMap<usize, u64>,
    transitions: BTreeMap<(State, State, Cause), Counts>,
}

/// The states of a loop's machine that can be seen between two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Pending,
    Working,
    Waiting,
    Resting,
    Interrupted,
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Input,
    Clock,
}

/// A loop that is running, as it was last seen.
#[derive(Clone, Copy, PartialEq)]
struct Seen {
    /// Its place in [`KINDS`].
    kind: usize,
    state: State,
    index: u64,
}

/// One case as it is followed, deadline by deadline.
struct Followed {
    runtime: Runtime,
    /// The running loops, by the ids of their blocks.
    loops: BTreeMap<u32, Seen>,
    kinds: BTreeSet<usize>,
    depth: usize,
}

impl Coverage {
    pub fn add(&mut self, case: &Case) {
        let (loops, kinds) = Default::default();
        let mut run = Followed { runtime: case.runtime(), loops, kinds, depth: 0 };
        for (input, now) in &case.inputs {
            while let Some(deadline) = run.runtime.next_deadline().filter(|it| it <= now) {
                self.follow(&mut run, Input::Tick, deadline);
            }
            self.follow(&mut run, input.clone(), *now);
        }
        self.inputs += case.inputs.len();
        self.steps += run.runtime.history().steps().len();
        run.kinds.into_iter().for_each(|kind| self.cases[kind] += 1);
        *self.depths.entry(run.depth).or_default() += 1;
    }

    /// Gives the run one input, and counts what becomes of each loop.
    fn follow(&mut self, run: &mut Followed, input: Input, now: HostTime) {
        let cause = if input == Input::Tick { Cause::Clock } else { Cause::Input };
        let mut count = |kind: usize, from, to| {
            self.transitions.entry((from, to, cause)).or_default()[kind] += 1;
        };
        let (mut has_moved, mut is_undone) = (false, false);
        run.runtime.handle(input, now, &mut |event: Event| match event.kind {
            EventKind::BlockComplete { block_id, .. } => {
                has_moved = true;
                run.loops.remove(&block_id).inspect(|it| count(it.kind, it.state, State::Done));
            }
            EventKind::Undone { .. } => (has_moved, is_undone) = (true, true),
            EventKind::TimerTick { .. } | EventKind::Cue { .. } => {}
            _ => has_moved = true,
        });
        if !has_moved {
            return;
        } else if is_undone {
            run.loops.clear();
        }
        for block in run.runtime.view().blocks {
            let kind = KINDS.iter().position(|it| *it == block.kind);
            let Some((kind, at)) = kind.zip(block.loop_state) else { continue };
            let seen = Seen { kind, state: at.phase.into(), index: at.index };
            let before = run.loops.insert(block.id, seen);
            if before != Some(seen) && !is_undone {
                count(kind, before.map_or(State::Pending, |it| it.state), seen.state);
            }
            run.kinds.insert(kind);
        }
        let depth = run.loops.values().filter(|it| KINDS[it.kind] != BlockKind::Sequence).count();
        run.depth = run.depth.max(depth);
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Covered: {} inputs and {} steps", self.inputs, self.steps)?;
        let depths = self.depths.iter().map(|(depth, cases)| format!("{cases} at depth {depth}"));
        writeln!(out, "Cases by their deepest loop: {}\n", Vec::from_iter(depths).join(", "))?;

        let transitions = self.transitions.iter().map(|((from, to, cause), counts)| {
            let cause = if *cause == Cause::Clock { "by the clock" } else { "by an input" };
            (format!("  {from:?} -> {to:?}, {cause}").to_lowercase(), counts)
        });
        let rows = iter::once(("Cases".into(), &self.cases)).chain(transitions);
        let rows = rows.map(|(label, counts)| (label, counts.map(|it| it.to_string())));
        for (label, cells) in
            iter::once(("Loop type".into(), KINDS.map(|it| name(&it)))).chain(rows)
        {
            let met = iter::zip(cells, self.cases).filter(|it| it.1 > 0);
            let cells = String::from_iter(met.map(|it| format!("{:>11}", it.0)));
            writeln!(out, "{label:42}{cells}")?;
        }
        Ok(())
    }
}

impl From<Phase> for State {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Waiting => Self::Waiting,
            Phase::Resting => Self::Resting,
            Phase::Interrupted => Self::Interrupted,
            _ => Self::Working,
        }
    }
}
