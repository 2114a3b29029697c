//! Decides from the words around a number of the source text which roles it may have in a script.
//! The time in `12 min AMRAP` cannot be a cap.

use super::name::Name;
use super::needs::Role;
use super::quantities::Sense;
use super::signs::Signs;
use super::source::{Numeral, Phrase};
use crate::catalogue::Loading;

impl Numeral {
    /// Whether the words right beside it allow it this `role`, as those of `12 min AMRAP` allow no cap.
    pub fn suits(&self, role: Role) -> bool {
        use Role::*;
        match self.sign {
            _ if role == Note => true,
            Signs::AMRAP => matches!(role, Amrap | Clock | Time | Window),
            Signs::CAP => matches!(role, Cap | Clock | Amrap | Window | Rounds),
            Signs::REST => matches!(role, Rest | Time),
            Signs::WORK => role != Rest,
            Signs::ASIDE => role == Target,
            Signs::TEAM => role == Team,
            Signs::TOTAL => role != Distance,
            _ => true,
        }
    }
}

impl Phrase {
    /// Whether one of its numbers may have `role` for the step of this `name`, in a text that has
    /// the signs `of_text`. So the time of a cap makes no rest, and that of a heading no cap.
    pub fn suits(&self, role: Role, name: &Name, of_text: Signs) -> bool {
        let (has, has_movement) = (|signs| self.signs.has(signs), !self.movements.is_empty());
        let is_only = |sign| has(sign) && !has_movement && self.numbers.len() == 1;
        let (is_a_rest, is_a_cap) = (is_only(Signs::REST), is_only(Signs::CAP));
        match role {
            Role::Reps | Role::Calories => name.may_own(self),
            Role::Distance => name.may_cover(self),
            Role::Time => {
                let is_easy = name.known.is_endurance() || name.known.is_only_an_effort;
                let is_for_all = self.numbers.iter().any(|it| it.sign == Signs::WORK);
                !is_a_cap
                    && (is_for_all || name.may_cover(self))
                    && (!is_a_rest || is_easy || name.is_in(self))
            }
            Role::Rest => {
                let is_beside_work = self.numbers.iter().filter(|it| it.counts).count() > 1
                    && !self.movements.iter().any(|it| it.is_exact)
                    || self.numbers.len() > 1 && self.line_signs.has(Signs::REST)
                    || self.numbers.iter().any(|it| {
                        !it.counts
                            && matches!(it.senses[..], [Sense::Time(_), ..])
                            && it.bytes == self.numbers[0].bytes
                    });
                // A text in another language has its own word for a rest.
                let may_be_foreign = !has_movement
                    && !self.name_words.is_empty()
                    && !of_text.has(Signs::REST.and(Signs::SPREADS));
                has(Signs::REST)
                    || may_be_foreign
                    || is_beside_work
                    || !has_movement
                        && !is_a_cap
                        && self.line_signs.has(Signs::REST.and(Signs::SPREADS))
                        && !has(Signs::SIDES)
            }
            Role::Cap | Role::Clock => {
                let is_a_clock =
                    self.line_signs.has(Signs::CLOCK.and(Signs::AMRAP).and(Signs::EMOM));
                has(Signs::CAP)
                    || !is_a_rest
                        && (is_a_clock
                            || of_text.has(Signs::REMAINS) && has(Signs::HEADING)
                            || !has_movement && !has(Signs::HEADING))
            }
            Role::Amrap => {
                let is_of_intervals = has(Signs::EMOM) && !has(Signs::ROUNDS);
                has(Signs::AMRAP)
                    || !is_a_rest
                        && !is_of_intervals
                        && (!has(Signs::CAP) || of_text.has(Signs::AMRAP))
            }
            Role::Interval => !is_a_cap,
            Role::Window => !is_only(Signs::EMOM),
            // A load carries on only to a movement that may take one.
            Role::Load => {
                !name.known.is_exact
                    || name.may_own(self)
                    || name.known.loading() != Some(Loading::Unloaded)
                    || name.known.is_carried_in()
            }
            _ => true,
        }
    }

    /// Whether a number of it that a program runs already may serve that program again in `role`.
    pub fn may_share(&self, role: Role, of_text: Signs) -> bool {
        match role {
            Role::Load
            | Role::Height
            | Role::Target
            | Role::Team
            | Role::TwoWeights
            | Role::Note => true,
            Role::Time | Role::Rest if self.numbers.iter().any(|it| it.sign == Signs::WORK) => true,
            // `3 x 10` above a list gives each movement its sets.
            Role::Rounds
                if self.numbers.len() > 1
                    && self.movements.is_empty()
                    && self.name_words.is_empty() =>
            {
                true
            }
            Role::Rounds => {
                of_text.has(Signs::REPEATS)
                    || self.signs.has(Signs::SPREADS) && !self.signs.has(Signs::SIDES)
            }
            _ if self.line_signs.has(Signs::SPREADS) || of_text.has(Signs::REPEATS) => true,
            // An amount that is beside no one movement may be for all those below it.
            Role::Reps | Role::Calories | Role::Distance | Role::Time | Role::Ladder => {
                self.movements.len() != 1
                    && (self.numbers.len() > 1 || !self.signs.has(Signs::REST.and(Signs::CAP)))
            }
            Role::Rest => self.numbers.len() > 1 || self.line_signs != self.signs,
            Role::Amrap | Role::Interval | Role::Window | Role::Cap | Role::Clock => false,
        }
    }
}
