//! Whether a step warms up, works, rests or cools down.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use rustyfit::profile::typedef::Intensity;

use super::bookend::Bookend;
use crate::program::Movement;
use crate::program::nodes::{Node, Nodes, Role};

/// The intensity of each work step, by its number in the program.
pub struct Intensities(Vec<Intensity>);

impl Intensities {
    pub fn of(nodes: &Nodes) -> Self {
        let mut all = vec![Intensity::ACTIVE; nodes.work().len()];
        // A loop lies before all that is in it, so the nearest label has the last word.
        for node in nodes.all().filter(|node| !node.work.is_empty()) {
            let labelled = node.header().and_then(|it| Bookend::of_heading(it.heading()?));
            let labelled = labelled.map(|bookend| match bookend {
                Bookend::WarmUp => Intensity::WARMUP,
                Bookend::CoolDown => Intensity::COOLDOWN,
            });
            if let Some(intensity) = labelled.or_else(|| node.movements().first().and_then(named)) {
                all[node.work.start as usize..node.work.end as usize].fill(intensity);
            }
        }
        Self(all)
    }

    pub fn of_work(&self, number: u32) -> Intensity {
        self.0[number as usize]
    }

    pub fn of_step(&self, step: &Node) -> Intensity {
        match step.work.clone().next() {
            Some(work) => self.of_work(work),
            None if step.is_rest() => Intensity::REST,
            None if step.role == Role::BreaksIn => Intensity::ACTIVE,
            None => Intensity::RECOVERY,
        }
    }
}

/// What a step calls itself: anywhere in its name, as `200m recovery jog` does, or at the start of
/// its note, as `1 mile run (cool down)` does.
fn named(movement: &Movement) -> Option<Intensity> {
    const WORDS: [(&str, Intensity); 4] = [
        ("warmup", Intensity::WARMUP),
        ("cooldown", Intensity::COOLDOWN),
        ("warmdown", Intensity::COOLDOWN),
        ("recover", Intensity::RECOVERY),
    ];
    let letters = |text: &str| text.matches(char::is_alphabetic).collect::<String>().to_lowercase();
    let (name, note) = (letters(&movement.name), letters(movement.note.as_deref().unwrap_or("")));
    WORDS.into_iter().find(|it| name.contains(it.0) || note.starts_with(it.0)).map(|it| it.1)
}
