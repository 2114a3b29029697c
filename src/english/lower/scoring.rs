//! Applies a score line to the workout above it, and finds the sets that leave out their rests.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::score_line::{Pick, ScoreLine};
use crate::catalogue;
use crate::english::page::Page;
use crate::lex::span::Span;
use crate::program::nodes::Node;
use crate::program::{
    Goal, Loop, Movement, Part, Parts, Program, Repeat, ScoreKind, Scoring, Sets, Statement, Timer,
    Value, Workout, kind_of_total, limits,
};

/// A total reaches back over no more statements than this.
const MOST_IN_A_TOTAL: usize = 16;

/// What a score line is about: the last part, or the parts that it adds up.
struct Subject {
    /// Its positions among the statements.
    range: Range<usize>,
    /// That of the last part.
    kind: ScoreKind,
    is_a_total: bool,
    /// Whether its first statement holds earlier parts too.
    shares_a_loop: bool,
    movements: Vec<Movement>,
}

impl Subject {
    /// `None` if the statements have errors or sections of their own, or no work.
    fn of(line: &ScoreLine, statements: &[Statement], start: usize) -> Option<Self> {
        // The sum of one attempt is no sum, so it must be of several lifts. So is a bare total
        // below two of them.
        let mut lifts = statements.iter().rev().map_while(|it| match it {
            Statement::Loop(it) if it.goal == Some(Goal::Load) => Some(&it.repeat),
            _ => None,
        });
        let is_of_lifts = lifts.next().is_some_and(|last| {
            *last == Repeat::Once || (lifts.next().is_some() && !line.is_of_sets)
        });
        let earliest = match line.is_of_parts || line.is_combined || is_of_lifts {
            true => start.saturating_sub(MOST_IN_A_TOTAL),
            false => linked_by_rests(statements, start),
        };
        // What an earlier line has added up is in no other total.
        let is_a_total = |it: &Statement| {
            matches!(it, Statement::Loop(it)
            if it.scoring.as_ref().is_some_and(|it| it.total))
        };
        let earliest = statements[earliest..start]
            .iter()
            .rposition(is_a_total)
            .map_or(earliest, |it| earliest + it + 1);
        let program = Program::new(Workout::new(statements[earliest..].into())).ok()?;
        let (divided, nodes) = (Parts::of(program.nodes()), program.nodes());
        let parts = divided.all();
        let last = *parts.last().filter(|_| nodes.sections().next().is_none())?;
        let may_total = line.is_a_sum && (line.is_of_parts || !line.is_of_sets);
        let is_added =
            |it: &&Part| may_total && it.scored && kind_of_total(&[**it, last]).is_some();
        let first_work = parts.iter().rev().take_while(is_added).last().unwrap_or(&last).first_work;
        let top: Vec<&Node> = nodes.top().map(|id| &nodes[id]).collect();
        let first = top.partition_point(|it| it.work.end <= first_work);
        let end = top.iter().rposition(|it| !it.work.is_empty())? + 1;
        let own = nodes.top().skip(first).flat_map(|id| nodes.descend(id));
        Some(Self {
            range: earliest + first..earliest + end,
            kind: last.kind,
            is_a_total: first_work < last.first_work,
            shares_a_loop: top[first].work.start < first_work,
            movements: own.flat_map(Node::movements).cloned().collect(),
        })
    }
}

/// Applies the line at `span` to the workout that begins at `start`, and says whether all of it fits.
pub fn apply(page: &Page<'_>, span: Span, statements: &mut Vec<Statement>, start: usize) -> bool {
    let Some(line) = &ScoreLine::read(page, page.read(span)) else { return false };
    let Some(subject) = Subject::of(line, statements, start) else { return true };
    let Subject { range, kind, is_a_total: total, .. } = subject;
    let Some(movements) = counted(line, &subject.movements) else { return false };
    // `Score is slowest set` makes a race of sets that would be for load or for reps.
    let is_raced_after_all = matches!(kind, ScoreKind::Load | ScoreKind::Reps)
        && line.is_of_time
        && !line.is_of_reps
        && (line.pick.is_some() || kind == ScoreKind::Load && !line.is_of_load)
        && !subject.movements.iter().any(|it| is_open(it) || it.is_timed());
    let kind = if is_raced_after_all { ScoreKind::Time } else { kind };
    let Some((goal, sets)) = way(line, kind, !movements.is_empty(), total) else { return false };
    let goal = goal.or(is_raced_after_all.then_some(Goal::Time));
    let counts_all = kind == ScoreKind::Reps && line.is_a_sum && !total && movements.is_empty();
    let sets =
        sets.or((counts_all && has_set_work_and_a_max(&subject.movements)).then_some(Sets::Sum));
    let own = &mut statements[range.clone()];
    let only = if let [Statement::Loop(only)] = own { Some(&only.repeat) } else { None };
    // The rounds of one loop may be called its parts.
    let has_parts = total || only.is_some_and(|it| !matches!(it, Repeat::Once | Repeat::Amrap(_)));
    let is_of_several = total
        || (kind == ScoreKind::Rounds
            && !subject.shares_a_loop
            && !only.is_some_and(Repeat::is_clocked));
    if is_of_several && (line.is_of_reps || goal == Some(Goal::Reps)) {
        count_reps(own);
    }
    if line.has_rests == Some(true) {
        count_rests(own);
    }
    // A goal would make one part of several.
    let (goal, sets) = match goal {
        Some(_) if total || subject.shares_a_loop => (None, None),
        _ => (goal, sets),
    };
    let scoring = Scoring { sets, movements, total };
    if scoring != Scoring::default() || goal.is_some() {
        let own = Vec::from_iter(statements.drain(range.clone()));
        statements.insert(range.start, scored(own, scoring, goal).into());
    }
    has_parts || !(line.is_a_sum && line.is_of_parts)
}

