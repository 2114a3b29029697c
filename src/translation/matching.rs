//! Pairs each number and name of a program with one that its text has.
//!
//! A step is first tied to the phrase that is most like it. Each of its numbers then takes the
//! nearest in the text that it may, and one that is taken is not free for another step. So a number
//! that moves from one step to another is found out, and so is a step that is written twice.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use core::{mem, slice};

use super::name::Name;
use super::needs::{Item, ItemKind, LONGEST_WRITTEN_OUT, Need, Role, thousandths};
use super::quantities::Sense;
use super::signs::Signs;
use super::source::{self, Phrase};
use crate::catalogue;

/// How many phrases on each side of the latest one are searched, which keeps the work linear.
const REACH: usize = 150;
/// A heading that repeats a number stands within so many phrases of it.
const CLOSE_BY: usize = 6;
/// A phrase with more numbers is one long list, of which only so many are looked at.
const MOST_NUMBERS: usize = 128;
/// A step is tied to its phrase by no more of its numbers.
const TELLING_NUMBERS: usize = 8;

/// What has become of a number or a name of the text.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Unused,
    Noted,
    /// It is run in the program of this number, from 1. With 0, a step has it as the time of its
    /// clock, and leaves it free for that clock.
    Run(usize),
}

/// What the text lacks for one item of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Name,
    /// The text has the step, but not so often.
    Again,
    Rest,
    Number(Role),
}

/// What the programs and their notes have named so far, in no order and with repeats.
#[derive(Default)]
pub struct Mentions {
    pub words: Vec<String>,
    pub ids: Vec<&'static str>,
    /// The families of the movements that are run, such as `squat`.
    pub families: Vec<&'static str>,
    /// The times that are run in any role, each once.
    pub clocks: Vec<Sense>,
}

pub struct Matching<'a> {
    pub phrases: &'a [Phrase],
    /// For each phrase, the fate of each of its numbers.
    pub fates: Vec<Vec<Fate>>,
    /// For each phrase, the fate of its words.
    pub name_fates: Vec<Fate>,
    /// For each phrase, how often timed steps that are tied to it are run, counting sets as twice.
    pub timed: Vec<u32>,
    pub mentions: Mentions,
    /// The signs of the whole text.
    signs: Signs,
    /// The number of the program at hand. Each level and each day has its own.
    program: usize,
    /// The phrase that the latest step or note was tied to.
    cursor: usize,
}

impl<'a> Matching<'a> {
    pub fn new(phrases: &'a [Phrase]) -> Self {
        let at_first = |it: &Phrase| if it.is_implied() { Fate::Noted } else { Fate::Unused };
        Self {
            phrases,
            fates: phrases.iter().map(|it| vec![at_first(it); it.numbers.len()]).collect(),
            name_fates: phrases.iter().map(at_first).collect(),
            timed: vec![0; phrases.len()],
            mentions: Mentions::default(),
            signs: phrases.iter().fold(Signs::default(), |all, it| all.and(it.signs)),
            program: 0,
            cursor: 0,
        }
    }

