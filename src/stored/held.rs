//! Data from a format like JSON, held until the version says which types to read it as.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{fmt, vec};
use core::iter;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{
    EnumAccess, Error, Expected, IntoDeserializer, MapAccess, SeqAccess, VariantAccess as _,
    Visitor,
};
use serde::{Deserialize, Deserializer};

/// A struct's field, which some formats number.
pub enum Key {
    Name(String),
    Position(u64),
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_identifier(Holder)? {
            Held::Text(name) => Ok(Self::Name(name)),
            Held::Unsigned(position) => Ok(Self::Position(position)),
            _ => Err(D::Error::custom("expected the name of a field")),
        }
    }
}

pub enum Held {
    Null,
    Flag(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(String),
    List(Vec<Held>),
    Map(Vec<(String, Held)>),
}

impl<'de> Deserialize<'de> for Held {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Holder)
    }
}

struct Holder;

macro_rules! hold {
    ($($visit:ident($($value:ident: $type:ty)?) => $held:expr,)*) => {$(
        fn $visit<E>(self $(, $value: $type)?) -> Result<Held, E> {
            Ok($held)
        }
    )*};
}

impl<'de> Visitor<'de> for Holder {
    type Value = Held;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }

    hold! {
        visit_unit() => Held::Null,
        visit_none() => Held::Null,
        visit_bool(flag: bool) => Held::Flag(flag),
        visit_u64(number: u64) => Held::Unsigned(number),
        visit_i64(number: i64) => Held::Signed(number),
        visit_f64(number: f64) => Held::Float(number),
        visit_str(text: &str) => Held::Text(text.into()),
        visit_bytes(text: &[u8]) => Held::Text(String::from_utf8_lossy(text).into()),
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Held, D::Error> {
        Held::deserialize(inner)
    }

    /// YAML writes a variant as a tag.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Held, A::Error> {
        let (name, content) = tagged.variant()?;
        Ok(Held::Map(vec![(name, content.newtype_variant()?)]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Held, A::Error> {
        iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Held::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Held, A::Error> {
        iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Held::Map)
    }
}

/// Reads what was held, with the errors of the format that it came from.
pub struct Replay<E>(Held, PhantomData<E>);

impl<E: Error> IntoDeserializer<'_, E> for Held {
    type Deserializer = Replay<E>;

    fn into_deserializer(self) -> Replay<E> {
        Replay(self, PhantomData)
    }
}

impl<'de, E: Error> Deserializer<'de> for Replay<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Held::Null => visitor.visit_unit(),
            Held::Flag(flag) => visitor.visit_bool(flag),
            Held::Unsigned(number) => visitor.visit_u64(number),
            Held::Signed(number) => visitor.visit_i64(number),
            Held::Float(number) => visitor.visit_f64(number),
            Held::Text(text) => visitor.visit_string(text),
            Held::List(items) => SeqDeserializer::new(items.into_iter()).deserialize_any(visitor),
            Held::Map(fields) => MapDeserializer::new(fields.into_iter()).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Held::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, E> {
        match self.0 {
            Held::Map(fields) => visitor.visit_map(MapDeserializer::new(fields.into_iter())),
            _ => Err(E::custom(format_args!("expected {}", &visitor as &dyn Expected))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, E> {
        let variant = match self.0 {
            Held::Text(name) => vec![(name, Held::Null)],
            Held::Map(fields) if fields.len() == 1 => fields,
            _ => return Err(E::custom(format_args!("expected {}", &visitor as &dyn Expected))),
        };
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(variant.into_iter())))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}
