//! What each press does.
//!
//! After `finish_part` the walk goes on through the rest of the part, in no time and with no trace
//! but the reps. So it is a check on the fold that the runtime uses.

use std::ops::Range;

use super::state::{Credit, Exit, Frame, Leaving, Pressing, Walk, Woken};
use super::tree::{Kind, Node};
use crate::program::Repeat;
use crate::program::Trigger;
use crate::{Ending, Input, RecordStatus, Timer};

impl<'a> Walk<'a> {
    /// What `press` does to a wait, if it ends it. A step that counts down has so long `left`.
    pub fn press(
        &mut self,
        press: &Input,
        left: &mut Option<u32>,
        skippable: Option<bool>,
    ) -> Result<Option<Woken>, Exit> {
        let done = Ok(Some(Woken::Ended(Ending::Done)));
        let can_end = skippable == Some(true);
        match *press {
            Input::Next if can_end => return done,
            Input::NextFor(step) if can_end && step as usize == self.pieces.len() => return done,
            Input::FinishRound if can_end && self.round_to_finish().is_some() => {
                self.pressing = self.round_to_finish();
                return done;
            }
            Input::Stop => {
                if let Some(level) = self.frames.iter().rposition(|it| !it.block.is_sequence()) {
                    self.leave_undone(level, false);
                    return Err(Exit::End(level, Ending::Stopped));
                }
            }
            Input::Abort => {
                self.leave_undone(0, false);
                return Err(Exit::End(0, Ending::Cut));
            }
            Input::Penalty => {
                let has_one =
                    |it: &Frame<'_>| matches!(it.block.interrupt, Some((Trigger::Penalty, _)));
                if let Some(level) = self
                    .frames
                    .iter()
                    .rposition(has_one)
                    .filter(|&it| !self.frames[it].is_interrupted)
                {
                    return Ok(Some(Woken::Interrupted(level)));
                }
            }
            Input::FinishPart => return self.finish_part().map(Some),
            Input::SkipPart => return Err(self.skip_part()),
            Input::Extend(by) if self.extend(by, left) => return Ok(None),
            Input::AddRound => return self.recount(1),
            Input::DropRound => return self.recount(-1),
            Input::NoteFinish if !self.is_between_parts(skippable.is_some()) => return Ok(None),
            Input::Report(report) if self.report(report) => return Ok(None),
            _ => {}
        }
        self.ignore()
    }

    /// The latest press has no effect, which is all that this walk was to find out.
    pub fn ignore<T>(&mut self) -> Result<T, Exit> {
        self.has_ignored = true;
        Err(Exit::NoMoreInput)
    }

    /// Whether a `finish_round` ends this step too.
    pub fn presses_on(&mut self, skippable: Option<bool>) -> bool {
        let now = self.pressing.as_ref().and_then(|it| self.pressing_at(it.level));
        self.pressing.take_if(|it| Some(&*it) != now.as_ref() || skippable != Some(true));
        self.pressing.is_some()
    }

    pub fn is_finishing(&self) -> bool {
        self.leaving.as_ref().is_some_and(|it| it.finishes)
    }

    /// The end of the part is reached.
    pub fn arrive(&mut self) {
        let Some(Leaving { work, records, timers, reps, ends_on_tiebreak, .. }) =
            self.leaving.take().filter(|it| it.finishes)
        else {
            return;
        };
        let has_a_press = timers.iter().any(|it| matches!(it, None | Some(Timer::CountUp(_))));
        self.has_ignored |= !has_a_press || matches!(timers.last(), Some(Some(Timer::Locked(_))));
        let (untimed, last): (Vec<_>, Vec<_>) =
            records.into_iter().partition(|(_, steps)| *steps < timers.len());
        for (record, _) in untimed {
            self.rounds[record].record.status = RecordStatus::Untimed;
        }
        let rounds = last.into_iter().map(|(record, _)| record).collect();
        self.credits.push(Credit { work, at: self.now, reps, rounds, ends_on_tiebreak });
    }

    pub fn leave_undone(&mut self, level: usize, capped: bool) {
        let left = self.work_left(level);
        let is_a_ladder =
            self.frames.get(level).is_some_and(|it| it.block.header.repeat == Repeat::Endless);
        if !left.is_empty() && !is_a_ladder && level > 0 {
            self.broken.extend(self.frames[level - 1].context.record);
        }
        self.undone.extend(left.into_iter().map(|work| (work..work + 1, capped)));
    }

