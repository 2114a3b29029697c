//! Goes through the loops of a program, round by round.

use std::collections::{HashMap, VecDeque};

use super::amounts;
use super::seen::{Record, RoundEvent};
use super::state::{Cut, Exit, Frame, HandedDown, Round, Walk};
use super::tree::{Block, Kind, Node, Tree};
use crate::program::{Repeat, Trigger, Turns};
use crate::{Ending, Input, RecordStatus, Status};

impl<'a> Walk<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            presses: VecDeque::new(),
            horizon: 0,
            now: 0,
            has_ignored: false,
            frames: Vec::new(),
            aside: Vec::new(),
            leaf: None,
            changeover: None,
            awaited: None,
            planned_end: 0,
            pressing: None,
            leaving: None,
            cut: None,
            relays: HashMap::new(),
            loops: 0,
            pieces: Vec::new(),
            rounds: Vec::new(),
            events: Vec::new(),
            undone: Vec::new(),
            broken: Vec::new(),
            credits: Vec::new(),
        }
    }

    /// Gives the status, if the run is over.
    pub fn run(&mut self) -> Option<Status> {
        let status = match self.statement(&self.tree.root, &HandedDown::default(), None) {
            Err(Exit::NoMoreInput) => return None,
            Err(Exit::End(0, Ending::Cut)) => Status::Aborted,
            _ => Status::Finished,
        };
        self.arrive();
        while let Some((_, Input::Report(report))) = self.presses.front().cloned() {
            self.presses.pop_front();
            self.has_ignored |= !self.report(report);
        }
        Some(status)
    }

    pub fn statement(
        &mut self,
        node: &'a Node,
        context: &HandedDown,
        cut: Option<Box<Cut>>,
    ) -> Result<(), Exit> {
        match &node.kind {
            Kind::Step(step) => self.step(node, step, context, cut),
            Kind::Loop(block) => self.looped(node, block, context, cut),
        }
    }

    fn looped(
        &mut self,
        node: &'a Node,
        block: &'a Block,
        outer: &HandedDown,
        cut: Option<Box<Cut>>,
    ) -> Result<(), Exit> {
        let (level, header, is_real) = (self.frames.len(), &block.header, !self.is_finishing());
        let cut =
            cut.or(self.relays.get(&block.relay).filter(|_| header.continues).cloned().flatten());
        let (count, completed, position, resumes, mut inner) = match cut.map(|it| *it) {
            Some(Cut::Loop { count, completed, position, record, inner }) => {
                (count, completed, position, record, inner)
            }
            _ => (block.count(), 0, 0, None, None),
        };
        let mut context = outer.clone();
        if !block.is_sequence() {
            (context.rounds, context.worked) = ([&outer.rounds[..], &[0]].concat(), [0; 2]);
        }
        self.loops += 1;
        self.frames.push(Frame {
            node,
            block,
            id: self.loops,
            clock: 0,
            bell: if let Repeat::Amrap(length) = header.repeat {
                Some(length.as_millis())
            } else {
                None
            },
            cap: None,
            mark: match block.interrupt {
                Some((Trigger::Clock { first, .. }, _)) => Some(first.as_millis()),
                _ => None,
            },
            extension: 0,
            count,
            begun: completed,
            is_interrupted: false,
            completed,
            position,
            has_begun_child: false,
            is_in_round: false,
            context,
        });
        self.set_cap(level);
        let outcome = self.all_rounds(level, outer.record, resumes, &mut inner);

        let frame = self.frames.remove(level);
        let ending = match outcome {
            Err(Exit::NoMoreInput) => return outcome.map(drop),
            Ok(_)
                if self.is_finishing()
                    && self.leaving.as_ref().is_some_and(|it| it.level <= level) =>
            {
                Ending::Finished
            }
            Ok(ending) => ending,
            Err(Exit::Bell(own)) if own == level => Ending::Expired,
            Err(Exit::End(own, ending)) if own == level => ending,
            Err(Exit::Skip(_)) => Ending::Skipped,
            Err(_) => Ending::Cut,
        };
        let record = frame.context.record.filter(|_| frame.is_in_round && !block.is_sequence());
        record.into_iter().for_each(|it| self.close(it, RecordStatus::Cut));
        if is_real && !block.is_sequence() {
            let rounds = self.leaving.as_ref().and_then(|it| it.completed_by(frame.id));
            self.events.push(RoundEvent::Ended(
                self.now,
                rounds.unwrap_or(frame.completed),
                ending,
            ));
        }
        let Frame { count, completed, position, .. } = frame;
        self.cut = Some(Box::new(Cut::Loop { count, completed, position, record, inner }));
        self.relays.insert(block.relay, self.cut.clone());
        match outcome {
            Err(Exit::Bell(own) | Exit::End(own, _)) if own == level && ending != Ending::Cut => {
                Ok(())
            }
            outcome => outcome.map(drop),
        }
    }

    /// Runs the rounds, or the intervals, of the loop at `level`. `inner` is where its next child
    /// picks up, and in the end where one was cut.
    fn all_rounds(
        &mut self,
        level: usize,
        parent: Option<usize>,
        mut resumes: Option<usize>,
        inner: &mut Option<Box<Cut>>,
    ) -> Result<Ending, Exit> {
        let block = self.frames[level].block;
        if self.is_finishing() && (block.is_amrap() || block.is_on_the_clock()) {
            return self.ignore();
        }
        let first = self.frames[level].completed;
        for pass in first.. {
            if self.frames[level].count == Some(pass) {
                break;
            } else if pass > first {
                let frame = &self.frames[level];
                if let Some(between) = block.between.as_ref().filter(|_| frame.position == 0) {
                    self.fire()?;
                    self.child(level, between, None)?;
                }
                self.fire()?;
            }
            self.begin_round(level, pass, parent, resumes.take());
            let Repeat::Intervals { every, count, .. } = block.header.repeat else {
                self.children(level, block.children.len(), inner)?;
                self.end_round(level, RecordStatus::Completed, true);
                self.set_cap(level);
                continue;
            };
            let frame = &mut self.frames[level];
            frame.bell = Some(frame.clock + every.as_millis());
            let end = if block.alternates() { frame.position + 1 } else { block.children.len() };
            let outcome = self.children(level, end, inner);
            let is_done = outcome.is_ok();
            if is_done {
                let frame = &mut self.frames[level];
                (frame.position, frame.has_begun_child) = (end - 1, true);
            }
            match outcome.and_then(|()| self.idle()) {
                Err(Exit::Bell(own)) if own == level => {}
                other => other?,
            }
            self.pass_mark(level);
            (self.frames[level].bell, *inner) = (None, None);
            if !is_done && count.is_none() && !self.tree.is_a_class {
                return Ok(Ending::Missed);
            }
            let status = if is_done { RecordStatus::Completed } else { RecordStatus::Cut };
            self.frames[level].position = end;
            self.end_round(level, status, end == block.children.len());
        }
        Ok(Ending::Done)
    }

    /// Runs the children from the cursor up to `end`.
    fn children(
        &mut self,
        level: usize,
        end: usize,
        inner: &mut Option<Box<Cut>>,
    ) -> Result<(), Exit> {
        let Frame { node, block, .. } = self.frames[level];
        while self.frames[level].position < end {
            let position = self.frames[level].position;
            let child = &block.children[position];
            let (rest, length) = &self.tree.changeover;
            let length = length + self.planned_end.saturating_sub(self.now);
            if block.has_edge_before(position) && length > 0 {
                self.changeover = Some(length);
                let outcome = self.child(level, rest, None);
                self.changeover.take_if(|_| outcome != Err(Exit::NoMoreInput));
                outcome?;
            }
            if level == 0 {
                self.planned_end =
                    self.now + child.block().and_then(|it| self.tree.planned(it)).unwrap_or(0);
            }
            self.fire()?;
            let frame = &mut self.frames[level];
            if position == 0 && !block.is_sequence() {
                frame.context.worked = [0; 2];
            }
            let team = block.header.team.filter(|_| !child.work.is_empty());
            if let Some((size, turns)) = team.and_then(|it| Some((it.size, it.turns?))) {
                let steps =
                    frame.completed * node.work.len() as u32 + child.work.start - node.work.start;
                let taken = if turns == Turns::Rounds { frame.completed } else { steps };
                frame.context.athlete = Some(taken % size + 1);
            }
            frame.has_begun_child = true;
            let outcome = self.child(level, child, inner.take());
            if outcome.is_err() {
                let has_clock = child.block().is_some_and(|it| {
                    it.is_on_the_clock()
                        || it.header.cap.is_some()
                        || matches!(it.interrupt, Some((Trigger::Clock { .. }, _)))
                });
                *inner = self.cut.take().filter(|_| !has_clock);
                return outcome;
            }
            let frame = &mut self.frames[level];
            (frame.position, frame.has_begun_child) = (frame.position + 1, false);
            if block.is_sequence() && frame.position < end {
                self.set_cap(level);
            }
        }
        Ok(())
    }

    /// Runs one child, and those after it that a press for the whole part takes too.
    fn child(&mut self, level: usize, child: &'a Node, cut: Option<Box<Cut>>) -> Result<(), Exit> {
        let start = self.now;
        let outcome = self.statement(child, &self.frames[level].context.clone(), cut);
        let [all, last] = &mut self.frames[level].context.worked;
        if child.is_rest() {
            (*all, *last) = (0, 0);
        } else if !child.work.is_empty() {
            (*all, *last) = (*all + self.now - start, self.now - start);
        }
        let Some(followers) =
            self.leaving.as_ref().filter(|it| it.level == level + 1).map(|it| it.followers)
        else {
            return outcome;
        };
        if outcome != Err(Exit::Skip(level + 1)) {
            outcome?;
        }
        for _ in 0..followers {
            self.frames[level].position += 1;
            let Frame { block, position, context, .. } = self.frames[level].clone();
            if self.is_finishing() {
                self.statement(&block.children[position], &context, None)?;
            }
        }
        self.arrive();
        Ok(())
    }

    fn begin_round(
        &mut self,
        level: usize,
        pass: u32,
        parent: Option<usize>,
        resumes: Option<usize>,
    ) {
        let is_real = !self.is_finishing();
        let Frame { node, block, completed, position, context, is_in_round, begun, .. } =
            &mut self.frames[level];
        (*is_in_round, *begun) = (true, pass + 1);
        let Some(round) = context.rounds.last_mut().filter(|_| !block.is_sequence()) else {
            return;
        };
        if is_real && *completed > 0 && *round != *completed + 1 {
            self.events.push(RoundEvent::Began(self.now, *completed + 1));
        }
        *round = *completed + 1;
        context.reps = match &block.header.repeat {
            Repeat::Scheme(reps) => Some(reps[(*completed as usize).min(reps.len() - 1)]),
            _ => block.header.growth.map(|it| it.first + it.step * *completed).or(context.reps),
        };
        context.record = is_real.then_some(self.rounds.len());
        let noun = if matches!(block.header.repeat, Repeat::Intervals { .. }) {
            "Interval"
        } else {
            "Round"
        };
        let (label, status) = (format!("{noun} {}", pass + 1), RecordStatus::Active);
        let record = Record { label, parent, start: self.now, end: None, status };
        let work =
            if block.alternates() { &block.children[*position].work } else { &node.work }.clone();
        self.rounds.extend(is_real.then_some(Round { record, node, work, resumes }));
    }

    fn end_round(&mut self, level: usize, status: RecordStatus, wraps: bool) {
        let frame = &mut self.frames[level];
        (frame.is_in_round, frame.has_begun_child) = (false, false);
        if wraps {
            (frame.completed, frame.position) = (frame.completed + 1, 0);
        }
        if let Some(record) = frame.context.record.filter(|_| !frame.block.is_sequence()) {
            self.close(record, status);
            self.leaving
                .iter_mut()
                .filter(|it| it.level <= level)
                .for_each(|it| it.note_round(record));
        }
    }

    fn close(&mut self, record: usize, status: RecordStatus) {
        let record = &mut self.rounds[record].record;
        (record.end, record.status) = (Some(self.now), status);
    }

    fn set_cap(&mut self, level: usize) {
        let Frame { block, completed, position, cap, extension, .. } = &mut self.frames[level];
        let stage = if block.is_sequence() { *position as u32 } else { *completed };
        let later = block.header.later_caps.as_deref().cloned();
        let written = block.header.cap.map(|first| amounts::time_in_round(first, later, stage + 1));
        *cap = written.or(self.tree.planned(block)).map(|it| it.saturating_add_signed(*extension));
    }
}
