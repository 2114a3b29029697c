//! Says which strict text is plain: English would read it in the same way, and with no warning.
//!
//! Each rule errs towards no, which only costs a pair of backticks or the slower reader. The test
//! in `script/agreement.rs` holds the rules to what the English reader does.

use alloc::vec::Vec;

use crate::catalogue::{self, Description, Dimension, Equipment, benchmarks};
use crate::lex::IndexSlot;
use crate::lex::figures::is_a_date;
use crate::lex::kind::Kind::{self, *};

use crate::lex::reader::require;
use crate::lex::{self, Tokens, word};
use crate::program::{Amount, LengthUnit, LoadUnit, Movement, Quantity, Timer, Value};

/// More words than this may be a sentence.
const LONGEST_NAME: usize = 5;

/// Words that English may take for part of a header or for a level, though their kinds do not say so.
const HEADER_WORDS: &str =
    "failure|exhaustion|me|nft|unscored|option|options|group|fitness|performance";

/// Where a step stands.
#[derive(Clone, Copy)]
pub struct Place {
    /// How many headers it is under.
    pub depth: usize,
    /// Whether it is on the line of its header.
    pub is_in_a_list: bool,
    /// Whether it is one of the options of a choice.
    pub is_an_option: bool,
    /// Whether it is the third of them. With no header, so many may be steps in turn.
    pub is_a_third_option: bool,
    /// Whether a header or an earlier option says how much to do of it.
    pub is_given_work: bool,
}

impl Place {
    pub const TOP: Self = Self {
        depth: 0,
        is_in_a_list: false,
        is_an_option: false,
        is_a_third_option: false,
        is_given_work: false,
    };

    /// The place of the lines under a header that stands here.
    pub fn inside(self, gives_work: bool) -> Self {
        Self { depth: self.depth + 1, is_given_work: self.is_given_work || gives_work, ..self }
    }
}

/// Whether `movement` is plain at `place` with its name written as `words`, and not in backticks.
pub fn is_a_step(words: Tokens<'_>, movement: &Movement, place: Place) -> bool {
    if words.is_done() {
        let is_only_a_time = *movement == Movement { timer: movement.timer, ..Movement::default() };
        return place.depth > 0
            && !place.is_in_a_list
            && is_only_a_time
            && has_a_leading_timer(movement);
    }
    let description = catalogue::describe(&movement.name);
    let is_vouched_for = match movement.has_own_work() {
        _ if place.is_in_a_list && (movement.load.is_some() || movement.height.is_some()) => {
            description.is_exact
        }
        // A title or a remark may open with a number too, but not inside a loop.
        true => description.is_plain || (place.depth > 0 && !place.is_in_a_list),
        false if place.is_in_a_list => description.is_plain,
        false if place.is_given_work && place.depth > 0 => {
            description.is_plain || !movement.has_quantity()
        }
        false => description.is_plain && (place.depth > 0 || place.is_given_work),
    };
    is_vouched_for
        && !(place.is_a_third_option && place.depth == 0)
        && is_a_name(words, description)
        && suits_its_reps(movement, description)
        && suits_its_time(movement, description)
        && movement.distance.is_none_or(|it| suits_a_distance(it, movement, description))
        && movement.load.is_none_or(|it| suits_a_load(it, movement, description))
        && (description.is_exact || !matches!(movement.timer, Some(Timer::Proportional(_))))
        && !(movement.each_side && (movement.timer.is_some() || place.is_an_option))
}

fn has_a_leading_timer(movement: &Movement) -> bool {
    !matches!(movement.timer, None | Some(Timer::Proportional(_)))
}

/// Whether `movement` is plain among others on the line of its header, where a comma may also part a
/// step from its load, and lifts with one load are a complex.
pub fn is_listed(movement: &Movement, joins: bool) -> bool {
    let is_weighed = |it: &Movement| it.load.is_none_or(|it| it.unit.is_a_weight() && !joins);
    movement.options().all(|it| is_weighed(it) && it.targets.is_none() && !it.name.is_empty())
}

