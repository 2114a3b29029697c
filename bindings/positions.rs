//! Positions in bytes and characters, in the units by which another language counts its strings.

use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use wodloop::{Diagnostic, limits};

/// It is empty for ASCII, which all languages count alike.
pub struct Positions {
    /// For each byte, and for the end: the characters before it, and their units.
    before_byte: Vec<(usize, usize)>,
    /// For each character, and for the end: the units before it.
    before_char: Vec<usize>,
}

impl Positions {
    pub fn of(text: &str, units_of: fn(char) -> usize) -> Self {
        // Text above the limit is refused with an error at its start.
        if text.len() > limits::TEXT_BYTES || text.is_ascii() {
            return Self { before_byte: Vec::new(), before_char: Vec::new() };
        }
        let (mut before_byte, mut before_char, mut units) = (Vec::new(), Vec::new(), 0);
        for (chars, c) in text.chars().chain(['\0']).enumerate() {
            before_byte.extend(iter::repeat_n((chars, units), c.len_utf8()));
            before_char.push(units);
            units += units_of(c);
        }
        Self { before_byte, before_char }
    }

    pub fn convert(&self, span: &mut Range<usize>) {
        let units = |byte: usize| self.before_byte.get(byte).map_or(byte, |it| it.1);
        *span = units(span.start)..units(span.end);
    }

    pub fn converted(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        for diagnostic in &mut diagnostics {
            let Some(&(chars, units)) = self.before_byte.get(diagnostic.span.start) else { break };
            diagnostic.column = 1 + units - self.before_char[chars + 1 - diagnostic.column];
            self.convert(&mut diagnostic.span);
        }
        diagnostics
    }
}
