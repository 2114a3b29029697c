//! The timer's screens, under a virtual clock.

use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use wodloop::{Options, Parsed, Program, Status};

use super::clock::Now;
use super::day::Day;
use super::screen;
use super::session::Session;
use crate::source::Source;

struct Timer {
    session: Session,
    now: u64,
}

impl Timer {
    fn new(script: &str, lead_in: u16) -> Self {
        Self::with(wodloop::parse(script).unwrap(), script, Options::default(), lead_in)
    }

    fn of(parsed: Parsed, lead_in: u16) -> Self {
        Self::with(parsed, "", Options::default(), lead_in)
    }

    fn with(parsed: Parsed, script: &str, options: Options, lead_in: u16) -> Self {
        let day = Day::new(parsed, Source::of_text(script.into()), options);
        Self { session: Session::new(day.runtime().unwrap(), day, lead_in), now: 0 }
    }

    fn now(&self) -> Now {
        Now { unix_time: self.now, uptime: self.now }
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '⇟' => KeyCode::PageDown,
                '⌫' => KeyCode::Backspace,
                '⎋' => KeyCode::Esc,
                key => KeyCode::Char(key),
            };
            self.session.press(code.into(), self.now());
        }
        self
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += seconds * 1000;
        self.session.tick(self.now());
        self
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &self.session)).unwrap();
        terminal.backend().to_string()
    }
}

#[test]
fn fran_from_the_plan_to_the_score() {
    let mut timer = Timer::new("# Fran\n(21-15-9) cap 10:00 Thrusters 95lb, Pullups", 10);
    assert_snapshot!("plan", timer.screen(80, 12));
    assert_snapshot!("lead_in", timer.keys(" ").wait(7).screen(80, 16));
    timer.wait(3).wait(50).keys("n").wait(40).keys("n").wait(12);
    assert_snapshot!("fran", timer.screen(80, 24));
    assert_snapshot!("fran_small", timer.screen(28, 7));
    timer.wait(28).keys("n").wait(35).keys("n").wait(30).keys("n").wait(27).keys(" ");
    assert_snapshot!("score", timer.screen(80, 18));
}

fn monday() -> Program {
    serde_json::from_str(include_str!("../../../../tests/fixtures/v2/program.json")).unwrap()
}

#[test]
fn a_class_shows_its_level_its_section_and_its_scores_by_name() {
    let mut timer = Timer::of(monday().into(), 0);

    assert!(timer.screen(100, 40).contains("(Stretch afterwards)"));
    let screen = timer.keys(&"n".repeat(14)).screen(80, 24);
    assert!(screen.contains("Monday · Scaled"), "{screen}");
    assert!(screen.contains("Metcon · 20lb vest · Round 1 of 2"), "{screen}");
    assert_snapshot!("class", timer.wait(100).keys("nnnnnnnnn").screen(60, 14));

    let mut timer = Timer::of(monday().section("warm-up").unwrap().into(), 0);
    assert!(timer.keys("nnnnn").screen(60, 14).contains("Warm-up (not scored)"));
}

#[test]
fn a_load_with_no_unit_is_entered_as_a_bare_number() {
    let mut timer = Timer::of(monday().section("strength").unwrap().into(), 0);
    let step = timer.keys("nnnnnnnl27,5\n").session.view.step.clone().unwrap();
    assert_eq!((&*step.text, &*step.done[0].load.unwrap().to_string()), ("10 Curls 30", "27.5"));
}

#[test]
fn a_bare_number_is_never_a_percentage() {
    let mut timer = Timer::new("Back squat 5x5 @ 75%", 0);
    assert_eq!(timer.keys(" l225\n").session.runtime.scores()[0].text, "225");
}

#[test]
fn an_emom_waits_and_rings() {
    let mut timer = Timer::new("EMOM 3\n5 Burpees", 0);
    timer.keys(" ").wait(20).keys("nn");
    assert_snapshot!("waiting", timer.screen(80, 24));
    assert!(!timer.wait(36).session.rings);
    assert!(timer.wait(1).session.rings);
}

#[test]
fn a_press_is_meant_for_the_step_on_the_screen() {
    let mut timer = Timer::new(":10 Plank\n5 Dips", 0);
    timer.keys(" ").now = 10_050;
    assert_eq!(timer.keys(" ").session.view.step.as_ref().unwrap().text, "5 Dips");
}

