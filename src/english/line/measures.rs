//! Decides whether a number is reps, a load, a height and so on, from its place and its movement.

use super::amounts::{Field, Numbers, measure};
use super::piece::Mention;
use crate::catalogue::{Dimension, Equipment, Loading};
use crate::english::page::Page;
use crate::english::problem::Problem;
use crate::english::tree::Exercise;
use crate::lex::Word;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::program::{Amount, Gauge, LengthUnit, LoadUnit, Value};

/// No box has more inches than this, nor fewer centimetres.
const TALLEST_BOX: u32 = 42;

/// A greater number beside an unknown name is a date or the like.
const MOST_REPS: u32 = 2000;

/// Up to this, a time is for one effort and not for all the sets.
const LONGEST_SHORT_EFFORT: u32 = 2 * 60;

/// Where `mention` belongs in `exercise`, which has the amounts before it, and any doubt of that.
pub fn field(
    page: &Page<'_>,
    mention: Mention<'_>,
    numbers: &Numbers,
    exercise: &Exercise,
    is_sets: bool,
) -> (Option<Field>, Option<Problem>) {
    let (known, size) = (exercise.known, numbers.size());
    let field = match numbers.unit {
        None => return time(page, mention, numbers, exercise),
        Some(Unit::None) => return bare_number(page, mention, numbers, exercise, is_sets),
        Some(Unit::Reps) => Field::Reps,
        Some(Unit::Calories) => Field::Calories,
        Some(Unit::Load(LoadUnit::Percent)) if mention.tie == Some(Dash) => return (None, None),
        Some(Unit::Load(LoadUnit::Percent)) if exercise.is_paced() && !exercise.is_literal => {
            Field::Effort
        }
        Some(Unit::Load(_))
            if mention.tie == Some(Dash) && known.takes_a_load() && !exercise.is_literal =>
        {
            return (None, None);
        }
        // `+2.5kg` on a bar is more than last time.
        Some(Unit::Load(_)) if mention.tie == Some(Plus) && known.may_be_on_a_bar() => {
            return (None, None);
        }
        Some(Unit::Load(unit)) => Field::Load(unit),
        Some(Unit::Length(LengthUnit::Kilometers)) if mention.tie == Some(At) => Field::Effort,
        Some(unit) => {
            let length = unit.length().unwrap_or(LengthUnit::Meters);
            let is_counted = !mention.leads || exercise.movement.reps.is_some();
            let is_climbed = length == LengthUnit::Feet
                && is_counted
                && known.takes(Dimension::Height)
                && !known.takes(Dimension::Distance);
            let plain = match length.is_for_heights()
                || mention.tie == Some(To)
                || (exercise.is_unnamed
                    && !exercise.movement.name.is_empty()
                    && length == LengthUnit::Feet
                    && size < 20)
                || (is_climbed && !exercise.is_literal)
            {
                true => Field::Height(length),
                false => Field::Distance(length),
            };
            let may_be_a_time =
                !matches!(unit, Unit::Length(_)) && !exercise.has_work() && mention.tie != Some(To);
            if !may_be_a_time
                || exercise.is_literal
                || size == 0
                || (size > 90 && unit != Unit::DoublePrime)
            {
                return (Some(plain), None);
            }
            let is_on_a_machine = known.is_endurance() && known.takes(Dimension::Calories);
            let is_timed = known.is_a_hold()
                || is_on_a_machine
                || known.is_on_foot()
                || known.is_only_an_effort;
            match unit {
                // Nobody rides for 20 metres, nor rows for 5.
                Unit::M if known.is_a_hold() || (is_on_a_machine && size < 50) => Field::Time(60),
                Unit::M
                    if exercise.is_nameless()
                        && (size < 10 || is_before_a_share(page, mention)) =>
                {
                    Field::Time(60)
                }
                Unit::M
                    if (is_timed && size < 10)
                        || (known.is_exact && !known.takes(Dimension::Distance)) =>
                {
                    return (Some(plain), Some(Problem::NoUnit));
                }
                Unit::M => plain,
                _ if is_timed
                    && (!exercise.movement.name.is_empty() || unit == Unit::Prime || is_sets) =>
                {
                    Field::Time(if unit == Unit::Prime { 60 } else { 1 })
                }
                Unit::Prime
                    if size >= 10 && (known.takes(Dimension::Distance) || !known.is_exact) =>
                {
                    plain
                }
                // `40" push-ups`
                Unit::DoublePrime
                    if mention.leads
                        && known.is_plain
                        && !known.takes(Dimension::Height)
                        && size.is_multiple_of(5) =>
                {
                    Field::Time(1)
                }
                _ if known.takes(Dimension::Height)
                    || !known.is_known() && !mention.leads
                    || exercise.is_nameless() =>
                {
                    plain
                }
                _ => return (Some(plain), Some(Problem::NoUnit)),
            }
        }
    };
    (Some(field), None)
}

