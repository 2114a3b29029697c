//! The engine for JavaScript. Values cross in the shape of their JSON, and ts/api.ts types them.

mod incoming;
mod positions;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use wodloop::{
    Diagnostic, Event, Ignored, Length, Load, Outcome, Program, Record, Runtime, Score, Step,
};

use crate::incoming::Incoming;
use crate::positions::Positions;

/// Smaller than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Json = Result<JsValue, JsError>;

fn write(value: &impl Serialize) -> Json {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(T::deserialize(Incoming::new(value))?)
}

#[wasm_bindgen]
pub fn parse(text: &str) -> Json {
    let (program, mut diagnostics): (Option<Program>, Vec<Diagnostic>) = match wodloop::parse(text)
    {
        Ok(parsed) => (Some(parsed.program), parsed.warnings),
        Err(error) => (None, error.diagnostics),
    };
    let positions = Positions::of(text);
    diagnostics.iter_mut().for_each(|diagnostic| positions.convert_diagnostic(diagnostic));
    write(&(program, diagnostics))
}

#[wasm_bindgen]
pub fn highlight(text: &str) -> Json {
    let (positions, mut highlights) = (Positions::of(text), wodloop::highlight(text));
    highlights.iter_mut().for_each(|highlight| positions.convert(&mut highlight.span));
    write(&highlights)
}

#[wasm_bindgen]
pub fn format(program: JsValue) -> Result<String, JsError> {
    Ok(read::<Program>(program)?.to_string())
}

#[wasm_bindgen]
pub fn choices(program: JsValue) -> Json {
    let texts = |options: Vec<_>| options.iter().map(ToString::to_string).collect();
    write(&read::<Program>(program)?.choices().into_iter().map(texts).collect::<Vec<Vec<String>>>())
}

#[wasm_bindgen]
pub fn rank(first: JsValue, second: JsValue) -> Result<i8, JsError> {
    Ok(read::<Score>(first)?.rank(&read(second)?) as i8)
}

#[wasm_bindgen]
pub fn parse_load(text: &str) -> Json {
    write(&text.parse::<Load>()?)
}

#[wasm_bindgen]
pub fn parse_length(text: &str) -> Json {
    write(&text.parse::<Length>()?)
}

/// Times are whole, finite and not negative by the time that they get here.
#[wasm_bindgen]
pub struct Engine(Runtime);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(program: JsValue, options: JsValue) -> Result<Self, JsError> {
        Ok(Self(Runtime::new(read(program)?, read(options)?)))
    }

    pub fn restore(saved: JsValue) -> Result<Self, JsError> {
        Ok(Self(Runtime::restore(read(saved)?)?))
    }

    pub fn restore_after(saved: JsValue, now: f64, away: f64) -> Result<Self, JsError> {
        let away = Duration::from_millis(away as u64);
        Ok(Self(Runtime::restore_after(read(saved)?, now as u64, away)?))
    }

    pub fn handle(&mut self, input: JsValue, now: f64) -> Json {
        let mut events: Vec<Event> = Vec::new();
        let ignored: Option<Ignored> = match self.0.handle(read(input)?, now as u64, &mut events) {
            Outcome::Applied => None,
            Outcome::Ignored(reason) => Some(reason),
        };
        // Apart, their field names cross as cached strings. Flattened, each is decoded anew.
        let apart: Vec<_> = events.iter().map(|event| (event.at_ms, &event.kind)).collect();
        write(&(ignored, apart))
    }

    pub fn status(&self) -> Json {
        write(&self.0.status())
    }

    pub fn view(&self) -> Json {
        write(&self.0.view())
    }

    pub fn next_deadline(&self) -> Option<f64> {
        self.0.next_deadline().map(|time| time.as_millis() as f64)
    }

    pub fn cues(&self, limit: f64) -> Json {
        write(&self.0.cues().take(limit as usize).collect::<Vec<_>>())
    }

    pub fn history(&self) -> Json {
        let history = self.0.history();
        write(&(history.steps().collect::<Vec<Step>>(), history.records().collect::<Vec<Record>>()))
    }

    pub fn scores(&self) -> Json {
        write(&self.0.scores())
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
