//! The score of each part, from the steps and rounds of a walk. Loads, sets and a Tabata's lowest
//! are left out.

use std::ops::Range;

use super::state::{Piece, Walk};
use super::tree::{Block, Kind, Node, Tree, overlap};
use crate::program::Repeat;
use crate::{RecordStatus, ScoreKind};

#[derive(Debug, PartialEq)]
pub struct Score {
    pub finished: bool,
    pub capped: bool,
    pub reps: u64,
    pub start: Option<u32>,
    pub time: Option<u32>,
    pub tiebreak: Option<u32>,
    /// The whole rounds and the reps beyond them, or the whole intervals.
    pub rounds: Option<(u32, u64)>,
    pub intervals: Option<u32>,
    /// The start, the reps and the wholeness of each.
    pub splits: Vec<(u32, u64, bool)>,
}

/// A part has none if some of its reps run on, count twice or do not count, or if it is a race
/// that came to its end with some work not made. tests/engine/results.rs and the scenarios cover those.
pub fn of(tree: &Tree, walk: &Walk<'_>) -> Vec<Option<Score>> {
    let is_plain = |kind, work: &Range<u32>| {
        let mut pieces = walk.pieces.iter().filter(|it| overlap(&it.node.work, work));
        counts_all_reps(kind, work, &tree.root) && pieces.all(has_no_reps_to_spare)
    };
    let of_part = |&(kind, ref work): &(ScoreKind, Range<u32>)| {
        let mut pieces = walk.pieces.iter().filter(|it| overlap(&it.node.work, work));
        let score = is_plain(kind, work).then(|| score(kind, work, walk))?;
        let is_made = score.splits.iter().all(|it| it.2) && !pieces.any(falls_short);
        (is_made || kind != ScoreKind::Time || !score.finished).then_some(score)
    };
    tree.parts.iter().map(of_part).collect()
}

fn counts_all_reps(kind: ScoreKind, work: &Range<u32>, node: &Node) -> bool {
    let may_leave_some_out = matches!(kind, ScoreKind::Reps | ScoreKind::Distance);
    match &node.kind {
        _ if !overlap(&node.work, work) => true,
        Kind::Step(step) => step.movements.iter().all(|it| {
            !it.each_side
                && (!may_leave_some_out || (kind == ScoreKind::Reps && it.distance.is_none()))
        }),
        Kind::Loop(block) => {
            block.header.scoring.as_ref().is_none_or(|it| it.movements.is_empty())
                && block.children.iter().all(|it| counts_all_reps(kind, work, it))
        }
    }
}

fn falls_short(piece: &Piece<'_>) -> bool {
    let is_short = |it: usize| piece.reported[it].is_some_and(|reps| Some(reps) < piece.left(it));
    piece.is_finished() && (0..piece.worths.len()).any(is_short)
}

fn has_no_reps_to_spare(piece: &Piece<'_>) -> bool {
    (0..piece.worths.len()).all(|it| match piece.reported[it].zip(piece.left(it)) {
        Some((reported, left)) => reported < left || (reported == left && piece.is_finished()),
        None => piece.reported[it].is_none() || piece.source.timer.is_none(),
    })
}

fn score(kind: ScoreKind, work: &Range<u32>, walk: &Walk<'_>) -> Score {
    let pieces = || walk.pieces.iter().filter(|it| overlap(&it.node.work, work));
    let credits = || walk.credits.iter().filter(|it| work.contains(&it.work));
    let undone = || walk.undone.iter().filter(|(left, _)| overlap(left, work));
    let (finished, capped) = (undone().next().is_none(), undone().any(|it| it.1));

    let is_own = |it: &&Piece<'_>| {
        overlap(&it.node.work, work) || it.owner.is_some_and(|it| work.contains(&it))
    };
    let starts =
        walk.pieces.iter().filter(is_own).map(|it| it.shown.start).chain(credits().map(|it| it.at));
    let start = starts.min().map(|it| if work.start == 0 { 0 } else { it });
    let ends = pieces().map(|it| it.shown.end.map_or(walk.now, |it| it.0));
    let end = ends.chain(credits().map(|it| it.at)).max().unwrap_or(0);
    let marked =
        pieces().filter(|it| it.source.is_a_tiebreak && it.is_finished() && !it.is_credited);
    let tiebreaks = marked
        .filter_map(|it| Some(it.shown.end?.0))
        .chain(credits().filter(|it| it.ends_on_tiebreak).map(|it| it.at));

    let reps = pieces().map(reps_of).chain(credits().map(|it| it.reps)).sum();
    let splits = splits(kind, work, walk);
    let whole = || splits.iter().filter(|it| it.2);
    Score {
        finished,
        capped,
        reps,
        start,
        time: start.map(|_| end).filter(|_| {
            kind == ScoreKind::Hold || (kind == ScoreKind::Time && (finished || capped))
        }),
        tiebreak: tiebreaks.max().zip(start).map(|(at, start)| at - start),
        rounds: (kind == ScoreKind::Rounds)
            .then(|| (whole().count() as u32, reps - whole().map(|it| it.1).sum::<u64>())),
        intervals: (kind == ScoreKind::Intervals).then(|| whole().count() as u32),
        splits,
    }
}

