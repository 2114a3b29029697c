//! The named workouts: the girls, the common heroes and Fight Gone Bad.

/// Each name and its strict script, in alphabetical order.
#[rustfmt::skip]
const BENCHMARKS: &[(&str, &str)] = &[
    ("Amanda", "(9-7-5) Muscle-ups, Squat snatches 135/95lb"),
    ("Angie", "(1) 100 Pull-ups, 100 Push-ups, 100 Sit-ups, 100 Air squats"),
    ("Annie", "(50-40-30-20-10) Double-unders, Sit-ups"),
    ("Badger", "(3) 30 Squat cleans 95/65lb, 30 Pull-ups, 800m Run"),
    ("Barbara", "(5)\n 20 Pull-ups\n 30 Push-ups\n 40 Sit-ups\n 50 Air squats\n Rest 3:00 between rounds"),
    ("Candy", "(5) 20 Pull-ups, 40 Push-ups, 60 Air squats"),
    ("Chad", "(1) 1000 Box step-ups 45/35lb 20in"),
    ("Chelsea", "(30) 1:00 EMOM 5 Pull-ups, 10 Push-ups, 15 Air squats"),
    ("Cindy", "20:00 AMRAP 5 Pull-ups, 10 Push-ups, 15 Air squats"),
    ("Daniel", "(1) 50 Pull-ups, 400m Run, 21 Thrusters 95/65lb, 800m Run, 21 Thrusters 95/65lb, 400m Run, 50 Pull-ups"),
    ("Diane", "(21-15-9) Deadlifts 225/155lb, Handstand push-ups"),
    ("DT", "(5) 12 Deadlifts 155/105lb, 9 Hang power cleans 155/105lb, 6 Push jerks 155/105lb"),
    ("Elizabeth", "(21-15-9) Cleans 135/95lb, Ring dips"),
    ("Eva", "(5) 800m Run, 30 Kettlebell swings 70/53lb, 30 Pull-ups"),
    ("Fight Gone Bad", "(3) for reps\n 1:00 ? Wall balls 20/14lb\n 1:00 ? Sumo deadlift high pulls 75/55lb\n 1:00 ? Box jumps 20in\n 1:00 ? Push press 75/55lb\n 1:00 ?cal Row\n Rest 1:00 between rounds"),
    ("Fran", "(21-15-9) Thrusters 95/65lb, Pull-ups"),
    ("Grace", "(1) 30 Clean and jerks 135/95lb"),
    ("Griff", "(2) 800m Run, 400m Backward run"),
    ("Gwen", "(15-12-9) for load Clean and jerks"),
    ("Helen", "(3) 400m Run, 21 Kettlebell swings 53/35lb, 12 Pull-ups"),
    ("Holleyman", "(30) 5 Wall balls 20/14lb, 3 Handstand push-ups, 1 Power clean 225/155lb"),
    ("Isabel", "(1) 30 Snatches 135/95lb"),
    ("Jackie", "(1) 1000m Row, 50 Thrusters 45/35lb, 30 Pull-ups"),
    ("JT", "(21-15-9) Handstand push-ups, Ring dips, Push-ups"),
    ("Karen", "(1) 150 Wall balls 20/14lb"),
    ("Kelly", "(5) 400m Run, 30 Box jumps 24/20in, 30 Wall balls 20/14lb"),
    ("Linda", "(10-9-8-7-6-5-4-3-2-1) Deadlifts 1.5bw, Bench press 1bw, Cleans 0.75bw"),
    ("Loredo", "(6) 24 Air squats, 24 Push-ups, 24 Walking lunges, 400m Run"),
    ("Lynne", "(5) for reps ? Bench press 1bw, ? Pull-ups"),
    ("Mary", "20:00 AMRAP 5 Handstand push-ups, 10 Pistols, 15 Pull-ups"),
    ("Michael", "(3) 800m Run, 50 Back extensions, 50 Sit-ups"),
    ("Murph", "(1) 1mi Run, 100 Pull-ups, 200 Push-ups, 300 Air squats, 1mi Run"),
    ("Nancy", "(5) 400m Run, 15 Overhead squats 95/65lb"),
    ("Nate", "20:00 AMRAP 2 Muscle-ups, 4 Handstand push-ups, 8 Kettlebell swings 70/53lb"),
    ("Nicole", "20:00 AMRAP for reps 400m Run, ? Pull-ups"),
    ("Randy", "(1) 75 Power snatches 75/55lb"),
];

/// The names alone, so that a host with no English links none of the scripts.
const NAMES: [&str; BENCHMARKS.len()] = {
    let (mut names, mut index) = ([""; BENCHMARKS.len()], 0);
    while index < names.len() {
        (names[index], index) = (BENCHMARKS[index].0, index + 1);
    }
    names
};

/// The name and the script of the workout that all of `name` stands for, in quotes or not.
pub fn benchmark(name: &str) -> Option<(&'static str, &'static str)> {
    position(name.trim_matches(['"', '\'', ' '])).map(|it| BENCHMARKS[it])
}

pub fn is_a_name(word: &str) -> bool {
    position(word).is_some()
}

fn position(name: &str) -> Option<usize> {
    let lower = |it: u8| it.to_ascii_lowercase();
    NAMES.binary_search_by(|it| it.bytes().map(lower).cmp(name.bytes().map(lower))).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_is_found_by_its_name_in_any_case() {
        for &(name, script) in super::BENCHMARKS {
            assert_eq!(super::benchmark(&name.to_uppercase()), Some((name, script)));
        }
    }
}
