//! Where the lines of a version end, and where those of one with no label begin.

use core::mem;
use core::ops::Range;

use super::version::{self, is_remark, loop_header, steps};
use crate::english::clauses::{Header, Label, Line, LineKind};

/// The end of the row on which the line at `index` stands.
pub fn row_end(lines: &[Line], index: usize) -> usize {
    index + 1 + lines[index + 1..].iter().take_while(|it| it.is_continuation).count()
}

/// The next label of a level after the one at `index`, or else the end of its section.
pub fn limit(lines: &[Line], index: usize) -> usize {
    let is_a_section = |it: &Line| matches!(it.label(), Some(Label::Section(_)));
    let below = &lines[index + 1..];
    // A level may be a whole day.
    let has_sections = below.iter().find(|it| !is_remark(it)).is_some_and(is_a_section);
    let ends = |it: &Line| it.label() == Some(Label::Level) || (!has_sections && is_a_section(it));
    index + 1 + below.iter().position(ends).unwrap_or(below.len())
}

/// Where each paragraph of `lines` begins, from the second on. A header alone makes none.
fn breaks(lines: &[Line]) -> impl Iterator<Item = usize> {
    let (mut has_steps, mut is_after_gap) = (false, false);
    (0..lines.len()).filter(move |&index| {
        let line = &lines[index];
        is_after_gap |= line.layout.after_gap;
        let begins = !is_remark(line) && mem::take(&mut is_after_gap) && mem::take(&mut has_steps);
        has_steps |= !steps(line).is_empty();
        begins
    })
}

/// The end of the last version of a fork, which may reach over `range`. It has no more paragraphs
/// than the `first` version, and leaves to all levels the remarks and a lone cap at its end.
pub fn end_of_last(lines: &[Line], range: Range<usize>, first: &[Line]) -> usize {
    let own = &lines[range.clone()];
    let own = &own[..breaks(own).nth(breaks(first).count()).unwrap_or(own.len())];
    let is_capped = first.iter().any(version::has_cap);
    let is_shared = |it: &Line| {
        is_remark(it) || (!is_capped && version::has_cap(it) && version::is_about_the_clock(it))
    };
    range.start + own.iter().rposition(|it| !is_shared(it)).map_or(1, |last| last + 1)
}

/// Whether the lines `after` the last version may be more of it, as they open no loop of their own.
pub fn may_go_on(after: &[Line]) -> bool {
    let next = after.iter().find(|it| !is_remark(it));
    next.is_some_and(
        |it| matches!(&it.kind, LineKind::Steps(steps, _) if steps.iter().any(|it| !it.is_bare())),
    )
}

/// Where the workout begins that ends `above`, of which the lines `other` are another version.
pub fn start_of_base(above: &[Line], other: &[Line]) -> usize {
    let sort = |it: &Header| it.clauses.first().map(|it| mem::discriminant(&it.value));
    // Steps with no header of their own are of one paragraph, and what follows them is for all.
    let opening = &other[..breaks(other).next().unwrap_or(other.len())];
    let other = if opening.iter().any(|it| loop_header(it).is_some()) { other } else { opening };
    let mut own = other.iter().filter_map(loop_header).map(sort);
    let alike = own.next().and_then(|first| {
        let is_alike = |&it: &usize| loop_header(&above[it]).is_some_and(|it| sort(it) == first);
        (0..above.len())
            .rev()
            .filter(is_alike)
            .take(1 + own.filter(|it| *it == first).count())
            .last()
    });
    let header = alike.or_else(|| above.iter().rposition(|it| loop_header(it).is_some()));
    let paragraph = breaks(&above[..header.map_or(above.len(), |it| it + 1)]).last().unwrap_or(0);
    // A title and the like are for all levels.
    let is_work = |it: &Line| match &it.kind {
        LineKind::Steps(steps, _) => header.is_none() || steps.iter().any(|it| !it.is_bare()),
        LineKind::Label(label) => *label == Label::BuyIn,
        kind => matches!(kind, LineKind::Header(..)),
    };
    paragraph + above[paragraph..].iter().position(is_work).unwrap_or(0)
}
