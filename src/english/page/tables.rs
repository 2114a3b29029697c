//! Spells out a table, in Markdown or from a spreadsheet, as the lines that it stands for.
//!
//! `| Squat | 3 | 5 | 60 |` under `| Exercise | Sets | Reps | kg |` becomes
//! `Squat, 3 sets, 5 reps, @ 60 kg`, in which the added tokens take up no text.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::{IndexSlot, Lexer, Token, Word, is_line_end};

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Names,
    Days,
    Sets,
    Reps,
    Times,
    Distances,
    Details,
    /// Its heading is unknown. Its cells go in brackets, where their numbers are audited.
    Asides,
    /// It only numbers the rows.
    Numbers,
}

#[derive(Clone, Copy)]
struct Column {
    holds: Holds,
    /// The words to put before each cell.
    before: &'static [Word],
    /// The word to put after a cell that is only numbers.
    unit: Option<Word>,
}

macro_rules! words {
    ($($word:literal)*) => { const { &[$(Word::of($word.as_bytes())),*] } };
}

const fn column(holds: Holds, before: &'static [Word], unit: &[Word]) -> Column {
    Column { holds, before, unit: unit.first().copied() }
}

const SETS: Column = column(Holds::Sets, words!(","), words!("sets"));
const ASIDE: Column = column(Holds::Asides, words!("("), &[]);

/// The words that may head each column. The first row that fits a heading decides.
#[rustfmt::skip]
const COLUMNS: [(&[Word], Column); 15] = [
    (words!("rest" "recovery" "break" "pause"), column(Holds::Details, words!("," "rest"), &[])),
    (words!("exercise" "lift" "name" "wod" "activity"), column(Holds::Names, words!("-"), &[])),
    (words!("day" "date"), column(Holds::Days, words!(":"), &[])),
    (words!("sets" "rounds"), SETS),
    (words!("reps"), column(Holds::Reps, words!(","), words!("reps"))),
    (words!("incline"), column(Holds::Details, words!("," "incline"), &[])),
    (words!("load" "kg" "lb" "percent" "rm" "intensity"), column(Holds::Details, words!("," "at"), &[])),
    (words!("pace" "power" "watts"), column(Holds::Details, words!("," "at"), &[])),
    (words!("time" "duration" "min" "sec" "work"), column(Holds::Times, words!(","), &[])),
    (words!("mph"), column(Holds::Details, words!(","), words!("mph"))),
    (words!("kph" "h"), column(Holds::Details, words!(","), words!("kph"))),
    (words!("distance" "meters" "km" "miles"), column(Holds::Distances, words!(","), &[])),
    (words!("rpe"), column(Holds::Details, words!("," "rpe"), &[])),
    (words!("rir"), column(Holds::Details, words!("," "rir"), &[])),
    (words!("tempo"), column(Holds::Details, words!("," "tempo"), &[])),
];

/// `source` with tabs between the cells of any table that is saved as CSV. No byte moves.
pub fn with_tabs(source: &str) -> Cow<'_, str> {
    let (mut tabbed, mut open, mut start) = (Cow::Borrowed(source), None, 0);
    for line in source.split_inclusive(is_line_end) {
        let fits = |&(separator, cells): &(char, usize)| {
            line.trim().is_empty() || line.split(separator).count() >= cells
        };
        open = open.filter(fits).or_else(|| separator(line).map(|it| (it, line.split(it).count())));
        let mut is_quoted = false;
        for (at, c) in line.char_indices().take_while(|_| open.is_some()) {
            is_quoted ^= c == '"';
            if c == '"' || !is_quoted && open.is_some_and(|it| it.0 == c) {
                tabbed
                    .to_mut()
                    .replace_range(start + at..=start + at, if c == '"' { " " } else { "\t" });
            }
        }
        start += line.len();
    }
    tabbed
}

/// The comma or the semicolon between the cells of `line`, if they head a table.
fn separator(line: &str) -> Option<char> {
    require(!line.bytes().any(|it| it.is_ascii_digit() && it != b'1') && line.len() < 200)?;
    let separator = if line.contains(';') { ';' } else { ',' };
    let has_cells = line.split(separator).nth(2).is_some();
    let tabbed: String = has_cells.then(|| line.replace(separator, "\t"))?;
    let tokens = Vec::from_iter(Lexer::new(&tabbed).filter(|it| it.kind != LineEnd));
    let table = Table::new(&cells(&tabbed, &tokens), &[])?;
    (table.has(Holds::Names) && (table.has(Holds::Sets) || table.has(Holds::Reps)))
        .then_some(separator)
}

/// The cells of a row, which bars or tabs part. Those between tabs may be empty.
pub fn cells<'a>(source: &str, row: &'a [Token]) -> Vec<&'a [Token]> {
    if row.iter().any(|it| it.kind == Pipe) {
        let row = row.split_first().filter(|it| it.0.kind == Pipe).map_or(row, |it| it.1);
        let row = row.split_last().filter(|it| it.0.kind == Pipe).map_or(row, |it| it.1);
        return row.split(|it| it.kind == Pipe).collect();
    }
    let (mut cells, mut first) = (Vec::new(), 0);
    for (index, token) in row.iter().enumerate() {
        let gap = source[..token.start as usize].bytes().rev().take_while(|it| b" \t".contains(it));
        for _ in gap.filter(|&it| it == b'\t') {
            cells.push(&row[first..index]);
            first = index;
        }
    }
    cells.push(&row[first..]);
    cells
}

