//! Text to tokens. Every character belongs to a token or to a gap, so lexing cannot fail.

use logos::Logos;

use super::letters;
use super::spelling::Spelling;
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::{Item, Reader};
use crate::program::validate;

/// The value of a number is in thousandths, and saturates far above any limit. That of a word is
/// its [`IndexSlot`](super::IndexSlot) in the vocabulary.
pub type Token = Item<u32>;

pub type Tokens<'a> = Reader<'a, u32>;

type Lexemes<'a> = logos::Lexer<'a, Lexeme>;

#[derive(Logos)]
#[logos(skip r"[ \t\u{a0}\u{1680}\u{2000}-\u{200b}\u{202f}\u{205f}\u{2060}\u{2800}\u{3000}\u{feff}]+")]
// Letters of any script: all that is not ASCII, less the blocks of symbols and punctuation.
#[logos(subpattern letter = r"[A-Za-z\u{c0}-\u{d6}\u{d8}-\u{334}\u{337}-\u{167f}\u{1681}-\u{1fff}\u{2102}-\u{2121}\u{2124}-\u{2134}Ⓐ-ⓩ\u{2c00}-\u{2fff}\u{3003}-\u{d7ff}\u{f900}-\u{fdff}Ａ-Ｚａ-ｚ\u{ff66}-\u{ffdc}𝐀-𝚣]")]
#[logos(subpattern digit = "[0-9０-９𝟎-𝟿]")]
#[logos(subpattern emoji = r"[\u{2300}-\u{23ff}\u{2600}-\u{263f}\u{2641}\u{2643}-\u{2715}\u{2717}-\u{2793}\u{2b08}-\u{2bff}\u{fe0e}\u{fe0f}\u{1f000}-\u{1faff}]")]
enum Lexeme {
    #[regex(r"\r\n|[\n\r\x0b\x0c\u{85}\u{2028}\u{2029}]", |_| LineEnd)]
    #[regex("(?&letter)+(['’](?&letter)+)?", |_| Other)]
    #[regex(r"(?&digit)+|(?&digit)*\.(?&digit)+", |_| Number)]
    #[regex("[¼½¾⅓⅔⅛]", |_| Fraction)]
    #[token("//", comment)]
    #[token("`", literal)]
    #[regex(r"(?i-u:https?://|www\.)[!-~]+", |_| Link)]
    // Signs for words.
    #[regex("[×✖]\u{fe0f}?", |_| X)]
    #[regex("♂\u{fe0f}?", |_| Men)]
    #[regex("♀\u{fe0f}?", |_| Women)]
    #[regex("[&＆]", |_| And)]
    #[regex("[@＠]", |_| At)]
    // Marks.
    #[regex(r"[-\u{2010}-\u{2015}\u{2212}－]", |_| Dash)]
    #[regex(r"\.\.+|…", |_| Ellipsis)]
    #[regex("[.．。]", |_| Dot)]
    #[regex("[,;，；、]", |_| Comma)]
    #[regex("[:：]", |_| Colon)]
    #[regex("[(（]", |_| Open)]
    #[regex("[)）]", |_| Close)]
    #[token("[", |_| OpenNote)]
    #[token("]", |_| CloseNote)]
    #[token("{", |_| OpenBrace)]
    #[token("}", |_| CloseBrace)]
    #[regex(r"[/⁄／\\]", |_| Slash)]
    #[token("|", |_| Pipe)]
    #[regex("[+＋➕]", |_| Plus)]
    #[regex(r"\*+", |_| Star)]
    #[token("^", |_| Caret)]
    #[token(">", |_| Arrow)]
    #[token("?", |_| Question)]
    #[regex("[!！]+", |_| Bang)]
    #[regex("#+", |_| Hash)]
    #[regex("[%％]", |_| Percent)]
    #[regex("['‘’′´]", |_| Prime)]
    #[regex("[\"“”″]|''|’’", |_| DoublePrime)]
    // Decoration. A sign that is joined on, as in a running man, is part of its emoji.
    #[regex("(?&emoji)|\u{200d}[♂♀]?", |_| Emoji)]
    #[regex(r"[•‣⁃·∙»\u{2190}-\u{21ff}\u{2500}-\u{25ff}\u{2794}\u{2798}-\u{27bf}\u{e000}-\u{f8ff}]|[-=]>", |_| Bullet)]
    #[regex("([0-9]\u{fe0f}?\u{20e3})+|[①-⑳]", |_| Keycap)]
    #[token("🔟", |_| Keycap, priority = 10)]
    #[regex("~+", |_| Tilde)]
    #[regex("_+", |_| Underscore)]
    #[regex("[\u{335}\u{336}]", |_| Strike)]
    // With no bracket inside, one that is never closed is not searched again from within.
    #[regex(r"\]\((?i-u:https?://|www\.|\.?/|#)[!-'*-\\^-~]*\)", |_| LinkTarget)]
    Of(Kind),
}

pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn comment(lexer: &mut Lexemes<'_>) -> Kind {
    lexer.bump(lexer.remainder().split(is_line_end).next().unwrap_or_default().len());
    Comment
}

/// Takes all up to the closing backtick. One inside is doubled, and one never closed is a symbol.
fn literal(lexer: &mut Lexemes<'_>) -> Kind {
    let mut kind = Symbol;
    let mut rest = lexer.remainder();
    // Chat apps put three around a block, to keep its layout.
    let ends_line = |text: &str| {
        text.find(|c| c == '`' || is_line_end(c)).is_none_or(|end| !text[end..].starts_with('`'))
    };
    if rest.strip_prefix("``").is_some_and(ends_line) {
        lexer.bump(2);
        return Emoji;
    }
    while let Some(end) =
        rest.find(|c| c == '`' || is_line_end(c)).filter(|&end| rest[end..].starts_with('`'))
    {
        lexer.bump(lexer.remainder().len() - rest.len() + end + 1);
        kind = Literal;
        let Some(after_doubled) = lexer.remainder().strip_prefix('`') else { break };
        rest = after_doubled;
    }
    kind
}

/// The tokens of a text that is within the limit on size.
pub struct Lexer<'a> {
    lexemes: Lexemes<'a>,
    /// Where the latest token ends.
    end: Option<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lexemes: Lexeme::lexer(text), end: None }
    }

    pub fn source(&self) -> &'a str {
        self.lexemes.source()
    }

    /// The byte after the latest token.
    pub fn offset(&self) -> usize {
        self.end.unwrap_or_default()
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let lexeme = self.lexemes.next()?;
        let (bytes, written) = (self.lexemes.span(), || self.lexemes.slice());
        let kind = match lexeme {
            Ok(Lexeme::Of(kind)) => kind,
            Err(()) if written().starts_with(validate::is_control) => Control,
            Err(()) => Symbol,
        };
        let (kind, value) = match kind {
            Number | Keycap => (kind, thousandths(written())),
            Other => Spelling::of(written())
                .map(|it| it.look_up())
                .map_or((Other, 0), |it| (it.kind(), it.0)),
            _ => (kind, 0),
        };
        let is_glued = self.end.replace(bytes.end) == Some(bytes.start);
        Some(Token { kind, is_glued, start: bytes.start as u32, end: bytes.end as u32, value })
    }
}

/// The value of digits with at most one decimal point, rounded to a thousandth.
fn thousandths(written: &str) -> u32 {
    if written.len() < 7 && written.bytes().all(|it| it.is_ascii_digit()) {
        return written.bytes().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')) * 1000;
    }
    let digit = |c| match c {
        '🔟' => Some(10),
        '①'..='⑳' => Some(u32::from(c) - u32::from('①') + 1),
        c => letters::plain(c).to_digit(10),
    };
    let mut chars = written.chars();
    let whole = (chars.by_ref().take_while(|&c| c != '.').filter_map(digit))
        .fold(0, |sum: u32, digit| sum.saturating_mul(10).saturating_add(digit));
    let places = chars.filter_map(digit).zip([1000, 100, 10, 1]);
    let fraction: u32 = places.map(|(digit, place)| digit * place).sum();
    whole.saturating_mul(1000).saturating_add((fraction + 5) / 10)
}
