//! Puts the levels of a script in order, hardest first.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::fork::Fork;
use super::version::steps;
use crate::catalogue::tiers::tier;
use crate::english::clauses::{Clause, Field, Line, LineKind, StepClause};
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Level, Load};

/// `names` with their ranks: by the words for how hard they are, and then in the order written.
///
/// Gyms number their levels in both directions, so `L1` and `L2` go by their loads where they can.
pub fn ranked(names: &[Spanned<String>], forks: &[Fork], lines: &[Line]) -> Vec<Spanned<Level>> {
    let heaviest = |name: &Spanned<String>| {
        require(is_numbered(&name.value))?;
        let versions =
            forks.iter().flat_map(|fork| &fork.versions).filter(|it| it.is_named(&name.value));
        versions.flat_map(|it| &lines[it.lines.clone()]).flat_map(loads).max_by_key(|it| it.amount)
    };
    let loads = names.iter().map(heaviest).collect::<Option<Vec<_>>>();
    let loads = loads.filter(|all| all.iter().all(|it| it.unit == all[0].unit));
    let order = |index: usize| {
        (tier(&names[index].value), loads.as_ref().map(|it| Reverse(it[index].amount)), index)
    };
    let orders: Vec<_> = (0..names.len()).map(order).collect();
    let rank = |own| 1 + orders.iter().filter(|&other| other < own).count() as u32;
    let levels = names.iter().zip(&orders);
    levels.map(|(name, order)| name.span.holding(Level::new(&*name.value, rank(order)))).collect()
}

/// `L2`, `Level 2`
fn is_numbered(name: &str) -> bool {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    word.eq_ignore_ascii_case("l") || word.eq_ignore_ascii_case("level")
}

fn loads(line: &Line) -> impl Iterator<Item = Load> {
    let clauses = match &line.kind {
        LineKind::Header(header, _) => &header.clauses[..],
        _ => &[],
    };
    let shared = clauses.iter().filter_map(|it| match &it.value {
        Clause::Standard(standard) => Some(standard.field),
        _ => None,
    });
    let own = steps(line).iter().filter_map(StepClause::exercise).flat_map(|it| it.fields());
    let load = |field| if let Field::Load(it) = field { it.resolve(None) } else { None };
    shared.chain(own).filter_map(load)
}
