//! Reads a workout from a file, standard input or the command line.

use std::fmt::Display;
use std::path::Path;

use wodloop::{Diagnostic, ParseError, Parsed, Runtime, limits};

use crate::failure::Failure;
use crate::kind::Kind;
use crate::markdown::{self, Block};
use crate::picks::{self, Picks};
use crate::{joining, text_file};

/// Enough for any script within the library's limit, also in UTF-16, or as JSON.
pub const MOST_BYTES: usize = 16 * limits::TEXT_BYTES;
/// Far above a run at the limit on history.
pub const MOST_RUN_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub kind: Kind,
}

/// What a source says, or all its diagnostics if it has errors.
pub type Reading<T> = Result<T, Vec<Diagnostic>>;

impl Source {
    pub fn of_file(path: &Path, limit: usize) -> Result<Self, Failure> {
        Ok(Self::new(path.display().to_string(), text_file::read(path, limit)?))
    }

    pub fn of_text(text: String) -> Self {
        Self::new("<text>".into(), text)
    }

    pub fn new(name: String, text: String) -> Self {
        Self { kind: Kind::of(&name, &text), name, text }
    }

    pub fn is_json(&self) -> bool {
        self.kind != Kind::Words
    }

    /// The failure of a command that takes only what is `wanted`.
    pub fn wrong_kind(&self, wanted: &str) -> Failure {
        Failure::Content(format!("{} is {}, and this command takes {wanted}", self.name, self.kind))
    }

    /// Itself, if it is a workout in words.
    pub fn in_words(self) -> Result<Self, Failure> {
        if self.is_json() { Err(self.wrong_kind("a workout in words")) } else { Ok(self) }
    }

    /// The run that it holds.
    pub fn restore(&self) -> Result<Runtime, Failure> {
        let unusable =
            |why: &dyn Display| Failure::Content(format!("cannot open {}: {why}", self.name));
        let saved = serde_json::from_str(&self.text).map_err(|error| match self.kind {
            // A run that ends before its first key is taken for a program.
            Kind::Run | Kind::Program if error.is_eof() => unusable(&"the file is cut short"),
            Kind::Run => unusable(&error),
            _ => self.wrong_kind("a run that `--save` wrote"),
        })?;
        Runtime::restore(saved).map_err(|error| unusable(&error))
    }

    /// Why all of it is refused, as for its size.
    pub fn refused(&self, error: &ParseError) -> Failure {
        let Diagnostic { message, help, .. } = &error.diagnostics[0];
        Failure::Content(format!("{}: {message}; {help}", self.name))
    }

    /// All its days and levels.
    pub fn parse(&self, picks: &Picks) -> Result<Reading<Parsed>, Failure> {
        let text = &self.text;
        if self.kind == Kind::Run {
            return Err(self.wrong_kind("a workout; `show`, `resume` and `export` open a run"));
        } else if self.kind == Kind::OtherJson {
            return Err(self.wrong_kind("a workout, which in JSON has `statements`"));
        } else if self.is_json() {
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
        let Self { name, text, .. } = self;
        let may_have_fences =
            text.len() <= limits::TEXT_BYTES && (text.contains("```") || text.contains("~~~"));
        let blocks = if may_have_fences { markdown::blocks(text) } else { Ok(Vec::new()) };
        let mut blocks = blocks.map_err(|markdown::Indented { line }| {
            let fault = "is indented so far that Markdown takes it for text; move it to the left";
            Failure::Content(format!("{name}: the block on line {line} {fault}"))
        })?;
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
