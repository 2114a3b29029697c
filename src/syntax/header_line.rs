//! Lines with a header: before its movements, after them, or after a preface.

use alloc::boxed::Box;
use core::ops::Range;

use super::diagnostic::Problem;
use super::lexer::Kind;
use super::line::{Says, Surroundings};
use super::reader::{Reader, require};
use super::rules::header::{self, Header};
use super::rules::prose::{self, Wording};
use super::rules::quantity;
use super::rules::steps::{self, Setting, Steps};
use super::words::Word;
use crate::program::Goal;

/// How many tokens from the end of a line a header may begin after its movements.
const LONGEST_SUFFIX: usize = 48;
/// More tokens than this after a header are a sentence, and not a remark on it.
const LONGEST_REMARK: usize = 6;

/// A header, and then a body, a label or a remark.
pub(super) fn header_first(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let mut header = Header::new(around.has_children, true);
    header.opens_with_clock = reader.peek() == Kind::Colon || reader.peek_at(1) == Kind::Colon;
    require(header::clauses(reader, &mut header))?;
    let is_introduced = matches!(reader.previous(), Kind::Colon | Kind::Word(Word::Of));
    let mut body = None;
    if reader.is_done() {
        // `20:00` alone is a timer, as `20:00:` and `For 20 minutes` are not.
        let is_a_limit = header.total.is_some() || (header.time.is_some() && is_introduced);
        require(header.is_unmistakable() || around.has_children || is_a_limit)?;
    } else if reader.attempt(|reader| label(reader, &mut header)).is_none() {
        require(header.is_unmistakable())?;
        let is_expected = !around.is_followed || header.takes_any_name();
        body = reader.attempt(|reader| {
            require(reader.last() != Kind::Colon)?;
            let body = inline_body(reader, &mut header)?;
            (body.is_sure || is_expected || (is_introduced && body.pieces.len() > 1))
                .then_some(body)
        });
        if body.is_none() {
            unread_remainder(reader, &mut header, around)?;
        }
    }
    Some(Says::Header(header, body))
}

/// The `Warmup` of `(4) Warmup` or `20:00 Warmup`, over indented lines.
fn label(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let text = reader.rest();
    require(header.is_compact || header.opens_with_clock)?;
    require(header.expects_children_after(reader) && !header.is_set_form && !header.is_death_by)?;
    let names_a_step = Wording::of(reader.kinds(text.clone())).is_known();
    if !header.is_unmistakable() {
        // `1:00 Row` is a step, and what is indented under it only ragged.
        let marks_a_step = |kind| matches!(kind, Kind::Word(Word::Rest) | Kind::Number);
        require(!names_a_step && !reader.kinds(text.clone()).any(marks_a_step))?;
    }
    if reader.peek() == Kind::Number || (header.is_tabata && names_a_step) {
        reader.flag(text.clone(), Problem::StepAsLabel);
    }
    reader.at = text.end;
    let label = Some(reader.text(text)).filter(|label| !label.is_empty());
    header.notes.extend(core::mem::replace(&mut header.label, label));
    Some(())
}

/// The steps after a header, and any clauses after them: `3 rounds of 10 dips for time`.
fn inline_body(reader: &mut Reader<'_>, header: &mut Header) -> Option<Steps> {
    let lacks_time =
        (header.is_amrap || header.goal == Some(Goal::Load)) && header.limit().is_none();
    let with_clauses = |reader: &mut Reader<'_>| {
        require(!header.is_compact && !header.opens_with_clock)?;
        find_suffix(reader, |reader, before| {
            let mut whole = header.clone();
            require(header::clauses(reader, &mut whole) && reader.is_done())?;
            require(
                (header.goal.is_none() && whole.goal == Some(Goal::Time))
                    || (lacks_time && whole.limit().is_some()),
            )?;
            let body = reader.within(before, |it| steps::whole(it, Setting::Body))?;
            *header = whole;
            Some(body)
        })
    };
    (reader.attempt(with_clauses))
        .or_else(|| reader.attempt(|reader| steps::parenthesised(reader, Setting::Body)))
        .or_else(|| steps::steps(reader, Setting::Body))
}

/// Keeps what follows a header as a note, if the header is complete without it.
fn unread_remainder(
    reader: &mut Reader<'_>,
    header: &mut Header,
    around: Surroundings,
) -> Option<()> {
    let is_only_a_cap = header.cap.is_some() && !header.repeats() && header.goal.is_none();
    let is_a_sentence = reader.last() != Kind::Colon && reader.rest().len() > LONGEST_REMARK;
    let can_stand = around.is_followed && !is_a_sentence && !is_only_a_cap;
    require(header.is_compact || can_stand)?;
    require(!header.lacks_amrap_time() && !header.is_set_form && !header.is_death_by)?;
    keep_remainder(reader, header);
    Some(())
}

fn keep_remainder(reader: &mut Reader<'_>, header: &mut Header) {
    let trails =
        |kind| matches!(kind, Kind::Colon | Kind::Comma | Kind::Dash | Kind::Word(Word::Of));
    let remainder = reader.trim_end(reader.rest(), trails);
    reader.at = reader.end;
    header.note(prose::note(reader, remainder, Problem::Aside));
}

