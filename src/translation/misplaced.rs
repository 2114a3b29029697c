//! Finds steps that the text has, but with other amounts, in another order, or for another day or level.

use alloc::vec::Vec;
use core::ops::Range;

use super::matching::{Fate, Found, Lack, Matching, Taken};
use super::needs::{Item, ItemKind, Role};
use super::quantities::Sense;
use super::second_opinion::{Reading, SecondOpinion, Version};
use super::signs::Signs;
use super::source::Phrase;
use crate::lex::Lexer;
use crate::lex::kind::Kind;
use crate::sort;

/// One level of one day of a script, once it is matched.
pub struct Matched<'a> {
    pub version: Version<'a>,
    pub items: Vec<Item>,
    pub found: Vec<Found>,
}

impl Matched<'_> {
    /// Each movement, and what it has found.
    pub fn movements(&self) -> impl Iterator<Item = (&Item, &Found)> {
        self.items.iter().zip(&self.found).filter(|it| matches!(it.0.kind, ItemKind::Movement(_)))
    }

    /// Adds a lack to each step that has taken what is not its own.
    pub fn check(&mut self, matching: &Matching<'_>, opinion: &SecondOpinion) {
        let reading =
            self.reading(matching.phrases, opinion).filter(|_| !matching.signs.has(Signs::REPEATS));
        let weekdays =
            weekday(self.version.day.1).zip(reading.and_then(|it| weekday(it.day.1.as_deref())));
        let is_on_another_day = weekdays.is_some_and(|(own, other)| own != other);
        for (item, found) in self.items.iter().zip(&mut self.found) {
            let is_reordered = |it: &[Taken]| {
                it.iter().all(|it| it.role == Role::Ladder)
                    && it[0].at == it[1].at
                    && it[0].index > it[1].index
            };
            if !matching.signs.has(Signs::REPEATS)
                && found.taken.windows(2).take(2).any(is_reordered)
                && item.needs.iter().filter(|it| it.role == Role::Ladder).all(|it| !it.is_implied)
            {
                found.lacks.push(Lack::Number(Role::Ladder));
            }
            let Some(own) = matching.phrases.get(found.place).filter(|it| found.name.is_in(it))
            else {
                continue;
            };
            let is_swapped = |it: &&Taken| {
                self.version.is_default && is_another_steps(**it, item, found, matching)
            };
            let swapped = found.taken.iter().find(is_swapped).map(|it| Lack::Number(it.role));
            let has_sides = matching.phrases[matching.around(found.place)]
                .iter()
                .any(|it| it.signs.has(Signs::SPREADS) || it.has_two_sides);
            let is_elsewhere = |it: &Reading| {
                let is_in = |it: &Reading| it.step_in(own).is_some();
                !own.is_implied
                    && !is_in(it)
                    && opinion.readings.iter().any(|other| {
                        is_in(other)
                            && (other.day.1 != it.day.1 || it.is_default && !other.is_default)
                    })
            };
            found.lacks.extend(swapped);
            found.lacks.extend((item.each_side && !has_sides).then_some(Lack::Sides));
            found.lacks.extend(
                (is_on_another_day || reading.is_some_and(is_elsewhere)).then_some(Lack::Version),
            );
        }
    }

    /// The reader's version of the same day and level, if it has one.
    pub fn reading<'r>(
        &self,
        phrases: &[Phrase],
        opinion: &'r SecondOpinion,
    ) -> Option<&'r Reading> {
        let first = phrases.get(self.movements().next()?.1.place)?;
        let by_name = |it: &&Reading| {
            weekday(it.day.1.as_deref()).is_some_and(|it| Some(it) == weekday(self.version.day.1))
        };
        let mut named = opinion.readings.iter().filter(by_name);
        let by_place = opinion.readings.iter().find(|it| it.step_in(first).is_some());
        // A text of several weeks has each weekday more than once.
        let day = named
            .clone()
            .find(|it| Some(it.day.0) == by_place.map(|it| it.day.0))
            .or(named.next())
            .or(by_place)?
            .day
            .0;
        let level = self.version.program.level().map(|it| &it.name);
        opinion.readings.iter().filter(|it| it.day.0 == day).find(|it| match (level, &it.level) {
            (Some(own), Some(other)) => own.eq_ignore_ascii_case(other),
            (own, _) => own.is_none() && it.is_default,
        })
    }

    /// The bytes of the steps that the reader has at this level and the script at another of `all`,
    /// if this one is so many steps short.
    pub fn missing(
        &self,
        all: &[Self],
        phrases: &[Phrase],
        opinion: &SecondOpinion,
    ) -> Vec<Range<usize>> {
        let own = self.places();
        let Some(reading) = self.reading(phrases, opinion).filter(|it| it.steps.len() > own.len())
        else {
            return Vec::new();
        };
        let others = self.of_its_day(all).map(Self::places);
        let longer = others.filter(|it| it.len() == reading.steps.len()).flatten();
        let lacked =
            longer.filter(|it| own.binary_search(it).is_err()).filter_map(|it| phrases.get(it));
        lacked.filter(|it| reading.step_in(it).is_some()).map(|it| it.bytes.clone()).collect()
    }

    /// The bytes of the caps and rests that another level of `all` has at a step that this one
    /// shares, if this one has fewer.
    pub fn missing_clocks(&self, all: &[Self], phrases: &[Phrase]) -> Vec<Range<usize>> {
        let (places, mut own) = (self.places(), Vec::from_iter(self.clocks().map(|it| it.1.at)));
        sort::by(&mut own, Ord::cmp);
        let is_shared =
            |it: &&Self| it.clocks().count() > own.len() && it.places().len() == places.len();
        let is_lacked = |(place, taken): &(usize, &Taken)| {
            places.binary_search(place).is_ok()
                && own.binary_search(&taken.at).is_err()
                && !phrases[taken.at].line_signs.has(Signs::LEVEL)
        };
        let lacked =
            self.of_its_day(all).filter(is_shared).flat_map(Self::clocks).filter(is_lacked);
        lacked.map(|(_, it)| phrases[it.at].numbers[it.index].bytes.clone()).collect()
    }

    fn of_its_day<'s>(&self, all: &'s [Self]) -> impl Iterator<Item = &'s Self> {
        all.iter().filter(|it| it.version.day.0 == self.version.day.0)
    }

    /// The phrases that its movements are tied to, in order.
    fn places(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(self.movements().map(|it| it.1.place));
        sort::by(&mut places, Ord::cmp);
        places
    }

    /// The number of each cap and rest, with the place of the step that it stands beside.
    fn clocks(&self) -> impl Iterator<Item = (usize, &Taken)> {
        let taken = self.found.iter().flat_map(|it| it.taken.iter().map(|own| (it.place, own)));
        taken.filter(|it| matches!(it.1.role, Role::Cap | Role::Clock | Role::Rest))
    }
}

