//! What either parser returns: the programs of a script, and their diagnostics.

pub mod checks;
mod diagnostic;
mod highlight;
mod mistake;
mod parsed;
mod spans;

pub(crate) use diagnostic::findings;
pub use diagnostic::{Diagnostic, Edit, Explanation, Finding, Fix, Severity, locate};
pub use highlight::{Highlight, HighlightKind, Highlights};
pub use mistake::Mistake;
pub use parsed::{ParseError, Parsed, ParsedDay, ParsedLevel};
pub use spans::{Spans, StatementSpan};
