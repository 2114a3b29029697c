//! Pairs each number and name of a program with one that its text has.
//!
//! A step is first tied to the phrase that is most like it. Each of its numbers then takes the
//! nearest in the text that it may, and one that is taken is not free for another step. So a number
//! that moves from one step to another is found out, and so is a step that is written twice.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::name::Name;
use super::needs::{Item, ItemKind, Need, Role};
use super::quantities::Sense;
use super::signs::Signs;
use super::source::{self, Phrase};
use crate::catalogue;

/// How many phrases on each side of the latest one are searched, which keeps the work linear.
const REACH: usize = 150;
/// A phrase with more numbers is one long list, of which only so many are looked at.
pub const MOST_NUMBERS: usize = 128;
/// A step is tied to its phrase by no more of its numbers.
pub const TELLING_NUMBERS: usize = 8;

/// What has become of a number or a name of the text.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Unused,
    Noted,
    /// It is run in the program of this number, from 1. Each level of each day is a program.
    Run(usize),
}

/// The fate of a time that a step shares with its clock: it counts as run, but no program has taken
/// it, so the clock still can.
const SHARED_WITH_A_CLOCK: Fate = Fate::Run(0);

/// What the text lacks for one item of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Name,
    /// The text has the step, but not so often.
    Again,
    Rest,
    /// The text does not say that it is done on each side.
    Sides,
    /// The text has the step for another day or level.
    Version,
    Number(Role),
}

/// What the programs and their notes have named so far, in no order and with repeats.
#[derive(Default)]
pub struct Mentions {
    pub words: Vec<String>,
    pub ids: Vec<&'static str>,
    /// The families of the movements that are run, such as `squat`.
    pub families: Vec<&'static str>,
}

/// What one item of a program has found in the text.
#[derive(Default)]
pub struct Found {
    /// The phrase that a step is tied to. Any other item has that of the step after it.
    pub place: usize,
    /// Empty for all but a movement.
    pub name: Name,
    pub taken: Vec<Taken>,
    pub lacks: Vec<Lack>,
}

/// A number that an item has taken, in a `role`: that at `index` of the phrase `at`.
#[derive(Clone, Copy)]
pub struct Taken {
    pub role: Role,
    pub at: usize,
    pub index: usize,
}

pub struct Matching<'a> {
    pub phrases: &'a [Phrase],
    /// For each phrase, the fate of each of its numbers.
    pub fates: Vec<Vec<Fate>>,
    /// For each phrase, the fate of its words.
    pub name_fates: Vec<Fate>,
    pub mentions: Mentions,
    /// The signs of the whole text.
    pub signs: Signs,
    /// The number of the program at hand. Each level and each day has its own.
    program: usize,
    /// Whether all programs have been matched, and only notes remain.
    is_at_notes: bool,
    /// The phrase that the latest step or note was tied to.
    cursor: usize,
}

impl<'a> Matching<'a> {
    pub fn new(phrases: &'a [Phrase]) -> Self {
        let at_first = |it: &Phrase| if it.is_implied { Fate::Noted } else { Fate::Unused };
        Self {
            phrases,
            fates: phrases.iter().map(|it| vec![at_first(it); it.numbers.len()]).collect(),
            name_fates: phrases.iter().map(at_first).collect(),
            mentions: Mentions::default(),
            signs: phrases.iter().fold(Signs::default(), |all, it| all.and(it.signs)),
            program: 0,
            is_at_notes: false,
            cursor: 0,
        }
    }

