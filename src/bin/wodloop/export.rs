//! Writes a workout or a saved run as a FIT file.

use std::fs;
use std::io::{self, Write as _};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use wodloop::{FitError, FitFile, FitSettings, HostTime, Parsed, Runtime};

use crate::args::{ExportArgs, RunOptions};
use crate::diagnostics::{self, MOST_DRAWN};
use crate::failure::Failure;
use crate::kind::Kind;
use crate::picks::Picks;
use crate::printable::printable;
use crate::source::{MOST_RUN_BYTES, Source};
use crate::store::Store;

pub fn export(args: &ExportArgs) -> Result<(), Failure> {
    if args.output == Path::new("-") {
        return Err(Failure::Call("-o needs the name of a file, as FIT is not text".into()));
    }
    let file = args.script.file.as_deref();
    let source = args.script.read(MOST_RUN_BYTES)?;
    let mut output = Store::open(args.output.clone(), args.force)?;
    if file.is_some_and(|file| output.is_at(file)) {
        return Err(Failure::Call(format!("{} is the input; choose another name", source.name)));
    }
    let FitFile { bytes, warnings, .. } = match source.kind {
        Kind::Run => activity(&source.restore()?, file, args)?,
        _ => workout(&source, args)?,
    };
    output.write(|file| file.write_all(&bytes)).map_err(Failure::Call)?;
    warnings.iter().take(MOST_DRAWN).for_each(|it| warn(it.code, &it.message));
    if warnings.len() > MOST_DRAWN {
        _ = writeln!(io::stderr(), "and {} more", warnings.len() - MOST_DRAWN);
    }
    Ok(())
}

fn warn(code: &str, message: &str) {
    _ = writeln!(io::stderr(), "warning[{code}]: {}", printable(message));
}

fn workout(source: &Source, args: &ExportArgs) -> Result<FitFile, Failure> {
    if args.start.is_some() {
        return Err(Failure::Call("--start is for a saved run, and this is a workout".into()));
    }
    let picks = &args.script.picks;
    let Parsed { program, warnings, .. } =
        picks.one_workout(diagnostics::unless_errors(source.parse(picks)?, source)?)?;
    diagnostics::draw(&warnings, source);
    let mut settings = FitSettings::default().with_date(unix_time(SystemTime::now()));
    settings.pool_length = args.pool;
    let stem = args.output.file_stem().filter(|_| program.title().is_none());
    settings.name = args.name.clone().or(stem.map(|stem| stem.to_string_lossy().into()));
    program.to_fit(&args.options.for_program(&program)?, &settings).map_err(refused)
}

fn activity(runtime: &Runtime, path: Option<&Path>, args: &ExportArgs) -> Result<FitFile, Failure> {
    if args.script.picks != Picks::default() || args.options != RunOptions::default() {
        let message = "a saved run has its own section, level and options; leave those flags out";
        return Err(Failure::Call(message.into()));
    }
    let write = |date: Option<HostTime>| {
        let mut settings = FitSettings::default();
        let start = date.or(runtime.history().spans().first().map(|span| span.start));
        (settings.name, settings.date, settings.pool_length) = (args.name.clone(), date, args.pool);
        settings.utc_offset_seconds = start.and_then(utc_offset);
        runtime.to_fit(&settings)
    };
    match write(args.start) {
        Err(FitError::Date) if args.start.is_none() => {
            let saved = path
                .and_then(|it| fs::metadata(it).ok()?.modified().ok())
                .unwrap_or(SystemTime::now());
            let file = write(Some(unix_time(saved - Duration::from(runtime.elapsed()))));
            let help = "so it is dated by its file; --start says when it began";
            warn("date", &format!("the run was not on a real clock, {help}"));
            file
        }
        file => file,
    }
    .map_err(refused)
}

fn refused(error: FitError) -> Failure {
    match error {
        FitError::PoolLength => Failure::Call(format!("--pool: {error}")),
        _ => Failure::Content(error.to_string()),
    }
}

fn unix_time(time: SystemTime) -> HostTime {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().into()
}

/// That of this machine's time zone at `time`.
fn utc_offset(time: HostTime) -> Option<i32> {
    let time = Timestamp::from_millisecond(time.as_millis().try_into().ok()?).ok()?;
    Some(TimeZone::system().to_offset(time).seconds())
}
