//! Properties that tie typed scores, reports and totals to what the machines do.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use wodloop::strategies::{self, Case, Shape};
use wodloop::{
    BlockKind, Ending, Input, Options, Program, RecordStatus, Report, Runtime, Score, ScoreKind,
    Status, Total,
};

use crate::properties::search;

#[track_caller]
fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    search(strategy, property).unwrap_or_else(|failure| panic!("{failure}"));
}

/// What a score's text must keep. A run's times lose their fractions in it.
fn headline(score: &Score) -> impl PartialEq + std::fmt::Debug + use<> {
    let Score { kind, rounds, extra_reps, intervals, set_reps, load, distance, .. } = *score;
    let counts_reps =
        kind == ScoreKind::Reps && set_reps.is_none() || kind == ScoreKind::Time && !score.finished;
    let reach = distance.map(|it| it.to_string()).filter(|_| kind == ScoreKind::Distance);
    (
        score.text.clone(),
        rounds,
        extra_reps,
        intervals,
        set_reps,
        load,
        reach,
        counts_reps.then_some(score.reps),
    )
}

/// Totals in no particular order, to a precision that no order of adding changes.
fn rounded(totals: &[Total]) -> Vec<String> {
    let line = |it: &Total| {
        let amounts = [it.distance.map(|it| it.amount), it.volume.map(|it| it.amount)];
        format!("{:?} {} {} {:.0?}", it.id, it.reps, it.calories, amounts)
    };
    let mut lines: Vec<String> = totals.iter().map(line).collect();
    lines.sort();
    lines
}

/// Presses through each step after `pace` seconds, and lets locked timers and waits run out.
fn pressed_through(program: &Program, options: &Options, pace: u64) -> Option<Runtime> {
    let (mut run, mut now) = (Runtime::new(program.clone(), options.clone()), 0);
    run.handle(Input::Start, now, &mut ());
    for _ in 0..400 {
        now += pace * 1000;
        run.handle(Input::Next, now, &mut ());
        if run.status() == Status::Finished {
            return Some(run);
        }
    }
    None
}

fn gym() -> Shape {
    Shape::default().with_depth(2).with_realistic_names()
}

fn enough(count: &Cell<u32>, least: u32) {
    assert!(count.get() >= least, "only {} cases tested anything", count.get());
}

#[test]
fn the_text_of_a_score_that_a_person_could_make_reads_back() {
    let read = Cell::new(0);
    let reads_back = |case: Case| -> TestCaseResult {
        let run = case.play(&mut ());
        for (part, score) in (1..).zip(run.scores()) {
            // Presses can make a score that no athlete can. A Tabata under way has its lowest so far.
            // A modified score may be of more work than the program has.
            let is_so_far = score.lowest.is_some() && !run.status().is_over();
            if !score.plausible || is_so_far || score.modified {
                continue;
            }
            match case.program.score(&score.text, Some(part), &case.options) {
                Ok(typed) => prop_assert_eq!(headline(&typed.score), headline(&score)),
                Err(_) if score.text.starts_with("0:00") => continue,
                Err(error) => prop_assert!(false, "part {part}, {score}: {error}"),
            }
            read.set(read.get() + 1);
        }
        Ok(())
    };
    check(prop_oneof![strategies::case(&gym()), strategies::case(&Shape::default())], reads_back);
    enough(&read, 200);
}

#[test]
fn typing_the_score_of_a_finished_run_gives_its_totals() {
    let compared = Cell::new(0);
    let kinds = [
        ScoreKind::Time,
        ScoreKind::Rounds,
        ScoreKind::Intervals,
        ScoreKind::Reps,
        ScoreKind::Load,
    ];
    let programs = proptest::sample::select(kinds.to_vec())
        .prop_flat_map(|it| strategies::program_of(&gym().with_score(it)));
    let gives_its_totals = |(program, options, pace): (Program, Options, u64)| {
        let Some(run) = pressed_through(&program, &options, pace) else { return Ok(()) };
        let typed = program.score(&run.scores()[0].text, Some(1), &options);
        if let Some(typed) = typed.ok().filter(|it| it.totals_complete) {
            prop_assert_eq!(rounded(&typed.totals), rounded(&run.totals()), "{}", typed.score);
            compared.set(compared.get() + 1);
        }
        Ok(())
    };
    let runs = proptest::collection::vec((programs, strategies::options(), 1..90_u64), 4..12);
    check(runs, |runs| runs.into_iter().try_for_each(gives_its_totals));
    enough(&compared, 60);
}

