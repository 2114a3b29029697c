//! Which format a header's clauses make. A format takes the clauses that it uses, and no others.

use alloc::vec::Vec;

use super::steps;
use crate::compact::formats::{
    LONGEST_IMPLIED_INTERVAL, LONGEST_TABATA_WORK, TABATA_REST, TABATA_ROUNDS, TABATA_WORK,
};
use crate::english::atoms::Page;
use crate::english::claim::Claims;
use crate::english::clauses::{Clause, Header, has};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Growth, Millis};
use crate::reading::Mistake;

/// Up to this, a clock above rounds is for each of them.
const LONGEST_ROUND: Millis = Millis::from_secs(5 * 60);

pub enum Format {
    /// Steps in turn: once, for some rounds, or up or down a ladder.
    Rounds {
        count: Option<u32>,
        reps: Reps,
    },
    /// With a `count`, there are that many AMRAPs.
    Amrap {
        length: Millis,
        count: Option<u32>,
        reps: Reps,
    },
    /// The steps once under a clock, which starts again for each of `count` rounds.
    OnTheClock {
        length: Millis,
        count: Option<u32>,
    },
    /// `As many reps as possible`. Of one movement, that is one open step as long as the clock.
    MostReps(Millis),
    Intervals(Intervals),
    /// All rounds of each movement, before the next.
    Tabata {
        rounds: u32,
        work: Millis,
        rest: Millis,
    },
    /// Each movement for the work time, and then the rest.
    Stations {
        work: Millis,
        rest: Millis,
        count: Option<u32>,
        total: Option<Millis>,
        reps: Reps,
    },
}

/// The reps that a loop hands down.
pub enum Reps {
    None,
    Scheme(Vec<u32>),
    Growing(Growth),
}

pub struct Intervals {
    pub every: Millis,
    pub count: Option<Count>,
    pub total: Option<Millis>,
    pub reps: Reps,
    /// The header says that each group takes an interval of its own.
    pub alternates: bool,
}

impl Intervals {
    /// How many there are, if all are alike and that is said once.
    fn plain_count(&self) -> Option<u32> {
        let count = self.count.map(|(Count::Rounds(it) | Count::Intervals(it))| it);
        let every = self.every.as_millis();
        let fitting = self.total.map(|total| {
            total.as_millis().is_multiple_of(every).then(|| total.as_millis() / every)
        });
        let count =
            count.or(fitting.flatten()).filter(|&count| fitting.is_none_or(|it| it == Some(count)));
        count.filter(|_| matches!(self.reps, Reps::None) && !self.alternates)
    }
}

#[derive(Clone, Copy)]
pub enum Count {
    /// Of passes over all the groups.
    Rounds(u32),
    Intervals(u32),
}

/// The clauses of a header that have not reached the program yet.
pub struct Unused<'a> {
    pub page: &'a Page<'a>,
    pub header: Header,
    pub claims: &'a mut Claims,
}

