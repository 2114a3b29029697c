//! `cases`, and `conform` with commands that stand in for an engine. tests/conform has real ones.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use wodloop::strategies::{self, Case, Shape};
use wodloop::{Input, Load, Metric, Options, Report};

use crate::pty::{Folder, ends, signal};
use crate::{BINARY, wodloop};

const NO_STEPS: &str = r#"echo '{"steps": []}'"#;
const PAGE: &str = include_str!("../../spec/conformance.md");

fn cases(flags: &[&str]) -> Vec<Value> {
    let (status, lines, errors) = wodloop(&[&["cases"], flags].concat(), "");
    assert_eq!((status, &*errors), (0, ""));
    lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

fn conform(flags: &[&str], script: &str) -> (i32, String, String) {
    wodloop(&[&["conform"], flags, &["--", "sh", "-c", script]].concat(), "")
}

/// A script that gives the right replies to the cases of `flags`, and runs `after` after each.
fn knowing(folder: &Folder, flags: &[&str], after: &str) -> String {
    let (path, cases) = (folder.path("replies"), cases(flags));
    fs::write(&path, String::from_iter(cases.iter().map(|it| format!("{}\n", it["reply"]))))
        .unwrap();
    format!(
        r#"while read -r case && read -r it <&3; do printf '%s\n' "$it"; {after}; done 3<{path:?}"#
    )
}

/// What `simulate --json` gives when a shell runs `command`.
fn replayed(command: &str) -> Value {
    let script = format!(r#"wodloop() {{ "$0" "$@" --json; }}; {command}"#);
    let output = Command::new("sh").args(["-c", &script, BINARY]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{command}\n{errors}"))
}

fn assert_replays(case: &Case) {
    let mut events = Vec::new();
    let (runtime, run) = (case.play(&mut events), replayed(&case.simulate_command()));
    assert_eq!(run["steps"], json!(Vec::from_iter(runtime.history().steps())));
    assert_eq!(run["spans"], json!(runtime.history().spans()));
    assert_eq!((&run["events"], &run["scores"]), (&json!(events), &json!(runtime.scores())));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(21_15_09),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_printed_case_replays(case in strategies::case(&Shape::default())) {
        assert_replays(&case);
    }
}

#[test]
fn a_case_with_awkward_words_replays() {
    let inputs = [
        Input::Start,
        Report::reps(2).for_movement(1).into(),
        Metric::new("it's \"my\" $HOME @ a=b }", 1.5).into(),
        Metric::new("a.b:c@d", -2.0).into(),
        Report::default().into(),
    ];
    let script = "# It's $HOME\n(2)\n  5 Dips\n  + 3 Snatch 50%";
    let max: Load = "100kg".parse().unwrap();
    let options = Options::default().with_max("snatch", max).with_max("-o'x", max);
    let inputs = inputs.into_iter().zip(1..).map(|(input, at)| (input, (at * 1001).into()));
    assert_replays(&Case::new(script.parse().unwrap(), options, inputs.collect()));
}

#[test]
fn a_seed_gives_the_same_cases_again() {
    let drawn = |seed, count| cases(&["--profile", "all", "--seed", seed, "--cases", count]);
    assert_eq!(drawn("7", "5"), drawn("7", "9")[..5]);
    assert_ne!(drawn("7", "1"), drawn("8", "1"));
}

#[test]
fn a_kept_reply_is_what_simulate_prints() {
    for mut line in cases(&["--profile", "all", "--cases", "10"]) {
        let case: Case = serde_json::from_value(line.clone()).unwrap();
        let mut run = replayed(&case.simulate_command());
        run["diagnostics"] = json!([]);
        let loops = line["reply"].as_object_mut().unwrap().remove("loops").unwrap();
        assert_eq!((&line["reply"], loops.as_array().unwrap().len()), (&run, case.inputs.len()));
    }
}

#[test]
fn a_profile_can_be_widened_and_narrowed() {
    let has = |flags: &[&str], words: [&str; 4]| {
        let all = json!(cases(&[flags, &["--brief", "--cases", "40"]].concat())).to_string();
        words.map(|it| all.contains(it))
    };
    let words = ["AMRAP", r#""undo""#, "cap 0:", r#""stop""#];
    assert_eq!(has(&[], words), [true, false, false, false]);
    assert_eq!(has(&["--profile", "clock"], words), [true, true, true, false]);
    assert_eq!(
        has(&["--with", "amounts"], ["cal", "RPE", "lb", "cap 0:"]),
        [true, true, true, false]
    );
    let changed = ["--profile", "clock", "--with", "Stop", "--without", "time-bound,caps"];
    assert_eq!(has(&changed, words), [false, true, false, true]);

    for wrong in [
        ["--with", "tick", "--without", "tick"],
        ["--without", "fixed,interval", "--without", "rep_scheme,time_bound"],
    ] {
        assert_eq!(wodloop(&[&["cases"], &wrong[..]].concat(), "").0, 2);
    }
    let (status, _, errors) = wodloop(&["cases", "--with", "yoga"], "");
    let names = errors.split("expected ").nth(1).unwrap().lines().next().unwrap();
    let unlisted =
        Vec::from_iter(names.split(", ").filter(|it| !PAGE.contains(&format!("`{it}`"))));
    assert_eq!((status, unlisted), (2, vec![]));
}

#[test]
fn the_example_of_the_protocol_is_right() {
    let example = |name: &str| -> Value {
        let block = PAGE.split(&format!("```json {name}")).nth(1).unwrap();
        serde_json::from_str(block.split("```").next().unwrap()).unwrap()
    };
    let case: Case = serde_json::from_value(example("case")).unwrap();
    assert_eq!(example("case")["script"], case.program.to_string());
    let brief = |steps: &Value| {
        let fields = ["/start_ms", "/end_ms", "/movements/0/name", "/movements/0/reps"];
        let steps = steps.as_array().unwrap().iter();
        Vec::from_iter(steps.map(|step| fields.map(|it| step.pointer(it).cloned())))
    };
    let run = replayed(&case.simulate_command());
    assert_eq!(brief(&example("reply")["steps"]), brief(&run["steps"]));
}

#[test]
fn right_replies_pass_and_what_they_covered_is_printed() {
    let folder = Folder::new();
    let flags = ["--profile", "all", "--cases", "20"];
    assert_eq!(conform(&flags, &knowing(&folder, &flags, r"printf '\r\n'")).0, 0);
    let (status, report, errors) =
        conform(&["--cases", "30"], &knowing(&folder, &["--cases", "30", "--brief"], ":"));
    assert_eq!((status, &*errors), (0, ""));
    insta::assert_snapshot!(report);
}

#[test]
fn a_difference_is_shrunk_printed_and_saved() {
    let folder = Folder::new();
    let path = folder.path("failed.jsonl");
    let fail = || {
        conform(
            &["--save", path.to_str().unwrap()],
            &format!("while read -r it; do {NO_STEPS}; done"),
        )
    };
    let (status, report, errors) = fail();
    assert_eq!((status, &*errors), (1, ""));
    insta::assert_snapshot!(report);

    let saved = folder.json("failed.jsonl");
    let run = replayed(report.split("replay: ").nth(1).unwrap());
    assert_eq!(
        run["steps"][0]["movements"][0]["name"],
        saved["reply"]["steps"][0]["movements"][0]["name"]
    );
    fail();
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
}

#[test]
fn a_command_that_breaks_the_protocol_gets_a_message_that_names_the_case() {
    let folder = Folder::new();
    let flags = ["--cases", "3"];
    let breaches = [
        ("exit 7".into(), "at case 1, the command ended with exit status: 7"),
        ("kill -SEGV $$".into(), "at case 1, the command ended with signal: 11"),
        (knowing(&folder, &flags, "exit"), "at case 2, the command ended with exit status: 0"),
        (
            r"printf 'hi \033[2J\n'".into(),
            "not one JSON object (expected value at line 1 column 1): hi \u{fffd}[2J",
        ),
        ("exec >&-; sleep 600".into(), "at case 1, the command closed its output"),
        ("sleep 600 & exit 3".into(), "at case 1, the command ended with exit status: 3"),
        (knowing(&folder, &flags, ":") + "; exit 23", "exit status: 23 after its last reply"),
        ("cat".into(), "at case 1, the command wrote a line that has no `steps`"),
        (r#"echo '{"steps": [3]}'"#.into(), "expected a step as an object"),
        ("cat /dev/zero".into(), "wrote a line of more than 16 MiB"),
        (knowing(&folder, &flags, r#"printf '%s\n' "$it""#), "more lines than it had cases"),
        (knowing(&folder, &flags, ":") + "; echo bye", "at case 3, the command wrote more lines"),
    ];
    for (script, message) in breaches {
        let (status, report, errors) = conform(&flags, &script);
        assert!(status == 2 && errors.contains(message), "{script}: {status} {errors}");
        assert!(report.contains("\nreplay: wodloop simulate"), "{report}");
    }
    let (status, _, errors) = wodloop(&["conform", "--", "no-such-engine"], "");
    assert!(status == 2 && errors.contains("cannot run `no-such-engine`"), "{errors}");
}

#[test]
fn a_difference_stands_though_it_cannot_be_shrunk() {
    let (status, report, errors) = conform(&[], &format!("read -r it; {NO_STEPS}"));
    assert!(
        status == 1 && report.contains("difference: steps[0]: the command has nothing"),
        "{report}"
    );
    assert!(errors.contains("shrinking ended early, as the command ended with"), "{errors}");

    let folder = Folder::new();
    let right = knowing(&folder, &["--cases", "1"], ":");
    let (status, _, errors) = conform(&[], &format!("read -r it; {NO_STEPS}; {right}"));
    assert!(status == 1 && errors.contains("it agreed when it was sent again"), "{errors}");
}

#[test]
fn a_command_that_hangs_is_ended_with_all_that_it_started() {
    let folder = Folder::new();
    let id = folder.path("id");
    let script = format!("sleep 600 & echo $! >{id:?}.new; mv {id:?}.new {id:?}; wait");
    let (status, _, errors) = conform(&["--timeout", "1"], &script);
    assert!(status == 2 && errors.contains("case 1, the command gave no reply in 1 s"), "{errors}");
    assert!(ends(&id));

    fs::remove_file(&id).unwrap();
    let mut own = Command::new(BINARY);
    own.args(["conform", "--timeout", "600", "--", "sh", "-c", &script]);
    let mut own = own.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !id.exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    signal("INT", &own.id().to_string());
    assert!(own.wait().unwrap().code() == Some(2) && ends(&id));
}

#[test]
fn a_terminal_shows_the_progress_and_then_loses_it() {
    let folder = Folder::new();
    let mut terminal = folder.open("exec wodloop conform --timeout 600 -- sleep 600");
    let (status, screen) = terminal.press("", "Case 1 of 1000").finish("\x03");
    assert!(
        status == 2
            && screen.contains("stopped at case 1")
            && !screen.contains("replay")
            && !screen.contains("of 1000"),
        "{screen}"
    );
}
