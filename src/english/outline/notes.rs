//! Keeps prose as a note, and says where it may change the workout above.

use super::state::Outline;
use crate::english::line::{Line, prose};
use crate::english::page::Atoms;
use crate::english::phrasing::{CLAUSES, Reach, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{self, Node};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::lex::span::Span;

impl Outline<'_, '_> {
    pub fn prose(&mut self, span: Span, kind: Option<Says>) {
        self.ledger.note(span);
        let page = self.ledger.page;
        // Sets whose time is posted are a race.
        let is_timed = page.read(span).opens_like(pattern!("post time"))
            && !self.next_row().is_some_and(Line::has_work);
        if let Some(sets) = self
            .section
            .root
            .body
            .last_mut()
            .and_then(Node::block_mut)
            .filter(|it| is_timed && it.steps().is_some_and(|it| it.len() > 1))
        {
            sets.is_sets = false;
        }
        // So are intervals.
        let words = page.read(span);
        let records_times = words.opens_like(pattern!("post"))
            && words.has_like(pattern!("time|times"))
            && !words.has_like(pattern!("load|reps|rounds|calories"));
        if let Some(intervals) =
            self.section.root.body.last_mut().and_then(Node::block_mut).filter(|it| {
                records_times
                    && it.has_intervals()
                    && !it.header.has_any(&[Says::DeathBy, Says::Alternating])
                    && !it.header.has_any(tree::GOALS)
                    && it.steps().is_some_and(|it| {
                        it.iter()
                            .all(|it| it.has_work() && !it.is_max && it.movement.timer.is_none())
                    })
            })
        {
            intervals.header.add(Says::ForTime, 0, span);
        }
        let kind = if self.mode == Some(Says::Optional) { self.mode } else { kind.or(self.mode) };
        let doubt = prose::doubt(page, page.read(span), kind).or_else(|| {
            self.doubt_of_prose(span, kind).filter(|_| {
                matches!(kind, None | Some(Says::Advice))
                    || kind == Some(Says::Aim) && page.read(span).has_like(pattern!("load"))
            })
        });
        // `Then go back up`
        let is_led_to = self.shares_row
            && self.has_prefix(Says::Then)
            && kind.is_none()
            && self.has_workout()
            && self.next_row().is_none();
        let doubt = doubt.or(is_led_to.then_some(Problem::Prose));
        self.ledger.problems.extend(doubt.map(|it| span.holding(it)));
    }

    /// The doubt that the prose at `span` gives a load or a step which the workout above lacks.
    fn doubt_of_prose(&mut self, span: Span, kind: Option<Says>) -> Option<Problem> {
        let page = self.ledger.page;
        let (words, steps) = (page.read(span), self.latest_steps());
        let is_a_load = |it: &Figure| {
            matches!(it.first(), Figure::Quantity(_, Unit::Load(_)))
                || kind == Some(Says::Aim) && !it.is_bare()
        };
        let is_new_work = |it: Atoms<'_>| {
            let name = it.skipping(1).take_until(|it| !it.peek().is_in_a_name());
            let known = page
                .movements(name)
                .next()
                .filter(|known| known.is_exact && it.figure().is_some_and(|it| !is_a_load(it)));
            known.is_some_and(|known| steps.iter().all(|it| it.known.family() != known.family()))
        };
        let lacks_a_load =
            steps.iter().any(|it| it.known.takes_a_load() && it.movement.load.is_none())
                && words.figures().any(is_a_load);
        let counts_rounds = |mut it: Atoms<'_>| {
            it.opens_like(pattern!("<Times> x ![ <Aside> ]"))
                || it.opens_like(pattern!("<Times> _ of|through the? following|this"))
                || CLAUSES.take(&mut it).is_some_and(|it| {
                    it.0.iter().any(|it| {
                        it.value > 1 && it.says.reach() == Reach::Loop && it.says != Says::Heavy
                            || matches!(it.says, Says::Amrap | Says::Emom)
                    })
                })
        };
        let lacks_a_loop = words.places().any(counts_rounds)
            && self.trail().all(|it| !it.repeats())
            && self.next_lines().all(|it| {
                it.header().is_none_or(|it| !it.repeats())
                    && !it.is_nameless()
                    && it.reading().is_none_or(|it| it.only_step().is_some() || it.items.is_empty())
            })
            && (self.next_lines().any(Line::has_work)
                || !steps.is_empty() && self.nodes_above().take(8).all(|it| it.step().is_some()));
        lacks_a_load
            .then_some(Problem::UnreadLoad)
            .or(lacks_a_loop.then_some(Problem::UnreadHeader))
            .or(words
                .places()
                .filter(|it| it.peek() == Kind::Number)
                .any(is_new_work)
                .then_some(Problem::Prose))
    }

    /// Keeps a line that is all in square brackets or braces as a note.
    pub fn bracketed(&mut self, span: Span) {
        let mut words = self.ledger.page.read(span);
        let is_square = words.peek() == Kind::OpenNote;
        let inside = if is_square { words.bracketed().unwrap_or(words) } else { words };
        self.ledger.note_as(span, inside.text());
        if is_square && prose::is_a_clause(inside) {
            self.ledger.report(span, Problem::NoteAsClause);
        }
    }
}
