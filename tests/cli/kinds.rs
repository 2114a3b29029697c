//! What a command makes of each kind of file.

use std::fs;

use tempfile::TempDir;

use crate::wodloop;

/// The status and errors of exporting `text` from standard input, and the file's bytes after its id.
fn export(text: &str) -> (i32, String, Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let output = folder.path().join("o.fit");
    let (status, _, errors) = wodloop(&["export", "-", "-o", output.to_str().unwrap()], text);
    let bytes = fs::read(output).map(|it| it[60..it.len() - 2].to_vec());
    (status, errors, bytes.unwrap_or_default())
}

fn saved_run() -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run");
    wodloop(&["simulate", "-e", "5 Dips", "--save", path.to_str().unwrap()], "");
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_program_is_a_program_under_any_name() {
    let script = "(3) 5 Dips, 400m Run";
    let program = wodloop(&["fmt", "-e", script, "--json"], "").1;
    assert_eq!(export(&program), export(script));
    assert_eq!(wodloop(&["plan", "-"], &*program), wodloop(&["plan", "-"], script));
    let (status, errors, _) = export(&program[..program.len() / 2]);
    assert!(status == 1 && errors.contains("JSON"), "{errors}");
}

#[test]
fn a_script_may_begin_with_a_brace() {
    for note in [r#"{"rpe": 8}"#, r#"{"program": "5/3/1"}"#] {
        let (status, errors, bytes) = export(&format!("{note}\n5 Dips"));
        assert!(status == 0 && bytes.windows(6).any(|it| it == b"5 Dips"), "{errors}");
    }
}

#[test]
fn a_run_is_a_run_on_standard_input_too() {
    let (status, errors, _) = export(&saved_run());
    assert!(status == 0 && errors.starts_with("warning[date]"), "{errors}");
}

#[test]
fn the_wrong_kind_is_named() {
    let program = wodloop(&["fmt", "-e", "5 Dips", "--json"], "").1;
    let report = wodloop(&["simulate", "-e", "5 Dips", "--json"], "").1;
    let cases = [
        ("plan", &*saved_run(), "is a saved run"),
        ("check", &saved_run(), "is a saved run"),
        ("show", &program, "is a program"),
        ("prompt", &program, "is a program"),
        ("show", "5 Dips", "is a workout in words"),
        ("show", &report, "neither a program nor a saved run"),
        ("plan", &report, "neither a program nor a saved run"),
    ];
    for (command, text, kind) in cases {
        let (status, _, errors) = wodloop(&[command, "-"], text);
        assert!(status == 1 && errors.contains(kind), "{command}: {errors}");
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_by_name() {
    for text in ["3 rounds\n5 dips", "3 rounds\n5 développés"] {
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let (status, _, errors) = wodloop(&["plan", "-"], bytes);
        assert!(status == 1 && errors.contains("UTF-16"), "{errors}");
    }
}

#[test]
fn no_block_of_markdown_vanishes() {
    let read = |second: &str| wodloop(&["fmt", "-"], format!("```wod\n5 Dips\n```\n\n{second}\n"));
    let found = [
        "<details>\n```wod\n7 Rows // <fast>\n```\n</details>",
        "<details><summary>More</summary>\n```time\n7 Rows // <fast>\n```",
        "```wods\n7 Rows // <fast>\n```",
        "```{.wod}\n7 Rows // <fast>\n```",
        "~~~Workout\n7 Rows // <fast>\n~~~",
    ];
    for second in found {
        assert_eq!(read(second), read("```wod\n7 Rows // <fast>\n```"), "{second}");
    }
    assert!(read(found[0]).1.contains("7 Rows // <fast>"));
    for hidden in [
        "```wodloop-output\n7 Rows\n```",
        "<!--\n```wod\n7 Rows\n```\n-->",
        "````md\n```wod\n7 Rows\n```\n````",
    ] {
        assert_eq!(read(hidden), read(""), "{hidden}");
    }
    let (status, _, errors) = read("<details>\n    ```wod\n    7 Rows\n    ```");
    assert!(status == 1 && errors.contains("line 6 is indented"), "{errors}");
}
