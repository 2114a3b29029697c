//! Shares a name, a count or a load among the steps of one sentence, as in a barbell complex.

use crate::english::tree::{self, Exercise, Link, Node};
use crate::program::{Amount, LengthUnit, LoadUnit, Movement, Quantity, Value};

/// Gives `exercise`, which has no name, that of the `previous` one if it is more of the same.
pub fn follow(exercise: &mut Exercise, previous: &Exercise) {
    let (own, before) = (&mut exercise.movement, &previous.movement);
    if exercise.link == Link::Option && !own.has_own_work() {
        *own = Movement {
            load: own.load.or(before.load),
            height: own.height.or(before.height),
            note: own.note.take(),
            ..before.clone()
        };
        exercise.known = previous.known;
    } else if let Some(far) = own
        .reps
        .and_then(|it| it.resolve(None))
        .filter(|&it| it >= 50 && it % 25 == 0 && before.reps.is_none())
        .zip(before.distance.filter(|it| matches!(it.unit, LengthUnit::Meters | LengthUnit::Yards)))
    {
        // `4 x 400m, 200 rest`
        (own.reps, own.distance) =
            (None, Amount::new(far.0.into()).map(|it| Quantity::new(it.into(), far.1.unit)));
    } else if own.reps.is_some()
        || (previous.known.is_a_hold() && own.timer.is_some())
        || (previous.known.is_endurance() && !exercise.is_easy && !previous.is_easy)
    {
        // `100kg x 5, 5`
        own.load = own.load.or(before.load.filter(|_| own.reps.is_some() && before.reps.is_some()));
        exercise.name_after(previous);
    }
}

/// Gives each lift of a complex its reps and the closing load. With `has_sets`, closing reps too.
pub fn complete_complexes(nodes: &mut [Node], has_sets: bool) {
    if nodes.len() < 2 || nodes.iter().any(|it| it.step().is_none()) {
        return;
    }
    let mut steps = tree::exercises_mut(nodes);
    let is_a_single_lift = |it: &&mut Exercise| {
        it.known.is_a_barbell_lift() && matches!(it.movement.reps, Some(Value::Exactly(..=5)))
    };
    let shares = steps
        .iter()
        .map(|it| it.movement.load.map(|it| it.unit))
        .rev()
        .enumerate()
        .all(|(index, unit)| unit == (index == 0).then_some(LoadUnit::Percent));
    if shares && steps.iter().all(is_a_single_lift) {
        steps
            .iter_mut()
            .skip(1)
            .filter(|it| it.link == Link::None)
            .for_each(|it| it.link = Link::Joined);
    }
    // One bar serves `12 deadlifts, 9 cleans, 6 jerks (155 lb)`.
    if let [earlier @ .., last] = &mut steps[..]
        && last.known.is_a_barbell_lift()
        && last.movement.loading.is_none()
        && last.movement.by_round.is_none()
        && earlier.iter().all(|it| {
            it.known.is_a_barbell_lift()
                && it.movement.load.is_none()
                && !it.is_literal
                && it.has_work()
        })
        && last.link != Link::Option
    {
        earlier.iter_mut().for_each(|it| it.movement.load = last.movement.load);
    }
    for complex in steps.chunk_by_mut(|_, next| next.link == Link::Joined).filter(|it| it.len() > 1)
    {
        let last = &complex[complex.len() - 1];
        let (closing, trails) =
            (last.movement.clone(), last.name_span.range().start == last.span.range().start);
        let counted = complex.iter().filter(|it| it.has_work()).count();
        let shared = if has_sets && trails {
            closing.reps
        } else {
            complex[0].movement.reps.filter(|_| counted == 1)
        };
        let are_lifts = complex.iter().all(|it| it.known.takes_a_load() || !it.known.is_known());
        for lift in
            complex.iter_mut().filter(|it| !it.is_literal && (are_lifts || it.known.takes_a_load()))
        {
            if !lift.has_work() && (counted > 0 || has_sets) && closing.timer.is_none() {
                lift.movement.reps = shared.or(Some(1.into()));
            }
            if lift.movement.load.is_none() && closing.load.is_some() && are_lifts {
                (lift.movement.load, lift.movement.loading) =
                    (closing.load, closing.loading.clone());
            }
        }
    }
}
