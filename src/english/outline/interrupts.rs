//! Finds the work that breaks into other work, and puts it into the loop whose clock it is on.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::{Block, Margin, Node, Reach};
use crate::english::clauses::{Clause, Exercise, Header, StepClause, has};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::program::{Goal, Millis, Trigger};

/// The header of a workout is looked for in no more lines than this.
const LONGEST_WORKOUT: usize = 64;

/// Up to this many reps of a lift on the clock may be strength work.
const MOST_HEAVY_REPS: u32 = 3;

/// Makes an interrupt of each `Every 2:00` that has no end of its own, and stands under work that has.
pub fn find(entries: &mut [Entry], margin: &mut Margin) {
    for index in 1..entries.len() {
        let (above, [entry, below @ ..]) = entries.split_at_mut(index) else { continue };
        let work = Some(entry.any_steps())
            .filter(|it| !it.is_empty())
            .or(below.first().and_then(Entry::steps));
        let first = work.and_then(|it| it.iter().find_map(StepClause::exercise));
        let trigger = entry
            .header()
            .and_then(trigger)
            .filter(|_| work.is_some() && breaks_into(above, entry));
        let is_doubtful = trigger.is_some()
            && entry.place.layout.bullet != Bullet::Footnote
            && may_be_intervals(above, entry, first);
        let (Some(trigger), EntryKind::Header(header, _)) = (trigger, &mut entry.kind) else {
            continue;
        };
        header.clauses.iter_mut().for_each(|it| it.value = Clause::Interrupt(trigger));
        if is_doubtful {
            margin.doubt(entry.place.span, Problem::BreaksIn);
        }
    }
}

/// Whether `entry`, whose `first` step is given, may be a workout with its length left out, or the
/// pace of the one above.
fn may_be_intervals(above: &[Entry], entry: &Entry, first: Option<&Exercise>) -> bool {
    let is_apart =
        entry.place.layout.after_gap && entry.any_steps().is_empty() && !has_paragraphs(above);
    let Some(first) = first.filter(|_| !is_apart) else { return is_apart };
    let last =
        above.iter().rev().take(LONGEST_WORKOUT).find_map(|it| it.any_steps().last()?.exercise());
    let is_its_pace = last.is_some_and(|it| it.description.entry == first.description.entry);
    let is_after_a_warm_up = last.is_some_and(|it| it.timer().is_some())
        && above.iter().rev().take(LONGEST_WORKOUT).all(|it| it.header().is_none());
    let is_heavy = first.description.takes_a_load()
        && first.reps().is_none_or(|it| it.resolve(None) <= Some(MOST_HEAVY_REPS));
    is_its_pace || is_after_a_warm_up || is_heavy || !first.description.is_known()
}

/// Whether the workout that ends `above` goes on over a blank line, so that another ends nothing.
fn has_paragraphs(above: &[Entry]) -> bool {
    let latest = above.iter().rev().take(LONGEST_WORKOUT).find(|it| it.header().is_some());
    latest.is_some_and(|it| {
        it.place.layout.after_gap && it.header().is_some_and(|it| has!(it, Clause::RemainingTime))
    })
}

/// The marks of `header`, if it says nothing else.
fn trigger(header: &Header) -> Option<Trigger> {
    let is_of_marks =
        |it: &Clause| matches!(it, Clause::Emom | Clause::Every(_) | Clause::FirstMark(_));
    let every =
        header.interval().filter(|_| header.clauses.iter().all(|it| is_of_marks(&it.value)))?;
    let first: Option<Millis> =
        header.find(|it| if let Clause::FirstMark(it) = *it { Some(it) } else { None });
    (!header.is_compact()).then_some(Trigger::Clock { first: first.unwrap_or(every), every })
}

fn breaks_into(above: &[Entry], entry: &Entry) -> bool {
    let place = entry.place;
    let mut workout = above.iter().rev().take(LONGEST_WORKOUT);
    let follows_work = workout
        .clone()
        .find(|it| !matches!(it.kind, EntryKind::Modifier(_)))
        .is_some_and(|it| it.any_steps().last().is_some_and(|it| !it.is_rest()));
    let header = workout
        .find(|it| it.header().is_some() || it.place.heading.is_some())
        .and_then(Entry::header);
    let has_an_end = header.is_some_and(|it| it.is_amrap() || it.goal() == Some(Goal::Time));
    let is_starred = place.layout.bullet == Bullet::Footnote;
    let is_inline = !entry.any_steps().is_empty();
    // Plain intervals have their steps indented below them.
    let is_a_loop = entry.has_children && entry.header().is_some_and(|it| it.clauses.len() == 1);
    let has_work = entry.any_steps().iter().all(|it: &StepClause| !it.is_bare());
    follows_work
        && has_work
        && !is_a_loop
        && place.lead.is_none()
        && place.heading.is_none()
        && !header.is_some_and(Header::has_intervals)
        && (is_starred || has_an_end || (is_inline && !place.layout.after_gap))
}

/// Puts each interrupt among `nodes`, which are one workout, into the loop that holds those above it.
pub fn attach(nodes: &mut Vec<Node>, margin: &mut Margin) {
    let Some(index) = nodes.iter().position(Node::is_interrupt).filter(|&it| it > 0) else {
        return;
    };
    let interrupt = nodes.remove(index);
    let mut above: Vec<Node> = nodes.drain(..index).collect();
    // Under several loops, it may be for the last alone.
    if above.len() > 1 && above.last().is_some_and(|it| it.header().is_some_and(Header::is_clocked))
    {
        margin.doubt(interrupt.place.span, Problem::Scope);
    }
    let is_one_loop = matches!(&above[..], [only] if only.block().is_some_and(holds_one));
    if !is_one_loop {
        above = Vec::from([Node::around(Header::default(), mem::take(&mut above))]);
    }
    if let Some(body) = above[0].body_mut() {
        body.push(interrupt);
    }
    nodes.splice(..0, above);
}

fn holds_one(block: &Block) -> bool {
    !has!(block.header, Clause::Section(_))
        && (block.reach != Reach::Indented || !block.body.iter().any(Node::is_interrupt))
}
