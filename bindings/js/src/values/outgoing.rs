//! Writes a value as the cells that ts/outgoing.ts reads.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use serde::ser::{self, Serialize, Serializer};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::{END, FALSE, FIRST_SHAPE, LIST, NULL, NUMBER, OBJECT, STRING, TRUE, shapes};

#[wasm_bindgen(raw_module = "../dist/outgoing.js")]
extern "C" {
    fn unpack(cells: &[f64], text: &str) -> JsValue;
}

/// A cell that is not negative is that number. A negative cell holds a tag or the place of a name,
/// written as `-1 - tag`. The value of a negative number follows its tag, as does a string's length.
pub struct Outgoing {
    cells: Vec<f64>,
    /// All the strings that are no names, one after the other.
    text: String,
    /// A bit for each open struct, the innermost lowest, which is set for one of the [`shapes`].
    /// None of those holds structs 64 deep.
    shaped: u64,
}

/// None of the engine's values fails to be written, and so no code is spent on that.
#[derive(Debug)]
pub enum Never {}

impl Display for Never {
    fn fmt(&self, _: &mut Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl ser::StdError for Never {}

impl ser::Error for Never {
    fn custom<T: Display>(_: T) -> Self {
        unreachable!("a value of the engine refused to be written")
    }
}

type Written = Result<(), Never>;

impl Outgoing {
    pub fn new() -> Self {
        Self { cells: Vec::with_capacity(256), text: String::with_capacity(128), shaped: 0 }
    }

    pub fn unpack(self) -> JsValue {
        unpack(&self.cells, &self.text)
    }

    #[inline(never)]
    fn cell(&mut self, cell: f64) -> &mut Self {
        self.cells.push(cell);
        self
    }

    #[inline(always)]
    fn tag(&mut self, tag: u8) -> &mut Self {
        self.cell(-1.0 - f64::from(tag))
    }

    /// The name of a field or a variant, which never moves and so is decoded only once.
    fn name(&mut self, name: &'static str) -> &mut Self {
        self.cell(-1.0 - (name.as_ptr() as usize * 256 + name.len()) as f64)
    }

    #[inline(always)]
    fn field(&mut self, name: &'static str) -> &mut Self {
        if self.shaped & 1 == 1 { self } else { self.name(name) }
    }

    #[inline(always)]
    fn number(&mut self, number: f64) -> Written {
        if number < 0.0 { self.tag(NUMBER) } else { self }.cell(number);
        Ok(())
    }

    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        value.serialize(self)
    }

    /// Closes so many lists and objects.
    fn close(&mut self, count: usize) -> Written {
        (0..count).for_each(|_| _ = self.tag(END));
        Ok(())
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Written {
            self.number(number as f64)
        }
    )*};
}

/// Defines methods that open a list or an object, inside one that names any variant.
macro_rules! nested {
    ($($method:ident($($ignored:ty),* $(; $variant:ident)?) -> $state:ident $tag:ident)*) => {$(
        type $state = Self;

        fn $method(self, $(_: $ignored,)* $($variant: &'static str, _: usize)?) -> Result<Self, Never> {
            Ok(self$(.tag(OBJECT).name($variant))?.tag($tag))
        }
    )*};
}

impl Serializer for &mut Outgoing {
    type Ok = ();
    type Error = Never;

    numbers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_f32(f32)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_f64(f64)
    }

    nested! {
        serialize_seq(Option<usize>) -> SerializeSeq LIST
        serialize_tuple(usize) -> SerializeTuple LIST
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct LIST
        serialize_tuple_variant(&'static str, u32; variant) -> SerializeTupleVariant LIST
        serialize_map(Option<usize>) -> SerializeMap OBJECT
        serialize_struct_variant(&'static str, u32; variant) -> SerializeStructVariant OBJECT
    }

    type SerializeStruct = Self;

    fn serialize_struct(self, name: &'static str, fields: usize) -> Result<Self, Never> {
        let shape = shapes::position(name, fields);
        self.shaped = self.shaped << 1 | u64::from(shape.is_some());
        Ok(self.tag(shape.map_or(OBJECT, |it| FIRST_SHAPE + it)))
    }

    fn serialize_bool(self, flag: bool) -> Written {
        self.tag(if flag { TRUE } else { FALSE });
        Ok(())
    }

    fn serialize_char(self, c: char) -> Written {
        self.serialize_str(c.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Written {
        self.text.push_str(text);
        let units = if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
        self.tag(STRING).number(units as f64)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Written {
        self.tag(NULL);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.value(value)
    }

    fn serialize_unit(self) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Written {
        self.name(variant);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Written {
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        self.tag(OBJECT).name(variant).value(value)?;
        self.close(1)
    }
}

/// Implements the traits for the inside of a list or an object, which ends by closing so many.
macro_rules! insides {
    ($($trait:ident: $($method:ident($($name:ident)?))+ $closed:literal;)*) => {$(
        impl ser::$trait for &mut Outgoing {
            type Ok = ();
            type Error = Never;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                self$(.name($name))?.value(value)
            })+

            fn end(self) -> Written {
                self.close($closed)
            }
        }
    )*};
}

insides! {
    SerializeSeq: serialize_element() 1;
    SerializeTuple: serialize_element() 1;
    SerializeTupleStruct: serialize_field() 1;
    SerializeTupleVariant: serialize_field() 2;
    SerializeMap: serialize_key() serialize_value() 1;
    SerializeStructVariant: serialize_field(name) 2;
}

impl ser::SerializeStruct for &mut Outgoing {
    type Ok = ();
    type Error = Never;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Written {
        self.field(name).value(value)
    }

    fn end(self) -> Written {
        let is_shaped = self.shaped & 1 == 1;
        self.shaped >>= 1;
        self.close(usize::from(!is_shaped))
    }
}
