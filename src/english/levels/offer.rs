//! The levels that a script offers, and the lines of each.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::fork::{self, Fork};
use super::ranks;
use super::version::{self, Content, Version, count_steps, is_remark, loop_header, steps};
use crate::catalogue::tiers::{Tier, is_rx, tier};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Claims, Harmless, Remark};
use crate::english::clauses::{Clause, Header, Label, Line, LineKind, StepClause};
use crate::english::problem::Problem;
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::program::{Level, limits};
use crate::sort;

pub struct Offer {
    lines: Vec<Line>,
    forks: Vec<Fork>,
    /// In the order written, each at its first label.
    pub levels: Vec<Spanned<Level>>,
    /// Which of `levels` runs when none is chosen.
    pub default: usize,
    /// What is wrong at every level.
    doubts: Vec<Spanned<Problem>>,
}

/// The lines of one level.
#[derive(Default)]
pub struct Selection {
    pub lines: Vec<Line>,
    pub aside: Aside,
}

/// What a level leaves out, and what is doubtful in that.
#[derive(Default)]
pub struct Aside {
    others: Vec<Span>,
    doubts: Vec<Spanned<Problem>>,
}

impl Aside {
    /// Claims what is for other levels, once the lines that are left have been read.
    pub fn claim(self, claims: &mut Claims) {
        for span in self.others {
            let unclaimed =
                claims.by_atom[span.range()].iter_mut().filter(|it| **it == Claim::None);
            unclaimed.for_each(|it| *it = Claim::Harmless(Harmless::OtherLevel));
        }
        claims.problems.extend(self.doubts);
    }
}

impl Offer {
    pub fn new(page: &Page<'_>, mut lines: Vec<Line>) -> Self {
        let mut forks = fork::find(page, &mut lines);
        let mut doubts = Vec::new();
        let mut names: Vec<Spanned<String>> = Vec::new();
        for version in forks.iter_mut().flat_map(|fork| &mut fork.versions) {
            let span = lines.get(version.lines.start).map_or(Span::default(), |it| it.span);
            // The division that an athlete chooses does not pick such a version.
            if version.division.is_some() && version.content(&lines) != Content::Loads {
                version.name = page.read(span).unpunctuated().text();
                doubts.push(span.holding(Problem::Level));
            }
            if version.is_doubtful {
                doubts.push(span.holding(Problem::Level));
            }
            if names.iter().all(|name| !version.is_named(&name.value)) {
                match names.len() < limits::LEVELS {
                    true => names.push(span.holding(version.name.clone())),
                    false => doubts.push(span.holding(Problem::UnreadLevel)),
                }
            }
        }
        // With one level, all is run.
        doubts.retain(|_| names.len() > 1);
        let default = names.iter().position(|it| is_rx(&it.value)).unwrap_or(0);
        let levels = match &names[..] {
            [] => Vec::new(),
            [only] if is_rx(&only.value) => Vec::new(),
            _ => ranks::ranked(&names, &forks, &lines),
        };
        Self { lines, forks, levels, default, doubts }
    }

    /// The lines of the default level. With no forks they are moved, so no other call may follow.
    pub fn select_default(&mut self) -> Selection {
        if self.forks.is_empty() {
            return Selection { lines: mem::take(&mut self.lines), ..Selection::default() };
        }
        self.select(self.default)
    }

    /// The lines of the level at `index`.
    pub fn select(&self, index: usize) -> Selection {
        let name = self.levels.get(index).map_or("Rx", |it| &it.value.name);
        let mut selection = Selection::default();
        selection.aside.doubts.clone_from(&self.doubts);
        let mut shared = 0;
        for fork in &self.forks {
            let range = fork.range();
            selection.lines.extend_from_slice(&self.lines[shared..range.start]);
            self.choose(fork, nearest(fork, name), &mut selection);
            shared = range.end;
        }
        selection.lines.extend_from_slice(&self.lines[shared..]);
        selection
    }

    /// Adds the lines of `version`, with those that it takes from the fullest of its `fork`.
    fn choose(&self, fork: &Fork, version: &Version, selection: &mut Selection) {
        let lines = &self.lines;
        let full = fork.fullest(lines).filter(|it| it.lines != version.lines);
        let mut chosen = self.own(version.lines.clone());
        match (version.content(lines), full) {
            (Content::Loads, _) => {
                let replaces = version.lines != fork.usual().lines;
                chosen
                    .iter_mut()
                    .flat_map(version::standards_mut)
                    .for_each(|it| it.replaces = replaces);
                chosen.splice(..0, full.map(|it| self.own(it.lines.clone())).unwrap_or_default());
            }
            (Content::Steps, Some(full)) if full.content(lines) == Content::Whole => {
                let whole = self.own(full.lines.clone());
                if !is_replaced_by(&whole, &chosen) {
                    selection
                        .aside
                        .doubts
                        .push(lines[version.lines.start].span.holding(Problem::Level));
                }
                chosen = under_header_of(whole, chosen);
            }
            (_, Some(full)) if !chosen.iter().any(version::has_cap) => {
                let full = &lines[full.lines.clone()];
                let is_timed = |it: &Header| it.is_clocked() || it.limit().is_some();
                let own = cap_in_header(full)
                    .filter(|_| !chosen.iter().filter_map(loop_header).any(is_timed));
                let below = full
                    .iter()
                    .filter(|it| version::has_cap(it) && version::is_about_the_clock(it));
                chosen.extend(own.into_iter().chain(below.cloned()));
            }
            _ => {}
        }
        let range = fork.range();
        if let Some(first) = chosen.iter_mut().find(|it| !is_remark(it)) {
            (first.layout.after_gap, first.is_continuation) =
                (lines[range.start].layout.after_gap, false);
        }
        selection.lines.append(&mut chosen);
        self.set_aside(fork, selection);
    }

