//! Positions in bytes and characters, in the units by which another language counts its strings.

use std::iter;
use std::ops::Range;

use wodloop::{Diagnostic, limits};

pub struct Positions {
    /// For each byte, and for the end: the characters before it, and their units.
    before_byte: Vec<(usize, usize)>,
    /// For each character, and for the end: the units before it.
    before_char: Vec<usize>,
}

impl Positions {
    pub fn of(text: &str, units_of: fn(char) -> usize) -> Self {
        // Text above the limit is refused with an error at its start.
        let text = if text.len() > limits::TEXT_BYTES { "" } else { text };
        let (mut before_byte, mut before_char, mut units) = (Vec::new(), Vec::new(), 0);
        for (chars, c) in text.chars().chain(['\0']).enumerate() {
            before_byte.extend(iter::repeat_n((chars, units), c.len_utf8()));
            before_char.push(units);
            units += units_of(c);
        }
        Self { before_byte, before_char }
    }

    pub fn convert(&self, span: &mut Range<usize>) {
        *span = self.before_byte[span.start].1..self.before_byte[span.end].1;
    }

    pub fn convert_diagnostic(&self, diagnostic: &mut Diagnostic) {
        let (chars, units) = self.before_byte[diagnostic.span.start];
        diagnostic.column = 1 + units - self.before_char[chars + 1 - diagnostic.column];
        self.convert(&mut diagnostic.span);
    }
}
