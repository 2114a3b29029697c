//! What tells a step or a record again in a replay, which may give it another number.

use crate::program::Millis;
use crate::program::nodes::NodeId;
use crate::runtime::books::Ledger;
use crate::runtime::work::furthest;

/// When a step or a record began, and of which statement it is.
pub type Identity = (Millis, NodeId);

pub fn step_at(ledger: &Ledger, number: u32) -> Option<Identity> {
    ledger.step(number).map(|step| (step.start, step.node))
}

pub fn record_at(ledger: &Ledger, id: u32) -> Option<Identity> {
    ledger.find_record(id).map(|record| (record.start, ledger.loop_of(record).node))
}

/// The number in `ledger` of what had that `number` and `identity` before a late input: the same
/// one, or else the latest of its statement that began no later. `at` is one of the two above.
pub fn find_again(
    at: fn(&Ledger, u32) -> Option<Identity>,
    number: u32,
    identity @ (start, node): Identity,
    ledger: &Ledger,
) -> Option<u32> {
    if at(ledger, number) == Some(identity) {
        return Some(number);
    }
    let begun = furthest(0..u32::MAX, |it| at(ledger, it).is_some_and(|it| it.0 <= start));
    (1..=begun).rfind(|&it| at(ledger, it).is_some_and(|it| it.1 == node))
}
