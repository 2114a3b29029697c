//! Makes an exercise of a phrase, with what stands beside it: `(95/65 lb)`, `, 21 reps`, `(easy)`.

use alloc::vec::Vec;

use super::clause::Clause;
use super::detail::Detail;
use super::field::Field;
use super::mention::Mention;
use super::phrase::{self, Part, Phrase};
use super::placement::{self, Placed};
use super::standard::Standard;
use super::step::Exercise;
use super::{
    breakdown, definitions, header, loads, prose, standard, target, teams, timing, unitless,
};
use crate::catalogue::Loading;
use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::problem::Problem;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::program::{Amount, LoadUnit, Quantity, Value, limits};

/// An aside of more atoms than this is a sentence or a table.
const LONGEST_QUALIFIER: usize = 24;

/// An exercise in the making.
pub struct Draft {
    pub exercise: Exercise,
    /// The rest of a choice in one value, as in `10|20lb`.
    variants: Vec<Spanned<Field>>,
}

impl Draft {
    pub fn new(phrase: Phrase<'_>) -> Self {
        let name_span = phrase.name_runs.iter().map(|run| run.span()).reduce(|a, b| a.through(b));
        let opens_with_bodyweight = phrase.kinds().next() == Some(Weight(LoadUnit::Bodyweight));
        let (has_small_words, dangles) = (phrase.has_small_words(), phrase.dangles());
        let is_name_glued = phrase.name_runs.first().is_some_and(|run| run.is_glued());
        let Phrase { span, name, is_literal, description, parts, .. } = phrase;
        let name_span = name_span.unwrap_or_default();
        let exercise = Exercise {
            span,
            name,
            name_span,
            is_name_glued,
            is_literal,
            description,
            ..Exercise::default()
        };
        let mut draft = Self { exercise, variants: Vec::new() };
        parts.into_iter().for_each(|part| draft.add(part));
        let exercise = &mut draft.exercise;
        // `11 bodyweight deadlifts`
        if opens_with_bodyweight
            && description.loading() == Some(Loading::Loaded)
            && !exercise.has_load()
        {
            let load = Quantity::new(Amount::ONE.into(), LoadUnit::Bodyweight);
            exercise.fields.push(Span::default().holding(Field::Load(load)));
        }

        if dangles
            || (has_small_words && !description.is_known() && description.named_equipment.is_none())
        {
            exercise.doubts.push(span.holding(Problem::GuessedStep));
        }
        draft
    }

    /// An exercise for each value of a choice such as `10|20lb`, or else the one.
    pub fn options(self) -> impl Iterator<Item = Exercise> {
        let variant = |field: &Spanned<Field>| {
            let mut option = self.exercise.clone();
            option
                .fields
                .iter_mut()
                .filter(|it| it.value.is_like(field.value))
                .for_each(|it| *it = *field);
            option
        };
        let variants: Vec<Exercise> =
            self.variants.iter().take(limits::WIDTH).map(variant).collect();
        [self.exercise].into_iter().chain(variants)
    }

    /// Adds a stretch that only gives amounts or manner, such as `1.5 pood` or `left arm`, and
    /// says whether it was one.
    pub fn qualify(&mut self, stretch: Atoms<'_>) -> bool {
        if stretch.rest().len() > LONGEST_QUALIFIER {
            return false;
        } else if self.restates(stretch) || teams::is_of_sharing(stretch) {
            self.keep(stretch.harmless(Harmless::Restatement));
            return true;
        } else if self.is_slowed_by(stretch) {
            self.keep(stretch.harmless(Harmless::Target));
            return true;
        } else if stretch.unpunctuated().kinds().eq([Weight(LoadUnit::Bodyweight)])
            && !self.exercise.has_load()
        {
            let load = Quantity::new(Amount::ONE.into(), LoadUnit::Bodyweight);
            self.exercise.fields.push(stretch.span().holding(Field::Load(load)));
            return true;
        }
        let Some(extra) =
            stretch.wholly(|it| Some(phrase::phrase(it))).filter(|it| self.is_qualified_by(it))
        else {
            return false;
        };
        let earlier = self.exercise.remarks.len();
        self.exercise
            .remarks
            .extend(extra.name_runs.iter().map(|run| run.harmless(Harmless::Aside)));
        for part in extra.parts {
            self.add(match part {
                Part::Amount(mention) => {
                    Part::Amount(Mention { leads: false, is_an_aside: true, ..mention })
                }
                part => part,
            });
        }
        // Scraps of a stretch make no sense as a note, so it is kept whole.
        if let [first, others @ ..] = &mut self.exercise.remarks[earlier..]
            && !others.is_empty()
        {
            first.text = stretch.text();
            others.iter_mut().for_each(|scrap| scrap.text.clear());
        }
        true
    }

