//! Sets remarks aside, and gives each label to the line that it introduces.

use alloc::vec::Vec;

use super::tree::{Heading, Lead, Margin, Place};
use crate::english::atoms::{Atoms, Page};
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{
    self, Clause, Header, Label, Line, LineKind, StepClause, Style, Window, has,
};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::lex::kind::{Kind, Significance};
use crate::lex::span::{Span, Spanned};

/// A line that has a part in the structure.
#[derive(Debug)]
pub struct Entry {
    pub place: Place,
    /// The next entry is indented further.
    pub has_children: bool,
    pub kind: EntryKind,
}

#[derive(Debug)]
pub enum EntryKind {
    Header(Header, Vec<StepClause>),
    Steps(Vec<StepClause>),
    Slot(u32),
    Modifier(Spanned<Clause>),
}

impl Entry {
    pub fn header(&self) -> Option<&Header> {
        match &self.kind {
            EntryKind::Header(header, _) => Some(header),
            _ => None,
        }
    }

    /// Its header, if that has no steps on its own line.
    pub fn lone_header(&self) -> Option<&Header> {
        match &self.kind {
            EntryKind::Header(header, body) if body.is_empty() => Some(header),
            _ => None,
        }
    }

    pub fn steps(&self) -> Option<&[StepClause]> {
        match &self.kind {
            EntryKind::Steps(steps) => Some(steps),
            _ => None,
        }
    }

    /// Its steps, whether or not a header is on their line.
    pub fn any_steps(&self) -> &[StepClause] {
        match &self.kind {
            EntryKind::Header(_, steps) | EntryKind::Steps(steps) => steps,
            _ => &[],
        }
    }

    pub fn window(&self) -> Option<Window> {
        match self.kind {
            EntryKind::Modifier(Spanned { value: Clause::Window(window), .. }) => Some(window),
            _ => None,
        }
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.steps(), Some([StepClause::Rest { .. }]))
    }

    /// The comment at the end of a line of one exercise.
    pub fn comment(&self) -> Option<Remark> {
        let last = StepClause::only(self.steps()?)?.remarks.last();
        last.filter(|it| self.place.span.precedes(it.span)).cloned()
    }

    /// Whether neither a gap nor a label parts it from the line above.
    pub fn is_tight(&self) -> bool {
        !self.place.layout.after_gap && self.place.lead.is_none() && self.place.heading.is_none()
    }

    /// Takes over the labels and the gap of a line above it that has gone.
    pub fn inherit(&mut self, above: Place) {
        let place = &mut self.place;
        place.layout.after_gap |= above.layout.after_gap;
        place.lead = place.lead.or(above.lead);
        place.is_lettered |= above.is_lettered;
        place.heading = place.heading.or(above.heading);
    }
}

/// The header of a group that has only a name.
pub fn named_group(page: &Page<'_>, name: Span) -> Header {
    let mut header = Header { style: Style::Compact, ..Header::default() };
    clauses::give_label(&mut header, label_words(page, name));
    header
}

/// A label without its closing marks: `A)` loses its bracket, and `Metcon (Time)` does not.
pub fn label_words<'a>(page: &'a Page<'_>, label: Span) -> Atoms<'a> {
    let words = page.read(label);
    let has_brackets = words.kinds().any(|kind| kind == Kind::Open);
    words.trimmed(|it| it.is_punctuation() || (it == Kind::Close && !has_brackets))
}

pub fn gather(page: &Page<'_>, lines: Vec<Line>, margin: &mut Margin) -> Vec<Entry> {
    let entries = Vec::with_capacity(lines.len());
    let mut gathering = Gathering {
        page,
        margin,
        entries,
        ahead: Place::default(),
        lead: None,
        introduction: None,
        opening_cap: None,
        margin_indent: page.rows.first().map_or(0, |row| row.layout.indent),
    };
    lines.into_iter().for_each(|line| gathering.line(line));
    let Gathering { mut entries, lead, margin, .. } = gathering;
    // A `Then` with nothing after it has introduced something that was not understood.
    margin.remarks.extend(lead.map(|span| page.read(span).remark(Claim::None)));
    close_double_spacing(&mut entries);
    entries
}

struct Gathering<'a> {
    page: &'a Page<'a>,
    margin: &'a mut Margin,
    entries: Vec<Entry>,
    /// The labels, gap and bullet that wait for the next entry.
    ahead: Place,
    /// The words of a `Then` or an `Or` that waits.
    lead: Option<Span>,
    /// A remark that the next entry may belong to, as it would under `Scaling:`.
    introduction: Option<Span>,
    /// A cap that opens this paragraph. It goes to the work above, but may be for what follows.
    opening_cap: Option<Span>,
    /// The indent of the first row. A section's heading has no more.
    margin_indent: u32,
}

