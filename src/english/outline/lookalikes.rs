//! Lines that read as steps but may be something else: a title, a caption, a label or a cap.

use alloc::vec::Vec;

use super::entry::{self, Entry, EntryKind};
use super::headings::{self, CAPTION_REACH};
use super::tree::{Heading, Margin, Place};
use super::verdict::{Lookalike, Verdict};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{self, Clause, Header, StepClause, Style};
use crate::english::problem::Problem;
use crate::lex::kind::{Kind, Significance};
use crate::lex::span::{Span, Spanned};

const TAGS: &[&str] = &["strength", "conditioning", "endurance", "stability", "skill"];

pub fn sort_out(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    // Of the latest header: where it is in `kept`, and whether its paragraph has ended.
    let mut latest: Option<(usize, bool)> = None;
    // The indent of the outermost header whose indented lines go on.
    let mut list: Option<u32> = None;
    let mut vacated: Option<Place> = None;
    let mut is_in_a_drill = false;
    Remark::sort(&mut margin.remarks);
    let closings: Vec<Span> = (margin.remarks.iter())
        .filter(|it| matches!(it.claim, Claim::Harmless(Harmless::Stimulus | Harmless::Score)))
        .map(|it| it.span)
        .collect();
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        if let Some(place) = vacated.take() {
            entry.inherit(place);
        }
        if let (EntryKind::Modifier(cap), []) = (&entry.kind, &kept[..])
            && matches!(cap.value, Clause::Cap(_))
        {
            // Only a title stood above it, so it is for what is below.
            let header = Header { clauses: Vec::from([cap.clone()]), ..Header::default() };
            entry.kind = EntryKind::Header(header, Vec::new());
        }
        if let Some(Spanned { span, .. }) = entry.place.heading {
            is_in_a_drill = !headings::is_scored(page, span);
        }
        list = list.filter(|&indent| entry.place.least_indent > indent);
        if let Some((index, has_ended)) = &mut latest {
            *has_ended |= *index + 1 < kept.len()
                && (entry.place.layout.after_gap || entry.place.is_introduced());
        }
        let verdict =
            entry.steps().and_then(StepClause::only).filter(|it| !it.is_literal).map(|exercise| {
                let head = latest.map(|(index, has_ended)| (&kept[index], has_ended));
                let is_listed = list.is_some();
                let header = head
                    .filter(|(it, has_ended)| is_listed || !(*has_ended || it.has_children))
                    .and_then(|it| it.0.lone_header());
                let has_small_words = page
                    .read(exercise.span)
                    .kinds()
                    .any(|it| it.is_preposition() || it == Kind::Of);
                let below = entries.as_slice();
                let closing =
                    closings[..closings.partition_point(|it| it.precedes(entry.place.span))].last();
                let is_after_closing = closing
                    .zip(
                        kept.iter().rev().take(CAPTION_REACH).find(|it| !it.any_steps().is_empty()),
                    )
                    .is_some_and(|(closing, above)| above.place.span.precedes(*closing));
                Lookalike {
                    exercise,
                    entry: &entry,
                    above: &kept,
                    below,
                    header,
                    is_listed,
                    has_small_words,
                    is_after_closing,
                    is_total_in_brackets: is_bracketed(page, &entry)
                        && !below.first().is_some_and(|it| is_bracketed(page, it)),
                    is_a_tag: TAGS.iter().any(|it| it.eq_ignore_ascii_case(&exercise.name)),
                    is_in_a_drill,
                }
                .verdict()
            });
        let span = entry.place.span;
        let mut dismiss = |claim, heading: Option<Heading>| {
            margin.remarks.push(page.read(span).remark(claim));
            margin.remarks.extend(entry.comment());
            let heading = heading.map(|it| span.holding(it));
            vacated = Some(Place { heading: heading.or(entry.place.heading), ..entry.place });
        };
        match verdict.unwrap_or(Verdict::Step) {
            Verdict::Step => {}
            Verdict::DoubtfulStep(problem) => margin.doubt(span, problem),
            Verdict::Title => {
                let names_a_section = entry.place.heading.is_none()
                    && entry.place.lead.is_none()
                    && if kept.is_empty() {
                        !headings::is_scored(page, span)
                    } else {
                        entry.place.layout.after_gap
                    };
                dismiss(Claim::Harmless(Harmless::Title), names_a_section.then_some(Heading::Part));
            }
            Verdict::Caption => dismiss(Claim::Harmless(Harmless::Title), None),
            Verdict::Unknown if clauses::is_chat(page.read(span)) => {
                dismiss(Claim::Harmless(Harmless::Cue), None)
            }
            Verdict::Unknown => dismiss(Claim::Doubt(Problem::UnknownName), None),
            Verdict::Group => {
                let mut group = entry::named_group(page, span);
                group.remarks.extend(entry.comment());
                entry.place.heading = entry.place.heading.or(Some(span.holding(Heading::Part)));
                entry.kind = EntryKind::Header(group, Vec::new());
            }
            Verdict::Cap(length) => {
                let (clauses, remarks) = (
                    Vec::from([span.holding(Clause::Time(length))]),
                    Vec::from_iter(entry.comment()),
                );
                entry.kind =
                    EntryKind::Header(Header { clauses, style: Style::Clock, remarks }, Vec::new());
            }
        }
        if vacated.is_none() {
            latest = entry.header().map(|_| (kept.len(), false)).or(latest);
            list = list.or(entry
                .header()
                .filter(|_| entry.has_children)
                .map(|_| entry.place.layout.indent));
            kept.push(entry);
        }
    }
    Remark::sort(&mut margin.remarks);
    find_titles(page, &kept, &mut margin.remarks);
    kept
}

fn is_bracketed(page: &Page<'_>, entry: &Entry) -> bool {
    let amount = entry.steps().and_then(StepClause::only).and_then(|it| it.fields.first());
    amount.is_some_and(|it| page.read(it.span).previous() == Kind::Open)
}

/// Prose above the first line of a workout or a section is a title, unless it asks for work.
fn find_titles(page: &Page<'_>, entries: &[Entry], remarks: &mut [Remark]) {
    let mut entries = entries.iter().enumerate().peekable();
    for remark in remarks
        .iter_mut()
        .filter(|it| matches!(it.claim, Claim::None | Claim::Harmless(Harmless::Cue)))
    {
        while entries.next_if(|(_, it)| !remark.span.precedes(it.place.span)).is_some() {}
        let Some(&(index, next)) = entries.peek() else { return };
        let is_above_it =
            index == 0 || next.place.heading.is_some_and(|it| it.span.precedes(remark.span));
        let words = page.read(remark.span);
        // `5 series of:` may be a header.
        let is_an_order = matches!(
            (words.peek(), words.last()),
            (Kind::Complete | Kind::Instruction | Kind::Find, _) | (Kind::Number, Kind::Colon)
        );
        let has_number = words.kinds().any(|kind| kind == Kind::Number);
        let is_titled = remark.claim == Claim::None || (has_number && words.peek() != Kind::Cue);
        if is_above_it
            && is_titled
            && words.significance() <= Significance::Number
            && !is_an_order
            && !(has_number && words.names_a_movement())
        {
            remark.claim = Claim::Harmless(Harmless::Title);
        }
    }
}
