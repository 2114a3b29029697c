//! Lines with a header: before its steps, after them, or after a preface.

use alloc::vec::Vec;

use super::clause::{Clause, Header, Style, has};
use super::field::Field;
use super::label::LONGEST_LABEL;
use super::line::{LineKind, Surroundings};
use super::step::{Exercise, StepClause};
use super::steps::{self, Standing, StepList};
use super::{header, sets, target};
use crate::english::atoms::Atoms;
use crate::english::claim::Harmless;
use crate::english::problem::Problem;
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::Goal;

/// How many atoms from the end of a line a header may begin after its steps.
const LONGEST_SUFFIX: usize = 24;
/// More atoms than this after a header are a sentence, and not a remark on it.
const LONGEST_REMARK: usize = 6;

const AFTER_STEPS: header::Setting = header::Setting { is_after_steps: true, has_children: false };

/// A header, and then a body, a label or a remark.
pub fn header_first(mut reader: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let setting = header::Setting { is_after_steps: false, has_children: around.has_children };
    let start = reader;
    let mut header = header::header(&mut reader, setting)?;
    let is_introduced = matches!(reader.previous(), Colon | Of);
    if reader.is_done() {
        // `20:00` alone is a timer, as `20:00:` and `For 20 minutes` are not.
        let is_a_limit =
            has!(header, Clause::Total(_)) || (header.limit().is_some() && is_introduced);
        require(header.is_unmistakable() || around.has_children || is_a_limit)?;
    } else if around.has_children && is_a_label(reader, &header) {
        header::give_label(&mut header, reader);
    } else {
        require(header.is_unmistakable())?;
        let is_expected = |body: &StepList| {
            body.is_sure()
                || !around.is_followed
                || takes_any_name(&header)
                || (is_introduced && body.exercises().any(|it| it.benchmark().is_some()))
                || (is_introduced && body.steps.len() > 1)
        };
        let may_have_body =
            reader.last() != Colon && (!header.is_modifiers() || has!(header, Clause::Cap(_)));
        let body = may_have_body.then(|| body(reader, &header)).flatten();
        if let Some((header, mut body)) =
            body.filter(|(it, body)| is_expected(body) && (body.is_sure() || !it.is_modifiers()))
        {
            doubt_bars(reader.since(start), &mut body);
            return Some(with_body(header, body, start));
        }
        let is_a_sentence = reader.last() != Colon && reader.rest().len() > LONGEST_REMARK;
        let can_stand = header.is_modifiers() || (around.is_followed && !is_a_sentence);
        let needs_a_name = header.style == Style::Sets
            || has!(header, Clause::DeathBy)
            || matches!(&header.clauses[..], [only] if only.value == Clause::Tabata);
        require(
            (can_stand || header.style == Style::Compact)
                && !needs_a_name
                && !header.lacks_amrap_time(),
        )?;
        header
            .remarks
            .push(reader.trimmed(|it| it.is_punctuation() || it == Of).harmless(Harmless::Manner));
    }
    Some(LineKind::Header(header, Vec::new()))
}

/// `Deadlift 5-5-5`, `Back Squat 3x5`, `30 snatches for time`, `400m Run x 4`.
pub fn header_last(line: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    splits(line).find_map(|(before, mut reader)| {
        require(
            reader.peek() != At
                && !matches!(reader.figure().and_then(Field::of), Some(Field::Load(_))),
        )?;
        let mut header = header::header(&mut reader, AFTER_STEPS)?;
        let is_complete = !header.lacks_amrap_time() && !header.is_endless_emom();
        require(is_complete && (header.repeats() || header.goal().is_some()))?;
        let is_only_a_count =
            matches!(header.clauses[0].value, Clause::Repeats(_)) && !header.is_clocked();
        let describes_sets =
            header.style == Style::Sets || has!(header, Clause::Scheme(_) | Clause::Sets(_));
        require(reader.is_done() || (describes_sets && !reader.names_a_movement()))?;

        let mut body = steps::steps(before, Standing::Line).filter(|body| suits(&header, body))?;
        require(
            body.is_sure()
                || header.style == Style::Sets
                || (describes_sets && !around.is_followed),
        )?;
        if !reader.is_done() {
            header.remarks.push(reader.unpunctuated().harmless(Harmless::Aside));
        }
        if let [StepClause::Work { options, .. }] = &mut body.steps[..] {
            sets::fit_sets(&mut header, line, &mut options[0]);
        }
        let is_single = matches!(header.clauses[0].value, Clause::Each(Field::Reps(_)));
        if describes_sets || is_only_a_count || is_single {
            header.style = Style::Sets;
        }
        Some(with_body(header, body, line))
    })
}

