//! Holds the runtime to a reference model: for generated runs, and for every small one.
//!
//! It is inside the crate only so that it can watch the states that last no time.

mod agreement;
mod diagrams;
mod durations;
mod exhaustive;
mod merging;
mod model;
mod rewinding;

pub(crate) use diagrams::watch;
use proptest::test_runner::{Config, RngSeed};

/// The same cases each time, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded() -> Config {
    let rng_seed = match Config::default().rng_seed {
        RngSeed::Random => RngSeed::Fixed(1),
        seed => seed,
    };
    Config { rng_seed, failure_persistence: None, ..Config::default() }
}
