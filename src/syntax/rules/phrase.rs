//! One movement: its name, and its quantities and asides in any order.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::prose::{self, Wording};
use super::quantity::{self, Amounted, Reading};
use super::{aside, number};
use crate::program::{LengthUnit, Movement, Value};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::Reader;
use crate::syntax::text;
use crate::syntax::words::Word;

/// A name of more words than this is a sentence.
const LONGEST_NAME: u32 = 9;
/// With no quantity to vouch for it, a name must be shorter still.
const LONGEST_BARE_NAME: u32 = 6;

#[derive(Debug, Default)]
pub struct Phrase {
    pub movement: Movement,
    /// The words of the name.
    pub wording: Wording,
    /// The rest of a choice in one value, as in `10|20lb`.
    pub variants: Vec<Amounted>,
    /// The name is in backticks, so nothing is guessed from it.
    pub is_literal: bool,
    /// It has a quantity that is unmistakably one: before the name, or with a unit.
    pub is_measured: bool,
    /// It has a number that was not placed.
    pub has_stray_number: bool,
    /// It opens with a verb such as `wear`.
    instructs: bool,
}

impl Phrase {
    /// Whether it can be trusted to be an exercise.
    pub fn is_sure(&self) -> bool {
        self.is_literal || self.is_measured || self.wording.is_known()
    }

    pub fn is_prose(&self) -> bool {
        let wording = &self.wording;
        let is_chatty = wording.has_talk || wording.has_team || wording.count > LONGEST_BARE_NAME;
        self.instructs
            || wording.schedules
            || wording.count > LONGEST_NAME
            || (wording.has_chatter && !wording.names_a_movement)
            || (is_chatty && !self.is_measured)
    }
}

/// Reads up to the next separator.
pub fn phrase(reader: &mut Reader<'_>) -> Phrase {
    let start = reader.at;
    let mut scan = Scan { phrase: Phrase::default(), words: start..start };
    while !scan.is_at_separator(reader) {
        let before = reader.at;
        if matches!(reader.peek(), Kind::Open | Kind::OpenNote)
            && let Some(inside) = reader.bracketed()
        {
            scan.end_words(reader);
            aside::bracketed(reader, inside, &mut scan.phrase);
        } else if reader.peek() == Kind::Literal && !scan.has_words() {
            scan.phrase.movement.name = text::literal(reader.bump());
            scan.phrase.is_literal = true;
        } else if !scan.max_effort(reader) && !scan.quantity(reader) {
            scan.word(reader, before);
            continue;
        }
        scan.words = reader.at..reader.at;
    }
    scan.end_words(reader);
    scan.finish(reader, start)
}

struct Scan {
    phrase: Phrase,
    /// The run of words being read.
    words: Range<usize>,
}

impl Scan {
    fn has_words(&self) -> bool {
        !self.words.is_empty() || !self.phrase.movement.name.is_empty() || self.phrase.is_literal
    }

    fn is_at_separator(&self, reader: &mut Reader<'_>) -> bool {
        let is_spaced = || !reader.is_glued() && !reader.is_glued_at(1);
        match reader.peek() {
            Kind::LineEnd | Kind::Comma | Kind::Pipe => true,
            Kind::Word(Word::Or | Word::Then) => self.has_words() && !reader.is_glued(),
            Kind::Dot => self.has_words() && starts_a_sentence(reader),
            Kind::Plus => self.has_words() && begins_a_step(reader, 1),
            Kind::Word(Word::And) | Kind::Slash | Kind::Dash => {
                self.has_words() && is_spaced() && begins_a_step(reader, 1)
            }
            _ => false,
        }
    }

    fn word(&mut self, reader: &mut Reader<'_>, index: usize) {
        let kind = reader.peek();
        reader.at += 1;
        let opens_nothing = matches!(
            kind,
            Kind::Word(Word::Of) | Kind::Dash | Kind::Colon | Kind::Dot | Kind::Star | Kind::Slash
        );
        let is_skipped = self.words.is_empty() && opens_nothing;
        self.words = if is_skipped { reader.at } else { self.words.start.min(index) }..reader.at;
    }

