//! Puts lines into loops, by indentation and by the conventions of a whiteboard.
//!
//! Open headers form a stack of [`Frame`]s. Each line first closes the frames that it ends, and
//! then adds to the one on top.

mod bind;
mod build;
mod frame;
mod headers;
mod lookalikes;
mod steps;
mod trailing;

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use frame::{Frame, Reach, Role};

use super::diagnostic::{Finding, Problem, Span};
use super::line::Says;
use super::reader::Reader;
use super::rules::label::Lead;
use super::rules::loads::Prescription;
use super::rules::prose;
use super::rules::steps::Steps;
use super::script::{Layout, Line};
use crate::program::{Movement, Statement, Workout};

pub(super) fn nest(reader: &mut Reader<'_>, lines: Vec<Line>) -> Workout {
    let mut nester = Nester {
        reader,
        workout: Workout::default(),
        frames: Vec::with_capacity(4),
        lead: None,
        section: Section::default(),
        quantity_above: None,
        lift_above: None,
        line_findings: Vec::new(),
        has_work: false,
        after_gap: false,
    };
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        nester.place(line, lines.as_slice());
    }
    nester.close_while(|_| true);
    nester.begin_section();
    nester.workout
}

struct Nester<'a, 'source> {
    reader: &'a mut Reader<'source>,
    /// Its `notes` are those that wait for the next statement.
    workout: Workout,
    frames: Vec<Frame>,
    /// The label that introduces the next statement.
    lead: Option<Lead>,
    section: Section,
    /// A load or distance that stood alone above the next header.
    quantity_above: Option<Movement>,
    /// A lift whose sets are on the next line.
    lift_above: Option<Steps>,
    /// Those of the line being placed, which lapse if it is a title.
    line_findings: Vec<Finding>,
    has_work: bool,
    /// A blank line has come since the latest statement or header.
    after_gap: bool,
}

/// One workout among the several of a class: the reach of a trailing cap or load.
#[derive(Default)]
struct Section {
    /// Its first statement at the top of the program.
    start: usize,
    is_labelled: bool,
    /// What comes next begins another.
    is_over: bool,
    /// It has only a buy-in so far, to which the next header belongs.
    is_bought_in: bool,
    loads: Vec<(Span, Prescription)>,
}

/// Where a line is, for the frames and diagnostics that it makes.
#[derive(Clone, Copy)]
struct Place {
    span: Span,
    layout: Layout,
}

impl Nester<'_, '_> {
    fn place(&mut self, line: Line, below: &[Line]) {
        let Line { tokens, layout, says, mut comment, findings } = line;
        let place = Place { span: self.reader.span(tokens.clone()), layout };
        self.after_gap |= layout.after_gap;
        if !matches!(says, Says::Nothing | Says::Heading(_) | Says::Note(_) | Says::Prose) {
            self.close_outdented(layout);
        }
        self.line_findings = findings;
        match says {
            Says::Nothing => {}
            Says::Note(note) => self.note(note),
            Says::Heading(heading) => self.title_or_note(heading),
            Says::Prose => self.prose(tokens, place),
            Says::Label(label) => self.label(label, place),
            Says::Lead(lead) => self.lead(lead, self.reader.text(tokens), place, below),
            Says::Loads(loads) => self.loads(loads, tokens, place, below),
            Says::Steps(steps) => self.steps(steps, comment.take(), tokens, place, below),
            Says::Header(header, body) => self.header(header, body, comment.take(), place),
        }
        comment.into_iter().for_each(|comment| self.note(comment));
        self.reader.findings.append(&mut self.line_findings);
    }

    fn flag(&mut self, place: Place, problem: Problem) {
        self.reader.findings.push((place.span, problem));
    }

    fn note(&mut self, note: String) {
        self.workout.notes.extend(Some(note).filter(|note| !note.is_empty()));
    }

    fn is_at_start(&self) -> bool {
        !self.has_work && self.frames.is_empty()
    }

    fn title_or_note(&mut self, text: String) {
        let workout = &self.workout;
        if self.is_at_start()
            && workout.title.is_none()
            && workout.notes.is_empty()
            && !text.is_empty()
        {
            self.workout.title = Some(text);
        } else {
            self.note(text);
        }
    }

    fn prose(&mut self, tokens: Range<usize>, place: Place) {
        if self.is_at_start() && prose::prescribes_nothing(self.reader, tokens.clone()) {
            return self.title_or_note(self.reader.text(tokens));
        }
        let note = prose::note(self.reader, tokens.clone(), Problem::Prose);
        let is_flagged = self.reader.findings.last().is_some_and(|&(span, _)| span == place.span);
        // What follows a colon is usually under a condition or for a division.
        if !is_flagged && self.reader.raw(tokens).ends_with(':') {
            self.flag(place, Problem::Prose);
        }
        self.note(note);
    }

