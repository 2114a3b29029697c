//! What follows an `@`: a load, or a target such as `RPE 8`.

use super::line::{Error, Line};
use super::{amounts, figures, names, plain};
use crate::lex::figures::Unit;
use crate::lex::kind::Kind::{self, *};
use crate::lex::{Lexer, Tokens};
use crate::program::{Amount, Gauge, Length, LengthUnit, Movement, Targets};
use crate::reading::Mistake;

/// Gives `movement` what the `@` that comes next ties to it.
pub fn tied(line: &mut Line<'_>, movement: &mut Movement) -> Result<(), Error> {
    let start = **line;
    line.bump();
    let mut after_numbers = **line;
    after_numbers.skip_while(|kind| matches!(kind, Number | Dash | To));
    let has_gauge = line.peek() == Number && gauge(&mut after_numbers).is_some();
    let effort = line.attempt(plain::effort).map(|it| names::spelled(it));
    let is_a_load = amounts::opens_assistance(**line) || figures::opens_a_value(**line);
    if is_a_load && effort.is_none() && !has_gauge && !figures::opens_a_time(**line) {
        return amounts::load(line, movement, true);
    }
    let targets = movement.targets.get_or_insert_default();
    if let Some(effort) = effort.or_else(|| names::literal(line)) {
        line.fill(&mut targets.effort, effort, start)
    } else if line.eat_word("tempo") {
        let first = **line;
        line.bump();
        while line.is_glued() && (line.peek() == Number || line.peek().is_word()) {
            line.bump();
        }
        line.fill(&mut targets.tempo, line.since(first).source().to_ascii_uppercase(), start)
    } else {
        measured(line, targets, start)
    }
}

/// `RPE 7-8`, `under 150 bpm`, `220 to 140 watts`, `8:00/mi pace`. The `@` is at `start`.
fn measured<'a>(
    line: &mut Line<'a>,
    targets: &mut Targets,
    start: Tokens<'a>,
) -> Result<(), Error> {
    let is_upper = line.eat_word("under");
    let is_lower = !is_upper && line.eat_word("over");
    let (is_rpe, is_pace) = (line.eat_word("rpe"), figures::opens_a_time(**line));
    line.check(is_rpe || is_pace || line.peek() == Number, Mistake::BadTarget)?;
    let end = |line: &mut Line<'_>| match is_pace {
        true => figures::time(line).map(|it| Amount::at_most(it.as_millis().into())),
        false => figures::amount(line),
    };
    let first = end(line)?;
    let is_a_ramp = line.eat(To);
    let ends =
        [first, if is_a_ramp || (line.is_tight() && line.eat(Dash)) { end(line)? } else { first }];
    let per = if is_pace { per_length(line)? } else { None };
    let gauge = if is_rpe { Some(Gauge::Rpe) } else { gauge(line) };
    let gauge =
        gauge.filter(|&it| (it == Gauge::Pace) == is_pace && (is_a_ramp || ends.is_sorted()));
    let gauge = gauge.ok_or_else(|| line.error_since(start, Mistake::BadTarget))?;
    line.fill(&mut targets.range(gauge), ends, start)?;
    let is_set =
        targets.set(gauge, ends).is_some() && (!is_a_ramp || targets.ramp(gauge, ends).is_some());
    targets.pace.iter_mut().filter(|_| is_pace).for_each(|pace| pace.per = per);
    match (is_set, is_upper, is_lower) {
        (false, ..) => Err(line.error_since(start, Mistake::BadTarget)),
        (_, true, _) => line.fill(&mut targets.at_most, gauge, start),
        (_, _, true) => line.fill(&mut targets.at_least, gauge, start),
        _ => Ok(()),
    }
}

/// Takes what follows the numbers of a gauge, such as `watts` or `% FTP`.
fn gauge(line: &mut Tokens<'_>) -> Option<Gauge> {
    Gauge::ALL[1..].iter().find_map(|&(gauge, unit)| {
        line.attempt(|it| {
            Lexer::new(unit).all(|word| it.eat_word(&unit[word.bytes()])).then_some(gauge)
        })
    })
}

/// The `/mi` or `/500m` of a pace, if it has one.
fn per_length(line: &mut Line<'_>) -> Result<Option<Length>, Error> {
    if !(line.is_tight() && line.eat(Slash)) {
        return Ok(None);
    }
    if let Kind::Length(unit @ (LengthUnit::Kilometers | LengthUnit::Miles)) = line.peek() {
        return Ok(line.bump().map(|_| Length::new(1, unit)));
    }
    match (figures::amount(line)?, figures::unit(line)) {
        (amount, Unit::Length(unit)) => Ok(Some(Length::new(amount, unit))),
        _ => Err(line.error(Mistake::BadTarget)),
    }
}
