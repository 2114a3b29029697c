//! Tests that both parsers give a script one meaning, wherever `parse` keeps the strict reading.

use alloc::vec::Vec;

use crate::lex::vocabulary::TEXT;
use crate::reading::Parsed;
use crate::{compact, english};

/// Each place that a name can stand in, marked by `_`.
const PLACES: &[&str] = &[
    "# _\n5 Dips",
    "5 _\n(3)\n  5 Dips",
    "10:00 _\n(3)\n  5 Dips",
    "5 Dips\n\n400m _",
    "(3)\n  100 _",
    "(3)\n  _\n  5 Dips",
    "(3)\n  50m _ 20kg",
    "(3)\n  5 _ each side",
    "(3)\n  5 Dips\n  50m _ between rounds",
    "(3) _\n  5 Dips",
    "(3) [_]\n  5 Dips",
    "(3-2) _, Dips",
    "20:00 AMRAP _",
    "(8) :20 Tabata\n  _",
    "5 Cleans 80% of _",
];

#[test]
fn english_reads_plain_text_as_the_strict_parser_does() {
    let others = ["Run", "Plank", "Thrusters", "Murph", "Zottman", "Roundz", "Vest", "Recovery"];
    let words = TEXT
        .split([' ', '|', '~', '\n'])
        .filter(|it| it.starts_with(char::is_alphabetic))
        .chain(others);
    let names = words.flat_map(|it| {
        ["_", "_ Squats", "Row _"].map(|form| form.replace('_', &it.replace('_', " ")))
    });
    let meaning = |it: Parsed| (it.program, Vec::from_iter(it.warnings.iter().map(|it| it.code)));
    let (mut plain, mut others) = (0, Vec::new());
    for name in names {
        for text in PLACES.iter().map(|place| place.replace('_', &name)) {
            if let Some(strict) = compact::read_if_plain(&text, None) {
                if english::read(&text, None, &Default::default()).map(meaning)
                    != Ok(meaning(strict))
                {
                    others.push(text);
                }
                plain += 1;
            }
        }
    }
    assert_eq!(others, [""; 0], "{} are read otherwise", others.len());
    assert!(plain > 3000, "{plain}");
}
