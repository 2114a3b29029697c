//! The heading of a section, and the time that it plans.

use super::model::Heading;
use crate::compact;
use crate::english::page::{Atoms, Bullet, Layout, Page};
use crate::english::phrasing::{CLAUSES, Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::span::Span;
use crate::program::{Millis, validate};

/// No heading has more atoms.
const LONGEST_HEADING: usize = 8;

/// `Warm-up`, `STRENGTH (15 min)`, `Coach's notes:`, `Optional accessory`
pub fn heading(page: &Page<'_>, row: &mut Atoms<'_>, layout: Layout) -> Option<Heading> {
    let start = *row;
    if let Some(strict) = (row.peek_at(1) == OpenNote)
        .then(|| compact::section_line(row.trimmed(|it| it == Comment).source()))
        .flatten()
    {
        let label = row.take_until(|it| it.peek() == Comment).span();
        return Some(Heading { label, is_firm: true, strict: Some(strict), ..Heading::default() });
    }
    let is_in_a_heading = |it: Atoms<'_>| match it.peek() {
        Number => {
            it.figure().is_some_and(|it| it.is_bare())
                && ends_a_label(
                    it.skipping(1 + usize::from(it.is_glued_at(1) && it.peek_at(1) == A)),
                )
                && it.at() > start.at()
        }
        kind => {
            kind.is_in_a_name()
                || matches!(kind, And | Slash | Plus | The | Of | A | Work | Team | Hash)
                || it.opens_like(pattern!("today|optional"))
        }
    };
    let words = row.take_until(|it| !is_in_a_heading(it) || it.at() > start.at() + LONGEST_HEADING);
    require(
        words.has(Section) || words.has_like(pattern!("note|stimulus|scaling|goal|optional|date")),
    )?;
    let is_marked = layout.hashes > 0 || layout.is_bold || row.peek() == Colon;
    require(!words.has(Stimulus) || is_marked || layout.after_gap)?;
    let is_bare = words.kinds().all(|it| it == Section || !it.is_in_a_name());
    let is_a_step = !is_bare
        && (words.has(Drill)
            || page.movements(words).any(|it| {
                !it.takes_a_load()
                    && !it.has_no_result()
                    && it.family() != Some("ab")
                    && it.family() != Some("practice")
            }));
    let mut heading =
        Heading { label: words.span(), is_unscored: is_unscored(words), ..Heading::default() };
    if words.opens_like(pattern!("optional")) || row.opens_like(pattern!("( optional )")) {
        row.eat_like(pattern!("( optional )"));
        heading.mode = Some(Says::Optional);
    } else if words.has_like(pattern!("note|stimulus|scaling|goal"))
        || words.is_like(pattern!("date"))
    {
        require(row.peek() == Colon || row.is_done() && words.rest().len() <= 4)?;
        heading.mode =
            Some(if words.has_like(pattern!("scaling")) { Says::Scaling } else { Says::Advice });
    } else {
        let is_strong = words.has_like(pattern!("wod|warmup|cooldown|strength|accessory"));
        require(words.has(Section) && (is_marked || !is_a_step && (is_bare || is_strong)))?;
        heading.is_firm = is_bare || heading.is_unscored || row.peek() == Colon;
        let is_counted = words.rest().len() == 1
            && words.has_like(pattern!("core"))
            && (row.has(Number) || layout.indent > 0)
            && !is_marked
            && layout.bullet != Bullet::None;
        require(!is_counted)?;
        heading.planned = row.attempt(planned_time);
        // `Workout - 2`, and a tag that says how it is scored
        if row.attempt(|it| require(it.eat_like(pattern!("- <Rounds>")) && it.is_done())).is_some()
            || row.eat_like(pattern!("( amrap rounds|reps [ and|+ reps ] )"))
        {
            heading.label = row.since(start).span();
        }
        if let Some(remark) = row.attempt(|it| {
            it.bracketed().filter(|it| {
                !it.has(Number) && !it.kinds().any(Kind::shapes_a_run) && !it.has(Level)
            })
        }) {
            heading.label = heading.label.through(Span::new(remark.span().range().end..row.at()));
        }
        let has_a_header = CLAUSES.take(&mut { *row }).is_some_and(|it| it.reaches(Reach::Loop))
            || row.opens_like(pattern!("x <Times>"))
            || row.opens_like(pattern!("<Times> x $"))
            || is_strong
                && (row.is_like(pattern!("<Sets> x <Reps>"))
                    || matches!(row.figure(), Some(Figure::List(it))
                        if !it.is_slashed && row.rest().len() == 1));
        require(
            ends_a_label(*row)
                || row.unpunctuated().is_done()
                || row.peek() == Level
                || (has_a_header && is_bare),
        )?;
    }
    Some(heading)
}

/// Whether a heading of these `words` is that of a warm-up or a cool-down.
pub fn is_unscored(words: Atoms<'_>) -> bool {
    words.has_like(pattern!("warmup|cooldown|prep"))
        || words
            .places()
            .any(|it| it.is_one_of("stretch|stretching|stretches") && it.rest().len() == 1)
}

/// The `5MIN`, `(15 min)` or `- 0:00-10:00` that ends a heading.
fn planned_time(row: &mut Atoms<'_>) -> Option<Millis> {
    row.eat_any(&[Dash, Pipe]);
    let mut inside = row.bracketed().unwrap_or_else(|| row.take(1));
    inside.eat_like(pattern!("about"));
    let time = match *inside.figure()? {
        Figure::Window(from, to) => to.since(from),
        Figure::Quantity(_, Unit::M) => return None,
        ref figure => figure.least_time()?,
    };
    let is_sound = validate::time(time).is_ok();
    (is_sound && inside.rest().len() == 1 && (ends_a_label(*row) || row.unpunctuated().is_done()))
        .then_some(time)
}

/// Whether a label may end before `row`.
pub fn ends_a_label(row: Atoms<'_>) -> bool {
    matches!(row.peek(), LineEnd | Colon | Open | Comment | Pipe)
        || (row.peek() == Dash && !row.is_tight())
}
