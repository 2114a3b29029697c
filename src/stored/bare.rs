//! Reads a [`Value`], for which JSON may have a bare number.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IntoDeserializer as _, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::is_json;
use crate::program::{Division, Value};

/// Deriving `Serialize` too makes the compiler check that it has every variant.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Value", rename = "Value", rename_all = "snake_case", deny_unknown_fields)]
enum Tagged<T> {
    Exactly(T),
    Range(T, T),
    Pair { men: T, women: T, first: Division },
    Open,
    AtLeast(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Value<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Other formats cannot say what comes next, or lose the name of a variant when asked.
        match is_json::<D>() {
            true => deserializer.deserialize_any(BareOrTagged(PhantomData)),
            false => Tagged::deserialize(deserializer),
        }
    }
}

struct BareOrTagged<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for BareOrTagged<T> {
    type Value = Value<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a number, "open", or a value such as {"range": [6, 10]}"#)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value<T>, E> {
        T::deserialize(number.into_deserializer()).map(Value::Exactly)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value<T>, E> {
        T::deserialize(number.into_deserializer()).map(Value::Exactly)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Value<T>, E> {
        if name == "open" {
            Ok(Value::Open)
        } else {
            Err(E::invalid_type(Unexpected::Str(name), &self))
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, variant: A) -> Result<Value<T>, A::Error> {
        Tagged::deserialize(MapAccessDeserializer::new(variant))
    }
}
