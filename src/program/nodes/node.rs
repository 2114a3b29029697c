//! One statement of a program, with the facts that follow from where it stands.

use alloc::boxed::Box;
use alloc::string::String;
use core::ops::Range;

use crate::program::{
    Loop, Movement, Origin, Repeat, Rest, Section, Statement, Timer, Trigger, Work,
};

/// The position of a node in its program. A loop's is lower than those of the nodes inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(super) u32);

/// Nodes that lie side by side in one loop.
#[derive(Clone, Debug)]
pub(crate) struct Siblings(pub(super) Range<u32>);

impl NodeId {
    /// Its place in a table that has a row for each node.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Siblings {
    pub const NONE: Self = Self(0..0);

    /// Their places in a table that has a row for each node.
    pub fn indices(&self) -> Range<usize> {
        self.0.start as usize..self.0.end as usize
    }

    /// Takes out the first `count` of them, or all that there are.
    pub fn take_first(&mut self, count: usize) -> Self {
        let start = self.0.start;
        self.0.start += count.min(self.len()) as u32;
        Self(start..self.0.start)
    }
}

impl Iterator for Siblings {
    type Item = NodeId;

    fn next(&mut self) -> Option<NodeId> {
        self.0.next().map(NodeId)
    }

    fn nth(&mut self, skipped: usize) -> Option<NodeId> {
        self.0.nth(skipped).map(NodeId)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Siblings {
    fn next_back(&mut self) -> Option<NodeId> {
        self.0.next_back().map(NodeId)
    }
}

impl ExactSizeIterator for Siblings {}

/// A [`Statement`] whose loop is boxed, since that is three times the size of a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Work(Work),
    Rest(Rest),
    /// Its body and its interrupt's steps are moved out, to nodes of their own.
    Loop(Box<Loop>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub content: Content,
    /// A loop's child groups, which lie side by side. Its step between rounds follows them, and
    /// then its interrupt.
    pub(super) children: Range<u32>,
    /// The work steps at or under this node, numbered from 0 in the order written.
    pub work: Range<u32>,
    /// How many movements are written before this node. A choice counts as one.
    pub first_movement: u32,
    pub role: Role,
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The sequence of an interrupt's steps, or one of them.
    BreaksIn,
    /// An AMRAP that continues or is continued, with the first of those that share its place.
    Relay(NodeId),
    /// The rest between two sections, which is no statement of the program.
    Changeover,
}

/// What `facts.rs` has decided about a node, so that no reader of the tree has to work it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    /// How many rounds a loop begins, if a count ends it. A sequence has one. Intervals that
    /// alternate share theirs.
    pub rounds: Option<u32>,
    /// Whether the legacy switch has cut a loop down to one pass.
    pub is_one_pass: bool,
    /// Whether a loop has reps for each round, as a scheme and a ladder do.
    pub hands_down_reps: bool,
    /// Whether a step has no amount of its own. For a loop, whether its reps would reach such a step.
    pub takes_reps: bool,
    /// Whether a step has no timer, in a program with no relay and no timer in proportion. It then
    /// begins with nothing to work out, as most steps do.
    pub is_plain: bool,
    pub is_a_tiebreak: bool,
    /// Whether a loop is one interval for time, whose bell is then a cap on its work.
    pub is_a_window_for_time: bool,
    pub extends_its_cap: bool,
    /// Whether a loop has more to do between its children than to begin the next: to extend its
    /// cap, to pass the turn or to rest between sections. Most have not, and a press tests only this.
    pub has_handovers: bool,
    pub has_step_between: bool,
    /// Whether it is the root, and may rest between its sections.
    pub has_changeovers: bool,
    /// Whether a run has changed its count, in only some of the times that it is begun.
    pub has_uneven_count: bool,
    /// Set on a step that lasts until the clock around it runs out.
    pub remaining_time: Option<RemainingTime>,
    pub finish: Finish,
}

/// The clock that a step for the remaining time fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RemainingTime {
    /// The loop whose cap, AMRAP or interval it is.
    pub clock: NodeId,
    /// Whether it is the AMRAP or the interval, and not the cap.
    pub is_a_bell: bool,
    /// Whether another step comes first on that clock. If none does, this one has all of it.
    pub follows_a_step: bool,
}

/// What decides when some statements end: the athlete, or the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Finish {
    /// Whether they hold an AMRAP, intervals or an endless ladder.
    pub has_open_loop: bool,
    /// Whether some step of work lasts until a press.
    pub waits_for_a_press: bool,
    /// Whether the last step of work is under a locked timer, if there is any work.
    pub ends_locked: Option<bool>,
}

