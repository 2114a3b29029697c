//! All that a screen needs, as of the latest input.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use alloc::{format, vec};

use serde::Serialize;

use super::block::Block;
use super::compile::Inheritance;
use super::engine::Engine;
use super::ledger::{Detail, StepEntry};
use super::loads;
use super::machines::{Machine, Rounds};
use super::progress::progress;
use super::remarks::Subject;
use super::timers::{NEVER, Stopwatch};
use super::{Context, Metric, Phase, Runtime, Status, Step, TimerSpan};
use crate::program::{Load, Loop, Millis, Team, Trigger};

/// A run as of its latest input. Send a tick first to bring it up to date.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// Where the run stands.
    pub status: Status,
    /// The workout clock.
    pub elapsed_ms: Millis,
    /// The time until the nearest timer or cap runs out, or an interrupt breaks in.
    pub remaining_ms: Option<Millis>,
    /// What the big clock shows, in whole seconds: the innermost timer, or else the time since
    /// the section or the run began.
    pub clock: String,
    /// How far along the run is, from 0 to 1.
    pub progress: f64,
    /// The open step. A running run has none while it waits for the next interval.
    pub step: Option<Step>,
    /// The step that follows if this one's countdown runs out, or else is finished now.
    pub upcoming: Option<Step>,
    /// The stack, outermost first. It leaves out the blocks that wait for an interrupt to end.
    pub blocks: Vec<BlockView>,
    /// Whether there is a press to take back.
    pub can_undo: bool,
    /// Whether [`Input::FinishPart`](crate::Input::FinishPart) would apply.
    pub can_finish_part: bool,
    /// Whether [`Input::Penalty`](crate::Input::Penalty) would apply.
    pub can_take_penalty: bool,
}

/// One block on the stack.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BlockView {
    /// Its number in the run, from 1.
    pub id: u32,
    /// Which machine runs it.
    pub kind: BlockKind,
    /// Its name in the script, or the label of the section that it is.
    pub label: Option<String>,
    /// The weight of the vest that is worn in it.
    pub vest: Option<Load>,
    /// The notes written with it.
    pub notes: Vec<String>,
    /// When it was pushed.
    pub start_ms: Millis,
    /// What its parent compiled it with.
    pub context: Context,
    /// Where it is among its children, unless it is a step.
    pub loop_state: Option<LoopState>,
    /// A step's timer, an AMRAP's, or the current interval's.
    pub timer: Option<TimerState>,
    /// Its cap.
    pub cap: Option<TimerState>,
    /// The host's latest readings during this step, or this loop's open round.
    pub metrics: Vec<Metric>,
    /// What finishing the current round or stage adds to its cap.
    pub cap_extension_ms: Option<Millis>,
    /// The work that breaks into it.
    pub interrupt: Option<InterruptState>,
    /// The athletes who share it.
    pub team: Option<Team>,
}

/// The work that breaks into a loop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InterruptState {
    /// Its steps on one line: `5 Burpees`.
    pub text: String,
    /// Whether it comes on [`Input::Penalty`](crate::Input::Penalty), and not by the clock.
    pub penalty: bool,
    /// The time until it next breaks in. A penalty has none, nor has one whose loop ends first.
    pub due_in_ms: Option<Millis>,
    /// That time in whole seconds, as a countdown shows it.
    pub clock: Option<String>,
}

/// The kinds of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockKind {
    /// Children in order, once.
    Sequence,
    /// `(3)`
    Fixed,
    /// `(21-15-9)`
    RepScheme,
    /// `20:00 AMRAP`
    TimeBound,
    /// `(30) :60 EMOM`
    Interval,
    /// Work or rest.
    Step,
}

/// Where a loop or sequence is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LoopState {
    /// The current child, counted from 0 through all rounds. In a rest between rounds, the next.
    pub index: u64,
    /// How many child groups there are.
    pub groups: u32,
    /// `index % groups`
    pub position: u32,
    /// `index / groups`, the rounds completed.
    pub rounds: u32,
    /// How many rounds there are, if that is fixed.
    pub total_rounds: Option<u32>,
    /// The reps that it hands to the current round.
    pub reps: Option<u32>,
    /// What it is doing.
    pub phase: Phase,
    /// `Round 2 of 3`, `Round 7` or `Interval 4 of 10`. A sequence has none, nor has an AMRAP
    /// whose rounds are a ladder's rungs.
    pub text: Option<String>,
}

