//! A host's own words. `wodloop/core` has none of this.

use wasm_bindgen::prelude::wasm_bindgen;
use wodloop::Vocabulary;

use crate::values::{read, refused, write};
use crate::{Json, Thrown, script};

fn checked(vocabulary: &[u8]) -> Thrown<Vocabulary> {
    let vocabulary: Vocabulary = read(vocabulary)?;
    vocabulary.check().map_err(|error| refused(&error.diagnostics[0].message))?;
    Ok(vocabulary)
}

#[wasm_bindgen]
pub fn parse_with(text: &str, vocabulary: &[u8], has_spans: bool) -> Json {
    script::outcome(text, checked(vocabulary)?.parse(text), has_spans)
}

#[wasm_bindgen]
pub fn known_movements(vocabulary: &[u8]) -> Json {
    write(&checked(vocabulary)?.known_movements())
}

#[wasm_bindgen]
pub fn look_up(name: &str, vocabulary: &[u8]) -> Json {
    write(&checked(vocabulary)?.look_up(name))
}