    /// Adds the run of words to the name or, once that is complete, to the note.
    fn end_words(&mut self, reader: &mut Reader<'_>) {
        let mut words = core::mem::take(&mut self.words);
        let trails =
            |kind| matches!(kind, Kind::Dot | Kind::Colon | Kind::Dash | Kind::Star | Kind::Bang);
        while !words.is_empty() && trails(reader.tokens[words.end - 1].kind) {
            words.end -= 1;
        }
        if words.is_empty() {
            return;
        }
        let phrase = &mut self.phrase;
        let completes_name = || {
            !phrase.wording.names_a_movement
                && Wording::of(reader.kinds(words.clone())).names_a_movement
        };
        if !phrase.is_literal && (phrase.movement.name.is_empty() || completes_name()) {
            add_to_name(phrase, reader, words);
        } else {
            aside::remark(reader, words, phrase);
        }
    }

    /// `Max`, `Max reps of`, `Max-calorie`.
    fn max_effort(&mut self, reader: &mut Reader<'_>) -> bool {
        if reader.peek() != Word::Max.into() || self.phrase.movement.has_count() {
            return false;
        }
        let has_words = self.has_words();
        let counts_calories = reader.attempt(|reader| {
            reader.bump();
            reader.eat(Kind::Dash);
            let counts_calories = reader.eat(Word::Calories);
            let is_counted = reader.eat_any(&[Word::Reps, Word::Sets]) || counts_calories;
            if !is_counted && reader.eat(Word::Effort) {
                reader.eat(Word::Reps);
            }
            let is_uncounted = ["distance", "duration", "time", "height", "load", "weight", "hold"]
                .iter()
                .any(|word| {
                    reader.raw(reader.at..reader.end.min(reader.at + 1)).eq_ignore_ascii_case(word)
                });
            (is_counted || (!has_words && !is_uncounted && !reader.is_done()))
                .then_some(counts_calories)
        });
        let Some(counts_calories) = counts_calories else { return false };
        if !self.words.is_empty() && reader.tokens[self.words.end - 1].kind == Word::For.into() {
            self.words.end -= 1;
        }
        self.end_words(reader);
        let movement = &mut self.phrase.movement;
        *(if counts_calories { &mut movement.calories } else { &mut movement.reps }) =
            Some(Value::Open);
        self.phrase.is_measured = true;
        true
    }

    /// A quantity, with the small word that ties it to the name.
    fn quantity(&mut self, reader: &mut Reader<'_>) -> bool {
        let kind = reader.peek();
        if !quantity::may_start(kind) && !is_tie(kind) {
            return false;
        }
        let (start, has_words) = (reader.at, self.has_words());
        let found = reader.attempt(|reader| {
            let reading = reader.attempt(quantity::any).map(|reading| (None, reading));
            let (tie, mut reading) = reading.or_else(|| tied(reader, has_words))?;
            reading.first = self.interpret(reader, start, tie, reading.first)?;
            Some(reading)
        });
        let Some(reading) = found else { return false };
        let tokens = start..reader.at;
        self.end_words(reader);
        self.place(reader, tokens, reading);
        true
    }

