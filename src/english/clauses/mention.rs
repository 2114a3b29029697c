//! One amount beside a name, with the small word or sign that ties it on.

use super::field::Field;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::program::{Amount, LengthUnit, LoadUnit, Value};

static MAX_REPS: Figure = Figure::Quantity(Value::Open, Unit::Reps);
static MAX_CALORIES: Figure = Figure::Quantity(Value::Open, Unit::Calories);
static MAX_DISTANCE: Figure = Figure::Quantity(Value::Open, Unit::Length(LengthUnit::Meters));
static BODYWEIGHT: Figure =
    Figure::Quantity(Value::Exactly(Amount::ONE), Unit::Load(LoadUnit::Bodyweight));

/// A figure, and how it stands to the name.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub figure: &'a Figure,
    /// The small word or mark that ties it on: `@`, `with`, `to`, `x`.
    pub tie: Option<Kind>,
    /// It comes before the name.
    pub leads: bool,
    /// It stands apart, in brackets or after a comma.
    pub is_an_aside: bool,
    /// The `2` of `2x` before a load.
    pub implements: Option<u32>,
    pub written: Atoms<'a>,
}

/// Takes the next amount of a phrase, which has had the `earlier` ones.
pub fn mention<'a>(
    reader: &mut Atoms<'a>,
    is_after_name: bool,
    earlier: impl Iterator<Item = Mention<'a>> + Clone,
) -> Option<Mention<'a>> {
    let start = *reader;
    reader.attempt(|it| weights(it, is_after_name)).or_else(|| {
        let is_first = earlier.clone().next().is_none();
        let (figure, tie) = (reader.attempt(|it| max_effort(it, is_after_name, earlier)))
            .or_else(|| reader.attempt(|it| amount(it, is_after_name, is_first)))?;
        let (leads, written) = (!is_after_name, reader.since(start));
        Some(Mention { figure, tie, leads, is_an_aside: false, implements: None, written })
    })
}

/// `1x15kg`, `@ 2x50`, `@-20`: a load whose sign is no part of its figure.
fn weights<'a>(reader: &mut Atoms<'a>, is_after_name: bool) -> Option<Mention<'a>> {
    let start = *reader;
    let is_tied = reader.eat(At);
    let is_negative = is_tied && reader.is_glued_at(1) && reader.eat(Dash);
    let implements = match is_negative {
        true => None,
        false => Some(reader.count().filter(|it| matches!(it, 1 | 2) && reader.eat(X))?),
    };
    let figure = reader.bump()?.figure()?;
    let Field::Load(load) = Field::load(figure.first())? else { return None };
    let is_plain = !matches!(figure, Figure::TwoWeights(..)) && load.unit != LoadUnit::Percent;
    require(is_plain && (is_tied || (is_after_name && load.unit != LoadUnit::Unstated)))?;
    let tie = if is_negative { Some(Dash) } else { is_tied.then_some(At) };
    Some(Mention {
        figure,
        tie,
        leads: !is_after_name,
        is_an_aside: false,
        implements,
        written: reader.since(start),
    })
}

