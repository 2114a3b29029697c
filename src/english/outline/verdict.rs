//! Judges a line of one exercise by its neighbours: is it a step at all?

use super::entry::{Entry, EntryKind};
use super::headings::CAPTION_REACH;
use crate::catalogue;
use crate::catalogue::Dimension;
use crate::english::clauses::{Exercise, Field, Header, SHORTEST_SECTION, StepClause};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::program::{Millis, Timer, Value};

/// Words for rounds that are also movements, or that are not English.
const OTHER_ROUNDS: &[&str] =
    &["laps", "loops", "waves", "passes", "series", "tours", "giri", "vueltas"];

/// What a line of one exercise turns out to be.
pub enum Verdict {
    Step,
    /// It is run, with a warning.
    DoubtfulStep(Problem),
    /// It names the workout below.
    Title,
    /// It stands under a finished workout.
    Caption,
    /// It names the lines indented below it.
    Group,
    /// `20:00` above all the rest.
    Cap(Millis),
    /// It is kept as a note, with a warning.
    Unknown,
}

/// A line of one exercise among its neighbours.
pub struct Lookalike<'a> {
    pub exercise: &'a Exercise,
    pub entry: &'a Entry,
    pub above: &'a [Entry],
    pub below: &'a [Entry],
    /// The header of the paragraph that it would be in.
    pub header: Option<&'a Header>,
    /// It is indented under a header.
    pub is_listed: bool,
    pub has_small_words: bool,
    /// A stimulus or a word on the score, which closes a workout, is right above it.
    pub is_after_closing: bool,
    /// It is one word for a kind of training, such as `strength`.
    pub is_a_tag: bool,
    /// Its amount is in brackets, as that of the line below is not.
    pub is_total_in_brackets: bool,
    /// Its section is a warm-up or the like, and so may only list names.
    pub is_in_a_drill: bool,
}

