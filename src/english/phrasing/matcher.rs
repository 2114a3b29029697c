//! Matches patterns against atoms, and finds the phrasing of a table with the longest match.

use alloc::vec::Vec;

use super::clause::{Clause, Clauses, Says};
use super::pattern::{self, Op, Pattern};
use crate::english::page::{Atom, Atoms};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::lex::span::Span;

/// No pattern takes more atoms, which bounds both its stack and its backtracking.
const LONGEST: usize = 40;

/// One row of a table.
pub struct Phrasing {
    pub ops: &'static [Op],
    /// What it says besides the figures that it captures.
    pub says: &'static [(Says, u32)],
    #[cfg(test)]
    pub example: &'static str,
}

pub struct Table {
    pub rows: &'static [Phrasing],
    /// For each row, the words that it may open with, and whether a figure comes before them.
    pub openings: &'static [(u64, bool)],
    /// For each [`GROUP`] of rows, all the words that they may open with: at once, and after a figure.
    pub groups: &'static [[u64; 2]],
}

/// So many rows are passed over at once if none of them can open with a word.
pub const GROUP: usize = 8;

pub const fn groups_of<const COUNT: usize>(openings: &[(u64, bool)]) -> [[u64; 2]; COUNT] {
    let (mut groups, mut row) = ([[0; 2]; COUNT], 0);
    while row < openings.len() {
        let (words, has_figure) = openings[row];
        groups[row / GROUP][has_figure as usize] |= words;
        row += 1;
    }
    groups
}

/// Makes a [`Table`] of rows of `pattern => clauses, example`.
macro_rules! table {
    ($($pattern:literal => $($says:ident $(($value:expr))?)*, $example:literal;)*) => {{
        use $crate::english::phrasing::matcher::{Phrasing, Table};
        use $crate::english::phrasing::pattern::{first_words, opens_with_a_figure, pattern};
        use $crate::english::phrasing::matcher::{GROUP, groups_of};
        const OPENINGS: &[(u64, bool)] =
            &[$((first_words(pattern!($pattern).ops), opens_with_a_figure(pattern!($pattern).ops))),*];
        Table {
            rows: &[$(Phrasing {
                ops: pattern!($pattern).ops,
                says: &[$(($crate::english::phrasing::clause::Says::$says, [$($value,)? 0][0])),*],
                #[cfg(test)]
                example: $example,
            }),*],
            openings: OPENINGS,
            groups: &groups_of::<{ OPENINGS.len().div_ceil(GROUP) }>(OPENINGS),
        }
    }};
}
pub(super) use table;

impl Table {
    /// Takes the longest phrasing that comes next, and gives its clauses. The earlier row wins a tie.
    pub fn take(&self, atoms: &mut Atoms<'_>) -> Option<Clauses> {
        self.longest(atoms, false)
    }

    /// The clauses of a phrasing that is all of `atoms`.
    pub fn wholly(&self, mut atoms: Atoms<'_>) -> Option<Clauses> {
        self.longest(&mut atoms, true)
    }

    fn longest(&self, atoms: &mut Atoms<'_>, must_end: bool) -> Option<Clauses> {
        let is_a_figure = atoms.peek() == Number;
        let first = atoms.rest().get(usize::from(is_a_figure))?;
        if first.kind == Other {
            return None;
        }
        // The word of `1-rep-max` is one further on.
        let hyphenated =
            atoms.rest().get(2).filter(|it| is_a_figure && first.kind == Dash && it.is_glued);
        let (bit, start) = (
            pattern::bit(first.word()) | hyphenated.map_or(0, |it| pattern::bit(it.word())),
            *atoms,
        );
        let mut best: Option<(&Phrasing, Vec<Clause>)> = None;
        let groups = self.groups.iter().enumerate();
        for (group, _) in groups.filter(|(_, words)| words[usize::from(is_a_figure)] & bit != 0) {
            let (openings, rows) = (&self.openings[group * GROUP..], &self.rows[group * GROUP..]);
            for (&(words, has_figure), row) in openings.iter().zip(rows).take(GROUP) {
                if words & bit == 0 || has_figure != is_a_figure {
                    continue;
                }
                let mut search = Search { captures: true, ..Search::new(start, must_end) };
                if let Some(end) = search.run(row.ops, start).filter(|end| end.at() > atoms.at()) {
                    (*atoms, best) = (end, Some((row, search.captured)));
                }
            }
        }
        let (row, mut clauses) = best?;
        let span = atoms.since(start).span();
        clauses.iter_mut().for_each(|it| it.span = span);
        clauses.extend(row.says.iter().map(|&(says, value)| Clause { says, value, span }));
        Some(Clauses(clauses))
    }
}

