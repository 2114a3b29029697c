//! How the reference model runs a step, and lets time pass in it.

use super::amounts;
use super::seen::SeenStep;
use super::state::{Cut, Exit, Frame, HandedDown, Piece, Walk, Woken};
use super::tree::{self, Node};
use crate::program::{Goal, Repeat, Trigger};
use crate::{Ending, Report, Timer};

impl<'a> Walk<'a> {
    pub fn step(
        &mut self,
        node: &'a Node,
        step: &'a tree::Leaf,
        context: &HandedDown,
        cut: Option<Box<Cut>>,
    ) -> Result<(), Exit> {
        let round = context.rounds.last().copied().unwrap_or(1);
        let worth = |it| amounts::worth(it, round, context.reps, self.tree.division);
        let worths: Vec<_> = step.movements.iter().map(worth).collect();
        if let Some(leaving) = &mut self.leaving {
            leaving.count(node, step, worths.iter().flatten().copied().map(u64::from).sum());
            return Ok(());
        }
        let written = self.changeover.or(amounts::countdown(step, round, context.worked));
        let filled = self.clock_filled_by(step);
        let takes_what_is_left = filled.is_some_and(|(_, clock)| {
            let mut frames = self.frames[clock..].iter();
            !step.breaks_in
                && frames.clone().all(|it| it.has_begun_child)
                && frames.any(|it| it.position > 0 && !it.block.alternates())
        });
        let root = &self.frames[0];
        let edges = (0..=root.position).filter(|&it| root.block.has_edge_before(it)).count();
        let section = self.changeover.is_none().then_some(edges);
        let (mut resumes, countdown, mut left) = match cut.map(|it| *it) {
            Some(Cut::Step { piece, left }) => {
                (Some(piece), self.pieces[piece].shown.countdown, left)
            }
            _ if takes_what_is_left => (None, written, written.max(self.until_a_deadline())),
            _ => (None, written, written),
        };
        let outer_leaf = self.leaf;
        if !step.breaks_in {
            self.leaf = Some((node, filled.map(|it| it.0)));
        }
        let outcome = loop {
            let shown = SeenStep {
                start: self.now,
                rounds: context.rounds.clone(),
                countdown,
                resumes: resumes.map(|it| it as u32 + 1),
                interrupt: step.breaks_in,
                athlete: context.athlete.filter(|_| !node.work.is_empty()),
                ..SeenStep::default()
            };
            let (piece, width) = (self.pieces.len(), worths.len());
            let (taken, reported) = (vec![0; width], vec![None; width]);
            let owner = self
                .frames
                .last()
                .filter(|_| step.breaks_in)
                .and_then(|it| it.node.work.clone().next());
            let (record, worths) = (context.record, worths.clone());
            self.pieces.push(Piece {
                node,
                source: step,
                shown,
                record,
                section,
                takes_what_is_left,
                owner,
                worths,
                taken,
                reported,
                is_credited: false,
            });
            self.take_off_reports();
            resumes = Some(piece);

            let woken = self.wait(&mut left, Some(!matches!(step.timer, Some(Timer::Locked(_)))));
            let ending = match woken {
                Err(Exit::NoMoreInput) => break Err(Exit::NoMoreInput),
                Ok(Woken::Ended(ending)) => ending,
                Ok(Woken::Interrupted(_)) => Ending::Interrupted,
                Ok(Woken::Finished) if !node.work.is_empty() => Ending::Done,
                Ok(Woken::Finished) | Err(_) => Ending::Cut,
            };
            self.pieces[piece].shown.end = Some((self.now, ending));
            let outcome = match woken {
                Ok(Woken::Interrupted(level)) => self.break_in(level).and_then(|()| self.fire()),
                woken => woken.map(drop),
            };
            self.pieces[piece].is_credited = self.is_finishing() && !node.work.is_empty();
            if self.pieces[piece].is_credited {
                self.pieces[piece].forget_short_reports();
            }
            if !step.breaks_in {
                self.cut = Some(Box::new(Cut::Step { piece, left }));
            }
            if outcome.is_err() || ending != Ending::Interrupted || self.is_finishing() {
                break outcome;
            }
        };
        self.leaf = outer_leaf;
        outcome
    }

    /// If `step` is as long as the shortest clock around it, the first level whose cap it may fill,
    /// and the level of that clock.
    fn clock_filled_by(&self, step: &tree::Leaf) -> Option<(usize, usize)> {
        let clocks = self.frames.iter().enumerate().flat_map(|(level, frame)| {
            let (block, header) = (frame.block, &frame.block.header);
            let (own, last_stage) = match header.repeat {
                Repeat::Once => (None, frame.position as u32 + 1),
                Repeat::Amrap(own) | Repeat::Intervals { every: own, .. } => (Some(own), 1),
                _ => (None, block.count().unwrap_or(1)),
            };
            let later = header.later_caps.as_deref().cloned();
            let cap = header.cap.map(|first| amounts::time_in_round(first, later, last_stage));
            let own = own.map(|it| (it.as_millis(), level + 1, level));
            own.into_iter().chain(cap.map(|it| (it, level, level)))
        });
        let (length, level, clock) = clocks.min()?;
        let changes =
            step.movements.iter().any(|it| it.by_round.iter().any(|it| it.time.is_some()));
        let (Timer::Countdown(own) | Timer::Locked(own)) = step.timer? else { return None };
        (own.as_millis() == length && !changes).then_some((level, clock))
    }

    /// The time until the nearest bell, cap or mark.
    fn until_a_deadline(&self) -> Option<u32> {
        let left = |it: &Frame<'_>| [it.bell, it.cap, it.mark].map(|at| Some(at? - it.clock));
        self.frames.iter().flat_map(left).flatten().min()
    }

