//! Sentences that reshape the workout above them: stages, repeats, growing amounts and the like.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::state::{Cause, Frame, Outline, Takes};
use crate::catalogue::Description;
use crate::english::ledger::Claim;
use crate::english::line::Numbers;
use crate::english::phrasing::{Clause, Clauses, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, COUNTS, Exercise, GOALS, Node};
use crate::lex::figures::Unit;
use crate::lex::kind::Kind;
use crate::lex::reader::require;
use crate::lex::span::Span;
use crate::program::{Millis, Movement, Progression, Timer, Value};

impl Outline<'_, '_> {
    pub fn rule(&mut self, clauses: Clauses, span: Span) {
        let page = self.ledger.page;
        let named = Vec::from_iter(page.movements(page.read(span)));
        let first = *clauses
            .0
            .iter()
            .find(|it| !matches!(it.says, Says::Aside | Says::Several | Says::One))
            .unwrap_or(&clauses.0[0]);
        let (is_done, problem) = match first.says {
            Says::Stage | Says::Extra => (self.stage(&clauses, span), Problem::Stage),
            Says::Until if clauses.has(Says::Stage) => (self.stage(&clauses, span), Problem::Stage),
            Says::Until => return self.rest_until(Millis::from_millis(first.value), span),
            Says::Again => (self.again(first), Problem::Pattern),
            Says::Grows | Says::Shrinks | Says::FirstReps => {
                (self.grow(first, &named), Problem::Pattern)
            }
            Says::GoesOn => (self.go_on(span), Problem::Pattern),
            Says::InRound => {
                (self.except(first.value, clauses.get(Says::Instead), &named), Problem::Condition)
            }
            Says::Partition => (self.partition(&named, span), Problem::Condition),
            Says::Tiebreak => (self.tiebreak(&named), Problem::Condition),
            Says::Restated => (
                require(self.trail().any(|it| it.header.get(Says::Cap) == Some(first.value))),
                Problem::UnreadCap,
            ),
            Says::Work => (
                require(
                    clauses.get(Says::Work) == Some(20_000)
                        && clauses.get(Says::Off) == Some(10_000),
                ),
                Problem::UnreadHeader,
            ),
            Says::FromStart => (self.start_with_interrupt(), Problem::Interruption),
            Says::DeathBy => (self.death_by(span), Problem::UnreadHeader),
            Says::Remaining => {
                (require(self.trail().any(Block::has_intervals)), Problem::UnreadRest)
            }
            // `400m run = 2 laps` may be the step itself, unless the workout has one like it.
            Says::Harmless if page.read(span).has_like(pattern!("=")) => {
                let is_above = |name: &Description| {
                    self.latest_steps().iter().any(|it| it.known.family() == name.family())
                };
                (require(named.is_empty() || named.iter().any(is_above)), Problem::Prose)
            }
            Says::Harmless => (Some(()), Problem::Prose),
            _ => return self.rider(Block::from(clauses)),
        };
        match is_done.is_some() && problem == Problem::Stage {
            true => self.ledger.claim(span, Claim::Field),
            false => self.ledger.note(span),
        }
        if is_done.is_none() {
            self.ledger.report(span, problem);
        }
    }

