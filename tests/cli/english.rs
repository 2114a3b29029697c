//! A host's vocabulary, and the fixes of warnings.

use tempfile::NamedTempFile;

use crate::{json, wodloop};

const GYM: &str = r#"
unit = "kg"
abbreviations = { PC = "power cleans" }
keywords = { varv = "rounds" }

[[movements]]
id = "ex-17"
spellings = ["Zorp"]
like = "thruster"
"#;

fn with_vocabulary(toml: &str, args: &[&str], input: &str) -> (i32, String, String) {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, toml).unwrap();
    wodloop(&[args, &["--vocabulary", file.path().to_str().unwrap()]].concat(), input)
}

#[test]
fn a_script_is_read_with_the_vocabulary_of_a_file() {
    let (status, printed, _) = with_vocabulary(GYM, &["fmt", "-"], "3 varv\n5 PC 60/40");
    assert_eq!((status, &*printed), (0, "(3)\n  5 power cleans 60/40kg\n"));
}

#[test]
fn a_bad_vocabulary_is_a_wrong_call_that_names_its_fault() {
    for (toml, fault) in [
        ("\nunits = 'kg'", "line 2: unknown field `units`"),
        ("keywords.varv = 'zorp'", "`zorp` is no English keyword"),
    ] {
        let (status, _, errors) = with_vocabulary(toml, &["fmt", "-"], "");
        assert!(status == 2 && errors.contains(fault), "{errors}");
    }
}

#[test]
fn movements_are_listed_and_looked_up() {
    assert_eq!(with_vocabulary(GYM, &["movements", "zorps"], "").1, "ex-17: Zorp\n");
    assert_eq!(json(&["movements", "T2B"], "")[0]["id"], "toes-to-bar");
    assert!(wodloop(&["movements"], "").1.lines().count() > 300);
    let (status, _, errors) = wodloop(&["movements", "zorps"], "");
    assert!(status == 1 && errors.contains("`zorps`"), "{errors}");
}

#[test]
fn the_edits_of_a_fix_are_placed_in_the_markdown_file() {
    let text = "# Monday\n\n> ```wod\n> 5 dips\n> 40 run\n> ```\n";
    let file = NamedTempFile::with_suffix(".md").unwrap();
    std::fs::write(&file, text).unwrap();
    let found = json(&["check", file.path().to_str().unwrap()], "");
    let edit = &found["diagnostics"][0]["fixes"][0]["edits"][0];
    assert_eq!(edit["span"]["start"], text.find(" run").unwrap());
    assert_eq!(edit["text"], " meters");
}

#[test]
fn a_check_covers_a_day_that_cannot_be_read() {
    let found = json(&["check", "-"], "Monday\n5 dips\n\nTuesday\n3 rounds");
    assert_eq!(found["diagnostics"][0]["code"], "lost-day");
}
