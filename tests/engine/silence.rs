//! Properties of the audit, over workouts put together from clauses, lines and orders.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::phrasings::essence_of;
use crate::properties::search;

// In these templates `#` is a number, `%` marks a unit and `!` a keyword. `·` glues two words.
// A `~` marks a word that is implied, so that it can be changed but leaving it out says the same.

const LOOPS: &[&str] = &[
    "# !rounds",
    "# !RFT",
    "# !sets",
    "(·#·)",
    "#·-·#·-·#",
    "!AMRAP #",
    "# ~%minute !AMRAP",
    "#·:00 !AMRAP",
    "!as !many !rounds ~!as possible ~!in # ~%minutes",
    "!EMOM #",
    "~!every # %minutes x #",
    "~!every # %seconds ~!for # !rounds",
    "!Tabata",
    "# !rounds , # ~%seconds !on , # ~%seconds !off",
];

const CLAUSES: &[&str] = &[
    "!for !time",
    "!for !load",
    "# ~%minute ~!cap",
    "~!cap #·:00",
    "~!in # ~%minutes",
    "~!rest # ~%seconds !between rounds",
    "(·#·/·# %kg·)",
];

const STEPS: &[&str] = &[
    "# burpees",
    "# thrusters #·%lb",
    "# deadlifts (·#·/·# %kg·)",
    "# DB snatches @ # %lb",
    "#·00·~%m run",
    "Run # %miles",
    "# %cal row",
    "Bike # %calories",
    "# %second plank",
    "Wall sit ~!for # %minutes",
    "# box jumps , # %in",
    "Sit-ups x #",
    "!max pull-ups",
    "!Rest # ~%seconds",
    "# dips + # lunges",
    "# push-ups !or # ring rows",
    "Front squat #·x·#",
    "Snatch #·x·# @ #·0·%%",
    "Bench press #·5·x·#",
    "Deadlift #·x·# , RPE #",
    "# cleans (·#·5·/·#·)",
    "# pull-ups -·#·%kg",
    "# DB lunges 2·x·#·%lb",
    "#·/·#·/·# squats",
    "# x #·00·~%m run with # %seconds ~!rest",
    "Row # %minutes @ # watts",
    "Side plank # %seconds each side",
    "~!max lunges in the !remaining time",
    "#·00·~%m jog !between rounds",
];

const TRAILERS: &[&str] = &[
    "~!Time !cap·: # ~%minutes",
    "# ~%min !cap",
    "~!Rest # ~%minutes !between rounds",
    "!Rest # ~%seconds !after each round",
    "~!Men·: # %lb \n !Women·: # %lb",
    "Dumbbells·: #·/·# %kg",
    "Wear a # %lb vest",
    "Add # burpees ~!each round",
    "!Rest ~!until #·:00",
];

const OPENINGS: &[&str] =
    &["", "", "Monday", "Buy-in·: # %cal ski", "Metcon", "Warm-up (·# %minutes·)", "\"Nina\""];

/// Far apart, and none that a format implies, so that no two say the same by chance.
const NUMBERS: [u32; 12] = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

const UNITS: &[&str] = &["minutes", "seconds", "hours", "lb", "kg", "miles", "yards", "calories"];
const KEYWORDS: &[&str] = &["AMRAP", "EMOM", "Tabata", "cap", "rest", "every", "until"];

/// To change a word for another of its row is no change.
const SYNONYMS: &[&[&str]] = &[
    &["min", "minute", "minutes"],
    &["second", "seconds"],
    &["cal", "calories"],
    &["each", "every", "emom"],
    &["in", "for", "cap"],
    &["off", "rest"],
    &["remaining", "until"],
    &["amrap", "many", "max", "for"],
];

#[derive(Clone, Debug, PartialEq)]
enum Role {
    Plain,
    Number,
    Unit,
    Keyword,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    role: Role,
    is_implied: bool,
    is_glued: bool,
}

fn workout() -> impl Strategy<Value = String> {
    let joint = select(&[" ", " , ", " \n "][..]);
    let header = (select(LOOPS), subsequence(CLAUSES, 0..=2))
        .prop_map(|(main, clauses)| [vec![main], clauses].concat())
        .prop_filter("a goal is said twice", |it| {
            !(it[0].contains("RFT") && it.contains(&CLAUSES[0]))
        })
        .prop_shuffle();
    let steps = subsequence(STEPS, 1..=3).prop_shuffle();
    let gap = select(&[" \n ", " \n \n "][..]);
    (header, joint, steps, gap, subsequence(TRAILERS, 0..=1)).prop_map(
        |(header, joint, steps, gap, trailers)| {
            [header.join(joint), steps.join(" \n ")].join(" \n ") + gap + &trailers.join(" \n ")
        },
    )
}

