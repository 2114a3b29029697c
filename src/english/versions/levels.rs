//! The levels that a text offers, and the lines that each of them runs.

use alloc::string::String;
use alloc::vec::Vec;

use super::forks::{self, Extent, Fork};
use crate::catalogue::tiers::{self, Tier};
use crate::english::line::{Content, Line, Version};
use crate::english::outline::likeness;
use crate::english::page::Page;
use crate::english::phrasing::{Says, pattern};
use crate::english::tree::{Block, Exercise, IN_SIGHT};
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Division, Level, Load, limits};
use crate::sort;

const RX: &str = "Rx";
const FIRST_OPTION: &str = "Option A";

pub struct Offer {
    /// In the order written. It is empty if the text has no levels.
    pub levels: Vec<Spanned<Level>>,
    /// The labels of those that are past the limit.
    pub left_out: Vec<Span>,
    lines: Vec<Line>,
    /// Each, with the name of the level that the lines above it are for, if they are one.
    forks: Vec<(Fork, Option<&'static str>)>,
}

fn name(version: &Version) -> &str {
    version.level.as_deref().unwrap_or_default()
}

fn is_same_level(a: &Version, b: &Version) -> bool {
    a.level.is_some() && name(a).eq_ignore_ascii_case(name(b))
}

impl Offer {
    pub fn new(page: &Page<'_>, mut lines: Vec<Line>) -> Self {
        name_options(&mut lines);
        name_variants(page, &mut lines);
        name_home_versions(page, &mut lines);
        let mut offer =
            Self { levels: Vec::new(), left_out: Vec::new(), forks: Vec::new(), lines: Vec::new() };
        for fork in forks::find(&lines, is_same_level) {
            if let [only] = &fork.branches[..]
                && only.label.is_guessed
            {
                lines[only.lines.start].content = Content::Note(Some(Says::Optional));
                continue;
            }
            let base = base(&fork, &lines);
            let labels =
                fork.branches.iter().map(|it| (name(&it.label), lines[it.lines.start].span));
            for (name, span) in base
                .map(|it| (it, lines[fork.branches[0].lines.start].span))
                .into_iter()
                .chain(labels)
            {
                match offer.levels.iter().any(|it| it.value.name.eq_ignore_ascii_case(name)) {
                    false if offer.levels.len() == limits::LEVELS => offer.left_out.push(span),
                    false => offer.levels.push(span.holding(Level::new(name, 0))),
                    true => {}
                }
            }
            offer.forks.push((fork, base));
        }
        offer.lines = lines;
        offer.rank(page);
        offer
    }

    /// The position of Rx, or else of the first written.
    pub fn default(&self) -> usize {
        self.levels.iter().position(|it| tiers::is_rx(&it.value.name)).unwrap_or(0)
    }

    /// Ranks by the host's order, else by what the names say, else by the loads, else as written.
    fn rank(&mut self, page: &Page<'_>) {
        let weights = Vec::from_iter(self.levels.iter().map(|it| self.heaviest(&it.value.name)));
        let are_alike = weights
            .iter()
            .all(|it| it.is_some() && it.map(|it| it.unit) == weights[0].map(|it| it.unit));
        let key = |&index: &usize| {
            let name = &self.levels[index].value.name;
            let hosts = page.glossary.levels.iter().position(|it| it.eq_ignore_ascii_case(name));
            let weight = weights[index]
                .filter(|_| are_alike && !name.starts_with("Option"))
                .map(|it| core::cmp::Reverse(it.amount));
            (hosts.unwrap_or(usize::MAX), tiers::tier(name), weight)
        };
        let mut order = Vec::from_iter(0..self.levels.len());
        sort::by_key(&mut order, key);
        (1..).zip(order).for_each(|(rank, index)| self.levels[index].value.rank = rank);
    }

    fn heaviest(&self, level: &str) -> Option<Load> {
        let branches = self
            .forks
            .iter()
            .flat_map(|it| &it.0.branches)
            .filter(|it| name(&it.label).eq_ignore_ascii_case(level));
        let exercises =
            branches.flat_map(|it| &self.lines[it.lines.clone()]).flat_map(Line::exercises);
        exercises
            .filter_map(|it| it.movement.load?.resolve(Some(Division::Men)))
            .max_by_key(|it| it.amount)
    }

