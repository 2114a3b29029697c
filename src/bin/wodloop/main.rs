//! The command line: the only code that touches files, terminals or real time.

mod args;
mod athlete;
mod diagnostics;
mod export;
mod failure;
mod inputs;
mod json;
mod leaderboard;
mod levels;
mod markdown;
mod printable;
mod report;
mod source;
mod store;
mod timer;
mod words;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::process::ExitCode;

use clap::CommandFactory as _;
use wodloop::{Parsed, Runtime};

use crate::args::{Args, Command, RunOptions, ScoreArgs, ScriptArgs, SimulateArgs};
use crate::failure::Failure;
use crate::leaderboard::Leaderboard;
use crate::source::{AtLevel, Levels, Script, Source};
use crate::store::Store;
use crate::timer::Day;

fn main() -> ExitCode {
    let command = Args::read().command;
    let mut out = BufWriter::new(io::stdout());
    let result = execute(command, &mut out);
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn execute(command: Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Run { script, options, save, timer } => {
            let script = read_at(Levels::Programs, &script, false, out)?;
            let runtime = new_runtime(&script, &options)?;
            let Script { program, warnings, at_levels, text, .. } = script;
            let day =
                Day::new(AtLevel { program, warnings }, at_levels, text, runtime.options().clone());
            let store = save.map(|path| Store::open(path, timer.force)).transpose()?;
            timer::run(runtime, day, store, &timer, out)
        }
        Command::Resume { file, timer } => {
            // Locked before it is read, but a file that cannot be read is the likelier mistake.
            let store = Store::open(file.clone(), true);
            timer::run(store::restore(&file)?, Day::default(), Some(store?), &timer, out)
        }
        Command::Simulate(args) => simulate(args, out),
        Command::Show { file, json: true } => {
            Ok(json::run(&store::restore(&file)?, &[], &[], out)?)
        }
        Command::Show { file, json: false } => Ok(report::timeline(&store::restore(&file)?, out)?),
        Command::Check { script, json } => {
            let warnings = read_at(Levels::Warnings, &script, json, out)?.warnings;
            match (json, warnings.len()) {
                (true, _) => diagnostics::json(&warnings, out)?,
                (false, 0) => writeln!(out, "ok")?,
                (false, 1) => writeln!(out, "ok, with 1 warning")?,
                (false, count) => writeln!(out, "ok, with {count} warnings")?,
            }
            Ok(())
        }
        Command::Plan { script, options, json } => {
            let Script { program, warnings, levels, .. } = read(&script, json, out)?;
            let plan = program.plan(&options.for_program(&program)?);
            Ok(match json {
                true => json::plan(&plan, &levels, &warnings, out),
                false => report::plan(&plan, &levels, out),
            }?)
        }
        Command::Score(args) => score(args, out),
        Command::Fmt { script, json } => {
            let program = read(&script, false, out)?.program;
            Ok(if json { json::pretty(&program, out) } else { write!(out, "{program}") }?)
        }
        Command::Export(args) => export::export(&args),
        Command::Completions { shell } => {
            // Generated in memory, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "wodloop", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Reads the script and shows its diagnostics. As JSON, warnings are left to the caller.
fn read(args: &ScriptArgs, as_json: bool, out: &mut impl Write) -> Result<Script, Failure> {
    read_at(Levels::Nothing, args, as_json, out)
}

fn read_at(
    levels: Levels,
    args: &ScriptArgs,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Script, Failure> {
    let source = Source::read(args).map_err(|failure| failure.shown_as_json(as_json, out))?;
    let parsed = source.parse(args, levels).map_err(|it| it.shown_as_json(as_json, out))?;
    match as_json {
        true => parsed.map_err(|errors| {
            _ = diagnostics::json(&errors, out);
            Failure::Shown
        }),
        false => diagnostics::drawn(parsed, &source),
    }
}

fn new_runtime(script: &Script, options: &RunOptions) -> Result<Runtime, Failure> {
    Ok(Runtime::new(script.program.clone(), options.for_program(&script.program)?))
}

fn score(args: ScoreArgs, out: &mut impl Write) -> Result<(), Failure> {
    let Script { program, warnings, at_levels, .. } =
        read_at(Levels::Everything, &args.script, args.json, out)?;
    let options = &args.options.for_program(&program)?;
    let mut workout = Parsed::from(program);
    if !at_levels.is_empty() {
        workout = workout.with_levels(at_levels.into_iter().map(|it| it.program));
    }
    let part = args.part.map(NonZeroU32::get);
    Leaderboard { workout: &workout, options, part, entries: &args.entries }
        .print(&warnings, args.json, out)
}

fn simulate(args: SimulateArgs, out: &mut impl Write) -> Result<(), Failure> {
    let script = read(&args.script, args.json, out)?;
    let mut runtime = new_runtime(&script, &args.options)?;
    let store = args.save.map(|path| Store::open(path, args.force)).transpose()?;
    let mut events = Vec::new();
    match args.inputs {
        None => athlete::work_out(&mut runtime, args.pace, &mut events),
        Some(inputs) => inputs.play(&mut runtime, &mut events).map_err(Failure::Call)?,
    }
    if let Some(mut store) = store {
        store.write_json(&runtime.save()).map_err(Failure::Call)?;
    }
    if args.json {
        Ok(json::run(&runtime, &events, &script.warnings, out)?)
    } else {
        Ok(report::timeline(&runtime, out)?)
    }
}
