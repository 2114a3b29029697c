//! The engine for JavaScript. Values cross in the shape of their JSON, and ts/api.ts types them.

mod engine;
mod events;
#[path = "../../latest.rs"]
mod latest;
#[path = "../../positions.rs"]
mod positions;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use wodloop::{
    Diagnostic, Length, Load, NotFound, Options, Parsed, ParsedLevel, Plan, Program, Score,
};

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

/// Reads what ts/json.ts wrote. A place in that text would mean nothing to the host.
fn read<T: DeserializeOwned>(json: &str) -> Thrown<T> {
    serde_json::from_str(json).map_err(|error| {
        // The text is sound, so this is how serde_json refuses the shape of a variant.
        if error.is_syntax() {
            return JsError::new("expected a name, or an object with one field").into();
        }
        let message = error.to_string();
        JsError::new(message.rsplit_once(" at line ").map_or(&message, |it| it.0)).into()
    })
}

/// Reads a program, and options that fit it.
fn with_options(program: &str, options: &str) -> Thrown<(Program, Options)> {
    let (program, options): (Program, Options) = (read(program)?, read(options)?);
    options.check(&program).map_err(JsError::from)?;
    Ok((program, options))
}

/// Gives a program and its diagnostics for the script, and then for each of its levels.
#[wasm_bindgen]
pub fn parse(text: &str) -> Json {
    let mut readings: Vec<(Option<Program>, Vec<Diagnostic>)> = Vec::new();
    match wodloop::parse(text) {
        Ok(parsed) => {
            readings.push((Some(parsed.program), parsed.warnings));
            readings.extend(parsed.levels.into_iter().map(|it| (Some(it.program), it.warnings)));
        }
        Err(error) => readings.push((None, error.diagnostics)),
    }
    let positions = Positions::of(text, char::len_utf16);
    for (_, diagnostics) in &mut readings {
        diagnostics.iter_mut().for_each(|diagnostic| positions.convert_diagnostic(diagnostic));
    }
    write(&readings)
}

/// The position among `levels` of the program that `name` picks.
#[wasm_bindgen]
pub fn level(program: &str, levels: &str, name: &str) -> Json {
    let (parsed, levels) = parsed(program, levels)?;
    let position =
        |own: &ParsedLevel| levels.iter().position(|it| it.level() == own.program.level());
    found(parsed.level(name).map(position))
}

/// Gives what was found and what there is instead, of which one is null.
fn found(result: Result<impl Serialize, NotFound>) -> Json {
    either(result.map_err(|it| (it.to_string(), it.names)))
}

fn parsed(program: &str, levels: &str) -> Thrown<(Parsed, Vec<Program>)> {
    let levels: Vec<Program> = read(levels)?;
    Ok((Parsed::from(read::<Program>(program)?).with_levels(levels.clone()), levels))
}

/// Gives the typed score and why it is refused, of which one is null.
#[wasm_bindgen]
pub fn score(program: &str, levels: &str, part: Option<f64>, text: &str, options: &str) -> Json {
    let (parsed, options): (Parsed, Options) = (parsed(program, levels)?.0, read(options)?);
    options.check(&parsed.program).map_err(JsError::from)?;
    either(parsed.score(text, part.map(|it| it as u32), &options))
}

fn either(result: Result<impl Serialize, impl Serialize>) -> Json {
    write(&(result.as_ref().ok(), result.as_ref().err()))
}

#[wasm_bindgen]
pub fn places(scores: &str) -> Json {
    let scores: Vec<Score> = read(scores)?;
    either(wodloop::places(&scores).map_err(|it| (it.to_string(), it.first, it.second)))
}

#[wasm_bindgen]
pub fn best_lifts(scores: &str) -> Json {
    write(&wodloop::best_lifts(&read::<Vec<Score>>(scores)?))
}

#[wasm_bindgen]
pub fn has_same_work(first: &str, second: &str) -> Thrown<bool> {
    Ok(read::<Program>(first)?.has_same_work(&read(second)?))
}

#[wasm_bindgen]
pub fn work_keys(program: &str, options: &str) -> Json {
    let (program, options) = with_options(program, options)?;
    write(&program.work_keys(&options))
}

#[wasm_bindgen]
pub fn sections(program: &str) -> Json {
    write(&read::<Program>(program)?.sections())
}

#[wasm_bindgen]
pub fn section(program: &str, name: &str) -> Json {
    found(read::<Program>(program)?.section(name))
}

#[wasm_bindgen]
pub fn plan(program: &str, options: &str) -> Json {
    write(&plan_of(program, options)?)
}

#[wasm_bindgen]
pub fn plan_text(program: &str, options: &str) -> Thrown<String> {
    Ok(plan_of(program, options)?.to_string())
}

fn plan_of(program: &str, options: &str) -> Thrown<Plan> {
    with_options(program, options).map(|(program, options)| program.plan(&options))
}

#[wasm_bindgen]
pub fn highlight(text: &str) -> Json {
    let (positions, mut highlights) =
        (Positions::of(text, char::len_utf16), wodloop::highlight(text));
    highlights.iter_mut().for_each(|highlight| positions.convert(&mut highlight.span));
    write(&highlights)
}

#[wasm_bindgen]
pub fn format(program: &str) -> Thrown<String> {
    Ok(read::<Program>(program)?.to_string())
}

#[wasm_bindgen]
pub fn choices(program: &str) -> Json {
    let texts = |options: Vec<_>| options.iter().map(ToString::to_string).collect();
    write(&read::<Program>(program)?.choices().into_iter().map(texts).collect::<Vec<Vec<String>>>())
}

#[wasm_bindgen]
pub fn rank(first: &str, second: &str) -> Thrown<i8> {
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

#[wasm_bindgen]
pub fn format_load(load: &str) -> Thrown<String> {
    Ok(read::<Load>(load)?.to_string())
}

#[wasm_bindgen]
pub fn format_length(length: &str) -> Thrown<String> {
    Ok(read::<Length>(length)?.to_string())
}
