//! What an amount measures, by where it stands and by what the catalogue knows of the movement.

use alloc::vec::Vec;

use super::detail::{Detail, Series};
use super::field::Field;
use super::mention::Mention;
use super::step::Exercise;
use super::swims;
use super::target::Target;
use super::unitless::{self, is_paced};
use crate::catalogue::{Dimension, Equipment, Loading};
use crate::english::claim::{Claim, Harmless};
use crate::english::problem::Problem;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::program::{LengthUnit, LoadUnit, Quantity, Timer, Value};
use crate::reading::Mistake;

/// From here on, the bare number of `Run 400` is metres.
pub const SHORTEST_BARE_DISTANCE: u32 = 100;
/// From here on, the bare number of `Squats 45` may be the weight of a bar.
pub const LIGHTEST_BARE_LOAD: u32 = 45;
/// Below this, the `m` of `5m run` may be miles or minutes, and the `'` of `2' lunges` minutes.
const SHORTEST_LENGTH: u32 = 10;

/// From here on, the bare number of `60 plank` may be seconds.
const SHORTEST_HOLD: u32 = 10;

pub enum Placed {
    Field(Field),
    /// The likelier of two readings.
    Doubtful(Field, Problem),
    /// An amount, and what else its figure says.
    Detailed(Field, Vec<Detail>),
    Target(Target),
    /// It has no place in the movement, and is kept as a note.
    Note(Claim),
}

const STRAY: Placed = Placed::Note(Claim::Doubt(Problem::StrayNumber));

/// Where `mention` goes in `exercise`, which has the amounts written before it.
pub fn place(mention: Mention<'_>, exercise: &Exercise) -> Placed {
    let mut details = Vec::new();
    let placed = match mention.figure.series() {
        None => place_one(mention, exercise),
        Some((entries, joint)) => {
            let entry = |figure| match place_one(Mention { figure, ..mention }, exercise) {
                Placed::Field(field) | Placed::Detailed(field, _) => Some(field),
                _ => None,
            };
            // The first decides what a bare number counts: the metres of `Run 400-200-50`.
            let first = place_one(Mention { figure: &entries[0], ..mention }, exercise);
            let fields = entries.iter().map(entry).collect::<Option<_>>();
            let Some(series) = fields.and_then(|it| Series::new(it, joint)) else {
                return if let Placed::Target(Target::Effort(_)) = first {
                    effort(mention)
                } else {
                    STRAY
                };
            };
            details.push(Detail::Series(series));
            first
        }
    };
    match placed {
        Placed::Field(field) if !details.is_empty() => Placed::Detailed(field, details),
        Placed::Detailed(field, more) => Placed::Detailed(field, [details, more].concat()),
        placed => placed,
    }
}

fn effort(mention: Mention<'_>) -> Placed {
    let mut words = mention.written;
    words.eat(Kind::At);
    Placed::Target(Target::Effort(words.text()))
}

fn place_one(mention: Mention<'_>, exercise: &Exercise) -> Placed {
    if let Some(target) = unitless::target(mention, exercise) {
        return Placed::Target(target);
    }
    let unitless = unitless::field(mention, exercise);
    let Some(field) = unitless.or_else(|| Field::of(mention.figure)) else {
        return match mention.figure {
            Figure::Quantity(_, Unit::Reps | Unit::Calories) => {
                Placed::Note(Claim::Doubt(Mistake::NotWhole.into()))
            }
            _ => STRAY,
        };
    };
    let placed = match field {
        Field::Load(load) => self::load(mention, load, exercise),
        _ if unitless.is_some() => Placed::Field(field),
        _ if exercise.is_literal => as_written(mention, field),
        Field::Reps(_) if mention.figure.is_bare() => bare_number(mention, field, exercise),
        Field::Timer(_) => time(mention, field, exercise),
        Field::Distance(length) | Field::Height(length) => {
            self::length(mention, field, length, exercise)
        }
        Field::Reps(_) | Field::Calories(_) => Placed::Field(field),
    };
    let (Placed::Field(field) | Placed::Doubtful(field, _) | Placed::Detailed(field, _)) = placed
    else {
        return placed;
    };
    let says_it_again = |earlier: Field| {
        earlier.converts_to(field) || (earlier == field && field == Field::Reps(Value::Open))
    };
    match exercise.like(field) {
        None => placed,
        Some(earlier) if says_it_again(earlier) => {
            Placed::Note(Claim::Harmless(Harmless::Restatement))
        }
        Some(_) => STRAY,
    }
}

