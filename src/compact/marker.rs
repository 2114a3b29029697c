//! Parses the `day` and `level` lines that divide a script.

use alloc::string::String;
use alloc::vec::Vec;

use super::line::{Error, Line};
use super::rows::Row;
use super::{figures, names};
use crate::lex::kind::Kind;
use crate::lex::reader::require;
use crate::lex::{Lexer, Tokens};
use crate::program::Level;

pub enum Marker {
    /// `day [Monday]`
    Day(String),
    /// `level [Scaled] rank 2`
    Level(Level),
}

impl Marker {
    /// The marker that is all of `line` but for a comment, and how many bytes come before that.
    pub fn read(line: &str) -> Option<(Self, usize)> {
        require(line.trim_start().starts_with(['d', 'D', 'l', 'L', '\u{feff}']))?;
        let comment = Lexer::new(line).find(|it| it.kind == Kind::Comment);
        let length = comment.map_or(line.len(), |it| it.start as usize);
        Some((Line::wholly(&line[..length], marker)?, length))
    }
}

/// Whether `line` begins as a marker does.
pub fn opens(line: Tokens<'_>) -> bool {
    line.peek_at(1) == Kind::OpenNote && line.is_one_of("day|level")
}

fn marker(line: &mut Line<'_>) -> Result<Option<Marker>, Error> {
    if !opens(**line) {
        return Ok(None);
    }
    let is_a_day = line.next_is("day");
    line.bump();
    Ok(match names::bracketed(line, |_| true)? {
        name if name.is_empty() => None,
        name if is_a_day => Some(Marker::Day(name)),
        name if line.eat_word("rank") => {
            let rank = Some(figures::whole(line)?).filter(|&rank| rank > 0);
            rank.map(|rank| Marker::Level(Level::new(name, rank)))
        }
        _ => None,
    })
}

/// The notes of a day whose `text` has nothing else.
pub fn notes_of_a_rest_day(text: &str) -> Option<Vec<String>> {
    let mut row = Row::default();
    row.read(&mut Lexer::new(text));
    row.level().is_none().then_some(row.notes)
}
