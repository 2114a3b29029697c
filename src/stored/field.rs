//! How a value is written in the binary form, which is CBOR.
//!
//! A struct is a map from the numbers of its fields, and leaves out those that are blank. A variant
//! is its number, or an array of that and its values, with null for a blank one. The work is done
//! once here, through `dyn`, since minicbor's derives would take half of a watch's flash.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::convert::identity;

use minicbor::data::Type;
use minicbor::{Decoder, Encoder};

use super::guarded::LEVELS;
use crate::program::{Amount, Millis};

pub type Writer = Encoder<Vec<u8>>;

pub struct Reader<'a> {
    decoder: Decoder<'a>,
    /// How many more structs and variants may open inside one another.
    room: usize,
}

/// What has a binary form. `numbers.rs` implements it for the structs and enums.
pub trait Field {
    /// What stands for a field that is left out: `None`, zero, `false` or nothing.
    fn blank() -> Self
    where
        Self: Sized;

    fn write(&self, out: &mut Writer);

    /// Fills in a blank value, unless the bytes are damaged.
    fn read(&mut self, from: &mut Reader<'_>) -> Option<()>;

    /// What to write for it, unless it is blank. An `Option` or a `Box` gives what is inside, and
    /// so has no code of its own in the firmware.
    fn given(&self) -> Option<&dyn Field>
    where
        Self: Sized,
    {
        Some(self)
    }

    /// What to read into, now that the data has a value for it.
    fn slot(&mut self) -> &mut dyn Field
    where
        Self: Sized,
    {
        self
    }
}

/// A struct, as it is read.
pub trait Numbered {
    fn field(&mut self, number: u8) -> Option<&mut dyn Field>;
}

// Writing to a `Vec` cannot fail, so its results are dropped throughout.

pub fn write_struct(out: &mut Writer, numbers: &[u8], fields: &[Option<&dyn Field>]) {
    _ = out.map(fields.iter().flatten().count() as u64);
    for (number, field) in numbers.iter().zip(fields).filter_map(|it| Some((it.0, (*it.1)?))) {
        number.write(out);
        field.write(out);
    }
}

pub fn write_variant(out: &mut Writer, number: u8, values: &[Option<&dyn Field>]) {
    if !values.is_empty() {
        _ = out.array(1 + values.len() as u64);
    }
    number.write(out);
    for value in values {
        match value {
            Some(value) => value.write(out),
            None => _ = out.null(),
        }
    }
}

impl<'a> Reader<'a> {
    /// The value that is the whole of `bytes`.
    pub fn whole<T: Field>(bytes: &'a [u8]) -> Option<T> {
        let mut from = Self { decoder: Decoder::new(bytes), room: LEVELS };
        from.value().filter(|_| from.decoder.position() == bytes.len())
    }

    /// Reads a struct. A field that is unknown, repeated or out of order is damage.
    pub fn fields(&mut self, all: &mut dyn Numbered) -> Option<()> {
        self.room = self.room.checked_sub(1)?;
        let mut before = None;
        for _ in 0..self.decoder.map().ok()?? {
            let number = self.value().filter(|&it| before.replace(it) < Some(it))?;
            all.field(number)?.read(self)?;
        }
        self.room += 1;
        Some(())
    }

    /// The number of a variant, and how many values follow it.
    pub fn variant(&mut self) -> Option<(u8, usize)> {
        let has_values = self.decoder.datatype().ok()? == Type::Array;
        let count = if has_values { self.length()?.checked_sub(1)? } else { 0 };
        Some((self.value()?, count))
    }

    /// Reads the first `count` of a variant's `values`. Those that were added later stay blank.
    pub fn values(&mut self, count: usize, values: &mut [&mut dyn Field]) -> Option<()> {
        self.room = self.room.checked_sub(1)?;
        for value in values.get_mut(..count)? {
            match self.decoder.datatype().ok()? {
                Type::Null => self.decoder.set_position(self.decoder.position() + 1),
                _ => value.read(self)?,
            }
        }
        self.room += 1;
        Some(())
    }

    fn value<T: Field>(&mut self) -> Option<T> {
        let mut value = T::blank();
        value.read(self).map(|()| value)
    }

    fn number(&mut self) -> Option<u64> {
        self.decoder.u64().ok()
    }