impl Atoms<'_> {
    /// Takes what `pattern` matches, and says whether it did.
    pub fn eat_like(&mut self, pattern: &Pattern) -> bool {
        self.matched(pattern, false).map(|end| *self = end).is_some()
    }

    pub fn opens_like(self, pattern: &Pattern) -> bool {
        self.matched(pattern, false).is_some()
    }

    /// Whether `pattern` matches all that is left.
    pub fn is_like(self, pattern: &Pattern) -> bool {
        self.matched(pattern, true).is_some()
    }

    /// Whether `pattern` matches anywhere in what is left.
    pub fn has_like(self, pattern: &Pattern) -> bool {
        let may_open = |it: &Atom| pattern::bit(it.word()) & pattern.opening != 0;
        self.rest()
            .iter()
            .enumerate()
            .any(|(at, it)| may_open(it) && self.skipping(at).opens_like(pattern))
    }

    /// Where a match of `pattern` ends.
    fn matched(self, pattern: &Pattern, must_end: bool) -> Option<Self> {
        require(self.item().is_none_or(|it| pattern::bit(it.word()) & pattern.opening != 0))?;
        Search::new(self, must_end).run(pattern.ops, self)
    }
}

struct Search {
    start: usize,
    must_end: bool,
    /// Whether the figures that it passes are wanted.
    captures: bool,
    captured: Vec<Clause>,
}

impl Search {
    fn new(start: Atoms<'_>, must_end: bool) -> Self {
        Self { start: start.at(), must_end, captures: false, captured: Vec::new() }
    }

    /// Where `ops` end if they match at `atoms`.
    fn run<'a>(&mut self, ops: &[Op], atoms: Atoms<'a>) -> Option<Atoms<'a>> {
        let Some((&head, rest)) = ops.split_first() else {
            return (!self.must_end || atoms.is_done()).then_some(atoms);
        };
        match head {
            Op::One(count) | Op::Optional(count) | Op::Any(count) => {
                let (tests, after) = rest.split_at(count.into());
                let before = self.captured.len();
                let is_soft = matches!(atoms.peek(), Colon | Dash) && atoms.at() > self.start;
                for next in [atoms, atoms.skipping(1)].into_iter().take(1 + usize::from(is_soft)) {
                    if next.at() < self.start + LONGEST
                        && tests.iter().any(|&it| self.passes(it, next))
                    {
                        let later = if matches!(head, Op::Any(_)) { ops } else { after };
                        if let Some(end) = self.run(later, next.skipping(1)) {
                            return Some(end);
                        }
                        self.captured.truncate(before);
                    }
                }
                if matches!(head, Op::One(_)) { None } else { self.run(after, atoms) }
            }
            Op::Group(count) => {
                self.run(rest, atoms).or_else(|| self.run(&rest[count.into()..], atoms))
            }
            Op::Unless(count) => {
                let (inside, after) = rest.split_at(count.into());
                require(Self::new(atoms, false).run(inside, atoms).is_none())
                    .and_then(|()| self.run(after, atoms))
            }
            _ => ends_a_phrase(atoms.peek()).then(|| self.run(rest, atoms))?,
        }
    }

    fn passes(&mut self, test: Op, atoms: Atoms<'_>) -> bool {
        let Some(atom) = atoms.item() else { return false };
        match test {
            Op::Word(word) => atom.word() == word,
            Op::Kind(kind) => atom.kind == kind,
            Op::Plain => atom.kind.is_in_a_name() || atom.kind.is_small(),
            Op::Figure(says) | Op::FigureOrNumber(says) => {
                // A bare number counts the name or the rounds that follow it.
                let counts_next = matches!(
                    atoms.peek_at(1),
                    Other | Common | Drill | Manner | Rounds | Sets | Intervals | Rft
                );
                let may_be_bare = matches!(test, Op::FigureOrNumber(_)) && !counts_next;
                let value = atom.figure().and_then(|it| says.value(it, atoms.at(), may_be_bare));
                self.captured.extend(value.filter(|_| self.captures).map(|value| Clause {
                    says,
                    value,
                    span: Span::default(),
                }));
                value.is_some()
            }
            _ => true,
        }
    }
}

fn ends_a_phrase(next: Kind) -> bool {
    !(next.is_word() || matches!(next, Number | Literal))
        || matches!(next, Then | X | At | Between | After)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::english::page::Page;
    use crate::english::phrasing::{CLAUSES, LABELS, OPENERS, RULES};
    use crate::english::vocabulary::Glossary;

    #[test]
    fn each_phrasing_takes_all_of_its_example_and_no_other_row_takes_that_from_it() {
        let glossary = Glossary::default();
        let mut faults = Vec::new();
        for table in [&CLAUSES, &LABELS, &OPENERS, &RULES] {
            for row in table.rows {
                let page = Page::new(row.example, &glossary);
                let atoms = page.read(Span::new(page.rows[0].items.clone()));
                let mut search = Search { captures: true, ..Search::new(atoms, true) };
                let is_matched = search.run(row.ops, atoms).is_some();
                let own =
                    search.captured.iter().map(|it| it.says).chain(row.says.iter().map(|it| it.0));
                if !(is_matched
                    && table.wholly(atoms).is_some_and(|it| it.0.iter().map(|it| it.says).eq(own)))
                {
                    faults.push(row.example);
                }
            }
        }
        assert_eq!(faults, [""; 0]);
    }
}
