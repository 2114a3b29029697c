//! Makes a failing case smaller, by taking pieces out of the case itself.
//!
//! proptest shrinks each random choice once, and cannot put an inner loop in the place of an outer.

use core::iter;
use core::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::case::Case;
use super::values::BEAT_MS;
use crate::{HostTime, Input};

type Inputs = Vec<(Input, HostTime)>;

const BEAT: u64 = BEAT_MS as u64;

impl Case {
    /// A case that still `fails`, and from which no single input, statement or setting can go.
    ///
    /// Nothing is added, so it keeps to the loops, features and inputs of this case's shape. It may
    /// have another kind of score.
    #[must_use]
    pub fn shrunk(mut self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        let may_tick = self.inputs.iter().any(|it| it.0 == Input::Tick);
        loop {
            // After a success the search goes on from the same place, and then once more from the start.
            let mut from = 0;
            loop {
                let found = (self.simpler(may_tick).enumerate().skip(from))
                    .find_map(|(at, it)| Some((at, it.filter(&mut fails)?)));
                match found {
                    Some(smaller) => (from, self) = smaller,
                    None if from == 0 => break,
                    None => from = 0,
                }
            }
            let Some(smaller) = self.shorter_in_both().find(&mut fails) else { return self };
            self = smaller;
        }
    }

    /// The case after each single change, or `None` where that makes no valid other case.
    fn simpler(&self, may_tick: bool) -> impl Iterator<Item = Option<Self>> {
        let ticks = with_a_tick(&self.inputs).filter(move |_| may_tick);
        let inputs = fewer(&self.inputs).chain(sooner(&self.inputs)).chain(ticks);
        let inputs = inputs.map(|inputs| Some(Self { inputs, ..self.clone() }));
        let programs = simpler(&self.program).map(|it| Some(Self { program: it?, ..self.clone() }));
        let options = simpler(&self.options).map(|it| Some(Self { options: it?, ..self.clone() }));
        let all = inputs.chain(programs).chain(options);
        all.map(move |it| it.map(Self::with_choices_on_offer).filter(|it| it != self))
    }

    /// The case with a shorter script and fewer inputs at once, since a step and the press that
    /// gets past it can often only go together.
    fn shorter_in_both(&self) -> impl Iterator<Item = Self> {
        let length = self.program.to_string().len();
        let programs =
            simpler(&self.program).flatten().filter(move |it| it.to_string().len() < length);
        programs.flat_map(move |program| {
            fewer(&self.inputs).map(move |inputs| {
                Self::new(program.clone(), self.options.clone(), inputs).with_choices_on_offer()
            })
        })
    }
}

/// The positions of the inputs that may go or change, which are all but a `start` that comes first.
fn loose(inputs: &Inputs) -> Range<usize> {
    usize::from(matches!(inputs.first(), Some((Input::Start, _))))..inputs.len()
}

/// The time before the input `at` that position, since the one before it.
fn wait(inputs: &Inputs, at: usize) -> u64 {
    let time = |at: usize| inputs[at].1.as_millis();
    time(at).saturating_sub(at.checked_sub(1).map_or(0, time))
}

/// `inputs` less those in the `gap`, and with those after it `earlier` by so many milliseconds.
fn closed(inputs: &Inputs, gap: Range<usize>, earlier: u64) -> Inputs {
    let after = inputs[gap.end..].iter();
    let after =
        after.map(|(input, at)| (input.clone(), at.as_millis().saturating_sub(earlier).into()));
    inputs[..gap.start].iter().cloned().chain(after).collect()
}

/// `inputs` cut short, or less a few in a row, such as a press and its undo.
fn fewer(inputs: &Inputs) -> impl Iterator<Item = Inputs> {
    let cut_short = loose(inputs).map(|end| inputs[..end].into());
    let gaps = loose(inputs).flat_map(|at| (at + 1..inputs.len()).take(3).map(move |end| at..end));
    cut_short.chain(gaps.flat_map(|gap| {
        let waits = gap.clone().map(|at| wait(inputs, at)).sum();
        [0, waits].map(|earlier| closed(inputs, gap.clone(), earlier))
    }))
}

/// `inputs` with a shorter wait before one of them.
fn sooner(inputs: &Inputs) -> impl Iterator<Item = Inputs> {
    (0..inputs.len()).flat_map(move |at| {
        let wait = wait(inputs, at);
        iter::once(0).chain(shorter(wait)).map(move |less| closed(inputs, at..at, wait - less))
    })
}

/// `inputs` with a tick in the place of one, which shows that only its time matters.
fn with_a_tick(inputs: &Inputs) -> impl Iterator<Item = Inputs> {
    loose(inputs)
        .map(|at| [&inputs[..at], &[(Input::Tick, inputs[at].1)], &inputs[at + 1..]].concat())
}

/// Whole numbers of beats that are less than `time`.
fn shorter(time: u64) -> impl Iterator<Item = u64> {
    let beats = time.saturating_sub(1) / BEAT;
    [1, beats / 2, beats - beats / 8]
        .into_iter()
        .map(|it| it * BEAT)
        .filter(move |it| (1..time).contains(it))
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
            // Intervals with no count, and a sequence that is no section, are features of their own.
            for (name, _) in set.clone().filter(|(name, _)| *name != "count" && *name != "section")
            {
                offer(
                    fields.iter().filter(|it| it.0 != name).map(|(a, b)| (a, b.clone())).collect(),
                );
            }
            set.for_each(|(name, it)| list_changes(it, &format!("{pointer}/{name}"), changes));
        }
        _ => match json.as_u64() {
            // A time under one beat is easier to read as one.
            Some(1000..BEAT) => offer(BEAT.into()),
            Some(time @ BEAT..) => shorter(time).for_each(|it| offer(it.into())),
            Some(count @ 2..) => {
                [1, count / 2, count - 1 - count / 8].into_iter().for_each(|it| offer(it.into()))
            }
            _ => {}
        },
    }
}

fn is_blank(json: &Value) -> bool {
    json.is_null() || *json == false || json.as_array().is_some_and(Vec::is_empty)
}
