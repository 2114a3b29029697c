//! One run. Numbers are whole, finite and not negative by the time that they get here.

use alloc::vec::Vec;
use core::time::Duration;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wodloop::{Input, Outcome, Runtime, SharedInput};

use crate::events::Events;
use crate::frame::Frame;
use crate::latest::Latest;
use crate::values::{read, refused, write};
use crate::{Json, Thrown, either, with_options};

#[wasm_bindgen]
pub struct Engine(Runtime);

impl Engine {
    /// Handles `input`, or merges it if it has the id and the time that it is `shared` with.
    fn apply(
        &mut self,
        input: Input,
        shared: Option<(u64, u64)>,
        now: f64,
        most: f64,
        events: &Events,
    ) -> Json {
        let mut latest = Latest::new(most as usize);
        let outcome = match shared {
            None => self.0.handle(input, now as u64, &mut latest),
            Some((id, at)) => {
                self.0.merge(SharedInput::new(id, at, input), now as u64, &mut latest)
            }
        };
        while let Some(event) = latest.events.pop_front() {
            events.push(event)?;
        }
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
    pub fn new(program: &[u8], options: &[u8]) -> Thrown<Self> {
        let (program, options) = with_options(program, options)?;
        Ok(Self(Runtime::new(program, options)))
    }

    pub fn restore(saved: &[u8]) -> Thrown<Self> {
        Ok(Self(Runtime::restore(read(saved)?).map_err(refused)?))
    }

    pub fn restore_after(saved: &[u8], now: f64, away: f64) -> Thrown<Self> {
        let run =
            Runtime::restore_after(read(saved)?, now as u64, Duration::from_millis(away as u64));
        Ok(Self(run.map_err(refused)?))
    }

    pub fn follow_clock(&mut self, unix_time: f64, uptime: f64) -> bool {
        self.0.follow_clock(unix_time as u64, uptime as u64)
    }

    /// Gives why the input was ignored, or null, and adds the latest `most` events to `events`.
    pub fn handle(&mut self, input: &[u8], now: f64, most: f64, events: &Events) -> Json {
        self.apply(read(input)?, None, now, most, events)
    }

    pub fn next(&mut self, step: Option<u32>, now: f64, most: f64, events: &Events) -> Json {
        self.apply(step.map_or(Input::Next, Input::NextFor), None, now, most, events)
    }

    pub fn tick(&mut self, now: f64, most: f64, events: &Events) -> Json {
        self.apply(Input::Tick, None, now, most, events)
    }

    pub fn merge(
        &mut self,
        id: f64,
        at: f64,
        input: &[u8],
        now: f64,
        most: f64,
        events: &Events,
    ) -> Json {
        self.apply(read(input)?, Some((id as u64, at as u64)), now, most, events)
    }

    pub fn status(&self) -> Json {
        write(&self.0.status())
    }

    pub fn frame(&self) -> Json {
        write(&Frame::from(self.0.frame()))
    }

    pub fn view(&self) -> Json {
        write(&self.0.view())
    }

    pub fn board(&self) -> Json {
        write(&self.0.board())
    }

    pub fn controls(&self) -> Json {
        write(&self.0.controls())
    }

    pub fn questions(&self) -> Json {
        write(&self.0.questions())
    }

    /// Gives why the answer is refused, or null.
    pub fn answer(&mut self, question: &[u8], text: &str) -> Json {
        write(&self.0.answer(&read(question)?, text).err())
    }

    pub fn reopen(&mut self, now: f64) -> bool {
        self.0.reopen(now as u64, &mut ())
    }

    pub fn can_reopen(&self, now: f64) -> bool {
        self.0.can_reopen(now as u64)
    }

    pub fn next_deadline(&self) -> Option<f64> {
        self.0.next_deadline().map(|time| time.as_millis() as f64)
    }

    pub fn cues(&self, limit: f64) -> Json {
        write(&self.0.spoken_cues().take(limit as usize).collect::<Vec<_>>())
    }

    pub fn step_count(&self) -> usize {
        self.0.history().steps().len()
    }

    pub fn record_count(&self) -> usize {
        self.0.history().records().len()
    }

    /// Positions are from 0, and `end` is not among them.
    pub fn steps(&self, start: u32, end: u32) -> Json {
        write(&Vec::from_iter((start + 1..=end).map_while(|it| self.0.history().step(it))))
    }

    pub fn records(&self, start: u32, end: u32) -> Json {
        write(&Vec::from_iter((start + 1..=end).map_while(|it| self.0.history().record(it))))
    }

    pub fn spans(&self) -> Json {
        write(&self.0.history().spans())
    }

    pub fn scores(&self, most_splits: f64) -> Json {
        let mut scores = self.0.scores();
        for score in &mut scores {
            score.splits.drain(..score.splits.len().saturating_sub(most_splits as usize));
        }
        write(&scores)
    }

    pub fn work_keys(&self) -> Json {
        write(&self.0.work_keys())
    }

    pub fn totals(&self) -> Json {
        write(&self.0.totals())
    }

    pub fn enter_score(&mut self, part: Option<f64>, text: &str) -> Json {
        either(self.0.enter_score(text, part.map(|it| it as u32)))
    }

    pub fn clear_score(&mut self, part: Option<f64>) -> bool {
        self.0.clear_score(part.map(|it| it as u32))
    }

    pub fn program(&self) -> Json {
        write(self.0.program())
    }

    pub fn options(&self) -> Json {
        write(self.0.options())
    }

    pub fn save(&self) -> Json {
        write(&self.0.save())
    }
}
