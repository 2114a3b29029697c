//! Parses the tokens of a typed score into values, before they are checked against the workout.

use alloc::format;
use alloc::vec::Vec;
use core::mem;

use super::error::Refusal;
use super::tokens::{self, Token};
use crate::program::{Amount, Length, Load, LoadUnit, Millis, limits};
use crate::runtime::protocol::End;

/// A number with what it counts, or a mark between two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// In thousandths, as `Reps` is.
    Bare(u64),
    Reps(u64),
    /// Reps that were left undone: `CAP+4`.
    Short(u64),
    Rounds(u32),
    Intervals(u32),
    Time(Millis),
    Load(Load),
    Length(Length),
    /// A lift that was not made, with any unit that its load had.
    Missed(Option<LoadUnit>),
    Plus,
    /// `of`, `/` or `-`
    Of,
    /// `x` or `@`
    By,
}

#[derive(Debug, Default)]
pub struct Said {
    pub values: Vec<Value>,
    pub end: Option<End>,
    /// For each word such as `capped`, how many of the values stand before it.
    pub ends: Vec<usize>,
    pub tiebreak: Option<Millis>,
    pub tiebreak_reps: Option<u32>,
    pub clock: Option<Millis>,
    pub lowest: Option<u64>,
    /// `no load`
    pub is_nothing: bool,
    /// `110, 100 = 210`
    pub has_working: bool,
    /// `missed 265`
    pub has_miss: bool,
    pub is_in_all: bool,
    pub is_uneven: bool,
    pub is_assisted: bool,
}

#[derive(Clone, Copy)]
enum Key {
    End(End),
    Tiebreak,
    Clock,
    Lowest,
    Nothing,
    InAll,
    Uneven,
    Missed,
    Assisted,
    /// What follows sums up what came before.
    Equals,
    Value(Value),
    Filler,
}

/// Of two that begin alike, the longer comes first.
#[rustfmt::skip]
const PHRASES: &[(&str, Key)] = &[
    ("time capped|time cap|timecapped|timecap|capped out|capped|cap|tc", Key::End(End::Capped)),
    ("did not finish|dnf|unfinished|not finished|stopped", Key::End(End::Unfinished)),
    ("dq|dsq|dqd|dqed|disqualified", Key::End(End::Disqualified)),
    ("withdrawn|withdrew|withdraw|wd", Key::End(End::Withdrawn)),
    ("did not start|dns|no show", Key::End(End::DidNotStart)),
    ("as written|all done|done|completed|complete|finished", Key::End(End::AsWritten)),
    ("tie breaker|tie break|tiebreaker|tiebreak|tb", Key::Tiebreak),
    ("clock", Key::Clock),
    ("lowest|low", Key::Lowest),
    ("no load|no lift|no distance|no time", Key::Nothing),
    ("in all|with rests|with rest|including rests|including rest", Key::InAll),
    ("uneven", Key::Uneven),
    ("missed|miss|failed|fail", Key::Missed),
    ("assisted|assistance|assist", Key::Assisted),
    ("unassisted|no assistance", Key::Value(Value::Bare(0))),
    ("=", Key::Equals),
    ("plus", Key::Value(Value::Plus)),
    ("out of|of", Key::Value(Value::Of)),
    ("x|@", Key::Value(Value::By)),
    ("at|in|with|and|time|score|total|made|pr|pb", Key::Filler),
];

/// A larger number before `m` is no time.
pub const MOST_MINUTES: u16 = 240;

/// The rest of the tokens.
struct Reader<'a>(&'a [Token]);

