//! Makes a failing case smaller, by taking pieces out of the case itself.
//!
//! proptest shrinks each random choice once, and cannot put an inner loop in the place of an outer.

use core::iter;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::case::Case;
use super::values::BEAT_MS;
use crate::{HostTime, Input};

type Inputs = Vec<(Input, HostTime)>;

const BEAT: u64 = BEAT_MS as u64;

impl Case {
    /// A case that still `fails`, and that has no input, statement or setting to spare.
    ///
    /// Nothing is added, so it keeps to the loops, features and inputs of this case's shape. It may
    /// have another kind of score.
    #[must_use]
    pub fn shrunk(mut self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        // After a success the search goes on from the same place, and then once more from the start.
        let mut from = 0;
        loop {
            let mut changes = self.simpler().enumerate().skip(from);
            let found = changes.find_map(|(at, it)| Some((at, it.filter(&mut fails)?)));
            drop(changes);
            match found {
                Some(smaller) => (from, self) = smaller,
                None if from == 0 => return self,
                None => from = 0,
            }
        }
    }

    /// The case after each single change, or `None` where that makes no valid other case.
    fn simpler(&self) -> impl Iterator<Item = Option<Self>> {
        let inputs =
            simpler_inputs(&self.inputs).map(|inputs| Some(Self { inputs, ..self.clone() }));
        let programs = simpler(&self.program).map(|it| Some(Self { program: it?, ..self.clone() }));
        let options = simpler(&self.options).map(|it| Some(Self { options: it?, ..self.clone() }));
        let all = inputs.chain(programs).chain(options);
        all.map(move |it| it.map(Self::with_choices_on_offer).filter(|it| it != self))
    }
}

/// Fewer inputs, or the same ones sooner. A `start` that comes first stays.
fn simpler_inputs(inputs: &Inputs) -> impl Iterator<Item = Inputs> {
    let first = usize::from(matches!(inputs.first(), Some((Input::Start, _))));
    let time = |at: usize| inputs[at].1.as_millis();
    let wait = move |at: usize| time(at).saturating_sub(at.checked_sub(1).map_or(0, time));
    // Takes out `count` inputs from `at`, and moves those after them `sooner`.
    let changed = move |at: usize, count: usize, sooner: u64| {
        let moved = |(input, time): &(Input, HostTime)| {
            (input.clone(), time.as_millis().saturating_sub(sooner).into())
        };
        inputs[..at].iter().cloned().chain(inputs[at + count..].iter().map(moved)).collect()
    };
    let cut_short = (first..inputs.len()).map(move |end| inputs[..end].into());
    let thinned = (first..inputs.len()).flat_map(move |at| {
        // A pause goes with its resume, and a press with its undo, so two may go at once.
        let counts = (1..=3).filter(move |count| at + count < inputs.len());
        counts.flat_map(move |count| {
            [0, (at..at + count).map(wait).sum()].map(|sooner| changed(at, count, sooner))
        })
    });
    let hurried = (0..inputs.len()).flat_map(move |at| {
        let waits = iter::once(0).chain(shorter(wait(at)));
        waits.map(move |less| changed(at, 0, wait(at) - less))
    });
    cut_short.chain(thinned).chain(hurried)
}

/// Whole numbers of beats that are less than `time`.
fn shorter(time: u64) -> impl Iterator<Item = u64> {
    let beats = time.saturating_sub(1) / BEAT;
    [1, beats / 2, beats].into_iter().map(|it| it * BEAT).filter(move |it| (1..time).contains(it))
}

/// `data` after each single change to its JSON, or `None` where that is no longer valid.
fn simpler<T: Serialize + DeserializeOwned>(data: &T) -> impl Iterator<Item = Option<T>> {
    let json = serde_json::to_value(data).unwrap_or_default();
    let mut changes = Vec::new();
    list_changes(&json, "", &mut changes);
    changes.into_iter().map(move |(pointer, value)| {
        let mut json = json.clone();
        *json.pointer_mut(&pointer)? = value;
        T::deserialize(json).ok()
    })
}

/// Adds each simpler value for `json`, which is at `pointer`, and then for all that is inside it.
fn list_changes(json: &Value, pointer: &str, changes: &mut Vec<(String, Value)>) {
    let mut offer = |value: Value| changes.push((pointer.into(), value));
    match json {
        Value::Array(entries) => {
            (0..entries.len())
                .for_each(|at| offer([&entries[..at], &entries[at + 1..]].concat().into()));
            for (at, entry) in entries.iter().enumerate() {
                list_changes(entry, &format!("{pointer}/{at}"), changes);
            }
        }
        Value::Object(fields) => {
            // A child takes the place of its loop, but a step never that of the only outermost loop.
            let children = json["loop"]["body"].as_array().into_iter().flatten();
            let may_rise = |it: &&Value| pointer != "/statements/0" || it.get("loop").is_some();
            children.filter(may_rise).cloned().for_each(&mut offer);
            let set = fields.iter().filter(|(_, it)| !is_blank(it));
            // Intervals with no count are a feature of their own.
            for (name, _) in set.clone().filter(|(name, _)| *name != "count") {
                offer(
                    fields.iter().filter(|it| it.0 != name).map(|(a, b)| (a, b.clone())).collect(),
                );
            }
            set.for_each(|(name, it)| list_changes(it, &format!("{pointer}/{name}"), changes));
        }
        _ => match json.as_u64() {
            Some(time @ 1000..) => shorter(time).for_each(|it| offer(it.into())),
            Some(count @ 2..) => {
                [1, count / 2, count - 1].into_iter().for_each(|it| offer(it.into()))
            }
            _ => {}
        },
    }
}

fn is_blank(json: &Value) -> bool {
    json.is_null() || *json == false || json.as_array().is_some_and(Vec::is_empty)
}
