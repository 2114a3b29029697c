//! Checked translation by a language model.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::arguments::read;
use crate::error::{Result, WodloopError};
use crate::script::positions;
use crate::twins::Comparison;
use crate::values::{Count, HasTwin as _};

/// The loop of prompts and replies that has a language model write a script. It calls no model.
#[derive(uniffi::Object)]
pub struct Translation(Mutex<wodloop::Translation>);

#[uniffi::export]
impl Translation {
    /// Begins to translate a text of up to 64 KiB, with three tries unless told otherwise.
    #[uniffi::constructor(default(tries = None))]
    pub fn new(text: &str, tries: Option<Count>) -> Result<Self> {
        let begun = wodloop::Translation::new(text)
            .map_err(|it| WodloopError::parse(it, &positions("")))?;
        let tries: Option<u32> = read("tries", tries)?;
        Ok(Self(tries.into_iter().fold(begun, wodloop::Translation::with_tries).into()))
    }

    /// What to send to the model next. Each prompt stands alone.
    pub fn prompt(&self) -> String {
        self.engine().prompt().into()
    }

    /// Takes the model's reply, and gives the script once it passes the check. Until then it gives
    /// nothing, and the next prompt lists the faults. After the last try it throws.
    pub fn reply(&self, reply: &str) -> Result<Option<String>> {
        Ok(self.engine().reply(reply)?)
    }
}

impl Translation {
    fn engine(&self) -> MutexGuard<'_, wodloop::Translation> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How a script differs from the text that it was made from.
#[uniffi::export]
pub fn compare(script: &str, text: &str) -> Result<Comparison> {
    let in_script = positions(script);
    let mut found =
        wodloop::compare(script, text).map_err(|it| WodloopError::parse(it, &in_script))?;
    found.not_in_source = in_script.converted(found.not_in_source);
    found.left_out = positions(text).converted(found.left_out);
    Ok(found.twin())
}
