//! Writes numbers and words to strings without `format!`, which would be half the cost of a view.

use alloc::string::String;
use core::fmt::{self, Write};

/// What displays as short text.
pub(crate) trait Spell {
    fn spell(&self, out: &mut impl Write) -> fmt::Result;

    fn to_text(&self) -> String {
        // Nearly every line fits, and growing is dearer than this.
        let mut text = String::with_capacity(40);
        _ = self.spell(&mut text);
        text
    }
}

/// Implements `Display` for types that implement [`Spell`].
macro_rules! display_by_spelling {
    ($($type:ty),*) => {$(
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.spell(f)
            }
        }
    )*};
}

pub(crate) use display_by_spelling;

impl Spell for &str {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        out.write_str(self)
    }
}

/// A pair is spelled as its first half and then its second, with nothing between them.
impl<A: Spell, B: Spell> Spell for (A, B) {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        self.0.spell(out)?;
        self.1.spell(out)
    }
}

impl Spell for u32 {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        digits(out, *self, 1)
    }
}

/// Writes `number`, with zeros in front to make at least `width` digits.
#[inline]
pub(crate) fn digits(out: &mut impl Write, number: u32, width: u32) -> fmt::Result {
    if number >= 10 || width > 1 {
        earlier_digits(out, number / 10, width.saturating_sub(1))?;
    }
    out.write_char(char::from(b'0' | (number % 10) as u8))
}

/// The recursion of [`digits`], kept apart so that the last digit can be inlined.
#[inline(never)]
fn earlier_digits(out: &mut impl Write, number: u32, width: u32) -> fmt::Result {
    digits(out, number, width)
}

/// Writes a decimal point and the digits that matter, if any do.
pub(crate) fn write_thousandths(out: &mut impl Write, thousandths: u32) -> fmt::Result {
    let (number, width) = match thousandths {
        0 => return Ok(()),
        n if n % 100 == 0 => (n / 100, 1),
        n if n % 10 == 0 => (n / 10, 2),
        n => (n, 3),
    };
    out.write_char('.')?;
    digits(out, number, width)
}
