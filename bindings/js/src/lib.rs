//! The engine for JavaScript. Values cross in the shape of their JSON, and ts/api.ts types them.
//!
//! It is `no_std`, so that a panic is a bare trap and no message for one is downloaded.

#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

#[cfg(feature = "engine")]
mod edit;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "engine")]
mod events;
#[cfg(feature = "fit")]
mod fit;
#[cfg(feature = "engine")]
mod frame;
#[cfg(feature = "engine")]
#[path = "../../latest.rs"]
mod latest;
#[cfg(any(feature = "engine", feature = "translation"))]
#[path = "../../positions.rs"]
mod positions;
#[cfg(feature = "engine")]
mod programs;
#[cfg(feature = "engine")]
mod script;
#[cfg(feature = "translation")]
mod translation;
mod values;
#[cfg(feature = "english")]
mod vocabulary;

use wasm_bindgen::prelude::JsValue;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

/// Smaller than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// An error is what to throw.
type Thrown<T> = Result<T, JsValue>;
type Json = Thrown<JsValue>;

/// Gives a value and an error, of which one is null.
#[cfg(any(feature = "engine", feature = "translation"))]
fn either(result: Result<impl serde::Serialize, impl serde::Serialize>) -> Json {
    values::write(&(result.as_ref().ok(), result.as_ref().err()))
}

/// Reads a program, and options that fit it.
#[cfg(any(feature = "engine", feature = "fit"))]
fn with_options(program: &[u8], options: &[u8]) -> Thrown<(wodloop::Program, wodloop::Options)> {
    let (program, options): (_, wodloop::Options) =
        (values::read(program)?, values::read(options)?);
    options.check(&program).map_err(values::refused)?;
    Ok((program, options))
}
