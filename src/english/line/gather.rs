//! Merges a piece of a sentence into the piece before it, if it only adds detail: `10 each arm`.

use alloc::vec::Vec;
use core::mem;

use super::amounts::Numbers;
use super::draft::TIMINGS;
use super::piece::{Mention, Piece};
use super::{scanner, signs};
use crate::catalogue::Dimension;
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::program::{LengthUnit, LoadUnit, Value};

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
        let inner = inside.map(|it| scanner::pieces(page, it)).unwrap_or_default();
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
                recovery = Some(Piece { joint: Some(With), sentence: piece.sentence, ..more });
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
    pub fn is_unnamed(&self) -> bool {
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
    let is_a_result = piece.mentions.first().is_some_and(|it| signs::is_a_result(it.figure))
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
    // `21-15-9: Thrusters`
    let is_a_ladder = last.name.is_empty()
        && matches!(&last.mentions[..], [only] if matches!(only.figure, Figure::List(_)));
    let is_a_header = is_a_header
        || is_a_ladder
            && !piece.name.is_empty()
            && (piece.known.is_known() || piece.joint != Some(Comma));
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
