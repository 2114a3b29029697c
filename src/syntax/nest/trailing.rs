//! Lines that apply to the workout above them: a cap, a rest between rounds, loads by division.

use alloc::vec::Vec;
use core::ops::Range;

use super::frame::{Frame, Reach};
use super::lookalikes::is_above_header;
use super::{Nester, Place};
use crate::program::{Loop, Millis, Movement, Repeat, Rest, Statement, Timer};
use crate::syntax::diagnostic::Problem;
use crate::syntax::rules::header::Header;
use crate::syntax::rules::loads::Prescription;
use crate::syntax::rules::quantity::Amounted;
use crate::syntax::rules::rest::{Placement, RestPhrase};
use crate::syntax::script::Line;
use crate::syntax::text;

/// More loads than this are a table, which no rule could bind.
const MOST_LOADS: usize = 24;

impl Nester<'_, '_> {
    /// Applies a header that is only a cap to the workout above, and says whether it did.
    pub(super) fn is_trailing_cap(&mut self, header: &mut Header, place: Place) -> bool {
        let is_only_a_cap = !header.repeats() && header.goal.is_none() && !header.has_children;
        let Some(cap) = header.cap.filter(|_| is_only_a_cap && !self.is_at_start()) else {
            return false;
        };
        self.workout.notes.append(&mut header.notes);
        self.cap(cap, place);
        true
    }

    pub(super) fn cap(&mut self, cap: Millis, place: Place) {
        self.close_while(|frame| frame.reach == Reach::Paragraph && !frame.body.is_empty());
        let closes_section =
            self.frames.iter().all(|it| it.reach == Reach::ToTheEnd && !it.body.is_empty());
        let is_consistent = match self.frames.last_mut() {
            Some(frame) => frame.header_mut().is_some_and(|it| *it.cap.get_or_insert(cap) == cap),
            None => self.cap_section(cap),
        };
        if !is_consistent {
            self.keep_with_warning(place, Problem::Clash);
        }
        self.section.is_over |= closes_section;
    }

    fn cap_section(&mut self, cap: Millis) -> bool {
        let statements = &mut self.workout.statements;
        match &mut statements[self.section.start..] {
            [] => false,
            [Statement::Loop(only)] if only.repeat == Repeat::Amrap(cap) => true,
            [Statement::Loop(only)] => *only.cap.get_or_insert(cap) == cap,
            _ => {
                let body = statements.split_off(self.section.start);
                statements.push(Loop { cap: Some(cap), ..Loop::new(Repeat::Once, body) }.into());
                true
            }
        }
    }

    /// `Rest 2:00 between rounds` or `after each round`.
    pub(super) fn rest_for_loop_above(&mut self, rest: RestPhrase, place: Place) {
        self.workout.notes.extend(rest.notes);
        let Some(timer) = rest.timer else { return };
        let is_between = rest.placement == Placement::BetweenRounds;
        if !(self.rest_open_loop(timer, is_between) || self.rest_closed_loop(timer, is_between)) {
            self.keep_with_warning(place, Problem::NoRoundsToRest);
        }
    }

    fn rest_open_loop(&mut self, timer: Timer, is_between: bool) -> bool {
        let follows_a_loop =
            matches!(self.body().last(), Some(Statement::Loop(it)) if it.repeat != Repeat::Once);
        let Some(mut level) = self.frames.iter().rposition(Frame::repeats) else { return false };
        if follows_a_loop
            && level + 1 < self.frames.len()
            && self.frames[level + 1..].iter().all(|it| it.slot().is_none())
        {
            return false;
        }
        // In `3 rounds`, `AMRAP 4`, the rest comes between the AMRAPs.
        let is_one_of_several =
            |it: &Frame| it.reach == Reach::Paragraph && it.is(|it| it.rounds.is_none());
        if level > 0
            && is_one_of_several(&self.frames[level])
            && self.frames[level - 1].is(|it| it.rounds.is_some())
        {
            level -= 1;
        }
        if !is_between {
            (level + 1..self.frames.len()).for_each(|_| self.close());
            self.body().push(Rest::new(timer).into());
            return true;
        }
        self.frames[level]
            .header_mut()
            .is_some_and(|it| *it.rest_between.get_or_insert(timer) == timer)
    }

    fn rest_closed_loop(&mut self, timer: Timer, is_between: bool) -> bool {
        match self.body().last_mut() {
            Some(Statement::Loop(above)) if above.repeat == Repeat::Once => false,
            Some(Statement::Loop(above)) if is_between => {
                *above.rest_between.get_or_insert(timer) == timer
            }
            Some(Statement::Loop(above)) => {
                above.body.push(Rest::new(timer).into());
                true
            }
            _ => false,
        }
    }

    /// Loads wait for the end of their section, since the men's and women's come on two lines.
    pub(super) fn loads(
        &mut self,
        loads: Vec<Prescription>,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) {
        let is_under_header = self.frames.last().is_some_and(|it| it.body.is_empty());
        if let [Prescription { division: None, gear: None, amounted: Amounted::Load(load), .. }] =
            loads[..]
            && is_above_header(below)
            && (is_under_header
                || !self.has_work
                || self.after_gap
                || self.frames.iter().all(|it| it.reach == Reach::Indented))
        {
            self.quantity_above = Some(Movement::default().with_load(load));
            return;
        }
        if self.section.loads.len() + loads.len() > MOST_LOADS {
            self.flag(place, Problem::UnboundLoad);
        } else {
            self.section.loads.extend(loads.into_iter().map(|load| (place.span, load)));
        }
        // The line may say more than a program can hold, such as the same load in kilograms.
        self.note(self.reader.text(tokens));
    }

    fn keep_with_warning(&mut self, place: Place, problem: Problem) {
        self.flag(place, problem);
        self.note(text::tidy(&self.reader.source[place.span.range()]));
    }
}
