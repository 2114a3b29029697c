//! Where a line of steps goes.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::frame::{Frame, Reach};
use super::lookalikes::{content, has_sets_below};
use super::{Nester, Place};
use crate::program::{Loop, Movement, Repeat, Rest, Statement, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::line::Says;
use crate::syntax::rules::header::Header;
use crate::syntax::rules::label::Lead;
use crate::syntax::rules::rest::{Placement, RestPhrase};
use crate::syntax::rules::steps::{Piece, Steps};
use crate::syntax::script::{Bullet, Line};
use crate::syntax::text;

impl Place {
    pub(super) fn without_bullet(mut self) -> Self {
        self.layout.bullet = Bullet::None;
        self
    }
}

impl Nester<'_, '_> {
    pub(super) fn steps(
        &mut self,
        mut steps: Steps,
        comment: Option<String>,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) {
        if has_sets_below(&steps, below) {
            self.lift_above = Some(steps);
            return self.note(comment.unwrap_or_default());
        } else if self.is_no_step(&steps, tokens, place, below) {
            return self.note(comment.unwrap_or_default());
        }
        let unplaced = comment.and_then(|comment| steps.take_comment(comment));
        self.note(unplaced.unwrap_or_default());
        if self.lead == Some(Lead::Or) {
            return self.alternatives(steps, place);
        }
        if !steps.is_trailing() {
            self.leave_rest_outside(&steps, place, below);
            let is_bare = steps.only_movement().is_some_and(|it| !it.has_own_work());
            self.make_way_for_step(place, is_bare);
        }
        // The steps of one `-` line share their interval.
        let is_one_group = place.layout.bullet == Bullet::Dash
            && steps.pieces.len() > 1
            && self
                .frames
                .last()
                .is_some_and(|it| it.reach == Reach::Indented && it.is(Header::has_intervals));
        let (start, is_inline_buy_in) =
            (self.body().len(), self.lead == Some(Lead::BuyIn) && place.layout.is_continuation);
        self.pieces(steps, if is_one_group { place.without_bullet() } else { place });
        if is_one_group {
            let mut group = self.body().split_off(start);
            let single = if group.len() == 1 { group.pop() } else { None };
            let statement =
                single.or((!group.is_empty()).then(|| Loop::new(Repeat::Once, group).into()));
            statement.into_iter().for_each(|statement| self.push(statement, place.layout));
        }
        // A buy-in on one line is complete, as if a `Then` followed.
        self.lead = is_inline_buy_in.then_some(Lead::Then);
    }

    /// Closes what a blank line has ended, and warns where that is unlikely to be meant.
    pub(super) fn make_way_for_step(&mut self, place: Place, needs_reps: bool) {
        let is_ended = |frame: &Frame| frame.reach == Reach::Paragraph && !frame.body.is_empty();
        if self.after_gap {
            let is_doubtful = |frame: &Frame| {
                (frame.is_spaced && (frame.body.len() == 1 || frame.is(Header::is_clocked)))
                    || (needs_reps && frame.is(Header::has_reps))
            };
            if self.frames.last().is_some_and(|it| is_ended(it) && is_doubtful(it)) {
                self.flag(place, Problem::Scope);
            }
            self.close_while(is_ended);
        }
        if self.section.is_over
            && self.lead.is_none()
            && self.frames.iter().all(|it| it.reach == Reach::ToTheEnd)
        {
            self.close_while(|_| true);
            self.begin_section();
        }
        let is_bought_in = self.after_gap || self.lead == Some(Lead::Then);
        if self.frames.last().is_some_and(|it| it.owes_amrap && !it.body.is_empty()) && is_bought_in
        {
            self.repay_amrap(place);
        }
    }

    /// `Rest 1:00, then` comes after the loop above. A lone rest after the last loop is odd.
    fn leave_rest_outside(&mut self, steps: &Steps, place: Place, below: &[Line]) {
        let [Piece::Rest(_)] = steps.pieces[..] else { return };
        let next = content(below)
            .find(|it| matches!(it.says, Says::Steps(_) | Says::Header(..) | Says::Lead(_)));
        match next {
            Some(Line { says: Says::Lead(Lead::Then), layout, .. }) if layout.is_continuation => {
                self.close_paragraphs(place);
            }
            None if self.after_gap
                && self
                    .frames
                    .last()
                    .is_some_and(|it| it.reach == Reach::Paragraph && it.repeats()) =>
            {
                self.flag(place, Problem::Scope);
            }
            _ => {}
        }
    }

    pub(super) fn pieces(&mut self, steps: Steps, place: Place) {
        for piece in steps.pieces {
            match piece {
                Piece::Work { movement, joins } => {
                    let is_vague = movement.timer.is_none()
                        && movement.distance.is_none()
                        && movement.calories.is_none();
                    if movement.name.is_empty() && is_vague && !steps.is_literal {
                        self.flag(place, Problem::NoName);
                    }
                    self.work(movement, joins, place);
                }
                Piece::Rest(RestPhrase { timer, placement: Placement::Here, notes }) => {
                    self.workout.notes.extend(notes);
                    timer.into_iter().for_each(|timer| self.add(Rest::new(timer).into(), place));
                }
                Piece::Rest(rest) => self.rest_for_loop_above(rest, place),
                Piece::Cap(cap) => self.cap(cap, place),
            }
        }
    }

    fn work(&mut self, movement: Movement, joins: bool, place: Place) {
        self.has_work = true;
        let mut notes = if joins { mem::take(&mut self.workout.notes) } else { Vec::new() };
        let may_join = joins && !movement.is_timed();
        match self.body().last_mut() {
            Some(Statement::Work(above)) if may_join && !above.movements[0].is_timed() => {
                above.notes.append(&mut notes);
                if above.movements.len() < limits::WIDTH {
                    above.movements.push(movement);
                } else {
                    self.flag(place, Problem::TooWide);
                }
                self.after_gap = false;
            }
            _ => {
                self.workout.notes.append(&mut notes);
                self.add(movement.into(), place);
            }
        }
    }

    fn add(&mut self, mut statement: Statement, place: Place) {
        self.note_spacing();
        *statement.notes_mut() = mem::take(&mut self.workout.notes);
        self.push(statement, place.layout);
        (self.after_gap, self.has_work) = (false, true);
    }

    pub(super) fn note_spacing(&mut self) {
        if let Some(frame) = self.frames.last_mut().filter(|it| it.body.is_empty()) {
            frame.is_spaced = self.after_gap;
        }
    }

    /// A line that begins with `or`.
    fn alternatives(&mut self, mut steps: Steps, place: Place) {
        self.lead = None;
        if let (Some(Statement::Work(above)), [Piece::Work { movement, .. }]) =
            (self.body().last_mut(), &mut steps.pieces[..])
            && let [first] = &mut above.movements[..]
            && first.alternatives.len() + movement.alternatives.len() + 1 < limits::WIDTH
            && movement.has_own_work() == first.has_own_work()
        {
            let further = mem::take(&mut movement.alternatives);
            first.alternatives.push(mem::take(movement));
            return first.alternatives.extend(further);
        }
        self.flag(place, Problem::Prose);
        self.note(text::tidy(&self.reader.source[place.span.range()]));
    }
}
