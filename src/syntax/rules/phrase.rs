//! One movement: its name, and its quantities and asides in any order.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::prose::Wording;
use super::quantity::{self, Amounted, Reading};
use super::{aside, number, placement};
use crate::program::{LengthUnit, Movement};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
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
    /// Its name opens with a preposition.
    dangles: bool,
    /// The run of words being read.
    words: Range<usize>,
}

/// Reads up to the next separator.
pub fn phrase(reader: &mut Reader<'_>) -> Phrase {
    let start = reader.at;
    let mut phrase = Phrase::default();
    while !phrase.is_at_separator(reader) {
        let first = reader.at;
        if let Some(inside) = reader.bracketed() {
            phrase.end_words(reader);
            aside::bracketed(reader, inside, &mut phrase);
        } else if reader.peek() == Kind::Literal && !phrase.has_words() {
            phrase.movement.name = text::literal(reader.bump());
            phrase.is_literal = true;
        } else if let Some(reading) = placement::quantity(reader, &phrase) {
            phrase.end_words(reader);
            phrase.place(reader, first..reader.at, reading);
        } else {
            phrase.take_word(reader);
        }
    }
    phrase.end_words(reader);
    if phrase.wording.has_team || phrase.wording.has_talk {
        reader.flag_since(
            start,
            if phrase.wording.has_team { Problem::Team } else { Problem::Aside },
        );
    }
    // `15-ft. rope climb` is one climb, which counts as a distance does.
    let leads_with_length = phrase.movement.reps.is_none()
        && reader.kinds(start..reader.at).next() == Some(Kind::Number);
    if !leads_with_length {
        phrase.raise_feet();
    }
    phrase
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
            || ((wording.has_chatter || self.dangles) && !wording.names_a_movement)
            || (is_chatty && !self.is_measured)
    }

    /// Whether any of the name has been read.
    pub fn has_words(&self) -> bool {
        self.is_in_words() || !self.movement.name.is_empty() || self.is_literal
    }

    /// Whether the latest token was part of a run of words.
    pub fn is_in_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Makes the feet of `3 Rope Climbs (15 ft)` a height.
    pub fn raise_feet(&mut self) {
        let movement = &mut self.movement;
        if self.wording.goes_up() && movement.height.is_none() && self.variants.is_empty() {
            movement.height = movement.distance.take_if(|length| length.unit == LengthUnit::Feet);
        }
    }

    fn is_at_separator(&self, reader: &mut Reader<'_>) -> bool {
        match reader.peek() {
            Kind::LineEnd | Kind::Comma | Kind::Pipe => true,
            Kind::Word(Word::Or | Word::Then) => self.has_words() && !reader.is_glued(),
            Kind::Dot => self.has_words() && ends_a_sentence(reader),
            Kind::Plus => self.has_words() && begins_a_step(reader, 1),
            Kind::Word(Word::And) | Kind::Slash | Kind::Dash => {
                let is_spaced = !reader.is_glued() && !reader.is_glued_at(1);
                is_spaced && self.has_words() && begins_a_step(reader, 1)
            }
            // `5 pull-ups 10 push-ups`
            Kind::Number if self.movement.has_count() && self.is_in_words() => {
                matches!(reader.previous(), Kind::Word(Word::Move(_))) && begins_a_step(reader, 0)
            }
            _ => false,
        }
    }

    fn take_word(&mut self, reader: &mut Reader<'_>) {
        use Kind::{Colon, Dash, Dot, Slash, Star};
        let is_a_joint =
            matches!(reader.peek(), Kind::Word(Word::Of) | Dash | Colon | Dot | Star | Slash);
        reader.at += 1;
        if self.is_in_words() {
            self.words.end = reader.at;
        } else if !is_a_joint {
            self.words = reader.at - 1..reader.at;
        }
    }

    /// Adds the run of words to the name or, once that is complete, to the note.
    fn end_words(&mut self, reader: &mut Reader<'_>) {
        if !self.is_in_words() {
            return;
        }
        use Kind::{Bang, Colon, Dash, Dot, Star};
        let trails =
            |kind| matches!(kind, Dot | Colon | Dash | Star | Bang | Kind::Word(Word::Complete));
        let words = reader.trim_end(mem::take(&mut self.words), trails);
        // In `DB 50lb snatch`, the name goes on after the load.
        let is_name_open =
            !self.is_literal && !self.wording.has_substance && !self.wording.is_known();
        if words.is_empty() {
        } else if is_name_open {
            self.add_to_name(reader, words);
        } else {
            aside::tail(reader, words, self);
        }
    }

    fn add_to_name(&mut self, reader: &mut Reader<'_>, words: Range<usize>) {
        if self.movement.name.is_empty() {
            self.judge_opening(reader, words.clone());
        }
        for index in words.clone() {
            let kind = reader.tokens[index].kind;
            let glued_to = (index > words.start).then(|| reader.glued_before(index)).flatten();
            match (kind, glued_to) {
                // `T2B` and its like are movements, and their digits count nothing.
                (Kind::Number, Some(Kind::Word(_))) if reader.raw(index - 1..index).len() == 1 => {
                    self.wording.names_a_movement |= reader.raw(index..index + 1) == "2";
                }
                (Kind::Number | Kind::Fraction, _) if !self.has_stray_number => {
                    self.has_stray_number = true;
                    reader.flag(index..index + 1, Problem::StrayNumber);
                }
                (Kind::Word(Word::Time), None) => self.wording.schedules = true,
                _ => self.wording.add(kind, glued_to.is_some()),
            }
        }
        let more = text::name(reader.raw(words));
        if self.movement.name.is_empty() {
            self.movement.name = more;
        } else {
            text::append(&mut self.movement.name, " ", &more);
        }
    }

    fn judge_opening(&mut self, reader: &Reader<'_>, words: Range<usize>) {
        use Word::{
            As, At, By, Complete, Each, Find, For, In, Instruction, On, Rest, Score, To, Use, With,
        };
        let mut kinds = reader.kinds(words);
        match (kinds.next(), kinds.next()) {
            // `Get-Ups`, `Go Jumps`
            (_, Some(Kind::Dash | Kind::Word(Word::Move(_)))) => {}
            (Some(Kind::Word(Instruction | Use | Complete | Score | Rest)), _)
            | (Some(Kind::Word(Find)), Some(_)) => self.instructs = !self.is_measured,
            (Some(Kind::Word(As | At | By | Each | For | In | On | To | With)), _) => {
                self.dangles = true
            }
            _ => {}
        }
    }

    fn place(&mut self, reader: &mut Reader<'_>, tokens: Range<usize>, reading: Reading) {
        let is_second_choice = !reading.others.is_empty() && !self.variants.is_empty();
        if is_second_choice
            || !placement::has_room(reader, tokens.clone(), reading.first, &self.movement)
        {
            return aside::surplus(reader, tokens, reading.first, self);
        }
        if let Err(problem) = reading.first.put(&mut self.movement) {
            reader.flag(tokens.clone(), problem);
        }
        let is_guess = matches!(reading.first, Amounted::Bare(_));
        self.is_measured |= !is_guess;
        if is_guess && self.wording.takes_a_load {
            reader.flag(tokens.clone(), Problem::GuessedReps);
        }
        if reading.is_abridged {
            text::remark(&mut self.movement.note, &reader.text(tokens));
        }
        if !reading.others.is_empty() {
            self.variants = reading.others;
        }
    }
}

/// Whether a full stop comes next, and not the dot of an abbreviation.
fn ends_a_sentence(reader: &Reader<'_>) -> bool {
    reader.raw(reader.at - 1..reader.at).len() > 3
        && !reader.is_glued_at(1)
        && reader.peek_at(1) != Kind::LineEnd
}

/// Whether a count or time, and then a name, come `ahead` of the next token.
fn begins_a_step(reader: &mut Reader<'_>, ahead: usize) -> bool {
    let step = |reader: &mut Reader<'_>| {
        reader.at += ahead;
        require(number::may_start(reader.peek()) || reader.peek() == Kind::Colon)?;
        require(!matches!(quantity::any(reader)?.first, Amounted::Load(_) | Amounted::Height(_)))?;
        let wording = Wording::ahead(reader, 0);
        require(wording.is_known() || (wording.has_substance && ahead > 0))
    };
    reader.sees(step)
}