    /// Matches all that the `items` of one program run. It gives what is lacking for each item, by
    /// its position, and the phrase that each item stands at.
    pub fn run(&mut self, items: &[Item]) -> (Vec<(usize, Lack)>, Vec<usize>) {
        self.program += 1;
        let (mut lacks, mut steps) = (Vec::new(), Vec::new());
        // Steps go first, as their names say where they are.
        for (index, item) in items.iter().enumerate() {
            let name = match &item.kind {
                ItemKind::Movement(name) => Name::of_step(name),
                ItemKind::Rest => Name::default(),
                _ => continue,
            };
            let place = self.tie(&item.needs, &name, item.kind == ItemKind::Rest);
            lacks.extend(self.take_name(&name, item, place).map(|it| (index, it)));
            self.take_all(&item.needs, &name, place, &mut |it| lacks.push((index, it)));
            // A rest may be written far from where it comes.
            if item.kind != ItemKind::Rest {
                self.cursor = place;
                let is_timed = item.needs.iter().any(|it| it.role == Role::Time);
                self.timed
                    .get_mut(place)
                    .into_iter()
                    .filter(|_| is_timed)
                    .for_each(|it| *it += if item.is_alone { item.rounds.clamp(1, 2) } else { 1 });
            }
            steps.push((index, self.cursor, name));
        }
        for sense in items.iter().flat_map(|it| &it.needs).flat_map(|it| &it.senses) {
            if matches!(sense, Sense::Time(_)) && !self.mentions.clocks.contains(sense) {
                self.mentions.clocks.push(*sense);
            }
        }
        // Any other item stands at the step that follows it.
        let next_step = |index| steps.get(steps.partition_point(|it| it.0 < index));
        let places =
            Vec::from_iter((0..items.len()).map(|it| next_step(it).map_or(self.cursor, |it| it.1)));
        for (index, item) in items.iter().enumerate() {
            let lacking = &mut |it| lacks.push((index, it));
            match &item.kind {
                ItemKind::Header => {
                    let written = item.needs.iter().filter(|it| !it.is_implied);
                    written.for_each(|it| {
                        self.take_all(slice::from_ref(it), &Name::default(), places[index], lacking)
                    });
                }
                ItemKind::Targets(text) => {
                    for phrase in source::phrases(text) {
                        self.mention(&Name::of_note(&phrase));
                        let needs = needs_of(phrase, Role::Target);
                        self.take_all(&needs, &Name::default(), places[index - 1], lacking);
                    }
                }
                _ => {}
            }
        }
        // What a header only implies takes nothing that a later header needs.
        for (item, &place) in items.iter().zip(&places).filter(|it| it.0.kind == ItemKind::Header) {
            let implied = item.needs.iter().filter(|it| it.is_implied);
            implied.for_each(|it| {
                self.take_all(slice::from_ref(it), &Name::default(), place, &mut |_| {})
            });
        }
        steps
            .iter()
            .for_each(|(index, place, name)| self.take_echoes(&items[*index], name, *place));
        (lacks, places)
    }

