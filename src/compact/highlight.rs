//! Colours a strict script by its tokens, so that a line with an error is coloured too.

use alloc::vec::Vec;

use super::line::Line;
use super::{figures, names};
use crate::lex::kind::Kind::*;
use crate::lex::{Lexer, Token, Tokens};
use crate::reading::{Highlight, HighlightKind, Highlights};

pub fn highlight(text: &str) -> Vec<Highlight> {
    let (tokens, mut highlights) = (Vec::from_iter(Lexer::new(text)), Highlights::default());
    for row in tokens.split(|it: &Token| it.kind == LineEnd) {
        let mut line = Line::new(Tokens::new(text, row, 0..row.len()), false);
        while !line.is_done() {
            let start = *line;
            let kind = role(&mut line);
            if line.at() == start.at() {
                line.bump();
            }
            kind.into_iter().for_each(|kind| highlights.add(kind, line.since(start).bytes()));
        }
        highlights.end_line();
    }
    highlights.all
}

/// The words of the grammar that a name may hold too, and that follow another keyword or open a line.
const SETTINGS: &str = "section|level|day|convert|interrupt|penalty|tiebreak|any|death|vest|teams|\
    scored|continued|not|rank|from|watts|bpm|rpm|pace|alternating|time|load|quality|side|tempo|rpe";

/// Takes the tokens that have one role, and gives that.
fn role(line: &mut Line<'_>) -> Option<HighlightKind> {
    let start = **line;
    let is_in_a_figure = |it: Tokens<'_>| {
        it.is_glued()
            && matches!(
                it.peek(),
                Number
                    | Question
                    | Colon
                    | Dash
                    | Slash
                    | Plus
                    | Arrow
                    | Ellipsis
                    | X
                    | Men
                    | Women
            )
    };
    Some(match line.peek() {
        Hash if start.at() == 0 => {
            line.skip_while(|_| true);
            HighlightKind::Note
        }
        Comment => HighlightKind::Note,
        OpenNote => {
            _ = names::bracketed(line, |_| false);
            HighlightKind::Note
        }
        Literal => HighlightKind::Movement,
        _ if figures::opens_a_value(start) || figures::opens_a_timer(start) => {
            line.bump();
            while is_in_a_figure(**line) && !(line.peek() == Dash && line.peek_at(1).is_word()) {
                line.bump();
            }
            if figures::opens_a_timer(start) {
                line.eat_any(&[Seconds, Minutes, Hours]);
                return Some(HighlightKind::Time);
            }
            figures::unit(line);
            HighlightKind::Quantity
        }
        kind if names::is_a_keyword(kind) && line.peek_at(1) != Dash => HighlightKind::Keyword,
        _ if line.is_one_of(SETTINGS)
            && !(line.peek_at(1).is_in_a_name()
                || start.previous() == Number && !line.is_one_of("pace|watts|bpm|rpm")) =>
        {
            line.bump();
            line.skip_while(|kind| matches!(kind, On | Of | In | Small | Score));
            HighlightKind::Keyword
        }
        _ => (!names::words(line).is_done()).then_some(HighlightKind::Movement)?,
    })
}