    /// Makes the workout above a stage under a cap that extends, and opens the next stage.
    fn stage(&mut self, clauses: &Clauses, span: Span) -> Option<()> {
        const CAPS: &[Says] = &[Says::Cap, Says::Clock, Says::Total];
        let is_indented =
            self.frames.last().is_some_and(|it| it.is_indented && self.layout.indent > it.indent);
        require(self.has_workout())?;
        self.close_all(Cause::Other);
        let whole = self.whole_workout();
        let by = clauses.get(Says::Stage).filter(|&it| it > 0);
        let latest = whole
            .header
            .0
            .iter()
            .rfind(|it| it.says == Says::LaterCap || CAPS.contains(&it.says))
            .map(|it| it.value);
        let cap = latest.or(by).filter(|&cap| by.is_none_or(|it| it == cap))?;
        let later = clauses
            .get(Says::Extra)
            .map(|it| cap.saturating_add(it))
            .or(clauses.get(Says::Until))
            .filter(|&it| it > cap)?;
        require(
            !whole.has_intervals() && whole.strict.is_none() && !whole.header.has(Says::Amrap),
        )?;
        if !whole.header.has(Says::LaterCap) {
            let mut header = whole.header.extract(|it| {
                CAPS.contains(&it)
                    || GOALS.contains(&it)
                    || matches!(it, Says::MostReps | Says::Vest | Says::Team)
            });
            for clause in &mut header.0 {
                clause.says = match clause.says {
                    Says::MostReps => Says::ForReps,
                    says => {
                        if CAPS.contains(&says) {
                            Says::Cap
                        } else {
                            says
                        }
                    }
                };
            }
            header.0.extend(latest.is_none().then_some(Clause {
                says: Says::Cap,
                value: cap,
                span,
            }));
            let first = mem::take(whole);
            *whole = Block::new(header, Vec::new(), first.span);
            whole.body.push(Node::Block(Block::of(
                Says::Kept,
                0,
                vec![Node::Block(first)],
                Span::default(),
            )));
        }
        whole.header.add(Says::LaterCap, later, span);
        self.frames.push(Frame {
            indent: 0,
            is_indented: false,
            is_spaced: false,
            is_an_item: false,
            takes: Takes::All,
        });
        self.push_open(Block::of(Says::Kept, 0, Vec::new(), span), Takes::All);
        if is_indented {
            self.ledger.report(span, Problem::Scope);
        }
        Some(())
    }

    /// Repeats the workout above, or else the steps below.
    fn again(&mut self, Clause { value, span, .. }: Clause) -> Option<()> {
        let words = self.ledger.page.read(span);
        if !self.has_workout() || self.ledger.page.atoms[span.range().end].kind == Kind::Colon {
            require(words.has(Kind::Number))?;
            self.header(Block::of(Says::Rounds, value, Vec::new(), span), true);
            return Some(());
        }
        let is_clocked = self.trail().any(Block::is_clocked);
        let last_rest = self
            .top()
            .body
            .last()
            .and_then(Node::step)
            .filter(|it| it.is_rest)
            .and_then(|it| it.movement.timer?.length());
        // After a clock, `repeat 3 times` may not count the first, and a short rest may be in its rounds.
        require(
            !is_clocked
                || (last_rest.is_none_or(|it| it >= Millis::MINUTE)
                    && (!words.has(Kind::Number) || words.has_like(pattern!("total")))),
        )?;
        require(is_clocked || words.has(Kind::Number) || !self.trail().any(Block::repeats))?;
        self.close_all(Cause::Then);
        self.workout = self.linked;
        let mut nodes = self.take_from(self.linked);
        if let Some(Node::Step(rest)) = nodes.last_mut().filter(|it| it.is_rest() && is_clocked) {
            rest.timing.add(Says::BetweenRounds, 0, span);
        }
        let opening = nodes.first()?.span().range().start;
        let block = match &mut nodes[..] {
            [Node::Block(only)] if !only.repeats() && !only.is_compact => Block {
                header: Clauses(
                    [&only.header.0[..], &[Clause { says: Says::Rounds, value, span }]].concat(),
                ),
                ..mem::take(only)
            },
            _ => Block {
                span: Span::new(opening..opening),
                ..Block::of(Says::Rounds, value, nodes, span)
            },
        };
        self.section.root.body.push(Node::Block(block));
        Some(())
    }

    /// The steps of the latest loop that are of the `named` movements, or all if there are none.
    fn steps_named(&mut self, named: &[Description]) -> Vec<&mut Exercise> {
        let is_named = |it: &&mut Exercise| {
            named.is_empty()
                || named.iter().any(|name| {
                    name.entry.is_some_and(|entry| {
                        it.known.entry.is_some_and(|own| own.id().ends_with(entry.id()))
                            || it.known.is_kind_of(entry.id())
                    })
                })
        };
        if self.latest_steps().len() == tree::IN_SIGHT {
            return Vec::new();
        }
        tree::exercises_mut(self.workout()).into_iter().filter(is_named).collect()
    }

