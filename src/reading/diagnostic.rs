//! A problem at its line and column. Drawing it is the host's job.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use serde::Serialize;

use crate::lex::is_line_end;
use crate::program::validate::Numbered;
use crate::sort;

/// How bad a [`Diagnostic`](crate::Diagnostic) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The script cannot run.
    Error,
    /// The script runs, but perhaps not as meant.
    Warning,
}

/// Something wrong or doubtful in a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the script still runs.
    pub severity: Severity,
    /// A stable name for the kind of mistake, such as `no-steps`. The wording may change.
    pub code: &'static str,
    /// The cause. It never quotes a script, but may quote a key or a value of a program in JSON.
    pub message: String,
    /// A way to mend it.
    pub help: &'static str,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// The text at fault, in the units that index a string: bytes in Rust and in JSON.
    pub span: Range<usize>,
    /// The [path](crate::Program::statement) of the statement that the diagnostic is about, if any.
    /// For a line that became only a note, this is the path of the loop around the line.
    pub path: Option<Vec<usize>>,
    /// The readings that the writer may have meant, each with the edits that make it so.
    pub fixes: Vec<Fix>,
}

/// One way to settle a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fix {
    /// What the text will mean after the fix, in a coach's words.
    pub label: &'static str,
    /// In the order of the text. They do not overlap.
    pub edits: Vec<Edit>,
}

/// A change to a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Edit {
    /// The text to replace, in the units of [`Diagnostic::span`]. It is empty for an insertion.
    pub span: Range<usize>,
    /// What to put there.
    pub text: &'static str,
}

impl Fix {
    /// `script` with the edits made, or `None` if an edit's span does not fit `script`.
    pub fn apply(&self, script: &str) -> Option<String> {
        let (mut fixed, mut kept) = (String::new(), 0);
        for Edit { span, text } in &self.edits {
            fixed.extend([script.get(kept..span.start)?, text]);
            kept = span.end;
        }
        Some(fixed + script.get(kept..)?)
    }
}

impl Diagnostic {
    pub(crate) fn new(
        finding: impl Finding,
        span: Range<usize>,
        (line, column): (usize, usize),
    ) -> Self {
        let (severity, code, message, help) = finding.explain();
        let (message, path, fixes) = (message.into(), None, Vec::new());
        Self { severity, code, message, help, line, column, span, path, fixes }
    }

    /// The same, about the statement at `path`. If it points at no text, its message says which.
    pub(crate) fn about(mut self, path: Vec<usize>) -> Self {
        if self.span.is_empty() {
            self.message = alloc::format!("{}{}", Numbered(&path), self.message);
        }
        Self { path: Some(path), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// The severity, code, message and help of a [`Diagnostic`].
pub type Explanation = (Severity, &'static str, Cow<'static, str>, &'static str);

/// A kind of thing that can be wrong or doubtful.
pub trait Finding: Copy + PartialEq {
    fn explain(self) -> Explanation;

    fn is_error(self) -> bool {
        self.explain().0 == Severity::Error
    }
}

/// Defines a [`Finding`] as a table of explanations, and one variant that holds another finding.
macro_rules! findings {
    (
        $table:ident { $(#[$doc:meta])* $other:ident($inner:ty), }
        $($(#[$only:meta])? $name:ident: $severity:ident $code:literal $message:literal $help:literal,)*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $(#[$doc])* $other($inner),
            $($(#[$only])? $name,)*
        }

        impl $crate::reading::Finding for $table {
            fn explain(self) -> $crate::reading::Explanation {
                let (severity, code, message, help) = match self {
                    Self::$other(inner) => return inner.explain(),
                    $($(#[$only])? Self::$name => ($crate::Severity::$severity, $code, $message, $help),)*
                };
                (severity, code, message.into(), help)
            }
        }
    };
}
pub(crate) use findings;

/// Gives each finding, which is at some bytes of `text`, its line and column in one pass.
pub fn locate<F: Finding>(mut found: Vec<(Range<usize>, F)>, text: &str) -> Vec<Diagnostic> {
    sort::by_key(&mut found, |(bytes, _)| (bytes.start, bytes.end));
    found.dedup();
    let (mut line, mut column, mut counted_to) = (1, 1, 0);
    let mut previous = None;
    let place = |(span, finding): (Range<usize>, F)| {
        for c in text[counted_to..span.start].chars() {
            match (previous.replace(c), c) {
                (Some('\r'), '\n') | (_, '\u{feff}') => {}
                _ if is_line_end(c) => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
        }
        counted_to = span.start;
        Diagnostic::new(finding, span, (line, column))
    };
    found.into_iter().map(place).collect()
}
