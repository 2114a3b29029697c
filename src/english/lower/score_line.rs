//! Parses a line that says how to score, such as `Score is slowest set`.

use alloc::vec::Vec;

use crate::catalogue::Description;
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Pattern, pattern};
use crate::lex::kind::Kind::*;
use crate::program::limits::WIDTH;

/// Which set a score line speaks of. Whether a low one is good depends on what is measured.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Best,
    Worst,
    Lowest,
    Highest,
    Mean,
    First,
    Last,
}

const PICKS: [(&Pattern, Pick); 7] = [
    (pattern!("average"), Pick::Mean),
    (pattern!("slowest"), Pick::Worst),
    (pattern!("fastest"), Pick::Best),
    (pattern!("lowest"), Pick::Lowest),
    (pattern!("highest|heaviest"), Pick::Highest),
    (pattern!("first"), Pick::First),
    (pattern!("last"), Pick::Last),
];

/// The words of a score line that bear on the score. Whether they fit is for the workout to say.
pub struct ScoreLine {
    pub pick: Option<Pick>,
    /// Whether it names a set, a round or the like, and so not the whole.
    pub is_of_sets: bool,
    pub is_a_sum: bool,
    /// `of both AMRAPs`, `of each lift`
    pub is_of_parts: bool,
    pub is_combined: bool,
    /// `per station`
    pub is_by_movement: bool,
    pub is_of_time: bool,
    pub is_of_reps: bool,
    pub is_of_load: bool,
    /// Calories count, and of the rest only what it names.
    pub is_of_calories: bool,
    /// Whether the time takes in the rests, if it says.
    pub has_rests: Option<bool>,
    /// The ids of the movements that it names.
    pub movements: Vec<&'static str>,
}

impl ScoreLine {
    /// `None` if `line` picks a set or a movement, but in words that may turn that around.
    pub fn read(page: &Page<'_>, line: Atoms<'_>) -> Option<Self> {
        let (words, has) = (line.unbracketed(), |kind| line.has(kind));
        let is_a_movement = |it: &Description| !matches!(it.family(), Some("lift"));
        let movements = Vec::from_iter(
            page.movements(words)
                .filter(is_a_movement)
                .filter_map(|it| Some(it.entry?.id()))
                .take(WIDTH),
        );
        let is_plain = !words.has_like(pattern!("without|includes|not|only|note|~if"))
            && (movements.is_empty() != words.has(Other) || !movements.is_empty());
        let has_rests = match has(Rest) {
            true => Some(!line.has_like(pattern!("without|not|no"))),
            false => has(Work).then_some(false),
        };
        let is_of_rounds = line.has_like(pattern!("rounds % reps"));
        let is_singular = |it: Atoms<'_>| {
            matches!(it.peek(), Rounds | Reps | Minutes) && !it.written().ends_with(['s', 'S'])
        };
        let is_of_sets = words.has_like(pattern!("sets|intervals|attempt|pace"))
            || words.places().any(is_singular);
        // `Lowest wins` and `do your best` pick no set.
        let pick = PICKS.into_iter().find(|it| words.has_like(it.0)).map(|it| it.1);
        let is_by_order = matches!(pick, Some(Pick::First | Pick::Last));
        let pick = pick.filter(|&it| (is_plain && !is_by_order) || is_of_sets || it == Pick::Mean);
        // `your first and last sets`, `the heaviest of the last 3 sets`
        let orders = words.places().filter(|it| it.opens_like(pattern!("first|last"))).count();
        let picks_several = orders > usize::from(is_by_order) || (orders > 0 && has(Number));
        let picks_any = !movements.is_empty() || pick.is_some_and(|it| it != Pick::Highest);
        // `time and deadlift weight` is two scores.
        let is_of_two = movements.len() == 1
            && (has(And) || has(Plus))
            && line.has_like(pattern!("time|load|rounds"))
            && !movements[0].contains("-and-");
        let is_of_volume = line.has_like(pattern!("volume")) || (has(X) && has(Reps));
        let line = Self {
            pick,
            is_of_sets,
            is_a_sum: words.has_like(pattern!("sum|combined|total|add|together")),
            is_of_parts: words.has_like(pattern!("both|amraps|part"))
                || words.has_like(pattern!("each|every lifts|amrap|wod")),
            is_combined: words.has_like(pattern!("combined")),
            is_by_movement: words.has_like(pattern!("movement|station")),
            is_of_time: words.has_like(pattern!("time|times|pace"))
                || words.places().any(|it| it.is_one_of("slowest|fastest|quickest")),
            is_of_load: words.has_like(pattern!("load")) && !has(Reps),
            is_of_reps: has(Reps) && !has(Plus) && !is_of_rounds,
            is_of_calories: has(Calories)
                && !has(Reps)
                && is_plain
                && (movements.is_empty() || has(And) || has(Plus)),
            has_rests,
            movements,
        };
        (!(picks_several || is_of_volume || is_of_two || (picks_any && !is_plain))).then_some(line)
    }
}
