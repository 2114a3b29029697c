//! Collects a loop's lines as they are parsed, and builds its statements when the loop ends.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::formats;
use super::header::{Format, Header};
use super::step::{self, Activity, Step};
use crate::program::{
    Interrupt, Loop, Movement, Origin, Repeat, Rest, Statement, Work, limits, validate,
};
use crate::reading::Mistake;

pub struct OpenLoop {
    header: Header,
    /// How many of its groups are marked with `-`.
    dashed: usize,
    /// Whether it stands for the top of the script, which has no header.
    is_top: bool,
    /// Whether its lines are not in the order of steps, step between rounds and interrupt.
    is_out_of_order: bool,
}

impl OpenLoop {
    pub fn new(header: Header) -> Self {
        Self { header, dashed: 0, is_top: false, is_out_of_order: false }
    }

    pub fn top() -> Self {
        Self { is_top: true, ..Self::of(Repeat::Once) }
    }

    /// One that refuses no line, in the place of a header that has an error.
    pub fn lenient() -> Self {
        Self::of(Repeat::Rounds(1))
    }

    fn of(repeat: Repeat) -> Self {
        Self::new(Header { looped: Loop::new(repeat, Vec::new()), format: Format::AsWritten })
    }

    pub fn statements(&self) -> &[Statement] {
        &self.header.looped.body
    }

    pub fn into_body(self) -> Vec<Statement> {
        self.header.looped.body
    }

    pub fn gives_work(&self) -> bool {
        self.header.gives_work()
    }

    /// Whether its lines make one step, which is checked when it is whole.
    pub fn is_one_step(&self) -> bool {
        matches!(self.header.format, Format::Tiebreak | Format::AnyOrder)
    }

    pub fn is_a_loop(&self) -> bool {
        !self.is_one_step() && !matches!(self.header.format, Format::Interrupt(_))
    }

    /// Notes whether the line that has just been read, with so many statements `before` it, has
    /// made a group that `is_dashed`.
    pub fn count_groups(&mut self, before: usize, is_dashed: bool) {
        self.dashed += usize::from(is_dashed && self.statements().len() > before);
    }

    /// Adds the step that is written at `origin`, with the `notes` above it and the `comment` on its line.
    pub fn add(
        &mut self,
        Step { mut activity, joins, is_between_rounds }: Step,
        origin: Origin,
        notes: &mut Vec<String>,
        mut comment: Option<String>,
    ) -> Result<(), Mistake> {
        if let Activity::Work(movement) = &mut activity
            && let Some(comment) = comment.take()
        {
            step::add_note(movement, &comment);
        }
        notes.extend(comment);
        let looped = &mut self.header.looped;
        let has_one = looped.has_step_between();
        self.is_out_of_order |=
            has_one || looped.interrupt.is_some() || (is_between_rounds && !notes.is_empty());
        if is_between_rounds {
            looped.origin_between = origin;
        }
        match (activity, looped.body.last_mut()) {
            _ if is_between_rounds && looped.repeat == Repeat::Once => {
                return Err(Mistake::NoRounds);
            }
            _ if is_between_rounds && has_one => return Err(Mistake::Twice),
            (Activity::Rest(timer), _) if is_between_rounds => looped.rest_between = Some(timer),
            (Activity::Work(step), _) if is_between_rounds => {
                looped.recovery = Some(Box::new(step))
            }
            (Activity::Rest(timer), _) => {
                looped.body.push(Rest { timer, notes: mem::take(notes), origin }.into());
            }
            (Activity::Work(movement), Some(Statement::Work(above)))
                if joins && !movement.is_timed() && !above.movements[0].is_timed() =>
            {
                above.notes.append(notes);
                above.movements.push(movement);
                above.origin = above.origin.and(origin);
                return within_width(above);
            }
            (Activity::Work(movement), _) => {
                looped.body.push(
                    Work { notes: mem::take(notes), origin, ..Work::new(vec![movement]) }.into(),
                );
            }
        }
        Ok(())
    }

    /// Whether English would make the same of its header and its body together.
    pub fn is_plain(&self) -> bool {
        let Header { looped, format } = &self.header;
        let all = |test: fn(&Movement) -> bool| {
            looped.body.iter().all(|it| matches!(it, Statement::Work(it) if it.options().all(test)))
        };
        match (format, &looped.repeat) {
            _ if self.is_out_of_order => false,
            (Format::Tabata(..) | Format::Stations(_), _) => {
                all(|it| !it.has_count() && !it.each_side) && !looped.has_step_between()
            }
            // English scores `Every 2:00 x 5 for time` by the sum of its intervals.
            (Format::AsWritten, Repeat::Intervals { count: Some(_), .. }) => {
                looped.goal.is_none() || self.dashed > 0
            }
            _ => true,
        }
    }

