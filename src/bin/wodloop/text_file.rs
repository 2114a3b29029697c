//! Turns a file, or standard input, into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;

/// Reads UTF-8, or what a byte order mark names, up to `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let mut read = |reader: &mut dyn Read| reader.take(limit as u64 + 1).read_to_end(&mut bytes);
    let outcome = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let name = path.display();
    if outcome.map_err(|error| Failure::unreadable(path, &error))? > limit {
        return Err(Failure::Content(format!("{name} is larger than {} MiB", limit >> 20)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, ..) if text.contains('\0') => Err(Failure::Content(format!(
            "{name} holds NUL characters, so it is probably UTF-16 with no byte order mark, or no \
             text at all; save it as plain text in UTF-8"
        ))),
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Failure::Content(format!(
            "{name} is not UTF-8; save it as plain text in that encoding"
        ))),
    }
}
