//! Puts the nodes of a block in the order that they run, and hands its amounts down to them.

use alloc::vec::Vec;
use core::mem;

use crate::catalogue::Dimension;
use crate::english::ledger::{Claim, Ledger};
use crate::english::line::measure_ladder;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, COUNTS, Exercise, Link, Node};
use crate::program::{ByRound, Growth, LoadUnit, Millis, Movement, Progression, Timer, Value};

/// A ladder of more entries than this is not copied into steps.
const LONGEST_COPIED: usize = 50;

/// The reps that a loop hands down.
#[derive(Default)]
pub enum Reps {
    #[default]
    None,
    Scheme(Vec<u32>),
    Growing(Growth),
}

/// Makes one loop of the sets of several movements that take turns, as in a superset.
pub fn take_turns(ledger: &mut Ledger<'_>, block: &mut Block) {
    let is_sets = |it: &&Block| {
        it.is_sets && it.rounds().is_some() && !it.is_clocked() && it.steps().is_some()
    };
    let sets = Vec::from_iter(block.body.iter().filter_map(Node::block).filter(is_sets));
    let Some(rounds) =
        block.rounds().or(sets.first().and_then(|it| it.rounds())).filter(|_| !sets.is_empty())
    else {
        return;
    };
    if sets.iter().any(|it| it.rounds() != Some(rounds)) {
        return ledger.report(sets[0].span, Problem::Superset);
    }
    let (nodes, count) = (mem::take(&mut block.body), block.body.len());
    let last = nodes.iter().rposition(|it| it.block().is_some()).unwrap_or(count);
    for (index, node) in nodes.into_iter().enumerate() {
        match node {
            Node::Block(mut own) if is_sets(&&own) => {
                ledger.claim(
                    own.header.remove(COUNTS).map(|it| it.span).unwrap_or_default(),
                    Claim::Field,
                );
                block.header.0.append(&mut own.header.0);
                if let Some(ladder) = &own.amounts {
                    ledger.claim(ladder.span, Claim::Field);
                    tree::exercises_mut(&mut own.body)
                        .into_iter()
                        .for_each(|it| _ = it.inherit(ladder));
                }
                // Only the rest after the last movement is between rounds.
                for step in own.body.iter_mut().filter(|it| index < last && it.is_rest()) {
                    if let Node::Step(rest) = step {
                        rest.timing.0.clear();
                    }
                }
                block.body.append(&mut own.body);
            }
            other => block.body.push(other),
        }
    }
    if block.rounds().is_none() {
        block.header.add(Says::Rounds, rounds as u32, Default::default());
    }
}

/// Hands the amounts of the header of `block` down to its steps, but for the reps of a ladder.
pub fn hand_down(ledger: &mut Ledger<'_>, block: &mut Block) -> Reps {
    let Some(mut amounts) = block.amounts.take() else { return Reps::None };
    ledger.claim(amounts.span, Claim::Field);
    let length = amounts.list_length();
    let exact = |it: &Value<u32>| if let Value::Exactly(it) = *it { Some(it) } else { None };
    let first = amounts.movement.reps.as_ref().and_then(exact);
    let reps = match (first, amounts.movement.by_round.as_ref().and_then(|it| it.reps.as_ref())) {
        (Some(first), Some(&Progression::Add(step))) => Reps::Growing(Growth::new(first, step)),
        (Some(first), Some(Progression::Then(later)))
            if block.strict.as_ref().is_none_or(|it| !it.looped.repeat.is_clocked()) =>
        {
            [Some(first)]
                .into_iter()
                .chain(later.iter().map(exact))
                .collect::<Option<_>>()
                .map_or(Reps::None, Reps::Scheme)
        }
        _ => Reps::None,
    };
    let is_a_ladder = !matches!(reps, Reps::None);
    if matches!(&reps, Reps::Scheme(it) if matches!(it[..], [top, 1] | [1, top, 1] if top > 4))
        && !block.is_compact
    {
        ledger.report(amounts.span, Problem::ShortLadder);
    }
    if let Some(length) =
        length.filter(|_| !is_a_ladder && block.rounds().is_none() && !block.is_clocked())
    {
        block.header.add(Says::Rounds, length as u32, Default::default());
    } else if !is_a_ladder
        && length.is_some()
        && block.rounds().is_some_and(|it| Some(it) != length)
    {
        ledger.report(amounts.span, Problem::ListLength);
    }
    let (is_too_long, mut is_used) = (length > Some(LONGEST_COPIED), is_a_ladder);
    amounts.is_for_every_lift = block.is_compact;
    let mut shared = (*amounts).clone();
    shared.movement.by_round.take_if(|_| is_too_long);
    if is_a_ladder {
        amounts.movement.reps = None;
        amounts.movement.by_round.get_or_insert_default().reps = None;
    }
    let has_other_lists =
        tree::exercises(&block.body).iter().any(|it| it.movement.by_round.is_some())
            && block.has_intervals();
    for step in under_no_ladder(&mut block.body) {
        let mut measured = shared.clone();
        measured.name_after(step);
        measure_ladder(ledger.page, &mut measured);
        let is_copied = is_a_ladder
            && !step.has_work()
            && (measured.movement.reps.is_none() || has_other_lists);
        if is_too_long && (is_copied || !is_a_ladder) {
            ledger.report(shared.span, Problem::LongList);
        } else {
            let is_bare = !step.has_work() || step.movement.is_max_effort();
            is_used |= step.inherit(if is_a_ladder && !is_copied { &amounts } else { &measured })
                && (is_bare
                    || shared.movement.reps.is_none()
                    || step.movement.reps == shared.movement.reps);
        }
    }
    if is_used
        && !block.is_compact
        && !is_too_long
        && leaves_an_amount(&shared.movement, &block.body)
    {
        ledger.report(shared.span, Problem::UnusedReps);
    }
    let is_an_effort =
        amounts.movement.load.is_some_and(|it| it.unit == LoadUnit::Percent) && !amounts.has_work();
    if amounts.movement.note.is_some() && is_used {
        ledger.note(amounts.span);
    } else if !is_used && !is_too_long {
        ledger.note(amounts.span);
        ledger.problems.extend(
            (!is_an_effort && amounts.movement.has_quantity())
                .then(|| amounts.span.holding(Problem::UnusedReps)),
        );
    }
    reps
}

