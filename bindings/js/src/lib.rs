//! The engine for JavaScript. Values cross in the shape of their JSON, and ts/api.ts types them.

mod engine;
mod incoming;
mod positions;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use wodloop::{Diagnostic, Length, Load, Program, Score};

use crate::incoming::Incoming;
use crate::positions::Positions;

/// Smaller than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// An error is what to throw.
type Thrown<T> = Result<T, JsValue>;
type Json = Thrown<JsValue>;

fn write(value: &impl Serialize) -> Json {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

fn read<T: DeserializeOwned>(value: JsValue) -> Thrown<T> {
    T::deserialize(Incoming(value)).map_err(|error| error.0)
}

#[wasm_bindgen]
pub fn parse(text: &str) -> Json {
    let (program, mut diagnostics): (Option<Program>, Vec<Diagnostic>) = match wodloop::parse(text)
    {
        Ok(parsed) => (Some(parsed.program), parsed.warnings),
        Err(error) => (None, error.diagnostics),
    };
    let positions = Positions::of(text);
    diagnostics.iter_mut().for_each(|diagnostic| positions.convert_diagnostic(diagnostic));
    write(&(program, diagnostics))
}

#[wasm_bindgen]
pub fn highlight(text: &str) -> Json {
    let (positions, mut highlights) = (Positions::of(text), wodloop::highlight(text));
    highlights.iter_mut().for_each(|highlight| positions.convert(&mut highlight.span));
    write(&highlights)
}

#[wasm_bindgen]
pub fn format(program: JsValue) -> Thrown<String> {
    Ok(read::<Program>(program)?.to_string())
}

#[wasm_bindgen]
pub fn choices(program: JsValue) -> Json {
    let texts = |options: Vec<_>| options.iter().map(ToString::to_string).collect();
    write(&read::<Program>(program)?.choices().into_iter().map(texts).collect::<Vec<Vec<String>>>())
}

#[wasm_bindgen]
pub fn rank(first: JsValue, second: JsValue) -> Thrown<i8> {
    Ok(read::<Score>(first)?.rank(&read(second)?) as i8)
}

#[wasm_bindgen]
pub fn parse_load(text: &str) -> Json {
    write(&text.parse::<Load>().map_err(JsError::from)?)
}

#[wasm_bindgen]
pub fn parse_length(text: &str) -> Json {
    write(&text.parse::<Length>().map_err(JsError::from)?)
}
