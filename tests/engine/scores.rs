//! Leaderboards, and how a workout is divided into parts.

use wodloop::{Input, Report, Score, ScoreKind};

use crate::{played, runtime};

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
        ("Deadlift 5-5-5\nPushups 3x10", &[Load, Time]),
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
