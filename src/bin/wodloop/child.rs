//! Runs a user's command so that it never outlives this process.

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

/// How often a command and the signals are looked at, while waiting for it.
pub const POLL: Duration = Duration::from_millis(5);
/// How long something that a command has left running may keep its output open.
pub const LINGER: Duration = Duration::from_secs(1);

/// A command that is ended, with all that it has started, once it is dropped.
pub struct Running(pub Child);

impl Running {
    /// Starts `command` in a process group of its own, with pipes to its input and its output.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Self)
    }

    pub fn end(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

/// Catches the signals that tell this process to end, which a [`Running`] command would not hear.
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    pub fn catch() -> io::Result<Self> {
        let has_come = Arc::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&has_come))?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&has_come))?;
        }
        Ok(Self(has_come))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
