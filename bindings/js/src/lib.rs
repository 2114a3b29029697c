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
#[cfg(feature = "engine")]
#[path = "../../latest.rs"]
mod latest;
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

use serde::Serialize;
use wasm_bindgen::prelude::JsValue;

use crate::values::write;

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
fn either(result: Result<impl Serialize, impl Serialize>) -> Json {
    write(&(result.as_ref().ok(), result.as_ref().err()))
}