    /// `Warmup:` names the lines indented below it, or else begins a part.
    fn label(&mut self, label: String, place: Place) {
        if place.layout.around.has_children {
            return self.named_group(label, place);
        }
        if self.frames.last().is_none_or(|frame| !frame.body.is_empty()) {
            if self.after_gap || self.frames.last().is_none_or(|it| it.reach != Reach::Paragraph) {
                self.begin_part();
            } else {
                self.flag(place, Problem::Scope);
            }
        }
        self.note(label);
    }

    fn lead(&mut self, lead: Lead, text: String, place: Place, below: &[Line]) {
        let label = || String::from(text.trim_end_matches([':', '.', ',', '-', ')', '*', ' ']));
        match lead {
            Lead::Slot(slot) => return self.slot(slot, label(), place),
            Lead::Or => {
                let offers_steps =
                    below.first().is_some_and(|it| matches!(it.says, Says::Steps(_)));
                if !offers_steps {
                    self.flag(place, Problem::Prose);
                    return self.note(text);
                }
            }
            Lead::Part if place.layout.around.has_children => {
                return self.named_group(label(), place);
            }
            Lead::Part => self.begin_part(),
            Lead::Round => {
                if self.frames.iter().any(Frame::repeats) {
                    self.flag(place, Problem::Scope);
                }
            }
            Lead::BuyIn => self.buy_in(place),
            Lead::Then | Lead::CashOut => self.close_paragraphs(place),
        }
        if !matches!(lead, Lead::Then | Lead::Or) {
            self.note(label());
        }
        self.lead = Some(lead);
    }

    /// A part label ends all that is open, except a `For time` that was there before any label.
    fn begin_part(&mut self) {
        let is_labelled = self.section.is_labelled;
        self.close_while(|frame| match frame.reach {
            Reach::Paragraph => !frame.body.is_empty(),
            Reach::ToTheEnd => is_labelled && !frame.body.is_empty(),
            Reach::Indented => false,
        });
        if self.frames.is_empty() {
            self.begin_section();
            self.section.is_labelled = true;
        }
    }

    fn begin_section(&mut self) {
        let next = Section { start: self.workout.statements.len(), ..Section::default() };
        let Section { start, loads, .. } = mem::replace(&mut self.section, next);
        if !loads.is_empty() {
            bind::loads(self.reader, &loads, &mut self.workout.statements[start..]);
        }
    }

    /// The body that statements are being added to.
    fn body(&mut self) -> &mut Vec<Statement> {
        match self.frames.last_mut() {
            Some(frame) => &mut frame.body,
            None => &mut self.workout.statements,
        }
    }

    /// Closes the frames that a line with this indent is outside of.
    fn close_outdented(&mut self, layout: Layout) {
        let is_outside = |frame: &Frame| match frame.reach {
            Reach::Indented => layout.indent <= frame.place.layout.indent,
            _ => layout.indent < frame.place.layout.indent && !frame.body.is_empty(),
        };
        if let Some(outermost) =
            self.frames.iter().position(is_outside).filter(|_| !layout.is_continuation)
        {
            (outermost..self.frames.len()).for_each(|_| self.close());
        }
        // A header with a stray space before it still takes the lines below.
        if let Some(frame) = self.frames.last_mut().filter(|it| it.reach != Reach::Indented) {
            frame.place.layout.indent = frame.place.layout.indent.min(layout.indent);
        }
    }

    /// Closes the unindented loops that have a step, for a header, a `Then` or a cash-out.
    fn close_paragraphs(&mut self, place: Place) {
        let loops = |nester: &Self| {
            nester.frames.iter().filter(|it| matches!(it.role, Role::Loop(_))).count()
        };
        let before = loops(self);
        self.close_while(|frame| frame.reach == Reach::Paragraph && !frame.body.is_empty());
        if before - loops(self) > 1 && !self.after_gap && !matches!(self.lead, Some(Lead::CashOut))
        {
            self.flag(place, Problem::Scope);
        }
    }

    fn close_while(&mut self, closes: impl Fn(&Frame) -> bool) {
        while self.frames.last().is_some_and(&closes) {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(mut frame) = self.frames.pop() else { return };
        let rest_after = frame.take_rest_after(self.frames.last());
        let (place, slot) = (frame.place, frame.slot());
        let Some(statement) = build::statement(frame, &mut self.reader.findings) else { return };
        if let Some(parent) = self.frames.last_mut() {
            parent.slots.extend(slot);
        }
        self.push(statement, place.layout);
        self.body().extend(rest_after);
    }

    fn push(&mut self, statement: Statement, layout: Layout) {
        if let Some(frame) = self.frames.last_mut() {
            frame.count_bullet(layout.bullet);
        }
        self.body().push(statement);
    }
}
