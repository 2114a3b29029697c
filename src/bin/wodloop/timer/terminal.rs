//! The full screen and the keyboard, through signals, job control and a window that is closed.

use std::io::{self, Write as _};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{ffi, mem, thread};

use ratatui::crossterm::event::{self, Event, KeyEvent};
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts::{self, TERM_SIGNALS};

/// The wait between two looks at the keyboard, and so the most by which a press is late.
const GLANCE: Duration = Duration::from_millis(5);

/// Whether any of some signals has come.
struct Flag(Arc<AtomicBool>);

impl Flag {
    fn on(signals: &[ffi::c_int]) -> io::Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        for &signal in signals {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(Self(flag))
    }

    fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

#[cfg(unix)]
const HANG_UP_STOP_AND_CONTINUE: [&[ffi::c_int]; 3] =
    [&[consts::SIGHUP], &[consts::SIGTSTP], &[consts::SIGCONT]];
#[cfg(not(unix))]
const HANG_UP_STOP_AND_CONTINUE: [&[ffi::c_int]; 3] = [&[consts::SIGBREAK], &[], &[]];

/// It takes the screen at the first frame, and gives it back when it is dropped.
pub struct Terminal {
    screen: Option<DefaultTerminal>,
    keys: Option<Receiver<io::Result<Event>>>,
    ended: Flag,
    stopped: Flag,
    continued: Flag,
}

impl Terminal {
    pub fn new() -> io::Result<Self> {
        let [hang_up, stop, resume] = HANG_UP_STOP_AND_CONTINUE;
        // A read that was under way when the process went to the background must not stop it again.
        #[cfg(unix)]
        Flag::on(&[consts::SIGTTIN])?;
        Ok(Self {
            screen: None,
            keys: None,
            ended: Flag::on(&[TERM_SIGNALS, hang_up].concat())?,
            stopped: Flag::on(stop)?,
            continued: Flag::on(resume)?,
        })
    }

    /// Obeys job control, and then says whether a signal has asked for the end.
    pub fn is_told_to_end(&mut self) -> bool {
        #[cfg(unix)]
        if self.stopped.take() {
            self.give_back();
            _ = signal_hook::low_level::emulate_default_handler(consts::SIGTSTP);
        }
        self.ended.take()
    }

    /// Fails once the window is closed.
    pub fn draw(&mut self, rings: bool, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if is_in_the_background() {
            return Ok(());
        }
        // While the process was stopped, a shell may have set its own modes and drawn over it.
        if self.continued.take() {
            self.give_back();
        }
        let screen = match &mut self.screen {
            Some(screen) => screen,
            // This also installs a panic hook that restores the terminal.
            None => self.screen.insert(ratatui::try_init()?),
        };
        if rings {
            screen.backend_mut().write_all(b"\x07")?;
        }
        screen.draw(draw).map(drop)
    }

    /// The next key that is pressed within `patience`.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<KeyEvent>> {
        match self.keys.get_or_insert_with(read_keys).recv_timeout(patience) {
            Ok(event) => Ok(event?.as_key_press_event()),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }

    fn give_back(&mut self) {
        let Some(mut screen) = self.screen.take_if(|_| !is_in_the_background()) else { return };
        if screen.show_cursor().is_err() {
            // Dropping it would report the failure with `eprintln!`, which panics in a closed window.
            mem::forget(screen);
        }
        _ = ratatui::try_restore();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// On a thread of its own, because crossterm never returns from reading a closed terminal.
fn read_keys() -> Receiver<io::Result<Event>> {
    let (sender, keys) = mpsc::sync_channel(0);
    thread::spawn(move || {
        loop {
            // Waiting inside crossterm would carry on into a read after a stop and `bg`.
            if is_in_the_background() || event::poll(Duration::ZERO).is_ok_and(|ready| !ready) {
                thread::sleep(GLANCE);
            } else if sender.send(event::read()).is_err() {
                return;
            }
        }
    });
    keys
}

/// There, reading the terminal or setting its modes would stop the process, even on its way out.
#[cfg(unix)]
fn is_in_the_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_the_background() -> bool {
    false
}