impl Gathering<'_> {
    fn line(&mut self, Line { span, layout, is_continuation, has_children, kind }: Line) {
        self.ahead.layout.after_gap |= layout.after_gap;
        let is_under_heading = |span: &mut Span| self.page.read(*span).peek() == Kind::Hash;
        self.introduction.take_if(|span| layout.after_gap && !is_under_heading(span));
        self.opening_cap.take_if(|_| layout.after_gap);
        let bullet = if is_continuation { self.ahead.layout.bullet } else { layout.bullet };
        (self.ahead.span, self.ahead.is_continuation) = (span, is_continuation);
        (self.ahead.layout.indent, self.ahead.layout.bullet) = (layout.indent, bullet);
        if !matches!(kind, LineKind::Remark(_)) {
            let is_labelled = self.ahead.lead.is_some() || self.ahead.heading.is_some();
            self.ahead.least_indent =
                layout.indent.min(if is_labelled { self.ahead.least_indent } else { u32::MAX });
        }
        match kind {
            LineKind::Remark(remark) => {
                // `then complete Part 2` has said all that it means.
                if remark.claim == Claim::Harmless(Harmless::Label)
                    && let Some(lead) = self.lead.take()
                {
                    self.margin.claim(lead, Claim::Field);
                    self.ahead.lead = None;
                }
                self.remark(remark);
            }
            LineKind::Label(label) => self.label(label, span, has_children, layout.after_gap),
            LineKind::Steps(steps, modifiers) => {
                if !steps.is_empty() {
                    self.push(EntryKind::Steps(steps), has_children);
                }
                modifiers.into_iter().for_each(|it| self.push(EntryKind::Modifier(it), false));
            }
            LineKind::Header(header, body)
                if body.is_empty() && self.modifies(&header, has_children) =>
            {
                self.margin.remarks.extend(header.remarks);
                header.clauses.into_iter().for_each(|it| self.push(EntryKind::Modifier(it), false));
            }
            LineKind::Header(header, body) => {
                self.push(EntryKind::Header(header, body), has_children)
            }
        }
    }

    /// Whether `header` is about other lines. A cap above all that it could limit is a header.
    fn modifies(&self, header: &Header, has_children: bool) -> bool {
        let is_first = self.entries.is_empty()
            || matches!(self.ahead.heading, Some(Spanned { value: Heading::Section(_), .. }));
        let heads = match has!(header, Clause::Cap(_)) {
            true => has_children || is_first,
            false => {
                has_children
                    && header.clauses.iter().all(
                        |it| matches!(&it.value, Clause::Standard(it) if it.division.is_none()),
                    )
            }
        };
        header.is_modifiers() && !heads
    }

    fn remark(&mut self, remark: Remark) {
        if !self.entries.is_empty() && self.may_introduce(&remark) {
            self.introduction = Some(remark.span);
        }
        self.margin.remarks.push(remark);
    }

    /// Whether the steps that follow `remark` may be a part of it, and not of the workout.
    fn may_introduce(&self, remark: &Remark) -> bool {
        let words = self.page.read(remark.span);
        let has_more_on_row = self.page.atoms[remark.span.range().end].kind != Kind::LineEnd;
        let names_a_loop =
            |kind: Kind| matches!(kind.significance(), Significance::Period | Significance::Format);
        match remark.claim {
            Claim::Harmless(Harmless::Heading) => words.written().len() > 1,
            Claim::Harmless(Harmless::Scaling) => {
                let is_a_heading =
                    words.kinds().all(|kind| matches!(kind, Kind::Scale | Kind::Colon));
                is_a_heading
                    || has_more_on_row
                    || self.ahead.layout.after_gap
                    || words.kinds().any(names_a_loop)
            }
            Claim::Harmless(_) => words.last() == Kind::Colon,
            _ => false,
        }
    }

    fn label(&mut self, label: Label, span: Span, has_children: bool, is_after_gap: bool) {
        let words = label_words(self.page, span);
        // `CONDITIONING 15MIN`, and then `Hero WOD`.
        let is_under_planned =
            matches!(self.ahead.heading, Some(Spanned { value: Heading::Section(Some(_)), .. }));
        if label == Label::Section(None)
            && is_under_planned
            && !is_after_gap
            && words.rest().len() > 1
        {
            return self.margin.remarks.push(words.harmless(Harmless::Title));
        }
        let (lead, heading) = match label {
            Label::Slot(slot) => return self.push(EntryKind::Slot(slot), has_children),
            Label::Then => (Some(Lead::Then), None),
            Label::Or => (Some(Lead::Or), None),
            Label::BuyIn => (Some(Lead::BuyIn), None),
            Label::CashOut => (Some(Lead::CashOut), None),
            Label::Round => (Some(Lead::Round), None),
            Label::Superset(group) => (Some(Lead::Superset(group)), None),
            Label::SupersetHeading => (Some(Lead::Superset(0)), None),
            Label::With => (Some(Lead::With), None),
            Label::Section(planned) => (None, Some(Heading::Section(planned))),
            // Levels have been told apart by now.
            Label::Level => {
                return self.margin.remarks.push(words.remark(Claim::Doubt(Problem::Level)));
            }
            Label::Part | Label::Unknown => (None, Some(Heading::Part)),
        };
        // `Open Workout 19.4`
        let is_bare = words.span() == span && words.last() != Kind::Close;
        let is_a_name = self.margin.remarks.is_empty() && words.rest().len() > 1 && is_bare;
        let claim = match label {
            Label::Unknown => Claim::Harmless(Harmless::Title),
            Label::Section(None) if is_a_name && words.significance() <= Significance::Number => {
                Claim::Harmless(Harmless::Title)
            }
            _ => Claim::Harmless(Harmless::Label),
        };
        if heading.is_some() {
            self.leave_empty_section();
        }
        // With no blank line above it, `Cardio 20 min` may be one step among others.
        if matches!(label, Label::Section(Some(_)))
            && !self.entries.is_empty()
            && !self.ahead.layout.after_gap
        {
            self.margin.doubt(span, Problem::PlannedTime);
        }
        // The heading of `Metcon`, `Part A` is the first.
        let is_under_section = heading == Some(Heading::Part) && self.ahead.heading.is_some();
        self.ahead.heading =
            heading.filter(|_| !is_under_section).map(|it| span.holding(it)).or(self.ahead.heading);
        self.ahead.lead = lead.or(self.ahead.lead);
        self.ahead.is_lettered |=
            matches!(label, Label::Part | Label::Superset(_)) || is_under_section;
        let opens_section =
            matches!(label, Label::Section(_)) && self.ahead.layout.indent <= self.margin_indent;
        if matches!(label, Label::Then | Label::Or | Label::With) {
            let earlier = self.lead.replace(span);
            if let Some(span) = earlier {
                self.margin.claim(span, Claim::Field);
            }
        } else if heading.is_some() && has_children && !opens_section {
            let mut group = named_group(self.page, span);
            group.remarks.iter_mut().for_each(|remark| remark.claim = claim);
            self.push(EntryKind::Header(group, Vec::new()), true);
        } else {
            let claim = if lead.is_some() { Claim::Field } else { claim };
            // As notes, `A1` and `Set 2` would only repeat the order of the steps.
            self.margin.remarks.push(match label {
                Label::Superset(_) | Label::Round => Remark::unshown(span, claim),
                _ => Remark { span, ..words.remark(claim) },
            });
            match (label, &self.entries[..]) {
                (Label::Unknown, [_, ..]) if self.ahead.layout.after_gap || is_under_section => {
                    self.introduction = Some(span)
                }
                (Label::Unknown, [_, ..]) => self.margin.doubt(span, Problem::Scope),
                _ => {}
            }
        }
    }

    /// A section that has a time and no steps may be a step itself: `Warm up 10 min`.
    fn leave_empty_section(&mut self) {
        if let Some(Spanned { value: Heading::Section(Some(_)), span }) = self.ahead.heading {
            self.margin.doubt(span, Problem::PlannedTime);
        }
    }

    fn push(&mut self, kind: EntryKind, has_children: bool) {
        let goes_on = matches!(kind, EntryKind::Steps(_)) || self.ahead.lead.is_some();
        let is_optional = |span: Span| self.page.read(span).next_is("optional");
        if let Some(span) = self.introduction.take().filter(|&it| goes_on || is_optional(it)) {
            self.margin.doubt(span, Problem::Introduction);
        }
        let place = self.ahead;
        self.watch_opening_cap(&kind);
        let mut after = place.within();
        if let EntryKind::Modifier(Spanned { value: Clause::Again(_), .. }) = kind
            && let Some(span) = self.lead.take()
        {
            self.margin.claim(span, Claim::Field);
        } else if matches!(kind, EntryKind::Modifier(_)) {
            // It leaves the labels and the gap above it to the next line.
            after = Place { is_continuation: true, ..place };
        } else if let Some(span) = self.lead.take() {
            self.margin.claim(span, Claim::Field);
        }
        after.layout.bullet = Bullet::None;
        self.ahead = after;
        self.entries.push(Entry { place, has_children, kind });
    }

    fn watch_opening_cap(&mut self, next: &EntryKind) {
        let is_bare =
            |it: &Entry| it.steps().is_some_and(|steps| steps.iter().all(StepClause::is_bare));
        let is_under_title = matches!(&self.entries[..], [only] if is_bare(only));
        match next {
            EntryKind::Modifier(Spanned { value: Clause::Cap(_), span })
                if self.ahead.layout.after_gap && !is_under_title =>
            {
                self.opening_cap = Some(*span);
            }
            EntryKind::Modifier(_) => {}
            EntryKind::Steps(steps) if steps.iter().all(StepClause::is_rest) => {
                self.opening_cap = None
            }
            _ => {
                if let Some(span) = self.opening_cap.take().filter(|_| !self.ahead.is_introduced())
                {
                    self.margin.doubt(span, Problem::Scope);
                }
            }
        }
    }
}

/// Where a blank line comes before every step, it is only spacing, and ends no loop.
fn close_double_spacing(entries: &mut [Entry]) {
    let first_header = entries.iter().position(|it| it.header().is_some()).unwrap_or(entries.len());
    let entries = &mut entries[first_header..];
    let is_own_row = |entry: &&mut Entry| entry.steps().is_some() && !entry.place.is_continuation;
    if entries.iter_mut().filter(is_own_row).all(|it| it.place.layout.after_gap) {
        entries.iter_mut().filter(is_own_row).for_each(|it| it.place.layout.after_gap = false);
    }
}
