//! FIT files.

use crate::arguments::read;
use crate::error::Result;
use crate::twins::{FitSettings, FitWarning};
use crate::values::HasTwin;

/// UniFFI lets only one argument of a call default to a record, so this one is optional.
pub fn settings(given: Option<FitSettings>) -> Result<wodloop::FitSettings> {
    given.map_or(Ok(Default::default()), |given| read("settings", given))
}

/// A FIT file, and what it could not hold.
#[derive(uniffi::Record)]
pub struct FitFile {
    /// The content of a `.fit` file.
    pub bytes: Vec<u8>,
    /// What is lost or approximated in it. Show these to the user.
    pub warnings: Vec<FitWarning>,
}

impl HasTwin for wodloop::FitFile {
    type Twin = FitFile;

    fn twin(self) -> FitFile {
        FitFile { bytes: self.bytes, warnings: self.warnings.twin() }
    }
}