    /// What a quantity means where it stands, or `None` if it is part of the name.
    fn interpret(
        &self,
        reader: &mut Reader<'_>,
        start: usize,
        tie: Option<Kind>,
        amounted: Amounted,
    ) -> Option<Amounted> {
        let first = reader.tokens[start];
        let is_in_a_word = !self.words.is_empty() && reader.tokens[start - 1].end == first.start;
        let is_spelled = matches!(first.kind, Kind::Word(Word::Count(_) | Word::Half));
        match (amounted, tie) {
            (Amounted::Length(length), Some(Kind::Word(Word::To))) => {
                Some(Amounted::Height(length))
            }
            (Amounted::Bare(value), Some(Kind::Word(Word::X))) => Some(Amounted::Reps(value)),
            (Amounted::Bare(value), None) if !self.has_words() => {
                let is_ordinal = reader.is_glued()
                    && matches!(
                        reader.peek(),
                        Kind::Word(Word::Other | Word::Rounds | Word::Rm) | Kind::Slash
                    )
                    && reader.raw(reader.at..reader.at + 1).len() <= 2;
                let is_compound =
                    reader.is_glued() && reader.peek() == Kind::Dash && reader.is_glued_at(1);
                _ = reader.eat(Word::X);
                (!is_ordinal && !is_compound && !(is_spelled && self.phrase.movement.has_count()))
                    .then_some(Amounted::Reps(value))
            }
            (Amounted::Bare(Value::Open), None) => {
                (!is_in_a_word).then_some(Amounted::Reps(Value::Open))
            }
            (Amounted::Bare(_), _) => {
                let is_last = matches!(
                    reader.peek(),
                    Kind::LineEnd | Kind::Comma | Kind::Open | Kind::Pipe | Kind::Dot | Kind::At
                );
                let is_counted = matches!(tie, None | Some(Kind::Colon | Kind::Dash));
                let is_marked = reader.eat(Word::X);
                match amounted {
                    Amounted::Bare(value) if is_marked => Some(Amounted::Reps(value)),
                    _ if (is_in_a_word && tie.is_none()) || is_spelled => None,
                    _ => (is_last && (is_counted || tie == Some(Kind::At))).then_some(amounted),
                }
            }
            // The 2 of `T2B` and the apostrophe of `Farmer's` are no quantities.
            _ if is_in_a_word && tie.is_none() && reader.raw(start - 1..start).len() < 3 => None,
            _ => Some(amounted),
        }
    }

    fn place(&mut self, reader: &mut Reader<'_>, tokens: Range<usize>, reading: Reading) {
        let phrase = &mut self.phrase;
        let is_doubtful = match reading.first {
            Amounted::Bare(value) => {
                let is_plain = matches!(value, Value::Exactly(it) if it.whole().is_some());
                !is_plain
                    || phrase.movement.has_own_work()
                    || reader.tokens[tokens.start].kind == Kind::At
            }
            _ => false,
        };
        let is_second_choice = !reading.others.is_empty() && !phrase.variants.is_empty();
        if is_doubtful || is_second_choice || reading.first.is_taken_in(&phrase.movement) {
            return aside::surplus(reader, tokens, reading.first, phrase);
        }
        if let Err(problem) = reading.first.put(&mut phrase.movement) {
            reader.flag(tokens.clone(), problem);
        }
        match reading.first {
            Amounted::Bare(_) if phrase.wording.takes_a_load => {
                reader.flag(tokens.clone(), Problem::GuessedReps)
            }
            Amounted::Bare(_) => {}
            _ => phrase.is_measured = true,
        }
        if reading.is_abridged {
            text::remark(&mut phrase.movement.note, &reader.text(tokens));
        }
        if !reading.others.is_empty() {
            phrase.variants = reading.others;
        }
    }

    fn finish(self, reader: &mut Reader<'_>, start: usize) -> Phrase {
        let mut phrase = self.phrase;
        if phrase.wording.has_team || phrase.wording.has_talk {
            let problem = if phrase.wording.has_team { Problem::Team } else { Problem::Aside };
            reader.flag_since(start, problem);
        }
        let leads_with_length = matches!(reader.tokens.get(start), Some(it) if it.kind == Kind::Number)
            && phrase.movement.reps.is_none();
        if !leads_with_length {
            raise_feet(&mut phrase);
        }
        phrase
    }
}

/// Makes the feet of `3 Rope Climbs (15 ft)` a height.
pub fn raise_feet(phrase: &mut Phrase) {
    let movement = &mut phrase.movement;
    if phrase.wording.goes_up() && movement.height.is_none() && phrase.variants.is_empty() {
        movement.height = movement.distance.take_if(|length| length.unit == LengthUnit::Feet);
    }
}

