//! The state of a run as data that a host owns, as of the latest input.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::runtime::Runtime;
use super::scene::StepAtHand;
use crate::program::{Load, Millis, Spell as _, Team, Trigger};
use crate::runtime::books::Detail;
use crate::runtime::engine::OpenLoop;
use crate::runtime::history::Subject;
use crate::runtime::machines::{Block, Inheritance, Machine, NEVER, Rounds, Stopwatch};
use crate::runtime::{Context, Metric, Phase, Status, Step, TimerSpan};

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
    /// The step under way. A running run has none while it waits for the next interval.
    pub step: Option<Step>,
    /// The next step, supposing that the current step's countdown runs out or, if it has no
    /// countdown, that it is finished now.
    pub upcoming: Option<Step>,
    /// The running loops and step, outermost first, without any that wait for an interrupt to end.
    pub blocks: Vec<BlockView>,
    /// Whether there is a press to take back.
    pub can_undo: bool,
    /// Whether [`Input::FinishRound`](crate::Input::FinishRound) would apply.
    pub can_finish_round: bool,
    /// Whether [`Input::FinishPart`](crate::Input::FinishPart) would apply.
    pub can_finish_part: bool,
    /// Whether [`Input::Penalty`](crate::Input::Penalty) would apply.
    pub can_take_penalty: bool,
    /// Whether [`Input::Extend`](crate::Input::Extend) would find a timer.
    pub can_extend: bool,
    /// Whether [`Input::AddRound`](crate::Input::AddRound) would apply.
    pub can_add_round: bool,
    /// Whether [`Input::DropRound`](crate::Input::DropRound) would apply.
    pub can_drop_round: bool,
    /// Whether [`Input::Back`](crate::Input::Back) would apply.
    pub can_go_back: bool,
    /// The time until the run ends, where the clock alone decides that.
    pub time_left_ms: Option<Millis>,
}

/// A block: one running loop, sequence or step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BlockView {
    /// Its number in the run, from 1.
    pub id: u32,
    /// The type of loop, or that the block is a step.
    pub kind: BlockKind,
    /// Its name in the script, or the label of the section that it is.
    pub label: Option<String>,
    /// The weight of the vest that is worn in it.
    pub vest: Option<Load>,
    /// The notes written with it.
    pub notes: Vec<String>,
    /// When the block began, on the workout clock.
    pub start_ms: Millis,
    /// The round, reps and interval that the block inherits from the loops around it.
    pub context: Context,
    /// The loop's progress through its rounds and its body. A step has none.
    pub loop_state: Option<LoopState>,
    /// A step's timer, an AMRAP's, or the current interval's.
    pub timer: Option<TimerState>,
    /// Its cap.
    pub cap: Option<TimerState>,
    /// The host's latest readings during this step, or this loop's open round.
    pub metrics: Vec<Metric>,
    /// The time that finishing the current round, or statement of a sequence, adds to the cap.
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
    /// The time until the next interrupt. Absent for a penalty, or if the loop ends first.
    pub due_in_ms: Option<Millis>,
    /// `due_in_ms` in whole seconds, as a countdown shows it.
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

/// The progress of a running loop or sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LoopState {
    /// The current child, counted from 0 through all rounds. In a rest between rounds, the next.
    pub index: u64,
    /// How many statements the loop's body has.
    pub groups: u32,
    /// The position of the current statement in the body, from 0: `index % groups`.
    pub position: u32,
    /// `index / groups`, the rounds completed.
    pub rounds: u32,
    /// How many rounds there are, if that is fixed.
    pub total_rounds: Option<u32>,
    /// The reps that the loop gives the steps of this round, such as the 15 of `(21-15-9)`.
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
    /// When the timer ran, on the host's clock. A timer that waited for an interrupt is given as if
    /// it had started later by the length of that wait.
    pub spans: Vec<TimerSpan>,
    /// What it shows, in whole seconds: the time left, or the time so far if it counts up.
    pub clock: String,
}

impl Runtime {
    /// The clocks, the step, the step to come and each loop, as of the latest input.
    pub fn view(&self) -> View {
        let (engine, scene, frame) = (&self.engine, self.scene(), self.frame());
        let count = engine.count();
        let can_recount = |by| count.is_some_and(|it| it.changed_by(by).is_ok());
        View {
            status: frame.status,
            elapsed_ms: frame.elapsed_ms,
            remaining_ms: engine.remaining(),
            clock: frame.clock_ms.to_text(),
            progress: frame.progress,
            step: scene.step().map(|step| self.spell(step)),
            upcoming: scene.ahead().next_step().map(|step| self.spell(step)),
            blocks: self.block_views(),
            can_undo: self.log.latest_press().is_some(),
            can_finish_round: scene.can_press() && scene.rest_of_round().is_some(),
            can_finish_part: engine.can_finish_part(),
            can_take_penalty: engine.penalty_level().is_ok(),
            can_extend: engine.deadline != NEVER
                && engine.stack.blocks().any(|it| it.timers.end() != NEVER),
            can_add_round: can_recount(1),
            can_drop_round: can_recount(-1),
            can_go_back: self.can_go_back(),
            time_left_ms: engine.time_left(),
        }
    }

