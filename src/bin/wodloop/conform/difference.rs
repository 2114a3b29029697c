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
            "steps[0].start_ms is null, and should be 0"
        );
        assert_eq!(
            of_step(json!({ "start_ms": 0, "movements": [{ "name": "Dips" }] })).unwrap(),
            "steps[0].movements[0].reps is null, and should be 5"
        );
        assert_eq!(
            of_step(json!({ "start_ms": 0 })).unwrap(),
            r#"steps[0].movements[0] is missing, and should be {"name":"Dips","reps":5}"#
        );
    }

    #[test]
    fn other_fields_are_compared_if_given() {
        let step = json!({ "start_ms": 0, "movements": [{ "name": "Dips", "reps": 5 }] });
        let with = |name: &str, value: Value| difference(json!({ "steps": [step], name: value }));
        assert_eq!(with("loops", json!([[[0, 0, 0]]])), None);
        assert_eq!(with("records", json!([{ "label": "Round 1" }])), None);
        assert_eq!(with("error", Value::Null), None);
        let wrong = [
            ("loops", json!([[[0, 0, 1]]]), "loops[0][0][2] is 1, and should be 0"),
            ("loops", json!([[[0, 0, 0]], null]), "loops[1] is null, and should not be there"),
            ("status", json!("ready"), r#"status is "ready", and should be "running""#),
            ("records", json!([{ "id": null }]), "records[0].id is null, and should be 1"),
            ("loop", json!([]), "loop is [], and should not be there"),
        ];
        for (name, value, message) in wrong {
            assert_eq!(with(name, value).as_deref(), Some(message));
        }
        let mut resting = step.clone();
        resting["rest"] = true.into();
        let found = difference(json!({ "steps": [resting] }));
        assert_eq!(found.unwrap(), "steps[0].rest is true, and should be false");
    }

    #[test]
    fn an_error_comes_before_the_steps_that_it_spoils() {
        let found = difference(json!({ "steps": [], "error": "no such key" }));
        assert_eq!(found.unwrap(), r#"error is "no such key", and should not be there"#);
    }
}
