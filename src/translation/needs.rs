//! Lists the names and numbers that the source text must have to justify each statement.

use alloc::string::{String, ToString as _};
use alloc::vec;
use alloc::vec::Vec;
use core::slice;

use super::quantities::{Sense, numbers};
use crate::program::{
    Amount, Demand, Goal, Growth, Loop, Millis, Movement, Progression, Repeat, Statement, Timer,
    Trigger, Value,
};

/// No text writes out more rounds than this one by one.
pub const LONGEST_WRITTEN_OUT: usize = 32;

/// What a number is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Reps,
    Calories,
    Distance,
    Time,
    Load,
    Height,
    Target,
    Rest,
    Rounds,
    Ladder,
    Amrap,
    Interval,
    /// The length of a loop of one interval.
    Window,
    Cap,
    /// A cap on work that has no end, which is how a script writes some AMRAPs.
    Clock,
    /// That a load is in each hand.
    TwoWeights,
    Team,
    Note,
}

pub struct Need {
    pub role: Role,
    /// The text must have one of these.
    pub senses: Vec<Sense>,
    /// Whether other numbers imply it, so that the text need not have it.
    pub is_implied: bool,
}

/// A movement, a rest or a header.
#[derive(Default)]
pub struct Item {
    pub path: Vec<usize>,
    pub kind: ItemKind,
    pub needs: Vec<Need>,
    /// How many rounds the loop around it has. The text may write it out for each.
    pub rounds: u32,
    /// Whether it is the only work of that loop, as in sets.
    pub is_alone: bool,
    pub each_side: bool,
    /// The reps that it takes from a ladder.
    pub ladder: Vec<u32>,
}

#[derive(Default, PartialEq)]
pub enum ItemKind {
    Movement(String),
    Rest,
    #[default]
    Header,
    /// The text of a note, a title or a label.
    Note(String),
    /// The text of the targets of the movement before it, or of a conversion.
    Targets(String),
}

/// What the loops around a statement give it. A step may have the time of their clock without the
/// text saying so again.
#[derive(Clone, Copy, Default)]
struct Around<'a> {
    rounds: u32,
    ladder: &'a [u32],
    clock: Option<Millis>,
    is_a_tabata: bool,
}

/// The items of `statements`, in the order written.
pub fn items(statements: &[Statement]) -> Vec<Item> {
    let mut all = Vec::new();
    add_all(statements, &[], Around::default(), &mut all);
    all
}

