//! The clauses that say how many: rounds, sets, ladders, and the amounts that steps inherit.

use alloc::vec;

use super::clause::{Clause, Header, Style, has};
use super::field::Field;
use super::phrase::is_before_name;
use super::standard::Standard;
use super::target::{self, Target};
use crate::catalogue;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, List, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::program::{Goal, Growth, Timer, Value};

/// What a rule may know beside the atoms that it reads.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The clauses before it.
    pub header: &'a Header,
    /// The header follows its steps, as in `Deadlift 5x5`.
    pub is_after_steps: bool,
    /// Indented lines follow.
    pub has_children: bool,
}

impl Context<'_> {
    /// Whether the amount that was just read belongs to a step that goes on from here.
    pub fn is_in_a_step(&self, reader: Atoms<'_>) -> bool {
        !self.is_after_steps && is_before_name(reader)
    }
}

/// Above this, the first number of `225x5` is a load.
pub const MOST_SETS: u32 = 25;
const MOST_REPS: u32 = 100;

/// A count, or a range of them, which counts as its lower end.
fn count(reader: &mut Atoms<'_>) -> Option<u32> {
    reader.take(|figure| match figure {
        Figure::Quantity(Value::Range(low, _), Unit::None) => low.whole(),
        _ => figure.count(),
    })
}

/// `5 rounds`, `three sets`, `3-4 rounds`, `for a total of 5 sets`, and the `4` of `4 RFT`.
pub fn rounds(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    if reader.eat_any(&[For, X]) {
        reader.eat_all(&[A, Total, Of]);
    }
    let count = count(reader)?;
    reader.eat_glued(Dash);
    reader.eat_any(&[Total, X]);
    _ = reader.peek_at(1) == Sets && reader.eat(Heavy) || reader.eat_word("quality");
    if reader.peek() == Rft {
        return Some(Clause::Rounds(count));
    }
    match reader.bump()?.kind {
        Rounds | Times => Some(Clause::Rounds(count)),
        Sets => Some(Clause::Sets(count)),
        Intervals => Some(Clause::Repeats(count)),
        _ => None,
    }
}

/// `Rounds: 5`, `Sets: 3`
pub fn keyed_rounds(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    let clause = if reader.eat(Sets) {
        Clause::Sets
    } else {
        reader.need(Rounds).map(|()| Clause::Rounds)?
    };
    reader.need(Colon)?;
    count(reader).filter(|_| reader.is_done()).map(clause)
}

/// The `3` of `(3)`.
pub fn bracketed_count(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    require(reader.previous() == Open && !context.is_after_steps)?;
    reader.count().filter(|_| reader.is_done()).map(Clause::Rounds)
}

/// The `3x` of `3x5`, and the `4 x` of `4 x 400m Run`.
pub fn sets(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let sets = count(reader)?;
    reader.need(X)?;
    // `10x Burpees` and `Burpees 10x` are reps.
    let is_reps = reader.peek() != Max && reader.figure().is_none() && is_before_name(*reader);
    let is_a_load = sets > MOST_SETS && reader.figure().is_some_and(Figure::is_bare);
    let is_before_load =
        matches!(reader.figure().and_then(|it| Field::of(it.first())), Some(Field::Load(_)));
    require(!is_reps && !is_a_load && !is_before_load && context.header.count().is_none())?;
    Some(Clause::Sets(sets))
}

/// `Superset x 4`
pub fn supersets(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    require(reader.previous() == LineEnd && reader.eat(Sets))?;
    reader.skip_while(Kind::is_punctuation);
    reader.need(X)?;
    reader.count().map(Clause::Sets)
}

/// The `x185` of `3x5x185`.
pub fn load_of_each_set(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    require(matches!(context.header.latest()?, Clause::Each(Field::Reps(_))) && reader.eat(X))?;
    let is_heavy =
        context.is_after_steps && reader.figure()?.count().is_some_and(|it| it > MOST_SETS);
    Standard::load(reader, is_heavy).map(Clause::Standard)
}

