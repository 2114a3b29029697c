//! Changes to one statement of a program.

use alloc::vec::Vec;

use wasm_bindgen::prelude::wasm_bindgen;
use wodloop::Program;
use wodloop::program::ProgramError;

use crate::Json;
use crate::values::{read, refused, write};

/// A change to a program, at a path.
type Edit<'a> = dyn Fn(&Program, &[usize]) -> Result<Program, ProgramError> + 'a;

fn edited(program: &[u8], path: &[u8], edit: &Edit<'_>) -> Json {
    let path = Vec::from_iter(read::<Vec<u32>>(path)?.into_iter().map(|it| it as usize));
    write(&edit(&read(program)?, &path).map_err(refused)?)
}

#[wasm_bindgen]
pub fn statement(program: &[u8], path: &[u8]) -> Json {
    edited(program, path, &Program::statement)
}

#[wasm_bindgen]
pub fn put(program: &[u8], path: &[u8], new: &[u8], replaces: bool) -> Json {
    let new: Program = read(new)?;
    let put = if replaces { Program::replace } else { Program::insert };
    edited(program, path, &|it, path| put(it, path, new.clone()))
}

#[wasm_bindgen]
pub fn remove(program: &[u8], path: &[u8]) -> Json {
    edited(program, path, &Program::remove)
}

#[wasm_bindgen]
pub fn swap(program: &[u8], path: &[u8], movement: f64, name: &str) -> Json {
    edited(program, path, &|it, path| it.swap(path, movement as usize, name))
}
