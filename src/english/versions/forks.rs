//! Finds alternative versions of the same work, such as Rx and Scaled, and keeps the lines of one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::english::line::roles::Sign;
use crate::english::line::{Content, Item, Line, Reading, Version};
use crate::english::phrasing::{Clauses, Says};
use crate::english::tree::Exercise;
use crate::english::tree::{AMRAPS, Block, IN_SIGHT, Node};

/// The lines of one version, of which the first is its label.
#[derive(Clone)]
pub struct Branch {
    pub label: Version,
    pub lines: Range<usize>,
}

/// Versions of the same work.
pub struct Fork {
    pub branches: Vec<Branch>,
    /// The lines above them that they may be versions of.
    pub above: Range<usize>,
}

/// The forks among `lines`. `same` says whether two labels name one version, and is false of a
/// label with itself if that is to be passed over.
pub fn find(lines: &[Line], same: fn(&Version, &Version) -> bool) -> Vec<Fork> {
    let label = |at: usize| {
        if let Content::Version(it) = &lines[at].content {
            Some(it).filter(|it| same(it, it))
        } else {
            None
        }
    };
    let (mut forks, mut floor, mut at) = (Vec::<Fork>::new(), 0, 0);
    while at < lines.len() {
        let Some(version) = label(at) else {
            at += 1;
            floor = if is_a_border(&lines[at - 1])
                && at < lines.len()
                && !(lines[at].shares_row && label(at).is_some())
            {
                at
            } else {
                floor
            };
            continue;
        };
        // The heading of `Metcon - Rx` belongs to the version.
        let start = at
            - usize::from(
                lines[at].shares_row
                    && at > 0
                    && matches!(lines[at - 1].content, Content::Heading(_)),
            );
        let fork = forks.last().filter(|it| {
            it.end() >= floor && lines[it.end().min(start)..start].iter().all(Line::is_a_note)
        });
        let paragraphs = fork.map_or(1, |it| paragraphs(&lines[it.branches[0].lines.clone()]));
        let end = end_of(lines, at, paragraphs, &|it| label(it).is_some());
        let branch = Branch { label: version.clone(), lines: start..end };
        let is_new =
            |it: &&Fork| !it.branches.iter().rev().skip(1).any(|it| same(&it.label, version));
        match fork.filter(is_new).is_some().then(|| forks.last_mut()).flatten() {
            // `Rx Men:` and `Rx Women:` are one level.
            Some(Fork { branches, .. })
                if branches.last().is_some_and(|it| same(&it.label, version)) =>
            {
                branches.iter_mut().rev().take(1).for_each(|it| it.lines.end = end)
            }
            Some(fork) => fork.branches.push(branch),
            None => forks.push(Fork {
                branches: Vec::from([branch]),
                above: floor.clamp(start.saturating_sub(IN_SIGHT), start)..start,
            }),
        }
        at = end;
    }
    forks
}

fn is_a_border(line: &Line) -> bool {
    matches!(&line.content, Content::Heading(it) if it.mode.is_none())
        || (line.layout.hashes > 0
            && line.header().is_none()
            && !matches!(line.content, Content::Version(_) | Content::Heading(_)))
}

fn paragraphs(lines: &[Line]) -> usize {
    1 + lines
        .windows(2)
        .take(IN_SIGHT)
        .filter(|it| it[1].layout.after_gap && it[0].has_work())
        .count()
}

/// Where the version ends whose label is at `label`. The last has no more than so many `paragraphs`.
fn end_of(
    lines: &[Line],
    label: usize,
    paragraphs: usize,
    is_a_label: &dyn Fn(usize) -> bool,
) -> usize {
    let row_end = (label + 1..lines.len())
        .find(|&it| !lines[it].shares_row || is_a_label(it))
        .unwrap_or(lines.len());
    let own = &lines[label + 1..row_end];
    let has_a_step = own.iter().any(|it| !it.exercises().is_empty())
        || matches!(&lines[label].content, Content::Version(it) if it.is_guessed);
    let goes_on = own.iter().any(|it| it.header().is_some_and(Block::is_empty));
    if has_a_step && !goes_on {
        return row_end;
    }
    let opens_a_level =
        |at: usize| at + 1 < lines.len() && lines[at + 1].shares_row && is_a_label(at + 1);
    let ends = |&at: &usize| {
        is_a_label(at)
            || (is_a_border(&lines[at])
                && (opens_a_level(at)
                    || lines[row_end..at].iter().any(Line::has_work)
                        && !matches!(&lines[at].content, Content::Heading(it) if it.is_a_part)))
    };
    // A level on one row takes no cap or heading that stands below it.
    let has_steps_below =
        lines.get(row_end + 1).is_some_and(|it| it.has_work() && !it.layout.after_gap);
    let is_for_all = |it: &Line| {
        matches!(it.content, Content::Heading(_))
            || it.reading().is_some_and(Reading::is_a_rider) && !has_steps_below
    };
    if !own.is_empty() && lines.get(row_end).is_some_and(is_for_all) {
        return row_end;
    }
    let end = (row_end..lines.len()).find(ends).unwrap_or(lines.len());
    let is_last = end == lines.len() || !(is_a_label(end) || opens_a_level(end));
    // A version that stands below the loads of men and women has its own.
    let is_for_a_division =
        |it: &Line| matches!(&it.content, Content::Version(it) if it.level.is_none());
    let has_loads_above =
        lines[label.saturating_sub(IN_SIGHT)..label].iter().any(is_for_a_division);
    let mut gaps = (row_end + 1..end).filter(|&at| {
        lines[at].layout.after_gap
            && lines[row_end.max(at.saturating_sub(2))..at]
                .iter()
                .any(|it| !it.exercises().is_empty())
            && !matches!(lines[at].content, Content::Prefix(_))
            && !(paragraphs == 1 && has_loads_above && is_for_a_division(&lines[at]))
            && !lines[at].only_step().is_some_and(|it| it.is_rest)
    });
    gaps.nth(paragraphs - 1).filter(|_| is_last).unwrap_or(end)
}

