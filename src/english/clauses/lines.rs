//! Cuts each row into labels and sentences, and reads them.
//!
//! Rows are read from the last to the first, so that each knows what the next one turned out to be.

use alloc::vec::Vec;

use super::clause::{Clause, Header};
use super::heading::HashLine;
use super::line::{Label, Line, LineKind, Surroundings};
use super::{definitions, label, lifts, loads, marks, prose, repeats, sentence, sport};
use crate::english::atoms::{Atoms, LONGEST_NAME, Page};
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::rows::{Bullet, Layout, Row};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::span::Span;
use crate::lex::text;
use crate::{catalogue, compact};

/// No abbreviation that ends in a dot is longer.
const LONGEST_ABBREVIATION: usize = 6;

/// What is in brackets counts as indented under its header, further than any real line is.
const BRACKET_INDENT: u32 = 1 << 23;
const MOST_BRACKETS: u32 = 4;

/// What each row of `page` says, in order.
pub fn lines(page: &Page<'_>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::with_capacity(page.rows.len());
    let mut of_row = Vec::new();
    // The first line of the next row that is more than a remark, and whether that is a heading.
    let mut below: Option<(usize, bool)> = None;
    // Above other headings of sections, a first one is no title.
    let mut has_headings = false;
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
            let heading = HashLine {
                atoms,
                written: &page.source[bytes],
                is_first: index == 0
                    && !(has_headings
                        && matches!(
                            of_row[..],
                            [Line { kind: LineKind::Label(Label::Section(_)), .. }]
                        )),
                below: next,
            };
            if !heading.is_content(&of_row) {
                let kind = LineKind::Remark(heading.remark(&of_row));
                of_row.clear();
                push(&mut of_row, row.layout, atoms.span(), kind);
            }
        }
        has_headings |= row.heading.is_some()
            && matches!(of_row.first().and_then(Line::label), Some(Label::Section(_)));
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
    read_all(reader, row.layout, around, lines);
    if let Some(comment) = atoms.rest().last().filter(|last| last.kind == Comment) {
        let span = Span::new(row.items.end - 1..row.items.end);
        let remark =
            Remark { span, text: text::comment(atoms.written_as(comment)), claim: Claim::Note };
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

/// Adds the labels and sentences of a row, or of a bracket in it, to `lines`.
fn read_all(mut reader: Atoms<'_>, layout: Layout, around: Surroundings, lines: &mut Vec<Line>) {
    while !reader.is_done() {
        // `Post your time. | Compare to last week.`
        if !lines.is_empty() && reader.eat_any(&[Pipe, Comma]) {
            continue;
        }
        let start = reader;
        let latest = lines.last().and_then(Line::label);
        // In `Odd: Cardio`, the label is of the work that follows it.
        let is_in_slot = matches!(latest, Some(Label::Slot(_)));
        let around = Surroundings { is_set_off: around.is_set_off && !is_in_slot, ..around };

        let kind = if latest == Some(Label::Level)
            && let Some(clauses) = reader.attempt(loads::labelled_standards)
        {
            LineKind::Header(Header::of(clauses), Vec::new())
        } else if let Some(mark) = reader.spanned(marks::mark) {
            LineKind::Header(Header::of([mark]), Vec::new())
        } else if let Some(label) = label::label(&mut reader, around) {
            LineKind::Label(label)
        } else if let Some((header, inside)) = reader.attempt(|it| repeats_in_brackets(it, layout))
        {
            push(lines, layout, reader.since(start).span(), LineKind::Header(header, Vec::new()));
            if let Some(header) = lines.last_mut() {
                header.has_children = true;
            }
            let within = Layout { indent: layout.indent + BRACKET_INDENT, ..layout };
            read_all(inside, within, Surroundings::default(), lines);
            continue;
        } else {
            next_sentence(&mut reader, around)
        };
        push(lines, layout, reader.since(start).span(), kind);
    }
}

/// Takes a sentence whose body is in brackets, unless those nest deeper than loops can.
fn repeats_in_brackets<'a>(reader: &mut Atoms<'a>, layout: Layout) -> Option<(Header, Atoms<'a>)> {
    require(reader.peek() == Number && layout.indent < BRACKET_INDENT * MOST_BRACKETS)?;
    require(reader.kinds().take(6).any(Kind::opens_brackets))?;
    repeats::bracketed(take_clause(reader))
}

/// Takes all up to a full stop, a `then`, a closing `or`, or the comma before or after sets.
fn take_clause<'a>(reader: &mut Atoms<'a>) -> Atoms<'a> {
    let start = *reader;
    let has_sets = start
        .places()
        .take(LONGEST_NAME)
        .take_while(|it| it.peek() != Comma)
        .any(lifts::opens_sets);
    let is_before_sets = |it: Atoms<'_>| {
        it.previous() == Comma
            && match has_sets {
                true => lifts::opens_sets(it) || sport::opens_cool_down(it),
                false => sport::opens_repeats(it) && sport::opens_with_warm_up(start),
            }
    };
    reader.step();
    take_through(reader, start, |it| {
        (it.peek() == Then && !is_before_again(it) && !loads::goes_on(start, it))
            || (it.peek(), it.peek_at(1)) == (Or, LineEnd)
            || is_after_full_stop(it)
            || is_before_sets(it)
    })
}

/// `then again every 2 minutes` begins nothing new.
fn is_before_again(mut reader: Atoms<'_>) -> bool {
    reader.bump();
    reader.next_is("again")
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

/// Takes and reads one sentence.
fn next_sentence(reader: &mut Atoms<'_>, around: Surroundings) -> LineKind {
    let start = *reader;
    if reader.eat(Link) {
        return LineKind::Remark(reader.since(start).harmless(Harmless::SignOff));
    }
    if reader.kinds().take(2).any(|it| it == Tabata)
        && let Some(whole) = reader.attempt(|it| {
            it.step();
            Some(take_through(it, start, is_after_full_stop))
                .filter(|&it| definitions::is_of_a_tabata(it))
        })
    {
        return LineKind::Remark(whole.harmless(Harmless::Restatement));
    }
    if reader.next_is("convert") && compact::conversion_line(reader.source()).is_some() {
        let whole = reader.take_until(|_| false);
        return LineKind::Remark(Remark::unshown(whole.span(), Claim::Field));
    }
    let clause = take_clause(reader);
    if let Some(kind) = prose::announced(clause) {
        // Only what has been checked says nothing new.
        let whole = if kind == Harmless::Restatement {
            clause
        } else {
            take_through(reader, start, is_after_full_stop)
        };
        return match prose::scored_by(whole).filter(|_| kind == Harmless::Score) {
            Some(goal) => {
                let scored =
                    Header::of([Span::new(start.at()..start.at()).holding(Clause::Scored(goal))]);
                LineKind::Header(
                    Header { remarks: Vec::from([whole.harmless(kind)]), ..scored },
                    Vec::new(),
                )
            }
            None => LineKind::Remark(whole.harmless(kind)),
        };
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
