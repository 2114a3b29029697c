//! Builds the quick fixes of a warning: text edits for each reading that the writer may have meant.

use alloc::vec::Vec;
use core::ops::Range;

use super::page::{Atoms, Page};
use super::problem::Problem::{self, *};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::lex::span::Spanned;
use crate::reading::{Edit, Fix};

/// What is done to the text that a warning underlines.
#[derive(Clone, Copy)]
enum Change {
    Before(&'static str),
    After(&'static str),
    /// Makes a comment of it, if nothing else follows on its line.
    Comment,
    /// Puts its name in backticks.
    Quote,
    /// Puts a unit after a number that has none, or the rest of one after an `m`.
    Unit(&'static str, &'static str),
    /// Puts this in the place of each such character.
    Swap(&'static [(char, &'static str)]),
    /// Puts this in the place of each bar of its line.
    Bars(&'static str),
}

use Change::{After, Bars, Before, Comment, Quote, Swap};

const REMARK: (&str, Change) = ("It is only a remark", Comment);
const STEP: (&str, Change) = ("It is a step", Quote);
const CAP: (&str, Change) = ("It is a time cap", Before("cap "));
const IN_TURN: &str = "Do one after the other";
const CHOICE: &str = "Choose one";

/// The readings that `problem` may have, each with the change that makes it so.
fn readings(problem: Problem) -> &'static [(&'static str, Change)] {
    match problem {
        GuessedStep | UnknownName | NoAmount => &[STEP, REMARK],
        Prose | UnreadHeader | UnreadCap | UnreadRest | UnreadLoad | UnboundLoad | Condition
        | Pattern | Interruption | IdleHeader | HeadingAsHeader | UnderAdvice | Summary | Team
        | Aside | ScoreLine | NoRoundsToRest => &[REMARK],
        BareTime => &[CAP, ("Repeat the steps for that long", After(" AMRAP"))],
        LoneTime => &[CAP, REMARK],
        Slash => &[(IN_TURN, Swap(&[('/', ", ")])), (CHOICE, Swap(&[('/', " or ")]))],
        Bar => &[(IN_TURN, Bars(", ")), (CHOICE, Bars(" or "))],
        GuessedReps => &[
            ("It is a load in pounds", Change::Unit("lb", "")),
            ("It is a load in kilograms", Change::Unit("kg", "")),
        ],
        NoUnit => &[
            ("It is metres", Change::Unit(" meters", "eters")),
            ("It is minutes", Change::Unit(" min", "in")),
            ("It is seconds", Change::Unit(" sec", "")),
            ("It is calories", Change::Unit(" cal", "")),
        ],
        LoadOverReps => &[("It is a load and its reps", Swap(&[('/', " x ")]))],
        DottedThousands => &[("It is thousands", Swap(&[('.', ",")]))],
        ShortLadder => {
            &[("Do every number down to 1", Swap(&[('-', " down to "), ('–', " down to ")]))]
        }
        NoteAsClause => &[
            ("It is part of the workout", Swap(&[('[', "("), (']', ")"), ('{', "("), ('}', ")")])),
            REMARK,
        ],
        TimeOrPace => &[("It is a pace", Before("@ ")), REMARK],
        RestAfterSets => {
            &[("Rest between the sets", After(" between sets")), ("Rest once", Before("Then "))]
        }
        RestInEachRound => {
            &[("Rest in every round", After(" after each round")), ("Rest once", After("\nThen"))]
        }
        StackedLadders => &[(IN_TURN, Before("Then "))],
        BreaksIn => &[("It breaks into the work above", After(", stop and do"))],
        _ => &[],
    }
}

/// The fixes of `problem` that suit its text.
pub fn of(page: &Page<'_>, problem: Spanned<Problem>) -> Vec<Fix> {
    let fix = |&(label, change): &(&'static str, Change)| {
        let edits = edits(page, page.read(problem.span), change).filter(|it| !it.is_empty())?;
        Some(Fix { label, edits })
    };
    readings(problem.value)
        .iter()
        .filter(|_| !problem.span.range().is_empty())
        .filter_map(fix)
        .collect()
}

fn edits(page: &Page<'_>, words: Atoms<'_>, change: Change) -> Option<Vec<Edit>> {
    let insert = |at: usize, text| Edit { span: at..at, text };
    let (Range { start, end }, atoms) = (words.bytes(), words.span().range());
    let later = || page.atoms[atoms.end..].iter().take_while(|it| it.kind != Kind::LineEnd);
    Some(match change {
        Before(text) => Vec::from([insert(start, text)]),
        After(text) => Vec::from([insert(end, text)]),
        Comment => {
            let opening = page.atoms[..atoms.start].last().filter(|it| it.kind == Kind::Open);
            let is_last = later()
                .skip(usize::from(opening.is_some()))
                .take(4)
                .all(|it| it.kind.is_punctuation() || it.kind == Kind::Comment);
            let is_one_line = !words.source().contains(crate::lex::is_line_end);
            Vec::from_iter(
                (is_last && is_one_line && (words.previous() != Kind::Number || opening.is_some()))
                    .then(|| insert(opening.map_or(start, |it| it.start as usize), "// ")),
            )
        }
        Quote => {
            let name = words.skipping(usize::from(words.peek() == Kind::Number)).unpunctuated();
            let is_a_name = !name.is_done() && name.kinds().all(Kind::is_word);
            is_a_name.then(|| {
                Vec::from([insert(name.bytes().start, "`"), insert(name.bytes().end, "`")])
            })?
        }
        Change::Unit(whole, rest) => {
            let text = match words.rest().last()?.figure()? {
                Figure::Quantity(_, Unit::None) => whole,
                Figure::Quantity(_, Unit::M) if !rest.is_empty() => rest,
                _ => return None,
            };
            Vec::from([insert(end, text)])
        }
        Swap(swaps) => {
            let swap = |(at, c): (usize, char)| {
                let text = swaps.iter().find(|it| it.0 == c)?.1;
                Some(Edit { span: start + at..start + at + c.len_utf8(), text })
            };
            words.source().char_indices().filter_map(swap).collect()
        }
        Bars(text) => {
            let bars = words.rest().iter().chain(later()).filter(|it| it.kind == Kind::Pipe);
            // A bar that closes the line parts nothing.
            let last = later().last().map(|it| it.start);
            bars.map(|it| Edit {
                span: it.bytes(),
                text: if Some(it.start) == last { "" } else { text },
            })
            .collect()
        }
    })
}