/// Whether `words` can only be the name that `description` is of.
fn is_a_name(mut words: Tokens<'_>, description: Description) -> bool {
    let (mut count, mut has_substance) = (0, description.is_known());
    if !is_as_spelled(words) {
        return false;
    }
    while !words.is_done() {
        let (kind, written, is_first) = (words.peek(), words.written(), count == 0);
        let is_hyphenated = words.peek_at(1) == Dash;
        let is_inside = !is_first && words.rest().len() > 1;
        let fits = match kind {
            Other if description.is_exact => true,
            Other if is_first && written.len() == 1 => is_hyphenated && !words.next_is("e"),
            Other => !lex::is_a_typo(written, is_first) && !benchmarks::is_a_name(written),
            Common => written.len() > 1 || is_hyphenated,
            _ if is_first && words.is_one_of("count|way|position|ruck") => false,
            Alternating => words.rest().len() > 1,
            Manner | Limb | Drill => true,
            Term | Section => description.is_exact,
            Spelled(_) => {
                is_hyphenated && matches!(words.peek_at(2), Limb | Length(LengthUnit::Feet))
            }
            // `Cleans and Jerks` is two steps.
            And => {
                is_inside
                    && description.is_exact
                    && description.takes_a_load()
                    && !is_plural(words.written_as(&words.taken()[words.at() - 1]))
            }
            To | On | Verb => is_inside && description.is_exact,
            _ => false,
        };
        if !fits || opens_a_keyword(words) {
            return false;
        }
        has_substance |= matches!(kind, Other | Drill);
        count += 1;
        words.bump();
        while words.peek() == Dash && words.is_tight() && words.peek_at(1).is_word() {
            words.bump();
            if opens_a_keyword(words) || matches!(words.peek(), At | Men | Women | Spelled(_)) {
                return false;
            }
            words.bump();
        }
    }
    has_substance && count <= LONGEST_NAME
}

/// Whether reading `words` changes none of their characters.
fn is_as_spelled(words: Tokens<'_>) -> bool {
    words.source().is_ascii() || words.source().chars().all(|c| lex::plain(c) == c)
}

/// Whether a keyword of several words comes next, such as `buy in`.
fn opens_a_keyword(mut words: Tokens<'_>) -> bool {
    word::keyword(&mut words).is_some_and(|it| it.word().kind() != Drill)
}

fn is_plural(name: &str) -> bool {
    name.split([' ']).any(|word| word.ends_with(['s', 'S']))
}

/// Whether its reps cannot be metres, seconds or lengths of a pool: `400 Run`, `60 Plank`, `50 Fly`.
fn suits_its_reps(movement: &Movement, description: Description) -> bool {
    let is_by_round = movement.by_round.as_ref().is_some_and(|it| it.reps.is_some());
    let Some(reps) = movement.reps.filter(|&it| it != Value::Open || is_by_round) else {
        return true;
    };
    let is_counted = description.is_plain && description.takes(Dimension::Reps);
    let is_few = !is_by_round && reps.resolve(None) < Some(25);
    let is_in_lengths = (is_by_round || reps.resolve(None).is_some_and(|it| it.is_multiple_of(25)))
        && description.id().is_none_or(|id| !id.contains('-'));
    is_plural(&movement.name) && (is_few || description.is_known() || !description.has_no_result())
        || (is_counted && !is_in_lengths)
        || (is_few && !description.is_known())
}

/// Whether its time cannot be reps with a hand release: `10 HR Push-ups`.
fn suits_its_time(movement: &Movement, description: Description) -> bool {
    description.is_endurance()
        || movement.timer.and_then(Timer::length).is_none_or(|it| it.as_secs() < 3600)
}

/// Whether its distance cannot be minutes or a height: `5m Run`, `15ft Rope Climb`.
fn suits_a_distance(
    Quantity { amount, unit }: Quantity<LengthUnit>,
    movement: &Movement,
    description: Description,
) -> bool {
    let is_by_round = movement.by_round.as_ref().is_some_and(|it| it.distance.is_some());
    let is_covered = !description.is_known() || description.takes(Dimension::Distance);
    match unit {
        LengthUnit::Meters if is_by_round => false,
        LengthUnit::Meters => {
            amount.resolve(None).is_none_or(|it| it > Amount::from(if is_covered { 9 } else { 90 }))
        }
        LengthUnit::Feet => {
            description.takes(Dimension::Distance) || !description.takes(Dimension::Height)
        }
        _ => true,
    }
}

/// Whether its load cannot be an effort, a tempo, the height of a box or a line of loads.
fn suits_a_load(
    Quantity { amount, unit }: Quantity<LoadUnit>,
    movement: &Movement,
    description: Description,
) -> bool {
    let is_by_round = movement.by_round.as_ref().is_some_and(|it| it.load.is_some());
    let is_in_hand = description.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight));
    let is_not_sets = movement.reps.is_some() && description.is_exact;
    let suits_its_sign = match movement.loading.as_deref() {
        Some(loading) if loading.assisted => description.is_exact && !description.takes_a_load(),
        Some(loading) if loading.implements > 1 => is_in_hand || is_not_sets,
        _ => true,
    };
    let suits_its_unit = match unit {
        LoadUnit::Percent => description.is_known() && !description.is_endurance(),
        LoadUnit::Unstated => {
            let is_a_weight = |it: Amount| (11.into()..1000.into()).contains(&it);
            description.takes_a_load()
                && description.raised().is_none()
                && !is_by_round
                && movement.loading.is_none()
                && amount.resolve(None).is_some_and(is_a_weight)
        }
        _ => true,
    };
    suits_its_sign && suits_its_unit
}