    /// The lines of the level at `index`. Where it has no version, it gets the nearest.
    pub fn select(&mut self, index: usize) -> Vec<Line> {
        let Some(level) = self.levels.get(index).map(|it| &it.value) else {
            return core::mem::take(&mut self.lines);
        };
        let distance = |name: &str| {
            let own = self
                .levels
                .iter()
                .find(|it| it.value.name.eq_ignore_ascii_case(name))
                .map_or(u32::MAX, |it| it.value.rank);
            let tiers = [name, &level.name].map(tiers::tier).map(|it| it as u8);
            // Between two names that say nothing, the first written is as near as any.
            (
                own != level.rank,
                tiers[0].abs_diff(tiers[1]),
                if tiers[0] == Tier::Rx as u8 { 0 } else { own.abs_diff(level.rank) },
            )
        };
        let (mut kept, mut next) = (Vec::with_capacity(self.lines.len()), 0);
        for (fork, base) in &self.forks {
            let start = fork.branches[0].lines.start;
            kept.extend_from_slice(&self.lines[next..start]);
            next = fork.end();
            let Some(chosen) = fork.branches.iter().min_by_key(|it| distance(name(&it.label)))
            else {
                continue;
            };
            let is_unknown = chosen.label.is_guessed && distance(name(&chosen.label)).0;
            let chosen = if is_unknown { &fork.branches[0] } else { chosen };
            let version = self.lines[chosen.lines.clone()].to_vec();
            let primary = fork
                .branches
                .iter()
                .find(|it| tiers::is_rx(name(&it.label)))
                .unwrap_or(&fork.branches[0]);
            if base.is_some_and(|it| distance(it) <= distance(name(&chosen.label))) {
                continue;
            }
            let own = &self.lines[primary.lines.clone()];
            let is_alone = base.is_none()
                && forks::extent(own) != Extent::Changes
                && !primary.label.is_for_one_step
                && !restates(fork, &self.lines, own);
            let from = match is_alone {
                true => kept.len(),
                false if chosen.label.is_for_one_step => {
                    kept.iter().rposition(|it| !it.shares_row).unwrap_or(0)
                }
                false => kept.len().saturating_sub(fork.workout_above(&self.lines, &version).len()),
            };
            if is_alone {
                kept.extend_from_slice(own);
            }
            if !(is_alone && chosen.lines == primary.lines) {
                forks::replace(&mut kept, from, version, is_alone);
            }
        }
        kept.extend_from_slice(&self.lines[next..]);
        kept
    }

    /// Where steps follow the last of several versions, and so may belong to it alone.
    pub fn doubts(&self) -> impl Iterator<Item = Span> + '_ {
        let is_steps = |it: &&Line| {
            it.layout.after_gap
                && it.header().is_none()
                && it.only_step().is_some_and(|it| it.has_work() && !it.is_rest)
        };
        let blocks = self.forks.iter().filter(|it| {
            it.0.branches.last().is_some_and(|it| {
                self.lines.get(it.lines.start + 1).is_some_and(|it| !it.shares_row)
            })
        });
        let groups = self
            .levels
            .iter()
            .filter(|it| it.value.name.to_ascii_lowercase().starts_with("group"))
            .map(|it| it.span)
            .take(1);
        // After a blank line, steps on the rows of their labels run once the loop above has ended.
        let apart = self.forks.iter().filter_map(|(fork, base)| {
            let first = &self.lines[fork.branches[0].lines.clone()];
            let is_below_a_loop = self.lines[fork.workout_above(&self.lines, first)]
                .iter()
                .any(|it| it.header().is_some_and(Block::repeats));
            let is_added =
                base.is_none() && is_steps_in_a_row(first) && !restates(fork, &self.lines, first);
            first.first().filter(|it| it.layout.after_gap && is_added && is_below_a_loop)
        });
        // A whole workout under an unknown word may be one more level.
        let is_unknown = |it: &&Line| {
            it.layout.hashes == 0
                && it.is_a_bare_name()
                && it.exercises().iter().all(|it| !it.known.is_plain)
        };
        let others = self.forks.iter().filter_map(move |(fork, _)| {
            let version = &self.lines[fork.branches.last()?.lines.clone()];
            let [name, next, ..] = &self.lines[fork.end()..] else { return None };
            Some(name)
                .filter(is_unknown)
                .filter(|_| next.header().is_some() && forks::extent(version) == Extent::Whole)
        });
        blocks
            .filter_map(move |it| self.lines.get(it.0.end()).filter(is_steps))
            .chain(others)
            .chain(apart)
            .map(|it| it.span)
            .chain(groups)
    }
}

/// Whether `version` is only steps, which begin on the row of its label.
fn is_steps_in_a_row(version: &[Line]) -> bool {
    version.get(1).is_some_and(|it| it.shares_row)
        && matches!(forks::extent(version), Extent::Steps(_))
}

/// Whether the row of `version` names a step of the workout above `fork` again.
fn restates(fork: &Fork, lines: &[Line], version: &[Line]) -> bool {
    let above = || lines[fork.workout_above(lines, version)].iter().flat_map(Line::exercises);
    let mut own = version.iter().take(IN_SIGHT).flat_map(Line::exercises);
    is_steps_in_a_row(version)
        && own.any(|own| {
            !own.is_nameless() && above().any(|it| matches!(likeness(it, own), Some(0 | 1)))
        })
}

