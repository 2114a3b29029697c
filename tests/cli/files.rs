//! What becomes of the files of `--save` and `--result`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt as _, symlink};

use crate::pty::Folder;

fn assert_refused(folder: &Folder, flags: &str, cause: &str) {
    let (status, screen) = folder.run(&format!("wodloop {flags}"));
    assert!(status == 2 && screen.contains(cause), "{flags}: {status} {screen}");
}

#[test]
fn the_result_is_written_as_soon_as_there_is_one_and_kept_true() {
    let folder = Folder::new();
    let mut timer = folder.timer("5 Dips", "--result r.json");
    assert!(!folder.path("r.json").exists());
    timer.press("n", "Finished");
    assert_eq!(folder.json("r.json")["scores"][0]["reps"], 5);
    timer.press("u", "Running");
    assert_eq!(folder.json("r.json")["status"], "running");
    timer.press("r3\rn", "Finished").signal("KILL").finish("");
    assert_eq!(folder.json("r.json")["scores"][0]["reps"], 3);
}

#[test]
fn a_save_belongs_to_one_process_at_a_time() {
    let folder = Folder::new();
    symlink("a.json", folder.path("link.json")).unwrap();
    let mut first = folder.open("exec wodloop run -e '(3) 5 Dips' --lead-in 0 --save a.json");
    for (keys, screen) in [("", "space start"), ("nn", "Round 2 of 3")] {
        first.press(keys, screen);
        for flags in [
            "resume a.json",
            "resume link.json",
            "run -e Rows --save a.json --force",
            "run -e Rows --result a.json --force",
            "simulate -e Rows --save a.json --force",
        ] {
            assert_refused(&folder, flags, "in use by another wodloop");
        }
    }
    assert!(folder.run("wodloop show a.json").1.contains("5 Dips"));
    first.signal("KILL").finish("");
    folder.open("wodloop resume a.json").press("", "Round 2 of 3");
}

#[test]
fn the_result_cannot_be_the_save_by_any_name() {
    let folder = Folder::new();
    symlink("a.json", folder.path("link.json")).unwrap();
    fs::create_dir(folder.path("sub")).unwrap();
    for name in ["./a.json", "sub/../a.json", "link.json", "$PWD/a.json"] {
        let flags = format!("run -e Dips --save a.json --result {name} --force");
        assert_refused(&folder, &flags, "other than the saved run");
    }
    assert_eq!(folder.names(), ["link.json", "sub"]);
}

#[test]
fn links_and_modes_are_kept() {
    let folder = Folder::new();
    let mode = || folder.path("a.json").metadata().unwrap().permissions().mode() & 0o777;
    symlink("a.json", folder.path("link.json")).unwrap();
    folder.run("umask 002; wodloop simulate -e Dips --save link.json --force");
    assert_eq!(mode(), 0o664);
    fs::set_permissions(folder.path("a.json"), Permissions::from_mode(0o640)).unwrap();
    folder.run("wodloop simulate -e Rows --save link.json --force");
    assert!(folder.path("link.json").is_symlink());
    assert!(folder.run("wodloop show a.json").1.contains("Rows"));
    assert_eq!(mode(), 0o640);
}

#[test]
fn a_bad_path_is_refused_before_the_workout() {
    let folder = Folder::new();
    folder.run("mkdir folder; mkfifo pipe; ln -s circle circle");
    let cases = [
        ("missing/a.json", "no such folder"),
        ("folder", "not a plain file"),
        ("new/", "is a directory"),
        ("pipe", "not a plain file"),
        ("pipe/a.json", "not a directory"),
        ("circle", "in a circle"),
        (&"long".repeat(99), "cannot write"),
    ];
    for (path, cause) in cases {
        for flag in ["--save", "--result"] {
            assert_refused(&folder, &format!("run -e Dips --force {flag} {path}"), cause);
        }
    }
}

#[test]
fn a_failed_write_is_shown_and_tried_again_on_leaving() {
    for is_mended in [true, false] {
        let folder = Folder::new();
        fs::create_dir(folder.path("usb")).unwrap();
        let mut timer = folder.timer("(3) 5 Dips", "--save usb/a.json");
        fs::remove_dir_all(folder.path("usb")).unwrap();
        timer.press("n", "Round 2 of 3").press("", "Not saved: cannot write usb/a.json");
        if is_mended {
            fs::create_dir(folder.path("usb")).unwrap();
        }
        let (status, screen) = timer.finish("\u{3}");
        assert!(screen.contains("Running at"), "{screen}");
        assert_eq!(
            (status, screen.contains("To carry on")),
            (if is_mended { 0 } else { 2 }, is_mended)
        );
        assert_eq!(folder.run("wodloop show usb/a.json").1.contains("5 reps"), is_mended);
    }
}