/// One loop of `statements`, with this `scoring` and any `goal`.
fn scored(mut statements: Vec<Statement>, scoring: Scoring, goal: Option<Goal>) -> Loop {
    let looped = match &mut statements[..] {
        [Statement::Loop(only)] => mem::replace(only, Loop::new(Repeat::Once, Vec::new())),
        _ => Loop::new(Repeat::Once, statements),
    };
    let sets = scoring.sets.or(looped.scoring.as_ref().and_then(|it| it.sets));
    let scoring = Some(Scoring { sets, ..scoring }).filter(|it| *it != Scoring::default());
    Loop { scoring: scoring.map(Box::new), goal: goal.or(looped.goal), ..looped }
}

/// Where the workouts begin that only rests part from the one at `start`.
fn linked_by_rests(statements: &[Statement], start: usize) -> usize {
    let is_linked = |it: &&[Statement]| matches!(it, [Statement::Loop(_), Statement::Rest(_)]);
    start - 2 * statements[..start].rchunks(2).take(MOST_IN_A_TOTAL).take_while(is_linked).count()
}

/// The names of the only movements that count, or none if all do. `None` if one is not there.
fn counted(line: &ScoreLine, all: &[Movement]) -> Option<Vec<String>> {
    let is_of = |id: &str, movement: &Movement| {
        let described = catalogue::describe(&movement.name);
        let is_a_variant = described.entry.is_some_and(|it| it.id().ends_with(id));
        described.is_kind_of(id) || is_a_variant
    };
    let is_there = |id: &&str| all.iter().any(|it| is_of(id, it));
    let counts = |movement: &&Movement| {
        (line.movements.is_empty() && !line.is_of_calories)
            || (line.is_of_calories && movement.calories.is_some())
            || line.movements.iter().any(|id| is_of(id, movement))
    };
    let mut names: Vec<String> = Vec::new();
    for Movement { name, .. } in all.iter().filter(counts) {
        let is_new = names.iter().all(|it| catalogue::identity(it) != catalogue::identity(name));
        if is_new && (name.is_empty() || names.len() == limits::WIDTH) {
            return None;
        }
        names.extend(is_new.then(|| name.clone()));
    }
    let are_all = all.iter().all(|it| counts(&it));
    line.movements.iter().all(is_there).then_some(if are_all { Vec::new() } else { names })
}

/// The goal and the sets that `line` gives a part of `kind`, unless it cannot be scored so.
fn way(
    line: &ScoreLine,
    kind: ScoreKind,
    names_some: bool,
    is_a_total: bool,
) -> Option<(Option<Goal>, Option<Sets>)> {
    let (one_set, is_a_sum) = (one_set(line, kind, names_some), line.is_a_sum);
    let sum_if = |holds: bool| one_set.or(holds.then_some(Sets::Sum));
    let is_of_count = names_some || line.is_of_calories || line.is_of_reps;
    Some(match kind {
        ScoreKind::Reps | ScoreKind::Intervals
            if line.is_by_movement && one_set == Some(Sets::Worst) =>
        {
            (Some(Goal::Tabata), one_set)
        }
        ScoreKind::Time => (None, sum_if(names_some || line.has_rests == Some(false))),
        ScoreKind::Load if line.is_of_reps && is_a_sum && !line.is_of_load => {
            return (!is_a_total).then_some((Some(Goal::Reps), one_set));
        }
        ScoreKind::Load | ScoreKind::Hold => {
            (None, sum_if(is_a_sum && !is_a_total).filter(|&it| it != Sets::Best))
        }
        ScoreKind::Reps | ScoreKind::Intervals if line.is_of_load && !is_a_sum => {
            (Some(Goal::Load), None)
        }
        ScoreKind::Distance if line.is_of_calories => return None,
        ScoreKind::Reps | ScoreKind::Distance => (None, one_set),
        ScoreKind::Intervals if line.is_of_time => (Some(Goal::Time), sum_if(true)),
        ScoreKind::Intervals if is_of_count || one_set.is_some() => (Some(Goal::Reps), one_set),
        ScoreKind::Rounds if one_set.is_some() => return None,
        ScoreKind::Rounds if names_some => (Some(Goal::Reps), None),
        ScoreKind::Rounds | ScoreKind::Intervals => (None, None),
    })
}

