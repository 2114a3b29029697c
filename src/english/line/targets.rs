//! Pace, effort and tempo. They describe a step, and are never its timer, distance, load or reps.

use super::amounts::{self, Field, Numbers};
use crate::english::page::Atom;
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Clause, Says};
use crate::english::tree::Exercise;
use crate::lex::Word;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::lex::reader::require;
use crate::lex::text;
use crate::program::{Amount, Gauge, Length, Targets, Value};

/// Gives `exercise` the target that the `clauses` of one phrasing say, unless it has one like it.
pub fn put(page: &Page<'_>, exercise: &mut Exercise, clauses: &[Clause]) -> Option<()> {
    let (first, written) = (clauses[0], page.read(clauses[0].span));
    let gauge = match first.says {
        Says::Tempo => {
            return tempo(exercise, written.skipping(first.value as usize - written.at()));
        }
        Says::Rpe => Gauge::Rpe,
        Says::Pace => Gauge::Pace,
        Says::Power => Gauge::Power,
        Says::HeartRate => Gauge::HeartRate,
        Says::Cadence => Gauge::Cadence,
        Says::Kph => Gauge::Kph,
        Says::Mph => Gauge::Mph,
        // A program has no slope below 0.
        Says::Incline if written.previous() == Kind::Dash && written.is_glued() => return None,
        Says::Incline => Gauge::Incline,
        Says::Ftp => Gauge::Ftp,
        Says::MaxHeartRate => Gauge::MaxHeartRate,
        _ => return effort(exercise, written),
    };
    let figure = page.figure(first.value);
    let mut numbers = Numbers::of(figure)?;
    let second = clauses.get(1).filter(|it| it.says == first.says);
    let ramp = second
        .and_then(|it| Some([numbers.ends()?[0], Numbers::of(page.figure(it.value))?.ends()?[0]]));
    if let Some([from, to]) = ramp {
        numbers.first = Value::Range(from, to);
    } else if gauge == Gauge::Rpe && written.source().ends_with("/10") {
        numbers.first = numbers.ends()?[0].into();
    }
    let ramp = ramp.or_else(|| announced_ramp(page, first.value as usize));
    amounts::put(exercise, Field::Target(gauge), &numbers, Some(figure)).ok()?;
    let targets = exercise.movement.targets.as_mut()?;
    let is_one_value = targets.range(gauge).is_some_and(|it| it[0] == it[1]);
    for clause in clauses {
        match clause.says {
            Says::AtMost => require(is_one_value && targets.at_most.replace(gauge).is_none())?,
            Says::AtLeast => require(is_one_value && targets.at_least.replace(gauge).is_none())?,
            _ => {}
        }
    }
    if is_one_value && ![targets.at_most, targets.at_least].contains(&Some(gauge)) {
        match is_an_upper_limit(page, written, gauge, figure) {
            Some(true) => require(targets.at_most.replace(gauge).is_none())?,
            Some(false) => require(targets.at_least.replace(gauge).is_none())?,
            None => {}
        }
    }
    if let Some(pace) = targets.pace.as_mut().filter(|_| gauge == Gauge::Pace) {
        pace.per = written.places().skip(1).find_map(length);
    }
    ramp.filter(|_| !is_one_value).map_or(Some(()), |ends| targets.ramp(gauge, ends))
}