/// The name of the level that the workout above `fork` is for, unless it is only what all share.
fn base(fork: &Fork, lines: &[Line]) -> Option<&'static str> {
    let labels = || fork.branches.iter().map(|it| name(&it.label));
    let first = &lines[fork.branches[0].lines.clone()];
    let above =
        Vec::from_iter(lines[fork.workout_above(lines, first)].iter().flat_map(Line::exercises));
    let own = Vec::from_iter(first.iter().flat_map(Line::exercises));
    let mut all = fork
        .branches
        .iter()
        .flat_map(|it| &lines[it.lines.clone()])
        .take(IN_SIGHT)
        .flat_map(Line::exercises);
    let replaces_a_step =
        all.any(|own| !own.is_unnamed && above.iter().any(|it| likeness(it, own).is_some()));
    let is_a_version = match forks::extent(first) {
        _ if fork.branches.len() == 1 || fork.branches[0].label.is_for_one_step => true,
        // Where the work above has no loads, the labels give its only ones.
        Extent::Changes => {
            !fork.branches[0].label.is_guessed
                && (replaces_a_step || above.iter().any(|it| it.movement.load.is_some()))
        }
        // Steps on the rows of their labels either replace some of it, or add to it.
        _ if is_steps_in_a_row(first) => replaces_a_step,
        _ => own.iter().any(|own| above.iter().any(|it| it.is_like(own))),
    };
    let name = if labels().all(|it| it.to_ascii_lowercase().starts_with("option")) {
        FIRST_OPTION
    } else {
        RX
    };
    let is_named = labels().any(|it| {
        tiers::is_rx(it)
            || (it.ends_with(" 1") || it.ends_with(" A"))
                && (name == FIRST_OPTION || forks::extent(first) != Extent::Changes)
    });
    (is_a_version && !is_named && !above.is_empty()).then_some(name)
}

/// Makes a label of a gym's own word above a workout that is a version of the one before it.
fn name_variants(page: &Page<'_>, lines: &mut [Line]) {
    fn steps(paragraph: &[Line]) -> Vec<&Exercise> {
        paragraph.iter().take(24).flat_map(Line::exercises).filter(|it| it.has_work()).collect()
    }
    let mut previous: &[Line] = &[];
    for paragraph in lines.chunk_by_mut(|_, next| !next.layout.after_gap) {
        let words = page.read(paragraph[0].span).unpunctuated();
        let is_a_word = words.kinds().eq([Kind::Other])
            && paragraph[0].exercises().iter().all(|it| !it.known.is_known())
            && paragraph.get(1).is_some_and(|it| !it.shares_row);
        let [own, above] =
            [&*paragraph, previous].map(|it| if is_a_word { steps(it) } else { Vec::new() });
        let alike = own
            .iter()
            .zip(&above)
            .filter(|(a, b)| {
                a.is_like(b) || a.known.is_known() && a.known.family() == b.known.family()
            })
            .count();
        if own.len() > 1 && own.len() == above.len() && alike * 3 >= own.len() * 2 {
            paragraph[0].content =
                Content::Version(Version { level: Some(words.text()), ..Version::default() });
        }
        previous = paragraph;
    }
}

/// Makes a label of each line such as `At home:` or `No equipment` that has work above it.
fn name_home_versions(page: &Page<'_>, lines: &mut [Line]) {
    let first = lines.iter().position(Line::has_work).unwrap_or(lines.len());
    for line in lines[first..].iter_mut().filter(|it| !it.shares_row) {
        let words = page.read(line.span).unpunctuated();
        if words.is_like(pattern!("at? -? home bw? wod|level|option?"))
            || words.is_like(pattern!("no equipment wod|level|option?"))
        {
            line.content =
                Content::Version(Version { level: Some(words.text()), ..Version::default() });
        }
    }
}

/// Makes a label of each `or` that stands between two loops.
fn name_options(lines: &mut [Line]) {
    let mut letter = b'A';
    for at in 1..lines.len() {
        if matches!(lines[at - 1].content, Content::Or)
            && (lines[at..].iter().take(2).any(|it| it.header().is_some())
                || lines[at - 1].layout.after_gap
                    && lines[at..].iter().take(4).filter(|it| it.has_work()).count() > 1)
        {
            letter = (letter + 1).min(b'Z');
            let level =
                Some(String::from_iter(["Option ".into(), String::from(char::from(letter))]));
            lines[at - 1].content = Content::Version(Version { level, ..Version::default() });
        }
    }
}
