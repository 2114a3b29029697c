//! Loads on a line of their own: `Men: 95 lb.`, `♀ 14-lb. ball to 9 ft.`, `Men snatch 95 lb.`

use alloc::vec::Vec;
use core::mem;

use super::clause::Clause;
use super::field::{Field, Standard};
use crate::catalogue::{self, Equipment};
use crate::program::{Division, LengthUnit};
use crate::syntax::atoms::Atoms;
use crate::syntax::kind::Kind::{self, *};
use crate::syntax::reader::require;
use crate::syntax::span::Spanned;

/// More loads than this are a table, which no rule could bind.
const MOST_STANDARDS: usize = 24;

/// A whole line of loads and heights. Anything that it cannot account for makes it no such line.
pub fn standards(reader: &mut Atoms<'_>) -> Option<Vec<Spanned<Clause>>> {
    let mut fields =
        reader.rest().iter().filter_map(|atom| atom.figure()).map(Field::of).peekable();
    let may_be_one =
        |it| matches!(it, Some(Field::Load(_) | Field::Height(_) | Field::Distance(_)));
    require(fields.peek().is_some() && fields.all(may_be_one))?;
    let span = reader.span();
    let mut line = LoadLine::default();
    while !reader.is_done() {
        if let Some(division) = reader.attempt(division) {
            line.label(division);
        } else if reader.figure().is_some() {
            line.amount(reader.take(Field::of)?)?;
        } else if is_in_a_name(reader.peek()) {
            let start = *reader;
            reader.skip_while(is_in_a_name);
            line.words(reader.since(start))?;
        } else {
            line.mark(reader.bump()?.kind)?;
        }
    }
    require(!line.found.is_empty() && line.equipment.is_none() && line.movements.is_empty())?;
    Some(line.found.into_iter().map(|it| span.holding(Clause::Standard(it))).collect())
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

    fn amount(&mut self, field: Field) -> Option<()> {
        let latest = self.found.last().filter(|_| self.is_open);
        if latest.is_some_and(|it| it.field.converts_to(field)) {
            return Some(());
        }
        let mut equipment = self.equipment.take();
        let field = match field {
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
        self.found.push(Standard { field, division: self.division, equipment, movements });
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
            (Some(entry), _) => movements.push(description.is_plain.then_some(entry.id)?),
            (None, None) => require(words.kinds().all(|kind| kind == Manner))?,
        }
        Some(())
    }

    fn mark(&mut self, kind: Kind) -> Option<()> {
        match kind {
            Rx | Use | Load => self.is_labelled = true,
            Comma => self.is_open = false,
            Complete | A | The | To | And | For | On | At | With | Hash | Colon | Dash | Dot
            | Slash | Pipe | Open | Close | Symbol => {}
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
