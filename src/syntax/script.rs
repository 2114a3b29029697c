//! Splits a script into lines, and reads each: its indent, bullet, labels, content and comment.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::diagnostic::Finding;
use super::lexer::Kind;
use super::line::{self, Says, Surroundings};
use super::reader::Reader;
use super::rules::label::{self, Lead};
use super::rules::{clause, quantity};
use super::text;
use crate::program::Timer;

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bullet {
    #[default]
    None,
    Dash,
    Numbered,
    Other,
}

/// Where a line stands on the page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub indent: u32,
    pub bullet: Bullet,
    /// A blank line comes before it.
    pub after_gap: bool,
    /// A label or other steps come before it on the same line.
    pub is_continuation: bool,
    pub around: Surroundings,
}

/// One thing said. A line with labels or a `then` in it says several.
#[derive(Debug)]
pub(super) struct Line {
    pub tokens: Range<usize>,
    pub layout: Layout,
    pub says: Says,
    pub comment: Option<String>,
    /// What is wrong with it, if it turns out to be what it says and not a title.
    pub findings: Vec<Finding>,
}

/// A line that is not blank.
struct Row {
    tokens: Range<usize>,
    layout: Layout,
}

pub(super) fn lines(reader: &mut Reader<'_>) -> Vec<Line> {
    let rows = rows(reader);
    let mut lines = Vec::with_capacity(rows.len());
    for row in rows {
        reader.within(row.tokens, |reader| read(reader, row.layout, &mut lines));
    }
    lines
}

fn rows(reader: &Reader<'_>) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    // The latest row that is more than a comment, whose surroundings the next such row settles.
    let mut latest: Option<usize> = None;
    let (mut start, mut after_gap) = (0, false);
    for tokens in reader.tokens.split(|token| token.kind == Kind::LineEnd) {
        let range = start..start + tokens.len();
        let margin_start = start.checked_sub(1).map_or(0, |before| reader.tokens[before].end);
        start = range.end + 1;
        let Some(first) = tokens.first() else {
            after_gap = true;
            continue;
        };
        let indent = width(&reader.source[margin_start as usize..first.start as usize]);
        if !matches!(first.kind, Kind::Comment | Kind::Hash)
            && let Some(above) = latest.replace(rows.len())
        {
            let above = &mut rows[above].layout;
            above.around = Surroundings { has_children: indent > above.indent, is_followed: true };
        }
        rows.push(Row { tokens: range, layout: Layout { indent, after_gap, ..Layout::default() } });
        after_gap = false;
    }
    rows
}

fn width(margin: &str) -> u32 {
    margin.chars().fold(0, |column, c| match c {
        '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
        '\u{feff}' | '\u{200b}' | '\u{2060}' => column,
        _ => column + 1,
    })
}

fn read(reader: &mut Reader<'_>, mut layout: Layout, lines: &mut Vec<Line>) {
    let whole = reader.rest();
    if reader.peek() == Kind::Hash {
        let heading = text::tidy(reader.raw(whole.clone()).trim_start_matches('#'));
        let (says, findings) = (Says::Heading(heading), Vec::new());
        return lines.push(Line { tokens: whole, layout, says, comment: None, findings });
    }
    let mut comment = None;
    if reader.tokens[whole.end - 1].kind == Kind::Comment {
        reader.end -= 1;
        comment =
            Some(text::tidy(&reader.raw(reader.end..whole.end)[2..])).filter(|it| !it.is_empty());
    }
    layout.bullet = bullet(reader);
    let mut round = None;
    loop {
        let mut tokens = reader.rest();
        let mut says = match label::lead(reader) {
            Some(lead) => Says::Lead(lead),
            None => line::says(reader, layout.around),
        };
        // `Round 2: 155 lb` changes a load from round to round, which a program cannot.
        if let (Says::Loads(_), Some(start)) = (&says, round) {
            lines.pop();
            (says, tokens.start) = (Says::Prose, start);
        }
        round = matches!(says, Says::Lead(Lead::Round)).then_some(tokens.start);
        tokens.end = reader.at;
        let findings = mem::take(&mut reader.findings);
        if reader.is_done() {
            return lines.push(Line { tokens, layout, says, comment, findings });
        }
        let around = Surroundings { has_children: false, is_followed: true };
        let is_slot = matches!(says, Says::Lead(Lead::Slot(_)));
        let own_layout = Layout { around: if is_slot { layout.around } else { around }, ..layout };
        lines.push(Line { tokens, layout: own_layout, says, comment: None, findings });
        layout = Layout { after_gap: false, is_continuation: true, bullet: Bullet::None, ..layout };
    }
}

/// Takes any bullets, numbering and emphasis marks.
fn bullet(reader: &mut Reader<'_>) -> Bullet {
    let mut bullet = Bullet::None;
    loop {
        let found = match reader.peek() {
            Kind::Dash => Bullet::Dash,
            Kind::Star if !is_lock(reader) => Bullet::Other,
            Kind::Symbol => Bullet::Other,
            Kind::Number if is_numbering(reader) => {
                reader.at += 1;
                Bullet::Numbered
            }
            _ => return bullet,
        };
        reader.at += 1;
        bullet = if bullet == Bullet::None { found } else { bullet };
    }
}

/// The `*` of `*:30 Rest`, but not those of `**:30 Rest**` or `*9 minute cap`.
fn is_lock(reader: &mut Reader<'_>) -> bool {
    let is_locked =
        |it: &quantity::Reading| matches!(it.first, quantity::Amounted::Timer(Timer::Locked(_)));
    reader.glued_to() != Some(Kind::Star)
        && reader.sees(|reader| quantity::any(reader).filter(is_locked))
        && !reader.sees(|reader| reader.need(Kind::Star).and_then(|()| clause::cap(reader)))
}

/// `1.` or `2)`.
fn is_numbering(reader: &Reader<'_>) -> bool {
    matches!(reader.peek_at(1), Kind::Dot | Kind::Close)
        && reader.is_glued_at(1)
        && reader.peek_at(2) != Kind::LineEnd
}