    fn add(&mut self, part: Part<'_>) {
        match part {
            Part::Amount(mention) => self.place(mention),
            Part::Brackets(brackets) => self.brackets(brackets),
            Part::Target(Spanned { value, span }) => {
                self.exercise.details.push(span.holding(Detail::Target(value)))
            }
            Part::InProportion(_) if self.exercise.timer().is_some() => {}
            Part::InProportion(Spanned { value, span }) => {
                self.exercise.fields.push(span.holding(Field::Timer(value)))
            }
            Part::Timing(timing) => self.exercise.timing = Some(timing),
            Part::PercentOf(Spanned { value, span }) => {
                let is_a_share = self
                    .exercise
                    .fields()
                    .any(|it| matches!(it, Field::Load(it) if it.unit == LoadUnit::Percent));
                match value.filter(|_| is_a_share) {
                    Some(lift) => self.exercise.details.push(span.holding(Detail::PercentOf(lift))),
                    None if is_a_share => self.keep(Remark::unshown(span, Claim::Field)),
                    None => {}
                }
            }
            Part::Link(link) => self.link(link),
            Part::Tail(words) => self.remark(words),
        }
    }

    /// Keeps `words` as a note. If they name a movement, as in `and burpees`, they may be work.
    pub fn remark(&mut self, words: Atoms<'_>) {
        if self.restates(words) {
            return self.keep(words.harmless(Harmless::Restatement));
        }
        if self.is_slowed_by(words) {
            return self.keep(words.harmless(Harmless::Target));
        }
        if prose::is_about_effort(words) {
            return self.keep(words.harmless(Harmless::Effort));
        }
        let is_doubtful = words.peek() != Scale && words.names_a_movement();
        self.keep(words.remark(if is_doubtful {
            Claim::Doubt(Problem::Aside)
        } else {
            aside_claim(words)
        }));
    }

    /// Beside no known movement, the hashtag of `400m #run` may be the name.
    fn link(&mut self, link: Atoms<'_>) {
        let is_beside_name =
            self.exercise.description.is_known() || !link.written().starts_with('#');
        self.keep(link.remark(if is_beside_name {
            Claim::Harmless(Harmless::Aside)
        } else {
            Claim::Doubt(Problem::Aside)
        }));
    }

    fn keep(&mut self, remark: Remark) {
        self.exercise.remarks.push(remark);
    }

    fn place(&mut self, mention: Mention<'_>) {
        let span = mention.written.span();
        let (figure, others) = match mention.figure {
            Figure::Choice(choice) if self.variants.is_empty() => (&choice[0], &choice[1..]),
            figure => (figure, &[][..]),
        };
        let place = |figure| placement::place(Mention { figure, ..mention }, &self.exercise);
        let variant = |figure| match place(figure) {
            Placed::Field(field) | Placed::Doubtful(field, _) => Some(span.holding(field)),
            Placed::Note(_) | Placed::Detailed(..) | Placed::Target(_) => None,
        };
        let variants: Option<Vec<_>> = others.iter().map(variant).collect();
        let placed = if variants.is_some() { place(figure) } else { place(mention.figure) };
        let text = || mention.written.text().trim_start_matches(['/', ' ']).into();
        let field = match placed {
            Placed::Field(field) => field,
            Placed::Detailed(field, details) => {
                self.exercise.details.extend(details.into_iter().map(|it| span.holding(it)));
                field
            }
            Placed::Target(target) => {
                return self.exercise.details.push(span.holding(Detail::Target(target)));
            }
            Placed::Doubtful(field, problem) => {
                self.exercise.doubts.push(span.holding(problem));
                field
            }
            // `Max Pushups ?` needs no note.
            Placed::Note(claim)
                if matches!(figure, Figure::Quantity(Value::Open, _))
                    && !matches!(claim, Claim::Doubt(_)) =>
            {
                return self.keep(Remark::unshown(span, claim));
            }
            Placed::Note(Claim::Doubt(Problem::StrayNumber)) if mention.is_an_aside => {
                let claim = Claim::Doubt(Problem::Aside);
                return self.keep(Remark { span, text: text(), claim });
            }
            Placed::Note(claim) => return self.keep(Remark { span, text: text(), claim }),
        };
        self.exercise.fields.push(span.holding(field));
        self.variants.extend(variants.into_iter().flatten());
        if figure.is_abridged() {
            self.keep(Remark { span, text: text(), claim: Claim::None });
        }
    }

    fn brackets(&mut self, mut brackets: Atoms<'_>) {
        let whole = brackets;
        let Some(mut inside) = brackets.bracketed() else { return };
        match whole.peek() {
            OpenNote => self
                .keep(Remark { span: whole.span(), ..inside.remark(header::note_claim(inside)) }),
            OpenBrace => self.keep(whole.remark(Claim::Note)),
            _ if self.restates(inside) => self.keep(inside.harmless(Harmless::Restatement)),
            _ if self.is_slowed_by(inside) => self.keep(inside.harmless(Harmless::Target)),
            _ if self.by_division(inside).is_some() => {}
            _ if matches!(inside.peek(), After | Between)
                && inside.wholly(timing::timing).is_some() =>
            {
                self.exercise.timing = inside.spanned(timing::timing)
            }
            _ if inside
                .kinds()
                .all(|kind| !matches!(kind, Number | Weight(_) | Max | At | RemainingTime))
                || matches!(inside.peek(), Scale | Or) =>
            {
                self.bracketed_remark(inside);
            }
            _ => {
                while !inside.is_done() {
                    let stretch = inside.take_until(|it| it.peek() == Comma);
                    if !self.qualify(stretch) {
                        self.bracketed_remark(stretch);
                    }
                    inside.eat(Comma);
                }
            }
        }
    }

