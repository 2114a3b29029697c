//! A problem at its line and column. Drawing it is the host's job.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use serde::Serialize;

use super::problem::{Problem, Severity};
use super::tokens::is_line_end;

/// Something wrong or doubtful in a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the script still runs.
    pub severity: Severity,
    /// A stable name for the kind of mistake, such as `no-steps`. The wording may change.
    pub code: &'static str,
    /// The cause. It never quotes the script.
    pub message: String,
    /// A way to mend it.
    pub help: &'static str,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// The text at fault, in the units that index a string: bytes in Rust and in JSON.
    pub span: Range<usize>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Gives each problem, which is at some bytes of `text`, its line and column in one pass.
pub fn locate(mut found: Vec<(Range<usize>, Problem)>, text: &str) -> Vec<Diagnostic> {
    found.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    found.dedup();
    let (mut line, mut column, mut counted_to) = (1, 1, 0);
    let mut previous = None;
    let place = |(span, problem): (Range<usize>, Problem)| {
        for c in text[counted_to..span.start].chars() {
            match (previous.replace(c), c) {
                (Some('\r'), '\n') | (_, '\u{feff}') => {}
                _ if is_line_end(c) => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
        }
        counted_to = span.start;
        let (severity, code, message, help) = problem.explain();
        Diagnostic { severity, code, message, help, line, column, span }
    };
    found.into_iter().map(place).collect()
}
