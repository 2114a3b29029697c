//! The flags that shape a run's time: changeovers, cues and the class clock.

use wodloop::{Millis, Options, limits};

use crate::inputs;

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
    pub fn add_to(&self, mut options: Options) -> Options {
        (options.changeover_ms, options.class_clock) = (self.changeover, self.class_clock);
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
