//! Reads a workout from a file, standard input or the command line.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::Path;

use wodloop::program::Workout;
use wodloop::{Diagnostic, Program, limits};

use crate::args::ScriptArgs;
use crate::failure::Failure;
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
        Ok(match &args.file {
            Some(path) => {
                Self { name: path.display().to_string(), text: read_text(path, MOST_BYTES)? }
            }
            None => Self { name: "<text>".into(), text: args.text.clone().unwrap_or_default() },
        })
    }

    /// The script, or its diagnostics if it has errors.
    pub fn parse(
        &self,
        pick: Option<NonZeroU32>,
    ) -> Result<Result<Script, Vec<Diagnostic>>, Failure> {
        let Self { name, text } = self;
        if Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            let program = serde_json::from_str(text).map_err(|error| {
                Failure::Content(format!("{name} is not a valid program: {error}"))
            })?;
            return Ok(Ok(Script { program, warnings: Vec::new() }));
        }
        let may_have_fences =
            text.len() <= limits::TEXT_BYTES && (text.contains("```") || text.contains("~~~"));
        let blocks = if may_have_fences { markdown::blocks(text) } else { Vec::new() };
        match pick.map(|number| number.get() as usize) {
            Some(number) => match blocks.get(number - 1..number) {
                Some(block) => join(block, text),
                None => Err(Failure::Call(format!(
                    "--block {number}: {name} has {} `wod` or `time` blocks",
                    blocks.len()
                ))),
            },
            None if !blocks.is_empty() => join(&blocks, text),
            None => Ok(parse(text)),
        }
    }
}

fn parse(text: &str) -> Result<Script, Vec<Diagnostic>> {
    let parsed = wodloop::parse(text).map_err(|error| error.diagnostics)?;
    Ok(Script { program: parsed.program, warnings: parsed.warnings })
}

/// Parses each block on its own, and runs them one after the other.
fn join(blocks: &[Block], file: &str) -> Result<Result<Script, Vec<Diagnostic>>, Failure> {
    let (mut diagnostics, mut workouts) = (Vec::new(), Vec::new());
    for block in blocks {
        let found = parse(&block.text).map(|script| {
            workouts.push(script.program.to_workout());
            script.warnings
        });
        let mut found = found.unwrap_or_else(|errors| errors);
        block.relocate(&mut found, file);
        diagnostics.append(&mut found);
    }
    let is_sound = workouts.len() == blocks.len();
    let Some(whole) = workouts.into_iter().reduce(append).filter(|_| is_sound) else {
        return Ok(Err(diagnostics));
    };
    let program = Program::new(whole).map_err(|error| Failure::Content(error.to_string()))?;
    Ok(Ok(Script { program, warnings: diagnostics }))
}

fn append(mut whole: Workout, mut more: Workout) -> Workout {
    whole.notes.extend(more.title);
    if let Some(first) = more.statements.first_mut() {
        first.notes_mut().splice(0..0, whole.notes);
    }
    whole.statements.append(&mut more.statements);
    whole.notes = more.notes;
    whole
}
