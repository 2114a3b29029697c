//! The real timer, in a pseudo-terminal.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{BINARY, json};

/// Only a guard against hanging: nothing here depends on how long it takes.
const PATIENCE: Duration = Duration::from_secs(120);
const LEAVE_ALTERNATE_SCREEN: &str = "\u{1b}[?1049l";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn open(args: &[&str]) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(args);
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { child, keyboard, output, screen: vt100::Parser::default(), _master: pty.master }
    }

    /// Types `keys`, and waits until the screen shows `text`.
    fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let give_up = std::time::Instant::now() + PATIENCE;
        while !self.screen.screen().contents().contains(text) {
            let more = self
                .output
                .recv_timeout(PATIENCE)
                .ok()
                .filter(|_| std::time::Instant::now() < give_up);
            self.screen.process(
                &more.unwrap_or_else(|| {
                    panic!("no {text:?} in\n{}", self.screen.screen().contents())
                }),
            );
        }
        self
    }

    fn signal(&mut self, name: &str) {
        let pid = self.child.process_id().unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {pid}")])
                .status()
                .unwrap()
                .success()
        );
        self.child.wait().unwrap();
    }
}

#[test]
fn a_killed_workout_resumes_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, result] =
        ["run.json", "result.json"].map(|name| folder.path().join(name).display().to_string());
    let mut timer = Terminal::open(&[
        "run",
        "-e",
        "(21-15-9) Thrusters, Pullups",
        "--lead-in",
        "0",
        "--save",
        &saved,
    ]);
    timer.press("", "start").press(" ", "Next: 21 Pullups").press("r20\r ", "Next: 15 Thrusters");
    timer.press(" ", "Round 2 of 3").signal("KILL");

    // Moving the saved times back stands for an hour away.
    let before = json(&["show", &saved], "");
    let mut file: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&saved).unwrap()).unwrap();
    let move_back =
        |time: &mut serde_json::Value| *time = (time.as_i64().unwrap() - 3_600_000).into();
    move_back(&mut file["seen_ms"]);
    file["inputs"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|input| move_back(&mut input["at_ms"]));
    std::fs::write(&saved, file.to_string()).unwrap();

    let mut timer = Terminal::open(&["resume", &saved, "--result", &result]);
    timer
        .press("", "Round 2 of 3")
        .press("ff", "Finished 1:0")
        .press("q", "Split")
        .press("", "Round 3");
    assert!(timer.child.wait().unwrap().success());
    let after: serde_json::Value = serde_json::from_slice(&std::fs::read(result).unwrap()).unwrap();
    assert_eq!(after["steps"].as_array().unwrap()[..2], before["steps"].as_array().unwrap()[..2]);
    assert_eq!(after["scores"][0]["reps"], 89);
}

#[test]
fn a_signal_restores_the_terminal() {
    let mut timer = Terminal::open(&["run", "-e", "5 Dips"]);
    timer.press("", "start").signal("TERM");
    let rest = Vec::from_iter(timer.output.iter().flatten());
    assert!(String::from_utf8_lossy(&rest).contains(LEAVE_ALTERNATE_SCREEN));
}
