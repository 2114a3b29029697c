//! Finds the loads that a text gives in both systems: `135/95 lb (60/42.5 kg)`.

use alloc::vec::Vec;

use crate::english::line::is_near;
use crate::english::page::{Atom, Atoms};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::program::{Conversion, Division, Load, limits};

/// Adds to those already `found` the ones that rounding to a whole number would not give anyway.
pub fn find(atoms: Atoms<'_>, mut found: Vec<Conversion>) -> Vec<Conversion> {
    let load = |atom: &Atom, division| match *atom.figure()? {
        Figure::Quantity(value, Unit::Load(unit)) | Figure::TwoWeights(value, unit) => {
            Some(Load::new(value.resolve(Some(division))?, unit))
        }
        _ => None,
    };
    for three in atoms
        .rest()
        .windows(3)
        .filter(|it| matches!(it[1].kind, Kind::Open | Kind::Slash | Kind::Or))
    {
        for division in [Division::Men, Division::Women] {
            let Some((written, other)) = load(&three[0], division).zip(load(&three[2], division))
            else {
                continue;
            };
            let is_news = written.unit != other.unit
                && written.to_whole(other.unit).is_some_and(|it| it != other);
            // In `135/95 lb (60 kg)`, the women have no figure of their own.
            let conversion = Conversion::new(written, other);
            if is_news
                && is_near(written.heaviness().1, other.heaviness().1, true)
                && !found.contains(&conversion)
            {
                found.push(conversion);
            }
        }
        found.truncate(limits::WIDTH);
    }
    found
}