/// Whether a percentage follows `mention`, as on a bike: `12m 90%`.
fn is_before_a_share(page: &Page<'_>, mention: Mention<'_>) -> bool {
    matches!(
        page.atoms[mention.written.span().range().end].figure(),
        Some(Figure::Quantity(_, Unit::Load(LoadUnit::Percent)))
    )
}

fn time(
    page: &Page<'_>,
    mention: Mention<'_>,
    numbers: &Numbers,
    exercise: &Exercise,
) -> (Option<Field>, Option<Problem>) {
    let movement = &exercise.movement;
    let has_count =
        movement.has_count() && !movement.is_max_effort() && !movement.is_max_distance();
    let written = mention.written.skipping(usize::from(mention.tie.is_some())).source();
    let is_in_hand =
        exercise.known.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight));
    let may_be_a_rest = mention.is_aside && numbers.size().is_multiple_of(30);
    let is_two_weights = has_count
        && is_in_hand
        && !may_be_a_rest
        && !exercise.is_literal
        && !(mention.leads && mention.tie.is_none())
        && written.strip_suffix(['s', 'S']).is_some_and(|it| it.parse::<u8>().is_ok());
    let metres =
        movement.distance.and_then(|it| it.resolve(None)).map_or(0, |it| it.reach() / 10_000_000);
    // A slow swimmer covers a metre in 1.4 s, and a slow runner in 0.6.
    let slowest = metres * if numbers.size() < 600 { 14 } else { 6 } / 10;
    let is_a_pace = exercise.is_paced()
        && (numbers.size() <= LONGEST_SHORT_EFFORT || u64::from(numbers.size()) < slowest);
    let field = match mention.tie {
        // `10 DB snatches 50s`
        None | Some(At | With) if is_two_weights => Field::Load(LoadUnit::Unstated),
        Some(At) if exercise.has_work() => Field::Target(Gauge::Pace),
        Some(In) if movement.distance.is_some() && is_a_pace => Field::Target(Gauge::Pace),
        Some(Hash | To | Dash) => return (None, None),
        _ if mention
            .written
            .taken()
            .last()
            .is_some_and(|it| it.word() == const { Word::of(b"by") }) =>
        {
            return (None, None);
        }

        // The `HR` of `10 HR burpees` is a hand release.
        _ if !has_count
            && movement.timer.is_none()
            && numbers.size() >= 5 * 3600
            && !written.contains(':')
            && !exercise.is_paced()
            && !exercise.is_nameless()
            && !exercise.is_literal =>
        {
            return (Some(Field::Time(1)), Some(Problem::NoUnit));
        }
        _ if !has_count && movement.timer.is_none() => {
            // `DB press 30s x 10` may be two weights, and `15:15` work and rest.
            let (before, size) = (mention.written.taken().last(), numbers.size());
            let may_be_weights = written.ends_with(['s', 'S'])
                && written.len() < 4
                && exercise.known.takes_a_load()
                && !exercise.known.takes(Dimension::Distance)
                && (before.is_some_and(|it| it.word() == const { Word::of(b"double") })
                    || is_in_hand
                        && !mention.leads
                        && page.atoms[mention.written.span().range().end].kind == X);
            let may_be_a_ratio = size / 60 == size % 60 && size >= 600 && size % 5 == 0;
            return (
                Some(Field::Time(1)),
                ((may_be_weights || may_be_a_ratio) && !exercise.is_literal)
                    .then_some(Problem::NoUnit),
            );
        }
        _ if exercise.is_literal || (mention.leads && mention.tie.is_none()) => Field::Time(1),
        Some(In | For) => Field::Total,

        None if written.contains(':') && !mention.is_aside => {
            return (Some(Field::Time(1)), movement.reps.is_none().then_some(Problem::TimeOrPace));
        }
        _ => return (None, None),
    };
    (Some(field), None)
}

