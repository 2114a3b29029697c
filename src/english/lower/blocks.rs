//! Lowers a block: its steps, then the loop that its header makes of them, then its settings.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::arrange::{self, Reps};
use super::header::{Around, Header};
use super::remaining::fill_remaining;
use super::sets::{sets_goal, share_rest};
use super::{formats, intervals, scoring, settings, steps};
use crate::compact::{self, Closed};
use crate::english::ledger::{Claim, Ledger};
use crate::english::phrasing::{Clause, Clauses, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, BETWEEN, Block, COUNTS, GOALS, INTERVALS, Link, Node};
use crate::lex::figures::{Figure, Unit};
use crate::lex::span::Span;
use crate::program::limits::WIDTH;
use crate::program::{
    Goal, Interrupt, Loop, Millis, Repeat, Statement, Trigger, Turns, Value, Work, validate,
};
use crate::reading::Mistake;
use crate::reading::checks::{self, RunLength};

impl Header<'_, '_> {
    /// The statements of `nodes`, which stand under it.
    pub fn lower(&mut self, nodes: Vec<Node>, inside: Around) -> Vec<Statement> {
        body(self.ledger, nodes, inside, None)
    }
}

/// The statements of `nodes`, each checked. The outermost add to the length of a `run`.
pub fn body(
    ledger: &mut Ledger<'_>,
    nodes: Vec<Node>,
    around: Around,
    mut run: Option<&mut RunLength>,
) -> Vec<Statement> {
    let (mut statements, mut starts) =
        (Vec::with_capacity(nodes.len()), Vec::with_capacity(nodes.len()));
    for node in nodes {
        let (span, before) = (node.span(), statements.len());
        let is_an_option = node.step().is_some_and(|it| it.link == Link::Option);
        let is_english = run.is_some()
            && node.block().is_some_and(|it| !it.is_compact && !it.is_sets && !it.follows_then);
        starts.push(before);
        match node {
            Node::Step(step) => steps::add(ledger, &mut statements, *step, around),
            Node::Block(block) => statements.append(&mut lower(ledger, block, around)),
            Node::Said(span) => ledger.claim(span, Claim::Field),
            Node::Score(span, count) => {
                let start = starts[starts.len().saturating_sub(count + 1)].min(before);
                if !scoring::apply(ledger.page, span, &mut statements, start) {
                    ledger.report(span, Problem::ScoreLine);
                }
                continue;
            }
        }
        if let [.., Statement::Loop(above), Statement::Loop(own)] = &statements[..]
            && before + 1 == statements.len()
            && is_english
            && above.repeat == own.repeat
            && above.has_body_of(own)
        {
            ledger.report(span, Problem::SaidTwice);
        }
        for index in before.saturating_sub(usize::from(is_an_option))..statements.len() {
            let limit = run
                .as_mut()
                .filter(|_| !is_an_option)
                .and_then(|it| it.add(&statements[index..=index]));
            checks::statement(&statements[index], &statements[..index])
                .into_iter()
                .chain(limit)
                .for_each(|it| ledger.report(span, it));
        }
    }
    statements
}

