//! Reads a workout from a file, standard input or the command line.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::Path;

use wodloop::program::Workout;
use wodloop::{Diagnostic, Level, NotFound, Parsed, Program, limits};

use crate::args::ScriptArgs;
use crate::failure::Failure;
use crate::levels::{self, Offer};
use crate::markdown::{self, Block};

/// Enough for any script within the library's limit, also in UTF-16, or as JSON.
const MOST_BYTES: usize = 16 * limits::TEXT_BYTES;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Debug)]
pub struct Script {
    pub program: Program,
    pub warnings: Vec<Diagnostic>,
    /// All that it offers, whichever `program` is at.
    pub levels: Vec<Level>,
    /// Each of those, for a command that needs their programs.
    pub at_levels: Vec<AtLevel>,
    /// What the warnings are about.
    pub text: String,
}

/// A script at one level.
#[derive(Debug)]
pub struct AtLevel {
    pub program: Program,
    pub warnings: Vec<Diagnostic>,
}

/// What a command needs of the levels that were not asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Levels {
    Nothing,
    /// Their warnings, unless one level is asked for.
    Warnings,
    /// Their programs.
    Programs,
    /// Their warnings and their programs.
    Everything,
}

/// Reads UTF-8, or what a byte order mark names, up to `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let mut read = |reader: &mut dyn Read| reader.take(limit as u64 + 1).read_to_end(&mut bytes);
    let outcome = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let name = path.display();
    if outcome.map_err(|error| Failure::unreadable(path, &error))? > limit {
        return Err(Failure::Content(format!("{name} is larger than {} MiB", limit >> 20)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Failure::Content(format!(
            "{name} is not UTF-8; save it as plain text in that encoding"
        ))),
    }
}

impl Source {
    pub fn read(args: &ScriptArgs) -> Result<Self, Failure> {
        Self::read_up_to(MOST_BYTES, args)
    }

    pub fn read_up_to(limit: usize, args: &ScriptArgs) -> Result<Self, Failure> {
        Ok(match &args.file {
            Some(path) => Self { name: path.display().to_string(), text: read_text(path, limit)? },
            None => Self { name: "<text>".into(), text: args.text.clone().unwrap_or_default() },
        })
    }

    /// What `args` pick of the script, or its diagnostics if it has errors.
    pub fn parse(
        &self,
        args: &ScriptArgs,
        others: Levels,
    ) -> Result<Result<Script, Vec<Diagnostic>>, Failure> {
        let pieces = match self.pieces(args.block)? {
            Ok(pieces) => pieces,
            Err(diagnostics) => return Ok(Err(diagnostics)),
        };
        let offer = Offer::of(&pieces);
        let level = match &args.level {
            Some(name) => offer.find(name).map_err(missing("--level", name))?,
            None => None,
        };
        let at = |level| {
            let whole =
                join(&Vec::from_iter(pieces.iter().map(|it| levels::reading(it, level).0)), level)?;
            match &args.section {
                Some(name) => whole.section(name).map_err(missing("--section", name)),
                None => Ok(whole),
            }
        };
        let warnings_at =
            |level| pieces.iter().flat_map(move |it| levels::reading(it, level).1).cloned();
        let warnings = match (others, level) {
            (Levels::Warnings, None) | (Levels::Everything, _) => {
                pieces.iter().flat_map(levels::all_warnings).collect()
            }
            _ => warnings_at(level).collect(),
        };
        let (program, levels) = (at(level)?, offer.levels());
        // A level may lack the section, and then nobody can score at it.
        let wanted =
            levels.iter().filter(|_| matches!(others, Levels::Programs | Levels::Everything));
        let at_level = |level| {
            Some(AtLevel { program: at(level).ok()?, warnings: warnings_at(level).collect() })
        };
        let at_levels = wanted.map(Some).filter_map(at_level).collect();
        Ok(Ok(Script { program, warnings, levels, at_levels, text: self.text.clone() }))
    }

    /// Each Markdown block that `pick` leaves, or else the whole text, parsed on its own.
    fn pieces(&self, pick: Option<NonZeroU32>) -> Result<Pieces, Failure> {
        let Self { name, text } = self;
        if Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            let program: Program = serde_json::from_str(text).map_err(|error| {
                Failure::Content(format!("{name} is not a valid program: {error}"))
            })?;
            return Ok(Ok(vec![program.into()]));
        }
        let may_have_fences =
            text.len() <= limits::TEXT_BYTES && (text.contains("```") || text.contains("~~~"));
        let blocks = if may_have_fences { markdown::blocks(text) } else { Vec::new() };
        Ok(match pick.map(|number| number.get() as usize) {
            Some(number) => {
                let block = blocks.get(number - 1..number).ok_or_else(|| {
                    let count = blocks.len();
                    Failure::Call(format!(
                        "--block {number}: {name} has {count} `wod` or `time` blocks"
                    ))
                })?;
                parse_each(block, text)
            }
            None if !blocks.is_empty() => parse_each(&blocks, text),
            None => wodloop::parse(text).map(|it| vec![it]).map_err(|error| error.diagnostics),
        })
    }
}

/// At least one piece of a script, or the diagnostics of them all if any has an error.
type Pieces = Result<Vec<Parsed>, Vec<Diagnostic>>;

fn missing(flag: &str, name: &str) -> impl FnOnce(NotFound) -> Failure {
    move |error| Failure::Call(format!("{flag} {name}: {error}"))
}

fn parse_each(blocks: &[Block], file: &str) -> Pieces {
    let (mut pieces, mut diagnostics) = (Vec::new(), Vec::new());
    for block in blocks {
        match wodloop::parse(&block.text) {
            Ok(mut piece) => {
                block.relocate(&mut piece.warnings, file);
                piece.levels.iter_mut().for_each(|it| block.relocate(&mut it.warnings, file));
                diagnostics.extend_from_slice(&piece.warnings);
                pieces.push(piece);
            }
            Err(mut error) => {
                block.relocate(&mut error.diagnostics, file);
                diagnostics.append(&mut error.diagnostics);
            }
        }
    }
    if pieces.len() == blocks.len() { Ok(pieces) } else { Err(diagnostics) }
}

/// Runs `programs` one after the other, at the `level` that was asked for or else their first.
fn join(programs: &[&Program], level: Option<&Level>) -> Result<Program, Failure> {
    if let [only] = *programs {
        return Ok(only.clone());
    }
    let mut whole = programs.iter().map(|it| it.to_workout()).reduce(append).unwrap_or_default();
    whole.level = level.cloned().or(whole.level);
    Program::new(whole).map_err(|error| Failure::Content(error.to_string()))
}

fn append(mut whole: Workout, mut more: Workout) -> Workout {
    whole.notes.extend(more.title);
    if let Some(first) = more.statements.first_mut() {
        first.notes_mut().splice(0..0, whole.notes);
    }
    whole.statements.append(&mut more.statements);
    whole.notes = more.notes;
    whole.level = whole.level.or(more.level);
    whole.conversions.append(&mut more.conversions);
    whole.conversions.truncate(limits::WIDTH);
    whole
}
