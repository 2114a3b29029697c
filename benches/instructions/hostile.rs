//! Shapes of text that could make the reader's work grow faster than the text.

/// `shape`, with its parts in braces repeated until they fill `bytes` bytes.
pub fn text(shape: &str, bytes: usize) -> String {
    let share = bytes / shape.matches('{').count();
    let parts = shape.split(['{', '}']).zip([false, true].into_iter().cycle());
    parts.map(|(part, repeats)| part.repeat(if repeats { share / part.len() } else { 1 })).collect()
}

pub const SHAPES: &[(&str, &str)] = &[
    ("thens", "{5 dips, then }"),
    ("one_word", "{漢}"),
    ("open_brackets", "{((3) }"),
    ("one_list", "{5 dips (a), }"),
    ("one_name", "{dips and }"),
    ("choices", "{5 dips | }"),
    ("amounts", "{Men 95 lb }"),
    ("sentences", "{Go on. a: }"),
    ("numbers", "{1-}"),
    ("decoration", "{*a ~b [c](/}"),
    ("headers", "{3 rounds\n}"),
    ("idle_headers", "{3 rounds\nWarm-up\n\nFor time\n\n}"),
    ("modifiers", "{5 dips\nrest 1:00 between rounds\ncap 5\nMen: 95 lb\n}"),
    ("bare_names", "{foo\n\n}"),
    ("lifts", "{squat\n5x5\n}"),
    ("labels", "5 dips\n{Rx. }{, }"),
    ("timed_labels", "{Core 5:00. }{, }"),
    ("score_lines", "{AMRAP 1\n5 dips\nRest 1:00\nScore is the sum of both parts\n}"),
    ("long_heading", "# 3 rounds: {5 dips, }\n{5 burpees, }"),
    ("levels", "{Rx:\n5 dips\nScaled:\n5 rows\nRx+: 9 kg\n}"),
    ("one_level", "{5 dips\n}{Scaled:\n}"),
    ("options", "{3 rounds\n5 dips\nor\n}"),
    ("sets", "squat\n{5 @ 60%\nrest 1:00\n}"),
    ("supersets", "{A1. dips 3x5\n}"),
    ("ladders", "{3-2-1 dips\n9-6-3 rows\n}"),
    ("shared_ladder", "{9-}9\n{Cal row\n}"),
    ("shared_loads", "3 rounds @ {9-}9\n{5 cleans\n}"),
    ("commas", "{dips, 4 x 9m, }"),
    ("windows", "{5 dips\nrest until 9:00\n}"),
    ("stretches", "{From 0:00-5:00:\n5 dips\nAt 9:00\n}"),
    ("stages", "cap 1:00\n{5 dips\nIf done in time, add 1:00:\n}"),
    ("interrupts", "{AMRAP 9\n5 dips\nEvery 1:00, 5 rows\n}"),
    ("riders", "{5 dips\nIn teams of 2\nIn any order\n}"),
    ("overviews", "{2 AMRAPs\nAMRAP 1\n5 dips\nRest 1:00\nRepeat\n}"),
    ("definitions", "{5 dips\nOne foo is 5 dips\n}"),
    ("warm_ups", "{Warm-up 5 min\n5 dips\n\n}"),
    ("linked_loads", "{AMRAP 1\n5 DB rows\nrest 1:00\n}DB: 9 kg"),
];
