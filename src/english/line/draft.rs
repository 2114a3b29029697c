//! Makes an exercise and its own header of one piece, with the pieces that only add to it.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::amounts::{self, Field, Numbers};
use super::model::Reading;
use super::piece::{self, Mention, Piece};
use super::{asides, sets, targets};
use crate::catalogue::{self, Dimension, Loading};
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Clauses, Reach, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{AMRAPS, COUNTS, Exercise, INTERVALS};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::lex::text;
use crate::program::{
    Amount, Division, Gauge, LengthUnit, Load, LoadUnit, Millis, Proportion, Quantity, Timer,
    Value, validate,
};
use crate::reading::Mistake;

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

/// Joins each of `pieces` that only adds to the one before it, and opens their brackets.
pub fn gather<'a>(page: &Page<'_>, pieces: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
    let mut gathered: Vec<Piece<'a>> = Vec::with_capacity(pieces.len());
    let count = pieces.len();
    for (index, mut piece) in pieces.into_iter().enumerate() {
        let recovery = open_brackets(page, &mut piece);
        let named = gathered.iter().filter(|it| !it.name.is_empty()).take(2).count();
        // A count or a clock after several steps is for all of them, and one before a colon for the next.
        let is_a_header = piece.name.is_empty()
            && piece.clauses.reaches(Reach::Loop)
            && (named > 1
                || gathered.last().is_some_and(Piece::has_work)
                    && index + 1 < count
                    && page.atoms[piece.span.range().end].kind == Colon
                || gathered.len() > 1
                    && index + 1 < count
                    && !piece.clauses.has(Says::Heavy)
                    && !piece.has_work());
        // `5 x 500m, 2:00 rest @ 1:50`
        if let [.., step, rest] = &mut gathered[..]
            && rest.is_a_rest()
            && step.has_work()
            && piece.joint == Some(Other)
            && piece.name.is_empty()
            && matches!(piece.words().peek(), At | X)
        {
            absorb(step, piece);
            continue;
        }
        match gathered.last_mut() {
            Some(last) if divides(last, &piece) => last.asides.push(piece.words()),
            Some(last) if !is_a_header && qualifies(last, &piece) => absorb(last, piece),
            Some(last) if is_a_remark(last, &piece) => last.asides.push(piece.words()),
            _ => gathered.push(piece),
        }
        gathered.extend(recovery);
    }
    gathered
}

/// Absorbs the brackets of `piece` that add to it, and gives any that is easy work to follow it.
fn open_brackets<'a>(page: &Page<'_>, piece: &mut Piece<'a>) -> Option<Piece<'a>> {
    let mut recovery = None;
    for aside in mem::take(&mut piece.asides) {
        let inside = aside
            .wholly(Atoms::bracketed)
            .filter(|it| aside.peek() == Open && it.rest().len() <= 32);
        let inside = inside
            .filter(|it| !it.opens_like(pattern!("or|scale|option|goal|try|if|target|score")));
        // Brackets inside brackets stay shut, which bounds the work and the stack.
        let inner = inside.map(|it| piece::pieces(page, it)).unwrap_or_default();
        let is_whole_aside = piece.has_work()
            && inner.first().is_some_and(|it| {
                it.mentions.first().is_some_and(Mention::is_work) && it.clauses.has(Says::EachSide)
            });
        let is_whole_aside = is_whole_aside
            || (inner.len() > 1
                && !piece.mentions.is_empty()
                && !piece.has_work()
                && inner.iter().all(|it| it.name.is_empty() && it.clauses.0.is_empty())
                && inner[0].mentions.iter().all(|it| it.figure.count().is_some()));
        if inner.iter().all(|it| {
            it.mentions.is_empty()
                && it.clauses.0.is_empty()
                && !it.words().has(Weight(LoadUnit::Bodyweight))
        }) || is_whole_aside
        {
            piece.asides.push(aside);
            continue;
        }
        for mut more in inner {
            more.joint = Some(Open);
            more.mentions.iter_mut().for_each(|it| it.is_aside = true);
            if more.is_a_rest() && !piece.clauses.has(Says::Rest) || qualifies(piece, &more) {
                absorb(piece, more);
            } else if piece.has_work() && more.has_work() && more.is_easy() && recovery.is_none() {
                recovery = Some(Piece { joint: Some(With), ..more });
            } else {
                piece.asides.push(more.sentence.of(more.span));
            }
        }
    }
    recovery
}

