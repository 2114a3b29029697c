//! Cuts a sentence into pieces, each with at most one name, and sorts the atoms of each.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use crate::catalogue::Description;
use crate::english::page::{Atom, Atoms, Page};
use crate::english::phrasing::{CLAUSES, Clauses, Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::lex::text;
use crate::program::{LengthUnit, Value};

/// A figure, and the small word or sign that ties it on.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub figure: &'a Figure,
    /// The figure with its tie.
    pub written: Atoms<'a>,
    /// A `Dash` is a minus sign.
    pub tie: Option<Kind>,
    /// Whether no name comes before it.
    pub leads: bool,
    /// Whether an `x` follows it, and then no figure.
    pub multiplies: bool,
    /// Whether it stands apart from the name, in brackets or after a comma.
    pub is_aside: bool,
}

pub struct Piece<'a> {
    /// The sentence that it is in.
    pub sentence: Atoms<'a>,
    /// The mark or word that parts it from the piece before. A plain space is an `Other`.
    pub joint: Option<Kind>,
    pub span: Span,
    pub name: String,
    pub name_span: Span,
    pub known: Description,
    pub mentions: Vec<Mention<'a>>,
    pub clauses: Clauses,
    /// How many of its clauses come before any name or amount.
    pub leading: usize,
    /// Words before its amount that are not its name.
    pub preface: Option<Atoms<'a>>,
    /// Other words that are not its name, and brackets.
    pub asides: Vec<Atoms<'a>>,
    /// What the brackets of `3 x (…)` hold.
    pub group: Option<Atoms<'a>>,
    /// The runs of words, until one is chosen as the name.
    pub runs: Vec<Atoms<'a>>,
}

impl Mention<'_> {
    /// Whether it is four digits that make a tempo, and no round distance.
    pub fn is_a_tempo(&self) -> bool {
        self.figure.count().is_some_and(|it| it > 1000 && it % 100 != 0)
            && crate::program::Targets::is_a_tempo(
                self.written.source().trim_start_matches('@').trim_start(),
            )
    }

    /// Whether it may say how much to do, as a load or a height cannot.
    pub fn is_work(&self) -> bool {
        match self.figure.first() {
            _ if matches!(self.tie, Some(At | Hash | Dash | To | On))
                || (self.is_aside && self.is_a_tempo()) =>
            {
                false
            }
            Figure::Quantity(value, Unit::None) => {
                self.leads || self.tie == Some(X) || !matches!(value, Value::Pair { .. })
            }
            Figure::Quantity(_, Unit::Length(unit)) => !unit.is_for_heights(),
            Figure::Quantity(_, Unit::DoublePrime) => self.leads,
            Figure::Quantity(_, Unit::Load(_)) | Figure::TwoWeights(..) | Figure::Plurals(_) => {
                false
            }
            figure => !matches!(figure, Figure::Tempo(_) | Figure::Ordinal(_) | Figure::Date),
        }
    }
}

impl<'a> Piece<'a> {
    fn new(sentence: Atoms<'a>, joint: Option<Kind>) -> Self {
        let (span, name_span, known, clauses) = Default::default();
        let (name, mentions, asides, runs) = Default::default();
        Self {
            sentence,
            joint,
            span,
            name,
            name_span,
            known,
            mentions,
            clauses,
            leading: 0,
            preface: None,
            asides,
            group: None,
            runs,
        }
    }

    /// All that it has.
    pub fn words(&self) -> Atoms<'a> {
        self.sentence.of(self.span)
    }

    pub fn has_work(&self) -> bool {
        self.mentions.iter().any(Mention::is_work)
            || self.clauses.has_any(&[Says::Max, Says::Heavy, Says::Reps])
    }

    /// Whether it is a rest, and not a step that has one.
    pub fn is_a_rest(&self) -> bool {
        self.clauses.has_any(&[Says::Rest, Says::Rests])
            && self.mentions.is_empty()
            && self.name.is_empty()
            && self.runs.is_empty()
    }

    fn is_empty(&self) -> bool {
        self.span.range().is_empty()
    }

    fn has_words(&self) -> bool {
        self.runs.iter().any(|run| !run.kinds().all(Kind::is_small))
    }
}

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

