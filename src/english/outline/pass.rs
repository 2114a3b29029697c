//! Gives each line its role, by what it says and by the lines around it.

use alloc::vec::Vec;

use super::context::Above;
use super::doubts::Case;
use super::state::{Cause, Outline, Section, Takes};
use crate::english::ledger::{Claim, Ledger};
use crate::english::line::roles::{Evidence, Role, Sign};
use crate::english::line::{Content, Heading, Item, Line, Reading, is_a_stroke, prose};
use crate::english::page::{Atoms, Bullet, Layout};
use crate::english::phrasing::{CLAUSES, Reach};
use crate::english::phrasing::{Clause, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, Exercise, Node};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Conversion, Millis};

/// A workout has no more lines that say how to score it.
const MOST_SCORE_LINES: usize = 4;

/// The sections of `lines`, and the conversions that they spell out.
pub fn outline(ledger: &mut Ledger<'_>, lines: &[Line]) -> (Vec<Section>, Vec<Conversion>) {
    let mut outline = Outline {
        ledger,
        done: Vec::new(),
        section: Section::default(),
        frames: Vec::new(),
        workout: 0,
        linked: 0,
        subject: Vec::new(),
        is_subject_used: false,
        marks: Vec::new(),
        mode: None,
        window: (Millis::ZERO, 0),
        conversions: Vec::new(),
        layout: Layout::default(),
        ahead: &[],
        shares_row: false,
        indent_above: 0,
        is_for_one_step: false,
        has_level: false,
        keeps_loads: false,
        pending: None,
        scores: Vec::new(),
    };
    let mut above = Above::default();
    for (index, line) in lines.iter().enumerate() {
        (outline.ahead, outline.shares_row) = (&lines[index + 1..], line.shares_row);
        // A blank line above a note or a label stands before the work below them too.
        outline.layout =
            Layout { after_gap: line.layout.after_gap || above.has_gap, ..line.layout };
        let role = outline.line(line, line.content.clone(), above);
        if role == Role::Work {
            outline.indent_above = line.layout.indent;
        }
        let is_prose = role == Role::Note && line.reading().is_some();
        above = Above {
            has_gap: outline.layout.after_gap && role != Role::Work,
            is_prose,
            bullet: line.layout.bullet,
            is_a_name: role == Role::Work && line.is_a_bare_name(),
            is_work: role == Role::Work,
        };
    }
    outline.end_section();
    (outline.done, outline.conversions)
}

impl Outline<'_, '_> {
    fn line(&mut self, line: &Line, content: Content, above: Above) -> Role {
        let (span, page) = (line.span, self.ledger.page);
        if !line.shares_row && !matches!(content, Content::Note(_) | Content::Bracketed) {
            self.begin_row(line);
        }
        match content {
            Content::Day => self.ledger.note(span),
            Content::Heading(heading) => self.heading(heading, span),
            Content::Version(version) => {
                self.is_for_one_step = version.is_for_one_step;
                self.has_level |= version.level.is_some();
                self.keeps_loads =
                    !self.has_level && version.division == Some(crate::program::Division::Men);
                self.ledger.claim(span, Claim::Field);
                self.mode = None;
            }
            Content::Note(kind) => self.prose(span, kind),
            Content::Bracketed => self.bracketed(span),
            Content::TooLong => self.ledger.set_aside(span, Problem::LongLine),
            Content::Conversion(conversion) => {
                self.ledger.claim(span, Claim::Field);
                self.conversions.push(conversion);
            }
            _ if self.mode == Some(Says::Optional) => self.ledger.note(span),
            Content::Mark(mark) => self.mark(mark),
            Content::Or if self.is_marked(Says::Or) => self.ledger.note(span),
            Content::Or => self.marks.push(Clause { says: Says::Or, value: 0, span }),
            Content::Score => {
                self.ledger.note(span);
                match prose::doubt_of_a_score(page.read(span)) {
                    Some(problem) => self.ledger.report(span, problem),
                    None if self.scores.len() == MOST_SCORE_LINES => {
                        self.ledger.report(span, Problem::ScoreLine)
                    }
                    None => self.scores.push(span),
                }
            }
            Content::Rule(_) if self.mode.is_some() && !self.mode_ends(line) => {
                self.prose(span, self.mode)
            }
            Content::Rule(clauses) => self.rule(clauses, span),
            Content::Open(reading) => return self.open_line(line, *reading, above),
        }
        Role::Note
    }

