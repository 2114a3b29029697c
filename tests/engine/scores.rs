//! Leaderboards, and how a workout is divided into parts.

use wodloop::{Input, Load, LoadUnit, Options, Report, Score, ScoreKind, best_lifts};

use crate::{played, program, runtime};

/// The scores' texts after ranking, best first.
fn leaderboard(script: &str, athletes: &[&[(u64, Input)]]) -> Vec<String> {
    let score = |inputs: &&[(u64, Input)]| {
        let inputs =
            [(0, Input::Start)].into_iter().chain(inputs.to_vec()).chain([(9999, Input::Tick)]);
        played(script, inputs).scores().pop().unwrap()
    };
    let mut scores: Vec<Score> = athletes.iter().map(score).collect();
    scores.sort_by(Score::rank);
    scores.iter().map(Score::to_string).collect()
}

fn reps(at: u64, count: u32) -> (u64, Input) {
    (at, Report::reps(count).into())
}

#[test]
fn finishers_rank_by_time_and_before_the_capped() {
    let next = |at| (at, Input::Next);
    let board = leaderboard(
        "30 Snatches\nTime cap: 5:00",
        &[&[reps(9, 12)], &[next(290)], &[reps(9, 29)], &[next(100)]],
    );
    assert_eq!(board, ["1:40", "4:50", "capped, 29 reps", "capped, 12 reps"]);
}

#[test]
fn a_later_part_ranks_by_its_own_time() {
    let athlete = |lifted, done| [(lifted, Input::Next), (done, Input::Next)];
    let board = leaderboard("1 Snatch ?kg\n30 Burpees", &[&athlete(10, 100), &athlete(300, 360)]);
    assert_eq!(board, ["1:00 (clock 6:00)", "1:30 (clock 1:40)"]);
}

#[test]
fn rounds_rank_before_extra_reps() {
    let round = || (5, Input::FinishRound);
    let board =
        leaderboard("1:00 AMRAP 10 Dips", &[&[reps(9, 9)], &[round()], &[round(), reps(9, 1)]]);
    assert_eq!(board, ["1+1", "1+0", "0+9"]);
}

#[test]
fn intervals_and_reps_rank_by_their_counts() {
    let board =
        leaderboard("(2) :10 EMOM 5 Dips", &[&[reps(1, 4), reps(11, 4)], &[(1, Input::Next)]]);
    assert_eq!(board, ["1 of 2 intervals", "0 of 2 intervals"]);
    let athletes: [&[_]; 3] =
        [&[reps(1, 9)], &[reps(1, 15), reps(31, 5)], &[reps(1, 10), reps(31, 10)]];
    let board = leaderboard("(2) Tabata Squats", &athletes);
    assert_eq!(board, ["20 reps, lowest 10", "20 reps, lowest 5", "9 reps, lowest 0"]);
}

#[test]
fn splits_are_numbered_past_one_digit() {
    let run = played("(1001) :01 EMOM 1 Dip", [(0, Input::Start), (9999, Input::Tick)]);
    let labels = run.scores().remove(0).splits.into_iter().map(|split| split.label);
    assert!(labels.eq((1..=1001).map(|number| format!("Interval {number}"))));
}

#[test]
fn work_is_finished_while_the_last_interval_runs_out() {
    let is_finished = |presses: &[u64]| {
        let presses = presses.iter().map(|&at| (at, Input::Next));
        played("(2) 1:00 EMOM 5 Dips", presses).scores()[0].finished
    };
    assert!(!is_finished(&[0, 10]));
    assert!(is_finished(&[0, 10, 70]));
}

#[test]
fn loads_rank_across_units() {
    let lift = |load: &str| [(1, Report::load(load.parse().unwrap()).into()), (2, Input::Next)];
    let athletes = ["2bw", "100kg", "221lb", "6 pood", "220lb", "90%"].map(lift);
    let board = leaderboard("1 Snatch ?kg", &athletes.each_ref().map(|it| &it[..]));
    assert_eq!(board, ["221lb", "100kg", "220lb", "6pood", "2bw", "90%"]);
}

