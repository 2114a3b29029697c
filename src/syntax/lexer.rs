//! Text to tokens. Every character belongs to a token or to a gap, so lexing cannot fail.

use alloc::vec::Vec;

use logos::{Lexer, Logos};

use super::words::{self, Word};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\u{a0}\u{1680}\u{2000}-\u{200b}\u{202f}\u{205f}\u{2060}\u{3000}\u{feff}]+")]
pub(super) enum Kind {
    #[regex(r"\r\n|[\n\r\x0b\x0c\u{85}\u{2028}\u{2029}]")]
    LineEnd,
    /// Letters of any script: all that is not ASCII, less the blocks of symbols and punctuation.
    #[regex(
        r"[A-Za-z\u{c0}-\u{d6}\u{d8}-\u{167f}\u{1681}-\u{1fff}\u{2c00}-\u{2fff}\u{3003}-\u{d7ff}\u{f900}-\u{fdff}\u{ff21}-\u{ffdc}]+",
        |lexer| words::look_up(lexer.slice())
    )]
    #[token("×", |_| Word::X)]
    #[regex("♂\u{fe0f}?", |_| Word::Men)]
    #[regex("♀\u{fe0f}?", |_| Word::Women)]
    #[token("&", |_| Word::And)]
    Word(Word),
    #[regex(r"[0-9]+|[0-9]*\.[0-9]+")]
    Number,
    #[regex("[¼½¾⅓⅔⅛]")]
    Fraction,
    #[token("//", |lexer| lexer.bump(rest_of_line(lexer).len()))]
    Comment,
    /// Text in backticks, which no rule looks into. A backtick inside is doubled.
    #[token("`", literal)]
    Literal,
    #[regex(r"[-\u{2010}-\u{2015}\u{2212}]")]
    Dash,
    #[regex(r"\.\.+|…")]
    Ellipsis,
    #[token(".")]
    Dot,
    #[regex("[,;，、]")]
    Comma,
    #[regex("[:：]")]
    Colon,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex(r"[\[{]")]
    OpenNote,
    #[regex(r"[\]}]")]
    CloseNote,
    #[regex("[/⁄]")]
    Slash,
    #[token("|")]
    Pipe,
    #[token("+")]
    Plus,
    #[token("*")]
    Star,
    #[token("^")]
    Caret,
    #[token("?")]
    Question,
    #[token("!")]
    Bang,
    #[token("@")]
    At,
    #[token("#")]
    Hash,
    #[token("%")]
    Percent,
    /// Feet, minutes, or an apostrophe.
    #[regex("['‘’′]")]
    Prime,
    /// Inches, seconds, or a quotation mark.
    #[regex("[\"“”″]|''")]
    DoublePrime,
    /// Anything else, such as a bullet, an emoji or a link.
    #[regex(r"https?://[!-~]+")]
    Symbol,
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[inline(never)]
fn rest_of_line<'a>(lexer: &Lexer<'a, Kind>) -> &'a str {
    lexer.remainder().split(is_line_end).next().unwrap_or_default()
}

/// Takes all up to the closing backtick. One that is never closed is only a symbol.
#[inline(never)]
fn literal(lexer: &mut Lexer<'_, Kind>) -> bool {
    let mut is_closed = false;
    let mut rest = lexer.remainder();
    while let Some(end) =
        rest.find(|c| c == '`' || is_line_end(c)).filter(|&end| rest[end..].starts_with('`'))
    {
        lexer.bump(lexer.remainder().len() - rest.len() + end + 1);
        is_closed = true;
        let Some(after_doubled) = lexer.remainder().strip_prefix('`') else { break };
        rest = after_doubled;
    }
    is_closed
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    /// Of a number, in thousandths. It saturates far above any limit.
    pub value: u32,
}

/// The tokens of `text`, which is within the limit on size.
pub(super) fn lex(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 3 + 4);
    let mut lexer = Kind::lexer(text);
    while let Some(kind) = lexer.next() {
        let (kind, span) = (kind.unwrap_or(Kind::Symbol), lexer.span());
        let value = if kind == Kind::Number { thousandths(lexer.slice()) } else { 0 };
        tokens.push(Token { kind, start: span.start as u32, end: span.end as u32, value });
    }
    tokens
}

/// The value of digits with at most one decimal point, rounded to a thousandth.
fn thousandths(digits: &str) -> u32 {
    let mut bytes = digits.bytes();
    let digit = |byte: u8| u32::from(byte - b'0');
    let whole = (bytes.by_ref().take_while(|&byte| byte != b'.'))
        .fold(0, |sum: u32, byte| sum.saturating_mul(10).saturating_add(digit(byte)));
    let fraction: u32 =
        bytes.zip([1000, 100, 10, 1]).map(|(byte, place)| digit(byte) * place).sum();
    whole.saturating_mul(1000).saturating_add((fraction + 5) / 10)
}