    /// Ends what lasts no longer than the row above.
    fn begin_row(&mut self, line: &Line) {
        while self.frames.last().is_some_and(|it| it.takes == Takes::Row) {
            self.close(Cause::Other);
        }
        let is_dedented = self.section.indent.is_some_and(|it| line.layout.indent <= it);
        if is_dedented {
            self.end_section();
        }
        self.marks.retain(|it| {
            !matches!(it.says, Says::Pair | Says::ForRounds | Says::Letter)
                && !(matches!(it.says, Says::BuyIn | Says::CashOut)
                    && it.value > 0
                    && (it.value > 1 || line.layout.after_gap))
        });
        if self.mode == Some(Says::Optional)
            && line.layout.after_gap
            && !self.is_marked(Says::Optional)
        {
            self.mode = None;
        }
        self.marks.retain(|it| it.says != Says::Optional);
    }

    /// Whether `line` is work again, below advice.
    fn mode_ends(&mut self, line: &Line) -> bool {
        let has_no_work = self.done.is_empty()
            && self.trail().all(Block::is_empty)
            && self.section.root.body.len() <= self.frames.len();
        let is_work = line.header().is_some() && (self.mode != Some(Says::Scaling))
            || (has_no_work && line.has_work());
        let is_clean = line.reading().is_some_and(|it| {
            it.doubts.is_empty() && it.notes.is_empty() && !it.evidence.has(Sign::Long)
        });
        self.mode
            .take_if(|_| is_work && is_clean && (line.layout.after_gap || has_no_work))
            .is_some()
    }

    pub fn prose(&mut self, span: Span, kind: Option<Says>) {
        self.ledger.note(span);
        let page = self.ledger.page;
        // Sets whose time is posted are a race.
        let is_timed = page.read(span).opens_like(pattern!("post time"));
        if let Some(sets) = self
            .section
            .root
            .body
            .last_mut()
            .and_then(Node::block_mut)
            .filter(|it| is_timed && it.steps().is_some_and(|it| it.len() > 1))
        {
            sets.is_sets = false;
        }
        // So are intervals.
        let words = page.read(span);
        let records_times = words.opens_like(pattern!("post"))
            && words.has_like(pattern!("time|times"))
            && !words.has_like(pattern!("load|reps|rounds|calories"));
        if let Some(intervals) =
            self.section.root.body.last_mut().and_then(Node::block_mut).filter(|it| {
                records_times
                    && it.has_intervals()
                    && !it.header.has_any(&[Says::DeathBy, Says::Alternating])
                    && !it.header.has_any(tree::GOALS)
                    && it.steps().is_some_and(|it| {
                        it.iter()
                            .all(|it| it.has_work() && !it.is_max && it.movement.timer.is_none())
                    })
            })
        {
            intervals.header.add(Says::ForTime, 0, span);
        }
        let kind = if self.mode == Some(Says::Optional) { self.mode } else { kind.or(self.mode) };
        let doubt = prose::doubt(page, page.read(span), kind).or_else(|| {
            self.doubt_of_prose(span, kind).filter(|_| {
                matches!(kind, None | Some(Says::Advice))
                    || kind == Some(Says::Aim) && page.read(span).has_like(pattern!("load"))
            })
        });
        self.ledger.problems.extend(doubt.map(|it| span.holding(it)));
    }

