//! Walks the outline, and makes the statements of each node.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::header::{self, Position};
use super::ledger::Ledger;
use super::loops::{Body, Numbering};
use super::steps::{self, Steps};
use super::{interrupts, remaining, scoring, sets};
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Header, Timing, has};
use crate::english::outline::{Block, Node, NodeKind, Reach};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::lex::span::{Span, Spanned};
use crate::program::{Loop, Millis, Movement, Statement, Trigger, validate};
use crate::reading::{Mistake, checks};

/// Where a list of nodes stands.
#[derive(Clone, Copy)]
struct Setting {
    /// The time that an AMRAP with none of its own takes.
    clock: Option<Millis>,
    reach: Reach,
    has_intervals: bool,
    /// How long a slot lasts, where the header says.
    interval: Option<Millis>,
    is_outermost: bool,
    is_in_a_workout: bool,
}

impl Setting {
    fn plain(clock: Option<Millis>) -> Self {
        Self {
            clock,
            reach: Reach::Lasting,
            has_intervals: false,
            interval: None,
            is_outermost: false,
            is_in_a_workout: true,
        }
    }
}

/// The steps of `nodes`, which stand in no loop. `planned` is the time of their section.
pub fn outermost(nodes: Vec<Node>, planned: Option<Millis>, ledger: &mut Ledger<'_>) -> Steps {
    list(
        nodes,
        Setting { is_outermost: true, is_in_a_workout: false, ..Setting::plain(planned) },
        ledger,
    )
    .0
}

/// The steps of `nodes`, and how their lines are laid out.
fn list(nodes: Vec<Node>, setting: Setting, ledger: &mut Ledger<'_>) -> (Steps, Body) {
    let Setting { clock, reach, has_intervals, interval, is_outermost, is_in_a_workout } = setting;
    let (mut steps, mut slots) = (Steps::default(), Vec::new());
    let (mut dashed, mut numbered, mut lettered) = (0, 0, 0);
    for Node { place, kind } in nodes {
        let start = steps.statements.len();
        let is_dashed = place.layout.bullet == Bullet::Dash && reach == Reach::Indented;
        let is_numbered = place.layout.bullet == Bullet::Numbered;
        // The steps of a slot, and of one marked line, share their interval.
        let is_one_group =
            matches!(kind, NodeKind::Slot(..)) || ((is_dashed || is_numbered) && has_intervals);
        match kind {
            NodeKind::Steps(line) => {
                steps::line(line, &mut steps, ledger);
                if is_outermost && let [step] = &mut steps.statements[start..] {
                    scoring::race_if_accumulated(step, ledger.page.read(place.span));
                }
            }
            NodeKind::Block(block) if has!(block.header, Clause::Interrupt(_)) => {
                // Steps on its own line are in the note that it may become.
                let has_own_lines = block.reach != Reach::Inline;
                let has_work = !is_outermost && start > 0 && steps.interrupt.is_none();
                let (trigger, mut body) = interrupt(block, ledger);
                let trigger = trigger.filter(|_| has_work);
                match trigger
                    .and_then(|it| interrupts::of(it, &mut body, place.span, &mut ledger.claims))
                {
                    Some(interrupt) => steps.interrupt = Some(place.span.holding(interrupt)),
                    None => {
                        ledger.reject(place.span, Problem::Interruption);
                        steps.statements.extend(body.into_iter().filter(|_| has_own_lines));
                    }
                }
                continue;
            }
            NodeKind::Block(block) => {
                let position = Position { line: place.span, clock, is_outermost, is_in_a_workout };
                steps.statements.extend(self::block(block, position, ledger));
            }
            NodeKind::Slot(slot, nodes)
                if (has_intervals || interval.is_some()) && !nodes.is_empty() =>
            {
                ledger.claims.claim(place.span, Claim::Field);
                let (mut own, _) = list(nodes, Setting::plain(clock), ledger);
                if let Some((step, interval)) = own.remaining.zip(interval) {
                    remaining::fill(step, interval, &mut own.statements, &mut ledger.claims);
                }
                slots.extend((!own.statements.is_empty()).then_some(slot));
                steps.statements.append(&mut own.statements);
            }
            NodeKind::Slot(_, nodes) => {
                ledger.reject(place.span, Problem::Slots);
                steps
                    .statements
                    .append(&mut list(nodes, Setting::plain(clock), ledger).0.statements);
                continue;
            }
            NodeKind::Modifier(Spanned { value: Clause::Scored(_), .. }) => {}
            NodeKind::Modifier(Spanned { value, span }) => {
                ledger.reject(
                    span,
                    if value.is_a_rest() { Problem::NoRoundsToRest } else { problem_of(&value) },
                );
            }
        }
        // Work below an interrupt may be meant to come after all that it breaks into.
        if steps.interrupt.is_some() && reach != Reach::Indented && steps.statements.len() > start {
            ledger.claims.report(place.span, Problem::AfterInterrupt);
        }
        if is_outermost {
            ledger.add_to_run(&steps.statements[start..], place.span);
        }
        if is_one_group && steps.statements.len() > start + 1 {
            steps.group_from(start);
        }
        let has_steps = steps.statements.len() > start;
        let is_a_group = has_steps
            && steps
                .periodic
                .last()
                .is_none_or(|it| it.1 < start || it.0.value != Timing::BetweenRounds);
        dashed += usize::from(is_dashed && is_a_group);
        numbered += usize::from(is_numbered && has_steps);
        lettered += usize::from(place.heading.is_some() || place.is_lettered);
    }
    let numbering = match numbered + lettered {
        0 | 1 => Numbering::None,
        _ if numbered == steps.statements.len() => Numbering::All,
        _ => Numbering::Some,
    };
    let (is_dashed, is_loose) =
        (dashed + steps.recoveries() == steps.statements.len(), reach == Reach::Paragraph);
    (steps, Body { statements: Vec::new(), slots, is_dashed, numbering, is_loose })
}

