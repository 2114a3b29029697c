//! A cap that extends: `If completed before 8:00, add 4 minutes and proceed to:`.

use alloc::vec::Vec;
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::{Margin, Node, Place};
use crate::catalogue::Equipment;
use crate::english::atoms::Page;
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Header, Stage, Window, has};
use crate::english::problem::Problem;
use crate::english::rows::Layout;
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::program::{Goal, Millis, Progression};

/// The first stage of a workout has no more lines than this.
const LONGEST_STAGE: usize = 64;

/// Puts each workout that has stages under one header, which has all its caps.
pub fn settle_caps(page: &Page<'_>, entries: Vec<Entry>, margin: &mut Margin) -> Vec<Entry> {
    if !entries.iter().any(|it| stage(it).is_some()) {
        return entries;
    }
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut workout: Option<Staged> = None;
    for entry in entries {
        if let Some(staged) = workout.take_if(|_| ends_workout(&entry, kept.last())) {
            staged.finish(&mut kept, margin);
        }
        match (stage(&entry).cloned(), &mut workout, cap_line(&entry)) {
            (Some(stage), Some(staged), _) => staged.add(&stage, &entry, &mut kept, margin),
            (Some(stage), None, _) => match Staged::open(&stage, &entry, &mut kept, margin) {
                Some(staged) => workout = Some(staged),
                None => {
                    let claim = Claim::Doubt(Problem::Stage);
                    margin.remarks.push(page.read(entry.place.span).remark(claim));
                    continue;
                }
            },
            (None, Some(staged), Some(cap)) => {
                staged.totals.push(cap);
                continue;
            }
            _ => {}
        }
        kept.push(entry);
    }
    if let Some(staged) = workout {
        staged.finish(&mut kept, margin);
    }
    kept
}

/// Makes one statement of each stage, under the headers that [`settle_caps`] has made.
pub fn group(nodes: &mut Vec<Node>, margin: &mut Margin) {
    nodes.iter_mut().filter_map(Node::body_mut).for_each(|body| group(body, margin));
    let is_a_mark = |it: &Node| matches!(it.modifier(), Some(Clause::Stage(_)));
    if !nodes.iter().any(is_a_mark) {
        return;
    }
    // What breaks in under the last stage is for all of them.
    let interrupt = nodes.pop_if(|it| it.is_interrupt());
    let mut stages = Vec::from([Vec::new()]);
    for node in mem::take(nodes) {
        match (is_a_mark(&node), stages.last_mut()) {
            (false, Some(stage)) => stage.push(node),
            _ => {
                margin.claim(node.place.span, Claim::Field);
                stages.push(Vec::new());
            }
        }
    }
    stages.retain(|stage| !stage.is_empty());
    nodes.extend(stages.into_iter().map(|stage| Node::around(Header::default(), stage)));
    nodes.extend(interrupt);
}

fn stage(entry: &Entry) -> Option<&Stage> {
    match &entry.kind {
        EntryKind::Modifier(Spanned { value: Clause::Stage(stage), .. }) => Some(stage),
        _ => None,
    }
}

fn cap_line(entry: &Entry) -> Option<Spanned<Millis>> {
    match entry.kind {
        EntryKind::Modifier(Spanned { value: Clause::Cap(cap), span }) => Some(span.holding(cap)),
        _ => None,
    }
}

/// Whether `entry` speaks only of the whole workout, and not of its first stage.
fn is_opening(entry: &Entry) -> bool {
    let is_of_the_whole =
        |it: &Header| it.count().is_none() && !it.has_reps() && !it.has_intervals();
    entry.lone_header().is_some_and(is_of_the_whole)
        || entry.window().is_some_and(|it| it.from == Millis::ZERO)
}

