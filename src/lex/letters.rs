//! Styled letters, as captions on social media use them, and full-width ones.

/// The plain character that `c` stands for, which is mostly itself.
pub fn plain(c: char) -> char {
    let code = u32::from(c);
    let nth = |first: char, index: u32| char::from_u32(u32::from(first) + index).unwrap_or(c);
    match c {
        '\0'..='\u{261}' => c,
        // Bold, italic, script and the like: thirteen alphabets, and five sets of digits.
        '𝐀'..='𝚣' => match (code - 0x1d400) % 52 {
            index @ 0..26 => nth('A', index),
            index => nth('a', index - 26),
        },
        '𝟎'..='𝟿' => nth('0', (code - 0x1d7ce) % 10),
        '！'..='～' => nth('!', code - 0xff01),
        'Ⓐ'..='Ⓩ' => nth('A', code - 0x24b6),
        'ⓐ'..='ⓩ' => nth('a', code - 0x24d0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2135}'..='\u{a72f}' | '\u{a732}'.. => c,
        _ => SCATTERED.chars().zip(THEIR_LETTERS.chars()).find(|it| it.0 == c).map_or(c, |it| it.1),
    }
}

/// The [`plain`] character that `c` stands for, less any accent that a keyword may have.
pub fn unaccented(c: char) -> char {
    match plain(c) {
        'à'..='å' | 'À'..='Å' => 'a',
        'ç' | 'Ç' => 'c',
        'è'..='ë' | 'È'..='Ë' => 'e',
        'ì'..='ï' | 'Ì'..='Ï' => 'i',
        'ò'..='ö' | 'Ò'..='Ö' => 'o',
        'ù'..='ü' | 'Ù'..='Ü' => 'u',
        c => c,
    }
}

/// Small capitals, and the styled letters that Unicode had before it had whole alphabets of them.
const SCATTERED: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢℎℬℰℱℋℐℒℳℛℯℊℴℭℌℑℜℨℂℍℕℙℚℝℤ";
const THEIR_LETTERS: &str = "abcdefghijklmnoprstuvwyzhBEFHILMRegoCHIRZCHNPQRZ";
