//! A value and its unit: `400m`, `95/65 lb`, `2x50#`, `6-10`, `10|20kg`, `?lb`, `1.5 x bodyweight`.

use alloc::vec::Vec;

use super::{number, time};
use crate::program::{
    Amount, Division, LengthUnit, LoadUnit, Millis, Movement, Quantity, Timer, Value, limits,
};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word;

/// One quantity of a movement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amounted {
    /// A number with no unit.
    Bare(Value<Amount>),
    Reps(Value<Amount>),
    Calories(Value<Amount>),
    Length(Quantity<LengthUnit>),
    Height(Quantity<LengthUnit>),
    Load(Quantity<LoadUnit>),
    Timer(Timer),
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub first: Amounted,
    /// The rest of a choice such as `10|20|30lb`.
    pub others: Vec<Amounted>,
    /// Whether the value loses something of what was written, such as the two of `2x50lb`.
    pub is_abridged: bool,
}

impl From<Amounted> for Reading {
    fn from(first: Amounted) -> Self {
        Self { first, others: Vec::new(), is_abridged: false }
    }
}

#[derive(Clone, Copy)]
enum Unit {
    None,
    Reps,
    Calories,
    Length(LengthUnit),
    Load(LoadUnit),
    /// `40% BW`
    PercentOfBodyweight,
}

/// Whether a quantity could begin with `kind`.
pub fn may_start(kind: Kind) -> bool {
    number::may_start(kind)
        || matches!(kind, Kind::Question | Kind::Colon | Kind::Star | Kind::Caret)
        || matches!(kind, Kind::Word(Word::Men | Word::Women))
}

/// Any quantity.
pub fn any(reader: &mut Reader<'_>) -> Option<Reading> {
    use Word::{Calories, Gear, Length, Manner, Move, Other, Weight};
    // Most numbers show by the token after them that they are no time and have no factor.
    match (reader.peek(), reader.peek_at(1)) {
        (Kind::Number, Kind::Word(Move(_) | Gear(_) | Manner | Other)) => {
            number::amount(reader).map(|count| Amounted::Bare(count.into()).into())
        }
        (Kind::Number, Kind::Word(Weight(_) | Length(_) | Calories)) | (Kind::Question, _) => {
            measured(reader)
        }
        _ => (timers(reader))
            .or_else(|| reader.attempt(two_weights))
            .or_else(|| reader.attempt(time_range))
            .or_else(|| measured(reader)),
    }
}

/// A timer, or a choice of them.
fn timers(reader: &mut Reader<'_>) -> Option<Reading> {
    let timer = |reader: &mut Reader<'_>| time::timer(reader, time::duration).map(Amounted::Timer);
    let mut reading = Reading::from(timer(reader)?);
    while let Some(other) = after_pipe(reader, timer) {
        reading.others.push(other);
    }
    Some(reading)
}

/// A load, of one weight or two.
pub fn load(reader: &mut Reader<'_>) -> Option<Reading> {
    reader.attempt(|reader| any(reader).filter(|it| matches!(it.first, Amounted::Load(_))))
}

/// `bodyweight` on its own, which is one times it.
pub fn bodyweight(reader: &mut Reader<'_>) -> Option<Reading> {
    let load = Quantity::new(Amount::from(1).into(), LoadUnit::Bodyweight);
    eat_bodyweight(reader).then(|| Amounted::Load(load).into())
}

fn eat_bodyweight(reader: &mut Reader<'_>) -> bool {
    reader.eat(Word::Weight(LoadUnit::Bodyweight)) || reader.eat_all(&[Word::Body, Word::Load])
}

/// `2x50/35 lb`, where the load is that of each.
fn two_weights(reader: &mut Reader<'_>) -> Option<Reading> {
    require(reader.peek_at(1) == Word::X.into() && number::plain(reader)? == 2)?;
    reader.need(Word::X)?;
    let reading = measured(reader)?;
    let is_weight = matches!(reading.first, Amounted::Load(load) if load.unit != LoadUnit::Percent);
    is_weight.then_some(Reading { is_abridged: true, ..reading })
}