    /// The steps of work that the loop at `level` has yet to do.
    pub fn work_left(&self, level: usize) -> Vec<u32> {
        let mut left: Vec<u32> =
            self.leaf.into_iter().flat_map(|(node, _)| node.work.clone()).collect();
        for frame in self.course().skip(level) {
            let Frame { block, position, .. } = *frame;
            let later = block.children.iter().skip(position + usize::from(frame.has_begun_child));
            match frame.is_in_last_round() {
                true => left.extend(later.flat_map(|child| child.work.clone())),
                false => left.extend(frame.node.work.clone()),
            }
        }
        left.sort_unstable();
        left.dedup();
        left
    }

    /// The frames as they will stand when every interrupt is over.
    fn course(&self) -> impl DoubleEndedIterator<Item = &Frame<'a>> {
        self.frames.iter().chain(self.aside.iter().rev().flatten())
    }

    fn innermost(&self, is_such: fn(&Frame<'_>) -> bool) -> Option<usize> {
        Vec::from_iter(self.course()).into_iter().rposition(is_such)
    }

    fn round_to_finish(&self) -> Option<Pressing> {
        let has_rounds =
            |it: &Frame<'_>| !it.block.is_sequence() || it.block.header.later_caps.is_some();
        self.pressing_at(self.innermost(|it| it.block.is_amrap()).or(self.innermost(has_rounds))?)
    }

    fn pressing_at(&self, level: usize) -> Option<Pressing> {
        let frame = self.course().nth(level).filter(|it| it.is_in_round)?;
        let stage = if frame.block.is_sequence() { frame.position as u32 } else { frame.completed };
        let round = (frame.id, frame.context.record, stage);
        Some(Pressing { level, amrap: self.innermost(|it| it.block.is_amrap()), round })
    }

    fn finish_part(&mut self) -> Result<Woken, Exit> {
        let (mut leaving, followers) = self.part_ahead();
        leaving.followers =
            followers.iter().rposition(|it| !it.work.is_empty()).map_or(0, |it| it + 1);
        if self
            .course()
            .skip(leaving.level)
            .any(|it| it.block.is_amrap() || it.block.is_on_the_clock())
        {
            return self.ignore();
        }
        if let Some((node @ Node { kind: Kind::Step(step), .. }, _)) = self.leaf {
            leaving.count(node, step, 0);
        }
        leaving.completed =
            self.course().skip(leaving.level).map(|it| (it.id, it.completed)).collect();
        self.leaving = Some(Leaving { finishes: true, ..leaving });
        Ok(Woken::Finished)
    }

    fn skip_part(&mut self) -> Exit {
        let (leaving, followers) = self.part_ahead();
        self.leave_undone(leaving.level, false);
        self.undone.extend(followers.iter().map(|it| (it.work.clone(), false)));
        let level = leaving.level;
        self.leaving = Some(Leaving { followers: followers.len(), ..leaving });
        Exit::Skip(level)
    }

    /// How far the current part reaches.
    fn part_ahead(&self) -> (Leaving, &'a [Node]) {
        let step = self.leaf.and_then(|(node, _)| node.work.clone().next());
        let before_rest = self.course().rfind(|it| !it.node.work.is_empty()).map(|frame| {
            frame.block.children[frame.position]
                .work
                .start
                .saturating_sub(1)
                .max(frame.node.work.start)
        });
        let work = step.or(before_rest).unwrap_or(0);
        let part = self
            .tree
            .parts
            .iter()
            .map(|it| it.1.clone())
            .find(|it| it.contains(&work))
            .unwrap_or_default();
        let fills = |Range { start, end }: &Range<u32>| part.start <= *start && *end <= part.end;
        let is_whole = |it: &&Frame<'_>| {
            let header = &it.block.header;
            fills(&it.node.work)
                || it.block.is_on_the_clock()
                || header.interrupt.is_some()
                || header.later_caps.is_some()
        };
        let level = self.frames.iter().take_while(|it| !is_whole(it)).count();
        let holder =
            level.checked_sub(1).map(|it| &self.frames[it]).filter(|it| it.has_begun_child);
        let later = holder.map_or(&[][..], |it| &it.block.children[it.position + 1..]);
        let followers = &later[..later.iter().take_while(|it| fills(&it.work)).count()];
        (Leaving { level, work, ..Leaving::default() }, followers)
    }
}
