//! Puts the levels of a script in order, hardest first.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::fork::Fork;
use super::version::{steps, tier};
use crate::program::{Amount, Level};
use crate::syntax::clauses::{Clause, Field, Line, LineKind, Step};
use crate::syntax::span::Spanned;

/// `names` with their ranks: by the words for how hard they are, and then in the order written.
///
/// Gyms number their levels in both directions, so of `L1` and `L2` the one with the heavier load
/// is the harder, and only with no such sign the one with the higher number.
pub fn ranked(names: &[Spanned<String>], forks: &[Fork], lines: &[Line]) -> Vec<Spanned<Level>> {
    let heaviest = |name: &str| {
        let versions = forks.iter().flat_map(|fork| &fork.versions).filter(|it| it.is_named(name));
        versions.flat_map(|it| &lines[it.lines.clone()]).filter_map(heaviest_load).max()
    };
    let order = |(index, Spanned { value: name, .. }): (usize, &Spanned<String>)| {
        let numbered = number(name).map(|number| Reverse((heaviest(name), number)));
        (tier(name), numbered, index)
    };
    let orders: Vec<_> = names.iter().enumerate().map(order).collect();
    let rank = |own| 1 + orders.iter().filter(|&other| other < own).count() as u32;
    let levels = names.iter().zip(&orders);
    levels.map(|(name, order)| name.span.holding(Level::new(&*name.value, rank(order)))).collect()
}

/// The 2 of `L2` and `Level 2`.
fn number(name: &str) -> Option<u32> {
    let name = name.to_ascii_lowercase();
    name.strip_prefix("level").or(name.strip_prefix('l'))?.trim().parse().ok()
}

fn heaviest_load(line: &Line) -> Option<Amount> {
    let clauses = match &line.kind {
        LineKind::Header(header, _) => &header.clauses[..],
        _ => &[],
    };
    let shared = clauses.iter().filter_map(|it| match &it.value {
        Clause::Standard(standard) => Some(standard.field),
        _ => None,
    });
    let own = steps(line).iter().filter_map(Step::exercise).flat_map(|it| it.fields());
    let amount = |field| if let Field::Load(it) = field { it.amount.resolve(None) } else { None };
    shared.chain(own).filter_map(amount).max()
}
