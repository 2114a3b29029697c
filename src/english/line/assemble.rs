//! Puts the pieces of one sentence together: its header, its steps, and the rests of its repeats.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::compact_header::compact_header;
use super::complexes::complete_complexes;
use super::draft::Draft;
use super::model::{Item, Reading};
use super::roles::Sign;
use super::{gather, names, piece, scanner, signs};
use crate::catalogue;
use crate::english::page::{Atom, Atoms, Page};
use crate::english::phrasing::{Clauses, Reach, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, COUNTS, Exercise, Node};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::reading::Mistake;

/// Brackets that repeat their steps nest no deeper.
const DEEPEST_GROUP: usize = 4;

/// What `sentence` says if it is work. It may be indented, and with `has_children` so are the lines below.
pub fn read(
    page: &Page<'_>,
    mut sentence: Atoms<'_>,
    is_indented: bool,
    has_children: bool,
) -> Reading {
    let (whole, mut reading) = (sentence, Reading::default());
    let header = compact_header(&mut sentence, has_children);
    let is_labelled = has_children && header.is_some() && !sentence.has(Comma);
    let mut assembly = Assembly {
        page,
        reading: &mut reading,
        items: Vec::new(),
        header,
        nodes: Vec::new(),
        stays_open: true,
        depth: 0,
        is_indented,
    };
    if !(is_labelled && assembly.label(sentence)) {
        assembly.sentence(sentence);
    }
    reading.items = assembly.finish();
    signs::weigh(whole, &mut reading);
    let is_compact =
        matches!(reading.items.first(), Some(Item::Header { block, .. }) if block.is_compact);
    reading.evidence.add_all(&[(Sign::Quoted, is_compact && has_children)]);
    reading
}

pub struct Assembly<'a> {
    pub page: &'a Page<'a>,
    pub reading: &'a mut Reading,
    pub items: Vec<Item>,
    /// The header of the steps that are being gathered, and those steps.
    pub header: Option<Block>,
    pub nodes: Vec<Node>,
    pub stays_open: bool,
    pub depth: usize,
    pub is_indented: bool,
}