/// Tries `rule` at each place near the end where a header could begin, with the tokens before it.
fn find_suffix<T>(
    reader: &mut Reader<'_>,
    mut rule: impl FnMut(&mut Reader<'_>, Range<usize>) -> Option<T>,
) -> Option<T> {
    let line = reader.rest();
    let first = (line.start + 1).max(line.end.saturating_sub(LONGEST_SUFFIX));
    let nesting = |kind| match kind {
        Kind::Open | Kind::OpenNote => 1,
        Kind::Close | Kind::CloseNote => -1,
        _ => 0,
    };
    let mut depth: i32 = reader.kinds(line.start..first - 1).map(nesting).sum();
    (first..line.end).find_map(|split| {
        reader.attempt(|reader| {
            reader.at = split;
            let previous = reader.previous();
            depth += nesting(previous);
            let is_inside_a_value = matches!(previous, Kind::Percent | Kind::Word(Word::Of))
                || (reader.is_glued() && reader.peek() != Word::X.into());
            require(depth <= 0 && !is_inside_a_value && header::may_start(reader.peek()))?;
            rule(reader, line.start..split)
        })
    })
}

/// `Deadlift 5-5-5`, `Back Squat 3x5`, `30 snatches for time`, `400m Run x 4`.
pub(super) fn header_last(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    find_suffix(reader, |reader, before| {
        let (mut header, first) = (Header::new(false, false), reader.peek());
        require(first != Kind::At && !reader.sees(quantity::load))?;
        require(header::clauses(reader, &mut header) && header.can_close_a_line())?;
        let describes_sets = header.scheme.is_some() || header.is_set_form || header.has_sets();
        let remainder = Wording::of(reader.kinds(reader.rest()));
        require(reader.is_done() || (describes_sets && !remainder.is_known()))?;

        let body = reader.within(before, |it| steps::whole(it, Setting::Line))?;
        let is_only_a_count = first == Word::X.into() && !header.is_clocked() && !header.has_sets();
        require(suits(&header, &body, is_only_a_count))?;
        require(body.is_sure || header.is_set_form || (describes_sets && !around.is_followed))?;
        keep_remainder(reader, &mut header);
        header.is_set_form |= describes_sets || is_only_a_count;
        Some(Says::Header(header, Some(body)))
    })
}

/// Whether `header` is about `body`, and not just its reps, as in `Pullups x 10`.
fn suits(header: &Header, body: &Steps, is_only_a_count: bool) -> bool {
    let Some(first) = body.movements().next() else { return false };
    let all_have_work = body.movements().all(|it| it.has_own_work());
    let is_named = !first.name.is_empty() || first.timer.is_some() || first.distance.is_some();
    let is_one_set = header.rounds.is_none() && header.scheme.is_none() && !header.is_clocked();
    is_named
        && (all_have_work || !is_only_a_count)
        && !(header.has_reps() && all_have_work)
        && match header.goal {
            // `Row for calories` is one max-effort step, and `Rope Climb, 1 rep` no lift.
            Some(Goal::Reps) if is_one_set => body.pieces.len() > 1,
            None if is_one_set => body.wording.takes_a_load && first.load.is_none(),
            _ => true,
        }
}

/// `With a partner, 5 rounds for time:`, `Cindy - AMRAP 20`.
pub(super) fn header_after_preface(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let start = reader.at;
    while !ends_a_preface(reader) {
        reader.at += 1;
    }
    let preface = start..reader.at;
    require(!reader.is_done() && !preface.is_empty())?;
    let sure_steps = |it: &mut Reader<'_>| steps::steps(it, Setting::Line).filter(|it| it.is_sure);
    require(!reader.within(preface.clone(), |it| it.sees(sure_steps)))?;
    reader.at += 1;
    let Says::Header(mut header, body) = header_first(reader, around)? else { return None };
    // In `Zercher: 5x5`, the preface is the lift.
    let is_a_lift =
        body.is_none() && header.goal.is_none() && (header.is_set_form || header.is_heavy());
    require((header.repeats() || header.goal.is_some()) && !is_a_lift)?;
    let text = match prose::prescribes_nothing(reader, preface.clone()) {
        true => reader.text(preface),
        false => prose::note(reader, preface, Problem::Aside),
    };
    header.notes.splice(0..0, Some(text).filter(|text| !text.is_empty()));
    Some(Says::Header(header, body))
}

fn ends_a_preface(reader: &Reader<'_>) -> bool {
    match reader.peek() {
        Kind::Dash => !reader.is_glued(),
        Kind::Colon => !reader.is_glued_at(1),
        kind => matches!(kind, Kind::Comma | Kind::LineEnd),
    }
}

impl Header {
    fn new(has_children: bool, is_alone: bool) -> Box<Self> {
        Box::new(Self { has_children, is_alone, ..Self::default() })
    }

    /// Whether its form calls for a body on its line, so that an unknown name is a movement.
    fn takes_any_name(&self) -> bool {
        let is_only_a_cap = self.cap.is_some() && !self.repeats();
        (self.is_compact
            || self.opens_with_clock
            || self.is_tabata
            || self.is_set_form
            || self.is_death_by)
            && !is_only_a_cap
    }

    /// Whether it is complete enough to stand after its movements.
    fn can_close_a_line(&self) -> bool {
        (self.repeats() || self.goal.is_some())
            && !self.lacks_amrap_time()
            && !self.is_endless_emom()
    }
}