    /// The doubt that the prose at `span` gives a load or a step which the workout above lacks.
    fn doubt_of_prose(&mut self, span: Span, kind: Option<Says>) -> Option<Problem> {
        let page = self.ledger.page;
        let (words, steps) = (page.read(span), self.latest_steps());
        let is_a_load = |it: &Figure| {
            matches!(it.first(), Figure::Quantity(_, Unit::Load(_)))
                || kind == Some(Says::Aim) && !it.is_bare()
        };
        let is_new_work = |it: Atoms<'_>| {
            let name = it.skipping(1).take_until(|it| !it.peek().is_in_a_name());
            let known = page
                .movements(name)
                .next()
                .filter(|known| known.is_exact && it.figure().is_some_and(|it| !is_a_load(it)));
            known.is_some_and(|known| steps.iter().all(|it| it.known.family() != known.family()))
        };
        let lacks_a_load =
            steps.iter().any(|it| it.known.takes_a_load() && it.movement.load.is_none())
                && words.figures().any(is_a_load);
        let counts_rounds = |mut it: Atoms<'_>| {
            it.opens_like(pattern!("<Times> x ![ <Aside> ]"))
                || CLAUSES.take(&mut it).is_some_and(|it| {
                    it.0.iter().any(|it| {
                        it.value > 1 && it.says.reach() == Reach::Loop && it.says != Says::Heavy
                            || matches!(it.says, Says::Amrap | Says::Emom)
                    })
                })
        };
        let lacks_a_loop = words.places().any(counts_rounds)
            && self.trail().all(|it| !it.repeats())
            && self.next_lines().all(|it| {
                it.header().is_none_or(|it| !it.repeats())
                    && !it.is_nameless()
                    && it.reading().is_none_or(|it| it.only_step().is_some() || it.items.is_empty())
            })
            && (self.next_lines().any(Line::has_work)
                || !steps.is_empty()
                    && self.section.root.body.iter().rev().take(8).all(|it| it.step().is_some()));
        lacks_a_load
            .then_some(Problem::UnreadLoad)
            .or(lacks_a_loop.then_some(Problem::UnreadHeader))
            .or(words
                .places()
                .filter(|it| it.peek() == Kind::Number)
                .any(is_new_work)
                .then_some(Problem::Prose))
    }

    /// Keeps a line that is all in square brackets or braces as a note.
    fn bracketed(&mut self, span: Span) {
        let mut words = self.ledger.page.read(span);
        let is_square = words.peek() == Kind::OpenNote;
        let inside = if is_square { words.bracketed().unwrap_or(words) } else { words };
        self.ledger.note_as(span, inside.text());
        if is_square && prose::is_a_clause(inside) {
            self.ledger.report(span, Problem::NoteAsClause);
        }
    }

    fn open_line(&mut self, line: &Line, mut reading: Reading, above: Above) -> Role {
        let span = line.span;
        if line.is_a_change
            && !reading.evidence.is_prose()
            && line.header().is_none_or(|it| it.amounts.is_some())
        {
            self.change_for_version(reading, line);
            return Role::Work;
        }
        // `Then, complete:`
        if reading.items.iter().all(|it| matches!(it, Item::Then))
            && reading.is_clean()
            && !self.ledger.page.read(span).has(Kind::Number)
        {
            self.work(reading, false);
            self.ledger.note(span);
            return Role::Note;
        } else if self.mode.is_some() && !self.mode_ends(line) && !reading.is_a_rider() {
            self.advice(line, &reading);
            return Role::Note;
        } else if self.classic(&mut reading, span) {
            return Role::Work;
        }
        let evidence = self.with_context(line, &reading, above);
        let (role, _) = evidence.verdict();
        let case = Case { line, reading: &reading, evidence, above };
        if case.is_nearly_work() {
            self.ledger.report(span, Problem::UnknownName);
        }
        match role {
            Role::Work => {
                if self.is_guessed(case) {
                    self.ledger.report(span, Problem::GuessedStep);
                }
                let needs_work = self.needs_work(case);
                self.work(reading, needs_work);
            }
            Role::Heading => self.title(reading, evidence, span),
            Role::Note => {
                let before = self.ledger.problems.len();
                self.prose(span, None);
                let doubt =
                    self.doubt_of_a_note(case).filter(|_| self.ledger.problems.len() == before);
                self.ledger.problems.extend(doubt.map(|it| span.holding(it)));
            }
        }
        role
    }

    /// Keeps `line`, which stands under advice, as a note.
    fn advice(&mut self, line: &Line, reading: &Reading) {
        let is_a_step = (line.has_work() || line.header().is_some())
            && reading.doubts.is_empty()
            && line.span.range().len() < 8;
        match is_a_step {
            true => self.ledger.set_aside(line.span, Problem::UnderAdvice),
            false => self.prose(line.span, self.mode),
        }
    }

    /// Whether the text ends here though a rest or `Then` leads one to expect more.
    pub fn awaits_work(&self) -> bool {
        let is_led_to = self.is_marked(Says::Then)
            || self.frames.is_empty()
                && self.section.root.body.last().is_some_and(|it| {
                    it.step().is_some_and(|it| it.is_rest && it.timing.0.is_empty())
                });
        is_led_to && self.next_lines().next().is_none()
    }

    /// Takes `reading` as a heading: a title, the name of a section, or the lift of what follows.
    fn title(&mut self, reading: Reading, evidence: Evidence, span: Span) {
        let page = self.ledger.page;
        let subject = Vec::from_iter(reading.exercises().into_iter().cloned());
        let mut heading =
            Heading { label: page.read(span).unpunctuated().span(), ..Heading::default() };
        if let Some(lift) = subject.first().filter(|_| evidence.has(Sign::TimedLift)) {
            (heading.label, heading.planned, heading.is_firm) = (lift.name_span, lift.time(), true);
        }
        let is_first = self.done.is_empty()
            && self.section.heading.is_none()
            && self.section.root.body.is_empty();
        let is_marked = evidence.has(Sign::Hashed) && (self.layout.hashes > 1 || !is_first)
            || evidence.has(Sign::EndsInColon)
            || evidence.has(Sign::Bold) && !is_first;
        let is_lift = subject.first().is_some_and(|it| {
            (it.known.is_known() || evidence.has(Sign::AboveSets))
                && (!evidence.has(Sign::InQuotes) || it.known.is_exact)
        }) && !evidence.has(Sign::Dated)
            && (evidence.has(Sign::Movement) || !evidence.has(Sign::TitleWord))
            && (evidence.has(Sign::AboveSets)
                || subject[0].known.is_exact
                || !page.read(span).has(Kind::The));
        if self.awaits_steps() && !self.subject.is_empty() && is_lift {
            self.close(Cause::Other);
        }
        if heading.is_firm || (is_marked && !self.awaits_steps()) {
            self.heading(heading, span);
        } else {
            self.ledger.note(span);
            if self.awaits_work()
                || evidence.has(Sign::InLoop)
                    && !is_lift
                    && !self.awaits_steps()
                    && ![Sign::InQuotes, Sign::AboveHeader, Sign::Dated]
                        .into_iter()
                        .any(|it| evidence.has(it))
            {
                self.ledger.report(span, Problem::UnknownName);
            }
        }
        if evidence.has(Sign::Summary) {
            return;
        } else if evidence.has(Sign::TimedLift) {
            self.ledger.problems.extend(
                prose::doubt_of_a_title(page.read(span))
                    .or(page.read(span).has(Kind::Rule).then_some(Problem::Condition))
                    .filter(|_| subject.iter().all(Exercise::is_nameless))
                    .map(|it| span.holding(it)),
            );
        } else if !evidence.has(Sign::AboveSets) && !(is_lift && evidence.has(Sign::AboveHeader)) {
            let is_a_title = evidence.has(Sign::Dated)
                && !page.read(span).figures().any(|it| {
                    matches!(it, Figure::Window(..) | Figure::Quantity(_, Unit::Load(_)))
                })
                || is_first
                    && (evidence.has(Sign::TitleWord) || evidence.has(Sign::Hashed) && !is_lift);
            let is_unread = !evidence.has(Sign::Numbered)
                && !is_a_title
                && page.read(span).figures().any(|it| !it.is_bare() || evidence.has(Sign::Opening));
            let doubt = prose::doubt_of_a_title(page.read(span))
                .or(is_unread.then_some(Problem::HeadingAsHeader));
            self.ledger.problems.extend(doubt.map(|it| span.holding(it)));
        }
        if is_lift {
            self.ledger.problems.extend(
                reading
                    .doubts
                    .iter()
                    .filter(|it| it.value == Problem::StrayNumber && !evidence.has(Sign::Numbered)),
            );
            let untimed = |mut it: Exercise| {
                it.movement.timer = None;
                it.movement.reps.take_if(|_| evidence.has(Sign::Numbered));
                it
            };
            self.set_subject(
                subject
                    .into_iter()
                    .enumerate()
                    .take_while(|(index, it)| *index == 0 || it.link == tree::Link::Joined)
                    .map(|it| untimed(it.1))
                    .collect(),
            );
        }
    }

    pub fn set_subject(&mut self, subject: Vec<Exercise>) {
        (self.subject, self.is_subject_used) = (subject, false);
    }

    /// Takes `reading` as work. If it `needs_work`, a step that is given no amount gets a warning.
    pub fn work(&mut self, reading: Reading, needs_work: bool) {
        let Reading { mut items, doubts, notes, asides, .. } = reading;
        self.ledger.problems.extend(doubts);
        notes.into_iter().for_each(|it| self.ledger.note(it));
        asides.into_iter().for_each(|it| self.ledger.claim(it, Claim::Note));
        if self.is_a_line_of_loads(&items) {
            return self.loads(items);
        }
        self.open_slot(&items);
        // A stretch under a scored workout may be no part of it.
        let follows_scored_work = self.section.heading.is_none()
            && self
                .latest_steps()
                .first()
                .is_some_and(|it| it.known.is_plain && !it.is_paced() && !it.known.has_no_result());
        for item in &mut items {
            let steps = match item {
                Item::Node(node) => tree::exercises_mut(core::slice::from_mut(node)),
                Item::Header { block, .. } if !block.is_compact && !block.is_clocked() => {
                    tree::exercises_mut(&mut block.body)
                }
                _ => Vec::new(),
            };
            steps.into_iter().for_each(|it| {
                it.needs_work =
                    needs_work && (follows_scored_work || !it.known.has_no_result()) && !it.is_easy
            });
        }
        let count = items.len();
        for item in items {
            match item {
                Item::Then => {
                    self.mark(Clause { says: Says::Then, value: 0, span: Span::default() })
                }
                Item::Subject(name) => {
                    self.ledger.note(name.span);
                    self.set_subject(Vec::from([*name]));
                }
                Item::Node(node) => self.node(node, count == 1),
                Item::Header { block, stays_open } => self.header(block, stays_open),
            }
            self.layout.after_gap = false;
        }
    }

    /// Opens a block for the line of `items`, if it is a numbered or dashed group of intervals.
    fn open_slot(&mut self, items: &[Item]) {
        let (layout, is_lettered) = (self.layout, self.is_marked(Says::Letter));
        let Some((frame, Some(Item::Node(first)))) =
            self.frames.last().copied().zip(Some(items.first()))
        else {
            return;
        };
        let is_dashed = layout.bullet == Bullet::Dash && layout.indent > frame.indent;
        let is_timed = first.step().is_some_and(|it| !it.timing.0.is_empty());
        if (is_dashed || is_lettered || layout.bullet == Bullet::Numbered)
            && !is_timed
            && self.top().has_intervals()
            && (!layout.after_gap || frame.is_spaced || is_dashed)
        {
            let says = if is_dashed { Says::Dashed } else { Says::Numbered };
            self.push_open(
                Block::of(
                    says,
                    0,
                    Vec::new(),
                    Span::new(first.span().range().start..first.span().range().start),
                ),
                Takes::Row,
            );
        }
    }
}
