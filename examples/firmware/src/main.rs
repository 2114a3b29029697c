//! Firmware for a Cortex-M4 watch. It has no parser and no scores: a phone does those.
//!
//! A real watch has drivers for its buttons, radio, flash and display. Here each is a field of a
//! mailbox in RAM, which a debugger can read and write.

#![no_std]
#![no_main]

mod watch;

use core::fmt::{self, Write};
use core::hint::black_box;

use cortex_m::peripheral::syst::SystClkSource;
use embedded_alloc::LlffHeap;
use panic_halt as _;
use wodloop::{Input, Runtime};

const CYCLES_PER_SECOND: u32 = 64_000_000;
const FRAME_MS: u32 = 100;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

struct Mailbox {
    /// The phone sets it after a restart. A real watch reads its real-time clock.
    now_ms: u64,
    is_time_set: bool,
    /// The number of the button that is down, from 1.
    button: u8,
    buzzes: u32,
    workout: Buffer<2048>,
    saved: Buffer<8192>,
    screen: Buffer<256>,
}

struct Buffer<const SIZE: usize> {
    length: usize,
    bytes: [u8; SIZE],
}

impl<const SIZE: usize> Buffer<SIZE> {
    const EMPTY: Self = Self { length: 0, bytes: [0; SIZE] };

    fn filled(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    /// Writes `bytes` from `start` on and ends there, unless they do not fit.
    fn put(&mut self, start: usize, bytes: &[u8]) -> fmt::Result {
        let end = start + bytes.len();
        self.bytes.get_mut(start..end).ok_or(fmt::Error)?.copy_from_slice(bytes);
        self.length = end;
        Ok(())
    }
}

impl<const SIZE: usize> Write for Buffer<SIZE> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(self.length, text.as_bytes())
    }
}

impl watch::Watch for Mailbox {
    fn now(&self) -> u64 {
        self.now_ms
    }

    fn take_press(&mut self) -> Option<Input> {
        Some(match core::mem::take(&mut self.button) {
            1 => Input::Next,
            2 => Input::FinishRound,
            3 => Input::Pause,
            4 => Input::Resume,
            5 => Input::Undo,
            6 => Input::Abort,
            _ => return None,
        })
    }

    fn workout(&self) -> &[u8] {
        self.workout.filled()
    }

    fn saved(&self) -> &[u8] {
        self.saved.filled()
    }

    fn save(&mut self, bytes: &[u8]) {
        // A run that has outgrown its room keeps the last save that fitted, and the athlete is told.
        if self.saved.put(0, bytes).is_err() {
            self.buzz();
        }
    }

    fn screen(&mut self) -> impl Write {
        self.screen.length = 0;
        &mut self.screen
    }

    fn buzz(&mut self) {
        self.buzzes += 1;
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: This runs once, before anything is allocated.
    unsafe {
        embedded_alloc::init!(HEAP, 96 * 1024);
    }
    let mut timer = cortex_m::Peripherals::take().expect("they are taken only here").SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CYCLES_PER_SECOND / 1000 * FRAME_MS - 1);
    timer.enable_counter();

    let (workout, saved, screen) = (Buffer::EMPTY, Buffer::EMPTY, Buffer::EMPTY);
    let mut mailbox =
        Mailbox { now_ms: 0, is_time_set: false, button: 0, buzzes: 0, workout, saved, screen };
    let mut run: Option<Runtime> = None;
    loop {
        while !timer.has_wrapped() {}
        // The compiler must not assume that it knows what the mailbox holds.
        let mailbox = black_box(&mut mailbox);
        mailbox.now_ms += u64::from(FRAME_MS);
        // The result stays on the screen until a button is pressed.
        if mailbox.button != 0 && run.take_if(|it| it.status().is_over()).is_some() {
            mailbox.button = 0;
        }
        match &mut run {
            // What does not fit the screen is left off it.
            Some(run) => _ = watch::update(run, mailbox),
            None if mailbox.is_time_set => run = watch::open(mailbox),
            None => {}
        }
    }
}
