//! Runs the user's command as a language model, within limits on its time and its reply.

use std::io::{self, Read as _, Write as _};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::TERM_SIGNALS;
use wodloop::limits::TEXT_BYTES;

use crate::failure::Failure;

/// How often the command and the signals are looked at.
const POLL: Duration = Duration::from_millis(5);
/// How long something that the command has left running may keep its output open.
const LINGER: Duration = Duration::from_secs(1);

pub struct Model<'a> {
    command: &'a str,
    timeout: Duration,
    /// Whether a signal has told this process to end, which the command would not hear.
    is_stopped: Arc<AtomicBool>,
}

/// A command that is ended, with all that it has started, once it is dropped.
struct Running(Child);

impl<'a> Model<'a> {
    pub fn new(command: &'a str, timeout: Duration) -> Result<Self, Failure> {
        let is_stopped = Arc::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_stopped))?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_stopped))?;
        }
        Ok(Self { command, timeout, is_stopped })
    }

    /// Gives `prompt` to the command on its standard input, and gives what it prints.
    pub fn ask(&self, prompt: &str) -> Result<String, Failure> {
        let failure = |what: String| Failure::Call(format!("--with: the command {what}"));
        let broken = |error: io::Error| failure(format!("cannot be run: {error}"));
        let mut running = Running::start(self.command).map_err(broken)?;
        let (stdin, stdout, prompt) =
            (running.0.stdin.take(), running.0.stdout.take(), prompt.to_owned());
        // A command may reply without reading all of its prompt.
        thread::spawn(move || stdin.map(|mut it| it.write_all(prompt.as_bytes())));
        let mut reader = Some(thread::spawn(move || {
            let mut bytes = Vec::new();
            stdout.map(|it| it.take(TEXT_BYTES as u64 + 1).read_to_end(&mut bytes));
            bytes
        }));

        let (started, mut exited, mut reply) = (Instant::now(), None, Vec::new());
        loop {
            if let Some(finished) = reader.take_if(|it| it.is_finished()) {
                reply = finished.join().unwrap_or_default();
            }
            let status = running.0.try_wait().map_err(broken)?;
            if status.is_some() && exited.get_or_insert_with(Instant::now).elapsed() > LINGER {
                running.end();
            }
            match status {
                _ if reply.len() > TEXT_BYTES => {
                    return Err(failure("printed more than 1 MiB".into()));
                }
                Some(status) if !status.success() => {
                    return Err(failure(format!("failed with {status}")));
                }
                Some(_) if reader.is_none() => break,
                _ if self.is_stopped.load(Ordering::Relaxed) => {
                    return Err(failure("was stopped".into()));
                }
                _ if started.elapsed() > self.timeout => {
                    let seconds = self.timeout.as_secs();
                    return Err(failure(format!(
                        "gave no whole reply in {seconds} s; --timeout allows longer"
                    )));
                }
                _ => thread::sleep(POLL),
            }
        }
        match String::from_utf8(reply) {
            Ok(reply) if reply.trim().is_empty() => Err(failure("printed nothing".into())),
            reply => reply.map_err(|_| failure("printed something other than UTF-8".into())),
        }
    }
}

impl Running {
    fn start(command: &str) -> io::Result<Self> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut shell = Command::new(shell);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        shell.args([flag, command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Self)
    }

    fn end(&mut self) {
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
