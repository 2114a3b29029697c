//! Accounts for numbers that the source text repeats and a script rightly has only once, as when
//! the text writes out every round.

use alloc::vec::Vec;

use super::matching::{Fate, Found, Lack, MOST_NUMBERS, Matching, TELLING_NUMBERS};
use super::name::Name;
use super::needs::{Item, ItemKind, LONGEST_WRITTEN_OUT, Need, Role, thousandths};
use super::quantities::Sense;
use super::signs::Signs;

/// A heading that repeats a number stands within so many phrases of it.
const CLOSE_BY: usize = 6;

impl Matching<'_> {
    /// Takes what the text says again of the `items` of one program. A loop whose rounds are all
    /// written out then lacks no count.
    pub fn take_all_echoes(&mut self, items: &[Item], all: &mut [Found]) {
        let mut at = 0;
        while let Some(item) = items.get(at) {
            self.take_echoes(item, &all[at].name, all[at].place);
            let lack = all[at].lacks.iter().position(|it| *it == Lack::Number(Role::Rounds));
            let inside = items.iter().zip(&*all).skip(at + 1);
            let inside = inside.take_while(|it| it.0.path.starts_with(&item.path));
            if let Some(lack) = lack
                && inside.clone().all(|it| it.0.kind != ItemKind::Header)
            {
                let count = inside.clone().count();
                if self.take_rounds(inside.filter(|it| it.0.is_a_step())) {
                    all[at].lacks.remove(lack);
                }
                at += count;
            }
            at += 1;
        }
    }

    /// Takes the numbers with which a text writes out each round of a step, or its count of sets.
    fn take_echoes(&mut self, item: &Item, name: &Name, place: usize) {
        if item.rounds < 2 && item.ladder.is_empty() || item.kind == ItemKind::Rest {
            return;
        }
        let (phrases, nearby, below) = (self.phrases, self.around(place), self.below(name, place));
        // The sets may stand after the name and a comma.
        let has_numbers =
            phrases.get(place).is_some_and(|it| it.numbers.iter().any(|it| it.counts));
        let own_line = &below[..below.len().min(if has_numbers { 1 } else { 2 })];
        self.echo(Role::Rounds, &[Sense::Rounds(thousandths(item.rounds))], name, own_line);
        if item.is_alone {
            self.echo_later_rounds(item, name, &below);
        }
        let named = Vec::from_iter(
            nearby.filter(|&at| !item.ladder.is_empty() && name.is_in(&phrases[at])),
        );
        for &reps in &item.ladder {
            let senses = [Sense::Reps(thousandths(reps))];
            _ = self.echo(Role::Reps, &senses, name, &named)
                || item.is_alone && self.echo(Role::Reps, &senses, name, &below);
        }
    }

    /// Whether the text writes out each round of the steps `inside` a loop, and so needs no count.
    fn take_rounds<'i>(&mut self, inside: impl Iterator<Item = (&'i Item, &'i Found)>) -> bool {
        let (mut has_work, mut is_written_out) = (false, true);
        for (item, Found { name, place, .. }) in inside {
            let is_its_own = |at: &usize| name.words.is_empty() || name.is_in(&self.phrases[*at]);
            let among = match item.is_alone {
                true => self.below(name, *place),
                false => Vec::from_iter((*place..self.around(*place).end).filter(is_its_own)),
            };
            let has_all = self.echo_later_rounds(item, name, &among);
            if item.kind != ItemKind::Rest {
                has_work = true;
                is_written_out &= has_all;
            }
        }
        has_work && is_written_out
    }

    /// The phrases from `place` on, up to one that is of another movement than `name`.
    fn below(&self, name: &Name, place: usize) -> Vec<usize> {
        let is_of_it =
            |at: &usize| self.phrases[*at].movements.is_empty() || name.is_in(&self.phrases[*at]);
        (place..self.around(place).end).take_while(is_of_it).collect()
    }

    /// Takes the amounts of `item` again for each later round, and says whether one is there for all.
    fn echo_later_rounds(&mut self, item: &Item, name: &Name, among: &[usize]) -> bool {
        let mut has_all = false;
        for need in item.needs.iter().take(TELLING_NUMBERS) {
            let mut later_rounds = (1..item.rounds).take(LONGEST_WRITTEN_OUT);
            has_all |= later_rounds.all(|_| self.echo(need.role, &need.senses, name, among));
        }
        has_all && item.rounds as usize <= LONGEST_WRITTEN_OUT
    }

    /// Takes the first unused number `among` those phrases that fits, and says whether there is one.
    fn echo(&mut self, role: Role, senses: &[Sense], name: &Name, among: &[usize]) -> bool {
        let need = Need { role, senses: senses.into(), is_implied: false };
        let unused = |&at: &usize| {
            let is_it =
                |it: &(usize, Fate)| it.1 == Fate::Unused && self.phrases[at].numbers[it.0].counts;
            Some((at, self.offers(&need, name, at).find(is_it)?.0))
        };
        among.iter().find_map(unused).map(|(at, index)| self.take(&need, name, at, index)).is_some()
    }

    /// Takes an unused number for noted if it only says again one that is run: in a heading or a
    /// remark close by, or in a header with no step between the two.
    pub fn excuse_repeats(&mut self) {
        for (at, phrase) in self.phrases.iter().enumerate() {
            let is_a_remark = phrase.line_signs.has(Signs::TALK) && !phrase.signs.has(Signs::CAP);
            if phrase.movements.iter().any(|it| it.is_exact)
                || !(is_a_remark || phrase.signs.has(Signs::HEADERS))
            {
                continue;
            }
            let is_close =
                |it: &usize| is_a_remark || !matches!(self.name_fates[*it], Fate::Run(_));
            let above = (at.saturating_sub(CLOSE_BY)..at).rev().take_while(is_close);
            let below = (at..self.phrases.len().min(at + CLOSE_BY)).take_while(is_close);
            let close_by = Vec::from_iter(above.chain(below));
            for (index, number) in phrase.numbers.iter().enumerate().take(MOST_NUMBERS) {
                let need =
                    Need { role: Role::Note, senses: number.senses.clone(), is_implied: true };
                let is_said = |&it: &usize| {
                    (is_a_remark || self.phrases[it].signs.has(phrase.signs.only(Signs::HEADERS)))
                        && self
                            .offers(&need, &Name::default(), it)
                            .any(|it| matches!(it.1, Fate::Run(_)))
                };
                if self.fates[at][index] == Fate::Unused && close_by.iter().any(is_said) {
                    self.fates[at][index] = Fate::Noted;
                }
            }
        }
    }
}
