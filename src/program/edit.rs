//! Changes one statement of a program, which a path picks.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Fault, Loop, Program, ProgramError, Rest, Statement, Work, Workout, counted, swap};

impl Program {
    /// The statement at `path`, as a program of its own that prints as its lines.
    ///
    /// A path has a position from 0 for each level, outermost first. So `[1, 0]` is the first
    /// statement inside the second. After the body of a loop come its step between rounds, if it
    /// has one, and then the steps of its interrupt. Plan lines and warnings give their paths.
    ///
    /// ```
    /// let fran: wodloop::Program = "(21-15-9) Thrusters 95lb, Pullups".parse()?;
    /// let path = &fran.plan(&Default::default()).sections[0].lines[1].path;
    /// assert_eq!(fran.statement(path)?.to_string(), "`Thrusters` 95lb\n");
    ///
    /// let edited = fran.swap(path, 0, "Row")?.insert(&[0, 2], wodloop::parse("1:00 plank")?.program)?;
    /// assert_eq!(edited.to_string(), "(21-15-9)\n  Row\n  Pullups\n  1:00 plank\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no statement at `path`.
    pub fn statement(&self, path: &[usize]) -> Result<Self, ProgramError> {
        let nodes = self.nodes();
        let found = path.split_first().and_then(|(&first, inner)| {
            inner
                .iter()
                .try_fold(nodes.top().nth(first)?, |id, &at| nodes.inside(&nodes[id]).nth(at))
        });
        let id = found
            .ok_or_else(|| ProgramError { fault: Fault::NoSuchStatement, path: path.into() })?;
        Ok(Self::compile(nodes.rebuild(id).into()))
    }

    /// A copy in which the statements of `new` replace the statement at `path` and its notes.
    ///
    /// `new` is a statement, a movement or a program. Any title of its own becomes a note.
    ///
    /// # Errors
    /// If there is no statement at `path`, or the result breaks a rule of programs.
    pub fn replace(&self, path: &[usize], new: impl Into<Workout>) -> Result<Self, ProgramError> {
        self.splice(path, 1, new.into())
    }

    /// Like [`replace`](Self::replace), but `new` goes before the statement at `path`. One past
    /// the last position of a body adds to the end of that body.
    ///
    /// # Errors
    /// If there is no such place, or the result breaks a rule of programs.
    pub fn insert(&self, path: &[usize], new: impl Into<Workout>) -> Result<Self, ProgramError> {
        self.splice(path, 0, new.into())
    }

    /// A copy without the statement at `path` and its notes.
    ///
    /// # Errors
    /// If there is no statement at `path`, or it is the only one of its loop or of the program.
    pub fn remove(&self, path: &[usize]) -> Result<Self, ProgramError> {
        self.splice(path, 1, Workout::default())
    }

    /// A copy in which the step at `path` has [another movement](super::Movement::swapped), called
    /// `name`. `movement` is 0, or else the position of one of several that the step joins.
    ///
    /// # Errors
    /// If there is no such movement, if a ladder would give it reps that it cannot have, or if
    /// the result breaks a rule of programs.
    pub fn swap(&self, path: &[usize], movement: usize, name: &str) -> Result<Self, ProgramError> {
        let mut step = self.statement(path)?.to_workout();
        let own = match &mut step.statements[0] {
            Statement::Work(work) => work.movements.get_mut(movement),
            _ => None,
        };
        let refused = |why| ProgramError { fault: Fault::Inconsistent(why), path: path.into() };
        let own = own.ok_or_else(|| refused("there is no such movement to swap"))?;
        let new = own.swapped(name);
        if new.name.is_empty() || new.name.eq_ignore_ascii_case("rest") {
            return Err(refused("a movement to swap in needs a name, and a rest is none"));
        }
        let old = core::mem::replace(own, new.clone());
        let mut workout = self.splice(path, 1, step)?.to_workout();
        swap::fit_loops(&mut workout.statements, path, (&old, &new))
            .map_err(|fault| ProgramError { fault, path: path.into() })?;
        Self::new(workout)
    }

    /// Takes out `removed` statements at `path`, which is 0 or 1, and puts in those of `new`.
    fn splice(&self, path: &[usize], removed: usize, new: Workout) -> Result<Self, ProgramError> {
        let old = self.statement(path).ok().filter(|_| removed > 0);
        let old_names = old.map(|it| counted::names(&it.to_workout().statements));
        let (new_names, mut workout) = (counted::names(&new.statements), self.to_workout());
        let Workout { title, mut statements, mut notes, conversions, .. } = new;
        if let Some(first) = statements.first_mut() {
            let own = first.notes_mut();
            title.into_iter().for_each(|it| own.insert(0, it));
            own.append(&mut notes);
        }
        for conversion in conversions {
            if !workout.conversions.contains(&conversion) {
                workout.conversions.push(conversion);
            }
        }
        let names = (&old_names.unwrap_or_default()[..], &new_names[..]);
        splice(&mut workout.statements, path, removed, statements)
            .and_then(|()| counted::follow(&mut workout.statements, path, names))
            .map_err(|fault| ProgramError { fault, path: path.into() })?;
        Self::new(workout)
    }
}

fn splice(
    body: &mut Vec<Statement>,
    path: &[usize],
    removed: usize,
    mut new: Vec<Statement>,
) -> Result<(), Fault> {
    match *path {
        [at] if at <= body.len() && removed <= body.len() - at => {
            new.append(&mut body.split_off(at + removed));
            body.truncate(at);
            body.append(&mut new);
            Ok(())
        }
        [at, ref inner @ ..] => match (body.get_mut(at), inner) {
            (Some(Statement::Loop(looped)), &[at]) if at >= looped.body.len() + 1 - removed => {
                splice_after_body(looped, at - looped.body.len(), removed, new)
            }
            (Some(Statement::Loop(looped)), _) => splice(&mut looped.body, inner, removed, new),
            _ => Err(Fault::NoSuchStatement),
        },
        [] => Err(Fault::NoSuchStatement),
    }
}

/// Changes the step between the rounds of `looped` or a step of its interrupt, which is so many
/// places after the body.
fn splice_after_body(
    looped: &mut Loop,
    places: usize,
    removed: usize,
    mut new: Vec<Statement>,
) -> Result<(), Fault> {
    if let Some(at) = places.checked_sub(looped.has_step_between().into()) {
        let interrupt = looped.interrupt.as_mut().ok_or(Fault::NoSuchStatement)?;
        splice(&mut interrupt.steps, &[at], removed, new)?;
        looped.interrupt.take_if(|it| it.steps.is_empty());
        return Ok(());
    }
    // The step between rounds has no notes of its own.
    new.iter_mut().for_each(|it| looped.notes.append(it.notes_mut()));
    (looped.rest_between, looped.recovery) = match &mut new[..] {
        [] => (None, None),
        [Statement::Rest(Rest { timer, .. })] => (Some(*timer), None),
        [Statement::Work(Work { movements, .. })] if movements.len() == 1 => {
            (None, movements.pop().map(Box::new))
        }
        _ => return Err(Fault::Inconsistent("only one step can come between rounds")),
    };
    Ok(())
}

impl<T: Into<Statement>> From<T> for Workout {
    fn from(statement: T) -> Self {
        Self::new(Vec::from([statement.into()]))
    }
}

impl From<Program> for Workout {
    fn from(program: Program) -> Self {
        program.to_workout()
    }
}
