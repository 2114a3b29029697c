//! Cuts a typed score into numbers, times and words.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::Refusal;
use crate::program::{Millis, limits};

/// No count of reps has more digits.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// In thousandths.
    Number(u64),
    /// `8:42`
    Clock(Millis),
    /// In lower case. `#`, `%`, `'` and `"` are words.
    Word(String),
    Plus,
    /// `/` or `-` between two numbers, which may mean several things.
    Stroke,
    /// A comma or a bracket.
    Gap,
}

pub fn read(text: &str) -> Result<Vec<Token>, Refusal> {
    let text: String = text.chars().map(plain).flat_map(char::to_lowercase).collect();
    let text = close_colons(&text);
    let (mut tokens, mut rest) = (Vec::new(), &*text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            _ if opens_a_number(rest) => figure(rest, &mut tokens)?,
            _ if is_a_letter(first) => word(rest, &mut tokens),
            _ => {
                let is_after_number =
                    matches!(tokens.last(), Some(Token::Number(_) | Token::Clock(_)));
                let after = &rest[first.len_utf8()..];
                tokens.extend(match first {
                    '+' | '&' => Some(Token::Plus),
                    ',' | ';' | '(' | ')' => Some(Token::Gap),
                    '#' | '%' | '\'' | '"' | '@' | '=' => Some(Token::Word(first.into())),
                    '/' | '-' if is_after_number && opens_a_number(after.trim_start()) => {
                        Some(Token::Stroke)
                    }
                    // `-20kg`. No other kind of score has this word, so `CAP-4` is refused.
                    '-' if opens_a_number(after) => Some(Token::Word("assisted".into())),
                    _ => None,
                });
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// Makes `8:42` of `8 : 42`. In `8 :42` the colon opens a time of its own.
fn close_colons(text: &str) -> String {
    let mut closed = String::new();
    for (number, piece) in text.split(':').enumerate() {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_a_time = closed.trim_end().ends_with(is_digit)
            && piece.starts_with(char::is_whitespace)
            && piece.trim_start().starts_with(is_digit);
        if is_in_a_time {
            closed.truncate(closed.trim_end().len());
        }
        closed.extend([
            if number > 0 { ":" } else { "" },
            if is_in_a_time { piece.trim_start() } else { piece },
        ]);
    }
    closed
}

/// What a phone's keyboard has made of a plain character.
fn plain(typed: char) -> char {
    match typed {
        '\u{2018}' | '\u{2019}' | '\u{2032}' => '\'',
        '\u{201c}' | '\u{201d}' | '\u{2033}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{d7}' => 'x',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(typed as u32 - 0xfee0).unwrap_or(typed),
        _ => typed,
    }
}

fn opens_a_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'.' | b':', b'0'..=b'9', ..])
}

pub fn is_a_letter(c: char) -> bool {
    crate::catalogue::is_in_a_word(c) && !c.is_ascii_digit()
}

fn word(text: &str, tokens: &mut Vec<Token>) -> usize {
    let length = text.find(|c: char| !is_a_letter(c)).unwrap_or(text.len());
    // `L2` and `Level 2` are one name.
    let word = &text[..length];
    tokens.push(Token::Word(if matches!(word, "level" | "lvl") { "l" } else { word }.into()));
    match &text.as_bytes()[length..] {
        // `Rx'd`
        [b'\'', b'd', ..] => length + 2,
        // The mark of `tb:58` or `min.30` opens no number.
        [b':' | b'.', ..] => length + 1,
        _ => length,
    }
}

/// Takes the digits at the start of `text` and the marks among them, and gives their length.
fn figure(text: &str, tokens: &mut Vec<Token>) -> Result<usize, Refusal> {
    let bytes = text.as_bytes();
    let is_inside = |at: usize| match bytes[at] {
        b'.' | b':' | b',' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_digit(),
    };
    let length = (0..bytes.len()).find(|&at| !is_inside(at)).unwrap_or(bytes.len());
    let (written, unit) = (&text[..length], text[length..].trim_start());
    let entries: Vec<&str> = written.split(',').collect();
    let is_in_meters = unit.starts_with('m') && !unit.starts_with("mi");
    let looks_like_thousands = |high: &str, low: &str| {
        (1..=3).contains(&high.len())
            && low.len() == 3
            && !high.starts_with('0')
            && !written.contains(':')
    };
    match (&entries[..], written.split_once('.')) {
        // `1,000` and `12,500m` are one number each, `95,100` is two, and `120,500m` may be either.
        (&[high, low], None) if looks_like_thousands(high, low) => match high.len() {
            _ if low.starts_with('0') => tokens.push(entry(&[high, low].concat())?),
            3 if is_in_meters => return Err(Refusal::Thousands),
            digits if digits == 1 || is_in_meters => tokens.push(entry(&[high, low].concat())?),
            _ => tokens.extend([entry(high)?, entry(low)?]),
        },
        // `102,5` and `1:45,3`
        (&[whole, part], None)
            if part.len() == 1 || (unit.starts_with('k') && whole.len() > part.len()) =>
        {
            tokens.push(entry(&[whole, ".", part].concat())?);
        }
        ([_], Some((high, low)))
            if is_in_meters && looks_like_thousands(high, low) && low.ends_with('0') =>
        {
            return Err(Refusal::Thousands);
        }
        _ => entries.into_iter().try_for_each(|it| entry(it).map(|it| tokens.push(it)))?,
    }
    Ok(length)
}

fn entry(written: &str) -> Result<Token, Refusal> {
    let Some((larger, seconds)) = written.rsplit_once(':') else {
        return thousandths(written).map(Token::Number);
    };
    let (hours, minutes) = larger.split_once(':').unwrap_or(("", larger));
    let is_a_field = |it: &str| it.split('.').next().is_some_and(|it| it.len() == 2 && it < "60");
    if !is_a_field(seconds)
        || (larger.contains(':') && !is_a_field(minutes))
        || larger.contains('.')
    {
        return Err(Refusal::BadClock);
    }
    let minutes = thousandths(hours)?.saturating_mul(60).saturating_add(thousandths(minutes)?);
    time(minutes.saturating_mul(60).saturating_add(thousandths(seconds)?)).map(Token::Clock)
}

pub fn time(millis: u64) -> Result<Millis, Refusal> {
    Some(Millis::at_most(millis))
        .filter(|&it| it <= limits::LONGEST_TIME)
        .ok_or(Refusal::OutOfRange)
}

fn thousandths(written: &str) -> Result<u64, Refusal> {
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    if whole.len() > MOST_DIGITS {
        return Err(Refusal::OutOfRange);
    } else if fraction.len() > 3 || !fraction.bytes().all(|it| it.is_ascii_digit()) {
        return Err(Refusal::Unreadable);
    }
    let digits = whole.bytes().chain(fraction.bytes().chain([b'0'; 3]).take(3));
    Ok(digits.fold(0, |number, digit| number * 10 + u64::from(digit - b'0')))
}