fn script() -> impl Strategy<Value = Vec<Word>> {
    let between = select(&[" \n \n ", " \n Then , ", " \n \n Part B \n "][..]);
    let numbers = Just(NUMBERS.to_vec()).prop_shuffle();
    (select(OPENINGS), vec(workout(), 1..=2), between, numbers).prop_map(
        |(opening, workouts, between, numbers)| {
            words(&format!("{opening} \n {}", workouts.join(between)), &numbers)
        },
    )
}

fn words(template: &str, numbers: &[u32]) -> Vec<Word> {
    let mut numbers = numbers.iter().cycle();
    let glued = template.split(' ').flat_map(|words| words.split('·').enumerate());
    let word = |(index, marked): (usize, &str)| {
        let plain = marked.trim_start_matches('~');
        let (role, text) = match plain.split_at_checked(1) {
            Some(("#", _)) => (Role::Number, numbers.next().unwrap().to_string()),
            Some(("%", unit)) => (Role::Unit, unit.into()),
            Some(("!", keyword)) => (Role::Keyword, keyword.into()),
            _ => (Role::Plain, plain.into()),
        };
        Word { text, role, is_implied: plain != marked, is_glued: index > 0 || plain == "," }
    };
    glued.map(word).collect()
}

fn text(words: &[Word]) -> String {
    let joined = words.iter().flat_map(|it| [if it.is_glued { "" } else { " " }, &it.text]);
    Vec::from_iter(String::from_iter(joined).lines().map(str::trim)).join("\n")
}

/// All that a word of `script` is changed to, a typo and nothing among them.
fn changes(word: &Word, script: &str) -> Vec<String> {
    let are_alike = |a: &str, b: &str| {
        let (a, b) = (a.to_lowercase(), b.to_lowercase());
        a == b || SYNONYMS.iter().any(|row| row.contains(&&*a) && row.contains(&&*b))
    };
    // A keyword that the script has already would only say the same thing twice.
    let is_new = |new: &&str| !script.split([' ', '\n', ',']).any(|old| are_alike(old, new));
    let mut changes = match word.role {
        Role::Plain => return Vec::new(),
        Role::Number => vec![(word.text.parse::<u32>().unwrap() + 1).to_string(), "44".into()],
        Role::Unit => UNITS.iter().map(|it| it.to_string()).collect(),
        Role::Keyword => KEYWORDS.iter().copied().filter(is_new).map(String::from).collect(),
    };
    // With no `off`, the `rest` after it says the same, and the time after that needs no word.
    let is_said_next = word.text == "off" && script.to_lowercase().contains("off rest");
    changes.extend((!word.is_implied && !is_said_next).then(String::new));
    if word.text.len() > 3 {
        let mut typo = word.text.clone().into_bytes();
        typo.swap(1, 2);
        changes.extend(String::from_utf8(typo));
    }
    // With a step for the remaining time, an AMRAP is only a clock.
    let is_a_clock = |it: &str| script.contains("remaining") && are_alike(it, "amrap");
    // Sets of a lift are for load, whether or not that is said.
    let is_moot = ["for", "load"].contains(&&*word.text) && script.contains("sets")
        || word.text == "rounds" && is_a_clock("amrap");
    changes.retain(|change| {
        !are_alike(change, &word.text) && !is_a_clock(change) && !is_a_clock(&word.text) && !is_moot
    });
    changes
}

/// The program less its notes, if `script` is read in silence. That its random times do not fit
/// their clock says nothing of its reading.
fn silent_reading(script: &str) -> Option<serde_json::Value> {
    wodloop::parse(script)
        .ok()
        .filter(|it| it.warnings.iter().all(|it| it.code == "outlasts"))
        .map(|it| essence_of(&it.program))
}

/// Runs `test` on the generated scripts that are read in silence, of which there must be enough.
fn for_silent_scripts<T: std::fmt::Debug>(
    more: impl Strategy<Value = T>,
    test: impl Fn(Vec<Word>, serde_json::Value, T) -> Result<(), TestCaseError>,
) {
    let (all, silent) = (Cell::new(0), Cell::new(0));
    let outcome = search((script(), more), |(words, more)| {
        all.set(all.get() + 1);
        let Some(reading) = silent_reading(&text(&words)) else { return Ok(()) };
        silent.set(silent.get() + 1);
        test(words, reading, more)
    });
    if let Err(proptest::test_runner::TestError::Fail(reason, _)) = &outcome {
        panic!("{reason}");
    }
    assert!(outcome.is_ok() && silent.get() * 5 >= all.get(), "{silent:?} of {all:?} were silent");
}

