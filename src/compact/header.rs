//! The line that opens a loop: its rounds, then its clock, then its settings in any order.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::formats::{
    LONGEST_IMPLIED_INTERVAL, LONGEST_TABATA_WORK, TABATA_REST, TABATA_ROUNDS, TABATA_WORK,
};
use super::line::{Error, Line};
use super::{figures, names, plain, settings};
use crate::lex::figures::{Unit, is_a_date};
use crate::lex::kind::Kind::{self, *};
use crate::lex::{Lexer, Tokens, text};
use crate::program::{Conversion, Growth, Load, Loop, Millis, Repeat, Section, Trigger};
use crate::reading::Mistake;

/// A header, as a loop that has no body yet.
#[derive(Clone)]
pub struct Header {
    pub looped: Loop,
    pub format: Format,
}

/// What a header does with its body, beyond holding it.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    AsWritten,
    /// Its count is of passes over all its groups, which may take an interval each.
    Passes,
    /// With its rounds, and the work and rest times.
    Tabata(u32, (Millis, Millis)),
    Stations((Millis, Millis)),
    /// It makes no loop, and marks the one step below it.
    Tiebreak,
    /// It makes no loop, and joins the steps below it.
    AnyOrder,
    /// Its steps break into the loop that it stands in.
    Interrupt(Trigger),
}

impl Header {
    /// One that does no more than hold its body.
    pub fn as_written(looped: Loop) -> Self {
        Self { looped, format: Format::AsWritten }
    }

    /// What sets it off, if it is that of an interrupt.
    pub fn trigger(&self) -> Option<Trigger> {
        if let Format::Interrupt(trigger) = self.format { Some(trigger) } else { None }
    }

    /// Whether it says how much to do of a step that has only a name.
    pub fn gives_work(&self) -> bool {
        self.looped.reps_after(0).is_some()
            || matches!(self.format, Format::Tabata(..) | Format::Stations(_))
    }

    /// Whether English would read it in the same way. It opens with the token `first`, which
    /// `is_marked` if it is a bracket or a time with a colon.
    fn is_plain(&self, first: Kind, is_marked: bool, has_settings: bool, has_steps: bool) -> bool {
        let is_a_shorthand = matches!(self.format, Format::Tabata(..) | Format::Stations(_));
        let repeats = is_a_shorthand || self.looped.repeat != Repeat::Once;
        match first {
            _ if has_steps => is_marked && repeats && !has_settings,
            _ if is_a_shorthand && has_settings => false,
            // `vest 20lb for load` is a line of loads, and `Death by` hands loads on to later steps.
            Term | Other => self.looped.goal.is_none() && !repeats,
            _ => is_marked || !matches!(first, Number | Team | Tabata),
        }
    }
}

/// Takes the header that opens `line`, if one does. With `has_children`, indented lines follow.
pub fn header(line: &mut Line<'_>, has_children: bool) -> Result<Option<Header>, Error> {
    // Most lines are steps, which their first two tokens show.
    if matches!((line.peek(), line.peek_at(1)), (Plus, _) | (Number, Other | M)) {
        return Ok(None);
    }
    let (start, mut looped) = (**line, Loop::new(Repeat::Once, Vec::new()));
    looped.section = section(line)?.map(Box::new);
    let marking = if looped.section.is_none() { marking(line)? } else { None };
    let mut header = Header { looped, format: marking.unwrap_or(Format::AsWritten) };
    if line.at() > start.at() {
        return line.check(line.is_done(), Mistake::AfterHeader).map(|()| Some(header));
    }
    rounds(line, &mut header.looped)?;
    clock(line, &mut header)?;
    growth(line, &mut header.looped)?;
    let before = line.at();
    settings::all(line, &mut header.looped, start)?;
    if line.at() == start.at() {
        return Ok(None);
    }
    let has_settings = line.at() > before;
    let is_marked = matches!(start.peek(), Open | Colon) || start.peek_at(1) == Colon;
    if has_children && is_marked && !has_settings && line.peek().is_word() {
        bare_label(line, &mut header)?;
    }
    line.check(line.is_done() || !has_children, Mistake::AfterHeader)?;
    let has_steps = !line.is_done();
    line.plain_if(|| header.is_plain(start.peek(), is_marked, has_settings, has_steps));
    Ok(Some(header))
}

