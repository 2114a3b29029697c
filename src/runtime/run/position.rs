//! Where a run stands in its program, and where it will stand at its next step.

use alloc::vec::Vec;

use super::runtime::Runtime;
use crate::program::nodes::{NodeId, Role};
use crate::runtime::engine::{Block, Engine};
use crate::runtime::machines::Machine;
use crate::runtime::work::{Briefing, Workload};

/// A run at one moment, by the nodes of its program.
pub struct Position {
    /// The work step that is under way, or else the one before a rest, by its number in the program.
    pub work: u32,
    /// The loops around that, outermost first.
    pub loops: Vec<Place>,
    /// The sequence of the interrupt that has broken in.
    pub interrupt: Option<Place>,
    /// The open step.
    pub step: Option<(NodeId, Briefing)>,
}

/// Where one loop stands.
pub struct Place {
    pub node: NodeId,
    /// How many children of its round are over.
    pub done: u32,
    /// What it tells them.
    pub briefing: Briefing,
}

impl Runtime {
    pub(crate) fn position(&self) -> Position {
        self.engine.position()
    }

    /// Whether a step is open that a press can end.
    pub(crate) fn can_press(&self) -> bool {
        self.engine.open_leaf().is_some_and(|(leaf, _)| !leaf.is_locked)
    }

    /// The position at each step to come, if every countdown runs out and every other step is
    /// finished at once.
    pub(crate) fn positions_ahead(&self) -> impl Iterator<Item = Position> {
        let mut engine = self.engine.preview();
        core::iter::from_fn(move || engine.go_to_next_step().then(|| engine.position()))
    }

    /// The work that [`Input::FinishPart`](crate::Input::FinishPart) would declare done after the
    /// open step, if it would apply.
    pub(crate) fn rest_of_part(&self) -> Option<Workload<'_>> {
        self.engine.rest_of_part()
    }

    /// The statements that [`Input::FinishRound`](crate::Input::FinishRound) would press through, if
    /// a round is under way.
    pub(crate) fn rest_of_round(&self) -> Option<impl Iterator<Item = NodeId>> {
        let block = self.engine.course().nth(self.engine.round_level()?)?;
        let rounds = block.machine.rounds().filter(|it| !it.is_between_rounds())?;
        let node = self.engine.node_of(block);
        // An interval or a stage is then one child.
        let count = if node.alternates() || rounds.is_sequence { 1 } else { usize::MAX };
        Some(node.children().skip(rounds.cursor.position() as usize).take(count))
    }
}

impl Engine {
    fn position(&self) -> Position {
        let breaks_in = self.stack.blocks().filter(|it| self.node_of(it).role == Role::BreaksIn);
        Position {
            work: self.current_work(),
            loops: self.course().filter_map(place).collect(),
            interrupt: breaks_in.filter_map(place).next_back(),
            step: self.open_leaf().map(|(leaf, briefing)| (leaf.entry.node, briefing)),
        }
    }
}

fn place(block: &Block) -> Option<Place> {
    let rounds = block.machine.rounds()?;

    let is_waiting = matches!(&block.machine, Machine::Interval(it) if it.is_work_done);
    Some(Place {
        node: block.node,
        done: rounds.cursor.position() + u32::from(is_waiting),
        briefing: rounds.briefing(),
    })
}
