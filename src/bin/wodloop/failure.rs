//! Why a command failed, and the exit status that says so.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::printable::printable;

#[derive(Debug)]
pub enum Failure {
    /// The input has errors, which have been shown.
    Shown,
    /// The input cannot be used.
    Content(String),
    /// The call is wrong, or names something that cannot be read or written.
    Call(String),
    Output(io::Error),
}

impl Failure {
    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::Call(format!("cannot read {}: {error}", path.display()))
    }

    /// Shows unusable input as a diagnostic, for a caller that expects JSON.
    pub fn shown_as_json(self, as_json: bool, out: &mut impl Write) -> Self {
        match self {
            Self::Content(message) if as_json => {
                let diagnostic = serde_json::json!({
                    "severity": "error", "code": "unreadable", "message": message,
                    "help": "give a workout as text in UTF-8",
                    "line": 1, "column": 1, "span": { "start": 0, "end": 0 },
                });
                _ = crate::diagnostics::json(&[diagnostic], out);
                Self::Shown
            }
            failure => failure,
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Shown => return ExitCode::from(1),
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Content(message) => (message, 1),
            Self::Call(message) => (message, 2),
            Self::Output(error) => (format!("cannot write the output: {error}"), 2),
        };
        _ = writeln!(io::stderr(), "error: {}", printable(&message));
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
