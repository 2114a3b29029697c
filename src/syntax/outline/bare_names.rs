//! Steps with no amount. One passes in silence only where it is plainly something to do.

use super::tree::{Block, Margin, Node, NodeKind, Reach, Section};
use crate::syntax::clauses::{Exercise, Step};
use crate::syntax::problem::Problem;

/// What the headers around a list of steps say of it.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// A header, a slot or a label says how much to do, or that something is to be done.
    is_given_work: bool,
    /// It is marked as a list of steps: indented under a header, or on the line of one.
    is_marked: bool,
    /// It is under English, where lines that are no steps stand among those that are.
    is_english: bool,
    /// It is the body of a header.
    is_a_body: bool,
}

pub fn check(sections: &[Section], margin: &mut Margin) {
    let pieces = || sections.iter().flat_map(|section| &section.pieces);
    // One line can be nothing but the workout.
    let is_one_line =
        pieces().flat_map(|piece| &piece.nodes).take(2).map(|it| it.steps().len()).eq([1]);
    for section in sections {
        let is_english = section.heading.is_some();
        let setting =
            Setting { is_english, is_marked: is_one_line && !is_english, ..Setting::default() };
        section.pieces.iter().for_each(|piece| in_list(&piece.nodes, setting, margin));
    }
}

fn in_list(nodes: &[Node], setting: Setting, margin: &mut Margin) {
    let says_how_much = |node: &Node| match node.block() {
        Some(_) => !setting.is_marked,
        None => node.steps().iter().any(|step| !step.is_bare() && !step.is_rest()),
    };
    let is_lone = !setting.is_english
        && !setting.is_marked
        && nodes.iter().map(|it| it.steps().len()).sum::<usize>() == 1;
    let is_odd_one = is_lone || nodes.iter().any(says_how_much);
    for node in nodes {
        match &node.kind {
            NodeKind::Steps(steps) => {
                let is_given_work = setting.is_given_work || node.place.lead.is_some();
                for exercise in steps.iter().filter(|it| it.is_bare()).filter_map(Step::exercise) {
                    let problem =
                        problem(exercise, Setting { is_given_work, ..setting }, is_odd_one);
                    problem.into_iter().for_each(|problem| margin.doubt(exercise.span, problem));
                }
            }
            NodeKind::Slot(_, body) => {
                in_list(
                    body,
                    Setting { is_given_work: true, is_marked: body.len() == 1, ..setting },
                    margin,
                );
            }
            NodeKind::Block(block) => in_list(&block.body, within(block, setting), margin),
            NodeKind::Modifier(_) => {}
        }
    }
}

fn within(Block { header, reach, .. }: &Block, outer: Setting) -> Setting {
    let is_counted = header.count().is_some() && !header.is_emom();
    let (is_marked, is_english) = match reach {
        Reach::Inline => (header.is_compact() || header.gives_work(), !header.is_compact()),
        Reach::Indented => (true, !header.is_compact() && is_counted),
        Reach::Paragraph | Reach::Lasting => (false, true),
    };
    let is_given_work = outer.is_given_work || header.gives_work();
    Setting { is_given_work, is_marked, is_english, is_a_body: true }
}

/// `is_odd_one` says whether it is not one of a list of bare names.
fn problem(exercise: &Exercise, setting: Setting, is_odd_one: bool) -> Option<Problem> {
    let description = exercise.description;
    let stands_out = is_odd_one && !setting.is_given_work;
    if exercise.is_literal || exercise.name.is_empty() {
        None
    } else if !description.is_plain {
        let is_vouched_for = exercise.has_load() || (setting.is_marked && !stands_out);
        (!is_vouched_for).then_some(Problem::GuessedStep)
    } else if description.is_exact || exercise.has_load() {
        (stands_out && setting.is_english).then_some(Problem::NoAmount)
    } else {
        // `Brutal burpees`
        let is_in_doubt = stands_out || (setting.is_a_body && !setting.is_given_work);
        (is_in_doubt && (setting.is_english || !setting.is_marked)).then_some(Problem::NoAmount)
    }
}
