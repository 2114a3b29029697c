//! Any text parses or is refused, has valid spans, and prints back to the same program.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let highlights = wodloop::highlight(text);
    assert!(highlights.is_sorted_by(|a, b| a.span.end <= b.span.start));
    assert!(highlights.iter().all(|it| text.get(it.span.clone()).is_some()));
    let diagnostics = match wodloop::parse(text) {
        Ok(parsed) => {
            // Its last line is also tried as a typed score.
            _ = parsed.score(text.lines().last().unwrap_or_default(), Some(1), &Default::default());
            let plan = parsed.program.plan(&Default::default());
            let mut spans =
                plan.sections.iter().flat_map(|it| &it.lines).map(|it| parsed.spans.get(&it.path));
            assert!(spans.all(|span| span.is_some_and(|it| text.get(it).is_some())));
            let printed = parsed.program.to_string();
            assert_eq!(
                wodloop::parse(&printed).map(|it| it.program),
                Ok(parsed.program),
                "{printed}"
            );
            parsed.warnings
        }
        Err(error) => error.diagnostics,
    };
    // The parser must name a mistake itself, and not leave it to the program's validation.
    assert!(
        diagnostics.iter().all(|it| text.get(it.span.clone()).is_some() && it.code != "invalid")
    );
});
