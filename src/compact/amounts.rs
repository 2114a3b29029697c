//! The amounts that stand beside a name: its time, reps, calories, distance, height and load.

use alloc::vec::Vec;

use super::figures;
use super::line::{Error, Line};
use crate::lex::Tokens;
use crate::lex::figures::Unit;
use crate::lex::kind::Kind::*;
use crate::program::{Amount, LoadUnit, Movement, Progression, Quantity, Value};
use crate::reading::Mistake;

type Later<T> = Option<Progression<Value<T>, T>>;

/// Whether an [`amount`] comes next.
pub fn opens(line: Tokens<'_>) -> bool {
    figures::opens_a_value(line) || figures::opens_a_timer(line)
}

/// Gives `movement` the amount that comes next. Only one that `leads` the name may be reps.
pub fn amount(line: &mut Line<'_>, movement: &mut Movement, leads: bool) -> Result<(), Error> {
    let start = **line;
    if leads && (start.peek(), start.peek_at(1)) == (Number, Other) && !start.is_glued_at(1) {
        // Most amounts are bare reps, which are spared the other rules.
        let reps = figures::whole(line)?;
        return line.fill(&mut movement.reps, Value::Exactly(reps), start);
    } else if figures::opens_a_timer(start) {
        let timer = figures::timer(line)?;
        if let Some(later) = figures::later(line, figures::time, figures::time)? {
            movement.by_round.get_or_insert_default().time = Some(later);
        }
        line.plain_if(|| leads && !movement.has_quantity());
        return line.fill(&mut movement.timer, timer, start);
    } else if opens_two_weights(start) {
        // To English, a step that opens with `2x` is sets.
        line.plain_if(|| !leads);
        return load(line, movement, false);
    }
    let (first, later) = series(line)?;
    let count = |line: &Line<'_>| {
        whole(first, later.as_ref()).ok_or_else(|| line.error_since(start, Mistake::NotWhole))
    };
    match figures::unit(line) {
        Unit::Load(unit) => {
            let follows_reps = matches!(movement.reps, Some(Value::Exactly(_)));
            line.plain_if(|| !leads || (unit.is_a_weight() && follows_reps));
            put_load(line, movement, Quantity::new(first, unit), later, start)
        }
        Unit::Length(unit) if unit.is_for_heights() && later.is_none() => {
            line.fill(&mut movement.height, Quantity::new(first, unit), start)
        }
        Unit::Length(unit) => {
            if later.is_some() {
                movement.by_round.get_or_insert_default().distance = later;
            }
            line.fill(&mut movement.distance, Quantity::new(first, unit), start)
        }
        Unit::Calories => {
            let (first, later) = count(line)?;
            if later.is_some() {
                movement.by_round.get_or_insert_default().calories = later;
            }
            line.fill(&mut movement.calories, first, start)
        }
        _ if line.is_glued() && !matches!(line.peek(), Comma | Pipe) => {
            Err(line.error_since(start, Mistake::DigitInName))
        }
        _ if !leads => Err(line.error_since(start, Mistake::RepsAfterName)),
        _ => {
            let (first, later) = count(line)?;
            if later.is_some() {
                movement.by_round.get_or_insert_default().reps = later;
            }
            line.fill(&mut movement.reps, first, start)
        }
    }
}

/// `to 10ft`
pub fn height(line: &mut Line<'_>, movement: &mut Movement) -> Result<(), Error> {
    let start = **line;
    line.bump();
    match (figures::value(line)?, figures::unit(line)) {
        (value, Unit::Length(unit)) => {
            line.plain_if(|| start.previous() != Number);
            line.fill(&mut movement.height, Quantity::new(value, unit), start)
        }
        _ => Err(line.error_since(start, Mistake::DigitInName)),
    }
}

/// Whether the minus of `-20kg` comes next.
pub fn opens_assistance(mut line: Tokens<'_>) -> bool {
    line.eat(Dash) && line.is_glued() && figures::opens_a_value(line)
}

/// Whether the `2x` of `2x50lb` comes next.
pub fn opens_two_weights(line: Tokens<'_>) -> bool {
    line.peek_at(1) == X && line.written() == "2" && line.is_glued_at(1) && line.is_glued_at(2)
}

/// `95lb`, `2x50lb` or `-20kg`. One that `is_tied` on by `@` needs no unit.
pub fn load(line: &mut Line<'_>, movement: &mut Movement, is_tied: bool) -> Result<(), Error> {
    let start = **line;
    if opens_two_weights(start) {
        line.advance(2);
        movement.loading.get_or_insert_default().implements = 2;
    } else if line.eat(Dash) {
        movement.loading.get_or_insert_default().assisted = true;
    }
    let (first, later) = series(line)?;
    let unit = match figures::unit(line) {
        Unit::Load(unit) => unit,
        Unit::None if is_tied => LoadUnit::Unstated,
        _ => return Err(line.error_since(start, Mistake::NeedsLoad)),
    };
    put_load(line, movement, Quantity::new(first, unit), later, start)
}

fn put_load<'a>(
    line: &Line<'a>,
    movement: &mut Movement,
    load: Quantity<LoadUnit>,
    later: Later<Amount>,
    start: Tokens<'a>,
) -> Result<(), Error> {
    if later.is_some() {
        movement.by_round.get_or_insert_default().load = later;
    }
    line.fill(&mut movement.load, load, start)
}

fn series(line: &mut Line<'_>) -> Result<(Value<Amount>, Later<Amount>), Error> {
    Ok((figures::value(line)?, figures::later(line, figures::value, figures::amount)?))
}

/// A series as whole numbers, unless any has a fraction.
fn whole(
    first: Value<Amount>,
    later: Option<&Progression<Value<Amount>, Amount>>,
) -> Option<(Value<u32>, Later<u32>)> {
    let whole = |value: &Value<Amount>| value.try_map(Amount::whole);
    let later = match later {
        None => None,
        Some(Progression::Add(step)) => Some(Progression::Add(step.whole()?)),
        Some(Progression::Then(list)) => {
            Some(Progression::Then(list.iter().map(whole).collect::<Option<Vec<_>>>()?))
        }
    };
    Some((whole(&first)?, later))
}
