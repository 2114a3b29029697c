//! Programs and runs in any serde format.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Error, IgnoredAny, IntoDeserializer as _, MapAccess,
    SeqAccess, Visitor,
};
use serde::ser::SerializeStruct as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use super::bytes::Packed;
use super::data::{ProgramData, RunData, WithParts};
use super::guarded::Guard;
use super::is_json;
use super::positions::{Named, Shape};
use super::version::Version;
use crate::program::{Program, ProgramError};
use crate::runtime::SavedRun;

trait Stored: Packed {
    type Data: DeserializeOwned;
    /// Its struct in version 2. postcard reads no more fields than are named.
    const SHAPE: Shape;
    const EXPECTING: &str;

    fn to_data(&self) -> impl Serialize;
    fn from_data(data: Self::Data) -> Result<Self, ProgramError>;
}

impl Stored for Program {
    type Data = WithParts;
    const SHAPE: Shape = Shape {
        name: "ProgramData",
        fields: &["version", "title", "statements", "notes", "parts", "level", "conversions"],
    };
    const EXPECTING: &str = "a wodloop program";

    fn to_data(&self) -> impl Serialize {
        WithParts::new(self, None)
    }

    fn from_data(data: WithParts) -> Result<Self, ProgramError> {
        data.validate()
    }
}

impl Stored for SavedRun {
    type Data = RunData;
    const SHAPE: Shape = Shape {
        name: "SavedRun",
        fields: &[
            "version", "program", "options", "inputs", "metrics", "seen_ms", "scores", "ids",
            "held",
        ],
    };
    const EXPECTING: &str = "a saved wodloop run";

    fn to_data(&self) -> impl Serialize {
        RunData::new(self, &self.inputs)
    }

    fn from_data(data: RunData) -> Result<Self, ProgramError> {
        data.validate()
    }
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self, serializer)
    }
}

impl Serialize for SavedRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Program {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !is_json::<D>() {
            return read(deserializer);
        }
        // A host that has edited a program may have left anything in its parts.
        ProgramData::<IgnoredAny>::deserialize(deserializer)?.validate().map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for SavedRun {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_json::<D>() { read_fields(deserializer) } else { read(deserializer) }
    }
}

fn write<T: Stored, S: Serializer>(stored: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return stored.to_data().serialize(serializer);
    }
    let mut fields = serializer.serialize_struct(T::SHAPE.name, 2)?;
    fields.serialize_field("version", &Version::NEWEST)?;
    fields.serialize_field("bytes", &ByteBuf::from(stored.pack(Vec::new())))?;
    fields.end()
}

/// Goes by what the data holds. A format cannot be asked whether it is binary, as it says no once
/// serde has buffered it for a host's tagged enum or flattened struct.
fn read<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::SHAPE.name, T::SHAPE.fields, AnyLayout(PhantomData))
}

fn read_fields<'de, T: Stored, D: Deserializer<'de>>(fields: D) -> Result<T, D::Error> {
    T::from_data(T::Data::deserialize(fields)?).map_err(Error::custom)
}

fn read_bytes<T: Stored, E: Error>(bytes: Option<ByteBuf>) -> Result<T, E> {
    T::unpack(&bytes.ok_or_else(|| E::missing_field("bytes"))?).map_err(E::custom)
}

struct AnyLayout<T>(PhantomData<T>);

/// Some formats, such as packed CBOR, give the first two as 0 and 1.
#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Version,
    Bytes,
    Other(String),
}

impl<'de, T: Stored> Visitor<'de> for AnyLayout<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<T, A::Error> {
        let version: Option<Version> = values.next_element()?;
        let version = version.ok_or_else(|| Error::invalid_length(0, &self))?;
        if version.is_numbered() {
            return read_bytes(values.next_element()?);
        }
        let fields = Named::new(T::SHAPE, version, None, Guard::new(version).on(values));
        read_fields(MapAccessDeserializer::new(fields))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let (mut version, mut bytes) = (Version::NEWEST, None);
        // A store that sorts its keys puts the version last.
        let taken = loop {
            match fields.next_key()? {
                Some(Key::Version) => version = fields.next_value()?,
                Some(Key::Bytes) => bytes = Some(fields.next_value()?),
                Some(Key::Other(name)) => break Some(name),
                None => return read_bytes(bytes),
            }
            if !version.is_numbered() {
                break None;
            }
        };
        let fields = Rewound { taken, rest: Guard::new(version).on(fields) };
        read_fields(MapAccessDeserializer::new(fields))
    }
}

/// The fields of a struct, with the name that was taken from their front put back.
struct Rewound<A> {
    taken: Option<String>,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rewound<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.taken.take() {
            Some(name) => seed.deserialize(name.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}
