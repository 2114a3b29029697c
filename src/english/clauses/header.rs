//! A header: any number of clauses in any order, with small words and asides between them.
//!
//! To add a phrasing, write a rule that returns its clause, and put it in [`RULES`].

use alloc::string::String;

use super::clause::{Clause, Header, Style, has};
use super::counts::Context;
use super::field::Field;
use super::{changes, clocks, counts, marks, prose, rest, riders, scoring, teams};
use crate::catalogue::Equipment;
use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::problem::Problem;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::Value;

type Rule = fn(&mut Atoms<'_>, Context<'_>) -> Option<Clause>;

/// Of two that match, the earlier wins. So a rule stands before those that take less than it does.
const RULES: [Rule; 29] = [
    changes::section,
    counts::bracketed_count,
    counts::rounds,
    counts::keyed_rounds,
    counts::supersets,
    changes::vest,
    counts::goal,
    teams::clause,
    scoring::clause,
    riders::clause,
    marks::first_mark,
    |reader, _| marks::inner_window(reader),
    counts::rep_max,
    clocks::amrap,
    clocks::work_and_rest,
    clocks::cap,
    clocks::rest_between,
    counts::shared_target,
    clocks::every,
    counts::amount_of_each_set,
    counts::amount_of_each_step,
    clocks::within,
    counts::sets,
    counts::load_of_each_set,
    counts::repeats,
    counts::repeated_amraps,
    counts::scheme,
    clocks::keyword,
    clocks::bare_minutes,
];

/// These take one figure, whatever stands around it, and so are tried last.
const LONE_FIGURES: [Rule; 2] = [clocks::time, counts::shared_amount];

/// A header has no more parts than this, so that trying one at many places stays linear.
const MOST_PARTS: usize = 16;

/// Where on its line and on the page a header is read.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub is_after_steps: bool,
    pub has_children: bool,
}

/// A header of as many clauses as match.
pub fn header(reader: &mut Atoms<'_>, setting: Setting) -> Option<Header> {
    let is_a_clock = reader.figure().is_some_and(|it| it.time().is_some())
        && reader.written().contains(':')
        && !reader.written().contains(char::is_alphabetic);
    let style = match reader.peek() {
        _ if setting.is_after_steps => Style::English,
        Open | OpenNote => Style::Compact,
        _ if is_a_clock => Style::Clock,
        _ => Style::English,
    };
    extended(reader, Header { style, ..Header::default() }, setting)
}

/// `header` with the further clauses that match, if any does.
pub fn extended(reader: &mut Atoms<'_>, mut header: Header, setting: Setting) -> Option<Header> {
    let start = *reader;
    for _ in 0..MOST_PARTS {
        let is_first = reader.at() == start.at();
        if reader.attempt(|reader| part(reader, &mut header, setting, is_first)).is_none() {
            break;
        }
    }
    require(reader.at() > start.at())?;
    let fillers = *reader;
    while is_filler(*reader, false) && !opens_a_step(*reader) {
        reader.bump();
    }
    if let Some(last) = header.clauses.last_mut().filter(|it| it.span.touches(fillers.span())) {
        last.span = last.span.through(reader.since(fillers).span());
    }
    Some(header)
}

/// A cap, or a rest between rounds, as one is listed among steps.
pub fn modifier(reader: &mut Atoms<'_>) -> Option<Spanned<Clause>> {
    let header = &Header::default();
    let context = Context { header, is_after_steps: true, has_children: false };
    let clause =
        reader.spanned(|it| clocks::cap(it, context)).or_else(|| reader.spanned(rest::clause))?;
    matches!(reader.peek(), LineEnd | Comma | Dot | Dash).then_some(clause)
}

/// Adds the next clause, bracket or aside to `header`, with the small words before it.
fn part(
    reader: &mut Atoms<'_>,
    header: &mut Header,
    setting: Setting,
    is_first: bool,
) -> Option<()> {
    let start = *reader;
    // A small word may also open a clause, as `each` does in `each minute`.
    loop {
        let written = *reader;
        if reader.peek().opens_brackets() {
            return brackets(reader, header, setting, is_first);
        } else if let Some(clause) = clause(reader, header, setting) {
            let written = reader.since(written);
            header.clauses.push(reader.since(start).span().holding(clause));
            header.style = counts::style(header, written);
            if written.rest().iter().any(
                |it| matches!(it.figure(), Some(Figure::List(it)) if it.unit == Unit::Calories),
            ) {
                header.clauses.push(written.span().holding(Clause::InCalories));
            }
            header.clauses.extend(clocks::later_caps(header, written));
            header.remarks.extend(unkept(header, written));
            return Some(());
        } else if let Some(remark) = reader.attempt(|it| aside(it, is_first)) {
            header.remarks.push(Remark { span: reader.since(start).span(), ..remark });
            return Some(());
        }
        require(is_filler(*reader, is_first))?;
        reader.bump();
    }
}

