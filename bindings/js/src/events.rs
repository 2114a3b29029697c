//! Hands events to ts/events.ts.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wodloop::{Ending, Event, EventKind};

use crate::Thrown;
use crate::values::write;

#[wasm_bindgen]
extern "C" {
    pub type Events;

    #[wasm_bindgen(method)]
    fn add(events: &Events, event: JsValue);

    #[wasm_bindgen(method, js_name = addStepStarted)]
    fn add_step_started(events: &Events, at_ms: u32, block_id: u32, step: u32);

    #[wasm_bindgen(method, js_name = addBlockDone)]
    fn add_block_done(events: &Events, at_ms: u32, block_id: u32);

    #[wasm_bindgen(method, js_name = addRoundsChanged)]
    fn add_rounds_changed(events: &Events, at_ms: u32, block_id: u32, round: u32, of: Option<u32>);

    #[wasm_bindgen(method, js_name = addTimerTick)]
    fn add_timer_tick(events: &Events, at_ms: u32, remaining_ms: Option<u32>);

    #[wasm_bindgen(method, setter)]
    pub fn set_omitted(events: &Events, count: usize);
}

impl Events {
    /// Those of nearly every press and tick cross as bare numbers, which is several times faster.
    pub fn push(&self, event: Event) -> Thrown<()> {
        let at_ms = event.at_ms.as_millis();
        match event.kind {
            EventKind::StepStarted { block_id, step, .. } => {
                self.add_step_started(at_ms, block_id, step);
            }
            EventKind::BlockComplete { block_id, ended: Ending::Done, .. } => {
                self.add_block_done(at_ms, block_id);
            }
            EventKind::RoundsChanged { block_id, round, total_rounds, .. } => {
                self.add_rounds_changed(at_ms, block_id, round, total_rounds);
            }
            EventKind::TimerTick { remaining_ms, .. } => {
                self.add_timer_tick(at_ms, remaining_ms.map(|it| it.as_millis()));
            }
            _ => self.add(write(&event)?),
        }
        Ok(())
    }
}
