//! The likeliest reason why some atoms were not understood, so that the help fits.

use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::Field;
use crate::english::problem::Problem;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};

pub fn of(atoms: Atoms<'_>, claim: Claim) -> Problem {
    let has = |kinds: &[Kind]| atoms.kinds().any(|kind| kinds.contains(&kind));
    let mut figures = atoms.rest().iter().filter_map(|atom| atom.figure());
    match claim {
        _ if has(&[Team]) => Problem::Team,
        Claim::Name if has(&[Number]) => Problem::StrayNumber,
        Claim::Name | Claim::Harmless(Harmless::Aside | Harmless::Manner) => Problem::Aside,
        _ if figures.clone().any(|it| matches!(it, Figure::Window(..))) => Problem::Window,
        _ if has(&[Condition]) && !atoms.next_is("wear") => Problem::Condition,
        _ if has(&[Pattern, Ellipsis]) => Problem::Pattern,
        _ if has(&[Cap]) => Problem::UnreadCap,
        _ if atoms.kinds().take(3).any(|kind| kind == Rest) => Problem::UnreadRest,
        _ if (has(&[Every, Between]) || (has(&[After]) && has(&[Each])))
            && atoms.names_a_movement() =>
        {
            Problem::Interruption
        }
        _ if has(&[Rounds, Sets, Every, Time, Minutes])
            || has(&[Amrap, AsMany, Emom, Tabata, ForTime, Rft, Clock, X]) =>
        {
            Problem::UnreadHeader
        }
        _ if figures.any(|it| matches!(Field::of(it), Some(Field::Load(_)))) => Problem::UnreadLoad,
        _ => Problem::Prose,
    }
}
