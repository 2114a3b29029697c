//! A shell command in a pseudo-terminal, in a folder of its own.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde_json::Value;
use tempfile::TempDir;

use crate::BINARY;

/// Only a guard against hanging: nothing here depends on how long it takes.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// Runs `line` in `sh`, with wodloop on the path.
    pub fn open(&self, line: &str) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        let binaries = Path::new(BINARY).parent().unwrap().display();
        command.args(["-c", line]);
        command.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
        command.cwd(self.0.path());
        let child = Process(pty.slave.spawn_command(command).unwrap());
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let keyboard = pty.master.take_writer().unwrap();
        Terminal { child, keyboard, output, screen: vt100::Parser::default(), _master: pty.master }
    }

    /// The timer on `script`, once it has started.
    pub fn timer(&self, script: &str, flags: &str) -> Terminal {
        let mut timer = self.open(&format!("exec wodloop run -e '{script}' --lead-in 0 {flags}"));
        timer.press("", "space start").press(" ", "Running");
        timer
    }

    /// The exit status of `line`, and the screen that it leaves.
    pub fn run(&self, line: &str) -> (u32, String) {
        self.open(line).finish("")
    }
}

pub struct Process(Box<dyn Child + Send + Sync>);

impl Process {
    /// Waits for its exit status.
    pub fn wait(&mut self) -> u32 {
        let give_up = Instant::now() + PATIENCE;
        loop {
            match self.0.try_wait().unwrap() {
                Some(status) => return status.exit_code(),
                None => assert!(Instant::now() < give_up, "it is still running"),
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let (Ok(None), Some(group)) = (self.0.try_wait(), self.0.process_id()) {
            kill("KILL", &format!("-{group}"));
        }
    }
}

pub fn signal(name: &str, process: &str) {
    assert!(kill(name, process), "{name} did not reach {process}");
}

fn kill(name: &str, process: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success()
}

/// Whether the process whose id is in `file` ends soon. One that nobody has waited for has ended.
pub fn ends(file: &Path) -> bool {
    let id = fs::read_to_string(file).unwrap();
    (0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", id.trim()])
            .output()
            .unwrap();
        state.stdout.first().is_none_or(|it| *it == b'Z')
    })
}

pub struct Terminal {
    child: Process,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Types `keys`, and waits until the screen shows `text`.
    pub fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.press_until(keys, |screen| screen.contains(text))
    }

    pub fn press_until(&mut self, keys: &str, is_done: impl Fn(&str) -> bool) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let give_up = Instant::now() + PATIENCE;
        while !is_done(&self.text()) {
            let more = self.output.recv_timeout(PATIENCE).ok().filter(|_| Instant::now() < give_up);
            self.screen.process(&more.unwrap_or_else(|| panic!("{keys:?} gave\n{}", self.text())));
        }
        self
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    pub fn is_full_screen(&self) -> bool {
        self.screen.screen().alternate_screen()
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal(name, &self.child.0.process_id().unwrap().to_string());
        self
    }

    /// Types `keys`, and gives the exit status and the last screen.
    pub fn finish(&mut self, keys: &str) -> (u32, String) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let status = self.child.wait();
        self.output.iter().for_each(|bytes| self.screen.process(&bytes));
        (status, self.text())
    }

    /// Closes the window. The reading thread lets go of it at the next frame.
    pub fn close(self) -> Process {
        self.child
    }
}
