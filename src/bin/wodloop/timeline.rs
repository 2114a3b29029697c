//! The flags that shape a run's time: changeovers, cues and the class clock.

use std::io::{self, Write as _};

use wodloop::{Millis, Options, Program, limits};

use crate::inputs;
use crate::words::waits_for_a_press;

#[derive(Debug, clap::Args)]
pub struct TimelineArgs {
    /// Rest so long before each section but the first
    #[arg(long, value_name = "SECONDS", value_parser = length)]
    changeover: Option<Millis>,
    /// Add a cue halfway through each timer, or when it has so many seconds left
    #[arg(long, value_name = "halfway|SECONDS", value_parser = cue)]
    cue: Vec<ExtraCue>,
    /// Run a class with nobody pressing: sections keep their planned times, and a Death by goes on
    #[arg(long)]
    class_clock: bool,
}

#[derive(Clone, Copy, Debug)]
enum ExtraCue {
    Halfway,
    Warning(Millis),
}

impl TimelineArgs {
    /// `options` with these flags. It warns if a class clock cannot run `program` by itself.
    pub fn add_to(&self, mut options: Options, program: &Program) -> Options {
        (options.changeover_ms, options.class_clock) = (self.changeover, self.class_clock);
        let plan = self.class_clock.then(|| program.plan(&options));
        for fault in plan.iter().flat_map(|plan| waits_for_a_press(plan, &options)) {
            let help = "give it a cap, or a planned time in its heading, as in `Strength (15 min)`";
            _ = writeln!(io::stderr(), "warning[no-end]: {fault}\n  help: {help}");
        }
        self.cue.iter().fold(options, |options, cue| match *cue {
            ExtraCue::Halfway => options.with_halfway_cue(),
            ExtraCue::Warning(left) => options.with_warning_cue(left),
        })
    }
}

fn length(seconds: &str) -> Result<Millis, String> {
    let millis = inputs::millis(seconds).ok().and_then(|it| u32::try_from(it).ok());
    let is_a_length = |it: &Millis| (limits::SHORTEST_TIME..=limits::LONGEST_TIME).contains(it);
    let length = millis.map(Millis::from_millis).filter(is_a_length);
    length.ok_or("expected a number of seconds, from 1 up to 7 days".into())
}

fn cue(text: &str) -> Result<ExtraCue, String> {
    if text.eq_ignore_ascii_case("halfway") {
        return Ok(ExtraCue::Halfway);
    }
    length(text).map(ExtraCue::Warning).map_err(|why| why + ", or `halfway`")
}
