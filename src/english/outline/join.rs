//! Makes one entry of lines that say one thing: a header over two lines, a lift above its sets.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::{Lead, Margin, Place};
use crate::english::atoms::Page;
use crate::english::claim::Claim;
use crate::english::clauses::{self, Clause, Field, Header, Standard, StepClause, Style, has};
use crate::english::problem::Problem;
use crate::lex::span::Spanned;
use crate::program::{Timer, limits};

pub fn pairs(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let mut downwards: Vec<Entry> = Vec::with_capacity(entries.len());
    for mut entry in entries {
        let is_joined = downwards.last_mut().is_some_and(|above| {
            continue_header(above, &mut entry)
                || add_alternatives(above, &mut entry)
                || add_recovery(above, &mut entry)
        });
        match (is_joined, entry.place.lead, &entry.kind) {
            (true, ..) => {}
            (_, Some(Lead::Or), EntryKind::Steps(_)) => {
                let claim = Claim::Doubt(Problem::Alternative);
                margin.remarks.push(page.read(entry.place.span).remark(claim));
            }
            (_, Some(Lead::Or), _) => {
                margin.doubt(entry.place.span, Problem::Alternative);
                downwards.push(entry);
            }
            _ => downwards.push(entry),
        }
    }
    // What stands above a header depends on what stands below it, so that is settled first.
    let mut upwards: Vec<Entry> = Vec::with_capacity(downwards.len());
    while let Some(mut entry) = downwards.pop() {
        let is_joined = match &mut upwards[..] {
            [earlier @ .., below]
                if below.place.heading.is_none() && below.place.lead.is_none() =>
            {
                give_lift(page, &mut entry, below, earlier.last())
                    || give_amount(&mut entry, below, downwards.last())
            }
            _ => false,
        };
        if !is_joined {
            upwards.push(entry);
        }
    }
    upwards.reverse();
    upwards
}

/// Adds `entry` to the header `above` it, if that is still waiting and they make one header.
fn continue_header(above: &mut Entry, entry: &mut Entry) -> bool {
    let EntryKind::Header(header, body) = &mut above.kind else { return false };
    let is_waiting = body.is_empty() && !above.has_children && header.has_room();
    // A word between two lines of a header begins no section.
    let is_apart = entry.place.lead.is_some()
        || (entry.place.heading.is_some() && entry.place.layout.after_gap);
    if !is_waiting || is_apart {
        return false;
    }
    match &mut entry.kind {
        EntryKind::Header(more, steps) if steps.is_empty() && completes(header, more) => {
            header.clauses.append(&mut more.clauses);
            header.remarks.append(&mut more.remarks);
        }
        EntryKind::Modifier(clause)
            if !matches!(clause.value, Clause::Standard(_))
                && !clause.value.is_a_mark()
                && ((header.repeats() && !(header.style == Style::Sets && header.has_reps()))
                    || matches!(clause.value, Clause::Cap(_))) =>
        {
            header.clauses.push(clause.clone());
        }
        EntryKind::Steps(steps) if header.lacks_amrap_time() || header.is_endless_emom() => {
            let Some(Spanned { value: Field::Timer(Timer::Countdown(length)), span }) =
                lone_amount(steps)
            else {
                return false;
            };
            header.clauses.push(span.holding(Clause::Total(length)));
        }
        _ => return false,
    }
    above.place.span = above.place.span.through(entry.place.span);
    if entry.has_children {
        (above.has_children, above.place.layout.indent) = (true, entry.place.layout.indent);
    }
    true
}

/// Whether `more` only adds to `header`, and makes no loop of its own inside it.
fn completes(header: &Header, more: &Header) -> bool {
    let is_only_a_count = |it: &Header| {
        it.count().is_some()
            && !it.is_clocked()
            && !has!(it, Clause::Time(_) | Clause::Scheme(_) | Clause::Growth(_))
    };
    let is_a_loop = more.count().is_some()
        || more.is_clocked()
        || has!(more, Clause::Scheme(_) | Clause::Growth(_));

    let is_half_of = |a: &Header, b: &Header| {
        let has_times = has!(a, Clause::WorkAndRest(..)) && a.count().is_none();
        (a.is_endless_emom() || has_times)
            && is_only_a_count(b)
            && !has!(b, Clause::WorkAndRest(..))
    };
    let repeats_goal = header.goal().is_some() && more.goal().is_some();
    let repeats_times =
        has!(header, Clause::WorkAndRest(..)) && has!(more, Clause::WorkAndRest(..));
    let is_a_detail = !is_a_loop
        && !repeats_goal
        && !repeats_times
        && !has!(more, Clause::Within(_) | Clause::Label(_));
    if has!(header, Clause::Tabata) {
        return !more.is_clocked() && !more.has_reps();
    }
    // `5 sets` above `5-5-3-3-1`
    let gives_its_reps = header.scheme().is_none()
        && !header.is_compact()
        && !more.is_compact()
        && !more.is_clocked()
        && more
            .scheme()
            .is_some_and(|reps| more.count().is_none() && header.passes() == Some(reps.len()));
    gives_its_reps
        || is_half_of(header, more)
        || is_half_of(more, header)
        || (header.repeats() && is_a_detail)
}

