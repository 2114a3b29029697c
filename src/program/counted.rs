//! Updates the movement names in a loop's `scored on` list when an edit changes one of its steps.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Fault, Loop, Statement};
use crate::catalogue::identity;

/// The name of each movement in `statements`, at any depth.
pub(super) fn names(statements: &[Statement]) -> Vec<String> {
    let mut all = Vec::new();
    for statement in statements {
        match statement {
            Statement::Work(work) => {
                for movement in &work.movements {
                    all.push(movement.name.clone());
                    all.extend(movement.alternatives.iter().map(|it| it.name.clone()));
                }
            }
            Statement::Loop(looped) => all.append(&mut names(&looped.body)),
            Statement::Rest(_) => {}
        }
    }
    all
}

/// Mends each loop on `path`, where the movements called `new` have taken the place of the `old`.
pub(super) fn follow(
    body: &mut [Statement],
    path: &[usize],
    (old, new): (&[String], &[String]),
) -> Result<(), Fault> {
    let [at, inner @ ..] = path else { return Ok(()) };
    let Some(Statement::Loop(Loop { scoring, body, .. })) =
        body.get_mut(*at).filter(|_| !inner.is_empty())
    else {
        return Ok(());
    };
    let count = |names: &[String], name: &str| {
        names.iter().filter(|it| identity(it) == identity(name)).count()
    };
    let mut none = Vec::new();
    let counted = scoring.as_mut().map_or(&mut none, |it| &mut it.movements);
    let has_any = |names: &[String]| counted.iter().any(|it| count(names, it) > 0);
    if has_any(new) && !has_any(old) {
        return Err(Fault::Inconsistent("a step that is scored has that name too"));
    } else if counted.iter().any(|it| count(old, it) > 0 && count(new, it) == 0) {
        let present = names(body);
        for name in new {
            if count(old, name) + count(counted, name) > 0 {
                continue;
            } else if count(&present, name) > count(new, name) {
                return Err(Fault::Inconsistent("a step that is not scored has that name too"));
            }
            counted.push(name.clone());
        }
        counted.retain(|it| count(old, it) == 0 || count(&present, it) > 0);
        if counted.is_empty() {
            return Err(Fault::Inconsistent("the score counts nothing but that step"));
        }
    }
    follow(body, inner, (old, new))
}
