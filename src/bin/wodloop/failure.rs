//! Why a command failed, and the exit status that says so.

use std::io::{self, Write};
use std::path::Path;

use crate::printable::printable;

#[derive(Debug)]
pub enum Failure {
    /// What is wrong has been shown, and this is the exit status.
    Shown(u8),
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

    /// Puts `label` before its message.
    pub fn under(self, label: &str) -> Self {
        match self {
            Self::Content(message) => Self::Content(format!("{label}{message}")),
            Self::Call(message) => Self::Call(format!("{label}{message}")),
            failure => failure,
        }
    }

    /// Like `under`, unless its message has the `name` of the file that it is about.
    pub fn about(self, name: &str, label: &str) -> Self {
        let is_named = matches!(&self, Self::Content(it) | Self::Call(it) if it.contains(name));
        if is_named { self } else { self.under(label) }
    }

    pub fn from_status(status: u8) -> Result<(), Self> {
        if status == 0 { Ok(()) } else { Err(Self::Shown(status)) }
    }

    /// Shows it, and gives the exit status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::Shown(status) => return status,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Content(message) => (message, 1),
            Self::Call(message) => (message, 2),
            Self::Output(error) => (format!("cannot write the output: {error}"), 2),
        };
        _ = writeln!(io::stderr(), "error: {}", printable(&message));
        status
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
