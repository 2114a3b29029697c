//! The notation of patterns, which are compiled along with the crate.
//!
//! | Written | Takes |
//! |---|---|
//! | `rounds` | That word of the vocabulary, in any of its spellings |
//! | `~easy` | Any word of the same kind as that one |
//! | `_` | Any word that may be in a name, or a small one |
//! | `%` | Any atom |
//! | `<Cap>` | A figure, as the value of that clause. `<Cap#>` takes a bare number too. |
//! | `a\|b` `a?` `a*` | Either, perhaps one, and any number |
//! | `[ … ]` `![ … ]` | Perhaps all of that, and nothing if that comes next |
//! | `$` | Nothing, at the end of a phrase |
//!
//! A colon or a dash between two parts makes no difference.

use super::clause::{NAMES, Says};
use crate::lex::kind::Kind;
use crate::lex::{Word, are_equal};

#[derive(Clone, Copy)]
pub enum Op {
    /// One atom that passes any of the so many tests that follow.
    One(u8),
    Optional(u8),
    Any(u8),
    /// The so many operations that follow, if they match.
    Group(u8),
    /// Nothing, unless the so many operations that follow match.
    Unless(u8),
    End,
    // The tests.
    Word(Word),
    Kind(Kind),
    Plain,
    Atom,
    Figure(Says),
    FigureOrNumber(Says),
}

pub struct Pattern {
    pub ops: &'static [Op],
    /// The [`bit`] of each atom that a match may open with.
    pub opening: u64,
}

impl Pattern {
    pub const fn new(ops: &'static [Op]) -> Self {
        Self { ops, opening: if opens_with_a_figure(ops) { u64::MAX } else { first_words(ops) } }
    }
}

/// Compiles a [`Pattern`].
macro_rules! pattern {
    ($text:literal) => {{
        use $crate::english::phrasing::{Pattern, compile};
        const PATTERN: &Pattern = &Pattern::new(&compile::<{ compile::<0>($text).1 }>($text).0);
        PATTERN
    }};
}
pub(crate) use pattern;

/// As many of the operations of `text` as `N` has room for, and how many there are.
pub const fn compile<const N: usize>(text: &str) -> ([Op; N], usize) {
    let (mut ops, mut length, mut text) = ([Op::End; 64], 0, text.as_bytes());
    // Where the open group begins, and whether it must not match.
    let mut group = (0, false);
    while !text.is_empty() {
        let part;
        (part, text) = split(text, b' ');
        let head = length;
        length += 1;
        match part {
            b"$" => {}
            b"[" | b"![" => group = (head, part.len() > 1),
            b"]" => {
                let inside = (head - group.0 - 1) as u8;
                ops[group.0] = if group.1 { Op::Unless(inside) } else { Op::Group(inside) };
                length = head;
            }
            _ => {
                let (mut tests, suffix) = match part {
                    [tests @ .., suffix @ (b'?' | b'*')] if !tests.is_empty() => (tests, *suffix),
                    _ => (part, 0),
                };
                while !tests.is_empty() {
                    let first;
                    (first, tests) = split(tests, b'|');
                    (ops[length], length) = (test(first), length + 1);
                }
                let count = (length - head - 1) as u8;
                ops[head] = match suffix {
                    b'?' => Op::Optional(count),
                    b'*' => Op::Any(count),
                    _ => Op::One(count),
                };
            }
        }
    }
    let mut kept = [Op::End; N];
    kept.copy_from_slice(ops.split_at(N).0);
    (kept, length)
}

const fn test(text: &[u8]) -> Op {
    match text {
        b"_" => Op::Plain,
        b"%" => Op::Atom,
        [b'~', word @ ..] => Op::Kind(Word::of(word).kind()),
        [b'<', name @ .., b'#', b'>'] => Op::FigureOrNumber(says(name)),
        [b'<', name @ .., b'>'] => Op::Figure(says(name)),
        word => Op::Word(Word::of(word)),
    }
}

const fn says(name: &[u8]) -> Says {
    let mut index = 0;
    while !are_equal(NAMES[index].1.as_bytes(), name) {
        index += 1;
    }
    NAMES[index].0
}

/// What comes before the first `separator` of `text`, and what after it.
const fn split(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < text.len() && text[end] != separator {
        end += 1;
    }
    (text.split_at(end).0, text.split_at(if end < text.len() { end + 1 } else { end }).1)
}

/// A bit for each atom that may be the first of a match, other than an opening figure.
///
/// Words share bits, so a pattern whose bit is set may still not match.
pub const fn first_words(ops: &[Op]) -> u64 {
    let (mut bits, mut at, mut group_end) = (0, 0, 0);
    while at < ops.len() {
        let (count, is_needed) = match ops[at] {
            Op::One(count) => (count as usize, at >= group_end),
            Op::Optional(count) | Op::Any(count) => (count as usize, false),
            Op::Group(count) | Op::Unless(count) => {
                group_end = at + count as usize + 1;
                (0, false)
            }
            _ => (0, false),
        };
        let opens = at == 0 && opens_with_a_figure(ops);
        let mut test = at + 1;
        at += count + 1;
        while test < at && !opens {
            bits |= match ops[test] {
                Op::Word(word) => bit(word),
                Op::Figure(_) | Op::FigureOrNumber(_) => bit(Word::UNKNOWN),
                _ => u64::MAX,
            };
            test += 1;
        }
        if is_needed && !opens {
            return bits;
        }
    }
    u64::MAX
}

pub const fn opens_with_a_figure(ops: &[Op]) -> bool {
    matches!(ops, [Op::One(_), Op::Figure(_) | Op::FigureOrNumber(_), ..])
}

pub const fn bit(word: Word) -> u64 {
    if word.0 == 0 { 1 } else { 2 << (word.0 % 63) }
}
