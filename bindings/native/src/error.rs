//! What the host's language throws.

use std::fmt::Display;

use crate::positions::Positions;
use crate::twins::Diagnostic;
use crate::values::{Count, HasTwin as _};

pub type Result<T, E = WodloopError> = std::result::Result<T, E>;

/// Why a call was refused. Each kind has a `message` for people.
#[derive(Debug, thiserror::Error, uniffi::Error)]
pub enum WodloopError {
    /// A script that cannot run.
    #[error("{message}")]
    Parse {
        message: String,
        /// All its errors and warnings, in the order of the text.
        diagnostics: Vec<Diagnostic>,
    },
    /// A typed score or an answer that cannot be read, or cannot be.
    #[error("{message}")]
    Score {
        message: String,
        /// `unreadable`, `ambiguous`, `impossible`, `no-level` or `no-part`.
        code: String,
        /// A way to mend it.
        help: String,
    },
    /// A name that picks no one section or level.
    #[error("{message}")]
    NotFound {
        message: String,
        /// Those that there are, in order.
        names: Vec<String>,
    },
    /// Scores that cannot be ranked together.
    #[error("{message}")]
    Incomparable {
        message: String,
        /// The position of one of them, from 0.
        first: Count,
        /// That of a later one, which it cannot be compared with.
        second: Count,
    },
    /// A saved run that is damaged, or from a later release.
    #[error("{message}")]
    Restore { message: String },
    /// An argument that is out of range, or cannot be read.
    #[error("{message}")]
    InvalidArgument { message: String },
    /// A workout or a run that no FIT file can hold.
    #[error("{message}")]
    Fit { message: String },
    /// No reply of a language model passed the check.
    #[error("{message}")]
    Translation {
        message: String,
        /// What is wrong with the reply that came nearest.
        faults: Vec<String>,
        /// That reply's script, if it can run. Have a person mend it.
        draft: Option<String>,
    },
    /// Never thrown. It holds the place of the kinds that later releases add.
    #[cfg(not(feature = "python"))]
    #[error("{message}")]
    Unlisted { message: String },
}

impl WodloopError {
    pub fn parse(error: wodloop::ParseError, positions: &Positions<'_>) -> Self {
        Self::Parse {
            message: error.to_string(),
            diagnostics: positions.converted(error.diagnostics).twin(),
        }
    }

    pub fn invalid(argument: &str, cause: impl Display) -> Self {
        Self::InvalidArgument { message: format!("{argument}: {cause}") }
    }
}

impl From<wodloop::ScoreError> for WodloopError {
    fn from(error: wodloop::ScoreError) -> Self {
        Self::Score { message: error.message, code: error.code.twin(), help: error.help.twin() }
    }
}

impl From<wodloop::NotFound> for WodloopError {
    fn from(error: wodloop::NotFound) -> Self {
        Self::NotFound { message: error.to_string(), names: error.names }
    }
}

impl From<wodloop::Incomparable> for WodloopError {
    fn from(error: wodloop::Incomparable) -> Self {
        let (first, second) = (error.first.twin(), error.second.twin());
        Self::Incomparable { message: error.to_string(), first, second }
    }
}

impl From<wodloop::RestoreError> for WodloopError {
    fn from(error: wodloop::RestoreError) -> Self {
        Self::Restore { message: error.to_string() }
    }
}

impl From<wodloop::TranslationError> for WodloopError {
    fn from(error: wodloop::TranslationError) -> Self {
        Self::Translation { message: error.to_string(), faults: error.faults, draft: error.draft }
    }
}

impl From<wodloop::program::ProgramError> for WodloopError {
    fn from(error: wodloop::program::ProgramError) -> Self {
        Self::InvalidArgument { message: error.to_string() }
    }
}

impl From<wodloop::FitError> for WodloopError {
    fn from(error: wodloop::FitError) -> Self {
        Self::Fit { message: error.to_string() }
    }
}
