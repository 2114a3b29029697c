//! The commands and their flags.

use std::io::{self, Write as _};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::{env, process};

use clap::{Parser, Subcommand, ValueEnum};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use wodloop::{
    Division, HostTime, Length, Load, LoadUnit, MissingMax, Options, Program, WeightUnit,
};

use crate::conform::{CasesArgs, ConformArgs};
use crate::failure::Failure;
use crate::inputs::{self, Inputs};
use crate::picks::Picks;
use crate::printable::{can_steer, printable};
use crate::source::{MOST_BYTES, Source};
use crate::timeline::TimelineArgs;
use crate::translate::{TextArgs, TranslateArgs};
use crate::vocabulary::MovementsArgs;

/// Reads a workout as a coach writes it, runs it against a clock and scores it.
#[derive(Debug, Parser)]
#[command(
    version,
    bin_name = "wodloop",
    after_help = "Try: wodloop run -e '(21-15-9) Thrusters 95lb, Pullups'"
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

impl Args {
    /// The arguments of this process, which exits if they are wrong or ask for help.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes arguments as they are, among the escape sequences of its own colours.
            let could_steer = env::args_os().any(|it| it.to_string_lossy().contains(can_steer));
            if !could_steer || !error.use_stderr() {
                error.exit();
            }
            for line in error.render().to_string().lines() {
                _ = writeln!(io::stderr(), "{}", printable(line));
            }
            process::exit(error.exit_code())
        })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a workout on a full-screen timer
    Run {
        #[command(flatten)]
        script: ScriptArgs,
        #[command(flatten)]
        options: RunOptions,
        #[command(flatten)]
        timeline: TimelineArgs,
        /// Save the run after every input, for `resume` and `show`
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        timer: TimerArgs,
    },
    /// Carry on with a saved run, whose clock has run meanwhile unless it was paused
    Resume {
        /// A file written by `--save`
        file: PathBuf,
        #[command(flatten)]
        timer: TimerArgs,
    },
    /// Run a workout on a virtual clock and print what happened
    Simulate(SimulateArgs),
    /// Print a saved run as it was when it was saved
    Show {
        /// A file written by `--save`
        file: PathBuf,
        /// Print JSON instead of a timeline
        #[arg(long)]
        json: bool,
    },
    /// Show the errors and warnings in workouts
    Check(CheckArgs),
    /// Print a workout in plain words, as a whiteboard would show it
    Plan {
        #[command(flatten)]
        script: ScriptArgs,
        #[command(flatten)]
        options: RunOptions,
        #[command(flatten)]
        timeline: TimelineArgs,
        /// Print JSON, which also lists the levels
        #[arg(long)]
        json: bool,
    },
    /// Check scores as athletes type them, and print a leaderboard
    Score(ScoreArgs),
    /// Print a workout as the engine understood it, with all its days and levels
    Fmt(FormatArgs),
    /// Write a workout for a Garmin watch, or a saved run for a training log, as a FIT file
    Export(ExportArgs),
    /// List the movements that are known by name, or look one up
    Movements(MovementsArgs),
    /// Print a prompt that asks a language model to write a script for a text
    Prompt(TextArgs),
    /// Have a language model write a script for a text, and check it against that text
    Translate(TranslateArgs),
    /// Test another engine against this one, on generated workouts and inputs
    Conform(ConformArgs),
    /// Print the cases of `conform` with their right replies, as JSON Lines
    Cases(CasesArgs),
    /// Print the JSON Schema of a program
    Schema,
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, clap::Args)]
pub struct ScriptArgs {
    /// A workout as text, Markdown or a .json program, or `-` for standard input
    #[arg(required_unless_present = "text", conflicts_with = "text")]
    pub file: Option<PathBuf>,
    /// The workout itself
    #[arg(short = 'e', long = "expression", value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
    #[command(flatten)]
    pub picks: Picks,
}

impl ScriptArgs {
    /// A file may have up to `limit` bytes.
    pub fn read(&self, limit: usize) -> Result<Source, Failure> {
        match &self.file {
            Some(path) => Source::of_file(path, limit),
            None => Ok(Source::of_text(self.text.clone().unwrap_or_default())),
        }
    }
}

/// The scripts of a command that can take several.
#[derive(Debug, clap::Args)]
pub struct Scripts {
    /// Workouts as text, Markdown or .json programs, or `-` for standard input
    #[arg(required_unless_present = "text", conflicts_with = "text", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The workout itself
    #[arg(short = 'e', long = "expression", value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
}