/// What a version has.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// A header, and so all of a workout.
    Whole,
    /// So many lines of steps.
    Steps(usize),
    /// Only loads, or what to do in the place of some steps.
    Changes,
}

fn is_a_step(line: &Line) -> bool {
    line.header().is_none()
        && line
            .exercises()
            .iter()
            .any(|it| !it.is_a_load() && (it.has_work() || it.known.is_known()))
}

pub fn extent(lines: &[Line]) -> Extent {
    let has_a_load = |it: &Line| {
        it.exercises().iter().any(|it| {
            it.is_a_load() || it.is_nameless() || !it.has_work() && it.movement.load.is_some()
        })
    };
    let opens_with_sets = |it: &Line| match it.reading().and_then(|it| it.items.first()) {
        Some(Item::Node(Node::Block(sets))) => !it.shares_row && sets.count().is_some(),
        _ => false,
    };
    // A ladder of calories is only a change to the machine of the workout above.
    let is_in_calories = |it: &Exercise| it.is_in_calories || it.movement.calories.is_some();
    let has_header = lines
        .iter()
        .filter_map(Line::header)
        .any(|it| !it.amounts.as_deref().is_some_and(is_in_calories));
    match lines.iter().filter(|it| is_a_step(it)).count() {
        _ if lines.iter().any(opens_with_sets) => Extent::Whole,
        _ if has_header && lines.iter().any(|it| !it.exercises().is_empty()) => Extent::Whole,
        steps @ 1.. if !lines.iter().any(|it| it.shares_row && has_a_load(it)) => {
            Extent::Steps(steps)
        }
        _ => Extent::Changes,
    }
}

impl Fork {
    pub fn end(&self) -> usize {
        self.branches.last().map_or(0, |it| it.lines.end)
    }

    /// The workout at the end of the lines above, which has as many headers as `version` or one.
    pub fn workout_above(&self, lines: &[Line], version: &[Line]) -> Range<usize> {
        let opens = |lines: &[Line], at: usize| {
            lines[at].header().is_some_and(|it| {
                !it.header.has_any(&[Says::BreaksIn, Says::FromStart, Says::Penalty])
                    && (at == 0 || !it.has_intervals() || it.is_empty())
            }) && (at == 0 || lines[at - 1].header().is_none_or(|it| !it.is_empty()))
        };
        let headers = (0..version.len()).filter(|&at| opens(version, at)).count().max(1);
        let above = &lines[self.above.clone()];
        let paragraph = (0..above.len())
            .rev()
            .find(|&at| above[at].layout.after_gap && above[at..].iter().any(Line::has_work));
        let start = (0..above.len()).rev().filter(|&at| opens(above, at)).take(headers).last();
        self.above.start + start.or(paragraph).unwrap_or(0)..self.above.end
    }
}

/// Puts the lines of a `version` in the place of the `base`, which ends `kept`.
pub fn replace(kept: &mut Vec<Line>, base: usize, mut version: Vec<Line>, is_alone: bool) {
    let own_steps = Vec::from_iter((base..kept.len()).filter(|&at| is_a_step(&kept[at])));
    let is_inline = version.get(1).is_some_and(|it| it.shares_row);
    match extent(&version) {
        Extent::Whole => {
            let has_clock = version
                .iter()
                .filter_map(Line::header)
                .any(|it| it.is_clocked() || it.header.has_any(AMRAPS));
            let cap = cap(&kept[base..]).filter(|_| !has_clock && cap(&version).is_none());
            version[0].layout.after_gap = true;
            kept.truncate(base);
            kept.extend(version.into_iter().chain(cap));
        }
        Extent::Steps(count)
            if (count >= own_steps.len()
                && (is_alone
                    || !is_inline
                    || count > 1
                    || own_steps.len() == 1 && version.iter().any(Line::has_work))) =>
        {
            let first = own_steps.first().copied().unwrap_or(kept.len());
            let layout = kept.get(first).map(|it| it.layout);
            let after = Vec::from_iter(kept.drain(first..).filter(|it| !is_a_step(it)));
            for line in &mut version {
                line.layout.after_gap = false;
                line.layout.indent = layout.map_or(line.layout.indent, |it| it.indent);
            }
            kept.extend(version.into_iter().chain(after));
        }
        _ => kept.extend(version.into_iter().map(|it| Line { is_a_change: true, ..it })),
    }
}

/// A line that has only the cap of `lines`.
fn cap(lines: &[Line]) -> Option<Line> {
    lines.iter().find_map(|line| {
        let Item::Header { block, .. } = line.reading()?.items.first()? else { return None };
        let block = Block::from(Clauses(Vec::from([block.header.find(&[Says::Cap])?])));
        let span = block.span;
        let mut reading = Reading {
            items: Vec::from([Item::Header { block, stays_open: true }]),
            ..Reading::default()
        };
        reading.evidence.add(Sign::Amount);
        Some(Line {
            span,
            content: Content::Open(Box::new(reading)),
            shares_row: false,
            ..line.clone()
        })
    })
}
