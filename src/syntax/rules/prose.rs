//! Judges words: whether they name a movement, and whether they may change the workout.

use alloc::string::String;
use core::ops::Range;

use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::{self, Kind};
use crate::syntax::reader::Reader;
use crate::syntax::words::{Gear, Loading, Word};

/// What the words of a name or a remark amount to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    /// Words, with a hyphenated compound as one.
    pub count: u32,
    pub names_a_movement: bool,
    /// It names a lift, or equipment that is lifted.
    pub takes_a_load: bool,
    /// It has a word that could not merely qualify another movement.
    pub has_substance: bool,
    pub schedules: bool,
    pub has_team: bool,
    pub has_talk: bool,
    pub has_chatter: bool,
    /// The first equipment named.
    pub gear: Option<Gear>,
    after_rack: bool,
}

impl Wording {
    pub fn of(kinds: impl Iterator<Item = Kind>) -> Self {
        let mut wording = Self::default();
        kinds.for_each(|kind| wording.add(kind, false));
        wording
    }

    pub fn of_name(name: &str) -> Self {
        Self::of(lexer::lex(name).iter().map(|token| token.kind))
    }

    /// The few words that come `ahead` of the next token, up to any punctuation but a hyphen.
    pub fn ahead(reader: &Reader<'_>, ahead: usize) -> Self {
        let kinds = reader.kinds(reader.rest()).skip(ahead).take(6);
        Self::of(kinds.take_while(|kind| matches!(kind, Kind::Word(_) | Kind::Dash)))
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, is_in_a_compound: bool) {
        let Kind::Word(word) = kind else { return };
        self.count += u32::from(!is_in_a_compound);
        match word {
            Word::Move(loading) => {
                self.names_a_movement = true;
                self.has_substance = true;
                self.takes_a_load |=
                    loading == Loading::Lift || (loading == Loading::Squat && self.after_rack);
            }
            Word::Gear(gear) => {
                self.gear.get_or_insert(gear);
                self.takes_a_load |= !matches!(gear, Gear::Box | Gear::Rope);
            }
            Word::Rack => self.after_rack = true,
            Word::Other | Word::Section | Word::Instruction | Word::Rest => {
                self.has_substance = true
            }
            Word::Team => self.has_team = true,
            Word::Talk => self.has_talk = true,
            Word::Chatter => self.has_chatter = true,
            word => self.schedules |= word.is_scheduling(),
        }
    }

    /// Whether it is safe to call this an exercise with no quantity to show for it.
    pub fn is_known(&self) -> bool {
        self.names_a_movement || self.gear == Some(Gear::Ball)
    }

    /// Whether a length in feet is how high it goes, and not how far.
    pub fn goes_up(&self) -> bool {
        matches!(self.gear, Some(Gear::Ball | Gear::Box | Gear::Rope))
    }
}

/// The warning that `tokens` deserve for being kept only as a note, if any.
fn risk(reader: &Reader<'_>, tokens: Range<usize>, otherwise: Problem) -> Option<Problem> {
    let wording = Wording::of(reader.kinds(tokens.clone()));
    let is_number =
        |kind| matches!(kind, Kind::Number | Kind::Fraction | Kind::Word(Word::Count(2..)));
    if wording.has_team {
        Some(Problem::Team)
    } else {
        (wording.schedules || reader.kinds(tokens).any(is_number)).then_some(otherwise)
    }
}

/// The text of `tokens` for a note, with a warning if it may change the workout.
pub fn note(reader: &mut Reader<'_>, tokens: Range<usize>, otherwise: Problem) -> String {
    if let Some(problem) = risk(reader, tokens.clone(), otherwise) {
        reader.flag(tokens.clone(), problem);
    }
    reader.text(tokens)
}

/// Whether the numbers in `tokens` can only be a date or a serial number, as in `Open 19.4`.
pub fn prescribes_nothing(reader: &Reader<'_>, tokens: Range<usize>) -> bool {
    let wording = Wording::of(reader.kinds(tokens.clone()));
    let kinds = reader.kinds(tokens);
    let is_measured = kinds.clone().zip(kinds.skip(1)).any(|pair| {
        use Word::{Calories, Hours, Length, M, Reps, Seconds, Sets, Times, Weight, X};
        match pair {
            (Kind::Number, Kind::Word(word)) => matches!(
                word,
                Weight(_)
                    | Length(_)
                    | M
                    | Calories
                    | Reps
                    | Seconds
                    | Hours
                    | Sets
                    | Times
                    | X
                    | Word::Move(_)
            ),
            (Kind::Number, Kind::Colon | Kind::Percent | Kind::Hash) => true,
            _ => false,
        }
    });
    !(is_measured || wording.schedules || wording.has_team)
}

/// `Post time to comments.` and its like, which speak of the result and not of the work.
pub fn is_sign_off(reader: &Reader<'_>) -> bool {
    let is_a_rule = |kind| matches!(kind, Kind::Word(Word::Every | Word::Then | Word::Team));
    ["post", "compare", "submit"].iter().any(|verb| reader.next_is(verb))
        && reader.peek_at(1) != Kind::Dash
        && !reader.kinds(reader.rest()).any(is_a_rule)
}