/// Whether `row` is the `|---|---|` under the headings of a table.
pub fn is_a_rule(row: &[Token]) -> bool {
    row.iter().all(|it| matches!(it.kind, Pipe | Dash | Colon | Plus)) && row.len() > 2
}

/// Whether `headings` name days, which then stand side by side.
pub fn are_days(headings: &[&[Token]]) -> bool {
    let is_a_day = |it: &Token| it.kind == Weekday || words!("day").contains(&word(it));
    let mut headings = headings.iter().filter_map(|it| it.first());
    headings.clone().count() > 1 && headings.all(is_a_day)
}

/// The columns of a table.
pub struct Table(Vec<Column>);

impl Table {
    /// The table that has `headings`, if at least two of them name what a workout has.
    pub fn new(headings: &[&[Token]], rows: &[Vec<&[Token]>]) -> Option<Self> {
        let column = |(index, heading): (usize, &&[Token])| {
            let has = |words: &[Word]| heading.iter().any(|it| words.contains(&word(it)));
            let column = COLUMNS.iter().find(|it| has(it.0)).map_or(ASIDE, |it| it.1);
            let counts_up = (1..).zip(rows).all(|(number, row)| {
                matches!(row.get(index), Some([only]) if only.value == number * 1000)
            });
            // The `km` of `km/h` is no unit of its own.
            let is_its_unit = |it: &&Token| {
                column.unit != Some(const { Word::of(b"kph") })
                    && (it.kind.is_a_unit() && it.kind != RepMax
                        || word(it) == const { Word::of(b"watts") })
            };
            match column.holds {
                Holds::Asides if counts_up => Column { holds: Holds::Numbers, ..column },
                Holds::Sets if counts_up && index == 0 && !rows.is_empty() => {
                    Column { holds: Holds::Numbers, ..column }
                }
                _ => Column {
                    unit: heading.iter().find(is_its_unit).map(word).or(column.unit),
                    ..column
                },
            }
        };
        let is_a_heading = |it: &&[Token]| {
            it.len() <= 6 && it.iter().all(|it| it.kind != Number || it.value == 1000)
        };
        let mut table = Self(Vec::from_iter(headings.iter().enumerate().map(column)));
        // The reps of a distance that has no name are repeats.
        if table.has(Holds::Distances) && !table.has(Holds::Names) && !table.has(Holds::Sets) {
            table.0.iter_mut().filter(|it| it.holds == Holds::Reps).for_each(|it| *it = SETS);
        }
        let named = table.0.iter().filter(|it| it.holds != Holds::Asides).count();
        (named > 1 && headings.iter().all(is_a_heading)).then_some(table)
    }

    fn has(&self, holds: Holds) -> bool {
        self.0.iter().any(|it| it.holds == holds)
    }

    /// The line that a row of `cells` stands for, below the cells of the row `above`.
    pub fn line(&self, cells: &[&[Token]], above: &[&[Token]]) -> Vec<Token> {
        let mut line: Vec<Token> = Vec::new();
        let is_a_total = cells
            .iter()
            .find(|it| !it.is_empty())
            .is_some_and(|it| matches!(it, [only] if word(only) == const { Word::of(b"total") }));
        for (index, cell) in cells.iter().enumerate().filter(|_| !is_a_total) {
            let Column { holds, before, unit } = *self.0.get(index).unwrap_or(&ASIDE);
            let is_as_above = above
                .get(index)
                .is_some_and(|it| it.iter().map(|it| it.value).eq(cell.iter().map(|it| it.value)));
            let is_blank = cell.iter().all(|it| it.kind == Dash)
                || holds == Holds::Numbers
                || holds == Holds::Days && is_as_above;
            let (Some(first), Some(last), false) = (cell.first(), cell.last(), is_blank) else {
                continue;
            };
            let is_first = line.is_empty() && matches!(holds, Holds::Names | Holds::Days);
            line.extend(before.iter().filter(|_| !is_first).map(|&it| added(it, first.start)));
            line.push(Token { is_glued: false, ..*first });
            line.extend(cell[1..].iter().filter(|it| holds != Holds::Names || it.kind != Comma));
            let is_plain = last.kind == Number
                && cell.iter().all(|it| matches!(it.kind, Number | Dash | Slash | Comma));
            line.extend(match unit {
                _ if holds == Holds::Asides => Some(added(const { Word::of(b")") }, last.end)),
                None if is_plain && holds == Holds::Times => Some(self.guessed_unit(last.end)),
                _ => unit.filter(|_| is_plain).map(|it| added(it, last.end)),
            });
        }
        line
    }

    /// The unit of a time that has none. Sets last for seconds, and other steps for minutes.
    fn guessed_unit(&self, at: u32) -> Token {
        let [seconds, minutes] = *words!("sec" "min");
        Token { is_glued: true, ..added(if self.has(Holds::Sets) { seconds } else { minutes }, at) }
    }
}

/// Whether `token` is a unit that a table has guessed. No other added token is glued on.
pub fn is_a_guess(token: &Token) -> bool {
    token.is_glued && token.start == token.end
}

fn word(token: &Token) -> Word {
    match token.kind {
        Number => Word::UNKNOWN,
        _ if token.value == 0 => Word::of_kind(token.kind),
        _ => IndexSlot(token.value).word(),
    }
}

fn added(word: Word, at: u32) -> Token {
    let kind: Kind = word.kind();
    Token { kind, is_glued: false, start: at, end: at, value: word.0.into() }
}
