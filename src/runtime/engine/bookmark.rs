//! Remembers where an AMRAP was cut off, so that an AMRAP marked `continued` can start there.

use alloc::boxed::Box;

use super::driver::Engine;
use super::open::{Bookmark, OpenLoop};
use crate::program::nodes::{NodeId, Role};

impl Engine {
    /// Keeps the place of each AMRAP from `level` up that another may continue.
    pub(crate) fn keep_bookmarks(&mut self, level: usize) {
        let nodes = self.resolved.nodes();
        if !nodes.has_relay {
            return;
        }
        for (level, open) in self.stack.course(nodes).enumerate().skip(level) {
            if let Role::Relay(first) = nodes[open.block.node].role {
                let bookmark = self.bookmark(open, &mut self.stack.course(nodes).skip(level + 1));
                match self.position_of_relay(first) {
                    Ok(position) => self.bookmarks[position].1 = bookmark,
                    Err(position) => self.bookmarks.insert(position, (first, bookmark)),
                }
            }
        }
    }

    /// Where the AMRAP at `node` starts, unless that is at its beginning.
    pub(crate) fn bookmark_for(&self, node: NodeId) -> Option<Box<Bookmark>> {
        let node = &self.resolved.nodes()[node];
        let Role::Relay(first) = node.role else { return None };
        let position = self.position_of_relay(first).ok()?;
        node.header()?.continues.then(|| self.bookmarks[position].1.clone())
    }

    fn position_of_relay(&self, first: NodeId) -> Result<usize, usize> {
        self.bookmarks.binary_search_by_key(&first, |it| it.0)
    }

    /// The place of the loop `open`, and of those `inside` it.
    fn bookmark(
        &self,
        open: &OpenLoop,
        inside: &mut dyn Iterator<Item = &OpenLoop>,
    ) -> Box<Bookmark> {
        let (nodes, point) = (self.resolved.nodes(), open.rounds().resume_point());
        let at_cursor = nodes[open.block.node].child(point.cursor.position());
        // A loop with a clock of its own has no one place to go back to, and so begins again.
        let has_clock = nodes[at_cursor].header().is_some_and(|it| it.has_clock());
        let inner = match (inside.next(), self.step_of_course()) {
            (Some(child), _) if child.block.node == at_cursor && !has_clock => {
                Some(self.bookmark(child, inside))
            }
            (None, Some(step)) if step.block.node == at_cursor => {
                let mut timers = step.block.timers;
                timers.stop(self.now);
                Some(Box::new(Bookmark::Step { detail: step.leaf.next_piece(), timers }))
            }
            _ => open.bookmark.clone(),
        };
        Box::new(Bookmark::Loop { point, inner })
    }
}
