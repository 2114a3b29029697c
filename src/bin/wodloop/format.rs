//! The `fmt` command, which prints a script in its one form or checks that it has that form.

use std::io::{self, Write};

use wodloop::Parsed;

use crate::args::FormatArgs;
use crate::failure::Failure;
use crate::picks::{self, Picks};
use crate::printable::printable;
use crate::source::Source;
use crate::{diagnostics, json};

pub fn format(args: &FormatArgs, out: &mut impl Write) -> Result<(), Failure> {
    let FormatArgs { scripts, picks, .. } = args;
    if scripts.are_several() && !args.check {
        return Err(Failure::Call("fmt prints one script; only --check takes several".into()));
    } else if args.check && picks.narrows() {
        return Err(Failure::Call(
            "--check is of whole scripts, so it takes no --day, --level or --section".into(),
        ));
    }
    let mut status = 0;
    for (name, source) in scripts.read() {
        let outcome = source.and_then(|source| match args {
            FormatArgs { check: true, .. } => check(&source, picks),
            FormatArgs { json: true, .. } => print_program(&source, picks, out),
            _ => print_script(&source, picks, out),
        });
        status = status
            .max(outcome.err().map_or(0, |it| it.about(&name, &scripts.label(&name)).report()));
    }
    Failure::from_status(status)
}

fn print_script(source: &Source, picks: &Picks, out: &mut impl Write) -> Result<(), Failure> {
    let parsed = picks.all_workouts(diagnostics::unless_errors(source.parse(picks)?, source)?)?;
    let warnings = picks::warnings_on_any_day(&parsed);
    diagnostics::draw(&warnings, source);
    if !picks.narrows() && warnings.iter().any(|it| it.code == "lost-level") {
        let fault = "a level would be lost; mend it, or print only one with --level";
        return Err(Failure::Content(fault.into()));
    }
    Ok(write!(out, "{parsed}")?)
}

/// Prints one program, and names the days and the levels that this leaves out.
fn print_program(source: &Source, picks: &Picks, out: &mut impl Write) -> Result<(), Failure> {
    let parsed = diagnostics::unless_errors(source.parse(picks)?, source)?;
    let days = Vec::from_iter(picks::working_days(&parsed).map(|it| it.name.clone()));
    let taken = picks.day_of(&parsed).map(|it| it.name.clone());
    let mut parsed = picks.one_workout(parsed)?;
    parsed.warnings.retain(|it| !picks::is_of_days(it));
    diagnostics::draw(&parsed.warnings, source);
    name_the_others("day", days, taken);
    let levels = picks::levels(&parsed).into_iter().map(|it| it.name).collect();
    name_the_others("level", levels, parsed.program.level().map(|it| it.name.clone()));
    Ok(json::pretty(&parsed.program, out)?)
}

/// Says which of `all` the days or levels are not the one that is `taken`.
fn name_the_others(kind: &str, mut all: Vec<String>, taken: Option<String>) {
    let Some(index) = all.iter().position(|it| Some(it) == taken.as_ref()) else { return };
    let (own, others) = (all.remove(index), all.join(", "));
    if !all.is_empty() {
        let note = format!("this is the {kind} {own}, and leaves out {others}; --{kind} picks one");
        _ = writeln!(io::stderr(), "note: {}", printable(&note));
    }
}

/// Fails at the first line that `fmt` would change. How its lines end makes no difference.
fn check(source: &Source, picks: &Picks) -> Result<(), Failure> {
    if source.is_json() {
        return Err(Failure::Call(format!("--check takes scripts, and {} is JSON", source.name)));
    }
    let parsed = diagnostics::unless_errors(source.parse(picks)?, source)?;
    let blocks = source.blocks(picks)?;
    if blocks.is_empty() {
        return compare(&source.name, &source.text, 0, &parsed.to_string());
    }
    blocks.iter().try_for_each(|block| {
        let printed = picks.parse(&block.text).as_ref().map(Parsed::to_string).unwrap_or_default();
        compare(&source.name, &block.text, block.lines_before, &printed)
    })
}

/// Fails unless `text` is as `printed`. So many `lines_before` it stand in the file called `name`.
fn compare(name: &str, text: &str, lines_before: usize, printed: &str) -> Result<(), Failure> {
    let Some((index, wanted)) = first_difference(text, printed) else { return Ok(()) };
    let line = lines_before + index + 1;
    let change = match wanted {
        None => "be left out".into(),
        Some("") => "be blank".into(),
        Some(line) => format!("be `{line}`"),
    };
    Err(Failure::Content(format!("{name} is not formatted: line {line} would {change}")))
}

/// The index of the first line of `text` that is not as `printed`, and the line that is printed there.
fn first_difference<'a>(text: &str, printed: &'a str) -> Option<(usize, Option<&'a str>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut written, mut printed) = (text.lines(), printed.lines());
    let pairs = (0..).map(|index| (index, written.next(), printed.next()));
    let mut pairs = pairs.take_while(|(_, written, printed)| written.or(*printed).is_some());
    pairs
        .find(|(_, written, printed)| written != printed)
        .map(|(index, _, printed)| (index, printed))
}