struct Scanner<'a, 'p> {
    page: &'p Page<'p>,
    atoms: Atoms<'a>,
    done: Vec<Piece<'a>>,
    piece: Piece<'a>,
}

impl<'a> Scanner<'a, '_> {
    /// Takes one part of a piece, or else gives the joint that ends it.
    fn part(&mut self) -> Option<Kind> {
        let start = self.atoms;
        // A ladder in brackets before a clock is for all the steps.
        let has_a_ladder = matches!(self.piece.asides[..], [only] if only.span() == self.piece.span && matches!(only.skipping(1).figure(), Some(Figure::List(_))));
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
            is_counted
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

    fn clauses(&mut self, mut clauses: Clauses, start: Atoms<'a>) -> Option<Kind> {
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

    /// The joint that comes next, which is `Other` if a new step begins with no mark.
    fn joint(&self) -> Option<Kind> {
        let (atoms, piece, kind) = (self.atoms, &self.piece, self.atoms.peek());
        let next = atoms.skipping(1 + usize::from(atoms.peek_at(1) == A));
        let is_work = |it: Atoms<'a>| {
            it.figure().is_some_and(|figure| self.mention_of(figure, it, None).is_work())
        };
        let is_whole = piece.has_work() || piece.clauses.reaches(Reach::Loop) || piece.is_a_rest();
        let ends = match kind {
            Comma => !self.awaits_its_name(next),
            Then | Pipe => true,
            Or => piece.is_empty() || piece.has_words() || piece.has_work(),
            // `1:00 squat + press`
            Plus if next.peek().is_in_a_name()
                && piece
                    .mentions
                    .first()
                    .is_some_and(|it| it.leads && it.figure.time().is_some())
                && piece.has_words()
                && next.figures().all(|it| !self.mention_of(it, next, None).is_work()) =>
            {
                false
            }
            // `60s+`
            Plus if atoms.is_glued()
                && atoms.previous() == Number
                && matches!(next.peek(), LineEnd | Comma | Close | At)
                || next.peek() == Open && !next.is_glued() && atoms.is_glued() =>
            {
                false
            }
            Plus => {
                (piece.is_empty() && self.done.is_empty())
                    || next.figure().is_none()
                    || is_work(next)
                    || (next.peek_at(1).is_in_a_name() && !next.is_glued())
            }
            // `12 - Pull-ups`
            Dash | Slash
                if next.peek().is_in_a_name()
                    && piece.runs.is_empty()
                    && piece.clauses.0.is_empty()
                    && matches!(&piece.mentions[..], [only] if matches!(only.figure, Figure::Quantity(_, Unit::None | Unit::Reps)) && only.tie.is_none()) =>
            {
                false
            }
            Dash | Dot if !atoms.is_glued_at(1) && self.parts_two_names() => return Some(Comma),
            Colon | Dash => {
                is_whole
                    && !(kind == Dash
                        && atoms.is_glued_at(1)
                        && (atoms.is_glued() || next.peek() == Number && !is_work(next)))
            }
            Slash => is_whole && (!atoms.is_tight() || next.peek() == Number),
            With => {
                piece.has_work()
                    && (is_work(next) || next.opens_like(pattern!("~easy? jog")))
                    && !self.is_a_clause(next)
                    && !self.is_a_clause(atoms)
            }
            And => {
                (next.peek() == Number || self.is_a_clause(next)) && !piece.is_empty()
                    || self.parts_two_movements()
                    || (piece.has_words()
                        && !self.follows_a_run()
                        && self
                            .page
                            .movements({ next }.take_until(|it| !it.peek().is_in_a_name()))
                            .any(|it| it.is_exact))
            }
            Number | At | X if piece.is_a_rest() => return Some(Other),
            // `Squat 60x5 80x3`
            Number
                if atoms.peek_at(1) == X
                    && atoms.is_glued_at(1)
                    && !atoms.is_glued()
                    && matches!(&piece.mentions[..], [load, reps, ..] if load.figure.least_count() > Some(20) && reps.tie == Some(X) && reps.written.span().touches(atoms.span())) =>
            {
                return Some(Other);
            }
            Number => {
                let is_named = atoms.peek_at(1).is_in_a_name()
                    && atoms.peek_at(1) != Limb
                    && !atoms.is_glued();
                let is_counted = atoms.figure().is_some_and(|it| {
                    !matches!(it, Figure::Quantity(_, Unit::Length(LengthUnit::Feet) | Unit::Prime))
                        && it.count().is_none_or(|it| it <= 100 || it % 50 == 0)
                });
                let follows_a_name =
                    !matches!(atoms.previous(), X | At | For | In | Of | To | On | With | Hash);
                return (is_named
                    && is_counted
                    && follows_a_name
                    && piece.has_work()
                    && is_work(atoms)
                    && piece.runs.iter().any(|it| {
                        self.page.movements(*it).any(|it| it.is_plain)
                            || it.source().ends_with(['s', 'S'])
                    }))
                .then_some(Other);
            }
            _ => false,
        };
        ends.then_some(kind)
    }

    /// Whether the name comes `next`, after a comma: `30 strict, weighted pull-ups`, `Max reps, dips`.
    fn awaits_its_name(&self, mut next: Atoms<'a>) -> bool {
        let (piece, words) = (&self.piece, next.take_until(|it| !it.peek().is_in_a_name()));
        match (&piece.runs[..], &piece.mentions[..]) {
            _ if words.is_done() => false,
            ([], []) => piece.clauses.has(Says::Max) && self.done.is_empty(),
            ([run], [count]) if self.follows_a_run() && count.figure.count().is_some() => {
                let is_an_adjective = run.rest().len() == 1
                    && run.written().ends_with("ed")
                    && self.page.movements(*run).next().is_none();
                run.kinds().all(|it| it == Manner) || is_an_adjective
            }
            _ => false,
        }
    }

    fn is_a_clause(&self, mut atoms: Atoms<'_>) -> bool {
        CLAUSES.take(&mut atoms).is_some()
    }

    /// Whether the `and` that comes next is that of `thrusters and pull-ups`, not of `clean and jerk`.
    fn parts_two_movements(&self) -> bool {
        let Some(&left) = self.piece.runs.last().filter(|it| {
            self.follows_a_run()
                && self.piece.runs.len() == 1
                && !it.opens_like(pattern!("practice"))
        }) else {
            return false;
        };
        let right = self.atoms.skipping(1).take_until(|it| !it.peek().is_in_a_name());
        let [Some(first), Some(second)] = [left, right].map(|it| self.page.movements(it).last())
        else {
            return false;
        };
        let is_one_lift = matches!(first.family(), Some("clean" | "curl"))
            && matches!(second.family(), Some("jerk" | "press"));
        !is_one_lift || left.source().ends_with(['s', 'S'])
    }

    /// Whether the mark that comes next stands between two movements that are named in full.
    fn parts_two_names(&self) -> bool {
        let right = self.atoms.skipping(1).take_until(|it| !it.peek().is_in_a_name());
        let exact = |words: Atoms<'_>| {
            Some(self.page.glossary.describe(&words.name())).filter(|it| it.is_exact)
        };
        let left = self.piece.runs.last().filter(|_| self.follows_a_run() && !right.is_done());
        left.and_then(|&it| exact(it))
            .and_then(|left| Some(left.family() != exact(right)?.family()))
            == Some(true)
    }

    fn mention_of(&self, figure: &'a Figure, written: Atoms<'a>, tie: Option<Kind>) -> Mention<'a> {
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

    fn follows_a_run(&self) -> bool {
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
                || (run.kinds().eq([Weight(crate::program::LoadUnit::Bodyweight)])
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
