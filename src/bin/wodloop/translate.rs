//! The `prompt` and `translate` commands, which have a language model write a script for a text.

use std::io::{self, Write};

use std::path::PathBuf;
use std::time::Duration;

use wodloop::{Translation, TranslationError};

use crate::diagnostics;
use crate::failure::Failure;
use crate::model::Model;
use crate::picks::warnings_on_any_day;
use crate::printable::printable;
use crate::source::{MOST_BYTES, Source};

#[derive(Debug, clap::Args)]
pub struct TextArgs {
    /// A workout in any words, or `-` for standard input
    #[arg(required_unless_present = "text", conflicts_with = "text")]
    file: Option<PathBuf>,
    /// The workout itself
    #[arg(short = 'e', long = "expression", value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
}

#[derive(Debug, clap::Args)]
pub struct TranslateArgs {
    #[command(flatten)]
    text: TextArgs,
    /// A shell command that reads a prompt on standard input and prints a reply, such as 'llm'
    #[arg(long = "with", value_name = "COMMAND")]
    command: String,
    /// How many times to ask before giving up
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    /// How long each reply may take
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// If no reply passes, still fail, but print the nearest with a note that says so
    #[arg(long)]
    draft: bool,
}

impl TextArgs {
    fn read(&self) -> Result<(Translation, Source), Failure> {
        let source = match &self.file {
            Some(path) => Source::of_file(path, MOST_BYTES)?,
            None => Source::of_text(self.text.clone().unwrap_or_default()),
        }
        .in_words()?;
        let translation = Translation::new(&source.text).map_err(|it| source.refused(&it))?;
        Ok((translation, source))
    }
}

pub fn prompt(args: &TextArgs, out: &mut impl Write) -> Result<(), Failure> {
    Ok(write!(out, "{}", args.read()?.0.prompt())?)
}

pub fn translate(args: &TranslateArgs, out: &mut impl Write) -> Result<(), Failure> {
    let mut translation = args.text.read()?.0.with_tries(args.tries);
    let model = Model::new(&args.command, Duration::from_secs(args.timeout.into()))?;
    let script = loop {
        let reply = match model.ask(translation.prompt()) {
            Ok(reply) => reply,
            Err(failure) => {
                // An empty last try gives the nearest of the replies before it.
                match translation.with_tries(1).reply("") {
                    Ok(Some(script)) => break script,
                    Err(error) if error.draft.is_some() => _ = give_up(&error, args, out),
                    _ => {}
                }
                return Err(failure);
            }
        };
        match translation.reply(&reply) {
            Ok(None) => {}
            Ok(Some(script)) => break script,
            Err(error) => return give_up(&error, args, out),
        }
    };
    let warnings = wodloop::parse_strict(&script).map(|it| warnings_on_any_day(&it));
    write!(out, "{script}")?;
    diagnostics::draw(&warnings.unwrap_or_default(), &Source::new("<script>".into(), script));
    Ok(())
}

fn give_up(
    error: &TranslationError,
    args: &TranslateArgs,
    out: &mut impl Write,
) -> Result<(), Failure> {
    const MOST_SHOWN: usize = 20;
    let mut stderr = io::stderr();
    _ = writeln!(stderr, "error: {error}. The nearest had these faults:");
    error.faults.iter().take(MOST_SHOWN).for_each(|it| _ = writeln!(stderr, "  {}", printable(it)));
    match &error.draft {
        Some(draft) if args.draft => {
            writeln!(out, "{draft}// DRAFT: this script failed the check against its text")?
        }
        Some(_) => _ = writeln!(stderr, "help: --draft prints that script, for you to mend"),
        None if args.draft => {
            _ = writeln!(stderr, "note: there is no draft, since no reply could be run")
        }
        None => {}
    }
    Err(Failure::Shown(1))
}
