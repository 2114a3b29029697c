//! Runs the user's command as a language model, within limits on its time and its reply.

use std::io::{self, Read as _, Write as _};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use wodloop::limits::TEXT_BYTES;

use crate::child::{LINGER, POLL, Running, StopSignal};
use crate::failure::Failure;

pub struct Model<'a> {
    command: &'a str,
    timeout: Duration,
    stop: StopSignal,
}

impl<'a> Model<'a> {
    pub fn new(command: &'a str, timeout: Duration) -> Result<Self, Failure> {
        Ok(Self { command, timeout, stop: StopSignal::catch()? })
    }

    /// Gives `prompt` to the command on its standard input, and gives what it prints.
    pub fn ask(&self, prompt: &str) -> Result<String, Failure> {
        let failure = |what: String| Failure::Call(format!("--with: the command {what}"));
        let broken = |error: io::Error| failure(format!("cannot be run: {error}"));
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut running =
            Running::start(Command::new(shell).args([flag, self.command])).map_err(broken)?;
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
                _ if self.stop.has_come() => {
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
