//! Running sums over statements, so that extra reported reps can be carried through a long round
//! without visiting each step.
//!
//! A statement is steady if it is the same in every round, but for the reps that are handed down.
//! What it adds up to is then so much for each pass and so much for each of those reps, and running
//! sums give that for any stretch of steady statements.

use alloc::vec;
use alloc::vec::Vec;

use super::share::{Amounts, Passes, Share};
use super::workload::Workload;
use crate::program::ScoreKind;
use crate::program::nodes::{Node, NodeId, Siblings};
use crate::resolved::Resolved;
use crate::sort;

/// Steady statements that lie side by side, all gone through as often.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub statements: Siblings,
    pub passes: Passes,
}

impl Stretch {
    /// The work of all `stretches`, with each statement once however many of them hold it.
    pub fn work_of<'a, 'b>(
        stretches: impl Iterator<Item = &'b Self>,
        resolved: &'a Resolved,
    ) -> Workload<'a> {
        let (mut work, mut changes) =
            (Workload::new(resolved, resolved.nodes().work()), Vec::new());
        for Self { statements, passes } in stretches {
            let (indices, [count, reps]) =
                (statements.indices(), [passes.count(), passes.reps()].map(i128::from));
            changes.extend([(indices.start, count, reps), (indices.end, -count, -reps)]);
        }
        sort::by_key(&mut changes, |it| it.0);
        let (mut count, mut reps) = (0, 0);
        for (change, next) in changes.iter().zip(changes.iter().skip(1)) {
            (count, reps) = (count + change.1, reps + change.2);
            let [times, reps] = [count, reps].map(|it| u64::try_from(it).unwrap_or(u64::MAX));
            let statements = resolved.nodes().ids().skip(change.0).take(next.0 - change.0);
            if times > 0 {
                statements.for_each(|id| work.add(id, &Passes::handing_down(times, reps)));
            }
        }
        work
    }
}

/// Which statements are steady, and the reps that they are worth.
pub struct Steady {
    /// For each node, how many steady ones there are in a row from it on.
    runs: Vec<usize>,
    pub reps: Ruler,
}

impl Steady {
    /// No step is steady in a part that is scored by load, since each set's load counts there.
    pub fn new(resolved: &Resolved) -> Self {
        let (nodes, parts) = (resolved.nodes(), resolved.parts());
        let mut runs = vec![0; nodes.ids().len() + 1];
        for id in nodes.ids().rev() {
            let node = &nodes[id];
            let is_steady = match node.is_a_step() {
                true => {
                    let mut movements = node.movements().iter();
                    movements.all(|it| it.by_round.is_none() && !it.is_max_effort())
                        && resolved
                            .part_holding(node.work.start)
                            .is_some_and(|it| it.kind != ScoreKind::Load)
                }
                false => {
                    let last = node.work.end.saturating_sub(1).max(node.work.start);
                    node.children().chain(node.rest_between()).all(|it| runs[it.index()] > 0)
                        && node.facts.rounds.is_some()
                        && !node.alternates()
                        && parts.position_of(node.work.start) == parts.position_of(last)
                }
            };
            runs[id.index()] = if is_steady { runs[id.index() + 1] + 1 } else { 0 };
        }
        Self { runs, reps: Ruler::new(resolved, |_, it| it.reps) }
    }

    /// How many of `siblings` are steady, from the first on.
    pub fn run_in(&self, siblings: &Siblings) -> usize {
        self.runs[siblings.indices().start].min(siblings.len())
    }
}

/// For each node, what it and all later ones come to for one pass, and for one rep handed down.
pub struct Ruler(Vec<[u128; 2]>);

impl Ruler {
    /// It adds up the `amount` of each movement of each step of work.
    pub fn new(resolved: &Resolved, amount: impl Fn(&Node, &Amounts<'_>) -> u64) -> Self {
        let nodes = resolved.nodes();
        let mut ruler = Self(vec![[0; 2]; nodes.ids().len() + 1]);
        let of = |ruler: &Self, id: NodeId, passes: Passes| match &nodes[id] {
            node if node.work.is_empty() => 0,
            step if step.is_a_step() => {
                let share = Share::whole(id, passes);
                share
                    .amounts(resolved)
                    .fold(0, |sum: u64, it| sum.saturating_add(amount(step, &it)))
            }
            node => {
                let passes = passes.inside(id, 0..node.facts.rounds.unwrap_or(1), nodes);
                ruler.measure(&Stretch { statements: node.children(), passes })
            }
        };
        for id in nodes.ids().rev() {
            let [own, with_a_rep] =
                [0, 1].map(|reps| of(&ruler, id, Passes::handing_down(1, reps)));
            let [for_a_pass, for_a_rep] = ruler.0[id.index() + 1];
            ruler.0[id.index()] =
                [for_a_pass + u128::from(own), for_a_rep + u128::from(with_a_rep - own)];
        }
        ruler
    }

    pub fn measure(&self, Stretch { statements, passes }: &Stretch) -> u64 {
        let (from, to) = (self.0[statements.indices().start], self.0[statements.indices().end]);
        let of_passes = (from[0] - to[0]).saturating_mul(passes.count().into());
        let of_reps = (from[1] - to[1]).saturating_mul(passes.reps().into());
        u64::try_from(of_passes.saturating_add(of_reps)).unwrap_or(u64::MAX)
    }
}
