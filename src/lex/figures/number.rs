//! Numbers: `21`, `.5`, `1,000`, `47,5`, `1½`, `1/4`, `twenty-one`.

use crate::lex::kind::Kind::{self, *};
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;
use crate::program::{Amount, LengthUnit, LoadUnit, limits};

/// A number in thousandths, before any check of its range.
pub type Thousandths = u64;

/// Any number, in any spelling.
pub fn any(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    match reader.peek() {
        Number => {
            let whole = reader.attempt(fraction).or_else(|| decimal(reader))?;
            Some(whole.saturating_add(reader.attempt(fraction).unwrap_or(0)))
        }
        Fraction => fraction(reader),
        Spelled(_) => reader.attempt(spelled),
        Half => reader.attempt(half),
        A => reader.attempt(article),
        _ => None,
    }
}

/// Plain digits, as in a list, where a comma or slash separates entries.
pub fn digits(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    let digits = reader.item().filter(|token| token.kind == Number)?;
    reader.bump();
    Some(digits.value.into())
}

pub fn is_in_range(number: Thousandths) -> bool {
    number <= u64::from(limits::NUMBER) * 1000
}

/// The nearest amount that there is. One out of range has been reported as a flaw.
pub fn amount(number: Thousandths) -> Amount {
    let nearest = number.min(u64::from(limits::NUMBER) * 1000);
    Amount::from_thousandths(nearest as u32).unwrap_or_default()
}

/// Digits, with a comma for thousands or for the decimal point.
fn decimal(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    let (written, follows_sets) = (reader.written(), reader.previous() == X && reader.is_glued());
    let is_second_side = reader.previous() == Slash;
    let mut value = digits(reader)?;
    if !matches!(reader.peek(), Comma | Number) || written.contains('.') {
        return Some(value);
    }
    // The comma of `5x5,100kg` parts reps from a load, as that of `2x22,5kg` does not.
    let is_before_a_load = matches!(reader.peek_at(2), Weight(_) | Hash | Percent);
    if follows_sets && is_before_a_load && reader.rest()[1].value > 5000 {
        return Some(value);
    }
    if written.len() <= 3 && value > 0 {
        while let Some(group) = reader.attempt(thousands_group) {
            value = value.saturating_mul(1000).saturating_add(group);
        }
    }
    Some(value.saturating_add(reader.attempt(|it| decimal_comma(it, is_second_side)).unwrap_or(0)))
}

/// `,500` of `1,500`. After a space, only a group that could not stand alone: `1 000`.
fn thousands_group(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    let has_comma = reader.is_tight() && reader.eat(Comma);
    let group = reader.written();
    let is_group = group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    require(is_group && (has_comma || group.starts_with('0')))?;
    digits(reader)
}

/// `,5` of `47,5 kg`. Without a unit or a pair after it, the comma separates a list.
fn decimal_comma(reader: &mut Tokens<'_>, is_second_side: bool) -> Option<Thousandths> {
    require(reader.is_tight() && reader.eat(Comma))?;
    let places = reader.written();
    let value = digits(reader)?;
    let is_measured =
        matches!(reader.peek(), Weight(_) | Length(_) | M | Minutes | Slash | Percent)
            || (is_second_side && places == "5" && !reader.peek().is_word());
    require(is_measured && places.len() <= 3 && !places.contains('.'))?;
    Some(value / 10_u64.pow(places.len() as u32))
}

/// `½`, or `a/b` with a < b ≤ 8 before a distance, body weight or pood.
pub fn fraction(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    let written = reader.written();
    if reader.eat(Fraction) {
        return Some(match written {
            "⅛" => 125,
            "¼" => 250,
            "⅓" => 333,
            "½" => 500,
            "⅔" => 667,
            _ => 750,
        });
    }
    require(reader.peek_at(1) == Slash)?;
    let above = digits(reader)?;
    reader.need(Slash)?;
    let below = digits(reader)?;
    let unit = reader.peek_at(usize::from(matches!(reader.peek(), Dash | X)));
    let is_proper = 0 < above && above < below && below <= 8000;
    let is_whole = above.is_multiple_of(1000) && below.is_multiple_of(1000);
    require(is_proper && is_whole && comes_in_fractions(unit))?;
    Some((above * 1000 + below / 2) / below)
}

fn comes_in_fractions(unit: Kind) -> bool {
    match unit {
        Length(unit) => unit != LengthUnit::Inches,
        Weight(unit) => matches!(unit, LoadUnit::Bodyweight | LoadUnit::Pood),
        unit => matches!(unit, M | Hours),
    }
}

/// `half` or `half a`, before a unit that comes in fractions.
fn half(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    reader.need(Half)?;
    reader.eat_any(&[A, Dash]);
    comes_in_fractions(reader.peek()).then_some(500)
}

/// The `a` of `run a mile` and `rest a minute`.
fn article(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    reader.need(A)?;
    let is_a_word = reader.written().len() > 2;
    let is_long = matches!(reader.peek(), Length(LengthUnit::Miles | LengthUnit::Kilometers));
    (is_a_word && (is_long || matches!(reader.peek(), Minutes | Hours))).then_some(1000)
}

/// `five`, `twenty-one` or `two hundred`, but not the start of `one-arm` or `two-for-one`.
fn spelled(reader: &mut Tokens<'_>) -> Option<Thousandths> {
    let word = |reader: &mut Tokens<'_>| match reader.bump()?.kind {
        Spelled(count) => Some(u64::from(count)),
        _ => None,
    };
    let first = word(reader)?;
    let compound = reader.attempt(|reader| {
        reader.eat(Dash);
        match word(reader)? {
            100 if first < 10 => Some(first * 100),
            units @ 1..10 if first >= 20 => Some(first + units),
            _ => None,
        }
    });
    let is_in_a_name = match (reader.peek(), reader.peek_at(1)) {
        (Limb, _) => true,
        (Dash, Length(unit)) => unit == LengthUnit::Feet,
        (Dash, Minutes | Seconds | Hours | Reps | RepMax | Calories | Rounds) => false,
        (Dash, next) => reader.is_tight() && next.is_word(),
        _ => false,
    };
    (!is_in_a_name).then(|| compound.unwrap_or(first) * 1000)
}