/// A timer that has started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TimerState {
    /// How long it has run.
    pub elapsed_ms: Millis,
    /// Its length, unless it counts up.
    pub duration_ms: Option<Millis>,
    /// False in a pause.
    pub running: bool,
    /// When it ran, on the host's clock. One that waited for an interrupt is given as if it had
    /// started that much later.
    pub spans: Vec<TimerSpan>,
    /// What it shows, in whole seconds: the time left, or the time so far if it counts up.
    pub clock: String,
}

impl Runtime {
    /// All that a screen needs.
    pub fn view(&self) -> View {
        let engine = &self.engine;
        let innermost_timer = engine.stack.blocks().rev().find_map(|block| block.timers.own());
        let first_end =
            engine.stack.blocks().map(|block| block.timers.end()).fold(NEVER, Millis::min);
        // An enclosing deadline that comes first is the one that the athlete must watch.
        let nearest = |timer: Stopwatch| match timer.end {
            NEVER => timer,
            _ => Stopwatch { end: first_end, ..timer },
        };
        let section = engine.stack.blocks().find(|block| engine.node_of(block).section().is_some());
        let section_clock =
            Stopwatch { start: section.map_or(Millis::ZERO, |it| it.start), end: NEVER };
        View {
            status: self.status(),
            elapsed_ms: engine.now,
            remaining_ms: engine.remaining(),
            clock: face(innermost_timer.map_or(section_clock, nearest), engine.now),
            progress: progress(engine),
            step: engine.open_step().and_then(|_| self.history().step(engine.ledger.step_count())),
            upcoming: self.upcoming(),
            blocks: (engine.stack.blocks())
                .zip(contexts(engine))
                .map(|(block, it)| self.block_view(block, it))
                .collect(),
            can_undo: self.latest_press().is_some(),
            can_finish_part: engine.rest_of_part().is_some(),
            can_take_penalty: engine.penalty_level().is_ok(),
        }
    }

    /// Runs a copy of the stack until another step begins.
    fn upcoming(&self) -> Option<Step> {
        let mut engine = self.engine.preview();
        let number = engine.ledger.step_count() + 1;
        engine.go_to_next_step().then_some(())?;
        let Machine::Leaf(leaf) = &engine.stack.top()?.machine else { return None };
        let rounds = engine.stack.blocks().filter_map(Block::counted_rounds).map(Rounds::round);
        Some(self.history().spell(number, &leaf.entry, leaf.detail, rounds.collect()))
    }

    fn block_view(&self, block: &Block, context: Context) -> BlockView {
        let node = self.engine.node_of(block);
        let rounds = block.machine.rounds();
        let subject = match rounds {
            Some(rounds) => rounds.open_record().map(|id| Subject::Record(id.get())),
            None => Some(Subject::Step(self.engine.ledger.step_count())),
        };
        let is_silent = self.engine.program.nodes().ends_in_ladder(node);
        BlockView {
            id: block.id,
            kind: kind_of(&block.machine),
            label: match node.section() {
                Some(section) => section.label.clone(),
                None => node.header().and_then(|header| header.label.clone()),
            },
            vest: node.header().and_then(|it| {
                let vest = loads::for_athlete(
                    **it.vest.as_ref()?,
                    || None,
                    self.program(),
                    self.options(),
                );
                vest.resolve(self.options().division)
            }),
            notes: node.notes().to_vec(),
            start_ms: block.start,
            context,
            loop_state: rounds.and_then(|rounds| loop_state(&block.machine, rounds, is_silent)),
            timer: block.timers.own().map(|timer| self.timer_state(timer)),
            cap: block.timers.cap().map(|cap| self.timer_state(cap)),
            metrics: subject.map(|it| self.remarks.metrics(it).to_vec()).unwrap_or_default(),
            cap_extension_ms: node
                .header()
                .zip(rounds)
                .and_then(|(it, rounds)| extension(it, rounds)),
            interrupt: self.interrupt_state(block),
            team: node.header().and_then(|header| header.team),
        }
    }

