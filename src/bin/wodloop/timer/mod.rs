//! `wodloop run`: the terminal, real time and the files, around a [`Session`].

mod results;
mod screen;
mod session;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal as _, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use signal_hook::consts::TERM_SIGNALS;
use wodloop::{Diagnostic, Runtime, Status};

use self::session::Session;
use crate::args::TimerArgs;
use crate::failure::{Failure, printable};
use crate::output;
use crate::store::Store;

/// The longest wait between two frames.
const FRAME_MS: u64 = 100;

pub fn run(
    runtime: Runtime,
    warnings: &[Diagnostic],
    store: Option<Store>,
    args: &TimerArgs,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return Err(Failure::Call(
            "the timer needs a terminal; without one, use `wodloop simulate`".into(),
        ));
    }
    let result_file =
        args.result.clone().map(|path| Store::create(path, args.force)).transpose()?;
    if result_file.as_ref().is_some_and(|it| Some(it.path()) == store.as_ref().map(Store::path)) {
        return Err(Failure::Call("--result needs a file other than the saved run".into()));
    }
    let is_told_to_end = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_told_to_end))?;
    }

    let mut session = Session::new(runtime, warnings, store, args.lead_in);
    // This also installs a panic hook that restores the terminal.
    let played =
        ratatui::try_init().and_then(|it| play(it, &mut session, args.quiet, &is_told_to_end));
    _ = ratatui::try_restore();

    let Session { runtime, events, store, save_error, .. } = session;
    let written = result_file
        .map(|mut it| it.write(|mut file| output::json(&runtime, &events, warnings, &mut file)));
    if runtime.status() != Status::Ready {
        output::outcome(&runtime, true, out)?;
    }
    match (save_error, store) {
        (Some(error), _) => writeln!(out, "Not saved: {}", printable(&error))?,
        (None, Some(store)) if !runtime.status().is_over() => {
            writeln!(
                out,
                "To carry on: wodloop resume {}",
                printable(&store.path().to_string_lossy())
            )?;
        }
        _ => {}
    }
    played?;
    written.unwrap_or(Ok(())).map_err(Failure::Call)
}

fn play(
    mut terminal: DefaultTerminal,
    session: &mut Session,
    is_quiet: bool,
    is_told_to_end: &AtomicBool,
) -> io::Result<()> {
    while !session.is_leaving && !is_told_to_end.load(Ordering::Relaxed) {
        let now = unix_time();
        session.tick(now);
        if std::mem::take(&mut session.rings) && !is_quiet {
            terminal.backend_mut().write_all(b"\x07")?;
        }
        terminal.draw(|frame| screen::draw(frame, session))?;
        let due = session
            .runtime
            .next_deadline()
            .map_or(u64::MAX, |it| it.as_millis().saturating_sub(now));
        if event::poll(Duration::from_millis(due.min(FRAME_MS)))?
            && let Event::Key(key) = event::read()?
            && key.kind == KeyEventKind::Press
        {
            session.press(key, unix_time());
        }
    }
    Ok(())
}

/// Unix time runs through sleep and survives a reboot, as a saved run needs.
fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