    /// Waits for the bell of an interval whose work is done.
    pub fn idle(&mut self) -> Result<(), Exit> {
        loop {
            self.fire()?;
            self.awaited = self.frames.last().and_then(|it| it.context.record);
            if let Woken::Interrupted(level) = self.wait(&mut None, None)? {
                self.break_in(level)?;
            }
        }
    }

    /// Lets all that is due take its course, before anything more begins.
    pub fn fire(&mut self) -> Result<(), Exit> {
        while !self.is_finishing()
            && let Some(level) = self.due()?
        {
            self.break_in(level)?;
        }
        Ok(())
    }

    /// Lets time pass until a press or a deadline. A step has `left` to run, and may be `skippable`.
    fn wait(&mut self, left: &mut Option<u32>, skippable: Option<bool>) -> Result<Woken, Exit> {
        loop {
            if self.presses_on(skippable) {
                return Ok(Woken::Ended(Ending::Done));
            }
            let nearest = self.until_a_deadline().into_iter().chain(*left).min();
            let deadline = nearest.map_or(u32::MAX, |it| self.now + it);
            let press = self.presses.front().filter(|(at, _)| *at < deadline).cloned();
            self.presses.drain(..usize::from(press.is_some()));
            let passed =
                press.as_ref().map_or(deadline.min(self.horizon), |(at, _)| *at) - self.now;
            self.now += passed;
            self.frames.iter_mut().for_each(|frame| frame.clock += passed);
            *left = left.map(|it| it - passed);
            if let Some((_, press)) = press {
                match self.press(&press, left, skippable)? {
                    Some(woken) => return Ok(woken),
                    None => continue,
                }
            } else if *left == Some(0) {
                return Ok(Woken::Ended(Ending::Expired));
            } else if let Some(level) = self.due()? {
                return Ok(Woken::Interrupted(level));
            } else if self.now == deadline {
                // An interrupt was announced.
                continue;
            }
            self.leave_undone(0, false);
            return Err(Exit::NoMoreInput);
        }
    }

    /// The level of the loop whose interrupt is due, unless a bell or a cap is. Of bells and caps
    /// the innermost comes first, and of marks the outermost.
    fn due(&mut self) -> Result<Option<usize>, Exit> {
        for level in (0..self.frames.len()).rev() {
            let frame = &self.frames[level];
            if frame.bell == Some(frame.clock) {
                let (block, goal) = (frame.block, frame.block.header.goal);
                if block.is_on_the_clock()
                    && !block.alternates()
                    && block.count() == Some(1)
                    && goal == Some(Goal::Time)
                {
                    self.leave_undone(level, true);
                }
                return Err(Exit::Bell(level));
            } else if frame.cap == Some(frame.clock) {
                let has_filled_it = self.leaf.is_some_and(|(node, filled)| {
                    filled.is_some_and(|it| it <= level) && !node.work.is_empty()
                });
                let is_all = self.frames[level..].iter().all(|it| it.is_in_last_round());
                if !(has_filled_it && is_all && self.work_left(level).len() == 1) {
                    self.leave_undone(level, true);
                }
                return Err(Exit::End(level, Ending::Capped));
            }
        }
        match self.frames.iter().position(|frame| frame.mark == Some(frame.clock)) {
            Some(level) if self.tree.announces(self.frames[level].block) => {
                self.pass_mark(level);
                self.due()
            }
            Some(level) if self.frames[level].is_interrupted => Err(Exit::Again(level)),
            level => Ok(level),
        }
    }

    fn break_in(&mut self, level: usize) -> Result<(), Exit> {
        let inner = self.frames.split_off(level + 1);
        self.aside.push(inner);
        self.frames[level].is_interrupted = true;
        let steps = self.frames[level].block.interrupt.iter().flat_map(|(_, steps)| steps);
        let outcome = loop {
            self.pass_mark(level);
            let outcome = steps.clone().try_for_each(|step| {
                self.fire()?;
                self.statement(step, &self.frames[level].context.clone(), None)
            });
            if outcome != Err(Exit::Again(level)) {
                break outcome;
            }
        };
        self.frames[level].is_interrupted = false;
        self.frames.extend(self.aside.pop().into_iter().flatten());
        outcome
    }

    pub fn pass_mark(&mut self, level: usize) {
        let frame = &mut self.frames[level];
        if let Some((Trigger::Clock { every, .. }, _)) = frame.block.interrupt
            && frame.mark == Some(frame.clock)
        {
            frame.mark = Some(frame.clock + every.as_millis());
        }
    }

    /// Files the reps of `report`, and says whether it names a step of work.
    pub fn report(&mut self, report: Report) -> bool {
        let named = report.step.and_then(|it| (it as usize).checked_sub(1));
        let Some(piece) =
            named.and_then(|it| self.pieces.get_mut(it)).filter(|it| !it.node.is_rest())
        else {
            return false;
        };
        let (mut reps, last) = (report.reps.unwrap_or(0), piece.worths.len() - 1);
        for movement in 0..=last {
            let share =
                piece.left(movement).filter(|_| movement < last).map_or(reps, |it| it.min(reps));
            piece.reported[movement] = Some(share);
            reps -= share;
        }
        self.take_off_reports();
        true
    }

    fn take_off_reports(&mut self) {
        for index in 0..self.pieces.len() {
            if let Some(earlier) =
                self.pieces[index].shown.resumes.map(|it| &self.pieces[it as usize - 1])
            {
                let taken =
                    earlier.taken.iter().zip(&earlier.reported).map(|(a, b)| a + b.unwrap_or(0));
                self.pieces[index].taken = taken.collect();
            }
        }
    }
}
