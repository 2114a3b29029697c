//! Makes a workout of the sections of an outline.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::ledger::Ledger;
use super::{conversions, remaining, riders, standards, tree};
use crate::english::atoms::Page;
use crate::english::claim::Claims;
use crate::english::clauses::{Clause, has};
use crate::english::outline::{Block, Node, Outline, Piece, Section, Standing};
use crate::lex::span::Span;
use crate::program::{Loop, Repeat, Statement, Workout};

/// The workout that `outline` stands for, and what became of each atom.
pub fn lower<'a>(page: &'a Page<'a>, Outline { sections, margin }: Outline) -> (Workout, Claims) {
    let mut ledger = Ledger::new(page, margin.remarks);
    ledger.claims.problems = margin.doubts;
    let end = Span::new(page.atoms.len()..page.atoms.len());
    let first = sections.iter().flat_map(Section::nodes).next().map_or(end, |it| it.place.span);
    let mut workout = Workout {
        title: ledger.title(first),
        conversions: conversions::find(page),
        ..Workout::default()
    };
    for mut section in sections {
        let standing = mem::take(&mut section.standing);
        let heading = section.heading.filter(|_| matches!(standing, Standing::Named(_)));
        let mut notes = heading.map(|it| ledger.notes_before(it.span)).unwrap_or_default();
        let mut statements = statements(section, &mut ledger);
        match (standing, workout.statements.last_mut()) {
            _ if statements.is_empty() => ledger.put_back(notes),
            // A `section` under a heading cannot be in another.
            (Standing::Named(section), _)
                if statements
                    .iter()
                    .any(|it| matches!(it, Statement::Loop(it) if it.section.is_some())) =>
            {
                statements[0].notes_mut().splice(..0, notes.into_iter().chain(section.label));
                workout.statements.append(&mut statements);
            }
            (Standing::Named(section), _) => {
                unwrap_group(section.label.as_deref(), &mut statements, &mut notes);
                workout
                    .statements
                    .push(Loop { notes, ..Loop::section(section, statements) }.into());
            }
            (Standing::GoesOn, Some(Statement::Loop(above))) if above.section.is_some() => {
                above.body.append(&mut statements)
            }
            _ => workout.statements.append(&mut statements),
        }
    }
    workout.notes = ledger.notes_before(end);
    (workout, ledger.claims)
}

fn statements(section: Section, ledger: &mut Ledger<'_>) -> Vec<Statement> {
    let planned = section.planned();
    let takes_the_rest = |it: &Node| {
        it.header().is_some_and(|it| has!(it, Clause::RemainingTime) && it.limit().is_none())
    };
    let mut is_on_the_clock = section.nodes().skip(1).any(takes_the_rest);
    let mut statements = Vec::new();
    // Where the workouts begin that only rests part, and that have no loads of their own below.
    let mut linked = 0;
    for Piece { nodes, standards, riders } in section.pieces {
        // Each group of sets has a load of its own.
        let carries = |it: &Block| it.is_english() && !has!(it.header, Clause::Groups);
        let carries = nodes
            .iter()
            .filter_map(Node::block)
            .map(carries)
            .max()
            .unwrap_or(section.heading.is_some());
        let mut steps = tree::outermost(nodes, planned, ledger);
        if let Some((step, clock)) = steps.remaining.zip(planned) {
            is_on_the_clock |=
                remaining::fill(step, clock, &mut steps.statements, &mut ledger.claims);
        }
        let names_equipment =
            !standards.is_empty() && standards.iter().all(|it| it.value.equipment.is_some());
        let is_linked =
            standards.is_empty() && matches!(steps.statements.last(), Some(Statement::Rest(_)));
        if names_equipment {
            steps.statements.splice(..0, statements.drain(linked..));
        }
        standards::apply(
            ledger.page,
            standards,
            carries,
            &mut steps.statements,
            &mut ledger.claims,
        );
        let start = statements.len();
        statements.append(&mut steps.statements);
        riders::apply(riders, &mut statements, start, &mut ledger.claims);
        linked = if is_linked { linked.min(statements.len()) } else { statements.len() };
    }
    match planned {
        Some(clock) if is_on_the_clock && !statements.is_empty() => {
            remaining::capped(clock, statements)
        }
        _ => statements,
    }
}

/// A heading over indented lines has made a group, whose `label` the section has now.
fn unwrap_group(label: Option<&str>, statements: &mut Vec<Statement>, notes: &mut Vec<String>) {
    let Statement::Loop(group) = &mut statements[0] else { return };
    if group.label.take_if(|it| Some(it.as_str()) == label).is_some() {
        notes.append(&mut group.notes);
        let body = mem::take(&mut group.body);
        if *group == Loop::new(Repeat::Once, Vec::new()) {
            statements.splice(..1, body);
        } else {
            group.body = body;
        }
    }
}