    fn grow(&mut self, clause: Clause, named: &[Description]) -> Option<()> {
        let rounds = self.trail().filter(|it| it.repeats()).last()?.rounds();
        let words = self.ledger.page.read(clause.span);
        let figure = words.figures().next()?;
        let (time, is_first) =
            (figure.time().map(Millis::as_millis), words.opens_like(pattern!("start")));
        let count = Numbers::of(figure).filter(|_| time.is_none()).and_then(|it| {
            it.first
                .resolve(None)?
                .whole()
                .filter(|_| matches!(it.unit, Some(Unit::None | Unit::Reps | Unit::Calories)))
        });
        let by = time.or(count).filter(|&it| it > 0)?;
        let shrunk = |first: u32| {
            (1..rounds.filter(|&it| it > 1 && it <= 50)? as u32)
                .map(|round| first.checked_sub(by * round).filter(|&it| it > 0))
                .collect::<Option<Vec<_>>>()
        };
        let mut is_used = false;
        for step in self.steps_named(named) {
            let movement = &mut step.movement;
            let mut by_round = movement.by_round.as_deref().cloned().unwrap_or_default();
            match (
                time.and(movement.timer.and_then(Timer::length)),
                movement.reps.or(movement.calories),
                clause.says,
            ) {
                (_, None, _) if time.is_none() && !movement.has_own_work() => {
                    movement.reps = Some(Value::Exactly(by));
                    by_round.reps = (!is_first).then_some(Progression::Add(by));
                }
                _ if is_first => continue,
                (Some(length), _, Says::Shrinks) => {
                    by_round.time = Some(Progression::Then(
                        shrunk(length.as_millis())?.into_iter().map(Millis::from_millis).collect(),
                    ))
                }
                (Some(_), ..) => by_round.time = Some(Progression::Add(Millis::from_millis(by))),
                (None, Some(first), says) if time.is_none() && first != Value::Open => {
                    let later = if says == Says::Shrinks {
                        Progression::Then(
                            shrunk(first.resolve(None)?)?.into_iter().map(Value::Exactly).collect(),
                        )
                    } else {
                        Progression::Add(by)
                    };
                    *(if movement.reps.is_some() {
                        &mut by_round.reps
                    } else {
                        &mut by_round.calories
                    }) = Some(later);
                }
                _ => continue,
            }
            movement.by_round = (by_round != Default::default()).then(|| by_round.into());
            is_used = true;
        }
        require(is_used)
    }

    /// Makes one round of growing reps of `3 cleans, run, 6 cleans, run, etc.`
    fn go_on(&mut self, span: Span) -> Option<()> {
        let stated = self
            .ledger
            .page
            .read(span)
            .figures()
            .next()
            .map(|it| Numbers::of(it)?.first.resolve(None)?.whole());
        let depth = self.open().position(|it| {
            it.header.has_any(AMRAPS) || it.header.has_any(&[Says::Total, Says::Clock])
        })?;
        let block = self.at(depth + 1);
        let steps = block.steps().filter(|it| it.len() == block.body.len())?;
        let growth = |a: &Exercise, b: &Exercise| {
            let count = |it: &Exercise| {
                it.movement
                    .reps
                    .or(it.movement.calories)
                    .and_then(|it| it.resolve(None))
                    .unwrap_or(0)
            };
            count(b).checked_sub(count(a)).filter(|_| {
                a.is_like(b)
                    && (count(a) > 0) == (count(b) > 0)
                    && (a.movement.distance, a.movement.timer)
                        == (b.movement.distance, b.movement.timer)
            })
        };
        let growths = (1..=steps.len() / 2).take(8).find_map(|period| {
            let all: Vec<u32> = steps
                .iter()
                .zip(&steps[period..])
                .map(|(a, b)| growth(a, b))
                .collect::<Option<_>>()?;
            all.iter()
                .enumerate()
                .all(|(index, it)| *it == all[index % period])
                .then(|| all[..period].to_vec())
        });
        let growths = growths
            .filter(|it| it.iter().any(|&it| it > 0 && stated.is_none_or(|by| by == Some(it))))?;
        let later = block.body.split_off(growths.len());
        for (step, by) in
            tree::exercises_mut(&mut block.body).into_iter().zip(growths).filter(|it| it.1 > 0)
        {
            let by_round = step.movement.by_round.get_or_insert_default();
            *(if step.movement.reps.is_some() {
                &mut by_round.reps
            } else {
                &mut by_round.calories
            }) = Some(Progression::Add(by));
        }
        if !block.header.has_any(AMRAPS) && !block.header.has_any(COUNTS) {
            block.header.add(Says::Amrap, 0, Span::default());
        }
        later.iter().for_each(|it| self.ledger.note(it.span()));
        Some(())
    }