impl Finish {
    /// What ends these statements and the `later` ones, when they run one after the other.
    pub fn then(self, later: Self) -> Self {
        Self {
            has_open_loop: self.has_open_loop || later.has_open_loop,
            waits_for_a_press: self.waits_for_a_press || later.waits_for_a_press,
            ends_locked: later.ends_locked.or(self.ends_locked),
        }
    }
}

impl Node {
    pub(super) fn new(statement: Statement, role: Role) -> Self {
        let content = match statement {
            Statement::Work(work) => Content::Work(work),
            Statement::Rest(rest) => Content::Rest(rest),
            Statement::Loop(looped) => Content::Loop(Box::new(looped)),
        };
        let facts = Facts::default();
        Self { content, children: 0..0, work: 0..0, first_movement: 0, role, facts }
    }

    pub fn header(&self) -> Option<&Loop> {
        match &self.content {
            Content::Loop(header) => Some(header),
            _ => None,
        }
    }

    /// The section that it is, if it is one.
    pub fn section(&self) -> Option<&Section> {
        self.header()?.section.as_deref()
    }

    pub fn notes(&self) -> &[String] {
        match &self.content {
            Content::Work(Work { notes, .. }) | Content::Rest(Rest { notes, .. }) => notes,
            Content::Loop(header) => &header.notes,
        }
    }

    pub fn origin(&self) -> Origin {
        match &self.content {
            Content::Work(Work { origin, .. }) | Content::Rest(Rest { origin, .. }) => *origin,
            Content::Loop(header) => header.origin,
        }
    }

    pub fn movements(&self) -> &[Movement] {
        self.as_work().map_or(&[], |work| &work.movements)
    }

    pub fn as_work(&self) -> Option<&Work> {
        match &self.content {
            Content::Work(work) => Some(work),
            _ => None,
        }
    }

    pub fn is_a_step(&self) -> bool {
        self.header().is_none()
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.content, Content::Rest(_))
    }

    /// The timer of a step in `round`, from 1.
    pub fn timer_in(&self, round: u32) -> Option<Timer> {
        match &self.content {
            Content::Rest(rest) => Some(rest.timer),
            // Only a lone movement has a timer.
            _ => self.movements().first()?.timer_in(round),
        }
    }

    /// Whether the length of a step's timer changes from round to round.
    pub fn has_time_by_round(&self) -> bool {
        self.movements().iter().any(|it| it.by_round.as_ref().is_some_and(|it| it.time.is_some()))
    }

    /// Whether a step reads as "in the remaining time". One that has its whole clock is plainer
    /// with its length.
    pub fn takes_what_is_left(&self) -> bool {
        self.facts.remaining_time.is_some_and(|it| it.follows_a_step)
    }

    /// The reps that a loop hands down in the round after `completed` whole ones.
    #[inline]
    pub fn reps_after(&self, completed: u32) -> Option<u32> {
        if self.facts.hands_down_reps { self.header()?.reps_after(completed) } else { None }
    }

    /// Whether it is a plain sequence, which has no rounds.
    pub fn is_sequence(&self) -> bool {
        matches!(self.header(), Some(Loop { repeat: Repeat::Once, .. }))
    }

    /// Whether each child group takes an interval of its own.
    pub fn alternates(&self) -> bool {
        let repeat = self.header().map(|header| &header.repeat);
        matches!(repeat, Some(Repeat::Intervals { alternating: true, .. }))
    }

    /// How many rounds its `child` comes in, as alternating intervals can end in mid-round.
    pub fn rounds_with(&self, child: NodeId) -> u32 {
        match self.header().map(|it| &it.repeat) {
            Some(&Repeat::Intervals { count: Some(count), alternating: true, .. }) => {
                count.saturating_sub(child.0 - self.children.start).div_ceil(self.groups())
            }
            _ => u32::MAX,
        }
    }

    pub fn groups(&self) -> u32 {
        self.children.end - self.children.start
    }

    pub fn child(&self, position: u32) -> NodeId {
        NodeId(self.children.start + position)
    }

    pub fn children(&self) -> Siblings {
        Siblings(self.children.clone())
    }

    /// Those of its children that stand at `position` or later.
    pub fn children_from(&self, position: u32) -> Siblings {
        Siblings(self.children.start + position.min(self.groups())..self.children.end)
    }

    pub fn rest_between(&self) -> Option<NodeId> {
        self.facts.has_step_between.then_some(NodeId(self.children.end))
    }

    /// The sequence of its interrupt's steps, and what sets them off.
    pub fn interrupt(&self) -> Option<(NodeId, Trigger)> {
        let trigger = self.header()?.interrupt.as_ref()?.trigger;
        Some((NodeId(self.children.end + u32::from(self.facts.has_step_between)), trigger))
    }
}
