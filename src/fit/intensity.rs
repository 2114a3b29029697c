//! Whether a step warms up, works, rests or cools down.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use rustyfit::profile::typedef::Intensity;

use crate::catalogue::Bookend;
use crate::program::nodes::{Node, Nodes, Role};
use crate::program::{Movement, Program};

/// The intensity of each work step, by its number in the program.
pub struct Intensities(Vec<Intensity>);

impl Intensities {
    pub fn of(program: &Program) -> Self {
        let nodes = program.nodes();
        let mut all = vec![Intensity::ACTIVE; nodes[Nodes::ROOT].work.len()];
        // A loop lies before all that is in it, so the nearest label has the last word.
        for node in nodes.all().filter(|node| !node.work.is_empty()) {
            let label = node.header().and_then(|it| it.heading());
            let bookend = label.and_then(Bookend::of_heading);
            if let Some(bookend) = bookend.or_else(|| node.movements().first().and_then(named)) {
                all[node.work.start as usize..node.work.end as usize].fill(match bookend {
                    Bookend::WarmUp => Intensity::WARMUP,
                    Bookend::CoolDown => Intensity::COOLDOWN,
                });
            }
        }
        Self(all)
    }

    pub fn of_step(&self, step: &Node) -> Intensity {
        match step.work.clone().next() {
            Some(work) => self.0[work as usize],
            None if step.is_rest() => Intensity::REST,
            None if step.role == Role::BreaksIn => Intensity::ACTIVE,
            None => Intensity::RECOVERY,
        }
    }
}

/// What a step such as `10:00 warm-up` or `1 mile run (cool down)` calls itself.
fn named(movement: &Movement) -> Option<Bookend> {
    [Some(&movement.name), movement.note.as_ref()].into_iter().flatten().find_map(|text| {
        let letters: String = text.matches(char::is_alphabetic).collect::<String>().to_lowercase();
        let says = |word: &str| letters.starts_with(word) || letters.ends_with(word);
        match says("warmup") {
            true => Some(Bookend::WarmUp),
            false => (says("cooldown") || says("warmdown")).then_some(Bookend::CoolDown),
        }
    })
}
