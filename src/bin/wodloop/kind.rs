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
    pub fn of(name: &str, text: &str) -> Self {
        let is_named_json =
            Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        if !text.trim_start().starts_with('{') {
            return if is_named_json { Self::Program } else { Self::Words };
        }
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let is_sound = values.next().is_some_and(|it| it.is_ok());
        let (object, after) =
            text.split_at(if is_sound { values.byte_offset() } else { text.len() });
        let has_key =
            |key: &str| object.split(key).skip(1).any(|it| it.trim_start().starts_with(':'));
        match (has_key(r#""statements""#), has_key(r#""program""#), is_sound) {
            (true, true, _) | (_, true, false) => Self::Run,
            (true, ..) => Self::Program,
            // A script may begin with a note such as `{"rpe": 8}`.
            (.., true) if after.trim().is_empty() => Self::OtherJson,
            _ if is_named_json => Self::Program,
            _ => Self::Words,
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