/// Whether a step has taken an amount in this `role` from the phrase `at` of another step, though
/// its own phrase has another.
fn is_another_steps(
    Taken { role, at, .. }: Taken,
    item: &Item,
    found: &Found,
    matching: &Matching<'_>,
) -> bool {
    let has_one = |phrase: &Phrase| {
        let mut numbers = phrase.numbers.iter().filter(|it| it.counts);
        numbers.any(|it| match (role, &it.senses[..]) {
            (Role::Reps, [Sense::Reps(_), ..]) => phrase.numbers.len() == 1,
            (Role::Load, [Sense::Load(..)]) | (Role::Distance, [Sense::Length(_), ..]) => true,
            _ => false,
        })
    };
    let own = &matching.phrases[found.place];
    let mut senses = item.needs.iter().filter(|it| it.role == role).flat_map(|it| &it.senses);
    let agrees = senses.any(|sense| own.numbers.iter().any(|it| it.senses.contains(sense)));
    let is_a_step = matches!(matching.name_fates[at], Fate::Run(_));
    !agrees && is_a_step && has_one(own)
}

/// The first two letters of the weekday in the `name` of a day.
fn weekday(name: Option<&str>) -> Option<[u8; 2]> {
    let word = Lexer::new(name?).find(|it| it.kind == Kind::Weekday)?;
    name?.as_bytes()[word.bytes()]
        .first_chunk()
        .map(|it: &[u8; 2]| it.map(|it| it.to_ascii_lowercase()))
}