#[test]
fn the_kind_is_the_written_goal_or_the_first_that_fits() {
    use ScoreKind::{Intervals, Load, Reps, Rounds, Time};
    let cases: &[(&str, &[ScoreKind])] = &[
        ("400m Run\n(3) 5 Dips\n1:00 Plank", &[Time]),
        ("Buy-in: 400m Run\n3 rounds for time\n5 Dips\nCash-out: 400m Run", &[Time]),
        ("3 rounds for time\n5 Dips\n\nStretch for 10 minutes", &[Time, Time]),
        ("(3) for time\n  5 Dips\n(3) for time\n  5 Rows", &[Time, Time]),
        ("5:00 AMRAP 400m Run, ? Pullups", &[Reps]),
        ("5:00 AMRAP 1 Snatch ?kg, ? Pullups", &[Load]),
        ("5:00 AMRAP for reps\n  5 Dips", &[Reps]),
        ("(5) 1:00 EMOM 5 Dips\nDeath by Burpees", &[Intervals, Rounds]),
        ("(5) 1:00 EMOM (1-2-3...) Dips", &[Intervals]),
        ("(3-6-9...) Dips", &[Rounds]),
        ("(5-5-5) Deadlift 100kg", &[Time]),
        ("Deadlift 5-5-5\nPushups 3x10", &[Load, Reps]),
        ("(3) 5 Squats ?kg, 5 Dips\n400m Run", &[Load, Time]),
        ("1 Snatch ?kg\n1 Snatch ?kg\n1 Jerk ?kg", &[Load, Load]),
        ("400m Run\n1:00 ?cal Row", &[Reps]),
        ("1:00 Rest", &[]),
    ];
    for (script, kinds) in cases {
        let found: Vec<ScoreKind> =
            runtime(script).scores().iter().map(|score| score.kind).collect();
        assert_eq!(found, *kinds, "{script:?}");
    }
}

#[test]
fn the_earlier_tiebreak_decides_only_between_equal_scores() {
    let script = "1:00 AMRAP\n  tiebreak\n    10 Dips\n  10 Rows";
    let score = |inputs: &[(u64, Input)]| {
        let inputs = [&[(0, Input::Start)], inputs, &[(99, Input::Tick)]].concat();
        played(script, inputs).scores().remove(0)
    };
    let ranked = [
        score(&[(50, Input::Next), reps(55, 1)]),
        score(&[(20, Input::Next)]),
        score(&[(30, Input::Next)]),
        score(&[reps(5, 9)]),
    ];
    assert!(ranked.windows(2).all(|pair| pair[0].rank(&pair[1]).is_lt()), "{ranked:?}");
    let mut untimed = ranked[2].clone();
    untimed.tiebreak_ms = None;
    assert!(ranked[2].rank(&untimed).is_lt());
}

#[test]
fn a_run_that_nobody_could_do_ranks_after_every_real_one() {
    let next = |at| (at, Input::Next);
    let board =
        leaderboard("100 Burpees\nTime cap: 9:00", &[&[next(3)], &[next(400)], &[reps(9, 80)]]);
    assert_eq!(board, ["6:40", "capped, 80 reps", "0:03"]);
}

#[test]
fn the_best_lifts_come_from_runs_and_typed_scores_alike() {
    let load = |text: &str| Report::load(text.parse().unwrap()).into();
    let lifted = |script, text| {
        played(script, [(0, Input::Start), (1, load(text)), (30, Input::FinishPart)]).scores()
    };
    let typed =
        |script, text| vec![program(script).score(text, None, &Options::default()).unwrap().score];
    let scores = [
        lifted("Back squat 1x5", "100kg"),
        typed("Back squats 5-3", "225, 245 lb"),
        lifted("Back squat 1x5", "5000kg"),
        lifted("For time\n5 back squats 60kg", "150kg"),
        typed("Bench press 3x5", "DQ"),
        typed("Max bench press 100kg", "7"),
    ];
    let bests = best_lifts(&scores.concat());
    let bests =
        bests.iter().map(|it| format!("{} {}x{}", it.id.as_deref().unwrap(), it.load, it.reps));
    assert_eq!(
        Vec::from_iter(bests),
        ["back-squat 245lbx3", "back-squat 225lbx5", "bench-press 100kgx7"]
    );
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    let (choice, plain) = (program("5 Dips | Rows"), Options::default);
    let load = |amount: u16, unit| Load::new(amount, unit);
    let invalid = [
        plain().with_choices(vec![2]),
        plain().with_choices(vec![0, 1]),
        plain().with_max("back squat", load(315, LoadUnit::Unstated)),
        plain().with_max(" ", load(315, LoadUnit::Pounds)),
        plain().with_bodyweight(load(80, LoadUnit::Percent)),
        plain().with_load_step(load(0, LoadUnit::Kilograms)),
    ];
    assert!(invalid.iter().all(|it| it.check(&choice).is_err()));
    assert_eq!(
        plain().with_choices(vec![1]).with_max("Zorb", load(1, LoadUnit::Pood)).check(&choice),
        Ok(())
    );
}

#[test]
fn a_plan_names_each_percentage_with_no_max_and_a_near_spelling() {
    let day = program("Squat 3x5 @ 80%\nDeadlift 3x3 @ 70%\nSnatch 3x1 @ 70%\nBench 3x5 @ 70%");
    let with_max = |options: Options, lift| options.with_max(lift, "100kg".parse().unwrap());
    let options = ["Bak Squat", "dedlift", "bench"].into_iter().fold(Options::default(), with_max);
    let missing = day.plan(&options).missing_maxes;
    assert_eq!(
        Vec::from_iter(missing.iter().map(|it| (&*it.lift, it.near.as_deref()))),
        [("back squat", Some("Bak Squat")), ("deadlift", Some("dedlift")), ("snatch", None)]
    );
}
