//! Pairs each number and name of a program with one that its text has.
//!
//! A step is first tied to the phrase that is most like it. Each of its numbers then takes the
//! nearest in the text that it may, and one that is taken is not free for another step. So a number
//! that moves from one step to another is found out, and so is a step that is written twice.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::needs::{Item, ItemKind, LONGEST_WRITTEN_OUT, Need, Role, thousandths};
use super::quantities::Sense;
use super::source::{self, Phrase, Signs};
use crate::catalogue::{self, Description, Dimension};
use crate::sort;

/// How many phrases on each side of the latest one are searched, which keeps the work linear.
const REACH: usize = 150;

/// What has become of a number of the text.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Fate {
    #[default]
    Unused,
    Noted,
    /// It is run in the program of this number, from 1. With 0, a step has it as the time of its
    /// clock, and leaves it free for that clock.
    Run(usize),
}

/// What is wrong with one item of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Name,
    Rest,
    Number(Role),
}

pub struct Matching<'a> {
    pub phrases: &'a [Phrase],
    /// For each phrase, the fate of each of its numbers.
    pub fates: Vec<Vec<Fate>>,
    /// For each phrase, whether a step or a note stands for its movements.
    pub is_named: Vec<Fate>,
    /// The ids of the movements that are run or noted anywhere.
    pub ids: Vec<&'static str>,
    /// The families of those that are run, such as `squat`.
    pub families: Vec<&'static str>,
    /// The signs of the whole text.
    signs: Signs,
    /// The number of the program at hand. Each level and each day has its own.
    program: usize,
    /// The phrase that the latest item was tied to.
    cursor: usize,
}

/// The name of a step, or the words of a note.
#[derive(Default)]
struct Name {
    words: Vec<String>,
    known: Description,
    /// The ids of the movements that its words would be taken for in a text.
    ids: Vec<&'static str>,
}

impl Name {
    fn of(name: &str) -> Self {
        let (known, phrases) = (catalogue::describe(name), source::phrases(name));
        let words = source::words_of(name);
        // A text may have only the stroke of `fly swim`.
        let strokes = words
            .iter()
            .filter(|_| known.is_swum())
            .filter_map(|it| Some(catalogue::describe(it).entry?.id()));
        let ids = phrases
            .iter()
            .flat_map(Phrase::ids)
            .chain(known.entry.map(|it| it.id()))
            .chain(strokes)
            .collect();
        Self { words, known, ids }
    }

    fn is_in(&self, phrase: &Phrase) -> bool {
        let has_its_id =
            || phrase.movements.iter().any(|it| it.id().is_some() && it.id() == self.known.id());
        !self.words.is_empty() && (self.words.iter().all(|it| has_word(phrase, it)) || has_its_id())
    }

    /// Whether it may be the movement that `phrase` gives amounts for.
    fn may_own(&self, phrase: &Phrase) -> bool {
        phrase.movements.is_empty()
            || self.is_in(phrase)
            || phrase.ids().any(|it| self.ids.contains(&it))
    }

    /// Like `may_own`, for a distance or a time. Strides may be called a run, but a row may not.
    fn may_cover(&self, phrase: &Phrase) -> bool {
        let is_a_sport = |it: &Description| it.is_on_foot() || it.takes(Dimension::Calories);
        let is_unsaid = is_a_sport(&self.known)
            && phrase.movements.iter().all(|it| !is_a_sport(it) && it.takes(Dimension::Distance));
        self.may_own(phrase) || self.known.is_only_an_effort || is_unsaid
    }
}

fn has_word(phrase: &Phrase, word: &str) -> bool {
    let is_it = |own: &String| {
        own == word || word.len() > 4 && catalogue::is_one_edit(own.as_bytes(), word.as_bytes())
    };
    phrase.words.iter().any(is_it)
}

impl<'a> Matching<'a> {
    pub fn new(phrases: &'a [Phrase]) -> Self {
        let at_first = |it: &Phrase| if it.is_implied() { Fate::Noted } else { Fate::Unused };
        Self {
            phrases,
            fates: phrases.iter().map(|it| vec![at_first(it); it.numbers.len()]).collect(),
            is_named: phrases.iter().map(at_first).collect(),
            ids: Vec::new(),
            families: Vec::new(),
            signs: phrases.iter().fold(Signs::default(), |all, it| all.and(it.signs)),
            program: 0,
            cursor: 0,
        }
    }

