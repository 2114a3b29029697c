//! Prints a plan or a run as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use wodloop::{
    Diagnostic, Event, Level, Millis, Parsed, Plan, Runtime, Score, SpokenCue, StatementSpan,
    Status, TimerSpan, Total,
};

use crate::printable::PrintableJson;

const MOST_CUES: usize = 256;

pub fn pretty(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(PrintableJson(&mut *out), value)?;
    writeln!(out)
}

/// `value` on one line, as JSON Lines has it.
pub fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("all that is printed has keys of text");
    line.push(b'\n');
    line
}

pub fn plan(
    plan: &Plan,
    levels: &[Level],
    Parsed { warnings: diagnostics, spans, .. }: &Parsed,
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Planned<'a> {
        levels: &'a [Level],
        #[serde(flatten)]
        plan: &'a Plan,
        spans: Vec<StatementSpan>,
        diagnostics: &'a [Diagnostic],
    }
    pretty(&Planned { levels, plan, spans: spans.all(), diagnostics }, out)
}

/// A list that is made while it is written, since a run may have a million steps.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Run<'a, Steps, Records> {
    status: Status,
    elapsed_ms: Millis,
    time_left_ms: Option<Millis>,
    steps: Steps,
    events: &'a [Event],
    records: Records,
    spans: Vec<TimerSpan>,
    scores: Vec<Score>,
    totals: Vec<Total>,
    cues: Vec<SpokenCue>,
    diagnostics: &'a [Diagnostic],
}

/// What `simulate --json` prints.
pub fn run<'a>(
    runtime: &'a Runtime,
    events: &'a [Event],
    diagnostics: &'a [Diagnostic],
) -> impl Serialize {
    Run {
        status: runtime.status(),
        elapsed_ms: runtime.elapsed(),
        time_left_ms: runtime.view().time_left_ms,
        steps: Lazy(|| runtime.history().steps()),
        events,
        records: Lazy(|| runtime.history().records()),
        spans: runtime.history().spans(),
        scores: runtime.scores(),
        totals: runtime.totals(),
        cues: runtime.spoken_cues().take(MOST_CUES).collect(),
        diagnostics,
    }
}