impl Lookalike<'_> {
    pub fn verdict(&self) -> Verdict {
        let Self { exercise, entry, .. } = *self;
        let is_above_goal =
            self.next_header().is_some_and(|it| it.goal().is_some() && !it.is_compact());
        if exercise.timing.is_some() {
            Verdict::Step
        } else if exercise.name.is_empty() {
            self.lone_amount()
        } else if let Some(verdict) = self.opens().then(|| self.opening()).flatten() {
            verdict
        } else if self.is_numbered_name() && !self.is_listed && self.header.is_none() {
            if self.next_header().is_some() || self.is_first() && !self.below.is_empty() {
                Verdict::Title
            } else {
                Verdict::Step
            }
        } else if self.is_a_caption() || self.is_between_headings() {
            Verdict::Caption
        } else if exercise.is_sure() {
            Verdict::Step
        } else if entry.has_children && !is_above_goal && !exercise.description.is_known() {
            Verdict::Group
        } else if self.is_listed
            || self.is_name_expected()
            || exercise.description.is_known() && !self.is_first()
        {
            Verdict::Step
        } else if self.is_first() && !(exercise.description.is_known() && self.has_small_words) {
            Verdict::Title
        } else if exercise.description.is_known() {
            Verdict::Step
        } else {
            Verdict::Unknown
        }
    }

    /// Whether it is an unknown name with a heading right above and right below it.
    fn is_between_headings(&self) -> bool {
        let is_above_heading = self.below.first().is_some_and(|it| {
            it.place.heading.is_some() && !it.place.layout.after_gap && it.header().is_some()
        });
        let is_a_name = !self.exercise.is_sure()
            && !self.exercise.description.is_known()
            && !self.exercise.name.contains(' ');
        is_a_name
            && is_above_heading
            && self.entry.place.heading.is_some()
            && !self.entry.place.is_continuation
            && !self.is_in_a_drill
    }

    /// Whether it is a name in quotes, or one that closes a workout which has said all that it needs.
    fn is_a_caption(&self) -> bool {
        let Self { exercise, entry, above, below, .. } = *self;
        let is_last = below.first().is_none_or(|it| it.place.heading.is_some());
        let says_again = |it: &Exercise| {
            it.has_work()
                && it.description.entry == exercise.description.entry
                && it.name.len() > exercise.name.len()
        };
        let is_a_plural_above = || {
            let recent = above.iter().rev().take(CAPTION_REACH).flat_map(Entry::any_steps);
            !exercise.name.ends_with(['s', 'S'])
                && recent.filter_map(StepClause::exercise).any(says_again)
        };
        let is_quoted = exercise.name.starts_with('"') && exercise.name.ends_with('"');
        let is_said_again = exercise.description.is_exact
            && self.header.is_some_and(|it| !it.gives_work())
            && !self.is_listed
            && is_a_plural_above();
        exercise.fields.is_empty()
            && entry.place.lead.is_none()
            && !self.is_first()
            && ((is_quoted
                && !exercise.description.is_exact
                && !above.last().into_iter().chain(below.first()).any(Entry::is_rest)
                && self.next_header().is_none_or(|_| !entry.place.layout.after_gap))
                || (is_last && self.is_a_tag)
                || (is_last
                    && exercise.description.is_known()
                    && (self.is_after_closing || is_said_again)))
    }

    /// `Open 19`, `Ringer 2`, but not `Zottmans 10`.
    fn is_numbered_name(&self) -> bool {
        let Exercise { name, name_span, description, fields, doubts, .. } = self.exercise;
        let is_guessed = doubts.iter().any(|it| it.value == Problem::GuessedReps);
        let trails = matches!(fields[..], [only] if name_span.precedes(only.span));
        is_guessed && trails && !description.is_known() && !name.ends_with(['s', 'S'])
    }

    /// Whether nothing comes before it in its section.
    fn is_first(&self) -> bool {
        self.above.is_empty()
            || (self.entry.place.heading.is_some()
                && self.header.is_none()
                && !self.entry.place.is_continuation)
    }

    /// Whether it opens a paragraph of its own, with more below.
    fn opens(&self) -> bool {
        let place = self.entry.place;
        let is_apart = self.is_first() || (place.layout.after_gap && self.header.is_none());
        is_apart
            && place.lead.is_none()
            && !self.is_listed
            && self
                .below
                .first()
                .is_some_and(|it| it.place.heading.is_none() || !it.place.layout.after_gap)
    }

    fn next_header(&self) -> Option<&Header> {
        self.below.first().filter(|it| !it.place.is_introduced())?.header()
    }

    /// A time or a number alone on its line.
    fn lone_amount(&self) -> Verdict {
        let opens_script =
            self.above.is_empty() && !self.below.is_empty() && self.entry.place.lead.is_none();
        match self.exercise.fields[..] {
            [field] if opens_script && self.exercise.details.is_empty() => match field.value {
                Field::Timer(Timer::Countdown(length)) => Verdict::Cap(length),
                // A date, such as `190514` or `12/25`.
                Field::Reps(reps)
                    if reps.resolve(None).is_some_and(|it| it > 1000)
                        || (matches!(reps, Value::Pair { men, .. } if men <= 31)
                            && self.next_header().is_some()) =>
                {
                    Verdict::Title
                }
                _ => Verdict::Step,
            },
            _ => Verdict::Step,
        }
    }

    /// A line that opens a paragraph may name it.
    fn opening(&self) -> Option<Verdict> {
        let Self { exercise, below, .. } = *self;
        let description = exercise.description;
        let is_above_english = self.next_header().is_some_and(|it| {
            !it.is_compact() && (it.repeats() || !below[0].has_children || self.above.is_empty())
        });
        let is_spelled_out = || {
            below
                .iter()
                .take(CAPTION_REACH)
                .flat_map(Entry::any_steps)
                .filter_map(StepClause::exercise)
                .any(|it| it.description.family() == description.family() && it.timer().is_none())
        };
        let trails = exercise.fields.iter().all(|it| exercise.name_span.precedes(it.span));

        match (&exercise.fields[..], description.is_known()) {
            ([], true)
                if self.above.is_empty()
                    && !description.is_exact
                    && !self.has_small_words
                    && self.next_header().is_some() =>
            {
                Some(Verdict::Title)
            }
            ([], true) if is_above_english && !self.has_small_words => {
                let is_a_caption = is_spelled_out()
                    || (!description.is_exact && self.is_first())
                    || self.is_about_a_lift_below();
                Some(if is_a_caption {
                    Verdict::Title
                } else {
                    Verdict::DoubtfulStep(Problem::GuessedStep)
                })
            }
            ([], false) if !self.entry.has_children && self.next_header().is_some() => {
                Some(Verdict::Title)
            }
            // `Sunday long run (16 mi)`
            ([field], _)
                if self.above.is_empty()
                    && !description.is_exact
                    && field.value.is_work()
                    && self.is_total_in_brackets =>
            {
                Some(Verdict::Title)
            }
            ([field], is_known) => match field.value {
                Field::Timer(Timer::Countdown(length))
                    if trails
                        && length >= SHORTEST_SECTION
                        && !description.takes(Dimension::Time) =>
                {
                    let is_described =
                        exercise.names_only_an_effort() && !exercise.remarks.is_empty();
                    (!description.is_exact && !is_described)
                        .then_some(Verdict::DoubtfulStep(Problem::GuessedStep))
                }
                Field::Reps(_) if self.is_numbered_name() => None,
                // `12 Days of Christmas`
                Field::Reps(_)
                    if !is_known && self.is_first() && self.has_small_words && is_above_english =>
                {
                    Some(Verdict::Title)
                }
                Field::Reps(_) if !is_known && self.may_head_a_list() => {
                    Some(Verdict::DoubtfulStep(Problem::GuessedStep))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// `Cycling (snatch)` above snatches.
    fn is_about_a_lift_below(&self) -> bool {
        let lift =
            self.exercise.remarks.first().and_then(|it| catalogue::describe(&it.text).family());
        let mut below = self
            .below
            .iter()
            .take(CAPTION_REACH)
            .flat_map(Entry::any_steps)
            .filter_map(StepClause::exercise);
        lift.is_some()
            && below
                .next()
                .is_some_and(|it| it.description.takes_a_load() && it.description.family() == lift)
    }

    /// Whether a count and an unknown word may be a header or a title: `3 laps`, `4 Runden`.
    fn may_head_a_list(&self) -> bool {
        let name = self.exercise.name.to_ascii_lowercase();
        let is_like_rounds = OTHER_ROUNDS.contains(&name.as_str())
            || (name.starts_with('r') && name.contains("nd") && name.len() <= "rounds".len());
        let is_unmarked = |entry: &Entry| entry.place.layout.bullet == Bullet::None;
        let is_set_off = self.entry.has_children
            || (is_unmarked(self.entry) && !self.below.iter().take(1).all(is_unmarked));
        is_like_rounds || is_set_off || self.next_header().is_some_and(|it| !it.is_compact())
    }

    /// Whether a step with no amount is to be expected here, so that any name will do.
    fn is_name_expected(&self) -> bool {
        let is_bare = |entry: &Entry| {
            entry.steps().is_some_and(|steps| steps.iter().all(StepClause::is_bare))
        };
        let place = self.entry.place;
        let next =
            self.below.first().filter(|it| !it.place.layout.after_gap && !it.place.is_introduced());
        match (self.above.last(), self.header) {
            (Some(Entry { kind: EntryKind::Slot(_), .. }), _) => true,
            (_, Some(header)) if header.gives_work() => true,
            (Some(above), Some(_)) if above.header().is_some() => next.is_none_or(is_bare),
            _ if place.lead.is_some() => true,
            _ if self.is_in_a_drill && self.is_first() => {
                self.next_header().is_none() || self.below[0].place.layout.after_gap
            }
            _ if self.is_first() => {
                self.below
                    .first()
                    .is_none_or(|it| it.place.heading.is_some() && place.heading.is_some())
                    || next.is_some_and(is_bare)
            }
            (above, _) => !place.layout.after_gap && above.is_some_and(is_bare),
        }
    }
}