fn reps_of(piece: &Piece<'_>) -> u64 {
    piece.step().done.iter().map(|it| u64::from(it.1)).sum()
}

fn splits(kind: ScoreKind, work: &Range<u32>, walk: &Walk<'_>) -> Vec<(u32, u64, bool)> {
    let is_inside = |node: &Node| {
        !node.work.is_empty() && work.start <= node.work.start && node.work.end <= work.end
    };
    let is_clocked =
        |node: &Node| node.block().is_some_and(|it| it.is_amrap() || it.is_on_the_clock());
    let only_clocked = matches!(kind, ScoreKind::Rounds | ScoreKind::Intervals)
        && walk.rounds.iter().any(|it| is_inside(it.node) && is_clocked(it.node));
    let may_be_one = |round: usize| {
        let node = walk.rounds[round].node;
        is_inside(node)
            && !node.block().is_some_and(is_over_a_ladder)
            && (is_clocked(node) || !only_clocked)
    };
    let is_untimed = |round: usize| walk.rounds[round].record.status == RecordStatus::Untimed;
    // Of the rounds around one, the outermost that can be a split is, unless it has no time.
    let split_of = |round: Option<usize>| {
        let around =
            Vec::from_iter(std::iter::successors(round, |&it| walk.rounds[it].record.parent));
        around
            .into_iter()
            .rfind(|&it| may_be_one(it) || is_untimed(it))
            .filter(|&it| !is_untimed(it))
    };
    let first_of = |round| {
        let earlier =
            |&it: &usize| walk.rounds[it].resumes.filter(|&it| split_of(Some(it)) == Some(it));
        std::iter::successors(Some(round), earlier).last().unwrap_or(round)
    };
    let own = Vec::from_iter((0..walk.rounds.len()).filter(|&it| split_of(Some(it)) == Some(it)));
    let split = |&first: &usize| {
        let pieces = || {
            walk.pieces.iter().filter(move |it| {
                !it.node.work.is_empty() && split_of(it.record).map(first_of) == Some(first)
            })
        };
        let closes = |piece: &Piece<'_>| {
            let is_in_full = (0..piece.worths.len())
                .all(|it| piece.left(it).is_some_and(|left| piece.reported[it] >= Some(left)));
            let is_last = piece.record.is_some_and(|it| {
                own.contains(&it) && walk.rounds[it].work.end == piece.node.work.end
            });
            is_last && (piece.is_finished() || is_in_full)
        };
        let credits = walk.credits.iter().filter(|it| {
            it.rounds.iter().any(|&it| split_of(Some(it)).map(first_of) == Some(first))
        });
        let is_completed = |&it: &usize| {
            first_of(it) == first && walk.rounds[it].record.status == RecordStatus::Completed
        };
        (
            walk.rounds[first].record.start,
            pieces().map(reps_of).chain(credits.map(|it| it.reps)).sum(),
            (own.iter().any(is_completed) || pieces().any(closes))
                && !pieces().any(falls_short)
                && !walk.broken.iter().any(|&it| split_of(Some(it)).map(first_of) == Some(first)),
        )
    };
    own.iter().filter(|&&it| first_of(it) == it).map(split).collect()
}

/// The rungs of such an AMRAP count as its rounds.
fn is_over_a_ladder(block: &Block) -> bool {
    let last = block.children.last().and_then(Node::block).map(|it| &it.header);
    matches!(block.header.repeat, Repeat::Amrap(_))
        && last.is_some_and(|it| it.repeat == Repeat::Endless && it.cap.is_none())
}
