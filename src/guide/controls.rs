//! What a timer's big button and its undo say, found by trying each on a copy of the run.

use alloc::format;
use alloc::string::String;

use serde::Serialize;

use super::{lines, press};
use crate::runtime::protocol::Moment;
use crate::runtime::{Input, Runtime, Status};
use crate::score::Contest;

/// For so long after a press has ended a part, the next part offers to take it back.
const NOT_DONE_MS: Moment = 10_000;

/// The words on a timer's buttons. A later release may change them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Controls {
    /// What the [big button](super::Board::press) does, such as `Round done` or `Finish workout`.
    pub press: Option<String>,
    /// What [`Input::Undo`] would do, such as `Undo: Round done`. If the latest press was in an
    /// earlier part, this is `Not done yet` for ten seconds and then absent. While it is absent, a
    /// timer should offer no undo.
    pub undo: Option<String>,
    /// The part that is under way, from 1, which is also the number of its score.
    pub part: u32,
}

impl Runtime {
    /// What to write on the big button and on undo. Read it after each input that applies, and
    /// about once a second.
    ///
    /// ```
    /// use wodloop::{Input, Options, Runtime};
    ///
    /// let program = wodloop::parse("(2) 5 Pullups, 10 Pushups")?.program;
    /// let mut runtime = Runtime::new(program, Options::default());
    /// runtime.handle(Input::Start, 0, &mut ());
    /// runtime.handle(Input::Next, 9000, &mut ());
    /// assert_eq!(runtime.controls().press.unwrap(), "Finish workout");
    /// assert_eq!(runtime.controls().undo.unwrap(), "Undo: 5 Pullups");
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn controls(&self) -> Controls {
        let press = press::main(self, &Contest::all(self.resolved()));
        Controls {
            press: press.map(|it| self.name_of_press(it)),
            undo: self.name_of_undo(),
            part: self.open_part() + 1,
        }
    }

    fn name_of_press(&self, press: Input) -> String {
        let (scene, after) = (self.scene(), self.after(&press));
        let is_leaving_part = press == Input::FinishPart || after.open_part() != self.open_part();
        String::from(match scene.section_label() {
            _ if self.status() == Status::Ready => "Start now",
            _ if self.status() == Status::Paused => "Resume",
            _ if after.status().is_over() => "Finish workout",
            _ if scene.step().is_some_and(|it| it.node().is_rest()) => "Skip rest",
            _ if scene.interrupt().is_some() && after.scene().interrupt().is_none() => {
                "Done, carry on"
            }
            Some(label) if after.scene().section_label() != Some(label) => {
                return format!("Finish {label}");
            }
            _ if is_leaving_part => "Finish this part",
            _ if press == Input::FinishRound => "Round done",
            _ if after.scene().step().is_none() => "Done",
            _ => "Next",
        })
    }

    fn name_of_undo(&self) -> Option<String> {
        let (before, press, age) =
            self.before_latest_press().filter(|_| !self.status().is_over())?;
        if before.open_part() != self.open_part() {
            // Undo would drop anything that has been reported since.
            return (age? < NOT_DONE_MS).then(|| "Not done yet".into());
        }
        let step = before.scene().step().map(lines::in_one_line);
        let what = match press {
            Input::Next => step.as_deref()?,
            Input::FinishRound => "Round done",
            Input::FinishPart => "All done",
            Input::SkipPart | Input::Stop => "Skip",
            Input::Penalty => "Penalty",
            Input::Extend(..0) => "Less time",
            Input::Extend(_) => "More time",
            Input::AddRound => "One more round",
            Input::DropRound => "One round fewer",
            Input::Back => "Go back",
            _ => "Finisher",
        };
        Some(format!("Undo: {what}"))
    }
}