    fn interrupt_state(&self, block: &Block) -> Option<InterruptState> {
        let (engine, rounds) = (&self.engine, block.machine.rounds()?);
        let (sequence, trigger) = engine.node_of(block).interrupt()?;
        let spell = |step| {
            let entry = StepEntry::new(step, &rounds.handed_down);
            self.history().spell(0, &entry, Detail::default(), vec![rounds.round()]).text
        };
        let steps: Vec<String> = engine.program.nodes()[sequence].children().map(spell).collect();
        let mark = Stopwatch { start: engine.now, end: block.timers.mark() };
        let mark = Some(mark).filter(|it| it.end < block.timers.end());
        Some(InterruptState {
            text: steps.join(", "),
            penalty: trigger == Trigger::Penalty,
            due_in_ms: mark.and_then(Stopwatch::length),
            clock: mark.map(|it| face(it, engine.now)),
        })
    }

    fn timer_state(&self, timer: Stopwatch) -> TimerState {
        TimerState {
            elapsed_ms: self.engine.now.since(timer.start),
            duration_ms: timer.length(),
            running: self.clock.is_running(),
            spans: self.clock.spans_since(timer.start),
            clock: face(timer, self.engine.now),
        }
    }
}

/// What each block was compiled with, which its parent keeps for as long as the block lives.
fn contexts(engine: &Engine) -> impl Iterator<Item = Context> {
    let handed_down = engine.stack.blocks().filter_map(|it| Some(it.machine.rounds()?.handed_down));
    [Inheritance::ROOT].into_iter().chain(handed_down).map(|inherited| inherited.context)
}

/// What finishing the round or stage at the cursor adds to the cap.
fn extension(header: &Loop, rounds: &Rounds) -> Option<Millis> {
    let done = rounds.stages_done();
    let stages = if rounds.is_sequence { Some(rounds.cursor.groups()) } else { rounds.total };
    let added = header.cap_after(done + 1)?.since(header.cap_after(done)?);
    Some(added).filter(|&it| it > Millis::ZERO && stages != Some(done + 1))
}

/// A countdown rounds up, so that it shows 0:00 only as it ends.
fn face(timer: Stopwatch, now: Millis) -> String {
    let seconds = match timer.end {
        NEVER => now.since(timer.start).as_secs(),
        end => end.since(now).as_millis().div_ceil(1000),
    };
    Millis::from_secs(seconds).to_string()
}

fn kind_of(machine: &Machine) -> BlockKind {
    match machine {
        Machine::Fixed(fixed) if fixed.rounds.is_sequence => BlockKind::Sequence,
        Machine::Fixed(_) => BlockKind::Fixed,
        Machine::RepScheme(_) => BlockKind::RepScheme,
        Machine::TimeBound(_) => BlockKind::TimeBound,
        Machine::Interval(_) => BlockKind::Interval,
        Machine::Leaf(_) => BlockKind::Step,
    }
}

fn loop_state(machine: &Machine, rounds: &Rounds, is_silent: bool) -> Option<LoopState> {
    let (cursor, handed_down) = (rounds.cursor, rounds.handed_down.context);
    let (noun, number, total) = match machine {
        Machine::Interval(intervals) => ("Interval", handed_down.interval?, intervals.count),
        _ => ("Round", rounds.round(), rounds.total),
    };
    Some(LoopState {
        index: cursor.index()?,
        groups: cursor.groups(),
        position: cursor.position(),
        rounds: cursor.rounds(),
        total_rounds: rounds.total,
        reps: handed_down.reps,
        phase: machine.phase()?,
        text: (!rounds.is_sequence && !is_silent).then(|| match total {
            Some(total) => format!("{noun} {number} of {total}"),
            None => format!("{noun} {number}"),
        }),
    })
}