/// The set that `line` picks. With no word for a set, `best time` and `most reps` are the whole.
fn one_set(line: &ScoreLine, kind: ScoreKind, names_some: bool) -> Option<Sets> {
    let is_lower_better =
        kind == ScoreKind::Time || (kind == ScoreKind::Intervals && line.is_of_time);
    let sets = match line.pick? {
        Pick::Mean => Sets::Mean,
        Pick::First => Sets::First,
        Pick::Last => Sets::Last,
        Pick::Best => Sets::Best,
        Pick::Worst => Sets::Worst,
        pick if (pick == Pick::Lowest) == is_lower_better => Sets::Best,
        _ => Sets::Worst,
    };
    let is_of_a_set = line.is_of_sets || (names_some && is_lower_better);
    Some(sets).filter(|&it| it != Sets::Best || (is_of_a_set && !line.is_a_sum))
}

/// Rounds of several AMRAPs rank otherwise than their reps, as those of one do not.
fn count_reps(statements: &mut [Statement]) {
    for statement in statements {
        match statement {
            Statement::Loop(looped) if looped.goal.is_some() => {}
            Statement::Loop(looped) if looped.repeat.is_clocked() => looped.goal = Some(Goal::Reps),
            Statement::Loop(looped) => count_reps(&mut looped.body),
            _ => {}
        }
    }
}

/// Takes back what [`leave_out_rests`] did.
fn count_rests(statements: &mut [Statement]) {
    for statement in statements {
        if let Statement::Loop(looped) = statement {
            looped.scoring.take_if(|it| **it == sum_of_sets() && looped.goal != Some(Goal::Reps));
            count_rests(&mut looped.body);
        }
    }
}

/// Scores sets that are raced by the time of their work, if they have rests.
pub fn leave_out_rests(looped: &mut Loop) {
    let has_rests = match looped.repeat {
        Repeat::Intervals { count: Some(2..), alternating: false, .. } => {
            looped.goal == Some(Goal::Time)
        }
        Repeat::Rounds(2..) | Repeat::Scheme(_) => {
            looped.has_step_between()
                || looped.body.iter().any(|it| matches!(it, Statement::Rest(_)))
        }
        _ => false,
    };
    if has_rests
        && matches!(looped.goal, None | Some(Goal::Time))
        && looped.scoring.is_none()
        && is_raced(&looped.body)
    {
        looped.scoring = Some(Box::new(sum_of_sets()));
    }
}

fn has_set_work_and_a_max(movements: &[Movement]) -> bool {
    let is_a_max = |it: &Movement| it.is_max_effort() || it.is_only_timed();
    movements.iter().any(is_a_max)
        && movements.iter().any(|it| !is_a_max(it) && !it.is_a_distance())
}

fn sum_of_sets() -> Scoring {
    Scoring { sets: Some(Sets::Sum), ..Scoring::default() }
}

/// Whether the athlete decides how long some step takes, and nothing else is left to decide.
fn is_raced(body: &[Statement]) -> bool {
    let (mut pending, mut waits) = (Vec::from_iter(body), false);
    while let Some(statement) = pending.pop() {
        match statement {
            Statement::Loop(looped)
                if looped.repeat.is_clocked() || looped.goal == Some(Goal::Load) =>
            {
                return false;
            }
            Statement::Loop(looped) => pending.extend(&looped.body),
            Statement::Work(work) if work.movements.iter().any(is_open) => return false,
            Statement::Work(work) => {
                waits |= work.movements[0].timer.and_then(Timer::countdown).is_none()
            }
            Statement::Rest(_) => {}
        }
    }
    waits
}

fn is_open(movement: &Movement) -> bool {
    let has_open_load = movement.load.is_some_and(|it| it.amount == Value::Open);
    has_open_load
        || movement.is_max_effort()
        || movement.is_max_distance()
        || movement.is_max_hold()
}
