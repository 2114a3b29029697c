//! `wodloop run`: the terminal, real time and the files, around a [`Session`].

mod clock;
mod day;
mod entry;
mod files;
mod plan;
mod prompt;
mod results;
mod screen;
mod scroll;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod wall;
mod workout;
mod wrap;

use std::io::{self, IsTerminal as _, Write};
use std::mem;
use std::time::Duration;

use wodloop::{Runtime, Status};

use self::clock::Clock;
pub use self::day::Day;
use self::files::{Closed, Files};
use self::session::Session;
use self::terminal::Terminal;
use crate::args::TimerArgs;
use crate::failure::Failure;
use crate::report;
use crate::store::Store;

/// The longest wait between two frames.
const FRAME_MS: u64 = 100;

pub fn run(
    runtime: Runtime,
    day: Day,
    save: Option<Store>,
    args: &TimerArgs,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return Err(Failure::Call(
            "the timer needs a terminal; without one, use `wodloop simulate`".into(),
        ));
    }
    let mut terminal = Terminal::new()?;
    let mut files = Files::open(save, &runtime, args)?;
    let mut session = Session::new(runtime, day, args.lead_in);
    let played = play(&mut terminal, &mut session, &mut files, args.quiet);

    // The files come first, since the terminal may be gone.
    let Closed { resume_command, errors } = files.close(&session);
    drop(terminal);
    let shown = match session.runtime.status() {
        Status::Ready => Ok(()),
        _ => report::outcome(&session.runtime, true, out),
    };
    let hinted = resume_command.map_or(Ok(()), |command| writeln!(out, "To carry on: {command}"));
    if !errors.is_empty() {
        return Err(Failure::Call(errors.join(", and ")));
    }
    Ok(played.and(shown).and(hinted)?)
}

fn play(
    terminal: &mut Terminal,
    session: &mut Session,
    files: &mut Files,
    is_quiet: bool,
) -> io::Result<()> {
    let clock = Clock::start();
    loop {
        let is_leaving = session.is_leaving || terminal.is_told_to_end();
        let now = clock.now();
        session.tick(now);
        if is_leaving {
            return Ok(());
        }
        files.update(session);
        let rings = mem::take(&mut session.rings) && !is_quiet;
        terminal.draw(rings, |frame| screen::draw(frame, session))?;

        let deadline = session.runtime.next_deadline().map_or(u64::MAX, |it| it.as_millis());
        let wait = deadline.saturating_sub(now.unix_time).min(FRAME_MS);
        if let Some(key) = terminal.key(Duration::from_millis(wait))? {
            session.press(key, clock.now());
        }
    }
}
