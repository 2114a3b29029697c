//! Carries plain values between JavaScript and serde, with one crossing for each and no text to parse.
//!
//! The ready-made ways are dearer. serde_json's reader is built again into every type, and with it a
//! run takes over twice as long to create. serde-wasm-bindgen crosses for each field, and needs `std`.

mod error;
mod incoming;
mod outgoing;
mod shapes;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::{JsError, JsValue};

use self::incoming::Incoming;
use self::outgoing::Outgoing;
use crate::Thrown;

// The tags of the values, as in ts/tags.ts.
const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const STRING: u8 = 4;
const LIST: u8 = 5;
const OBJECT: u8 = 6;
/// Closes a list or an object.
const END: u8 = 7;
/// This tag and those after it each open one of the `SHAPES`, on the way out.
const FIRST_SHAPE: u8 = 8;

pub fn read<T: DeserializeOwned>(packed: &[u8]) -> Thrown<T> {
    let mut incoming = Incoming(packed);
    T::deserialize(&mut incoming)
        .map_err(|error| refused(error.at(&packed[..packed.len() - incoming.0.len()])))
}

pub fn write(value: &impl Serialize) -> Thrown<JsValue> {
    let mut outgoing = Outgoing::new();
    let Ok(()) = value.serialize(&mut outgoing);
    Ok(outgoing.unpack())
}

/// `error`, to be thrown.
pub fn refused(error: impl alloc::string::ToString) -> JsValue {
    JsError::new(&error.to_string()).into()
}
