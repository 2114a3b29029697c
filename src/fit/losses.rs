//! The warnings for what a FIT file leaves out or approximates.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::FitWarning;
use super::file::cut;

/// Enough to know a step or a loop by.
const SUBJECT_BYTES: usize = 80;

/// Defines the losses from rows of `Name, code: words`.
macro_rules! losses {
    ($($name:ident, $code:literal: $words:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Loss { $($name,)* }

        impl Loss {
            fn code_and_words(self) -> (&'static str, &'static str) {
                match self { $(Self::$name => ($code, $words),)* }
            }
        }
    };
}

losses! {
    Cap, "cap": "FIT has no cap, so the watch will not stop at it";
    Interrupt, "interrupt": "FIT cannot break into a step, so this is only a note on the first one";
    Continues, "continues": "the watch starts this AMRAP at its first step";
    Team, "team": "FIT has no teams, so all the work is one athlete's";
    ClassDay, "class-day": "the watch runs the workout as written, with no changeover or class clock";
    NoEnd, "no-end": "FIT needs a last round, so only the first rounds are written";
    Merged, "merged": "these share one timed step, which shows them as text";
    AnyOrder, "any-order": "the watch takes them in the order written";
    Proportion, "proportion": "FIT cannot time it by the work before, so it lasts until the lap button";
    Range, "range": "FIT takes one number, so it has the lowest";
    LoadNeedsMore, "load": "its load is no weight without a max, a bodyweight or a unit, so it is left out";
    Assisted, "load": "FIT has no assistance, so its load is left out";
    TwoImplements, "load": "FIT has one weight, so it has that of one of the two";
    Vest, "load": "a set has no field for a vest, so it is left out";
    TooLarge, "too-large": "an amount is more than FIT can hold, so it is left out";
    BarePace, "target": "its pace does not say for what distance, so it is only text";
    NamedEffort, "target": "the watch cannot guide by a named effort, so it is only text";
    Zone, "target": "its zone does not say of what, and is taken to be one of heart rate";
    ThirdTarget, "target": "FIT holds two targets, each of another kind, so the others are only text";
    Incline, "target": "FIT has no incline to aim for, so it is only text";
    Ramp, "target": "FIT has no ramps, so it is a range from its one end to the other";
    TimedDistance, "distance": "its time ends the step, so its distance is only text";
    Pool, "pool": "the pool is taken to be this long, and in another the watch measures wrongly";
    Text, "text": "its text is longer than a watch keeps, and is cut";
    Sport, "sport": "no movement says what it is, so it is written as running";
    WatchLimit, "steps": "some watches take no more than 50";
    Unfinished, "unfinished": "the run is not over, so the file ends at its latest input";
    Untimed, "untimed": "work with no press of its own is a set with no time";
    Typed, "typed": "it does not tell all that was done, so the sets may be incomplete";
    Total, "typed": "only its total is kept, so each set's share of that goes by the presses, or is equal";
    Splits, "typed": "the presses did not time this work, so it is one lap, with any rests";
    Joined, "joined": "movements of one step are a set each, with equal shares of its time";
    Attempts, "attempts": "a set holds only the best attempt that was made";
    Metrics, "metrics": "the host's readings are left out";
    Laps, "laps": "FIT can number no more, so the last lap holds the rest";
}

/// The warnings of one file, each once.
#[derive(Default)]
pub struct Losses {
    pub warnings: Vec<FitWarning>,
    seen: BTreeSet<FitWarning>,
}

impl Losses {
    pub fn add(&mut self, loss: Loss, subject: &str) {
        let ((code, words), shown) = (loss.code_and_words(), cut(subject, SUBJECT_BYTES));
        let more = if subject.len() > SUBJECT_BYTES { "…" } else { "" };
        let warning = FitWarning { code, message: format!("{shown}{more}: {words}") };
        if self.seen.insert(warning.clone()) {
            // It is about the whole file, and must not be lost among many others.
            let position = if let Loss::WatchLimit = loss { 0 } else { self.warnings.len() };
            self.warnings.insert(position, warning);
        }
    }

    /// As much of `text` as fits in `bytes`.
    pub fn cut(&mut self, text: &str, bytes: usize) -> Box<str> {
        if text.len() > bytes {
            self.add(Loss::Text, text);
        }
        cut(text, bytes)
    }
}
