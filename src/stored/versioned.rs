//! Reads the version before all else, so that a newer format is named before its shape confuses.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    DeserializeSeed, Error as _, IntoDeserializer as _, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer};

use super::held::{Held, Key};

/// The newest version of saved runs and programs that this release reads and writes.
pub const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u32")]
pub enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    /// As it was stored, to be read again.
    fn held(self) -> Held {
        Held::Unsigned(self as u64)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "this is format version {0}, but this release of wodloop reads up to version {FORMAT_VERSION}"
)]
pub struct UnknownVersion(u32);

impl TryFrom<u32> for Version {
    type Error = UnknownVersion;

    fn try_from(number: u32) -> Result<Self, UnknownVersion> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(UnknownVersion(number)),
        }
    }
}

/// What is stored as a struct whose first field is `version`.
pub trait Stored: Sized {
    /// The struct's name, which formats such as RON write.
    const NAME: &str;
    /// The fields of the version that has the most, since postcard reads no more than are named.
    const FIELDS: &[&str];
    const EXPECTING: &str;

    /// Reads the whole struct, which is of `version`.
    fn read<'de, D: Deserializer<'de>>(version: Version, data: D) -> Result<Self, D::Error>;
}

pub fn deserialize<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, T::FIELDS, Dispatch(PhantomData))
}

struct Dispatch<T>(PhantomData<T>);

impl<'de, T: Stored> Visitor<'de> for Dispatch<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let version = fields.next_element()?.ok_or_else(|| A::Error::invalid_length(0, &self))?;
        T::read(version, SeqAccessDeserializer::new(Rewound { version: Some(version), fields }))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        // A store that sorts its keys puts the version last, and the other fields must wait for it.
        let mut held: Vec<(String, Held)> = Vec::new();
        let version: Version = loop {
            match fields.next_key()? {
                Some(Key::Position(0)) => break fields.next_value()?,
                Some(Key::Name(name)) if name == "version" => break fields.next_value()?,
                Some(Key::Name(name)) => held.push((name, fields.next_value()?)),
                Some(Key::Position(_)) | None => return Err(A::Error::missing_field("version")),
            }
        };
        if held.is_empty() {
            let rewound = Rewound { version: Some(version), fields };
            return T::read(version, MapAccessDeserializer::new(rewound));
        }
        held.push(("version".into(), version.held()));
        while let Some(field) = fields.next_entry()? {
            held.push(field);
        }
        T::read(version, Held::Map(held).into_deserializer())
    }
}

/// The fields of a struct, with the version that was taken from their front put back.
struct Rewound<A> {
    version: Option<Version>,
    fields: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Rewound<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.held().into_deserializer()).map(Some),
            None => self.fields.next_element_seed(seed),
        }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rewound<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.version {
            Some(_) => seed.deserialize("version".into_deserializer()).map(Some),
            None => self.fields.next_key_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.held().into_deserializer()),
            None => self.fields.next_value_seed(seed),
        }
    }
}
