//! Tells a workout in words, a program and a saved run apart.

use std::fmt;
use std::path::Path;

use serde::de::IgnoredAny;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A script, English or Markdown.
    Words,
    Program,
    Run,
    /// Any other object in JSON, such as the output of `plan --json`.
    OtherJson,
}

impl Kind {
    /// JSON is known by its keys, so that a file which is damaged or cut short still has its kind.
    /// A script may begin with `{"rpe": 8}`, but has neither key.
    pub fn of(name: &str, text: &str) -> Self {
        let is_an_object = text.trim_start().starts_with('{');
        let has_key = |key: &str| {
            is_an_object && text.split(key).skip(1).any(|it| it.trim_start().starts_with(':'))
        };
        let is_named_json =
            Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let is_json = || serde_json::from_str::<IgnoredAny>(text).is_ok();
        if has_key(r#""program""#) {
            Self::Run
        } else if has_key(r#""statements""#) {
            Self::Program
        } else if is_an_object && is_json() {
            Self::OtherJson
        } else if is_named_json {
            Self::Program
        } else {
            Self::Words
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Words => "a workout in words",
            Self::Program => "a program in JSON",
            Self::Run => "a saved run",
            Self::OtherJson => "neither a program nor a saved run",
        })
    }
}
