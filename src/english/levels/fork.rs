//! A place where a script offers several versions, and the lines that each of those runs.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::version::{self, Content, Version, count_steps, is_remark, loop_header, steps};
use super::{divisions, extent};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Label, Line, LineKind, StepClause};
use crate::program::{Division, limits};

pub struct Fork {
    /// In the order written. The first has no label if it is the workout above the labels.
    pub versions: Vec<Version>,
}

/// The forks of `lines`, in order. A label that turns out to open advice becomes a remark.
pub fn find(page: &Page<'_>, lines: &mut [Line]) -> Vec<Fork> {
    let (mut forks, mut floor, mut index) = (Vec::new(), 0, 0);
    while index < lines.len() {
        let fork = match lines[index].label() {
            Some(Label::Level) => labelled(page, lines, floor..index),
            Some(Label::Or) => alternatives(lines, floor..index),
            Some(Label::Section(_)) => {
                floor = index + 1;
                None
            }
            _ => None,
        };
        index = fork.as_ref().map_or(index + 1, |it| it.range().end);
        floor = if fork.is_some() { index } else { floor };
        forks.extend(fork);
    }
    forks
}

/// The fork whose first label follows the lines `above`.
fn labelled(page: &Page<'_>, lines: &mut [Line], above: Range<usize>) -> Option<Fork> {
    let version_at = |lines: &[Line], index: usize| {
        lines
            .get(index)
            .filter(|it| it.label() == Some(Label::Level))
            .map(|it| Version::labelled(page.read(it.span), index))
    };
    let mut versions: Vec<Version> = Vec::new();
    let mut next = version_at(lines, above.end);
    // The first version goes on below the row of its label, and so may the others.
    let mut is_long = false;
    while let Some(mut version) = next.take() {
        let (start, row_end) = (version.lines.start, extent::row_end(lines, version.lines.start));
        let limit = extent::limit(lines, start);
        let is_new = |it: &Version| {
            versions.len() < 2 * limits::LEVELS
                && versions
                    .iter()
                    .chain([&version])
                    .all(|own| !own.is_named(&it.name) || own.division != it.division)
        };
        let following = version_at(lines, limit).filter(is_new);
        let below = &lines[row_end..limit];
        let is_open = row_end == start + 1
            || (loop_header(&lines[row_end - 1]).is_some()
                && steps(&lines[row_end - 1]).is_empty());
        let has_more_steps = !steps(&lines[row_end - 1]).is_empty()
            && below.iter().all(|it| !it.layout.after_gap && loop_header(it).is_none());
        is_long |=
            versions.is_empty() && following.is_some() && has_more_steps && count_steps(below) > 0;
        version.lines.end = match &following {
            _ if !is_open && !is_long => row_end,
            Some(_) => limit,
            None => {
                let first = versions.first().map_or_else(
                    || base(lines, above.clone(), start..limit),
                    |it| it.lines.clone(),
                );
                let end = extent::end_of_last(lines, start..limit, &lines[first]);
                version.is_doubtful |= extent::may_go_on(&lines[end..limit]);
                end
            }
        };
        next = following.filter(|_| lines[version.lines.end..limit].iter().all(is_remark));
        divisions::label_loads(&mut version, lines);
        if versions
            .last_mut()
            .and_then(|latest| divisions::merge(latest, &version, lines))
            .is_none()
        {
            versions.push(version);
        }
    }
    let mut fork = Fork { versions };
    fork.add_base(lines, above);
    if fork.is_advice(lines) {
        fork.keep_as_advice(page, lines);
        return None;
    }
    divisions::merge_with_base(&mut fork.versions, lines);
    Some(fork)
}

/// The lines at the end of `above` that `other` may be another version of.
fn base(lines: &[Line], above: Range<usize>, other: Range<usize>) -> Range<usize> {
    above.start + extent::start_of_base(&lines[above.clone()], &lines[other])..above.end
}

/// The loops on either side of each `or`, the first of which follows the lines `above`.
fn alternatives(lines: &[Line], above: Range<usize>) -> Option<Fork> {
    let opens_a_loop = |&index: &usize| {
        lines.get(index).is_some_and(|it| it.label() == Some(Label::Or))
            && lines[index + 1..]
                .iter()
                .take(2)
                .find(|it| !is_remark(it))
                .and_then(loop_header)
                .is_some()
    };
    let mut start = Some(above.end).filter(opens_a_loop)?;
    let is_one_line = |it: &Line| loop_header(it).is_some() && !steps(it).is_empty();
    let latest = above.clone().rfind(|&it| !is_remark(&lines[it]))?;
    let reach = |start: usize| {
        let ends = |it: &Line| {
            matches!(
                it.label(),
                Some(Label::Or | Label::Level | Label::Section(_) | Label::Then | Label::CashOut)
            )
        };
        start..start + 1 + lines[start + 1..].iter().take_while(|it| !ends(it)).count()
    };
    let first = if is_one_line(&lines[latest]) {
        latest..above.end
    } else {
        base(lines, above, reach(start))
    };
    let mut versions = Vec::from([Version::new("Option A", first.clone())]);
    lines[first.clone()].iter().find_map(loop_header)?;
    for letter in ('B'..='Z').take(limits::LEVELS) {
        let end = if is_one_line(&lines[start + 1]) {
            extent::row_end(lines, start + 1)
        } else {
            extent::end_of_last(lines, reach(start), &lines[first.clone()])
        };
        versions.push(Version::new(format!("Option {letter}"), start..end));
        let Some(next) = (end..lines.len()).find(|&it| !is_remark(&lines[it])).filter(opens_a_loop)
        else {
            break;
        };
        start = next;
    }
    Some(Fork { versions })
}

