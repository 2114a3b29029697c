//! The inputs of `simulate --do`.

use std::fmt::Display;
use std::iter;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use wodloop::{
    Attempt, Event, Input, Load, LoadUnit, Metric, Report, Runtime, SharedInput, limits,
};

pub const HELP: &str = "\
Inputs at host times in seconds, such as \"start@0 next@10 pause@12.5 reps=7@70\"

  start  next  tick  pause  resume  finish_round  stop  abort  undo
  finish_part  skip_part  penalty  add_round  drop_round  back  note_finish
  extend=30  extend=-10              more or fewer seconds on the innermost timer
  next=3                             a press meant for step 3
  reps=7  load=225lb  distance=400m  a report on the latest step of work
  reps:2=8  reps:2.1=5  reps.1=5     on step 2, on its first movement, or on that of the latest
  made=245lb  missed:3=265lb         a try at the latest lift, or at that of step 3
  score=12+7  score:2=8:42,Rx        a typed score with no spaces, or one for part 2
  metric:heart_rate=150              a reading of the host's own
  {\"report\": {\"reps\": 7}}            any input, as JSON
  pause@60~80                        made on another device at 60, and merged at 80";

/// Each with the time at which the run is given it.
#[derive(Clone, Debug)]
pub struct Inputs(Vec<(Act, u64)>);

#[derive(Clone, Debug)]
enum Act {
    Input(Input),
    /// An input that was made elsewhere, at this time.
    Merge(Input, u64),
    Score {
        part: Option<u32>,
        text: String,
    },
}

impl Inputs {
    pub fn play(self, runtime: &mut Runtime, events: &mut Vec<Event>) -> Result<(), String> {
        for (id, (act, time)) in (0..).zip(self.0) {
            match act {
                Act::Input(input) => _ = runtime.handle(input, time, events),
                Act::Merge(input, at) => {
                    _ = runtime.merge(SharedInput::new(id, at, input), time, events)
                }
                Act::Score { part, text } => {
                    runtime.handle(Input::Tick, time, events);
                    runtime
                        .enter_score(&text, part)
                        .map_err(|error| format!("`{text}`: {error}"))?;
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Inputs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let timed = |word: &str| {
            let (action, time) = word.rsplit_once('@').ok_or("expected a time, as in `next@10`")?;
            match (act(action)?, time.split_once('~')) {
                (act, None) => Ok((act, millis(time)?)),
                (
                    Act::Input(Input::Tick | Input::Metric(_)) | Act::Score { .. } | Act::Merge(..),
                    _,
                ) => Err("a tick, a metric or a score cannot be merged".into()),
                (Act::Input(input), Some((made, merged))) => {
                    Ok((Act::Merge(input, millis(made)?), millis(merged)?))
                }
            }
        };
        let explained = |word| timed(word).map_err(|why: String| format!("`{word}`: {why}"));
        words(text).map(explained).collect::<Result<_, _>>().map(Self)
    }
}

/// Splits `text` at white space, except inside a JSON object that begins a word.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        text = text.trim_start();
        let mut objects = Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let begins_with_json = text.starts_with('{') && matches!(objects.next(), Some(Ok(_)));
        let json = if begins_with_json { objects.byte_offset() } else { 0 };
        let end = text[json..].find(char::is_whitespace).map_or(text.len(), |it| json + it);
        let word;
        (word, text) = text.split_at(end);
        Some(word).filter(|it| !it.is_empty())
    })
}

pub fn millis(seconds: &str) -> Result<u64, String> {
    let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let millis = time.and_then(|time| u64::try_from((time.as_micros() + 500) / 1000).ok());
    millis.ok_or_else(|| "expected a number of seconds, from 0".into())
}

fn act(action: &str) -> Result<Act, String> {
    if action.starts_with('{') {
        return serde_json::from_str(action).map(Act::Input).map_err(|error| error.to_string());
    }
    let Some((part, text)) = action.strip_prefix("score").and_then(|it| it.split_once('=')) else {
        return input(action).map(Act::Input);
    };
    let part =
        (!part.is_empty()).then(|| parsed(part.strip_prefix(':').unwrap_or("?"))).transpose()?;
    Ok(Act::Score { part, text: text.into() })
}

fn input(action: &str) -> Result<Input, String> {
    let Some((name, value)) = action.split_once('=') else {
        return Ok(match action {
            "start" => Input::Start,
            "next" => Input::Next,
            "tick" => Input::Tick,
            "pause" => Input::Pause,
            "resume" => Input::Resume,
            "finish_round" => Input::FinishRound,
            "finish_part" => Input::FinishPart,
            "skip_part" => Input::SkipPart,
            "penalty" => Input::Penalty,
            "stop" => Input::Stop,
            "abort" => Input::Abort,
            "undo" => Input::Undo,
            "add_round" => Input::AddRound,
            "drop_round" => Input::DropRound,
            "back" => Input::Back,
            "note_finish" => Input::NoteFinish,
            "extend" => return Err("expected the seconds, as in `extend=30`".into()),
            _ => return Err("no such input; `--help` lists them".into()),
        });
    };
    if let Some(name) = name.strip_prefix("metric:") {
        return Ok(Metric::new(name, parsed(value)?).into());
    }
    let (name, movement) = split_off(name, '.');
    let (name, step) = split_off(name, ':');
    let mut report = match (name, step, movement) {
        ("next", None, None) => return Ok(Input::NextFor(parsed(value)?)),
        ("extend", None, None) => return extension(value).map(Input::Extend),
        ("made" | "missed", _, None) => {
            let load = load(value)?;
            let mut attempt =
                if name == "made" { Attempt::made(load) } else { Attempt::missed(load) };
            attempt.step = step.map(parsed).transpose()?;
            return Ok(attempt.into());
        }
        ("reps", ..) => Report::reps(parsed(value)?),
        ("load", ..) => Report::load(load(value)?),
        ("distance", ..) => Report::distance(parsed(value)?),
        _ => return Err("no such input takes a value; `--help` lists them".into()),
    };
    report.step = step.map(parsed).transpose()?;
    report.movement = movement.map(parsed).transpose()?.map(|it: NonZeroU32| it.get() - 1);
    Ok(report.into())
}

/// What comes before `mark`, and what comes after it if it is there.
fn split_off(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// Seconds with any sign, in milliseconds.
fn extension(seconds: &str) -> Result<i32, String> {
    let (sign, length) = seconds.strip_prefix('-').map_or((1, seconds), |it| (-1, it));
    let most = limits::LONGEST_TIME.as_millis().into();
    let length = millis(length).ok().filter(|it| (1..=most).contains(it));
    length
        .map(|it| sign * it as i32)
        .ok_or("expected a number of seconds other than 0, of at most 7 days".into())
}

/// A load, or a bare number such as `102,5`, which the run gives the unit of its step.
pub fn load(text: &str) -> Result<Load, String> {
    // Only a load with a unit parses, so a bare number gets one.
    let bare = format!("{text}kg").parse().map(|it: Load| Load::new(it.amount, LoadUnit::Unstated));
    bare.or_else(|_| parsed(text))
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}