impl Scripts {
    /// The name of each, and its text. A file is read when its turn comes.
    pub fn read(&self) -> impl Iterator<Item = (String, Result<Source, Failure>)> {
        let given = self.text.clone().map(Source::of_text).map(|it| (it.name.clone(), Ok(it)));
        let read = |path: &PathBuf| (path.display().to_string(), Source::of_file(path, MOST_BYTES));
        self.files.iter().map(read).chain(given)
    }

    pub fn are_from_stdin(&self) -> bool {
        self.files.iter().any(|it| it.as_os_str() == "-")
    }

    pub fn are_several(&self) -> bool {
        self.files.len() > 1
    }

    /// What to put before a line that is about the script called `name`.
    pub fn label(&self, name: &str) -> String {
        if self.are_several() { format!("{name}: ") } else { String::new() }
    }
}

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub scripts: Scripts,
    #[command(flatten)]
    pub picks: Picks,
    /// Warn of what one script adds to this text, which it was made from, or leaves out of it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["day", "level", "section"])]
    pub against: Option<PathBuf>,
    /// Fail on a warning as on an error
    #[arg(long)]
    pub deny_warnings: bool,
    /// Print the diagnostics as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct FormatArgs {
    #[command(flatten)]
    pub scripts: Scripts,
    #[command(flatten)]
    pub picks: Picks,
    /// Print nothing, and fail if a script is not as it would be printed
    #[arg(long, conflicts_with = "json")]
    pub check: bool,
    /// Print one program as JSON instead of a script
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct RunOptions {
    /// The side of each pair such as 95/65 [default: the one written first]
    #[arg(long, ignore_case = true)]
    division: Option<DivisionArg>,
    /// For each choice in the order written, the option to take, from 1
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    choose: Vec<NonZeroU32>,
    /// Make one pass over fixed and rep-scheme loops, with no inherited reps
    #[arg(long)]
    legacy_loops: bool,
    /// A best lift, which turns percentages of it into loads, such as 'back squat=315lb'
    #[arg(long, value_name = "LIFT=LOAD", value_parser = max)]
    max: Vec<(String, Load)>,
    /// Turns multiples of bodyweight into loads
    #[arg(long, value_name = "LOAD", value_parser = weight)]
    bodyweight: Option<Load>,
    /// Give every weight in this unit
    #[arg(long, ignore_case = true)]
    unit: Option<UnitArg>,
    /// Round loads from a max or a bodyweight to this [default: 5lb or 2.5kg]
    #[arg(long, value_name = "LOAD", value_parser = weight)]
    load_step: Option<Load>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum UnitArg {
    #[value(alias = "kgs")]
    Kg,
    #[value(alias = "lbs")]
    Lb,
}

#[derive(Debug, clap::Args)]
pub struct ScoreArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// A score, such as '8:42 Rx', '12+7', 'capped 80' or '225#'. Give one for each athlete
    #[arg(long = "entry", value_name = "TEXT", required = true, num_args = 1.., allow_negative_numbers = true)]
    pub entries: Vec<String>,
    /// The part that they are for, from 1 [default: the only one that is scored]
    #[arg(long, value_name = "N")]
    pub part: Option<NonZeroU32>,
    #[command(flatten)]
    pub options: RunOptions,
    /// Print JSON, with each score's totals, in the order given
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum DivisionArg {
    Men,
    Women,
}

#[derive(Debug, clap::Args)]
pub struct TimerArgs {
    /// The countdown before the start
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    pub lead_in: u16,
    /// Do not ring the terminal's bell
    #[arg(long)]
    pub quiet: bool,
    /// At the end, or on leaving, write the run as `simulate --json` would print it
    #[arg(long, value_name = "FILE")]
    pub result: Option<PathBuf>,
    /// Overwrite a file that exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Debug, clap::Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// Print JSON instead of a timeline
    #[arg(long)]
    pub json: bool,
    /// Inputs at times in seconds, such as "start@0 next@10 reps=7@70"
    #[arg(long = "do", value_name = "INPUTS", long_help = inputs::HELP)]
    pub inputs: Option<Inputs>,
    /// Without --do, how long the virtual athlete takes over each untimed step
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = pace)]
    pub pace: u64,
    #[command(flatten)]
    pub options: RunOptions,
    #[command(flatten)]
    pub timeline: TimelineArgs,
    /// Save the run, for `resume` and `show`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Overwrite a file that exists
    #[arg(long, requires = "save")]
    pub force: bool,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("file", |it| it.help("A workout, a run written by `--save`, or `-` for standard input")))]
