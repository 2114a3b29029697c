//! What follows an `@`: a load, or a target such as `RPE 8`.

use super::line::{Error, Line};
use super::{amounts, figures, names, plain};
use crate::lex::figures::Unit;
use crate::lex::kind::Kind::{self, *};
use crate::program::{Length, LengthUnit, Movement, Pace};
use crate::reading::Mistake;

/// Gives `movement` what the `@` that comes next ties to it.
pub fn tied(line: &mut Line<'_>, movement: &mut Movement) -> Result<(), Error> {
    let start = **line;
    line.bump();
    let mut after_band = **line;
    after_band.skip_while(|kind| matches!(kind, Number | Dash));
    let is_a_band = line.peek() == Number && after_band.is_one_of("watts|bpm|rpm");
    let effort = line.attempt(plain::effort).map(|it| names::spelled(it));
    let is_a_load = amounts::opens_assistance(**line) || figures::opens_a_value(**line);
    if is_a_load && effort.is_none() && !is_a_band && !figures::opens_a_time(**line) {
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
    } else if line.eat_word("rpe") {
        let band = band(line, figures::amount)?;
        line.fill(&mut targets.rpe, band, start)
    } else if is_a_band {
        let band = band(line, figures::whole)?;
        let place = match (line.eat_word("watts"), line.eat_word("bpm")) {
            (true, false) => &mut targets.power,
            (false, true) => &mut targets.heart_rate,
            (false, false) if line.eat_word("rpm") => &mut targets.cadence,
            _ => return Err(line.error_since(start, Mistake::BadTarget)),
        };
        line.fill(place, band, start)
    } else {
        line.check(figures::opens_a_time(**line), Mistake::BadTarget)?;
        let pace = Pace::new(band(line, figures::time)?, per_length(line)?);
        match line.eat_word("pace") {
            true => line.fill(&mut targets.pace, pace, start),
            false => Err(line.error_since(start, Mistake::BadTarget)),
        }
    }
}

/// One value, or a range of them.
fn band<T: Copy>(
    line: &mut Line<'_>,
    bound: fn(&mut Line<'_>) -> Result<T, Error>,
) -> Result<[T; 2], Error> {
    let low = bound(line)?;
    Ok([low, if line.is_tight() && line.eat(Dash) { bound(line)? } else { low }])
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