    /// Adds what it has become to the `outer` loop, in which it stands at `depth`.
    pub fn close(self, outer: &mut Self, depth: usize) -> Result<(), Mistake> {
        let Self { mut header, dashed, .. } = self;
        let holds_interrupts =
            !outer.is_top && outer.is_a_loop() && outer.header.looped.section.is_none();
        if (header.looped.section.is_some() && depth > 0)
            || (header.trigger().is_some() && !holds_interrupts)
        {
            return Err(Mistake::Misplaced);
        }
        let (body, looped) = (mem::take(&mut header.looped.body), &mut outer.header.looped);
        match close(header, body, dashed)? {
            Closed::Interrupt(interrupt) => looped
                .interrupt
                .replace(Box::new(interrupt))
                .map_or(Ok(()), |_| Err(Mistake::Twice)),
            Closed::Statement(statement) => {
                outer.is_out_of_order |= looped.has_step_between() || looped.interrupt.is_some();
                looped.body.push(statement);
                Ok(())
            }
        }
    }
}

/// What a header and its lines make.
pub enum Closed {
    Statement(Statement),
    Interrupt(Interrupt),
}

/// What a `header` makes of its `body`, so many groups of which are `dashed`.
pub fn close(header: Header, body: Vec<Statement>, dashed: usize) -> Result<Closed, Mistake> {
    let (groups, Header { looped, format }) = (body.len(), header);
    let mut looped = Loop { body, ..looped };
    if groups == 0 {
        return Err(Mistake::NoSteps);
    }
    if let Repeat::Intervals { count, alternating, .. } = &mut looped.repeat
        && dashed > 0
    {
        *alternating = if dashed == groups { true } else { return Err(Mistake::SomeDashes) };
        *count = count
            .map(|it| it.saturating_mul(if format == Format::Passes { groups as u32 } else { 1 }));
    }
    Ok(match format {
        Format::Interrupt(trigger) => {
            let interrupt = Interrupt::new(trigger, looped.body);
            validate::interrupt(&interrupt)?;
            Closed::Interrupt(interrupt)
        }
        Format::Tiebreak | Format::AnyOrder => Closed::Statement(marked(looped, format)?.into()),
        _ => Closed::Statement(spelled_out(looped, format)?.into()),
    })
}

fn within_width(work: &Work) -> Result<(), Mistake> {
    if work.movements.len() <= limits::WIDTH { Ok(()) } else { Err(Mistake::TooWide) }
}

/// The one step that `tiebreak` or `any order` makes of the lines below it.
fn marked(Loop { body, notes, origin, .. }: Loop, format: Format) -> Result<Work, Mistake> {
    let (mut whole, steps) = (Work { notes, origin, ..Work::new(Vec::new()) }, body.len());
    for statement in body {
        let Statement::Work(mut step) = statement else { return Err(Mistake::OnlySteps) };
        whole.movements.append(&mut step.movements);
        whole.notes.append(&mut step.notes);
        whole.origin = whole.origin.and(step.origin);
        whole.any_order |= step.any_order;
        whole.tiebreak |= step.tiebreak;
    }
    let fits = match format {
        Format::Tiebreak => steps == 1,
        _ => whole.movements.len() > 1 && !whole.movements.iter().any(Movement::is_timed),
    };
    *(if format == Format::Tiebreak { &mut whole.tiebreak } else { &mut whole.any_order }) = true;
    if fits { within_width(&whole).map(|()| whole) } else { Err(Mistake::OnlySteps) }
}

/// `looped`, with the rounds and rests that its `format` is short for.
fn spelled_out(mut looped: Loop, format: Format) -> Result<Loop, Mistake> {
    let is_a_movement = |it: &Statement| matches!(it, Statement::Work(it) if !(it.tiebreak || it.any_order || it.movements[0].is_timed()));
    match format {
        Format::Tabata(..) | Format::Stations(_) if !looped.body.iter().all(is_a_movement) => {
            return Err(Mistake::OnlySteps);
        }
        Format::Tabata(..) if looped.goal.is_some() || looped.growth.is_some() => {
            return Err(Mistake::Twice);
        }
        Format::Tabata(rounds, times) => {
            let Loop { repeat, body, goal, .. } = formats::tabata(rounds, times, None, looped.body);
            looped = Loop { repeat, body, goal, ..looped };
        }
        Format::Stations(times) => looped.body = formats::stations(times, looped.body),
        _ => {}
    }
    validate::header(&looped)?;
    looped.team.map_or(Ok(()), |team| validate::team(team, &looped))?;
    Ok(looped)
}
