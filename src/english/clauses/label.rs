//! What may stand before a line's content: `Then,`, `Buy-in:`, `Part A:`, `Odd:`, `WARM UP 5MIN`.

use super::line::{Label, Surroundings};
use super::steps::{self, Standing};
use super::{header, loads, phrase, proportion, rest, teams};
use crate::english::atoms::{Atom, Atoms};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::Millis;

/// A label of more words than this is a sentence.
pub const LONGEST_LABEL: usize = 4;

/// No section is planned to be shorter.
pub const SHORTEST_SECTION: Millis = Millis::from_secs(3 * 60);

/// No step has one of these names.
const SURE_HEADINGS: &[&str] = &["wod", "metcon", "conditioning", "strength", "accessory"];
const PLAIN_HEADINGS: &[&str] =
    &["stretch", "stretching", "lift", "main", "oly", "drills", "prehab", "primer"];

/// The levels of gyms that have no `Rx`. They name one only alone.
const PLAIN_LEVELS: &[&str] = &["fitness", "performance", "comp"];

type Rule = fn(&mut Atoms<'_>, Surroundings) -> Option<Label>;

const RULES: [Rule; 9] =
    [sequence, recovery, slot, part, superset, round, level, plain_level, section];

/// Takes a label, with the marks that close it.
pub fn label(reader: &mut Atoms<'_>, around: Surroundings) -> Option<Label> {
    let label = RULES.iter().find_map(|rule| reader.attempt(|it| rule(it, around)))?;
    reader.skip_while(closes_a_label);
    Some(label)
}

fn closes_a_label(kind: Kind) -> bool {
    kind.is_punctuation() || matches!(kind, Close | Ellipsis | Pipe)
}

fn is_any(reader: Atoms<'_>, words: &[&str]) -> bool {
    words.iter().any(|word| reader.next_is(word))
}

fn is_closed(reader: Atoms<'_>) -> bool {
    reader.is_done() || (closes_a_label(reader.peek()) && reader.peek() != Comma)
}

/// `Then`, `Directly into`, `Buy-in with`, `Cash-out`, `Or`.
fn sequence(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    reader.eat(Ellipsis);
    let start = *reader;
    let label = match reader.bump()?.kind {
        Then => Label::Then,
        BuyIn => Label::BuyIn,
        CashOut => Label::CashOut,
        Or => Label::Or,
        Instruction
            if start.next_is("finish")
                && reader.eat(With)
                && matches!(reader.peek(), Number | A) =>
        {
            Label::CashOut
        }
        _ => return None,
    };
    reader.attempt(|it| {
        it.skip_while(Kind::is_punctuation);
        teams::doers(it)
    });
    reader.attempt(|reader| {
        reader.eat(Comma);
        let says_no_more = reader.eat(Complete) && is_closed(*reader);
        require(says_no_more || (reader.eat_any(&[With, Of]) && reader.peek() == Number))
    });
    Some(label)
}

/// The `w/` of `w/ 200m jog` and `with 2 min rest`, at the start of a row.
fn recovery(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    let is_a_rest = reader.unpunctuated().wholly(rest::timed).is_some();
    require(reader.previous() == LineEnd && reader.eat(With))?;
    (is_a_rest || phrase::is_a_recovery(*reader) || is_any(*reader, &["walk", "jog"]))
        .then_some(Label::With)
}

/// `Odd:`, `Even minutes:`, `Min 1:`, `M1:`, `1:`, `2nd minute:`.
fn slot(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    let slot = if reader.eat(Minutes) {
        reader.eat(Dot);
        reader.count()?
    } else if let Some(slot) = reader.attempt(short_slot) {
        slot
    } else if let Some(&Figure::Ordinal(slot)) = reader.figure() {
        reader.bump();
        reader.need(Minutes).map(|()| slot)?
    } else {
        let slot = if reader.eat(Odd) { 1 } else { reader.need(Even).map(|()| 2)? };
        reader.eat_any(&[Minutes, Rounds, Intervals]);
        slot
    };
    (reader.peek() == Number || is_closed(*reader)).then_some(Label::Slot(slot))
}

fn short_slot(reader: &mut Atoms<'_>) -> Option<u32> {
    require(reader.previous() == LineEnd && !proportion::opens_a_rest(*reader))?;
    _ = reader.is_glued_at(1) && reader.eat(M);
    let slot = reader.count().filter(|it| (1..60).contains(it))?;
    (reader.peek() == Colon && reader.is_glued() && !matches!(reader.peek_at(1), LineEnd))
        .then_some(slot)
}

/// `Part A`, `Block 2`, `A)`, `B.`, `C1:`.
fn part(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    if reader.eat(Part) {
        return identifier(reader).map(|()| Label::Part);
    }
    letter(reader)?;
    is_marked(*reader).then_some(Label::Part)
}

/// `A1.` and `A2.`, or `1a)` and `1b)`, which take turns as parts do not.
fn superset(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    if reader.peek() == Sets && reader.written().to_ascii_lowercase().starts_with("super") {
        reader.bump();
        reader.attempt(identifier);
        return (reader.unpunctuated().is_done()).then_some(Label::SupersetHeading);
    }
    let digit =
        |it: &mut Atoms<'_>| it.count().filter(|it| (1..=9).contains(it)).map(|it| it as u8);
    let (first, second): (Mark, Mark) =
        if reader.peek() == Number { (digit, letter) } else { (letter, digit) };
    let group = first(reader)?;
    require(reader.is_glued())?;
    second(reader)?;
    (is_marked(*reader)
        || (group > 9 && !reader.is_glued() && matches!(reader.peek(), Other | Dash)))
    .then_some(Label::Superset(group))
}

type Mark = fn(&mut Atoms<'_>) -> Option<u8>;

fn letter(reader: &mut Atoms<'_>) -> Option<u8> {
    let &[letter @ (b'A'..=b'E' | b'a'..=b'e')] = reader.written().as_bytes() else { return None };
    reader.bump().map(|_| letter.to_ascii_lowercase())
}

/// Whether a mark closes the letter or the digit before it.
fn is_marked(reader: Atoms<'_>) -> bool {
    matches!(reader.peek(), Close | Dot | Colon) && !reader.is_glued_at(1)
}

/// `A`, `2`, `II`, `two` or `18.2a`.
fn identifier(reader: &mut Atoms<'_>) -> Option<()> {
    reader.eat(Hash);
    let is_letters = reader.written().bytes().all(|it| it.is_ascii_alphabetic());
    let is_short = matches!(reader.written().len(), 1..=2) && is_letters || reader.next_is("iii");
    require(is_short || reader.figure().is_some_and(Figure::is_bare))?;
    let is_a_number = reader.bump()?.kind == Number;
    reader.advance(usize::from(
        is_a_number
            && reader.is_glued()
            && reader.written().len() == 1
            && reader.peek().is_word()
            && reader.peek() != X,
    ));
    Some(())
}

/// `Round 1:`
fn round(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    require(matches!(reader.peek(), Rounds | Sets))?;
    // `Round 2: 155 lb` is a line of loads.
    require(reader.unpunctuated().wholly(loads::standards).is_none())?;
    reader.bump();
    reader.count()?;
    is_closed(*reader).then_some(Label::Round)
}

/// `Fitness:`, `Group B:`, `L2:`
fn plain_level(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    if is_any(*reader, PLAIN_LEVELS) {
        reader.bump();
    } else {
        require(reader.eat_word("group") || (reader.is_glued_at(1) && reader.eat_word("l")))?;
        identifier(reader)?;
    }
    require(is_closed(*reader))?;
    is_before_version(*reader, false).then_some(Label::Level)
}

/// `Rx:`, `MASTERS WOMEN`, `Option B`: alone on a line, or before a header, steps or loads.
fn level(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    let is_near =
        |it: Atoms<'_>| matches!(it.peek(), Level | Rx | Men | Women) || it.next_is("option");
    require(
        reader
            .kinds()
            .take(LONGEST_LABEL + 2)
            .any(|it| matches!(it, Level | Rx | Men | Women | Scale)),
    )?;
    let start = *reader;
    let mut words = reader.take_until(|it| it.at() > start.at() + LONGEST_LABEL || is_closed(it));
    require(is_closed(*reader) && start.peek().is_word() && !words.names_a_movement())?;
    // `Freedom (Rx)`
    let names_a_level = words
        .places()
        .any(|it| is_near(it) || (it.peek(), it.peek_at(1), it.peek_at(2)) == (Open, Rx, Close));
    let is_in_a_name = |it: &Atom| match it.figure() {
        Some(figure) => figure.is_bare(),
        None => {
            it.kind == Level
                || it.significance() <= Significance::Word
                || matches!(it.kind, Men | Women)
        }
    };
    require(
        names_a_level
            && words.rest().iter().all(is_in_a_name)
            && words.kinds().all(|it| !matches!(it, Talk | Cue | Use | Calories | Load))
            && !start.next_is("includes"),
    )?;
    // A bare `Option:` introduces advice.
    require(!words.eat_word("option") || !words.is_done())?;
    let is_a_division = reader.since(start).kinds().all(|it| it != Level && it != Scale)
        && reader.since(start).kinds().any(|it| matches!(it, Men | Women));
    is_before_version(*reader, is_a_division).then_some(Label::Level)
}

/// Whether what follows a label is nothing, a loop, or else loads or steps that are not `of_division`.
fn is_before_version(mut after: Atoms<'_>, of_division: bool) -> bool {
    after.skip_while(closes_a_label);
    let is_work = || {
        let list = steps::steps(after, Standing::Line);
        after.wholly(loads::labelled_standards).is_some()
            || list.is_some_and(|it| {
                it.exercises().all(|it| it.has_work() && it.description.is_known())
            })
    };
    after.is_done()
        || opens_a_loop(after)
        || (!of_division && after.rest().len() <= loads::LONGEST_LINE && is_work())
}

/// `Strength:`, `Hero WOD`, `WARM UP 5MIN`, `Metcon (12 min)`.
fn section(reader: &mut Atoms<'_>, around: Surroundings) -> Option<Label> {
    let start = *reader;
    let is_in_a_name = |kind| {
        matches!(
            kind,
            Section | Unscored | Occasion | Other | Common | Work | And | Slash | Limb | Rx
        )
    };
    let is_in_it = |it: &Atoms<'_>| {
        !it.peek().opens_brackets()
            && (is_in_a_name(it.peek()) || is_any(*it, &["superset", "supersets"]))
    };
    reader.advance(reader.places().take(LONGEST_LABEL).take_while(is_in_it).count());
    let words = reader.since(start);
    // These are steps too, unless a colon or capitals set them off.
    let is_set_off = reader.peek() == Colon
        || (reader.is_done() && !start.written().contains(char::is_lowercase));
    let is_a_heading = words.rest().len() == 1
        && is_set_off
        && around.is_followed
        && is_any(start, PLAIN_HEADINGS);
    require(
        (is_a_heading || words.kinds().any(|kind| kind == Section))
            && !(words.next_is("section") && reader.peek() == OpenNote),
    )?;
    require(is_a_heading || !words.names_a_movement())?;
    reader.attempt(|it| identifier(it).filter(|()| is_closed(*it)));
    let is_marked = around.is_set_off
        || around.has_children
        || reader.peek() == Colon
        || opens_a_loop(*reader)
        || (around.is_followed && words.rest().len() == 1 && is_any(start, SURE_HEADINGS));
    let planned = reader.attempt(planned_time);
    // In a list, `Abs` and `Abs 30s` are steps.
    require(is_marked || planned.is_some())?;
    // `Metcon (Time)` says what to log.
    let is_logged = |it: Atoms<'_>| {
        matches!(it.peek(), Time | Load | Reps | Rounds | Calories | And | Plus | Dash)
            || is_any(it, &["no", "measure", "distance"])
            || (it.peek(), it.peek_at(1)) == (Amrap, Dash)
    };
    reader.attempt(|it| it.bracketed().filter(|inside| inside.places().all(is_logged)));
    // With nothing below it, `Cool down 10 min` is a step too.
    require(planned.is_none() || around.is_followed || !reader.is_done())?;
    (is_closed(*reader) || opens_a_loop(*reader)).then_some(Label::Section(planned))
}

/// The time set aside for a section, which ends its heading.
fn planned_time(reader: &mut Atoms<'_>) -> Option<Millis> {
    let length = |reader: &mut Atoms<'_>| {
        reader.take(|figure| match *figure {
            Figure::TimeRange(shortest) => Some(shortest),
            _ => figure.time(),
        })
    };
    reader.eat_any(&[Colon, Dash]);
    let planned = match reader.bracketed() {
        Some(inside) => inside.unpunctuated().wholly(length),
        None => length(reader),
    };
    let ends_heading = reader.peek() == Colon || reader.unpunctuated().is_done();
    planned.filter(|&length| ends_heading && length >= SHORTEST_SECTION)
}

fn opens_a_loop(mut reader: Atoms<'_>) -> bool {
    let header = header::header(&mut reader, header::Setting::default());
    header.is_some_and(|it| {
        it.count().is_some() || it.is_clocked() || it.goal().is_some() || it.scheme().is_some()
    })
}
