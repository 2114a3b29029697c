//! Lowers each workout format, such as a Tabata or stations, to the runtime's four loop types.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::arrange::{self, Reps};
use super::header::{Around, Header, LONGEST_ROUND};
use super::intervals::{intervals, take_prefixes, with_reps};
use crate::compact::formats::{
    self as shorthands, LONGEST_TABATA_WORK, TABATA_REST, TABATA_ROUNDS, TABATA_WORK,
};
use crate::english::ledger::Claim;
use crate::english::line::Numbers;
use crate::english::phrasing::pattern;
use crate::english::phrasing::{Clause, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, COUNTS, Exercise, INTERVALS, Link, Node};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Goal, Loop, Millis, Repeat, Statement, Timer};
use crate::reading::Mistake;

/// A loop whose rests or intervals differ by round is written out, up to so many rounds.
const MOST_WRITTEN_OUT: u32 = 50;

/// The loop that `header` makes of `nodes`, which have a step `between` their rounds or none.
pub fn looped(
    header: &mut Header<'_, '_>,
    mut nodes: Vec<Node>,
    between: Option<&Exercise>,
    inside: Around,
) -> Loop {
    let has = |header: &Header<'_, '_>, any| header.clauses.has_any(any);
    let has_rest_list = between.is_some_and(|it| it.is_rest && it.is_a_ladder())
        || nodes.iter().filter_map(Node::step).any(|it| it.is_rest && it.is_a_ladder());
    if has(header, &[Says::SendOffs]) || has_rest_list {
        return written_out(header, &nodes, between, inside);
    }
    // `1:00 intervals`, with no count
    let page = header.ledger.page;
    let is_uncounted = !has(header, COUNTS);
    header
        .clauses
        .0
        .iter_mut()
        .filter(|it| {
            it.says == Says::Clock && is_uncounted && page.read(it.span).last() == Kind::Intervals
        })
        .for_each(|it| it.says = Says::Every);
    let is_one_tabata_of_all = has(header, &[Says::Work])
        && has(header, COUNTS)
        && nodes.len() > 1
        && header.around.planned == Some(Millis::from_secs(240));
    let is_for_each_round =
        header.clauses.get(Says::Clock).is_some_and(|it| it <= LONGEST_ROUND.as_millis())
            && has(header, COUNTS)
            && !has(header, AMRAPS);
    if let Some(clock) = header.time(if is_for_each_round {
        &[Says::RoundClock, Says::Clock]
    } else {
        &[Says::RoundClock]
    }) {
        return on_the_clock(header, nodes, clock, inside);
    } else if header.take(&[Says::Tabata]).is_some() && !is_one_tabata_of_all {
        return tabata(header, nodes, between, inside);
    } else if let Some(work) = header.time(&[Says::Work]) {
        return stations(header, nodes, work, inside);
    } else if has(header, INTERVALS)
        || (header.is_compact && has(header, COUNTS) && has(header, &[Says::Total]))
    {
        return intervals(header, nodes, inside);
    }
    let window = header.time(&[Says::Window]);
    let is_endless = matches!(header.reps, Reps::Growing(_))
        && !has(header, COUNTS)
        && has(header, &[Says::Total, Says::Clock]);
    let is_for_a_while = header.clauses.has(Says::ForQuality)
        && has(header, &[Says::Total])
        && !has(header, COUNTS)
        && matches!(header.reps, Reps::None);
    let amrap = header.take(AMRAPS);
    if amrap.is_some() || is_endless || is_for_a_while {
        let length = header
            .time(&[Says::Total, Says::Clock])
            .or(window)
            .or_else(|| header.time(&[Says::Cap]))
            .or(header.around.clock);
        let length = length.unwrap_or_else(|| {
            header.doubt(Mistake::AmrapWithoutTime);
            Millis::MINUTE
        });
        let count = header.count();
        let is_outside = |it: &mut Node| {
            count.is_some()
                && it.step().is_some_and(|it| {
                    it.is_rest && (header.is_loose || it.timing.has(Says::AfterRounds))
                })
        };
        let rest = Vec::from_iter(nodes.pop_if(is_outside));
        let mut looped = with_reps(header, Repeat::Amrap(length), nodes, inside);
        looped.goal = amrap.filter(|it| it.says == Says::MostReps).map(|_| Goal::Reps);
        looped.continues = header.take(&[Says::Continued]).is_some();
        let Some(count) = count else { return looped };
        return Loop::new(
            Repeat::Rounds(count),
            [vec![looped.into()], header.lower(rest, inside)].concat(),
        );
    } else if let Some(every) = window {
        let body = flatten_one(rounds(header, nodes, inside));
        let goal = matches!(&body[..], [Statement::Loop(Loop { goal: None | Some(Goal::Time), repeat, .. })]
            if !repeat.is_clocked())
            || !matches!(&body[..], [Statement::Loop(_)]);
        return Loop {
            goal: goal.then_some(Goal::Time),
            ..Loop::new(Repeat::Intervals { every, count: Some(1), alternating: false }, body)
        };
    }
    let off = header.take(&[Says::Off]).filter(|it| it.value > 0);
    let mut looped = rounds(header, nodes, inside);
    looped.body.extend(off.map(|it| Statement::rest(Millis::from_millis(it.value))));
    looped
}