    fn spell(&self, step: StepAtHand<'_>) -> Step {
        let (loops, leaf) = (step.scene().engine.stack.loops(), step.leaf);
        let rounds = loops.filter_map(OpenLoop::counted_rounds).map(Rounds::round).collect();
        self.history().spell(leaf.number, &leaf.entry, leaf.detail, step.briefing, rounds)
    }

    fn block_views(&self) -> Vec<BlockView> {
        let stack = &self.engine.stack;
        let (mut views, mut context) =
            (Vec::with_capacity(stack.depth()), Inheritance::ROOT.context);
        for open in stack.loops() {
            let record = open.rounds().open_record().map(|id| Subject::Record(id.get()));
            views.push(self.block_view(&open.block, context, record));
            views.last_mut().into_iter().for_each(|view| self.add_loop(view, open));
            context = open.rounds().handed_down.context;
        }
        if let Some(step) = stack.step() {
            views.push(self.block_view(
                &step.block,
                context,
                Some(Subject::Step(step.leaf.number)),
            ));
        }
        views
    }

    /// The view of a step, which is also what a loop has in common with one.
    fn block_view(&self, block: &Block, context: Context, subject: Option<Subject>) -> BlockView {
        BlockView {
            id: block.id,
            kind: BlockKind::Step,
            label: None,
            vest: None,
            notes: self.engine.node_of(block).notes().to_vec(),
            start_ms: block.start,
            context,
            loop_state: None,
            timer: block.timers.own().map(|timer| self.timer_state(timer)),
            cap: block.timers.cap().map(|cap| self.timer_state(cap)),
            metrics: subject.map(|it| self.remarks.metrics(it).to_vec()).unwrap_or_default(),
            cap_extension_ms: None,
            interrupt: None,
            team: None,
        }
    }

    /// Fills in what only a loop has.
    fn add_loop(&self, view: &mut BlockView, open: &OpenLoop) {
        let node = self.engine.node_of(&open.block);
        let Some(header) = node.header() else { return };
        view.kind = kind_of(&open.machine);
        view.label = header.section.as_ref().map_or(&header.label, |it| &it.label).clone();
        view.vest = self.resolved().vest(node).and_then(|it| it.resolve(self.options().division));
        view.loop_state = self.loop_state(open);
        view.cap_extension_ms = open.rounds().earning(node, open.rounds().stages_done());
        view.interrupt = self.interrupt_state(open);
        view.team = header.team;
    }

    fn loop_state(&self, open: &OpenLoop) -> Option<LoopState> {
        let Rounds { cursor, total, handed_down, .. } = open.rounds();
        Some(LoopState {
            index: cursor.index()?,
            groups: cursor.groups(),
            position: cursor.position(),
            rounds: cursor.rounds(),
            total_rounds: *total,
            reps: handed_down.context.reps,
            phase: open.machine.phase()?,
            text: self.scene().round_of(open).map(|round| round.to_text()),
        })
    }

    fn interrupt_state(&self, open: &OpenLoop) -> Option<InterruptState> {
        let (engine, block, rounds) = (&self.engine, &open.block, open.rounds());
        let (sequence, trigger) = engine.node_of(block).interrupt()?;
        let spell = |step| {
            let entry = rounds.handed_down.step(step);
            self.history().spell(0, &entry, Detail::default(), rounds.briefing(), Vec::new()).text
        };
        let steps: Vec<String> = engine.resolved.nodes()[sequence].children().map(spell).collect();
        let mark = Stopwatch { start: engine.now, end: block.timers.mark() };
        let mark = Some(mark).filter(|it| it.end < block.timers.end());
        Some(InterruptState {
            text: steps.join(", "),
            penalty: trigger == Trigger::Penalty,
            due_in_ms: mark.and_then(Stopwatch::length),
            clock: mark.map(|it| it.face(engine.now).to_text()),
        })
    }

    fn timer_state(&self, timer: Stopwatch) -> TimerState {
        TimerState {
            elapsed_ms: self.engine.now.since(timer.start),
            duration_ms: timer.length(),
            running: self.clock.is_running(),
            spans: self.clock.spans_since(timer.start),
            clock: timer.face(self.engine.now).to_text(),
        }
    }
}

fn kind_of(machine: &Machine) -> BlockKind {
    match machine {
        Machine::Fixed(fixed) if fixed.rounds.is_sequence => BlockKind::Sequence,
        Machine::Fixed(_) => BlockKind::Fixed,
        Machine::RepScheme(_) => BlockKind::RepScheme,
        Machine::TimeBound(_) => BlockKind::TimeBound,
        Machine::Interval(_) => BlockKind::Interval,
    }
}