    /// Matches all that the `items` of one program run. It gives what each lacks, and the phrase
    /// that each stands at.
    pub fn run(&mut self, items: &[Item]) -> (Vec<(usize, Lack)>, Vec<usize>) {
        self.program += 1;
        let (mut lacks, mut places) = (Vec::new(), vec![None; items.len()]);
        // Steps go first, as their names say where they are.
        for (index, item) in items.iter().enumerate() {
            let name = match &item.kind {
                ItemKind::Movement(name) => Name::of(name),
                ItemKind::Rest => Name::default(),
                _ => continue,
            };
            let place = self.tie(&item.needs, &name, &item.kind);
            // A rest may be written far from where it comes.
            self.cursor = if item.kind == ItemKind::Rest { self.cursor } else { place };
            places[index] = Some(self.cursor);
            lacks.extend(self.lack_of_name(&name, item, place).map(|it| (index, it)));
            let unmet = item.needs.iter().filter(|it| !self.take(it, &name, place));
            lacks.extend(unmet.map(|it| (index, Lack::Number(it.role))));
        }
        // Anything else stands at the step that follows it, and targets at their own.
        let mut next = self.cursor;
        let mut places = Vec::from_iter(places.into_iter().rev().map(|it| {
            next = it.unwrap_or(next);
            next
        }));
        places.reverse();
        for (index, item) in items.iter().enumerate() {
            let unmet = match &item.kind {
                ItemKind::Header => item
                    .needs
                    .iter()
                    .filter(|it| !self.take(it, &Name::default(), places[index]))
                    .map(|it| it.role)
                    .collect(),
                ItemKind::Targets(text) => {
                    let needs =
                        source::phrases(text).into_iter().flat_map(|it| needs_of(it, Role::Target));
                    needs
                        .filter(|it| !self.take(it, &Name::default(), places[index - 1]))
                        .map(|it| it.role)
                        .collect()
                }
                _ => Vec::new(),
            };
            lacks.extend(unmet.into_iter().map(|it| (index, Lack::Number(it))));
        }
        items.iter().zip(&places).for_each(|(item, &place)| self.take_echoes(item, place));
        for all in [&mut self.ids, &mut self.families] {
            sort::by(all, Ord::cmp);
            all.dedup();
        }
        (lacks, places)
    }

    /// Takes the numbers with which a text writes out each round of a step, or its count of sets.
    fn take_echoes(&mut self, item: &Item, place: usize) {
        let ItemKind::Movement(name) = &item.kind else { return };
        let (name, nearby) = (Name::of(name), self.around(place));
        let is_of_it =
            |at: &usize| self.phrases[*at].movements.is_empty() || name.is_in(&self.phrases[*at]);
        let below = place..(place + 1..nearby.end).find(|it| !is_of_it(it)).unwrap_or(nearby.end);
        let named = Vec::from_iter(nearby.filter(|&at| name.is_in(&self.phrases[at])));
        let mut echo = |role, senses: &[Sense], phrases: &mut dyn Iterator<Item = usize>| {
            let need = Need { role, senses: senses.into(), is_implied: true };
            let unused =
                |at| Some((at, self.offers(&need, &name, at).find(|it| it.1 == Fate::Unused)?.0));
            let found = phrases.filter_map(unused).next();
            found.map(|(at, index)| self.fates[at][index] = Fate::Run(self.program)).is_some()
        };
        echo(Role::Rounds, &[Sense::Rounds(thousandths(item.rounds))], &mut below.clone().take(1));
        for need in item.needs.iter().take(4) {
            _ = (1..item.rounds)
                .take(LONGEST_WRITTEN_OUT)
                .all(|_| echo(need.role, &need.senses, &mut below.clone()));
        }
        for &reps in &item.ladder {
            echo(Role::Reps, &[Sense::Reps(thousandths(reps))], &mut named.iter().copied());
        }
    }

    /// Matches a `note` that stands near the phrase at `place`.
    pub fn note(&mut self, note: &str, place: usize) {
        self.cursor = place;
        for phrase in source::phrases(note) {
            let name = Name { words: phrase.words.clone(), ..Name::default() };
            self.ids.extend(phrase.ids());
            let needs = needs_of(phrase, Role::Note);
            self.cursor = self.tie(&needs, &name, &ItemKind::Header);
            if let Some(is_named @ Fate::Unused) = self
                .is_named
                .get_mut(self.cursor)
                .filter(|_| name.is_in(&self.phrases[self.cursor]))
            {
                *is_named = Fate::Noted;
            }
            needs.iter().for_each(|it| _ = self.take(it, &name, self.cursor));
        }
    }

    fn around(&self, place: usize) -> Range<usize> {
        place.saturating_sub(REACH)..self.phrases.len().min(place + REACH)
    }

