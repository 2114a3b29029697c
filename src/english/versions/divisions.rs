//! Reads men's and women's lines separately, and merges their amounts into pairs: `95/65 lb`.

use alloc::vec::Vec;

use super::forks::{self, Extent};
use crate::catalogue;
use crate::english::line::{Content, Line, Version};
use crate::lex::figures::labelled_pair;
use crate::lex::span::Span;
use crate::program::{Division, Loop, Movement, Progression, Quantity, Repeat, Statement, Value};

fn is_same(a: &Version, b: &Version) -> bool {
    a.division.is_some() && a.division == b.division
}

/// The labels of the divisions that `lines` name, in the order written.
pub fn labels(lines: &[Line]) -> Vec<(Division, Span)> {
    let label = |it: &Line| {
        if let Content::Version(version) = &it.content {
            Some((version.division?, it.span))
        } else {
            None
        }
    };
    lines.iter().filter_map(label).collect()
}

/// The lines of `division`. Work with no label is the men's, and the women's where they have none.
pub fn select(lines: &[Line], division: Division) -> Vec<Line> {
    let (mut kept, mut next) = (Vec::with_capacity(lines.len()), 0);
    for fork in forks::find(lines, is_same) {
        kept.extend_from_slice(&lines[next..fork.branches[0].lines.start]);
        next = fork.end();
        let own = fork.branches.iter().find(|it| it.label.division == Some(division));
        let has_work_above = lines[fork.above.clone()].iter().any(|it| !it.exercises().is_empty());
        let is_whole =
            fork.branches.len() > 1 || !has_work_above || fork.branches[0].label.level.is_some();
        let Some(own) = own.or(fork.branches.first().filter(|_| is_whole)) else { continue };
        let version = lines[own.lines.clone()].to_vec();
        match is_whole && forks::extent(&version) != Extent::Changes {
            true => kept.extend(version),
            false => {
                let from = kept.len().saturating_sub(fork.workout_above(lines, &version).len());
                forks::replace(&mut kept, from, version, false);
            }
        }
    }
    kept.extend_from_slice(&lines[next..]);
    kept
}

/// Makes pairs of the amounts of the men's statements and the women's.
pub struct Pairing {
    /// The division that is written first.
    pub first: Division,
    /// Whether the women have a load or a height that the men lack.
    pub is_one_sided: bool,
}

impl Pairing {
    /// Gives `men` the pairs, or `None` if the two differ in more than amounts.
    pub fn statements(&mut self, men: &mut [Statement], women: &[Statement]) -> Option<()> {
        (men.len() == women.len()).then_some(())?;
        for pair in men.iter_mut().zip(women) {
            match pair {
                (Statement::Work(men), Statement::Work(women))
                    if men.movements.len() == women.movements.len() =>
                {
                    men.movements
                        .iter_mut()
                        .zip(&women.movements)
                        .try_for_each(|(men, women)| self.movement(men, women))?;
                }
                (Statement::Rest(men), Statement::Rest(women)) if men.timer == women.timer => {}
                (Statement::Loop(men), Statement::Loop(women)) => self.looped(men, women)?,
                _ => return None,
            }
        }
        Some(())
    }

    fn looped(&mut self, men: &mut Loop, women: &Loop) -> Option<()> {
        let is_alike = matches!((&men.repeat, &women.repeat), (Repeat::Once, Repeat::Once))
            || men.repeat == women.repeat;
        (is_alike
            && (men.cap, men.growth, men.rest_between)
                == (women.cap, women.growth, women.rest_between))
            .then_some(())?;
        let mut vest = men.vest.as_deref().copied();
        self.quantity(&mut vest, women.vest.as_deref().copied())?;
        men.vest = vest.map(Into::into);
        if let Some((men, women)) = men.interrupt.as_mut().zip(women.interrupt.as_ref()) {
            self.statements(&mut men.steps, &women.steps)?;
        }
        self.statements(&mut men.body, &women.body)
    }

    fn movement(&mut self, men: &mut Movement, women: &Movement) -> Option<()> {
        let is_alike = catalogue::identity(&men.name) == catalogue::identity(&women.name);
        (is_alike
            && men.timer == women.timer
            && men.alternatives.len() == women.alternatives.len())
        .then_some(())?;
        men.alternatives
            .iter_mut()
            .zip(&women.alternatives)
            .try_for_each(|(men, women)| self.movement(men, women))?;
        if men.load.is_none() {
            men.loading = women.loading.clone();
        }
        match (&mut men.by_round, &women.by_round) {
            (Some(men), Some(women)) => {
                self.later(&mut men.reps, &women.reps)?;
                self.later(&mut men.calories, &women.calories)?;
                self.later(&mut men.distance, &women.distance)?;
                self.later(&mut men.load, &women.load)?;
            }
            (None, Some(_)) if men.load.is_none() => men.by_round = women.by_round.clone(),
            (Some(_), None) if women.load.is_none() => {}
            (men, women) => (men.is_none() && women.is_none()).then_some(())?,
        }
        for (men, women) in [(&mut men.reps, women.reps), (&mut men.calories, women.calories)] {
            *men = if men.is_some() || women.is_some() {
                Some(self.value((*men)?, women?)?)
            } else {
                None
            };
        }
        self.quantity(&mut men.distance, women.distance)?;
        self.quantity(&mut men.height, women.height)?;
        self.quantity(&mut men.load, women.load)
    }

    fn quantity<U: Copy + PartialEq>(
        &mut self,
        men: &mut Option<Quantity<U>>,
        women: Option<Quantity<U>>,
    ) -> Option<()> {
        self.is_one_sided |= men.is_none() && women.is_some();
        *men = match men.zip(women) {
            Some((men, women)) if men.unit == women.unit => {
                Some(Quantity::new(self.value(men.amount, women.amount)?, men.unit))
            }
            Some(_) => return None,
            None => men.or(women),
        };
        Some(())
    }

    fn later<T: Copy + PartialEq>(
        &self,
        men: &mut Option<Progression<Value<T>, T>>,
        women: &Option<Progression<Value<T>, T>>,
    ) -> Option<()> {
        match (men, women) {
            (Some(Progression::Then(men)), Some(Progression::Then(women)))
                if men.len() == women.len() =>
            {
                men.iter_mut()
                    .zip(women)
                    .try_for_each(|(men, &women)| self.value(*men, women).map(|it| *men = it))
            }
            (men, women) => (men == women).then_some(()),
        }
    }

    fn value<T: Copy + PartialEq>(&self, men: Value<T>, women: Value<T>) -> Option<Value<T>> {
        match (men.for_division(Some(Division::Men)), women.for_division(Some(Division::Women))) {
            _ if men == women => Some(men),
            (Value::Exactly(a), Value::Exactly(b)) if self.first == Division::Men => {
                Some(labelled_pair(self.first, a, b))
            }
            (Value::Exactly(a), Value::Exactly(b)) => Some(labelled_pair(self.first, b, a)),
            _ => None,
        }
    }
}