    /// Matches all that the `items` of one program run, and gives what each has found.
    pub fn run(&mut self, items: &[Item]) -> Vec<Found> {
        self.program += 1;
        // Steps go first, as their names say where they are.
        let mut all = Vec::from_iter(
            items.iter().map(|it| if it.is_a_step() { self.step(it) } else { Found::default() }),
        );
        let mut next = self.cursor;
        for (item, found) in items.iter().zip(&mut all).rev() {
            next = if item.is_a_step() { found.place } else { next };
            found.place = next;
        }
        let mut latest = self.cursor;
        for (item, found) in items.iter().zip(&mut all) {
            match &item.kind {
                ItemKind::Movement(_) => latest = found.place,
                ItemKind::Header => item
                    .needs
                    .iter()
                    .filter(|it| !it.is_implied)
                    .for_each(|it| self.meet(it, found)),
                ItemKind::Targets(text) => {
                    found.place = latest;
                    for phrase in source::phrases(text) {
                        self.mention(&Name::of_note(&phrase));
                        needs_of(phrase, Role::Target).iter().for_each(|it| self.meet(it, found));
                    }
                }
                ItemKind::Rest | ItemKind::Note(_) => {}
            }
        }
        // What is only implied takes nothing that a later header needs.
        for (item, found) in items.iter().zip(&mut all) {
            let implied =
                item.needs.iter().filter(|it| it.is_implied && item.kind == ItemKind::Header);
            implied.for_each(|it| self.meet(it, found));
        }
        self.take_all_echoes(items, &mut all);
        all
    }

    fn step(&mut self, item: &Item) -> Found {
        let name = if let ItemKind::Movement(name) = &item.kind {
            Name::of_step(name)
        } else {
            Name::default()
        };
        let place = self.tie(&item.needs, &name, item.kind == ItemKind::Rest);
        let mut found = Found {
            place,
            lacks: Vec::from_iter(self.take_name(&name, item, place)),
            name,
            taken: Vec::new(),
        };
        item.needs.iter().for_each(|it| self.meet(it, &mut found));
        // A rest may be written far from where it comes.
        self.cursor = if item.kind == ItemKind::Rest { self.cursor } else { place };
        Found { place: self.cursor, ..found }
    }

    /// Matches a `note` that stands near the phrase at `place`.
    pub fn note(&mut self, note: &str, place: usize) {
        // Notes are matched as one more program, which has taken nothing.
        self.program += usize::from(!self.is_at_notes);
        (self.cursor, self.is_at_notes) = (place, true);
        for phrase in source::phrases(note) {
            let (name, needs) = (Name::of_note(&phrase), needs_of(phrase, Role::Note));
            self.mention(&name);
            self.cursor = self.tie(&needs, &name, false);
            let is_its_own = self.phrases.get(self.cursor).is_some_and(|it| name.is_in(it));
            if is_its_own && self.name_fates[self.cursor] == Fate::Unused {
                self.name_fates[self.cursor] = Fate::Noted;
            }
            let mut found = Found { place: self.cursor, name, ..Found::default() };
            needs.iter().for_each(|it| self.meet(it, &mut found));
        }
    }

    fn mention(&mut self, name: &Name) {
        self.mentions.words.extend_from_slice(&name.words);
        self.mentions.ids.extend(&name.ids);
        self.mentions.families.extend(name.known.family());
    }

    pub fn around(&self, place: usize) -> Range<usize> {
        place.saturating_sub(REACH)..self.phrases.len().min(place + REACH)
    }

