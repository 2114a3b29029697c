//! Puts each amount of a piece in its place: in the exercise, or in its header.

use core::mem;

use super::amounts::{self, Field, Numbers};
use super::draft::{Builder, Draft};
use super::piece::Mention;
use super::{asides, measures, targets};
use crate::english::page::Atoms;
use crate::english::phrasing::{Clauses, Says};
use crate::english::problem::Problem;
use crate::english::tree::{AMRAPS, COUNTS, INTERVALS};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::program::limits::WIDTH;
use crate::program::{Amount, Division, Gauge, Load, Millis, Value};
use crate::reading::Mistake;

impl<'a> Builder<'a, '_> {
    /// Keeps `written` as a note, with `problem` or else in silence.
    pub fn remark(&mut self, written: Atoms<'a>, problem: Option<Problem>) {
        match problem {
            Some(problem) => self.reading.doubts.push(written.span().holding(problem)),
            None => self.reading.asides.push(written.span()),
        }
        self.asides.push(written);
    }

    pub fn place(&mut self, mention: Mention<'a>, draft: &mut Draft<'_>) {
        let (span, header) = (mention.written.span(), &mut draft.header);
        let is_clocked =
            header.has_any(AMRAPS) || header.has_any(INTERVALS) || header.has(Says::Heavy);
        let is_a_header = self.exercise.is_nameless() && !self.exercise.has_work();
        // The number of `EMOM (10)` or `12 AMRAP` is minutes.
        let lacks_a_length = is_a_header
            && (header.has_any(AMRAPS) || header.has_any(&[Says::Emom, Says::Every]))
            && !header.has_any(COUNTS)
            && !header.has(Says::Total)
            && matches!(mention.tie, None | Some(For | In));
        let time = mention
            .figure
            .least_time()
            .or(mention.figure.bare_minutes().filter(|_| lacks_a_length))
            .map(Millis::as_millis);
        let known = self.exercise.known;
        let is_swum = self.exercise.movement.distance.is_some()
            && (amounts::is_a_stroke(&self.exercise)
                || header.has_any(COUNTS)
                    && (known.is_swum() || !known.is_known() && !known.is_only_an_effort));
        let says = match (mention.tie, mention.figure) {
            (Some(On), _) if is_a_header && header.has_any(AMRAPS) && !header.has(Says::Total) => {
                Says::Total
            }
            (Some(On), _) if self.exercise.has_work() || is_a_header => Says::Every,
            (Some(At), _) if is_swum => Says::Every,
            (None, _) if is_a_header && header.has(Says::ForTime) && !is_clocked => Says::Cap,
            (None, _) if header.has(Says::Heavy) && time >= Some(180_000) => Says::Total,
            (Some(In | For), _)
                if is_clocked || (is_a_header && (!draft.is_sets || header.has(Says::Sets))) =>
            {
                Says::Total
            }
            (None, Figure::Quantity(_, Unit::M)) if header.has(Says::DeathBy) => Says::Glue,
            (None | Some(X), _)
                if is_a_header
                    && (is_clocked || header.has_any(&[Says::Tabata, Says::ForQuality]))
                    && !header.has(Says::Total) =>
            {
                Says::Total
            }
            _ => Says::Glue,
        };
        if let Some(time) = time.filter(|_| says != Says::Glue) {
            if mention.tie == Some(For) && is_a_header && !is_clocked && header.0.is_empty() {
                header.add(Says::Amrap, 0, span);
            }
            if is_swum && says == Says::Every && !header.has_any(COUNTS) {
                header.add(Says::Times, 1, span);
                draft.is_sets = true;
            }
            return header.add(says, time, span);
        } else if says == Says::Every && matches!(mention.figure, Figure::Series(..)) {
            return header.add(Says::SendOffs, mention.written.span().range().end as u32 - 1, span);
        } else if let Some([work, off]) =
            work_and_rest(mention, self.exercise.is_nameless(), header)
        {
            return [(Says::Work, work), (Says::Off, off)]
                .into_iter()
                .for_each(|(says, ms)| header.add(says, ms, span));
        }
        let (figure, others) = match mention.figure {
            Figure::Choice(choice) if draft.options.is_empty() => (&choice[0], &choice[1..]),
            figure => (figure, &[][..]),
        };
        let before = (!others.is_empty()).then(|| self.exercise.clone());
        self.put(Mention { figure, ..mention }, draft);
        for (figure, option) in others.iter().zip(core::iter::repeat(before).flatten()).take(WIDTH)
        {
            let own = mem::replace(&mut self.exercise, option);
            self.put(Mention { figure, ..mention }, draft);
            draft.options.push(mem::replace(&mut self.exercise, own));
        }
    }

    pub fn put(&mut self, mention: Mention<'a>, draft: &mut Draft<'_>) {
        let Mention { figure, written, .. } = mention;
        let code = written.skipping(usize::from(mention.tie.is_some()));
        let stray = Some(if mention.is_aside { Problem::Aside } else { Problem::StrayNumber });
        let Some(numbers) = Numbers::of(figure) else {
            if !(matches!(figure, Figure::Tempo(_))
                && targets::tempo(&mut self.exercise, code).is_some())
            {
                self.remark(written, stray.filter(|_| !matches!(figure, Figure::Date)));
            }
            return;
        };
        let (field, doubt) =
            measures::field(self.page, mention, &numbers, &self.exercise, draft.is_sets);
        self.reading.doubts.extend(doubt.map(|it| written.span().holding(it)));
        let Some(field) = field else { return self.remark(written, stray) };
        match amounts::put(&mut self.exercise, field, &numbers, Some(figure)) {
            Err(Problem::StrayNumber) => {
                return self.remark(written, stray.filter(|_| !self.says_again(field, &numbers)));
            }
            Err(Problem::Common(Mistake::NotWhole))
                if !mention.leads
                    && !self.exercise.known.is_known()
                    && !self.exercise.is_literal =>
            {
                return self.remark(written, stray);
            }
            Err(problem) => return self.remark(written, Some(problem)),
            Ok(()) => {}
        }
        let movement = &mut self.exercise.movement;
        match (field, figure) {
            (Field::Effort, _) => {
                _ = targets::tempo(&mut self.exercise, code)
                    .or_else(|| targets::effort(&mut self.exercise, written))
            }
            (Field::Total, _) => draft.header.add(
                Says::Total,
                figure.least_time().map_or(0, Millis::as_millis),
                written.span(),
            ),
            (Field::Target(Gauge::Pace), _) if mention.tie == Some(In) => {
                amounts::pace_for_distance(&mut self.exercise)
            }
            (Field::Load(_), _) if mention.tie == Some(Dash) => {
                movement.loading.get_or_insert_default().assisted = true
            }
            // The 2 of `Deadlift 2x315lb` is reps.
            (Field::Load(_), Figure::TwoWeights(..))
                if !movement.has_own_work()
                    && self.exercise.known.is_a_barbell_lift()
                    && !self.exercise.is_literal =>
            {
                (movement.reps, draft.is_sets) = (Some(2.into()), true);
            }
            (Field::Load(_), Figure::TwoWeights(..) | Figure::Plurals(_) | Figure::Timer(_)) => {
                movement.loading.get_or_insert_default().implements = 2
            }
            (Field::Time(_), Figure::TwoTimes(_)) => movement.each_side = true,
            _ if figure.is_abridged() && !matches!(field, Field::Target(_)) => {
                self.remark(written, None)
            }
            _ => {}
        }
    }

    /// Whether `numbers` are what `field` has already, perhaps in other units.
    fn says_again(&self, field: Field, numbers: &Numbers) -> bool {
        let (movement, men) = (&self.exercise.movement, Some(Division::Men));
        let Some(amount) = numbers.first.resolve(men) else { return true };
        let (own, new) = match field {
            Field::Load(unit) => (
                movement
                    .load
                    .filter(|it| it.unit != unit)
                    .and_then(|it| it.resolve(men))
                    .map(|it| it.heaviness().1),
                Load::new(amount, unit).heaviness().1,
            ),
            Field::Distance(unit) | Field::Height(unit) => {
                let own =
                    if field == Field::Height(unit) { movement.height } else { movement.distance };
                (
                    own.and_then(|it| it.resolve(men)).map(|it| it.reach()),
                    crate::program::Length::new(amount, unit).reach(),
                )
            }
            _ => return false,
        };
        own.is_some_and(|own| asides::is_near(own, new, true))
    }
}

