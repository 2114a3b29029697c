//! The real timer, while the system clock is set and the machine sleeps.

use std::fs;
use std::process::Command;

use crate::pty::{Folder, Terminal};

const HOUR: i64 = 3600;

/// A folder in which the timer's clocks can be moved.
struct Machine(Folder);

impl Machine {
    fn new() -> Self {
        let machine = Self(Folder::new());
        let built = Command::new("rustc")
            .args(["--edition=2024", "--crate-type=cdylib", "tests/fixtures/moved_clocks.rs", "-o"])
            .arg(machine.0.path("clocks.so"))
            .status();
        assert!(built.unwrap().success());
        machine.move_clocks(0, 0);
        machine
    }

    /// In all, the system clock has been `set` and the machine has `slept` by so many seconds.
    fn move_clocks(&self, set: i64, slept: i64) {
        fs::write(self.0.path("draft"), format!("{set} {slept}")).unwrap();
        fs::rename(self.0.path("draft"), self.0.path("moved")).unwrap();
    }

    fn wodloop(&self, flags: &str) -> Terminal {
        self.0.open(&format!("export LD_PRELOAD=$PWD/clocks.so; exec wodloop {flags}"))
    }
}

#[test]
fn a_run_follows_real_time_and_counts_sleep() {
    let machine = Machine::new();
    let mut timer = machine.wodloop("run -e '50:00 AMRAP 5 Dips' --lead-in 600 --save a.json");
    timer.press("", "space start").press(" ", "First: 5 Dips");
    machine.move_clocks(-HOUR, 600);
    timer.press("", "Running 0:");
    machine.move_clocks(-2 * HOUR, 1200);
    timer.press("", "Running 10:");
    machine.move_clocks(24 * HOUR, 1800);
    timer.press("", "Running 20:").signal("KILL").finish("");

    // With no key pressed, the save has followed the clock.
    machine.move_clocks(24 * HOUR, 2400);
    machine.wodloop("resume a.json").press("", "Running 30:").finish("\u{3}");

    // Set back while the run is stored, the clock can only say that no time has passed.
    machine.move_clocks(0, 2400);
    let mut timer = machine.wodloop("resume a.json");
    timer.press("", "Running 30:");
    machine.move_clocks(0, 3000);
    timer.press("", "Running 40:");
}
