//! Checks each argument whole before any is converted, as a failure after that leaks an object.

use anyhow::Result;
use uniffi_bindgen::ComponentInterface;

use crate::code::Code;

const EXPECT: &str = r#"
def _expect(value, *kinds):
    if not isinstance(value, kinds):
        raise TypeError(f"expected {kinds[0].__name__}, not {type(value).__name__}")
"#;

pub fn add(code: &mut Code, interface: &ComponentInterface) -> Result<()> {
    code.0 += EXPECT;
    let records = interface.record_definitions().iter().map(|it| it.name());
    for name in records.chain(interface.enum_definitions().iter().map(|it| it.name())) {
        begin_check(code, &format!("Type{name}"), &format!("_expect(value, {name})"))?;
    }
    begin_check(code, "Boolean", "_expect(value, bool)")?;
    begin_check(code, "String", "_expect(value, str); value.encode()")?;
    begin_check(code, r"Sequence\w+", "_expect(value, list, tuple)")?;
    begin_check(code, r"Map\w+", "_expect(items, dict)")?;
    // The methods of a record pass the record itself with no check.
    code.replace(
        r"_uniffi_lowered_args = \(\s+(\w+)\.lower\(self\)",
        "${1}.check_lower(self)\n        $0",
    )
}

/// Puts `statement` first in the check of each converter whose name ends in `pattern`.
fn begin_check(code: &mut Code, pattern: &str, statement: &str) -> Result<()> {
    let check = format!(r"(?s)\nclass _UniffiFfiConverter{pattern}\b.*?def check_lower\([^)]*\):");
    code.replace(&check, format!("$0\n        {statement}"))
}