/// The milliseconds of `8 x 40/20` and `EMOM 45s / 15s`, which name no movement.
fn work_and_rest(mention: Mention<'_>, is_nameless: bool, header: &Clauses) -> Option<[u32; 2]> {
    let is_timed = header.has_any(COUNTS) || header.has_any(&[Says::Emom, Says::Tabata]);
    let seconds = match *mention.figure {
        Figure::Quantity(Value::Pair { men, women, first }, Unit::None)
            if !mention.is_aside || !header.has_any(COUNTS) =>
        {
            if first == Division::Men {
                [men, women]
            } else {
                [women, men]
            }
        }
        Figure::BothSides(sum) => [Amount::at_most(u64::from(sum.thousandths() / 2)); 2],
        Figure::TwoTimes(each) => [Amount::at_most(each.as_millis().into()); 2],
        Figure::Plurals(Value::Pair { men, women, .. }) => [men, women],
        _ => return None,
    };
    let [work, off] = seconds.map(Amount::thousandths);
    let is_round = |it: u32| it.is_multiple_of(5000) && (5000..=90_000).contains(&it);
    (is_nameless
        && is_timed
        && mention.tie != Some(At)
        && is_round(work)
        && is_round(off)
        && work >= 15_000)
        .then_some([work, off])
}
