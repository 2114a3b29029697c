//! Numbers that a text says again, and that a script rightly has only once.

use alloc::vec::Vec;

use super::matching::{Fate, MOST_NUMBERS, Matching, TELLING_NUMBERS};
use super::name::Name;
use super::needs::{Item, ItemKind, LONGEST_WRITTEN_OUT, Need, Role, thousandths};
use super::quantities::Sense;
use super::signs::Signs;

/// A heading that repeats a number stands within so many phrases of it.
const CLOSE_BY: usize = 6;

impl Matching<'_> {
    /// Takes the numbers with which a text writes out each round of a step, or its count of sets.
    pub fn take_echoes(&mut self, item: &Item, name: &Name, place: usize) {
        if item.rounds < 2 || item.kind == ItemKind::Rest {
            return;
        }
        let (phrases, nearby) = (self.phrases, self.around(place));
        let is_of_it = |at: &usize| phrases[*at].movements.is_empty() || name.is_in(&phrases[*at]);
        let below = Vec::from_iter((place..nearby.end).take_while(is_of_it));
        // The sets may stand after the name and a comma.
        let has_numbers =
            phrases.get(place).is_some_and(|it| it.numbers.iter().any(|it| it.counts));
        let own_line = &below[..below.len().min(if has_numbers { 1 } else { 2 })];
        self.echo(Role::Rounds, &[Sense::Rounds(thousandths(item.rounds))], name, own_line);
        for need in item.needs.iter().take(TELLING_NUMBERS).filter(|_| item.is_alone) {
            let mut later_rounds = (1..item.rounds).take(LONGEST_WRITTEN_OUT);
            _ = later_rounds.all(|_| self.echo(need.role, &need.senses, name, &below));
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
