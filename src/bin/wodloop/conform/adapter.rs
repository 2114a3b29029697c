//! Talks to the command under test: one line to it and one line from it, for each case.

use std::ffi::OsString;
use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use wodloop::strategies::Case;

use super::reply::Reply;
use crate::child::{LINGER, POLL, Running, StopSignal};
use crate::json;
use crate::printable::excerpt;

const MOST_MIB: u64 = 16;

/// The running command. Its errors say what it did, as the end of a sentence that begins "the command".
pub struct Adapter {
    running: Running,
    /// Dropping this closes the command's input.
    cases: Option<Sender<Vec<u8>>>,
    lines: Receiver<Vec<u8>>,
    timeout: Duration,
    stop: StopSignal,
}

impl Adapter {
    pub fn start(program: &OsString, args: &[OsString], timeout: Duration) -> io::Result<Self> {
        let stop = StopSignal::catch()?;
        let mut running = Running::start(Command::new(program).args(args))?;
        let (stdin, stdout) = (running.0.stdin.take(), running.0.stdout.take());
        let ((cases, to_write), (read, lines)) = (mpsc::channel(), mpsc::sync_channel(0));
        // Each pipe has a thread, since a command that hangs would block either.
        thread::spawn(move || write_all(to_write, stdin?).ok());
        thread::spawn(move || read_lines(stdout?).try_for_each(|it| read.send(it)).ok());
        Ok(Self { running, cases: Some(cases), lines, timeout, stop })
    }

    pub fn ask(&mut self, case: &Case) -> Result<Reply, String> {
        self.cases.as_ref().map(|it| it.send(json::line(case)));
        let Some(line) = self.next_line(self.timeout)? else {
            return Err(match self.exit_status() {
                Some(status) => format!("ended with {status}, and gave no reply"),
                None => format!(
                    "gave no reply in {} s; it must flush each line, and --timeout allows longer",
                    self.timeout.as_secs()
                ),
            });
        };
        if line.len() as u64 > MOST_MIB << 20 {
            return Err(format!("wrote a line of more than {MOST_MIB} MiB"));
        }
        Reply::read(&line).map_err(|fault| format!("wrote a line that {fault}: {}", shown(&line)))
    }

    /// Closes the command's input, and requires that it has nothing more to say.
    pub fn finish(&mut self) -> Result<(), String> {
        self.cases = None;
        match self.next_line(LINGER)? {
            Some(line) => Err(format!("wrote more lines than it had cases: {}", shown(&line))),
            None => Ok(()),
        }
    }

    /// The next line, unless the output ends or `patience` does.
    fn next_line(&mut self, patience: Duration) -> Result<Option<Vec<u8>>, String> {
        let started = Instant::now();
        while !self.stop.has_come() {
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Timeout) if started.elapsed() < patience => {}
                Err(_) => return Ok(None),
            }
        }
        Err("was stopped".into())
    }

    /// How the command ended, if it has. Its output closes a moment before that is known.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.running.0.try_wait().ok()? {
                None if started.elapsed() < LINGER => thread::sleep(POLL),
                status => return status,
            }
        }
    }
}

fn write_all(lines: Receiver<Vec<u8>>, mut stdin: ChildStdin) -> io::Result<()> {
    lines.iter().try_for_each(|line| stdin.write_all(&line))
}

/// The lines that are not blank. One that is too long is cut just past the limit.
fn read_lines(stdout: ChildStdout) -> impl Iterator<Item = Vec<u8>> {
    let mut stdout = BufReader::new(stdout);
    let lines = iter::from_fn(move || {
        let mut line = Vec::new();
        stdout.by_ref().take((MOST_MIB << 20) + 1).read_until(b'\n', &mut line).ok()?;
        Some(line).filter(|it| !it.is_empty())
    });
    lines.filter(|it| !it.trim_ascii().is_empty())
}

fn shown(line: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(line.trim_ascii()))
}