/// The one amount of a line that has nothing else.
fn lone_amount(steps: &[StepClause]) -> Option<Spanned<Field>> {
    let exercise = StepClause::only(steps).filter(|it| it.name.is_empty() && !it.is_literal)?;
    match (&exercise.fields[..], &exercise.remarks[..]) {
        ([field], []) => Some(*field),
        _ => None,
    }
}

/// Adds a line that begins with `or` to the options of the step `above`.
fn add_alternatives(above: &mut Entry, entry: &mut Entry) -> bool {
    let (EntryKind::Steps(first), EntryKind::Steps(second)) = (&mut above.kind, &mut entry.kind)
    else {
        return false;
    };
    let ([StepClause::Work { options, .. }], [StepClause::Work { options: more, .. }]) =
        (&mut first[..], &mut second[..])
    else {
        return false;
    };
    let is_alike = options[0].has_work() == more[0].has_work();
    let fits = entry.place.lead == Some(Lead::Or)
        && is_alike
        && options.len() + more.len() <= limits::WIDTH;
    if fits {
        options.append(more);
    }
    fits
}

/// Adds a line such as `w/ 200m jog` or `with 2 min rest` to the repeats `above`.
fn add_recovery(above: &mut Entry, entry: &mut Entry) -> bool {
    let is_tight = entry.is_tight();
    let (EntryKind::Header(header, body), EntryKind::Steps(steps)) =
        (&mut above.kind, &mut entry.kind)
    else {
        return false;
    };
    // A rest in proportion to all the sets, once, is never meant.
    let is_for_each_set = header.style == Style::Sets
        && is_tight
        && matches!(&steps[..], [StepClause::Rest { timer, .. }] if matches!(timer.value, Timer::Proportional(_)));
    if !(entry.place.lead == Some(Lead::With) || is_for_each_set)
        || body.is_empty()
        || !header.has_room()
    {
        return false;
    }
    match &mut steps[..] {
        [StepClause::Rest { timer, span, remarks }] => {
            header.clauses.push(span.holding(Clause::RestBetween(timer.value)));
            header.remarks.append(remarks);
        }
        _ => body.append(steps),
    }
    true
}

/// Makes a lift the body of the sets `below` it, unless what `follows` those is their body.
fn give_lift(
    page: &Page<'_>,
    lift: &mut Entry,
    below: &mut Entry,
    follows: Option<&Entry>,
) -> bool {
    let (EntryKind::Steps(steps), EntryKind::Header(header, body)) =
        (&mut lift.kind, &mut below.kind)
    else {
        return false;
    };
    let Some(named) = StepClause::only(steps).filter(|it| !it.name.is_empty() && !it.has_work())
    else {
        return false;
    };
    let is_their_body = |it: &Entry| {
        let is_apart = it.place.is_introduced() || (it.place.layout.after_gap && named.is_sure());
        it.steps().is_some_and(|steps| !steps.iter().all(StepClause::is_rest)) && !is_apart
    };
    let may_take_it = !below.has_children && !header.is_clocked();
    match &mut body[..] {
        [] if may_take_it
            && header.has_reps()
            && !follows.is_some_and(is_their_body)
            && (header.goal().is_none() || has!(header, Clause::RepMax(_))) =>
        {
            *body = mem::take(steps);
            if let [StepClause::Work { options, .. }] = &mut body[..] {
                clauses::fit_sets(header, page.read(below.place.span), &mut options[0]);
            }
        }
        // `Row`, and then `5 x 500m`.
        [StepClause::Work { options, .. }]
            if header.style == Style::Sets
                && options[0].name.is_empty()
                && named.is_plainly_a_movement()
                && named.fields.is_empty()
                && named.remarks.is_empty() =>
        {
            options[0].name_after(named);
            clauses::doubt_many_reps(&mut options[0]);
        }
        _ => return false,
    }
    header.style = Style::Sets;
    below.place = Place { span: lift.place.span.through(below.place.span), ..lift.place };
    true
}

/// Gives a load or a distance that stands alone to the loop right `below` it.
fn give_amount(amount: &mut Entry, below: &mut Entry, above: Option<&Entry>) -> bool {
    let EntryKind::Header(header, _) = &mut below.kind else { return false };
    if !header.repeats() || below.place.layout.after_gap || amount.place.lead.is_some() {
        return false;
    }
    let is_under_steps =
        !amount.place.layout.after_gap && above.is_some_and(|it| !it.any_steps().is_empty());
    let clause = match &amount.kind {
        EntryKind::Modifier(clause) if header.is_compact() || !is_under_steps => {
            match &clause.value {
                Clause::Standard(Standard {
                    field: Field::Load(_),
                    division: None,
                    equipment: None,
                    rounds: None,
                    replaces: false,
                    ..
                }) => clause.clone(),
                _ => return false,
            }
        }
        // In English, `400m` above rounds is a run before them.
        EntryKind::Steps(steps) if header.is_compact() => match lone_amount(steps) {
            Some(Spanned { value: field @ Field::Distance(_), span }) => {
                span.holding(Clause::Each(field))
            }
            _ => return false,
        },
        _ => return false,
    };
    header.clauses.push(clause);
    below.inherit(amount.place);
    true
}
