//! Takes one movement apart: its name, and its amounts and asides in any order.
//!
//! What the amounts measure is settled afterwards, when the name is known.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::field::Field;
use super::mention::{Mention, mention};
use super::placement::SHORTEST_BARE_DISTANCE;
use super::proportion;
use super::rest;
use super::standard::lift_of_percentage;
use super::target::{self, Target};
use super::timing::{self, Timing};
use crate::catalogue::{self, Description};
use crate::english::atoms::{Atoms, LONGEST_NAME};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};
use crate::lex::text;
use crate::program::LoadUnit;
use crate::program::Timer;

/// With no amount to vouch for it, a name must be shorter than others.
const LONGEST_BARE_NAME: usize = 6;

/// More amounts and asides than this beside one name make a table or a sentence.
const MOST_PARTS: usize = 16;

#[derive(Default)]
pub struct Phrase<'a> {
    pub span: Span,
    pub name: String,
    pub is_literal: bool,
    pub description: Description,
    /// The runs of words that make the name. There are two in `DB 50lb snatch`.
    pub name_runs: Vec<Atoms<'a>>,
    pub parts: Vec<Part<'a>>,
}

/// What stands beside a name.
pub enum Part<'a> {
    Amount(Mention<'a>),
    /// A bracket with all that is in it.
    Brackets(Atoms<'a>),
    Target(Spanned<Target>),
    Timing(Spanned<Timing>),
    /// `for as long as the run took`
    InProportion(Spanned<Timer>),
    /// What the percentage before it is of.
    PercentOf(Spanned<Option<String>>),
    Link(Atoms<'a>),
    /// Words after the name is complete.
    Tail(Atoms<'a>),
}

/// Reads up to the next thing that parts two steps.
pub fn phrase<'a>(reader: &mut Atoms<'a>) -> Phrase<'a> {
    let start = *reader;
    let mut phrase = Phrase::default();
    while phrase.parts.len() <= MOST_PARTS && !phrase.ends_at(*reader, None) {
        if reader.peek() == Literal && !phrase.has_name() {
            let literal = *reader;
            reader.bump();
            phrase.name_runs.push(reader.since(literal));
            (phrase.name, phrase.is_literal) = (reader.since(literal).text(), true);
        } else if let Some(part) = phrase.part(reader, phrase.has_name()) {
            phrase.parts.push(part);
        } else if phrase.words(reader) {
            break;
        }
    }
    Phrase { span: reader.since(start).span(), ..phrase }
}

/// Whether a movement's name comes next, so that the amount before it belongs to a step.
pub fn is_before_name(mut reader: Atoms<'_>) -> bool {
    reader.eat_glued(Dot);
    reader.eat(Of);
    match reader.peek() {
        Number => {
            let is_a_load = matches!(reader.take(|it| Field::of(it.first())), Some(Field::Load(_)));
            !is_a_load || reader.peek() == Other
        }
        Common if reader.next_is("vest") && reader.peek_at(1) == Number => false,
        Alternating => matches!(reader.peek_at(1), Other | Manner | Common | Limb),
        Other | Common | Manner | Limb | Heavy | Max | Calories | Rest | Work | Literal | Pipe
        | Section | Occasion | Stimulus | Instruction | Cue | Gauge | Scale | SignOff | Key
        | Level | M | Weight(_) | Length(_) => true,
        _ => false,
    }
}

impl<'a> Phrase<'a> {
    pub fn has_name(&self) -> bool {
        !self.name_runs.is_empty()
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention<'a>> + Clone {
        self.parts.iter().filter_map(|part| match part {
            Part::Amount(mention) => Some(*mention),
            _ => None,
        })
    }

    /// The kinds of the words of its name.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.name_runs.iter().flat_map(|run| run.kinds())
    }

    /// Whether it has an amount that is unmistakably one: before the name, or with a unit.
    pub fn is_measured(&self) -> bool {
        self.mentions().any(|it| it.leads || it.tie == Some(X) || !it.figure.is_bare())
    }

    /// Whether its name has a word that could not merely qualify another movement.
    pub fn has_substance(&self) -> bool {
        let is_substance = |run: Atoms<'_>| {
            matches!(run.peek(), Other | Common | Section | Occasion | Instruction | Cue | Literal)
                && !catalogue::is_equipment(run.written())
        };
        self.description.is_known()
            || self.name_runs.iter().flat_map(|it| it.places()).any(is_substance)
    }

    /// Whether its name has small words that few names have: `2 per rower`, `12 Days of Christmas`.
    pub fn has_small_words(&self) -> bool {
        let is_small = |pair| match pair {
            (Each, next) => next != Limb,
            (word, _) => matches!(word, Of | The | For | At | As | By),
        };
        self.kinds().next() == Some(To) || self.kinds().zip(self.kinds().skip(1)).any(is_small)
    }

    /// Whether its name goes on to say when or for whom: `run to finish`, `run by 10:00`.
    pub fn dangles(&self) -> bool {
        let is_small = |kind: Kind| kind.is_preposition() || matches!(kind, Of | The | And);
        let is_cut_short = self.kinds().last().is_some_and(|it| it != Each && is_small(it));
        let says_when = self
            .kinds()
            .zip(self.kinds().skip(1))
            .any(|it| matches!(it, (For, Other) | (To, Instruction)));
        let is_at_events = self.name_runs.iter().flat_map(|it| it.places()).any(|it| {
            it.previous() == Each && it.is_one_of("switch|swap|transition|drop|break|miss")
        });
        is_at_events
            || (says_when && !self.name.ends_with("recovery"))
            || (is_cut_short && self.mentions().any(|it| !it.leads))
    }

    /// Whether its words make a sentence, and not a name.
    pub fn is_prose(&self) -> bool {
        let leads = self.mentions().any(|it| it.leads);
        // `With a 200m jog` goes on from another line.
        let goes_on = |it: Mention<'_>| {
            it.leads && it.tie == Some(With) && Field::of(it.figure).is_some_and(Field::is_work)
        };

        self.mentions().next().is_some_and(goes_on)
            || self.parts.len() > MOST_PARTS
            || (!self.description.is_exact
                && (self.opens_a_sentence(leads) || self.reads_as_a_sentence(leads)))
    }

    /// `leads` says whether an amount comes before the name, which then may open with a verb.
    fn opens_a_sentence(&self, leads: bool) -> bool {
        match self.kinds().next() {
            Some(Instruction | Cue | Use | Complete | Find | Score | Goal | Talk | Work) => !leads,
            Some(
                Men | Women | And | Plus | Ellipsis | Close | Caret | Question | Bang | Percent,
            ) => true,
            first => first.is_some_and(Kind::is_preposition) && !self.description.is_known(),
        }
    }

    fn reads_as_a_sentence(&self, leads: bool) -> bool {
        let has = |test: fn(Kind) -> bool| self.kinds().any(test);
        let is_known = self.description.is_known();
        let words = self.kinds().filter(|kind| kind.is_word()).count();
        let is_vouched_for = leads || (self.is_measured() && is_known);
        let is_a_partner_lift = is_known && self.kinds().take(2).eq([Team, Other]) && words == 2;
        // Each of these signs alone is excused by an amount.
        let signs = [
            words > LONGEST_BARE_NAME,
            self.kinds().skip(usize::from(is_a_partner_lift)).any(|it| matches!(it, Talk | Team)),
        ];
        words > LONGEST_NAME
            || signs.into_iter().filter(|&sign| sign).count() > usize::from(is_vouched_for)
            || has(schedules)
            || (!leads
                && has(|it| {
                    it.significance() >= Significance::Period
                        && !matches!(it, Number | Level | Team)
                }))
            || (!is_known && !leads && has(|it| matches!(it, Calendar | SignOff)))
    }

    /// Whether the phrase ends before `reader`. `run` holds the words that are being read.
    fn ends_at(&self, reader: Atoms<'a>, run: Option<Atoms<'a>>) -> bool {
        let has_name = self.has_name() || run.is_some();
        let has_content = has_name || !self.parts.is_empty();
        let mut after = reader;
        after.bump();
        match reader.peek() {
            // `30 strict, weighted pull-ups`
            Comma => !run.is_some_and(|run| self.only_qualifies(run, after)),
            LineEnd | Pipe => true,
            Or => has_name && !reader.sees(target::target),
            With => {
                has_content
                    && (reader.sees(rest::timed) || (self.is_measured() && is_a_recovery(after)))
            }
            Plus | And | Slash | Dash
                if has_content && (reader.peek() == Plus || !reader.is_tight()) =>
            {
                (has_name && begins_a_step(after, true))
                    || (self.is_measured() && is_a_recovery(after))
                    || after.sees(rest::timed)
                    || run.is_some_and(|run| self.is_one_of_two(run, after))
            }
            // `4' R1'`
            Rest => has_content && reader.is_glued_at(1) && reader.sees(rest::timed),
            // `5 pull-ups 10 push-ups`
            Number if self.mentions().any(|it| it.leads) && !reader.is_glued() => {
                run.is_some_and(|it| begins_a_step(reader, false) && it.describe_ahead().is_plain)
            }
            _ => false,
        }
    }

    /// Whether `run` follows a count, and is one adjective of the movement `after` its comma.
    fn only_qualifies(&self, run: Atoms<'a>, after: Atoms<'a>) -> bool {
        let is_an_adjective =
            || run.peek() == Manner || run.is_one_of("controlled|weighted|paused");
        run.rest().len() == 1
            && !self.has_name()
            && is_an_adjective()
            && self
                .mentions()
                .any(|it| it.figure.count().is_some_and(|it| it < SHORTEST_BARE_DISTANCE))
            && after.describe_ahead().is_known()
            && !after.describe_ahead().is_endurance()
    }

    /// Whether `run` and the words `after` a joint are two movements: `thrusters and pull-ups`,
    /// but not `clean and jerk`.
    fn is_one_of_two(&self, run: Atoms<'a>, after: Atoms<'a>) -> bool {
        let Some(last) = run.rest().last().filter(|_| run.rest().len() <= LONGEST_NAME) else {
            return false;
        };
        let (left, right) = (run.describe_ahead(), after.describe_ahead());
        let is_plural =
            run.written_as(last).ends_with(['s', 'S']) && !run.written_as(last).ends_with("ss");
        let is_a_complex = left.takes_a_load() && right.takes_a_load();
        let is_counted = self.mentions().any(|it| it.leads);
        let is_one_lift =
            || catalogue::describe(&format!("{} and {}", run.name(), after.written())).is_exact;
        let is_joint_a_word = after.previous() != Slash;
        // `1 squat clean + push jerk`
        let has_reps = self.mentions().any(|it| it.leads && it.figure.is_bare());
        let is_joined =
            (has_reps || run.previous() == Plus) && is_a_complex && after.previous() == Plus;
        left.is_plain
            && !run.next_is("practice")
            && right.is_known()
            && (is_plural
                || (is_joined && !is_one_lift())
                || (is_joint_a_word
                    && left.is_exact
                    && right.is_exact
                    && !is_a_complex
                    && !is_counted))
    }

    /// Takes a bracket, a target or an amount.
    fn part(&self, reader: &mut Atoms<'a>, is_after_name: bool) -> Option<Part<'a>> {
        let start = *reader;
        if reader.bracketed().is_some() {
            Some(Part::Brackets(reader.since(start)))
        } else if reader.eat(Link) {
            Some(Part::Link(reader.since(start)))
        } else if let Some(target) = reader.spanned(target::target) {
            Some(Part::Target(target))
        } else if let Some(timing) = reader
            .spanned(|it| timing::timing(it).filter(|it| !it.is_by_step() || self.is_measured()))
        {
            Some(Part::Timing(timing))
        } else if is_after_name && reader.attempt(timing::fewest_sets).is_some() {
            Some(Part::Tail(reader.since(start)))
        } else if (is_after_name || start.previous() == Comma)
            && let Some(timer) = reader.spanned(in_proportion)
        {
            Some(Part::InProportion(timer))
        } else if is_after_percentage(*reader)
            && let Some(lift) = reader.spanned(lift_of_percentage)
        {
            Some(Part::PercentOf(lift))
        } else {
            mention(reader, is_after_name, self.mentions()).map(Part::Amount)
        }
    }

    /// Takes a run of words, and says whether the phrase ends with it.
    fn words(&mut self, reader: &mut Atoms<'a>) -> bool {
        let start = *reader;
        // The `/leg` of `10/leg lunges` is no part of the name.
        if !self.has_name() && reader.previous() == Number && reader.eat_all(&[Slash, Limb]) {
            self.parts.push(Part::Tail(reader.since(start)));
            return false;
        }
        // The `on` of `500m on, 90" rest` only says that it is work.
        let is_work = reader.peek() == On && matches!(reader.peek_at(1), LineEnd | Comma | Slash);
        if reader.eat_any(&[Of, Dash, Colon, Dot, Slash, Star]) || (is_work && reader.eat(On)) {
            return false;
        }
        let is_last = loop {
            reader.step();
            let is_last = self.ends_at(*reader, Some(reader.since(start)));
            if is_last || reader.sees(|it| self.part(it, true)) {
                break is_last;
            }
        };
        self.add(
            reader
                .since(start)
                .trimmed(|it| it.is_punctuation() || matches!(it, Complete | Open | Ellipsis)),
        );
        is_last
    }

    /// Adds `run` to the name or, once that is complete, as a tail.
    fn add(&mut self, run: Atoms<'a>) {
        if run.is_done() {
        } else if self.is_literal || self.has_substance() || self.name_runs.len() > 1 {
            self.parts.push(Part::Tail(run));
        } else {
            // In `DB 50lb snatch`, the name goes on after the load.
            text::append(&mut self.name, " ", &run.name());
            self.name_runs.push(run);
            self.description = catalogue::describe(&self.name);
        }
    }
}

