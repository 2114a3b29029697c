//! One run. Numbers are whole, finite and not negative by the time that they get here.

use std::cell::{Ref, RefCell};
use std::time::Duration;

use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use wodloop::{Input, Outcome, Runtime};

use crate::events::Events;
use crate::latest::Latest;
use crate::{Json, Thrown, either, read, write};

/// The run is borrowed only once an input has been read, since a getter in that may use the run.
#[wasm_bindgen]
pub struct Engine(RefCell<Runtime>);

impl Engine {
    fn run(&self) -> Ref<'_, Runtime> {
        self.0.borrow()
    }

    fn apply(&self, input: Input, now: f64, most: f64, events: &Events) -> Json {
        let mut latest = Latest::new(most as usize);
        let outcome = self.0.borrow_mut().handle(input, now as u64, &mut latest);
        latest.events.into_iter().try_for_each(|event| events.push(event))?;
        events.set_omitted(latest.omitted);
        match outcome {
            Outcome::Applied => Ok(JsValue::NULL),
            Outcome::Ignored(reason) => write(&reason),
        }
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(program: JsValue, options: JsValue) -> Thrown<Self> {
        Ok(Self(Runtime::new(read(program)?, read(options)?).into()))
    }

    pub fn restore(saved: JsValue) -> Thrown<Self> {
        Ok(Self(Runtime::restore(read(saved)?).map_err(JsError::from)?.into()))
    }

    pub fn restore_after(saved: JsValue, now: f64, away: f64) -> Thrown<Self> {
        let run =
            Runtime::restore_after(read(saved)?, now as u64, Duration::from_millis(away as u64));
        Ok(Self(run.map_err(JsError::from)?.into()))
    }

    pub fn follow_clock(&self, unix_time: f64, uptime: f64) -> bool {
        self.0.borrow_mut().follow_clock(unix_time as u64, uptime as u64)
    }

    /// Gives why the input was ignored, or null, and adds the latest `most` events to `events`.
    pub fn handle(&self, input: JsValue, now: f64, most: f64, events: &Events) -> Json {
        self.apply(read(input)?, now, most, events)
    }

    pub fn next(&self, step: Option<u32>, now: f64, most: f64, events: &Events) -> Json {
        self.apply(step.map_or(Input::Next, Input::NextFor), now, most, events)
    }

    pub fn tick(&self, now: f64, most: f64, events: &Events) -> Json {
        self.apply(Input::Tick, now, most, events)
    }

    pub fn status(&self) -> Json {
        write(&self.run().status())
    }

    pub fn view(&self) -> Json {
        write(&self.run().view())
    }

    pub fn board(&self) -> Json {
        write(&self.run().board())
    }

    pub fn questions(&self) -> Json {
        write(&self.run().questions())
    }

    /// Gives why the answer is refused, or null.
    pub fn answer(&self, question: JsValue, text: &str) -> Json {
        let question = read(question)?;
        let refusal = self.0.borrow_mut().answer(&question, text).err();
        write(&refusal)
    }

    pub fn carry_load(&self) -> bool {
        self.0.borrow_mut().carry_load()
    }

    pub fn reopen(&self, now: f64) -> bool {
        self.0.borrow_mut().reopen(now as u64, &mut ())
    }

    pub fn can_reopen(&self, now: f64) -> bool {
        self.run().can_reopen(now as u64)
    }

    pub fn next_deadline(&self) -> Option<f64> {
        self.run().next_deadline().map(|time| time.as_millis() as f64)
    }

    pub fn cues(&self, limit: f64) -> Json {
        write(&self.run().cues().take(limit as usize).collect::<Vec<_>>())
    }

    pub fn step_count(&self) -> usize {
        self.run().history().steps().len()
    }

    pub fn record_count(&self) -> usize {
        self.run().history().records().len()
    }

    /// Positions are from 0, and `end` is not among them.
    pub fn steps(&self, start: u32, end: u32) -> Json {
        write(&Vec::from_iter((start + 1..=end).map_while(|it| self.run().history().step(it))))
    }

    pub fn records(&self, start: u32, end: u32) -> Json {
        write(&Vec::from_iter((start + 1..=end).map_while(|it| self.run().history().record(it))))
    }

    pub fn spans(&self) -> Json {
        write(&self.run().history().spans())
    }

    pub fn scores(&self, most_splits: f64) -> Json {
        let mut scores = self.run().scores();
        for score in &mut scores {
            score.splits.drain(..score.splits.len().saturating_sub(most_splits as usize));
        }
        write(&scores)
    }

    pub fn totals(&self) -> Json {
        write(&self.run().totals())
    }

    pub fn enter_score(&self, part: Option<f64>, text: &str) -> Json {
        either(self.0.borrow_mut().enter_score(part.map(|it| it as u32), text))
    }

    pub fn clear_score(&self, part: Option<f64>) -> bool {
        self.0.borrow_mut().clear_score(part.map(|it| it as u32))
    }

    pub fn program(&self) -> Json {
        write(self.run().program())
    }

    pub fn options(&self) -> Json {
        write(self.run().options())
    }

    pub fn save(&self) -> Json {
        write(&self.run().save())
    }
}
