//! A program's statements laid out flat, so that a running block can name one with a number.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Index, Range};
use core::{iter, mem};

use super::{Loop, Movement, Repeat, Rest, Section, Statement, Trigger, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

/// A [`Statement`] whose loop is boxed, since that is three times the size of a step.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Work(Work),
    Rest(Rest),
    /// Its body is moved out, to the node's children.
    Loop(Box<Loop>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub content: Content,
    /// A loop's child groups, which lie side by side. Its step between rounds follows them, and
    /// then its interrupt.
    children: Range<u32>,
    /// The work steps at or under this node, numbered from 0 in the order written.
    pub work: Range<u32>,
    /// How many choices are written before this node.
    pub choices_before: u32,
    pub role: Role,
    /// Whether it is a rest, or has a movement or an option with a timer. Most steps do not.
    pub is_timed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The sequence of an interrupt's steps, or one of them.
    BreaksIn,
    /// An AMRAP that continues or is continued, with the first of those that share its place.
    Relay(NodeId),
}

impl Node {
    fn new(statement: Statement) -> Self {
        let is_timed = match &statement {
            Statement::Work(work) => work.movements.iter().any(Movement::is_timed),
            other => matches!(other, Statement::Rest(_)),
        };
        let content = match statement {
            Statement::Work(work) => Content::Work(work),
            Statement::Rest(rest) => Content::Rest(rest),
            Statement::Loop(looped) => Content::Loop(Box::new(looped)),
        };
        Self { content, children: 0..0, work: 0..0, choices_before: 0, role: Role::Plain, is_timed }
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

    pub fn movements(&self) -> &[Movement] {
        self.as_work().map_or(&[], |work| &work.movements)
    }

    pub fn as_work(&self) -> Option<&Work> {
        match &self.content {
            Content::Work(work) => Some(work),
            _ => None,
        }
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.content, Content::Rest(_))
    }

    /// Whether each child group takes an interval of its own.
    pub fn alternates(&self) -> bool {
        let repeat = self.header().map(|header| &header.repeat);
        matches!(repeat, Some(Repeat::Intervals { alternating: true, .. }))
    }

    pub fn groups(&self) -> u32 {
        self.children.end - self.children.start
    }

    pub fn child(&self, position: u32) -> NodeId {
        NodeId(self.children.start + position)
    }

    pub fn children(&self) -> impl Iterator<Item = NodeId> + use<> {
        self.children.clone().map(NodeId)
    }

    pub fn rest_between(&self) -> Option<NodeId> {
        self.header()?.has_step_between().then_some(NodeId(self.children.end))
    }

    /// The sequence of its interrupt's steps, and what sets them off.
    pub fn interrupt(&self) -> Option<(NodeId, Trigger)> {
        let header = self.header()?;
        let trigger = header.interrupt.as_ref()?.trigger;
        Some((NodeId(self.children.end + u32::from(header.has_step_between())), trigger))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Nodes {
    nodes: Box<[Node]>,
    /// Whether the root is a sequence put around the statements, and not one of them.
    is_wrapped: bool,
    /// Whether any AMRAP continues.
    pub has_relay: bool,
}

/// What has been written so far.
#[derive(Default)]
struct Counts {
    work: u32,
    choices: u32,
}

impl Nodes {
    pub const ROOT: NodeId = NodeId(0);

    /// Lays out validated statements, whose depth bounds the recursion.
    pub fn new(mut statements: Vec<Statement>) -> Self {
        let is_wrapped = !matches!(statements[..], [Statement::Loop(_)]);
        let root = match is_wrapped {
            true => Loop::new(Repeat::Once, statements).into(),
            false => statements.swap_remove(0),
        };
        let mut nodes = Vec::with_capacity(size(&root));
        nodes.push(Node::new(root));
        lay_out(&mut nodes, 0, &mut Counts::default());
        let has_relay = nodes.iter().any(|node| matches!(node.role, Role::Relay(_)));
        Self { nodes: nodes.into_boxed_slice(), is_wrapped, has_relay }
    }

    /// The statements at the top of the program.
    pub fn top(&self) -> impl Iterator<Item = NodeId> + use<> {
        let ids = if self.is_wrapped { self[Self::ROOT].children.clone() } else { 0..1 };
        ids.map(NodeId)
    }

    pub fn all(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter()
    }

    pub fn children_of(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children.start as usize..node.children.end as usize]
    }

    /// The sections that have a heading, each with its work steps.
    pub fn sections(&self) -> impl Iterator<Item = (&Section, &Range<u32>)> {
        self.top().filter_map(|id| Some((self[id].section()?, &self[id].work)))
    }

    /// Whether `node` is an AMRAP over a growing ladder, whose rungs count as its rounds.
    pub fn ends_in_ladder(&self, node: &Node) -> bool {
        let last = node.children.clone().next_back().and_then(|id| self[NodeId(id)].header());
        matches!(node.header(), Some(Loop { repeat: Repeat::Amrap(_), .. }))
            && matches!(last, Some(Loop { repeat: Repeat::Endless, cap: None, .. }))
    }

    /// `id` and all that is under it, in the order written.
    pub fn descend(&self, id: NodeId) -> impl Iterator<Item = &Node> {
        let mut pending = Vec::new();
        iter::successors(Some(&self[id]), move |node| {
            pending.extend(node.children.clone().rev());
            pending.pop().map(|id| &self[NodeId(id)])
        })
    }

    /// The steps that have a choice, in the order that their choices are numbered.
    pub fn with_choices(&self) -> Vec<&Node> {
        let has_choice = |it: &&Node| it.movements().iter().any(|it| !it.alternatives.is_empty());
        let mut steps: Vec<&Node> = self.nodes.iter().filter(has_choice).collect();
        steps.sort_by_key(|step| step.choices_before);
        steps
    }

    /// The statement at `id`, with its body put back.
    pub fn rebuild(&self, id: NodeId) -> Statement {
        match &self[id].content {
            Content::Work(work) => work.clone().into(),
            Content::Rest(rest) => rest.clone().into(),
            Content::Loop(header) => {
                let body = self[id].children().map(|child| self.rebuild(child)).collect();
                Loop { body, ..Loop::clone(header) }.into()
            }
        }
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

fn size(statement: &Statement) -> usize {
    let Statement::Loop(looped) = statement else { return 1 };
    let interrupt = looped.interrupt.as_ref().map_or(0, |it| 1 + it.steps.len());
    1 + usize::from(looped.has_step_between())
        + interrupt
        + looped.body.iter().map(size).sum::<usize>()
}

fn lay_out(nodes: &mut Vec<Node>, at: usize, counts: &mut Counts) {
    let (first_work, first_child) = (counts.work, nodes.len());
    nodes[at].choices_before = counts.choices;
    let role = nodes[at].role;
    match &mut nodes[at].content {
        Content::Work(work) => {
            let choices = work.movements.iter().filter(|it| !it.alternatives.is_empty());
            counts.choices += choices.count() as u32;
            counts.work += u32::from(role != Role::BreaksIn);
        }
        Content::Rest(_) => {}
        Content::Loop(looped) => {
            let (body, between) = (mem::take(&mut looped.body), looped.step_between());
            let interrupt = looped.interrupt.as_ref().map(|it| it.steps.clone());
            let children = first_child..first_child + body.len();
            let roles = roles(&body, role, first_child);
            nodes[at].children = children.start as u32..children.end as u32;
            nodes.extend(
                body.into_iter().zip(roles).map(|(it, role)| Node { role, ..Node::new(it) }),
            );
            // The rest comes before the work of the next round, so all of that work follows it.
            nodes.extend(
                between.map(|step| Node { work: first_work..first_work, ..Node::new(step) }),
            );
            let breaks_in = interrupt.map(|steps| {
                let sequence = Node::new(Loop::new(Repeat::Once, steps).into());
                nodes.push(Node { role: Role::BreaksIn, ..sequence });
                nodes.len() - 1
            });
            children.for_each(|child| lay_out(nodes, child, counts));
            if let Some(sequence) = breaks_in {
                // Like the rest, it stands where its loop's work begins. With none, it is in no part.
                let work = if counts.work > first_work { first_work } else { u32::MAX };
                let mut own = Counts { work, choices: counts.choices };
                lay_out(nodes, sequence, &mut own);
                counts.choices = own.choices;
            }
        }
    }
    nodes[at].work = first_work..counts.work;
}

/// The role of each statement of `body`, whose first is to lie at `first`.
fn roles(body: &[Statement], parent: Role, first: usize) -> impl Iterator<Item = Role> + use<> {
    let mut relays = Vec::new();
    let mut above: Option<(usize, &Loop)> = None;
    for (position, statement) in body.iter().enumerate() {
        let amrap = match statement {
            Statement::Loop(looped @ Loop { repeat: Repeat::Amrap(_), .. }) => looped,
            Statement::Rest(_) => continue,
            _ => {
                above = None;
                continue;
            }
        };
        if amrap.continues {
            relays.resize(body.len(), None);
            let twin = above.filter(|(_, above)| above.has_body_of(amrap));
            let before = twin.map_or(position, |(before, _)| before);
            relays[position] = Some(*relays[before].get_or_insert(NodeId((first + before) as u32)));
        }
        above = Some((position, amrap));
    }
    let otherwise = if parent == Role::BreaksIn { parent } else { Role::Plain };
    relays
        .into_iter()
        .map(move |it| it.map_or(otherwise, Role::Relay))
        .chain(iter::repeat(otherwise))
}