#[test]
fn no_number_unit_or_keyword_can_change_in_silence() {
    for_silent_scripts(Just(()), |words, reading, ()| {
        for (index, word) in words.iter().enumerate() {
            for change in changes(word, &text(&words)) {
                let mut changed = words.clone();
                changed[index].text = change;
                let (before, after) = (text(&words), text(&changed));
                let is_same = silent_reading(&after).as_ref() == Some(&reading);
                prop_assert!(!is_same, "{before:?} reads as {after:?} does");
            }
        }
        Ok(())
    });
}

/// Prose of the harmless kinds, of none, and that looks like a step or a header.
fn prose() -> impl Strategy<Value = String> {
    let whole: &[&str] = &[
        "Goal: 6 rounds",
        "Post time to comments.",
        "Score is total reps",
        "Scale to ring rows",
        "Keep your chest up",
        "Aerobic power",
        "Coach: Sam",
        "Friday 12/25",
        "Midline burner",
        "Heavy deadlift day",
        "Sprint to the finish",
        "Rest is for the weak",
        "100% effort",
        "2 per rower",
        "5 minutes to set up",
        "3 rounds was the record",
        "Time to work",
        "Notes:",
        "Optional",
        "Took 14:20",
        "Takes about 15 min",
        "12 min Amtrak",
        "2 spots left",
        "For time, or not",
        "10 years of burpees!",
    ];
    let opening = select(&["", "We ", "Today ", "Try to ", "Do not ", "If you can, ", "*"][..]);
    let verb = select(&["run", "rest", "push", "finish", "row", "clean", "hold", "go"][..]);
    let ending =
        select(&["the floor", "like you mean it", "by 10:00", "for 3 rounds", "it out"][..]);
    let sentence = (opening, verb, ending, select(&["", ".", "!", ":"][..]))
        .prop_map(|(opening, verb, ending, mark)| format!("{opening}{verb} {ending}{mark}"))
        .prop_filter("that is work", |it| {
            !it.trim_start_matches('*').contains("for 3 rounds")
                || it.starts_with(char::is_uppercase)
        });
    prop_oneof![select(whole).prop_map(String::from), sentence]
}

/// The statements of `reading`, less the scored sections around them, which prose may name.
fn steps_of(reading: &serde_json::Value) -> Vec<serde_json::Value> {
    let unwrapped = |statement: &serde_json::Value| match &statement["loop"] {
        looped if looped["section"]["scored"] == true => looped["body"].as_array().unwrap().clone(),
        _ => vec![statement.clone()],
    };
    Vec::from_iter(reading["statements"].as_array().unwrap().iter().flat_map(unwrapped))
}

/// Like `steps_of`, less how they are scored, which is for a score line to say.
fn unscored_steps_of(reading: &serde_json::Value) -> Vec<serde_json::Value> {
    fn unscored(mut statement: serde_json::Value) -> Vec<serde_json::Value> {
        let Some(looped) = statement.get_mut("loop").and_then(|it| it.as_object_mut()) else {
            return vec![statement];
        };
        looped.retain(|key, it| key != "goal" && key != "scoring" && !it.is_null() && *it != false);
        let body =
            Vec::from_iter(looped["body"].as_array().unwrap().iter().cloned().flat_map(unscored));
        if looped.len() == 2 && looped["repeat"] == "once" {
            return body;
        }
        looped["body"] = body.into();
        vec![statement]
    }
    steps_of(reading).into_iter().flat_map(unscored).collect()
}

fn opens_a_later_section(prose: &str, program: &wodloop::Program) -> bool {
    program
        .sections()
        .iter()
        .skip(1)
        .filter_map(|it| it.label.as_deref())
        .any(|it| prose.contains(it))
}

#[test]
fn no_line_of_prose_changes_the_steps_in_silence() {
    for_silent_scripts(vec((prose(), any::<Index>()), 24), |words, reading, insertions| {
        let script = text(&words);
        let has_wide_clause =
            ["cap", "vest", "until"].iter().any(|it| script.to_lowercase().contains(it));
        for (prose, place) in insertions {
            let mut lines = Vec::from_iter(script.lines());
            lines.insert(place.index(lines.len() + 1), &prose);
            let longer = lines.join("\n");
            let parsed = wodloop::parse(&longer);
            prop_assert!(parsed.is_ok(), "{prose:?} refuses {longer:?}");
            // Such a clause holds for its own section, so a new heading rightly ends its reach.
            if has_wide_clause && opens_a_later_section(&prose, &parsed.unwrap().program) {
                continue;
            }
            let essence = if prose.starts_with("Score") || prose.starts_with("Post") {
                unscored_steps_of
            } else {
                steps_of
            };
            prop_assert!(
                silent_reading(&longer).is_none_or(|it| essence(&it) == essence(&reading)),
                "{prose:?} changes {longer:?}"
            );
        }
        Ok(())
    });
}
