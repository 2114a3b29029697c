//! Turns one piece of a sentence into an exercise and any header that is written with it.

use alloc::string::String;
use alloc::vec::Vec;

use super::model::Reading;
use super::piece::Piece;
use super::{amounts, asides, sets};
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Clauses, Reach, Says, pattern};
use crate::english::tree::Exercise;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::lex::text;
use crate::sort;

pub const TIMINGS: &[Says] = &[
    Says::BetweenRounds,
    Says::BetweenSets,
    Says::BetweenReps,
    Says::BetweenSteps,
    Says::AfterRounds,
    Says::AfterSteps,
    Says::BeforeRounds,
    Says::BeforeSteps,
];

pub struct Draft<'a> {
    pub joint: Option<Kind>,
    pub span: Span,
    /// `None` if the piece has neither a name nor an amount.
    pub exercise: Option<Exercise>,
    /// The others that a choice in one figure makes of it: `10|20lb`.
    pub options: Vec<Exercise>,
    pub rest: Option<Exercise>,
    pub header: Clauses,
    /// Whether its header comes first, and so may be for the steps after it too.
    pub is_led: bool,
    pub is_sets: bool,
    pub group: Option<Atoms<'a>>,
}

/// Gives the clauses of `piece` the sense that they have with a name, or with none.
fn restate(page: &Page<'_>, piece: &mut Piece<'_>) {
    let is_a_header = piece.name.is_empty() && piece.mentions.iter().all(|it| it.tie == Some(In));
    let is_a_step = !piece.name.is_empty()
        && piece.has_work()
        && piece
            .clauses
            .0
            .iter()
            .all(|it| it.says == Says::Alternating || it.says.reach() != Reach::Loop);
    for clause in &mut piece.clauses.0 {
        match clause.says {
            // `3 rounds for max calories`
            Says::Max | Says::Calories
                if is_a_header
                    && piece
                        .sentence
                        .of(clause.span)
                        .is_like(pattern!("for max|total? calories")) =>
            {
                clause.says = Says::ForReps
            }
            // The `r15` of a swimmer is a rest, and no rower has a rate of `r90`.
            Says::Cadence if piece.sentence.of(clause.span).opens_like(pattern!("r <Rounds>")) => {
                let is_swum =
                    piece.known.is_swum() || amounts::names_a_stroke(&piece.name, piece.known);
                let seconds = page.figure(clause.value).count().filter(|&it| is_swum || it >= 60);
                if let Some(seconds) = seconds {
                    (clause.says, clause.value) = (Says::Rest, seconds.saturating_mul(1000));
                }
            }
            Says::Alternating if is_a_step => clause.says = Says::Aside,
            _ => {}
        }
    }
}

/// An exercise while its amounts and clauses are put in their places.
pub struct Builder<'a, 'b> {
    pub page: &'b Page<'b>,
    pub sentence: Atoms<'a>,
    pub reading: &'b mut Reading,
    pub asides: &'b mut Vec<Atoms<'a>>,
    pub exercise: Exercise,
}

impl<'a> Draft<'a> {
    pub fn new(page: &Page<'_>, mut piece: Piece<'a>, reading: &mut Reading) -> Self {
        let (is_a_rest, is_unnamed) = (piece.is_a_rest(), piece.is_unnamed());
        sets::open_reps(&mut piece);
        restate(page, &mut piece);
        let has_sets = sets::separate(&mut piece, &mut reading.doubts);
        let is_led = piece
            .clauses
            .0
            .iter()
            .take(piece.leading)
            .any(|it| it.says.reach() <= Reach::Workout && it.says != Says::Heavy);
        let Piece {
            joint,
            span,
            name,
            name_span,
            known,
            mut mentions,
            mut clauses,
            preface,
            mut asides,
            group,
            sentence,
            ..
        } = piece;
        let header = clauses.extract(|it| it.reach() <= Reach::Workout);
        let is_sets = has_sets && (!mentions.is_empty() || !name.is_empty() || group.is_some())
            || header.has_any(&[Says::Sets, Says::Heavy, Says::Superset]);
        let mut draft = Self {
            joint,
            span,
            exercise: None,
            options: Vec::new(),
            rest: None,
            header,
            is_led,
            is_sets,
            group,
        };
        let mut exercise = Exercise { known, span, name_span, is_unnamed, ..Exercise::default() };
        exercise.is_literal = sentence.of(name_span).kinds().eq([Literal]);
        exercise.movement.name = name;
        (exercise.is_in_calories, exercise.is_max) =
            (clauses.has(Says::Calories), clauses.has(Says::Max));
        exercise.timing = clauses.extract(|it| TIMINGS.contains(&it));
        let mut builder = Builder { page, sentence, reading, asides: &mut asides, exercise };
        builder.asides.extend(preface);
        // Work comes first, since what a load or a time means may depend on it.
        sort::by_key(&mut mentions, |it| {
            (!it.is_work(), !matches!(it.figure, Figure::Quantity(_, Unit::Reps)))
        });
        mentions.into_iter().for_each(|it| builder.place(it, &mut draft));
        draft.rest = builder.rest(&mut clauses);
        builder.details(&clauses, &mut draft.header);
        let Builder { mut exercise, .. } = builder;
        let is_a_step = exercise.is_literal
            || exercise.takes_remaining
            || exercise.movement != Default::default();
        let subject =
            if is_a_rest { draft.rest.as_mut() } else { Some(&mut exercise).filter(|_| is_a_step) };
        keep(page, asides, subject, reading);
        // `3 min between sets`
        let is_only_a_time = exercise.is_nameless()
            && exercise.movement.is_only_timed()
            && exercise.movement.targets.is_none()
            && exercise.timing.has_any(&TIMINGS[..4]);
        match is_only_a_time && draft.rest.is_none() {
            true => draft.rest = Some(Exercise { is_rest: true, ..exercise }),
            false => draft.exercise = (is_a_step && !is_a_rest).then_some(exercise),
        }
        draft
    }
}

/// Keeps `asides` as the note of `exercise`, or else as notes of a header.
fn keep(
    page: &Page<'_>,
    mut asides: Vec<Atoms<'_>>,
    mut exercise: Option<&mut Exercise>,
    reading: &mut Reading,
) {
    sort::by_key(&mut asides, Atoms::at);
    for aside in asides {
        let is_known = reading.doubts.iter().any(|it| it.span == aside.span())
            || reading.asides.contains(&aside.span());
        let doubt = (!is_known).then(|| asides::doubt(page, aside, exercise.as_deref())).flatten();
        reading.doubts.extend(doubt.map(|it| aside.span().holding(it)));
        let words =
            aside.wholly(Atoms::bracketed).filter(|_| aside.peek() != OpenBrace).unwrap_or(aside);
        match &mut exercise {
            Some(exercise) => {
                let text = words.text();
                if !text.is_empty() {
                    text::append(
                        exercise.movement.note.get_or_insert_with(String::new),
                        "; ",
                        &text,
                    );
                }
                reading.asides.push(aside.span());
            }
            None => reading.notes.push(words.span()),
        }
    }
}
