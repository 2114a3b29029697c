//! The stored forms of programs and runs.
//!
//! Binary formats go by position, so a stored type can never gain a field. Each version therefore
//! has types of its own, which are frozen once released, and the public types are free to grow.

mod bounded;
mod held;
#[cfg(feature = "_typescript")]
mod typescript;
mod v1;
mod versioned;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::bounded::Bounded;
#[cfg(feature = "_typescript")]
pub use self::typescript::ProgramData;
use self::v1::Frozen as _;
pub use self::versioned::FORMAT_VERSION;
use self::versioned::{Stored, Version};
use crate::program::Program;
use crate::runtime::SavedRun;

impl Stored for Program {
    const NAME: &str = "ProgramData";
    const FIELDS: &[&str] = &["version", "title", "statements", "notes", "parts"];
    const EXPECTING: &str = "a wodloop program";

    fn read<'de, D: Deserializer<'de>>(version: Version, data: D) -> Result<Self, D::Error> {
        match version {
            Version::One => v1::Program::deserialize(data)?.validate().map_err(D::Error::custom),
        }
    }
}

impl Stored for SavedRun {
    const NAME: &str = "SavedRun";
    const FIELDS: &[&str] = &["version", "program", "options", "inputs", "metrics", "seen_ms"];
    const EXPECTING: &str = "a saved wodloop run";

    fn read<'de, D: Deserializer<'de>>(version: Version, data: D) -> Result<Self, D::Error> {
        match version {
            Version::One => Ok(v1::Run::deserialize(data)?.thaw()),
        }
    }
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        v1::Program::new(self).serialize(serializer)
    }
}

impl Serialize for SavedRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        v1::Run::freeze(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Program {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        versioned::deserialize(Bounded::new(deserializer))
    }
}

impl<'de> Deserialize<'de> for SavedRun {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        versioned::deserialize(Bounded::new(deserializer))
    }
}
