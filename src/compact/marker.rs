//! The lines that divide a script into its days and its levels.

use alloc::string::String;
use alloc::vec::Vec;

use super::line::{Error, Line};
use super::rows::Row;
use super::{figures, names};
use crate::lex::Lexer;
use crate::lex::kind::Kind;
use crate::program::Level;

pub enum Marker {
    /// `day [Monday]`
    Day(String),
    /// `level [Scaled] rank 2`
    Level(Level),
}

impl Marker {
    /// The marker that is all of `line`.
    pub fn read(line: &str) -> Option<Self> {
        line.trim_start()
            .starts_with(['d', 'D', 'l', 'L', '\u{feff}'])
            .then(|| Line::wholly(line, marker))?
    }
}

fn marker(line: &mut Line<'_>) -> Result<Option<Marker>, Error> {
    let is_a_day = line.eat_word("day");
    if !((is_a_day || line.eat_word("level")) && line.peek() == Kind::OpenNote) {
        return Ok(None);
    }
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
