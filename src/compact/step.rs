//! One step: a rest, or a movement with any alternatives.

use alloc::string::String;
use alloc::vec::Vec;

use super::line::{Error, Line};
use super::plain::{self, Place};
use super::{amounts, figures, formats, names, targets};
use crate::lex::Tokens;
use crate::lex::kind::Kind::*;
use crate::lex::text;
use crate::program::{LoadUnit, Movement, Timer, limits, validate};
use crate::reading::Mistake;

pub struct Step {
    pub activity: Activity,
    /// Whether a `+` joins it to the step above.
    pub joins: bool,
    /// Whether it ends in `between rounds`.
    pub is_between_rounds: bool,
}

pub enum Activity {
    Work(Movement),
    Rest(Timer),
}

impl Step {
    /// Whether it stays plain at `place`.
    pub fn is_plain(&self, place: Place) -> bool {
        let is_work_plain =
            |movement| !place.is_in_a_list || plain::is_listed(movement, self.joins);
        !(place.is_in_a_list && self.is_between_rounds)
            && if let Activity::Work(movement) = &self.activity {
                is_work_plain(movement)
            } else {
                true
            }
    }
}

/// Takes a step, up to a comma or the end of the line.
pub fn step(line: &mut Line<'_>, place: Place) -> Result<Step, Error> {
    let joins = line.eat(Plus);
    let activity = match rest(line)? {
        Some(timer) => Activity::Rest(timer),
        None => Activity::Work(choice(line, place)?),
    };
    let is_between_rounds = line.peek() == Between && line.eat_words(&["between", "rounds"]);
    match line.peek() {
        LineEnd | Comma => Ok(Step { activity, joins, is_between_rounds }),
        _ => Err(stray(line)),
    }
}

/// The error for a token that no rule of steps has taken.
fn stray(line: &Line<'_>) -> Error {
    line.error(match line.peek() {
        kind if names::is_a_keyword(kind) => Mistake::KeywordInName,
        Number if line.is_glued() => Mistake::DigitInName,
        _ if matches!(line.previous(), LineEnd | Plus | Dash | Comma) => Mistake::NotStrict,
        _ => Mistake::AfterStep,
    })
}

/// `:30 Rest`, `Rest :30`, `Rest 1:2` or `Rest`, if that is what comes next.
fn rest(line: &mut Line<'_>) -> Result<Option<Timer>, Error> {
    let is_the_word =
        |it: Tokens<'_>| it.peek() == Rest && !(it.peek_at(1) == Dash && it.is_glued_at(1));
    let start = **line;
    if is_the_word(start) {
        line.bump();
        return match **line {
            next if figures::opens_a_ratio(next) => figures::ratio(line).map(Some),
            next if figures::opens_a_timer(next) => figures::timer(line).map(Some),
            _ => Ok(Some(Timer::CountUp(None))),
        };
    } else if figures::opens_a_timer(start) && start.kinds().take(7).any(|kind| kind == Rest) {
        let timer = figures::timer(line)?;
        if is_the_word(**line) {
            return Ok(line.bump().map(|_| timer));
        }
        **line = start;
    }
    Ok(None)
}

/// A movement, and the others that `|` offers in its place.
fn choice(line: &mut Line<'_>, mut place: Place) -> Result<Movement, Error> {
    let start = **line;
    let (mut movement, mut is_quoted) = option(line, place)?;
    if line.peek() == Pipe {
        // `1:00|2:00 Row` is no choice between a bare time and a row.
        if !is_quoted && movement.name.is_empty() {
            return Err(line.error_since(start, Mistake::Nameless));
        }
        place.is_given_work |= movement.has_own_work();
        let mut options = Vec::from([movement]);
        while line.eat(Pipe) {
            line.check(options.len() < limits::WIDTH, Mistake::TooWide)?;
            let (other, is_literal) =
                option(line, Place { is_a_third_option: options.len() == 2, ..place })?;
            if !is_literal && other.name.is_empty() {
                return Err(line.error_since(start, Mistake::Nameless));
            }
            options.push(other);
            is_quoted |= is_literal;
        }
        if !is_quoted {
            formats::share_work(&mut options);
        }
        movement = Movement { alternatives: options.split_off(1), ..options.remove(0) };
    }
    match is_quoted || place.depth > 0 || movement.has_quantity() {
        true => Ok(movement),
        false => Err(line.error_since(start, Mistake::BareName)),
    }
}

