//! Writes the Kotlin or Swift side of bindings/native.
//!
//! It is UniFFI's generator, with each language's output then mended where that is not idiomatic.

mod code;
mod kotlin;
mod swift;

use std::fs;

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use clap::{Parser, ValueEnum};
use uniffi_bindgen::bindings::{GenerateOptions, TargetLanguage, generate};
use uniffi_bindgen::{BindgenLoader, BindgenPaths, ComponentInterface, GlobalConfig};

use crate::code::Code;

/// The settings are in native/uniffi.toml.
#[derive(Parser)]
enum Command {
    Generate {
        #[arg(long)]
        language: Language,
        #[arg(long)]
        out_dir: Utf8PathBuf,
        /// The built library.
        #[arg(long)]
        library: Utf8PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Kotlin,
    Swift,
}

type Mend = fn(&mut Code, &ComponentInterface) -> Result<()>;

fn main() -> Result<()> {
    let Command::Generate { language, out_dir, library } = Command::parse();
    let (target, file, mend): (_, _, Mend) = match language {
        Language::Kotlin => (TargetLanguage::Kotlin, "wodloop/wodloop.kt", kotlin::mend),
        Language::Swift => (TargetLanguage::Swift, "Wodloop.swift", swift::mend),
    };
    let (path, interface) = (out_dir.join(file), interface_of(&library)?);
    generate(GenerateOptions {
        languages: vec![target],
        source: library,
        out_dir,
        metadata_no_deps: true,
        ..GenerateOptions::default()
    })?;
    let mut code = Code(fs::read_to_string(&path)?);
    mend(&mut code, &interface)?;
    Ok(fs::write(path, code.0)?)
}

fn interface_of(library: &Utf8Path) -> Result<ComponentInterface> {
    let loader = BindgenLoader::new(BindgenPaths::default(), GlobalConfig::default());
    loader
        .load_cis(library, loader.load_metadata(library)?)?
        .pop()
        .context("the library exports nothing")
}
