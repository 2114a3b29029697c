//! A run on Unix time, while the system clock is set.

use wodloop::{HostTime, Input, Runtime, Status};

use crate::{reloaded, runtime, visible};

const NOON: u64 = 1_800_000_000_000;
const HOUR: u64 = 3_600_000;

/// Sends `input` at `uptime` on a machine that, by its clock, booted at `boot`.
fn send(runtime: &mut Runtime, input: Input, boot: u64, uptime: u64) -> bool {
    let was_set = runtime.follow_clock(boot + uptime, uptime);
    runtime.handle(input, boot + uptime, &mut ());
    was_set
}

#[test]
fn a_run_is_as_if_the_clock_had_always_been_as_it_is_now() {
    use Input::{Next, Pause, Resume, Start, Tick, Undo};
    let inputs = [Start, Next, Pause, Tick, Resume, Next, Undo, Next, Tick];
    for boot in [NOON - HOUR, NOON + 240 * HOUR, NOON + 100, 0] {
        for moment in 1..inputs.len() {
            let [mut set, mut steady] = [(); 2].map(|()| runtime("2:00 AMRAP 5 Dips, :30 Plank"));
            for (index, input) in inputs.iter().enumerate() {
                let (then, uptime) =
                    (if index < moment { NOON } else { boot }, index as u64 * 9001);
                assert_eq!(send(&mut set, input.clone(), then, uptime), index == moment);
                assert!(!send(&mut steady, input.clone(), boot, uptime));
            }
            assert_eq!((visible(&set), set.save()), (visible(&steady), steady.save()));
        }
    }
}

#[test]
fn sleep_counts_and_jitter_moves_nothing() {
    let mut run = runtime("20:00 AMRAP 5 Dips");
    send(&mut run, Input::Start, NOON, 0);
    assert!(!send(&mut run, Input::Tick, NOON - 99, 1000));
    assert!(!send(&mut run, Input::Tick, NOON + 99, 2000));
    assert!(!send(&mut run, Input::Tick, NOON, HOUR));
    assert_eq!(run.status(), Status::Finished);
}

#[test]
fn a_run_that_is_restored_before_it_was_saved_carries_on_at_once() {
    let mut run = runtime("5:00 Plank");
    send(&mut run, Input::Start, NOON, 0);
    send(&mut run, Input::Tick, NOON, 60_000);
    let mut run = reloaded(&run);
    assert!(send(&mut run, Input::Tick, NOON - HOUR, 0));
    assert!(!send(&mut run, Input::Tick, NOON - HOUR, 10_000));
    assert_eq!(run.view().clock, "3:50");
}

#[test]
fn any_readings_leave_a_run_that_restores() {
    let (latest, mut run) = (HostTime::MAX.as_millis(), runtime("(99) 5 Dips"));
    let corners = [(0, 0), (0, latest), (latest, 0), (latest, latest)];
    for (unix_time, uptime) in
        corners.into_iter().flat_map(|it| corners.map(|to| [it, to])).flatten()
    {
        run.follow_clock(unix_time, uptime);
        assert_eq!(visible(&reloaded(&run)), visible(&run));
        run.handle(Input::Next, unix_time, &mut ());
    }
}

#[test]
fn history_has_the_spans_of_the_run_and_the_record_of_each_step() {
    use Input::{Next, Pause, Resume, Start};
    let inputs = [(5, Start), (9, Pause), (20, Resume), (21, Next), (30, Next), (35, Next)];
    let spans = |count| {
        let runtime = crate::played("5 Dips\n(2) Burpees", inputs[..count].to_vec());
        let in_seconds = |time: wodloop::HostTime| time.as_millis() / 1000;
        let spans = runtime.history().spans().into_iter();
        Vec::from_iter(spans.map(|it| (in_seconds(it.start), it.end.map(in_seconds))))
    };
    assert_eq!([spans(0), spans(1), spans(2)], [vec![], vec![(5, None)], vec![(5, Some(9))]]);
    assert_eq!(spans(6), [(5, Some(9)), (20, Some(35))]);

    let runtime = crate::played("5 Dips\n(2) Burpees", inputs);
    let records = Vec::from_iter(runtime.history().steps().map(|step| step.record_id));
    assert_eq!(records, [None, Some(1), Some(2)]);
}