    /// The phrase that is most like a step or a note, and of those the nearest.
    fn tie(&self, needs: &[Need], name: &Name, is_a_rest: bool) -> usize {
        // A match is worth most if nothing has used it, and least if this program has. A name is
        // worth as much again as an unused number, so it outweighs any one number.
        let worth = |fate| match fate {
            Fate::Unused => 4,
            Fate::Run(program) if program == self.program || self.is_at_notes => 1,
            Fate::Run(_) | Fate::Noted => 3,
        };
        let likeness = |at: usize| {
            let of_number = |need: &Need| {
                let best = self.offers(need, name, at).map(|it| worth(it.1)).max().unwrap_or(0);
                // A load often has a line of its own.
                if need.role == Role::Load { best / 2 } else { best }
            };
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
    pub fn offers(
        &self,
        need: &Need,
        name: &Name,
        at: usize,
    ) -> impl Iterator<Item = (usize, Fate)> {
        let phrase = &self.phrases[at];
        let fits = move |index: &usize| {
            let number = &phrase.numbers[*index];
            number.senses.iter().any(|it| need.senses.contains(it))
                && number.suits(need.role)
                && phrase.suits(need.role, name, self.signs)
        };
        (0..phrase.numbers.len().min(MOST_NUMBERS))
            .filter(fits)
            .map(move |index| (index, self.fates[at][index]))
    }

    /// Meets one `need` of the item that has `found` its place.
    fn meet(&mut self, need: &Need, found: &mut Found) {
        match self.best_offer(need, &found.name, found.place) {
            Some((at, index)) => {
                self.take(need, &found.name, at, index);
                found.taken.push(Taken { role: need.role, at, index });
            }
            None if need.is_implied || self.implies(need, &found.name, found.place) => {}
            None => found.lacks.push(Lack::Number(need.role)),
        }
    }

    /// The phrase near `place` that has the best number for `need`, and the position of that number.
    fn best_offer(&self, need: &Need, name: &Name, place: usize) -> Option<(usize, usize)> {
        let is_of_a_header = matches!(
            need.role,
            Role::Rounds
                | Role::Ladder
                | Role::Amrap
                | Role::Interval
                | Role::Window
                | Role::Cap
                | Role::Clock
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
        // Offers are ranked by the fields of this tuple, in order.
        let cost = |&(at, index, fate): &(usize, usize, Fate)| {
            let distance = distance(place, at, is_of_a_header);
            let number = &self.phrases[at].numbers[index];
            let is_off = need.role == Role::Time && number.sign == Signs::REST;
            let is_at_hand = match fate {
                _ if is_of_a_header || is_off => false,
                Fate::Unused => distance < 3,
                // Another level may have its own line of loads.
                _ => at == place && !is_taken(fate) && need.role != Role::Load,
            };
            let is_spare = is_off || need.role != Role::Target && !number.counts;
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

    pub fn take(&mut self, need: &Need, name: &Name, at: usize, index: usize) {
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
                SHARED_WITH_A_CLOCK
            }
            _ => Fate::Run(self.program),
        };
    }

    /// Whether words of the text imply `need`, which none of its numbers meets.
    fn implies(&self, need: &Need, name: &Name, place: usize) -> bool {
        let is_run_before =
            |(_, fate)| matches!(fate, Fate::Run(it) if (1..self.program).contains(&it));
        let any_role = Need { role: Role::Note, senses: need.senses.clone(), is_implied: true };
        let nearby =
            |holds: &dyn Fn(&Phrase) -> bool| self.phrases[self.around(place)].iter().any(holds);
        match (need.role, &need.senses[..]) {
            (Role::Interval, [Sense::Time(60_000)]) => nearby(&|it| it.signs.has(Signs::EMOM)),
            (_, [Sense::Ratio(1, 1)]) => nearby(&|it| it.has_word("equal") || it.has_word("same")),
            (Role::Team, [Sense::Reps(2000)]) => self.signs.has(Signs::TEAM),
            (Role::TwoWeights, _) => nearby(&|it| it.signs.has(Signs::TWO_WEIGHTS)),
            (Role::Rounds, [Sense::Rounds(count), ..]) => {
                // `Cinco rondas` has its count in a word of another language.
                let is_spelled = |it: &Phrase| {
                    it.signs == Signs::ROUNDS
                        && it.numbers.is_empty()
                        && it.words.len() == 2
                        && it.name_words.len() == 1
                };
                // `Repeat`, `twice`, `thrice`
                *count <= 3000 && self.signs.has(Signs::REPEATS) || nearby(&is_spelled)
            }
            // `Scaled: ring rows` keeps the reps of the step that it stands in for.
            _ => {
                nearby(&|it| it.numbers.is_empty() && name.is_in(it))
                    && self
                        .around(place)
                        .any(|at| self.offers(&any_role, name, at).any(is_run_before))
            }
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
        .map(|it| Need { role, senses: it.senses, is_implied: !it.counts })
        .collect()
}
