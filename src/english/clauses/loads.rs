//! Loads on a line of their own: `Men: 95 lb.`, `♀ 14-lb. ball to 9 ft.`, `Men snatch 95 lb.`

use alloc::vec::Vec;
use core::mem;
use core::ops::RangeInclusive;

use super::clause::Clause;
use super::detail::{Detail, Series};
use super::field::Field;
use super::standard::Standard;
use super::unitless;
use crate::catalogue::{self, Equipment};
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Joint, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Amount, Division, LengthUnit, LoadUnit, Quantity, Value};

/// More loads than this are a table, which no rule could bind.
const MOST_STANDARDS: usize = 24;

/// No more atoms than this follow a level's label or make a line of loads. So a row of labels,
/// each of which looks at all that follows it, stays linear.
pub const LONGEST_LINE: usize = 8 * MOST_STANDARDS;

/// A whole line of loads and heights. Anything that it cannot account for makes it no such line.
pub fn standards(reader: &mut Atoms<'_>) -> Option<Vec<Spanned<Clause>>> {
    line(reader, false)
}

/// Like `standards`, after a label that has said that they are loads.
pub fn labelled_standards(reader: &mut Atoms<'_>) -> Option<Vec<Spanned<Clause>>> {
    line(reader, true)
}

fn line(reader: &mut Atoms<'_>, is_labelled: bool) -> Option<Vec<Spanned<Clause>>> {
    require(reader.rest().len() <= LONGEST_LINE)?;
    let is_a_load =
        |it: &Figure| !matches!(Field::of(it.first()), Some(Field::Timer(_) | Field::Calories(_)));
    let mut figures = reader.rest().iter().filter_map(|atom| atom.figure()).peekable();
    require(figures.peek().is_some() && figures.all(is_a_load))?;
    require(!reader.sees(|it| require(it.eat_all(&[For, Load]))))?;
    let span = reader.span();
    let rounds = reader.attempt(rounds);
    let implements = reader.attempt(only_weights);
    let mut line = LoadLine {
        is_labelled: is_labelled || rounds.is_some() || implements.is_some(),
        ..LoadLine::default()
    };
    while !reader.is_done() {
        if let Some(division) = reader.attempt(division) {
            line.label(division);
        } else if reader.figure().is_some() {
            let is_expected = line.is_labelled
                || line.equipment.is_some()
                || matches!(reader.previous(), At | Hash);
            // `Men: 15 thrusters` is work.
            let is_counted = reader.figure().is_some_and(|it| it.count().is_some())
                && (is_in_a_name(reader.peek_at(1)) || reader.peek_at(1) == At);
            let load = reader
                .attempt(two_loads)
                .or_else(|| reader.attempt(|it| Standard::load(it, is_expected && !is_counted)));
            line.amount(load.or_else(|| reader.take(Field::of).map(Standard::new))?)?;
        } else if reader.eat_word("percentages")
            || reader.eat_word("across")
            || reader.eat_word("standard")
            || reader.eat_word("throughout")
        {
            line.is_labelled = true;
        } else if is_in_a_name(reader.peek()) {
            let start = *reader;
            reader.skip_while(is_in_a_name);
            line.words(reader.since(start))?;
        } else {
            line.mark(reader.bump()?.kind)?;
        }
    }
    require(!line.found.is_empty() && line.equipment.is_none() && line.movements.is_empty())?;
    if let (Some(implements), [only]) = (implements, &mut line.found[..]) {
        only.is_for_every_lift = true;
        only.details
            .extend((implements == 2 && only.details.is_empty()).then_some(Detail::TwoImplements));
    }
    let clause = |it| span.holding(Clause::Standard(Standard { rounds: rounds.clone(), ..it }));
    Some(line.found.into_iter().map(clause).collect())
}

/// Whether the `then` that comes next stands between two loads of a line that `start`s with one.
pub fn goes_on(start: Atoms<'_>, mut then: Atoms<'_>) -> bool {
    let load = |it: &mut Atoms<'_>| {
        Standard::load(it, false).filter(|_| matches!(it.peek(), Comma | Then | Dot | LineEnd))
    };
    then.bump();
    start.sees(load) && then.sees(load)
}

/// `65, 95 lb`, which is too short to be a list by itself.
fn two_loads(reader: &mut Atoms<'_>) -> Option<Standard> {
    let first = Amount::new(reader.count()?.into())?;
    reader.need(Comma)?;
    let second @ Field::Load(load) = reader.take(Field::of)? else { return None };
    let entries = Vec::from([Field::Load(Quantity::new(first.into(), load.unit)), second]);
    Series::new(entries, Joint::DashOrComma).map(Standard::of)
}

/// `Use a single`, `Use one pair of`, with how many weights that is.
fn only_weights(reader: &mut Atoms<'_>) -> Option<u32> {
    reader.need(Use)?;
    require(reader.eat(A) || reader.count() == Some(1))?;
    match reader.eat_word("pair") {
        true => reader.need(Of).map(|()| 2),
        false => (reader.eat_word("single") || reader.previous() == Number).then_some(1),
    }
}