#[test]
fn reps_and_loads_are_entered_for_any_step() {
    let mut timer = Timer::new("(2) 5 Squats ?kg, :30 Rest", 0);
    timer.keys("nnnnlheavy\n");
    assert_snapshot!("entry", timer.screen(100, 4));
    assert!(timer.screen(40, 4).contains("heavy_  expected"));
    timer.keys("⎋l↑102,5\nl200 lb\nr3\n");
    let score = timer.session.runtime.scores().remove(0);
    assert_eq!((score.text.as_str(), score.reps), ("102.5kg", 8));
}

#[test]
fn ending_asks_first_and_can_be_undone() {
    let mut timer = Timer::new("5 Dips", 0);
    assert_eq!(timer.keys(" qx").session.view.status, Status::Running);
    assert_eq!(timer.keys("qq").session.view.status, Status::Aborted);
    assert_eq!(timer.keys("up").session.view.status, Status::Paused);
    assert!(timer.keys("qqq").session.is_leaving);
}

#[test]
fn a_wide_name_leaves_the_reps_and_the_load_on_the_screen() {
    for (repeats, width, height) in [(5, 40, 24), (9, 80, 24), (30, 28, 7), (30, 20, 2)] {
        let step = format!("21 {} 95lb", "杠铃推举".repeat(repeats));
        let mut timer = Timer::new(&format!("{step}\n{}", step.replace("95", "77")), 0);
        let screen = timer.keys(" ").screen(width, height);
        assert!(screen.contains("21") && screen.contains("95lb"), "{screen}");
        assert!(height < 7 || screen.contains("Next: 21") && screen.contains("77lb"), "{screen}");
        assert!(timer.keys("r18").screen(width, height).contains(": 18_"));
    }
}

#[test]
fn every_screen_fits_any_size() {
    let mut timer = Timer::new(
        "(2) 5 俯卧撑 + 10 Very Long Named Movements 95lb\n1:00 AMRAP 5 Dips\nevery 3",
        5,
    );
    for keys in ["", " ", " ", "r1", "⎋nn", "q", "q"] {
        timer.keys(keys);
        for (width, height) in [1, 2, 5, 9, 33, 150]
            .into_iter()
            .flat_map(|it| [0, 1, 2, 3, 5, 9, 40].map(|height| (it, height)))
        {
            assert_eq!(timer.screen(width, height).lines().count(), usize::from(height));
        }
    }
}

#[test]
fn the_first_screen_scrolls_and_its_warnings_quote_their_lines() {
    let steps: String = (1..=40).map(|reps| format!("{reps} dips\n")).collect();
    let mut timer = Timer::new(&format!("For time\n{steps}Stop if you drop the bar"), 0);
    let screen = timer.screen(60, 12);
    assert!(screen.contains("warning, line 42") && screen.contains("> Stop if you drop the bar"));
    assert!(!screen.contains("40 dips") && screen.contains("lines 1-8 of"), "{screen}");
    assert!(timer.keys("↓").screen(60, 12).contains("lines 2-9 of"));
    assert!(timer.keys(&"⇟".repeat(20)).screen(60, 12).contains("40 dips"));
    assert!(!timer.keys("↑↑↑↑").screen(60, 12).contains("40 dips"));
}

#[test]
fn a_section_and_a_level_are_picked_before_the_start() {
    let day = "Warm-up\n10 squats or 10 lunges\n\nMetcon\nRx\n20 pull-ups\n5 dips or 9 push-ups\nScaled\n20 ring rows\n5 dips or 9 push-ups";
    let options = Options::default().with_choices(vec![0, 1]);
    let mut timer = Timer::with(wodloop::parse(day).unwrap(), day, options, 0);
    assert_snapshot!("day", timer.screen(60, 14));
    let screen = timer.keys("←l").screen(60, 14);
    assert!(screen.contains("20 ring rows") && !screen.contains("squats"), "{screen}");
    assert!(timer.keys(" ").screen(60, 14).contains("9 push-ups"));
    let scores = timer.wait(95).keys("a").session.runtime.scores();
    assert_eq!(
        (scores.len(), &*scores[0].text, scores[0].level.as_deref()),
        (1, "1:35", Some("Scaled"))
    );
}