impl Assembly<'_> {
    /// Takes the words that follow a compact header over indented lines as its name: `(4) Warmup`.
    fn label(&mut self, words: Atoms<'_>) -> bool {
        let mut words = words.trimmed(|it| it == Comment).unpunctuated();
        // The time of `(40) :30 Warm-up` is that of each round.
        let time = words
            .figure()
            .and_then(Figure::time)
            .filter(|_| words.rest().len() > 1 && words.written().contains(':'));
        let time = time.map(|it| (it.as_millis(), words.take(1).span()));
        let pieces = scanner::pieces(self.page, words);
        let is_a_label = pieces.iter().any(|it| !it.name.is_empty())
            && !pieces
                .iter()
                .any(|it| it.clauses.reaches(Reach::Loop) || it.clauses.reaches(Reach::Workout));
        let Some(header) = self.header.as_mut().filter(|_| is_a_label) else { return false };
        if pieces[0].has_work() && pieces[0].known.is_plain && words.peek() == Number {
            self.reading.doubts.push(words.span().holding(Problem::StepAsLabel));
        }
        if let Some(((time, span), count)) = time.zip(header.count()) {
            *header = Block {
                is_compact: true,
                ..Block::of(Says::Rounds, count, Vec::new(), header.span)
            };
            header.header.add(Says::Total, time, span);
        }
        (header.label, header.span) = (Some(words.text()), header.span.through(words.span()));
        true
    }

    pub fn sentence(&mut self, sentence: Atoms<'_>) {
        let pieces = gather::gather(self.page, scanner::pieces(self.page, sentence));
        let named = pieces.iter().filter(|it| !it.name.is_empty()).count();
        // A bar that closes the line is that of a table.
        let is_a_row = !self.is_indented && self.header.is_none() && sentence.last() == Pipe;
        let is_a_list = is_a_row || self.are_steps_in_turn(&pieces);
        for mut piece in pieces {
            let is_easy = (piece.has_work() || piece.joint == Some(With)) && piece.is_easy();
            if piece.preface.is_some() {
                self.reading.evidence.add(Sign::Preface);
            }
            let follows_a_step = self.nodes.iter().any(|it| !it.is_rest());
            self.reading.doubts.extend(names::doubts(&piece, follows_a_step, named));
            let before =
                Span::new(piece.span.range().start.saturating_sub(1)..piece.span.range().start);
            match piece.joint {
                Some(Slash)
                    if named == 2
                        && !piece.name.is_empty()
                        && !is_easy
                        && self.header.is_none() =>
                {
                    self.doubt(before, Problem::Slash)
                }
                // The sets of `5 x 1+1` are of both numbers.
                Some(Plus)
                    if piece.name.is_empty()
                        && piece.words().is_glued()
                        && named < 2
                        && self.depth == 0
                        && sentence.has(X)
                        && self.page.atoms[before.range().start].is_glued =>
                {
                    self.doubt(piece.span, Problem::Scope)
                }
                Some(Slash | Comma) if self.is_one_more_time(&piece) => {
                    self.doubt(piece.span, Problem::TimeList)
                }
                // The first time of `3 x 1:00/:45 plank` is run as a step with no name.
                Some(Slash) if piece.has_work() && !is_easy => {
                    let step = tree::latest(&self.nodes).first().copied();
                    let time = step.filter(|it| it.is_nameless() && it.movement.timer.is_some());
                    if let Some(span) = time.map(|it| it.span) {
                        self.doubt(span, Problem::LoneTime);
                    }
                }
                Some(Pipe) if is_a_list => {
                    piece.joint = Some(Comma);
                    if self.header.is_none() && self.nodes.len() == 1 {
                        self.doubt(before, Problem::Bar);
                    }
                }
                _ => {}
            }
            let mut draft = Draft::new(self.page, piece, self.reading);
            draft.exercise.iter_mut().for_each(|it| it.is_easy |= is_easy);
            self.add(draft);
        }
        if sentence.unpunctuated().trimmed(|it| it == Ellipsis).last() == Then {
            self.then();
        }
    }

    /// Whether the bars among `pieces` part steps, and not the options of a choice.
    fn are_steps_in_turn(&self, pieces: &[piece::Piece<'_>]) -> bool {
        // A row whose labels are parted by bars has no other use for them.
        let follows_a_bar = pieces.first().is_some_and(|it| {
            self.page.atoms[..it.sentence.at()]
                .iter()
                .rev()
                .take(64)
                .take_while(|it| it.kind != LineEnd)
                .any(|it| it.kind == Pipe)
        });
        let is_english = self.header.is_none()
            && (follows_a_bar || pieces.first().is_some_and(|it| it.clauses.reaches(Reach::Loop)));
        let steps = || pieces.iter().filter(|it| !it.name.is_empty());
        let is_quoted = steps().any(|it| it.sentence.of(it.name_span).peek() == Literal);
        let are_unlike = !self.is_indented
            && self.header.is_none()
            && steps().count() > 2
            && steps().zip(steps().skip(1)).all(|(a, b)| a.name != b.name)
            && steps().all(|it| it.has_work())
            && !steps().all(|it| it.known.is_endurance());
        is_english
            || (are_unlike && !is_quoted && pieces.iter().skip(1).all(|it| it.joint == Some(Pipe)))
    }

    /// Whether `piece` is only a time that follows a rest or a send-off: `on 1:40, 1:35`.
    fn is_one_more_time(&self, piece: &piece::Piece<'_>) -> bool {
        let is_a_time = |it: &Atom| it.figure().is_some_and(|it| it.time().is_some());
        let has_a_pause = |it: &Node| {
            it.is_rest()
                || it.block().is_some_and(|it| {
                    it.has_intervals() || it.body.last().is_some_and(Node::is_rest)
                })
        };
        matches!(piece.words().rest(), [only] if is_a_time(only))
            && matches!(&self.page.atoms[..piece.span.range().start], [.., before, _]
                if is_a_time(before))
            && self.nodes.last().is_some_and(has_a_pause)
    }

    pub fn doubt(&mut self, span: Span, problem: Problem) {
        self.reading.doubts.push(span.holding(problem));
    }

    pub fn then(&mut self) {
        self.flush();
        self.items.push(Item::Then);
    }

    pub fn add(&mut self, draft: Draft<'_>) {
        let Draft { joint, span, exercise, options, rest, header, is_led, is_sets, group } = draft;
        if joint == Some(Then) {
            self.then();
        }
        let mut block = Block { is_sets, ..Block::new(header, Vec::new(), span) };
        // `3 sets of 4 x 300m`
        if block.header.has(Says::Times)
            && self.header.is_none()
            && self.nodes.is_empty()
            && (exercise.is_some() || group.is_some() || block.header.has(Says::Work))
            && let Some(outer) = block.header.remove(&[Says::Sets, Says::Rounds])
        {
            self.header = Some(Clauses(vec![outer]).into());
            if block.header.has(Says::Work) {
                self.flush();
            }
        }
        let is_above_a_list = self.page.atoms[span.range().end].kind == Colon
            && self.page.atoms[span.range().end + 1].kind == LineEnd;
        let has_header = !block.header.0.is_empty();
        if joint == Some(Or) && has_header {
            self.doubt(span, Problem::Alternative);
        }
        let is_only_counted = block
            .header
            .0
            .iter()
            .all(|it| COUNTS.contains(&it.says) || matches!(it.says, Says::Total | Says::Cap))
            || exercise.as_ref().is_some_and(|it| it.movement.distance.is_some() && is_sets);
        match (exercise, group) {
            (exercise, Some(group)) if self.depth < DEEPEST_GROUP => {
                self.group(block, exercise, group)
            }
            (_, Some(group)) => self.doubt(group.span(), Mistake::TooDeep.into()),
            (None, _) if has_header => self.add_header(block, joint),
            (None, _) => {}
            (Some(amounts), _)
                if amounts.is_nameless()
                    && self.is_for_a_header(&amounts, &block, is_only_counted, joint) =>
            {
                // `(21-15-9) 9:00`
                match amounts.time().filter(|_| {
                    amounts.movement.is_only_timed()
                        && self.header.as_ref().is_some_and(|it| it.is_compact)
                }) {
                    Some(time) => block.header.add(Says::Total, time.as_millis(), amounts.span),
                    None => block.amounts = Some(Box::new(amounts)),
                }
                self.add_header(block, joint);
            }
            (Some(name), _)
                if has_header
                    && !name.has_work()
                    && !block.header.has(Says::Heavy)
                    && joint != Some(Plus)
                    && (!is_led || is_above_a_list || name.says_only_how()) =>
            {
                if name.movement.load.is_some() && !name.known.is_known() {
                    block.amounts = Some(Box::new(name.clone()));
                }
                self.add_subject(name, &block);
                self.add_header(block, joint);
            }
            (Some(exercise), _) => self.add_step(exercise, options, block, joint, is_led),
        }
        if let Some(rest) = rest {
            self.add_rest(rest);
        }
    }

    /// Whether `amounts`, which have no name, are those of a header and no step.
    fn is_for_a_header(
        &self,
        amounts: &Exercise,
        own: &Block,
        is_only_counted: bool,
        joint: Option<Kind>,
    ) -> bool {
        let is_a_ladder =
            amounts.is_a_ladder() && amounts.movement.reps.is_some() && self.nodes.is_empty();
        match own.header.0.is_empty() {
            true if self.header.as_ref().is_some_and(|it| it.is_compact) => {
                self.nodes.is_empty()
                    && joint.is_none()
                    && amounts
                        .movement
                        .timer
                        .is_none_or(|_| self.header.as_ref().is_some_and(|it| it.strict.is_none()))
                    && !amounts.is_easy
            }
            true => {
                is_a_ladder
                    || (self.header.is_some() && self.nodes.is_empty() && !amounts.has_work())
            }
            false => {
                is_a_ladder
                    || !(is_only_counted
                        && amounts.has_work()
                        && own.header.has_any(COUNTS)
                        && own.is_sets)
            }
        }
    }

    /// Takes the `name` before a header: the lift of `Deadlift EMOM 10`, or a title.
    fn add_subject(&mut self, name: Exercise, header: &Block) {
        if name.known.is_known() {
            if !self.nodes.is_empty() {
                self.doubt(name.span, Problem::Scope);
            }
            self.flush();
            return self.items.push(Item::Subject(Box::new(name)));
        }
        if header
            .header
            .0
            .iter()
            .any(|it| name.name_span.touches(it.span) && it.says == Says::Rounds)
        {
            self.doubt(name.span, Problem::GuessedHeader);
        }
        self.reading.notes.push(name.name_span);
    }

    pub fn add_header(&mut self, mut block: Block, joint: Option<Kind>) {
        let is_for_next = self.page.atoms[block.span.range().end].kind == Colon;
        match (self.nodes.last_mut(), &mut self.header) {
            (Some(_), _) if is_for_next => self.flush(),
            (Some(_), Some(own)) if own.header.has_any(AMRAPS) && block.header.has_any(AMRAPS) => {
                self.flush_before(&block)
            }
            (Some(Node::Block(last)), None)
                if !(last.header.has_any(COUNTS) && block.header.has_any(COUNTS)) =>
            {
                return last.absorb(block);
            }
            (Some(_), Some(own)) if own.header.has_any(COUNTS) && block.header.has_any(COUNTS) => {
                self.flush()
            }
            (None, Some(own))
                if own.count().is_some()
                    && block.count().is_some()
                    && joint.is_some()
                    && !own.is_compact =>
            {
                self.flush()
            }
            _ => {}
        }
        self.stays_open = self.nodes.is_empty();
        block.is_sets &= self.header.is_none();
        match &mut self.header {
            Some(own) => own.absorb(block),
            None => self.header = Some(block),
        }
    }

    /// Like `flush`, before the header `next`. A rest between two AMRAPs is in neither.
    pub fn flush_before(&mut self, next: &Block) {
        let are_amraps =
            self.header.iter().chain([next]).filter(|it| it.header.has_any(AMRAPS)).count() == 2;
        let mut rest = self.nodes.pop_if(|it| are_amraps && it.is_rest());
        if let Some(Node::Step(rest)) = &mut rest {
            rest.timing.0.clear();
        }
        self.flush();
        self.items.extend(rest.map(Item::Node));
    }

    /// Ends the steps that are being gathered.
    pub fn flush(&mut self) {
        let mut nodes = mem::take(&mut self.nodes);
        if !self.header.as_ref().is_some_and(|it| it.is_compact) {
            complete_complexes(&mut nodes, false);
        }
        let Some(mut block) = self.header.take() else {
            return self.items.extend(nodes.into_iter().map(Item::Node));
        };
        block.body.append(&mut nodes);
        block.is_sets &= block.only_step().is_some() || block.is_empty();
        let stays_open = block.is_empty() || (self.stays_open && !block.is_sets);
        self.items.push(Item::Header { block, stays_open });
        self.stays_open = true;
    }

    pub fn finish(mut self) -> Vec<Item> {
        self.flush();
        self.items
    }
}

impl Exercise {
    /// Whether its name only says how something is done: `unbroken`, `steady`.
    fn says_only_how(&self) -> bool {
        !self.known.is_known() && catalogue::says_nothing(&self.movement.name) && !self.is_literal
    }
}

impl Block {
    /// Adds the header of `other` to its own.
    pub fn absorb(&mut self, mut other: Self) {
        self.header.0.append(&mut other.header.0);
        self.body.append(&mut other.body);
        self.span = self.span.through(other.span);
        match (&mut self.amounts, other.amounts) {
            // Amounts that do not fit stay unclaimed, and so get a warning.
            (Some(own), Some(more)) => {
                own.span = if own.inherit(&more) { own.span.through(more.span) } else { own.span }
            }
            (own, more) => *own = own.take().or(more),
        }
    }
}

impl From<Clauses> for Block {
    fn from(header: Clauses) -> Self {
        let span = header.0.first().map(|it| it.span).unwrap_or_default();
        Self::new(header, Vec::new(), span)
    }
}
