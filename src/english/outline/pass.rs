//! Goes through the lines once, and takes each as work, a heading or a note by its content and its
//! neighbours.

use alloc::vec::Vec;

use super::context::Above;
use super::doubts::Case;
use super::state::{Cause, Outline, Section, Takes};
use crate::english::ledger::{Claim, Ledger};
use crate::english::line::roles::{Role, Sign};
use crate::english::line::{Content, Item, Line, Reading, prose};
use crate::english::page::{Bullet, Layout};
use crate::english::phrasing::pattern;
use crate::english::phrasing::{Clause, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, Block};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::{Conversion, Division, Millis};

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
        prefixes: Vec::new(),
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
                self.keeps_loads = !self.has_level && version.division == Some(Division::Men);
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
            Content::Prefix(prefix) => self.prefix(prefix),
            Content::Or if self.has_prefix(Says::Or) => self.ledger.note(span),
            Content::Or => self.prefixes.push(Clause { says: Says::Or, value: 0, span }),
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
            Content::Rule(clauses) if self.mode.is_some() && !self.mode_ends(line) => match clauses
                .has_any(&[Says::Grows, Says::Shrinks, Says::Again])
                && self.mode == Some(Says::Advice)
            {
                true => self.ledger.set_aside(span, Problem::UnderAdvice),
                false => self.prose(span, self.mode),
            },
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
        self.prefixes.retain(|it| {
            !matches!(it.says, Says::Pair | Says::ForRounds | Says::Letter)
                && !(matches!(it.says, Says::BuyIn | Says::CashOut)
                    && it.value > 0
                    && (it.value > 1 || line.layout.after_gap))
        });
        if self.mode == Some(Says::Optional)
            && line.layout.after_gap
            && !self.has_prefix(Says::Optional)
        {
            self.mode = None;
        }
        self.prefixes.retain(|it| it.says != Says::Optional);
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

    fn open_line(&mut self, line: &Line, mut reading: Reading, above: Above) -> Role {
        let span = line.span;
        if line.is_a_change
            && !reading.evidence.is_prose()
            && line
                .header()
                .is_none_or(|it| it.amounts.is_some() || it.is_empty() && line.shares_row)
        {
            self.change_for_version(reading, line);
            return Role::Work;
        }
        let words = self.ledger.page.read(span);
        if line.is_a_change
            && line.shares_row
            && reading.evidence.is_prose()
            && words.has(Kind::Number)
            && words.peek() != Kind::Open
        {
            self.ledger.set_aside(span, Problem::Level);
            return Role::Note;
        }
        // `Then, complete:`
        if reading.items.iter().all(|it| matches!(it, Item::Then))
            && reading.is_clean()
            && !words.has(Kind::Number)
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
                // `...up to 5 climbs` leaves out the rungs between.
                if words.opens_like(pattern!("... up|down? to")) {
                    self.ledger.report(span, Problem::Pattern);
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
        let is_led_to = self.has_prefix(Says::Then)
            || self.frames.is_empty()
                && self.section.root.body.last().is_some_and(|it| {
                    it.step().is_some_and(|it| it.is_rest && it.timing.0.is_empty())
                });
        is_led_to && self.next_lines().next().is_none()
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
                    self.prefix(Clause { says: Says::Then, value: 0, span: Span::default() })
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
        let (layout, is_lettered) = (self.layout, self.has_prefix(Says::Letter));
        let Some((frame, Some(Item::Node(first)))) =
            self.frames.last().copied().zip(Some(items.first()))
        else {
            return;
        };
        let is_dashed =
            layout.bullet == Bullet::Dash && layout.indent > frame.indent && !frame.is_an_item;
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
