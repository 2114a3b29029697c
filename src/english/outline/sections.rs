//! Headings, and where the sections of a class begin and end.

use core::mem;

use super::state::{Cause, Outline, Section, Takes};
use crate::english::ledger::Claim;
use crate::english::line::{Content, Heading, Line};
use crate::english::phrasing::{Clause, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::AMRAPS;
use crate::english::tree::{Block, Exercise, GOALS, IN_SIGHT};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Millis, Movement, Timer};
use crate::reading::Mistake;

/// A clock of so many milliseconds under a warm-up is the main work, if no heading opens that.
const LONGEST_WARM_UP_LOOP: u32 = 12 * 60_000;

impl Outline<'_, '_> {
    /// Takes a `heading`, all of which is at `span`.
    pub fn heading(&mut self, heading: Heading, span: Span) {
        let next = self.ahead.first();
        let is_inline = next.is_some_and(|it| it.shares_row);
        let has_no_work = self.is_at_the_start();
        if heading.mode.is_some()
            && !is_inline
            && (self.awaits_steps() || has_no_work && heading.mode == Some(Says::Optional))
        {
            return self.ledger.set_aside(span, Problem::Scope);
        } else if heading.mode.is_some() {
            self.mode = heading.mode;
            self.prefixes.extend((!is_inline).then_some(Clause {
                says: Says::Optional,
                value: 0,
                span,
            }));
            let is_only_a_word = heading.mode == Some(Says::Optional)
                && !is_inline
                && self.ledger.page.atoms[span.range().end].kind == Kind::LineEnd
                && span.range().len() == 1;
            return if is_only_a_word {
                self.ledger.set_aside(span, Problem::UnderAdvice)
            } else {
                self.ledger.note(span)
            };
        }
        if let Some(time) = heading.planned.filter(|_| self.is_a_step(&heading, span)) {
            let mut movement = Movement::new(self.ledger.page.read(heading.label).text())
                .with_timer(Timer::Countdown(time));
            // The step takes the lower end of `5-10 min`, so a note keeps the range.
            let mut places = self.ledger.page.read(span).places();
            let range = places.find(|it| it.figure().is_some_and(Figure::is_abridged));
            movement.note = range.map(|mut it| it.take(1).text());
            self.close_all(Cause::Other);
            return self.push(
                Exercise { movement, span, name_span: heading.label, ..Default::default() }.into(),
            );
        }
        let has_a_step = is_inline
            && next.is_some_and(|it| it.header().is_none() && (it.has_work() || it.is_a_rest()));
        let is_listed = self.frames.last().is_some_and(|it| it.takes == Takes::Letters)
            && !self.layout.after_gap;
        if heading.is_a_part
            && has_a_step
            && (is_listed || self.awaits_steps() && self.top().repeats())
        {
            // The letters under `2 x AMRAP 6` may each be one of the two.
            if !is_listed && self.top().header.has_any(AMRAPS) && self.top().count().is_some() {
                self.ledger.report(span, Problem::Scope);
            }
            self.frames.iter_mut().rev().take(1).for_each(|it| it.takes = Takes::Letters);
            self.ledger.claim(span, Claim::Field);
            return self.prefixes.push(Clause { says: Says::Letter, value: 0, span });
        }
        // Under `For time`, the parts are of one workout.
        let holds_parts = self.open().next().is_some_and(|it| {
            it.header.has_any(GOALS) && !it.repeats() && (it.is_empty() || self.section.has_parts)
        });
        if !heading.is_firm && (holds_parts || self.awaits_steps()) {
            if self.frames.len() > 1 {
                self.close_by_indent();
            }
            self.section.has_parts |= heading.is_a_part;
            self.ledger.note(span);
            return self.prefixes.extend((!self.awaits_steps()).then_some(Clause {
                says: Says::Then,
                value: 0,
                span,
            }));
        }
        self.doubt_of(&heading, span, is_inline);
        self.mode = None;
        let (current, is_empty) =
            (self.section.heading.clone().unwrap_or_default(), self.section.root.body.is_empty());
        if !heading.is_firm
            && (current.is_firm || current.is_a_part && !heading.is_a_part)
            && (is_empty || self.section.has_parts && heading.is_a_part && !current.is_unscored)
        {
            self.close_all(Cause::Header);
            self.begin_workout();
            self.section.has_parts |= heading.is_a_part;
            return self.ledger.note(span);
        }
        self.end_section();
        self.section.indent = heading.strict.is_some().then_some(self.layout.indent);
        let planned = heading.planned.or(current.planned.filter(|_| is_empty && current.is_a_part));
        self.section.is_inline =
            is_inline && next.is_some_and(|it| it.has_work() && it.header().is_none());
        self.section.root.span = span;
        self.section.heading = Some(Heading { planned, ..heading });
    }

