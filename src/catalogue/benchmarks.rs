//! The named workouts that coaches use as a part of another: `5 rounds of Cindy`.

/// One workout, as it is prescribed.
#[derive(Debug)]
pub struct Benchmark {
    pub name: &'static str,
    pub rounds: Rounds,
    pub steps: &'static [Prescription],
}

#[derive(Clone, Copy, Debug)]
pub enum Rounds {
    Count(u32),
    Ladder(&'static [u32]),
    /// As many as possible in this many minutes.
    Amrap(u32),
}

/// How much of which movement, and the pounds for men and women.
pub type Prescription = (Dose, &'static str, Option<(u16, u16)>);

#[derive(Clone, Copy, Debug)]
pub enum Dose {
    Reps(u32),
    Meters(u16),
    Mile,
    /// The reps of the ladder.
    Rung,
}

use Dose::{Meters, Mile, Reps, Rung};
use Rounds::{Amrap, Count, Ladder};

const fn row(name: &'static str, rounds: Rounds, steps: &'static [Prescription]) -> Benchmark {
    Benchmark { name, rounds, steps }
}

#[rustfmt::skip]
static BENCHMARKS: [Benchmark; 13] = [
    row("Cindy", Amrap(20), &[
        (Reps(5), "Pull-ups", None), (Reps(10), "Push-ups", None), (Reps(15), "Air squats", None),
    ]),
    row("Mary", Amrap(20), &[
        (Reps(5), "Handstand push-ups", None), (Reps(10), "Pistols", None),
        (Reps(15), "Pull-ups", None),
    ]),
    row("DT", Count(5), &[
        (Reps(12), "Deadlifts", Some((155, 105))), (Reps(9), "Hang power cleans", Some((155, 105))),
        (Reps(6), "Push jerks", Some((155, 105))),
    ]),
    row("Helen", Count(3), &[
        (Meters(400), "Run", None), (Reps(21), "Kettlebell swings", Some((53, 35))),
        (Reps(12), "Pull-ups", None),
    ]),
    row("Nancy", Count(5), &[
        (Meters(400), "Run", None), (Reps(15), "Overhead squats", Some((95, 65))),
    ]),
    row("Kelly", Count(5), &[
        (Meters(400), "Run", None), (Reps(30), "Box jumps", None),
        (Reps(30), "Wall balls", Some((20, 14))),
    ]),
    row("Grace", Count(1), &[(Reps(30), "Clean and jerks", Some((135, 95)))]),
    row("Isabel", Count(1), &[(Reps(30), "Snatches", Some((135, 95)))]),
    row("Karen", Count(1), &[(Reps(150), "Wall balls", Some((20, 14)))]),
    row("Murph", Count(1), &[
        (Mile, "Run", None), (Reps(100), "Pull-ups", None), (Reps(200), "Push-ups", None),
        (Reps(300), "Air squats", None), (Mile, "Run", None),
    ]),
    row("Annie", Ladder(&[50, 40, 30, 20, 10]), &[
        (Rung, "Double-unders", None), (Rung, "Sit-ups", None),
    ]),
    row("Fran", Ladder(&[21, 15, 9]), &[
        (Rung, "Thrusters", Some((95, 65))), (Rung, "Pull-ups", None),
    ]),
    row("Diane", Ladder(&[21, 15, 9]), &[
        (Rung, "Deadlifts", Some((225, 155))), (Rung, "Handstand push-ups", None),
    ]),
];

/// The workout that all of `name` stands for, in quotes or not.
pub fn benchmark(name: &str) -> Option<&'static Benchmark> {
    let name = name.trim_matches(['"', '\'', ' ']);
    BENCHMARKS.iter().find(|it| it.name.eq_ignore_ascii_case(name))
}