    /// The phrase that is most like an item with these `needs` and this `name`.
    fn tie(&self, needs: &[Need], name: &Name, kind: &ItemKind) -> usize {
        let is_a_note = *kind == ItemKind::Header;
        let likeness = |at: usize| {
            let phrase = &self.phrases[at];
            let worth = |fate: Fate| match fate {
                Fate::Run(program) if program == self.program || is_a_note => 1,
                Fate::Run(_) | Fate::Noted => 3,
                Fate::Unused => 4,
            };
            let of_number = |need: &Need| {
                self.offers(need, name, at).map(|(_, fate)| worth(fate)).max().unwrap_or(0)
            };
            let is_named =
                name.is_in(phrase) || *kind == ItemKind::Rest && phrase.signs.has(Signs::REST);
            needs.iter().take(8).map(of_number).sum::<usize>()
                + if is_named { 4 + worth(self.is_named[at]) } else { 0 }
        };
        let best = self
            .around(self.cursor)
            .max_by_key(|&at| (likeness(at), usize::MAX - distance(self.cursor, at, false)));
        best.unwrap_or(0)
    }

    fn lack_of_name(&mut self, name: &Name, item: &Item, place: usize) -> Option<Lack> {
        let nearby = || self.around(place).map(|it| &self.phrases[it]);
        if item.kind == ItemKind::Rest {
            let is_timed = item.needs.iter().any(|it| !it.is_implied);
            return (!is_timed && !nearby().any(|it| it.signs.has(Signs::REST.and(Signs::TABATA))))
                .then_some(Lack::Rest);
        }
        // A name may be made of a heading and a line, and a text may leave its sport unsaid.
        let is_written = nearby().any(|it| name.is_in(it));
        let is_unsaid = |word: &String| {
            let known = catalogue::describe(word);
            (known.is_endurance() || known.is_only_an_effort)
                && item
                    .needs
                    .iter()
                    .any(|it| matches!(it.role, Role::Distance | Role::Time | Role::Calories))
        };
        let is_implied = || {
            name.words.iter().all(|word| is_unsaid(word) || nearby().any(|it| has_word(it, word)))
        };
        let lack = (!is_written && !is_implied()).then_some(Lack::Name);
        self.ids.extend(&name.ids);
        self.families.extend(name.known.family());
        if self.phrases.get(place).is_some_and(|it| name.is_in(it)) {
            self.is_named[place] = Fate::Run(self.program);
        }
        lack
    }

    /// The numbers of the phrase `at` that `need`, of a step with this `name`, may stand for.
    fn offers(&self, need: &Need, name: &Name, at: usize) -> impl Iterator<Item = (usize, Fate)> {
        let phrase = &self.phrases[at];
        let numbers = phrase.numbers.iter().zip(&self.fates[at]).enumerate().take(MOST_NUMBERS);
        let fitting = numbers.filter(|(_, ((_, number), _))| {
            number.senses.iter().any(|it| need.senses.contains(it))
        });
        fitting
            .filter(move |_| self.suits(need.role, name, phrase))
            .map(|(index, (_, &fate))| (index, fate))
    }

    /// Whether the words of `phrase` allow one of its numbers to have this `role`.
    fn suits(&self, role: Role, name: &Name, phrase: &Phrase) -> bool {
        let (has, has_movement) = (|signs| phrase.signs.has(signs), !phrase.movements.is_empty());
        let is_only = |sign: Signs| has(sign) && !has_movement && phrase.numbers.len() == 1;
        let is_easy =
            name.known.is_endurance() || name.known.is_only_an_effort || name.is_in(phrase);
        match role {
            Role::Reps | Role::Calories => name.may_own(phrase),
            Role::Distance => name.may_cover(phrase),
            Role::Time => {
                name.may_cover(phrase) && (is_easy || !is_only(Signs::REST)) && !is_only(Signs::CAP)
            }
            Role::Rest => {
                has(Signs::REST)
                    || phrase.numbers.len() > 1
                    || !has_movement && !is_only(Signs::CAP) && phrase.line_signs.has(Signs::REST)
            }
            Role::Cap => {
                has(Signs::CAP)
                    || !is_only(Signs::REST)
                        && (phrase.line_signs.has(Signs::CLOCK.and(Signs::AMRAP).and(Signs::EMOM))
                            || !has_movement && !has(Signs::HEADING))
            }
            Role::Amrap => {
                has(Signs::AMRAP)
                    || !is_only(Signs::REST)
                        && !has(Signs::EMOM)
                        && (!has(Signs::CAP) || self.signs.has(Signs::AMRAP))
            }
            Role::Interval => {
                !is_only(Signs::CAP)
                    && (has(Signs::EMOM) || !is_only(Signs::AMRAP) || self.signs.has(Signs::EMOM))
            }
            _ => true,
        }
    }

