//! Runs a copy of the engine forward, to find the step that comes next.

use super::driver::Engine;
use crate::program::limits;
use crate::runtime::Status;
use crate::runtime::machines::NEVER;

impl Engine {
    /// Runs on until another step begins, and says whether one did.
    pub fn go_to_next_step(&mut self) -> bool {
        let number = self.ledger.step_count() + 1;
        while self.ledger.step_count() < number && !self.status.is_over() {
            let timer =
                self.stack.step().map(|step| step.block.timers.own().map_or(NEVER, |it| it.end));
            match (self.status, timer) {
                (Status::Ready, _) => self.start(&mut ()),
                (_, Some(NEVER)) if self.press_once(&mut ()).is_err() => return false,
                (_, Some(NEVER)) => {}
                _ => {
                    self.now = self.deadline.min(limits::LONGEST_TIME);
                    self.fire_deadlines(&mut ());
                }
            }
        }
        self.stack.step().is_some()
    }
}