/// Gives what `3 rounds for time, cap 8:00` says of all the stages a line of its own, and returns
/// its indent. That header is among the entries from `paragraph` on.
fn split_opening(entries: &mut Vec<Entry>, paragraph: usize) -> Option<u32> {
    let is_of_the_clock = |it: &Clause| {
        matches!(it, Clause::Goal(_) | Clause::Amrap | Clause::MostReps) || it.limit().is_some()
    };
    let is_for_all = |it: &Clause| match it {
        Clause::Standard(standard) => standard.equipment == Some(Equipment::Vest),
        _ => is_of_the_clock(it) || matches!(it, Clause::Team(_)),
    };
    let opens = |it: &Entry| it.header().is_some_and(|it| has!(it, it if is_of_the_clock(it)));
    let index = paragraph + entries[paragraph..].iter().rposition(opens)?;
    // Under an opening that has steps of its own, it is only a part of the first stage.
    let above = entries[paragraph..=index].iter().rposition(is_opening);
    require(above.is_none_or(|it| paragraph + it + 1 == index))?;
    let Entry { place, kind: EntryKind::Header(header, body), .. } = &mut entries[index] else {
        return None;
    };
    let has_timed_rounds =
        header.has_intervals() || (header.is_amrap() && header.count().is_some());
    require(!has_timed_rounds)?;
    let opening = Header::of(header.clauses.extract_if(.., |it| is_for_all(&it.value)));
    let above = mem::replace(place, place.within());
    if header.clauses.is_empty() && header.remarks.is_empty() {
        entries[index].kind = EntryKind::Steps(mem::take(body));
    }
    let kind = EntryKind::Header(opening, Vec::new());
    entries.insert(index, Entry { place: above, has_children: false, kind });
    Some(above.layout.indent)
}

fn ends_workout(entry: &Entry, above: Option<&Entry>) -> bool {
    let has_own_clock = entry.header().is_some_and(|it| it.is_clocked() || it.goal().is_some());
    (entry.place.heading.is_some() || has_own_clock) && above.and_then(stage).is_none()
}

/// A workout whose stages are being read.
struct Staged {
    /// Where its header is among the entries.
    index: usize,
    caps: Vec<Millis>,
    /// Where its latest stage begins, or the mark above that.
    stage_start: usize,
    /// The other times that are said of it, each of which must be its first cap or its last.
    totals: Vec<Spanned<Millis>>,
}

impl Staged {
    /// Takes over the headers above the first `stage`, which `entry` holds.
    fn open(
        stage: &Stage,
        entry: &Entry,
        kept: &mut Vec<Entry>,
        margin: &mut Margin,
    ) -> Option<Self> {
        let recent = kept.len().saturating_sub(LONGEST_STAGE);
        let section = kept[recent..]
            .iter()
            .rposition(|it| it.place.heading.is_some())
            .map_or(recent, |it| recent + it);
        let paragraph = kept[section..]
            .iter()
            .rposition(|it| it.place.layout.after_gap && it.header().is_some())
            .map_or(section, |it| section + it);
        if split_opening(kept, paragraph).is_some_and(|indent| entry.place.layout.indent > indent) {
            margin.doubt(entry.place.span, Problem::Scope);
        }
        let last = kept[section..].iter().rposition(is_opening).map(|it| section + it + 1);
        let opens_itself = stage.before.is_none() && matches!(stage.cap, Progression::Then(_));
        let end = last.or(opens_itself.then_some(kept.len())).unwrap_or(paragraph);
        let index = end - kept[section..end].iter().rev().take_while(|it| is_opening(it)).count();
        let has_first_stage = end < kept.len();

        let (mut header, mut totals) = (Header::default(), Vec::new());
        let limits = kept[index..end]
            .iter()
            .filter_map(|it| it.header().map_or(it.window()?.to, Header::limit));
        let limits = limits.chain(kept[index..end].iter().filter_map(|it| it.header()?.limit()));
        let limits = limits.chain(kept[end..].iter().filter_map(cap_line).map(|it| it.value));
        let first = stage.before.or(limits.min());
        let fits = if has_first_stage { first.is_some() } else { opens_itself || first.is_none() };
        let extends_already =
            |it: &Entry| it.header().is_some_and(|it| has!(it, Clause::LaterCaps(_)));
        if !fits || kept[index..end].iter().any(extends_already) {
            return None;
        }
        let place = kept.get(index).map_or(entry.place, |it| it.place);
        for opening in kept.drain(index..end) {
            let clauses = match opening.kind {
                EntryKind::Header(mut own, _) => {
                    header.remarks.append(&mut own.remarks);
                    own.clauses
                }
                EntryKind::Modifier(window) => Vec::from([window]),
                _ => Vec::new(),
            };
            for Spanned { value, span } in clauses {
                match value {
                    Clause::Amrap | Clause::MostReps => {
                        header.clauses.push(span.holding(Clause::Goal(Goal::Reps)))
                    }
                    Clause::Window(Window { to, .. }) => {
                        totals.extend(to.map(|it| span.holding(it)))
                    }
                    _ if value.limit().is_some() => {
                        totals.extend(value.limit().map(|it| span.holding(it)))
                    }
                    _ => header.clauses.push(span.holding(value)),
                }
            }
        }
        totals.extend(
            kept.extract_if(index.., |it| cap_line(it).is_some()).filter_map(|it| cap_line(&it)),
        );
        let kind = EntryKind::Header(header, Vec::new());
        let place =
            Place { least_indent: 0, layout: Layout { indent: 0, ..place.layout }, ..place };
        kept.insert(index, Entry { place, has_children: false, kind });
        if let Some(first) = kept.get_mut(index + 1) {
            first.place.heading = None;
        }
        let caps = Vec::from_iter(first.filter(|_| has_first_stage));
        let mut staged = Self { index, caps, stage_start: index + 1, totals };
        staged.add(stage, entry, kept, margin);
        Some(staged)
    }

