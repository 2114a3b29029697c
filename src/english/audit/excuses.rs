//! What each claim excuses.

use alloc::vec::Vec;

use super::cause;
use crate::english::atoms::{Atom, Atoms, Page};
use crate::english::claim::{Claim, Claims, Harmless};
use crate::english::problem::Problem;
use crate::lex::is_a_typo;
use crate::lex::kind::{Kind, Significance};
use crate::lex::span::{Span, Spanned};

/// Every problem of a page: those that were reported, and those that the claims leave open.
pub fn audit(page: &Page<'_>, claims: &Claims) -> Vec<Spanned<Problem>> {
    let is_used =
        |flaw: &&Spanned<Problem>| claims.by_atom[flaw.span.range().start] == Claim::Field;
    let mut problems: Vec<_> =
        page.flaws.iter().filter(is_used).chain(&claims.problems).copied().collect();
    let mut start = 0;
    for run in claims.by_atom.chunk_by(|a, b| a == b) {
        let mut atoms = page.read(Span::new(start..start + run.len()));
        start += run.len();
        while run[0] != Claim::Field && !atoms.is_done() {
            let row = atoms;
            atoms.skip_while(|kind| kind != Kind::LineEnd);
            problems.extend(check(atoms.since(row), run[0]));
            atoms.bump();
        }
    }
    problems
}

/// The problem with atoms of one row that all have `claim`.
fn check(mut atoms: Atoms<'_>, claim: Claim) -> Option<Spanned<Problem>> {
    atoms.skip_while(Kind::is_punctuation);
    // `Buddy carry` names a movement, and shares nothing out.
    if claim == Claim::Name && atoms.peek() == Kind::Team && atoms.peek_at(1) == Kind::Other {
        atoms.eat_one_of("partner|buddy");
    }
    let atoms = atoms.trimmed(|kind| matches!(kind, Kind::Comma | Kind::Dash));
    let is_misspelt = may_hide_a_typo(claim) && has_a_typo(atoms);
    // A `for` with nothing after it has lost its goal.
    let dangles = atoms.unpunctuated().last() == Kind::For && claim != Claim::Note;
    let is_excused = !dangles && atoms.rest().iter().all(|atom| excuses(claim, atom));
    let problem = match claim {
        _ if atoms.is_done() => return None,
        _ if is_misspelt => Problem::Misspelt,
        Claim::Doubt(problem) => problem,
        _ if is_excused => return None,
        _ => cause::of(atoms, claim),
    };
    Some(atoms.span().holding(problem))
}

/// Whether any unknown word of `atoms` is one typo from a keyword, or from a unit after a number.
fn has_a_typo(mut atoms: Atoms<'_>) -> bool {
    while !atoms.is_done() {
        let follows_a_number = atoms.taken().last().is_some_and(|it| it.kind == Kind::Number);
        if atoms.peek() == Kind::Other && is_a_typo(atoms.written(), follows_a_number) {
            return true;
        }
        atoms.bump();
    }
    false
}

/// Whether a keyword or a unit could have been meant by a word that has `claim`.
fn may_hide_a_typo(claim: Claim) -> bool {
    use Harmless::{Aside, Label, Manner, Title};
    matches!(
        claim,
        Claim::None
            | Claim::Name
            | Claim::Doubt(_)
            | Claim::Harmless(Title | Label | Aside | Manner)
    )
}

/// Whether `atom` may go without a warning under `claim`.
fn excuses(claim: Claim, atom: &Atom) -> bool {
    use Significance::{Filler, Format, Manner, Measure, Number, Period, Rule, Word};
    let significance = atom.significance();
    match claim {
        Claim::Field | Claim::Note | Claim::Doubt(_) => true,
        // The marks between steps have done their work by parting them.
        Claim::None => {
            significance == Filler || matches!(atom.kind, Kind::Plus | Kind::Pipe | Kind::Or)
        }
        Claim::Name => significance <= Word && !matches!(atom.kind, Kind::Talk | Kind::Or),
        Claim::Harmless(kind) => match kind {
            Harmless::Manner => significance <= Manner,
            Harmless::Aside | Harmless::Stimulus => significance <= Word,
            Harmless::Cue => significance <= Period,
            Harmless::Effort => significance <= Number || atom.kind == Kind::Pattern,
            Harmless::Greeting => significance <= Word || atom.kind == Kind::Team,
            Harmless::Title | Harmless::Detail => significance <= Word || significance == Number,
            Harmless::Label => significance <= Measure,
            // `Score is worst minute`
            Harmless::Score => {
                significance <= Number || significance == Format || atom.kind == Kind::Minutes
            }
            Harmless::SignOff | Harmless::Goal | Harmless::Target => significance <= Format,
            Harmless::Scaling => significance <= Rule,
            Harmless::Heading | Harmless::Date | Harmless::Restatement | Harmless::OtherLevel => {
                true
            }
            Harmless::Team => significance <= Measure || atom.kind == Kind::Team,
        },
    }
}
