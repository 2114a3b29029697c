//! Who shares the work, and whether they take turns.

use super::clause::Clause;
use super::counts::Context;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::{Team, Turns, Value, limits};

/// How many there are in a team that does not say.
pub const PARTNERS: u32 = 2;

/// `teams of 2 alternating rounds`, among the clauses of a header.
pub fn clause(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    team(reader).map(Clause::Team)
}

/// `in teams of 3`, `with a partner, alternating rounds`, `Partner WOD`
pub fn team(reader: &mut Atoms<'_>) -> Option<Team> {
    require(reader.kinds().take(4).any(|it| it == Kind::Team))?;
    reader.attempt(|it| require(it.eat(Work) && matches!(it.peek(), In | With | As)));
    reader.eat_any(&[In, With, As]);
    reader.eat(A);
    let is_a_pair = reader.is_one_of("pairs|partner|partners|buddy");
    require(reader.eat_one_of("team|teams|pairs|partner|partners|buddy"))?;
    let size = reader.attempt(|it| it.need(Of).and_then(|()| it.take(size)));
    reader.eat(Section);
    let turns = reader.attempt(|it| {
        it.skip_while(Kind::is_punctuation);
        it.attempt(|it| it.bracketed()?.wholly(turns)).or_else(|| turns(it))
    });
    // `Partner 1` names one of them.
    let is_numbered =
        reader.previous() == Kind::Team && reader.peek() == Number && reader.peek_at(1) != Rounds;
    require(!is_numbered && !matches!(reader.peek(), Other | Common | Manner | Talk | A | Of))?;
    Some(Team { size: size.or(is_a_pair.then_some(PARTNERS))?, turns })
}

/// A range counts as its lower end.
fn size(figure: &Figure) -> Option<u32> {
    let Figure::Quantity(size @ (Value::Exactly(_) | Value::Range(..)), Unit::None) = figure else {
        return None;
    };
    size.resolve(None)?.whole().filter(|it| (2..=limits::TEAM).contains(it))
}

/// `alternating rounds`, `switch after each movement`, `taking turns each round`
pub fn turns(reader: &mut Atoms<'_>) -> Option<Turns> {
    reader.skip_words("partners|teammates|athletes|you|will|must");
    let takes_turns =
        |it: &mut Atoms<'_>| require(it.eat_one_of("take|taking") && it.eat_word("turns"));
    let is_said = reader.attempt(takes_turns).is_some()
        || reader
            .eat_one_of("alternate|alternating|alt|switch|switching|swap|swapping|rotate|trade");
    require(is_said)?;
    reader.skip_words(
        "partners|off|after|each|every|on|by|the|full|complete|completed|whole|for|doing",
    );
    if reader.eat_one_of("round|rounds") {
        Some(Turns::Rounds)
    } else {
        reader
            .eat_one_of("step|steps|movement|movements|exercise|exercises")
            .then_some(Turns::Steps)
    }
}

/// `Split the reps as you like`, `One person works at a time`, `switch every 200m`: shared work runs
/// as written, however it is shared.
pub fn is_of_sharing(mut words: Atoms<'_>) -> bool {
    const VERBS: &str =
        "split|share|shared|divide|divided|switch|switching|swap|break|work|works|working";
    const SMALL_WORDS: &str = "the|all|reps|work|up|as needed|as desired|as necessary|as|you|like|wish|\
        want|see|fit|however|whenever|any|way|evenly|between|among|partners|partner|teammates|athlete|\
        person|people|one|two|only|at|a|same|time|may|can|be|is|are|while|other|rests|resting|and|on|every|each|off";
    // Most lines are steps, which show it at once.
    let is_a_step = match words.peek() {
        Number => words.peek_at(1) != Kind::Team,
        Other => !words.is_one_of("split|divide|switch|switching|break|only|athlete"),
        first => !first.is_word(),
    };
    // `Every time you break:` opens a penalty.
    if is_a_step || matches!(words.peek(), Every | Each) || words.last() == Colon {
        return false;
    }
    let (start, mut has_amount) = (words, false);
    while !words.is_done() {
        // `Switch every 200m` shares out one step, where a time would be a clock.
        let is_a_share = matches!(words.previous(), Every | Each)
            && words.figure().is_some_and(|it| it.time().is_none());
        has_amount |= is_a_share;
        let is_known = is_a_share || words.peek().is_punctuation() || words.written() == "1";
        let is_a_station = words.previous() == The && words.describe_ahead().is_known();
        if !(is_known || is_a_station || words.is_one_of(VERBS) || words.is_one_of(SMALL_WORDS)) {
            return false;
        }
        words.bump();
    }
    let says_how = start.has_one_of("as needed|as desired|as necessary|however|whenever|like|evenly|time|rests|resting|partners");
    start.has_one_of(VERBS) && (has_amount || says_how)
}

/// `While partner hangs`, `Both partners carry a plate`, `All reps are synchronized`: what the others
/// do meanwhile, with no amount to run.
pub fn is_of_the_others(mut words: Atoms<'_>) -> bool {
    words.eat(Star);
    let is_plain = words
        .rest()
        .iter()
        .skip(1)
        .all(|it| it.kind == Kind::Team || it.significance() <= Significance::Word);
    let names_them = || {
        let mut after = words;
        (after.eat_word("while") || (after.eat_word("both") && words.has_one_of("carry|hold|wear")))
            && {
                after.skip_words("your|the|other");
                after.peek() == Kind::Team
            }
    };
    let is_in_step = || {
        words.peek() == Complete
            && words.kinds().any(|it| it == Talk)
            && words.has_one_of("synchronized|synchro")
    };
    is_plain && words.last() != Colon && (names_them() || is_in_step())
}

/// `each athlete completes`, `with a buddy`, which say who does the work that follows.
pub fn doers(reader: &mut Atoms<'_>) -> Option<()> {
    if reader.eat(With) {
        return require(
            reader.eat(A) && reader.eat_one_of("partner|buddy") && reader.peek() == Colon,
        );
    }
    require(reader.eat(Each) && reader.eat_one_of("partner|partners|athlete|athletes|person"))?;
    require(reader.eat_one_of("completes|complete|does|do|performs|perform"))
}
