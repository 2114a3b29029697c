//! Durations, changeovers and merging, beyond what the scenarios can say.

use serde_json::json;
use wodloop::{Input, Millis, Options, RestoreError, Runtime, SharedInput};

use crate::{program, runtime};

#[test]
fn a_plan_says_how_long_it_lasts() {
    for (script, duration) in [
        ("(21-15-9) Thrusters, Pullups", "no set time"),
        ("(3) 10 Dips, 1:00 Rest", "at least 3:00"),
        ("(3) cap 10:00 10 Dips, 1:00 Rest", "3:00 to 10:00"),
        ("(3) cap 2:00 1:00 Plank", "2:00"),
        ("(3)\n  2:00 AMRAP 5 Dips\n  1:00 Rest between rounds", "8:00"),
        ("(1000) 1:00 Plank", "16:40:00"),
        ("(3)\n  :30 Sprint\n  1:2 Rest", "4:30"),
        ("(3) 1:00>+0:30 Plank", "4:30"),
        ("(3-6-9...) cap 7:00 Thrusters", "7:00"),
        ("Death by burpees", "at least 1:00"),
        // The slowest athlete misses the first cap, and the longest run just makes each.
        ("(5) cap 3:00>+3:00\n  10 Dips\n  1:00 Rest", "3:00 to 15:00"),
        // The plank waits for 10 seconds at 1:00, 2:00 and 3:00.
        ("()\n  3:00 Plank\n  interrupt every 1:00 from 1:00\n    :10 Hang", "3:30"),
    ] {
        let plan = wodloop::parse(script).unwrap().program.plan(&Options::default());
        assert_eq!(plan.duration.to_string(), duration, "{script}");
    }
}

#[test]
fn a_changeover_is_in_the_whole_duration_and_in_no_section() {
    let day = program("section [Core]\n  :20 Plank\nsection [Lift] 10:00\n  5 Deadlifts\n:30 Hang");
    let options = Options::default().with_changeover(Millis::from_secs(30));
    let lengths = |options: &Options| {
        let plan = day.plan(options);
        let all = plan.sections.iter().map(|it| it.duration).chain([plan.duration]);
        Vec::from_iter(all.map(|it| it.to_string()))
    };
    assert_eq!(lengths(&options), ["0:20", "no set time", "0:30", "at least 1:50"]);
    assert_eq!(lengths(&options.with_class_clock()), ["0:20", "up to 10:00", "0:30", "11:50"]);
}

#[test]
fn a_time_in_seconds_is_refused_as_an_option() {
    let plank = program("1:00 Plank");
    let thirty = Millis::from_millis(30);
    for options in
        [Options::default().with_changeover(thirty), Options::default().with_warning_cue(thirty)]
    {
        assert!(options.check(&plank).unwrap_err().to_string().contains("milliseconds"));
    }
}

#[test]
fn a_shared_run_does_not_follow_the_system_clock() {
    let mut run = runtime("5:00 Plank");
    run.follow_clock(10_000, 0);
    run.merge(SharedInput::new(1, 10_000, Input::Start), 10_000, &mut ());
    assert!(!run.follow_clock(90_000, 1000));
}

#[test]
fn a_save_with_damaged_ids_is_refused() {
    let mut run = runtime("5:00 Plank");
    run.merge(SharedInput::new(1, 0, Input::Start), 0, &mut ());
    run.merge(SharedInput::new(2, 9, Input::Pause), 9, &mut ());
    let with = |ids| {
        let mut saved = json!(run.save());
        saved["ids"] = ids;
        Runtime::restore(serde_json::from_value(saved).unwrap()).map(drop)
    };
    assert_eq!(with(json!([[0, 1], [1, 2]])), Ok(()));
    assert_eq!(with(json!([[0, 1], [2, 2]])), Err(RestoreError::Ids));
    assert!(matches!(with(json!([[0, 1], [1, 1]])), Err(RestoreError::Input { number: 2, .. })));
}