    /// Whether `heading` is the `Warm up 15 min` of a run or a ride, and has no lines of its own.
    fn is_a_step(&self, heading: &Heading, span: Span) -> bool {
        let is_repeats = |it: &Line| {
            it.exercises().first().is_some_and(|it| {
                it.is_paced() || !it.known.is_known() && it.movement.timer.is_some()
            }) && it.reading().is_some_and(|it| it.only_step().is_none())
        };
        let is_bare = self.ledger.page.atoms[span.range().end - 1].kind == Kind::Number;
        let is_alone = self
            .ahead
            .iter()
            .take(64)
            .all(|it| !matches!(&it.content, Content::Heading(it) if !it.is_unscored));
        heading.is_unscored
            && is_bare
            && is_alone
            && self.next_lines().next().is_none_or(is_repeats)
    }

    /// Warns of a heading that may be a step, or that may not end the loop above it.
    fn doubt_of(&mut self, heading: &Heading, span: Span, is_inline: bool) {
        let is_amid_work = !self.layout.after_gap
            && !self.section.root.body.is_empty()
            && heading.strict.is_none();

        let is_alone =
            self.ahead.iter().take(IN_SIGHT).all(|it| !matches!(it.content, Content::Heading(_)));
        let is_bare = self.ledger.page.atoms[span.range().end - 1].kind == Kind::Number;
        if heading.planned.is_some()
            && is_bare
            && is_alone
            && is_amid_work
            && self.section.heading.is_none()
        {
            self.ledger.report(span, Problem::PlannedTime);
        } else if heading.is_unknown && is_amid_work {
            self.ledger.report(span, Problem::Property);
        } else if !heading.is_firm
            && !heading.is_a_part
            && is_amid_work
            && !self.frames.is_empty()
            && !is_inline
            && self
                .next_lines()
                .next()
                .is_some_and(|it| it.header().is_none() && it.has_work() && !it.is_nameless())
        {
            self.ledger.report(span, Problem::Scope);
        }
    }

    pub fn end_section(&mut self) {
        self.close_all(Cause::Other);
        self.begin_workout();
        self.pending
            .take()
            .into_iter()
            .for_each(|it| self.ledger.set_aside(it.span, Problem::UnboundLoad));
        let section = mem::take(&mut self.section);
        match &section.heading {
            _ if !section.root.body.is_empty() => self.done.push(section),

            Some(heading) if heading.strict.is_some() => {
                self.ledger.report(heading.label, Mistake::NoSteps)
            }
            // The `B.` of `B. Strength` only numbers that section.
            Some(heading)
                if heading.is_a_part && self.shares_row && heading.label.range().len() == 1 =>
            {
                self.ledger.claim(section.root.span, Claim::Field)
            }
            Some(_) => self.ledger.note(section.root.span),
            None => {}
        }
        (self.workout, self.linked, self.window) = (0, 0, (Millis::ZERO, 0));
        self.subject.clear();
        self.prefixes.clear();
    }

    /// Whether a bare name in this section is plainly something to do.
    pub fn has_drills(&self) -> bool {
        self.section.heading.as_ref().is_some_and(|it| {
            it.is_unscored || self.ledger.page.read(it.label).has_like(pattern!("practice"))
        })
    }

    /// Ends a warm-up before work that is no part of it. That work has this `header`, if any.
    pub fn leave_warm_up(&mut self, header: Option<&Block>) {
        let Some(heading) =
            self.section.heading.as_ref().filter(|it| it.is_unscored && it.strict.is_none())
        else {
            return;
        };
        let is_scored = |it: &Line| match &it.content {
            Content::Heading(it) => !it.is_unscored && it.mode.is_none(),
            _ => it.layout.hashes > 0 && it.header().is_none(),
        };
        let is_a_cool_down = self.ledger.page.read(heading.label).has_like(pattern!("cooldown"));
        if self.section.root.body.is_empty() || is_a_cool_down || !self.frames.is_empty() {
            return;
        }
        let is_a_test = header
            .is_some_and(|it| it.header.has_any(&[Says::ForTime, Says::ForLoad, Says::Heavy]));
        let is_a_lift = header.is_some_and(|it| {
            it.is_sets && it.only_step().is_some_and(|it| it.known.is_a_barbell_lift())
        });
        let is_long = header.is_some_and(|it| {
            it.is_clocked() && it.header.get(Says::Total) >= Some(LONGEST_WARM_UP_LOOP)
        });
        let is_apart = self.layout.after_gap
            || is_a_lift
            || is_long
            || self.section.is_inline && !self.shares_row;
        let is_the_lift =
            is_a_lift && self.layout.after_gap && header.and_then(Block::count) > Some(3);
        if is_a_test || is_the_lift || (is_apart && !self.ahead.iter().take(64).any(is_scored)) {
            let (subject, prefixes) = (mem::take(&mut self.subject), mem::take(&mut self.prefixes));
            self.end_section();
            (self.subject, self.prefixes) = (subject, prefixes);
        }
    }
}

impl Section {
    pub fn planned(&self) -> Option<Millis> {
        self.heading
            .as_ref()
            .and_then(|it| it.strict.as_ref().map_or(it.planned, |it| it.planned_ms))
    }
}
