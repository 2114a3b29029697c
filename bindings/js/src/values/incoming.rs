//! Reads a value from the bytes that ts/incoming.ts writes.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::Write as _;
use core::{mem, str};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, Expected, MapAccess, SeqAccess,
    Unexpected, VariantAccess, Visitor,
};
use serde::forward_to_deserialize_any;

use super::error::Error;
use super::{END, FALSE, LIST, NULL, NUMBER, OBJECT, STRING, TRUE};

/// The bytes that are still to be read. Their writer has bounded their depth.
pub struct Incoming<'de>(pub &'de [u8]);

impl<'de> Incoming<'de> {
    fn eat(&mut self, tag: u8) -> bool {
        self.0.first() == Some(&tag) && self.0.split_off_first().is_some()
    }

    fn take<const N: usize>(&mut self) -> [u8; N] {
        self.0.split_off(..N).and_then(|it| it.try_into().ok()).unwrap_or([0; N])
    }

    fn text(&mut self) -> &'de str {
        let length = u32::from_le_bytes(self.take()) as usize;
        self.0.split_off(..length).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default()
    }

    /// Takes a plain value, or the opening of a list or an object.
    fn next(&mut self) -> Unexpected<'de> {
        match self.take() {
            [tag @ (FALSE | TRUE)] => Unexpected::Bool(tag == TRUE),
            [NUMBER] => match f64::from_le_bytes(self.take()) {
                whole if whole >= 0.0 && whole as u64 as f64 == whole => {
                    Unexpected::Unsigned(whole as u64)
                }
                whole if whole as i64 as f64 == whole => Unexpected::Signed(whole as i64),
                number => Unexpected::Float(number),
            },
            [STRING] => Unexpected::Str(self.text()),
            [LIST] => Unexpected::Seq,
            [OBJECT] => Unexpected::Map,
            _ => Unexpected::Unit,
        }
    }

    /// Takes the `tag` that opens what is `expected`.
    fn open(&mut self, tag: u8, expected: &dyn Expected) -> Result<(), Error> {
        if self.eat(tag) { Ok(()) } else { Err(Error::invalid_type(self.next(), expected)) }
    }

    /// Takes all up to the name of a variant, and says whether a value follows that.
    fn open_variant(&mut self) -> Result<bool, Error> {
        let has_value = self.eat(OBJECT);
        if self.eat(STRING) {
            return Ok(has_value);
        }
        // The error is about the latest value that was taken.
        _ = (!has_value).then(|| self.next());
        Err(Error::custom("expected a name, or an object with one field"))
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.eat(END) {
            Ok(())
        } else {
            Err(Error::custom("there are too many items or fields"))
        }
    }
}

impl Error {
    /// Its message, after the keys and positions of the value that it is about: `body[1].rest: `.
    ///
    /// They are worked out from the bytes that have been `taken`, so that no reader keeps a path.
    pub fn at(self, taken: &[u8]) -> String {
        // For each open list or object, the place that leads to it and how many values a list has had.
        let (mut open, mut place): (Vec<(usize, Option<u32>)>, _) = (Vec::new(), String::new());
        let mut incoming = Incoming(taken);
        while !incoming.0.is_empty() {
            if incoming.eat(END) {
                place.truncate(open.pop().map_or(0, |it| it.0));
                continue;
            }
            if let Some((outer, count)) = open.last_mut() {
                place.truncate(*outer);
                match count {
                    Some(count) => _ = write!(place, "[{}]", mem::replace(count, *count + 1)),
                    None if incoming.eat(STRING) => {
                        place.extend([if *outer > 0 { "." } else { "" }, incoming.text()])
                    }
                    None => {}
                }
            }
            match incoming.next() {
                Unexpected::Seq => open.push((place.len(), Some(0))),
                Unexpected::Map => open.push((place.len(), None)),
                _ => {}
            }
        }
        let message = self.to_string();
        if message.starts_with("missing field") {
            place.truncate(open.last().map_or(0, |it| it.0));
        }
        [place.as_str(), if place.is_empty() { "" } else { ": " }, &message].concat()
    }
}

/// Defines methods that expect a list or an object, and so link only that part of a visitor.
macro_rules! nested {
    ($($method:ident($($argument:ty),*): $tag:ident $visit:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* visitor: V) -> Result<V::Value, Error> {
            self.open($tag, &visitor)?;
            let value = visitor.$visit(&mut *self)?;
            self.close().map(|()| value)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Incoming<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.first() {
            Some(&LIST) => self.deserialize_seq(visitor),
            Some(&OBJECT) => self.deserialize_map(visitor),
            _ => match self.next() {
                Unexpected::Bool(flag) => visitor.visit_bool(flag),
                Unexpected::Unsigned(number) => visitor.visit_u64(number),
                Unexpected::Signed(number) => visitor.visit_i64(number),
                Unexpected::Float(number) => visitor.visit_f64(number),
                Unexpected::Str(text) => visitor.visit_str(text),
                _ => visitor.visit_unit(),
            },
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        identifier ignored_any
    }

    nested! {
        deserialize_seq(): LIST visit_seq;
        deserialize_tuple(usize): LIST visit_seq;
        deserialize_tuple_struct(&'static str, usize): LIST visit_seq;
        deserialize_map(): OBJECT visit_map;
        deserialize_struct(&'static str, &'static [&'static str]): OBJECT visit_map;
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(NULL) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let has_value = self.open_variant()?;
        let value = visitor.visit_enum(Variant { incoming: self, has_value })?;
        if has_value { self.close().map(|()| value) } else { Ok(value) }
    }
}

/// An enum's variant, which is its name or an object with that name as its one field.
struct Variant<'a, 'de> {
    incoming: &'a mut Incoming<'de>,
    has_value: bool,
}

impl<'a, 'de> Variant<'a, 'de> {
    fn value(self) -> Result<&'a mut Incoming<'de>, Error> {
        let bare = || Error::invalid_type(Unexpected::UnitVariant, &"a variant with a value");
        self.has_value.then_some(self.incoming).ok_or_else(bare)
    }
}

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.incoming.text()))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.has_value { self.incoming.open(NULL, &"no value") } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.value()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.value()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.value()?.deserialize_map(visitor)
    }
}

impl<'de> SeqAccess<'de> for Incoming<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.0.first() == Some(&END) { Ok(None) } else { seed.deserialize(self).map(Some) }
    }
}

impl<'de> MapAccess<'de> for Incoming<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.eat(STRING) {
            true => seed.deserialize(BorrowedStrDeserializer::new(self.text())).map(Some),
            false => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }
}