/// `section [Warm-up] 5:00 not scored`
fn section(line: &mut Line<'_>) -> Result<Option<Section>, Error> {
    if !(line.peek_at(1) == OpenNote && line.eat_word("section")) {
        return Ok(None);
    }
    let label = Some(names::bracketed(line, plain::is_undecorated)?).filter(|it| !it.is_empty());
    let planned_ms = figures::opens_a_time(**line).then(|| figures::time(line)).transpose()?;
    Ok(Some(Section { label, planned_ms, scored: !line.eat_words(&["not", "scored"]) }))
}

/// `convert 135lb = 60kg`
pub fn conversion(line: &mut Line<'_>) -> Result<Option<Conversion>, Error> {
    if !(line.peek_at(1) == Number && line.eat_word("convert")) {
        return Ok(None);
    }
    let weight = |line: &mut Line<'_>| match (figures::amount(line)?, figures::unit(line)) {
        (amount, Unit::Load(unit)) if unit.is_a_weight() => Ok(Load::new(amount, unit)),
        _ => Err(line.error(Mistake::BadConversion)),
    };
    let written = weight(line)?;
    let is_equated = line.eat_word("=");
    line.check(is_equated, Mistake::BadConversion)?;
    let other = weight(line)?;
    line.check(line.is_done() && written.unit != other.unit, Mistake::BadConversion)?;
    Ok(Some(Conversion::new(written, other)))
}

/// The header that opens `text`, for a line among English, and how many bytes it takes.
pub fn header_of(text: &str) -> Option<(Header, usize)> {
    let tokens = Vec::from_iter(Lexer::new(text).take_while(|it| it.kind != Comment));
    let mut line = Line::new(Tokens::new(text, &tokens, 0..tokens.len()), false);
    let header = header(&mut line, false).ok()??;
    Some((header, line.taken().last()?.end as usize))
}

/// The section that is all of `text`, for a line of it that stands among English.
pub fn section_line(text: &str) -> Option<Section> {
    Line::wholly(text, section)
}

/// Like [`section_line`], for a conversion.
pub fn conversion_line(text: &str) -> Option<Conversion> {
    Line::wholly(text, conversion)
}

/// `tiebreak`, `any order`, `penalty` or `interrupt every 1:00 from 0:00`.
fn marking(line: &mut Line<'_>) -> Result<Option<Format>, Error> {
    let mut is_all = |words: &[&str]| line.rest().len() == words.len() && line.eat_words(words);
    Ok(Some(if is_all(&["tiebreak"]) {
        Format::Tiebreak
    } else if is_all(&["any", "order"]) {
        Format::AnyOrder
    } else if is_all(&["penalty"]) {
        Format::Interrupt(Trigger::Penalty)
    } else if line.peek_at(1) == Every && line.eat_words(&["interrupt", "every"]) {
        let every = figures::time(line)?;
        let first = if line.eat_word("from") { figures::time_or_zero(line)? } else { every };
        Format::Interrupt(Trigger::Clock { first, every })
    } else {
        return Ok(None);
    }))
}

/// `(3)`, `(3 Rounds)`, `(21-15-9)`, `()` or `(Warmup)`.
fn rounds(line: &mut Line<'_>, looped: &mut Loop) -> Result<(), Error> {
    let start = **line;
    if opens_growth(start) || !line.eat(Open) {
        return Ok(());
    }
    if line.peek() == Number {
        let is_dashed = line.peek_at(1) == Dash;
        looped.repeat = match numbers(line)? {
            numbers if numbers.len() > 1 => {
                line.plain_if(|| !(is_dashed && is_a_date(&numbers)));
                Repeat::Scheme(numbers)
            }
            count if count[0] == 0 => {
                line.eat(Close);
                return Err(line.error_since(start, Mistake::ZeroRounds));
            }
            count => {
                line.eat(Rounds);
                Repeat::Rounds(count[0])
            }
        };
    } else {
        let words = names::words(line);
        line.plain_if(|| words.is_done());
        looped.label = (!words.is_done()).then(|| names::spelled(words));
    }
    close(line, start)
}

fn close<'a>(line: &mut Line<'a>, opening: Tokens<'a>) -> Result<(), Error> {
    match line.eat(Close) {
        true => Ok(()),
        false if line.kinds().any(|kind| kind == Close) => Err(line.error(Mistake::BadRounds)),
        false => Err(line.error_since(opening, Mistake::Unclosed)),
    }
}

