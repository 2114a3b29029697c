//! The stored forms of programs and runs.
//!
//! Text formats hold the serde form of the program's own types, by field names. Binary ones hold a
//! version and bytes in which fields go by their numbers. So a new field needs only its number in
//! `numbers.rs` and a fixture, and older data opens without it.

mod bare;
mod bytes;
mod data;
mod field;
mod guarded;
mod numbers;
mod positions;
mod through_serde;
mod version;

pub use self::bytes::BytesError;
#[cfg(any(feature = "json", feature = "schema", feature = "_typescript"))]
pub use self::data::ProgramData;
pub use self::version::FORMAT_VERSION;

/// Whether `D` reads the values of JSON, as serde_json and the JavaScript binding do. Those bound
/// nesting themselves, tell a number from a variant and never hold bytes, so a host that reads only
/// JSON links none of the other paths. serde has no way to ask for a format, so this goes by the
/// name of its error type, in a form that a build for size still folds to a constant.
#[inline(always)]
fn is_json<'de, D: serde::Deserializer<'de>>() -> bool {
    matches!(
        core::any::type_name::<D::Error>().as_bytes(),
        [b's', b'e', b'r', b'd', b'e', b'_', b'j', b's', b'o', b'n', b':', ..]
            | [b'w', b'o', b'd', b'l', b'o', b'o', b'p', b'_', b'j', b's', b':', ..]
    )
}
