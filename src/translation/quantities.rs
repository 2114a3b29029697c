//! Reads each number of the source text, with every quantity that it might mean.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use crate::english::Atoms;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::lex::{Lexer, Token};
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
    /// The `2x` of a weight in each hand.
    TwoWeights,
    /// `1:2`, with the smaller number first.
    Ratio(u8, u8),
}

impl Sense {
    pub fn length(amount: Amount, unit: LengthUnit) -> Self {
        Self::Length(Distance::new(amount, unit).reach())
    }

    pub fn ratio(first: u8, second: u8) -> Self {
        Self::Ratio(first.min(second), first.max(second))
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

/// Reads the numbers of one text in order, since earlier ones bear on later ones.
#[derive(Default)]
pub struct NumberReader {
    /// The units that the text has anywhere, which a number with none may be in.
    units: Vec<Unit>,
    /// The latest reading of the workout clock.
    clock: Millis,
    /// The unit of the first weight of the line. A weight in another unit says the same again.
    weight: Option<LoadUnit>,
    /// The number of the latest numbered line, in thousandths.
    numbered: u32,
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

impl NumberReader {
    /// Notes the unit that `kind` is, or that `figure` has.
    pub fn note_unit(&mut self, kind: Kind, figure: Option<&Figure>) {
        let unit = match (kind, figure.map(Figure::first)) {
            (_, Some(Figure::Quantity(_, unit))) => *unit,
            (_, Some(Figure::List(list))) => list.unit,
            (_, Some(&Figure::TwoWeights(_, unit))) | (Weight(unit), _) => Unit::Load(unit),
            (Percent, _) => Unit::Load(LoadUnit::Percent),
            (Length(unit), _) => Unit::Length(unit),
            (Calories, _) => Unit::Calories,
            _ => return,
        };
        if !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }

    pub fn begin_line(&mut self) {
        self.weight = None;
    }

    /// The numbers of `figure`, which is the next of `atoms`.
    pub fn read(&mut self, figure: &Figure, atoms: Atoms<'_>) -> Vec<Written> {
        let counted = |senses| vec![Written { senses, counts: true }];
        if let Some(ratio) = ratio(atoms) {
            return counted(vec![ratio]);
        } else if atoms.at() > 1
            && ratio(atoms.of(Span::new(atoms.at() - 2..atoms.at() + 1))).is_some()
        {
            return Vec::new();
        }
        match *figure {
            Figure::Quantity(value, unit) => self.value(value, unit, atoms),
            Figure::TwoWeights(value, unit) => {
                let weights = self.value(value, Unit::Load(unit), atoms);
                let two = Written {
                    senses: vec![Sense::TwoWeights],
                    counts: weights.iter().any(|it| it.counts),
                };
                weights.into_iter().chain([two]).collect()
            }
            Figure::Plurals(value) => {
                numbers(value).into_iter().flat_map(|it| counted(self.plural(it, atoms))).collect()
            }
            Figure::BothSides(sum) => {
                let one_side = Amount::at_most((sum.thousandths() / 2).into());
                counted([sum, one_side].map(|it| self.senses(it, Unit::None, atoms)).concat())
            }
            Figure::List(ref list) => {
                let exactly = |&it: &u32| Value::Exactly(Amount::at_most(u64::from(it) * 1000));
                // A list such as `1/8/24` that opens a line is a date, unless its steps are even.
                let is_a_date = list.is_slashed
                    && matches!(atoms.previous(), LineEnd | Pipe)
                    && matches!(list.entries[..], [a @ ..=31, b @ ..=31, year @ 20..=39] if a + year != 2 * b);
                let all =
                    list.entries.iter().flat_map(|it| self.value(exactly(it), list.unit, atoms));
                all.map(|it| Written { counts: it.counts && !is_a_date, ..it }).collect()
            }
            Figure::Series(ref all, _) | Figure::Choice(ref all) => {
                all.iter().flat_map(|it| self.read(it, atoms)).collect()
            }

            Figure::Timer(timer) => match timer.length() {
                Some(length)
                    if atoms.written().trim_start_matches(|c: char| c.is_ascii_digit()) == "s" =>
                {
                    counted(self.plural(Amount::at_most(length.as_millis().into()), atoms))
                }
                length => length.into_iter().flat_map(|it| self.times(it, it, atoms)).collect(),
            },
            Figure::TwoTimes(each) => {
                counted(vec![Sense::time(each), Sense::time(each.plus(each))])
            }
            Figure::TimeRange(least) => self.times(least, least, atoms),
            Figure::Window(start, end) => self.times(start, end, atoms),
            // `3-1-1-0` and `3110` are one tempo.
            Figure::Tempo(ref code) if !code.contains(char::is_alphabetic) => {
                let digits: u64 = code.parse().unwrap_or(0);
                counted(self.bare(Amount::at_most(digits * 1000), atoms))
            }
            Figure::Tempo(_) | Figure::Unread => self.digits(atoms, !atoms.written().contains(':')),
            Figure::Ordinal(_) | Figure::Date => self.digits(atoms, false),
        }
    }

    fn value(&mut self, value: Value<Amount>, unit: Unit, atoms: Atoms<'_>) -> Vec<Written> {
        let is_converted = matches!(unit, Unit::Load(it) if it.is_a_weight() && *self.weight.get_or_insert(it) != it);
        let written = |(index, number): (usize, Amount)| match unit == Unit::None
            && self.is_a_label(number, atoms)
        {
            // `Set 3` may be the last of three.
            true => Written { senses: vec![Sense::Rounds(number.thousandths())], counts: false },
            // A script may have no place for the upper end of a range, `1 x` or `the two sets`.
            false => Written {
                senses: self.senses(number, unit, atoms),
                counts: !(is_converted
                    || index > 0 && matches!(value, Value::Range(..))
                    || number == Amount::ONE && (atoms.peek_at(1) == X || atoms.next_is("one"))
                    || atoms.previous() == The && unit == Unit::None),
            },
        };
        numbers(value)
            .into_iter()
            .enumerate()
            .filter(|it| it.1.thousandths() > 0)
            .map(written)
            .collect()
    }

    /// `35s` is seconds, or a weight in each hand.
    fn plural(&self, number: Amount, atoms: Atoms<'_>) -> Vec<Sense> {
        let loads = self
            .senses(number, Unit::None, atoms)
            .into_iter()
            .filter(|it| matches!(it, Sense::Load(..)));
        loads.chain([Sense::Time(number.thousandths())]).collect()
    }

    /// Each run of digits in a figure that makes no one value, such as `40/20 sec`.
    fn digits(&self, atoms: Atoms<'_>, counts: bool) -> Vec<Written> {
        let tokens = Lexer::new(atoms.written()).filter(|it| it.kind == Number && it.value > 0);
        let written = |it: Token| {
            let mut senses = self.senses(Amount::at_most(it.value.into()), Unit::None, atoms);
            senses.extend(as_a_time(it.value));
            Written { senses, counts }
        };
        tokens.map(written).collect()
    }

    /// A time, a range of times or a window. A reading of the clock also gives the gap since the
    /// reading before.
    fn times(&mut self, start: Millis, end: Millis, atoms: Atoms<'_>) -> Vec<Written> {
        let is_a_reading = start != end || matches!(atoms.previous(), At | Rule | The);
        let gap = if is_a_reading {
            start.since(mem::replace(&mut self.clock, end))
        } else {
            Millis::ZERO
        };
        let senses = |all: &[Millis]| {
            Vec::from_iter(all.iter().filter(|it| **it > Millis::ZERO).map(|&it| Sense::time(it)))
        };
        let own = senses(&[start, end, if start == end { gap } else { end.since(start) }]);

        let second = is_a_reading.then(|| Written { senses: senses(&[gap, end]), counts: false });
        [Written { senses: own, counts: end > Millis::ZERO }].into_iter().chain(second).collect()
    }

    fn senses(&self, number: Amount, unit: Unit, atoms: Atoms<'_>) -> Vec<Sense> {
        let value = number.thousandths();
        let [seconds, minutes] = as_a_time(value);
        let length = |unit| Sense::length(number, unit);
        match unit {
            // A ladder of reps gives an erg its calories.
            Unit::Reps if matches!(atoms.figure(), Some(Figure::List(_))) => {
                vec![Sense::Reps(value), Sense::Calories(value)]
            }
            Unit::Reps => vec![Sense::Reps(value), Sense::Rounds(value)],
            Unit::Calories => vec![Sense::Calories(value)],
            Unit::Load(unit) => vec![Sense::Load(unit, value)],
            Unit::Length(unit) => vec![length(unit)],
            // Runners write `2M` for two miles.
            Unit::M if atoms.written().ends_with('M') && value < SHORTEST_BARE_DISTANCE => {
                vec![length(LengthUnit::Meters), length(LengthUnit::Miles), minutes]
            }
            // Much of the world writes `1.000 m` for a thousand.
            Unit::M if matches!(atoms.written().as_bytes(), [_, b'.', _, _, b'0', ..]) => {
                vec![Sense::length(Amount::at_most(u64::from(value) * 1000), LengthUnit::Meters)]
            }
            Unit::M => vec![length(LengthUnit::Meters), minutes],
            Unit::Prime => vec![length(LengthUnit::Feet), minutes],
            // The mark may also close a quotation.
            Unit::DoublePrime => vec![
                length(LengthUnit::Inches),
                seconds,
                minutes,
                Sense::Load(LoadUnit::Unstated, value),
            ],
            Unit::None if matches!(atoms.peek_at(1), Rounds | Sets | Times | Rft | Intervals) => {
                vec![Sense::Rounds(value)]
            }
            Unit::None
                if matches!(atoms.previous(), Amrap | Cap | Emom)
                    && !atoms.peek_at(1).is_in_a_name()
                    && atoms.figure().is_some_and(|it| it.count().is_some()) =>
            {
                vec![minutes]
            }
            Unit::None if opens_with(atoms.skipping(1).written(), &["sek", "seg", "сек", "秒"]) =>
            {
                vec![seconds]
            }
            Unit::None if opens_with(atoms.skipping(1).written(), &["minut", "мин", "分"]) => {
                vec![minutes]
            }
            Unit::None => self.bare(number, atoms),
        }
    }

    /// What a number with no unit may be. Before a name, it is no time, load or height.
    fn bare(&self, number: Amount, atoms: Atoms<'_>) -> Vec<Sense> {
        let (value, before, mut senses) = (number.thousandths(), atoms.previous(), Vec::new());
        let is_of_a_name = matches!(atoms.peek_at(1), Other | Drill)
            && !matches!(before, Amrap | Emom | At)
            && !matches!(atoms.figure(), Some(Figure::Quantity(Value::Pair { .. }, _)));
        if before != At {
            senses.extend([Sense::Reps(value), Sense::Rounds(value)]);
        }
        if !is_of_a_name {
            let is_in_sets = atoms.peek_at(1) == X
                || matches!(atoms.figure(), Some(Figure::List(_)))
                || before == X
                    && atoms.taken().iter().nth_back(1).is_some_and(|it| it.kind == Number);
            // `3 x 30` may be seconds, and never minutes.
            senses.extend(as_a_time(value).into_iter().take(if is_in_sets { 1 } else { 2 }));
            senses.push(Sense::Load(LoadUnit::Unstated, value));
            senses.extend(
                [LengthUnit::Inches, LengthUnit::Centimeters].map(|it| Sense::length(number, it)),
            );
        }
        let may_be_in = |it: &&Unit| match it {
            Unit::Calories => true,
            Unit::Length(LengthUnit::Meters | LengthUnit::Yards) => value >= SHORTEST_BARE_DISTANCE,
            Unit::Load(_) | Unit::Length(LengthUnit::Feet) | Unit::Prime => !is_of_a_name,
            _ => false,
        };
        let units = self.units.iter().chain(&[Unit::Length(LengthUnit::Meters)]).filter(may_be_in);
        senses.extend(units.flat_map(|&it| self.senses(number, it, atoms)));
        senses
    }

    /// Whether `number` asks for nothing, as in `A1`, `Min 2`, `Week 3`, `1RM` and `1 set`.
    fn is_a_label(&mut self, number: Amount, atoms: Atoms<'_>) -> bool {
        let (value, before, next) = (number.thousandths(), atoms.previous(), atoms.peek_at(1));
        let is_marked = matches!(next, Pipe | Colon | Dash)
            || atoms.is_glued_at(1) && matches!(atoms.peek_at(2), Close | Dot | Dash);
        let is_next_in_a_list =
            value == 1000 || value == self.numbered || value == self.numbered + 1000;
        if matches!(before, LineEnd | Pipe) && is_marked && is_next_in_a_list {
            self.numbered = value;
            return true;
        }
        let follows = |words| {
            atoms.at() > 0 && atoms.of(Span::new(atoms.at() - 1..atoms.at())).is_one_of(words)
        };
        let is_numbered = matches!(
            before,
            Minutes | Rounds | Sets | Intervals | Hash | Month | Weekday | Section | Limb
        ) || atoms.is_glued() && matches!(before, Other | A) && !follows("x|e|r")
            || follows("day|week|part|block|station|level|option|phase|weight");
        let is_a_slot = before == Minutes
            && atoms.taken().iter().nth_back(1).is_none_or(|it| it.kind == LineEnd);
        is_a_slot
            || is_numbered && !matches!(next, X | Rounds | Sets | Rft | At) && !next.is_in_a_name()
            || value == 1000 && matches!(next, RepMax | Sets | Rounds)
            || value == 2000 && next == X && matches!(before, Open | At)
            || before == LineEnd
                && matches!(next, Dash | Colon | LineEnd)
                && atoms.figure().is_some_and(Figure::may_be_a_date)
                && atoms.at() == 0
            || next == Team && value <= 4000 && atoms.is_glued_at(1)
            || atoms.skipping(1).is_one_of("years")
    }
}

/// One length of a pool, in thousandths.
const SHORTEST_BARE_DISTANCE: u32 = 25_000;

/// The ratio that `atoms` open with, as in `Rest 1:2`.
fn ratio(mut atoms: Atoms<'_>) -> Option<Sense> {
    let length = if atoms.peek_at(1) == Colon && atoms.written().len() == 1 { 3 } else { 1 };
    let &[first @ b'1'..=b'9', b':', second @ b'1'..=b'9'] = atoms.take(length).source().as_bytes()
    else {
        return None;
    };
    Some(Sense::ratio(first - b'0', second - b'0'))
}

/// Whether `word`, which is of a language that the reader does not know, opens as one of `units` does.
fn opens_with(word: &str, units: &[&str]) -> bool {
    units.iter().any(|it| word.get(..it.len()).is_some_and(|own| own.eq_ignore_ascii_case(it)))
}

/// So many `thousandths` of seconds, and of minutes.
fn as_a_time(thousandths: u32) -> [Sense; 2] {
    [Sense::Time(thousandths), Sense::Time(thousandths.saturating_mul(60))]
}
