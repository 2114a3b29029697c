//! Programs and runs as bytes: the version, and then their fields.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::data::{RunData, WithParts};
use super::field::{Field, Reader, Writer};
use super::version::{FORMAT_VERSION, UnknownVersion, Version};
use crate::program::{Program, ProgramError};
use crate::runtime::SavedRun;

/// Why bytes are not a program or a saved run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BytesError {
    /// A later release wrote the bytes, in this version of the format.
    #[error("{}", UnknownVersion(*.0))]
    Newer(u32),
    /// The bytes are cut short, damaged, or not from `to_bytes` of the same type.
    #[error("the bytes are damaged, or are not from `to_bytes` of the same type")]
    Damaged,
    /// The bytes hold a program that breaks a rule.
    #[error(transparent)]
    Invalid(#[from] ProgramError),
}

impl Program {
    /// A compact form that needs no serde format, and that every later release opens.
    ///
    /// ```
    /// let fran = wodloop::parse("(21-15-9) Thrusters 95lb, Pullups")?.program;
    /// assert_eq!(wodloop::Program::from_bytes(&fran.to_bytes()), Ok(fran));
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pack(vec![VERSION])
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave, and validates it.
    ///
    /// # Errors
    /// If the bytes are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
        Self::unpack(after_version(bytes)?)
    }
}

impl SavedRun {
    /// A compact form that needs no serde format, and that every later release opens.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pack(vec![VERSION])
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave, for [`Runtime::restore`](crate::Runtime::restore).
    ///
    /// # Errors
    /// If the bytes are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
        Self::unpack(after_version(bytes)?)
    }
}

/// What has a binary form.
pub trait Packed: Sized {
    /// Adds its fields to `bytes`.
    fn pack(&self, bytes: Vec<u8>) -> Vec<u8>;
    fn unpack(fields: &[u8]) -> Result<Self, BytesError>;
}

impl Packed for Program {
    fn pack(&self, bytes: Vec<u8>) -> Vec<u8> {
        encode(&WithParts::new(self, None), bytes)
    }

    fn unpack(fields: &[u8]) -> Result<Self, BytesError> {
        Ok(decode::<WithParts>(fields)?.validate()?)
    }
}

/// Each input has the time since the one before, which takes a third of the bytes of a Unix time.
impl Packed for SavedRun {
    fn pack(&self, bytes: Vec<u8>) -> Vec<u8> {
        let (mut run, mut before) = (RunData::new(self, self.inputs.clone()), 0);
        for entry in &mut run.inputs {
            entry.at_ms = entry.at_ms.wrapping_sub(mem::replace(&mut before, entry.at_ms));
        }
        encode(&run, bytes)
    }

    fn unpack(fields: &[u8]) -> Result<Self, BytesError> {
        let (mut run, mut before) = (decode::<RunData>(fields)?, 0);
        for entry in &mut run.inputs {
            entry.at_ms = entry.at_ms.wrapping_add(before);
            before = entry.at_ms;
        }
        Ok(run.validate()?)
    }
}

const VERSION: u8 = FORMAT_VERSION as u8;

fn after_version(bytes: &[u8]) -> Result<&[u8], BytesError> {
    // No version is a byte that text or a CBOR map may begin with.
    let [version @ (1..=8 | 14..=31), fields @ ..] = bytes else { return Err(BytesError::Damaged) };
    let version = Version::try_from(u32::from(*version)).map_err(|it| BytesError::Newer(it.0))?;
    if version.is_numbered() { Ok(fields) } else { Err(BytesError::Damaged) }
}

fn encode(data: &dyn Field, bytes: Vec<u8>) -> Vec<u8> {
    let mut out = Writer::new(bytes);
    data.write(&mut out);
    out.into_writer()
}

fn decode<T: Field>(fields: &[u8]) -> Result<T, BytesError> {
    Reader::whole(fields).ok_or(BytesError::Damaged)
}