/// `With a partner, 5 rounds for time:`, `Cindy - AMRAP 20`, `Fran 21-15-9`.
pub fn header_after_preface(mut reader: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let start = reader;
    let ends_a_preface = |it: Atoms<'_>| {
        matches!(it.peek(), Comma | Colon | Pipe) || (it.peek() == Dash && !it.is_tight())
    };
    let mut preface = reader.take_until(ends_a_preface);
    let mut is_set_off = true;
    if reader.bump().is_none() || !opens_a_header(reader) {
        reader = start;
        let is_in_a_title =
            |kind| matches!(kind, Other | Common | Occasion | Calendar | DoublePrime | The);
        reader.advance(
            reader.kinds().take(LONGEST_LABEL + 2).take_while(|&it| is_in_a_title(it)).count(),
        );
        preface = reader.since(start);
        is_set_off = reader.previous() == DoublePrime;
        let may_be_a_title = !preface.is_done() && (around.is_followed || is_set_off);
        require(may_be_a_title && opens_a_header(reader) && !preface.names_a_movement())?;
    }
    let is_measured = |list: StepList| list.exercises().any(Exercise::has_work) && list.is_sure();
    require(
        !preface.is_done()
            && !steps::steps(preface, Standing::Line).is_some_and(|it| {
                it.exercises().any(Exercise::is_plainly_a_movement) || is_measured(it)
            }),
    )?;
    let LineKind::Header(mut header, body) = header_first(reader, around)? else { return None };
    // In `Zercher: 5x5`, the preface is the lift.
    let is_heavy = header.scheme().is_some_and(|reps| reps.iter().all(|&reps| reps <= 10));
    let is_a_lift =
        body.is_empty() && header.goal().is_none() && (header.style == Style::Sets || is_heavy);
    // `Last 2 rounds` has no title.
    let is_only_a_count = header.clauses.iter().all(|it| it.value.count().is_some());
    let is_a_loop = (header.repeats() || header.goal().is_some())
        && (is_set_off || !is_only_a_count)
        && !header.clauses.iter().all(|it| matches!(it.value, Clause::Each(_)));
    // `Bench: AMRAP` has no time to take, as `With the time that is left, AMRAP` may.
    let may_be_timed = !header.lacks_amrap_time() || preface.significance() > Significance::Word;
    require(is_a_loop && !is_a_lift && may_be_timed)?;
    header.remarks.insert(0, preface.harmless(Harmless::Title));
    Some(LineKind::Header(header, body))
}

fn opens_a_header(mut reader: Atoms<'_>) -> bool {
    header::header(&mut reader, header::Setting::default()).is_some_and(|it| it.is_unmistakable())
}

/// Whether the words after a header that lies over indented lines name it: `(4) Warmup`.
fn is_a_label(words: Atoms<'_>, header: &Header) -> bool {
    let is_a_list = words.kinds().any(|kind| kind == Comma);
    // `1:00 Row` is a step, and what is indented under it only ragged.
    let is_a_step = (!header.is_unmistakable() || has!(header, Clause::Tabata))
        && (words.names_a_movement() || words.kinds().any(|kind| matches!(kind, Rest | Number)));
    header.is_compact()
        && !is_a_list
        && !is_a_step
        && !has!(header, Clause::DeathBy | Clause::Label(_))
}