/// `x 5`
pub fn repeats(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    reader.need(X)?;
    let repeats = reader.count()?;
    (reader.peek() == Number || !context.is_in_a_step(*reader)).then_some(Clause::Repeats(repeats))
}

/// The `Five` of `Five 3-minute AMRAPs`.
pub fn repeated_amraps(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    let repeats = reader.count()?;
    let mut ahead = *reader;
    ahead.loose_time();
    (matches!(ahead.peek(), Amrap | Tabata) && ahead.written().ends_with(['s', 'S']))
        .then_some(Clause::Rounds(repeats))
}

/// `21-15-9`, `3-6-9...`, `(5-10)`
pub fn scheme(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let figure = reader.bump()?.figure()?;
    let is_inline = context.is_in_a_step(*reader);
    require(!matches!(reader.peek(), Rounds | Sets | X))?;
    match *figure {
        Figure::List(List { ref entries, is_open: true, .. }) => {
            Growth::of(entries).map(Clause::Growth)
        }
        // `30/20/10 dips` may be the reps of three rounds, or of three athletes.
        Figure::List(List { is_slashed: true, unit: Unit::None | Unit::Calories, .. })
            if is_inline =>
        {
            None
        }
        Figure::List(List { ref entries, .. }) => Some(Clause::Scheme(entries.clone())),
        // Before a name or after one, two rising numbers are a range.
        Figure::Quantity(Value::Range(low, high), Unit::None | Unit::Reps)
            if !is_inline && !context.is_after_steps && context.header.count().is_none() =>
        {
            Some(Clause::Scheme(vec![low.whole()?, high.whole()?]))
        }
        _ => None,
    }
}

/// `for time`, `RFT`, `for max reps`, `for load`.
pub fn goal(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    if reader.eat_any(&[ForTime, Rft]) {
        return Some(Clause::Goal(Goal::Time));
    }
    if reader.eat(Unscored) {
        return Some(Clause::Goal(Goal::Quality));
    }
    reader.need(For)?;
    reader.eat_any(&[Max, Total]);
    Some(Clause::Goal(match reader.bump()?.kind {
        Reps | Calories => {
            reader.attempt(|it| {
                it.need_any(&[Slash, And, Plus]).and_then(|()| it.need_any(&[Reps, Calories]))
            });
            Goal::Reps
        }
        Load => Goal::Load,
        Tabata if reader.eat(Score) => Goal::Tabata,
        _ => return None,
    }))
}

/// `1RM`, `3-rep max`, `heavy single`, `heavy set of 5`.
pub fn rep_max(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    let is_heavy = reader.eat(Heavy);
    // `heavy/moderate`
    reader.attempt(|it| {
        require(is_heavy && it.eat_any(&[Slash, Or]) && it.eat_any(&[Manner, Other]))
    });
    if is_heavy && reader.eat_word("complex") {
        return Some(Clause::Complex);
    }
    if is_heavy && reader.eat_all(&[Sets, Of]) {
        // The reps may be on the next line.
        return reader
            .count()
            .map(Clause::RepMax)
            .or(reader.unpunctuated().is_done().then_some(Clause::Goal(Goal::Load)));
    } else if is_heavy
        && let Some(&Figure::Quantity(Value::Exactly(reps), Unit::Reps)) = reader.figure()
    {
        return reader.bump().and(reps.whole()).map(Clause::RepMax);
    } else if is_heavy && reader.figure().is_none() {
        let (reps, _) =
            (1..).zip(["single", "double", "triple"]).find(|(_, word)| reader.eat_word(word))?;
        // `Heavy single arm carry` and `heavy double KB swings` are no single and no double.
        let names_equipment = reader.describe_ahead().named_equipment.is_some();
        return (reader.peek() != Limb && !names_equipment).then_some(Clause::RepMax(reps));
    }
    let reps = reader.count()?;
    let is_all = is_heavy && reader.unpunctuated().is_done();
    reader.eat(Dash);
    (is_all || reader.eat(RepMax)).then_some(Clause::RepMax(reps))
}

