//! Spells out a named workout, such as `Fran` alone or `3 rounds of Cindy`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::state::Outline;
use crate::catalogue::{self, benchmarks};
use crate::compact;
use crate::english::ledger::Claim;
use crate::english::line::roles::Sign;
use crate::english::line::{Content, Item, Line, Reading};
use crate::english::phrasing::{Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, Exercise, Node};
use crate::lex::span::Span;
use crate::program::{Loop, Movement, Repeat, Statement};

impl Outline<'_, '_> {
    /// Places `reading` if it is a classic to spell out, and says whether it was one.
    pub fn classic(&mut self, reading: &mut Reading, span: Span) -> bool {
        let subject = reading
            .items
            .iter()
            .find_map(|it| if let Item::Subject(name) = it { Some(&**name) } else { None });
        let [step] = reading.exercises().into_iter().chain(subject).collect::<Vec<_>>()[..] else {
            return false;
        };
        let words = self.ledger.page.read(step.name_span);
        let Some((name, script)) =
            benchmarks::benchmark(&step.movement.name).filter(|_| !step.is_literal)
        else {
            let is_changed = words.rest().len() == 2
                && step.movement.has_quantity()
                && benchmarks::benchmark(words.skipping(1).written()).is_some()
                && !step.known.is_known();
            reading.doubts.extend(is_changed.then(|| span.holding(Problem::Classic)));
            return false;
        };
        let is_bare = reading.items.len() == 1 && reading.only_step().is_some();
        // Most names stand right above their workout, which spares reading the classic.
        let is_above_a_header = self.next_row().and_then(Line::header).is_some();
        if is_bare && is_above_a_header && !step.has_work() && !self.is_led_to_work() {
            reading.evidence.add(Sign::InQuotes);
            return false;
        }
        let (step, Ok(parsed)) = (step.clone(), compact::read(script, None)) else { return false };
        let Some(Statement::Loop(looped)) = parsed.program.to_workout().statements.pop() else {
            return false;
        };
        let (has_rounds, mut whole) = (looped.repeat != Repeat::Rounds(1), block(looped, span));
        if is_bare && self.is_only_a_title(&whole, step.movement.reps.is_some()) {
            reading.evidence.add(Sign::InQuotes);
            return false;
        }
        let header = reading.items.iter_mut().find_map(|it| match it {
            Item::Header { block, .. } | Item::Node(Node::Block(block)) => Some(block),
            _ => None,
        });
        let is_counted = self.ledger.page.read(span).has_like(pattern!("x"))
            || self.ledger.page.read(span).figures().next().is_some()
                && step.name_span.range().start > step.span.range().start;
        let times = step.movement.reps.and_then(|it| it.resolve(None));
        let is_changed = step.movement.note.is_some()
            || (step.has_work() && times.is_none())
            || header.as_ref().is_some_and(|it| it.header.has(Says::Vest) && it.repeats());
        if is_changed || times.is_some() && (has_rounds || !is_counted) {
            reading.doubts.push(span.holding(Problem::Classic));
            reading.evidence.add(Sign::Quoted);
            return false;
        }
        for lift in
            tree::exercises_mut(&mut whole.body).into_iter().filter(|it| it.movement.load.is_some())
        {
            lift.movement.load = step.movement.load.or(lift.movement.load);
        }
        // Rounds of it are its own rounds, and sets of it are the whole.
        let is_one_round = |it: &Block| {
            it.header.has(Says::Rounds)
                || it.has_intervals()
                || it.header.has_any(AMRAPS)
                || it.header.has(Says::Times) && !has_rounds
                || it.header.has(Says::Sets) && !has_rounds
        };
        let is_a_round = header
            .as_ref()
            .map_or_else(|| self.open().last().is_some_and(is_one_round), |it| is_one_round(it))
            && whole.strict.as_ref().is_some_and(|it| !it.gives_work());
        whole.label = Some(name.into());
        let nodes = if is_a_round || times.is_some() {
            whole.body
        } else {
            Vec::from([Node::Block(whole)])
        };
        self.ledger.claim(step.span, Claim::Name);
        if self.is_at_the_start() && self.next_lines().all(|it| !it.has_work()) && is_bare {
            self.ledger.classic = Some(name.into());
        }
        match (header, times) {
            (Some(header), _) => {
                header.body.retain(Node::is_rest);
                header.body.splice(..0, nodes);
                header.is_sets = false;
                let header = core::mem::take(header);
                self.header(header, false);
            }
            (None, Some(times)) => self.spelled_out(Vec::from([Node::Block(Block::of(
                Says::Rounds,
                times,
                nodes,
                span,
            ))])),
            (None, None) => self.spelled_out(nodes),
        }
        true
    }