/// Takes the first clause that matches a pattern, and gives what it holds.
macro_rules! take {
    ($unused:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $unused.take(|clause| match clause {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(super) use take;

impl Unused<'_> {
    /// Takes and claims the first clause of which `pick` makes something, and any that say it again.
    pub fn take<T: PartialEq>(
        &mut self,
        pick: impl Fn(&Clause) -> Option<T>,
    ) -> Option<Spanned<T>> {
        let clauses = &mut self.header.clauses;
        let first = clauses.iter().find_map(|it| Some(it.span.holding(pick(&it.value)?)))?;
        for same in clauses.extract_if(.., |it| pick(&it.value).as_ref() == Some(&first.value)) {
            self.claims.take(same);
        }
        Some(first)
    }

    pub fn checked(&mut self, time: Option<Spanned<Millis>>) -> Option<Millis> {
        time.map(|time| steps::checked(time.value, time.span, self.claims))
    }

    fn bare_time(&mut self) -> Option<Millis> {
        let time = take!(self, &Clause::Time(it) => it);
        self.checked(time)
    }

    fn total(&mut self) -> Option<Millis> {
        let total = take!(self, &(Clause::Total(it) | Clause::Within(it)) => it);
        self.checked(total)
    }

    /// Any time that limits the whole.
    pub fn limit(&mut self) -> Option<Millis> {
        let limit = self.take(Clause::limit);
        self.checked(limit)
    }

    fn count(&mut self) -> Option<u32> {
        // Only the first, since an equal count may multiply it: `3 sets of 3 rounds`.
        let clauses = &mut self.header.clauses;
        let first = clauses.extract_if(.., |it| it.value.count().is_some()).next()?;
        let count = first.span.holding(self.claims.take(first).count()?);
        if count.value == 0 {
            self.claims.report(count.span, Mistake::ZeroRounds.into());
        }
        Some(count.value.max(1))
    }

    fn reps(&mut self) -> Reps {
        let scheme =
            take!(self, Clause::Scheme(reps) => reps.clone()).map(|it| Reps::Scheme(it.value));
        let growth = || take!(self, &Clause::Growth(it) => it).map(|it| Reps::Growing(it.value));
        scheme.or_else(growth).unwrap_or(Reps::None)
    }

    fn work_and_rest(&mut self) -> Option<(Millis, Millis)> {
        let Spanned { value: (work, rest), span } =
            take!(self, &Clause::WorkAndRest(a, b) => (a, b))?;
        let rest =
            if rest == Millis::ZERO { rest } else { steps::checked(rest, span, self.claims) };
        Some((steps::checked(work, span, self.claims), rest))
    }
}

impl Format {
    /// Like `of`, and where a step is for the remaining time, the clock that it is to fill.
    pub fn with_clock(
        unused: &mut Unused<'_>,
        clock: Option<Millis>,
        has_remaining: bool,
        line: Span,
    ) -> (Self, Option<Millis>) {
        let header = &unused.header;
        let is_plain = !header.is_clocked() && !header.gives_work() && header.count().is_some();
        let own = header.clauses.iter().find_map(|it| match it.value {
            Clause::Within(length) | Clause::Total(length) if is_plain => Some((length, it.span)),
            _ => None,
        });
        // `On a 2:00 clock, 4 rounds of`
        let has_rest = has!(header, it if it.is_a_rest());
        let is_for_each_round = own.is_some_and(|(length, span)| {
            let is_a_clock = unused.page.read(span).kinds().any(|it| it == Kind::Clock);
            let is_short = length <= LONGEST_ROUND;
            (is_a_clock && is_short)
                || (has_remaining && (has_rest || (is_short && has!(header, Clause::Total(_)))))
        });
        if is_for_each_round && let Some(length) = unused.total() {
            return (Self::OnTheClock { length, count: unused.count() }, Some(length));
        }
        match Self::of(unused, clock, line) {
            format if !has_remaining => (format, None),
            Self::Amrap { length, count, reps: Reps::None } => {
                (Self::OnTheClock { length, count }, Some(length))
            }
            Self::MostReps(length) => (Self::OnTheClock { length, count: None }, Some(length)),
            Self::Intervals(it) if it.plain_count().is_some() => {
                (Self::OnTheClock { length: it.every, count: it.plain_count() }, Some(it.every))
            }
            format @ Self::Rounds { count: None, reps: Reps::None } => match unused.limit() {
                Some(length) => (Self::OnTheClock { length, count: None }, Some(length)),
                None => (format, None),
            },
            format => (format, None),
        }
    }

    /// `clock` is the time of the block or the section around it, and `line` that of the header.
    fn of(unused: &mut Unused<'_>, clock: Option<Millis>, line: Span) -> Self {
        let counts_reps = has!(unused.header, Clause::MostReps);
        if unused.header.has_intervals() {
            Self::Intervals(intervals(unused, line))
        } else if take!(unused, Clause::Tabata => ()).is_some() {
            tabata(unused)
        } else if let Some((work, rest)) = unused.work_and_rest() {
            let (count, reps) = (unused.count(), unused.reps());
            let total =
                count.is_none().then(|| unused.total().or_else(|| unused.bare_time())).flatten();
            Self::Stations { work, rest, count, total, reps }
        } else if take!(unused, Clause::Amrap | Clause::MostReps => ()).is_some() {
            take!(unused, Clause::RemainingTime => ());
            let length = unused.bare_time().or_else(|| unused.limit()).or(clock);
            let length = length.unwrap_or_else(|| {
                unused.claims.report(line, Mistake::AmrapWithoutTime.into());
                Millis::MINUTE
            });
            match (unused.count(), unused.reps()) {
                (None, Reps::None) if counts_reps => Self::MostReps(length),
                (count, reps) => Self::Amrap { length, count, reps },
            }
        } else {
            let (count, reps) = (unused.count(), unused.reps());
            // A ladder with no end goes on until the time is up.
            let is_endless = count.is_none() && matches!(reps, Reps::Growing(_));
            match is_endless.then(|| unused.bare_time().or_else(|| unused.total())).flatten() {
                Some(length) => Self::Amrap { length, count, reps },
                None => Self::Rounds { count, reps },
            }
        }
    }
}

fn intervals(unused: &mut Unused<'_>, line: Span) -> Intervals {
    let counts_intervals = has!(unused.header, Clause::Repeats(_));
    let count = unused.count().map(if counts_intervals { Count::Intervals } else { Count::Rounds });
    let is_death_by = take!(unused, Clause::DeathBy => ()).is_some();
    let is_emom = take!(unused, Clause::Emom => ()).is_some();
    let reps = match unused.reps() {
        Reps::None if is_death_by => Reps::Growing(Growth::new(1, 1)),
        reps => reps,
    };
    let every = take!(unused, &Clause::Every(it) => it);
    let (every, total) = (unused.checked(every), unused.total());
    let is_counted = count.is_some() || matches!(reps, Reps::Scheme(_));
    let time = (every.is_none() || total.is_none()).then(|| unused.bare_time()).flatten();
    // With no count, `10:00 EMOM` is ten minutes, as `1:30 EMOM` is an interval.
    let is_a_total = |time: &Millis| {
        let is_minutes = *time > Millis::MINUTE && time.as_millis().is_multiple_of(60_000);
        every.is_some() || (!is_counted && total.is_none() && is_minutes)
    };
    let (total, length) = match time {
        Some(time) if is_a_total(&time) => (Some(time), every),
        _ => (total, every.or(time)),
    };
    let length = length.unwrap_or(Millis::MINUTE);
    if every.is_none() && !is_emom && !is_death_by && length > LONGEST_IMPLIED_INTERVAL {
        unused.claims.report(line, Problem::LongInterval);
    }
    let alternates = take!(unused, Clause::Alternating => ()).is_some();
    Intervals { every: length, count, total, reps, alternates }
}

fn tabata(unused: &mut Unused<'_>) -> Format {
    let rounds = unused.count().unwrap_or(TABATA_ROUNDS);
    let (work, rest) = unused.work_and_rest().unwrap_or_else(|| {
        let work = take!(unused, &Clause::Time(it) if it <= LONGEST_TABATA_WORK => it);
        (unused.checked(work).unwrap_or(TABATA_WORK), TABATA_REST)
    });
    Format::Tabata { rounds, work, rest }
}
