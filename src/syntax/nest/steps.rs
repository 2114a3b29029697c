//! Where a line of steps goes, and whether a bare name is a step at all.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::frame::{Frame, Reach, Role};
use super::{Nester, Place};
use crate::program::{Loop, Movement, Repeat, Rest, Statement, Timer, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::line::Says;
use crate::syntax::rules::header::Header;
use crate::syntax::rules::label::Lead;
use crate::syntax::rules::prose;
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

impl Steps {
    /// The movement, if there is one and no more.
    fn only_movement(&self) -> Option<&Movement> {
        match &self.pieces[..] {
            [Piece::Work { movement, joins: false }] if !self.is_literal => Some(movement),
            _ => None,
        }
    }

    /// Whether it only says something of the workout above.
    fn is_trailing(&self) -> bool {
        self.pieces.iter().all(|piece| match piece {
            Piece::Work { .. } => false,
            Piece::Rest(rest) => rest.placement != Placement::Here,
            Piece::Cap(_) => true,
        })
    }
}

/// The next lines that are not notes, of which a few are enough to judge by.
pub(super) fn content(below: &[Line]) -> impl Iterator<Item = &Line> {
    below
        .iter()
        .take(8)
        .filter(|line| !matches!(line.says, Says::Nothing | Says::Note(_) | Says::Heading(_)))
}

/// Whether the next line is a header, with no blank line before it.
pub(super) fn is_above_header(below: &[Line]) -> bool {
    content(below).next().is_some_and(|next| {
        !next.layout.after_gap && matches!(&next.says, Says::Header(header, _) if header.repeats())
    })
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
        if steps.only_movement().is_some_and(|it| it.name.is_empty() || !it.has_own_work())
            && has_sets_below(&steps, below)
        {
            self.lift_above = Some(steps);
            return self.note(comment.unwrap_or_default());
        } else if self.is_no_step(&steps, tokens, place, below) {
            return self.note(comment.unwrap_or_default());
        }
        match (steps.pieces.last_mut(), comment) {
            (Some(Piece::Work { movement, .. }), Some(comment)) => {
                text::remark(&mut movement.note, &comment)
            }
            (Some(Piece::Rest(rest)), Some(comment)) => rest.notes.push(comment),
            (_, comment) => self.note(comment.unwrap_or_default()),
        }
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

    /// Deals with a line that reads as a step but is a title, a label, a time or a distance for
    /// what follows, and says whether it did.
    fn is_no_step(
        &mut self,
        steps: &Steps,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) -> bool {
        let is_listed = self.frames.last().is_some_and(|it| it.reach == Reach::Indented);
        match steps.only_movement() {
            Some(movement) if movement.name.is_empty() => {
                self.is_lone_quantity(movement, tokens, place, below)
            }
            Some(movement)
                if steps.is_sure && (movement.has_quantity() || !self.is_title(below)) =>
            {
                false
            }
            None if steps.is_sure => false,
            _ if place.layout.around.has_children && !steps.is_sure && !is_above_goal(below) => {
                self.named_group(self.reader.text(tokens), place);
                true
            }
            _ if is_listed || (!steps.is_sure && self.expects_a_name(steps, below)) => false,
            _ => {
                self.keep_as_note(tokens, place, below);
                true
            }
        }
    }

    /// Whether a first line with no quantity stands above a whiteboard's header.
    fn is_title(&self, below: &[Line]) -> bool {
        let is_english = |line: &Line| matches!(&line.says, Says::Header(it, _) if !it.is_compact && it.time.is_none());
        self.is_at_start() && content(below).next().is_some_and(is_english)
    }

    /// Whether a step with no quantity is to be expected here, so that any name will do.
    fn expects_a_name(&mut self, steps: &Steps, below: &[Line]) -> bool {
        let is_bare = |piece: &Piece| matches!(piece, Piece::Work { movement, .. } if !movement.has_quantity());
        let is_bare_line =
            |line: &Line| matches!(&line.says, Says::Steps(it) if it.pieces.iter().all(is_bare));
        let follows_bare = matches!(self.body().last(), Some(Statement::Work(it)) if !it.movements[0].has_own_work());
        let is_plain = steps.pieces.iter().all(is_bare);
        match self.frames.last() {
            Some(frame) if frame.body.is_empty() => {
                content(below).next().is_none_or(is_bare_line)
                    || frame.is(|it| it.has_reps() || it.is_tabata)
                    || frame.slot().is_some()
            }
            Some(frame) => {
                !self.after_gap
                    && is_plain
                    && (follows_bare || frame.is(|it| it.has_reps() || it.is_tabata))
            }
            None if self.has_work => !self.after_gap && is_plain && follows_bare,
            None => content(below)
                .next()
                .is_none_or(|next| !next.layout.after_gap && is_bare_line(next)),
        }
    }

    fn keep_as_note(&mut self, tokens: Range<usize>, place: Place, below: &[Line]) {
        self.line_findings.clear();
        let is_harmless = prose::prescribes_nothing(self.reader, tokens.clone());
        let text = self.reader.text(tokens.clone());
        let heads_a_part = self.after_gap
            && content(below).next().is_some_and(|it| matches!(it.says, Says::Header(..)));
        let is_for_a_division = self.reader.kinds(tokens).any(|kind| {
            use crate::syntax::words::Word::{Men, Women};
            kind == Men.into() || kind == Women.into()
        });
        if is_harmless && !is_for_a_division && self.is_at_start() {
            self.title_or_note(text);
        } else if is_harmless && !is_for_a_division && heads_a_part {
            self.label(text, place);
        } else {
            self.flag(place, Problem::UnknownName);
            self.note(text);
        }
    }

    /// A time, distance or number alone on its line.
    fn is_lone_quantity(
        &mut self,
        movement: &Movement,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) -> bool {
        let is_followed = place.layout.around.is_followed;
        match (movement.timer, movement.has_count()) {
            (Some(Timer::Countdown(time)), false) if self.times_header_above(time) => {}
            (Some(Timer::Countdown(time)), false) if self.is_at_start() && is_followed => {
                self.flag(place, Problem::BareTime);
                let header = Header { time: Some(time), ..Header::default() };
                self.open(Role::Loop(Box::new(header)), Reach::ToTheEnd, place);
            }
            (None, true) if movement.distance.is_some() && is_above_header(below) => {
                self.quantity_above = Some(movement.clone());
            }
            (None, true)
                if self.is_at_start()
                    && is_followed
                    && movement.distance.is_none()
                    && tokens.len() == 1 =>
            {
                self.keep_as_note(tokens, place, below);
            }
            _ => return false,
        }
        true
    }
}

/// Whether the next line is a header that says what to score.
fn is_above_goal(below: &[Line]) -> bool {
    content(below).next().is_some_and(
        |it| matches!(&it.says, Says::Header(it, _) if it.goal.is_some() && !it.is_compact),
    )
}

/// Whether a lift's sets stand on the next line, with no movement of their own.
fn has_sets_below(steps: &Steps, below: &[Line]) -> bool {
    let mut below = content(below);
    let are_sets = |line: &Line| matches!(&line.says, Says::Header(it, None) if it.has_reps() && !it.is_compact && !it.is_clocked() && it.goal.is_none());
    let is_a_body = |line: &Line| matches!(&line.says, Says::Steps(it) if !it.is_trailing() && !(line.layout.after_gap && steps.is_sure));
    steps.only_movement().is_some_and(|it| !it.name.is_empty())
        && below.next().is_some_and(are_sets)
        && !below.next().is_some_and(is_a_body)
}