fn bare_number(
    page: &Page<'_>,
    mention: Mention<'_>,
    numbers: &Numbers,
    exercise: &Exercise,
    is_sets: bool,
) -> (Option<Field>, Option<Problem>) {
    let (known, movement, size) = (exercise.known, &exercise.movement, numbers.size());
    let is_tied = matches!(mention.tie, Some(At | Hash | With | Dash | Plus));
    let is_a_pair = matches!(numbers.first, Value::Pair { .. });
    let weight = Field::Load(LoadUnit::Unstated);
    if mention.is_a_tempo() && (mention.is_aside || is_tied) && !exercise.is_literal {
        return (Some(Field::Effort), None);
    }
    if exercise.is_literal || numbers.first == Value::Open {
        return (Some(if is_tied { weight } else { Field::Reps }), None);
    }
    // `95/65` and `17.5` on their own are loads.
    let is_a_load = exercise.is_unnamed
        && !is_sets
        && mention.tie.is_none()
        && !exercise.is_in_calories
        && (is_a_pair || numbers.first.try_map(Amount::whole).is_none());
    let follows_a_max = exercise.is_max && !mention.leads && known.takes_a_load();
    let is_reps = !(is_tied || is_a_load || follows_a_max || movement.has_count())
        && (mention.leads || !is_a_pair || matches!(mention.tie, Some(X | Of)));
    if is_reps && (mention.leads || mention.tie.is_some() || movement.timer.is_none()) {
        let is_plural = movement.name.split([' ']).any(|word| word.ends_with(['s', 'S']));
        let is_uncounted = known.is_plain
            && !known.takes(Dimension::Reps)
            && !is_plural
            && (size >= 10 || known.is_endurance());
        let is_trailing = !mention.leads && mention.tie.is_none() && numbers.later.is_none();
        return match measure(exercise, size, is_sets) {
            true if !exercise.is_nameless() || is_sets => {
                (Some(Field::Distance(page.bare_distance)), None)
            }
            _ if exercise.is_in_calories => (Some(Field::Calories), None),
            _ if is_trailing && known.takes_a_load() && size >= 45 && mention.is_aside => {
                (Some(weight), None)
            }
            _ if is_uncounted && (!is_sets || numbers.later.is_some())
                || size > MOST_REPS && !exercise.is_nameless() && !known.is_known() =>
            {
                (Some(Field::Reps), Some(Problem::NoUnit))
            }
            _ if is_trailing && size >= 45 && known.loading() != Some(Loading::Unloaded) => {
                (Some(Field::Reps), Some(Problem::GuessedReps))
            }
            _ => (Some(Field::Reps), None),
        };
    }
    let is_lifted = known.takes_a_load() && movement.load.is_none();
    // The number of `Mace 360 swings` has words on both sides.
    let is_inside_the_name = mention.leads && mention.written.previous().is_in_a_name();
    let is_in_hand = known.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight));
    let box_height = Field::Height(if size <= TALLEST_BOX {
        LengthUnit::Inches
    } else {
        LengthUnit::Centimeters
    });
    let field = match known.raised() {
        _ if mention.is_a_tempo() => Field::Effort,
        _ if exercise.is_paced()
            && movement.reps.is_none()
            && is_tied
            && (10..=LONGEST_SHORT_EFFORT).contains(&size) =>
        {
            Field::Target(Gauge::Pace)
        }
        _ if exercise.is_paced() && movement.reps.is_none() && !is_a_pair && !is_a_load => {
            return (None, None);
        }
        Some(Equipment::Box)
            if (is_a_pair || is_tied) && (!is_lifted || matches!(size, 24 | 30 | 60)) =>
        {
            box_height
        }
        // `Wall balls (20/14, 10/9)`
        Some(Equipment::Ball) if is_a_pair && movement.load.is_some() && size <= 12 => {
            Field::Height(LengthUnit::Feet)
        }
        _ if mention.tie == Some(At)
            && (5..=10).contains(&size)
            && !is_a_pair
            && (known.may_be_on_a_bar() || movement.load.is_some())
            && !is_in_hand =>
        {
            Field::Target(Gauge::Rpe)
        }
        _ if is_tied
            || is_a_load
            || (size >= 10
                && !is_inside_the_name
                && (is_lifted || (is_sets && known.loading() != Some(Loading::Unloaded)))) =>
        {
            weight
        }
        _ if is_a_pair && (known.loading() != Some(Loading::Unloaded) || known.is_carried_in()) => {
            weight
        }
        _ => return (None, None),
    };
    (Some(field), None)
}
