//! The replies to a case: the one that a command gave, and the right one.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use wodloop::strategies::Case;
use wodloop::{Event, Runtime, Step};

use crate::json;

/// What a command replied.
#[derive(Debug)]
pub struct Reply {
    pub steps: Vec<BriefStep>,
    /// All that it gave, `steps` included.
    pub fields: Map<String, Value>,
}

/// The fields of a step that are always compared. One that is missing is null.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, expecting = "a step as an object")]
pub struct BriefStep {
    start_ms: Value,
    end_ms: Value,
    #[serde(deserialize_with = "none_if_null")]
    movements: Vec<BriefMovement>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, expecting = "a movement as an object")]
struct BriefMovement {
    name: Value,
    reps: Value,
}

fn none_if_null<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<BriefMovement>, D::Error> {
    Option::deserialize(list).map(Option::unwrap_or_default)
}

impl Reply {
    /// Reads a line, or says what it lacks.
    pub fn read(line: &[u8]) -> Result<Self, String> {
        let mut fields: Map<String, Value> =
            serde_json::from_slice(line).map_err(|it| format!("is not one JSON object ({it})"))?;
        fields.retain(|name, value| !(value.is_null() && ["loops", "error"].contains(&&**name)));
        let steps = fields.get("steps").ok_or("has no `steps`")?;
        let steps = Vec::deserialize(steps).map_err(|it| format!("has wrong `steps` ({it})"))?;
        Ok(Self { steps, fields })
    }
}

impl From<Step> for BriefStep {
    fn from(step: Step) -> Self {
        let movements = step.movements.into_iter();
        Self {
            start_ms: step.start_ms.as_millis().into(),
            end_ms: step.end_ms.map(|it| it.as_millis()).into(),
            movements: movements
                .map(|it| BriefMovement { name: it.name.into(), reps: it.reps.into() })
                .collect(),
        }
    }
}

/// A case as this engine ran it, which gives the right reply.
pub struct Played {
    pub runtime: Runtime,
    events: Vec<Event>,
    /// For each input, the `[index, position, rounds]` of each loop afterwards.
    pub loops: Vec<Vec<[u64; 3]>>,
}

#[derive(Serialize)]
struct WithLoops<'a, Run> {
    #[serde(flatten)]
    run: Run,
    loops: &'a [Vec<[u64; 3]>],
}

impl Played {
    pub fn new(case: &Case) -> Self {
        let (mut runtime, mut events) = (case.runtime(), Vec::new());
        let loops = Vec::from_iter(case.inputs.iter().map(|(input, now)| {
            runtime.handle(input.clone(), *now, &mut events);
            let loops = runtime.view().blocks.into_iter().filter_map(|it| it.loop_state);
            loops.map(|it| [it.index, it.position.into(), it.rounds.into()]).collect()
        }));
        Self { runtime, events, loops }
    }

    pub fn brief_steps(&self) -> Vec<BriefStep> {
        self.runtime.history().steps().map(BriefStep::from).collect()
    }

    /// The reply with only `loops` and what is always compared.
    pub fn brief(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Brief {
            steps: Vec<BriefStep>,
        }
        WithLoops { run: Brief { steps: self.brief_steps() }, loops: &self.loops }
    }

    /// The reply with every field.
    pub fn whole(&self) -> impl Serialize {
        WithLoops { run: json::run(&self.runtime, &self.events, &[]), loops: &self.loops }
    }
}
