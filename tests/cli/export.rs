//! `export`. tests/fit and tests/garmin look inside its files.

use std::fs;

use tempfile::TempDir;

use crate::wodloop;

/// Calls the binary with each `@name` as a path in `folder`, and gives its status and errors.
fn call(folder: &TempDir, args: &[&str]) -> (i32, String) {
    let path = |name| folder.path().join(name).display().to_string();
    let args = Vec::from_iter(args.iter().map(|&it| it.strip_prefix('@').map_or(it.into(), path)));
    let (status, _, errors) = wodloop(&Vec::from_iter(args.iter().map(String::as_str)), "");
    (status, errors)
}

fn with_a_run() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(call(&folder, &["simulate", "-e", "Fran", "--save", "@run"]).0, 0);
    folder
}

#[test]
fn a_workout_is_written_with_its_warnings_and_named_for_its_file() {
    let folder = TempDir::new().unwrap();
    let args = ["export", "-e", "(3) cap 9:00\n  5 Dips", "-o", "@Tuesday.fit"];
    let (status, errors) = call(&folder, &args);
    assert!(status == 0 && errors.starts_with("warning[cap]: 3 rounds, 9:00 cap: "), "{errors}");
    let bytes = fs::read(folder.path().join("Tuesday.fit")).unwrap();
    assert!(&bytes[8..12] == b".FIT" && bytes.windows(8).any(|it| it == b"Tuesday\0"));

    let (status, errors) = call(&folder, &args);
    assert!(status == 2 && errors.contains("--force"), "{errors}");
}

#[test]
fn a_simulated_run_is_dated_by_its_file_or_by_the_flag() {
    let folder = with_a_run();
    let (status, errors) = call(&folder, &["export", "@run", "-o", "@a.fit"]);
    assert!(status == 0 && errors.starts_with("warning[date]"), "{errors}");
    let dated = call(&folder, &["export", "@run", "-o", "@b.fit", "--start", "2026-03-14 07:30"]);
    assert_eq!(dated, (0, String::new()));
}

#[test]
fn a_wrong_call_writes_nothing() {
    let folder = with_a_run();
    let run = fs::read_to_string(folder.path().join("run")).unwrap();
    fs::write(folder.path().join("half"), &run[..99]).unwrap();
    let cases: [(&[&str], _, _); 7] = [
        (&["@run", "-o", "-"], 2, "name of a file"),
        (&["@run", "-o", "@run", "--force"], 2, "is the input"),
        (&["@run", "-o", "@x", "--division", "men"], 2, "its own"),
        (&["@run", "-o", "@x", "--start", "1990-01-01"], 1, "July 1998"),
        (&["@half", "-o", "@x"], 1, "cut short"),
        (&["-e", "Fran", "-o", "@x", "--start", "2026-01-01"], 2, "for a saved run"),
        (&["-e", "(9999) 1>+1 Dips", "-o", "@x"], 1, "4,095"),
    ];
    for (args, expected, words) in cases {
        let (status, errors) = call(&folder, &[&["export"], args].concat());
        assert!(status == expected && errors.contains(words), "{args:?}: {status}, {errors}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("run")).unwrap(), run);
}
