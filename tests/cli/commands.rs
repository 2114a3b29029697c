use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{BINARY, json, wodloop};

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    let pages = [include_str!("../../README.md"), include_str!("../../docs/command-line.md")]
        .concat()
        .replace('\r', "");
    let sessions = pages.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let examples = Vec::from_iter(sessions.flat_map(|session| session.split("$ wodloop ").skip(1)));
    assert_eq!(examples.len(), 8);
    for (line, shown) in examples.iter().filter_map(|example| example.split_once('\n')) {
        let words = |(index, part): (usize, &'_ str)| match index % 2 {
            0 => part.split_whitespace().map(String::from).collect(),
            _ => vec![part.to_owned()],
        };
        let args = Vec::from_iter(line.split('\'').enumerate().flat_map(words));
        assert_eq!(
            wodloop(&Vec::from_iter(args.iter().map(String::as_str)), ""),
            (0, shown.into(), String::new())
        );
    }
}

#[test]
fn simulate_prints_the_documented_json() {
    let run = json(
        &["simulate", "-", "--do", "start@0 next=1@12.5 load:1.1=43kg@13"],
        "(2) 21 Thrusters 95lb, :30 Rest",
    );
    insta::assert_snapshot!(serde_json::to_string_pretty(&run).unwrap());
}

#[test]
fn check_underlines_the_source() {
    let (status, out, errors) =
        wodloop(&["check", "-"], "(0)\n\t1:75 Row\nStop if you drop the bar");
    assert_eq!((status, out.as_str()), (1, ""));
    insta::assert_snapshot!(errors);
}

#[test]
fn the_exit_status_tells_a_bad_script_from_a_wrong_call() {
    let cases: [(&[&str], i32, &str); 13] = [
        (&["check", "-e", "- 5 Dips"], 0, ""),
        (&["check", "-e", "5 Dips\nuntil done"], 0, "warning"),
        (&["check", "-e", "(1000000) 5 dips"], 0, "run-limit"),
        (&["fmt", "-e", "(3)"], 1, "no movements"),
        (&["show", "README.md"], 1, "README.md is a workout in words"),
        (&["check"], 2, "required"),
        (&["check", "no-such-file"], 2, "cannot read no-such-file"),
        (&["check", "-e", "5 Dips", "--block", "2"], 2, "has 0"),
        (&["simulate", "-e", "5 Dips", "--do", "jump@1"], 2, "no such input"),
        (&["simulate", "-e", "5 Dips", "--do", "next@nan"], 2, "number of seconds"),
        (&["simulate", "-e", "5 Dips", "--pace", "0"], 2, "at least"),
        (&["simulate", "-e", "Dips | Rows", "--choose", "3"], 2, "no option 3"),
        (&["run", "-e", "5 Dips"], 2, "wodloop simulate"),
    ];
    for (args, status, message) in cases {
        let (found, _, errors) = wodloop(args, "");
        assert!(found == status && errors.contains(message), "{args:?}: {found} {errors}");
    }
}

#[test]
fn a_script_with_errors_prints_only_diagnostics() {
    for script in [&b"(3)"[..], b"5 D\xe9velopp\xe9s"] {
        let output = json(&["simulate", "-"], script);
        assert_eq!(json(&["plan", "-"], script), output);
        assert_eq!(Vec::from_iter(output.as_object().unwrap().keys()), ["diagnostics"]);
        assert_eq!(output["diagnostics"][0]["severity"], "error");
    }
}