/// `Max`, `Max reps of`, `Max-calorie`, and after the name `for reps` or `for distance`.
fn max_effort<'a>(
    reader: &mut Atoms<'a>,
    is_after_name: bool,
    mut earlier: impl Iterator<Item = Mention<'a>>,
) -> Option<(&'a Figure, Option<Kind>)> {
    let has_for = reader.eat_any(&[For, X]);
    // As a count of reps, `AMRAP` is as many as possible.
    if has_for && reader.previous() == X && reader.eat(Amrap) {
        return Some((&MAX_REPS, None));
    }
    let has_max = reader.eat(Max);
    require(has_for || has_max)?;
    require(!earlier.any(|it| Field::of(it.figure).is_some_and(Field::is_fixed_count)))?;
    reader.eat(Dash);
    let is_effort = reader.eat(Effort);
    if reader.eat(Calories) {
        return Some((&MAX_CALORIES, None));
    }
    if reader.eat_word("distance") || reader.eat(Length(LengthUnit::Meters)) {
        return Some((&MAX_DISTANCE, None));
    }
    let is_held = |it: &mut Atoms<'_>| {
        require(has_max && (it.eat(Time) || it.eat_word("duration")))?;
        it.eat_any(&[Of, In]);
        require(if is_after_name { it.is_done() } else { it.describe_ahead().is_a_hold() })
    };
    if reader.attempt(is_held).is_some() {
        return Some((&MAX_REPS, None));
    }
    let is_counted = reader.eat_any(&[Reps, Sets]) || reader.eat_word("number");
    let uncounted = ["duration", "time", "height", "load", "weight", "hold"];
    let is_uncounted = uncounted.iter().any(|word| reader.next_is(word));
    let leads_the_name = has_max && !is_after_name && !reader.is_done();
    (is_counted || (leads_the_name && (is_effort || !is_uncounted))).then_some((&MAX_REPS, None))
}

/// A figure with the small word that ties it to the name: `@ 80%`, `with a 45-lb`, `x 10`.
fn amount<'a>(
    reader: &mut Atoms<'a>,
    is_after_name: bool,
    is_first: bool,
) -> Option<(&'a Figure, Option<Kind>)> {
    let mut tie = match reader.peek() {
        tie @ (At | Hash | With | To | X) => Some(tie),
        tie @ (For | In | Use | Colon) if is_after_name => Some(tie),
        // `400m in 90 sec`
        In if !is_first => Some(In),
        tie @ (Dash | Slash | Plus) if is_after_name && !reader.is_tight() => Some(tie),
        _ => None,
    };
    if tie.is_some() {
        reader.bump();
        reader.eat(A);
        if reader.eat(Weight(LoadUnit::Bodyweight)) {
            return Some((&BODYWEIGHT, tie));
        }
    }
    let is_in_a_word =
        is_after_name && tie.is_none() && reader.is_glued() && reader.previous().is_word();
    let is_spelled = reader.written().starts_with(char::is_alphabetic);
    let figure = reader.bump()?.figure()?;
    if matches!(figure, Figure::Quantity(Value::Open, _)) {
        return Some((figure, tie));
    } else if !figure.is_bare() {
        let is_in_a_code = is_in_a_word && reader.taken().iter().nth_back(1)?.bytes().len() < 3;
        return (!is_in_a_code
            && (Field::of(figure).is_some() || is_odd_amount(figure) || is_after_name))
            .then_some((figure, tie));
    }
    if reader.peek_at(1) != Number && reader.eat(X) {
        tie = Some(X);
    }
    let is_an_amount = match (tie, is_after_name) {
        (Some(X | At | Hash), _) => !is_spelled,
        (Some(With), true) => matches!(reader.peek(), LineEnd | Comma | Dot),
        // `2-for-1` and `1st` begin a name, and so does the `two` of `10 two hand swings`.
        (None, false) => {
            let begins_a_word = reader.peek() == Dash && reader.is_tight();
            let is_second = is_spelled && !is_first;
            !begins_a_word && !is_second && (Field::of(figure).is_some() || reader.is_done())
        }
        (None | Some(Colon | Dash), true) => {
            let is_last =
                matches!(reader.peek(), LineEnd | Comma | Open | Pipe | Dot | At | Or | Gauge);
            is_last && !is_in_a_word && !is_spelled
        }
        _ => false,
    };
    // `10/side` counts as written, as `10 each side` does.
    is_an_amount.then_some((figure, tie))
}

/// Whether `figure` is an amount, though no one field can hold it: `10|20lb`, `2.5 cal`.
fn is_odd_amount(figure: &Figure) -> bool {
    matches!(figure, Figure::Choice(_) | Figure::Quantity(..) | Figure::List(_) | Figure::Unread)
        || matches!(figure, Figure::Series(..) | Figure::Plurals(_))
}
