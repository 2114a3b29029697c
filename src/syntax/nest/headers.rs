//! Where a header goes, and which lines it takes.

use alloc::boxed::Box;
use alloc::string::String;
use core::mem;

use super::frame::{Frame, Reach, Role};
use super::{Nester, Place};
use crate::program::{Goal, Millis, Statement, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::rules::header::Header;
use crate::syntax::rules::label::Lead;
use crate::syntax::rules::steps::Steps;

impl Nester<'_, '_> {
    pub(super) fn header(
        &mut self,
        mut header: Box<Header>,
        mut body: Option<Steps>,
        comment: Option<String>,
        place: Place,
    ) {
        header.notes.extend(match &mut body {
            Some(body) => comment.and_then(|comment| body.take_comment(comment)),
            None => comment,
        });
        if let Some(lift) = self.lift_above.take() {
            (body, header.is_set_form) = (Some(lift), true);
        }
        if body.is_none()
            && (self.is_trailing_cap(&mut header, place)
                || self.completes_header_above(&mut header, place))
        {
            return;
        }
        // Sets of one movement are a step of the loop around them.
        if header.is_set_form && body.is_some() {
            self.make_way_for_step(place, false);
        } else {
            self.make_way_for_header(&header, place);
        }
        self.begin_section_for(&header);
        self.borrow_time(&mut header);
        if let Some(above) = self.quantity_above.take() {
            header.shared.load = header.shared.load.or(above.load);
            header.shared.distance = header.shared.distance.or(above.distance);
        }
        self.warn_of_doubts(&header, body.is_some(), place);

        let has_children = place.layout.around.has_children;
        let lasts = !header.repeats() && (header.goal.is_some() || header.limit().is_some());
        let continues_below = header.is_alone && (lasts || (has_children && !header.is_compact));
        let is_closed_at_once = body.is_some() && !continues_below;
        let reach = match (has_children || is_closed_at_once, lasts) {
            (true, _) => Reach::Indented,
            (false, true) => Reach::ToTheEnd,
            (false, false) => Reach::Paragraph,
        };
        if is_closed_at_once && has_children && !header.is_set_form {
            self.flag(place, Problem::IndentedUnderList);
        }
        if self.open(Role::Loop(header), reach, place) {
            body.into_iter().for_each(|body| self.pieces(body, place.without_bullet()));
            if is_closed_at_once {
                self.close();
            }
        }
    }

    pub(super) fn named_group(&mut self, label: String, place: Place) {
        let label = Some(label).filter(|label| !label.is_empty());
        self.begin_part();
        self.open(
            Role::Loop(Box::new(Header { label, ..Header::default() })),
            Reach::Indented,
            place,
        );
    }

    /// `Odd:` or `Min 2:`.
    pub(super) fn slot(&mut self, slot: u32, label: String, place: Place) {
        if let Some(open) =
            self.frames.iter().rposition(|it| it.slot().is_some() && it.reach != Reach::Indented)
        {
            (open..self.frames.len()).for_each(|_| self.close());
        }
        if self.frames.last().is_some_and(|frame| frame.is(Header::has_intervals)) {
            let reach =
                if place.layout.around.has_children { Reach::Indented } else { Reach::Paragraph };
            self.open(Role::Slot(slot), reach, place);
        } else {
            self.flag(place, Problem::Slots);
            self.note(label);
        }
    }

    /// A buy-in right under an AMRAP's header is done once, on the AMRAP's clock.
    pub(super) fn buy_in(&mut self, place: Place) {
        self.close_paragraphs(place);
        match self.frames.last_mut() {
            None => {
                self.begin_section();
                self.section.is_bought_in = true;
            }
            Some(frame)
                if frame.is_waiting() && frame.is(|it| it.is_amrap && it.rounds.is_none()) =>
            {
                (frame.reach, frame.owes_amrap) = (Reach::ToTheEnd, true);
                if let Some(header) = frame.header_mut() {
                    (header.is_amrap, header.is_bounded) = (false, true);
                }
            }
            Some(frame) if frame.repeats() => self.flag(place, Problem::Scope),
            Some(_) => {}
        }
    }

    /// Opens the AMRAP that a buy-in displaced, for steps that come with no header of their own.
    pub(super) fn repay_amrap(&mut self, place: Place) {
        let mut header = Box::new(Header { is_amrap: true, ..Header::default() });
        self.borrow_time(&mut header);
        self.open(Role::Loop(header), Reach::Paragraph, place.without_bullet());
    }

    /// Pushes a frame, and says whether there was room for it.
    pub(super) fn open(&mut self, role: Role, reach: Reach, place: Place) -> bool {
        self.note_spacing();
        let has_room = self.frames.len() < limits::DEPTH;
        if has_room {
            self.frames.push(Frame::new(role, reach, place, mem::take(&mut self.workout.notes)));
        } else if self.reader.findings.last().is_none_or(|&(_, it)| it != Problem::TooDeep) {
            self.flag(place, Problem::TooDeep);
        }
        (self.lead, self.after_gap) = (None, false);
        has_room
    }

    fn make_way_for_header(&mut self, header: &Header, place: Place) {
        // A rest between two AMRAPs is in neither.
        let rest = self.frames.last_mut().and_then(Frame::take_closing_rest);
        self.close_paragraphs(place);
        self.body().extend(rest);
        let is_to_the_end =
            |frame: &Frame| frame.reach == Reach::ToTheEnd && !frame.body.is_empty();
        let is_another_goal = header.goal.is_some() && !header.repeats();
        if is_another_goal || self.section.is_over {
            self.close_while(is_to_the_end);
        }
        let is_under_a_goal =
            self.frames.last().is_some_and(|it| is_to_the_end(it) && it.is(|it| it.goal.is_some()));
        if is_under_a_goal && header.is_clocked() && self.after_gap && self.lead.is_none() {
            self.flag(place, Problem::Scope);
        }
    }

    /// A header with a clock or goal of its own begins a workout, unless a label ties it on.
    fn begin_section_for(&mut self, header: &Header) {
        let stands_alone = header.is_clocked() || header.goal.is_some() || header.is_set_form;
        let is_tied = matches!(self.lead, Some(Lead::Then | Lead::CashOut | Lead::Part))
            || self.section.is_bought_in;
        let is_first = self.section.start == self.workout.statements.len();
        let follows_a_lift = matches!(self.workout.statements.last(), Some(Statement::Loop(it)) if it.goal == Some(Goal::Load));
        if self.frames.is_empty()
            && !is_first
            && (self.section.is_over || follows_a_lift || (stands_alone && !is_tied))
        {
            self.begin_section();
        }
        self.section.is_bought_in = false;
    }

    /// An AMRAP with no time of its own runs until the clock around it does.
    fn borrow_time(&mut self, header: &mut Header) {
        if !header.is_amrap {
            return;
        }
        let clock = self.frames.iter_mut().rev().find(|it| it.is(|it| it.limit().is_some()));
        if let Some(frame) = clock {
            frame.owes_amrap = false;
            if header.limit().is_none() {
                header.total = frame.header().and_then(Header::limit);
            }
        }
    }

    /// Merges a header that is spread over two lines, such as `Every 2:00` and `5 rounds`.
    fn completes_header_above(&mut self, header: &mut Header, place: Place) -> bool {
        let Some(frame) = self.frames.last_mut().filter(|it| it.is_waiting()) else { return false };
        let Some(above) = frame.header_mut() else { return false };
        let is_only_a_goal =
            !header.repeats() && header.goal.is_some() && above.goal.is_none() && above.repeats();
        let is_only_a_count = |it: &Header| {
            it.rounds.is_some() && !it.is_clocked() && !it.has_reps() && it.time.is_none()
        };
        let details_a_tabata = above.is_tabata && !header.is_clocked() && !header.has_reps();
        let is_a_half = (above.is_endless_emom()
            && (is_only_a_count(header) || (!header.repeats() && header.total.is_some())))
            || (is_only_a_count(above)
                && (header.is_endless_emom()
                    || header.work_and_rest.is_some() && header.rounds.is_none()));
        if !(is_only_a_goal || details_a_tabata || is_a_half) || header.shared.has_quantity() {
            return false;
        }
        above.rounds = header.rounds.or(above.rounds);
        above.goal = above.goal.or(header.goal);
        above.every = above.every.or(header.every);
        above.total = above.total.or(header.total);
        above.cap = above.cap.or(header.cap);
        above.work_and_rest = above.work_and_rest.or(header.work_and_rest);
        above.rest_between = above.rest_between.or(header.rest_between);
        above.is_emom |= header.is_emom;
        above.is_tabata |= header.is_tabata;
        above.is_alternating |= header.is_alternating;
        above.notes.append(&mut header.notes);
        if place.layout.around.has_children {
            (frame.reach, frame.place.layout) = (Reach::Indented, place.layout);
        }
        true
    }

    /// Gives `time` to an AMRAP or EMOM on the line above that lacks one, and says so.
    pub(super) fn times_header_above(&mut self, time: Millis) -> bool {
        let above = self.frames.last_mut().filter(|it| it.is_waiting()).and_then(Frame::header_mut);
        let lacks_time = |it: &&mut Header| it.lacks_amrap_time() || it.is_endless_emom();
        above.filter(lacks_time).map(|above| above.total = Some(time)).is_some()
    }

    /// Warns of headers that are read by the rules, but often mean something else.
    fn warn_of_doubts(&mut self, header: &Header, has_body: bool, place: Place) {
        let above = self.frames.last().filter(|it| it.reach != Reach::Indented);
        let is_summarised = above.is_some_and(|it| it.body.is_empty() && it.is(Header::is_clocked));
        let varies_by_round = has_body
            && header.scheme.is_some()
            && above.is_some_and(|it| it.is(|it| it.rounds.is_some()));
        let is_a_length = !header.repeats()
            && header.total.is_some()
            && !header.is_bounded
            && header.goal.is_none();
        let is_a_bare_time =
            !header.is_unmistakable() && header.time.is_some() && !header.has_children;
        if header.is_endless_emom() && self.has_work && !header.has_children && !header.has_reps() {
            self.flag(place, Problem::EndlessIntervals);
        } else if (is_summarised && header.is_clocked()) || varies_by_round {
            self.flag(place, Problem::Scope);
        } else if is_a_length || is_a_bare_time {
            self.flag(place, Problem::BareTime);
        }
    }
}