#[test]
fn an_untouched_emom_shows_its_whole_round_and_is_asked_about() {
    let mut timer = Timer::new("EMOM 10\n5 pull-ups\n10 push-ups\n15 squats", 0);
    assert_snapshot!("round", timer.keys(" ").wait(200).screen(80, 24));
    assert!(timer.wait(400).keys("n").screen(80, 24).contains("All as written?"));
    assert_eq!(timer.keys("y").session.runtime.scores()[0].text, "10 of 10 intervals");
}

#[test]
fn an_amrap_asks_for_its_last_reps() {
    let mut timer = Timer::new("5:00 AMRAP 5 Pullups, 10 Pushups", 0);
    assert!(timer.keys(" ").screen(80, 24).contains("space Round done"));
    // The presses that come just after the bell answer nothing.
    let screen = timer.wait(60).keys("f").wait(60).keys("f").wait(180).keys("f \n").screen(80, 24);
    assert!(screen.contains("12+7: 2+_"), "{screen}");
    let score = timer.wait(5).keys("12\n").session.runtime.scores().remove(0);
    assert_eq!((&*score.text, score.splits.len()), ("2+12", 3));
    assert_eq!(timer.keys("e⌫⌫⌫⌫7+1\n").session.runtime.scores()[0].text, "7+1");
}

#[test]
fn a_round_that_is_pressed_just_after_the_bell_spares_the_next() {
    let mut timer = Timer::new("EMOM 3\n5 Dips\n5 Rows", 0);
    timer.keys(" ").now = 60_050;
    assert_eq!(timer.keys("f").session.view.step.as_ref().unwrap().text, "5 Dips");
    assert_eq!(timer.wait(1).keys("f").session.view.step, None);
}

#[test]
fn a_load_is_carried_to_the_next_set() {
    let mut timer = Timer::new("Back squat 3x5", 0);
    assert!(timer.keys(" l100kg\nn").screen(30, 8).contains("5 Back squat 100kg"));
    assert_eq!(timer.keys("nn").session.runtime.totals()[0].volume.unwrap().amount, 1500.0);
}

fn score_of(timer: &mut Timer) -> String {
    timer.session.runtime.scores().remove(0).text
}

#[test]
fn an_answer_is_typed_whole_shown_again_and_cleared() {
    let mut timer = Timer::new("5:00 AMRAP 5 Pullups, 10 Pushups", 0);
    assert_eq!(
        score_of(timer.keys(" ").wait(2).keys("f").wait(300).wait(2).keys("12+7\n")),
        "12+7"
    );
    assert!(timer.keys("e").screen(80, 24).contains(": 12+7_"));
    assert_eq!(score_of(timer.keys("⌫\n")), "12+0");
    assert_eq!(score_of(timer.keys("e⌫⌫⌫⌫\n")), "1+0");

    let mut timer = Timer::new("cap 20:00\n  5km Run", 0);
    assert_eq!(score_of(timer.keys(" ").wait(1200).wait(2).keys("4.2 km\n")), "capped, 4.2km");
}

#[test]
fn a_time_and_a_count_of_intervals_can_be_corrected() {
    assert_eq!(
        score_of(Timer::new("30 Dips", 0).keys(" ").wait(90).keys("a").wait(1).keys("e1:25\n")),
        "1:25"
    );
    let mut timer = Timer::new("EMOM 10\n5 pull-ups", 0);
    assert_eq!(score_of(timer.keys(" ").wait(600).wait(2).keys("n8\n")), "8 of 10 intervals");
}

#[test]
fn undo_cannot_take_a_round_off_a_finished_amrap() {
    let mut timer = Timer::new("5:00 AMRAP 5 Pullups, 10 Pushups", 0);
    assert_eq!(score_of(timer.keys(" ").wait(2).keys("f").wait(300).wait(2).keys("12\nu")), "1+12");
    assert!(!timer.screen(80, 24).contains("not done yet"));
}

#[test]
fn a_double_press_for_a_round_counts_once() {
    assert_eq!(
        score_of(Timer::new("5:00 AMRAP 5 Dips", 0).keys(" ").wait(2).keys("f ").wait(1).keys("f")),
        "2+0"
    );
}

#[test]
fn a_long_list_takes_more_columns_or_says_what_it_leaves_out() {
    let steps: String = (1..=20).map(|reps| format!("{reps} Jumping lunges\n")).collect();
    let mut timer = Timer::new(&steps, 0);
    assert!(timer.keys(" ").screen(80, 24).contains("20 Jumping lunges"));
    assert!(timer.screen(30, 24).contains("… 8 more"), "{}", timer.screen(30, 24));
}