fn add_all(statements: &[Statement], outer: &[usize], around: Around<'_>, all: &mut Vec<Item>) {
    let is_alone = statements.iter().filter(|it| !matches!(it, Statement::Rest(_))).count() == 1;
    for (position, statement) in statements.iter().enumerate() {
        let path = [outer, &[position]].concat();
        let new = |kind| Item {
            path: path.clone(),
            kind,
            rounds: around.rounds,
            is_alone,
            ..Item::default()
        };
        let note = |text: &String| new(ItemKind::Note(text.clone()));
        all.extend(statement.notes().iter().map(note));
        match statement {
            Statement::Work(work) => {
                for movement in work.options() {
                    all.push(
                        new(ItemKind::Movement(movement.name.clone()))
                            .with_amounts(movement, around),
                    );
                    all.extend(
                        movement.targets.iter().map(|it| new(ItemKind::Targets(it.to_string()))),
                    );
                    let lift = movement.loading.iter().flat_map(|it| &it.percent_of);
                    // A name may have a number in it.
                    let name = Some(&movement.name).filter(|it| {
                        it.contains(|c: char| !c.is_alphabetic() && c != ' ' && c != '-')
                    });
                    all.extend(movement.note.iter().chain(lift).chain(name).map(note));
                }
            }
            Statement::Rest(rest) => {
                all.push(new(ItemKind::Rest).with_timer(Role::Rest, rest.timer, around))
            }
            Statement::Loop(looped) => {
                let section = looped.section.iter().map(|it| {
                    let time = it.planned_ms.map(|it| it.to_string()).unwrap_or_default();
                    [it.label.as_deref().unwrap_or_default(), " ", &time].concat()
                });
                all.extend(section.chain(looped.label.clone()).map(|it| note(&it)));
                let is_a_tabata = around.is_a_tabata || looped.goal == Some(Goal::Tabata);
                let own = match looped.repeat {
                    Repeat::Amrap(length) | Repeat::Intervals { every: length, .. } => Some(length),
                    _ => looped.cap,
                };
                let grown = Vec::from_iter(looped.growth.into_iter().flat_map(first_rungs));
                let (rounds, ladder) = match &looped.repeat {
                    _ if !grown.is_empty() => (around.rounds, &grown[..]),
                    &Repeat::Rounds(count) | &Repeat::Intervals { count: Some(count), .. } => {
                        (count, around.ladder)
                    }
                    Repeat::Scheme(reps) => {
                        (reps.len() as u32, &reps[..reps.len().min(LONGEST_WRITTEN_OUT)])
                    }
                    _ => (around.rounds, around.ladder),
                };
                let inside = Around { rounds, ladder, clock: own.or(around.clock), is_a_tabata };
                all.push(
                    new(ItemKind::Header).with_header(looped, Around { is_a_tabata, ..around }),
                );
                let breaks_in = looped.interrupt.iter().flat_map(|it| it.steps.clone());
                let others = Vec::from_iter(looped.step_between().into_iter().chain(breaks_in));
                add_all(&[&looped.body[..], &others].concat(), &path, inside, all);
            }
        }
    }
}

/// The reps of those rounds of a growing ladder that a text may write out.
fn first_rungs(growth: Growth) -> impl Iterator<Item = u32> {
    (0..6).map(move |round| growth.reps_after(round))
}

fn has_no_end(looped: &Loop) -> bool {
    let is_open = |it: &Movement| {
        it.is_max_effort() || it.is_max_distance() || matches!(it.timer, Some(Timer::Locked(_)))
    };
    matches!(looped.repeat, Repeat::Amrap(_) | Repeat::Endless)
        || looped.body.iter().any(|it| match it {
            Statement::Loop(inner) => has_no_end(inner),
            Statement::Work(work) => work.options().any(is_open),
            Statement::Rest(_) => false,
        })
}

pub fn thousandths(count: u32) -> u32 {
    count.saturating_mul(1000)
}

/// The numbers of an amount in round 1 and in each `later` round.
fn by_round<T: Copy>(first: Option<Value<T>>, later: Option<&Progression<Value<T>, T>>) -> Vec<T> {
    let later = match later {
        Some(Progression::Then(later)) => later.clone(),
        Some(&Progression::Add(step)) => vec![step.into()],
        None => Vec::new(),
    };
    first.into_iter().chain(later).flat_map(numbers).collect()
}

impl Item {
    pub fn is_a_step(&self) -> bool {
        matches!(self.kind, ItemKind::Movement(_) | ItemKind::Rest)
    }

    /// How many searches of the text it takes to match, roughly.
    pub fn size(&self) -> usize {
        match &self.kind {
            ItemKind::Note(text) | ItemKind::Targets(text) | ItemKind::Movement(text) => {
                1 + self.needs.len() + text.len() / 16
            }
            ItemKind::Rest | ItemKind::Header => 1 + self.needs.len(),
        }
    }

    fn need(&mut self, role: Role, sense: Sense, is_implied: bool) {
        self.needs.push(Need { role, senses: vec![sense], is_implied });
    }