#[test]
fn utf_16_reads_as_utf_8_does() {
    let bytes =
        Vec::from_iter("\u{feff}5 Développés\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(wodloop(&["fmt", "-"], bytes).1, "5 `Développés`\n");
}

#[test]
fn markdown_blocks_keep_their_places() {
    let page = "# Día\r\n\r\n```wod\r\nFor time\r\n5 Dips\r\n```\r\n```js\r\n(0)\r\n```\r\n> ```TIME\r\n> (2)\r\n>   1:75 Row\r\n> ```\r\n";
    let diagnostic = &json(&["check", "-"], page)["diagnostics"][0];
    assert_eq!((&diagnostic["line"], &diagnostic["column"]), (&json!(12), &json!(5)));
    assert_eq!(diagnostic["span"]["start"], page.find("1:75").unwrap());
    for page in [page.into(), page.replace('\r', ""), page.replace('\n', "")] {
        assert_eq!(wodloop(&["fmt", "-", "--block", "1"], page).1, "for time\n  5 Dips\n");
    }
    assert_eq!(
        wodloop(&["fmt", "-"], page.replace("1:75", "1:15")).1,
        "for time\n  5 Dips\n(2)\n  1:15 Row\n"
    );
}

#[test]
fn markdown_is_read_as_it_looks() {
    let cases = [
        (
            "> ```wod\n> (2) 5 Rows\n>5 Dips\n> 10 Squats\n> ```\n",
            "(2)\n  5 Rows\n5 Dips\n10 Squats\n",
        ),
        ("> ```wod\n>(2) 5 Dips\n> 10 Squats\n> ```\n", "(2)\n  5 Dips\n10 Squats\n"),
        ("```wod\n5 Dips\n```\t\n10 Squats\n", "5 Dips\n"),
        ("5 Dips\n~~~ time cap 4 min ~~~\n", "cap 4:00\n  5 Dips\n"),
        ("# Monday\n## 2 rounds\n- 5 Dips\n", "# Monday\n(2)\n  5 Dips\n"),
    ];
    let file = tempfile::Builder::new().suffix(".md").tempfile().unwrap();
    for (page, printed) in cases {
        std::fs::write(&file, page).unwrap();
        assert_eq!(wodloop(&["fmt", file.path().to_str().unwrap()], "").1, printed);
    }
}

#[test]
fn a_json_program_runs_as_its_script_does() {
    let printed = |file| wodloop(&["simulate", file], "").1;
    assert_eq!(
        printed("tests/fixtures/program-v1.json"),
        printed("tests/fixtures/every-feature.wod")
    );
}

#[test]
fn the_virtual_athlete_ends_every_workout() {
    let cases = [
        ("Death by Burpees", "10+0"),
        ("(3-6-9...) Dips", "10+0"),
        ("cap 3:00\n  (1-2-3...) Dips", "17+0"),
        ("(1-2-3...)\n  (2) Dips", "10+0"),
    ];
    for (script, score) in cases {
        assert_eq!(json(&["simulate", "-"], script)["scores"][0]["text"], score, "{script}");
    }
}

#[test]
fn a_saved_run_is_not_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let path = path.to_str().unwrap();
    let save = |script, more: &[&str]| {
        wodloop(&[&["simulate", "-e", script, "--save", path], more].concat(), "").0
    };
    assert_eq!([save("5 Dips", &[]), save("7 Rows", &[])], [0, 2]);
    assert!(wodloop(&["show", path], "").1.contains("5 Dips"));
    assert_eq!(save("7 Rows", &["--force"]), 0);

    fs::write(path, &fs::read(path).unwrap()[..50]).unwrap();
    let (status, _, errors) = wodloop(&["resume", path], "");
    assert!(status == 1 && errors.contains("cut short"), "{errors}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let script =
        "# \u{1b}]0;x\u{7}\n5 \u{1b}[31mDips\u{9b}2J \u{202e}x // \u{1b}c\nevery \u{1b}[2J\u{9b}";
    for command in ["check", "fmt", "plan", "simulate"] {
        let (_, out, errors) = wodloop(&[command, "-"], script);
        assert!(!(out + &errors).contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{command}");
    }
}

#[test]
fn nor_do_those_in_arguments_and_metrics() {
    let evil = "\u{1b}]0;x\u{7}\u{1b}[2J\u{9b}\u{202e}\u{7f}";
    let (flag, metric) = (format!("--{evil}"), format!("start@0 metric:{evil}=1@1"));
    let calls: [&[&str]; 9] = [
        &[evil],
        &["check", evil],
        &["check", "a", evil],
        &["check", &flag],
        &["check", "-e", "5 Dips", "--level", evil],
        &["check", "-e", "5 Dips", "--section", evil],
        &["simulate", "-e", "5 Dips", "--division", evil],
        &["simulate", "-e", "5 Dips", "--do", evil],
        &["simulate", "-e", "5 Dips", "--do", &metric, "--json"],
    ];
    for args in calls {
        let output = Command::new(BINARY).args(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !text.is_empty() && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}', '\u{7f}']),
            "{text:?}"
        );
    }
    let run = json(&["simulate", "-e", "5 Dips", "--do", &metric], "");
    assert_eq!(run["steps"][0]["metrics"][0]["name"], evil);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for args in [&["simulate", "-e", "(9000) Dips", "--json"][..], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(BINARY).args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn completions_name_the_flags() {
    assert!(wodloop(&["completions", "zsh"], "").1.contains("--legacy-loops"));
}

#[test]
fn simulate_changes_a_run_and_merges_late_inputs() {
    let inputs = "start@0 resume@70~79 pause@60~80 extend=-30.5@80";
    let run =
        json(&["simulate", "-e", "10:00 AMRAP 5 Dips", "--cue", "HALFWAY", "--do", inputs], "");
    assert_eq!((&run["elapsed_ms"], &run["time_left_ms"]), (&70_000.into(), &499_500.into()));
    assert_eq!(
        (&run["cues"][0]["at_ms"], &run["cues"][0]["words"]),
        (&284_750.into(), &"Halfway".into())
    );
    for wrong in
        [["--do", "extend@5"], ["--do", "extend=0@5"], ["--do", "tick@5~6"], ["--cue", "soon"]]
    {
        assert_eq!(
            wodloop(&[&["simulate", "-e", "1:00 Plank"][..], &wrong].concat(), "").0,
            2,
            "{wrong:?}"
        );
    }
}
