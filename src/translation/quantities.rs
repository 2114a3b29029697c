//! The numbers of a text, each with all that it may stand for.

use alloc::vec;
use alloc::vec::Vec;

use crate::english::Atoms;
use crate::lex::Lexer;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::program::{Amount, Length as Distance, LengthUnit, LoadUnit, Millis, Value};

/// A number and what it measures, in a form that equal quantities share. Counts and loads are in
/// thousandths.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Reps(u32),
    Rounds(u32),
    Calories(u32),
    Time(u32),
    Length(u64),
    Load(LoadUnit, u32),
}

impl Sense {
    pub fn length(amount: Amount, unit: LengthUnit) -> Self {
        Self::Length(Distance::new(amount, unit).reach())
    }

    pub fn time(length: Millis) -> Self {
        Self::Time(length.as_millis())
    }
}

/// One number of a text.
pub struct Written {
    pub senses: Vec<Sense>,
    /// Whether a script must run it or keep it as a note, as it need not keep a date.
    pub counts: bool,
}

/// What a number with no unit may be in, by the units that the rest of its text has.
#[derive(Default)]
pub struct Units {
    pub written: Vec<Unit>,
    /// Where the latest window of the clock, or the latest time, ends.
    pub clock: Millis,
    /// The unit of the first weight of the line. One in another unit says the same again.
    pub weight: Option<LoadUnit>,
}

/// The numbers that a value is written with.
pub fn numbers<T: Copy>(value: Value<T>) -> Vec<T> {
    match value {
        Value::Exactly(only) | Value::AtLeast(only) => vec![only],
        Value::Range(first, second) | Value::Pair { men: first, women: second, .. } => {
            vec![first, second]
        }
        Value::Open => Vec::new(),
    }
}

impl Units {
    /// Notes the unit that `kind` is, or that `figure` has.
    pub fn note(&mut self, kind: Kind, figure: Option<&Figure>) {
        let unit = match (kind, figure.map(Figure::first)) {
            (_, Some(Figure::Quantity(_, unit))) => *unit,
            (_, Some(Figure::List(list))) => list.unit,
            (_, Some(&Figure::TwoWeights(_, unit))) | (Weight(unit), _) => Unit::Load(unit),
            (Percent, _) => Unit::Load(LoadUnit::Percent),
            (Length(unit), _) => Unit::Length(unit),
            (Calories, _) => Unit::Calories,
            _ => return,
        };
        if !self.written.contains(&unit) {
            self.written.push(unit);
        }
    }

    /// The numbers of `figure`, which is the next of `atoms`.
    pub fn read(&mut self, figure: &Figure, atoms: Atoms<'_>) -> Vec<Written> {
        let is_converted = match *figure.first() {
            Figure::Quantity(_, Unit::Load(unit)) | Figure::TwoWeights(_, unit) => {
                unit.is_a_weight() && *self.weight.get_or_insert(unit) != unit
            }
            _ => false,
        };
        let counted = |senses| Written { senses, counts: true };
        let each = |value, unit| {
            let is_a_range = matches!(value, Value::Range(..));
            let all = numbers(value).into_iter().enumerate();
            // A script runs the lower end of a range, and may have no place for the other.
            Vec::from_iter(all.map(|(index, number)| {
                let (mut senses, is_a_label) =
                    (self.senses(number, unit, atoms), is_a_label(number, unit, atoms));
                senses.retain(|it| {
                    !is_a_label || number != Amount::ONE || !matches!(it, Sense::Time(_))
                });
                Written { senses, counts: !(is_converted || is_a_range && index > 0 || is_a_label) }
            }))
        };
        match figure {
            &Figure::Quantity(value, unit) => each(value, unit),
            &Figure::TwoWeights(value, unit) => each(value, Unit::Load(unit)),
            &Figure::Plurals(value) => {
                let mut all = each(value, Unit::None);
                all.iter_mut()
                    .zip(numbers(value))
                    .for_each(|(it, number)| it.senses.push(Sense::Time(number.thousandths())));
                all
            }
            &Figure::BothSides(sum) => {
                let one_side = Amount::at_most((sum.thousandths() / 2).into());
                vec![counted([sum, one_side].map(|it| self.senses(it, Unit::None, atoms)).concat())]
            }
            Figure::List(list) => {
                let exactly = |&it: &u32| Value::Exactly(Amount::at_most(u64::from(it) * 1000));
                list.entries.iter().flat_map(|it| each(exactly(it), list.unit)).collect()
            }
            Figure::Series(all, _) | Figure::Choice(all) => {
                all.iter().flat_map(|it| self.read(it, atoms)).collect()
            }
            Figure::Timer(timer) => {
                let Some(length) = timer.length() else { return Vec::new() };
                let mut all = self.times(length, length, atoms);
                // `35s` may be a weight in each hand.
                let digits = atoms
                    .written()
                    .strip_suffix(['s', 'S'])
                    .filter(|it| it.bytes().all(|it| it.is_ascii_digit()));
                let weight = digits.map(|_| {
                    self.senses(Amount::at_most(length.as_millis().into()), Unit::None, atoms)
                });
                all[0].senses.extend(
                    weight.into_iter().flatten().filter(|it| matches!(it, Sense::Load(..))),
                );
                all
            }
            &Figure::TwoTimes(each) => {
                vec![counted(vec![Sense::time(each), Sense::time(each.plus(each))])]
            }
            &Figure::TimeRange(least) => self.times(least, least, atoms),
            &Figure::Window(start, end) => self.times(start, end, atoms),
            Figure::Tempo(_) | Figure::Ordinal(_) | Figure::Date | Figure::Unread => {
                let tokens = Vec::from_iter(Lexer::new(atoms.written()));
                let mut own = Self::default();
                tokens.iter().for_each(|it| own.note(it.kind, None));
                let is_a_time =
                    tokens.iter().any(|it| matches!(it.kind, Seconds | Minutes | Colon));
                let unread = tokens.iter().filter(|it| it.kind == Number).map(|it| {
                    let mut senses =
                        own.senses(Amount::at_most(it.value.into()), Unit::None, atoms);
                    senses.extend(as_a_time(it.value).into_iter().filter(|_| is_a_time));
                    Written {
                        senses,
                        counts: matches!(figure, Figure::Unread | Figure::Tempo(_))
                            && !atoms.written().contains(':'),
                    }
                });
                unread.collect()
            }
        }
    }

