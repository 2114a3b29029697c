//! Checked translation by a language model. It is all that `wodloop/translate` has.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;

use wasm_bindgen::prelude::wasm_bindgen;
use wodloop::{ParseError, Translation};

use crate::positions::Positions;
use crate::values::read;
use crate::{Json, either};

#[wasm_bindgen]
pub fn compare(script: &str, text: &str) -> Json {
    let [in_script, in_text] = [script, text].map(|it| Positions::of(it, char::len_utf16));
    let found = wodloop::compare(script, text).map(|mut found| {
        found.not_in_source = in_script.converted(found.not_in_source);
        found.left_out = in_text.converted(found.left_out);
        found
    });
    either(found.map_err(|it| in_script.converted(it.diagnostics)))
}

/// Gives the prompt, the script and the failure after all `replies`, or else why `text` is refused.
///
/// The few replies are checked again each time, so that a host has nothing to free.
#[wasm_bindgen]
pub fn translate(text: &str, tries: f64, replies: &[u8]) -> Json {
    let replies: Vec<String> = read(replies)?;
    let after_replies = |translation: Translation| {
        let mut translation = translation.with_tries(tries as u32);
        let (script, failure) = match replies.iter().map(|it| translation.reply(it)).last() {
            Some(Err(error)) => (None, Some((error.to_string(), error.faults, error.draft))),
            last => (last.and_then(Result::ok).flatten(), None),
        };
        (String::from(translation.prompt()), script, failure)
    };
    either(
        Translation::new(text)
            .map(after_replies)
            .map_err(|ParseError { diagnostics, .. }| diagnostics),
    )
}
