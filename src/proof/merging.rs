//! Tests that merging inputs in any order gives the run of one device that gets them in order.

use proptest::prelude::*;

use super::seeded;
use crate::strategies::{self, Case, Shape, check_invariants};
use crate::{
    HostTime, Input, Record, Runtime, SavedRun, Score, SharedInput, Step, TimerSpan, View,
};

/// A case, its inputs as they arrive, and for each arrival whether the run is then saved and
/// restored, and how far the device's clock has come.
fn arrivals() -> impl Strategy<Value = (Case, Vec<SharedInput>, Vec<(bool, u8)>)> {
    strategies::case(&Shape::default()).prop_flat_map(|case| {
        let moments = proptest::collection::vec((proptest::bool::weighted(0.2), 0..=u8::MAX), 80);
        (Just(case.clone()), strategies::delivery(&case.inputs), moments)
    })
}

fn shown(runtime: &Runtime) -> (View, Vec<Step>, Vec<Record>, Vec<TimerSpan>, Vec<Score>) {
    let history = runtime.history();
    let (steps, records) = (Vec::from_iter(history.steps()), Vec::from_iter(history.records()));
    (runtime.view(), steps, records, history.spans(), runtime.scores())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_delivery_ends_in_the_same_run((case, delivery, moments) in arrivals()) {
        let times = || case.inputs.iter().map(|it| it.1.as_millis());
        let (first, last) = (times().min().unwrap_or(0), times().max().unwrap_or(0));
        let mut in_order = delivery.clone();
        in_order.sort_by_key(|it| (it.at_ms, it.id));
        in_order.dedup();
        let (mut alone, mut wall, mut phone) = (case.runtime(), case.runtime(), case.runtime());
        for shared in in_order {
            let (outcome, at) = (alone.handle(shared.input.clone(), shared.at_ms, &mut ()), shared.at_ms);
            prop_assert_eq!(wall.merge(shared, at, &mut ()), outcome);
        }
        for (shared, (restores, share)) in delivery.into_iter().zip(moments) {
            phone.merge(shared, first + (last - first) * u64::from(share) / 255, &mut ());
            if restores {
                let restored = Runtime::restore(SavedRun::from_bytes(&phone.save().to_bytes())?)?;
                prop_assert_eq!(shown(&restored), shown(&phone));
                phone = restored;
            }
        }
        for runtime in [&mut alone, &mut wall, &mut phone] {
            runtime.handle(Input::Tick, last, &mut ());
        }
        prop_assert_eq!(shown(&wall), shown(&alone));
        prop_assert_eq!(shown(&phone), shown(&alone));
        prop_assert_eq!(phone.save(), wall.save());
        check_invariants(&phone)?;
    }

    /// A pause whose resume comes later still puts every later step in the future for a while.
    #[test]
    fn a_device_loses_nothing_of_its_own_to_late_inputs(case in strategies::case(&Shape::default()), restores: bool) {
        let is_own = |it: &Input| matches!(it, Input::Report(_) | Input::Attempt(_) | Input::Metric(_));
        let (mut phone, mut now) = (case.runtime(), 0);
        phone.merge(SharedInput::new(0, 0, Input::Start), 0, &mut ());
        for (input, _) in case.inputs {
            now += 7000;
            phone.handle(if is_own(&input) { input } else { Input::Tick }, now, &mut ());
        }
        let before = shown(&phone);
        phone.merge(SharedInput::new(1, 0, Input::Pause), now, &mut ());
        if restores {
            phone = Runtime::restore(SavedRun::from_bytes(&phone.save().to_bytes())?)?;
        }
        phone.merge(SharedInput::new(2, 0, Input::Resume), now, &mut ());
        let after = shown(&phone);
        prop_assert_eq!((after.1, after.2, after.4), (before.1, before.2, before.4));
    }

    /// Every third input is the device's own, and the others reach it only at the end.
    #[test]
    fn a_run_with_inputs_of_its_own_restores_to_itself(case in strategies::case(&Shape::default())) {
        let (mut phone, mut late, mut now) = (case.runtime(), Vec::new(), HostTime::from(0));
        for (id, (input, at)) in (0..).zip(case.inputs) {
            now = now.max(at);
            match id % 3 {
                0 => _ = phone.handle(input, at, &mut ()),
                1 => _ = phone.merge(SharedInput::new(id, at, input), now, &mut ()),
                _ => late.push(SharedInput::new(id, at, input)),
            }
            if let Some(question) = phone.questions().pop().filter(|_| id % 5 == 0) {
                _ = phone.answer(&question, if id % 2 == 0 { "7" } else { "" });
            }
        }
        while let Some(shared) = late.pop() {
            phone.merge(shared, now, &mut ());
        }
        check_invariants(&phone)?;
    }
}
