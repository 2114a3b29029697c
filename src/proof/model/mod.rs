//! A reference model of spec/semantics.md, which shares no code with the runtime.
//!
//! The runtime is a stack of machines with deadlines on one clock. The model is a recursive walk
//! that takes presses from a queue, and gives each loop a clock of its own.

mod amounts;
mod changes;
mod presses;
mod scores;
mod seen;
mod state;
mod tree;
mod waiting;
mod walk;

pub use scores::Score;
pub use seen::{Record, RoundEvent, SeenStep};

use self::state::Walk;
use self::tree::Tree;
use crate::{HostTime, Input, Options, Program, Report, Status};

/// All that the model says of a run.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: Status,
    pub elapsed: u32,
    pub steps: Vec<SeenStep>,
    pub records: Vec<Record>,
    pub round_events: Vec<RoundEvent>,
    pub scores: Vec<Option<Score>>,
}

/// The inputs of a run that have had an effect so far.
#[derive(Clone)]
pub struct Model<'a> {
    tree: &'a Tree,
    log: Vec<(Input, u64)>,
    /// For each `back` in the log: the time that it went to, and how many steps it left.
    backs: Vec<(u32, u32)>,
    seen: u64,
}

/// A program as the model takes it.
pub fn prepare(program: &Program, options: &Options) -> Tree {
    Tree::new(program, options)
}

impl<'a> Model<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, log: Vec::new(), backs: Vec::new(), seen: 0 }
    }

    /// Takes any input but a metric, and says whether it had an effect. A report gives only reps,
    /// and is not followed by an undo.
    pub fn handle(&mut self, input: &Input, now: HostTime) -> bool {
        self.seen = self.seen.max(now.as_millis());
        match input {
            Input::Tick => true,
            Input::Undo => self.undo(),
            Input::Next if self.log.is_empty() => self.try_out(Input::Start, self.seen),
            _ => self.try_out(input.clone(), self.seen),
        }
    }

    pub fn run(&self) -> Run {
        let (walk, status) = self.walk(self.seen);
        let scores = scores::of(self.tree, &walk);
        Run {
            status,
            elapsed: walk.now,
            steps: walk.pieces.iter().map(|piece| piece.step()).collect(),
            records: walk.rounds.into_iter().map(|round| round.record).collect(),
            round_events: walk.events,
            scores,
        }
    }

    /// The run is as if the latest press had never been.
    fn undo(&mut self) -> bool {
        let is_a_press = |it: &Input| !matches!(it, Input::Start | Input::Pause | Input::Resume);
        let Some(press) = self.log.iter().rposition(|(input, _)| is_a_press(input)) else {
            return false;
        };
        self.backs.pop_if(|_| self.log[press].0 == Input::Back);
        for (input, at) in self.log.split_off(press).into_iter().skip(1) {
            self.try_out(input, at);
        }
        true
    }

    /// Logs `input` if it has an effect at the time `at`.
    fn try_out(&mut self, input: Input, at: u64) -> bool {
        let applies = match input {
            Input::Start => self.log.is_empty(),
            _ if self.log.is_empty() => false,
            Input::Pause => self.walk(at).1 == Status::Running,
            Input::Resume => self.walk(at).1 == Status::Paused,
            Input::Back => {
                let (walk, status) = self.walk(at);
                let back = (!status.is_over()).then(|| walk.start_to_go_back_to()).flatten();
                self.backs.extend(back);
                back.is_some()
            }
            Input::Report(report @ Report { step: None, .. }) => {
                let pieces = self.walk(at).0.pieces;
                let latest =
                    pieces.iter().rposition(|it| !it.node.is_rest() && !it.source.breaks_in);
                return latest
                    .is_some_and(|it| self.try_out(report.for_step(it as u32 + 1).into(), at));
            }
            _ => {
                self.log.push((input.clone(), at));
                let (walk, _) = self.walk(at);
                self.log.pop();
                walk.presses.is_empty() && !walk.has_ignored
            }
        };
        self.log.extend(applies.then_some((input, at)));
        applies
    }

    fn walk(&self, until: u64) -> (Walk<'a>, Status) {
        let mut walk = Walk::new(self.tree);
        let (mut status, mut latest, mut backs) = (Status::Ready, 0, self.backs.iter());
        for (input, at) in self.log.iter().chain([&(Input::Tick, until)]) {
            walk.horizon += if status == Status::Running { (at - latest) as u32 } else { 0 };
            latest = *at;
            match input {
                Input::Start | Input::Resume => status = Status::Running,
                Input::Pause => status = Status::Paused,
                Input::Tick => {}
                Input::Back => {
                    let &(to, steps) = backs.next().expect("each back has its time");
                    walk.horizon = to;
                    walk.presses.retain_mut(|(at, press)| {
                        let stays = matches!(press, Input::Report(it) if it.step <= Some(steps));
                        std::mem::replace(at, to.min(*at)) <= to || stays
                    });
                }
                press => walk.presses.push_back((walk.horizon, press.clone())),
            }
        }
        if status == Status::Ready {
            walk.undone.push((self.tree.root.work.clone(), false));
            return (walk, status);
        }
        let ended = walk.run();
        (walk, ended.unwrap_or(status))
    }
}