fn flatten_one(looped: Loop) -> Vec<Statement> {
    if looped.repeat == Repeat::Once { looped.body } else { vec![looped.into()] }
}

/// Steps in turn: once, for some rounds, or up or down a ladder.
fn rounds(header: &mut Header<'_, '_>, nodes: Vec<Node>, inside: Around) -> Loop {
    let repeat = match (header.count(), &header.reps) {
        // `3 rounds, 21-15-9 reps` says the same thing twice.
        (Some(count), Reps::Scheme(reps)) if count as usize == reps.len() && !header.is_compact => {
            Repeat::Once
        }
        (Some(count), _) => Repeat::Rounds(count),
        (None, Reps::Growing(_)) => Repeat::Endless,
        (None, _) => Repeat::Once,
    };
    with_reps(header, repeat, nodes, inside)
}

/// The steps under a `clock` that starts again for each round, and then the rests that close them.
fn on_the_clock(
    header: &mut Header<'_, '_>,
    mut nodes: Vec<Node>,
    clock: Millis,
    inside: Around,
) -> Loop {
    let work = nodes.iter().rposition(|it| !it.is_rest()).map_or(0, |it| it + 1);
    let (rests, count) = (nodes.split_off(work), header.count());
    let capped = Loop { cap: Some(clock), ..with_reps(header, Repeat::Once, nodes, inside) };
    let mut rests = header.lower(rests, inside);
    let off = header
        .take(&[Says::Off])
        .filter(|it| it.value > 0)
        .map(|it| Statement::rest(Millis::from_millis(it.value)));
    if off.is_some() {
        rests.retain(|it| Some(it) != off.as_ref());
    }
    rests.splice(..0, off);
    match count {
        None if rests.is_empty() => capped,
        _ => {
            header.clauses.add(Says::Kept, 0, Span::default());
            Loop::new(
                count.map_or(Repeat::Once, Repeat::Rounds),
                [vec![capped.into()], rests].concat(),
            )
        }
    }
}

fn tabata(
    header: &mut Header<'_, '_>,
    nodes: Vec<Node>,
    between: Option<&Exercise>,
    inside: Around,
) -> Loop {
    let opening = nodes.first().map(|it| header.ledger.page.read(it.span()));
    let is_in_turn = header.clauses.has(Says::Alternating)
        || opening.is_some_and(|it| {
            it.opens_like(pattern!("tabata alt"))
                || it.previous() == Kind::Tabata && it.peek() == Kind::Alternating
        });
    let count = header.count();
    let is_short =
        header.clauses.get(Says::Total).is_some_and(|it| it <= LONGEST_TABATA_WORK.as_millis());
    let work = header
        .time(if is_short { &[Says::Work, Says::Total] } else { &[Says::Work] })
        .unwrap_or(TABATA_WORK);
    let rest = header.take(&[Says::Off]).map_or(TABATA_REST, |it| Millis::from_millis(it.value));
    let body = header.lower(nodes, inside);
    let rest_between = between
        .filter(|it| it.is_rest && shorthands::movements_in(&body) > 1)
        .and_then(|it| it.movement.timer);
    // The time of `4 min Tabata` is that of the whole, and says nothing new.
    let rounds = count.unwrap_or(TABATA_ROUNDS);
    header
        .clauses
        .0
        .extract_if(.., |it| {
            it.says == Says::Total
                && it.value.is_multiple_of(work.plus(rest).as_millis().saturating_mul(rounds))
        })
        .for_each(|it| header.ledger.claim(it.span, Claim::Field));
    if is_in_turn && shorthands::movements_in(&body) > 1 {
        header.doubt(Problem::TabataInTurn);
    } else if count.is_some_and(|it| it < 4) && !header.is_compact {
        header.doubt(Problem::ShortTabata);
    } else if shorthands::movements_in(&body) == 0 && !body.is_empty()
        || body.iter().any(|it| matches!(it, Statement::Loop(_)))
    {
        header.doubt(Problem::Clash);
    } else if body.iter().any(|it| {
        matches!(it, Statement::Work(it)
        if it.movements[0].has_count() && !it.movements[0].is_max_effort())
    }) {
        header.doubt(Problem::UnusedReps);
    }
    header.clauses.0.extend(rest_between.map(|_| Clause {
        says: Says::BetweenSteps,
        value: 0,
        span: Span::default(),
    }));
    shorthands::tabata(rounds, (work, rest), rest_between, body)
}

