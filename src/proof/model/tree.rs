//! The statements of a program, with their work numbered and their choices made.

use std::ops::Range;

use crate::program::{Loop, Movement, Repeat, Rest, Statement, Timer, Trigger, Work};
use crate::{Division, Options, Program, ScoreKind};

pub struct Tree {
    pub root: Node,
    /// The kind and the work of each part. How a program is divided is no matter for the machines.
    pub parts: Vec<(ScoreKind, Range<u32>)>,
    pub division: Option<Division>,
    /// The step between sections, and its length apart from any time that a section leaves over.
    pub changeover: (Node, u32),
    pub is_a_class: bool,
}

pub struct Node {
    pub work: Range<u32>,
    pub kind: Kind,
}

pub enum Kind {
    Step(Leaf),
    Loop(Box<Block>),
}

pub struct Leaf {
    /// A rest has none.
    pub movements: Vec<Movement>,
    pub timer: Option<Timer>,
    pub is_a_tiebreak: bool,
    pub breaks_in: bool,
}

pub struct Block {
    pub header: Loop,
    pub children: Vec<Node>,
    pub between: Option<Node>,
    pub interrupt: Option<(Trigger, Vec<Node>)>,
    /// AMRAPs that continue one another share this number.
    pub relay: usize,
}

impl Node {
    pub fn block(&self) -> Option<&Block> {
        if let Kind::Loop(block) = &self.kind { Some(block) } else { None }
    }

    pub fn is_rest(&self) -> bool {
        matches!(&self.kind, Kind::Step(step) if step.movements.is_empty())
    }
}

impl Block {
    /// How many rounds it has, or for intervals how many of those.
    pub fn count(&self) -> Option<u32> {
        match &self.header.repeat {
            Repeat::Once => Some(1),
            Repeat::Rounds(count) => Some(*count),
            Repeat::Scheme(reps) => Some(reps.len() as u32),
            Repeat::Intervals { count, .. } => *count,
            Repeat::Endless | Repeat::Amrap(_) => None,
        }
    }

    /// Whether a section other than the first begins with its child at `position`.
    pub fn has_edge_before(&self, position: usize) -> bool {
        let is_a_section = |it: &Node| it.block().is_some_and(|it| it.header.section.is_some());
        position > 0 && self.children[position - 1..=position].iter().any(is_a_section)
    }

    pub fn is_sequence(&self) -> bool {
        self.header.repeat == Repeat::Once
    }

    pub fn is_amrap(&self) -> bool {
        matches!(self.header.repeat, Repeat::Amrap(_) | Repeat::Endless)
    }

    pub fn is_on_the_clock(&self) -> bool {
        matches!(self.header.repeat, Repeat::Amrap(_) | Repeat::Intervals { .. })
    }

    pub fn alternates(&self) -> bool {
        matches!(self.header.repeat, Repeat::Intervals { alternating: true, .. })
    }
}

impl Tree {
    pub fn new(program: &Program, options: &Options) -> Self {
        let root = match &program.to_workout().statements[..] {
            [only @ Statement::Loop(_)] => only.clone(),
            all => Loop::new(Repeat::Once, all.to_vec()).into(),
        };
        let root =
            Builder { work: 0, relays: 0, choices: options.choices.iter() }.node(root, true, false);
        let parts = crate::program::Parts::of(program.nodes());
        let firsts = || parts.all().iter().map(|part| part.first_work);
        let ranges = firsts().zip(firsts().skip(1).chain([root.work.end])).map(|(a, b)| a..b);
        let parts = parts.all().iter().map(|part| part.kind).zip(ranges).collect();
        let rest =
            Leaf { movements: Vec::new(), timer: None, is_a_tiebreak: false, breaks_in: false };
        let length = options.changeover_ms.map_or(0, |it| it.as_millis());
        let changeover = (Node { work: 0..0, kind: Kind::Step(rest) }, length);
        Self {
            root,
            parts,
            division: options.division,
            changeover,
            is_a_class: options.class_clock,
        }
    }

    /// The time that a class clock gives `block`, if that is a section.
    pub fn planned(&self, block: &Block) -> Option<u32> {
        Some(block.header.section.as_ref().filter(|_| self.is_a_class)?.planned_ms?.as_millis())
    }

    /// Whether the interrupt of `block` is only announced.
    pub fn announces(&self, block: &Block) -> bool {
        let waits = |it: &Node| {
            matches!(&it.kind, Kind::Step(Leaf { timer: None | Some(Timer::CountUp(_)), .. }))
        };
        self.is_a_class && block.interrupt.iter().any(|(_, steps)| steps.iter().any(waits))
    }
}

struct Builder<'a> {
    work: u32,
    relays: usize,
    choices: std::slice::Iter<'a, u32>,
}

impl Builder<'_> {
    fn node(&mut self, statement: Statement, is_scored: bool, breaks_in: bool) -> Node {
        let first = self.work;
        let kind = match statement {
            Statement::Rest(rest) => Kind::Step(Leaf {
                movements: Vec::new(),
                timer: Some(rest.timer),
                is_a_tiebreak: false,
                breaks_in,
            }),
            Statement::Work(Work { movements, tiebreak, .. }) => {
                self.work += u32::from(is_scored);
                let movements: Vec<_> = movements.into_iter().map(|it| self.choose(it)).collect();
                Kind::Step(Leaf {
                    timer: movements[0].timer,
                    movements,
                    is_a_tiebreak: tiebreak,
                    breaks_in,
                })
            }
            Statement::Loop(header) => Kind::Loop(Box::new(self.block(header))),
        };
        Node { work: first..self.work, kind }
    }

    fn choose(&mut self, movement: Movement) -> Movement {
        let choice = (!movement.alternatives.is_empty()).then(|| self.choices.next()).flatten();
        let other = choice.and_then(|it| movement.alternatives.get(it.checked_sub(1)? as usize));
        other.unwrap_or(&movement).clone()
    }

    fn block(&mut self, header: Loop) -> Block {
        let mut children: Vec<Node> = Vec::new();
        for statement in header.body.clone() {
            let mut child = self.node(statement, true, false);
            let above = children.iter().rfind(|it| !it.is_rest()).and_then(Node::block);
            if let (Kind::Loop(own), Some(above)) = (&mut child.kind, above)
                && own.header.continues
                && matches!(above.header.repeat, Repeat::Amrap(_))
                && above.header.has_body_of(&own.header)
            {
                own.relay = above.relay;
            }
            children.push(child);
        }
        let rest = header.rest_between.map(|timer| Rest::new(timer).into());
        let between = rest.or(header.recovery.clone().map(|it| (*it).into()));
        let interrupt = header.interrupt.clone().map(|it| {
            (it.trigger, it.steps.into_iter().map(|it| self.node(it, false, true)).collect())
        });
        self.relays += 1;
        let between = between.map(|it| self.node(it, false, false));
        Block { header, children, between, interrupt, relay: self.relays }
    }
}

pub fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}
