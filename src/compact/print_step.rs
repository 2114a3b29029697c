//! Prints one step, with backticks around any text that the English reader would read differently.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::formats;
use super::plain::{self, Place};
use crate::lex::{Lexer, Token, Tokens};
use crate::program::{ByRound, LoadUnit, Loading, Movement, Progression, Spell, Targets, Timer};

/// The movement and its alternatives for people to read, which is as in a script but for backticks.
impl Display for Movement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new();
        printer.choice(self, None);
        f.pad(&printer.text)
    }
}

/// A script in the making.
pub struct Printer {
    pub text: String,
    /// Room for the tokens of a name.
    tokens: Vec<Token>,
}

impl Printer {
    pub fn new() -> Self {
        Self { text: String::with_capacity(128), tokens: Vec::with_capacity(8) }
    }

    pub fn put(&mut self, piece: impl Spell) {
        // Writing to a string cannot fail.
        _ = piece.spell(&mut self.text);
    }

    /// Adds a space, unless nothing has been printed since the byte `start`.
    pub fn space(&mut self, start: usize) {
        if self.text.len() > start {
            self.text.push(' ');
        }
    }

    /// Whether `holds` is true of the tokens of `text`, and those are all of it.
    fn is_such(&mut self, text: &str, holds: impl FnOnce(Tokens<'_>) -> bool) -> bool {
        self.tokens.clear();
        self.tokens.extend(Lexer::new(text));
        let tokens = Tokens::new(text, &self.tokens, 0..self.tokens.len());
        tokens.source().len() == text.len() && holds(tokens)
    }

    /// `text` as it is if `is_plain` holds of its tokens, and otherwise in backticks.
    pub fn quoted_unless(&mut self, text: &str, is_plain: impl FnOnce(Tokens<'_>) -> bool) {
        match self.is_such(text, is_plain) {
            true => self.put(text),
            false => self.put(("`", (text.replace('`', "``").as_str(), "`"))),
        }
    }

    pub fn bracketed(&mut self, text: &str, is_plain: fn(Tokens<'_>) -> bool) {
        self.put("[");
        self.quoted_unless(text, is_plain);
        self.put("]");
    }

    pub fn rest(&mut self, timer: Timer) {
        match timer {
            Timer::CountUp(None) => self.put("Rest"),
            Timer::Proportional(_) => self.put(("Rest ", timer)),
            _ => self.put((timer, " Rest")),
        }
    }

    /// `movement` and its alternatives, as a script has them at `place`, or else for people to read.
    pub fn choice(&mut self, movement: &Movement, place: Option<Place>) {
        if movement.alternatives.is_empty() {
            self.option(movement, place, false);
            return movement.note.iter().for_each(|note| self.put((" // ", note.as_str())));
        }
        // With no backticks, an option that has no amount would take that of another.
        let mut shared = Vec::from_iter(movement.options().cloned());
        formats::share_work(&mut shared);
        let is_changed = !shared.iter().eq(movement.options());
        for (index, option) in movement.options().enumerate() {
            let place =
                place.map(|it| Place { is_an_option: true, is_a_third_option: index == 2, ..it });
            self.put(if index == 0 { "" } else { " | " });
            self.option(option, place, is_changed || option.name.is_empty());
            self.note_in_brackets(option);
        }
    }

    /// The step between rounds, at `place`. A time with no name would be a rest there.
    pub fn recovery(&mut self, step: &Movement, place: Place) {
        self.option(step, Some(place), step.name.is_empty());
        self.note_in_brackets(step);
    }

    fn note_in_brackets(&mut self, movement: &Movement) {
        if let Some(note) = &movement.note {
            self.put(" ");
            self.bracketed(note, plain::is_a_label);
        }
    }

    /// One movement, less its note and alternatives.
    fn option(&mut self, movement: &Movement, place: Option<Place>, must_be_quoted: bool) {
        let start = self.text.len();
        let by_round = movement.by_round.as_deref().unwrap_or(&ByRound::NONE);
        let (ratio, timer) = match movement.timer {
            ratio @ Some(Timer::Proportional(_)) => (ratio, None),
            timer => (None, timer),
        };
        self.amount(start, timer, by_round.time.as_ref(), "");
        self.amount(start, movement.reps, by_round.reps.as_ref(), "");
        if let Some(distance) = movement.distance {
            self.amount(
                start,
                Some(distance.amount),
                by_round.distance.as_ref(),
                distance.unit.symbol(),
            );
        }
        self.amount(start, movement.calories, by_round.calories.as_ref(), "cal");
        let before_name = self.text.len();
        self.space(start);
        match place {
            Some(place) => self.quoted_unless(&movement.name, |words| {
                !must_be_quoted && plain::is_a_step(words, movement, place)
            }),
            None => self.put(movement.name.as_str()),
        }
        if self.text.ends_with(' ') && self.text.len() > start {
            self.text.truncate(before_name);
        }
        self.put(if movement.each_side { " each side" } else { "" });
        self.load_and_height(movement, start, place.is_some());
        ratio.into_iter().for_each(|ratio| self.put((" for ", ratio)));
        movement.targets.iter().for_each(|targets| self.targets(targets, place.is_some()));
    }

    fn amount<T: Spell + Copy>(
        &mut self,
        start: usize,
        first: Option<impl Spell>,
        later: Option<&Progression<T, impl Spell + Copy>>,
        unit: &str,
    ) {
        if let Some(first) = first {
            self.space(start);
            self.put(first);
            self.later(later);
            self.put(unit);
        }
    }

    /// `>20>10` or `>+5`.
    pub fn later<T: Spell + Copy>(&mut self, later: Option<&Progression<T, impl Spell + Copy>>) {
        match later {
            None => {}
            Some(Progression::Then(list)) => list.iter().for_each(|&it| self.put((">", it))),
            Some(&Progression::Add(step)) => self.put((">+", step)),
        }
    }

    fn load_and_height(&mut self, movement: &Movement, start: usize, is_a_script: bool) {
        let height = |printer: &mut Self| {
            if let Some(height) = movement.height {
                printer.space(start);
                printer.put(if height.unit.is_for_heights() { "" } else { "to " });
                printer.put((height.amount, height.unit.symbol()));
            }
        };
        let Some(load) = movement.load else { return height(self) };
        // To English, `@6 to 9ft` would be a range.
        let is_unstated = load.unit == LoadUnit::Unstated;
        if is_unstated {
            height(self);
        }
        let loading = movement.loading.as_deref();
        self.space(start);
        self.put((
            if is_unstated { "@" } else { "" },
            (loading.map_or("", Loading::sign), load.amount),
        ));
        self.later(movement.by_round.as_ref().and_then(|it| it.load.as_ref()));
        self.put(load.unit.symbol());
        if let Some(lift) = loading.and_then(|it| it.percent_of.as_deref()) {
            self.put(" of ");
            self.quoted_unless(lift, |words| !is_a_script || plain::is_a_lift(words));
        }
        if !is_unstated {
            height(self);
        }
    }

    fn targets(&mut self, targets: &Targets, is_a_script: bool) {
        let measured = Targets { effort: None, ..targets.clone() };
        if measured != Targets::default() {
            self.put(" ");
            self.put(measured);
        }
        if let Some(effort) = &targets.effort {
            self.put(" @ ");
            self.quoted_unless(effort, |words| {
                !is_a_script || words.wholly(plain::effort).is_some()
            });
        }
    }
}
