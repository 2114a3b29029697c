//! Spells out a table, in Markdown or pasted from a spreadsheet, as the lines that it stands for.
//!
//! `| Squat | 3 | 5 | 60 |` under `| Exercise | Sets | Reps | kg |` becomes
//! `Squat, 3 sets, 5 reps, @ 60 kg`, in which the added tokens take up no text.

use alloc::vec::Vec;

use crate::lex::kind::Kind::{self, *};
use crate::lex::{Entry, Token, Word};

/// What a column holds: the words to put before each cell, and after one that ends in a number.
#[derive(Clone, Copy, PartialEq)]
struct Column {
    before: &'static [Word],
    unit: Option<Word>,
}

macro_rules! words {
    ($($word:literal)*) => { const { &[$(Word::of($word.as_bytes())),*] } };
}

/// The words that may head a column, those before its cells, and their unit if it names none.
/// The first row that fits a heading decides.
#[rustfmt::skip]
const COLUMNS: [(&[Word], &[Word], &[Word]); 15] = [
    (words!("rest" "recovery" "break" "pause"), words!("," "rest"), words!("sec")),
    (words!("exercise" "lift" "name" "wod" "activity"), NAME, &[]),
    (words!("day" "date"), DAY, &[]),
    (words!("sets" "rounds"), words!(","), words!("sets")),
    (words!("reps"), words!(","), words!("reps")),
    (words!("load" "kg" "lb" "percent" "rm" "intensity"), words!("," "at"), &[]),
    (words!("time" "duration" "min" "sec" "work"), words!(","), &[]),
    (words!("mph"), words!(","), words!("mph")),
    (words!("kph" "h"), words!(","), words!("kph")),
    (words!("incline"), words!("," "incline"), &[]),
    (words!("distance" "meters" "km" "miles"), words!(","), &[]),
    (words!("rpe"), words!("," "rpe"), &[]),
    (words!("rir"), words!("," "rir"), &[]),
    (words!("tempo"), words!("," "tempo"), &[]),
    (words!("pace"), words!("," "at"), &[]),
];
const NAME: &[Word] = words!("-");
const DAY: &[Word] = words!(":");
/// A column of no known kind goes in brackets, where its numbers are audited.
const ASIDE: Column = Column { before: words!("("), unit: None };
/// A column that only numbers the rows.
const INDEX: Column = Column { before: &[], unit: None };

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
            let (_, before, unit) =
                COLUMNS.iter().find(|it| has(it.0)).unwrap_or(&(&[], ASIDE.before, &[]));
            let counts_up = (1..).zip(rows).all(|(number, row)| {
                matches!(row.get(index), Some([only]) if only.value == number * 1000)
            });
            let written = heading
                .iter()
                .find(|it| it.kind.is_a_unit() && it.kind != RepMax && *unit != words!("kph"));
            match *before == ASIDE.before || (*unit == words!("sets") && index == 0) {
                true if counts_up => INDEX,
                _ => Column { before, unit: written.map(word).or(unit.first().copied()) },
            }
        };
        let is_a_heading = |it: &&[Token]| {
            it.len() <= 6 && it.iter().all(|it| it.kind != Number || it.value == 1000)
        };
        let columns = Vec::from_iter(headings.iter().enumerate().map(column));
        let named = columns.iter().filter(|it| it.before != ASIDE.before).count();
        (named > 1 && headings.iter().all(is_a_heading)).then_some(Self(columns))
    }

    /// The line that a row of `cells` stands for.
    pub fn line(&self, cells: &[&[Token]]) -> Vec<Token> {
        let mut line: Vec<Token> = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let column = *self.0.get(index).unwrap_or(&ASIDE);
            let is_blank = cell.iter().all(|it| it.kind == Dash) || column == INDEX;
            let (Some(first), Some(last), false) = (cell.first(), cell.last(), is_blank) else {
                continue;
            };
            let is_first = line.is_empty() && (column.before == NAME || column.before == DAY);
            let before = if is_first { &[] } else { column.before };
            line.extend(before.iter().map(|&it| added(it, first.start)));
            line.push(Token { is_glued: false, ..*first });
            line.extend(&cell[1..]);
            let is_plain = cell.iter().all(|it| matches!(it.kind, Number | Dash | Slash | Comma));
            let unit = column.unit.filter(|_| is_plain && last.kind == Number);
            line.extend(unit.map(|it| added(it, last.end)));
            if column.before == ASIDE.before {
                line.push(added(const { Word::of(b")") }, last.end));
            }
        }
        line
    }
}

fn word(token: &Token) -> Word {
    match token.kind {
        Number => Word::UNKNOWN,
        _ if token.value == 0 => Word::of_kind(token.kind),
        _ => Entry(token.value).word(),
    }
}

fn added(word: Word, at: u32) -> Token {
    let kind: Kind = word.kind();
    Token { kind, is_glued: false, start: at, end: at, value: word.0.into() }
}