impl Reader<'_> {
    /// Takes the first of `phrases` that comes next. Bars part them, and spaces their words.
    fn eat(&mut self, phrases: &str) -> bool {
        let length = |phrase: &str| {
            let is_next =
                |(at, word)| matches!(self.0.get(at), Some(Token::Word(it)) if it == word);
            phrase.split(' ').enumerate().all(is_next).then(|| phrase.split(' ').count())
        };
        let length = phrases.split('|').find_map(length);
        self.0 = &self.0[length.unwrap_or(0)..];
        length.is_some()
    }

    fn skip_gaps(&mut self) -> bool {
        let gaps = self.0.iter().take_while(|it| **it == Token::Gap).count();
        self.0 = &self.0[gaps..];
        gaps > 0
    }

    /// The 4 of `CAP+4`. With other words, such a number may as well be the reps that were done.
    fn cap_plus(&mut self) -> Option<u64> {
        let mut ahead = Reader(self.0);
        let is_the_form =
            ahead.eat("time cap|timecap|cap|tc") && ahead.next() == Some(&Token::Plus);
        let short = ahead.number().filter(|_| is_the_form && !ahead.eat("reps|rep"))?;
        self.0 = ahead.0;
        Some(short)
    }

    fn next(&mut self) -> Option<&Token> {
        self.0.split_off_first()
    }

    fn number(&mut self) -> Option<u64> {
        let [Token::Number(number), rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(*number)
    }

    /// The seconds in the unit of time that comes next. `m` is one only if `is_m_minutes`.
    fn seconds(&mut self, is_m_minutes: bool) -> Option<u64> {
        let minutes = self.eat("minutes|minute|mins|min") || (is_m_minutes && self.eat("m|'"));
        (minutes.then_some(60))
            .or_else(|| self.eat("seconds|second|secs|sec|s|\"|' '").then_some(1))
            .or_else(|| self.eat("hours|hour|hrs|hr|h").then_some(3600))
    }

    /// `8 min 42 sec`, `8m42` or `1h 5m`, whose first `number` has been taken.
    fn spelled_time(
        &mut self,
        number: u64,
        has_distances: bool,
    ) -> Result<Option<Millis>, Refusal> {
        let ends_in_seconds = Reader(self.0.get(2..).unwrap_or_default()).seconds(false) == Some(1);
        let may_be_minutes = !has_distances && number <= u64::from(MOST_MINUTES) * 1000;
        let Some(mut unit) = self.seconds(may_be_minutes || ends_in_seconds) else {
            return Ok(None);
        };
        let mut millis = number.saturating_mul(unit);
        while unit > 1 {
            let mut ahead = Reader(self.0);
            let Some(number) = ahead.number() else { break };
            let is_last = !matches!(ahead.0.first(), Some(Token::Word(_)));
            match ahead.seconds(true).or(is_last.then_some(unit / 60)) {
                Some(smaller) if smaller < unit && number >= 60_000 => {
                    return Err(Refusal::BadClock);
                }
                Some(smaller) if smaller < unit => unit = smaller,
                _ => break,
            }
            (millis, self.0) = (millis.saturating_add(number * unit), ahead.0);
        }
        tokens::time(millis).map(Some)
    }

    /// A load or a length, in any spelling that a script may use.
    fn measure(&mut self, number: u64) -> Result<Option<Value>, Refusal> {
        let Some(Token::Word(unit)) = self.0.first().filter(|it| **it != Token::Word("in".into()))
        else {
            return Ok(None);
        };
        let one = format!("1{}{unit}", if unit.len() > 2 { " " } else { "" });

        let value = match (one.parse::<Load>(), one.parse::<Length>()) {
            (Ok(load), _) => Value::Load(Load::new(amount(number)?, load.unit)),
            (_, Ok(length)) => Value::Length(Length::new(amount(number)?, length.unit)),
            _ => return Ok(None),
        };
        self.next();
        Ok(Some(value))
    }

    fn value(&mut self, has_distances: bool) -> Result<Value, Refusal> {
        let number = match self.next().ok_or(Refusal::Unreadable)? {
            Token::Number(number) => *number,
            &Token::Clock(time) => {
                self.eat("minutes|mins|min");
                return Ok(Value::Time(time));
            }
            Token::Gap => return Err(Refusal::Unreadable),
            Token::Plus => return Ok(Value::Plus),
            Token::Stroke => return Ok(Value::Of),
            Token::Word(word) => return Err(Refusal::UnknownWord(word.clone())),
        };
        let is_reps = self.eat("reps|rep|calories|calorie|cals|cal");
        Ok(if self.eat("short|left|remaining|to go") {
            Value::Short(number)
        } else if is_reps {
            Value::Reps(number)
        } else if self.eat("rounds|round|rnds|rnd|rds|rd|r") {
            Value::Rounds(count(number)?)
        } else if self.eat("intervals|interval") {
            Value::Intervals(count(number)?)
        } else if let Some(time) = self.spelled_time(number, has_distances)? {
            Value::Time(time)
        } else {
            self.measure(number)?.unwrap_or(Value::Bare(number))
        })
    }

    /// The value after a key such as `tiebreak`.
    fn value_of_key(&mut self) -> Result<Value, Refusal> {
        while self.skip_gaps() || self.eat("time|at|@|of") {}
        self.value(false)
    }
}

