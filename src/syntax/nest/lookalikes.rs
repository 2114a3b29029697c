//! Lines that read as steps but may be something else: a title, a label, a cap, a shared distance.

use alloc::boxed::Box;
use core::ops::Range;

use super::frame::{Reach, Role};
use super::{Nester, Place};
use crate::program::{Movement, Statement, Timer};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::line::Says;
use crate::syntax::rules::header::Header;
use crate::syntax::rules::prose;
use crate::syntax::rules::steps::Steps;
use crate::syntax::script::Line;
use crate::syntax::words::Word;

/// The next lines that are not notes, of which a few are enough to judge by.
pub(super) fn content(below: &[Line]) -> impl Iterator<Item = &Line> {
    let is_a_note =
        |line: &&Line| matches!(line.says, Says::Nothing | Says::Note(_) | Says::Heading(_));
    below.iter().take(8).filter(move |line| !is_a_note(line))
}

fn next_header(below: &[Line]) -> Option<&Header> {
    match &content(below).next()?.says {
        Says::Header(header, _) => Some(header),
        _ => None,
    }
}

/// Whether a loop's header comes next, with no blank line before it.
pub(super) fn is_above_header(below: &[Line]) -> bool {
    next_header(below).is_some_and(Header::repeats)
        && content(below).take(1).all(|it| !it.layout.after_gap)
}

/// Whether `steps` is a lift whose sets stand on the next line, with no movement of their own.
pub(super) fn has_sets_below(steps: &Steps, below: &[Line]) -> bool {
    let are_sets = |line: &Line| match &line.says {
        Says::Header(it, None) => {
            it.has_reps() && !it.is_compact && !it.is_clocked() && it.goal.is_none()
        }
        _ => false,
    };
    let is_their_body = |line: &Line| match &line.says {
        Says::Steps(body) => !(body.is_trailing() || (line.layout.after_gap && steps.is_sure)),
        _ => false,
    };
    let mut below = content(below);
    steps.only_movement().is_some_and(|it| !it.name.is_empty() && !it.has_own_work())
        && below.next().is_some_and(are_sets)
        && !below.next().is_some_and(is_their_body)
}

impl Nester<'_, '_> {
    /// Deals with `steps` if they are no steps, and says whether it did.
    pub(super) fn is_no_step(
        &mut self,
        steps: &Steps,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) -> bool {
        if let Some(movement) = steps.only_movement().filter(|it| it.name.is_empty()) {
            return self.is_lone_quantity(movement, tokens, place, below);
        }
        let is_listed = self.frames.last().is_some_and(|it| it.reach == Reach::Indented);
        let is_above_goal =
            || next_header(below).is_some_and(|it| it.goal.is_some() && !it.is_compact);
        if steps.is_sure {
            let is_title = self.is_title(steps, below);
            if is_title {
                self.keep_as_note(tokens, place, below, steps.is_bare());
            }
            is_title
        } else if place.layout.around.has_children && !is_above_goal() {
            self.named_group(self.reader.text(tokens), place);
            true
        } else if is_listed || self.expects_a_name(steps, below) {
            false
        } else {
            self.keep_as_note(tokens, place, below, true);
            true
        }
    }

    /// `Death Row` or `12 Days of Christmas`, as the first line above a whiteboard's header.
    fn is_title(&self, steps: &Steps, below: &[Line]) -> bool {
        let is_only_counted =
            |it: &Movement| it.reps.is_some() && it.timer.is_none() && it.distance.is_none();
        let may_be_one = |it: &Movement| {
            !it.has_quantity() || (is_only_counted(it) && !steps.wording.is_known())
        };
        self.is_at_start()
            && steps.only_movement().is_some_and(may_be_one)
            && next_header(below).is_some_and(|it| !it.is_compact && !it.opens_with_clock)
    }

    /// Whether a step with no quantity is to be expected here, so that any name will do.
    fn expects_a_name(&mut self, steps: &Steps, below: &[Line]) -> bool {
        let is_bare = |line: &Line| matches!(&line.says, Says::Steps(it) if it.is_bare());
        let next = content(below).next();
        let follows_bare = matches!(self.body().last(), Some(Statement::Work(it)) if !it.movements[0].has_own_work());
        let continues_list = !self.after_gap && steps.is_bare();
        let gives_work = |header: &Header| {
            header.has_reps() || header.is_tabata || header.work_and_rest.is_some()
        };
        match self.frames.last() {
            Some(frame) if frame.body.is_empty() => {
                next.is_none_or(is_bare) || frame.is(gives_work) || frame.slot().is_some()
            }
            Some(frame) => continues_list && (follows_bare || frame.is(gives_work)),
            None if self.has_work => continues_list && follows_bare,
            None => next.is_none_or(|next| !next.layout.after_gap && is_bare(next)),
        }
    }

    /// Keeps the line as the title, a label or a note. Only a name may go without a warning.
    fn keep_as_note(
        &mut self,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
        may_be_a_name: bool,
    ) {
        self.line_findings.clear();
        let names_a_division = |kind| matches!(kind, Kind::Word(Word::Men | Word::Women));
        let is_a_name = may_be_a_name
            && prose::prescribes_nothing(self.reader, tokens.clone())
            && !self.reader.kinds(tokens.clone()).any(names_a_division);
        let text = self.reader.text(tokens);
        if is_a_name && !self.is_at_start() && self.after_gap && next_header(below).is_some() {
            return self.label(text, place);
        } else if !(is_a_name && self.is_at_start()) {
            self.flag(place, Problem::UnknownName);
        }
        self.title_or_note(text);
    }

    /// A time, distance or number alone on its line.
    fn is_lone_quantity(
        &mut self,
        movement: &Movement,
        tokens: Range<usize>,
        place: Place,
        below: &[Line],
    ) -> bool {
        let opens_script = self.is_at_start() && place.layout.around.is_followed;
        match (movement.timer, movement.has_count()) {
            (Some(Timer::Countdown(time)), false) if self.times_header_above(time) => {}
            (Some(Timer::Countdown(time)), false) if opens_script => {
                self.flag(place, Problem::BareTime);
                let header = Header { time: Some(time), ..Header::default() };
                self.open(Role::Loop(Box::new(header)), Reach::ToTheEnd, place);
            }
            (None, true) if movement.distance.is_some() && is_above_header(below) => {
                self.quantity_above = Some(movement.clone());
            }
            // A date, such as `190514`.
            (None, true) if opens_script && tokens.len() == 1 => {
                self.keep_as_note(tokens, place, below, true)
            }
            _ => return false,
        }
        true
    }
}
