//! The roles that a line of words may have, and the one table of evidence that weighs them.

use super::model::{Item, Reading};
use crate::english::page::Atoms;
use crate::english::phrasing::pattern;
use crate::english::tree::Exercise;
use crate::lex::figures::Figure;
use crate::lex::span::Span;
use crate::lex::kind::Kind::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A step or a header.
    Work,
    /// A title, the name of a section, or the lift of the sets below.
    Heading,
    Note,
}

/// A role that wins by less than this is in doubt.
const SAFE_MARGIN: i8 = 3;

macro_rules! evidence {
    ($($(#[$doc:meta])* $sign:ident: $work:literal $heading:literal $note:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum Sign { $($(#[$doc])* $sign,)* }
        const WEIGHTS: &[[i8; 3]] = &[$([$work, $heading, $note]),*];
    };
}

// What each sign adds to the case for work, for a heading and for a note.
evidence! {
    /// Every line has this, so that one with no other sign is a note.
    Always:         0   0   2;

    /// It says how much to do, or has a phrasing of a header or a rest.
    Amount:         8   0   0;
    /// It has a load, a height or a target.
    Load:           5   0   0;
    /// It has no other words.
    Unnamed:        3   0   0;
    /// Its name is in backticks.
    Quoted:        20   0   0;
    /// Its name is a movement, or has a word of one.
    Movement:       3   2   0;
    MovementWord:   1   1   0;
    /// It has `we`, `should` or the like, and not only in a remark on a step.
    Talk:          -6  -3   4;
    /// It opens with a verb such as `keep`.
    Order:         -3  -1   4;
    /// It opens with `if` or the like.
    Conditional:   -9   0   4;
    /// All of it is in brackets, and it names no movement.
    InBrackets:    -9   0   4;
    /// Its name has an article, or opens with a preposition.
    Article:       -3   0   3;
    /// Unknown words come before its amount.
    Preface:       -2   0   2;
    /// It has more words than a step does.
    Long:          -6  -3   4;
    /// It opens with words that name no movement, and is not written as sets.
    Unknown:       -3   1   1;
    /// It opens with unknown words and a colon, and no amount comes next.
    Property:      -4   0   4;
    /// It has a date, or the number of a week or a day.
    Dated:        -12   5   0;
    /// Its only amount is an odd time, as a finisher's is.
    Result:        -9   0   3;
    Exclaims:      -3   0   3;
    /// It names what is trained: `aerobic power`.
    Stimulus:      -4   0   4;
    /// It has a word such as `day`, `workout` or `burner`.
    TitleWord:     -4   4   0;
    /// Its only amount is a number after its name: `Push 1`, `Open 19.4`.
    Numbered:      -8   2   0;
    /// An unknown name lasts for minutes.
    LongUnknown:   -3   0   3;
    EndsInColon:    0   5   0;
    InQuotes:      -3   6   0;
    /// `#` opens it.
    Hashed:         0   8   0;
    Bold:           0   3   0;

    /// No work stands above it in its section.
    First:          0   2   0;
    /// The header above gives it reps or a time.
    GivenWork:      5   0   0;
    /// It stands in a warm-up or a list of stretches.
    AmongDrills:    5   0   0;
    /// It is indented under a header.
    Indented:       7   0   0;
    /// It is an item of a list, or one of several bare names.
    Listed:         4   0   0;
    /// It has an amount, and is an item of a list or stands right beside a step.
    BesideSteps:    3   0   0;
    /// It opens the text with an unknown name, and stands apart from the work.
    Opening:       -5   6   0;
    /// It is the bare name of a step that is written in full nearby.
    Echo:          -7   2   0;
    /// It follows a step or a header in a loop.
    InLoop:         1   0   0;
    /// Sets that name no movement follow it.
    AboveSets:      0  12   0;
    AboveHeader:    0   3   0;
    /// A lift and some minutes open a paragraph: `DEADLIFT 15MIN`.
    TimedLift:      0  12   0;
    AfterProse:    -2   0   3;
}

/// A set of signs.
#[derive(Clone, Copy, Default)]
pub struct Evidence(u64);

impl Evidence {
    pub fn add(&mut self, sign: Sign) {
        self.0 |= 1 << sign as u8;
    }

    pub fn add_all(&mut self, signs: &[(Sign, bool)]) {
        signs.iter().filter(|it| it.1).for_each(|it| self.add(it.0));
    }

    pub fn has(self, sign: Sign) -> bool {
        self.0 & 1 << sign as u8 != 0
    }

    /// The role with the best case, and whether a runner-up that would run differently is close.
    pub fn verdict(self) -> (Role, bool) {
        let (mut signs, mut sums) = (self.0 | 1 << Sign::Always as u8, [0; 3]);
        while signs != 0 {
            let weights = WEIGHTS[signs.trailing_zeros() as usize];
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            signs &= signs - 1;
        }
        let [work, heading, note] = sums;
        let role = match heading.max(note) {
            other if work > other => Role::Work,
            _ if heading > note => Role::Heading,
            _ => Role::Note,
        };
        (role, (work - heading.max(note)).abs() < SAFE_MARGIN)
    }

    /// Whether it is prose wherever it stands.
    pub fn is_prose(self) -> bool {
        [Sign::Talk, Sign::Order, Sign::Conditional, Sign::InBrackets, Sign::Long, Sign::Stimulus, Sign::Result].into_iter().any(|it| self.has(it)) && self.verdict().0 == Role::Note
    }
}

/// Adds the signs that `sentence` has in itself to its `reading`.
pub fn weigh(sentence: Atoms<'_>, reading: &mut Reading) {
    let mut exercises = reading.exercises();
    let mut has_amount = false;
    for item in &reading.items {
        match item {
            Item::Header { block, .. } => {
                has_amount = true;
                exercises.extend(block.amounts.as_deref());
            }
            Item::Subject(subject) => exercises.push(subject),
            Item::Node(node) => has_amount |= node.step().is_none_or(|it| it.is_rest || it.has_work()),
            Item::Then => {}
        }
    }
    let any = |test: fn(&Exercise) -> bool| exercises.iter().any(|it| test(it));
    let first = exercises.iter().find(|it| !it.is_nameless());
    let name = sentence.of(first.map(|it| it.name_span).unwrap_or_default());
    let is_plain = first.is_some_and(|it| it.known.is_plain);
    let is_known = first.is_some_and(|it| it.known.is_known()) || name.has(Drill);
    let (last, text) = (sentence.trimmed(|it| it == Comment).last(), sentence.unpunctuated());
    let opening = { sentence }.take_until(|it| matches!(it.peek(), Comma | Dash | Colon | Open) && it.at() > sentence.at());
    let is_counted = opening.peek() == Number && is_plain;
    let is_sets = text.rest().windows(3).any(|it| (it[0].kind, it[1].kind, it[2].kind) == (Number, X, Number)) || text.has_like(pattern!("sets x|of"));
    let opens_a_header = matches!(reading.items.first(), Some(Item::Header { block, .. }) if block.is_compact || block.header.0.iter().any(|it| it.span.range().start <= text.at() + 1 || last == Colon && it.value > 0));
    let opens_with_a_length = text.figure().is_some_and(|it| !it.is_bare()) && exercises.first().is_some_and(|it| it.has_work()) && opening.rest().len() <= 4 || text.opens_like(pattern!("warmup|cooldown for? <Aside>"));
 let is_a_step = is_sets || opens_a_header || opens_with_a_length || first.is_some_and(|it| it.known.is_known() && it.has_work() && it.span.range().start <= text.at() && it.name_span.range().len() <= 7);
    // The words that are in no phrasing, no known name and no brackets.
    let is_loose = |at: usize| {
        let has = |span: &Span| span.range().contains(&at);
        reading.asides.iter().chain(&reading.notes).take(32).any(has) || exercises.iter().take(32).any(|it| !it.known.is_plain && has(&it.name_span))
    };
    let loose = || outside_brackets(sentence).filter(|it| it.peek().is_word() && is_loose(it.at()));
    let talks_until = if is_known || is_a_step { opening.span().range().end } else { usize::MAX };
    let is_unknown = first.is_some_and(|it| !it.known.is_only_an_effort && !it.is_literal) && !exercises.iter().any(|it| it.known.is_known()) && !is_known;
    let is_numbered = has_amount && !opens_a_header && first.is_some_and(|it| !it.known.is_exact) && text.places().find(|it| it.peek() == Number).is_some_and(|it| it.at() > name.at()) && !text.has(X) && text.figures().all(|it| it.count().is_some()) && reading.items.iter().all(|it| matches!(it, Item::Node(it) if it.step().is_some_and(|it| it.movement.reps.is_some() || !it.movement.has_quantity())));
    let is_a_cue = matches!(text.peek(), Verb | Condition) && !text.opens_like(pattern!("complete|accumulate|finish|take|stop|use|switch")) && !text.has(RepMax) && !(text.opens_like(pattern!("find|build")) && text.has_like(pattern!("heavy|max|hard"))) && !any(|it| it.movement.load.is_some()) && !opens_a_header;
    let after_label = sentence.skipping(opening.rest().len());
    let signs = [
        (Sign::Amount, has_amount),
        (Sign::Load, !(is_unknown && has_amount) && any(|it| it.movement.load.is_some() || it.movement.height.is_some() || it.movement.targets.is_some())),
        (Sign::Unnamed, first.is_none() && !reading.items.is_empty() && reading.notes.is_empty()),
        (Sign::Quoted, any(|it| it.is_literal)),
        (Sign::Movement, is_plain),
        (Sign::MovementWord, !is_plain && is_known),
        (Sign::Talk, !is_counted && loose().any(|it| it.peek() == Talk && it.at() < talks_until)),
        (Sign::Order, !is_sets && (name.peek() == Verb || (is_a_cue && !is_plain))),
(Sign::Conditional, text.opens_like(pattern!("if|while")) && !opens_a_header),
        (Sign::Article, !is_plain && !is_sets && (name.has(The) || name.has(A) || first.is_some() && matches!(name.previous(), To | Each | The))),
        (Sign::Long, !is_a_step && (loose().nth(6).is_some() || name.rest().len() > 8)),
        (Sign::Unknown, has_amount && is_unknown && !is_numbered && !is_a_step && text.peek() != Number),
        (Sign::Property, !is_plain && !is_sets && !opens_a_header && opening.rest().len() <= 2 && opening.kinds().all(|it| it == Other) && after_label.peek() == Colon && !matches!(after_label.peek_at(1), Number | LineEnd | Max)),
        (Sign::Dated, (!opens_a_header || !text.has(Number) && text.has(Weekday)) && !is_sets && !is_counted && is_dated(text, is_plain)),
        (Sign::Result, !is_known && !opens_a_header && text.has(Number) && text.figures().next().is_some_and(is_a_result) && (first.is_some() || text.has(Level))),
        (Sign::Exclaims, matches!(last, Bang | Question)),
        (Sign::Stimulus, sentence.has(Kind::Stimulus) && !has_amount && !is_plain),
        (Sign::TitleWord, name.is_like(pattern!("lift")) || !is_plain && !opens_a_header && first.is_some() && text.has_like(pattern!("day|wod|benchmark|week|burner"))),
        (Sign::Numbered, is_numbered),
        (Sign::LongUnknown, is_unknown && any(|it| it.movement.timer.and_then(|it| it.length()).is_some_and(|it| it.as_secs() >= 300)) && sentence.rest().len() == 2 && text.peek() == Number),
        (Sign::EndsInColon, last == Colon),
        (Sign::InQuotes, matches!(sentence.peek(), DoublePrime | Prime) && !is_counted && (!has_amount || matches!(last, DoublePrime | Prime))),
    ];
    reading.evidence.add_all(&signs);
}

fn outside_brackets(mut atoms: Atoms<'_>) -> impl Iterator<Item = Atoms<'_>> {
    core::iter::from_fn(move || Some(atoms).filter(|it| !it.is_done()).inspect(|_| atoms.step()))
}

/// Whether `words` have a date or the like. Beside a movement, only one with a number counts.
fn is_dated(words: Atoms<'_>, has_movement: bool) -> bool {
    let is_a_date = |it: &Figure| match it {
        // `9/18/12`, but not the ladder `8/10/12`.
        Figure::List(list) => matches!(list.entries[..], [a, b, year] if list.is_slashed && a.min(b) <= 12 && a.max(b) <= 31 && year > a.min(b) && (10..40).contains(&year) && a + year != 2 * b),
        figure => *figure == Figure::Date || figure.count() >= Some(10_000),
    };
    let has_a_date = words.has(Month) || words.has(Weekday) || words.figures().any(is_a_date);
    words.has_like(pattern!("week|day #? <Rounds> $")) || words.has_like(pattern!("week <Rounds> day")) || (has_a_date && !has_movement)
}

/// Whether `figure` is a time that nobody would prescribe.
pub fn is_a_result(figure: &Figure) -> bool {
    figure.time().is_some_and(|it| it.as_secs() > 120 && it.as_secs() % 5 != 0)
}
