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
use std::path::{Path, PathBuf};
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
    let (program, timeout) = (&args.command[0], Duration::from_secs(args.timeout.get().into()));
    let adapter = Adapter::start(program, &args.command[1..], timeout).map_err(|error| {
        Failure::Call(format!("cannot run `{}`: {error}", program.to_string_lossy()))
    })?;
    let Draw { count, seed, .. } = args.draw;
    match trial::run(adapter, &args.draw) {
        Ok(Passed { fields, coverage }) => {
            writeln!(out, "All {count} cases of seed {seed} agree.")?;
            writeln!(out, "Compared: {}", Vec::from_iter(fields).join(", "))?;
            Ok(coverage.print(out)?)
        }
        Err(failed) => {
            // An output that is closed must not turn a failure into a success.
            _ = print_failure(&failed, seed, out);
            let Failed { number, case, fault } = *failed;
            let status = match fault {
                Fault::Differs(_, caveat) => {
                    caveat.inspect(|it| _ = writeln!(io::stderr(), "warning: {it}"));
                    1
                }
                Fault::Breaks(what) => {
                    Failure::Call(format!("at case {number}, the command {what}")).report()
                }
            };
            args.save.as_deref().map(|path| append(path, &case)).transpose()?;
            Err(Failure::Shown(status))
        }
    }
}

fn print_failure(failed: &Failed, seed: u64, out: &mut impl Write) -> io::Result<()> {
    let Failed { number, case, fault } = failed;
    let verdict = match fault {
        Fault::Differs(_, None) => "differs. It shrinks to",
        Fault::Differs(..) => "differs",
        Fault::Breaks(_) => "broke off the test",
    };
    writeln!(out, "Case {number} of seed {seed} {verdict}:\n{case:?}")?;
    if let Fault::Differs(difference, _) = fault {
        writeln!(out, "difference: {difference}")?;
    }
    writeln!(out, "replay: {}", case.simulate_command())?;
    out.flush()
}

fn append(path: &Path, case: &Case) -> Result<(), Failure> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut it| it.write_all(&answered(case, true)))
        .map_err(|error| Failure::Call(format!("cannot write {}: {error}", path.display())))
}