/// Whether the target that is `written` is an upper limit or a lower one, if a sign or some words
/// beside it make it either: `<150 bpm`, `160+ bpm`, `5:00/km or faster`.
fn is_an_upper_limit(
    page: &Page<'_>,
    written: Atoms<'_>,
    gauge: Gauge,
    figure: &Figure,
) -> Option<bool> {
    // A pace is a time, so a faster one is less.
    let faster = gauge == Gauge::Pace;
    let before = [
        ("->", None),
        ("=>", None),
        ("< ≤ <=", Some(true)),
        ("> ≥ >= least", Some(false)),
        ("no_faster_than", Some(!faster)),
        ("no_slower_than faster_than", Some(faster)),
        ("slower_than", Some(!faster)),
        ("no_more_than no_higher_than", Some(true)),
        ("no_less_than no_lower_than more_than", Some(false)),
        ("less_than", Some(true)),
    ];
    let after = [
        ("or_faster", faster),
        ("or_slower", !faster),
        ("or_less or_lower", true),
        ("or_more or_higher", false),
    ];
    let (start, end) = (written.bytes().start, written.bytes().end);
    let start = page.source[..start].trim_end_matches([' ', '@']).as_bytes();
    let end = page.source[end..].trim_start_matches([' ', ',']).as_bytes();
    let is = |text: Option<&[u8]>, words: &str| {
        let spaced = words.bytes().map(|it| if it == b'_' { b' ' } else { it });
        text.is_some_and(|it| it.iter().map(u8::to_ascii_lowercase).eq(spaced))
    };
    let leads =
        |words: &str| is(start.len().checked_sub(words.len()).map(|at| &start[at..]), words);
    let trails = |words: &str| is(end.get(..words.len()), words);
    match before.into_iter().find(|it| it.0.split(' ').any(leads)) {
        Some((_, is_upper)) => is_upper,
        None if matches!(figure, Figure::Quantity(Value::AtLeast(_), _)) => Some(false),
        None => after.into_iter().find(|it| it.0.split(' ').any(trails)).map(|it| it.1),
    }
}

/// The ends of the figure at `position`, if it is a ramp as `@ 50 to 75% FTP` is in the compact form.
/// With no `@`, `ramp` or `from` before it, `140 to 150 bpm` is only a range.
fn announced_ramp(page: &Page<'_>, position: usize) -> Option<[Amount; 2]> {
    let (written, atom) = (|it: &Atom| &page.source[it.bytes()], &page.atoms[position]);
    let mut before =
        page.atoms[..position].iter().rev().take(3).take_while(|it| it.kind != Kind::LineEnd);
    require(before.any(|it| {
        written(it) == "@" || const { [Word::of(b"ramp"), Word::of(b"from")] }.contains(&it.word())
    }))?;
    require(written(atom).split_whitespace().any(|it| it.eq_ignore_ascii_case("to")))?;
    match *atom.figure()? {
        Figure::Window(from, to) => {
            Some([from, to].map(|it| Amount::at_most(it.as_millis().into())))
        }
        ref figure => Numbers::of(figure)?.ends(),
    }
}

/// The `mi` or `500m` that a pace is for, if that comes next.
fn length(atoms: Atoms<'_>) -> Option<Length> {
    let length = match (atoms.peek(), atoms.figure()) {
        (Kind::Length(unit), _) => Length::new(Amount::ONE, unit),
        (_, Some(&Figure::Quantity(value, unit))) => {
            Length::new(value.resolve(None)?, unit.length()?)
        }
        _ => return None,
    };
    (!length.unit.is_for_heights()).then_some(length)
}

/// Gives `exercise` the tempo that `written` opens with.
pub fn tempo(exercise: &mut Exercise, written: Atoms<'_>) -> Option<()> {
    let code = match written.figure()? {
        Figure::Tempo(code) => code.clone(),
        _ => written.written().replace('-', ""),
    };
    require(Targets::is_a_tempo(&code))?;
    require(exercise.movement.targets.get_or_insert_default().tempo.replace(code).is_none())
}

/// Gives `exercise` the effort that `written` names, such as `@ 5k pace`.
pub fn effort(exercise: &mut Exercise, mut written: Atoms<'_>) -> Option<()> {
    written.skip_while(|it| matches!(it, Kind::At | Kind::In | Kind::Or | Kind::A));
    let text = Some(written.text()).filter(|it| !it.is_empty())?;
    text::append(
        exercise.movement.targets.get_or_insert_default().effort.get_or_insert_default(),
        ", ",
        &text,
    );
    Some(())
}
