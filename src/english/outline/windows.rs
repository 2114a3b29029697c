//! Work that is tied to stretches of the clock. Each is one interval or AMRAP, and a gap is a rest.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::{Lead, Margin, Node, NodeKind, Place};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Clause, Exercise, Header, StepClause, Window, has};
use crate::english::problem::Problem;
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::program::{Goal, Millis, Timer};

/// Gives each window in a header a line of its own, and drops what only sums the windows up.
pub fn set_apart(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    let has_window = |it: &Entry| {
        it.window().is_some() || it.header().is_some_and(|it| has!(it, Clause::Window(_)))
    };
    if !entries.iter().any(has_window) {
        return entries;
    }
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    for mut entry in entries {
        if let EntryKind::Header(header, _) = &mut entry.kind
            && let Some(window) =
                header.clauses.extract_if(.., |it| matches!(it.value, Clause::Window(_))).next()
        {
            kept.push(Entry {
                place: entry.place,
                has_children: false,
                kind: EntryKind::Modifier(window),
            });
        }
        kept.push(entry);
    }
    let mut end = None;
    for index in (1..kept.len()).rev() {
        let Some(window) = kept[index].window() else { continue };
        end = end.or(window.to);
        if window.from == Millis::ZERO
            && let Some(total) = end.take()
            && kept[index - 1].lone_header().is_some_and(|it| sums_up(it, total))
        {
            let summary = mem::replace(&mut kept[index - 1].kind, EntryKind::Steps(Vec::new()));
            if let (EntryKind::Header(..), place) = (summary, kept[index - 1].place) {
                margin.remarks.push(page.read(place.span).harmless(Harmless::Restatement));
                kept[index..].iter_mut().take(2).for_each(|it| it.inherit(place));
            }
        }
    }
    kept.retain(|it| !it.steps().is_some_and(<[_]>::is_empty));
    kept
}

/// `AMRAP in 30 minutes` above windows that end at 30:00.
fn sums_up(header: &Header, total: Millis) -> bool {
    let is_all = has!(header, it if it.limit() == Some(total));
    is_all && header.goal().is_none() && (header.is_amrap() || header.count().is_none())
}

/// Makes a loop of the work of each window among `nodes`, at any depth.
pub fn group(nodes: &mut Vec<Node>, margin: &mut Margin) {
    nodes.iter_mut().filter_map(Node::body_mut).for_each(|body| group(body, margin));
    if !nodes.iter().any(|it| matches!(it.modifier(), Some(Clause::Window(_)))) {
        return;
    }
    let mut clock = Clock {
        done: Vec::new(),
        work: Vec::new(),
        now: Millis::ZERO,
        open: None,
        gaps: Vec::new(),
        margin,
    };
    for node in mem::take(nodes) {
        clock.add(node);
    }
    clock.close(None);
    *nodes = clock.done;
}

/// Goes down a list of nodes, and keeps the time.
struct Clock<'a> {
    done: Vec<Node>,
    /// The nodes since the latest mark.
    work: Vec<Node>,
    /// When those begin.
    now: Millis,
    /// The window that they are in.
    open: Option<Spanned<Window>>,
    /// The lengths of the gaps so far.
    gaps: Vec<Millis>,
    margin: &'a mut Margin,
}