    /// In brackets, another movement is more work only after a word that adds it.
    fn bracketed_remark(&mut self, words: Atoms<'_>) {
        if matches!(words.peek(), And | Plus | With) || words.next_is("plus") {
            self.remark(words);
        } else {
            self.keep(words.remark(aside_claim(words)));
        }
    }

    /// `M: 95 lb, W: 65 lb`
    fn by_division(&mut self, inside: Atoms<'_>) -> Option<()> {
        let standards = inside.wholly(loads::standards)?;
        let [
            Spanned { value: Clause::Standard(first), .. },
            Spanned { value: Clause::Standard(second), .. },
        ] = &standards[..]
        else {
            return None;
        };
        let Standard { field, details, .. } = first.paired_with(second)?;
        require(self.exercise.like(field).is_none())?;
        self.exercise.fields.push(inside.span().holding(field));
        self.exercise.details.extend(details.into_iter().map(|it| inside.span().holding(it)));
        Some(())
    }

    /// Whether `extra` is no movement itself, and only adds to this one.
    fn is_qualified_by(&self, extra: &Phrase<'_>) -> bool {
        // The number of `Thrusters (95)` may be anything, as that of `(21 reps)` may not.
        let is_vague = |it: Mention<'_>| {
            it.figure.is_bare()
                && it.tie != Some(X)
                && !matches!(it.figure, Figure::Quantity(Value::Open, _))
                && unitless::field(Mention { leads: false, ..it }, &self.exercise).is_none()
        };
        let field = |it: Mention<'_>| {
            unitless::field(Mention { leads: false, ..it }, &self.exercise).or(Field::of(it.figure))
        };
        let fields = || extra.mentions().filter_map(field);
        // `(45 lb plate overhead)` describes what is lifted, as `85% of broad jump` does not.
        let weighs = |field| match field {
            Field::Load(load) => load.unit != LoadUnit::Percent,
            _ => matches!(field, Field::Height(_)),
        };
        let is_equipment = fields().any(weighs)
            && extra.kinds().count() <= 3
            && (!extra.description.is_known()
                || extra.description.named_equipment.is_some() && !extra.description.is_exact);
        let is_more_work = |field: Field| field.is_work() && self.exercise.like(field).is_some();
        !extra.is_literal
            && !extra.mentions().any(is_vague)
            && !extra.kinds().any(|kind| kind == Kind::Rest)
            && (is_equipment
                || !(extra.has_substance() || fields().any(is_more_work) && !self.converts(extra)))
    }

    /// Whether `words` give the tempo of its reps.
    fn is_slowed_by(&self, words: Atoms<'_>) -> bool {
        let name = self.exercise.name.to_ascii_lowercase();
        words.kinds().any(|kind| kind == Number)
            && target::is_a_slow_phase(words, name.contains("pause") || name.contains("tempo"))
    }

    fn converts(&self, extra: &Phrase<'_>) -> bool {
        let mut fields = extra.mentions().filter_map(|it| Field::of(it.figure));
        fields.all(|field| self.exercise.fields().any(|it| it.converts_to(field)))
    }

    /// Whether `words` only break the amount down or sum it up, or say which side it is for.
    fn restates(&self, words: Atoms<'_>) -> bool {
        let words = words.unpunctuated();
        let kinds = || words.kinds();
        let is_a_side = kinds().eq([Limb, Number])
            && words.rest()[1].figure().and_then(Figure::count).is_some_and(|it| it <= 2);
        let is_a_count =
            kinds().next() == Some(Number) && words.text().to_ascii_lowercase().ends_with("count");
        let is_a_course = || {
            self.exercise
                .name
                .split(' ')
                .any(|it| it.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("shuttle")))
                && (self.exercise.has_work()
                    || words.figure().is_some_and(|it| it.series().is_some()))
                && definitions::is_a_course(words)
        };
        is_a_side
            || is_a_count
            || definitions::is_a_way_to_count(words)
            || teams::is_of_the_others(words)
            || (words.rest().len() == 2 && standard::load_number(&words.text()).is_some())
            || words.wholly(timing::fewest_sets).is_some()
            || is_a_course()
            || breakdown::adds_up(words, &self.exercise)
    }
}

/// Advice on scaling may have numbers. Other words beside a movement may not.
fn aside_claim(words: Atoms<'_>) -> Claim {
    Claim::Harmless(if matches!(words.peek(), Scale | Or) {
        Harmless::Scaling
    } else {
        Harmless::Aside
    })
}
