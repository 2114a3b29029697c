//! Which cases are drawn: a profile, what is added to it or left out, a count and a seed.

use std::num::NonZeroU32;

use proptest::strategy::{Strategy as _, ValueTree as _};
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner};
use serde::Serialize;
use wodloop::strategies::{self, Case, Feature, InputKind, Shape};

use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub struct Draw {
    /// What the cases have
    #[arg(long, value_name = "NAME", default_value = "loops", ignore_case = true)]
    profile: Profile,
    /// Add these kinds of loop, features or inputs to the profile, such as alternating,stop
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = known_name)]
    with: Vec<String>,
    /// Leave these out of it, such as interval,timers
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = known_name)]
    without: Vec<String>,
    /// How many cases
    #[arg(long = "cases", value_name = "N", default_value = "1000")]
    pub count: NonZeroU32,
    /// The same seed gives the same cases again
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Profile {
    /// The four loop types, nested, with reps, timers and joined steps; start, next and tick
    Loops,
    /// Also caps, rests, pauses and undo
    Clock,
    /// Everything
    All,
}

impl Draw {
    pub fn check(&self) -> Result<(), Failure> {
        if let Some(name) = self.with.iter().find(|it| self.without.contains(it)) {
            Err(Failure::Call(format!("`{name}` is in both --with and --without")))
        } else if self.shape().loops.is_empty() {
            Err(Failure::Call("--without leaves no type of loop".into()))
        } else {
            Ok(())
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> {
        let strategy = strategies::case(&self.shape());
        let mut runner = TestRunner::new(Config {
            rng_algorithm: RngAlgorithm::XorShift,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            ..Config::default()
        });
        let draw = move |_| strategy.new_tree(&mut runner).expect("no case is rejected").current();
        (0..self.count.get()).map(draw)
    }

    fn shape(&self) -> Shape {
        let mut shape = match self.profile {
            Profile::Loops | Profile::Clock => Shape::plain(),
            Profile::All => Shape::default(),
        };
        if let Profile::Clock = self.profile {
            shape.features.extend([Feature::Caps, Feature::Rests]);
            shape.inputs.extend([InputKind::Pause, InputKind::Undo]);
        }
        let all = Shape::default();
        shape.loops = self.picked(all.loops, &shape.loops);
        shape.features = self.picked(all.features, &shape.features);
        shape.inputs = self.picked(all.inputs, &shape.inputs);
        // Realistic movements have only a few kinds of amount.
        shape.realistic_names &= !shape.features.contains(&Feature::Amounts);
        shape
    }

    /// Those of `all` that are in the `profile` or in `--with`, and not in `--without`.
    fn picked<T: Serialize + PartialEq>(&self, mut all: Vec<T>, profile: &[T]) -> Vec<T> {
        all.retain(|it| {
            let name = name(it);
            (profile.contains(it) || self.with.contains(&name)) && !self.without.contains(&name)
        });
        all
    }
}

/// What JSON calls a variant: `rep_scheme`.
pub fn name(variant: &impl Serialize) -> String {
    serde_json::to_value(variant)
        .ok()
        .and_then(|it| it.as_str().map(Into::into))
        .unwrap_or_default()
}

fn known_name(text: &str) -> Result<String, String> {
    let Shape { loops, features, inputs, .. } = Shape::default();
    let names = loops.iter().map(name).chain(features.iter().map(name));
    let names = Vec::from_iter(names.chain(inputs.iter().map(name)));
    let given = text.trim().to_ascii_lowercase().replace('-', "_");
    if names.contains(&given) { Ok(given) } else { Err(format!("expected {}", names.join(", "))) }
}
