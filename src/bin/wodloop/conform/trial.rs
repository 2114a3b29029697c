//! Puts the cases to the command until one fails, and shrinks that one.

use std::collections::BTreeSet;

use wodloop::strategies::Case;

use super::adapter::Adapter;
use super::coverage::Coverage;
use super::difference::Difference;
use super::draw::Draw;
use super::progress::Progress;
use super::reply::Played;

#[derive(Default)]
pub struct Passed {
    /// The fields that the replies had.
    pub fields: BTreeSet<String>,
    pub coverage: Coverage,
}

pub struct Failed {
    /// Which case was drawn, from 1.
    pub number: u32,
    /// That case, or what it was shrunk to.
    pub case: Case,
    pub fault: Fault,
}

pub enum Fault {
    /// The first difference, and why the case may not be as small as it could be.
    Differs(Difference, Option<String>),
    /// What the command did against the protocol.
    Breaks(String),
}

pub fn run(mut adapter: Adapter, draw: &Draw) -> Result<Passed, Box<Failed>> {
    let (mut passed, mut progress) = (Passed::default(), Progress::default());
    for (number, case) in draw.cases() {
        progress.show(format_args!("Case {number} of {}", draw.count));
        let failed = |(case, fault)| Box::new(Failed { number, case, fault });
        let broken = |what| failed((case.clone(), Fault::Breaks(what)));
        let reply = adapter.ask(&case).map_err(broken)?;
        if let Some(difference) = Difference::between(&reply, &Played::new(&case)) {
            let shrunk = shrink(&mut adapter, &case, difference, &mut progress);
            return Err(shrunk.map_or_else(broken, failed));
        } else if number == draw.count.get() {
            adapter.finish().map_err(broken)?;
        }
        passed.fields.extend(reply.fields.into_iter().map(|it| it.0));
        passed.coverage.add(&case);
    }
    Ok(passed)
}

/// The smallest case that still differs. It is an error if the command turns out to have written
/// spare lines, since its replies were then compared with the wrong cases.
fn shrink(
    adapter: &mut Adapter,
    case: &Case,
    mut difference: Difference,
    progress: &mut Progress,
) -> Result<(Case, Fault), String> {
    let mut breach = None;
    let mut differs = |case: &Case| {
        progress
            .show(format_args!("A case differs. Shrinking it, at {} inputs", case.inputs.len()));
        let ask = || adapter.ask(case).map_err(|what| (what, case.simulate_command()));
        let reply = breach.is_none().then(ask)?.map_err(|it| breach = Some(it)).ok()?;
        Difference::between(&reply, &Played::new(case)).map(|found| difference = found)
    };
    let shrunk = differs(case).map(|()| case.clone().shrunk(|it| differs(it).is_some()));
    let caveat = match breach {
        Some((what, case)) => Some(format!("shrinking ended early, as the command {what}: {case}")),
        None => {
            adapter.finish()?;
            let why = "the case is not shrunk, as it agreed when it was sent again; \
                       the command may keep something from one case to the next";
            shrunk.is_none().then(|| why.into())
        }
    };
    Ok((shrunk.unwrap_or_else(|| case.clone()), Fault::Differs(difference, caveat)))
}