/// Whether the load, the time or the plain reps that a header has `given` went to no step of `nodes`.
fn leaves_an_amount(given: &Movement, nodes: &[Node]) -> bool {
    let steps = tree::exercises(nodes);
    let none = |has: &dyn Fn(&Movement) -> bool| !steps.iter().any(|it| has(&it.movement));
    // Reps become calories or metres on a machine.
    let has_reps =
        |it: &Movement| it.reps == given.reps || it.calories.is_some() || it.distance.is_some();
    given.load.is_some_and(|it| it.unit != LoadUnit::Percent) && none(&|it| it.load == given.load)
        || given.timer.is_some() && none(&|it| it.timer == given.timer)
        || given.reps.is_some() && given.by_round.is_none() && none(&has_reps)
}

/// The steps of `nodes` that no nearer ladder gives reps.
fn under_no_ladder(nodes: &mut [Node]) -> Vec<&mut Exercise> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::Step(step) if !step.is_rest => all.push(&mut **step),
            Node::Block(block) => {
                let has_work = block.gives_work() && !block.header.has(Says::Slot);
                let mut inner = under_no_ladder(&mut block.body);
                inner.iter_mut().for_each(|it| it.has_work_from_above |= has_work);
                all.append(&mut inner);
            }
            _ => {}
        }
    }
    all
}

/// Gives each step of `nodes` that has no count a timer of `length`, and says whether any has one now.
pub fn time_each(nodes: &mut [Node], length: Millis, times_rests: bool) -> bool {
    let mut is_used = false;
    for node in nodes {
        match node {
            Node::Step(step) if step.is_rest && !(times_rests && step.movement.note.is_none()) => {}
            Node::Step(step) => {
                let movement = &mut step.movement;
                if !movement.has_count()
                    || movement.is_max_effort()
                    || movement.is_max_distance()
                    || !times_rests
                {
                    is_used |= movement.timer.get_or_insert(Timer::Countdown(length)).length()
                        == Some(length);
                    movement.calories =
                        movement
                            .calories
                            .or((step.is_in_calories && movement.reps.is_none())
                                .then_some(Value::Open));
                }
            }
            Node::Block(block) if !block.repeats() => {
                is_used |= time_each(&mut block.body, length, times_rests)
            }
            _ => {}
        }
    }
    is_used
}

/// Takes the steps out of `nodes` that come at one of these `times`.
pub fn take_timed(nodes: &mut Vec<Node>, times: &[Says]) -> Vec<Node> {
    nodes.extract_if(.., |it| it.step().is_some_and(|it| it.timing.has_any(times))).collect()
}

