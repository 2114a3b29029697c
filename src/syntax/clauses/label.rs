//! What may stand before a line's content: `Then,`, `Buy-in:`, `Part A:`, `Odd:`, `WARM UP 5MIN`.

use super::line::{Label, Surroundings};
use super::{header, loads};
use crate::program::Millis;
use crate::syntax::atoms::{Atoms, Figure};
use crate::syntax::kind::Kind::{self, *};
use crate::syntax::reader::require;

/// A label of more words than this is a sentence.
pub const LONGEST_LABEL: usize = 4;

/// No section is planned to be shorter.
pub const SHORTEST_SECTION: Millis = Millis::from_secs(3 * 60);

type Rule = fn(&mut Atoms<'_>, Surroundings) -> Option<Label>;

const RULES: [Rule; 6] = [sequence, slot, part, round, level, section];

/// Takes a label, with the marks that close it.
pub fn label(reader: &mut Atoms<'_>, around: Surroundings) -> Option<Label> {
    let label = RULES.iter().find_map(|rule| reader.attempt(|it| rule(it, around)))?;
    reader.skip_while(closes_a_label);
    Some(label)
}

fn closes_a_label(kind: Kind) -> bool {
    kind.is_punctuation() || matches!(kind, Close | Ellipsis | Pipe)
}

fn is_closed(reader: Atoms<'_>) -> bool {
    reader.is_done() || (closes_a_label(reader.peek()) && reader.peek() != Comma)
}

/// `Then`, `Directly into`, `Buy-in with`, `Cash-out`, `Or`.
fn sequence(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    reader.eat(Ellipsis);
    let label = match reader.bump()?.kind {
        Then => Label::Then,
        BuyIn => Label::BuyIn,
        CashOut => Label::CashOut,
        Or => Label::Or,
        _ => return None,
    };
    reader.attempt(|reader| {
        reader.eat(Comma);
        let says_no_more = reader.eat(Complete) && is_closed(*reader);
        require(says_no_more || (reader.eat_any(&[With, Of]) && reader.peek() == Number))
    });
    Some(label)
}

/// `Odd:`, `Even minutes:`, `Min 1:`, `2nd minute:`.
fn slot(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    let slot = if reader.eat(Minutes) {
        reader.eat(Dot);
        reader.count()?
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

/// `Part A`, `Block 2`, `A)`, `B.`, `C1:`.
fn part(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    if reader.eat(Part) {
        return identifier(reader).map(|()| Label::Part);
    }
    require(matches!(reader.written().as_bytes(), [b'A'..=b'E' | b'a'..=b'e']))?;
    reader.bump();
    // `A1` and `A2` take turns, which parts do not.
    let is_in_a_superset = reader.is_glued() && reader.count().is_some();
    let is_closed = matches!(reader.peek(), Close | Dot | Colon) && !reader.is_glued_at(1);
    is_closed.then_some(if is_in_a_superset { Label::Superset } else { Label::Part })
}

/// `A`, `2`, `II`, `two` or `18.2a`.
fn identifier(reader: &mut Atoms<'_>) -> Option<()> {
    reader.eat(Hash);
    let is_letters = reader.written().bytes().all(|it| it.is_ascii_alphabetic());
    let is_short = matches!(reader.written().len(), 1..=2) && is_letters || reader.next_is("iii");
    require(is_short || reader.figure().is_some_and(Figure::is_bare))?;
    let is_a_number = reader.bump()?.kind == Number;
    reader.advance(usize::from(
        is_a_number && reader.is_glued() && reader.written().len() == 1 && reader.peek().is_word(),
    ));
    Some(())
}

/// `Round 1:`
fn round(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    reader.need_any(&[Rounds, Sets])?;
    reader.count()?;
    let mut after = *reader;
    after.skip_while(closes_a_label);
    // `Round 2: 155 lb` changes a load from round to round, which a program cannot.
    (is_closed(*reader) && after.wholly(loads::standards).is_none()).then_some(Label::Round)
}

/// `Scaled:`, `MASTERS WOMEN`, `Option B`, alone on a line or before a header.
fn level(reader: &mut Atoms<'_>, _: Surroundings) -> Option<Label> {
    if reader.next_is("option") {
        reader.bump();
        identifier(reader)?;
        return is_closed(*reader).then_some(Label::Level);
    }
    let start = *reader;
    let words = reader.take_until(|it| it.at() > start.at() + LONGEST_LABEL || is_closed(it));
    let names_a_level = words.kinds().any(|kind| matches!(kind, Level | Men | Women));
    let is_only_words = words.rest().iter().all(|it| it.figure().is_none_or(Figure::is_bare));
    let mut after = *reader;
    after.skip_while(closes_a_label);
    require(names_a_level && is_only_words && is_closed(*reader) && !words.names_a_movement())?;
    (after.is_done() || opens_a_loop(after)).then_some(Label::Level)
}

/// `Strength:`, `Hero WOD`, `WARM UP 5MIN`, `Metcon (12 min)`, `Rx:`.
fn section(reader: &mut Atoms<'_>, around: Surroundings) -> Option<Label> {
    let start = *reader;
    let is_in_a_name = |kind| {
        matches!(
            kind,
            Section | Unscored | Occasion | Other | Common | Work | And | Slash | Limb | Rx
        )
    };
    reader.advance(reader.kinds().take(LONGEST_LABEL).take_while(|&it| is_in_a_name(it)).count());
    let words = reader.since(start);
    let is_rx = words.kinds().eq([Rx]) && reader.unpunctuated().is_done();
    require(is_rx || words.kinds().any(|kind| matches!(kind, Section | Unscored)))?;
    require(!words.names_a_movement())?;
    reader.attempt(|it| identifier(it).filter(|()| is_closed(*it)));
    let is_marked =
        around.is_set_off || around.has_children || reader.peek() == Colon || opens_a_loop(*reader);
    let planned = reader.attempt(planned_time);
    // In a list, `Abs` and `Abs 30s` are steps.
    require(is_marked || planned.is_some())?;
    // `Metcon (Time)` says what to log.
    let is_logged = |kind| matches!(kind, Time | Load | Reps | Rounds | Calories | And | Plus);
    reader.attempt(|it| it.bracketed().filter(|inside| inside.kinds().all(is_logged)));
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
