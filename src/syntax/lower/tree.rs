//! Walks the outline, and makes the statements of each node.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::ledger::Ledger;
use super::loops::Body;
use super::{header, loads, steps};
use crate::program::{Loop, Millis, Movement, Repeat, Statement, Workout, validate};
use crate::syntax::atoms::Page;
use crate::syntax::claim::{Claim, Claims};
use crate::syntax::clauses::{Clause, Header, has};
use crate::syntax::outline::{Block, Heading, Lead, Node, NodeKind, Outline, Piece, Reach};
use crate::syntax::problem::Problem;
use crate::syntax::span::{Span, Spanned};
use crate::syntax::tokens::Bullet;

/// The workout that `outline` stands for, and what became of each atom.
pub fn lower<'a>(page: &'a Page<'a>, Outline { sections, margin }: Outline) -> (Workout, Claims) {
    let mut ledger = Ledger::new(page, margin.remarks);
    ledger.claims.problems = margin.doubts;
    let end = Span::new(page.atoms.len()..page.atoms.len());
    let mut nodes = sections.iter().flat_map(|it| &it.pieces).flat_map(|it| &it.nodes);
    let mut workout = Workout {
        title: ledger.title(nodes.next().map_or(end, |it| it.place.span)),
        ..Workout::default()
    };
    for section in sections {
        let planned = section
            .heading
            .and_then(|it| if let Heading::Section(planned) = it.value { planned } else { None });
        for Piece { nodes, standards } in section.pieces {
            let is_english = nodes
                .iter()
                .filter_map(Node::block)
                .map(is_english)
                .max()
                .unwrap_or(section.heading.is_some());
            let setting = Setting { is_outermost: true, ..Setting::plain(planned) };
            let mut statements = list(nodes, setting, &mut ledger).statements;
            loads::bind_all(page, &standards, &mut statements, &mut ledger.claims);
            if is_english {
                loads::carry(&mut statements);
            }
            workout.statements.append(&mut statements);
        }
    }
    workout.notes = ledger.notes_before(end);
    (workout, ledger.claims)
}

/// Whether the header of `block` is none that a program prints, under which nothing is inferred.
fn is_english(block: &Block) -> bool {
    let opening = block.header.clauses.first().map(|clause| &clause.value);
    let may_be_printed =
        matches!(opening, Some(Clause::Goal(_) | Clause::Cap(_) | Clause::Every(_)));
    !(block.header.is_compact() || (may_be_printed && block.reach == Reach::Indented))
}

/// Where a list of nodes stands.
#[derive(Clone, Copy)]
struct Setting {
    /// The time that an AMRAP with none of its own takes.
    clock: Option<Millis>,
    reach: Reach,
    has_intervals: bool,
    is_outermost: bool,
}

impl Setting {
    fn plain(clock: Option<Millis>) -> Self {
        Self { clock, reach: Reach::Lasting, has_intervals: false, is_outermost: false }
    }
}

/// The statements of `nodes`.
fn list(nodes: Vec<Node>, setting: Setting, ledger: &mut Ledger<'_>) -> Body {
    let Setting { clock, reach, has_intervals, is_outermost } = setting;
    let mut body = Body { is_loose: reach == Reach::Paragraph, ..Body::default() };
    let (mut dashed, mut numbered) = (0, 0);
    for Node { place, kind } in nodes {
        let start = body.statements.len();
        let is_dashed = place.layout.bullet == Bullet::Dash && reach == Reach::Indented;
        // The steps of a slot, and of one `-` line, share their interval.
        let is_one_group = matches!(kind, NodeKind::Slot(..)) || (is_dashed && has_intervals);
        match kind {
            NodeKind::Steps(steps) => steps::line(steps, &mut body.statements, ledger),
            NodeKind::Block(block) => {
                body.statements.extend(self::block(block, place.span, clock, ledger))
            }
            NodeKind::Slot(slot, nodes) if has_intervals && !nodes.is_empty() => {
                ledger.claims.claim(place.span, Claim::Field);
                body.statements.append(&mut list(nodes, Setting::plain(clock), ledger).statements);
                body.slots.extend((body.statements.len() > start).then_some(slot));
            }
            NodeKind::Slot(_, nodes) => {
                ledger.reject(place.span, Problem::Slots);
                body.statements.append(&mut list(nodes, Setting::plain(clock), ledger).statements);
                continue;
            }
            NodeKind::Modifier(Spanned { value, span }) => {
                let is_a_cap = matches!(value, Clause::Cap(_));
                ledger
                    .reject(span, if is_a_cap { Problem::Clash } else { Problem::NoRoundsToRest });
            }
        }
        if is_outermost {
            ledger.add_to_run(&body.statements[start..], place.span);
        }
        if is_one_group && body.statements.len() > start + 1 {
            let group = body.statements.split_off(start);
            body.statements.push(Loop::new(Repeat::Once, group).into());
        }
        dashed += usize::from(is_dashed && body.statements.len() > start);
        let is_lettered = place.heading.is_some() || place.lead == Some(Lead::Superset);
        numbered += usize::from(place.layout.bullet == Bullet::Numbered || is_lettered);
    }
    Body { is_dashed: dashed == body.statements.len(), is_numbered: numbered > 1, ..body }
}

/// What `block` comes to. With an error, or with no steps under English, there is nothing.
fn block(
    block: Block,
    line: Span,
    clock: Option<Millis>,
    ledger: &mut Ledger<'_>,
) -> Option<Statement> {
    let is_english = is_english(&block);
    let Block { mut header, body: nodes, reach } = block;
    let mut notes = ledger.notes_before(line);
    let remarks = mem::take(&mut header.remarks);
    let inside = Setting::plain(header.limit().or(clock));
    let mut body =
        list(nodes, Setting { reach, has_intervals: header.has_intervals(), ..inside }, ledger);
    if body.statements.is_empty() && has!(header, Clause::WorkAndRest(..)) {
        body.statements.push(Movement::new("Work").into());
    }
    if body.statements.is_empty() {
        ledger.defer(notes);
        no_steps(&header, line, is_english, ledger);
        return None;
    }
    let (looped, unused) = header::apply(header, body, line, clock, &mut ledger.claims);
    notes.extend(ledger.keep(remarks));
    for Spanned { value, span } in unused {
        let problem = match value {
            Clause::Standard(_) => Problem::UnboundLoad,
            Clause::Each(_) | Clause::RepMax(_) => Problem::UnusedReps,
            _ => Problem::Clash,
        };
        ledger.claims.claim(span, Claim::Doubt(problem));
        notes.push(ledger.page.read(span).unpunctuated().text());
    }
    notes.retain(|note: &String| !note.is_empty());
    validate::header(&looped).map_err(|fault| ledger.claims.report(line, fault.into())).ok()?;
    Some(Loop { notes, ..looped }.into())
}

/// A compact loop needs steps. Another header with none may be prose, which refuses no workout.
fn no_steps(header: &Header, line: Span, is_english: bool, ledger: &mut Ledger<'_>) {
    let may_be_prose = is_english || !header.repeats();
    if header.lacks_amrap_time() && !may_be_prose {
        ledger.claims.report(line, Problem::AmrapWithoutTime);
    }
    ledger.claims.claim(line, Claim::Field);
    ledger.claims.report(line, if may_be_prose { Problem::IdleHeader } else { Problem::NoSteps });
    let words = ledger.page.read(line).text();
    ledger.defer(Some(words).filter(|text| !text.is_empty()));
}
