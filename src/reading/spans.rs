//! Ties the statements of a parsed program to its text: a span for each statement, and a path for
//! each warning.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::diagnostic::Diagnostic;
use crate::program::nodes::{NodeId, Nodes};
use crate::program::{Origin, Program};

/// Where a statement is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StatementSpan {
    /// The statement's text, in the units of [`Diagnostic::span`]. A loop's span includes its
    /// steps. A statement that a header only implies, such as a Tabata's rest, has the header's
    /// span.
    pub span: Range<usize>,
    /// The spans of the statements inside it, each at the position that a path gives it.
    pub inside: Vec<StatementSpan>,
}

/// Where each statement of a parsed program is written. A program that came as data has none.
///
/// ```
/// let text = "3 rounds of 400m run and 10 burpees";
/// let spans = wodloop::parse(text)?.spans;
/// assert_eq!(&text[spans.get(&[0, 1]).unwrap()], "10 burpees");
/// # Ok::<(), wodloop::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spans(Held);

#[derive(Clone, Debug)]
enum Held {
    /// Spans are worked out on demand from the origin that each statement of this program keeps.
    InProgram(Program),
    Listed(Vec<StatementSpan>),
}

impl Spans {
    /// The spans of a `program` that a parser has just made. Each of its `warnings`, which are in the
    /// order of the text, gets the path of the shortest statement that it begins in.
    pub(crate) fn of(program: &Program, warnings: &mut [Diagnostic]) -> Self {
        if !warnings.is_empty() {
            let (nodes, shortest) = (program.nodes(), vec![usize::MAX; warnings.len()]);
            Claims { nodes, path: Vec::new(), warnings, shortest }.of(&mut nodes.top());
        }
        Self(Held::InProgram(program.clone()))
    }

    /// The text of the statement at `path`, if there is one.
    pub fn get(&self, path: &[usize]) -> Option<Range<usize>> {
        let (&first, inner) = path.split_first()?;
        match &self.0 {
            Held::Listed(all) => {
                let own =
                    inner.iter().try_fold(all.get(first)?, |outer, &at| outer.inside.get(at))?;
                Some(own.span.clone())
            }
            Held::InProgram(program) => {
                let nodes = program.nodes();
                let (mut id, mut header) = (nodes.top().nth(first)?, Origin::NONE);
                for &at in inner {
                    (id, header) =
                        (nodes.inside(&nodes[id]).nth(at)?, nodes[id].origin().or(header));
                }
                Some(whole(nodes, id, header).1.span)
            }
        }
    }

    /// The span of each outermost statement, with the spans inside it.
    pub fn all(&self) -> Vec<StatementSpan> {
        match &self.0 {
            Held::Listed(all) => all.clone(),
            Held::InProgram(program) => {
                program.nodes().top().map(|id| whole(program.nodes(), id, Origin::NONE).1).collect()
            }
        }
    }

    /// Changes each span, as when its text was cut out of a longer one.
    pub fn relocate(&mut self, change: &dyn Fn(&mut Range<usize>)) {
        fn each(spans: &mut [StatementSpan], change: &dyn Fn(&mut Range<usize>)) {
            for StatementSpan { span, inside } in spans {
                change(span);
                each(inside, change);
            }
        }
        let mut all = self.all();
        each(&mut all, change);
        *self = all.into();
    }
}

impl From<Vec<StatementSpan>> for Spans {
    fn from(all: Vec<StatementSpan>) -> Self {
        Self(Held::Listed(all))
    }
}

impl Default for Spans {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl PartialEq for Spans {
    fn eq(&self, other: &Self) -> bool {
        self.all() == other.all()
    }
}

impl Eq for Spans {}

/// The text of the statement `id`, which stands under `header`, as an origin and as its span.
fn whole(nodes: &Nodes, id: NodeId, header: Origin) -> (Origin, StatementSpan) {
    let (own, mut inside) = (nodes[id].origin().or(header), Vec::new());
    let mut all = own;
    for inner in nodes.inside(&nodes[id]) {
        let (origin, span) = whole(nodes, inner, own);
        all = all.and(origin);
        inside.push(span);
    }
    (all, StatementSpan { span: all.bytes(), inside })
}

/// Gives each warning the path of the shortest statement whose text it begins in.
struct Claims<'a> {
    nodes: &'a Nodes,
    path: Vec<usize>,
    warnings: &'a mut [Diagnostic],
    /// For each warning, the length of the text whose path it has so far.
    shortest: Vec<usize>,
}

impl Claims<'_> {
    /// Lets each of `statements` claim the warnings in it, and gives the text that they lie in. A
    /// step that a header only implies has no origin, and so leaves that header its warnings.
    fn of(&mut self, statements: &mut dyn Iterator<Item = NodeId>) -> Origin {
        let mut all = Origin::NONE;
        for (position, id) in statements.enumerate() {
            let (node, mut own) = (&self.nodes[id], self.nodes[id].origin());
            self.path.push(position);
            self.claim(own.bytes());
            if !node.is_a_step() {
                own = own.and(self.of(&mut self.nodes.inside(node)));
                self.claim(own.bytes());
            }
            self.path.pop();
            all = all.and(own);
        }
        all
    }

    fn claim(&mut self, bytes: Range<usize>) {
        let first = self.warnings.partition_point(|it| it.span.start < bytes.start);
        let within = self.warnings[first..].iter_mut().take_while(|it| it.span.start < bytes.end);
        for (warning, shortest) in within.zip(&mut self.shortest[first..]) {
            if bytes.len() < *shortest {
                (warning.path, *shortest) = (Some(self.path.clone()), bytes.len());
            }
        }
    }
}