/// The `5` of `3x5` and `3 sets of 5`, and the `500m` of `Row 5 x 500m`.
pub fn amount_of_each_set(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    context.header.latest()?.count()?;
    require(reader.eat(X) || matches!(reader.previous(), X | Of))?;
    let field = if reader.eat(Max) || (reader.previous() == X && reader.eat(Amrap)) {
        reader.eat(Reps);
        Field::Reps(Value::Open)
    } else {
        reader.take(|figure| Field::of(figure).filter(|_| !figure.is_abridged()))?
    };
    // The `400` of `8 x 400` is a step, though it names nothing.
    let is_few =
        matches!(field, Field::Reps(reps) if reps.resolve(None).is_none_or(|it| it < MOST_REPS));
    let is_inherited = is_few || (field.is_work() && context.is_after_steps);
    (is_inherited && !context.is_in_a_step(*reader)).then_some(Clause::Each(field))
}

/// `50 reps of each`, `1:00 each`, `3 rounds, 10 reps`, and the `1 rep` of `Deadlift, 1 rep`.
pub fn amount_of_each_step(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    _ = reader.peek_at(2) == Each && reader.eat(For);
    let field = reader.take(|figure| match figure {
        Figure::Quantity(Value::Exactly(_), Unit::Reps) | Figure::Timer(Timer::Countdown(_)) => {
            Field::of(figure)
        }
        _ => None,
    })?;
    let is_each = reader.eat_all(&[Of, Each]) || reader.eat_all(&[At, Each]) || reader.eat(Each);
    if is_each {
        _ = reader.eat(Limb)
            || ["movement", "exercise", "station", "stretch"]
                .iter()
                .any(|word| reader.eat_word(word));
    }
    let is_reps = matches!(field, Field::Reps(_));
    let is_single = field == Field::Reps(1.into()) && context.is_after_steps && reader.is_done();
    let is_shared = is_each || is_single || (is_reps && context.header.count().is_some());
    (is_shared && reader.peek() != Minutes && !is_before_name(*reader))
        .then_some(Clause::Each(field))
}

/// A load for the steps below. Over indented lines, also a distance, a height or reps.
pub fn shared_amount(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let has_sets = context.header.has_reps();
    let is_a_pair = matches!(reader.figure(), Some(Figure::Quantity(Value::Pair { .. }, _)));
    let is_expected = matches!(reader.peek(), At | Hash)
        || (is_a_pair && context.header.repeats() && (has_sets || reader.previous() == Open));
    if reader.eat_any(&[At, With, Hash]) || (has_sets && context.is_after_steps && reader.eat(Plus))
    {
        reader.eat(A);
    }
    let Some(mut standard) = reader.attempt(|it| Standard::load(it, is_expected)) else {
        let field = reader.take(Field::of).filter(|it| !matches!(it, Field::Timer(_)))?;
        return (context.has_children && reader.is_done()).then_some(Clause::Each(field));
    };
    standard.equipment = reader.attempt(|reader| {
        let equipment = catalogue::describe(reader.written()).named_equipment?;
        reader.bump();
        (!reader.peek().is_word()).then_some(equipment)
    });
    (!is_before_name(*reader) || reader.sees(target::target)).then_some(Clause::Standard(standard))
}

/// `RPE 7` after other clauses, and the `in 1:50` of `Row 5 x 500m in 1:50`.
pub fn shared_target(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    if let Clause::Each(Field::Distance(distance)) = context.header.latest()?
        && reader.peek_at(1) == Number
        && reader.eat(In)
    {
        return Target::covering(*distance, reader.loose_time()?).map(Clause::Target);
    }
    target::target(reader).map(Clause::Target)
}

/// The style that a clause gives to an English header, once it has been added to it.
pub fn style(header: &Header, written: Atoms<'_>) -> Style {
    let is_sets = match header.latest() {
        Some(Clause::Sets(_)) => written.last() == X && !has!(header, Clause::Every(_)),
        latest => matches!(latest, Some(Clause::RepMax(_))),
    };
    match header.style {
        _ if has!(header, Clause::Section(_)) => Style::Compact,
        Style::English if is_sets => Style::Sets,
        style => style,
    }
}
