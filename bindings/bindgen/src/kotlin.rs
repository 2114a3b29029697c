//! Mends UniFFI's Kotlin.

use anyhow::Result;
use uniffi_bindgen::ComponentInterface;

use crate::code::Code;

pub fn mend(code: &mut Code, _: &ComponentInterface) -> Result<()> {
    // An exception's own `message` takes the place of a list of its fields.
    code.within("sealed class WodloopException", "companion object", |errors| {
        errors.replace(r"override val message\s+get\(\) = .*", "")?;
        errors.replace("val `message`", "override $0")
    })?;

    // UniFFI checks that the object of a call is open, but not one that is an argument.
    code.replace(r"value\.uniffiCloneHandle\(\)", "value.callWithHandle { it }")?;

    // An editor may pass half an emoji. The usual stand-in, `?`, has a meaning in a script.
    code.replace(
        r"CodingErrorAction\.REPORT\)",
        r#"CodingErrorAction.REPLACE).replaceWith("\uFFFD".toByteArray())"#,
    )?;

    // An app cannot name these, so each of its `when`s has an `else`.
    code.replace(r"(object|class) Unlisted\b", "internal $0")?;
    code.replace("UNLISTED;", "@LaterReleases $0")?;
    code.0 += "\n@RequiresOptIn(\"Write `else`.\")\ninternal annotation class LaterReleases\n";

    // UniFFI leaves the defaults off the methods of a record.
    code.within("data class Parsed (", "companion object", |parsed| {
        parsed.replace(r"`part`: Count\?", "$0 = null")?;
        parsed.replace("`options`: Options", "$0 = Options()")
    })
}
