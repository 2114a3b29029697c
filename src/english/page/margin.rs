//! What stands at the start of a line: its indent, quote marks, and a heading or list mark.

use super::decoration;
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::{Reader, require};
use crate::lex::text;

/// The mark before an item of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bullet {
    #[default]
    None,
    Dash,
    Numbered,
    /// A star, where an earlier line points to a footnote.
    Footnote,
    Other,
}

/// Takes the marks of a block quote, and gives the width of the indent after them.
///
/// The line begins at the byte `start` of `source`.
pub fn indent(line: &mut Reader<'_, u32>, source: &str, mut start: usize) -> u32 {
    while let Some(quote) = line.item().filter(|_| line.written() == ">") {
        // One space belongs to the mark.
        let space =
            source[quote.end as usize..].chars().next().filter(|&c| c != '\t' && c.is_whitespace());
        start = quote.end as usize + space.map_or(0, char::len_utf8);
        line.bump();
    }
    line.item().map_or(0, |first| text::width(&source[start..first.start as usize]))
}

/// Takes the list marks before a line's content. `number` is that of the latest numbered line.
pub fn bullet(line: &mut Reader<'_, u32>, number: &mut u32) -> Bullet {
    let mut first = Bullet::None;
    loop {
        let bullet = if let Some(this) = line
            .attempt(|line| numbering(line, *number))
            .or_else(|| line.attempt(|line| in_brackets(line, *number)))
        {
            *number = this;
            Bullet::Numbered
        } else if let Some(bullet) = line.attempt(mark) {
            bullet
        } else {
            return first;
        };
        first = if first == Bullet::None || bullet == Bullet::Numbered { bullet } else { first };
    }
}

fn mark(line: &mut Reader<'_, u32>) -> Option<Bullet> {
    let stands_apart = !line.is_glued_at(1);
    let bullet = match line.peek() {
        Dash => Bullet::Dash,
        Star if stands_apart => Bullet::Other,
        Emoji | Symbol | Arrow | Dot | Control | Kind::Bullet => Bullet::Other,
        // The second level of a list in Word.
        Other if line.written() == "o" && stands_apart => Bullet::Other,
        DoublePrime if line.peek_at(1) == Number && line.peek_at(2) == Dot => Bullet::Other,
        OpenNote => return checkbox(line),
        _ => return None,
    };
    line.bump().map(|_| bullet)
}

/// `[ ]` or `[x]`, before more.
fn checkbox(line: &mut Reader<'_, u32>) -> Option<Bullet> {
    line.need(OpenNote)?;
    line.eat(X);
    line.need(CloseNote)?;
    require(!matches!(line.peek(), LineEnd | Comment)).map(|()| Bullet::Other)
}

/// `1.`, `2)`, `#3` or a keycap. Out of turn, it needs a number after it, or it may be the reps.
fn numbering(line: &mut Reader<'_, u32>, latest: u32) -> Option<u32> {
    let has_hash = line.eat(Hash);
    let mark = line.bump().filter(|it| matches!(it.kind, Number | Keycap))?;
    let is_closed = mark.kind == Number
        && ((line.eat_glued(Dot) | line.eat_glued(Close)) || (has_hash && line.eat_glued(Colon)));
    let has_bracket = line.previous() == Close;
    let is_marked = is_closed || mark.kind == Keycap || (has_hash && !line.is_glued());
    let number = mark.value / 1000;
    let is_in_turn = number == 1 || number == latest + 1;
    let counts_what_follows = matches!(line.peek(), Rounds | Sets | Rft | Minutes | Reps | X);
    require(is_marked && !line.is_done() && (is_closed || !counts_what_follows))?;
    let has_own_number = if is_closed {
        line.kinds().take(32).any(|it| it == Number)
    } else {
        line.peek() == Number
    };
    (is_in_turn || has_bracket || has_own_number).then_some(number)
}

/// The `(1)` of `(1) 6 rounds`, and those that count on from it. Any other is a compact header.
fn in_brackets(line: &mut Reader<'_, u32>, latest: u32) -> Option<u32> {
    /// Keeps these numbers apart from those of any other list.
    const OFFSET: u32 = 1 << 24;
    line.need(Open)?;
    let number = OFFSET + line.bump().filter(|it| it.kind == Number)?.value / 1000;
    line.need(Close)?;
    let has_own_header = line.peek() == Number
        && (matches!(line.peek_at(1), Rounds | Sets | Rft)
            || line.peek_at(1) == Minutes && line.peek_at(2) == Amrap);
    (!line.is_done() && (number == latest + 1 || has_own_header && number == OFFSET + 1))
        .then_some(number)
}

/// Whether the line opens with the star of a footnote.
pub fn is_starred(line: Reader<'_, u32>) -> bool {
    let is_closed = line.rest().iter().skip(1).any(|it| it.kind == Star && it.is_glued);
    line.peek() == Star && !is_closed && !decoration::is_lock(line)
}
