//! Reads JavaScript values through serde.
//!
//! serde-wasm-bindgen's own reader passes over unknown fields, has no bound on depth, and links
//! the formatting of floats, which does not fit in the budget for size.

use std::{fmt, vec};

use js_sys::{Array, Number, Object};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, Error as _, Expected, IntoDeserializer, Unexpected, Visitor};
use wasm_bindgen::{JsCast as _, JsValue};

/// Deeper than any valid program, and shallow enough for the WebAssembly stack.
const DEEPEST: u8 = 128;

#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }

    #[inline(never)]
    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self(format!("expected {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

pub struct Incoming {
    value: JsValue,
    depth: u8,
}

impl Incoming {
    pub fn new(value: JsValue) -> Self {
        Self { value, depth: 0 }
    }

    // These are kept out of line, or each type that is read would have its own copy.

    #[inline(never)]
    fn scalar(self) -> Scalar {
        match (self.value.as_f64(), self.value.as_string(), self.value.as_bool()) {
            (Some(number), ..) if Number::is_safe_integer(&self.value) => {
                Scalar::Integer(number as i64)
            }
            (Some(number), ..) => Scalar::Float(number),
            (_, Some(text), _) => Scalar::Text(text),
            (.., Some(flag)) => Scalar::Flag(flag),
            _ => Scalar::Other,
        }
    }

    #[inline(never)]
    fn is_absent(&self) -> bool {
        self.value.is_null() || self.value.is_undefined()
    }

    #[inline(never)]
    fn items(self, expected: &dyn Expected) -> Result<vec::IntoIter<Self>, Error> {
        let depth = self.depth + 1;
        match self.value.dyn_into::<Array>() {
            Ok(_) if depth > DEEPEST => Err(Error::custom("the data is nested too deeply")),
            Ok(list) => {
                Ok(Vec::from_iter(list.iter().map(|value| Self { value, depth })).into_iter())
            }
            Err(_) => Err(Error::invalid_type(Unexpected::Unit, expected)),
        }
    }

    /// As in JSON, a field that is `undefined` is not there.
    #[inline(never)]
    fn fields<'de>(self, expected: &dyn Expected) -> Result<Fields<'de>, Error> {
        let entries = match self.value.is_object() {
            true => Object::entries(self.value.unchecked_ref()).into(),
            false => JsValue::NULL,
        };
        let fields = Self { value: entries, ..self }.items(expected)?.filter_map(|entry| {
            let pair: &Array = entry.value.unchecked_ref();
            let value = Some(pair.get(1)).filter(|value| !value.is_undefined())?;
            Some((pair.get(0).as_string()?, Self { value, ..entry }))
        });
        Ok(MapDeserializer::new(Vec::from_iter(fields).into_iter()))
    }

    /// A bare name is that variant with no data, so that one visitor serves both forms.
    #[inline(never)]
    fn variant<'de>(self, expected: &dyn Expected) -> Result<Fields<'de>, Error> {
        match self.value.as_string() {
            Some(name) => {
                Ok(MapDeserializer::new(vec![(name, Self::new(JsValue::NULL))].into_iter()))
            }
            None => self.fields(expected),
        }
    }
}

enum Scalar {
    Integer(i64),
    Float(f64),
    Text(String),
    Flag(bool),
    Other,
}

type Fields<'de> = MapDeserializer<'de, vec::IntoIter<(String, Incoming)>, Error>;

impl IntoDeserializer<'_, Error> for Incoming {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Incoming {
    type Error = Error;

    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.scalar() {
            Scalar::Integer(number) => visitor.visit_i64(number),
            Scalar::Float(number) => visitor.visit_f64(number),
            Scalar::Text(text) => visitor.visit_string(text),
            Scalar::Flag(flag) => visitor.visit_bool(flag),
            Scalar::Other => visitor.visit_unit(),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_absent() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        SeqDeserializer::new(self.items(&visitor)?).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let fields = self.fields(&visitor)?;
        visitor.visit_map(fields)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let variant = self.variant(&visitor)?;
        visitor.visit_enum(MapAccessDeserializer::new(variant))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple_struct identifier ignored_any
    }
}