pub struct ExportArgs {
    #[command(flatten)]
    pub script: ScriptArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// What the watch or the log calls it [default: the title, or else the output's name]
    #[arg(long)]
    pub name: Option<String>,
    /// When a run began, such as '2026-03-14 07:30' [default: as its clock says]
    #[arg(long, value_name = "TIME", value_parser = date)]
    pub start: Option<HostTime>,
    /// The length of the pool, for a swim [default: 25m, or 25yd for a workout in yards]
    #[arg(long, value_name = "LENGTH", value_parser = inputs::parsed::<Length>)]
    pub pool: Option<Length>,
    #[command(flatten)]
    pub options: RunOptions,
    /// Overwrite a file that exists
    #[arg(long)]
    pub force: bool,
}

/// In this machine's time zone, unless it has an offset.
fn date(text: &str) -> Result<HostTime, String> {
    let local = || Ok(text.parse::<DateTime>()?.to_zoned(TimeZone::system())?.timestamp());
    let time: Result<Timestamp, jiff::Error> = text.parse().or_else(|_| local());
    let millis = time.ok().and_then(|it| u64::try_from(it.as_millisecond()).ok());
    millis.map(HostTime::from).ok_or("expected a date and a time, as in `2026-03-14 07:30`".into())
}

fn pace(seconds: &str) -> Result<u64, String> {
    let millis = inputs::millis(seconds)?;
    if millis == 0 { Err("the pace must be at least 0.001".into()) } else { Ok(millis) }
}

fn weight(text: &str) -> Result<Load, String> {
    let load: Load = inputs::parsed(text)?;
    let is_a_weight = matches!(load.unit, LoadUnit::Kilograms | LoadUnit::Pounds | LoadUnit::Pood);
    (is_a_weight && load.amount.thousandths() > 0)
        .then_some(load)
        .ok_or("expected a weight above 0, in kg or lb".into())
}

fn max(text: &str) -> Result<(String, Load), String> {
    let both = text.rsplit_once('=').filter(|(lift, _)| !lift.trim().is_empty());
    let (lift, load) = both.ok_or("expected a lift and its load, as in `back squat=315lb`")?;
    Ok((lift.trim().into(), weight(load)?))
}

impl RunOptions {
    pub fn for_program(&self, program: &Program) -> Result<Options, Failure> {
        let choices = program.choices();
        for (index, option) in self.choose.iter().enumerate() {
            if choices.get(index).is_none_or(|options| option.get() as usize > options.len()) {
                let number = index + 1;
                return Err(Failure::Call(format!(
                    "--choose: the workout has no option {option} for choice {number}"
                )));
            }
        }
        let mut options = Options::default();
        options.choices = self.choose.iter().map(|option| option.get() - 1).collect();
        options.use_new_loop_behavior = !self.legacy_loops;
        options.division = self.division.map(|division| match division {
            DivisionArg::Men => Division::Men,
            DivisionArg::Women => Division::Women,
        });
        options.maxes = self.max.iter().cloned().collect();
        (options.bodyweight, options.load_step) = (self.bodyweight, self.load_step);
        options.unit = self.unit.map(|unit| match unit {
            UnitArg::Kg => WeightUnit::Kilograms,
            UnitArg::Lb => WeightUnit::Pounds,
        });
        warn_of_missing_maxes(program, &options);
        Ok(options)
    }
}

/// An athlete who gave any max expects each percentage to become a load.
fn warn_of_missing_maxes(program: &Program, options: &Options) {
    if options.maxes.is_empty() {
        return;
    }
    for MissingMax { lift, near, .. } in program.plan(options).missing_maxes {
        let fault = format!("no max is given for `{lift}`, so its percentages stay as they are");
        let help = match near {
            Some(near) => format!("`{near}` may be a slip for it"),
            None => format!("add one, as in `--max '{lift}=100kg'`"),
        };
        _ = writeln!(
            io::stderr(),
            "warning[no-max]: {}\n  help: {}",
            printable(&fault),
            printable(&help)
        );
    }
}