/// The steps after a header, and the header with any clauses after them: `3 rounds of 10 dips for time`.
fn body(reader: Atoms<'_>, header: &Header) -> Option<(Header, StepList)> {
    let lacks_time =
        (header.is_amrap() || header.goal() == Some(Goal::Load)) && header.limit().is_none();
    let with_suffix = |(before, suffix): (Atoms<'_>, Atoms<'_>)| {
        let whole = suffix.wholly(|it| header::extended(it, header.clone(), AFTER_STEPS))?;
        let adds_goal = header.goal().is_none() && whole.goal() == Some(Goal::Time);
        let adds_rest = has!(whole, it if it.is_a_rest()) && !has!(header, it if it.is_a_rest());
        let adds_send_off = whole.is_emom() && !header.is_clocked() && header.style == Style::Sets;
        let adds_limit = header.style == Style::Sets
            && header.limit().is_none()
            && has!(whole, Clause::Within(_))
            && !lacks_time;
        let counts_tabata =
            has!(header, Clause::Tabata) && header.count().is_none() && whole.count().is_some();
        require(
            adds_goal
                || adds_rest
                || adds_send_off
                || adds_limit
                || counts_tabata
                || (lacks_time && whole.limit().is_some()),
        )?;
        let body = steps::parenthesised(before, Standing::Body)
            .or_else(|| steps::steps(before, Standing::Body))?;
        // The `in 90 sec` of `6 x 400m in 90 sec` is for each, and the step's.
        let is_for_each = whole.limit() <= Some(target::LONGEST_SHORT_EFFORT)
            || body.exercises().any(|it| it.fields().any(|it| matches!(it, Field::Distance(_))));
        (!(adds_limit && is_for_each)).then_some((whole, body))
    };
    splits(reader).find_map(with_suffix).or_else(|| {
        let body = steps::parenthesised(reader, Standing::Body)
            .or_else(|| steps::steps(reader, Standing::Body))?;
        Some((header.clone(), body))
    })
}

/// Each way to part `line` near its end, outside brackets, where a header could begin.
fn splits(line: Atoms<'_>) -> impl Iterator<Item = (Atoms<'_>, Atoms<'_>)> {
    let may_begin = |it: &Atoms<'_>| {
        // `@2x50` is two weights.
        let is_after_at = it.taken().iter().nth_back(1).is_some_and(|it| it.kind == At);
        let is_in_a_load = it.peek() == X && is_after_at && it.is_tight();
        it.rest().len() <= LONGEST_SUFFIX
            && !matches!(it.peek(), Other | Comma | Colon | Dash | Dot)
            && !matches!(it.previous(), Of | At | In)
            && !is_in_a_load
            && (!it.is_glued() || matches!(it.peek(), X | Slash) || it.previous() == Colon)
    };
    line.places().skip(1).filter(may_begin).map(move |suffix| (suffix.since(line), suffix))
}

/// Whether `header` is about `body`, and not just its reps, as in `Pullups x 10`.
fn suits(header: &Header, body: &StepList) -> bool {
    let Some(first) = body.exercises().next() else { return false };
    let all_have_work = body.exercises().all(Exercise::has_work);
    let is_named = !first.name.is_empty()
        || first.fields().any(|it| matches!(it, Field::Timer(_) | Field::Distance(_)));
    let is_one_set = header.count().is_none() && header.scheme().is_none() && !header.is_clocked();
    let is_only_a_count = header.count().is_some()
        && !header.is_clocked()
        && !header.gives_work()
        && !has!(header, Clause::Rounds(_));
    let counts_reps = is_only_a_count
        && !all_have_work
        && (has!(header, Clause::Repeats(_)) || header.style == Style::Sets);
    is_named
        && !counts_reps
        && !((header.has_reps() || has!(header, Clause::Each(_))) && all_have_work)
        && match header.goal() {
            // `Row for calories` is one max-effort step, and `Rope Climb, 1 rep` no lift.
            Some(Goal::Reps) if is_one_set => body.steps.len() > 1,
            None if is_one_set && header.has_reps() => {
                first.description.takes_a_load() && !first.has_load()
            }
            None if is_one_set => body.steps.len() > 1 || has!(header, Clause::WorkAndRest(..)),
            _ => true,
        }
}

/// Whether the form of `header` calls for a body on its line, so that any name is a movement.
fn takes_any_name(header: &Header) -> bool {
    header.style != Style::English || has!(header, Clause::Tabata | Clause::DeathBy)
}

/// In `For time | 10 dips | 20 squats`, the bars may only part the steps.
fn doubt_bars(written: Atoms<'_>, body: &mut StepList) {
    for step in &mut body.steps {
        if let StepClause::Work { options, .. } = step
            && let [first, _, ..] = &mut options[..]
            && written.last() == Pipe
        {
            first.doubts.push(first.span.holding(Problem::Bar));
        }
    }
}

fn with_body(
    mut header: Header,
    StepList { mut steps, modifiers }: StepList,
    line: Atoms<'_>,
) -> LineKind {
    if header.style == Style::Sets {
        steps
            .iter_mut()
            .flat_map(StepClause::options_mut)
            .for_each(|it| _ = sets::fit_repeat(line, it));
    }
    header.clauses.extend(modifiers);
    LineKind::Header(header, steps)
}
