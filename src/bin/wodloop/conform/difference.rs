//! Finds where a command's reply first differs from the right one.

use std::fmt;

use serde_json::{Value, json};

use super::reply::{Played, Reply};
use crate::printable::excerpt;

/// A value at `path` that is not the `right` one. `None` is a value that is not there.
#[derive(Debug)]
pub struct Difference {
    path: String,
    given: Option<Value>,
    right: Option<Value>,
}

impl Difference {
    /// The steps' times, names and reps come first, and then all else that is `given`. Before
    /// those comes an `error`, which says why they are wrong.
    pub fn between(given: &Reply, right: &Played) -> Option<Self> {
        let field = |name: &str, right: Option<&Value>| {
            Some(Self::of(Some(given.fields.get(name)?), right)?.under(name))
        };
        let (given_steps, right_steps) = (json!(given.steps), json!(right.brief_steps()));
        let in_steps = || Some(Self::of(Some(&given_steps), Some(&right_steps))?.under("steps"));
        field("error", None).or_else(in_steps).or_else(|| {
            // Scores and cues cost more than all the rest, so they are worked out only if given.
            let right = match given.fields.keys().all(|it| it == "steps" || it == "loops") {
                true if given.fields["steps"] == given_steps => json!(right.brief()),
                _ => json!(right.whole()),
            };
            given.fields.keys().find_map(|name| field(name, right.get(name)))
        })
    }

    /// An object may leave fields out, but a list must have all its entries.
    fn of(given: Option<&Value>, right: Option<&Value>) -> Option<Self> {
        match (given, right) {
            (Some(Value::Object(given)), Some(Value::Object(right))) => {
                given.iter().find_map(|(name, given)| {
                    Some(Self::of(Some(given), right.get(name))?.under(&format!(".{name}")))
                })
            }
            (Some(Value::Array(given)), Some(Value::Array(right))) => {
                (0..given.len().max(right.len())).find_map(|at| {
                    let difference = match (given.get(at), right.get(at)) {
                        (given, None) => Self::here(given, None),
                        (given, right) => Self::of(given, right)?,
                    };
                    Some(difference.under(&format!("[{at}]")))
                })
            }
            (Some(Value::Number(a)), Some(Value::Number(b))) if a.as_f64() == b.as_f64() => None,
            (Some(Value::Null), None) => None,
            _ => (given != right).then(|| Self::here(given, right)),
        }
    }

    fn here(given: Option<&Value>, right: Option<&Value>) -> Self {
        Self { path: String::new(), given: given.cloned(), right: right.cloned() }
    }

    fn under(mut self, parent: &str) -> Self {
        self.path.insert_str(0, parent);
        self
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &Option<Value>| value.as_ref().map(|it| excerpt(&it.to_string()));
        let given = shown(&self.given).unwrap_or("missing".into());
        let right = shown(&self.right).map_or("not be there".into(), |it| format!("be {it}"));
        write!(f, "{} is {given}, and should {right}", excerpt(&self.path))
    }
}