fn add_to_name(phrase: &mut Phrase, reader: &mut Reader<'_>, words: Range<usize>) {
    let tokens = &reader.tokens[words.clone()];
    if phrase.movement.name.is_empty() && !phrase.is_measured {
        let is_compound = tokens.get(1).is_some_and(|it| {
            it.kind == Kind::Dash
                || it.kind == Word::Move(crate::syntax::words::Loading::Free).into()
        });
        phrase.instructs = !is_compound
            && matches!(
                tokens[0].kind,
                Kind::Word(Word::Instruction | Word::Use | Word::Complete | Word::Score)
            );
    }
    let mut previous_end = 0;
    for (index, token) in words.clone().zip(tokens) {
        let is_glued = token.start == previous_end;
        let count = phrase.wording.count;
        phrase.wording.add(token.kind);
        phrase.wording.count = if is_glued { count } else { phrase.wording.count };
        match token.kind {
            // `T2B` and its like are movements, and their digits count nothing.
            Kind::Number
                if is_glued
                    && reader.raw(index - 1..index).len() == 1
                    && matches!(tokens[index - words.start - 1].kind, Kind::Word(_)) =>
            {
                phrase.wording.names_a_movement |= reader.raw(index..index + 1) == "2";
            }
            Kind::Number | Kind::Fraction if !phrase.has_stray_number => {
                phrase.has_stray_number = true;
                reader.flag(index..index + 1, Problem::StrayNumber);
            }
            Kind::Word(Word::Time) if !is_glued => phrase.wording.schedules = true,
            _ => {}
        }
        previous_end = token.end;
    }
    let name: String = text::name(reader.raw(words));
    if phrase.movement.name.is_empty() {
        phrase.movement.name = name;
    } else {
        text::append(&mut phrase.movement.name, " ", &name);
    }
}

fn is_tie(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::At
            | Kind::Dash
            | Kind::Slash
            | Kind::Word(
                Word::At | Word::With | Word::To | Word::For | Word::In | Word::X | Word::Use
            )
    )
}

/// `@ 80%`, `with a 45-lb`, `for 2 minutes`, `x 10`, `: 400m`, `at bodyweight`.
fn tied(reader: &mut Reader<'_>, has_words: bool) -> Option<(Option<Kind>, Reading)> {
    let tie = reader.peek();
    let is_hyphen =
        matches!(tie, Kind::Dash | Kind::Slash) && reader.is_glued() && reader.is_glued_at(1);
    let may_lead = matches!(tie, Kind::At | Kind::Word(Word::X | Word::With | Word::At | Word::To));
    // `w/` is short for `with`.
    let is_short = tie == Word::Women.into() && reader.peek_at(1) == Kind::Slash;
    ((is_tie(tie) || tie == Kind::Colon || is_short) && !is_hyphen && (has_words || may_lead))
        .then_some(())?;
    reader.at += 1 + usize::from(is_short);
    reader.eat(Word::A);
    let reading = quantity::any(reader).or_else(|| quantity::bodyweight(reader))?;
    Some((Some(tie), reading))
}

fn starts_a_sentence(reader: &Reader<'_>) -> bool {
    let ends_a_word = reader.at > 0 && reader.raw(reader.at - 1..reader.at).len() > 3;
    ends_a_word && !reader.is_glued_at(1) && reader.peek_at(1) != Kind::LineEnd
}

/// Whether a count or time, and then a name, come `ahead` of the next token.
fn begins_a_step(reader: &mut Reader<'_>, ahead: usize) -> bool {
    let kind = reader.peek_at(ahead);
    (number::may_start(kind) || kind == Kind::Colon)
        && reader.sees(|reader| {
            reader.at += ahead;
            let is_work =
                !matches!(quantity::any(reader)?.first, Amounted::Load(_) | Amounted::Height(_));
            reader.eat(Word::Of);
            let words = reader
                .kinds(reader.rest())
                .take(4)
                .take_while(|it| matches!(it, Kind::Word(_) | Kind::Dash));
            let wording = prose::Wording::of(words);
            (is_work && (wording.has_substance || wording.is_known())).then_some(())
        })
}
