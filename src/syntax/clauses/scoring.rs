//! What is said of the score: by a printed header, or by a line such as `Score is slowest set`.

use alloc::vec::Vec;

use super::clause::Clause;
use super::counts::Context;
use crate::catalogue;
use crate::program::{Scoring, Sets, limits};
use crate::syntax::atoms::{Atoms, LONGEST_NAME};
use crate::syntax::kind::Kind::{
    self, And, By, Calories, Common, In, Limb, Manner, On, OpenNote, Other, Plus, Reps, Rest,
    Score, Time, To, Total,
};
use crate::syntax::reader::require;

const WORST: &str = "slowest|lowest|worst|fewest|lightest|shortest|least";
const BEST: &str = "fastest|best|highest|heaviest|longest|quickest";
const MEAN: &str = "average|averaged|avg|mean";
const SUM: &str = "sum|total|cumulative|combined|added|add|together";

/// The words of a score line that bear on the score. Whether they fit is for the workout to say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreLine {
    /// The best, worst or mean set.
    pub one_set: Option<Sets>,
    pub is_a_sum: bool,
    /// `of both AMRAPs`, `of each lift`
    pub is_of_parts: bool,
    /// `of all 3 sets`
    pub is_of_sets: bool,
    /// `per station`
    pub is_by_movement: bool,
    pub is_of_time: bool,
    pub is_of_reps: bool,
    pub is_of_calories: bool,
    /// Whether the time takes in the rests, if it says.
    pub has_rests: Option<bool>,
    /// The ids of the movements that it names.
    pub movements: Vec<&'static str>,
}

impl ScoreLine {
    pub fn read(line: Atoms<'_>) -> Self {
        let (words, has) = (line.unbracketed(), |kind| line.kinds().any(|it| it == kind));
        let ways = [(MEAN, Sets::Mean), (WORST, Sets::Worst), (BEST, Sets::Best)];
        let is_of_rounds =
            line.places().any(|it| it.peek() == Kind::Rounds && it.peek_at(2) == Reps);
        let has_rests = match has(Rest) || line.has_one_of("rests") {
            true => Some(!line.has_one_of("without|excluding|excludes|minus|not|no|less")),
            false => line.has_one_of("work|working|cumulative").then_some(false),
        };
        Self {
            one_set: ways.into_iter().find(|it| words.has_one_of(it.0)).map(|it| it.1),
            is_a_sum: words.has_one_of(SUM),
            is_of_parts: words.has_one_of("both|parts|lifts|amraps|workouts")
                || (words.has_one_of("each|every") && words.has_one_of("lift|part|amrap")),
            is_of_sets: has(Kind::Sets) || words.has_one_of("intervals|interval"),
            is_by_movement: words
                .has_one_of("station|movement|exercise|stations|movements|exercises"),
            is_of_time: has(Time) || words.has_one_of("times|slowest|fastest|quickest|split"),
            is_of_reps: has(Reps) && !has(Plus) && !is_of_rounds,
            is_of_calories: has(Calories) && !has(Reps),
            has_rests,
            movements: movements(words),
        }
    }
}

fn movements(mut words: Atoms<'_>) -> Vec<&'static str> {
    let is_in_a_name = |it: Atoms<'_>| {
        let is_small = [WORST, BEST, MEAN, SUM, "is|number|completed|only|lift|lifts"]
            .iter()
            .any(|small| it.is_one_of(small));
        let is_a_joint = it.peek() == To
            || (it.peek() == And
                && it.peek_at(1) == Other
                && it.previous() == Other
                && is_in_a_lift(it));
        (matches!(it.peek(), Other | Common | Manner | Limb) || is_a_joint) && !is_small
    };
    let mut ids = Vec::new();
    while !words.is_done() && ids.len() < limits::WIDTH {
        words.take_until(is_in_a_name);
        let name = words.take_until(|it| !is_in_a_name(it));
        let described =
            (name.rest().len() <= LONGEST_NAME).then(|| catalogue::describe(&name.name()));
        ids.extend(described.and_then(|it| it.entry).map(|it| it.id));
    }
    ids
}

/// Whether the `and` at `joint` is that of `clean and jerk`.
fn is_in_a_lift(mut joint: Atoms<'_>) -> bool {
    joint.bump();
    joint.is_one_of("jerk|jerks")
}

/// `scored by worst on [Row] [Ski] in total`, as a program is printed.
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