    /// The lines of `range`, with the labels of levels as remarks that show nothing.
    fn own(&self, range: Range<usize>) -> Vec<Line> {
        let mut lines = self.lines[range].to_vec();
        for (index, line) in lines.iter_mut().enumerate() {
            if line.label() == Some(Label::Level) || (index == 0 && line.label() == Some(Label::Or))
            {
                line.kind = LineKind::Remark(Remark::unshown(line.span, Claim::Field));
                line.layout.after_gap = false;
            }
        }
        lines
    }

    /// Keeps the remarks between the versions of `fork`, and notes which lines have been left out.
    fn set_aside(&self, fork: &Fork, Selection { lines, aside }: &mut Selection) {
        for pair in fork.versions.windows(2) {
            lines.extend_from_slice(&self.lines[pair[0].lines.end..pair[1].lines.start]);
        }
        let range = fork.range();
        let first = self.lines[range.start].span;
        let mut kept: Vec<Span> =
            lines.iter().rev().map(|it| it.span).take_while(|it| !it.precedes(first)).collect();
        sort::by(&mut kept, Ord::cmp);
        let others =
            self.lines[range].iter().map(|it| it.span).filter(|it| kept.binary_search(it).is_err());
        aside.others.extend(others);
    }
}

/// The version of `fork` for the level `name`, or else the one that is most like it.
fn nearest<'a>(fork: &'a Fork, name: &str) -> &'a Version {
    let wanted = tier(name);
    let distance =
        |it: &&Version| ((tier(&it.name) as u8).abs_diff(wanted as u8), tier(&it.name) < wanted);
    let similar = fork
        .versions
        .iter()
        .min_by_key(distance)
        .filter(|it| tier(&it.name) != tier(&fork.usual().name));
    fork.versions
        .iter()
        .rfind(|it| it.is_named(name))
        .or(similar.filter(|_| wanted != Tier::Rx))
        .unwrap_or(fork.usual())
}

/// A line that says only the cap in the first header of `lines`, if that is plainly for all of them.
fn cap_in_header(lines: &[Line]) -> Option<Line> {
    let (line, header) = lines.iter().find_map(|it| Some((it, loop_header(it)?)))?;
    let cap = header.clauses.iter().find(|it| matches!(it.value, Clause::Cap(_)))?;
    // A remark may say `per round`.
    require(
        header.remarks.is_empty() && lines.iter().filter(|it| version::has_cap(it)).count() == 1,
    )?;
    let kind = LineKind::Header(Header::of([cap.clone()]), Vec::new());
    Some(Line { span: cap.span, is_continuation: false, has_children: false, kind, ..*line })
}

/// Whether the `others` plainly stand for all the steps of `whole`, which is one loop.
fn is_replaced_by(whole: &[Line], others: &[Line]) -> bool {
    let mut after_header = whole.iter().skip_while(|it| steps(it).is_empty()).skip(1);
    after_header.all(|it| loop_header(it).is_none()) && count_steps(others) >= count_steps(whole)
}

/// The header and the caps of `whole`, and then `others` where its steps were.
fn under_header_of(mut whole: Vec<Line>, mut others: Vec<Line>) -> Vec<Line> {
    let first = whole.iter().position(|it| !steps(it).is_empty()).unwrap_or(whole.len());
    let mut body = whole.split_off(first);
    let layout = body.first().map(|it| it.layout).unwrap_or_default();
    if let Some(Line { kind: LineKind::Header(_, steps), span, .. }) = body.first_mut() {
        if let Some(step) = steps
            .iter()
            .find_map(StepClause::exercise)
            .filter(|it| it.span.range().start > span.range().start)
        {
            *span = Span::new(span.range().start..step.span.range().start);
        }
        steps.clear();
        whole.push(body.remove(0));
    }
    for line in &mut others {
        (line.layout.indent, line.layout.after_gap, line.is_continuation) =
            (layout.indent, false, false);
    }
    whole
        .into_iter()
        .chain(others)
        .chain(body.into_iter().filter(version::is_about_the_clock))
        .collect()
}
