//! The version of the stored form.

use serde::{Deserialize, Serialize};

/// The version of the programs and saved runs that this release writes. It reads all earlier ones.
pub const FORMAT_VERSION: u32 = 3;

/// A version that this release reads. Data that names none is of the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version(u32);

impl Version {
    pub const FIRST: Self = Self(1);
    pub const NEWEST: Self = Self(FORMAT_VERSION);

    /// Whether a binary format holds it as numbered fields, and not in serde's own layout.
    pub fn is_numbered(self) -> bool {
        self.0 >= 3
    }
}

impl Default for Version {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "this is format version {0}, but this release of wodloop reads up to version {FORMAT_VERSION}"
)]
pub struct UnknownVersion(pub u32);

impl TryFrom<u32> for Version {
    type Error = UnknownVersion;

    fn try_from(number: u32) -> Result<Self, UnknownVersion> {
        (1..=FORMAT_VERSION).contains(&number).then_some(Self(number)).ok_or(UnknownVersion(number))
    }
}