/// Whole numbers that dashes or commas part.
fn numbers(line: &mut Line<'_>) -> Result<Vec<u32>, Error> {
    let whole = |line: &mut Line<'_>| {
        figures::whole(line).map_err(|(bytes, mistake)| match mistake {
            Mistake::NumberOutOfRange => (bytes, mistake),
            _ => (bytes, Mistake::BadRounds),
        })
    };
    let mut numbers =
        Vec::with_capacity(line.kinds().take_while(|&it| it != Close).count().div_ceil(2));
    numbers.push(whole(line)?);
    let joint = if line.peek() == Comma { Comma } else { Dash };
    while line.eat(joint) {
        numbers.push(whole(line)?);
    }
    Ok(numbers)
}

fn opens_growth(mut line: Tokens<'_>) -> bool {
    line.eat(Open) && line.kinds().find(|it| !matches!(it, Number | Dash | Comma)) == Some(Ellipsis)
}

/// `(3-6-9...)`
fn growth(line: &mut Line<'_>, looped: &mut Loop) -> Result<(), Error> {
    let start = **line;
    if !opens_growth(start) {
        return Ok(());
    }
    line.bump();
    let growth = Growth::of(&numbers(line)?).filter(|_| line.eat(Ellipsis));
    let growth = growth.ok_or_else(|| line.error_since(start, Mistake::BadRounds))?;
    close(line, start)?;
    if looped.repeat == Repeat::Once {
        looped.repeat = Repeat::Endless;
    }
    line.fill(&mut looped.growth, growth, start)
}

/// The clock, if one comes next. A time that no word of a clock follows is a step's.
fn clock(line: &mut Line<'_>, Header { looped, format }: &mut Header) -> Result<(), Error> {
    let start = **line;
    let time = figures::opens_a_time(start).then(|| figures::time(line)).transpose()?;
    let count = if let Repeat::Rounds(count) = looped.repeat { Some(count) } else { None };
    let intervals = |every, count| Repeat::Intervals { every, count, alternating: false };
    let is_first = start.previous() != Close;
    let repeat = match (time, line.peek(), count) {
        (Some(length), Amrap, _) if is_first => line.bump().map(|_| Repeat::Amrap(length)),
        // With no count, `10:00 EMOM` is ten minutes, as `1:30 EMOM` is an interval.
        (Some(time), Emom, _) if is_first => line.bump().map(|_| match time.as_millis() {
            millis @ 60_001.. if millis.is_multiple_of(60_000) => {
                intervals(Millis::MINUTE, Some(millis / 60_000))
            }
            _ => intervals(time, None),
        }),
        (Some(every), Emom | LineEnd, Some(_))
            if line.eat(Emom) || every <= LONGEST_IMPLIED_INTERVAL =>
        {
            *format = Format::Passes;
            Some(intervals(every, count))
        }
        (None, Every, _) if is_first => {
            line.bump();
            let every = figures::time(line)?;
            Some(intervals(every, line.eat(X).then(|| figures::whole(line)).transpose()?))
        }
        (None, Other, _) if is_first && line.eat_words(&["death", "by"]) => {
            looped.growth = Some(Growth::new(1, 1));
            Some(intervals(Millis::MINUTE, None))
        }
        (_, Tabata, _) if (is_first || count.is_some()) && time <= Some(LONGEST_TABATA_WORK) => {
            let times = (time.unwrap_or(TABATA_WORK), TABATA_REST);
            *format = Format::Tabata(count.unwrap_or(TABATA_ROUNDS), times);
            line.bump().map(|_| Repeat::Once)
        }
        (Some(work), Work, _) if line.eat_all(&[Work, Slash]) => {
            *format = Format::Stations((work, figures::time(line)?));
            line.eat(Rest).then(|| looped.repeat.clone())
        }
        (Some(_), Amrap | Emom | Tabata, _) => None,
        (Some(_), LineEnd | Cap | For, _) if !is_first => None,
        _ => {
            **line = start;
            return Ok(());
        }
    };
    looped.repeat = repeat.ok_or_else(|| line.error_since(start, Mistake::UnclearTime))?;
    Ok(())
}

/// Over indented lines, the words that end a header name it: `(4) Warmup`.
fn bare_label(line: &mut Line<'_>, header: &mut Header) -> Result<(), Error> {
    let start = **line;
    let words = names::words(line);
    line.check(line.is_done(), Mistake::AfterHeader)?;
    line.plain_if(|| plain::is_a_bare_label(words) && !matches!(header.format, Format::Tabata(..)));
    let label: String = text::tidy(words.source());
    line.fill(&mut header.looped.label, label, start)
}
