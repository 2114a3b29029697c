//! Finds the loads that a text gives in both systems: `135/95 lb (60/42.5 kg)`.

use alloc::vec::Vec;

use crate::english::atoms::{Atom, Page};
use crate::english::clauses::Field;
use crate::lex::kind::Kind;
use crate::program::{Conversion, Division, limits};

/// Those that the nearest whole number would not give anyway, and all that a script spells out.
pub fn find(page: &Page<'_>) -> Vec<Conversion> {
    let load = |atom: &Atom| Field::of(atom.figure()?).filter(|it| matches!(it, Field::Load(_)));
    let mut found: Vec<Conversion> = Vec::new();
    for (index, atom) in page.atoms.iter().enumerate().filter(|it| it.1.kind == Kind::Number) {
        let [joint, second, ..] = &page.atoms[index + 1..] else { break };
        let is_spelled_out = &page.source[joint.bytes()] == "=";
        if !is_spelled_out && !matches!(joint.kind, Kind::Open | Kind::Slash | Kind::Or) {
            continue;
        }
        let Some((Field::Load(written), Field::Load(other))) = load(atom).zip(load(second)) else {
            continue;
        };
        for division in [Division::Men, Division::Women].map(Some) {
            let Some((written, other)) = written.resolve(division).zip(other.resolve(division))
            else {
                continue;
            };
            let computed = written.to_whole(other.unit).filter(|_| written.unit != other.unit);
            // In `135/95 lb (60 kg)`, the women have no figure of their own.
            let is_the_same = Field::Load(written.into()).converts_to(Field::Load(other.into()));
            let is_news = computed.is_some_and(|it| is_spelled_out || (it != other && is_the_same));
            let conversion = Conversion::new(written, other);
            if is_news && found.len() < limits::WIDTH && !found.contains(&conversion) {
                found.push(conversion);
            }
        }
    }
    found
}
