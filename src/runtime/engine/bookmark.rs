//! Where an AMRAP was cut, for the one that continues it.

use alloc::boxed::Box;

use super::block::{Block, Bookmark};
use super::driver::Engine;
use crate::program::nodes::{NodeId, Role};
use crate::runtime::machines::Machine;

impl Engine {
    /// Keeps the place of each AMRAP from `level` up that another may continue.
    pub(crate) fn keep_bookmarks(&mut self, level: usize) {
        let nodes = self.program.nodes();
        if !nodes.has_relay {
            return;
        }
        for (level, block) in self.stack.course(nodes).enumerate().skip(level) {
            if let Role::Relay(first) = nodes[block.node].role {
                let mut inside = self.stack.course(nodes).skip(level + 1);
                let bookmark = self.bookmark(block, &mut inside);
                self.bookmarks.extend(bookmark.map(|it| (first, it)));
            }
        }
    }

    /// Where the AMRAP at `node` starts, unless that is at its beginning.
    pub(crate) fn bookmark_for(&self, node: NodeId) -> Option<Box<Bookmark>> {
        let node = &self.program.nodes()[node];
        let Role::Relay(first) = node.role else { return None };
        self.bookmarks.get(&first).filter(|_| node.header().is_some_and(|it| it.continues)).cloned()
    }

    fn bookmark(
        &self,
        block: &Block,
        inside: &mut dyn Iterator<Item = &Block>,
    ) -> Option<Box<Bookmark>> {
        if let Machine::Leaf(leaf) = &block.machine {
            let mut timers = block.timers;
            timers.stop(self.now);
            return Some(Box::new(Bookmark::Step { detail: leaf.next_piece(), timers }));
        }
        let (nodes, point) = (self.program.nodes(), block.machine.rounds()?.resume_point());
        let at_cursor = nodes[block.node].child(point.cursor.position());
        // A loop with a clock of its own has no one place to go back to, and so begins again.
        let has_clock = nodes[at_cursor].header().is_some_and(|it| it.has_clock());
        let inner = match inside.next().filter(|child| child.node == at_cursor && !has_clock) {
            Some(child) => self.bookmark(child, inside),
            None => block.bookmark.clone(),
        };
        Some(Box::new(Bookmark::Loop { point, inner }))
    }
}
