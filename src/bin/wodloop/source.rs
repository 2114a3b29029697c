//! Reads a workout from a file, standard input or the command line.

use std::path::Path;

use wodloop::{Diagnostic, ParseError, Parsed, limits};

use crate::failure::Failure;
use crate::markdown::{self, Block};
use crate::picks::{self, Picks};
use crate::{joining, text_file};

/// Enough for any script within the library's limit, also in UTF-16, or as JSON.
pub const MOST_BYTES: usize = 16 * limits::TEXT_BYTES;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// What a source says, or all its diagnostics if it has errors.
pub type Reading<T> = Result<T, Vec<Diagnostic>>;

impl Source {
    pub fn of_file(path: &Path, limit: usize) -> Result<Self, Failure> {
        Ok(Self { name: path.display().to_string(), text: text_file::read(path, limit)? })
    }

    pub fn of_text(text: String) -> Self {
        Self { name: "<text>".into(), text }
    }

    pub fn is_json(&self) -> bool {
        Path::new(&self.name).extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
    }

    /// Why all of it is refused, as for its size.
    pub fn refused(&self, error: &ParseError) -> Failure {
        let Diagnostic { message, help, .. } = &error.diagnostics[0];
        Failure::Content(format!("{}: {message}; {help}", self.name))
    }

    /// All its days and levels.
    pub fn parse(&self, picks: &Picks) -> Result<Reading<Parsed>, Failure> {
        let text = &self.text;
        if self.is_json() {
            return Ok(wodloop::parse_json(text).map_err(|error| error.diagnostics));
        }
        let blocks = self.blocks(picks)?;
        if blocks.is_empty() {
            return Ok(picks.parse(text).map_err(|error| error.diagnostics));
        }
        match self.parse_each(&blocks, picks) {
            Ok(all) => joining::join(all).map(Ok),
            Err(errors) => Ok(Err(errors)),
        }
    }

    /// The Markdown blocks that `picks` leave, of which plain text has none.
    pub fn blocks(&self, picks: &Picks) -> Result<Vec<Block>, Failure> {
        let Self { name, text } = self;
        let may_have_fences =
            text.len() <= limits::TEXT_BYTES && (text.contains("```") || text.contains("~~~"));
        let mut blocks = if may_have_fences { markdown::blocks(text) } else { Vec::new() };
        match picks.block.map(|number| number.get() as usize) {
            None => Ok(blocks),
            Some(number) if number <= blocks.len() => Ok(vec![blocks.swap_remove(number - 1)]),
            Some(number) => Err(Failure::Call(format!(
                "--block {number}: {name} has {} `wod` or `time` blocks",
                blocks.len()
            ))),
        }
    }

    fn parse_each(&self, blocks: &[Block], picks: &Picks) -> Reading<Vec<Parsed>> {
        let (mut all, mut diagnostics) = (Vec::new(), Vec::new());
        for block in blocks {
            match picks.parse(&block.text) {
                Ok(mut parsed) => {
                    parsed.relocate(&|warnings, spans| {
                        block.relocate(warnings, &self.text);
                        spans.relocate(&|it| *it = block.span_in_file(it));
                    });
                    diagnostics.extend(picks::warnings_on_any_day(&parsed));
                    all.push(parsed);
                }
                Err(ParseError { diagnostics: mut own, .. }) => {
                    block.relocate(&mut own, &self.text);
                    diagnostics.append(&mut own);
                }
            }
        }
        if all.len() == blocks.len() { Ok(all) } else { Err(diagnostics) }
    }
}