fn lower(ledger: &mut Ledger<'_>, mut block: Block, around: Around) -> Vec<Statement> {
    let mut notes = ledger.notes_before(block.span);
    let is_a_group = block.is_a_group();
    if block.header.has_any(&[Says::Superset, Says::Work])
        && (block.rounds().is_none() || block.header.has(Says::Superset))
    {
        arrange::take_turns(ledger, &mut block);
    } else if is_a_group {
        share_rest(&mut block);
    }
    let goal = sets_goal(&block).filter(|_| !around.is_scored && block.amounts.is_some());
    let reps = arrange::hand_down(ledger, &mut block);
    let goal =
        sets_goal(&block).filter(|_| !around.is_scored).or(goal.filter(|&it| it == Goal::Load));
    let has_rounds = around.has_rounds
        || block.repeats()
        || !matches!(reps, Reps::None)
        || block.header.has_any(&[Says::SendOffs, Says::Total]);

    let Block {
        header, strict, label, body: mut nodes, span, is_compact, is_sets, is_loose, ..
    } = block;
    let origin = ledger.origin_with(span, &header);
    keep_ranges(ledger, &header, &mut notes);
    let mut header =
        Header { ledger, clauses: header, span, reps, is_compact, is_sets, is_loose, around };
    let inside = Around {
        clock: header.clock().or(around.clock),
        planned: around.planned.filter(|_| {
            header.clauses.0.iter().all(|it| GOALS.contains(&it.says) || it.says == Says::Team)
        }),
        has_reps: around.has_reps
            || !matches!(header.reps, Reps::None)
            || header.clauses.has_any(&[Says::DeathBy, Says::Tabata, Says::Slot, Says::Numbered])
            || strict.as_ref().is_some_and(|it| it.gives_work()),
        is_english: !is_compact,
        header_end: header
            .clauses
            .0
            .iter()
            .map(|it| it.span.range().end)
            .filter(|&it| it <= span.range().end)
            .max()
            .unwrap_or(0),
        has_rounds,
        is_scored: around.is_scored
            || is_sets
            || is_compact
            || header.clauses.0.iter().any(|it| {
                !matches!(it.says, Says::Kept | Says::Cap | Says::Total | Says::Team | Says::Vest)
            }),
    };
    let interrupt = interrupt(header.ledger, &mut nodes, inside);
    let between = between(&mut header, &mut nodes);
    arrange::place_timed(header.ledger, &mut nodes);
    let (first, last) = bookends(&mut header, &mut nodes);
    if header.take(&[Says::Complex]).is_some() {
        tree::exercises_mut(&mut nodes).into_iter().skip(1).for_each(|it| it.link = Link::Joined);
    }
    if let Some(each) = header.time(&[Says::EachFor])
        && !arrange::time_each(&mut nodes, each, true)
    {
        header.doubt(Problem::UnusedReps);
    }
    let (first, any_order) =
        (body(header.ledger, first, around, None), header.take(&[Says::AnyOrder]).is_some());
    let is_kept = header.take(&[Says::Kept]).is_some()
        || label.is_some()
        || is_compact
        || header.clauses.has(Says::EachFor);
    let mut looped = match strict {
        Some(strict) => match close(header.ledger, *strict, nodes, inside, span) {
            Some(Statement::Loop(looped)) => looped,
            other => return Vec::from_iter(other),
        },
        None => {
            fill_remaining(&mut header, &mut nodes, around.clock);
            formats::looped(&mut header, nodes, between.as_ref(), inside)
        }
    };
    if any_order {
        join_in_any_order(&mut looped);
    }
    (looped.label, looped.interrupt) = (label.or(looped.label), interrupt.or(looped.interrupt));
    settings::between(&mut header, &mut looped, between);
    let last = body(header.ledger, last, around, None);
    if !first.is_empty() || !last.is_empty() {
        let cap = if let Repeat::Amrap(length) = looped.repeat {
            Some(length).filter(|_| !first.is_empty())
        } else {
            None
        };
        looped = Loop { cap, ..Loop::new(Repeat::Once, [first, flattened(looped), last].concat()) };
    }
    looped.origin = origin;
    looped.goal = looped.goal.or(goal.filter(|_| !header.clauses.has_any(GOALS)));
    settings::apply(&mut header, &mut looped);
    notes.append(&mut header.leftovers());
    notes.dedup();
    if let Err(fault) = validate::header(&looped) {
        header.ledger.report(span, Mistake::from(fault));
    }
    let mut statements = if is_kept || any_order && looped.body.len() > 1 {
        vec![looped.into()]
    } else {
        flattened(looped)
    };
    statements.retain(|it| !matches!(it, Statement::Loop(it) if it.body.is_empty()));
    statements
        .iter_mut()
        .take(1)
        .for_each(|it| _ = it.notes_mut().splice(..0, mem::take(&mut notes)));
    statements
}

