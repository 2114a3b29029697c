//! Any script can be compared with any text, and any text read as JSON, with valid spans.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wodloop::{Diagnostic, Translation};

fn are_in(diagnostics: &[Diagnostic], text: &str) -> bool {
    diagnostics.iter().all(|it| text.get(it.span.clone()).is_some())
}

fuzz_target!(|both: &str| {
    let (text, script) = both.split_once("\n\n").unwrap_or((both, both));
    if let Ok(found) = wodloop::compare(script, text) {
        assert!(are_in(&found.not_in_source, script) && are_in(&found.left_out, text));
    }
    _ = Translation::new(text).map(|mut it| it.reply(script));
    assert!(wodloop::parse_json(both).err().is_none_or(|it| are_in(&it.diagnostics, both)));
});
