//! Gives a loop the work that breaks into it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::steps;
use crate::english::claim::Claims;
use crate::lex::span::Span;
use crate::program::{Interrupt, Loop, Millis, Statement, Trigger};

/// Takes `steps` for an interrupt, unless a loop is among them.
pub fn of(
    trigger: Trigger,
    steps: &mut Vec<Statement>,
    line: Span,
    claims: &mut Claims,
) -> Option<Interrupt> {
    let is_a_step = |it: &Statement| match it {
        Statement::Work(work) => !work.tiebreak,
        it => matches!(it, Statement::Rest(_)),
    };
    let mut check = |time| steps::checked(time, line, claims);
    let trigger = match trigger {
        Trigger::Clock { first: Millis::ZERO, every } => {
            Trigger::Clock { first: Millis::ZERO, every: check(every) }
        }
        Trigger::Clock { first, every } if first == every => {
            let every = check(every);
            Trigger::Clock { first: every, every }
        }
        Trigger::Clock { first, every } => {
            Trigger::Clock { first: check(first), every: check(every) }
        }
        Trigger::Penalty => trigger,
    };
    (!steps.is_empty() && steps.iter().all(is_a_step))
        .then(|| Interrupt::new(trigger, mem::take(steps)))
}

/// Gives `interrupt` to `looped`. In English, one under repeated AMRAPs is on the clock of each.
pub fn give(interrupt: Interrupt, looped: &mut Loop, is_english: bool) {
    let mut work = looped.body.iter_mut().filter(|it| !matches!(it, Statement::Rest(_)));
    if let (Some(Statement::Loop(only)), None) = (work.next(), work.next())
        && is_english
        && !looped.repeat.is_clocked()
        && only.interrupt.is_none()
        && only.repeat.is_clocked()
    {
        return give(interrupt, only, is_english);
    }
    looped.interrupt = Some(Box::new(interrupt));
}
