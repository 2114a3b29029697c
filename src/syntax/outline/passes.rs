//! The order of the passes.

use alloc::vec::Vec;

use super::tree::{Margin, Outline};
use super::{attach, buy_in, doubts, entry, join, lookalikes, nest, sections, vague_steps};
use crate::syntax::atoms::Page;
use crate::syntax::clauses::Line;

pub fn outline(page: &Page<'_>, lines: Vec<Line>) -> Outline {
    let mut margin = Margin::default();
    let entries = entry::gather(page, lines, &mut margin);
    let entries = join::pairs(page, entries, &mut margin);
    let entries = lookalikes::sort_out(page, entries, &mut margin);
    let nodes = nest::nest(entries, &mut margin);
    let mut sections = sections::divide(nodes);
    sections.windows(2).for_each(|pair| doubts::between_sections(&pair[0], &pair[1], &mut margin));
    vague_steps::check(page, &sections, &mut margin);
    for section in &mut sections {
        doubts::in_section(page, section, &mut margin);
        for piece in &mut section.pieces {
            attach::modifiers(page, piece, &mut margin);
            buy_in::set_apart(&mut piece.nodes, &mut margin);
        }
    }
    Outline { sections, margin }
}
