//! Mends UniFFI's Swift.

use anyhow::{Context as _, Result};
use heck::ToLowerCamelCase as _;
use regex_lite::Captures;
use uniffi_bindgen::ComponentInterface;

use crate::code::Code;

pub fn mend(code: &mut Code, interface: &ComponentInterface) -> Result<()> {
    let errors = interface.get_enum_definition("WodloopError").context("there are no errors")?;
    let mut messages = String::new();
    for error in errors.variants() {
        let case = error.name().to_lower_camel_case();
        let others = ", _".repeat(error.fields().len() - 1);
        messages += &format!("        case let .{case}(message{others}): return message\n");
    }
    code.within("enum WodloopError:", "public func FfiConverterTypeWodloopError_lift", |errors| {
        errors.replace(r"(case |return \.|case let \.)([A-Z]\w+)\(", |found: &Captures<'_>| {
            format!("{}{}(", &found[1], found[2].to_lower_camel_case())
        })?;
        errors
            .replace(r"String\(reflecting: self\)", format!("switch self {{\n{messages}        }}"))
    })?;

    // A host may have no use for an outcome.
    code.replace(
        r"(?m)^(open func (handle|enterScore|clearScore|followClock|reopen)\()",
        "@discardableResult $1",
    )?;

    // An app cannot name these, so each of its `switch`es has a `default`.
    code.replace(r"case unlisted\b", "@_spi(LaterReleases) $0")
}
