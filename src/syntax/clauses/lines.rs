//! Cuts each row into labels and sentences, and reads them.
//!
//! Rows are read from the last to the first, so that each knows what the next one turned out to be.

use alloc::vec::Vec;

use super::heading::HashLine;
use super::line::{Label, Line, LineKind, Surroundings};
use super::{label, prose, sentence};
use crate::catalogue;
use crate::syntax::atoms::{self, Atoms, Page};
use crate::syntax::claim::{Claim, Harmless, Remark};
use crate::syntax::kind::Kind::*;
use crate::syntax::span::Span;
use crate::syntax::tokens::{Bullet, Layout, Row};

/// No abbreviation that ends in a dot is longer.
const LONGEST_ABBREVIATION: usize = 6;

/// What each row of `page` says, in order.
pub fn lines(page: &Page<'_>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::with_capacity(page.rows.len());
    let mut of_row = Vec::new();
    // The first line of the next row that is more than a remark, and whether that is a heading.
    let mut below: Option<(usize, bool)> = None;
    for (index, row) in page.rows.iter().enumerate().rev() {
        let next = below.map(|(index, is_heading)| (&lines[index], is_heading));
        let around = Surroundings {
            has_children: next.is_some_and(|(next, _)| next.layout.indent > row.layout.indent),
            is_followed: next.is_some(),
            is_set_off: index == 0
                || row.layout.after_gap
                || next.is_some_and(|(next, _)| !matches!(next.kind, LineKind::Steps(..))),
        };
        let atoms = page.read(Span::new(row.items.clone()));
        read_row(atoms, row, around, &mut of_row);
        if let Some(bytes) = row.heading.clone() {
            let heading =
                HashLine { atoms, written: &page.source[bytes], is_first: index == 0, below: next };
            if !heading.is_content(&of_row) {
                let kind = LineKind::Remark(heading.remark(&of_row));
                of_row.clear();
                push(&mut of_row, row.layout, atoms.span(), kind);
            }
        }
        if let Some(last) = of_row.iter_mut().rfind(|line| is_content(line)) {
            last.has_children = around.has_children;
        }
        let first = of_row.iter().position(is_content);
        below =
            first.map(|it| (lines.len() + of_row.len() - 1 - it, row.heading.is_some())).or(below);
        lines.extend(of_row.drain(..).rev());
    }
    lines.reverse();
    lines
}

fn is_content(line: &Line) -> bool {
    !matches!(line.kind, LineKind::Remark(_))
}

fn read_row(atoms: Atoms<'_>, row: &Row, around: Surroundings, lines: &mut Vec<Line>) {
    let mut reader = atoms.trimmed(|kind| kind == Comment);
    reader.advance(usize::from(row.heading.is_some()));
    while !reader.is_done() {
        // `Post your time. | Compare to last week.`
        if !lines.is_empty() && reader.eat(Pipe) {
            continue;
        }
        let start = reader;
        // In `Odd: Cardio`, the label is of the work that follows it.
        let is_in_slot =
            matches!(lines.last(), Some(Line { kind: LineKind::Label(Label::Slot(_)), .. }));
        let around = Surroundings { is_set_off: around.is_set_off && !is_in_slot, ..around };
        let kind = match label::label(&mut reader, around) {
            Some(label) => LineKind::Label(label),
            None => next_sentence(&mut reader, around),
        };
        push(lines, row.layout, reader.since(start).span(), kind);
    }
    if let Some(comment) = atoms.rest().last().filter(|last| last.kind == Comment) {
        let span = Span::new(row.items.end - 1..row.items.end);
        let remark =
            Remark { span, text: atoms::comment(atoms.written_as(comment)), claim: Claim::Note };
        match lines.last_mut().map(|line| &mut line.kind) {
            Some(LineKind::Steps(steps, _) | LineKind::Header(_, steps)) if !steps.is_empty() => {
                let last = steps.len() - 1;
                steps[last].remark(remark);
            }
            Some(LineKind::Header(header, _)) => header.remarks.push(remark),
            _ => push(lines, row.layout, span, LineKind::Remark(remark)),
        }
    }
}

/// Adds a line to those of its row.
fn push(lines: &mut Vec<Line>, layout: Layout, span: Span, kind: LineKind) {
    let is_continuation = lines.iter().rev().take(2).any(is_content);
    let layout = match lines.is_empty() {
        true => layout,
        false => Layout { bullet: Bullet::None, after_gap: false, ..layout },
    };
    lines.push(Line { span, layout, is_continuation, has_children: false, kind });
}

/// Takes and reads all up to a full stop or a `then`.
fn next_sentence(reader: &mut Atoms<'_>, around: Surroundings) -> LineKind {
    let start = *reader;
    if reader.eat(Link) {
        return LineKind::Remark(reader.since(start).harmless(Harmless::SignOff));
    }
    reader.step();
    let clause = take_through(reader, start, |it| it.peek() == Then || is_after_full_stop(it));
    if let Some(kind) = prose::announced(clause) {
        return LineKind::Remark(take_through(reader, start, is_after_full_stop).harmless(kind));
    }
    let around = if reader.is_done() {
        around
    } else {
        Surroundings { has_children: false, is_followed: true, ..around }
    };
    let read = sentence::read(clause.trimmed(|kind| kind == Comma), around);
    read.unwrap_or_else(|| {
        // A `then` in prose begins no work.
        let whole = take_through(reader, start, is_after_full_stop);
        LineKind::Remark(whole.remark(prose::otherwise(whole).map_or(Claim::None, Claim::Harmless)))
    })
}

/// Takes all up to where `ends` holds, and gives all that has been taken since `start`.
fn take_through<'a>(
    reader: &mut Atoms<'a>,
    start: Atoms<'a>,
    ends: impl Fn(Atoms<'a>) -> bool,
) -> Atoms<'a> {
    reader.take_until(ends);
    reader.since(start)
}

/// Whether a sentence has just ended. The dots of `20-lb. ball` and `scap. pull-ups` end none.
fn is_after_full_stop(reader: Atoms<'_>) -> bool {
    let [.., word, mark] = reader.taken() else { return false };
    if !matches!(mark.kind, Dot | Bang | Question)
        || reader.is_glued()
        || reader.peek().is_punctuation()
    {
        return false;
    }
    let written = reader.written_as(word);
    let goes_on = matches!(
        reader.peek(),
        Other | Common | Manner | Limb | Each | Of | To | For | Open | Slash | Or | And
    ) || matches!(reader.peek(), Amrap | Emom | Cap | Between | With | X);
    let is_abbreviation = match word.kind {
        Minutes | Alternating => true,
        Number => {
            let is_before_step =
                reader.peek() == Other && reader.peek_at(1) == Number && !written.contains('-');
            written.ends_with(char::is_alphabetic)
                && !is_before_step
                && (goes_on || reader.peek() == Rest && reader.peek_at(1) != Number)
        }
        Other => {
            goes_on
                && written.len() <= LONGEST_ABBREVIATION
                && !catalogue::describe(written).is_known()
        }
        _ => false,
    };
    mark.kind != Dot || !is_abbreviation
}
