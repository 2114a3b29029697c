//! Cuts a sentence into pieces, each with at most one name, and sorts the atoms of each.

use alloc::vec::Vec;
use core::mem;

use super::piece::{Mention, Piece};
use crate::english::page::{Atom, Atoms, Page};
use crate::english::phrasing::{CLAUSES, Clauses, Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::lex::text;
use crate::program::{LoadUnit, Value};

/// The pieces of `sentence`.
pub fn pieces<'a>(page: &Page<'_>, sentence: Atoms<'a>) -> Vec<Piece<'a>> {
    let mut scanner =
        Scanner { page, atoms: sentence, done: Vec::new(), piece: Piece::new(sentence, None) };
    let name = name_before_sets(sentence);
    while !scanner.atoms.is_done() {
        let before = scanner.atoms;
        if before.at() < name && !before.peek().opens_brackets() {
            scanner.word();
        } else if let Some(joint) = scanner.part() {
            scanner.cut(joint);
            continue;
        }
        let taken = scanner.atoms.since(before).span();
        scanner.piece.span =
            if scanner.piece.is_empty() { taken } else { scanner.piece.span.through(taken) };
    }
    scanner.cut(LineEnd);
    scanner.done
}

/// Where the name of `Goblet squat - 1 1/4 — 3 x 12` ends. All before such sets is a name.
fn name_before_sets(sentence: Atoms<'_>) -> usize {
    let opens_sets = |it: Atoms<'_>| {
        matches!(it.peek(), Dash | Colon)
            && it.peek_at(2) == X
            && it.skipping(1).figure().is_some_and(|it| it.least_count().is_some())
    };
    let mut rest = sentence;
    let name = rest.take_until(|it| {
        opens_sets(it)
            || matches!(it.peek(), Comma | X)
            || it.figure().is_some_and(|it| !it.is_bare())
    });
    let is_a_name = opens_sets(rest)
        && name.peek().is_in_a_name()
        && !name.has(Rest)
        && (name.has(Number) || !name.has(Plus));
    let has_a_header = || {
        name.places().any(|mut it| CLAUSES.take(&mut it).is_some_and(|it| it.reaches(Reach::Loop)))
    };
    if is_a_name && !has_a_header() { rest.at() } else { 0 }
}

pub struct Scanner<'a, 'p> {
    pub page: &'p Page<'p>,
    pub atoms: Atoms<'a>,
    pub done: Vec<Piece<'a>>,
    pub piece: Piece<'a>,
}