/// Beside a name in backticks, nothing is inferred.
fn as_written(mention: Mention<'_>, field: Field) -> Placed {
    match (field, mention.tie) {
        (Field::Distance(length), Some(Kind::To)) => Placed::Field(Field::Height(length)),
        (Field::Reps(_) | Field::Timer(_), Some(Kind::At | Kind::Hash)) => STRAY,
        _ => Placed::Field(field),
    }
}

fn bare_number(mention: Mention<'_>, field: Field, exercise: &Exercise) -> Placed {
    let description = exercise.description;
    // `3 sprints` and `1 handstand` are counted, as `400 run` and `60 plank` cannot be.
    let is_plural = exercise.name.split(' ').any(|word| word.ends_with(['s', 'S']));
    let is_few = mention.figure.count().is_some_and(|count| count < SHORTEST_HOLD)
        && !description.is_endurance();
    let takes_no_reps =
        description.is_plain && !description.takes(Dimension::Reps) && !is_plural && !is_few;
    // `2b`, or `1O` with a letter for its zero.
    let first_word = exercise.name.split(' ').next().unwrap_or_default();
    let is_in_lengths = mention.figure.count().is_some_and(|it| swims::is_in_lengths(it, exercise));
    // `100 easy`
    let is_a_far_effort = mention.figure.count() >= Some(SHORTEST_BARE_DISTANCE)
        && !exercise.name.is_empty()
        && exercise.names_only_an_effort();
    let is_in_a_code = first_word.len() == 1 && exercise.is_name_glued;
    match (mention.figure, mention.tie) {
        (Figure::Quantity(Value::Open, _), _) | (_, Some(Kind::X)) => Placed::Field(field),
        (_, Some(Kind::At | Kind::Hash)) => STRAY,
        _ if mention.leads && is_in_a_code => Placed::Doubtful(field, Problem::StrayNumber),
        _ if mention.leads && (takes_no_reps || is_in_lengths || is_a_far_effort) => {
            Placed::Doubtful(field, Problem::NoUnit)
        }
        _ if mention.leads => Placed::Field(field),
        _ if exercise.has_work() => STRAY,
        (&Figure::Quantity(Value::Exactly(number), _), _) => {
            let is_far = number.thousandths() >= SHORTEST_BARE_DISTANCE * 1000;
            let may_be_loaded = match description.loading() {
                Some(Loading::Loaded) => true,
                Some(Loading::Unloaded) => false,
                _ => !is_plural || number.thousandths() >= LIGHTEST_BARE_LOAD * 1000,
            };
            if description.is_endurance() && (is_far || is_in_lengths) {
                Placed::Field(Field::Distance(Quantity::new(number.into(), LengthUnit::Meters)))
            } else if takes_no_reps {
                Placed::Doubtful(field, Problem::NoUnit)
            } else if may_be_loaded {
                Placed::Doubtful(field, Problem::GuessedReps)
            } else {
                Placed::Field(field)
            }
        }
        _ => STRAY,
    }
}

fn time(mention: Mention<'_>, field: Field, exercise: &Exercise) -> Placed {
    let count = exercise.fields().find(|it| it.is_fixed_count());
    let is_on_a_clock = !mention.is_an_aside && mention.written.written().contains(':');
    match (mention.tie, count) {
        (Some(Kind::At | Kind::Hash | Kind::To), _) => STRAY,
        (_, None) | (Some(Kind::In), Some(Field::Reps(_))) => Placed::Field(field),
        // `200m jog in 90 sec`
        (Some(Kind::In), Some(Field::Distance(distance))) if is_paced(exercise) => {
            let pace = mention.figure.time().and_then(|it| Target::covering(distance, it));
            pace.map_or(STRAY, Placed::Target)
        }
        (Some(Kind::In), Some(_)) if exercise.description.is_endurance() => {
            Placed::Note(Claim::Harmless(Harmless::Target))
        }
        // `10 Burpees :30`
        (None, Some(Field::Reps(_))) if is_on_a_clock => Placed::Field(field),
        (None, Some(_)) if is_on_a_clock => Placed::Doubtful(field, Problem::TimeOrPace),
        // `10 DB snatches 50s`, `3 planks 30 sec`
        _ => STRAY,
    }
}