    /// Ends the latest stage at the mark that `entry` holds.
    fn add(
        &mut self,
        Stage { before, cap }: &Stage,
        entry: &Entry,
        kept: &mut [Entry],
        margin: &mut Margin,
    ) {
        let latest = self.caps.last().copied().unwrap_or_default();
        self.check_clocks(kept, margin);
        self.stage_start = kept.len();
        let next = match cap {
            Progression::Add(more) => latest.plus(*more),
            Progression::Then(caps) => caps.last().copied().unwrap_or(latest),
        };
        if next <= latest || before.is_some_and(|it| it != latest) {
            margin.doubt(entry.place.span, Problem::Stage);
        }
        self.caps.push(next.max(latest));
    }

    /// Drops the cap that the latest stage only says again, and doubts any other time of its own.
    /// Running out of that would finish the stage, and earn the next.
    fn check_clocks(&self, kept: &mut [Entry], margin: &mut Margin) {
        let cap = self.caps.last().copied().map(Clause::Cap);
        let mut has_work = false;
        for Entry { place, kind, .. } in &mut kept[self.stage_start..] {
            let is_after_work =
                mem::replace(&mut has_work, !matches!(kind, EntryKind::Modifier(_)));
            let EntryKind::Header(header, _) = kind else { continue };
            // It may be the next part of the day.
            if is_after_work && place.layout.after_gap && place.lead.is_none() {
                margin.doubt(place.span, Problem::Scope);
            }
            let restated = header.clauses.extract_if(.., |it| Some(&it.value) == cap.as_ref());
            restated.for_each(|it| margin.claim(it.span, Claim::Field));
            if header.has_intervals() || header.limit().is_some() {
                margin.doubt(place.span, Problem::Stage);
            }
        }
    }

    fn finish(self, kept: &mut [Entry], margin: &mut Margin) {
        self.check_clocks(kept, margin);
        let Self { index, caps, totals, .. } = self;
        for Spanned { value, span } in totals {
            margin.claim(span, Claim::Field);
            if ![caps.first(), caps.last()].contains(&Some(&value)) {
                margin.doubt(span, Problem::Stage);
            }
        }
        let Entry { place, kind: EntryKind::Header(header, _), .. } = &mut kept[index] else {
            return;
        };
        let Some((&first, later)) = caps.split_first() else { return };
        let span = Span::new(place.span.range().start..place.span.range().start);
        header.clauses.push(span.holding(Clause::Cap(first)));
        if !later.is_empty() {
            header.clauses.push(span.holding(Clause::LaterCaps(Progression::Then(later.into()))));
        }
        if has!(header, Clause::Goal(Goal::Reps)) {
            header.clauses.push(span.holding(Clause::TimeBreaksTies));
        }
    }
}