/// `Round 3`, `Rounds 1-2`, `Sets 4 & 5`, `R2`
fn rounds(reader: &mut Atoms<'_>) -> Option<RangeInclusive<u32>> {
    require(reader.eat_any(&[Rounds, Sets]) || (reader.is_glued_at(1) && reader.eat_word("r")))?;
    let (first, last) = reader.take(|figure| match *figure {
        Figure::Quantity(Value::Range(first, last), Unit::None) => first.whole().zip(last.whole()),
        _ => figure.count().map(|it| (it, it)),
    })?;
    let next = reader.attempt(|it| {
        it.need_any(&[And, Plus]).and_then(|()| it.count()).filter(|&it| it == last + 1)
    });
    require(last <= MOST_STANDARDS as u32)?;
    Some(first..=next.unwrap_or(last))
}

fn is_in_a_name(kind: Kind) -> bool {
    matches!(kind, Other | Common | Manner)
}

#[derive(Default)]
struct LoadLine {
    found: Vec<Standard>,
    division: Option<Division>,
    /// What is named before its load, as in `Dumbbell: 50/35 lb`.
    equipment: Option<Equipment>,
    movements: Vec<&'static str>,
    /// A word such as `Men` or `Rx` has said that these are loads.
    is_labelled: bool,
    /// Words still describe the latest standard.
    is_open: bool,
}

impl LoadLine {
    fn label(&mut self, division: Division) {
        let unlabelled = self.found.iter_mut().rev().take_while(|it| it.division.is_none());
        // In `95 lb (men), 65 lb (women)`, each label follows its load.
        if unlabelled.map(|it| it.division = Some(division)).count() == 0 {
            self.division = Some(division);
        }
        (self.is_labelled, self.is_open) = (true, false);
    }

    fn amount(&mut self, standard: Standard) -> Option<()> {
        let field = standard.field;
        let latest = self.found.last().filter(|_| self.is_open);
        if latest.is_some_and(|it| it.field.converts_to(field)) {
            return Some(());
        }
        let mut equipment = self.equipment.take();
        let field = match field {
            // `Box: 24/20`
            Field::Load(load)
                if load.unit == LoadUnit::Unstated && equipment == Some(Equipment::Box) =>
            {
                unitless::box_height(load.amount)?
            }
            Field::Load(_) => field,
            Field::Height(height) | Field::Distance(height) => {
                let is_high = matches!(field, Field::Height(_)) || height.unit == LengthUnit::Feet;
                let is_raised =
                    equipment.is_some_and(|it| matches!(it, Equipment::Box | Equipment::Rope));
                require(is_high && (self.is_labelled || is_raised || !self.found.is_empty()))?;
                // `20-lb. ball to 10 ft.`
                equipment = equipment
                    .or(latest.and_then(|it| it.equipment).filter(|&it| it == Equipment::Ball));
                Field::Height(height)
            }
            _ => return None,
        };
        let movements = mem::take(&mut self.movements);
        self.found.push(Standard {
            field,
            division: self.division,
            equipment,
            movements,
            ..standard
        });
        self.is_open = true;
        require(self.found.len() <= MOST_STANDARDS)
    }

    fn words(&mut self, words: Atoms<'_>) -> Option<()> {
        let description = catalogue::describe(&words.name());
        let (equipment, movements) = match self.found.last_mut().filter(|_| self.is_open) {
            Some(latest) => (&mut latest.equipment, &mut latest.movements),
            None => (&mut self.equipment, &mut self.movements),
        };
        match (description.entry, description.named_equipment) {
            // With no label, `Wall balls 20 lb` is a step.
            (Some(_), _) if !self.is_labelled => return None,
            (None, Some(Equipment::Bar)) => *equipment = Some(Equipment::Barbell),
            (None, Some(named)) | (Some(_), Some(named @ Equipment::Ball)) => {
                require(words.rest().len() <= 3)?;
                *equipment = Some(named);
            }
            (Some(entry), _) => movements.push(description.is_plain.then_some(entry.id())?),
            (None, None) => require(words.kinds().all(|kind| kind == Manner))?,
        }
        Some(())
    }

    fn mark(&mut self, kind: Kind) -> Option<()> {
        match kind {
            Rx | Use | Load => self.is_labelled = true,
            Comma | Then => self.is_open = false,
            Complete | A | The | To | And | For | On | At | With | Hash | Colon | Dash | Dot
            | Slash | Pipe | Open | Close | Symbol | Arrow => {}
            _ => return None,
        }
        Some(())
    }
}

/// `Men`, `♀`, `M`, `W`.
fn division(reader: &mut Atoms<'_>) -> Option<Division> {
    if reader.eat_any(&[Men, M]) {
        Some(Division::Men)
    } else {
        (reader.eat(Women) || reader.eat_word("w") || reader.eat_word("f"))
            .then_some(Division::Women)
    }
}
