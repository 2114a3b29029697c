//! The state of a run as data that a host owns, as of the latest input.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;

use serde::Serialize;

use super::runtime::Runtime;
use crate::program::{Load, Loop, Millis, Team, Trigger};
use crate::runtime::books::Detail;
use crate::runtime::engine::{Block, Engine};
use crate::runtime::history::Subject;
use crate::runtime::machines::{Inheritance, Machine, Rounds, Stopwatch};
use crate::runtime::work::loads;
use crate::runtime::{Context, Metric, Phase, Round, Status, Step, TimerSpan};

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
    /// Whether [`Input::FinishRound`](crate::Input::FinishRound) would apply.
    pub can_finish_round: bool,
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
    /// The clocks, the step, the step to come and each loop, as of the latest input.
    pub fn view(&self) -> View {
        let (engine, frame) = (&self.engine, self.frame());
        View {
            status: frame.status,
            elapsed_ms: frame.elapsed_ms,
            remaining_ms: engine.remaining(),
            clock: frame.clock_ms.to_string(),
            progress: frame.progress,
            step: frame.step.and_then(|number| self.history().step(number)),
            upcoming: self.upcoming(),
            blocks: (engine.stack.blocks())
                .zip(contexts(engine))
                .map(|(block, it)| self.block_view(block, it))
                .collect(),
            can_undo: self.log.latest_press().is_some(),
            can_finish_round: self.can_press() && self.rest_of_round().is_some(),
            can_finish_part: engine.rest_of_part().is_some(),
            can_take_penalty: engine.penalty_level().is_ok(),
        }
    }

    /// Runs a copy of the stack until another step begins.
    fn upcoming(&self) -> Option<Step> {
        let mut engine = self.engine.preview();
        let number = engine.ledger.step_count() + 1;
        engine.go_to_next_step().then_some(())?;
        let (leaf, briefing) = engine.open_leaf()?;
        let rounds = engine.stack.blocks().filter_map(Block::counted_rounds).map(Rounds::round);
        Some(self.history().spell(number, &leaf.entry, leaf.detail, briefing, rounds.collect()))
    }

    fn block_view(&self, block: &Block, context: Context) -> BlockView {
        let node = self.engine.node_of(block);
        let rounds = block.machine.rounds();
        let subject = match rounds {
            Some(rounds) => rounds.open_record().map(|id| Subject::Record(id.get())),
            None => Some(Subject::Step(self.engine.ledger.step_count())),
        };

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
            loop_state: loop_state(block, &self.engine),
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
            let entry = rounds.handed_down.step(step);
            self.history().spell(0, &entry, Detail::default(), rounds.briefing(), Vec::new()).text
        };
        let steps: Vec<String> = engine.program.nodes()[sequence].children().map(spell).collect();
        let mark = Stopwatch { start: engine.now, end: block.timers.mark() };
        let mark = Some(mark).filter(|it| it.end < block.timers.end());
        Some(InterruptState {
            text: steps.join(", "),
            penalty: trigger == Trigger::Penalty,
            due_in_ms: mark.and_then(Stopwatch::length),
            clock: mark.map(|it| it.face(engine.now).to_string()),
        })
    }

    fn timer_state(&self, timer: Stopwatch) -> TimerState {
        TimerState {
            elapsed_ms: self.engine.now.since(timer.start),
            duration_ms: timer.length(),
            running: self.clock.is_running(),
            spans: self.clock.spans_since(timer.start),
            clock: timer.face(self.engine.now).to_string(),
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

fn loop_state(block: &Block, engine: &Engine) -> Option<LoopState> {
    let Rounds { cursor, total, handed_down, .. } = block.machine.rounds()?;
    Some(LoopState {
        index: cursor.index()?,
        groups: cursor.groups(),
        position: cursor.position(),
        rounds: cursor.rounds(),
        total_rounds: *total,
        reps: handed_down.context.reps,
        phase: block.machine.phase()?,
        text: Round::of(block, engine).map(|round| round.to_string()),
    })
}
