//! The order of the passes.

use alloc::vec::Vec;

use super::entry::Entry;
use super::tree::{Margin, Node, Outline};
use super::{
    attach, benchmarks, buy_in, closing, doubts, entry, headings, interrupts, join, lifts, lists,
    lookalikes, nest, overviews, regroup, riders, rungs, sections, sides, stages, summaries, turns,
    vague_steps, windows,
};
use crate::english::atoms::Page;
use crate::english::clauses::Line;

pub fn outline(page: &Page<'_>, lines: Vec<Line>) -> Outline {
    let mut margin = Margin::default();
    let entries = entries(page, lines, &mut margin);
    let mut sections = sections::divide(page, tree(entries, &mut margin));
    sections::name(page, &mut sections, &mut margin);
    lists::settle(page, &mut sections);
    sections
        .windows(2)
        .for_each(|pair| doubts::between_sections(page, &pair[0], &pair[1], &mut margin));
    vague_steps::check(page, &sections, &mut margin);
    for section in &mut sections {
        doubts::in_section(page, section, &mut margin);

        for piece in &mut section.pieces {
            sides::double(page, &mut piece.nodes, sides::Context::default(), &mut margin);
            attach::modifiers(page, piece, &mut margin);
            interrupts::attach(&mut piece.nodes, &mut margin);
            closing::mark(&mut piece.nodes, &mut margin);
            buy_in::set_apart(&mut piece.nodes, &mut margin);
        }
    }
    riders::hand_out(page, &mut sections, &mut margin);
    Outline { sections, margin }
}

/// What each line says, once its neighbours have been taken into account.
fn entries(page: &Page<'_>, lines: Vec<Line>, margin: &mut Margin) -> Vec<Entry> {
    let entries = entry::gather(page, lines, margin);
    let mut entries = headings::find_planned(page, entries, margin);
    benchmarks::spell_out(page, &mut entries, margin);
    let entries = overviews::settle(page, entries, margin);
    let entries = join::pairs(page, entries, margin);
    let entries = summaries::drop(page, entries, margin);
    let entries = lifts::hand_on(page, entries);
    let entries = turns::supersets(entries, margin);
    let entries = turns::ladders(entries, margin);
    let entries = lookalikes::sort_out(page, entries, margin);
    let entries = stages::settle_caps(page, entries, margin);
    let mut entries = windows::set_apart(page, entries, margin);
    interrupts::find(&mut entries, margin);
    entries
}

fn tree(entries: Vec<Entry>, margin: &mut Margin) -> Vec<Node> {
    let mut nodes = nest::nest(entries, margin);
    rungs::convert(&mut nodes);
    regroup::recoveries(&mut nodes, false);
    stages::group(&mut nodes, margin);
    windows::group(&mut nodes, margin);
    regroup::lines_of_repeats(&mut nodes);
    regroup::lines_of_efforts(&mut nodes);
    regroup::sets_of_one_lift(nodes)
}
