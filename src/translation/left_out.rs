//! Finds what a text has and its script lacks, once all of the script has been matched.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::difference::Difference;
use super::matching::{Fate, Matching, Taken};
use super::misplaced::Matched;
use super::needs::{Item, Role};
use super::quantities::Sense;
use super::second_opinion::SecondOpinion;
use super::signs::Signs;
use super::source::{Numeral, Phrase};
use crate::catalogue::Description;
use crate::sort;

/// How the items of a script use one phrase.
#[derive(Clone, Default)]
struct Uses {
    /// The roles that they give its numbers, each once.
    roles: Vec<Role>,
    /// How many sides the steps that are tied to it cover. Timed sets may be one for each side.
    sides: u32,
}

struct Review<'a> {
    /// Its mentions are in order.
    matching: &'a Matching<'a>,
    opinion: &'a SecondOpinion,
    uses: Vec<Uses>,
    /// The reader's caps that the script runs in no role.
    lost_caps: Vec<Sense>,
}

pub fn left_out(
    mut matching: Matching<'_>,
    script: &[Matched<'_>],
    opinion: &SecondOpinion,
) -> Vec<(Range<usize>, Difference)> {
    sort::by(&mut matching.mentions.words, Ord::cmp);
    sort::by(&mut matching.mentions.ids, Ord::cmp);
    sort::by(&mut matching.mentions.families, Ord::cmp);
    let (phrases, mut lost_caps) = (matching.phrases, opinion.caps.clone());
    let mut uses = vec![Uses::default(); phrases.len()];
    for (item, found) in script.iter().flat_map(|it| it.items.iter().zip(&it.found)) {
        for &Taken { role, at, .. } in &found.taken {
            let roles = &mut uses[at].roles;
            roles.extend((!roles.contains(&role)).then_some(role));
        }
        if let Some(own) = uses.get_mut(found.place).filter(|_| !found.name.words.is_empty()) {
            own.sides += sides(item);
        }
        if !found.taken.is_empty() {
            lost_caps.retain(|cap| !item.needs.iter().any(|it| it.senses.contains(cap)));
        }
    }
    let review = Review { matching: &matching, opinion, uses, lost_caps };
    let of_levels = script.iter().flat_map(|it| {
        [it.missing(script, phrases, opinion), it.missing_clocks(script, phrases)].concat()
    });
    (0..phrases.len())
        .filter_map(|at| review.difference(at))
        .chain(of_levels.map(|it| (it, Difference::OneLevel)))
        .collect()
}

fn sides(item: &Item) -> u32 {
    let is_timed = item.needs.iter().any(|it| it.role == Role::Time);
    if item.each_side || is_timed && item.is_alone && item.rounds > 1 { 2 } else { 1 }
}

fn is_run(fate: &Fate) -> bool {
    matches!(fate, Fate::Run(_))
}

impl Review<'_> {
    fn difference(&self, at: usize) -> Option<(Range<usize>, Difference)> {
        let phrase = &self.matching.phrases[at];
        let whole = |difference| Some((phrase.bytes.clone(), difference));
        let lost = self.numbers(at).filter(|it| it.1 == Fate::Unused).map(|it| it.0.bytes.clone());
        match lost.reduce(|first, last| first.start..last.end.max(first.end)) {
            _ if phrase.is_implied => {
                whole(Difference::Movement).filter(|_| self.lacks_a_part_of_a_classic(at))
            }
            _ if self.lacks_a_known_movement(at) || self.lacks_an_unknown_step(at) => {
                whole(Difference::Movement)
            }
            Some(bytes) => Some((bytes, Difference::Amount)),
            None if self.is_one_sided(at) => whole(Difference::OneSide),
            None if self.is_only_a_note(at)
                || self.has_a_noted_amount(at)
                || self.has_a_noted_cap(at) =>
            {
                whole(Difference::OnlyANote)
            }
            None => None,
        }
    }

    /// Each number of the phrase `at` that counts, and its fate.
    fn numbers(&self, at: usize) -> impl Iterator<Item = (&Numeral, Fate)> {
        self.matching.phrases[at]
            .numbers
            .iter()
            .zip(self.matching.fates[at].iter().copied())
            .filter(|it| it.0.counts)
    }

    fn is_run(&self, at: usize) -> bool {
        self.matching.fates[at].iter().chain([&self.matching.name_fates[at]]).any(is_run)
    }

    fn lacks(&self, movement: &Description) -> bool {
        movement.entry.is_some_and(|it| self.matching.mentions.ids.binary_search(&it.id()).is_err())
    }

    /// Whether the script runs some of the classic that the phrase `at` is of, and not this movement.
    fn lacks_a_part_of_a_classic(&self, at: usize) -> bool {
        let phrases = self.matching.phrases;
        let is_run_too = |it: usize| {
            phrases[it].bytes == phrases[at].bytes
                && phrases[it].is_implied
                && is_run(&self.matching.name_fates[it])
        };
        !self.is_run(at)
            && phrases[at].movements.iter().any(|it| self.lacks(it))
            && self.matching.around(at).any(is_run_too)
    }

    fn lacks_a_known_movement(&self, at: usize) -> bool {
        let phrase = &self.matching.phrases[at];
        let is_a_clock = phrase.signs.has(Signs::CLOCK)
            || matches!(self.uses[at].roles[..], [Role::Cap | Role::Clock | Role::Amrap]);
        let is_a_step = self.is_run(at) && !is_a_clock;
        let is_meant = |it: &&Description| {
            it.is_exact || it.is_plain && !phrase.line_signs.has(Signs::TALK) || is_a_step
        };
        self.matching.name_fates[at] != Fate::Noted
            && phrase.movements.iter().filter(is_meant).any(|it| self.lacks(it))
    }

    /// Whether the reader takes it for a step, and the script has not all of its name.
    fn lacks_an_unknown_step(&self, at: usize) -> bool {
        let Phrase { bytes, name_words, .. } = &self.matching.phrases[at];
        self.matching.name_fates[at] == Fate::Unused
            // `3 varv` is a header in a language that the reader does not know.
            && self.uses[at].roles != [Role::Rounds]
            && !self.uses[at].roles.contains(&Role::Rest)
            && self.opinion.step_at(bytes.start).is_some_and(|it| it.0.start == bytes.start)
            && name_words.iter().any(|it| self.matching.mentions.words.binary_search(it).is_err())
    }

    /// Whether it gives an amount for each side, and the script runs that once.
    fn is_one_sided(&self, at: usize) -> bool {
        let phrases = self.matching.phrases;
        let is_its_end = |it: &Phrase| {
            it.signs.has(Signs::SIDES) && it.numbers.is_empty() && it.movements.is_empty()
        };
        let says_so = phrases[at].signs.has(Signs::SIDES) && phrases[at].movements.len() < 2
            || phrases.get(at + 1).is_some_and(is_its_end);
        // `20 lunges (10 each leg)` gives the sum too, and a weight may be for each hand.
        let roles = &self.uses[at].roles;
        let is_of_its_work = roles.contains(&Role::Time)
            || roles.contains(&Role::Reps)
                && !roles.contains(&Role::Load)
                && self.numbers(at).all(|it| is_run(&it.1));
        says_so && is_of_its_work && self.uses[at].sides == 1
    }

    /// Whether it is a plain step or header, of which the script runs nothing.
    fn is_only_a_note(&self, at: usize) -> bool {
        let Phrase { bytes, movements, signs, .. } = &self.matching.phrases[at];
        let Some((first, _)) = self.numbers(at).next() else { return false };
        let is_a_step = first.bytes.start == bytes.start && movements.iter().any(|it| it.is_exact);
        // `Sets 1-3` counts no sets.
        let is_a_header = signs.has(Signs::CLOCKS.and(Signs::REST))
            || signs.has(Signs::ROUNDS) && first.senses.len() == 1;
        (is_a_step || is_a_header)
            && self.is_plain(at)
            && !self.is_run(at)
            && self.opinion.runs(bytes.start)
    }

    /// Whether the reader gives a plain step an amount that the script keeps only as a note.
    fn has_a_noted_amount(&self, at: usize) -> bool {
        let is_read = |number: &Numeral| {
            let mut needs =
                self.opinion.step_at(number.bytes.start).into_iter().flat_map(|it| &it.1.needs);
            needs.any(|need| {
                (matches!(need.role, Role::Reps | Role::Calories | Role::Distance | Role::Load)
                    || need.role == Role::Time && !self.is_run(at))
                    && !self.uses[at].roles.contains(&need.role)
                    && number.senses.iter().any(|it| need.senses.contains(it))
            })
        };
        let phrase = &self.matching.phrases[at];
        self.is_plain(at)
            && phrase.movements.len() < 2
            && (self.is_run(at) || phrase.opens_its_line)
            && self.numbers(at).any(|(number, fate)| fate == Fate::Noted && is_read(number))
    }

    /// Whether the reader takes a time of it for a cap, and the script has no such clock.
    fn has_a_noted_cap(&self, at: usize) -> bool {
        let mut senses = self.numbers(at).flat_map(|it| &it.0.senses);
        self.matching.phrases[at].signs.has(Signs::CAP.and(Signs::CLOCK))
            && senses.any(|it| self.lost_caps.contains(it))
    }

    /// Whether it is neither a remark nor a heading.
    fn is_plain(&self, at: usize) -> bool {
        let Phrase { bytes, movements, signs, line_signs, .. } = &self.matching.phrases[at];
        // `Back squat 5x3` and `Squats 12 min` may head the lines that spell them out.
        let is_spelled_out = |it: &Description| {
            !it.is_endurance()
                && it
                    .family()
                    .is_some_and(|it| self.matching.mentions.families.binary_search(&it).is_ok())
        };
        let is_a_heading = !self.is_run(at)
            && self.numbers(at).all(|it| it.0.bytes.start > bytes.start)
            && movements.iter().any(is_spelled_out);
        !line_signs.has(Signs::TALK) && !signs.has(Signs::HEADING) && !is_a_heading
    }
}
