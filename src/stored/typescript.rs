//! The JSON of a program in terms of the public types, from which TypeScript's is generated.

use crate::program::{Part, Statement};

/// A program as data.
#[derive(Debug, ts_rs::TS)]
#[ts(rename = "Program", optional_fields = nullable)]
#[expect(dead_code, reason = "only its declaration is used")]
pub struct ProgramData {
    version: u32,
    title: Option<String>,
    statements: Vec<Statement>,
    #[ts(as = "Option<_>")]
    notes: Vec<String>,
    /// Stored so that a later change to how parts are found cannot rescore an old run.
    parts: Option<Vec<Part>>,
}