#[test]
fn keys_change_the_timer_and_the_rounds_and_go_back() {
    let mut timer = Timer::new("(3) :20 Burpees, :10 Rest", 0);
    timer.keys(" ").wait(20).keys("+");
    assert!(timer.screen(80, 24).contains("too soon after the bell"));
    timer.wait(2).keys("++-]][");
    assert_eq!(timer.session.view.clock, "0:23");
    let screen = timer.screen(80, 24);
    assert!(screen.contains("Round 1 of 4") && screen.contains("1:53 left"), "{screen}");
    timer.wait(1).keys("b");
    assert_eq!(timer.session.view.clock, "0:10");
    assert!(timer.wait(100).screen(80, 24).contains("modified"));
}

#[test]
fn a_class_clock_announces_an_interrupt_and_lists_its_finishers() {
    let script = "100 thrusters for time, cap 5:00\nEvery minute, do 5 burpees";
    let options = Options::default().with_class_clock();
    let mut timer = Timer::with(wodloop::parse(script).unwrap(), script, options, 0);
    assert!(timer.keys(" ").wait(60).screen(80, 24).contains(" NOW "));
    let screen = timer.wait(10).keys("t").wait(20).keys("t").screen(80, 24);
    assert!(screen.contains("2. 1:30   1. 1:10") && !screen.contains(" NOW "), "{screen}");
    assert!(timer.wait(300).screen(80, 24).contains("Finishers: 1:10, 1:30"));
}

#[test]
fn in_an_interrupt_the_big_button_ends_only_that_even_if_it_is_pressed_twice() {
    let mut timer = Timer::new(include_str!("../../../../examples/workouts/kalsu.wod"), 0);
    let screen = timer.keys(" ").wait(14).screen(80, 24);
    assert!(screen.contains("space Done, carry on") && !screen.contains("INTERRUPT"), "{screen}");
    timer.keys(" ").now += 600;
    assert!(timer.keys(" n").wait(2).keys(" n").screen(80, 24).contains("space Finish workout"));
    assert_eq!(timer.session.view.status, Status::Running);
}

#[test]
fn a_second_press_on_start_or_resume_finishes_nothing() {
    let mut timer = Timer::new("30 Dips", 10);
    for keys in ["  ", "p "] {
        timer.keys(keys).now += 600;
        assert_eq!(timer.keys(" ").wait(60).session.view.status, Status::Running);
    }
    assert_eq!(timer.keys(" ").session.view.status, Status::Finished);
}

const DAY: &str = "Warm-up\n10 squats\n\nStrength\nEMOM 2\n3 back squats\n\nMetcon\nAMRAP 5\n5 dips\n\nFinisher\n9 rows";

#[test]
fn undo_names_what_it_takes_back_and_keeps_to_its_section() {
    let mut timer = Timer::new(DAY, 0);
    timer.keys(" ").wait(60).keys(" l100kg\n").wait(150);
    assert!(timer.keys("u").screen(80, 24).contains("nothing to undo in this part"));
    assert_eq!(timer.session.runtime.scores()[1].text, "100kg");
    assert!(timer.wait(2).keys(" ").screen(80, 24).contains("u Undo: Round done"));
    assert_eq!(timer.keys("uu").session.controls.part, 3);
}

#[test]
fn undo_says_so_if_a_load_goes_with_its_step() {
    let mut timer = Timer::new("Back squat 3x5", 0);
    assert!(timer.keys(" nl225\nu").screen(80, 24).contains("is taken back too"));
    assert!(!timer.keys("nu").screen(80, 24).contains("is taken back too"));
}

#[test]
fn skip_asks_before_it_ends_scored_work() {
    let mut timer = Timer::new(DAY, 0);
    assert_eq!(timer.keys(" ").wait(2).keys("k").session.controls.part, 2);
    assert!(timer.wait(2).keys("k").screen(80, 24).contains("Skip this part"));
    assert_eq!(timer.keys("k").session.controls.part, 2);
    // The question lapses with the part that it was about.
    assert_eq!(timer.keys("k").wait(130).keys("y").session.controls.part, 3);
    assert_eq!(timer.wait(2).keys("ky").session.controls.part, 4);
}
