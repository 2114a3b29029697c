//! Stretches on one running clock, such as `From 6:00-9:00:`.

use alloc::vec::Vec;

use super::state::{Cause, Outline, Takes};
use crate::english::ledger::Claim;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{AMRAPS, Block, Exercise, IN_SIGHT, Node};
use crate::lex::figures::Figure;
use crate::lex::span::Span;
use crate::program::{Millis, Timer};

impl Outline<'_, '_> {
    /// Opens a window such as `From 6:00-9:00:`, after a rest for any time before it.
    pub fn window(&mut self, span: Span) {
        let mut times = self
            .ledger
            .page
            .read(span)
            .figures()
            .flat_map(|it| match *it {
                Figure::Window(from, to) => [Some(from), Some(to)],
                ref other => [other.loose_time(), None],
            })
            .flatten();
        let Some((from, to)) = times.next().zip(times.next()).filter(|it| it.0 < it.1) else {
            return self.ledger.set_aside(span, Problem::Window);
        };
        if self.awaits_steps()
            && self.top().header.has_any(AMRAPS)
            && self.section.root.body.len() == 1
        {
            self.drop_overview(false);
        }
        self.close_all(Cause::Header);
        self.ledger.claim(span, Claim::Field);
        if self.section.root.body.len() > self.window.1
            && from > self.window.0
            && !self.section.root.body[self.window.1..]
                .iter()
                .all(|it| it.block().is_some_and(|it| it.header.has(Says::Window)))
        {
            self.rest_until(from, span);
        }
        if from < self.window.0 || (from > Millis::ZERO && self.section.root.body.is_empty()) {
            self.ledger.report(span, Problem::Window);
        } else if from > self.window.0 && !self.section.root.body.last().is_some_and(Node::is_rest)
        {
            let mut gap = Exercise { is_rest: true, span, ..Exercise::default() };
            gap.movement.timer = Some(Timer::Locked(from.since(self.window.0)));
            self.push(gap.into());
        }
        // A line of loads below is for all the windows.
        let linked = self.linked;
        self.continue_or_begin(true);
        if self.window.0 > Millis::ZERO {
            self.linked = linked.max(self.section.root.body.len().saturating_sub(IN_SIGHT));
        }
        self.push_open(
            Block::of(Says::Window, to.since(from).as_millis(), Vec::new(), span),
            Takes::All,
        );
        self.window = (to, self.section.root.body.len());
    }

    /// Makes a window of all the work since the latest one, which lasts until `time`.
    pub fn rest_until(&mut self, time: Millis, span: Span) {
        self.close_all(Cause::Other);
        self.begin_workout();
        let (start, first) = (self.window.0, self.window.1.min(self.section.root.body.len()));
        let nodes = &self.section.root.body[first..];
        let lasts_so_long = matches!(nodes, [Node::Block(only)]
            if only.header.has(Says::Amrap)
                && only.header.get(Says::Total) == Some(time.since(start).as_millis()));
        if lasts_so_long {
            self.window = (time, first + 1);
        }
        if lasts_so_long || time == start && nodes.is_empty() {
            return self.ledger.claim(span, Claim::Field);
        } else if time <= start || nodes.is_empty() {
            return self.ledger.set_aside(span, Problem::Window);
        }
        let (opening, nodes) = (nodes[0].span().range().start, self.take_from(first));
        let block = Block::of(Says::Window, time.since(start).as_millis(), nodes, span);
        self.section
            .root
            .body
            .push(Node::Block(Block { span: Span::new(opening..opening), ..block }));
        (self.window, self.workout, self.linked) = ((time, first + 1), first, first);
    }
}
