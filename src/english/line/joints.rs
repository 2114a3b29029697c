//! Where one piece of a sentence ends and the next begins.

use super::scanner::Scanner;
use crate::english::page::Atoms;
use crate::english::phrasing::{Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::program::LengthUnit;

impl<'a> Scanner<'a, '_> {
    /// The joint that comes next, which is `Other` if a new step begins with no mark.
    pub fn joint(&self) -> Option<Kind> {
        let (atoms, piece, kind) = (self.atoms, &self.piece, self.atoms.peek());
        let next = atoms.skipping(1 + usize::from(atoms.peek_at(1) == A));
        let is_work = |it: Atoms<'a>| {
            it.figure().is_some_and(|figure| self.mention_of(figure, it, None).is_work())
        };
        let is_whole = piece.has_work() || piece.clauses.reaches(Reach::Loop) || piece.is_a_rest();
        let ends = match kind {
            Comma => !self.awaits_its_name(next),
            Then | Pipe => true,
            Or => piece.is_empty() || piece.has_words() || piece.has_work(),
            // `1:00 squat + press`
            Plus if next.peek().is_in_a_name()
                && piece
                    .mentions
                    .first()
                    .is_some_and(|it| it.leads && it.figure.time().is_some())
                && piece.has_words()
                && next.figures().all(|it| !self.mention_of(it, next, None).is_work()) =>
            {
                false
            }
            // `60s+`
            Plus if atoms.is_glued()
                && atoms.previous() == Number
                && matches!(next.peek(), LineEnd | Comma | Close | At)
                || next.peek() == Open && !next.is_glued() && atoms.is_glued() =>
            {
                false
            }
            Plus => {
                (piece.is_empty() && self.done.is_empty())
                    || next.figure().is_none()
                    || is_work(next)
                    || (next.peek_at(1).is_in_a_name() && !next.is_glued())
            }
            // `12 - Pull-ups`
            Dash | Slash
                if next.peek().is_in_a_name()
                    && piece.runs.is_empty()
                    && piece.clauses.0.is_empty()
                    && matches!(&piece.mentions[..], [only]
                        if matches!(only.figure, Figure::Quantity(_, Unit::None | Unit::Reps))
                            && only.tie.is_none()) =>
            {
                false
            }
            // `3x10 - Curls`, `400m: Run`
            Dash | Colon
                if next.peek().is_in_a_name()
                    && !piece.has_words()
                    && piece.clauses.0.is_empty()
                    && piece.has_work()
                    && self.done.is_empty()
                    && self.names_only(next) =>
            {
                false
            }
            Dash | Dot if !atoms.is_glued_at(1) && self.parts_two_names() => return Some(Comma),
            Colon | Dash => {
                is_whole
                    && !(kind == Dash
                        && atoms.is_glued_at(1)
                        && (atoms.is_glued() || next.peek() == Number && !is_work(next)))
            }
            Slash => is_whole && (!atoms.is_tight() || next.peek() == Number),
            With => {
                piece.has_work()
                    && (is_work(next) || next.opens_like(pattern!("~easy? jog")))
                    && !self.is_a_clause(next)
                    && !self.is_a_clause(atoms)
            }
            And => {
                (next.peek() == Number || self.is_a_clause(next)) && !piece.is_empty()
                    || self.parts_two_movements()
                    || (piece.has_words()
                        && !self.follows_a_run()
                        && self
                            .page
                            .movements({ next }.take_until(|it| !it.peek().is_in_a_name()))
                            .any(|it| it.is_exact))
            }
            Number | At | X if piece.is_a_rest() => return Some(Other),
            // `Squat 60x5 80x3`
            Number
                if atoms.peek_at(1) == X
                    && atoms.is_glued_at(1)
                    && !atoms.is_glued()
                    && matches!(&piece.mentions[..], [load, reps, ..]
                        if load.figure.least_count() > Some(20) && reps.tie == Some(X)
                            && reps.written.span().touches(atoms.span())) =>
            {
                return Some(Other);
            }
            Number => {
                let is_named = atoms.peek_at(1).is_in_a_name()
                    && atoms.peek_at(1) != Limb
                    && !atoms.is_glued();
                let is_counted = atoms.figure().is_some_and(|it| {
                    !matches!(it, Figure::Quantity(_, Unit::Length(LengthUnit::Feet) | Unit::Prime))
                        && it.count().is_none_or(|it| it <= 100 || it % 50 == 0)
                });
                let follows_a_name =
                    !matches!(atoms.previous(), X | At | For | In | Of | To | On | With | Hash);
                return (is_named
                    && is_counted
                    && follows_a_name
                    && piece.has_work()
                    && is_work(atoms)
                    && piece.runs.iter().any(|it| {
                        self.page.movements(*it).any(|it| it.is_plain)
                            || it.source().ends_with(['s', 'S'])
                    }))
                .then_some(Other);
            }
            _ => false,
        };
        ends.then_some(kind)
    }

    /// Whether the words that come `next` name a movement, and say nothing of how much to do.
    fn names_only(&self, mut next: Atoms<'a>) -> bool {
        let words = next.take_until(|it| matches!(it.peek(), Comma | Dash | Open));
        let is_a_ladder = matches!(self.piece.mentions[0].figure, Figure::List(_));
        !is_a_ladder
            && (self.page.movements(words).next().is_some()
                || words.rest().len() < 4 && words.kinds().all(|it| it == Other))
            && !self.is_a_clause(words)
            && words.figures().all(|it| !self.mention_of(it, words, None).is_work())
    }

    /// Whether the name comes `next`, after a comma: `30 strict, weighted pull-ups`, `Max reps, dips`.
    fn awaits_its_name(&self, mut next: Atoms<'a>) -> bool {
        let (piece, words) = (&self.piece, next.take_until(|it| !it.peek().is_in_a_name()));
        match (&piece.runs[..], &piece.mentions[..]) {
            _ if words.is_done() => false,
            ([], []) => piece.clauses.has(Says::Max) && self.done.is_empty(),
            ([run], [count]) if self.follows_a_run() && count.figure.count().is_some() => {
                let is_an_adjective = run.rest().len() == 1
                    && run.written().ends_with("ed")
                    && self.page.movements(*run).next().is_none();
                run.kinds().all(|it| it == Manner) || is_an_adjective
            }
            _ => false,
        }
    }

    /// Whether the `and` that comes next is that of `thrusters and pull-ups`, not of `clean and jerk`.
    fn parts_two_movements(&self) -> bool {
        let Some(&left) = self.piece.runs.last().filter(|it| {
            self.follows_a_run()
                && self.piece.runs.len() == 1
                && !it.opens_like(pattern!("practice"))
        }) else {
            return false;
        };
        let right = self.atoms.skipping(1).take_until(|it| !it.peek().is_in_a_name());
        let [Some(first), Some(second)] = [left, right].map(|it| self.page.movements(it).last())
        else {
            return false;
        };
        let is_one_lift = matches!(first.family(), Some("clean" | "curl"))
            && matches!(second.family(), Some("jerk" | "press"));
        !is_one_lift || left.source().ends_with(['s', 'S'])
    }

    /// Whether the mark that comes next stands between two movements that are named in full.
    fn parts_two_names(&self) -> bool {
        let right = self.atoms.skipping(1).take_until(|it| !it.peek().is_in_a_name());
        let exact = |words: Atoms<'_>| {
            Some(self.page.glossary.describe(&words.name())).filter(|it| it.is_exact)
        };
        let left = self.piece.runs.last().filter(|_| self.follows_a_run() && !right.is_done());
        left.and_then(|&it| exact(it))
            .and_then(|left| Some(left.family() != exact(right)?.family()))
            == Some(true)
    }
}
