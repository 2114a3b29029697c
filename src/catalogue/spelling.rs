//! Reduces the many spellings of a name to one: `Alt. DB Snatches` is `dumbbell-snatch`.

use alloc::string::String;

use super::entry::Equipment;

/// No movement has a longer name, which bounds the work of looking one up.
pub const LONGEST_NAME: usize = 96;

/// The words of `name` in lower case and the singular, with hyphens between them.
///
/// It leaves out what does not change the movement, such as `alternating` or `each leg`.
pub fn key(name: &str) -> String {
    let room = name.len().min(LONGEST_NAME) + "kettlebell".len();
    let mut key = Key { text: String::with_capacity(room), previous: 0, latest: 0 };
    for c in name.chars().take(LONGEST_NAME) {
        match c {
            'a'..='z' | 'A'..='Z' => key.text.push(c.to_ascii_lowercase()),
            '\'' | '’' => {}
            '&' | '+' => {
                key.end_word();
                key.text.push_str("and");
                key.end_word();
            }
            c if is_in_a_word(c) => key.text.push(c),
            _ => key.end_word(),
        }
    }
    key.end_word();
    key.text.pop();
    key.text
}

/// A key in the making, in which each word that has ended has a hyphen after it.
struct Key {
    text: String,
    /// Where the word before the latest begins.
    previous: usize,
    /// Where the latest word begins.
    latest: usize,
}

impl Key {
    /// Puts the latest word in its plain form.
    fn end_word(&mut self) {
        let Some(word) = self.text.get(self.latest..).filter(|it| !it.is_empty()) else { return };
        let previous = self.text.get(self.previous..self.latest.saturating_sub(1));
        let stem = singular(word);
        let as_a_plural = || if stem.len() < word.len() { spelled_out(stem) } else { None };
        let (kept, added) = match spelled_out(word).or_else(as_a_plural) {
            _ if previous.is_some_and(|it| are_both_sides(it, word)) => (self.previous, ""),
            Some(full) => (self.latest, full),
            None => (self.latest + stem.len(), ""),
        };
        self.text.truncate(kept);
        self.text.push_str(added);
        self.previous = self.latest.min(kept);
        if self.text.len() > self.previous {
            self.text.push('-');
        }
        self.latest = self.text.len();
    }
}

/// `text` in lower case. `str::to_lowercase` would link 4 KiB of tables to place the final sigma.
pub fn lower_case(text: &str) -> String {
    let mut lower = String::with_capacity(text.len());
    let mut letters = text.chars().flat_map(char::to_lowercase).peekable();
    while let Some(c) = letters.next() {
        let is_final = c == 'σ' && !letters.peek().is_some_and(|&it| is_in_a_word(it));
        lower.push(if is_final { 'ς' } else { c });
    }
    lower
}

/// Whether `text` has a `part` that is not empty. `str::contains` would link 2 KiB of searching.
pub fn mentions(text: &str, part: &str) -> bool {
    (0..text.len()).any(|start| text.as_bytes()[start..].starts_with(part.as_bytes()))
}

/// The words of a [`key`]. For so few letters, a search for a `char` is slower than a test of each.
pub fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split(['-'])
}

fn are_both_sides(word: &str, next: &str) -> bool {
    matches!(word, "each" | "per" | "both")
        && matches!(singular(next), "side" | "leg" | "arm" | "hand" | "way")
}

/// Whether `name` has words such as `each leg`, which its [`key`] leaves out.
pub fn names_both_sides(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    lower.split(' ').zip(lower.split(' ').skip(1)).any(|(word, next)| are_both_sides(word, next))
}

/// Whether `c` is no space, punctuation or symbol. It goes by Unicode's blocks, since the tables of
/// `char::is_alphanumeric` would take 3 KiB of a watch's flash.
pub fn is_in_a_word(c: char) -> bool {
    match u32::from(c) {
        0..0x80 => c.is_ascii_alphanumeric(),
        0x80..0xc0 | 0xd7 | 0xf7 | 0x2000..0x2c00 | 0x3000..0x3005 | 0x3008..0x3021 => false,
        0xe000..0xf900
        | 0xfe00..0xfe70
        | 0xfeff..0xff10
        | 0xfff0..0x1_0000
        | 0x1_f000..0x2_0000 => false,
        _ => true,
    }
}