/// A loop takes the lower end of `3-5 rounds` or `on 1:40-1:50`, so one of its `notes` keeps the range.
fn keep_ranges(ledger: &Ledger<'_>, header: &Clauses, notes: &mut Vec<String>) {
    for &Clause { says, span, .. } in &header.0 {
        let words = ledger.page.read(span);
        let has_a_range = words.figures().any(|it| match it {
            Figure::Quantity(Value::Range(..), Unit::None) => COUNTS.contains(&says),
            Figure::Window(..) => says == Says::Every,
            _ => matches!(it, Figure::TimeRange(_)),
        });
        if has_a_range {
            let is_bare = COUNTS.contains(&says) && span.range().len() == 1;
            notes.push(words.text() + if is_bare { " rounds" } else { "" });
        }
    }
}

/// The body of `looped` if its header says nothing, or else itself.
fn flattened(mut looped: Loop) -> Vec<Statement> {
    let body = mem::take(&mut looped.body);
    if looped == Loop::new(Repeat::Once, Vec::new()) {
        body
    } else {
        vec![Loop { body, ..looped }.into()]
    }
}

/// The statement that the strict parser makes of its `header` and these `nodes`.
fn close(
    ledger: &mut Ledger<'_>,
    mut header: compact::Header,
    mut nodes: Vec<Node>,
    around: Around,
    span: Span,
) -> Option<Statement> {
    ledger.claim(span, Claim::Field);
    let looped = &mut header.looped;
    looped.origin = ledger.origin(span);
    if looped.later_caps.as_deref().is_some_and(|it| validate::later_caps(it, looped).is_err()) {
        looped.later_caps = None;
        ledger.set_aside(span, Problem::Stage);
    }
    if let Some(team) = looped.team.as_mut().filter(|it| {
        it.turns == Some(Turns::Steps)
            && nodes.iter().any(|it| it.block().is_some_and(Block::repeats))
    }) {
        team.turns = None;
        ledger.report(span, Problem::Team);
    }
    let dashed =
        intervals::take_prefixes(&mut nodes, &[Says::Dashed, Says::Numbered, Says::Slot]).len();
    let dashed = if dashed == nodes.len() { dashed } else { 0 };
    match compact::close(header, body(ledger, nodes, around, None), dashed) {
        Ok(Closed::Statement(statement)) => return Some(statement),
        Ok(Closed::Interrupt(_)) => ledger.report(span, Mistake::Misplaced),
        Err(mistake) => ledger.report(span, mistake),
    }
    None
}

/// Takes the block out of `nodes` that breaks into the others.
fn interrupt(
    ledger: &mut Ledger<'_>,
    nodes: &mut Vec<Node>,
    around: Around,
) -> Option<Box<Interrupt>> {
    let breaks_in = |it: &Node| {
        it.block().is_some_and(|it| {
            it.header.has(Says::BreaksIn)
                || it.strict.as_ref().is_some_and(|it| it.trigger().is_some())
        })
    };
    let index = nodes.iter().position(breaks_in)?;
    let Node::Block(block) = nodes.remove(index) else { return None };
    if let Some(below) = nodes.get(index).filter(|it| {
        index > 0 && !block.is_compact && it.step().is_none_or(|it| it.timing.0.is_empty())
    }) {
        ledger.report(below.span(), Problem::AfterInterrupt);
    }
    let mut header = Header {
        ledger,
        clauses: block.header,
        span: block.span,
        reps: Reps::None,
        is_compact: false,
        is_sets: false,
        is_loose: false,
        around,
    };
    header.take(&[Says::BreaksIn]);
    let is_a_penalty = header.take(&[Says::Penalty]).is_some();
    let every = header
        .time(&[Says::Every])
        .or(header.take(&[Says::Emom]).map(|_| Millis::MINUTE))
        .filter(|_| !is_a_penalty);
    let first = header.take(&[Says::FromStart]).map_or(every, |_| Some(Millis::ZERO));
    let trigger = block
        .strict
        .and_then(|it| it.trigger())
        .or(first.zip(every).map(|(first, every)| Trigger::Clock { first, every }));
    header.leftovers();
    ledger.claim(block.span, Claim::Field);
    let interrupt = Interrupt::new(
        trigger.unwrap_or(Trigger::Penalty),
        body(ledger, block.body.clone(), around, None),
    );
    if validate::interrupt(&interrupt).is_err() || nodes.is_empty() {
        block.body.iter().for_each(|it| ledger.note(it.span()));
        ledger.set_aside(block.span, Problem::Interruption);
        return None;
    }
    Some(Box::new(interrupt))
}

