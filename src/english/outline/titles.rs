//! Takes a heading as the workout's title, a section's name, or the lift of the sets below.

use alloc::vec::Vec;

use super::state::{Cause, Outline};
use crate::english::line::roles::{Evidence, Sign};
use crate::english::line::{Heading, Reading, prose};
use crate::english::problem::Problem;
use crate::english::tree::{self, Exercise};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::lex::span::Span;

impl Outline<'_, '_> {
    /// Takes `reading` as a heading: a title, the name of a section, or the lift of what follows.
    pub fn title(&mut self, reading: Reading, evidence: Evidence, span: Span) {
        let page = self.ledger.page;
        let subject = Vec::from_iter(reading.exercises().into_iter().cloned());
        let mut heading =
            Heading { label: page.read(span).unpunctuated().span(), ..Heading::default() };
        if let Some(lift) = subject.first().filter(|_| evidence.has(Sign::TimedLift)) {
            (heading.label, heading.planned, heading.is_firm) = (lift.name_span, lift.time(), true);
        }
        let is_first = self.done.is_empty()
            && self.section.heading.is_none()
            && self.section.root.body.is_empty();
        let is_marked = evidence.has(Sign::Hashed) && (self.layout.hashes > 1 || !is_first)
            || evidence.has(Sign::EndsInColon)
            || evidence.has(Sign::Bold) && !is_first;
        let is_lift = subject.first().is_some_and(|it| {
            (it.known.is_known() || evidence.has(Sign::AboveSets))
                && (!evidence.has(Sign::InQuotes) || it.known.is_exact)
        }) && !evidence.has(Sign::Dated)
            && (evidence.has(Sign::Movement) || !evidence.has(Sign::TitleWord))
            && (evidence.has(Sign::AboveSets)
                || subject[0].known.is_exact
                || !page.read(span).has(Kind::The));
        if self.awaits_steps() && !self.subject.is_empty() && is_lift {
            self.close(Cause::Other);
        }
        if heading.is_firm || (is_marked && !self.awaits_steps()) {
            self.heading(heading, span);
        } else {
            self.ledger.note(span);
            if self.awaits_work()
                || evidence.has(Sign::InLoop)
                    && !is_lift
                    && !self.awaits_steps()
                    && ![Sign::InQuotes, Sign::AboveHeader, Sign::Dated]
                        .into_iter()
                        .any(|it| evidence.has(it))
            {
                self.ledger.report(span, Problem::UnknownName);
            }
        }
        if evidence.has(Sign::Summary) {
            return;
        } else if evidence.has(Sign::TimedLift) {
            self.ledger.problems.extend(
                prose::doubt_of_a_title(page.read(span))
                    .or(page.read(span).has(Kind::Rule).then_some(Problem::Condition))
                    .filter(|_| subject.iter().all(Exercise::is_nameless))
                    .map(|it| span.holding(it)),
            );
        } else if !(evidence.has(Sign::AboveSets) || is_lift && evidence.has(Sign::AboveHeader)) {
            let is_a_title = evidence.has(Sign::Dated)
                && !page.read(span).figures().any(|it| {
                    matches!(it, Figure::Window(..) | Figure::Quantity(_, Unit::Load(_)))
                })
                || is_first
                    && (evidence.has(Sign::TitleWord) || evidence.has(Sign::Hashed) && !is_lift);
            let is_unread = !evidence.has(Sign::Numbered)
                && !is_a_title
                && page.read(span).figures().any(|it| !it.is_bare() || evidence.has(Sign::Opening));
            let doubt = prose::doubt_of_a_title(page.read(span))
                .or(is_unread.then_some(Problem::HeadingAsHeader));
            self.ledger.problems.extend(doubt.map(|it| span.holding(it)));
        }
        let shapes_the_work =
            is_lift && !evidence.has(Sign::Hashed) || evidence.has(Sign::EndsInColon) && !is_first;
        if shapes_the_work
            && (evidence.is_known() || page.read(span).peek() == Kind::Rest)
            && prose::is_chatty(page.read(span))
        {
            self.ledger.report(span, Problem::HeadingAsHeader);
        }
        if is_lift {
            self.ledger.problems.extend(
                reading
                    .doubts
                    .iter()
                    .filter(|it| it.value == Problem::StrayNumber && !evidence.has(Sign::Numbered)),
            );
            let untimed = |mut it: Exercise| {
                it.movement.timer = None;
                it.movement.reps.take_if(|_| evidence.has(Sign::Numbered));
                it
            };
            self.set_subject(
                subject
                    .into_iter()
                    .enumerate()
                    .take_while(|(index, it)| *index == 0 || it.link == tree::Link::Joined)
                    .map(|it| untimed(it.1))
                    .collect(),
            );
        }
    }
}
