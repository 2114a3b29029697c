//! Turns statements into steps and repeats. Only rounds that differ are written out.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::changes::Changes;
use super::item::{Item, Timing, Until, window};
use super::step::Step;
use crate::fit::FitError;
use crate::fit::file::MOST_INDEXED;
use crate::fit::intensity::Intensities;
use crate::fit::losses::{Loss, Losses};
use crate::fit::sport::{self, Profile};
use crate::plan::{Header, lines_of};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Loop, Millis, Repeat, Timer};
use crate::resolved::Resolved;
use crate::runtime::work::{Briefing, pick};

/// How often a round is repeated if nothing ends its loop. Garmin Connect allows no more.
const OPEN_REPEATS: u32 = 99;
/// Where such rounds differ, they are written out up to either of these, which fits most watches.
const OPEN_ROUNDS: u32 = 30;
const OPEN_STEPS: usize = 40;

type Items<'a> = Result<Vec<Item<'a>>, FitError>;

pub fn program<'a>(
    resolved: &'a Resolved,
    profile: Profile,
    intensities: &Intensities,
    losses: &mut Losses,
) -> Items<'a> {
    let nodes = resolved.nodes();
    if nodes.has_class_clock || nodes[Nodes::ROOT].facts.has_changeovers {
        losses.add(Loss::ClassDay, "the options");
    }
    let mut unroller =
        Unroller { resolved, profile, intensities, losses, steps: 0, merged: BTreeSet::new() };
    unroller.statement(Nodes::ROOT, Briefing::FIRST)
}

struct Unroller<'a, 'b> {
    resolved: &'a Resolved,
    profile: Profile,
    intensities: &'b Intensities,
    losses: &'b mut Losses,
    /// How many have been made, which bounds the work.
    steps: usize,
    /// A statement of each window that has been warned of, as it may come in many rounds.
    merged: BTreeSet<NodeId>,
}

/// A loop, with what the loops around it hand down.
#[derive(Clone, Copy)]
struct Block<'a> {
    node: &'a Node,
    header: &'a Loop,
    outer: Briefing,
}

