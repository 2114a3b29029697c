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
    /// Its text, in the units of [`Diagnostic::span`]. That of a loop takes in its steps. A
    /// statement that a header only implies, such as the rest of a Tabata, has that header's.
    pub span: Range<usize>,
    /// Those of the statements inside it, each at the position that a path gives it.
    pub inside: Vec<StatementSpan>,
}

impl StatementSpan {
    /// The text of the statement at `path`, given the `spans` of a program.
    pub fn find(spans: &[Self], path: &[usize]) -> Option<Range<usize>> {
        let (&first, inner) = path.split_first()?;
        let own = inner.iter().try_fold(spans.get(first)?, |outer, &at| outer.inside.get(at))?;
        Some(own.span.clone())
    }

    /// Changes each of `spans` at every depth, as when their text was cut out of a longer one.
    pub fn change_all(spans: &mut [Self], change: &dyn Fn(&mut Range<usize>)) {
        for Self { span, inside } in spans {
            change(span);
            Self::change_all(inside, change);
        }
    }
}

/// The spans of a `program` that a parser has just made. Each of its `warnings`, which are in the
/// order of the text, gets the path of the shortest statement that it begins in.
pub fn of(program: &Program, warnings: &mut [Diagnostic]) -> Vec<StatementSpan> {
    let (nodes, shortest) = (program.nodes(), vec![usize::MAX; warnings.len()]);
    let mut walk = Walk { nodes, path: Vec::new(), warnings, shortest };
    walk.all(&mut nodes.top(), Origin::NONE).0
}

struct Walk<'a> {
    nodes: &'a Nodes,
    path: Vec<usize>,
    warnings: &'a mut [Diagnostic],
    /// For each warning, the length of the text whose path it has so far.
    shortest: Vec<usize>,
}

impl Walk<'_> {
    /// The spans of `statements`, which stand under `header`, and the text that they all lie in.
    fn all(
        &mut self,
        statements: &mut dyn Iterator<Item = NodeId>,
        header: Origin,
    ) -> (Vec<StatementSpan>, Origin) {
        let (mut spans, mut all) = (Vec::with_capacity(statements.size_hint().0), Origin::NONE);
        for id in statements {
            let (node, has_warnings) = (&self.nodes[id], !self.warnings.is_empty());
            let nearest = if node.origin().bytes().is_some() { node.origin() } else { header };
            self.path.extend(has_warnings.then_some(spans.len()));
            let (inside, body) = match node.is_a_step() {
                true => (Vec::new(), Origin::NONE),
                false => self.all(&mut self.nodes.inside(node), nearest),
            };
            if has_warnings {
                self.claim(node.origin());
                self.claim(node.origin().and(body));
                self.path.pop();
            }
            all = all.and(nearest.and(body));
            spans.push(StatementSpan { span: nearest.and(body).bytes().unwrap_or(0..0), inside });
        }
        (spans, all)
    }

    fn claim(&mut self, origin: Origin) {
        let bytes = origin.bytes().unwrap_or(0..0);
        let first = self.warnings.partition_point(|it| it.span.start < bytes.start);
        let within = self.warnings[first..].iter_mut().take_while(|it| it.span.start < bytes.end);
        for (warning, shortest) in within.zip(&mut self.shortest[first..]) {
            if bytes.len() < *shortest {
                (warning.path, *shortest) = (Some(self.path.clone()), bytes.len());
            }
        }
    }
}
