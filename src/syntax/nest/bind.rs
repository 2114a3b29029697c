//! Gives loads that stand apart to the movements that take them.

use alloc::vec::Vec;

use crate::program::{LengthUnit, Movement, Statement};
use crate::syntax::diagnostic::{Problem, Span};
use crate::syntax::lexer::{self, Kind};
use crate::syntax::reader::Reader;
use crate::syntax::rules::loads::Prescription;
use crate::syntax::rules::prose::Wording;
use crate::syntax::rules::quantity::Amounted;
use crate::syntax::words::{self, Gear, Word};

/// Calls `visit` on each option of each movement in `statements`, at any depth.
pub(super) fn each_movement(statements: &mut [Statement], visit: &mut dyn FnMut(&mut Movement)) {
    for statement in statements {
        match statement {
            Statement::Work(work) => {
                for movement in &mut work.movements {
                    visit(movement);
                    movement.alternatives.iter_mut().for_each(&mut *visit);
                }
            }
            Statement::Loop(looped) => each_movement(&mut looped.body, visit),
            Statement::Rest(_) => {}
        }
    }
}

/// Binds the loads of one section, with a warning on each line that has one left over.
pub(super) fn loads(
    reader: &mut Reader<'_>,
    written: &[(Span, Prescription)],
    statements: &mut [Statement],
) {
    let mut unbound = |span: Span| reader.findings.push((span, Problem::UnboundLoad));
    let Some(paired) = pair_up(written) else {
        return written.iter().for_each(|&(span, _)| unbound(span));
    };
    // What names its movement goes first, then what names equipment, and the rest takes what is left.
    let vagueness =
        |it: &Prescription| u8::from(it.movements.is_empty()) * (1 + u8::from(it.gear.is_none()));
    for level in 0..3 {
        for (spans, load) in paired.iter().filter(|(_, it)| vagueness(it) == level) {
            let is_alike = |(_, other): &&(_, Prescription)| {
                is_load(other.amounted) == is_load(load.amounted)
                    && other.gear == load.gear
                    && vagueness(other) == level
            };
            let has_rival = level > 0 && paired.iter().filter(is_alike).count() > 1;
            if has_rival || !bind(load, reader.source, statements) {
                spans.iter().copied().for_each(&mut unbound);
            }
        }
    }
}

fn is_load(amounted: Amounted) -> bool {
    matches!(amounted, Amounted::Load(_))
}

/// Joins each entry of one division with the other's in the same position.
fn pair_up(written: &[(Span, Prescription)]) -> Option<Vec<([Span; 2], Prescription)>> {
    let first = written.iter().find_map(|(_, load)| load.division);
    let (earlier, later): (Vec<_>, Vec<_>) = written
        .iter()
        .filter(|(_, it)| it.division.is_some())
        .partition(|(_, it)| it.division == first);
    let is_alone = |(_, load): &&(Span, Prescription)| load.division.is_none() || later.is_empty();
    let alone =
        written.iter().filter(is_alone).map(|(span, load)| Some(([*span; 2], load.clone())));
    let pairs = earlier
        .iter()
        .zip(&later)
        .map(|((a, first), (b, second))| Some(([*a, *b], first.paired_with(second)?)));
    (later.is_empty() || later.len() == earlier.len()).then(|| pairs.chain(alone).collect())?
}

/// Gives `load` to its movements, and says whether it was clear which those are.
pub(super) fn bind(load: &Prescription, source: &str, statements: &mut [Statement]) -> bool {
    let mut names = Vec::new();
    each_movement(statements, &mut |movement| {
        names.push((!load.amounted.is_taken_in(movement)).then(|| Name::new(&movement.name)));
    });
    let Some(takers) = takers(load, source, &names) else { return false };
    let mut takes = takers.into_iter();
    each_movement(statements, &mut |movement| {
        if takes.next() == Some(true) {
            _ = load.amounted.put(movement);
        }
    });
    true
}

/// For each movement, whether it takes `load`. `None` stands for one that has its own.
fn takers(load: &Prescription, source: &str, names: &[Option<Name>]) -> Option<Vec<bool>> {
    let select = |test: &dyn Fn(&Name) -> bool| {
        let takers: Vec<bool> = names.iter().map(|name| name.as_ref().is_some_and(test)).collect();
        takers.contains(&true).then_some(takers)
    };
    match (load.amounted, load.gear) {
        _ if !load.movements.is_empty() => {
            let words = || load.movements.iter().map(|span| stem(&source[span.range()]));
            let (stances, moves): (Vec<_>, Vec<_>) = words().partition(|it| it.0 == Word::Rack);
            let matches = |name: &Name, word| {
                name.words.contains(word) && stances.iter().all(|it| name.words.contains(it))
            };
            let all_exist =
                moves.iter().all(|word| names.iter().flatten().any(|name| matches(name, word)));
            all_exist.then(|| select(&|name| moves.iter().any(|word| matches(name, word))))?
        }
        (Amounted::Height(height), gear) => {
            let is_short = matches!(height.unit, LengthUnit::Inches | LengthUnit::Centimeters);
            match gear.unwrap_or(if is_short { Gear::Box } else { Gear::Ball }) {
                Gear::Ball => {
                    select(&|name| name.wording.gear == Some(Gear::Ball) && !name.has(Gear::Box))
                }
                gear => select(&|name| name.has(gear)),
            }
        }
        (_, Some(gear)) => select(&|name| name.has(gear) && name.lifts()).or_else(|| {
            let suits_any_lift =
                matches!(gear, Gear::Barbell | Gear::Dumbbell | Gear::Kettlebell | Gear::Sandbag);
            suits_any_lift.then(|| select(&|name| name.lifts() && name.wording.gear.is_none()))?
        }),
        (_, None) => {
            let mut kinds =
                names.iter().flatten().filter(|name| name.lifts()).map(|name| name.wording.gear);
            let first = kinds.next()?;
            kinds.all(|gear| gear == first).then(|| select(&Name::lifts))?
        }
    }
}

/// A word, and its singular in lower case.
type Stem = (Word, Vec<u8>);

fn stem(word: &str) -> Stem {
    (words::look_up(word), words::singular(&word.as_bytes().to_ascii_lowercase()).to_vec())
}

struct Name {
    words: Vec<Stem>,
    wording: Wording,
}

impl Name {
    fn new(name: &str) -> Self {
        let tokens = lexer::lex(name);
        let words = tokens.iter().filter(|token| matches!(token.kind, Kind::Word(_)));
        Self {
            words: words
                .map(|token| stem(&name[token.start as usize..token.end as usize]))
                .collect(),
            wording: Wording::of(tokens.iter().map(|token| token.kind)),
        }
    }

    fn has(&self, gear: Gear) -> bool {
        self.words.iter().any(|(word, _)| *word == Word::Gear(gear))
    }

    /// The dumbbell of `burpees over the dumbbell` stays on the floor.
    fn lifts(&self) -> bool {
        let has = |text: &[u8]| self.words.iter().any(|(_, stem)| stem == text);
        let is_lifted =
            self.words.iter().any(|(word, _)| *word == Word::Move(words::Loading::Lift));
        self.wording.takes_a_load && (is_lifted || !has(b"burpee"))
    }
}