fn time(value: Value) -> Result<Millis, Refusal> {
    if let Value::Time(time) = value { Ok(time) } else { Err(Refusal::BareTime) }
}

impl Said {
    /// `has_distances` says whether the part has any, which makes `m` metres.
    pub fn read(tokens: &[Token], has_distances: bool) -> Result<Self, Refusal> {
        let (mut reader, mut said) = (Reader(tokens), Self::default());
        loop {
            let is_after_gap = reader.skip_gaps();
            if reader.0.is_empty() {
                if said.has_miss && said.values.iter().all(|it| matches!(it, Value::Missed(_))) {
                    (said.is_nothing, said.values) = (true, Vec::new());
                }
                return Ok(said);
            }
            if let Some(short) = reader.cap_plus() {
                said.end_with(End::Capped);
                said.values.push(Value::Short(short));
                continue;
            }
            match PHRASES.iter().find(|it| reader.eat(it.0)).map(|it| it.1) {
                None => said.values.push(reader.value(has_distances)?),
                // `capped @ 80`
                Some(Key::Value(Value::By)) if said.values.is_empty() => {}
                Some(Key::Value(value)) => said.values.push(value),
                // `Completed 80 reps, capped`
                Some(Key::End(End::AsWritten)) => said.end = said.end.or(Some(End::AsWritten)),
                Some(Key::End(end)) => said.end_with(end),
                Some(Key::Tiebreak) if (said.tiebreak, said.tiebreak_reps) == (None, None) => {
                    match reader.value_of_key()? {
                        Value::Reps(reps) => said.tiebreak_reps = Some(count(reps)?),
                        value => said.tiebreak = Some(time(value)?),
                    }
                }
                Some(Key::Clock) if said.clock.is_none() => {
                    said.clock = Some(time(reader.value_of_key()?)?)
                }
                Some(Key::Lowest) if said.lowest.is_none() => {
                    said.lowest = Some(whole(reader.number().ok_or(Refusal::Unreadable)?)?);
                }
                Some(Key::Nothing) => said.is_nothing = true,
                Some(Key::InAll) => said.is_in_all = true,
                Some(Key::Assisted) => said.is_assisted = true,
                Some(Key::Uneven) => said.is_uneven = true,
                // `245, missed 265` and `245, 265 missed`
                Some(Key::Missed) => said.note_miss(&mut reader, is_after_gap)?,
                Some(Key::Equals) => said.has_working |= !mem::take(&mut said.values).is_empty(),
                Some(Key::Filler) => {}
                Some(Key::Tiebreak | Key::Clock | Key::Lowest) => return Err(Refusal::Unreadable),
            }
        }
    }

    /// A word such as `DQ` overrules all that is said of the work.
    fn end_with(&mut self, end: End) {
        self.ends.push(self.values.len());
        self.end = self.end.filter(|it| it.excludes()).or(Some(end));
    }

    /// Makes a miss of the load before or after `missed`, unless it stands right between two.
    fn note_miss(&mut self, reader: &mut Reader<'_>, is_after_gap: bool) -> Result<(), Refusal> {
        let missed = match reader.0.first() {
            Some(Token::Number(_)) if is_after_gap || self.values.is_empty() => {
                Some(reader.value(false)?)
            }
            Some(Token::Number(_)) => return Err(Refusal::WhichMiss),
            _ => self.values.pop(),
        };
        let unit = match missed {
            Some(Value::Load(load)) => Some(load.unit),
            Some(Value::Bare(_)) | None => None,
            Some(_) => return Err(Refusal::Unreadable),
        };
        self.values.push(Value::Missed(unit));
        self.has_miss = true;
        Ok(())
    }
}

/// A number of reps, from its thousandths.
pub fn whole(thousandths: u64) -> Result<u64, Refusal> {
    thousandths.is_multiple_of(1000).then_some(thousandths / 1000).ok_or(Refusal::NotWhole)
}

/// A number of rounds, from its thousandths.
pub fn count(thousandths: u64) -> Result<u32, Refusal> {
    let count = within_limit(whole(thousandths)?)?;
    Ok(count as u32)
}

pub fn within_limit(number: u64) -> Result<u64, Refusal> {
    if number <= limits::NUMBER.into() { Ok(number) } else { Err(Refusal::OutOfRange) }
}

pub fn amount(thousandths: u64) -> Result<Amount, Refusal> {
    u32::try_from(thousandths).ok().and_then(Amount::from_thousandths).ok_or(Refusal::OutOfRange)
}
