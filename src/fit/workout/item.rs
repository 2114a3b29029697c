//! Steps and repeats, and how they are made to fill a stretch of time.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use rustyfit::profile::typedef::Intensity;

use super::step::Step;
use crate::program::Millis;

pub enum Item<'a> {
    Step(Step<'a>),
    /// A swim, and then a rest until this long after the swim began.
    SendOff(Step<'a>, Millis),
    /// Its body is never empty.
    Repeat(Vec<Item<'a>>, Until),
}

#[derive(Clone, Copy)]
pub enum Until {
    Rounds(u32),
    Time(Millis),
}

/// How long some items take.
#[derive(Clone, Copy)]
pub struct Timing {
    /// What their timers add up to.
    pub least: Millis,
    /// Whether timers end all of their steps.
    pub is_exact: bool,
}

impl Timing {
    pub fn of(items: &[Item<'_>]) -> Self {
        let none = Self { least: Millis::ZERO, is_exact: true };
        items.iter().map(Item::timing).fold(none, |sum, it| Self {
            least: sum.least.plus(it.least),
            is_exact: sum.is_exact && it.is_exact,
        })
    }
}

impl<'a> Item<'a> {
    /// `body`, so many `times` over.
    pub fn repeated(body: Vec<Self>, times: u32) -> Vec<Self> {
        if times == 1 { body } else { vec![Self::Repeat(body, Until::Rounds(times))] }
    }

    pub fn first_step(&mut self) -> &mut Step<'a> {
        match self {
            Self::Step(step) | Self::SendOff(step, _) => step,
            Self::Repeat(body, _) => body[0].first_step(),
        }
    }

    fn timing(&self) -> Timing {
        match self {
            Self::Step(Step { time, .. }) => {
                Timing { least: time.unwrap_or_default(), is_exact: time.is_some() }
            }
            Self::SendOff(_, time) | Self::Repeat(_, Until::Time(time)) => {
                Timing { least: *time, is_exact: true }
            }
            Self::Repeat(body, Until::Rounds(count)) => {
                let round = Timing::of(body);
                let millis = u64::from(round.least.as_millis()) * u64::from(*count);
                Timing { least: Millis::at_most(millis), ..round }
            }
        }
    }

    /// It in words, with `left` on the clock. Its notes are moved to `notes`.
    fn into_words(self, left: Millis, notes: &mut Vec<String>) -> String {
        match self {
            Self::Step(mut step) => {
                notes.append(&mut step.notes);
                match step.time.filter(|&time| time < left) {
                    Some(time) => format!("{time} {}", step.text),
                    None => step.text,
                }
            }
            Self::SendOff(swim, every) => {
                format!("{} on {every}", Self::Step(swim).into_words(left, notes))
            }
            Self::Repeat(body, Until::Rounds(count)) => {
                format!("{count} x ({})", words(body, left, notes))
            }
            Self::Repeat(body, Until::Time(time)) => {
                format!("{time} AMRAP ({})", words(body, left, notes))
            }
        }
    }
}

fn words(items: Vec<Item<'_>>, left: Millis, notes: &mut Vec<String>) -> String {
    items.into_iter().map(|it| it.into_words(left, notes)).collect::<Vec<_>>().join(", ")
}

/// Makes `items` last exactly `length`, as FIT has no clock that runs across steps.
///
/// What is timed and fits is kept, with a rest after it. From the first item that is not, one timed
/// step stands for them all. If they are several, `on_merge` is given its text.
pub fn window<'a>(
    mut items: Vec<Item<'a>>,
    length: Millis,
    on_merge: impl FnOnce(&str),
) -> Vec<Item<'a>> {
    let mut left = length;
    let fits = |item: &&Item<'_>| {
        let Timing { least, is_exact } = item.timing();
        (is_exact && least <= left).then(|| left = left.since(least)).is_some()
    };
    let others = items.split_off(items.iter().take_while(fits).count());
    if left > Millis::ZERO {
        items.push(Item::Step(Step { time: Some(left), ..as_one_step(others, left, on_merge) }));
    }
    items
}

fn as_one_step<'a>(
    mut items: Vec<Item<'a>>,
    left: Millis,
    on_merge: impl FnOnce(&str),
) -> Step<'a> {
    // Nothing is reached after a timer that the bell cuts, and waiting for the bell is a rest too.
    let cut = items.iter().position(|it| it.timing().least >= left);
    items.truncate(cut.map_or(items.len(), |cut| cut + 1));
    let is_rest =
        |it: &mut Item<'_>| matches!(it, Item::Step(it) if it.intensity == Intensity::REST);
    while items.len() > 1 && items.pop_if(is_rest).is_some() {}

    let Some(first) = items.first_mut() else { return Step::rest(None) };
    let intensity = first.first_step().intensity;
    if let [Item::Step(_)] = items[..]
        && let Some(Item::Step(only)) = items.pop()
    {
        return only;
    }
    let mut notes = Vec::new();
    let text = words(items, left, &mut notes);
    on_merge(&text);
    let intensity = if intensity == Intensity::REST { Intensity::ACTIVE } else { intensity };
    Step { text, notes, intensity, ..Step::rest(None) }
}
