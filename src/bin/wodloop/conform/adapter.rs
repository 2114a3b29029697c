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
        let line = self.next_line(self.timeout).map_err(|silence| match silence {
            Silence::Ended(status) => format!("ended with {status}, and gave no reply"),
            Silence::Closed => "closed its output, and gave no reply".into(),
            Silence::Slow => format!(
                "gave no reply in {} s; it must flush each line, and --timeout allows longer",
                self.timeout.as_secs()
            ),
        })?;
        if line.len() as u64 > MOST_MIB << 20 {
            return Err(format!("wrote a line of more than {MOST_MIB} MiB"));
        }
        Reply::read(&line).map_err(|fault| format!("wrote a line that {fault}: {}", shown(&line)))
    }

    /// Closes the command's input, requires that it has nothing more to say, and gives how it
    /// ended, if it has.
    pub fn finish(&mut self) -> Result<Option<ExitStatus>, String> {
        self.cases = None;
        match self.next_line(LINGER) {
            Ok(line) => Err(format!("wrote more lines than it had cases: {}", shown(&line))),
            Err(Silence::Ended(status)) => Ok(Some(status)),
            Err(_) => Ok(None),
        }
    }

    /// Whether a signal has told this process to end, so that the command is no longer waited for.
    pub fn is_stopped(&self) -> bool {
        self.stop.has_come()
    }

    fn next_line(&mut self, patience: Duration) -> Result<Vec<u8>, Silence> {
        let (started, mut gone) = (Instant::now(), None);
        while !self.is_stopped() {
            let is_closed = match self.lines.recv_timeout(POLL) {
                Ok(line) => return Ok(line),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            // The command's end and that of its output are seen a moment apart, in either order.
            let status = self.running.0.try_wait().ok().flatten();
            if is_closed || status.is_some() {
                let has_waited = gone.get_or_insert_with(Instant::now).elapsed() > LINGER;
                if has_waited || is_closed && status.is_some() {
                    return Err(status.map_or(Silence::Closed, Silence::Ended));
                }
                thread::sleep(POLL);
            } else if started.elapsed() > patience {
                break;
            }
        }
        Err(Silence::Slow)
    }
}

/// Why no line came.
enum Silence {
    Ended(ExitStatus),
    Closed,
    Slow,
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