    /// Takes the rule of a Death by, which may also be all that names its movement.
    fn death_by(&mut self, span: Span) -> Option<()> {
        if self.trail().any(|it| it.header.has(Says::DeathBy)) {
            return Some(());
        }
        let mut words = self.ledger.page.read(span);
        words.take_until(|it| it.previous() == Kind::Number);
        let name = words.take_until(|it| it.peek() == Kind::The);
        let known =
            Some(self.ledger.page.glossary.describe(&name.name())).filter(Description::is_known)?;
        let step = Exercise {
            movement: Movement::new(name.name()),
            known,
            span: name.span(),
            name_span: name.span(),
            ..Exercise::default()
        };
        self.header(Block::of(Says::DeathBy, 0, vec![step.into()], span), false);
        Some(())
    }

    /// Gives the one step that is `named` other `reps` in one `round`.
    fn except(&mut self, round: u32, reps: Option<u32>, named: &[Description]) -> Option<()> {
        let rounds = self
            .trail()
            .filter_map(Block::rounds)
            .last()
            .filter(|&it| (2..=it.min(50)).contains(&(round as usize)))?;
        let [step] = &mut self.steps_named(named)[..] else { return None };
        let usual = step.movement.reps.filter(|_| step.movement.by_round.is_none())?;
        let later = (2..=(round + 1).min(rounds as u32))
            .map(|it| if it == round { reps.map(Value::Exactly) } else { Some(usual) });
        step.movement.by_round.get_or_insert_default().reps =
            Some(Progression::Then(later.collect::<Option<_>>()?));
        Some(())
    }

    /// Lets the `named` steps, or all, be done in any order.
    fn partition(&mut self, named: &[Description], span: Span) -> Option<()> {
        let spans = Vec::from_iter(self.steps_named(named).into_iter().map(|it| it.span));
        let depth = self.trail().count();
        let body = &mut self.at(depth).body;
        let first = body.iter().position(|it| Some(&it.span()) == spans.first())?;
        require(
            spans.len() > 1
                && body[first..].iter().map(Node::span).take(spans.len()).eq(spans.iter().copied()),
        )?;
        let steps = body.drain(first..first + spans.len()).collect();
        body.insert(
            first,
            Node::Block(Block {
                span: Span::default(),
                ..Block::of(Says::AnyOrder, 0, steps, span)
            }),
        );
        Some(())
    }

    fn tiebreak(&mut self, named: &[Description]) -> Option<()> {
        require(!named.is_empty())?;
        self.steps_named(named).into_iter().map(|it| it.is_tiebreak = true).last()
    }

    /// `Start with the burpees`, under an interrupt of them.
    fn start_with_interrupt(&mut self) -> Option<()> {
        let depth = self.trail().position(|it| it.header.has(Says::BreaksIn))?;
        self.at(depth + 1).header.add(Says::FromStart, 0, Span::default());
        Some(())
    }
}
