//! Makes a workout of the sections of an outline.

use alloc::vec::Vec;

use super::header::Around;
use super::{blocks, conversions};
use crate::english::ledger::{Claim, Ledger};
use crate::english::outline;
use crate::english::page::Atoms;
use crate::english::phrasing::{Says, pattern};
use crate::english::tree::{self, AMRAPS, GOALS, Node};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Conversion, Loop, Section, Statement, Workout};
use crate::reading::checks::RunLength;

/// The workout of `sections`, whose text spells out some `conversions`.
pub fn lower(
    ledger: &mut Ledger<'_>,
    sections: Vec<outline::Section>,
    conversions: Vec<Conversion>,
) -> Workout {
    let mut workout = Workout {
        conversions: conversions::find(ledger.page.read(ledger.whole), conversions),
        ..Workout::default()
    };
    let is_alone = sections.len() == 1;
    let mut run = RunLength::default();
    for (index, section) in sections.into_iter().enumerate() {
        let planned = section.planned();
        let outline::Section { heading, mut root, .. } = section;
        if heading.as_ref().is_some_and(|it| is_alone && !it.is_firm) {
            ledger.note(root.span);
        }
        if let Some(heading) = heading.as_ref().filter(|it| it.strict.is_none()) {
            score_as_tagged(ledger.page.read(heading.label), &mut root.body);
        }
        let heading = heading.filter(|it| !is_alone || it.is_firm);
        if index == 0 {
            let first = if heading.is_some() { root.span } else { first_span(&root.body) };
            let page = ledger.page;
            let is_a_title = |span: Span| {
                !matches!(
                    page.read(span).peek(),
                    Kind::Comment | Kind::OpenNote | Kind::OpenBrace | Kind::Rule
                )
            };
            workout.title =
                ledger.note_before(first, is_a_title).map(|it| it.value).or(ledger.classic.take());
        }
        let notes = heading.as_ref().map(|_| ledger.notes_before(root.span)).unwrap_or_default();
        let is_on_the_clock = planned.is_some() && takes_the_rest(&root.body);
        if let Some(planned) = planned.filter(|_| is_on_the_clock) {
            let nodes = core::mem::take(&mut root.body);
            root.body.push(Node::Block(tree::Block::of(
                Says::Total,
                planned.as_millis(),
                nodes,
                Span::default(),
            )));
        }
        let around = Around { clock: planned, planned, ..Around::default() };
        let mut statements = blocks::body(ledger, root.body, around, Some(&mut run));
        let Some(heading) = heading.filter(|_| !statements.is_empty()) else {
            workout.statements.append(&mut statements);
            continue;
        };
        ledger.claim(root.span, Claim::Field);
        let label = Some(ledger.page.read(heading.label).text()).filter(|it| !it.is_empty());
        let section = heading.strict.unwrap_or(Section {
            label,
            planned_ms: planned,
            scored: !heading.is_unscored,
        });
        workout.statements.push(Statement::Loop(Loop {
            notes,
            origin: ledger.origin(root.span),
            ..Loop::section(section, statements)
        }));
    }
    workout.notes =
        ledger.notes_before(Span::new(ledger.whole.range().end..ledger.whole.range().end));
    workout
}

/// Gives the one loop of `nodes` the goal that its `heading` names, as `Metcon (Time)` does.
fn score_as_tagged(heading: Atoms<'_>, nodes: &mut [Node]) {
    let goal = match () {
        _ if heading.has_like(pattern!("( time )")) => Says::ForTime,
        _ if heading.has_like(pattern!("( load )")) => Says::ForLoad,
        _ => return,
    };
    let [Node::Block(only)] = nodes else { return };
    let is_open = only.is_clocked() && !only.has_intervals()
        || tree::exercises(&only.body).iter().any(|it| it.is_max);
    if !(only.is_compact || only.header.has_any(GOALS) || goal == Says::ForTime && is_open) {
        only.header.add(goal, 0, Span::default());
    }
}

fn first_span(nodes: &[Node]) -> Span {
    let spans = nodes.iter().take(2).map(|it| match it {
        Node::Block(block) if block.span.range().is_empty() => first_span(&block.body),
        node => node.span(),
    });
    spans.min().unwrap_or_default()
}

/// Whether some of `nodes`, after the first, is for the time that remains and has no clock of its own.
fn takes_the_rest(nodes: &[Node]) -> bool {
    let takes = |it: &Node| match it {
        Node::Step(step) => step.takes_remaining,
        Node::Block(block) => {
            block.header.has_any(AMRAPS)
                && !block.header.has_any(&[Says::Total, Says::Cap, Says::Clock])
        }
        _ => false,
    };
    nodes.iter().skip(1).any(takes)
}