impl Clock<'_> {
    fn add(&mut self, mut node: Node) {
        let is_at_a_mark = self.open.is_some() && self.work.is_empty();
        match node.kind {
            NodeKind::Modifier(Spanned { value: Clause::Window(mut window), span }) => {
                // Right under a step, `At 1:45` may be its pace.
                window.is_sure |= window.to.is_none()
                    && (node.place.layout.after_gap || node.place.lead.is_some());
                if self.close(Some(span.holding(window))) {
                    self.open = Some(span.holding(window));
                    self.margin.claim(span, Claim::Field);
                } else {
                    self.done.push(node);
                }
                return;
            }
            _ if is_beside_work(&node) => {}
            _ if is_at_a_mark && self.now > Millis::ZERO => {
                node.place.lead = node.place.lead.or(Some(Lead::Then))
            }
            _ if is_at_a_mark => {}
            _ if node.place.heading.is_some()
                || (self.has_an_end() && is_another_workout(&node)) =>
            {
                self.close(None);
            }
            _ => {}
        }
        self.work.push(node);
    }

    fn has_an_end(&self) -> bool {
        self.open.is_some_and(|it| it.value.to.is_some())
    }

    /// Ends the stretch under way, for the `next` one or for good. Says whether `next` can follow.
    fn close(&mut self, next: Option<Spanned<Window>>) -> bool {
        let (open, mut work) = (self.open.take(), mem::take(&mut self.work));
        let start = mem::take(&mut self.now);
        let has_work = work.iter().any(|it| !it.is_modifier());
        let from = next.map(|it| it.value.from);
        let end = match open.and_then(|it| Some((it.value.to?, it.span))) {
            Some((to, span)) => {
                self.drop_rests_that_restate(&mut work, from.map(|from| from.since(to)));
                self.fill(work, to.since(start), span);
                to
            }
            None => {
                let is_vouched_for = |it: &Spanned<Window>| it.value.is_sure || open.is_some();
                let next = next.filter(|it| is_vouched_for(it) && it.value.from > start);
                match (next, own_length(&work)) {
                    (Some(next), None) if has_work && work.iter().all(is_for_time) => {
                        self.fill(work, next.value.from.since(start), next.span);
                        next.value.from
                    }
                    (Some(_), length) if length.is_some() || !has_work => {
                        self.done.append(&mut work);
                        start.plus(length.unwrap_or_default())
                    }
                    _ => {
                        self.done.append(&mut work);
                        return from == Some(Millis::ZERO) || (from == Some(start) && !has_work);
                    }
                }
            }
        };
        let Some(Spanned { value: Window { from, is_sure, .. }, span }) = next else {
            return false;
        };
        // `Min 1-5` and then `Min 6-10` leave no gap.
        if from > end
            && (is_sure || from.since(end) != Millis::MINUTE || self.gaps.contains(&Millis::MINUTE))
        {
            self.rest(from.since(end), span);
        } else if from != end && from != Millis::ZERO {
            self.margin.doubt(span, Problem::Window);
        }
        self.now = from;
        true
    }

    /// Takes out the rests that close `work` and only say what the gaps are.
    fn drop_rests_that_restate(&mut self, work: &mut Vec<Node>, gap: Option<Millis>) {
        self.gaps.extend(gap.filter(|_| restated_rest(work, gap, self.margin)));
        let usual = self
            .gaps
            .last()
            .copied()
            .filter(|last| self.gaps.iter().rev().take(64).all(|it| it == last));
        if gap.is_none() {
            restated_rest(work, usual, self.margin);
        }
    }

    fn rest(&mut self, length: Millis, span: Span) {
        self.gaps.push(length);
        let rest = StepClause::Rest {
            timer: span.holding(Timer::Locked(length)),
            span,
            remarks: Vec::new(),
        };
        let place = Place { span, lead: Some(Lead::Then), ..Place::default() };
        self.done.push(Node { place, kind: NodeKind::Steps(Vec::from([rest])) });
    }

    /// Adds `work` as a loop that lasts for `length`.
    fn fill(&mut self, mut work: Vec<Node>, length: Millis, span: Span) {
        let is_all_rest = work.iter().all(|it| {
            matches!(it.steps(), [StepClause::Rest { timer, .. }] if timer.value.length().is_none_or(|it| it == length))
        });
        let closes_with_max = work.iter().rfind(|it| !it.is_modifier()).is_some_and(|it| {
            it.steps().last().and_then(StepClause::exercise).is_some_and(Exercise::is_max_effort)
        });
        let around = |clauses: &[Clause], work| {
            Node::around(Header::of(clauses.iter().map(|it| span.holding(it.clone()))), work)
        };
        let node = match &mut work[..] {
            [] => return self.margin.doubt(span, Problem::IdleHeader),
            [only] if is_all_rest => {
                self.margin.claim(only.place.span, Claim::Field);
                return self.rest(length, span);
            }
            [Node { kind: NodeKind::Block(block), .. }, later @ ..]
                if later.iter().all(is_beside_work)
                    && (block.header.lacks_amrap_time()
                        || block.header.is_endless_emom()
                        || block.header.is_clocked() && block.header.limit() == Some(length)) =>
            {
                let is_one_movement = matches!(&block.body[..], [only] if StepClause::only(only.steps()).is_some_and(|it| !it.has_work()));
                for clause in &mut block.header.clauses {
                    if clause.value == Clause::Amrap && is_one_movement {
                        clause.value = Clause::MostReps;
                    }
                }
                block.header.clauses.extend(
                    block.header.limit().is_none().then(|| span.holding(Clause::Total(length))),
                );
                return self.done.append(&mut work);
            }
            all if closes_with_max
                || all.iter().filter_map(Node::header).any(Header::lacks_amrap_time) =>
            {
                around(&[Clause::Within(length)], work)
            }
            all if all.iter().all(is_for_time) => {
                around(&[Clause::Every(length), Clause::Repeats(1), Clause::Goal(Goal::Time)], work)
            }
            all => {
                let goal = all.iter().find_map(|it| it.header()?.goal()).map(Clause::Goal);
                let clauses = [Clause::Every(length), Clause::Repeats(1)].into_iter().chain(goal);
                around(&Vec::from_iter(clauses), work)
            }
        };
        self.done.push(node);
    }
}

/// Takes the last line of `work` out, at any depth, if it is a rest of `length`.
fn restated_rest(work: &mut Vec<Node>, length: Option<Millis>, margin: &mut Margin) -> bool {
    let is_it = |node: &mut Node| {
        let timer = match (node.steps(), node.modifier()) {
            ([StepClause::Rest { timer, .. }], _) => timer.value,
            (_, Some(&(Clause::RestBetween(timer) | Clause::RestBetweenSteps(timer)))) => timer,
            _ => return false,
        };
        length.is_some() && timer.length() == length
    };
    let has_more = work.len() > 1;
    match work.pop_if(|it| has_more && is_it(it)) {
        Some(rest) => {
            margin.claim(rest.place.span, Claim::Field);
            true
        }
        None => work
            .last_mut()
            .filter(|it| it.header().is_some_and(Header::is_clocked))
            .and_then(Node::body_mut)
            .is_some_and(|it| restated_rest(it, length, margin)),
    }
}

/// How long `work` lasts, if it is one AMRAP or EMOM that says.
fn own_length(work: &[Node]) -> Option<Millis> {
    let (only, later) = work.split_first()?;
    require(later.iter().all(is_beside_work))?;
    let header = only.header().filter(|it| it.is_clocked() && it.count().is_none())?;
    header.limit().filter(|_| !has!(header, Clause::Cap(_)))
}

fn is_beside_work(node: &Node) -> bool {
    node.is_modifier() || node.is_interrupt()
}

fn is_for_time(node: &Node) -> bool {
    node.header().is_none_or(|it| !it.is_clocked() && it.goal().is_none_or(|it| it == Goal::Time))
}

fn is_another_workout(node: &Node) -> bool {
    node.place.layout.after_gap && (node.block().is_some() || node.place.is_introduced())
}
