//! Values on their way into the engine.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Result, WodloopError};
use crate::twins::Options;

/// The engine's value for `options`, if they fit `program`.
pub fn options_for(program: &wodloop::Program, options: Options) -> Result<wodloop::Options> {
    let options: wodloop::Options = read("options", options)?;
    options.check(program).map_err(|cause| WodloopError::invalid("options", cause))?;
    Ok(options)
}

/// The engine's value for the argument called `name`.
///
/// It goes through serde, which checks each range, and can build a `non_exhaustive` struct. JSON's
/// own values would turn NaN into nothing.
pub fn read<T: DeserializeOwned>(name: &str, argument: impl Serialize) -> Result<T> {
    let value =
        serde_value::to_value(argument).map_err(|cause| WodloopError::invalid(name, cause))?;
    serde_path_to_error::deserialize(value).map_err(|cause| WodloopError::invalid(name, cause))
}
