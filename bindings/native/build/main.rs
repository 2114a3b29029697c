//! Writes a UniFFI twin of each engine type that crosses, from the engine's own source.
//!
//! The engine cannot derive UniFFI's traits itself, as it is `no_std` and forbids `unsafe`.

mod docs;
mod python;
mod source;
mod twins;

use std::path::Path;
use std::{env, fs};

use crate::python::Interface;
use crate::source::Source;
use crate::twins::Twins;

const ENGINE: &str = "../../src";

/// What the functions in src/ take and give. Each brings the types that it holds.
const ROOTS: [&str; 21] = [
    "Board",
    "Comparison",
    "Controls",
    "Diagnostic",
    "Event",
    "FitSettings",
    "FitWarning",
    "Highlight",
    "Ignored",
    "Input",
    "KnownMovement",
    "Options",
    "Plan",
    "Question",
    "Record",
    "Section",
    "SharedInput",
    "SpokenCue",
    "TypedScore",
    "View",
    "Vocabulary",
];

/// The structs that src/ copies by hand, with the fields that it knows of.
const BY_HAND: [(&str, &[&str]); 9] = [
    ("FitFile", &["bytes", "warnings"]),
    ("Parsed", &["program", "warnings", "spans", "levels", "days"]),
    ("ParsedDay", &["name", "workout", "notes", "text", "is_unread"]),
    ("ParsedLevel", &["program", "warnings", "spans"]),
    ("ParseError", &["diagnostics"]),
    ("ScoreError", &["code", "message", "help"]),
    ("TranslationError", &["faults", "draft"]),
    ("NotFound", &["names"]),
    ("Incomparable", &["first", "second"]),
];

fn main() {
    println!("cargo::rerun-if-changed={ENGINE}");
    let source = Source::read(ENGINE);
    for (name, known) in BY_HAND {
        source.expect_fields(name, known);
    }
    let twins: syn::File =
        syn::parse2(Twins::of(&source, &ROOTS)).expect("the twins are valid Rust");
    write("twins.rs", &prettyplease::unparse(&twins));
    if env::var_os("CARGO_FEATURE_PYTHON").is_some() {
        println!("cargo::rerun-if-changed=src");
        let mut interface = Interface::default();
        twins.items.into_iter().chain(source::items("src")).for_each(|it| interface.add(it));
        write("python.rs", &python::glue(&interface).to_string());
        write("_api.py", &python::module(&interface));
    }
}

fn write(name: &str, text: &str) {
    let out = env::var_os("OUT_DIR").expect("Cargo sets this");
    fs::write(Path::new(&out).join(name), text).expect("OUT_DIR can be written");
}
