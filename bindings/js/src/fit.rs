//! Garmin's FIT files. They are all that `wodloop/fit` has.

use alloc::vec::Vec;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wodloop::{FitError, FitFile, Runtime};

use crate::values::{read, refused, write};
use crate::{Json, Thrown, with_options};

#[wasm_bindgen]
pub fn workout_to_fit(program: &[u8], options: &[u8], settings: &[u8]) -> Json {
    let (program, options) = with_options(program, options)?;
    bytes_and_warnings(program.to_fit(&options, &read(settings)?))
}

#[wasm_bindgen]
pub fn run_to_fit(saved: &[u8], settings: &[u8]) -> Json {
    let runtime = Runtime::restore(read(saved)?).map_err(refused)?;
    bytes_and_warnings(runtime.to_fit(&read(settings)?))
}

fn bytes_and_warnings(file: Result<FitFile, FitError>) -> Thrown<JsValue> {
    let FitFile { bytes, warnings, .. } = file.map_err(refused)?;
    Ok(Vec::from([JsValue::from(bytes), write(&warnings)?]).into())
}