    /// Needs each of `numbers`. In a long list that moves in even steps, the two ends imply the others.
    fn need_all(&mut self, role: Role, numbers: &[u32], sense: impl Fn(u32) -> Sense) {
        let steps = Vec::from_iter(numbers.windows(2).map(|it| it[0].abs_diff(it[1])));
        let is_even = numbers.len() > 3
            && steps.iter().all(|it| *it == steps[0])
            && (steps[0] == 1000 || numbers.len() > 5);
        for (index, &number) in numbers.iter().enumerate() {
            let is_within = index > 0 && index + 1 < numbers.len();
            let is_as_before = index > 0 && numbers[index - 1] == number && role != Role::Ladder;
            // A lift with no count is done once.
            let is_once = sense(number) == Sense::Reps(1000);
            self.need(role, sense(number), is_even && is_within || is_as_before || is_once);
        }
    }

    fn with_amounts(mut self, movement: &Movement, around: Around<'_>) -> Self {
        self.ladder.extend(around.ladder.iter().filter(|_| movement.inherits_reps()));
        let later = movement.by_round.as_deref().cloned().unwrap_or_default();
        let counts =
            |first, later| Vec::from_iter(by_round(first, later).into_iter().map(thousandths));
        let amounts = |first, later| {
            Vec::from_iter(by_round(first, later).into_iter().map(Amount::thousandths))
        };
        self.need_all(Role::Reps, &counts(movement.reps, later.reps.as_ref()), Sense::Reps);
        self.need_all(
            Role::Calories,
            &counts(movement.calories, later.calories.as_ref()),
            Sense::Calories,
        );
        for (role, length, later) in [
            (Role::Distance, movement.distance, later.distance.as_ref()),
            (Role::Height, movement.height, None),
        ] {
            let Some(length) = length else { continue };
            let sense = |it: u32| Sense::length(Amount::at_most(it.into()), length.unit);
            self.need_all(role, &amounts(Some(length.amount), later), sense);
        }
        self.each_side = movement.each_side;
        if movement.loading.as_ref().is_some_and(|it| it.implements == 2) {
            self.need(Role::TwoWeights, Sense::TwoWeights, false);
        }
        if let Some(load) = movement.load {
            self.need_all(Role::Load, &amounts(Some(load.amount), later.load.as_ref()), |it| {
                Sense::Load(load.unit, it)
            });
        }
        let mut item = movement
            .timer
            .into_iter()
            .fold(self, |item, it| item.with_timer(Role::Time, it, around));
        // Only the clock around it gives a step for the remaining time its length.
        if movement.is_max_effort()
            && matches!(movement.timer, Some(Timer::Locked(it)) if Some(it) != around.clock)
        {
            item.needs
                .iter_mut()
                .filter(|it| it.role == Role::Time)
                .for_each(|it| it.senses.clear());
        }
        item.need_later_times(Role::Time, later.time.as_ref());
        item
    }

    fn with_timer(
        mut self,
        role: Role,
        timer: Timer,
        Around { clock, is_a_tabata, .. }: Around<'_>,
    ) -> Self {
        if let Timer::Proportional(it) = timer {
            self.need(role, Sense::ratio(it.work, it.rest), false);
        } else if let Some(length) = timer.length() {
            let is_usual =
                is_a_tabata && length.as_secs() == if role == Role::Rest { 10 } else { 20 };
            self.need(role, Sense::time(length), is_usual || Some(length) == clock);
        }
        self
    }

    fn need_later_times(&mut self, role: Role, later: Option<&Progression<Millis, Millis>>) {
        let times = match later {
            Some(Progression::Then(times)) => times,
            Some(Progression::Add(step)) => slice::from_ref(step),
            None => &[],
        };
        times.iter().for_each(|&it| self.need(role, Sense::time(it), false));
    }

