//! A run at one moment: the one model that the frame, the view and the board are drawn from.

use super::runtime::Runtime;
use crate::program::Millis;
use crate::program::nodes::{Node, NodeId, Role};
use crate::runtime::engine::{Engine, OpenLoop};
use crate::runtime::history::Remarks;
use crate::runtime::machines::{Leaf, Machine, NEVER, Stopwatch};
use crate::runtime::work::{Briefing, Tally, Workload};
use crate::runtime::{RecordKind, Round};

/// It borrows the run, or a copy that has gone [`Ahead`], and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) engine: &'a Engine,
    remarks: &'a Remarks,
}

/// The open step of a [`Scene`].
#[derive(Clone, Copy)]
pub struct StepAtHand<'a> {
    scene: Scene<'a>,
    pub(super) leaf: &'a Leaf,
    pub briefing: Briefing,
}

/// Where one loop stands.
#[derive(Clone, Copy)]
pub struct Place {
    pub node: NodeId,
    /// How many children of its round are over.
    pub done: u32,
    /// What it tells them.
    pub briefing: Briefing,
}

/// A copy of a run in which every countdown runs out, and every other step is finished at once.
pub struct Ahead<'a> {
    engine: Engine,
    remarks: &'a Remarks,
}

impl Runtime {
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene { engine: &self.engine, remarks: &self.remarks }
    }

    /// The position, from 0, of the part that is under way. A rest belongs to the work before it.
    pub(crate) fn open_part(&self) -> u32 {
        self.resolved().parts().position_of(self.scene().work()) as u32
    }
}

impl Ahead<'_> {
    /// Goes on to the next step, if there is one.
    pub fn next_step(&mut self) -> Option<StepAtHand<'_>> {
        self.engine.go_to_next_step().then_some(())?;
        Scene { engine: &self.engine, remarks: self.remarks }.step()
    }
}

impl<'a> Scene<'a> {
    /// The same run, at the moment that a copy of its `engine` has reached.
    pub(super) fn at(self, engine: &'a Engine) -> Self {
        Self { engine, ..self }
    }

    /// How long the rest or the wait that is under way has to go, if the clock ends it.
    pub(super) fn length_of_rest(self) -> Option<Millis> {
        let has_timer = self.engine.stack.blocks().next_back()?.timers.end() != NEVER;
        has_timer.then(|| self.clocks().0)
    }

    pub fn ahead(self) -> Ahead<'a> {
        Ahead { engine: self.engine.preview(), remarks: self.remarks }
    }

    pub fn step(self) -> Option<StepAtHand<'a>> {
        let (step, parent) = (self.engine.stack.step()?, self.engine.stack.loops().next_back()?);
        Some(StepAtHand { scene: self, leaf: &step.leaf, briefing: parent.briefing_of(step) })
    }

    /// The work step that is under way, or else the one before a rest, by its number in the program.
    pub fn work(self) -> u32 {
        self.engine.current_work()
    }

    /// The loops around that work, outermost first.
    pub fn places(self) -> impl Iterator<Item = Place> {
        self.engine.course().map(Place::of)
    }

    /// The label of the section that is under way.
    pub fn section_label(self) -> Option<&'a str> {
        let section = |it: &OpenLoop| self.engine.node_of(&it.block).section();
        self.engine.stack.all_loops().find_map(section)?.label.as_deref()
    }

    /// The sequence of the interrupt that has broken in.
    pub fn interrupt(self) -> Option<Place> {
        let breaks_in = |it: &&OpenLoop| self.engine.node_of(&it.block).role == Role::BreaksIn;
        self.engine.stack.loops().rfind(breaks_in).map(Place::of)
    }

    /// What the big clock shows, and what is left of the innermost cap, each to the second.
    pub(super) fn clocks(self) -> (Millis, Option<Millis>) {
        let (mut timer, mut cap) = (None, None);
        let (mut first_end, mut section_start) = (NEVER, Millis::ZERO);
        self.engine.stack.blocks().for_each(|block| {
            (timer, cap) = (block.timers.own().or(timer), block.timers.cap().or(cap));
            first_end = first_end.min(block.timers.end());
            if self.engine.node_of(block).section().is_some() {
                section_start = block.start;
            }
        });
        let shown = match timer {
            None => Stopwatch { start: section_start, end: NEVER },
            Some(timer @ Stopwatch { end: NEVER, .. }) => timer,
            // An enclosing deadline that comes first is the one that the athlete must watch.
            Some(timer) => Stopwatch { end: first_end, ..timer },
        };
        (shown.face(self.engine.now), cap.map(|cap| cap.face(self.engine.now)))
    }

    /// The round of the loop `open`. A sequence has none, nor has an AMRAP whose rounds are a
    /// ladder's rungs.
    pub(super) fn round_of(self, open: &OpenLoop) -> Option<Round> {
        let (rounds, nodes) = (open.counted_rounds()?, self.engine.resolved.nodes());
        let (kind, number, total) = match &open.machine {
            Machine::Interval(it) => {
                (RecordKind::Interval, rounds.handed_down.context.interval?, it.count)
            }
            Machine::TimeBound(_) if nodes.ends_in_ladder(&nodes[open.block.node]) => return None,
            _ => (RecordKind::Round, rounds.round(), rounds.total),
        };
        Some(Round { kind, number, total })
    }

    /// Whether a step is open that a press can end.
    pub fn can_press(self) -> bool {
        self.engine.stack.step().is_some_and(|step| !step.leaf.is_locked)
    }

    /// The work that [`Input::FinishPart`](crate::Input::FinishPart) would declare done after the
    /// open step, if it would apply.
    pub fn rest_of_part(self) -> Option<Workload<'a>> {
        self.engine.rest_of_part()
    }

    /// The statements that [`Input::FinishRound`](crate::Input::FinishRound) would press through, if
    /// a round is under way.
    pub fn rest_of_round(self) -> Option<impl Iterator<Item = NodeId>> {
        let (_, open) = self.engine.loop_of_round()?;
        let rounds = Some(open.rounds()).filter(|it| !it.is_between_rounds())?;
        let node = self.engine.node_of(&open.block);
        // An interval or a stage is then one child.
        let count = if node.alternates() || rounds.is_sequence { 1 } else { usize::MAX };
        Some(node.children().skip(rounds.cursor.position() as usize).take(count))
    }
}

impl<'a> StepAtHand<'a> {
    /// The moment at which it is open.
    pub fn scene(self) -> Scene<'a> {
        self.scene
    }

    /// Its number in the run, from 1.
    pub fn number(self) -> u32 {
        self.leaf.number
    }

    pub fn id(self) -> NodeId {
        self.leaf.entry.node
    }

    pub fn node(self) -> &'a Node {
        &self.scene.engine.resolved.nodes()[self.id()]
    }

    /// Its movements, less what its earlier pieces did, each with what was reported for it.
    pub fn tallies(self) -> impl Iterator<Item = Tally<'a>> {
        let (Scene { engine, remarks }, leaf) = (self.scene, self.leaf);
        remarks.tallies(engine, leaf.number, &leaf.entry, leaf.detail, self.briefing)
    }
}

impl Place {
    fn of(open: &OpenLoop) -> Self {
        let done = open.rounds().cursor.position() + u32::from(open.machine.is_work_done());
        Self { node: open.block.node, done, briefing: open.rounds().briefing() }
    }
}
