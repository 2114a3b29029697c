//! `conform` and `cases`, which test another engine against this one. spec/conformance.md has
//! the protocol.

mod adapter;
mod coverage;
mod difference;
mod draw;
mod progress;
mod reply;
mod trial;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use wodloop::strategies::Case;

use self::adapter::Adapter;
use self::draw::Draw;
use self::reply::Played;
use self::trial::{Failed, Fault, Passed};
use crate::failure::Failure;
use crate::json;

#[derive(Debug, clap::Args)]
pub struct ConformArgs {
    #[command(flatten)]
    draw: Draw,
    /// How long the command may take over one case, its start included
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    timeout: NonZeroU32,
    /// Add the case that fails to the end of this file, as `cases --brief` would print it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// A command that reads a case from each line, and writes a line of reply
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Debug, clap::Args)]
pub struct CasesArgs {
    #[command(flatten)]
    draw: Draw,
    /// Give each reply only its `loops`, and the steps' times, names and reps
    #[arg(long)]
    brief: bool,
}

pub fn cases(args: &CasesArgs, out: &mut impl Write) -> Result<(), Failure> {
    args.draw.check()?;
    Ok(args.draw.cases().try_for_each(|case| out.write_all(&answered(&case, args.brief)))?)
}

/// The line that has `case` and its right reply.
fn answered(case: &Case, is_brief: bool) -> Vec<u8> {
    #[derive(Serialize)]
    struct Answered<'a, Reply> {
        #[serde(flatten)]
        case: &'a Case,
        reply: Reply,
    }
    let played = Played::new(case);
    match is_brief {
        true => json::line(&Answered { case, reply: played.brief() }),
        false => json::line(&Answered { case, reply: played.whole() }),
    }
}

pub fn conform(args: &ConformArgs, out: &mut impl Write) -> Result<(), Failure> {
    args.draw.check()?;
    let open = |path: &PathBuf| {
        let file = File::options().create(true).append(true).open(path);
        file.map_err(|error| Failure::Call(format!("cannot write {}: {error}", path.display())))
    };
    let saved = args.save.as_ref().map(open).transpose()?;
    let (program, timeout) = (&args.command[0], Duration::from_secs(args.timeout.get().into()));
    let adapter = Adapter::start(program, &args.command[1..], timeout).map_err(|error| {
        Failure::Call(format!("cannot run `{}`: {error}", program.to_string_lossy()))
    })?;
    let Failed { number, case, fault } = match trial::run(adapter, &args.draw) {
        Ok(passed) => return Ok(print_pass(&passed, &args.draw, out)?),
        Err(failed) => *failed,
    };

    let (verdict, found, ending) = match fault {
        Fault::Stopped => return Err(Failure::Call(format!("stopped at case {number}"))),
        Fault::Breaks(what) => {
            let error = Failure::Call(format!("at case {number}, the command {what}"));
            ("broke off the test", String::new(), error)
        }
        Fault::Differs { difference, caveat } => {
            caveat.iter().for_each(|it| _ = writeln!(io::stderr(), "warning: {it}"));
            let verdict = if caveat.is_none() { "differs. It shrinks to" } else { "differs" };
            (verdict, format!("difference: {difference}\n"), Failure::Shown(1))
        }
    };
    let (seed, replay) = (args.draw.seed, case.simulate_command());
    // An output that is closed must not turn a failure into a success.
    _ = writeln!(out, "Case {number} of seed {seed} {verdict}:\n{case:?}\n{found}replay: {replay}");
    saved.map(|mut it| it.write_all(&answered(&case, true))).transpose()?;
    Err(ending)
}

fn print_pass(
    Passed { fields, coverage }: &Passed,
    draw: &Draw,
    out: &mut impl Write,
) -> io::Result<()> {
    let named = |(name, &replies): (&String, &u32)| match replies == draw.count.get() {
        true => name.clone(),
        false => format!("{name} (in {replies} of the replies)"),
    };
    writeln!(out, "All {} cases of seed {} agree.", draw.count, draw.seed)?;
    writeln!(out, "Compared: {}", Vec::from_iter(fields.iter().map(named)).join(", "))?;
    coverage.print(out)
}
