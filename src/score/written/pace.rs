//! How fast anybody could do the work of a part, and how much time its clocks leave for that.

use super::Written;
use crate::catalogue::{Description, Speed};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Length, LengthUnit, Repeat, Timer};
use crate::runtime::work::{Amounts, Passes, Picked, Share, Workload};

/// The milliseconds of some statements, over all the passes through them.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// The least that the work which counts takes.
    pub work: u64,
    /// The least that all of it takes, with its rests.
    with_rests: u64,
    /// The share of that which comes after the last work of each pass.
    trailing: u64,
    /// The most that its clocks leave for work, which is `u64::MAX` if some is under none.
    pub room: u64,
}

impl Times {
    /// The least from its start to the end of its last work.
    pub fn in_all(self) -> u64 {
        self.with_rests.saturating_sub(self.trailing).max(self.work)
    }

    /// The same under a clock that stops it after `most`.
    fn within(self, most: u64) -> Self {
        let [work, with_rests, room] =
            [self.work, self.with_rests, self.room].map(|it| it.min(most));
        Self { work, with_rests, room, ..self }
    }
}

/// The whole metres in `reach`.
pub fn meters(reach: u64) -> u64 {
    reach / Length::new(1, LengthUnit::Meters).reach()
}

impl Written<'_> {
    pub fn times(&self) -> Times {
        self.times_of(Nodes::ROOT, &Passes::FIRST)
    }

    /// The least that the steps of `work` take, as far as they count.
    pub fn least_for(&self, work: &Workload<'_>) -> u64 {
        work.shares.iter().fold(0, |sum, it| sum.saturating_add(self.times_of_step(it).work))
    }

    fn times_of(&self, id: NodeId, outer: &Passes) -> Times {
        let (nodes, node) = (self.nodes(), &self.nodes()[id]);
        let Some(header) = node.header() else {
            return self.times_of_step(&Share::whole(id, outer.clone()));
        };
        let (rounds, mut sum) = (node.facts.rounds.unwrap_or(1), Times::default());
        let is_own = |it: &Node| !it.work.is_empty() || it.work.start > self.contest.work.start;
        for child in self.work.in_scope(node.children()).filter(|&it| is_own(&nodes[it])) {
            let passes = outer.inside(id, 0..rounds.min(node.rounds_with(child)), nodes);
            let next = self.times_of(child, &passes);
            sum = Times {
                work: sum.work.saturating_add(next.work),
                with_rests: sum.with_rests.saturating_add(next.with_rests),
                trailing: next.trailing.saturating_add(if nodes[child].work.is_empty() {
                    sum.trailing
                } else {
                    0
                }),
                room: sum.room.saturating_add(next.room),
            };
        }
        // Only the last round ends in rests that no work follows.
        sum.trailing = sum.trailing.div_ceil(rounds.into());
        if let Some(rest) = node.rest_between().filter(|_| self.contest.holds(node)) {
            let between = self.times_of(rest, &outer.inside(id, 0..rounds - 1, nodes));
            sum.with_rests = sum.with_rests.saturating_add(between.with_rests);
        }
        let of_all_passes = |millis: u32| u64::from(millis).saturating_mul(outer.count());
        let open = Times { room: u64::MAX, ..Times::default() };
        let times = match header.repeat {
            Repeat::Amrap(length) => open.within(of_all_passes(length.as_millis())),
            Repeat::Intervals { every, count: Some(count), .. } => {
                let trailing = of_all_passes(every.as_millis());
                let with_rests = trailing.saturating_mul(count.into());
                Times { with_rests, trailing, ..sum.within(with_rests) }
            }
            _ if node.facts.rounds.is_none() => open,
            _ => sum,
        };
        let cap = header.cap_after(node.facts.rounds.unwrap_or(u32::MAX - 1).max(node.groups()));
        let times = if node.work.is_empty() {
            Times { trailing: times.with_rests, room: 0, ..times }
        } else {
            times
        };
        cap.map_or(times, |cap| times.within(of_all_passes(cap.as_millis())))
    }

    fn times_of_step(&self, share: &Share) -> Times {
        let (step, resolved) = (&self.nodes()[share.node], self.work.resolved);
        let changes = step
            .movements()
            .iter()
            .any(|it| it.by_round.as_ref().is_some_and(|it| it.time.is_some()));
        let countdown = step.timer_in(1).and_then(Timer::countdown).filter(|_| !changes);
        let most = countdown.map(|it| u64::from(it.as_millis()).saturating_mul(share.count()));
        // A step for the remaining time has only what the steps before it leave.
        let timed = most.filter(|_| step.facts.remaining_time.is_none()).unwrap_or(0);
        if step.work.is_empty() {
            return Times { with_rests: timed, trailing: timed, ..Times::default() };
        }
        let mut times = Times { room: most.unwrap_or(u64::MAX), ..Times::default() };
        for amounts in share.amounts(resolved) {
            let movement = amounts.picked.movement;
            let least =
                if movement.is_only_timed() { timed } else { least_for(&amounts) / self.athletes };
            times.with_rests = times.with_rests.saturating_add(least);
            times.work =
                times.work.saturating_add(if self.contest.counts(movement) { least } else { 0 });
        }
        times.within(times.room)
    }
}

/// A note such as `or bike` lets a run be ridden.
pub fn top_speed(picked: &Picked<'_>) -> Speed {
    let note = picked.movement.note.as_deref().unwrap_or_default();
    let may_ride = note.as_bytes().windows(4).any(|it| it.eq_ignore_ascii_case(b"bike"));
    if may_ride { Speed::BIKE } else { picked.description().top_speed() }
}

fn least_for(amounts: &Amounts<'_>) -> u64 {
    let description = amounts.picked.description();
    match amounts.picked.movement {
        it if it.is_in_calories() => amounts.reps.saturating_mul(Description::CALORIE_MS),
        it if it.distance.is_some() => {
            top_speed(&amounts.picked).over(meters(amounts.reach), amounts.reps)
        }
        _ => amounts.reps.saturating_mul(description.rep_ms()),
    }
}