    /// Takes the best number for `need` near the phrase at `place`, and says whether it is met.
    fn take(&mut self, need: &Need, name: &Name, place: usize) -> bool {
        let is_of_a_header = matches!(
            need.role,
            Role::Rounds | Role::Ladder | Role::Amrap | Role::Interval | Role::Cap
        );
        let offers = self
            .around(place)
            .flat_map(|at| self.offers(need, name, at).map(move |(index, fate)| (at, index, fate)));
        let is_taken = |fate| fate == Fate::Run(self.program);
        let is_a_step =
            |at: usize| !self.phrases[at].movements.is_empty() && !name.is_in(&self.phrases[at]);
        let best = offers
            .filter(|&(at, _, fate)| {
                !is_taken(fate) || self.may_share(need.role, &self.phrases[at])
            })
            // What is only implied takes nothing from a step that has been dropped.
            .filter(|&(at, ..)| !need.is_implied || at == place || !is_a_step(at))
            .min_by_key(|&(at, _, fate)| {
                let distance = distance(place, at, is_of_a_header);
                let is_at_hand = !is_of_a_header
                    && (at == place && !is_taken(fate) || fate == Fate::Unused && distance < 3);
                (!is_at_hand, is_taken(fate), fate != Fate::Unused, distance)
            });
        let Some((at, index, fate)) = best else {
            return need.is_implied || self.implies(need, name, place);
        };
        let is_borrowed = matches!(need.role, Role::Load | Role::Height)
            && !name.words.is_empty()
            && !name.may_own(&self.phrases[at]);
        self.fates[at][index] = match need.role {
            _ if is_borrowed => fate,
            Role::Note if fate == Fate::Unused => Fate::Noted,
            Role::Note => fate,
            _ if need.is_implied
                && !is_taken(fate)
                && matches!(need.role, Role::Time | Role::Rest) =>
            {
                Fate::Run(0)
            }
            _ => Fate::Run(self.program),
        };
        true
    }

    /// Whether words of the text imply `need`, which none of its numbers meets.
    fn implies(&self, need: &Need, name: &Name, place: usize) -> bool {
        let nearby = || self.around(place).map(|at| (&self.phrases[at], &self.fates[at]));
        let is_met_on_another_level = |(phrase, fates): (&Phrase, &Vec<Fate>)| {
            let mut numbers = phrase.numbers.iter().zip(fates).take(MOST_NUMBERS);
            numbers.any(|((_, it), &fate)| {
                it.senses.contains(&need.senses[0])
                    && matches!(fate, Fate::Run(it) if (1..self.program).contains(&it))
            })
        };
        match need.senses[0] {
            // `Repeat`, `twice`
            Sense::Rounds(..=3000) => self.signs.has(Signs::REPEATS),
            // `Scaled: ring rows` keeps the reps of the step that it stands in for.
            _ => {
                nearby().any(|(it, _)| it.numbers.is_empty() && name.is_in(it))
                    && nearby().any(is_met_on_another_level)
            }
        }
    }

    /// Whether a number of `phrase` that the program runs already may serve again in this `role`.
    fn may_share(&self, role: Role, phrase: &Phrase) -> bool {
        let is_for_several =
            phrase.movements.len() != 1 && !phrase.signs.has(Signs::REST.and(Signs::CAP));
        match role {
            Role::Load | Role::Height | Role::Target | Role::Team | Role::Note => true,
            _ if phrase.line_signs.has(Signs::SPREADS) || self.signs.has(Signs::REPEATS) => true,
            Role::Reps | Role::Calories | Role::Distance | Role::Time | Role::Ladder => {
                is_for_several
            }
            Role::Rest => phrase.numbers.len() > 1 || phrase.line_signs != phrase.signs,
            _ => false,
        }
    }
}

/// A phrase with more numbers is one long list, of which only so many are looked at.
const MOST_NUMBERS: usize = 128;

/// How far the phrase `to` is `from` another. A header is written above its steps, and a step below
/// the one before it.
fn distance(from: usize, to: usize, is_above: bool) -> usize {
    from.abs_diff(to) * if (to < from) == is_above { 1 } else { 4 }
}

fn needs_of(phrase: Phrase, role: Role) -> Vec<Need> {
    let need = |(_, it): (_, super::quantities::Written)| Need {
        role,
        senses: it.senses,
        is_implied: !it.counts,
    };
    phrase.numbers.into_iter().map(need).collect()
}
