//! Takes out what only decorates a line: emoji, emphasis, link targets and struck text.

use alloc::vec::Vec;

use crate::lex::Token;
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::Reader;

/// Adds the tokens of `line` that say something to `kept`, and says whether it points to a
/// footnote, as a star does that follows a word and closes no emphasis.
pub fn strip(mut line: Reader<'_, u32>, kept: &mut Vec<Token>) -> bool {
    let mut points_to_footnote = false;
    if !line.kinds().any(|kind| kind.is_decoration() || matches!(kind, Star | Hash)) {
        kept.extend_from_slice(line.rest());
        return false;
    }
    let first = kept.len();
    let last_closing_star = last_closing_star(line);
    let (mut strike, mut link, mut is_emphasised) = (None, None, false);
    // Emphasis leaves its neighbours touching, as an emoji does not.
    let mut is_glued = true;
    while let Some(mut token) = line.item().copied() {
        let kind = match token.kind {
            Star if is_times(line) => Some(X),
            Star if is_lock(line) && last_closing_star < Some(line.at()) => Some(Star),
            Star => {
                points_to_footnote |= token.is_glued && !is_emphasised;
                is_emphasised = !token.is_glued && line.is_glued_at(1);
                None
            }
            Underscore if line.is_tight() && is_alphanumeric(line.previous()) => {
                is_alphanumeric(line.peek_at(1)).then_some(Symbol)
            }
            Tilde if line.is_tight() && is_between_numbers(line) => Some(Dash),
            Tilde => {
                match strike.take_if(|_| closes_strike(line)) {
                    Some(start) => kept.truncate(start),
                    None if line.is_glued_at(1) && line.written().len() <= 2 => {
                        strike = Some(kept.len());
                    }
                    None => {}
                }
                None
            }
            Strike => {
                kept.truncate(first.max(kept.len().saturating_sub(usize::from(token.is_glued))));
                None
            }
            OpenNote => {
                link = Some(kept.len());
                Some(OpenNote)
            }
            LinkTarget => {
                unlink(link.take(), first, kept);
                None
            }
            Hash if is_hashtag(line) => {
                line.advance(line.rest()[1..].iter().take_while(|it| it.is_glued).count());
                token.end = line.item().map_or(token.end, |last| last.end);
                Some(Link)
            }
            Keycap => Some(Number),
            Bullet => Some(Comma),
            Underscore | Emoji | Control => None,
            kind => Some(kind),
        };
        is_glued &= token.is_glued && !matches!(token.kind, Emoji | Control);
        if let Some(kind) = kind {
            kept.push(Token { kind, is_glued, ..token });
            is_glued = true;
        }
        line.bump();
    }
    points_to_footnote
}

/// Leaves the words of a link whose bracket is at `open`. An image leaves nothing.
fn unlink(open: Option<usize>, first: usize, kept: &mut Vec<Token>) {
    let Some(open) = open.filter(|&open| kept.get(open).is_some_and(|it| it.kind == OpenNote))
    else {
        return;
    };
    if open > first && kept[open].is_glued && kept[open - 1].kind == Bang {
        return kept.truncate(open - 1);
    }
    let bracket = kept.remove(open);
    if let Some(word) = kept.get_mut(open) {
        word.is_glued &= bracket.is_glued;
    }
}

/// The position of the last star that follows a word and opens no time.
fn last_closing_star(mut line: Reader<'_, u32>) -> Option<usize> {
    let mut last = None;
    while !line.is_done() {
        if line.peek() == Star && line.is_glued() && !is_lock(line) {
            last = Some(line.at());
        }
        line.bump();
    }
    last
}

/// The star of `*:30` or `*30s`.
pub fn is_lock(line: Reader<'_, u32>) -> bool {
    let opens_a_time = matches!(
        (line.peek_at(1), line.peek_at(2)),
        (Colon, Number) | (Number, Colon | Seconds | Minutes | Hours)
    );
    opens_a_time && line.written() == "*" && line.is_glued_at(1)
}

/// The second tilde of `~10 dips~`, but not that of `~500m (~2 min)`, which says "about".
fn closes_strike(line: Reader<'_, u32>) -> bool {
    let opens_a_figure = line.is_glued_at(1) && matches!(line.peek_at(1), Number | Colon);
    line.is_glued() && !opens_a_figure && !matches!(line.previous(), Open | Slash | Dash)
}

/// The star of `3*5` or `3 * 5`.
fn is_times(line: Reader<'_, u32>) -> bool {
    is_between_numbers(line) && line.written() == "*" && line.is_glued() == line.is_glued_at(1)
}

fn is_between_numbers(line: Reader<'_, u32>) -> bool {
    (line.previous(), line.peek_at(1)) == (Number, Number)
}

/// `#crossfit`, but not the pounds of `95#KB`.
fn is_hashtag(line: Reader<'_, u32>) -> bool {
    !line.is_glued() && line.is_glued_at(1) && line.peek_at(1).is_word()
}

fn is_alphanumeric(kind: Kind) -> bool {
    kind.is_word() || kind == Number
}
