//! Why a typed score is refused, and how to mend it.

use alloc::string::{String, ToString as _};

use serde::Serialize;

use crate::program::{Length, Millis, ScoreKind};
use crate::score::Counted;
use crate::score::plausible::Excess;

/// Why a typed score was refused, such as that it is unreadable or impossible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}; {help}")]
#[non_exhaustive]
pub struct ScoreError {
    /// A stable name for the kind of mistake: `unreadable`, `ambiguous`, `impossible`, `no-level`
    /// or `no-part`. The wording may change.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// A way to mend it.
    pub help: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a score has at most 256 bytes")]
    TooLong,
    #[error("this gives no score")]
    Empty,
    #[error("this gives the lowest interval, but not the reps in all")]
    OnlyLowest,
    #[error("this names more than one level")]
    TwoLevels,
    #[error("this is not a score for this workout")]
    Unreadable,
    #[error("`{0}` is not a word of a score, or a level of this workout")]
    UnknownWord(String),
    #[error("the minutes and seconds of a time have two digits, and go up to 59")]
    BadClock,
    #[error("a number or a time is too large")]
    OutOfRange,
    #[error(
        "a bare number is ambiguous: it may be seconds, minutes, a time with no colon, or reps"
    )]
    BareTime,
    #[error("a bare number this small is ambiguous: it may be rounds or reps")]
    RoundsOrReps,
    #[error("two numbers with no `+` between them are ambiguous")]
    NoPlus,
    #[error("a fraction is ambiguous, as rounds and reps are whole")]
    NotWhole,
    #[error("this number is ambiguous with no unit")]
    NoUnit,
    #[error("this is ambiguous, as its dot or comma may or may not mark thousands")]
    Thousands,
    #[error("a bare number is ambiguous here: it may be reps or metres")]
    RepsOrMeters,
    #[error("`m` is ambiguous here: it may be minutes or metres")]
    MinutesOrMeters,
    #[error("a bare number is ambiguous here: it may be rounds or intervals")]
    RoundsOrIntervals,
    #[error("this is ambiguous: it may be the reps that were done, or those that were left")]
    ShortOrDone,
    #[error("a distance alone is ambiguous, as other work lies between the distances")]
    WhichDistance,
    #[error(
        "this is ambiguous, as the reps do not follow from the rounds here, nor the rounds from the reps"
    )]
    UnequalRounds,
    #[error("it is ambiguous which load was missed, with no comma between them")]
    WhichMiss,
    #[error("this is too fast for all the sets, and so is ambiguous: it may be the time of one")]
    OneSet,
    #[error(
        "this is too fast for minutes and seconds, and so is ambiguous: it may be hours and minutes"
    )]
    HoursOrMinutes,
    #[error("a number alone is ambiguous, as it does not say how much of the set work was done")]
    MaxOrAll,
    #[error("nobody can do this work, with any rests that count, in under {0}")]
    TooFast(Millis),
    #[error("nobody can do so much in the time")]
    TooMuch,
    #[error("nobody can lift so much")]
    TooHeavy,
    #[error("the holds last only {0}")]
    PastTimers(Millis),
    #[error("no time is as short as 0:00")]
    NoTime,
    #[error("the time is past the cap of {0}")]
    PastCap(Millis),
    #[error("no set can take longer than its interval of {0}")]
    PastInterval(Millis),
    #[error("that is more reps than the next round has")]
    PastRound,
    #[error("this workout has no cap")]
    NoCap,
    #[error("this workout has only {}", Counted(*.0, "rep"))]
    TooManyReps(u64),
    #[error("this workout has {0} {1}")]
    TooMany(u64, &'static str),
    #[error("there is only {0} to cover there")]
    TooFar(Length),
    #[error("no distance comes after so many reps")]
    NoDistanceThere,
    #[error("this lists {0} sets, but the workout has {1}")]
    SetCount(usize, u64),
    #[error("the tiebreak or the clock does not fit the time")]
    TimesDisagree,
    #[error("the tiebreak has more reps than were done")]
    TiebreakTooHigh,
    #[error("the reps in all are too few for such a lowest interval")]
    LowestTooHigh,
    #[error("this level has no plain place among those of the workout, which are {0}")]
    NoSuchLevel(String),
    #[error("{0}")]
    NoSuchPart(String),
}

