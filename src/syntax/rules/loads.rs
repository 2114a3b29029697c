//! Loads on a line of their own: `Men: 95 lb.`, `♀ 14-lb. ball to 9 ft.`, `Rx: 95/65#`.

use alloc::vec::Vec;

use super::quantity::{self, Amounted};
use crate::program::{Division, Quantity, Value};
use crate::syntax::diagnostic::Span;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::{Gear, Word};

/// One load or height, and what is said of where it goes.
#[derive(Clone, Debug)]
pub struct Prescription {
    pub division: Option<Division>,
    pub amounted: Amounted,
    pub gear: Option<Gear>,
    /// The words that name movements.
    pub movements: Vec<Span>,
}

impl Prescription {
    /// One entry for both divisions, from the two that each have one.
    pub fn paired_with(&self, later: &Self) -> Option<Self> {
        let first =
            self.division.filter(|_| later.division.is_some_and(|it| Some(it) != self.division))?;
        let amounted = match (self.amounted, later.amounted) {
            (Amounted::Load(a), Amounted::Load(b)) => Amounted::Load(pair(first, a, b)?),
            (Amounted::Height(a), Amounted::Height(b)) => Amounted::Height(pair(first, a, b)?),
            _ => return None,
        };
        require(self.gear.zip(later.gear).is_none_or(|(a, b)| a == b))?;
        let movements = if self.movements.is_empty() { &later.movements } else { &self.movements };
        Some(Self {
            division: None,
            amounted,
            gear: self.gear.or(later.gear),
            movements: movements.clone(),
        })
    }
}

fn pair<U: PartialEq + Copy>(
    first: Division,
    a: Quantity<U>,
    b: Quantity<U>,
) -> Option<Quantity<U>> {
    match (a.amount, b.amount) {
        _ if a == b => Some(a),
        (Value::Exactly(x), Value::Exactly(y)) if a.unit == b.unit => {
            Some(Quantity::new(quantity::labelled_pair(first, x, y), a.unit))
        }
        _ => None,
    }
}

/// A whole line of loads. Anything that it cannot account for makes it prose.
pub fn loads(reader: &mut Reader<'_>) -> Option<Vec<Prescription>> {
    let mut line = LoadLine::default();
    while !reader.is_done() {
        if let Some(division) = reader.attempt(division_label) {
            line.label(division);
        } else if let Some(reading) = quantity::any(reader) {
            require(reading.others.is_empty())?;
            line.quantity(reading.first)?;
        } else {
            line.word(reader.peek(), reader.span(reader.at..reader.at + 1))?;
            reader.at += 1;
        }
    }
    // `Wall balls 20 lb` is a step, though it has only equipment and a load.
    let is_a_step = !line.is_labelled && line.found.iter().any(|it| it.gear == Some(Gear::Ball));
    (!line.found.is_empty() && !is_a_step && line.early_gear.is_none()).then_some(line.found)
}

#[derive(Default)]
struct LoadLine {
    found: Vec<Prescription>,
    division: Option<Division>,
    /// Equipment named before its load, as in `Dumbbell: 50/35 lb`.
    early_gear: Option<Gear>,
    /// A word such as `Men` or `Rx` has said that these are loads.
    is_labelled: bool,
    /// Words still describe the latest entry.
    is_open: bool,
}

impl LoadLine {
    fn label(&mut self, division: Division) {
        match self.found.last_mut() {
            // `95 lb (men), 65 lb (women)`
            Some(last) if last.division.is_none() => last.division = Some(division),
            _ => self.division = Some(division),
        }
        (self.is_labelled, self.is_open) = (true, false);
    }

    fn quantity(&mut self, amounted: Amounted) -> Option<()> {
        let latest = self.found.last().filter(|_| self.is_open);
        let mut gear = self.early_gear.take();
        let amounted = match (amounted, latest.map(|it| it.amounted)) {
            (Amounted::Load(second), Some(Amounted::Load(first)))
                if quantity::is_conversion(first, second) =>
            {
                return Some(());
            }
            (Amounted::Load(_), _) => amounted,
            (Amounted::Height(height) | Amounted::Length(height), _) => {
                require(self.is_labelled || gear.is_some() || !self.found.is_empty())?;
                // `20-lb. ball to 10 ft.`
                gear = gear.or(latest.and_then(|it| it.gear));
                Amounted::Height(height)
            }
            _ => return None,
        };
        self.found.push(Prescription {
            division: self.division,
            amounted,
            gear,
            movements: Vec::new(),
        });
        self.is_open = true;
        Some(())
    }

    fn word(&mut self, kind: Kind, span: Span) -> Option<()> {
        use Word::{A, And, Complete, For, Load, Manner, Move, On, Rack, Rx, The, To, Use};
        match (kind, self.found.last_mut().filter(|_| self.is_open)) {
            (Kind::Word(Word::Gear(gear)), Some(latest)) => latest.gear = Some(gear),
            (Kind::Word(Word::Gear(gear)), None) => self.early_gear = Some(gear),
            (Kind::Word(Move(_) | Rack), Some(latest)) if self.is_labelled => {
                latest.movements.push(span)
            }
            (Kind::Word(Rx | Use | Load), _) => self.is_labelled = true,
            (Kind::Comma, _) => self.is_open = false,
            (Kind::Word(Complete | A | The | To | And | For | On | Manner), _) => {}
            (Kind::Word(_) | Kind::Literal | Kind::Ellipsis | Kind::Number, _) => return None,
            _ => {}
        }
        Some(())
    }
}

/// `Men`, `Women's`, `♀`, `M`.
fn division_label(reader: &mut Reader<'_>) -> Option<Division> {
    // A labelled pair such as `♀65/♂95lb` is one value.
    require(!reader.sees(quantity::any))?;
    let is_men = reader.eat_any(&[Word::Men, Word::M]);
    require(is_men || reader.eat(Word::Women))?;
    _ = reader.need_glued(Kind::Prime).is_some() && reader.eat(Word::Seconds);
    Some(if is_men { Division::Men } else { Division::Women })
}