impl Piece<'_> {
    /// Whether it is easy work that stands for a rest: a jog, a walk or a spin.
    pub fn is_easy(&self) -> bool {
        let words = self.sentence.of(self.span);
        let is_gentle = self.clauses.has(Says::Ftp)
            && words.figures().last().and_then(Numbers::of).and_then(|it| it.ends()?[1].whole())
                <= Some(65);
        (is_gentle || words.has_like(pattern!("easy|jog|recovery|rest|off|active")))
            && !words.has_like(pattern!("warmup|cooldown"))
            && (self.known.is_endurance() || self.known.is_only_an_effort)
    }

    /// Whether its words name no more than a manner or equipment: `left arm`, `24 kg kettlebell`.
    fn is_unnamed(&self) -> bool {
        let name = self.sentence.of(self.name_span);
        let is_equipment = self.known.named_equipment.is_some()
            && !self.known.is_known()
            && name.rest().len() <= 3;
        is_equipment
            || name.kinds().all(|it| {
                it.is_small() || matches!(it, Manner | Alternating | Limb | Weight(_) | Level)
            })
            || name.is_like(pattern!("_? load|target|height|goal|intensity|efforts|pace"))
    }
}

/// Whether `piece` is no step of its own, and only adds amounts or clauses to the `last`.
fn qualifies(last: &Piece<'_>, piece: &Piece<'_>) -> bool {
    let is_apart = matches!(piece.joint, Some(Then | Or | Plus | Other)) || piece.group.is_some();
    if is_apart
        || piece.clauses.has_any(&[Says::Rest, Says::Rests])
            && !last.is_a_rest()
            && piece.joint != Some(Open)
            && (last.has_work() || !piece.has_work())
    {
        return false;
    }
    let is_bare = last.name.is_empty() && last.mentions.is_empty() && last.group.is_none();
    let (has_work, is_named) = (piece.has_work(), !piece.is_unnamed());
    let is_weighed = |it: &Piece<'_>| {
        it.mentions.iter().any(|it| {
            matches!(
                it.figure,
                Figure::Quantity(_, Unit::Load(_))
                    | Figure::Quantity(Value::Pair { .. }, Unit::None)
            ) && !it.is_work()
        })
    };
    match &piece.mentions[..] {
        _ if last.is_a_rest() => {
            !is_named
                && piece.mentions.is_empty()
                && !piece.clauses.reaches(Reach::Loop)
                && !piece.clauses.reaches(Reach::Workout)
                && !piece.is_a_rest()
        }
        // A weight in brackets is the step's, whatever it is called: `(45 lb plate overhead)`.
        [_] if piece.joint == Some(Open)
            && !has_work
            && is_weighed(piece)
            && !piece.known.is_exact
            && piece.asides.is_empty() =>
        {
            true
        }
        [first, _, ..]
            if piece.joint == Some(Open) && piece.name.is_empty() && !first.is_work() =>
        {
            true
        }
        // `3 rope climbs, 15 ft rope`, `5 shuttle runs (40m)`
        [only]
            if last.mentions.first().is_some_and(|it| it.figure.is_bare())
                && !piece.known.is_exact
                && matches!(only.figure, Figure::Quantity(_, Unit::Length(LengthUnit::Feet)))
                && last.known.takes(Dimension::Height) =>
        {
            true
        }
        [only]
            if piece.joint == Some(Open)
                && piece.name.is_empty()
                && last.known.takes(Dimension::Distance)
                && last.mentions.len() == 1
                && last.mentions[0].figure.is_bare()
                && matches!(only.figure, Figure::Quantity(_, Unit::Length(_) | Unit::M)) =>
        {
            true
        }
        _ if is_named || (piece.joint == Some(Pipe) && last.has_work() && has_work) => false,
        // Loads on a line of their own stay apart: `24 kg kettlebell, 20 lb ball`.
        _ if !last.has_work()
            && last.is_unnamed()
            && !last.mentions.is_empty()
            && !piece.mentions.is_empty()
            && !has_work
            && piece.joint != Some(Open) =>
        {
            false
        }
        // The first number of `95, 135 lb` is a load too.
        [_] if last.name.is_empty()
            && last.clauses.0.is_empty()
            && matches!(&last.mentions[..], [only] if only.figure.count() >= Some(20))
            && piece.joint == Some(Comma) =>
        {
            false
        }
        _ if !has_work => true,
        [only]
            if last.clauses.has_any(&[Says::ForTime, Says::Amrap, Says::Emom])
                && !last.clauses.has(Says::Total)
                && is_bare
                && only.figure.time().is_some()
                && piece.name.is_empty() =>
        {
            true
        }
        _ if !last.has_work() => {
            !is_bare
                || piece.joint == Some(Open)
                || piece.name.is_empty()
                    && (piece.mentions.iter().all(|it| {
                        matches!(
                            it.figure,
                            Figure::List(_) | Figure::Quantity(_, Unit::None | Unit::Reps)
                        )
                    }))
        }
        [only]
            if piece.name.is_empty()
                && piece.clauses.0.iter().all(|it| it.says.reach() == Reach::Step)
                && !piece.clauses.has_any(TIMINGS) =>
        {
            match only.figure {
                Figure::Quantity(
                    _,
                    Unit::Length(LengthUnit::Feet) | Unit::Prime | Unit::DoublePrime,
                ) => last.known.takes(Dimension::Height),
                Figure::Quantity(_, Unit::None) if only.is_a_tempo() => true,
                Figure::Quantity(_, Unit::None) => {
                    last.known.takes_a_load()
                        && !last.mentions.iter().any(|it| it.tie == Some(X) && !it.is_work())
                        && !is_weighed(last)
                        && only.figure.count() >= Some(20)
                }
                Figure::Quantity(_, Unit::Reps)
                    if last.known.takes(Dimension::Height)
                        && last.mentions.iter().all(|it| {
                            matches!(it.figure, Figure::Quantity(_, Unit::Length(_) | Unit::Prime))
                        }) =>
                {
                    true
                }
                Figure::Quantity(_, Unit::Reps) | Figure::List(_) => {
                    !last.mentions.iter().any(|it| {
                        it.is_work()
                            && (it.tie == Some(X)
                                || !it.figure.is_bare() && it.figure.least_time().is_none()
                                || it.leads)
                    })
                }
                figure => {
                    figure.time().is_some()
                        && (matches!(only.tie, Some(In | For))
                            || !last.name.is_empty()
                                && !last.known.is_endurance()
                                && !last.known.is_only_an_effort
                                && last.mentions.iter().all(|it| it.figure.time().is_none()))
                }
            }
        }
        [] => {
            piece.clauses.has(Says::Max)
                && last.mentions.iter().all(|it| it.figure.time().is_some())
        }
        _ => false,
    }
}

