//! Wraps a serde format, to bound its nesting and to name the fields of old positional data.
//!
//! postcard has no bound of its own, and validation would come too late to save the stack.

use alloc::string::String;
use core::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::positions::{Named, Shape};
use super::version::Version;
use crate::program::limits;

/// A loop takes three levels: a variant, its fields and its body. The rest is for all around them.
pub const LEVELS: usize = 4 * limits::DEPTH;

/// What is passed down while reading.
#[derive(Clone, Copy)]
pub struct Guard {
    /// How many more levels may open.
    room: usize,
    version: Version,
    /// The struct that a visitor is about to read.
    shape: Option<Shape>,
}

/// Any of serde's parts for reading, under a [`Guard`].
pub struct Guarded<T> {
    inner: T,
    guard: Guard,
}

impl Guard {
    pub fn new(version: Version) -> Self {
        Self { room: LEVELS, version, shape: None }
    }

    pub fn on<T>(self, inner: T) -> Guarded<T> {
        Guarded { inner, guard: Self { shape: None, ..self } }
    }

    fn on_struct<V>(self, shape: Shape, visitor: V) -> Guarded<V> {
        Guarded { inner: visitor, guard: Self { shape: Some(shape), ..self } }
    }

    fn below<T, E: Error>(self, inner: T) -> Result<Guarded<T>, E> {
        let room = self.room.checked_sub(1);
        let room = room.ok_or_else(|| E::custom("the data is nested too deeply"))?;
        Ok(Self { room, ..self }.on(inner))
    }
}

/// Defines methods that hand a guarded visitor to the same method of what is inside.
macro_rules! forward_visitor {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(
            self,
            $($argument: $type,)*
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            self.inner.$method($($argument,)* self.guard.on(visitor))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Guarded<D> {
    type Error = D::Error;

    forward_visitor! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_option()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_f32()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_f64()
        deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = self.guard.on_struct(Shape { name, fields }, visitor);
        self.inner.deserialize_struct(name, fields, visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! forward_value {
    ($($visit:ident($($value:ident: $type:ty)?))*) => {$(
        fn $visit<E: Error>(self $(, $value: $type)?) -> Result<Self::Value, E> {
            self.inner.$visit($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Guarded<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    // By default, serde widens each other kind of value to one of these.
    forward_value! {
        visit_unit() visit_none() visit_bool(flag: bool)
        visit_i64(number: i64) visit_u64(number: u64) visit_f64(number: f64)
        visit_str(text: &str) visit_string(text: String) visit_bytes(bytes: &[u8])
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.guard.below(value)?)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.guard.below(value)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<V::Value, A::Error> {
        let mut guard = self.guard;
        let Some(shape) = guard.shape else { return self.inner.visit_seq(guard.below(list)?) };
        if shape.has_version() {
            guard.version = list.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        }
        self.inner.visit_map(Named::new(shape, guard.version, list.size_hint(), guard.below(list)?))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.guard.below(map)?)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.guard.below(variant)?)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Guarded<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.guard.on(deserializer))
    }
}

/// It gives no hint of its length, so a damaged one reserves no memory.
impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Guarded<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.guard.on(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Guarded<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.guard.on(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.guard.on(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Guarded<A> {
    type Error = A::Error;
    type Variant = Guarded<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.inner.variant_seed(seed)?;
        Ok((name, self.guard.on(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Guarded<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.guard.on(seed))
    }

    forward_visitor! { tuple_variant(length: usize) }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        let shape = Shape { name: fields.first().unwrap_or(&""), fields };
        self.inner.struct_variant(fields, self.guard.on_struct(shape, visitor))
    }
}