/// What `block` comes to. With an error, or with no steps under English, there is nothing.
fn block(block: Block, position: Position, ledger: &mut Ledger<'_>) -> Option<Statement> {
    let (line, is_english) = (position.line, block.is_english());
    let Block { mut header, body: nodes, reach } = block;
    let mut notes = ledger.notes_before(line);
    let remarks = mem::take(&mut header.remarks);
    let inside = Setting {
        reach,
        has_intervals: header.has_intervals(),
        interval: header.interval(),
        is_in_a_workout: position.is_in_a_workout
            || header.repeats()
            || header.goal().is_some()
            || header.limit().is_some(),
        ..Setting::plain(header.limit().or(position.clock))
    };
    let is_time_posted =
        nodes.last().is_some_and(|it| sets::is_time_posted(it.place.span, ledger.page));
    let position =
        Position { is_in_a_workout: position.is_in_a_workout || is_time_posted, ..position };
    let (mut steps, layout) = list(nodes, inside, ledger);
    if steps.statements.is_empty() && has!(header, Clause::WorkAndRest(..)) {
        steps.statements.push(Movement::new("Work").into());
    }
    if steps.statements.is_empty() {
        ledger.put_back(notes);
        no_steps(&header, line, is_english, ledger);
        return None;
    }
    let (interrupt, is_clocked) = (steps.interrupt.take(), header.is_clocked());
    let marks_a_step = matches!(&header.clauses[..], [only] if matches!(only.value, Clause::AnyOrder | Clause::Tiebreak));
    let (mut looped, unused) = header::apply(header, steps, layout, position, ledger);
    let breaks_in = interrupt.as_ref().map(|it| it.span);
    if let Some(interrupt) = interrupt {
        interrupts::give(interrupt.value, &mut looped, reach != Reach::Indented);
    }
    notes.append(&mut looped.notes);
    notes.extend(ledger.keep(remarks));
    for Spanned { value, span } in unused {
        ledger.claims.claim(span, Claim::Doubt(problem_of(&value)));
        notes.push(ledger.page.read(span).unpunctuated().text());
    }
    notes.retain(|note: &String| !note.is_empty());
    validate::header(&looped)
        .map_err(|fault| ledger.claims.report(line, Mistake::from(fault).into()))
        .ok()?;
    for mistake in check(&looped, is_clocked) {
        let span = breaks_in.filter(|_| mistake == Mistake::NeverDue).unwrap_or(line);
        ledger.claims.report(span, mistake.into());
    }
    if marks_a_step
        && looped.interrupt.is_none()
        && let [Statement::Work(step)] = &mut looped.body[..]
    {
        step.notes.splice(..0, notes);
        return looped.body.pop();
    }
    Some(Loop { notes, ..looped }.into())
}

/// Checks the loop that one header has made. If that header `is_clocked`, as `3 x 5:00 AMRAP` is,
/// its clock may be on a loop inside.
fn check(looped: &Loop, is_clocked: bool) -> Vec<Mistake> {
    let mut found = checks::header(looped);
    if let Some(Statement::Loop(inner)) = looped.body.first()
        && is_clocked
        && !looped.repeat.is_clocked()
    {
        found.append(&mut checks::header(inner));
    }
    found
}

/// When a block breaks in, and its work.
fn interrupt(
    Block { header, body, .. }: Block,
    ledger: &mut Ledger<'_>,
) -> (Option<Trigger>, Vec<Statement>) {
    let trigger = header.find(|it| if let Clause::Interrupt(it) = *it { Some(it) } else { None });
    for clause in header.clauses {
        match clause.value {
            Clause::Interrupt(_) => ledger.claims.claim(clause.span, Claim::Field),
            other => ledger.reject(clause.span, problem_of(&other)),
        }
    }
    for note in ledger.keep(header.remarks) {
        ledger.defer(note);
    }
    (trigger, list(body, Setting::plain(None), ledger).0.statements)
}

/// What is wrong when `clause` has no place in the program.
fn problem_of(clause: &Clause) -> Problem {
    match clause {
        Clause::Standard(_) => Problem::UnboundLoad,
        Clause::Each(_) | Clause::FirstReps(_) | Clause::RepMax(_) | Clause::InCalories => {
            Problem::UnusedReps
        }
        Clause::Continue | Clause::Add(_) | Clause::Again(_) => Problem::Pattern,
        Clause::Exception { .. } => Problem::Condition,
        Clause::Window(_) => Problem::Window,
        Clause::Stage(_) | Clause::LaterCaps(_) => Problem::Stage,
        Clause::Team(_) => Problem::Team,
        _ => Problem::Clash,
    }
}

/// A compact loop needs steps. Another header with none may be prose, which refuses no workout.
fn no_steps(header: &Header, line: Span, is_english: bool, ledger: &mut Ledger<'_>) {
    let may_be_prose = is_english || !header.repeats();
    if header.lacks_amrap_time() && !may_be_prose {
        ledger.claims.report(line, Mistake::AmrapWithoutTime.into());
    }
    ledger.claims.claim(line, Claim::Field);
    ledger
        .claims
        .report(line, if may_be_prose { Problem::IdleHeader } else { Mistake::NoSteps.into() });
    ledger.defer(ledger.page.read(line).text());
}
