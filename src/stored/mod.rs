//! The stored forms of programs and runs.
//!
//! Binary formats go by position, so a stored type can never gain a field. An older version
//! therefore has frozen types of its own. Each value is written in the oldest version that holds
//! it, so that as many devices as possible can open it.

mod bounded;
mod held;
mod v1;
mod v2;
mod versioned;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::bounded::Bounded;
use self::v1::Frozen as _;
#[cfg(feature = "_typescript")]
pub use self::v2::ProgramData;
pub use self::versioned::FORMAT_VERSION;
use self::versioned::{Stored, Version};
use crate::program::Program;
use crate::runtime::SavedRun;

impl Stored for Program {
    const NAME: &str = "ProgramData";
    const FIELDS: &[&str] =
        &["version", "title", "statements", "notes", "parts", "level", "conversions"];
    const EXPECTING: &str = "a wodloop program";

    fn read<'de, D: Deserializer<'de>>(version: Version, data: D) -> Result<Self, D::Error> {
        match version {
            Version::One => v1::Program::deserialize(data)?.validate(),
            Version::Two => v2::ProgramData::deserialize(data)?.validate(),
        }
        .map_err(D::Error::custom)
    }
}

impl Stored for SavedRun {
    const NAME: &str = "SavedRun";
    const FIELDS: &[&str] =
        &["version", "program", "options", "inputs", "metrics", "seen_ms", "scores"];
    const EXPECTING: &str = "a saved wodloop run";

    fn read<'de, D: Deserializer<'de>>(version: Version, data: D) -> Result<Self, D::Error> {
        match version {
            Version::One => Ok(v1::Run::deserialize(data)?.thaw()),
            Version::Two => v2::Run::deserialize(data).map(Self::from),
        }
    }
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match v1::Program::new(self) {
            Some(old) => old.serialize(serializer),
            None => v2::ProgramData::new(self).serialize(serializer),
        }
    }
}

impl Serialize for SavedRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match v1::Run::freeze(self.clone()) {
            Some(old) => old.serialize(serializer),
            None => v2::Run::from(self.clone()).serialize(serializer),
        }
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
