//! The caps and bells that limit a part.

use super::Written;
use crate::program::nodes::{Nodes, Role};
use crate::program::{Loop, Millis, Repeat, ScoreKind, limits};

impl Written<'_> {
    /// Whether a cap can cut any of it, as the bell does a set for time.
    pub fn has_cap(&self) -> bool {
        self.work.headers.iter().any(|it| it.cap.is_some() || it.window_for_time().is_some())
            || (self.contest.kind == ScoreKind::Time && self.interval().is_some())
    }

    /// Whether a clock inside it can cut some work, and let the work after that go on.
    pub fn has_inner_clock(&self) -> bool {
        let count =
            |is_such: fn(&Loop) -> bool| self.work.headers.iter().filter(|it| is_such(it)).count();
        let counted = self.counted_loops().filter_map(|it| self.nodes()[it.0].header());
        let counted = counted.filter(|it| it.repeat.is_clocked()).count();
        let counts_rounds =
            matches!(self.contest.kind, ScoreKind::Rounds | ScoreKind::Intervals | ScoreKind::Reps);
        count(|it| it.cap.is_some()) > usize::from(self.own_cap().is_some())
            || count(|it| it.repeat.is_clocked()) > if counts_rounds { counted } else { 0 }
    }

    /// The cap on all of it, if it has one.
    pub fn own_cap(&self) -> Option<Millis> {
        Some(self.cap()).filter(|&it| it < limits::LONGEST_TIME)
    }

    /// The longest that it can take, also by the bell of an AMRAP that is all of it.
    pub fn longest(&self) -> Millis {
        let only = self
            .counted_loop()
            .filter(|&id| self.is_one_series() && self.nodes()[id].role == Role::Plain);
        match only.and_then(|id| self.nodes()[id].header()).map(|it| &it.repeat) {
            Some(&Repeat::Amrap(length)) => length.min(self.cap()),
            _ => self.cap(),
        }
    }

    /// The shortest that the part can last, and the longest if there is a bound. Only a part that is one
    /// statement has them.
    #[cfg(feature = "fit")]
    pub fn duration(&self) -> Option<(Millis, Option<Millis>)> {
        use crate::program::nodes::{Node, Outset};

        let nodes = self.nodes();
        let is_it = |node: &Node| node.work == self.contest.work;
        // A sequence around it may have rests that are not its own.
        let is_a_wrapper =
            |id| nodes[id].is_sequence() && nodes.children_of(&nodes[id]).iter().any(is_it);
        let id = nodes.ids().find(|&id| is_it(&nodes[id]) && !is_a_wrapper(id))?;
        let times = self.work.resolved.timing().statement(id, &Outset::first());
        Some(times.within(self.cap()))
    }

    /// The longest that its caps let it take.
    pub fn cap(&self) -> Millis {
        let mut node = &self.nodes()[Nodes::ROOT];
        let mut cap = limits::LONGEST_TIME;
        while let Some(header) = node.header() {
            let stages =
                if header.repeat == Repeat::Once { Some(node.groups()) } else { node.facts.rounds };
            let own = header.cap_after(stages.unwrap_or(limits::HISTORY) - 1);
            cap = own.into_iter().chain(header.window_for_time()).fold(cap, Millis::min);
            let children = self.nodes().children_of(node);
            let position = children.partition_point(|it| it.work.end <= self.contest.work.start);
            let holds_it = children[position].work.end >= self.contest.work.end;
            // Other rounds, an interrupt and a rest before the first part are outside an inner cap.
            let adds_time = node.facts.rounds != Some(1)
                || header.interrupt.is_some()
                || (position > 0 && self.contest.work.start == 0);
            if adds_time || !holds_it {
                break;
            }
            node = &children[position];
        }
        cap
    }
}
