//! The strict parser reads any text or refuses it, and both parsers read back what it prints.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wodloop::{Parsed, Program};

/// Those of every level of every day.
fn programs(parsed: &Parsed) -> Vec<&Program> {
    let of_days = parsed.days.iter().flat_map(|it| &it.workout).flat_map(programs);
    let of_levels = parsed.levels.iter().map(|it| &it.program);
    [&parsed.program].into_iter().chain(of_levels).chain(of_days).collect()
}

fuzz_target!(|text: &str| {
    let highlights = wodloop::highlight_strict(text);
    assert!(highlights.is_sorted_by(|a, b| a.span.end <= b.span.start));
    assert!(highlights.iter().all(|it| text.get(it.span.clone()).is_some()));
    let diagnostics = match wodloop::parse_strict(text) {
        Ok(parsed) => {
            let printed = parsed.to_string();
            for read in [wodloop::parse_strict(&printed), wodloop::parse(&printed)] {
                assert_eq!(read.as_ref().map(programs), Ok(programs(&parsed)), "{printed}");
                assert_eq!(read.map(|it| it.to_string()).as_ref(), Ok(&printed));
            }
            parsed.warnings
        }
        Err(error) => error.diagnostics,
    };
    assert!(diagnostics.iter().all(|it| text.get(it.span.clone()).is_some()));
});