    fn spelled_out(&mut self, nodes: Vec<Node>) {
        if let Some(or) = self.prefixes.iter().find(|it| it.says == Says::Or) {
            self.ledger.set_aside(or.span, Problem::Alternative);
        }
        self.close_for_step(None, true);
        if self.frames.is_empty() {
            let is_whole = nodes.first().and_then(Node::block).is_some_and(|it| it.label.is_some());
            self.leave_warm_up(
                is_whole.then(|| Block::of(Says::ForTime, 0, Vec::new(), Span::default())).as_ref(),
            );
            self.continue_or_begin(true);
        }
        self.prefixes.retain(|it| !matches!(it.says, Says::Then | Says::Or));
        nodes.into_iter().for_each(|it| self.push(it));
    }

    fn is_led_to_work(&mut self) -> bool {
        self.has_prefix(Says::Then) || self.top().body.last().is_some_and(Node::is_rest)
    }

    /// Whether the name of a `classic` is only the title or the caption of work that is written out.
    fn is_only_a_title(&mut self, classic: &Block, is_counted: bool) -> bool {
        let own = tree::exercises(&classic.body);
        let is_its_own = |it: &&Exercise| {
            own.iter().any(|own| own.is_like(it) || it.known.family() == own.known.family())
        };
        let is_work = |it: &&Line| {
            matches!(it.content, Content::Heading(_) | Content::Prefix(_) | Content::Version(_))
                || it.has_work()
                || it.header().is_some()
        };
        let next = self.ahead.iter().take(24).find(is_work);
        let is_tied_below =
            next.is_some_and(|it| matches!(it.content, Content::Prefix(_)) || it.is_a_rest());
        let is_written_below = self
            .ahead
            .iter()
            .take(40)
            .flat_map(Line::exercises)
            .any(|it| it.known.is_known() && is_its_own(&it))
            || next.is_some_and(|it| {
                it.header().is_some() && !it.layout.after_gap
                    || self.done.is_empty()
                        && self.section.heading.is_none()
                        && self.section.root.body.is_empty()
                        && !is_tied_below
            });
        let is_in_work = self.awaits_steps() && !is_written_below || self.is_led_to_work();
        let is_written_above =
            self.latest_steps().iter().filter(|it| is_its_own(it)).count() >= own.len();
        !is_counted && !is_in_work && (is_written_below || is_written_above)
    }
}

/// The block of a strict loop, all of which stands for the text at `span`.
fn block(mut looped: Loop, span: Span) -> Block {
    let mut body = Vec::new();
    for statement in core::mem::take(&mut looped.body) {
        match statement {
            Statement::Loop(inner) => body.push(Node::Block(block(inner, span))),
            Statement::Rest(rest) => {
                let movement = Movement::default().with_timer(rest.timer);
                body.push(Exercise { movement, is_rest: true, span, ..Exercise::default() }.into());
            }
            Statement::Work(work) => body.extend(work.movements.into_iter().map(|movement| {
                Node::from(Exercise {
                    known: catalogue::describe(&movement.name),
                    movement,
                    span,
                    ..Exercise::default()
                })
            })),
        }
    }
    Block {
        strict: Some(Box::new(compact::Header::as_written(looped))),
        is_compact: true,
        body,
        span,
        ..Block::default()
    }
}
