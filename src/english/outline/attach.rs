//! Gives each cap, rest and load that stands on a line of its own to what is in its scope.

use alloc::vec::Vec;
use core::mem;

use super::tree::{Block, Margin, Node, NodeKind, Piece, Place, Reach};
use crate::english::atoms::Page;
use crate::english::clauses::{Clause, Header, Standard, Style, has};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::Spanned;
use crate::program::Goal;

pub fn modifiers(page: &Page<'_>, piece: &mut Piece, margin: &mut Margin) {
    let mut attaching = Attaching { page, margin, standards: &mut piece.standards };
    let mut unattached = attaching.list(&mut piece.nodes, None);
    let cap = (!piece.nodes.is_empty()).then(|| unattached.extract_if(.., |it| it.is_cap()).next());
    if let Some(Some(Node { kind: NodeKind::Modifier(cap), .. })) = cap {
        cap_all(&mut piece.nodes, cap, margin);
    }
    piece.nodes.append(&mut unattached);
}

struct Attaching<'a> {
    page: &'a Page<'a>,
    margin: &'a mut Margin,
    standards: &'a mut Vec<Spanned<Standard>>,
}

/// The block whose body is being gone through.
struct Owner<'a> {
    header: &'a mut Header,
    reach: Reach,
    /// The header around it counts rounds of it.
    is_counted_outside: bool,
}

impl Attaching<'_> {
    /// Takes the modifiers out of `nodes`, and gives back those whose scope is further out.
    fn list(&mut self, nodes: &mut Vec<Node>, mut owner: Option<Owner<'_>>) -> Vec<Node> {
        let mut unattached = Vec::new();
        if nodes.iter().all(|node| matches!(node.kind, NodeKind::Steps(_))) {
            return unattached;
        }
        let is_counted = owner.as_ref().is_some_and(|it| it.header.count().is_some());
        for mut node in mem::replace(nodes, Vec::with_capacity(nodes.len())) {
            let modifiers = match &mut node.kind {
                NodeKind::Modifier(_) => {
                    unattached.extend(self.modifier(node, nodes, owner.as_mut()));
                    continue;
                }
                NodeKind::Block(Block { header, body, reach }) => self.list(
                    body,
                    Some(Owner { header, reach: *reach, is_counted_outside: is_counted }),
                ),
                NodeKind::Slot(_, body) => self.list(body, None),
                NodeKind::Steps(_) => Vec::new(),
            };
            nodes.push(node);
            for modifier in modifiers {
                unattached.extend(self.modifier(modifier, nodes, owner.as_mut()));
            }
        }
        unattached
    }

    /// Attaches `node` to its owner or to a block `above` it, or else gives it back.
    fn modifier(
        &mut self,
        node: Node,
        above: &mut [Node],
        owner: Option<&mut Owner<'_>>,
    ) -> Option<Node> {
        let NodeKind::Modifier(Spanned { value, span }) = &node.kind else { return Some(node) };
        let header = match (value, owner) {
            (Clause::Standard(standard), _) => {
                self.standards.push(span.holding(standard.clone()));
                return None;
            }
            (mark, _) if mark.is_a_mark() => None,
            (Clause::Cap(_), owner) => owner.map(|owner| &mut *owner.header),
            (Clause::Scored(_), Some(owner)) => Some(&mut *owner.header),
            (Clause::Continue, Some(owner)) if owner.header.limit().is_some() => {
                Some(&mut *owner.header)
            }
            (_, Some(owner)) if has!(owner.header, Clause::Groups | Clause::RepMax(_)) => {
                Some(&mut *owner.header)
            }
            (_, Some(owner)) if owner.header.repeats() => {
                // In `3 rounds`, `AMRAP 4`, the rest comes between the AMRAPs.
                let is_one_of_several = owner.is_counted_outside
                    && owner.reach == Reach::Paragraph
                    && owner.header.count().is_none();
                (!is_one_of_several).then_some(&mut *owner.header)
            }
            _ => last_loop(above),
        };
        let Some(header) = header.filter(|it| it.has_room()) else { return Some(node) };
        let is_of_rounds = self.page.read(*span).kinds().any(|kind| kind == Kind::Rounds);
        if value.is_a_rest()
            && header.is_clocked()
            && header.count().is_none()
            && !is_of_rounds
            && !has!(header, Clause::Tabata)
        {
            self.margin.doubt(*span, Problem::Scope);
        }
        header.clauses.push(span.holding(value.clone()));
        None
    }
}

/// The header of the loop that ends `nodes`.
fn last_loop(nodes: &mut [Node]) -> Option<&mut Header> {
    match &mut nodes.last_mut()?.kind {
        NodeKind::Block(block)
            if block.header.repeats() || block.header.goal() == Some(Goal::Load) =>
        {
            Some(&mut block.header)
        }
        _ => None,
    }
}

/// Puts all of a workout under `cap`.
fn cap_all(nodes: &mut Vec<Node>, cap: Spanned<Clause>, margin: &mut Margin) {
    if let [Node { kind: NodeKind::Block(only), .. }] = &mut nodes[..]
        && only.header.has_room()
    {
        return only.header.clauses.push(cap);
    }
    // After a blank line, what is above may be a warm-up that the cap is not for.
    let is_apart =
        |it: &Node| it.place.layout.after_gap && it.place.lead.is_none() && it.block().is_some();
    // Between two parts, it may be for either.
    let is_above = |it: &Node| it.place.span.precedes(cap.span);
    let is_between = is_above(&nodes[0]) && !nodes.iter().all(is_above);
    if is_between || (nodes[0].place.lead.is_none() && nodes[1..].iter().any(is_apart)) {
        margin.doubt(cap.span, Problem::Scope);
    }
    let header = Header { clauses: Vec::from([cap]), style: Style::English, remarks: Vec::new() };
    let place = Place { span: nodes[0].place.span, ..Place::default() };
    let block = Block { header, body: mem::take(nodes), reach: Reach::Lasting };
    nodes.push(Node { place, kind: NodeKind::Block(block) });
}
