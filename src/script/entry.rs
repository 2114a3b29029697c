//! The calls that read or colour a script, with English or without.

use alloc::vec::Vec;
use core::ops::Range;
use core::str::FromStr;

use super::days::{self, Parser};
use super::stretch::{self, Stretch};
use crate::english::{Glossary, Vocabulary};
use crate::program::{Program, limits};
use crate::reading::{Highlight, Mistake, ParseError, Parsed, locate};
use crate::{compact, english};

/// Reads a workout, in the compact form or in English.
///
/// # Errors
/// With every error in the script, each with its place and a way to mend it.
pub fn parse(text: &str) -> Result<Parsed, ParseError> {
    read_with(text, &Glossary::default())
}

impl Vocabulary {
    /// Like [`parse`], but also knows the words of this vocabulary.
    ///
    /// # Errors
    /// With every error in the script, or with `bad-vocabulary` if the vocabulary has a fault.
    pub fn parse(&self, text: &str) -> Result<Parsed, ParseError> {
        self.check().and_then(|()| read_with(text, &Glossary::new(self)))
    }

    /// Checks that this vocabulary can be used for parsing.
    ///
    /// # Errors
    /// With `bad-vocabulary`, whose message names the first word at fault.
    pub fn check(&self) -> Result<(), ParseError> {
        let Some(fault) = self.fault() else { return Ok(()) };
        let mut error = refusal(0..0, Mistake::BadVocabulary, "");
        error.diagnostics.iter_mut().for_each(|it| it.message.extend([": ", &fault]));
        Err(error)
    }
}

fn read_with(text: &str, glossary: &Glossary<'_>) -> Result<Parsed, ParseError> {
    read(text, &|text, level| {
        let strict = (!glossary.bears_on(text)).then(|| compact::read_if_plain(text, level));
        strict.flatten().map_or_else(|| english::read(text, level, glossary), Ok)
    })
}

/// Reads a workout in the strict grammar of the compact form, and guesses nothing.
///
/// A host that calls only this links none of the English reader.
///
/// # Errors
/// With every error in the script, each with its place and a way to mend it.
pub fn parse_strict(text: &str) -> Result<Parsed, ParseError> {
    read(text, &compact::read)
}

/// Reads a strict script at its default level. [`parse_strict`] also gives its warnings and its
/// other levels, and reads a script of several days.
///
/// ```
/// let fran: wodloop::Program = "(21-15-9) Thrusters 95lb, Pullups".parse()?;
/// assert_eq!(fran.to_string(), "(21-15-9)\n  Thrusters 95lb\n  Pullups\n");
/// assert!("21-15-9 reps of thrusters".parse::<wodloop::Program>().is_err());
/// # Ok::<(), wodloop::ParseError>(())
/// ```
impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Parsed { program, warnings, .. } = parse_strict(text)?;
        match warnings.into_iter().find(|it| it.code == "days") {
            Some(later) => Err(refusal(later.span, Mistake::SeveralDays, text)),
            None => Ok(program),
        }
    }
}

/// The spans to colour in `text`, in order and without overlap. Errors make no difference.
///
/// Text above [`limits::TEXT_BYTES`] has none.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    let text = if text.len() > limits::TEXT_BYTES { "" } else { text };
    for Stretch { heading, body, .. } in stretch::divide(text) {
        let found =
            [(heading, compact::highlight(heading.text)), (body, english::highlight(body.text))];
        for (lines, own) in found {
            let moved = |span: Range<usize>| lines.start + span.start..lines.start + span.end;
            highlights.extend(own.into_iter().map(|it| Highlight { span: moved(it.span), ..it }));
        }
    }
    highlights
}

/// Like [`highlight`], for a strict script. A host that calls only this links no English.
pub fn highlight_strict(text: &str) -> Vec<Highlight> {
    compact::highlight(if text.len() > limits::TEXT_BYTES { "" } else { text })
}

fn read(text: &str, parser: Parser<'_>) -> Result<Parsed, ParseError> {
    if text.len() > limits::TEXT_BYTES {
        return Err(refusal(0..0, Mistake::TooLong, text));
    } else if !text.contains('[') {
        // No line names a day or a level.
        return parser(text, None);
    }
    days::read(text, parser)
}

fn refusal(bytes: Range<usize>, mistake: Mistake, text: &str) -> ParseError {
    ParseError { diagnostics: locate(Vec::from([(bytes, mistake)]), text) }
}