/// `2-3 minutes`, which counts as its lower end.
pub fn time_range(reader: &mut Reader<'_>) -> Option<Reading> {
    let is_range = matches!(reader.peek_at(1), Kind::Dash | Kind::Word(Word::To));
    let low = is_range.then(|| number::any(reader))??;
    // The dash that was seen may have been inside the number, as in `twenty-one`.
    require(reader.eat(Kind::Dash) || reader.eat(Word::To))?;
    let start = reader.at;
    let high = number::any(reader).filter(|&high| high > low)?;
    reader.at = start;
    let longest = u64::from(time::duration(reader)?.as_millis());
    let shortest = (longest.saturating_mul(low) / high) as u32;
    let length = Millis::from_millis(shortest).max(limits::SHORTEST_TIME);
    let first = Amounted::Timer(Timer::Countdown(length));
    Some(Reading { first, others: Vec::new(), is_abridged: true })
}

fn after_pipe<T>(
    reader: &mut Reader<'_>,
    rule: impl Fn(&mut Reader<'_>) -> Option<T>,
) -> Option<T> {
    reader.attempt(|reader| reader.need(Kind::Pipe).and_then(|()| rule(reader)))
}

fn measured(reader: &mut Reader<'_>) -> Option<Reading> {
    let start = reader.at;
    let value = reader.attempt(value)?;
    let mut is_abridged = false;
    let mut values = Vec::new();
    while let Some(other) = after_pipe(reader, |it| it.is_glued().then(|| self::value(it))?) {
        values.push(other);
    }
    let unit = reader.attempt(unit).unwrap_or(Unit::None);
    let value = match (value, unit) {
        // `8/8` is per side. With a unit, equal sides are simply the same for both divisions.
        (Value::Pair { men, women, .. }, Unit::None | Unit::Reps) if men == women => {
            is_abridged = true;
            Value::Exactly(Amount::from_thousandths(men.thousandths() * 2)?)
        }
        (Value::Exactly(first), Unit::Load(_) | Unit::Length(_))
            if reader.peek() == Kind::Slash =>
        {
            reader.attempt(|it| second_side(first, unit, it)).unwrap_or(value)
        }
        // `10/side` counts as written, as `10 each side` does.
        (_, Unit::None | Unit::Reps)
            if (reader.peek(), reader.peek_at(1)) == (Kind::Slash, Word::Limb.into()) =>
        {
            reader.at += 2;
            is_abridged = true;
            value
        }
        _ => value,
    };
    if matches!(unit, Unit::Length(LengthUnit::Meters)) && is_dotted(reader.raw(start..start + 1)) {
        reader.flag_since(start, Problem::DottedThousands);
    }
    let others = values.into_iter().map(|value| unit.of(value)).collect();
    Some(Reading { first: unit.of(value), others, is_abridged })
}

fn is_dotted(digits: &str) -> bool {
    matches!(digits.as_bytes(), [b'1'..=b'9', b'.', _, _, b'0'] | [_, _, b'.', _, _, b'0'])
}

/// `/65lb` of `95lb/65lb`.
fn second_side(first: Amount, unit: Unit, reader: &mut Reader<'_>) -> Option<Value<Amount>> {
    reader.need(Kind::Slash)?;
    let second = number::amount(reader)?;
    let probe = Value::Exactly(second);
    (self::unit(reader)?.of(probe) == unit.of(probe)).then(|| pair(first, second))
}

/// The larger side is the men's.
fn pair(first: Amount, second: Amount) -> Value<Amount> {
    labelled_pair(if first >= second { Division::Men } else { Division::Women }, first, second)
}

/// A pair whose side `a`, which is written first, is for the division `first`.
pub fn labelled_pair(first: Division, a: Amount, b: Amount) -> Value<Amount> {
    let (men, women) = if first == Division::Men { (a, b) } else { (b, a) };
    Value::Pair { men, women, first }
}

fn value(reader: &mut Reader<'_>) -> Option<Value<Amount>> {
    if reader.eat(Kind::Question) {
        return Some(Value::Open);
    } else if let Some(division) = division_sign(reader) {
        let first = number::amount(reader)?;
        reader.need(Kind::Slash)?;
        division_sign(reader).filter(|&other| other != division)?;
        let second = number::amount(reader)?;
        return Some(labelled_pair(division, first, second));
    }
    let first = number::amount(reader)?;
    let two_sided = reader.attempt(|reader| {
        let joint = reader.peek();
        require(matches!(joint, Kind::Slash | Kind::Dash | Kind::Word(Word::To)))?;
        let is_tight = reader.is_glued();
        reader.bump();
        let second = number::amount(reader)?;
        match joint {
            Kind::Slash => Some(pair(first, second)),
            // `10 - 20in Box Jumps` is not a range.
            Kind::Dash if !is_tight => None,
            _ => (first < second).then_some(Value::Range(first, second)),
        }
    });
    Some(two_sided.unwrap_or(Value::Exactly(first)))
}

fn division_sign(reader: &mut Reader<'_>) -> Option<Division> {
    (reader.eat(Word::Men).then_some(Division::Men))
        .or_else(|| reader.eat(Word::Women).then_some(Division::Women))
}

fn unit(reader: &mut Reader<'_>) -> Option<Unit> {
    let is_attached = reader.need_glued(Kind::Dash).is_some() || reader.is_glued();
    let unit = match reader.peek() {
        Kind::Word(Word::Weight(LoadUnit::Percent)) | Kind::Percent => return percentage(reader),
        Kind::Word(Word::X | Word::Body) => {
            reader.eat(Word::X);
            return eat_bodyweight(reader).then_some(Unit::Load(LoadUnit::Bodyweight));
        }
        // The bodyweight of `20 bodyweight squats` is no unit.
        Kind::Word(Word::Weight(LoadUnit::Bodyweight))
            if !is_attached
                && matches!(reader.peek_at(1), Kind::Word(_))
                && reader
                    .raw(reader.at - 1..reader.at)
                    .bytes()
                    .all(|byte| byte.is_ascii_digit())
                && reader.tokens[reader.at.saturating_sub(2)].kind != Kind::Slash =>
        {
            return None;
        }
        Kind::Word(Word::Weight(unit)) => Unit::Load(unit),
        Kind::Word(Word::Length(unit)) => Unit::Length(unit),
        Kind::Word(Word::M) => Unit::Length(LengthUnit::Meters),
        Kind::Word(Word::Calories) => Unit::Calories,
        Kind::Word(Word::Reps) => Unit::Reps,
        // The `in` of `10 in a row` is a word.
        Kind::Word(Word::In) if is_attached || !continues_a_sentence(reader.peek_at(1)) => {
            Unit::Length(LengthUnit::Inches)
        }
        Kind::Hash => Unit::Load(LoadUnit::Pounds),
        Kind::Prime if is_attached && !matches!(reader.peek_at(1), Kind::Word(Word::Seconds)) => {
            Unit::Length(LengthUnit::Feet)
        }
        Kind::DoublePrime if is_attached => Unit::Length(LengthUnit::Inches),
        _ => return None,
    };
    reader.bump();
    // The unit of `10 K-Tucks` begins a name, as that of `400-meter-run` does not.
    if !is_attached && reader.is_glued() && matches!(reader.peek(), Kind::Dash | Kind::Number) {
        return None;
    }
    _ = reader.need_glued(Kind::Dot);
    Some(unit)
}

fn continues_a_sentence(kind: Kind) -> bool {
    matches!(kind, Kind::Number | Kind::Word(Word::A | Word::The | Word::Each | Word::Total))
}

/// `%`, with what it is a share of: `% BW`, `% of 1RM`.
fn percentage(reader: &mut Reader<'_>) -> Option<Unit> {
    reader.bump();
    let whole = reader.attempt(|reader| {
        reader.eat(Word::Of);
        reader.eat(Word::Talk);
        if eat_bodyweight(reader) {
            return Some(Unit::PercentOfBodyweight);
        }
        let is_one_rep_max = reader.attempt(rep_max) == Some(1) || reader.eat(Word::Max);
        let names_another_lift = matches!(reader.peek(), Kind::Word(_));
        (is_one_rep_max && !names_another_lift).then_some(Unit::Load(LoadUnit::Percent))
    });
    Some(whole.unwrap_or(Unit::Load(LoadUnit::Percent)))
}

/// `1RM`, `3-rep max`, `heavy single`: the number of reps.
pub fn rep_max(reader: &mut Reader<'_>) -> Option<u32> {
    if reader.eat(Word::Heavy) {
        let reps =
            (1..).zip(["single", "double", "triple"]).find(|(_, word)| reader.eat_word(word));
        // `Heavy single-arm carry` is no single.
        return reps
            .filter(|_| {
                !matches!(reader.peek(), Kind::Dash | Kind::Word(Word::Limb | Word::Gear(_)))
            })
            .map(|(reps, _)| reps);
    }
    let reps = number::whole(reader)?;
    reader.eat(Kind::Dash);
    (reader.eat(Word::Rm) || reader.eat_all(&[Word::Reps, Word::Max])).then_some(reps)
}

impl Unit {
    fn of(self, value: Value<Amount>) -> Amounted {
        let hundredth = |it: Amount| Amount::from_thousandths((it.thousandths() + 50) / 100);
        let value = match self {
            Self::PercentOfBodyweight => value.try_map(hundredth).unwrap_or(value),
            _ => value,
        };
        let value = match value {
            Value::Pair { men: low, women: high, .. } | Value::Range(low, high) if low == high => {
                Value::Exactly(low)
            }
            value => value,
        };
        match self {
            Self::None => Amounted::Bare(value),
            Self::Reps => Amounted::Reps(value),
            Self::Calories => Amounted::Calories(value),
            Self::Length(unit @ (LengthUnit::Inches | LengthUnit::Centimeters)) => {
                Amounted::Height(Quantity::new(value, unit))
            }
            Self::Length(unit) => Amounted::Length(Quantity::new(value, unit)),
            Self::Load(unit) => Amounted::Load(Quantity::new(value, unit)),
            Self::PercentOfBodyweight => Amounted::Load(Quantity::new(value, LoadUnit::Bodyweight)),
        }
    }
}

impl Amounted {
    /// Whether `movement` already has a quantity of this sort.
    pub fn is_taken_in(self, movement: &Movement) -> bool {
        match self {
            Self::Bare(_) | Self::Reps(_) => movement.reps.is_some(),
            Self::Calories(_) => movement.calories.is_some(),
            Self::Length(_) => movement.distance.is_some(),
            Self::Height(_) => movement.height.is_some(),
            Self::Load(_) => movement.load.is_some(),
            Self::Timer(_) => movement.timer.is_some(),
        }
    }

    /// Gives it to `movement`. Fails for a count with a fraction.
    pub fn put(self, movement: &mut Movement) -> Result<(), Problem> {
        let count = |value: Value<Amount>| value.try_map(Amount::whole).ok_or(Problem::NotWhole);
        match self {
            Self::Bare(value) | Self::Reps(value) => movement.reps = Some(count(value)?),
            Self::Calories(value) => movement.calories = Some(count(value)?),
            Self::Length(distance) => movement.distance = Some(distance),
            Self::Height(height) => movement.height = Some(height),
            Self::Load(load) => movement.load = Some(load),
            Self::Timer(timer) => movement.timer = Some(timer),
        }
        Ok(())
    }
}

/// Whether `second` is `first` again in another unit, as in `35 lb (15 kg)`.
pub fn is_conversion(first: Quantity<LoadUnit>, second: Quantity<LoadUnit>) -> bool {
    let heft = |load: Quantity<LoadUnit>| load.resolve(Some(Division::Men)).map(|it| it.heft());
    let is_close = |((class, a), (other_class, b)): ((u8, u64), (u8, u64))| {
        class == other_class && a.abs_diff(b) <= a.max(b) / 6
    };
    first.unit != second.unit && heft(first).zip(heft(second)).is_some_and(is_close)
}