    fn length(&mut self) -> Option<usize> {
        self.decoder.array().ok()??.try_into().ok()
    }

    fn pair(&mut self, first: &mut dyn Field, second: &mut dyn Field) -> Option<()> {
        (self.length()? == 2).then_some(())?;
        first.read(self).and_then(|()| second.read(self))
    }
}

fn write_pair(out: &mut Writer, first: &dyn Field, second: &dyn Field) {
    _ = out.array(2);
    first.write(out);
    second.write(out);
}

/// Implements [`Field`] for types that are held as one unsigned number, so that all share its code.
macro_rules! numbers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl Field for $type {
            fn blank() -> Self {
                Self::default()
            }

            fn given(&self) -> Option<&dyn Field> {
                (u64::from($to(*self)) != 0).then_some(self)
            }

            fn write(&self, out: &mut Writer) {
                _ = out.u64($to(*self).into());
            }

            fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
                *self = $from(from.number()?.try_into().ok()?)?;
                Some(())
            }
        }
    )*};
}

numbers! {
    bool: u8::from, |it: u8| (it < 2).then_some(it == 1);
    u8: identity, Some;
    u32: identity, Some;
    u64: identity, Some;
    i32: i32::cast_unsigned, |it: u32| Some(it.cast_signed());
    i64: i64::cast_unsigned, |it: u64| Some(it.cast_signed());
    f64: f64::to_bits, |it| Some(f64::from_bits(it));
    Millis: Millis::as_millis, |it| Some(Millis::from_millis(it));
    Amount: Amount::thousandths, Amount::from_thousandths;
}

impl Field for String {
    fn blank() -> Self {
        Self::new()
    }

    fn given(&self) -> Option<&dyn Field> {
        (!self.is_empty()).then_some(self)
    }

    fn write(&self, out: &mut Writer) {
        _ = out.str(self);
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        from.decoder.str().ok().map(|text| self.push_str(text))
    }
}

/// `None` is blank, and so is never written.
impl<T: Field> Field for Option<T> {
    fn blank() -> Self {
        None
    }

    fn given(&self) -> Option<&dyn Field> {
        self.as_ref().map(|it| it.given().unwrap_or(it))
    }

    fn slot(&mut self) -> &mut dyn Field {
        self.insert(T::blank()).slot()
    }

    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|value| value.write(out));
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        self.slot().read(from)
    }
}

impl<T: Field> Field for Box<T> {
    fn blank() -> Self {
        Self::new(T::blank())
    }

    fn given(&self) -> Option<&dyn Field> {
        Some(&**self)
    }

    fn slot(&mut self) -> &mut dyn Field {
        &mut **self
    }

    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        T::read(self, from)
    }
}

/// It reserves nothing for the length that it is told, which may be damaged.
impl<T: Field> Field for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn given(&self) -> Option<&dyn Field> {
        (!self.is_empty()).then_some(self)
    }

    fn write(&self, out: &mut Writer) {
        _ = out.array(self.len() as u64);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        (0..from.length()?).try_for_each(|_| {
            self.push(T::blank());
            self.last_mut()?.read(from)
        })
    }
}

/// An array of pairs.
impl<T: Field> Field for BTreeMap<String, T> {
    fn blank() -> Self {
        Self::new()
    }

    fn given(&self) -> Option<&dyn Field> {
        (!self.is_empty()).then_some(self)
    }

    fn write(&self, out: &mut Writer) {
        _ = out.array(self.len() as u64);
        self.iter().for_each(|(key, value)| write_pair(out, key, value));
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        (0..from.length()?).try_for_each(|_| from.value().map(|(key, it)| _ = self.insert(key, it)))
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn blank() -> Self {
        (A::blank(), B::blank())
    }

    fn write(&self, out: &mut Writer) {
        write_pair(out, &self.0, &self.1);
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        from.pair(&mut self.0, &mut self.1)
    }
}

impl<T: Field> Field for [T; 2] {
    fn blank() -> Self {
        [T::blank(), T::blank()]
    }

    fn write(&self, out: &mut Writer) {
        write_pair(out, &self[0], &self[1]);
    }

    fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        let [first, second] = self;
        from.pair(first, second)
    }
}