/// Takes the step out of `nodes` that comes between rounds, if there are rounds.
fn between(header: &mut Header<'_, '_>, nodes: &mut Vec<Node>) -> Option<tree::Exercise> {
    let is_between_steps = header.clauses.has(Says::Tabata) && tree::exercises(nodes).len() > 1;
    let mut steps = arrange::take_timed(
        nodes,
        if is_between_steps {
            &[Says::BetweenRounds, Says::BetweenSets, Says::BetweenSteps]
        } else {
            BETWEEN
        },
    )
    .into_iter();
    let first = steps.next();
    steps.for_each(|it| header.ledger.set_aside(it.span(), Problem::Clash));

    if let Some(Node::Step(step)) = first { Some(*step) } else { None }
}

/// Takes the buy-in and the cash-out from `nodes`, if they would otherwise come in every round.
fn bookends(header: &mut Header<'_, '_>, nodes: &mut Vec<Node>) -> (Vec<Node>, Vec<Node>) {
    let has_buy_in =
        nodes.first().and_then(Node::step).is_some_and(|it| it.timing.has(Says::BuyIn));
    let mut loops = nodes.iter().filter_map(Node::block);
    // `4 rounds for time`, a buy-in, and then `4 rounds of:`
    if let (true, Some(only), None) = (has_buy_in, loops.next(), loops.next())
        && only.count().is_some()
        && only.count() == header.clauses.find(COUNTS).map(|it| it.value)
    {
        header.take(COUNTS);
    }
    let repeats = header.clauses.has_any(COUNTS)
        || header.clauses.has_any(AMRAPS)
        || header.clauses.has_any(INTERVALS)
        || !matches!(header.reps, Reps::None);
    let has_an_amrap = nodes
        .iter()
        .skip(1)
        .filter_map(Node::block)
        .any(|it| it.header.has_any(AMRAPS) && !it.header.has(Says::Total));
    if has_an_amrap && header.take(AMRAPS).is_some()
        || !repeats
        || header.clauses.has_any(COUNTS) && header.clauses.has_any(AMRAPS)
    {
        return Default::default();
    }
    let is_all = nodes
        .iter()
        .all(|it| it.step().is_some_and(|it| it.timing.has_any(&[Says::BuyIn, Says::CashOut])));
    if is_all {
        Default::default()
    } else {
        (arrange::take_timed(nodes, &[Says::BuyIn]), arrange::take_timed(nodes, &[Says::CashOut]))
    }
}

/// Makes one step of all those of `looped`, if none has a timer.
fn join_in_any_order(looped: &mut Loop) {
    let is_untimed =
        |it: &Statement| matches!(it, Statement::Work(it) if !it.movements[0].is_timed());
    if looped.body.len() < 2 || looped.body.len() > WIDTH || !looped.body.iter().all(is_untimed) {
        return;
    }
    let mut whole = Work { any_order: true, ..Work::new(Vec::new()) };
    for statement in looped.body.drain(..) {
        if let Statement::Work(mut step) = statement {
            whole.movements.append(&mut step.movements);
            whole.notes.append(&mut step.notes);
            whole.origin = whole.origin.and(step.origin);
        }
    }
    looped.body.push(whole.into());
}
