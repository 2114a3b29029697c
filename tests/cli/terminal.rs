//! The real timer: its keys and screen, signals and job control.

use std::fs;

use crate::json;
use crate::pty::{Folder, signal};

#[test]
fn a_killed_workout_resumes_with_nothing_lost() {
    let folder = Folder::new();
    let mut timer = folder.timer("(21-15-9) Thrusters, Pullups", "--save run.json");
    timer
        .press("", "Next: 21 Pullups")
        .press("r20\rn", "Next: 15 Thrusters")
        .press("n", "Round 2 of 3")
        .signal("KILL")
        .finish("");

    // Moving the saved times back stands for an hour away.
    let before = json(&["show", folder.path("run.json").to_str().unwrap()], "");
    let mut file = folder.json("run.json");
    let move_back =
        |time: &mut serde_json::Value| *time = (time.as_i64().unwrap() - 3_600_000).into();
    move_back(&mut file["seen_ms"]);
    file["inputs"].as_array_mut().unwrap().iter_mut().for_each(|it| move_back(&mut it["at_ms"]));
    fs::write(folder.path("run.json"), file.to_string()).unwrap();

    let mut timer = folder.open("wodloop resume run.json --result result.json");
    let (status, screen) = timer.press("", "Round 2 of 3").press("fnn", "Finished 1:0").finish("q");
    assert!(status == 0 && screen.contains("Split") && screen.contains("Round 3"), "{screen}");
    let after = folder.json("result.json");
    assert_eq!(after["steps"].as_array().unwrap()[..2], before["steps"].as_array().unwrap()[..2]);
    assert_eq!(after["scores"][0]["reps"], 89);
}

#[test]
fn a_signal_restores_the_terminal_and_leaves_a_result() {
    for name in ["TERM", "INT", "HUP"] {
        let folder = Folder::new();
        let mut timer = folder.timer("5 Dips", "--result result.json");
        assert!(timer.is_full_screen());
        assert_eq!(timer.signal(name).finish("").0, 0);
        assert!(!timer.is_full_screen());
        assert_eq!(folder.json("result.json")["status"], "running");
    }
}

#[test]
fn a_closed_window_ends_the_timer_with_its_result() {
    // Behind a shell that ignores the hang-up, the timer gets no signal at all.
    for shell in ["exec", "trap '' HUP; exec", "trap '' HUP;"] {
        let folder = Folder::new();
        let line = format!("{shell} wodloop run -e '5 Dips' --lead-in 0 --result r.json; exit $?");
        let mut timer = folder.open(&line);
        timer.press("", "space start").press(" ", "Running");
        assert_eq!(timer.close().wait(), 2, "{shell}");
        assert_eq!(folder.json("r.json")["status"], "running", "{shell}");
    }
}

#[test]
fn the_keys_work_after_a_stop_and_fg() {
    for name in ["TSTP", "STOP"] {
        let folder = Folder::new();
        let mut timer = folder.open(
            "set -m; sh -c 'echo $$ >pid; exec wodloop run -e \"(3) 5 Dips\" --lead-in 0'
            stty sane; echo 'in the shell'; read line; fg",
        );
        timer.press("", "space start").press(" ", "Round 1 of 3");
        signal(name, fs::read_to_string(folder.path("pid")).unwrap().trim());
        // A frame that was stopped inside an escape sequence swallows the shell's first letter.
        assert_eq!(timer.press("", "the shell").is_full_screen(), name == "STOP");
        timer.press_until("\n", |screen| {
            !screen.contains("the shell") && screen.contains("Round 1")
        });
        assert_eq!(timer.press("n", "Round 2 of 3").finish("\u{3}").0, 0);
    }
}

#[test]
fn a_timer_in_the_background_can_be_told_to_end() {
    for name in ["TSTP", "STOP"] {
        let folder = Folder::new();
        let mut timer = folder.open(
            "set -m; sh -c 'echo $$ >pid; exec wodloop run -e Dips --lead-in 0 --result r.json'
            stty sane; bg; echo 'in the shell'; read line; kill $(cat pid); wait $(cat pid)",
        );
        timer.press("", "space start").press(" ", "Running");
        signal(name, fs::read_to_string(folder.path("pid")).unwrap().trim());
        assert_eq!(timer.press("", "the shell").finish("\n").0, 0);
        assert_eq!(folder.json("r.json")["status"], "running");
    }
}

#[test]
fn a_key_with_control_or_alt_is_no_command() {
    let folder = Folder::new();
    let mut timer = folder.timer("(3) 5 Dips", "");
    timer.press("\u{13}\u{6}\u{1b}s\u{e}P", "PAUSED").press("", "Round 1 of 3");
}

#[test]
fn a_wide_name_leaves_the_reps_and_the_load_on_the_screen() {
    let folder = Folder::new();
    let mut timer = folder.timer(&format!("21 {} 95lb", "杠铃推举".repeat(12)), "");
    assert!(timer.press("", "Last step").text().contains("21"));
    assert!(timer.text().contains("95lb"), "{}", timer.text());
}
