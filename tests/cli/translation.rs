//! `prompt`, `translate` with commands that stand in for a model, `check --against`, and JSON.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::pty::ends;
use crate::{json, wodloop};

const TEXT: &str = "Thrice through, 9 min cap: ten burpees";
const SCRIPT: &str = "(3) cap 9:00\n  10 burpees\n";

fn translate(command: &str, flags: &[&str]) -> (i32, String, String) {
    wodloop(&[&["translate", "-", "--with", command], flags].concat(), TEXT)
}

#[test]
fn the_command_gets_the_prompt_and_its_faults_until_it_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!(
        "cd {:?}; if [ -e first ]; then cat >second; printf 'Sure!\\n```\\n{SCRIPT}```\\n'; else cat >first; echo '(3) 10 burpees'; fi",
        folder.path()
    );
    assert_eq!(translate(&command, &[]), (0, SCRIPT.into(), String::new()));
    let [first, second] =
        ["first", "second"].map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
    assert_eq!(first, wodloop(&["prompt", "-"], TEXT).1);
    assert!(second.contains("\"9 min\": the script lacks this amount"), "{second}");
}

#[test]
fn a_command_that_fails_or_rambles_gives_an_error_and_no_script() {
    let cases = [
        (
            "echo '(3) cap 9:00 10 burpees'; echo no key >&2; exit 7",
            2,
            "no key\nerror: --with: the command failed with exit status: 7",
        ),
        ("no-such-model", 2, "failed with exit status: 127"),
        ("true", 2, "printed nothing"),
        ("printf '\\377'", 2, "other than UTF-8"),
        ("yes", 2, "printed more than 1 MiB"),
        ("echo 'As a model, I love burpees!'", 1, "no script that passes the check"),
        ("echo '(3) 10 burpees'", 1, "the script lacks this amount"),
    ];
    for (command, status, message) in cases {
        let (own, script, errors) = translate(command, &[]);
        assert!(
            (own, &*script) == (status, "") && errors.contains(message),
            "{command}: {own} {errors}"
        );
    }
}

#[test]
fn a_draft_says_that_it_is_one() {
    let (status, script, _) = translate("echo '(3) 10 burpees'", &["--draft", "--tries", "1"]);
    assert_eq!(
        (status, &*script),
        (1, "(3)\n  10 burpees\n// DRAFT: this script failed the check against its text\n")
    );
}

#[test]
fn a_draft_outlives_a_command_that_fails_on_a_later_try() {
    let command = "grep -q 'Its faults' && exit 9; echo '(3) 10 burpees'";
    let (status, script, _) = translate(command, &["--draft"]);
    assert!(status == 2 && script.contains("10 burpees\n// DRAFT"), "{status} {script}");
}

#[test]
fn a_reply_is_taken_though_the_command_leaves_something_running() {
    let (status, script, _) = translate(&format!("sleep 600 & printf %s '{SCRIPT}'"), &[]);
    assert_eq!((status, script.is_empty()), (0, false));
}

#[test]
fn a_command_that_hangs_is_ended_with_all_that_it_started() {
    let folder = tempfile::tempdir().unwrap();
    let id = folder.path().join("id");
    let command = format!("sleep 600 & echo $! >{id:?}.new; mv {id:?}.new {id:?}; wait");
    let (status, script, errors) = translate(&command, &["--timeout", "1"]);
    assert!((status, &*script) == (2, "") && errors.contains("no whole reply in 1 s") && ends(&id));

    fs::remove_file(&id).unwrap();
    let arguments = ["translate", "-e", TEXT, "--with", &command];
    let mut own =
        Command::new(crate::BINARY).args(arguments).stderr(Stdio::null()).spawn().unwrap();
    while !id.exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("kill").args(["-INT", &own.id().to_string()]).status().unwrap();
    assert!(!own.wait().unwrap().success() && ends(&id));
}

#[test]
fn the_text_never_reaches_the_command_line_and_nothing_runs_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("5 dips $(touch {0}/a) `touch {0}/b`; touch {0}/c", folder.path().display());
    wodloop(&["translate", "-e", &text, "--with", "cat"], "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    let (status, _, errors) = wodloop(&["translate", "-e", &text], "");
    assert!(status == 2 && errors.contains("--with"));
}

#[test]
fn a_check_against_a_text_shows_each_warning_in_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let post = folder.path().join("post.txt");
    fs::write(&post, format!("\n{TEXT}")).unwrap();
    let check = ["check", "-", "--against", post.to_str().unwrap()];
    assert_eq!(wodloop(&check, SCRIPT).1, "ok\n");
    let changed = SCRIPT.replace("10", "12");
    let found = json(&check, changed.clone());
    let places = found["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["code"], it["file"], it["line"], it["path"]]));
    assert_eq!(
        Vec::from_iter(places),
        [json!(["not-in-source", "-", 2, [0, 0]]), json!(["left-out", post, 2, null])]
    );
    let (status, verdict, drawn) = wodloop(&[&check[..], &["--deny-warnings"]].concat(), changed);
    assert!(
        (status, &*verdict) == (1, "failed, with 2 warnings\n") && drawn.contains("post.txt:2:28"),
        "{drawn}"
    );
}

#[test]
fn a_bad_program_is_shown_at_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bad.json");
    fs::write(&file, "{\"statements\": [\n{\"work\": {\"movements\": [{\"name\": \"Dips\", \"reps\": \"\\u001b[2J\"}]}}]}").unwrap();
    let fault = &json(&["check", file.to_str().unwrap()], "")["diagnostics"][0];
    assert_eq!(
        json!([fault["code"], fault["line"], fault["path"]]),
        json!(["bad-program", 2, [0]])
    );
    let (status, _, drawn) = wodloop(&["plan", file.to_str().unwrap()], "");
    assert!(status == 1 && drawn.contains("bad.json:2:50") && !drawn.contains('\x1b'), "{drawn}");
    assert_eq!(wodloop(&["schema"], "").1, wodloop::json_schema() + "\n");
}

#[test]
fn paths_and_spans_follow_a_section_and_the_blocks_of_markdown() {
    let text =
        "# Día\n```wod\n5 dips\n```\n\n```wod\nsection [Metcon]\n  400m row\n  40 run\n```\n";
    for (flags, first) in [(&[][..], 1), (&["--section", "metcon"], 0)] {
        let plan = json(&[&["plan", "-"], flags].concat(), text);
        let span = &plan["spans"][first]["inside"][1]["span"];
        assert_eq!(
            &text[span["start"].as_u64().unwrap() as usize..span["end"].as_u64().unwrap() as usize],
            "40 run"
        );
        assert_eq!(plan["diagnostics"][0]["path"], json!([first, 1]));
        assert_eq!(plan["sections"][first]["lines"][1]["path"], json!([first, 1]));
    }
}
