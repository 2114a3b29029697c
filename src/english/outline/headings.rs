//! What the heading of a section says, and the headings that read as steps: `BACK SQUAT 15MIN`.

use alloc::string::String;
use alloc::vec::Vec;

use super::entry::{self, Entry};
use super::tree::{Heading, Margin, Place};
use crate::catalogue::{Bookend, Dimension};
use crate::english::atoms::{Atoms, Page};
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Field, SHORTEST_SECTION, StepClause};
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Millis, Timer};

/// How many entries below a caption its movement is looked for.
pub const CAPTION_REACH: usize = 6;

const BODY_PARTS: &[&str] = &[
    "upper",
    "lower",
    "back",
    "body",
    "shoulder",
    "shoulders",
    "biceps",
    "triceps",
    "arms",
    "legs",
    "chest",
    "glutes",
    "hips",
    "core",
    "trunk",
    "grip",
    "health",
    "and",
];

/// The words of `heading`, less the time set aside.
pub fn label(page: &Page<'_>, heading: Spanned<Heading>) -> String {
    let mut words = entry::label_words(page, heading.span);
    let is_a_time = |it: Atoms<'_>| {
        it.figure().is_some_and(|it| matches!(Field::of(it), Some(Field::Timer(_))))
    };
    let name = words.take_until(|it| is_a_time(it) || { it }.bracketed().is_some_and(is_a_time));
    name.trimmed(|it| it.is_punctuation() || it == Kind::Pipe).text()
}

/// Whether `heading` is that of a warm-up or the like, which the real work follows.
pub fn prepares(page: &Page<'_>, heading: Span) -> bool {
    bookend(page, heading) == Some(Bookend::WarmUp)
}

/// Whether the work under `heading` counts.
pub fn is_scored(page: &Page<'_>, heading: Span) -> bool {
    let says_not = page.atoms[heading.range()].iter().any(|it| it.kind == Kind::Unscored);
    !says_not && bookend(page, heading).is_none()
}

fn bookend(page: &Page<'_>, heading: Span) -> Option<Bookend> {
    page.read(heading).places().filter_map(|it| Bookend::of_word(it.written())).max()
}

/// Makes a heading of each line that names a stretch of the class, and how long it is.
pub fn find_planned(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut entries = entries.into_iter();
    while let Some(entry) = entries.next() {
        let is_apart = kept.last().is_none_or(|above| {
            entry.place.heading.is_some()
                || (entry.place.layout.after_gap && above.lone_header().is_none())
        });
        let Some(planned) = is_apart.then(|| planned(page, &entry, entries.as_slice())).flatten()
        else {
            kept.push(entry);
            continue;
        };
        let span = entry.place.span;
        margin.remarks.push(page.read(span).remark(Claim::Harmless(Harmless::Label)));
        margin.remarks.extend(entry.comment());
        let heading = Some(span.holding(Heading::Section(Some(planned))));
        entries.as_mut_slice()[0].inherit(Place { heading, ..entry.place });
    }
    kept
}

/// The time of `entry`, if it is the heading of what is `below`.
fn planned(page: &Page<'_>, entry: &Entry, below: &[Entry]) -> Option<Millis> {
    let exercise = StepClause::only(entry.steps()?)
        .filter(|it| !it.is_literal && it.details.is_empty() && !it.names_only_an_effort())?;
    let [Spanned { value: Field::Timer(Timer::Countdown(length)), span }] = exercise.fields[..]
    else {
        return None;
    };
    let next =
        below.first().filter(|it| !it.place.is_introduced() && entry.place.lead.is_none())?;
    let description = exercise.description;
    let is_above_english = next.header().is_some_and(|it| !it.is_compact());
    let has_lower_case = |text: &str| text.contains(char::is_lowercase);
    let is_shouted = exercise.name.contains(char::is_uppercase)
        && !has_lower_case(&exercise.name)
        && has_lower_case(&page.source[page.bytes(next.place.span)])
        && (next.header().is_some() || !next.place.layout.after_gap);
    let is_spelled_out = || {
        let mut steps = below
            .iter()
            .take(CAPTION_REACH)
            .flat_map(Entry::any_steps)
            .filter_map(StepClause::exercise);
        steps.any(|it| it.description.family() == description.family() && it.timer().is_none())
    };
    let is_a_heading = if description.takes(Dimension::Time) {
        is_shouted && is_above_english && !description.is_endurance()
    } else if description.is_known() {
        is_shouted || is_above_english || (description.takes_a_load() && is_spelled_out())
    } else {
        let mut words =
            exercise.name.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
        is_shouted || words.all(|word| BODY_PARTS.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    (is_a_heading && exercise.name_span.precedes(span) && length >= SHORTEST_SECTION)
        .then_some(length)
}
