//! The text of one movement: `21 Thrusters 95lb`.

use core::fmt::{self, Write};

use crate::program::{
    Division, LengthUnit, LoadUnit, Loading, Millis, Movement, Quantity, Spell, Value,
};

/// A value as a division reads it: `21`, `6-10`, `5+` or `?`.
pub struct Spelled<T>(pub Value<T>, pub Option<Division>);

impl<T: Copy + Spell> Spell for Spelled<T> {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        let Some(number) = self.0.resolve(self.1) else { return out.write_char('?') };
        number.spell(out)?;
        match self.0 {
            Value::Range(_, high) => ("-", high).spell(out),
            Value::AtLeast(_) => out.write_char('+'),
            _ => Ok(()),
        }
    }
}

impl<T: Copy + Spell> fmt::Display for Spelled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(f)
    }
}

/// A movement, with the values that it has in one round for one athlete.
pub struct Words<'a> {
    pub movement: &'a Movement,
    pub division: Option<Division>,
    pub length: Option<Millis>,
    pub reps: Option<Value<u32>>,
    pub calories: Option<Value<u32>>,
    pub distance: Option<Quantity<LengthUnit>>,
    pub load: Option<Quantity<LoadUnit>>,
    /// Whether it has words in the place of each `?`.
    pub is_plain: bool,
}

/// Puts a space between words.
struct Spaced<'a, W> {
    out: &'a mut W,
    has_a_word: bool,
}

impl<W: Write> Spaced<'_, W> {
    /// Where to write the next word.
    fn next(&mut self) -> Result<&mut W, fmt::Error> {
        if core::mem::replace(&mut self.has_a_word, true) {
            self.out.write_char(' ')?;
        }
        Ok(self.out)
    }
}

impl Words<'_> {
    /// Writes `value` for this division, between `before` and `unit`. `open` is a plain `?`.
    fn write<T: Copy + Spell>(
        &self,
        words: &mut Spaced<'_, impl Write>,
        (before, value, unit): (&str, Value<T>, &str),
        open: &str,
    ) -> fmt::Result {
        match value {
            Value::Open if self.is_plain && open.is_empty() => Ok(()),
            Value::Open if self.is_plain => words.next()?.write_str(open),
            _ => (before, (Spelled(value, self.division), unit)).spell(words.next()?),
        }
    }
}

impl Spell for Words<'_> {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        let words = &mut Spaced { out, has_a_word: false };
        let Movement { name, height, loading, targets, .. } = self.movement;
        if let Some(length) = self.length {
            length.spell(words.next()?)?;
        }
        if let Some(reps) = self.reps {
            self.write(words, ("", reps, ""), "Max")?;
        }
        if let Some(Quantity { amount, unit }) = self.distance {
            self.write(words, ("", amount, unit.symbol()), "Max distance")?;
        }
        if let Some(calories) = self.calories {
            self.write(words, ("", calories, "cal"), "Max calorie")?;
        }
        if !name.is_empty() {
            words.next()?.write_str(name)?;
        }
        if self.movement.each_side {
            words.next()?.write_str("each side")?;
        }
        if let Some(Quantity { amount, unit }) = self.load {
            let sign = loading.as_deref().map_or("", Loading::sign);
            self.write(words, (sign, amount, unit.symbol()), "")?;
            let lift = loading.as_ref().and_then(|it| it.percent_of.as_ref());
            if let Some(lift) = lift.filter(|_| unit == LoadUnit::Percent) {
                ("of ", lift.as_str()).spell(words.next()?)?;
            }
        }
        if let Some(Quantity { amount, unit }) = *height {
            self.write(words, ("", amount, unit.symbol()), "for max height")?;
        }
        targets.iter().try_for_each(|targets| targets.spell(words.next()?))
    }
}
