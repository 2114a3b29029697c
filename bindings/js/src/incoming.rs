//! Reads JavaScript values through serde.
//!
//! serde-wasm-bindgen's own reader passes over unknown fields, and lets a getter's exception unwind
//! through Rust. JSON text would turn NaN into nothing.

use std::{fmt, vec};

use js_sys::{Array, Number};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use wasm_bindgen::prelude::{JsCast as _, JsError, JsValue, wasm_bindgen};

// All the host's code that reading can run, such as getters and proxies, runs inside these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn entries(object: &JsValue) -> Result<Array, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    fn copy_of(list: &JsValue) -> Result<Array, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_list(value: &JsValue) -> Result<bool, JsValue>;
}

/// What to throw: an `Error` of ours, or whatever the host's own code threw.
#[derive(Debug)]
pub struct Error(pub JsValue);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an exception")
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(JsError::new(&message.to_string()).into())
    }

    #[inline(never)]
    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

/// Only programs and runs can nest without end, and the library bounds those.
pub struct Incoming(pub JsValue);

impl Incoming {
    // These are kept out of line, or each type that is read would have its own copy.

    #[inline(never)]
    fn scalar(self) -> Scalar {
        match (self.0.as_f64(), self.0.as_string(), self.0.as_bool()) {
            (Some(number), ..) if Number::is_safe_integer(&self.0) => {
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
        self.0.is_null() || self.0.is_undefined()
    }

    #[inline(never)]
    fn items(self, expected: &dyn Expected) -> Result<vec::IntoIter<Self>, Error> {
        if !is_list(&self.0).map_err(Error)? {
            return Err(de::Error::invalid_type(Unexpected::Unit, expected));
        }
        Ok(Vec::from_iter(copy_of(&self.0).map_err(Error)?.iter().map(Self)).into_iter())
    }

    /// As in JSON, a field that is `undefined` is not there.
    #[inline(never)]
    fn fields<'de>(self, expected: &dyn Expected) -> Result<Fields<'de>, Error> {
        if !self.0.is_object() {
            return Err(de::Error::invalid_type(Unexpected::Unit, expected));
        }
        let field = |entry: JsValue| {
            let pair: &Array = entry.unchecked_ref();
            let value = Some(pair.get(1)).filter(|value| !value.is_undefined())?;
            Some((pair.get(0).as_string()?, Self(value)))
        };
        let fields = Vec::from_iter(entries(&self.0).map_err(Error)?.iter().filter_map(field));
        Ok(MapDeserializer::new(fields.into_iter()))
    }

    /// A bare name is that variant with no data, so that one visitor serves both forms.
    #[inline(never)]
    fn variant<'de>(self, expected: &dyn Expected) -> Result<Fields<'de>, Error> {
        match self.0.as_string() {
            Some(name) => Ok(MapDeserializer::new(vec![(name, Self(JsValue::NULL))].into_iter())),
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

impl Scalar {
    #[inline(never)]
    fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Integer(number) => visitor.visit_i64(number),
            Self::Float(number) => visitor.visit_f64(number),
            Self::Text(text) => visitor.visit_string(text),
            Self::Flag(flag) => visitor.visit_bool(flag),
            Self::Other => visitor.visit_unit(),
        }
    }
}

/// Defines methods that never look inside an object.
macro_rules! as_scalar {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.scalar().visit(visitor)
        }
    )*};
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

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.is_object() {
            true if is_list(&self.0).map_err(Error)? => self.deserialize_seq(visitor),
            true => self.deserialize_map(visitor),
            false => self.scalar().visit(visitor),
        }
    }

    as_scalar! {
        deserialize_bool deserialize_u32 deserialize_u64 deserialize_i64 deserialize_f64
        deserialize_str deserialize_string deserialize_unit deserialize_ignored_any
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
        i8 i16 i32 u8 u16 f32 char bytes byte_buf unit_struct tuple_struct identifier
    }
}
