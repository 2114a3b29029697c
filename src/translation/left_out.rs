//! Finds what a text has and its script lacks, once all of the script has been matched.

use alloc::vec::Vec;
use core::ops::Range;

use super::difference::Difference;
use super::matching::{Fate, Matching, Mentions};
use super::quantities::Sense;
use super::signs::Signs;
use super::source::Phrase;
use crate::catalogue::Description;
use crate::reading::StatementSpan;
use crate::{script, sort};

pub fn left_out(matching: Matching<'_>, text: &str) -> Vec<(Range<usize>, Difference)> {
    let Matching { phrases, fates, name_fates, timed, mut mentions, .. } = matching;
    sort::by(&mut mentions.words, Ord::cmp);
    sort::by(&mut mentions.ids, Ord::cmp);
    sort::by(&mut mentions.families, Ord::cmp);
    let (read, mentions) = (&ReadAsWork::of(text), &mentions);
    let says_each_side = |at: usize| {
        let is_its_end = |it: &Phrase| {
            it.signs.has(Signs::SIDES) && it.numbers.is_empty() && it.movements.is_empty()
        };
        phrases[at].signs.has(Signs::SIDES) && phrases[at].movements.len() < 2
            || phrases.get(at + 1).is_some_and(is_its_end)
    };
    let difference = |at: usize| {
        let (phrase, is_one_sided) = (&phrases[at], timed[at] == 1 && says_each_side(at));
        Matched {
            phrase,
            fates: &fates[at],
            name_fate: name_fates[at],
            mentions,
            read,
            is_one_sided,
        }
        .difference()
    };
    (0..phrases.len()).filter(|&at| !phrases[at].is_implied()).filter_map(difference).collect()
}

/// A phrase, and what has become of it.
struct Matched<'a> {
    phrase: &'a Phrase,
    fates: &'a [Fate],
    name_fate: Fate,
    /// In order.
    mentions: &'a Mentions,
    read: &'a ReadAsWork,
    /// Whether it gives a time for each side, and only one step runs it.
    is_one_sided: bool,
}

impl Matched<'_> {
    fn difference(&self) -> Option<(Range<usize>, Difference)> {
        let lost = self.numbers().filter(|it| it.1 == Fate::Unused).map(|it| it.0.clone());
        match lost.reduce(|first, last| first.start..last.end.max(first.end)) {
            _ if self.lacks_a_known_movement() || self.lacks_an_unknown_step() => {
                Some((self.phrase.bytes.clone(), Difference::Movement))
            }
            Some(bytes) => Some((bytes, Difference::Amount)),
            None if self.is_one_sided => Some((self.phrase.bytes.clone(), Difference::OneSide)),
            None => (self.is_only_a_note() || self.is_a_noted_cap())
                .then(|| (self.phrase.bytes.clone(), Difference::OnlyANote)),
        }
    }

    /// The bytes and the fate of each number that counts.
    fn numbers(&self) -> impl Iterator<Item = (&Range<usize>, Fate)> {
        let all = self.phrase.numbers.iter().zip(self.fates);
        all.filter(|((_, number), _)| number.counts).map(|((bytes, _), &fate)| (bytes, fate))
    }

    fn is_run(&self) -> bool {
        self.fates.iter().chain([&self.name_fate]).any(|it| matches!(it, Fate::Run(_)))
    }

    fn lacks_a_known_movement(&self) -> bool {
        let is_a_step = self.is_run() && !self.phrase.signs.has(Signs::CLOCK);
        let is_lost = |it: &Description| {
            (it.is_exact || it.is_plain && !self.phrase.line_signs.has(Signs::TALK) || is_a_step)
                && it.entry.is_some_and(|it| self.mentions.ids.binary_search(&it.id()).is_err())
        };
        self.name_fate != Fate::Noted && self.phrase.movements.iter().any(is_lost)
    }

    /// Whether the English reader takes it for a step, and the script has not all of its name.
    fn lacks_an_unknown_step(&self) -> bool {
        self.name_fate == Fate::Unused
            && self.read.steps.binary_search(&self.phrase.bytes.start).is_ok()
            && self
                .phrase
                .name_words
                .iter()
                .any(|it| self.mentions.words.binary_search(it).is_err())
    }

    /// Whether the English reader takes a time of it for a cap, and the script has no such clock.
    fn is_a_noted_cap(&self) -> bool {
        let is_a_lost_cap =
            |it: &Sense| self.read.caps.contains(it) && !self.mentions.clocks.contains(it);
        self.phrase.signs.has(Signs::CAP.and(Signs::CLOCK))
            && self.phrase.numbers.iter().flat_map(|it| &it.1.senses).any(is_a_lost_cap)
    }

    fn is_only_a_note(&self) -> bool {
        let Phrase { bytes, movements, signs, line_signs, .. } = self.phrase;
        let is_plain = !line_signs.has(Signs::TALK)
            && !signs.has(Signs::HEADING)
            && (!movements.is_empty() || signs.has(Signs::HEADERS.and(Signs::REST)))
            && self.numbers().next().is_some();
        // `Back squat 5x3` and `Squats 12 min` may head the lines that spell them out.
        let is_spelled_out = |it: &Description| {
            !it.is_endurance()
                && it.family().is_some_and(|it| self.mentions.families.binary_search(&it).is_ok())
        };
        let is_a_heading = self.numbers().all(|it| it.0.start > bytes.start)
            && movements.iter().any(is_spelled_out);
        is_plain && !is_a_heading && !self.is_run() && self.read.holds(bytes.start)
    }
}

/// The stretches of a text that the English reader runs at its default level, each list in order.
#[derive(Default)]
struct ReadAsWork {
    /// The outermost statements. All of a text that the reader cannot read is taken for one.
    statements: Vec<Range<usize>>,
    /// Where each step begins.
    steps: Vec<usize>,
    /// The length of each cap, once.
    caps: Vec<Sense>,
}

impl ReadAsWork {
    fn of(text: &str) -> Self {
        let mut read = Self::default();
        let Ok(parsed) = script::parse(text) else {
            read.statements.push(0..text.len());
            return read;
        };
        let days = parsed.days.iter().flat_map(|it| &it.workout).chain([&parsed]);
        for cap in days
            .clone()
            .flat_map(|it| it.program.nodes().all())
            .filter_map(|it| it.header()?.cap)
            .map(Sense::time)
        {
            if !read.caps.contains(&cap) {
                read.caps.push(cap);
            }
        }
        let mut pending = Vec::from_iter(days.flat_map(|it| it.spans.all()));
        read.statements.extend(pending.iter().map(|it| it.span.clone()));
        while let Some(StatementSpan { span, inside }) = pending.pop() {
            read.steps.extend(inside.is_empty().then_some(span.start));
            pending.extend(inside);
        }
        sort::by_key(&mut read.statements, |it| it.start);
        sort::by(&mut read.steps, Ord::cmp);
        read
    }

    fn holds(&self, byte: usize) -> bool {
        let before = &self.statements[..self.statements.partition_point(|it| it.start <= byte)];
        before.last().is_some_and(|it| it.contains(&byte))
    }
}
