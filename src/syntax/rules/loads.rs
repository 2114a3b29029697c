//! Loads on a line of their own: `Men: 95 lb.`, `♀ 14-lb. ball to 9 ft.`, `Rx: 95/65#`.

use alloc::vec::Vec;

use super::quantity::{self, Amounted};
use crate::program::Division;
use crate::syntax::diagnostic::Span;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::Reader;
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

/// A whole line of loads. Anything that it cannot account for makes it prose.
pub fn loads(reader: &mut Reader<'_>) -> Option<Vec<Prescription>> {
    reader.attempt(|reader| {
        let mut found: Vec<Prescription> = Vec::new();
        let mut division = None;
        // Equipment may be named before its load, as in `Dumbbell: 50/35 lb`.
        let mut early_gear = None;
        let mut is_labelled = false;
        // Whether words still describe the latest entry.
        let mut is_open = false;
        while !reader.is_done() {
            if let Some(label) = reader.attempt(division_label) {
                match found.last_mut() {
                    // `95 lb (men), 65 lb (women)`
                    Some(last) if last.division.is_none() => last.division = Some(label),
                    _ => division = Some(label),
                }
                (is_labelled, is_open) = (true, false);
            } else if let Some(reading) = quantity::any(reader) {
                reading.others.is_empty().then_some(())?;
                let latest = found.last().filter(|_| is_open);
                let gear = early_gear.take();
                let (amounted, gear) = match (reading.first, latest.map(|it| it.amounted)) {
                    (Amounted::Load(second), Some(Amounted::Load(first)))
                        if quantity::is_conversion(first, second) =>
                    {
                        continue;
                    }
                    (load @ Amounted::Load(_), _) => (load, gear),
                    (Amounted::Height(height) | Amounted::Length(height), _)
                        if !found.is_empty() || is_labelled || gear.is_some() =>
                    {
                        (Amounted::Height(height), gear.or(latest.and_then(|it| it.gear)))
                    }
                    _ => return None,
                };
                found.push(Prescription { division, amounted, gear, movements: Vec::new() });
                is_open = true;
            } else {
                let (kind, span) = (reader.peek(), reader.span(reader.at..reader.at + 1));
                reader.at += 1;
                match (kind, found.last_mut().filter(|_| is_open)) {
                    (Kind::Word(Word::Gear(gear)), Some(latest)) => latest.gear = Some(gear),
                    (Kind::Word(Word::Gear(gear)), None) => early_gear = Some(gear),
                    (Kind::Word(Word::Move(_) | Word::Rack), Some(latest)) if is_labelled => {
                        latest.movements.push(span)
                    }
                    (Kind::Word(Word::Rx | Word::Use | Word::Load), _) => is_labelled = true,
                    (Kind::Comma, _) => is_open = false,
                    (
                        Kind::Word(
                            Word::Complete
                            | Word::A
                            | Word::The
                            | Word::To
                            | Word::And
                            | Word::For
                            | Word::On
                            | Word::Manner,
                        ),
                        _,
                    ) => {}
                    (Kind::Word(_) | Kind::Literal | Kind::Pipe | Kind::Ellipsis, _)
                        if kind != Kind::Pipe =>
                    {
                        return None;
                    }
                    _ => {}
                }
            }
        }
        // `Wall balls 20 lb` is a step, though it has only equipment and a load.
        let names_a_step = !is_labelled && found.iter().any(|it| it.gear == Some(Gear::Ball));
        (!found.is_empty() && !names_a_step && early_gear.is_none()).then_some(found)
    })
}

/// `Men`, `Women's`, `♀`, `M`.
fn division_label(reader: &mut Reader<'_>) -> Option<Division> {
    // A labelled pair such as `♀65/♂95lb` is one value.
    (!reader.sees(quantity::any)).then_some(())?;
    let is_men = reader.eat_any(&[Word::Men, Word::M]);
    (is_men || reader.eat(Word::Women)).then_some(())?;
    _ = reader.need_glued(Kind::Prime).is_some() && reader.eat(Word::Seconds);
    Some(if is_men { Division::Men } else { Division::Women })
}