impl<'a> Unroller<'a, '_> {
    fn statement(&mut self, id: NodeId, briefing: Briefing) -> Items<'a> {
        let node = &self.resolved.nodes()[id];
        let (mut items, mut notes) = (Vec::new(), Vec::new());
        match node.header() {
            Some(header) => {
                items = self.block(Block { node, header, outer: briefing }, &mut notes)?
            }
            None => self.step(node, briefing, &mut items)?,
        }
        notes.extend_from_slice(node.notes());
        items[0].first_step().notes.splice(0..0, notes);
        Ok(items)
    }

    /// A FIT step has one exercise, so each joined movement gets its own.
    fn step(
        &mut self,
        node: &'a Node,
        briefing: Briefing,
        items: &mut Vec<Item<'a>>,
    ) -> Result<(), FitError> {
        let timer = node.timer_in(briefing.round);
        let intensity = self.intensities.of_step(node);
        let work = pick(self.resolved, node, briefing);
        let mut steps: Vec<Step<'a>> = work.map(|it| Step::work(it, timer, intensity)).collect();
        steps.extend(node.is_rest().then(|| Step::rest(timer)));
        let text = || steps.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" + ");
        if let Some(Timer::Proportional(_)) = timer {
            self.losses.add(Loss::Proportion, &text());
        } else if node.as_work().is_some_and(|work| work.any_order) {
            self.losses.add(Loss::AnyOrder, &format!("{}, in any order", text()));
        }
        self.steps += steps.len();
        items.extend(steps.into_iter().map(Item::Step));
        if self.steps > MOST_INDEXED { Err(FitError::TooManySteps) } else { Ok(()) }
    }

    /// What FIT has no field for is added to `notes`, for the block's first step to show.
    fn block(&mut self, block: Block<'a>, notes: &mut Vec<String>) -> Items<'a> {
        let Block { node, header, .. } = block;
        let changes = Changes::of(node, header, self.resolved.nodes());
        let (items, is_whole) = match (&header.repeat, node.facts.rounds) {
            (&Repeat::Amrap(length), _) => self.amrap(block, &changes, length)?,
            (_, Some(count)) => (self.counted(block, &changes, count)?, true),
            (_, None) => (self.open_ended(block, &changes)?, false),
        };
        let (items, loses_cap) = self.capped(items, block);

        let worded = Header::new(self.resolved, node, header);
        let lost = [
            (loses_cap, Loss::Cap),
            (!is_whole, Loss::NoEnd),
            (header.continues, Loss::Continues),
            (header.team.is_some(), Loss::Team),
        ];
        notes.extend(header.heading().map(String::from));
        if lost.iter().any(|it| it.0) {
            let words = worded.words().trim_end_matches(" of").to_string();
            lost.iter().filter(|it| it.0).for_each(|it| self.losses.add(it.1, &words));
            notes.push(words);
            notes.extend((1..=node.groups()).filter_map(|number| worded.stage(number)));
        }
        notes.extend(header.vest.is_some().then(|| worded.vest()));
        if let Some((steps, trigger)) = node.interrupt() {
            let lines = lines_of(self.resolved, steps).into_iter().map(|it| it.text);
            let words =
                format!("{} {}", Header::interrupt(trigger), Vec::from_iter(lines).join(", "));
            self.losses.add(Loss::Interrupt, &words);
            notes.push(words);
        }
        Ok(items)
    }

    /// `items` under the cap of `block`, and whether that is lost. It is kept where timers tell
    /// that it always comes, as with a step for the remaining time, or that it never does.
    fn capped(&mut self, items: Vec<Item<'a>>, block: Block<'a>) -> (Vec<Item<'a>>, bool) {
        let Block { node, header, .. } = block;
        let Some(cap) = header.cap else { return (items, false) };
        let Timing { least, is_exact } = Timing::of(&items);
        let is_one_pass = header.repeat == Repeat::Once && header.later_caps.is_none();
        match least {
            _ if is_exact && least <= cap => (items, false),
            _ if is_one_pass && least >= cap => (self.window(items, cap, node.child(0)), false),
            _ => (items, true),
        }
    }

    /// The items, and whether they hold every round that there can be.
    fn amrap(
        &mut self,
        block: Block<'a>,
        changes: &Changes,
        length: Millis,
    ) -> Result<(Vec<Item<'a>>, bool), FitError> {
        let is_steady = changes.after(0).is_none();
        let body = match is_steady {
            true => self.round(block, 0, None)?,
            false => self.open_ended(block, changes)?,
        };
        // The watch would wait for a press that never comes, or for a timer that the bell cuts.
        let never_repeats = match &body[..] {
            [Item::Step(only)] if only.has_no_end() => true,
            _ => is_steady && Timing::of(&body).least >= length,
        };
        Ok(match never_repeats {
            true => (self.window(body, length, block.node.child(0)), is_steady),
            false => (vec![Item::Repeat(body, Until::Time(length))], is_steady),
        })
    }

    /// The `items` of one interval. A swim keeps its distance there, as a watch has send-offs.
    fn interval(
        &mut self,
        mut items: Vec<Item<'a>>,
        every: Millis,
        inside: NodeId,
    ) -> Vec<Item<'a>> {
        let is_a_swim = self.profile == sport::SWIM
            && matches!(&items[..], [Item::Step(only)] if only.time.is_none() && only.is_measured());
        match items.pop_if(|_| is_a_swim) {
            Some(Item::Step(swim)) => vec![Item::SendOff(swim, every)],
            _ => self.window(items, every, inside),
        }
    }

    fn window(&mut self, items: Vec<Item<'a>>, length: Millis, inside: NodeId) -> Vec<Item<'a>> {
        window(items, length, |text| {
            if self.merged.insert(inside) {
                self.losses.add(Loss::Merged, text);
            }
        })
    }

    /// A loop of so many `rounds`. A last round that is shorter than the others, as it has no rest
    /// after it or the intervals run out, stands after the repeat.
    fn counted(&mut self, block: Block<'a>, changes: &Changes, rounds: u32) -> Items<'a> {
        let groups = block.node.groups();
        let last_groups =
            block.node.children().filter(|&it| block.node.rounds_with(it) >= rounds).count() as u32;
        let is_last_shorter = block.header.has_step_between() || last_groups < groups;
        let (end, mut items, mut round) = (rounds - u32::from(is_last_shorter), Vec::new(), 0);
        while round < end {
            let next = changes.after(round).map_or(end, |it| it.min(end));
            items.extend(Item::repeated(self.round(block, round, None)?, next - round));
            round = next;
        }
        if is_last_shorter {
            items.extend(self.round(block, end, Some(last_groups))?);
        }
        Ok(items)
    }

    fn open_ended(&mut self, block: Block<'a>, changes: &Changes) -> Items<'a> {
        let (before, mut items, mut round) = (self.steps, Vec::new(), 0);
        while round < OPEN_ROUNDS && self.steps - before < OPEN_STEPS {
            let times = changes.after(round).map_or(OPEN_REPEATS, |next| next - round);
            items.extend(Item::repeated(self.round(block, round, None)?, times));
            round += times;
        }
        Ok(items)
    }

    /// The round after so many `completed` ones, with the step that follows it, unless it is the
    /// last and ends after `last_groups`.
    fn round(&mut self, block: Block<'a>, completed: u32, last_groups: Option<u32>) -> Items<'a> {
        let Block { node, header, outer } = block;
        let briefing = outer.inside(node, completed);
        let (mut items, mut interval) = (Vec::new(), Vec::new());
        let groups = last_groups.unwrap_or(node.groups());
        for position in 0..groups {
            interval.extend(self.statement(node.child(position), briefing)?);
            match header.repeat {
                Repeat::Intervals { alternating: false, .. } if position + 1 < groups => {}
                Repeat::Intervals { every, .. } => {
                    items.extend(self.interval(
                        mem::take(&mut interval),
                        every,
                        node.child(position),
                    ));
                }
                _ => items.append(&mut interval),
            }
        }
        if let Some(between) = node.rest_between().filter(|_| last_groups.is_none()) {
            items.extend(self.statement(between, briefing)?);
        }
        Ok(items)
    }
}
