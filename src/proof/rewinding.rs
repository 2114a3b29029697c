//! Tests that going back from a checkpoint gives the same run as a replay from the start.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::strategies::{self, Shape, check_invariants};
use crate::{Input, Runtime};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn checkpoints_change_nothing(case in strategies::case(&Shape::default())) {
        let mut runtime = case.play(&mut ());
        let now = case.inputs.iter().map(|it| it.1).max().unwrap_or(0.into());
        loop {
            // That includes being the same as a run that is restored, which replays all its inputs.
            check_invariants(&runtime)?;
            let mut oracle = Runtime::restore(runtime.save()).unwrap().without_checkpoints();
            prop_assert_eq!(runtime.can_reopen(now), oracle.can_reopen(now));
            let outcome = runtime.handle(Input::Undo, now, &mut ());
            prop_assert_eq!(outcome, oracle.handle(Input::Undo, now, &mut ()));
            prop_assert_eq!(runtime.save(), oracle.save());
            if !outcome.is_applied() {
                break;
            }
        }
    }
}
