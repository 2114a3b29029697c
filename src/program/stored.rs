//! The stored form of a program.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Part, Program, Statement, Workout};

/// The version that this release writes in saved runs and programs.
pub const FORMAT_VERSION: u32 = 1;

/// The first field of all stored data, so that a newer format is named before its shape confuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

#[derive(Debug, thiserror::Error)]
#[error("this is format version {0}, but this release of wodloop reads version {FORMAT_VERSION}")]
pub(crate) struct UnknownVersion(u32);

impl TryFrom<u32> for Version {
    type Error = UnknownVersion;

    fn try_from(version: u32) -> Result<Self, UnknownVersion> {
        if version == FORMAT_VERSION { Ok(Self) } else { Err(UnknownVersion(version)) }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        FORMAT_VERSION
    }
}

/// A program as data.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "Program", optional_fields = nullable))]
#[serde(deny_unknown_fields, expecting = "a wodloop program")]
pub struct ProgramData {
    #[cfg_attr(feature = "_typescript", ts(type = "number"))]
    version: Version,
    title: Option<String>,
    statements: Vec<Statement>,
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    notes: Vec<String>,
    /// Stored so that a later change to how parts are found cannot rescore an old run.
    parts: Option<Vec<Part>>,
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Workout { title, statements, notes } = self.to_workout();
        let parts = Some(self.parts().to_vec());
        ProgramData { version: Version, title, statements, notes, parts }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Program {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ProgramData { title, statements, notes, parts, .. } =
            ProgramData::deserialize(deserializer)?;
        Self::with_parts(Workout { title, statements, notes }, parts).map_err(D::Error::custom)
    }
}
