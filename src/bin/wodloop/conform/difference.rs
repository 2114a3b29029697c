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
    /// The steps' times, names and reps come first, then `loops`, and then all else that is `given`. Before
    /// those comes an `error`, which says why they are wrong.
    pub fn between(given: &Reply, right: &Played) -> Option<Self> {
        let field = |name: &str, right: Option<&Value>| {
            Some(Self::of(Some(given.fields.get(name)?), right)?.under(name))
        };
        let (given_steps, right_steps) = (json!(given.steps), json!(right.brief_steps()));
        let in_steps = || Some(Self::of(Some(&given_steps), Some(&right_steps))?.under("steps"));
        let in_loops = || field("loops", Some(&json!(right.loops)));
        // The whole reply costs more than all the rest, so it is made only for one that needs it.
        let is_brief = given.fields.keys().all(|it| it == "steps" || it == "loops")
            && given.fields["steps"] == given_steps;
        let in_others = || {
            let whole = (!is_brief).then(|| json!(right.whole()))?;
            given.fields.keys().find_map(|name| field(name, whole.get(name)))
        };
        field("error", None).or_else(in_steps).or_else(in_loops).or_else(in_others)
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
                    Some(Self::of(given.get(at), right.get(at))?.under(&format!("[{at}]")))
                })
            }
            (Some(Value::Number(a)), Some(Value::Number(b))) if a.as_f64() == b.as_f64() => None,
            _ if given == right => None,
            _ => Some(Self { path: String::new(), given: given.cloned(), right: right.cloned() }),
        }
    }

    /// Whether it is an error that the command reported, and no wrong value.
    pub fn is_an_error(&self) -> bool {
        self.path == "error"
    }

    fn under(mut self, parent: &str) -> Self {
        self.path.insert_str(0, parent);
        self
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [given, right] = [&self.given, &self.right]
            .map(|it| it.as_ref().map_or("nothing".into(), |it| excerpt(&it.to_string())));
        if self.is_an_error() {
            return write!(f, "the command reports the error {given}");
        }
        write!(f, "{}: the command has {given}, and wodloop has {right}", excerpt(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use wodloop::strategies::Case;
    use wodloop::{Input, Options};

    use super::*;

    /// The first difference of `reply` from a run that has only begun.
    fn difference(reply: Value) -> Option<String> {
        let inputs = vec![(Input::Start, 0.into())];
        let case = Case::new("(2) 5 Dips".parse().unwrap(), Options::default(), inputs);
        let reply = Reply::read(reply.to_string().as_bytes()).unwrap();
        Difference::between(&reply, &Played::new(&case)).map(|it| it.to_string())
    }

    #[test]
    fn times_names_and_reps_are_always_compared() {
        let of_step = |step: Value| difference(json!({ "steps": [step] }));
        let dips = json!([{ "name": "Dips", "reps": 5.0 }]);
        assert_eq!(of_step(json!({ "start_ms": 0, "movements": dips })), None);
        assert_eq!(
            of_step(json!({ "movements": dips })).unwrap(),
            "steps[0].start_ms: the command has null, and wodloop has 0"
        );
        assert_eq!(
            of_step(json!({ "start_ms": 0, "movements": [{ "name": "Dips" }] })).unwrap(),
            "steps[0].movements[0].reps: the command has null, and wodloop has 5"
        );
        assert_eq!(
            of_step(json!({ "start_ms": 0, "movements": null })).unwrap(),
            r#"steps[0].movements[0]: the command has nothing, and wodloop has {"name":"Dips","reps":5}"#
        );
    }

    #[test]
    fn other_fields_are_compared_if_given() {
        let step = json!({ "start_ms": 0, "movements": [{ "name": "Dips", "reps": 5 }] });
        let with = |name: &str, value: Value| difference(json!({ "steps": [step], name: value }));
        assert_eq!(with("loops", json!([[[0, 0, 0]]])), None);
        assert_eq!(with("records", json!([{ "label": "Round 1" }])), None);
        assert_eq!((with("error", Value::Null), with("loops", Value::Null)), (None, None));
        let wrong = [
            ("loops", json!([[[0, 0, 1]]]), "loops[0][0][2]: the command has 1, and wodloop has 0"),
            (
                "loops",
                json!([[[0, 0, 0]], null]),
                "loops[1]: the command has null, and wodloop has nothing",
            ),
            (
                "status",
                json!("ready"),
                r#"status: the command has "ready", and wodloop has "running""#,
            ),
            (
                "records",
                json!([{ "id": null }]),
                "records[0].id: the command has null, and wodloop has 1",
            ),
            ("recrods", Value::Null, "recrods: the command has null, and wodloop has nothing"),
            ("loop", json!([]), "loop: the command has [], and wodloop has nothing"),
        ];
        for (name, value, message) in wrong {
            assert_eq!(with(name, value).as_deref(), Some(message));
        }
        let mut resting = step.clone();
        resting["rest"] = true.into();
        let found = difference(json!({ "steps": [resting] }));
        assert_eq!(found.unwrap(), "steps[0].rest: the command has true, and wodloop has false");
    }

    #[test]
    fn an_error_comes_before_the_steps_that_it_spoils() {
        let found = difference(json!({ "steps": [], "error": "no such key" }));
        assert_eq!(found.unwrap(), r#"the command reports the error "no such key""#);
    }
}