#[test]
fn a_failed_write_is_tried_again_at_the_next_input() {
    let folder = Folder::new();
    fs::create_dir(folder.path("usb")).unwrap();
    let mut timer = folder.timer("(3) Dips", "--save usb/a.json");
    fs::remove_dir_all(folder.path("usb")).unwrap();
    timer.press("n", "Not saved: cannot write");
    fs::create_dir(folder.path("usb")).unwrap();
    timer.press_until("n", |it| it.contains("Round 3 of 3") && !it.contains("Not saved"));
    let shown = crate::json(&["show", folder.path("usb/a.json").to_str().unwrap()], "");
    assert_eq!(shown["steps"].as_array().unwrap().len(), 3);
}

#[test]
fn a_file_that_appears_during_the_workout_is_not_overwritten() {
    let folder = Folder::new();
    let mut timer = folder.timer("5 Dips", "--result r.json");
    fs::write(folder.path("r.json"), "7").unwrap();
    assert_eq!(timer.press("n", "Not saved: r.json exists").finish("q").0, 2);
    assert_eq!(folder.json("r.json"), 7);
}

#[test]
fn a_run_that_never_began_changes_no_file_and_names_none() {
    let folder = Folder::new();
    fs::write(folder.path("old.json"), "7").unwrap();
    for name in ["new.json", "old.json"] {
        let mut timer = folder.open(&format!("wodloop run -e Dips --save {name} --force"));
        assert_eq!(timer.press("", "space start").finish("q"), (0, String::new()));
    }
    assert_eq!((folder.names(), folder.json("old.json")), (vec!["old.json".into()], 7.into()));
}

#[test]
fn the_hint_to_resume_can_be_pasted() {
    for name in ["\"Tom's \\$5 day.json\"", "-r.json"] {
        let folder = Folder::new();
        let (_, screen) = folder.timer("(3) 5 Dips", &format!("--save={name}")).finish("n\u{3}");
        let (_, hint) = screen.split_once("To carry on: ").unwrap();
        folder.open(hint).press("", "Round 2 of 3");
    }
}

#[test]
fn the_hint_is_printable_and_survives_a_lost_result() {
    let folder = Folder::new();
    fs::create_dir(folder.path("usb")).unwrap();
    let mut timer = folder.timer("5 Dips", "--save a\u{202e}b\u{202c} --result usb/r.json");
    fs::remove_dir_all(folder.path("usb")).unwrap();
    let (status, screen) = timer.finish("\u{3}");
    assert!(status == 2 && screen.contains(r"resume $'a\xe2\x80\xaeb\xe2\x80\xac'"), "{screen}");
}

#[test]
fn a_write_past_the_limit_on_size_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.run("wodloop simulate -e '7 Rows' --save a.json");
    let line = "ulimit -f 8; wodloop simulate -e '(999) Dips' --save a.json --force";
    let (status, screen) = folder.run(line);
    assert!(status == 2 && screen.contains("cannot write a.json: file too large"), "{screen}");
    assert!(folder.run("wodloop show a.json").1.contains("7 Rows"));
    assert_eq!(folder.names(), ["a.json"]);
}

#[test]
fn the_timer_outlives_the_limit_on_size() {
    let folder = Folder::new();
    let mut timer =
        folder.open("ulimit -f 1; exec wodloop run -e Dips --lead-in 0 --result r.json");
    timer.press("", "space start").press(" ", "Running").press("n", "file too large");
    assert_eq!((timer.finish("q").0, timer.is_full_screen()), (2, false));
}

#[test]
fn a_new_result_belongs_to_one_timer() {
    let folder = Folder::new();
    let mut first = folder.timer("5 Dips", "--result r.json");
    assert_refused(&folder, "run -e Rows --result r.json", "in use by another wodloop");
    assert_refused(&folder, "simulate -e Rows --save r.json", "in use by another wodloop");
    assert_eq!(first.press("n", "Finished").finish("q").0, 0);
    assert_eq!(folder.names(), ["r.json"]);
}

#[test]
fn leaving_before_the_start_spares_an_old_result() {
    let folder = Folder::new();
    fs::write(folder.path("old.json"), "7").unwrap();
    for name in ["new.json", "old.json"] {
        let mut timer = folder.open(&format!("wodloop run -e Dips --result {name} --force"));
        assert_eq!(timer.press("", "space start").finish("q").0, 0);
    }
    assert_eq!(folder.json("old.json"), 7);
    assert_eq!(folder.json("new.json")["status"], "ready");
}
