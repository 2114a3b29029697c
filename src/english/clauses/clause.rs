//! What a header can say. A header is its clauses in the order written, and is never merged.

use alloc::string::String;
use alloc::vec::Vec;

use super::field::Field;
use super::standard::Standard;
use super::target::Target;
use crate::catalogue::Entry;
use crate::english::claim::Remark;
use crate::lex::span::Spanned;
use crate::program::{Goal, Growth, Millis, Progression, Scoring, Section, Team, Timer, Trigger};

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// `3 rounds`, `(3)`
    Rounds(u32),
    /// `3 sets`, `3 x`
    Sets(u32),
    /// `x 5`, `5 intervals`, which in an alternating EMOM are not five passes.
    Repeats(u32),
    /// `21-15-9`
    Scheme(Vec<u32>),
    /// The numbers of the scheme are calories: `21-15-9 calories`.
    InCalories,
    /// `3-6-9...`
    Growth(Growth),
    /// `for time`
    Goal(Goal),
    /// `1RM`, `a heavy triple`
    RepMax(u32),
    Amrap,
    /// `as many reps as possible`
    MostReps,
    Emom,
    /// `every 2:00`
    Every(Millis),
    DeathBy,
    Tabata,
    Alternating,
    /// `:20 on, :10 off`
    WorkAndRest(Millis, Millis),
    /// A time with no word to say what it is.
    Time(Millis),
    /// The length of the whole: `for 20 minutes`, `AMRAP 20`.
    Total(Millis),
    /// A limit on the whole: `in 20 minutes`, `on a 20:00 clock`.
    Within(Millis),
    /// `in the remaining time`
    RemainingTime,
    /// `cap 9:00`
    Cap(Millis),
    /// `rest 1:00 between rounds`
    RestBetween(Timer),
    /// `rest 1:00 after each round`
    RestAfterEach(Timer),
    /// An amount for each step: `50 reps of each`, the `5` of `3x5`.
    Each(Field),
    /// `(95/65 lb)`, `Men: 95 lb`
    Standard(Standard),
    Label(String),
    /// `RPE 7`, for each step.
    Target(Target),
    /// `rest 1:00 between reps`: between the steps of a round, or else the rounds.
    RestBetweenSteps(Timer),
    /// `From 0:00-5:00`, `rest until 10:00`
    Window(Window),
    /// `If completed before 8:00, add 4 minutes`
    Stage(Stage),
    /// `cap 8:00>12:00`, `each round adds 2:00 to the cap`
    LaterCaps(Progression<Millis, Millis>),
    /// Of those who finish with equal reps, the quickest wins.
    TimeBreaksTies,
    /// Its body breaks into the work above.
    Interrupt(Trigger),
    /// `starting at 0:00`
    FirstMark(Millis),
    /// `5:00 AMRAP continued`
    Continues,
    /// `in any order`
    AnyOrder,
    /// `tiebreak`, above the one step that it marks.
    Tiebreak,
    /// `in teams of 2`
    Team(Team),
    /// `Repeat`, with how often the AMRAP above is then done in all.
    Again(u32),
    /// `Start with 1 rep each`
    FirstReps(u32),
    /// `In round 6, do 11 burpees instead of 9`
    Exception {
        round: u32,
        reps: u32,
        movement: Entry,
    },
    /// `and so on`
    Continue,
    Add(Increase),
    /// `Score is the heaviest weight`, which counts only where no header says what to score.
    Scored(Goal),
    /// `scored by worst`
    Scoring(Scoring),
    /// `a heavy complex`: its lifts are joined.
    Complex,
    /// Its body is groups of sets, and a rest between sets comes between all of them.
    Groups,
    /// `section [Warm-up] 5:00`
    Section(Section),
}

/// The stretch of the clock that the lines below have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub from: Millis,
    /// Without it, they last until the next window.
    pub to: Option<Millis>,
    /// A word says that these are readings of the clock, and not lengths.
    pub is_sure: bool,
}

