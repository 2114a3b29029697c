//! Numbers: `21`, `.5`, `1,000`, `47,5`, `1½`, `1/4`, `twenty-one`.

use crate::program::{Amount, LengthUnit, LoadUnit, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word;

/// A number in thousandths, before any check of its range.
pub type Thousandths = u64;

/// Whether a number could begin with `kind`.
pub fn may_start(kind: Kind) -> bool {
    matches!(kind, Kind::Number | Kind::Fraction | Kind::Word(Word::Count(_) | Word::Half))
}

/// Whether the digits that come next are a number whatever follows them.
#[inline]
fn is_complete(reader: &Reader<'_>) -> bool {
    match reader.peek_at(1) {
        Kind::Slash => reader.tokens[reader.at].value >= 8000,
        next => !matches!(next, Kind::Comma | Kind::Number | Kind::Fraction),
    }
}

/// Any number, in any spelling.
pub fn any(reader: &mut Reader<'_>) -> Option<Thousandths> {
    match reader.peek() {
        Kind::Number if is_complete(reader) => reader.number().map(|it| it.value.into()),
        Kind::Number => {
            let whole = reader.attempt(fraction).unwrap_or_else(|| decimal(reader));
            Some(whole.saturating_add(reader.attempt(fraction).unwrap_or(0)))
        }
        Kind::Fraction => fraction(reader),
        Kind::Word(Word::Count(_)) => reader.attempt(spelled),
        Kind::Word(Word::Half) => reader.attempt(half),
        _ => None,
    }
}

/// A number as an amount, with an error if it is out of range.
pub fn amount(reader: &mut Reader<'_>) -> Option<Amount> {
    let start = reader.at;
    let value = any(reader)?;
    Some(in_range(value, start, reader))
}

/// A count, with an error if it is out of range. A number with a fraction does not match.
pub fn whole(reader: &mut Reader<'_>) -> Option<u32> {
    reader.attempt(|reader| amount(reader)?.whole())
}

/// A count in plain digits, as in a list, where a comma or slash separates entries.
pub fn plain(reader: &mut Reader<'_>) -> Option<u32> {
    reader.attempt(|reader| {
        let start = reader.at;
        let value = reader.number()?.value.into();
        in_range(value, start, reader).whole()
    })
}

fn in_range(value: Thousandths, start: usize, reader: &mut Reader<'_>) -> Amount {
    let largest = limits::NUMBER * 1000;
    if value > u64::from(largest) {
        reader.flag_since(start, Problem::NumberOutOfRange);
    }
    Amount::from_thousandths(value.min(largest.into()) as u32).unwrap_or_default()
}

/// Digits, with a comma for thousands or for the decimal point.
fn decimal(reader: &mut Reader<'_>) -> Thousandths {
    let mut value = Thousandths::from(reader.tokens[reader.at].value);
    let text = reader.bump();
    if text.contains('.') {
        return value;
    }
    if text.len() <= 3 && value > 0 {
        while let Some(group) = reader.attempt(thousands_group) {
            value = value.saturating_mul(1000).saturating_add(group);
        }
    }
    value.saturating_add(reader.attempt(decimal_comma).unwrap_or(0))
}

/// `,500` of `1,500`. After a space, only a group that could not stand alone: `1 000`.
fn thousands_group(reader: &mut Reader<'_>) -> Option<Thousandths> {
    let has_comma = reader.need_glued(Kind::Comma).is_some() && reader.is_glued();
    let value = reader.number()?.value;
    let group = reader.raw(reader.at - 1..reader.at);
    let is_group = group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    (is_group && (has_comma || group.starts_with('0'))).then_some(value.into())
}

/// `,5` of `47,5 kg`. Without a unit or a pair after it, the comma separates a list.
fn decimal_comma(reader: &mut Reader<'_>) -> Option<Thousandths> {
    use Word::{Length, M, Minutes, Weight};
    reader.need_glued(Kind::Comma)?;
    require(reader.is_glued())?;
    let value = reader.number()?.value;
    let places = reader.raw(reader.at - 1..reader.at);
    let is_measured = matches!(
        reader.peek(),
        Kind::Word(Weight(_) | Length(_) | M | Minutes) | Kind::Slash | Kind::Percent
    );
    require(is_measured && places.len() <= 3 && !places.contains('.'))?;
    Some((value / 10_u32.pow(places.len() as u32)).into())
}

/// `½`, or `a/b` with a < b ≤ 8 before a distance, body weight or pood.
fn fraction(reader: &mut Reader<'_>) -> Option<Thousandths> {
    if reader.peek() == Kind::Fraction {
        return Some(match reader.bump() {
            "⅛" => 125,
            "¼" => 250,
            "⅓" => 333,
            "½" => 500,
            "⅔" => 667,
            _ => 750,
        });
    }
    let is_shaped = reader.peek_at(1) == Kind::Slash
        && (reader.peek(), reader.peek_at(2)) == (Kind::Number, Kind::Number);
    require(is_shaped)?;
    let (above, below) = (plain(reader)?, reader.need(Kind::Slash).and_then(|()| plain(reader))?);
    let unit =
        reader.peek_at(usize::from(matches!(reader.peek(), Kind::Dash | Kind::Word(Word::X))));
    (0 < above && above < below && below <= 8 && comes_in_fractions(unit))
        .then(|| u64::from((above * 1000 + below / 2) / below))
}

fn comes_in_fractions(unit: Kind) -> bool {
    match unit {
        Kind::Word(Word::Length(unit)) => !matches!(unit, LengthUnit::Inches),
        Kind::Word(Word::Weight(unit)) => matches!(unit, LoadUnit::Bodyweight | LoadUnit::Pood),
        unit => matches!(unit, Kind::Word(Word::M | Word::Body)),
    }
}

/// `half` or `half a`, before a unit that comes in fractions.
fn half(reader: &mut Reader<'_>) -> Option<Thousandths> {
    reader.need(Word::Half)?;
    _ = reader.eat(Word::A) || reader.eat(Kind::Dash);
    comes_in_fractions(reader.peek()).then_some(500)
}

/// `five`, `twenty-one` or `two hundred`, but not the start of `one-arm` or `two-for-one`.
fn spelled(reader: &mut Reader<'_>) -> Option<Thousandths> {
    let word = |reader: &mut Reader<'_>| match reader.peek() {
        Kind::Word(Word::Count(count)) => {
            reader.need(Word::Count(count)).map(|()| u64::from(count))
        }
        _ => None,
    };
    let first = word(reader)?;
    let compound = reader.attempt(|reader| {
        reader.eat(Kind::Dash);
        match word(reader)? {
            100 if first < 10 => Some(first * 100),
            units @ 1..10 if first >= 20 => Some(first + units),
            _ => None,
        }
    });
    let is_in_a_name = match (reader.peek(), reader.peek_at(1)) {
        (Kind::Word(Word::Limb), _) => true,
        (Kind::Dash, Kind::Word(word)) if reader.is_glued() => {
            !matches!(word, Word::Minutes | Word::Seconds | Word::Reps | Word::Calories)
                && !matches!(word, Word::Length(unit) if unit != LengthUnit::Feet)
        }
        _ => false,
    };
    (!is_in_a_name).then(|| compound.unwrap_or(first) * 1000)
}
