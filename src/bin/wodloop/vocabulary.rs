//! A host's vocabulary from a file, and the `movements` command.

use std::io::Write;
use std::path::Path;

use wodloop::{KnownMovement, Vocabulary, limits};

use crate::failure::Failure;
use crate::printable::printable;
use crate::{json, text_file};

#[derive(Debug, clap::Args)]
pub struct MovementsArgs {
    /// Look this name up, in the place of listing them all
    name: Option<String>,
    /// Know the movements of this TOML file too
    #[arg(long, value_name = "FILE", value_parser = read)]
    vocabulary: Option<Vocabulary>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The vocabulary in the file at `path`, if it can be used.
pub fn read(path: &str) -> Result<Vocabulary, String> {
    let text = text_file::read(Path::new(path), limits::TEXT_BYTES).map_err(|it| match it {
        Failure::Call(message) | Failure::Content(message) => message,
        _ => "it cannot be read".into(),
    })?;
    let vocabulary: Vocabulary = toml::from_str(&text).map_err(|error| {
        let line = error.span().map_or(0, |it| text[..it.start].matches('\n').count()) + 1;
        format!("line {line}: {}", printable(error.message()))
    })?;
    vocabulary.check().map_err(|fault| printable(&fault.diagnostics[0].message))?;
    Ok(vocabulary)
}

pub fn movements(args: MovementsArgs, out: &mut impl Write) -> Result<(), Failure> {
    let vocabulary = args.vocabulary.unwrap_or_default();
    let found = match &args.name {
        None => vocabulary.known_movements(),
        Some(name) => {
            let unknown = || Failure::Content(format!("no movement is known as `{name}`"));
            vec![vocabulary.look_up(name).ok_or_else(unknown)?]
        }
    };
    if args.json {
        return Ok(json::pretty(&found, out)?);
    }
    for KnownMovement { id, spellings, .. } in found {
        let others = if spellings.is_empty() {
            String::new()
        } else {
            format!(": {}", spellings.join(", "))
        };
        writeln!(out, "{}", printable(&format!("{id}{others}")))?;
    }
    Ok(())
}