/// What the lines below are earned by, and how long they may then take.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The cap that the work above must be done by, if it says.
    pub before: Option<Millis>,
    /// What that cap becomes.
    pub cap: Progression<Millis, Millis>,
}

/// `add 5 burpees each round`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Increase {
    pub step: Field,
    /// The movement that grows, if not all do.
    pub movement: Option<Entry>,
}

/// How a header is written, which decides what may be inferred from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    English,
    /// `3x5`, `1RM` or `Deadlift 5-5-5`, which describe one movement.
    Sets,
    /// It opens with a bracket.
    Compact,
    /// It opens with a time such as `20:00`.
    Clock,
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub clauses: Vec<Spanned<Clause>>,
    pub style: Style,
    pub remarks: Vec<Remark>,
}

impl Clause {
    pub fn count(&self) -> Option<u32> {
        match *self {
            Self::Rounds(count) | Self::Sets(count) | Self::Repeats(count) => Some(count),
            _ => None,
        }
    }

    /// The time to which it limits the whole.
    pub fn limit(&self) -> Option<Millis> {
        match *self {
            Self::Time(it) | Self::Total(it) | Self::Within(it) | Self::Cap(it) => Some(it),
            _ => None,
        }
    }

    /// Whether it ties the lines below it to the clock.
    pub fn is_a_mark(&self) -> bool {
        matches!(self, Self::Window(_) | Self::Stage(_))
    }

    pub fn is_a_rest(&self) -> bool {
        matches!(self, Self::RestBetween(_) | Self::RestAfterEach(_) | Self::RestBetweenSteps(_))
    }

    /// Whether it can stand on a line of its own, about the workout above.
    pub fn is_modifier(&self) -> bool {
        matches!(
            self,
            Self::Cap(_)
                | Self::RestBetween(_)
                | Self::RestAfterEach(_)
                | Self::Standard(_)
                | Self::RestBetweenSteps(_)
                | Self::Window(_)
                | Self::Stage(_)
                | Self::LaterCaps(_)
                | Self::Again(_)
                | Self::FirstReps(_)
                | Self::Exception { .. }
                | Self::Continue
                | Self::Add(_)
                | Self::Scored(_)
        )
    }
}

/// Whether any clause of a header matches a pattern.
macro_rules! has {
    ($header:expr, $pattern:pat $(if $guard:expr)?) => {
        $header.clauses.iter().any(|clause| matches!(&clause.value, $pattern $(if $guard)?))
    };
}
pub(crate) use has;

/// Other lines add no clause to a header that has this many, which keeps its queries cheap.
const MOST_CLAUSES: usize = 16;

impl Header {
    /// An English header of `clauses`.
    pub fn of(clauses: impl IntoIterator<Item = Spanned<Clause>>) -> Self {
        Self { clauses: clauses.into_iter().collect(), ..Self::default() }
    }

    /// How many rounds it has, by a count or by a ladder.
    pub fn rounds(&self) -> Option<usize> {
        self.scheme().map(<[u32]>::len).or(self.count().map(|count| count as usize))
    }

    /// The length of one interval or station, where a keyword gives it.
    pub fn interval(&self) -> Option<Millis> {
        let is_by_the_minute =
            has!(self, Clause::Emom) && !(self.count().is_some() && has!(self, Clause::Time(_)));
        let said = self.find(|clause| match *clause {
            Clause::Every(every) => Some(every),
            Clause::WorkAndRest(work, rest) if !has!(self, Clause::Tabata) => Some(work.plus(rest)),
            _ => None,
        });
        said.or(is_by_the_minute.then_some(Millis::MINUTE))
    }

    /// Like `rounds`, and also how many intervals fill its time.
    pub fn passes(&self) -> Option<usize> {
        let fitting = || self.limit()?.as_millis().checked_div(self.interval()?.as_millis());
        self.rounds().or_else(|| Some(fitting()? as usize))
    }

