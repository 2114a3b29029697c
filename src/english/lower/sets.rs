//! What English sets are scored by, where the text does not say: their load or their reps.

use alloc::vec::Vec;

use super::inherit::each_movement;
use crate::catalogue::{self, Loading};
use crate::english::atoms::{Atoms, Page};
use crate::english::clauses::{Clause, Header, Style, has};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Goal, Loop, Movement, Repeat, Statement, Work};

/// Sets of more reps than this are not for a heavy lift.
const MOST_HEAVY_REPS: u32 = 10;

/// Whether each round of `header`, which is on `line`, is an effort of its own.
pub fn are_efforts(header: &Header, line: Atoms<'_>) -> bool {
    let mut pairs = line.kinds().zip(line.kinds().skip(1));
    names_sets(header)
        || has!(header, Clause::Repeats(_) | Clause::Groups)
        || pairs.any(|it| {
            matches!(it, (Kind::Each, Kind::ForTime | Kind::Rounds) | (Kind::ForTime, Kind::Each))
        }) && header.goal() == Some(Goal::Time)
}

/// Whether `Post time to comments` follows the `last` line of some sets, which are then a workout.
pub fn is_time_posted(last: Span, page: &Page<'_>) -> bool {
    let after = page.read(Span::new(last.range().end..page.atoms.len()));
    let mut words = after.kinds().take(6).skip_while(|&it| it == Kind::LineEnd);
    words.next() == Some(Kind::SignOff) && words.take(2).any(|it| it == Kind::Time)
}

fn names_sets(header: &Header) -> bool {
    // `2 rounds of Grace` has the style of sets, but is a race.
    let is_styled = header.style == Style::Sets && !has!(header, Clause::Rounds(_));
    is_styled || has!(header, Clause::Sets(_))
}

/// What a header says of its sets, before its clauses are used up.
#[derive(Clone, Copy)]
pub struct Sets {
    /// Whether the sets are for time unless their only step is a lift. That holds for a ladder, for
    /// `3x` above a list, and for sets inside a larger workout, under a cap or to be done fast.
    may_be_a_race: bool,
    /// The reps of its first set, if it is a ladder.
    first_reps: Option<u32>,
}

impl Sets {
    /// Those that `header` gives in English, on its `line`, as `5x5`, `3 sets` and `5-3-1` do.
    pub fn of(header: &Header, line: Atoms<'_>, is_in_a_workout: bool) -> Option<Self> {
        let is_heavy =
            header.scheme().is_some_and(|reps| reps.iter().all(|&reps| reps <= MOST_HEAVY_REPS));
        if !(names_sets(header) || is_heavy)
            || header.style == Style::Compact
            || header.is_clocked()
        {
            return None;
        }
        let has = |kind| line.kinds().any(|it| it == kind);
        let opens_a_bracket =
            line.kinds().zip(line.kinds().skip(1)).any(|it| it == (Kind::X, Kind::Open));
        let is_bare =
            line.kinds().filter(|&it| it == Kind::Number).count() < 2 && !header.has_reps();
        let is_a_ladder = header.scheme().is_some_and(|reps| reps.iter().any(|it| *it != reps[0]));
        let is_hurried = has!(header, Clause::Cap(_))
            || line.places().any(|it| ["fast", "afap", "asap"].iter().any(|word| it.next_is(word)));
        let may_be_a_race = is_in_a_workout
            || is_hurried
            || (!has(Kind::Sets)
                && (is_bare || opens_a_bracket || is_a_ladder || !names_sets(header)));
        Some(Self { may_be_a_race, first_reps: header.scheme().map(|it| it[0]) })
    }

    /// The goal of `body`, unless it has a distance or leaves an amount to the athlete. `scored`
    /// is what a line below it says to score.
    pub fn goal(self, body: &[Statement], scored: Option<Goal>) -> Option<Goal> {
        let mut steps = Vec::new();
        for statement in body {
            match statement {
                Statement::Work(Work { movements, .. }) => steps.push(movements),
                Statement::Rest(_) => {}
                Statement::Loop(_) => return None,
            }
        }
        let all = || steps.iter().copied().flatten();
        let is_loaded = |it: &Movement| self.reps_of(it).is_some_and(|reps| takes_a_load(it, reps));
        let is_measured = |it: &Movement| {
            it.distance.is_some() || it.calories.is_some() || it.is_max_effort() || it.is_max_hold()
        };
        match scored {
            _ if all().any(|it| it.distance.is_some()) => None,
            _ if steps.len() == 1 && all().all(is_loaded) => Some(Goal::Load),
            Some(Goal::Time) => None,
            _ if self.may_be_a_race || all().any(is_measured) => None,
            _ if all().all(|it| self.reps_of(it).is_none()) => None,
            Some(Goal::Reps) => scored,
            _ if all().any(|it| is_loaded(it) && is_surely_loaded(it)) => Some(Goal::Load),
            _ => Some(Goal::Reps),
        }
    }

    fn reps_of(self, movement: &Movement) -> Option<u32> {
        let inherited = self.first_reps.filter(|_| movement.inherits_reps());
        movement.reps.and_then(|it| it.resolve(None)).or(inherited)
    }
}

fn takes_a_load(movement: &Movement, reps: u32) -> bool {
    movement.load.is_some()
        || movement.is_assisted()
        || match catalogue::describe(&movement.name).loading() {
            Some(Loading::Unloaded) => false,
            // `Squat 3x10` is a lift, and `3x10 squats` is none.
            Some(Loading::Either) => {
                reps <= MOST_HEAVY_REPS / 2 || !movement.name.ends_with(['s', 'S'])
            }
            Some(Loading::Loaded) | None => true,
        }
}

/// Among other movements, one that the catalogue does not know is as likely done with no load.
fn is_surely_loaded(movement: &Movement) -> bool {
    movement.load.is_some() || catalogue::describe(&movement.name).loading().is_some()
}

/// Whether `looped` is lifts on the clock, of which one is to build from its written load.
pub fn builds(looped: &mut Loop) -> bool {
    let (mut are_lifts, mut builds) = (true, false);
    if matches!(looped.repeat, Repeat::Intervals { .. }) && looped.growth.is_none() {
        each_movement(&mut looped.body, &mut |it| {
            let is_said = |note: &str| note.to_ascii_lowercase().contains("build");
            builds |= it.load.is_some() && it.note.as_deref().is_some_and(is_said);
            are_lifts = are_lifts && !it.is_max_effort() && it.is_a_set_of_a_lift();
        });
    }
    are_lifts && builds
}