/// Whether `piece` only says how the work of the `last` is divided: `10 each arm`, `arm 1`.
fn divides(last: &Piece<'_>, piece: &Piece<'_>) -> bool {
    let is_a_share = piece.name.is_empty()
        && piece.has_work()
        && piece.clauses.has(Says::EachSide)
        && piece.mentions.len() == 1;
    piece.joint == Some(Comma)
        && last.has_work()
        && !last.name.is_empty()
        && (is_a_share || piece.words().is_like(pattern!("arm|hand <Aside>")))
}

/// Whether `piece` is only words about the `last`, and no step.
fn is_a_remark(last: &Piece<'_>, piece: &Piece<'_>) -> bool {
    let is_of_a_warm_up = last.has_work()
        && (last.words().opens_like(pattern!("warmup")) && last.words().has(With)
            || last.words().has_like(pattern!("cooldown")));
    if last.name.is_empty()
        && piece.name.is_empty()
        && !piece.mentions.is_empty()
        && !last.is_a_rest()
        && last.clauses.0.is_empty()
    {
        return false;
    }
    let is_a_result = piece.mentions.first().is_some_and(|it| super::signs::is_a_result(it.figure))
        && !piece.known.is_known();
    // What came of a max is no more work: `max cal bike -> 143 cal`.
    if (is_a_result
        || last.clauses.has(Says::Max)
            && piece.name.is_empty()
            && piece.joint == Some(Then)
            && piece.clauses.0.is_empty())
        && last.has_work()
        && !last.name.is_empty()
    {
        return true;
    }
    // `Rest 1:1, max 2 minutes`
    if last.is_a_rest() && piece.name.is_empty() && piece.clauses.has(Says::Max) {
        return true;
    }
    let is_listed = piece.known.is_plain
        && !is_of_a_warm_up
        && matches!(piece.joint, Some(Comma | And | Slash))
        || (piece.joint == Some(With) && piece.is_easy())
        || matches!(piece.joint, Some(Plus | Then | Pipe))
        || piece.joint == Some(Or)
            && (piece.known.is_known()
                || !last.has_work()
                || last.known.is_known() && !last.known.is_endurance()
                || !piece.mentions.is_empty()
                || piece.words().has(Literal));
    let is_a_header = last.name.is_empty()
        && !last.is_a_rest()
        && !last.has_work()
        && (piece.known.is_known() || piece.asides.is_empty() || piece.joint != Some(Comma));
    let is_in_a_list = piece.joint == Some(Comma)
        && !piece.words().peek().is_small()
        && !last.has_work()
        && piece.asides.is_empty()
        && !last.is_a_rest();
    let is_prose = piece.name.is_empty() && piece.mentions.is_empty() && piece.clauses.0.is_empty();
    let has_amounts = piece.has_work()
        || piece.clauses.has_any(&[Says::Rest, Says::Rests, Says::Remaining])
        || piece.clauses.reaches(Reach::Loop);
    let is_advice = piece.sentence.of(piece.span).opens_like(pattern!(
        "keep|scale|option|goal|try|add|increase|build|should|if|you|no|start at|use"
    ));
    is_prose
        || (is_advice && !piece.clauses.reaches(Reach::Loop) && !last.name.is_empty())
        || !(has_amounts
            || is_listed
            || is_a_header
            || is_in_a_list
            || !piece.mentions.is_empty() && !last.has_work())
}