/// What a word of a name stands for. One that stands for nothing leaves the movement as it is.
fn spelled_out(word: &str) -> Option<&'static str> {
    Some(match word {
        "db" | "dumbell" | "1db" | "2db" => "dumbbell",
        "kb" | "kettlebel" | "1kb" | "2kb" => "kettlebell",
        "bb" => "barbell",
        "med" => "medicine",
        "medball" | "mb" => "medicine-ball",
        "wallball" | "wb" => "wall-ball",
        "dball" => "d-ball",
        "oh" => "overhead",
        "ohs" => "overhead-squat",
        "hs" => "handstand",
        "kbs" => "kettlebell-swing",
        "bs" => "back-squat",
        "fs" => "front-squat",
        "hps" => "hang-power-snatch",
        "akbs" => "american-kettlebell-swing",
        "rkbs" => "russian-kettlebell-swing",
        "pullup" => "pull-up",
        "pushup" => "push-up",
        "situp" => "sit-up",
        "chinup" => "chin-up",
        "muscleup" => "muscle-up",
        "stepup" => "step-up",
        "getup" => "get-up",
        "vup" => "v-up",
        "carrie" => "carry",
        "flie" | "flye" => "fly",
        "a" | "an" | "the" | "alt" | "alternating" | "left" | "right" | "unbroken" | "heavy"
        | "light" | "moderate" | "easy" | "hard" | "fast" | "slow" | "brisk" | "very"
        | "relaxed" | "cal" | "calorie" | "max" => "",
        _ => return None,
    })
}

/// Adds `word` to a key.
pub fn push_word(key: &mut String, word: &str) {
    if !key.is_empty() && !word.is_empty() {
        key.push('-');
    }
    key.push_str(word);
}

fn singular(word: &str) -> &str {
    match word.as_bytes() {
        [_] | [.., b's', b's'] => word,
        [.., b's', b's', b'e', b's'] | [.., b'h' | b'x', b'e', b's'] => &word[..word.len() - 2],
        _ => word.strip_suffix('s').unwrap_or(word),
    }
}

/// The equipment that one word of a key names.
pub fn equipment(word: &str) -> Option<Equipment> {
    Some(match word {
        "barbell" => Equipment::Barbell,
        "dumbbell" => Equipment::Dumbbell,
        "kettlebell" | "bell" => Equipment::Kettlebell,
        "ball" => Equipment::Ball,
        "sandbag" | "bag" => Equipment::Sandbag,
        "plate" => Equipment::Plate,
        "sled" => Equipment::Sled,
        "vest" | "ruck" | "backpack" => Equipment::Vest,
        "box" => Equipment::Box,
        "rope" => Equipment::Rope,
        "bar" => Equipment::Bar,
        "ring" => Equipment::Rings,
        "band" => Equipment::Band,
        _ => return None,
    })
}

/// The equipment that is held in the way that one word of a key says.
pub fn carried(word: &str) -> Option<Equipment> {
    match word {
        "rack" | "zercher" => Some(Equipment::Barbell),
        "goblet" | "suitcase" => Some(Equipment::HandWeight),
        _ => None,
    }
}

/// Whether one letter added, dropped or changed, or two swapped, make `word` of `keyword`.
///
/// In a keyword of three letters, a changed or dropped one makes too many real words to count.
pub fn is_one_edit(word: &[u8], keyword: &[u8]) -> bool {
    if word.len().abs_diff(keyword.len()) > 1 {
        return false;
    }
    let same = word.iter().zip(keyword).take_while(|(a, b)| a == b).count();
    let is_long = keyword.len() > 3;
    match (&word[same..], &keyword[same..]) {
        ([a, b, rest @ ..], [c, d, kept @ ..]) if (a, b) == (d, c) && rest == kept => true,
        ([_, rest @ ..], kept) if rest == kept => {
            is_long || word[same - usize::from(same > 0)] == word[same]
        }
        ([_, rest @ ..], [_, kept @ ..]) if rest == kept => is_long,
        (rest, [_, kept @ ..]) => is_long && rest == kept,
        _ => false,
    }
}
