//! The app of the firmware example, on a watch that is made up.

#[path = "../../examples/firmware/src/watch.rs"]
mod watch;

use std::fmt::Write;

use wodloop::Input;

#[derive(Default)]
struct Fake {
    now: u64,
    press: Option<Input>,
    workout: Vec<u8>,
    saved: Vec<u8>,
    screen: String,
    buzzes: u32,
}

impl watch::Watch for Fake {
    fn now(&self) -> u64 {
        self.now
    }

    fn take_press(&mut self) -> Option<Input> {
        self.press.take()
    }

    fn workout(&self) -> &[u8] {
        &self.workout
    }

    fn saved(&self) -> &[u8] {
        &self.saved
    }

    fn save(&mut self, bytes: &[u8]) {
        self.saved = bytes.into();
    }

    fn screen(&mut self) -> impl Write {
        self.screen.clear();
        &mut self.screen
    }

    fn buzz(&mut self) {
        self.buzzes += 1;
    }
}

#[test]
fn the_watch_runs_a_workout_through_a_restart() {
    let mut fake = Fake::default();
    assert!(watch::open(&fake).is_none());
    fake.workout = crate::program("1:00 AMRAP 5 Pullups, 10 Cleans 95lb").to_bytes();
    let mut run = watch::open(&fake).unwrap();
    for now in [1000, 9000] {
        (fake.now, fake.press) = (now, Some(Input::Next));
        watch::update(&mut run, &mut fake).unwrap();
    }

    let mut restarted = watch::open(&fake).unwrap();
    fake.now = 58_000;
    watch::update(&mut restarted, &mut fake).unwrap();
    assert_eq!((&*fake.screen, fake.buzzes), ("0:03\nRound 1\n10 Cleans 95lb\n", 1));

    fake.now = 61_000;
    watch::update(&mut restarted, &mut fake).unwrap();
    fake.workout = crate::program("(1000) Dips").to_bytes();
    let mut next_day = watch::open(&fake).unwrap();
    while !next_day.status().is_over() {
        fake.press = Some(Input::Next);
        watch::update(&mut next_day, &mut fake).unwrap();
    }
    assert_eq!(next_day.history().steps().len(), 500);
}