impl Fork {
    pub fn range(&self) -> Range<usize> {
        self.versions[0].lines.start..self.versions[self.versions.len() - 1].lines.end
    }

    /// The version that runs when no level is chosen.
    pub fn usual(&self) -> &Version {
        self.versions.iter().rfind(|it| it.is_rx()).unwrap_or(&self.versions[0])
    }

    /// The version that says the most, from which the others take what they leave out.
    pub fn fullest(&self, lines: &[Line]) -> Option<&Version> {
        let mut full = self.versions.iter().filter(|it| it.content(lines) != Content::Loads);
        full.clone().find(|it| it.is_rx()).or_else(|| full.next())
    }

    /// Adds the workout at the end of `above` as a version, if the labelled ones are others of it.
    fn add_base(&mut self, lines: &[Line], above: Range<usize>) {
        let first = &self.versions[0];
        let is_first_option =
            |it: &Version| it.is_an_option() && it.name.ends_with(['A', 'a', '1']);
        let name = if first.is_an_option() { "Option A" } else { "Rx" };
        let is_named = |it: &Version| {
            it.is_rx()
                || it.division == Some(Division::Men)
                || (it.division.is_some() && it.content(lines) == Content::Loads)
                || is_first_option(it)
        };
        let is_for_others = self.versions.len() == 1;
        let range = match self.fullest(lines) {
            Some(full) if is_named(full) => return,
            Some(full) => {
                let base = base(lines, above, full.lines.clone());
                let is_another = is_for_others
                    || self.versions.iter().any(is_named)
                    || self.resembles(&lines[base.clone()], lines);
                Some(base).filter(|it| is_another && count_steps(&lines[it.clone()]) > 0)
            }
            None if self.versions.iter().any(is_named) => return,
            None => {
                let has_load = |it: &Line| {
                    version::has_loads(it)
                        || steps(it).iter().filter_map(StepClause::exercise).any(|it| it.has_load())
                };
                let base = base(lines, above.clone(), first.lines.clone());
                (is_for_others || lines[base].iter().any(has_load)).then_some(above.end..above.end)
            }
        };
        self.versions.splice(..0, range.map(|lines| Version::new(name, lines)));
    }

    /// Whether `base` has a movement or a header of one of the versions.
    fn resembles(&self, base: &[Line], lines: &[Line]) -> bool {
        let others = &lines[self.range()];
        let families = |lines: &[Line]| -> Vec<_> {
            let exercises =
                lines.iter().flat_map(steps).filter_map(StepClause::exercise).take(limits::WIDTH);
            exercises.filter_map(|it| it.description.family()).collect()
        };
        let (own, other) = (families(base), families(others));
        let shared = own.iter().filter(|it| other.contains(it)).count();
        let opening = |lines: &[Line]| {
            lines
                .iter()
                .find_map(loop_header)
                .map(|it| (it.is_amrap(), it.is_emom(), it.goal(), it.rounds().is_some()))
        };
        match (opening(base), opening(others)) {
            (own_header, Some(header)) => own_header == Some(header) && shared > 0,
            (_, None) => {
                shared * 2 >= own.len().max(1)
                    || count_steps(base) == count_steps(&lines[self.versions[0].lines.clone()])
            }
        }
    }

    /// Whether each label has, on its row, only some of the steps of the workout above.
    fn is_advice(&self, lines: &[Line]) -> bool {
        let (base, others) = (&self.versions[0], &self.versions[1..]);
        let is_partial = |it: &Version| {
            it.lines.end == extent::row_end(lines, it.lines.start)
                && it.content(lines) == Content::Steps
                && count_steps(&lines[it.lines.clone()]) < count_steps(&lines[base.lines.clone()])
        };
        lines[base.lines.start].label() != Some(Label::Level) && others.iter().all(is_partial)
    }

    fn keep_as_advice(&self, page: &Page<'_>, lines: &mut [Line]) {
        for row in self.versions[1..].iter().map(|it| it.lines.clone()) {
            let span = lines[row.start].span.through(lines[row.end - 1].span);
            let mut remark = page.read(span).remark(Claim::Harmless(Harmless::Scaling));
            for line in &mut lines[row] {
                line.kind = LineKind::Remark(remark.clone());
                remark.text.clear();
            }
        }
    }
}
