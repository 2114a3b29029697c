//! The command line: the only code that touches files, terminals or real time.

mod args;
mod athlete;
mod check;
mod child;
mod conform;
mod diagnostics;
mod export;
mod failure;
mod format;
mod inputs;
mod joining;
mod json;
mod kind;
mod leaderboard;
mod markdown;
mod model;
mod picks;
mod printable;
mod report;
mod source;
mod store;
mod text_file;
mod timeline;
mod timer;
mod translate;
mod vocabulary;
mod words;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory as _;
use wodloop::{Parsed, Runtime};

use crate::args::{Args, Command, RunOptions, ScoreArgs, ScriptArgs, SimulateArgs};
use crate::failure::Failure;
use crate::leaderboard::Leaderboard;
use crate::source::{MOST_BYTES, MOST_RUN_BYTES, Source};
use crate::store::Store;
use crate::timeline::TimelineArgs;
use crate::timer::Day;

fn main() -> ExitCode {
    let command = Args::read().command;
    // With a handler, a write past the limit on a file's size fails, and does not kill the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let mut out = BufWriter::new(io::stdout());
    let result = execute(command, &mut out);
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report().into(),
    }
}

fn execute(command: Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Run { script, options, timeline, save, timer } => {
            let (parsed, source) = read(&script, false, out)?;
            diagnostics::draw(&parsed.warnings, &source);
            let runtime = new_runtime(&parsed, &options, &timeline)?;
            let day = Day::new(parsed, source, runtime.options().clone());
            let store = save.map(|path| Store::open(path, timer.force)).transpose()?;
            timer::run(runtime, day, store, &timer, out)
        }
        Command::Resume { file, timer } => {
            // Locked before it is read, but a file that cannot be read is the likelier mistake.
            let store = Store::open(file.clone(), true);
            timer::run(restore(&file)?, Day::default(), Some(store?), &timer, out)
        }
        Command::Simulate(args) => simulate(args, out),
        Command::Show { file, json: true } => {
            Ok(json::pretty(&json::run(&restore(&file)?, &[], &[]), out)?)
        }
        Command::Show { file, json: false } => Ok(report::timeline(&restore(&file)?, out)?),
        Command::Check(args) => check::check(&args, out),
        Command::Plan { script, options, timeline, json } => {
            let parsed = read_and_warn(&script, json, out)?;
            let (levels, program) = (picks::levels(&parsed), &parsed.program);
            let plan = program.plan(&timeline.add_to(options.for_program(program)?, program));
            Ok(match json {
                true => json::plan(&plan, &levels, &parsed, out),
                false => report::plan(&plan, &levels, out),
            }?)
        }
        Command::Score(args) => score(args, out),
        Command::Fmt(args) => format::format(&args, out),
        Command::Export(args) => export::export(&args),
        Command::Movements(args) => vocabulary::movements(args, out),
        Command::Prompt(args) => translate::prompt(&args, out),
        Command::Translate(args) => translate::translate(&args, out),
        Command::Conform(args) => conform::conform(&args, out),
        Command::Cases(args) => conform::cases(&args, out),
        Command::Schema => Ok(writeln!(out, "{}", wodloop::json_schema())?),
        Command::Completions { shell } => {
            // Generated in memory, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "wodloop", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn restore(file: &Path) -> Result<Runtime, Failure> {
    Source::of_file(file, MOST_RUN_BYTES)?.restore()
}

/// Reads the workout that `args` pick, or shows its errors.
fn read(
    args: &ScriptArgs,
    as_json: bool,
    out: &mut impl Write,
) -> Result<(Parsed, Source), Failure> {
    let source = args.read(MOST_BYTES).map_err(|it| diagnostics::as_json(it, as_json, out))?;
    let parsed =
        match source.parse(&args.picks).map_err(|it| diagnostics::as_json(it, as_json, out))? {
            Err(errors) if as_json => {
                _ = diagnostics::json(&errors, out);
                return Err(Failure::Shown(1));
            }
            reading => diagnostics::unless_errors(reading, &source)?,
        };
    Ok((args.picks.one_workout(parsed)?, source))
}

/// Like `read`, and draws its warnings. As JSON, those are left to the caller.
fn read_and_warn(
    args: &ScriptArgs,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Parsed, Failure> {
    let (parsed, source) = read(args, as_json, out)?;
    if !as_json {
        diagnostics::draw(&parsed.warnings, &source);
    }
    Ok(parsed)
}

fn new_runtime(
    parsed: &Parsed,
    options: &RunOptions,
    timeline: &TimelineArgs,
) -> Result<Runtime, Failure> {
    Ok(Runtime::new(
        parsed.program.clone(),
        timeline.add_to(options.for_program(&parsed.program)?, &parsed.program),
    ))
}

fn score(args: ScoreArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (workout, source) = read(&args.script, args.json, out)?;
    // An entry may name any level.
    let warnings = picks::warnings_at_any_level(&workout);
    if !args.json {
        diagnostics::draw(&warnings, &source);
    }
    let options = &args.options.for_program(&workout.program)?;
    let part = args.part.map(NonZeroU32::get);
    Leaderboard { workout: &workout, options, part, entries: &args.entries }
        .print(&warnings, args.json, out)
}

fn simulate(args: SimulateArgs, out: &mut impl Write) -> Result<(), Failure> {
    let script = read_and_warn(&args.script, args.json, out)?;
    let mut runtime = new_runtime(&script, &args.options, &args.timeline)?;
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
        Ok(json::pretty(&json::run(&runtime, &events, &script.warnings), out)?)
    } else {
        Ok(report::timeline(&runtime, out)?)
    }
}
