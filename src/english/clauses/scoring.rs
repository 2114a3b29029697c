//! What is said of the score: by a header, or by a line such as `Score is slowest set`.

use alloc::vec::Vec;

use super::clause::Clause;
use super::counts::Context;
use crate::catalogue;
use crate::english::atoms::{Atoms, LONGEST_NAME};
use crate::lex::kind::Kind::{
    self, And, By, Calories, Common, In, Manner, On, OpenNote, Other, Plus, Reps, Rest, Score,
    Time, Total, X,
};
use crate::lex::reader::require;
use crate::program::{Scoring, Sets, limits};

const SUM: &str = "sum|total|cumulative|combined|added|add|together";

#[rustfmt::skip]
const PICKS: [(&str, Pick); 7] = [
    ("average|averaged|avg|mean", Pick::Mean),
    ("slowest|worst", Pick::Worst),
    ("fastest|quickest|best", Pick::Best),
    ("lowest|fewest|lightest|shortest|least", Pick::Lowest),
    ("highest|heaviest|longest|most", Pick::Highest),
    ("first", Pick::First),
    ("last|final", Pick::Last),
];

const SETS: &str = "set|sets|round|interval|intervals|split|splits|attempt|rep|minute";
const STATIONS: &str = "station|stations|movement|movements|exercise|exercises";

/// Before a name, these would pass for a part of it.
const ASIDES: &str = "excluding|except|including|minus|less|ignoring|counting|note";

/// With the words above and the names of movements, all that a plain score line has.
const SMALL_WORDS: &str = "score|scores|scored|scoring|is|are|be|will|by|the|your|a|of|for|in|on|at|per|\
    from|across|over|all|each|every|both|and|&|+|plus|only|number|completed|done|time|times|reps|rounds|\
    cal|cals|calorie|calories|weight|load|distance|meters|metres|lift|lifts|part|parts|amrap|amraps|\
    workouts|work|working|rest|rests|up|one|single";

/// Which set a score line speaks of. Whether a low one is good depends on what is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Best,
    Worst,
    Lowest,
    Highest,
    Mean,
    First,
    Last,
}

/// The words of a score line that bear on the score. Whether they fit is for the workout to say.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Calories count, and of the rest only what it names.
    pub is_of_calories: bool,
    /// Whether the time takes in the rests, if it says.
    pub has_rests: Option<bool>,
    /// The ids of the movements that it names.
    pub movements: Vec<&'static str>,
    /// It picks a set or a movement, or weighs the reps, but in words that may turn that around.
    pub is_doubtful: bool,
}

impl ScoreLine {
    pub fn read(line: Atoms<'_>) -> Self {
        let (words, has) = (line.unbracketed(), |kind| line.kinds().any(|it| it == kind));
        let (movements, is_plain) = movements(words);
        let is_of_rounds =
            line.places().any(|it| it.peek() == Kind::Rounds && it.peek_at(2) == Reps);
        let has_rests = match has(Rest) || line.has_one_of("rests") {
            true => Some(!line.has_one_of("without|excluding|excludes|minus|not|no|less")),
            false => line.has_one_of("work|working|cumulative").then_some(false),
        };
        let is_of_sets = words.has_one_of(SETS);
        // `Lowest wins` and `do your best` pick no set.
        let pick = PICKS.into_iter().find(|it| words.has_one_of(it.0)).map(|it| it.1);
        let is_by_order = matches!(pick, Some(Pick::First | Pick::Last));
        let pick = pick.filter(|&it| (is_plain && !is_by_order) || is_of_sets || it == Pick::Mean);
        // `your first and last sets`, `the heaviest of the last 3 sets`
        let orders = words.places().filter(|it| it.is_one_of("first|last|final")).count();
        let picks_several = orders > usize::from(is_by_order)
            || (orders > 0 && (has(Kind::Number) || words.has_one_of("sets|rounds|intervals")));
        let picks_any = !movements.is_empty() || pick.is_some_and(|it| it != Pick::Highest);
        let names_one_aside =
            words.places().filter_map(|mut it| it.bracketed()).any(|it| it.names_a_movement());
        // `time and deadlift weight` is two scores.
        let is_of_two = movements.len() == 1
            && (has(And) || has(Plus))
            && (has(Time) || has(Kind::Load) || has(Kind::Rounds));
        let is_of_volume = line.has_one_of("volume|tonnage") || (has(X) && has(Reps));
        Self {
            pick,
            is_of_sets,
            is_a_sum: words.has_one_of(SUM),
            is_of_parts: words.has_one_of("both|parts|lifts|amraps|workouts")
                || (words.has_one_of("each|every") && words.has_one_of("lift|part|amrap")),
            is_combined: words.has_one_of("combined"),
            is_by_movement: words.has_one_of(STATIONS),
            is_of_time: has(Time) || words.has_one_of("times|slowest|fastest|quickest|split"),
            is_of_reps: has(Reps) && !has(Plus) && !is_of_rounds,
            is_of_calories: has(Calories)
                && !has(Reps)
                && is_plain
                && (movements.is_empty() || has(And) || has(Plus)),
            has_rests,
            movements,
            is_doubtful: picks_several
                || is_of_volume
                || names_one_aside
                || is_of_two
                || (picks_any && !is_plain),
        }
    }
}

/// The movements that `words` name, and whether they have no word that is not understood.
fn movements(mut words: Atoms<'_>) -> (Vec<&'static str>, bool) {
    let is_known = |it: Atoms<'_>| {
        let lists = [SMALL_WORDS, SUM, SETS, STATIONS].into_iter().chain(PICKS.map(|it| it.0));
        let is_in_a_lift =
            it.peek() == And && it.places().nth(1).is_some_and(|it| it.is_one_of("jerk|jerks"));
        !is_in_a_lift && (!it.peek().is_word() || { lists }.any(|list| it.is_one_of(list)))
    };
    let (mut ids, mut is_plain) = (Vec::new(), true);
    loop {
        words.take_until(|it| !is_known(it));
        let name = words.take_until(is_known);
        if name.is_done() || ids.len() == limits::WIDTH {
            return (ids, is_plain && name.is_done());
        }
        let described =
            (name.rest().len() <= LONGEST_NAME).then(|| catalogue::describe(&name.name()));
        let described = described.unwrap_or_default();
        let has_only_its_words =
            described.is_exact || name.kinds().all(|it| matches!(it, Other | Common | Manner));
        is_plain &= described.is_plain && has_only_its_words && !name.has_one_of(ASIDES);
        ids.extend(described.entry.map(|it| it.id()));
    }
}

/// `scored by worst on [Row] [Ski] in total`
pub fn clause(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let is_in_a_header = context.header.is_compact() || !context.header.clauses.is_empty();
    require(reader.peek() == Score && is_in_a_header && reader.eat_word("scored"))?;
    let mut scoring = Scoring::default();
    if reader.eat(By) {
        scoring.sets = Some(Sets::ALL.into_iter().find(|it| reader.eat_word(it.word()))?);
    }
    if reader.eat(On) {
        while reader.peek() == OpenNote && scoring.movements.len() < limits::WIDTH {
            scoring.movements.push(Some(reader.bracketed()?.text()).filter(|it| !it.is_empty())?);
        }
    }
    scoring.total = reader.eat_all(&[In, Total]);
    (scoring != Scoring::default()).then_some(Clause::Scoring(scoring))
}