    pub fn has_room(&self) -> bool {
        self.clauses.len() < MOST_CLAUSES
    }

    pub fn find<T>(&self, pick: impl Fn(&Clause) -> Option<T>) -> Option<T> {
        self.clauses.iter().find_map(|clause| pick(&clause.value))
    }

    pub fn latest(&self) -> Option<&Clause> {
        self.clauses.last().map(|clause| &clause.value)
    }

    pub fn count(&self) -> Option<u32> {
        self.find(Clause::count)
    }

    pub fn limit(&self) -> Option<Millis> {
        self.find(Clause::limit)
    }

    pub fn scheme(&self) -> Option<&[u32]> {
        self.clauses.iter().find_map(|clause| match &clause.value {
            Clause::Scheme(reps) => Some(&reps[..]),
            _ => None,
        })
    }

    pub fn goal(&self) -> Option<Goal> {
        self.find(|clause| match *clause {
            Clause::Goal(goal) => Some(goal),
            Clause::RepMax(_) | Clause::Complex => Some(Goal::Load),
            Clause::MostReps => Some(Goal::Reps),
            _ => None,
        })
    }

    pub fn is_amrap(&self) -> bool {
        has!(self, Clause::Amrap | Clause::MostReps)
    }

    pub fn is_emom(&self) -> bool {
        has!(self, Clause::Emom | Clause::Every(_))
    }

    /// Whether it makes intervals, as a count and a bare time do without any keyword.
    pub fn has_intervals(&self) -> bool {
        let is_implied =
            self.count().is_some() && has!(self, Clause::Time(_)) && self.goal().is_none();
        let is_otherwise_timed =
            self.is_amrap() || has!(self, Clause::Tabata | Clause::WorkAndRest(..));
        has!(self, Clause::DeathBy) || ((self.is_emom() || is_implied) && !is_otherwise_timed)
    }

    /// Whether a keyword puts it on the clock.
    pub fn is_clocked(&self) -> bool {
        self.is_amrap() || self.is_emom() || has!(self, Clause::DeathBy | Clause::Tabata)
    }

    /// Whether it gives reps to the steps below.
    pub fn has_reps(&self) -> bool {
        use Clause::{Each, Growth, RepMax, Scheme};
        has!(self, Scheme(_) | Growth(_) | RepMax(_) | Each(Field::Reps(_)))
    }

    /// Whether it says how much to do of each step below, so that a bare name will do.
    pub fn gives_work(&self) -> bool {
        use Clause::{DeathBy, Each, MostReps, Tabata, WorkAndRest};
        self.has_reps() || has!(self, DeathBy | Each(_) | MostReps | Tabata | WorkAndRest(..))
    }

    /// Whether it makes more than one pass over its body, or hands it work.
    pub fn repeats(&self) -> bool {
        self.count().is_some() || self.is_clocked() || self.gives_work()
    }

    /// Whether it says more than a time or an amount, which a step could say too.
    pub fn is_unmistakable(&self) -> bool {
        self.repeats()
            || self.goal().is_some()
            || self.style == Style::Compact
            || has!(self, Clause::Cap(_) | Clause::Within(_) | Clause::AnyOrder | Clause::Tiebreak)
            || has!(self, it if it.is_a_rest())
    }

    /// Whether it only says something of a workout that stands elsewhere.
    pub fn is_modifiers(&self) -> bool {
        !self.clauses.is_empty() && self.clauses.iter().all(|it| it.value.is_modifier())
    }

    pub fn lacks_amrap_time(&self) -> bool {
        self.is_amrap() && self.limit().is_none()
    }

    pub fn is_endless_emom(&self) -> bool {
        self.is_emom() && self.count().is_none() && self.limit().is_none()
    }

    pub fn is_compact(&self) -> bool {
        matches!(self.style, Style::Compact | Style::Clock)
    }
}