#[test]
fn the_totals_of_a_plan_are_those_of_a_run_that_does_it_all() {
    let compared = Cell::new(0);
    let loops = [BlockKind::Sequence, BlockKind::Fixed, BlockKind::RepScheme, BlockKind::Interval];
    let programs = strategies::program_of(&Shape::default().with_depth(3).with_loops(loops));
    check((programs, strategies::options()), |(program, options)| {
        let (plan, mut run) = (program.plan(&options), Runtime::new(program.clone(), options));
        run.handle(Input::Start, 0, &mut ());
        for _ in 0..400 {
            let now = u64::from(run.elapsed().as_millis());
            if !run.handle(Input::Next, now, &mut ()).is_applied() {
                run.next_deadline().map(|deadline| run.handle(Input::Tick, deadline, &mut ()));
            }
        }
        let is_whole =
            run.history().steps().all(|it| !it.interrupt && it.ended != Some(Ending::Cut))
                && run.history().records().all(|it| it.status == RecordStatus::Completed)
                && run.scores().iter().all(|it| it.finished);
        if is_whole && run.status() == Status::Finished && !plan.totals_of_one_round {
            prop_assert_eq!(rounded(&plan.totals), rounded(&run.totals()));
            compared.set(compared.get() + 1);
        }
        Ok(())
    });
    enough(&compared, 60);
}

/// An AMRAP or a capped loop over counted steps, whose loops have no clocks.
fn race() -> impl Strategy<Value = String> {
    let step = proptest::sample::select(
        &["5 Dips", "Pullups 20lb", "3>+2 Cleans 100>120lb", "2 Rows + 7cal Bike", "200m Run"][..],
    );
    let inner = proptest::sample::select(&["()", "(2)", "(3-1)", "(2) (1-2-3...)"][..]);
    let outer = proptest::sample::select(
        &["1:00 AMRAP (2-4-6...)", "(9-7-5) cap 1:00", "(4) (1-2-3...) cap 1:00"][..],
    );
    let group = (inner, proptest::collection::vec(step, 1..3))
        .prop_map(|(header, steps)| format!("\n  {header}\n    {}", steps.join("\n    ")));
    (outer, proptest::collection::vec(group, 1..3))
        .prop_map(|(header, groups)| header.to_owned() + &groups.concat())
}

#[test]
fn reporting_reps_beyond_a_cut_step_scores_as_pressing_through_them() {
    check((race(), 0..6_usize, 1..20_usize), |(script, before, beyond)| {
        let pressed = |presses| {
            let mut run =
                Runtime::new(wodloop::parse(&script).unwrap().program, Options::default());
            (0..=presses).for_each(|_| _ = run.handle(Input::Next, 0, &mut ()));
            run.handle(Input::Tick, 61_000, &mut ());
            run
        };
        let (mut reported, by_hand) = (pressed(before), pressed(before + beyond));
        let [from, to] = [&reported, &by_hand].map(|it| it.scores().remove(0));
        if to.finished && to.kind == ScoreKind::Time {
            return Ok(());
        }
        reported.handle(Report::reps((to.reps - from.reps) as u32).into(), 62_000, &mut ());
        prop_assert_eq!(headline(&reported.scores()[0]), headline(&to));
        prop_assert_eq!(rounded(&reported.totals()), rounded(&by_hand.totals()));
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused_and_what_is_read_reads_back() {
    let words = "0|7|12|367|1000000|8:42|0:58|2.5|1,000|+|/|of|capped|DNF|reps|rounds|m|km|kg|#|%|min|s|Rx|scaled|tb|clock|lowest|missed|as written|in all|uneven|é";
    let text =
        proptest::collection::vec(proptest::sample::select(Vec::from_iter(words.split('|'))), 0..5);
    let read = Cell::new(0);
    check(
        (strategies::program_of(&gym()), proptest::collection::vec(text, 1..120)),
        |(program, texts)| {
            let mut run = Runtime::new(program.clone(), Options::default());
            for text in texts.iter().map(|it| it.join(" ")) {
                let Ok(typed) = run.enter_score(&text, Some(1)) else { continue };
                let level = typed.score.level.as_deref().unwrap_or_default();
                let again = program
                    .score(&format!("{} {level}", typed.score), Some(1), run.options())
                    .map(|it| headline(&it.score));
                prop_assert_eq!(again, Ok(headline(&typed.score)), "{}", text);
                prop_assert_eq!(&crate::reloaded(&run).scores()[0], &typed.score);
                read.set(read.get() + 1);
            }
            Ok(())
        },
    );
    enough(&read, 200);
}