/// Whether `words` are plain as the lift that a percentage is of.
pub fn is_a_lift(words: Tokens<'_>) -> bool {
    let description = catalogue::describe(words.source());
    description.is_exact
        && words.kinds().all(|kind| matches!(kind, Other | Manner | And))
        && is_a_name(words, description)
}

/// Takes an effort that needs no backticks: `5k pace`, `race pace` or `zone 2`.
pub fn effort<'a>(line: &mut Tokens<'a>) -> Option<Tokens<'a>> {
    let start = *line;
    let is_whole = |it: Tokens<'_>| {
        it.written().len() < 3 && it.peek() == Number && !it.written().contains('.')
    };
    if line.eat_word("zone") {
        require(is_whole(*line) && line.eat(Number))?;
    } else if is_whole(*line) {
        require(
            line.eat(Number) && line.is_glued() && line.eat_word("k") && line.eat_word("pace"),
        )?;
    } else {
        require(line.eat_one_of("race|easy|marathon|mile|threshold") && line.eat_word("pace"))?;
    }
    Some(line.since(start)).filter(|it| it.source().is_ascii())
}

/// Whether English keeps every token of `text`, and finds no brackets in it.
pub fn is_undecorated(text: Tokens<'_>) -> bool {
    let is_kept = |kind: Kind| {
        kind.is_word() || matches!(kind, Number | Dash | Dot | Comma | Slash | Plus | Bang | Prime)
    };
    text.kinds().all(is_kept) && is_as_spelled(text)
}

/// Whether `text` is plain in square brackets, where English warns of what may be a header.
pub fn is_a_label(text: Tokens<'_>) -> bool {
    is_harmless(text, |kind| kind != Term)
}

/// Whether `text` has no number or keyword, and only words of kinds that are `allowed`.
fn is_harmless(mut text: Tokens<'_>, allowed: fn(Kind) -> bool) -> bool {
    let mut is_plain = is_undecorated(text);
    while is_plain && !text.is_done() {
        // A word of another language has its own kind only in English.
        let kind = text
            .item()
            .filter(|it| it.kind == Term)
            .map_or(text.peek(), |it| IndexSlot(it.value).word().kind());
        is_plain = !opens_a_keyword(text)
            && (kind == Other || !text.is_one_of(HEADER_WORDS))
            && !kind.shapes_a_run()
            && !kind.is_a_unit()
            && !matches!(
                kind,
                Number
                    | Rounds
                    | Sets
                    | Times
                    | Intervals
                    | Every
                    | Team
                    | Alternating
                    | Max
                    | Work
                    | X
                    | For
                    | Ellipsis
                    | Then
                    | Condition
            )
            && allowed(kind);
        text.bump();
    }
    is_plain
}

/// Whether `words` are plain as the label that ends a header: `(4) Warmup`.
pub fn is_a_bare_label(mut words: Tokens<'_>) -> bool {
    let is_plain = matches!(words.peek(), Other | Section | Manner) && is_a_label(words);
    let is_doubtful = |it: Tokens<'_>| {
        it.peek() == Term
            || it.next_is("circuit")
            || it.written().len() == 1
            || (it.peek() == Other && lex::is_a_typo(it.written(), false))
    };
    while !words.is_done() && (words.peek() == Dash || !is_doubtful(words)) {
        words.bump();
    }
    is_plain && words.is_done()
}

/// Whether `text` is plain after the `#` of a title, where English may take it for a header. It may
/// end in a number or a date, as `Open 19.4` does.
pub fn is_a_title(text: Tokens<'_>) -> bool {
    let mut end = text;
    end.skip_while(|kind| kind != Number);
    let (words, numbers) =
        (end.since(text), end.rest().iter().step_by(2).map(|it| it.value / 1000));
    let is_a_number_or_date = match end.kinds().collect::<Vec<_>>()[..] {
        [] | [Number] | [Number, Slash, Number] => true,
        [Number, Dash, Number, Dash, Number] => is_a_date(&Vec::from_iter(numbers)),
        _ => false,
    };
    is_a_number_or_date
        && is_harmless(words, |kind| {
            !matches!(kind, Spelled(_) | Men | Women | Level | Section | Score | Or)
        })
        && (text.peek().is_word() || text.peek() == Number)
}