impl From<Excess> for Refusal {
    fn from(excess: Excess) -> Self {
        match excess {
            Excess::Speed(least) => Self::TooFast(Millis::from_secs(least.as_secs().max(1))),
            Excess::Amount => Self::TooMuch,
            Excess::Reps(all) => Self::TooManyReps(all),
            Excess::Weight => Self::TooHeavy,
            Excess::Hold(most) => Self::PastTimers(most),
        }
    }
}

impl Refusal {
    /// `kind` is that of the part, once one has been found.
    pub fn explain(&self, kind: Option<ScoreKind>) -> ScoreError {
        use Refusal::*;
        let code = match self {
            TooLong | Empty | OnlyLowest | TwoLevels | Unreadable | UnknownWord(_) | BadClock => {
                "unreadable"
            }
            BareTime | RoundsOrReps | NoPlus | NotWhole | NoUnit | Thousands | MinutesOrMeters
            | RepsOrMeters | RoundsOrIntervals | ShortOrDone | WhichDistance | WhichMiss
            | UnequalRounds | OneSet | HoursOrMinutes | MaxOrAll => "ambiguous",
            OutOfRange | NoTime | PastCap(_) | PastInterval(_) | PastRound | NoCap
            | TooManyReps(_) | TooMany(..) | TooFar(_) | NoDistanceThere | SetCount(..)
            | TimesDisagree | TiebreakTooHigh | LowestTooHigh | TooFast(_) | TooMuch | TooHeavy
            | PastTimers(_) => "impossible",
            NoSuchLevel(_) => "no-level",
            NoSuchPart(_) => "no-part",
        };
        let help = match (self, kind) {
            (NoSuchLevel(_), _) => "name one of those",
            (NoSuchPart(_), _) | (_, None) => "name a part by its number",
            (PastCap(_), Some(ScoreKind::Time)) => "give the reps done by then, as in `capped 80`",
            (NoCap, _) => "give a time, or write `DNF` and the reps that were done",
            (WhichDistance, _) => "give the reps too, as in `capped 51 reps + 200m`",
            (RepsOrMeters, _) => "add the unit, as in `capped 1900m`, `5 + 200m` or `5 + 20 reps`",
            (MinutesOrMeters, _) => "write `52:00`, or `DNF 52m`",
            (UnequalRounds, Some(ScoreKind::Rounds)) => {
                "write the rounds and reps in all, as in `6+57`, or those of each AMRAP"
            }
            (RoundsOrIntervals, _) => "write `4 rounds`, `4 intervals` or `as written`",
            (ShortOrDone, _) => "write `capped 80` for the reps done, or `CAP+4` for those left",
            (Thousands, _) => "write `5000m`, and put a space after the commas of a list",
            (OnlyLowest | LowestTooHigh, _) => "write both, as in `130, lowest 14`",
            (OneSet, _) => {
                "list the time of every set, as in `1:45, 1:47, 1:50`, or give their sum"
            }
            (HoursOrMinutes, _) => "write the seconds too, as in `1:02:00`",
            (MaxOrAll, _) => "give all the reps, as in `180 in all`",
            (TooFast(_) | TooMuch, _) => "check the number, and add `scaled` if the work was less",
            (TooHeavy, _) => "check the number and its unit",
            (SetCount(..), _) => "list every set, or give the one result that counts",
            (_, Some(ScoreKind::Time)) => {
                "write a time such as `8:42`, or `capped 80`, `CAP+4` or `DNF`"
            }
            (_, Some(ScoreKind::Rounds)) => {
                "write rounds and reps, as in `12+7`, `12 rounds` or `367 reps`"
            }
            (_, Some(ScoreKind::Intervals)) => {
                "write the intervals that were finished, as in `8`, or `as written`"
            }
            (_, Some(ScoreKind::Reps)) => "write the reps in all, as in `58`",
            (_, Some(ScoreKind::Load)) => "write the load alone, as in `225lb` or `100kg`",
            (_, Some(ScoreKind::Distance)) => "write the distance, as in `5000m` or `3.1mi`",
            (_, Some(ScoreKind::Hold)) => "write the time, as in `1:45` or `45 sec`",
        };
        ScoreError { code, message: self.to_string(), help }
    }
}