fn in_proportion(reader: &mut Atoms<'_>) -> Option<Timer> {
    // `for time equal to` begins with a keyword.
    require(reader.eat(For) || (reader.peek_at(1) == Condition && reader.eat(ForTime)))?;
    proportion::timer(reader)
}

fn is_after_percentage(reader: Atoms<'_>) -> bool {
    let figure = reader.taken().last().and_then(|atom| atom.figure()).map(Figure::first);
    matches!(figure, Some(Figure::Quantity(_, Unit::Load(LoadUnit::Percent))))
}

/// Whether a word says when or how often, so that not even an amount makes its phrase a step.
fn schedules(kind: Kind) -> bool {
    let is_a_rule = matches!(kind.significance(), Significance::Format | Significance::Rule);
    (is_a_rule && !matches!(kind, Rest | Level)) || matches!(kind, Rounds | Time | Minutes)
}

/// Whether a distance or a time comes next, and then an easy way to cover it: `200m jog`.
pub fn is_easy(reader: Atoms<'_>) -> bool {
    const EASY: &[&str] =
        &["easy", "slow", "light", "float", "jog", "walk", "spin", "paddle", "recovery"];
    after_length(reader).is_some_and(|it| EASY.iter().any(|word| it.next_is(word)))
}

/// Like `is_easy`, and also of a run or a swim.
pub fn is_a_recovery(reader: Atoms<'_>) -> bool {
    is_easy(reader)
        || after_length(reader)
            .is_some_and(|it| it.previous() != Of && it.describe_ahead().is_on_foot())
}

fn after_length(mut reader: Atoms<'_>) -> Option<Atoms<'_>> {
    reader.eat(A);
    reader.take(Field::of).filter(|it| matches!(it, Field::Distance(_) | Field::Timer(_)))?;
    reader.eat(Of);
    Some(reader)
}

/// Whether a count or a time comes next, and then a name.
fn begins_a_step(mut reader: Atoms<'_>, is_after_joint: bool) -> bool {
    reader.eat(A);
    let is_work = reader.eat(Max) || reader.take(Field::of).is_some_and(Field::is_work);
    reader.eat_any(&[Of, Dash]);
    is_work && ((is_after_joint && reader.peek() == Other) || reader.describe_ahead().is_known())
}
