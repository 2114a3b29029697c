//! The calls that take a program or scores, and no run.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use wasm_bindgen::prelude::wasm_bindgen;
use wodloop::{Length, Load, Options, Parsed, Plan, Program, Score};

use crate::script::{Programs, found};
use crate::values::{read, refused, write};
use crate::{Json, Thrown, either, with_options};

/// Gives the typed score and why it is refused, of which one is null.
#[wasm_bindgen]
pub fn score(programs: &[u8], part: Option<f64>, text: &str, options: &[u8]) -> Json {
    let (parsed, options): (Parsed, Options) = (read::<Programs>(programs)?.into(), read(options)?);
    options.check(&parsed.program).map_err(refused)?;
    either(parsed.score(text, part.map(|it| it as u32), &options))
}

#[wasm_bindgen]
pub fn places(scores: &[u8]) -> Json {
    let scores: Vec<Score> = read(scores)?;
    either(wodloop::places(&scores).map_err(|it| (it.to_string(), it.first, it.second)))
}

#[wasm_bindgen]
pub fn best_lifts(scores: &[u8]) -> Json {
    write(&wodloop::best_lifts(&read::<Vec<Score>>(scores)?))
}

#[wasm_bindgen]
pub fn has_same_work(first: &[u8], second: &[u8]) -> Thrown<bool> {
    Ok(read::<Program>(first)?.has_same_work(&read(second)?))
}

#[wasm_bindgen]
pub fn work_keys(program: &[u8], options: &[u8]) -> Json {
    let (program, options) = with_options(program, options)?;
    write(&program.work_keys(&options))
}

#[wasm_bindgen]
pub fn sections(program: &[u8]) -> Json {
    write(&read::<Program>(program)?.sections())
}

#[wasm_bindgen]
pub fn section(program: &[u8], name: &str) -> Json {
    found(read::<Program>(program)?.section(name))
}

#[wasm_bindgen]
pub fn plan(program: &[u8], options: &[u8]) -> Json {
    write(&plan_of(program, options)?)
}

#[wasm_bindgen]
pub fn plan_text(program: &[u8], options: &[u8]) -> Thrown<String> {
    Ok(plan_of(program, options)?.to_string())
}

fn plan_of(program: &[u8], options: &[u8]) -> Thrown<Plan> {
    with_options(program, options).map(|(program, options)| program.plan(&options))
}

#[wasm_bindgen]
pub fn choices(program: &[u8]) -> Json {
    let texts = |options: Vec<_>| options.iter().map(ToString::to_string).collect();
    write(&read::<Program>(program)?.choices().into_iter().map(texts).collect::<Vec<Vec<String>>>())
}

/// The score's `rank_key`, with each number in two halves, as a JavaScript number cannot hold 64 bits.
#[wasm_bindgen]
pub fn rank_key(score: &[u8]) -> Json {
    write(&read::<Score>(score)?.rank_key().map(|it| [(it >> 32) as u32, it as u32]).as_flattened())
}

#[wasm_bindgen]
pub fn parse_load(text: &str) -> Json {
    write(&text.parse::<Load>().map_err(refused)?)
}

#[wasm_bindgen]
pub fn parse_length(text: &str) -> Json {
    write(&text.parse::<Length>().map_err(refused)?)
}

#[wasm_bindgen]
pub fn format_load(load: &[u8]) -> Thrown<String> {
    Ok(read::<Load>(load)?.to_string())
}

#[wasm_bindgen]
pub fn format_length(length: &[u8]) -> Thrown<String> {
    Ok(read::<Length>(length)?.to_string())
}