/// One movement, and whether its name is in backticks.
fn option(line: &mut Line<'_>, place: Place) -> Result<(Movement, bool), Error> {
    let (start, mut movement) = (**line, Movement::default());
    while amounts::opens(**line) {
        amounts::amount(line, &mut movement, true)?;
    }
    let literal = names::literal(line);
    let words = literal.is_none().then(|| names::words(line));
    movement.name = literal.or(words.map(names::spelled)).unwrap_or_default();
    let is_nameless = words.is_some_and(|it| it.is_done());
    if is_nameless && !movement.has_quantity() {
        return Err(stray(line));
    }
    while trailing(line, &mut movement)? {}
    let says_enough =
        movement.timer.is_some() || movement.distance.is_some() || movement.calories.is_some();
    if is_nameless && !says_enough {
        let is_all = matches!(line.peek(), LineEnd | Comma | Pipe);
        return Err(if is_all { line.error_since(start, Mistake::Nameless) } else { stray(line) });
    }
    // While `parse` is only trying the strict grammar it shows no errors, and so needs no place for
    // one. The validation of the whole program is then enough.
    if !line.is_plain {
        validate::movement(&movement).map_err(|fault| line.error_since(start, fault.into()))?;
    }
    let place = Place { is_an_option: start.previous() == Pipe || line.peek() == Pipe, ..place };
    line.plain_if(|| words.is_none_or(|words| plain::is_a_step(words, &movement, place)));
    Ok((movement, words.is_none()))
}

/// Takes one thing that may follow a name, and says whether there was any.
fn trailing(line: &mut Line<'_>, movement: &mut Movement) -> Result<bool, Error> {
    let start = **line;
    match line.peek() {
        LineEnd => return Ok(false),
        // The `2` of `T2B` is no amount.
        Number if line.is_glued() => return Ok(false),
        _ if amounts::opens(start) => {
            line.plain_if(|| !start.is_glued() && movement.targets.is_none());
            amounts::amount(line, movement, false)?;
        }
        Dash if !line.is_glued() && amounts::opens_assistance(start) => {
            amounts::load(line, movement, false)?;
        }
        At if !line.next_is("at") => targets::tied(line, movement)?,
        To => amounts::height(line, movement)?,
        Each if !movement.each_side && line.eat_words(&["each", "side"]) => {
            line.plain_if(|| movement.load.is_none() && start.previous() != Number);
            movement.each_side = true;
        }
        Of if start.previous() == Percent => {
            line.bump();
            let lift = names::literal(line).unwrap_or_else(|| {
                let words = names::words(line);
                line.plain_if(|| plain::is_a_lift(words));
                names::spelled(words)
            });
            line.check(
                !lift.is_empty() && movement.load.is_some_and(|it| it.unit == LoadUnit::Percent),
                Mistake::AfterStep,
            )?;
            line.fill(&mut movement.loading.get_or_insert_default().percent_of, lift, start)?;
        }
        For if line.peek_at(1) == Number && line.peek_at(2) == Colon => {
            line.bump();
            let (timer, start_of_next) = (figures::ratio(line)?, **line);
            line.plain_if(|| !amounts::opens(start_of_next) && movement.targets.is_none());
            line.fill(&mut movement.timer, timer, start)?;
        }
        OpenNote => {
            let note = names::bracketed(line, plain::is_a_label)?;
            add_note(movement, &note);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

pub fn add_note(movement: &mut Movement, note: &str) {
    if !note.is_empty() {
        text::append(movement.note.get_or_insert_with(String::new), "; ", note);
    }
}