    fn with_header(mut self, looped: &Loop, around: Around<'_>) -> Self {
        match looped.repeat {
            Repeat::Rounds(count) => {
                // A text may give only how long all the rounds take, with the last rest or without.
                let length = |it: &[Statement]| Demand::default().followed_by(it).millis();
                let (all, last) = (
                    length(&[Loop { cap: None, ..looped.clone() }.into()]),
                    &looped.body[looped.body.len() - 1..],
                );
                let between = length(looped.step_between().as_slice());
                let last_rest = if matches!(last, [Statement::Rest(_)]) { length(last) } else { 0 };
                let totals = [all, all + between, all.saturating_sub(last_rest)]
                    .map(|it| Sense::time(Millis::at_most(it)));
                let has_a_list = |it: &Movement| {
                    it.by_round.as_ref().is_some_and(|it| it.longest_list() + 1 == count)
                };
                let is_listed = looped
                    .body
                    .iter()
                    .any(|it| matches!(it, Statement::Work(it) if it.options().any(has_a_list)));
                self.need(
                    Role::Rounds,
                    Sense::Rounds(thousandths(count)),
                    count == 1 || is_listed || around.is_a_tabata && count == 8,
                );
                // It may also count each station of a round.
                let stations =
                    looped.body.iter().filter(|it| !matches!(it, Statement::Rest(_))).count()
                        as u32;
                let is_timed = all > 0 && stations > 1;
                self.needs[0].senses.extend(totals.into_iter().chain(
                    is_timed.then(|| Sense::Rounds(thousandths(count.saturating_mul(stations)))),
                ));
            }
            Repeat::Scheme(ref reps) => {
                self.need_all(
                    Role::Ladder,
                    &Vec::from_iter(reps.iter().copied().map(thousandths)),
                    Sense::Reps,
                );
                self.need(Role::Rounds, Sense::Rounds(thousandths(reps.len() as u32)), true);
            }
            Repeat::Amrap(length) => {
                self.need(Role::Amrap, Sense::time(length), Some(length) == around.clock)
            }
            Repeat::Intervals { every, count, alternating } => {
                self.need(
                    if count == Some(1) { Role::Window } else { Role::Interval },
                    Sense::time(every),
                    false,
                );
                if let Some(count) = count.filter(|it| *it > 1) {
                    let passes = count / if alternating { looped.body.len() as u32 } else { 1 };
                    let all = Millis::at_most(u64::from(count) * u64::from(every.as_millis()));
                    let senses = vec![
                        Sense::Rounds(thousandths(count)),
                        Sense::Rounds(thousandths(passes)),
                        Sense::time(all),
                    ];
                    self.needs.push(Need {
                        role: Role::Rounds,
                        senses: senses.clone(),
                        is_implied: passes == 1,
                    });
                    // The text may give both the count and the whole time.
                    self.needs.push(Need { role: Role::Rounds, senses, is_implied: true });
                }
            }
            Repeat::Once | Repeat::Endless => {}
        }
        if let Some(growth) = looped.growth {
            let reps = first_rungs(growth).chain([growth.step]);
            for (index, reps) in reps.enumerate() {
                self.need(Role::Ladder, Sense::Reps(thousandths(reps)), index > 0 || reps == 1);
            }
        }
        let role = if looped.goal == Some(Goal::Reps) || has_no_end(looped) {
            Role::Clock
        } else {
            Role::Cap
        };
        looped.cap.into_iter().for_each(|it| self.need(role, Sense::time(it), false));
        self.need_later_times(Role::Cap, looped.later_caps.as_deref());
        if let Some(Trigger::Clock { first, every }) =
            looped.interrupt.as_ref().map(|it| it.trigger)
        {
            self.need(Role::Interval, Sense::time(every), false);
            self.need(Role::Interval, Sense::time(first), first == every || first == Millis::ZERO);
        }
        if let Some(vest) = &looped.vest {
            numbers(vest.amount).into_iter().for_each(|it| {
                self.need(Role::Load, Sense::Load(vest.unit, it.thousandths()), false)
            });
        }
        looped
            .team
            .into_iter()
            .for_each(|it| self.need(Role::Team, Sense::Reps(thousandths(it.size)), false));
        self
    }
}