/// Gives the clauses of `piece` the sense that they have with a name, or with none.
fn restate(piece: &mut Piece<'_>) {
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
            Says::Alternating if is_a_step => clause.says = Says::Aside,
            _ => {}
        }
    }
}

fn absorb<'a>(last: &mut Piece<'a>, mut piece: Piece<'a>) {
    let is_named = !last.name.is_empty();
    let is_aside = last.has_work() || piece.joint == Some(Open);
    last.mentions.extend(piece.mentions.iter().map(|&it| Mention {
        leads: it.leads && !is_named,
        is_aside,
        ..it
    }));
    last.clauses.0.append(&mut piece.clauses.0);
    last.asides.append(&mut piece.asides);
    last.span = last.span.through(piece.span);
    if !piece.name.is_empty() {
        last.asides.push(piece.sentence.of(piece.name_span));
        last.known.named_equipment =
            last.known.named_equipment.or(piece.known.named_equipment.filter(|_| !is_named));
    }
}

impl<'a> Draft<'a> {
    pub fn new(page: &Page<'_>, mut piece: Piece<'a>, reading: &mut Reading) -> Self {
        let (is_a_rest, is_unnamed) = (piece.is_a_rest(), piece.is_unnamed());
        sets::open_reps(&mut piece);
        restate(&mut piece);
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
        crate::sort::by_key(&mut mentions, |it| {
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
    crate::sort::by_key(&mut asides, Atoms::at);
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

struct Builder<'a, 'b> {
    page: &'b Page<'b>,
    sentence: Atoms<'a>,
    reading: &'b mut Reading,
    asides: &'b mut Vec<Atoms<'a>>,
    exercise: Exercise,
}

impl<'a> Builder<'a, '_> {
    /// Keeps `written` as a note, with `problem` or else in silence.
    fn remark(&mut self, written: Atoms<'a>, problem: Option<Problem>) {
        match problem {
            Some(problem) => self.reading.doubts.push(written.span().holding(problem)),
            None => self.reading.asides.push(written.span()),
        }
        self.asides.push(written);
    }

    fn place(&mut self, mention: Mention<'a>, draft: &mut Draft<'_>) {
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
        for (figure, option) in others
            .iter()
            .zip(core::iter::repeat(before).flatten())
            .take(crate::program::limits::WIDTH)
        {
            let own = mem::replace(&mut self.exercise, option);
            self.put(Mention { figure, ..mention }, draft);
            draft.options.push(mem::replace(&mut self.exercise, own));
        }
    }

    fn put(&mut self, mention: Mention<'a>, draft: &mut Draft<'_>) {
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
            amounts::field(self.page, mention, &numbers, &self.exercise, draft.is_sets);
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

    /// The rest that `clauses` have. On a step, one with no time only says that the step is easy.
    fn rest(&mut self, clauses: &mut Clauses) -> Option<Exercise> {
        let clause = clauses.remove(&[Says::Rest, Says::Rests])?;
        let mut rest = Exercise { is_rest: true, span: clause.span, ..Exercise::default() };
        let (written, ratio) = (self.page.read(clause.span), proportion(clauses));
        let length = Millis::from_millis(clause.value);
        if clause.says == Says::Rests {
            let figure = self.page.figure(clause.value);
            let put = Numbers::of(figure)
                .map(|it| amounts::put(&mut rest, Field::Time(1), &it, Some(figure)));
            self.reading.doubts.extend(put.and_then(Result::err).map(|it| clause.span.holding(it)));
        } else if let Some(Figure::Timer(timer)) =
            written.figures().next().filter(|_| clause.value > 0)
        {
            rest.movement.timer = Some(*timer);
        } else if ratio.is_some() || written.has(Number) {
            rest.movement.timer = ratio.or(Some(Timer::Countdown(length)));
        } else if self.exercise.has_work() && !clauses.has(Says::Aside) {
            self.exercise.is_easy = true;
            return None;
        }
        if clause.value > 0 && clause.says == Says::Rest && validate::time(length).is_err() {
            self.reading.doubts.push(clause.span.holding(Mistake::TimeOutOfRange.into()));
        }
        if clauses.has(Says::Aside)
            || clauses.remove(&[Says::Rest]).is_some()
            || written.figures().any(Figure::is_abridged)
        {
            rest.movement.note = Some(written.text());
            clauses.0.retain(|it| it.span != clause.span);
        }
        rest.timing = mem::take(&mut self.exercise.timing);
        Some(rest)
    }

    /// Applies the `clauses` of the step itself.
    fn details(&mut self, clauses: &Clauses, header: &mut Clauses) {
        let exercise = &mut self.exercise;
        let has = |says| clauses.has(says);
        let (movement, known) = (&mut exercise.movement, exercise.known);
        movement.timer = movement.timer.or(proportion(&mut clauses.clone()));
        movement.each_side |= has(Says::EachSide)
            && (movement.load.is_none() || !is_for_the_load(self.page, clauses));
        let reps = header.get(Says::Heavy).filter(|&it| it > 0).or(clauses.get(Says::Reps));
        movement.reps = movement.reps.or(reps.map(Value::Exactly));
        (exercise.is_max, exercise.takes_remaining) =
            (has(Says::Max) && !movement.has_count(), has(Says::Remaining));
        exercise.weight_number = clauses.get(Says::WeightNumber);
        exercise.is_for_every_lift = has(Says::OneWeight);
        if exercise.is_max
            || (exercise.is_in_calories
                && (movement.timer.is_some() || exercise.takes_remaining)
                && !movement.has_count())
        {
            match (exercise.is_in_calories, has(Says::Distance)) {
                (true, _) => movement.calories = Some(Value::Open),
                (_, true) => {
                    movement.distance = Some(Quantity::new(Value::Open, LengthUnit::Meters))
                }
                _ => movement.reps = Some(Value::Open),
            }
        }
        let is_bodyweight = |it: Atoms<'_>| it.peek() == Weight(LoadUnit::Bodyweight);
        let is_weighed = is_bodyweight(self.page.read(exercise.name_span))
            || self.asides.iter().any(|it| it.rest().len() == 1 && is_bodyweight(*it));
        if is_weighed
            && known.is_a_barbell_lift()
            && known.is_plain
            && movement.load.is_none()
            && known.entry.is_some_and(|it| it.loading() == Loading::Loaded)
        {
            movement.load = Some(Quantity::new(Amount::ONE.into(), LoadUnit::Bodyweight));
        }
        if let Some(load) = movement.load.filter(|it| {
            !matches!(it.unit, LoadUnit::Percent | LoadUnit::Bodyweight) && !exercise.is_literal
        }) {
            let is_assisted = has(Says::Assisted)
                || self.page.read(exercise.name_span).has_like(pattern!("assist"));
            let is_for_each_hand = clauses
                .find(&[Says::EachSide])
                .is_some_and(|it| self.page.read(it.span).has_like(pattern!("hand")))
                && is_for_the_load(self.page, clauses);
            if has(Says::TwoWeights) || is_for_each_hand {
                movement.loading.get_or_insert_default().implements = 2;
            } else if is_assisted
                && !known.takes_a_load()
                && movement.loading.is_none()
                && load.amount != Value::Open
            {
                movement.loading.get_or_insert_default().assisted = true;
            }
        }
        if has(Says::Accumulate) && known.is_a_hold() && movement.is_only_timed() {
            header.add(Says::ForTime, 0, exercise.span);
        }
        self.percent_of();
        for phrasing in clauses.0.chunk_by(|a, b| a.span == b.span) {
            let written = self.sentence.of(phrasing[0].span);
            if phrasing[0].says.reach() == Reach::Target {
                if targets::put(self.page, &mut self.exercise, phrasing).is_none() {
                    self.remark(written, Some(Problem::StrayNumber));
                }
            } else if phrasing.iter().any(|it| it.says == Says::Aside)
                && phrasing.iter().all(|it| it.says != Says::Glue && it.says != Says::OneWeight)
            {
                let is_brief = |it: &Figure| {
                    it.least_time().map_or(
                        it.is_bare()
                            || matches!(
                                it,
                                Figure::Quantity(
                                    _,
                                    Unit::Length(LengthUnit::Inches) | Unit::DoublePrime
                                )
                            ),
                        |it| it.as_secs() <= 15,
                    )
                };
                self.remark(written, (!written.figures().all(is_brief)).then_some(Problem::Aside));
            }
        }
        self.exercise.movement.targets.take_if(|it| **it == Default::default());
    }

    /// Takes the lift that a percentage is of out of the asides: `70% of back squat`.
    fn percent_of(&mut self) {
        let Some(Quantity { unit: LoadUnit::Percent, .. }) = self.exercise.movement.load else {
            return;
        };
        let follows_of = |it: &Atoms<'_>| {
            it.taken()
                .iter()
                .rev()
                .take(4)
                .take_while(|it| it.kind != Comma)
                .any(|it| it.kind == Of)
                && it.peek().is_word()
        };
        let is_a_lift = |it: &Atoms<'_>| {
            !it.has(Number)
                && (catalogue::describe(it.source()).is_exact || it.has_like(pattern!("heavy")))
        };
        if let Some(index) = self.asides.iter().position(|it| follows_of(it) && is_a_lift(it)) {
            self.exercise.movement.loading.get_or_insert_default().percent_of =
                Some(self.asides.remove(index).name());
        }
    }
}

/// Whether `per side` follows a load, as in `45 lb per side`.
fn is_for_the_load(page: &Page<'_>, clauses: &Clauses) -> bool {
    let before = clauses
        .find(&[Says::EachSide])
        .and_then(|it| page.atoms.get(it.span.range().start.checked_sub(1)?));
    matches!(before.and_then(|it| it.figure()), Some(Figure::Quantity(_, Unit::Load(unit))) if unit.is_a_weight())
}

/// The timer in proportion that `clauses` have, which it takes from them.
fn proportion(clauses: &mut Clauses) -> Option<Timer> {
    let mut share =
        |says| u8::try_from(clauses.remove(&[says])?.value).ok().filter(|it| (1..=9).contains(it));
    let (work, rest) = (share(Says::WorkShare)?, share(Says::RestShare)?);
    Some(Timer::Proportional(Proportion {
        of_last_step: clauses.has(Says::OfLastStep),
        ..Proportion::new(work, rest)
    }))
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