fn clause(reader: &mut Atoms<'_>, header: &Header, setting: Setting) -> Option<Clause> {
    // Most steps show by their first two atoms that they open no clause.
    let is_a_step = match (reader.peek(), reader.peek_at(1)) {
        (Other, _) => header.clauses.is_empty(),
        (Number, Other) => {
            !setting.is_after_steps && matches!(reader.figure(), Some(Figure::Quantity(..)))
        }
        (next, _) => next == LineEnd || next.is_punctuation(),
    };
    require(!is_a_step)?;
    let Setting { is_after_steps, has_children } = setting;
    let context = Context { header, is_after_steps, has_children };
    RULES.iter().chain(&LONE_FIGURES).find_map(|rule| reader.attempt(|it| rule(it, context)))
}

/// A note of what the latest clause of `header` leaves out, such as the 5 of `4-5 sets`.
fn unkept(header: &Header, written: Atoms<'_>) -> Option<Remark> {
    let has =
        |test: fn(&Figure) -> bool| written.rest().iter().filter_map(|it| it.figure()).any(test);
    let says_more = match header.latest()? {
        rest if rest.is_a_rest() => return rest::unkept(written),
        Clause::Standard(standard) => standard.equipment.is_some_and(|it| it != Equipment::Vest),
        Clause::Rounds(_) | Clause::Sets(_) | Clause::Repeats(_) => {
            has(|it| matches!(it, Figure::Quantity(Value::Range(..), Unit::None)))
        }
        _ => false,
    };
    says_more.then(|| written.remark(Claim::None))
}

/// Words among the clauses that leave the loop as it is.
fn aside(reader: &mut Atoms<'_>, is_first: bool) -> Option<Remark> {
    let start = *reader;
    let includes_rest = |reader: &mut Atoms<'_>| {
        require(reader.eat_word("including") || reader.eat_word("includes"))?;
        reader.eat_any(&[The, Complete]);
        reader.attempt(|it| {
            it.count()?;
            it.need(X)?;
            it.time()
        });
        require(reader.eat(Rest) || reader.eat_word("rests"))
    };
    let counts_parts = |reader: &mut Atoms<'_>| {
        reader.eat(Complete);
        reader.count()?;
        require(reader.eat(Part) && matches!(reader.peek(), ForTime | For | LineEnd))
    };
    // `For time, or not:`
    let is_optional = |it: &mut Atoms<'_>| {
        require(!is_first && it.eat(Or) && it.eat_word("not") && it.peek() == Colon)
    };
    let kind = if reader.attempt(counts_parts).or_else(|| reader.attempt(is_optional)).is_some() {
        Harmless::Restatement
    } else if reader.attempt(prose::team).is_some() {
        Harmless::Team
    } else {
        require(!is_first || reader.previous() == Open)?;
        reader.attempt(includes_rest).map(|()| Harmless::Restatement)?
    };
    Some(reader.since(start).harmless(kind))
}