    /// Matches a `note` that stands near the phrase at `place`.
    pub fn note(&mut self, note: &str, place: usize) {
        // Nothing is run from here on.
        (self.cursor, self.program) = (place, usize::MAX);
        for phrase in source::phrases(note) {
            let (name, needs) = (Name::of_note(&phrase), needs_of(phrase, Role::Note));
            self.mention(&name);
            self.cursor = self.tie(&needs, &name, false);
            let is_its_own = self.phrases.get(self.cursor).is_some_and(|it| name.is_in(it));
            if is_its_own && self.name_fates[self.cursor] == Fate::Unused {
                self.name_fates[self.cursor] = Fate::Noted;
            }
            self.take_all(&needs, &name, self.cursor, &mut |_| {});
        }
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
            for (index, (_, number)) in phrase.numbers.iter().enumerate().take(MOST_NUMBERS) {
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

    fn mention(&mut self, name: &Name) {
        self.mentions.words.extend_from_slice(&name.words);
        self.mentions.ids.extend(&name.ids);
        self.mentions.families.extend(name.known.family());
    }

    fn around(&self, place: usize) -> Range<usize> {
        place.saturating_sub(REACH)..self.phrases.len().min(place + REACH)
    }

    /// The phrase that is most like a step or a note, and of those the nearest.
    fn tie(&self, needs: &[Need], name: &Name, is_a_rest: bool) -> usize {
        let worth = |fate| match fate {
            Fate::Unused => 4,
            Fate::Run(program) if program == self.program || self.program == usize::MAX => 1,
            Fate::Run(_) | Fate::Noted => 3,
        };
        let likeness = |at: usize| {
            let of_number =
                |need| self.offers(need, name, at).map(|it| worth(it.1)).max().unwrap_or(0);
            let is_named = if is_a_rest {
                self.phrases[at].signs.has(Signs::REST)
            } else {
                name.is_in(&self.phrases[at])
            };
            let is_a_complex = self.phrases[at].movements.len() > 1;
            let of_name = if is_named {
                4 + worth(if is_a_complex { Fate::Noted } else { self.name_fates[at] })
            } else {
                0
            };
            needs.iter().take(TELLING_NUMBERS).map(of_number).sum::<usize>() + of_name
        };
        let nearness = |at| usize::MAX - distance(self.cursor, at, false);
        self.around(self.cursor).max_by_key(|&at| (likeness(at), nearness(at))).unwrap_or(0)
    }

    /// Takes the name of a step that is tied to the phrase at `place`, and says if the text lacks it.
    fn take_name(&mut self, name: &Name, item: &Item, place: usize) -> Option<Lack> {
        let nearby = &self.phrases[self.around(place)];
        if item.kind == ItemKind::Rest {
            let is_written = item.needs.iter().any(|it| !it.is_implied)
                || nearby.iter().any(|it| it.signs.has(Signs::REST.and(Signs::TABATA)));
            return (!is_written).then_some(Lack::Rest);
        }
        self.mention(name);
        if self.phrases.get(place).is_some_and(|it| name.is_in(it)) {
            let is_taken = mem::replace(&mut self.name_fates[place], Fate::Run(self.program))
                == Fate::Run(self.program);
            let (phrase, has_amounts) =
                (&self.phrases[place], item.needs.iter().any(|it| !it.is_implied));
            return (is_taken && !has_amounts && !phrase.may_share(Role::Reps, self.signs))
                .then_some(Lack::Again);
        }
        // A name may be made of a heading and a line, and a text may leave its sport unsaid.
        let is_paced = item
            .needs
            .iter()
            .any(|it| matches!(it.role, Role::Distance | Role::Time | Role::Calories));
        let is_given = |word: &String| {
            let known = catalogue::describe(word);
            is_paced && (known.is_endurance() || known.is_only_an_effort)
                || nearby.iter().any(|it| it.has_word(word))
        };
        (!nearby.iter().any(|it| name.is_in(it)) && !name.words.iter().all(is_given))
            .then_some(Lack::Name)
    }

    /// The numbers of the phrase `at` that may meet `need`, for a step with this `name`.
    fn offers(&self, need: &Need, name: &Name, at: usize) -> impl Iterator<Item = (usize, Fate)> {
        let phrase = &self.phrases[at];
        let fits = move |index: &usize| {
            phrase.numbers[*index].1.senses.iter().any(|it| need.senses.contains(it))
                && phrase.suits(need.role, name, self.signs)
        };
        (0..phrase.numbers.len().min(MOST_NUMBERS))
            .filter(fits)
            .map(move |index| (index, self.fates[at][index]))
    }

    fn take_all(
        &mut self,
        needs: &[Need],
        name: &Name,
        place: usize,
        lacking: &mut dyn FnMut(Lack),
    ) {
        for need in needs {
            match self.best_offer(need, name, place) {
                Some((at, index)) => self.take(need, name, at, index),
                None if need.is_implied || self.implies(need, name, place) => {}
                None => lacking(Lack::Number(need.role)),
            }
        }
    }

    /// The phrase near `place` that has the best number for `need`, and the position of that number.
    fn best_offer(&self, need: &Need, name: &Name, place: usize) -> Option<(usize, usize)> {
        let is_of_a_header = matches!(
            need.role,
            Role::Rounds | Role::Ladder | Role::Amrap | Role::Interval | Role::Cap
        );
        let is_taken = |fate| fate == Fate::Run(self.program);
        let is_allowed = |&(at, _, fate): &(usize, usize, Fate)| {
            let phrase = &self.phrases[at];
            // Neither a note nor what is only implied takes from a step that has been dropped.
            let is_quoted =
                || name.words.is_empty() || name.words.iter().any(|it| phrase.has_word(it));
            (need.role != Role::Note || is_quoted())
                && (!need.is_implied
                    || at == place
                    || phrase.movements.is_empty()
                    || name.is_in(phrase))
                && (!is_taken(fate) || phrase.may_share(need.role, self.signs))
        };
        let cost = |&(at, index, fate): &(usize, usize, Fate)| {
            let distance = distance(place, at, is_of_a_header);
            let is_at_hand = match fate {
                _ if is_of_a_header => false,
                Fate::Unused => distance < 3,
                // Another level may have its own line of loads.
                _ => at == place && !is_taken(fate) && need.role != Role::Load,
            };
            let number = &self.phrases[at].numbers[index].1;
            let is_spare = need.role != Role::Target && !number.counts;
            (
                !is_at_hand,
                is_taken(fate),
                is_spare,
                fate != Fate::Unused,
                distance,
                number.senses.len(),
            )
        };
        let of_phrase =
            |at| self.offers(need, name, at).map(move |(index, fate)| (at, index, fate));
        let best = self.around(place).flat_map(of_phrase).filter(is_allowed).min_by_key(cost);
        best.map(|(at, index, _)| (at, index))
    }

    fn take(&mut self, need: &Need, name: &Name, at: usize, index: usize) {
        let fate = &mut self.fates[at][index];
        *fate = match need.role {
            // A load that carries on to another movement does not stand for that of its own.
            Role::Load | Role::Height
                if !name.words.is_empty() && !name.may_own(&self.phrases[at]) =>
            {
                *fate
            }
            Role::Note if *fate == Fate::Unused => Fate::Noted,
            Role::Note => *fate,
            Role::Time | Role::Rest if need.is_implied && *fate != Fate::Run(self.program) => {
                Fate::Run(0)
            }
            _ => Fate::Run(self.program),
        };
    }

    /// Whether words of the text imply `need`, which none of its numbers meets.
    fn implies(&self, need: &Need, name: &Name, place: usize) -> bool {
        let is_run_before =
            |(_, fate)| matches!(fate, Fate::Run(it) if (1..self.program).contains(&it));
        let any_role = Need { role: Role::Note, senses: need.senses.clone(), is_implied: true };
        match need.senses[..] {
            // `Repeat`, `twice`, `thrice`
            [Sense::Rounds(..=3000), ..] if need.role == Role::Rounds => {
                self.signs.has(Signs::REPEATS)
            }
            // `Scaled: ring rows` keeps the reps of the step that it stands in for.
            _ => {
                self.phrases[self.around(place)]
                    .iter()
                    .any(|it| it.numbers.is_empty() && name.is_in(it))
                    && self
                        .around(place)
                        .any(|at| self.offers(&any_role, name, at).any(is_run_before))
            }
        }
    }

    /// Takes the numbers with which a text writes out each round of a step, or its count of sets.
    fn take_echoes(&mut self, item: &Item, name: &Name, place: usize) {
        if item.rounds < 2 || item.kind == ItemKind::Rest {
            return;
        }
        let (phrases, nearby) = (self.phrases, self.around(place));
        let is_of_it = |at: &usize| phrases[*at].movements.is_empty() || name.is_in(&phrases[*at]);
        let below = (place..nearby.end).take_while(is_of_it);
        let mut echo = |role, senses: &[Sense], among: &[usize]| {
            let need = Need { role, senses: senses.into(), is_implied: true };
            let unused = |&at: &usize| {
                Some((
                    at,
                    self.offers(&need, name, at)
                        .find(|it| it.1 == Fate::Unused && phrases[at].numbers[it.0].1.counts)?
                        .0,
                ))
            };
            let found = among.iter().find_map(unused);
            found
                .map(|(at, index)| self.take(&Need { is_implied: false, ..need }, name, at, index))
                .is_some()
        };
        let (below, named) = (
            Vec::from_iter(below),
            Vec::from_iter(
                nearby.filter(|&at| !item.ladder.is_empty() && name.is_in(&phrases[at])),
            ),
        );
        // In a table, the sets stand in the cell after the name.
        let own_line =
            if phrases.get(place).is_some_and(|it| it.numbers.iter().any(|it| it.1.counts)) {
                1
            } else {
                2
            };
        echo(
            Role::Rounds,
            &[Sense::Rounds(thousandths(item.rounds))],
            &below[..below.len().min(own_line)],
        );
        for need in item.needs.iter().take(TELLING_NUMBERS).filter(|_| item.is_alone) {
            _ = (1..item.rounds)
                .take(LONGEST_WRITTEN_OUT)
                .all(|_| echo(need.role, &need.senses, &below));
        }
        for &reps in &item.ladder {
            let senses = [Sense::Reps(thousandths(reps))];
            _ = echo(Role::Reps, &senses, &named)
                || item.is_alone && echo(Role::Reps, &senses, &below);
        }
    }
}

/// How far the phrase `to` is `from` another. A header is written above its steps, and a step below
/// the one before it.
fn distance(from: usize, to: usize, is_above: bool) -> usize {
    from.abs_diff(to) * if (to < from) == is_above { 1 } else { 4 }
}

fn needs_of(phrase: Phrase, role: Role) -> Vec<Need> {
    phrase
        .numbers
        .into_iter()
        .map(|(_, it)| Need { role, senses: it.senses, is_implied: !it.counts })
        .collect()
}