/// Each movement for the `work` time, and then the rest.
fn stations(
    header: &mut Header<'_, '_>,
    mut nodes: Vec<Node>,
    work: Millis,
    inside: Around,
) -> Loop {
    let is_an_emom = header.take(&[Says::Emom]).is_some();
    let rest = header.take(&[Says::Off]).map_or(Millis::ZERO, |it| Millis::from_millis(it.value));
    take_prefixes(&mut nodes, &[Says::Slot]);
    let is_counted = |it: &&Exercise| it.movement.has_count() && !it.movement.is_max_effort();
    let has_a_loop = nodes.iter().filter_map(Node::block).any(|it| {
        it.header.has_any(&[Says::Total, Says::Cap])
            || it.header.has_any(tree::GOALS)
            || it.repeats()
    });
    if has_a_loop || nodes.len() > 1 && tree::exercises(&nodes).iter().any(is_counted) {
        header.doubt(Problem::Stations);
    }
    nodes
        .iter_mut()
        .filter_map(Node::block_mut)
        .for_each(|it| it.header.0.retain(|it| it.says != Says::Kept));
    if !arrange::time_each(&mut nodes, work, false) {
        header.doubt(Problem::UnusedReps);
    }
    tree::exercises_mut(&mut nodes)
        .into_iter()
        .filter(|it| it.link == Link::Joined)
        .for_each(|it| it.link = Link::None);
    let (count, reps) = (header.count(), mem::take(&mut header.reps));
    let round = shorthands::stations((work, rest), header.lower(nodes, inside));
    let length =
        work.plus(rest).as_millis().saturating_mul(shorthands::movements_in(&round) as u32).max(1);
    let total = header.clauses.get(Says::Total);
    // A count that fills the time of the section is one of single intervals.
    let planned =
        header.around.planned.map(Millis::as_millis).filter(|it| it.is_multiple_of(length));
    let count = count.map(|count| {
        planned
            .filter(|it| *it == work.plus(rest).as_millis().saturating_mul(count))
            .map_or(count, |it| it / length)
    });
    // With a total and no count, it goes round until the time is up.
    let count = count.or(total.map(|it| it.div_ceil(length)));
    if total.is_some() && total == count.map(|it| it.saturating_mul(length)) {
        header.take(&[Says::Total]);
    } else if is_an_emom && total.is_some() {
        header.doubt(Problem::Clash);
    }
    header.reps = reps;
    Loop::new(count.map_or(Repeat::Once, Repeat::Rounds), round)
}

/// Each round in turn, since no loop has rests or intervals that differ by round.
fn written_out(
    header: &mut Header<'_, '_>,
    nodes: &[Node],
    between: Option<&Exercise>,
    inside: Around,
) -> Loop {
    let mut send_off = Exercise::default();
    if let Some(figure) =
        header.take(&[Says::SendOffs]).map(|it| header.ledger.page.figure(it.value))
    {
        Numbers::of(figure).into_iter().for_each(|it| _ = it.put_times(&mut send_off));
    }
    let between = Vec::from_iter(between.cloned().map(Node::from));
    let lengths =
        || nodes.iter().filter_map(Node::step).chain([&send_off]).filter_map(Exercise::list_length);
    let reps = if let Reps::Scheme(reps) = mem::take(&mut header.reps) { reps } else { Vec::new() };
    let listed = lengths()
        .chain(between.iter().filter_map(|it| Some(it.step()?.list_length()? + 1)))
        .max()
        .unwrap_or(1);
    let count = header.count().unwrap_or(if reps.is_empty() { listed } else { reps.len() } as u32);
    if count > MOST_WRITTEN_OUT || lengths().any(|it| it != count as usize) {
        header.doubt(Problem::ListLength);
    }
    let mut body = Vec::new();
    for round in 1..=count.min(MOST_WRITTEN_OUT) {
        let own = header
            .lower(arrange::in_round(nodes, round, reps.get(round as usize - 1).copied()), inside);
        match send_off.movement.timer_in(round).and_then(Timer::length) {
            Some(every) => body.push(
                Loop::new(Repeat::Intervals { every, count: Some(1), alternating: false }, own)
                    .into(),
            ),
            None => body.extend(own),
        }
        if round < count {
            body.extend(header.lower(arrange::in_round(&between, round, None), inside));
        }
    }
    header.clauses.0.extend([Says::Kept, Says::BetweenSteps].map(|says| Clause {
        says,
        value: 0,
        span: Span::default(),
    }));
    Loop::new(Repeat::Once, body)
}