/// `(3)`, `(15 min cap)`, `(with a partner)`, `[Warmup]` or `{"rpe": 8}`.
fn brackets(
    reader: &mut Atoms<'_>,
    header: &mut Header,
    setting: Setting,
    is_first: bool,
) -> Option<()> {
    let start = *reader;
    let inside = reader.bracketed()?;
    let whole = reader.since(start);
    let is_labelled = has!(header, Clause::Label(_));
    if start.peek() != Open {
        require(!is_first || setting.has_children)?;
        let claim = note_claim(inside);
        if start.peek() == OpenNote && !is_labelled && !inside.is_done() {
            header.clauses.push(whole.span().holding(Clause::Label(inside.text())));
            header.remarks.push(Remark { span: whole.span(), text: String::new(), claim });
        } else if !inside.is_done() {
            header.remarks.push(whole.remark(claim));
        }
        return Some(());
    }
    let is_flat = inside.kinds().all(|kind| !kind.opens_brackets());
    let read = |it: &mut Atoms<'_>| is_flat.then(|| extended(it, header.clone(), setting))?;
    if let Some(read) = inside.wholly(read) {
        *header = read;
    } else if is_first {
        require(!setting.is_after_steps && (setting.has_children || !reader.is_done()))?;
        give_label(header, inside);
    } else {
        // After a count or a colon, brackets may hold the body: `4 x (400m run, 1:00 rest)`.
        let is_introduced =
            header.style == Style::Sets || matches!(start.previous(), Colon | Sets | Rounds | Of);
        let holds_the_body = is_introduced && reader.is_done() && inside.peek() == Number;
        require(!holds_the_body || header.has_reps())?;
        let is_for_each_side = inside.kinds().any(|it| it == Limb);
        let says_only_how =
            (!is_for_each_side || has!(header, Clause::Each(_))) && !inside.names_a_movement();
        // `3x5 (5 each side)`
        let says_again = inside
            .figure()
            .and_then(Field::of)
            .is_some_and(|it| has!(header, &Clause::Each(own) if own == it))
            && inside.rest().len() == 3;
        // The attempts at a lift are one step.
        let counts_attempts = inside.sees(|it| {
            require(
                it.count().is_some()
                    && it.eat_word("attempts")
                    && it.significance() <= Significance::Period,
            )
        });
        header.remarks.push(inside.harmless(
            if (says_again && is_for_each_side)
                || (counts_attempts && has!(header, Clause::Cap(_) | Clause::RepMax(_)))
            {
                Harmless::Restatement
            } else if says_only_how {
                Harmless::Aside
            } else {
                Harmless::Manner
            },
        ));
    }
    Some(())
}

/// Gives `header` the label `words`. One that opens with a number may have been meant as work.
pub fn give_label(header: &mut Header, words: Atoms<'_>) {
    let text = words.text();
    if !text.is_empty() {
        header.clauses.push(words.span().holding(Clause::Label(text)));
    }
    let claim = match words.peek() {
        Number => Claim::Doubt(Problem::StepAsLabel),
        _ => Claim::Harmless(Harmless::Label),
    };
    header.remarks.push(Remark { span: words.span(), text: String::new(), claim });
}

/// The claim of a note in square brackets: a doubt, if all of it reads as clauses.
pub fn note_claim(inside: Atoms<'_>) -> Claim {
    let is_flat = inside.kinds().all(|kind| !kind.opens_brackets());
    let read = is_flat.then(|| inside.wholly(|it| header(it, Setting::default()))).flatten();
    match read {
        Some(header) if header.is_unmistakable() || header.is_modifiers() => {
            Claim::Doubt(Problem::NoteAsClause)
        }
        _ => Claim::Note,
    }
}

fn is_filler(reader: Atoms<'_>, is_first: bool) -> bool {
    match reader.peek() {
        Complete | Find => true,
        // `Beginning on an 8-minute clock`
        Other => {
            is_first
                && match reader.peek_at(1) {
                    On | With => reader.is_one_of("beginning|starting"),
                    For => reader.next_is("practice") && reader.last() == Colon,
                    _ => false,
                }
        }
        Cue => {
            is_first
                && reader.next_is("try")
                && (reader.peek_at(1), reader.peek_at(2)) == (To, Complete)
        }
        Instruction => is_first && reader.next_is("take") && reader.peek_at(2) == To,
        // `Build to a`, `Find your`, `Do this`, `Repeat the following 3 times:`
        A | To => {
            matches!(reader.previous(), Find | To)
                || (reader.previous(), reader.peek_at(1)) == (Cue, Complete)
        }
        Talk => {
            matches!(reader.previous(), Find | To)
                || (reader.previous() == Complete && reader.next_is("this"))
        }
        Pattern => is_first && reader.next_is("repeat") && reader.last() == Colon,
        The if matches!(reader.previous(), Complete | Pattern) => true,
        AsPossible | Ladder | Of | The | Total | And => !is_first,
        Rounds => reader.previous() == Each && reader.peek_at(1) == ForTime,
        Each if reader.peek_at(2) == ForTime && reader.peek_at(1) == Rounds => !is_first,
        // `each for time`, but not `each side` or `each round`.
        Each => {
            !is_first && matches!(reader.peek_at(1), ForTime | For | Of | Comma | Colon | LineEnd)
        }
        Comma | Colon | Dash | Dot | Slash | Bang | Pipe | Symbol | Arrow => !is_first,
        Ellipsis => !is_first && reader.peek_at(1) == LineEnd && reader.previous() != Number,
        _ => false,
    }
}

/// Whether a small word after a header belongs to its first step.
fn opens_a_step(reader: Atoms<'_>) -> bool {
    matches!(reader.peek(), A | Find | Total | Ladder)
        && !matches!(reader.peek_at(1), LineEnd | Colon)
}