    /// A time, a range of times or a window. Any may be a reading of the clock, which then gives
    /// the gap since the reading before.
    fn times(&mut self, start: Millis, end: Millis, atoms: Atoms<'_>) -> Vec<Written> {
        let is_a_reading = start != end || matches!(atoms.previous(), At | Rule | The);
        let gap = Sense::time(start.since(self.clock));
        let mut senses = vec![Sense::time(start), Sense::time(end), Sense::time(end.since(start))];
        if is_a_reading {
            self.clock = end;
            senses.extend((start == end).then_some(gap));
        }
        // `12 min` under an EMOM is twelve intervals.
        senses.push(Sense::Rounds(start.as_millis() / 60));
        let others =
            is_a_reading.then(|| Written { senses: vec![gap, Sense::time(end)], counts: false });
        [Written { senses, counts: end > Millis::ZERO }].into_iter().chain(others).collect()
    }

    fn senses(&self, number: Amount, unit: Unit, atoms: Atoms<'_>) -> Vec<Sense> {
        let (value, next) = (number.thousandths(), atoms.peek_at(1));
        let [seconds, minutes] = as_a_time(value);
        let length = |unit| Sense::length(number, unit);
        match unit {
            Unit::Reps => vec![Sense::Reps(value), Sense::Rounds(value)],
            Unit::Calories => vec![Sense::Calories(value)],
            Unit::Load(unit) => vec![Sense::Load(unit, value)],
            Unit::Length(unit) => vec![length(unit)],
            Unit::M => vec![length(LengthUnit::Meters), minutes],
            Unit::Prime => vec![length(LengthUnit::Feet), minutes],
            Unit::DoublePrime => vec![length(LengthUnit::Inches), seconds, minutes],
            Unit::None if matches!(next, Rounds | Sets | Times | Rft | Intervals) => {
                vec![Sense::Rounds(value)]
            }
            Unit::None => {
                let mut senses = vec![Sense::Reps(value), Sense::Rounds(value)];
                let counts_a_name =
                    matches!(next, Other | Drill) && !matches!(atoms.previous(), Amrap | Emom | At);
                if !counts_a_name {
                    senses.extend([seconds, minutes, Sense::Load(LoadUnit::Unstated, value)]);
                    senses.extend([LengthUnit::Inches, LengthUnit::Centimeters].map(length));
                }
                senses
                    .extend((value >= SHORTEST_BARE_DISTANCE).then(|| length(LengthUnit::Meters)));
                let may_be_in = |it: &&Unit| match it {
                    Unit::None | Unit::Reps => false,
                    Unit::Calories => true,
                    Unit::Length(LengthUnit::Yards) => value >= SHORTEST_BARE_DISTANCE,
                    _ => !counts_a_name,
                };
                senses.extend(
                    self.written
                        .iter()
                        .filter(may_be_in)
                        .flat_map(|&it| self.senses(number, it, atoms)),
                );
                senses
            }
        }
    }
}

/// One length of a pool, in thousandths.
const SHORTEST_BARE_DISTANCE: u32 = 25_000;

/// So many `thousandths` of seconds, and of minutes.
fn as_a_time(thousandths: u32) -> [Sense; 2] {
    [Sense::Time(thousandths), Sense::Time(thousandths.saturating_mul(60))]
}

/// Whether `number` asks for nothing, as in `A1`, `Min 2`, `Week 3`, `1RM` and `1 set`.
fn is_a_label(number: Amount, unit: Unit, atoms: Atoms<'_>) -> bool {
    let before = atoms.taken().last().map_or("", |it| atoms.written_as(it));
    let is_numbered = matches!(
        atoms.previous(),
        Minutes | Rounds | Sets | Intervals | Hash | Month | Weekday | Section | Limb
    ) || atoms.is_glued()
        && atoms.previous().is_word()
        && !["x", "e", "r", "@", "×"].iter().any(|it| before.eq_ignore_ascii_case(it))
        || ["day", "week", "part", "block", "station", "level", "option", "phase"]
            .iter()
            .any(|it| before.eq_ignore_ascii_case(it));
    let is_a_slot = atoms.previous() == Minutes
        && atoms.taken().iter().nth_back(1).is_none_or(|it| it.kind == LineEnd);
    let opens_work =
        !is_a_slot && matches!(atoms.peek_at(1), X | Rounds | Sets | Other | Drill | Rft);
    let opens_its_line = matches!(atoms.previous(), LineEnd | Pipe)
        && (matches!(atoms.peek_at(1), Pipe | Colon)
            || atoms.is_glued_at(1) && matches!(atoms.peek_at(2), Close | Dot));
    let is_once = number == Amount::ONE && matches!(atoms.peek_at(1), RepMax | X | Sets | Rounds);
    number == Amount::default()
        || unit == Unit::None && (is_numbered && !opens_work || opens_its_line || is_once)
}
