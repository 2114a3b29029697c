//! Runs the tables of spec/phrasings.md, and each example as people really save it.

use serde_json::{Value, json};

use crate::program;

/// The rows that have examples, with each cell made the script that it shows.
fn rows(columns: usize) -> Vec<Vec<String>> {
    let script = |cell: &str| {
        cell.replace("<br>", "\n").replace('`', "").replace('·', " ").replace("\\|", "|")
    };
    let rows = include_str!("../../spec/phrasings.md").lines().filter(|row| row.contains('`'));
    let cells = rows.filter_map(|row| row.strip_prefix("| ")?.strip_suffix(" |"));
    cells
        .map(|row| Vec::from_iter(row.split(" | ").map(script)))
        .filter(|row| row.len() == columns)
        .collect()
}

fn essence(script: &str) -> Value {
    essence_of(&program(script))
}

/// The program, less titles, notes and the case of names.
pub fn essence_of(program: &wodloop::Program) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|key, _| !["title", "notes", "note"].contains(&key.as_str()));
                fields.values_mut().for_each(strip);
            }
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::String(text) => *text = text.to_lowercase(),
            _ => {}
        }
    }
    let mut value = json!(program);
    strip(&mut value);
    value
}

#[test]
fn each_phrasing_means_its_compact_form() {
    let rows = rows(2);
    assert!(rows.len() > 70);
    for row in rows {
        let read = program(&row[0]);
        assert!(essence(&row[0]) == essence(&row[1]), "{:?} is read as\n{read}", row[0]);
        assert_eq!(program(&read.to_string()), read);
    }
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let ways: [fn(&str) -> String; 10] = [
        |text| text.to_uppercase(),
        |text| text.to_lowercase(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \t\u{2028}"),
        |text| text.replace("  ", "\t").replace(' ', "\u{a0}"),
        |text| text.replace('-', "\u{2011}").replace('\'', "’"),
        |text| format!("\n\n{text}\n\n\n"),
        |text| format!("Tuesday's class\n\n{text}"),
        |text| format!("    {}", text.replace('\n', "\n    ")),
    ];
    for script in rows(2).concat() {
        for way in ways {
            assert!(essence(&way(&script)) == essence(&script), "{:?}", way(&script));
        }
    }
}

/// An editor parses at each keystroke, so any rule can meet the end of the text.
#[test]
fn every_half_typed_script_is_read_or_refused() {
    let numbers_of_many_words = ["twenty-one to thirty-two minutes", "twenty-two x 50 lb"];
    for script in rows(2).concat().iter().map(String::as_str).chain(numbers_of_many_words) {
        for (end, _) in script.char_indices() {
            let typed = &script[..end];
            assert!(wodloop::highlight(typed).iter().all(|it| it.span.end <= end));
            match wodloop::parse(typed) {
                Ok(read) => {
                    let again = wodloop::parse(&read.program.to_string()).map(|it| it.program);
                    assert_eq!(again, Ok(read.program), "{typed:?}");
                }
                Err(error) => assert!(!error.diagnostics.is_empty(), "{typed:?}"),
            }
        }
    }
}

#[test]
fn what_is_not_understood_gets_its_warning_and_keeps_its_numbers() {
    let rows = rows(3);
    assert!(rows.len() > 10);
    for row in rows {
        let parsed = wodloop::parse(&row[1]).unwrap();
        assert!(
            parsed.warnings.iter().any(|it| it.code == row[2]),
            "{row:?}: {:?}",
            parsed.warnings
        );
        let printed = parsed.program.to_string();
        let mut numbers = row[1].split(|c: char| !c.is_ascii_digit()).filter(|it| it.len() > 1);
        assert!(numbers.all(|number| printed.contains(number)), "{printed}");
    }
}

#[test]
fn harmless_prose_is_silent_only_while_it_holds_no_more_than_its_kind_may() {
    let rows = rows(4);
    assert!(rows.len() > 10);
    for row in rows {
        let placed = |line: &str| match row[0].ends_with("above") {
            true => format!("{line}\n3 rounds\n10 dips"),
            false => format!("3 rounds\n10 dips\n{line}"),
        };
        let printed = program(&placed(&row[2])).to_string();
        assert!(printed.contains(['#', '/']), "{:?} is not kept in\n{printed}", row[2]);
        assert_ne!(wodloop::parse(&placed(&row[3])).unwrap().warnings, [], "{:?}", row[3]);
    }
}

#[test]
fn the_example_workouts_read_cleanly() {
    let files = Vec::from_iter(std::fs::read_dir("examples/workouts").unwrap());
    assert!(files.len() >= 12);
    for file in files {
        let read = program(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        assert_eq!(program(&read.to_string()), read);
    }
}

#[test]
fn a_list_of_more_than_50_is_not_copied_into_steps() {
    let shapes = ["#\nCal row", "3 rounds @ #\n5 cleans", "(#) 1:00 EMOM dips, 1>2 rows"];
    for (shape, length) in shapes.into_iter().flat_map(|it| [(it, 50), (it, 51)]) {
        let parsed = wodloop::parse(&shape.replace('#', &vec!["9"; length].join("-"))).unwrap();
        let is_copied = parsed.program.to_string().contains("9>9");
        assert_eq!(is_copied, length == 50, "{shape} of {length}");
        assert!(is_copied || !parsed.warnings.is_empty(), "{shape}");
    }
}
