//! What a timer shows an athlete and asks of them, so that a host needs no rules of its own.

mod answer;
mod controls;
mod lines;
mod loads;
mod press;
mod question;
mod unknowns;

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

pub use self::controls::Controls;
pub use self::lines::{BoardLine, Standing};
pub use self::question::{Question, QuestionKind};
use crate::runtime::{Input, Runtime};
use crate::score::Contest;

/// The work at hand in plain words, for an athlete who may not press between movements.
///
/// It changes only with a press, an answer or a boundary on the clock, so it need not be read for
/// each frame. The words are for people, and a later release may change them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    /// The current part, with the amounts of this round: at most 64 lines around the open step.
    /// Before the start, and in a rest or a wait that ends a round, it is the round to come.
    pub lines: Vec<BoardLine>,
    /// The step that follows the open one.
    pub next: Option<String>,
    /// The input that a timer's one big button sends. There is none while the run waits for the
    /// next interval, or during a timer that cannot be skipped.
    pub press: Option<Input>,
    /// What to ask now: the load of the latest set, and the counts of the latest two stations.
    pub questions: Vec<Question>,
}

impl Runtime {
    /// The lines of the current round, the input for the big button, and the questions to ask now.
    ///
    /// ```
    /// use wodloop::{Input, Options, Runtime};
    ///
    /// let cindy = wodloop::parse("20:00 AMRAP 5 Pullups, 10 Pushups, ? Squats")?.program;
    /// let mut runtime = Runtime::new(cindy, Options::default());
    /// runtime.handle(Input::Start, 0, &mut ());
    /// let lines = runtime.board().lines;
    /// assert!(lines.iter().map(|it| &it.text).eq(["5 Pullups", "10 Pushups", "Max Squats"]));
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn board(&self) -> Board {
        let contests = Contest::all(self.resolved());
        let (lines, next) = lines::with_next(self);
        Board {
            lines,
            next,
            press: press::main(self, &contests),
            questions: unknowns::now(self, &contests),
        }
    }
}