fn length(
    mention: Mention<'_>,
    field: Field,
    length: Quantity<LengthUnit>,
    exercise: &Exercise,
) -> Placed {
    let description = exercise.description;
    let takes = |dimension| description.takes(dimension);
    let is_short = matches!(field, Field::Height(_));
    let is_high = takes(Dimension::Height) && length.unit == LengthUnit::Feet;
    // `15-ft. rope climb` is one climb, which counts as a distance does.
    let is_counted = !mention.leads || exercise.fields().any(|it| matches!(it, Field::Reps(_)));
    if !is_short
        && (mention.tie == Some(Kind::To) || (is_high && is_counted && !takes(Dimension::Distance)))
    {
        return Placed::Field(Field::Height(length));
    }
    let Figure::Quantity(_, unit @ (Unit::M | Unit::Prime | Unit::DoublePrime)) = *mention.figure
    else {
        return Placed::Field(field);
    };
    let is_held = takes(Dimension::Time) && !takes(Dimension::Distance) && !takes(Dimension::Reps);
    // With no name, as in `5 x 4'`, nothing is a few feet long.
    let is_paced = (description.is_endurance()
        && (takes(Dimension::Calories) || description.is_on_foot()))
        || (unit != Unit::M && exercise.names_only_an_effort());
    let time = mention.figure.loose_time().filter(|_| !exercise.has_work());
    match (unit, time) {
        (_, None) => Placed::Field(field),
        (Unit::M, Some(time))
            if (description.is_exact && !takes(Dimension::Distance))
                || is_held
                || (is_paced && time.as_secs() < SHORTEST_LENGTH * 60) =>
        {
            Placed::Doubtful(field, Problem::NoUnit)
        }
        (Unit::M, _) => Placed::Field(field),
        (_, Some(time)) if is_held || is_paced => {
            Placed::Field(Field::Timer(Timer::Countdown(time)))
        }
        // Nobody lunges for two feet.
        (Unit::Prime, Some(time)) if time.as_secs() < SHORTEST_LENGTH * 60 => {
            Placed::Doubtful(field, Problem::NoUnit)
        }
        _ if takes(Dimension::Height) || (takes(Dimension::Distance) && !is_short) => {
            Placed::Field(field)
        }
        _ => Placed::Doubtful(field, Problem::NoUnit),
    }
}

fn load(mention: Mention<'_>, load: Quantity<LoadUnit>, exercise: &Exercise) -> Placed {
    let (field, description) = (Field::Load(load), exercise.description);
    let is_negative = mention.tie == Some(Kind::Dash)
        && mention.written.rest().last().is_some_and(|it| it.is_glued);
    let is_two = mention.implements == Some(2)
        || matches!(mention.figure, Figure::TwoWeights(..) | Figure::Plurals(_) | Figure::Timer(_));
    let detailed = |detail| Placed::Detailed(field, Vec::from([detail]));
    let is_held_in_hand =
        description.equipment().is_none_or(|it| it.overlaps(Equipment::HandWeight));
    let is_of_one_bar = !is_held_in_hand
        && !exercise.has_work()
        && description.loading() != Some(Loading::Unloaded);

    match load.unit {
        LoadUnit::Percent if is_negative => STRAY,
        LoadUnit::Percent if mention.tie == Some(Kind::At) && is_paced(exercise) => effort(mention),
        LoadUnit::Percent if description.is_endurance() => Placed::Doubtful(field, Problem::NoUnit),
        _ if is_negative && description.takes_a_load() => STRAY,
        _ if is_negative => detailed(Detail::Assisted),
        // The 2 of `Deadlift 2x315lb` is reps.
        _ if is_two && is_of_one_bar => STRAY,
        _ if is_two => detailed(Detail::TwoImplements),
        _ => Placed::Field(field),
    }
}