/// Puts the steps that come before, between or after other steps or each round in their places.
pub fn place_timed(ledger: &mut Ledger<'_>, nodes: &mut Vec<Node>) {
    if nodes.iter().filter_map(Node::step).all(|it| it.timing.0.is_empty()) {
        return;
    }
    let (first, last) =
        (take_timed(nodes, &[Says::BeforeRounds]), take_timed(nodes, &[Says::AfterRounds]));
    if let Some((own, opening)) =
        first.first().and_then(Node::step).zip(nodes.first().and_then(Node::step))
        && own.is_like(opening)
    {
        ledger.report(own.span, Problem::Condition);
    }
    for extra in take_timed(nodes, &[Says::BetweenSteps, Says::AfterSteps]).into_iter().take(4) {
        let has = |says| extra.step().is_some_and(|it| it.timing.has(says));
        let mut all = Vec::from_iter(has(Says::BeforeSteps).then(|| extra.clone()));
        let mut others = mem::take(nodes).into_iter().peekable();
        while let Some(node) = others.next() {
            let is_whole = others.peek().map_or(has(Says::AfterSteps), |it| {
                it.step()
                    .is_none_or(|it| it.link == Link::None && !it.is_rest && it.timing.0.is_empty())
            });
            let is_work = !node.is_rest() && node.step().is_none_or(|it| it.timing.0.is_empty());
            all.push(node);
            all.extend((is_whole && is_work).then(|| extra.clone()));
        }
        if all.iter().all(|it| it.span() != extra.span()) {
            ledger.set_aside(extra.span(), Problem::NoRoundsToRest);
        }
        *nodes = all;
    }
    nodes.splice(..0, first);
    nodes.extend(last);
}

/// `nodes` as they are in `round`, from 1, with the `reps` of that round. No amount is then a list.
pub fn in_round(nodes: &[Node], round: u32, reps: Option<u32>) -> Vec<Node> {
    let mut nodes = nodes.to_vec();
    for node in &mut nodes {
        let Node::Step(step) = node else { continue };
        let movement = &mut step.movement;
        movement.timer = movement.timer_in(round);
        let ByRound { reps: counts, calories, distance, load, .. } =
            movement.by_round.take().map(|it| *it).unwrap_or_default();
        for (own, later) in [(&mut movement.reps, counts), (&mut movement.calories, calories)] {
            *own = own.map(|first| later.map_or(first, |it| it.in_round(first, round)));
        }
        for (own, later) in [
            (movement.distance.as_mut().map(|it| &mut it.amount), distance),
            (movement.load.as_mut().map(|it| &mut it.amount), load),
        ] {
            own.zip(later).into_iter().for_each(|(own, later)| *own = later.in_round(*own, round));
        }
        movement.reps = movement
            .reps
            .or(reps.filter(|_| !movement.has_own_work() && !step.is_rest).map(Value::Exactly));
    }
    nodes
}

impl Exercise {
    /// Takes what it lacks of the amounts of `from`, and says whether it now has any of them.
    pub fn inherit(&mut self, from: &Self) -> bool {
        let takes_any_load = from.is_for_every_lift || self.is_a_ladder() && self.is_nameless();
        let (own, given) = (&mut self.movement, &from.movement);
        let Movement { reps, calories, distance, timer, .. } = *given;
        let mut lists = given.by_round.as_deref().cloned().unwrap_or_default();
        let covers_ground = !self.known.is_exact || self.known.takes(Dimension::Distance);
        let is_bare = !own.has_own_work() && !self.takes_remaining && !self.has_work_from_above;
        let mut mine = own.by_round.take().map(|it| *it).unwrap_or_default();
        if is_bare && (distance.is_none() || covers_ground) {
            (own.reps, own.calories, own.distance, own.timer) = (reps, calories, distance, timer);
            (mine.reps, mine.calories, mine.distance, mine.time) = (
                lists.reps.take(),
                lists.calories.take(),
                lists.distance.take(),
                lists.time.take(),
            );
            (own.each_side, self.is_max) = (own.each_side || given.each_side, from.is_max);
        } else if own.timer.is_none() && timer.is_some() && own.is_max_effort() {
            (own.timer, own.each_side) = (timer, own.each_side || given.each_side);
        } else if own.distance.is_none()
            && own.timer.is_none()
            && own.calories.is_none()
            && covers_ground
            && self.known.takes(Dimension::Distance)
        {
            own.distance = distance;
        }
        let takes_a_load = takes_any_load
            || self.known.takes_a_load()
            || self.known.may_be_on_a_bar()
            || !self.known.is_known() && !self.known.is_only_an_effort
            || self.movement.name.is_empty()
                && self.movement.distance.is_none()
                && self.movement.timer.is_none();
        let own = &mut self.movement;
        if own.load.is_none() && takes_a_load {
            (own.load, mine.load) = (given.load, lists.load);
            own.loading.clone_from(&given.loading);
        }
        own.height = own.height.or(given
            .height
            .filter(|_| self.known.takes(Dimension::Height) || !self.known.is_known()));
        own.targets = own.targets.take().or_else(|| given.targets.clone());
        own.by_round = (mine != ByRound::default()).then(|| mine.into());
        let has = [
            reps.is_some() && own.reps == reps,
            calories.is_some() && own.calories == calories,
            distance.is_some() && own.distance == distance,
            timer.is_some() && own.timer == timer,
            given.load.is_some() && own.load == given.load,
            given.height.is_some() && own.height == given.height,
        ];
        has.contains(&true) || !given.has_quantity()
    }
}