impl<'a> Scanner<'a, '_> {
    /// Takes one part of a piece, or else gives the joint that ends it.
    fn part(&mut self) -> Option<Kind> {
        let start = self.atoms;
        // A ladder in brackets before a clock is for all the steps.
        let has_a_ladder = matches!(self.piece.asides[..], [only]
            if only.span() == self.piece.span
                && matches!(only.skipping(1).figure(), Some(Figure::List(_))));
        if has_a_ladder && self.is_a_clause(start) {
            return Some(Other);
        }
        // `Heavy single deadlift`, but not `heavy single arm rows`
        if start.previous() == LineEnd
            && start.opens_like(pattern!("heavy single|double|triple"))
            && self.page.glossary.describe(start.skipping(2).source()).is_a_barbell_lift()
            && start.skipping(2).peek() == Other
            && !start.has(Number)
            && let Some(clauses) = CLAUSES.wholly(self.atoms.take(2))
        {
            return self.clauses(clauses, start);
        }
        // The distance of `50m race pace` is the work, as that of `(5k pace)` is not.
        let is_counted = start.figure().is_some_and(Figure::is_bare)
            && start.skipping(1).opens_like(pattern!("pause _"));
        let is_work = |it: &Clauses| {
            // The `R` of `30s L, 30s R` is a side.
            let is_a_side = it.has(Says::Rest)
                && start.skipping(1).is_one_of("r")
                && self.piece.sentence.has_like(pattern!("l"));
            is_counted
                || is_a_side
                || it.has(Says::Effort)
                    && start.figure().is_some_and(|it| {
                        matches!(it, Figure::Quantity(_, Unit::M | Unit::Length(_)))
                    })
                    && matches!(start.previous(), LineEnd | Plus | X)
        };
        if let Some(mut clauses) =
            self.atoms.attempt(|it| CLAUSES.take(it).filter(|it| !is_work(it)))
        {
            // The pause of `3 sec pause squats` leaves the name.
            if clauses.has(Says::Aside)
                && start.peek() == Number
                && !self.piece.has_words()
                && self.done.is_empty()
                && self
                    .page
                    .movements(self.atoms.since(start))
                    .any(|it| it.takes_a_load() || it.is_exact)
            {
                self.atoms = start.skipping(1);
                clauses.0.iter_mut().for_each(|it| it.span = self.atoms.since(start).span());
            }
            return self.clauses(clauses, start);
        } else if let Some(joint) = self.joint() {
            self.atoms.advance(usize::from(joint != Other));
            return Some(joint);
        } else if start.peek_at(1) == X && self.eat_tempo() {
            return None;
        } else if let Some(mention) = self.mention() {
            self.piece.mentions.push(mention);
            return None;
        }
        match start.peek() {
            kind if kind.opens_brackets() => self.brackets(),
            Team if start.opens_like(pattern!("partner"))
                && self.piece.is_empty()
                && self.is_a_clause(start.skipping(1)) =>
            {
                self.piece.clauses.add(Says::Team, 2, self.atoms.take(1).span())
            }
            Link | Comment => self.piece.asides.push(self.atoms.take(1)),
            Verb if self.piece.runs.is_empty()
                && self
                    .atoms
                    .eat_like(pattern!("complete|take|finish|start|go|use with|at|a|the?")) => {}
            Term if self.atoms.eat_like(pattern!("following|about|least|exactly")) => {}
            kind if self.opens_a_tail(kind) => {
                self.atoms.bump();
                self.atoms
                    .take_until(|it| matches!(it.peek(), Comma | Then | Dash) && !it.is_tight());
                self.piece.asides.push(self.atoms.since(start));
            }
            kind if kind.is_word() && kind != X => self.word(),
            Literal => self.word(),
            // A mark belongs to a name only between two of its words.
            _ if self.follows_a_run() && self.atoms.peek_at(1).is_in_a_name() => self.word(),
            _ => self.atoms.advance(1),
        }
        None
    }

    pub fn clauses(&mut self, mut clauses: Clauses, start: Atoms<'a>) -> Option<Kind> {
        let piece = &mut self.piece;
        let is_a_rest = |it: &Clauses| it.has_any(&[Says::Rest, Says::Rests]);
        // The `3RM` of `90% 3RM` is nothing to build to.
        if start.peek() == Number
            && clauses.has(Says::Heavy)
            && piece.mentions.last().is_some_and(|it| {
                it.written.span().touches(start.span()) && it.written.source().ends_with('%')
            })
        {
            clauses.0[0].says = Says::Aside;
        }
        if is_a_rest(&clauses) && is_a_rest(&piece.clauses) {
            self.atoms = start;
            return Some(Other);
        }
        if let Some(run) = piece.runs.pop_if(|it| it.span().touches(start.span())) {
            let limit = run.places().last().filter(|it| it.opens_like(pattern!("under|over")));
            let limit = limit.filter(|_| clauses.reaches(Reach::Target));
            if let Some(word) = limit {
                let says =
                    if word.opens_like(pattern!("under")) { Says::AtMost } else { Says::AtLeast };
                clauses.add(says, 0, clauses.0[0].span);
            }
            let kept = run.of(Span::new(run.at()..start.at() - usize::from(limit.is_some())));
            piece.runs.extend(Some(kept.trimmed(Kind::is_small)).filter(|it| !it.is_done()));
        }
        piece.clauses.0.append(&mut clauses.0);
        if piece.runs.is_empty()
            && piece
                .mentions
                .iter()
                .all(|it| it.figure.least_count().is_some() || matches!(it.figure, Figure::List(_)))
        {
            piece.leading = piece.clauses.0.len();
        }
        None
    }

    pub fn is_a_clause(&self, mut atoms: Atoms<'_>) -> bool {
        CLAUSES.take(&mut atoms).is_some()
    }

    pub fn mention_of(
        &self,
        figure: &'a Figure,
        written: Atoms<'a>,
        tie: Option<Kind>,
    ) -> Mention<'a> {
        Mention {
            figure,
            written,
            tie,
            leads: !self.piece.has_words(),
            multiplies: false,
            is_aside: false,
        }
    }

    /// Takes a figure with its tie, unless that figure opens a clause.
    fn mention(&mut self) -> Option<Mention<'a>> {
        let (start, mut atoms) = (self.atoms, self.atoms);
        let is_a_minus = |it: Atoms<'_>| {
            it.peek() == Dash && it.is_glued_at(1) && (!it.is_glued() || it.previous() == At)
        };
        let mut tie =
            atoms.eat_any(&[At, X, Hash, Plus, For, In, On, To, With, Of]).then_some(start.peek());
        if tie.is_some() {
            atoms.eat_like(pattern!("a|about|+|least|accumulate*"));
        }
        if is_a_minus(atoms) {
            tie = atoms.bump().map(|it| it.kind);
        }
        if self.eat_two_weights(&mut atoms) {
            tie = Some(At);
        }
        self.count_earlier_lifts(&mut atoms);
        let figure = atoms.figure().filter(|_| tie.is_none() || !self.is_a_clause(atoms))?;
        atoms.bump();
        let mut mention = self.mention_of(figure, atoms.since(start), tie);
        let next =
            atoms.skipping(1 + usize::from(atoms.skipping(1).opens_like(pattern!("accumulate"))));
        mention.multiplies = atoms.peek() == X && (next.peek() != Number || self.is_a_clause(next));
        atoms.advance(usize::from(mention.multiplies));
        self.atoms = atoms;
        Some(mention)
    }

    /// Takes the count of `(2x50/35)` or `two 50 lb dumbbells`.
    fn eat_two_weights(&mut self, atoms: &mut Atoms<'a>) -> bool {
        let load = atoms.skipping(1 + usize::from(atoms.peek_at(1) == X));
        let is_so = atoms.figure().and_then(Figure::count) == Some(2)
            && match load.figure() {
                Some(Figure::Quantity(Value::Pair { .. }, Unit::None)) => {
                    load.previous() == X
                        && (self.piece.has_work() || matches!(atoms.previous(), Open | At))
                }
                Some(Figure::Quantity(_, Unit::None)) => {
                    load.previous() == X && atoms.previous() == At && self.piece.has_work()
                }
                Some(Figure::Quantity(_, Unit::Load(_))) => {
                    load.previous() != X && atoms.written().eq_ignore_ascii_case("two")
                }
                _ => false,
            };
        if is_so {
            self.piece.clauses.add(Says::TwoWeights, 0, load.since(*atoms).span());
            *atoms = load;
        }
        is_so
    }

    /// Takes the `2 +` of `clean + jerk x 2 + 1`, and gives it to the clean.
    fn count_earlier_lifts(&mut self, atoms: &mut Atoms<'a>) {
        let is_small = |it: &Atom| it.figure().and_then(Figure::count).is_some_and(|it| it <= 10);
        let is_a_term = |it: &&[Atom]| is_small(&it[0]) && it[1].kind == Plus && is_small(&it[2]);
        let terms = atoms.rest().windows(3).step_by(2).take(8).take_while(is_a_term).count();
        let Some(first) = self
            .done
            .len()
            .checked_sub(terms)
            .filter(|_| self.piece.joint == Some(Plus) && self.piece.has_words())
        else {
            return;
        };
        if self.done[first..].iter().any(Piece::has_work) {
            return;
        }
        for lift in &mut self.done[first..] {
            let written = atoms.take(2);
            lift.mentions.extend(written.figure().map(|figure| Mention {
                figure,
                written,
                tie: None,
                leads: true,
                multiplies: false,
                is_aside: false,
            }));
        }
    }

    /// Takes a tempo that looks like sets, if it follows a step: `10 rows; 20X1`.
    fn eat_tempo(&mut self) -> bool {
        let mut after = self.atoms;
        let code = after.take(3);
        let is_so =
            matches!(code.source().as_bytes(), [b'2'..=b'5', b'0'..=b'2', b'X', b'0'..=b'2'])
                && (self.piece.has_work() || self.done.last().is_some_and(Piece::has_work));
        if is_so {
            self.piece.clauses.add(Says::Effort, 0, code.span());
            self.atoms = after;
        }
        is_so
    }

    fn brackets(&mut self) {
        let start = self.atoms;
        let Some(inside) = self.atoms.bracketed() else { return self.atoms.advance(1) };
        let mut last = inside;
        if inside.is_like(pattern!("<Reps> + <Reps>|+*")) {
            self.count_earlier_lifts(&mut last);
        }
        let piece = &mut self.piece;
        if let Some(figure) = last.figure().filter(|_| last.at() > inside.at()) {
            return piece.mentions.push(Mention {
                figure,
                written: last,
                tie: None,
                leads: true,
                multiplies: false,
                is_aside: false,
            });
        }
        let is_counted =
            piece.mentions.last().is_some_and(|it| it.multiplies && start.previous() == X)
                || (piece.clauses.has_any(&[Says::Sets, Says::Rounds])
                    && piece.mentions.is_empty()
                    && inside.peek() == Number
                    && (inside.has(X)
                        || inside.has(Comma)
                            && !piece.has_words()
                            && inside.figure().is_some_and(|it| !it.is_bare())))
                || (self.atoms.opens_like(pattern!("x <Rounds>"))
                    && !piece.has_work()
                    && piece.mentions.is_empty()
                    && (inside.has(Comma) || inside.has(Plus) && !piece.has_words()));
        let holds_work = inside.has(Number) || inside.has(Plus);
        match is_counted && holds_work && piece.group.is_none() && start.peek() != OpenBrace {
            true => piece.group = Some(inside),
            false => piece.asides.push(self.atoms.since(start)),
        }
    }

    /// Whether a word of `kind` comes next that no name has, and so opens a remark.
    fn opens_a_tail(&self, kind: Kind) -> bool {
        let is_stray = kind.is_a_unit() && self.atoms.written().len() > 2;
        let is_late = kind == Verb
            && !self.piece.mentions.is_empty()
            && (self.piece.has_words()
                || self.atoms.opens_like(pattern!("build|find %"))
                || self.atoms.previous() == And)
            || kind == Level && self.piece.has_words();
        let is_a_partner_drill = kind == Team
            && self.piece.has_work()
            && !self.piece.has_words()
            && self
                .page
                .movements(self.atoms.skipping(1).take_until(|it| !it.peek().is_in_a_name()))
                .next()
                .is_some();
        if is_a_partner_drill {
            return false;
        }
        kind.shapes_a_run()
            || is_stray
            || is_late
            || matches!(
                kind,
                Talk | Condition
                    | Team
                    | Score
                    | Every
                    | Rounds
                    | Sets
                    | Times
                    | Between
                    | After
                    | Each
                    | Men
                    | Women
            )
            || (self.piece.is_a_rest() && kind.is_word())
    }

    pub fn follows_a_run(&self) -> bool {
        self.piece.runs.last().is_some_and(|it| it.span().touches(self.atoms.span()))
    }

    fn word(&mut self) {
        let run = self.piece.runs.pop_if(|it| it.span().touches(self.atoms.span()));
        let word = self.atoms.take(1);
        self.piece
            .runs
            .push(run.map_or(word, |run| self.atoms.of(run.span().through(word.span()))));
    }

    /// Ends the piece, and chooses its name: the first run that names a movement, or else the first.
    fn cut(&mut self, joint: Kind) {
        let next = Piece::new(self.piece.sentence, Some(joint));
        if self.piece.is_empty() {
            self.piece.joint =
                self.piece.joint.filter(|&it| it == Then || it == Plus).or(next.joint);
            return;
        }
        let mut piece = mem::replace(&mut self.piece, next);
        for mut run in mem::take(&mut piece.runs) {
            run.skip_while(|it| it.is_small() && it != In || it.is_punctuation());
            run.eat_like(pattern!("in ![ and ]"));
            let run = run.trimmed(|it| it.is_small() && it != Small || it.is_punctuation());
            if run.is_done()
                || run.kinds().all(Kind::is_small)
                || (run.kinds().eq([Weight(LoadUnit::Bodyweight)])
                    && run.source().len() == 2
                    && piece.mentions.first().is_some_and(|it| it.tie == Some(X)))
            {
                continue;
            }
            let name = self.page.glossary.expand(run.name());
            let known = self.page.glossary.describe(&name);
            let is_first = piece.name_span.range().is_empty();
            let earlier = run.of(Span::new(piece.name_span.range()));
            let is_a_share = !piece.has_work()
                && matches!(run.previous(), Of | RepMax)
                && piece.mentions.iter().any(|it| it.written.source().ends_with('%'));
            if is_a_share {
                piece.asides.push(run);
            } else if is_first {
                (piece.name, piece.name_span, piece.known) = (name, run.span(), known);
            } else if !piece.known.is_known()
                && earlier.kinds().all(|it| matches!(it, Manner | Alternating))
            {
                text::append(&mut piece.name, " ", &name);
                (piece.name_span, piece.known) = (run.span(), known);
            } else if !piece.known.is_known()
                && known.is_known()
                && !earlier.has(Section)
                && piece.preface.is_none()
                && piece
                    .mentions
                    .iter()
                    .any(|it| it.written.span().precedes(run.span()) && it.is_work())
            {
                piece.preface = Some(earlier);
                (piece.name, piece.name_span, piece.known) = (name, run.span(), known);
            } else {
                piece.asides.push(run);
            }
        }
        if piece.name.is_empty() {
            piece.known.is_only_an_effort = true;
        }
        for mention in piece
            .mentions
            .iter_mut()
            .filter(|it| matches!(it.figure, Figure::Quantity(Value::Pair { .. }, Unit::None)))
        {
            mention.leads = false;
        }
        let name = piece.name_span;
        for mention in piece.mentions.iter_mut().filter(|_| !name.range().is_empty()) {
            // The inches of `24" box` are no seconds.
            let is_a_size = piece.known.named_equipment.is_some()
                && !piece.known.is_known()
                && matches!(mention.figure, Figure::Quantity(_, Unit::DoublePrime));
            mention.leads = mention.written.span().precedes(name) && !is_a_size;
        }
        self.done.push(piece);
    }
}
