//! Puts the cases to the command until one fails, and shrinks that one.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use wodloop::strategies::Case;

use super::adapter::Adapter;
use super::coverage::Coverage;
use super::difference::Difference;
use super::draw::Draw;
use super::progress::Progress;
use super::reply::Played;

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

pub fn run(adapter: Adapter, draw: &Draw) -> Result<Passed, Box<Failed>> {
    const MOST_AHEAD: usize = 64;
    let (played, cases) = mpsc::sync_channel(MOST_AHEAD);
    thread::scope(|scope| {
        // The next cases are drawn and played while the command works on this one.
        let coverage = scope.spawn(move || {
            let mut coverage = Coverage::default();
            _ = draw.cases().try_for_each(|case| {
                coverage.add(&case);
                played.send((Played::new(&case), case)).ok()
            });
            coverage
        });
        let fields = compare(adapter, cases, draw.count.get())?;
        Ok(Passed { fields, coverage: coverage.join().expect("no case makes a run panic") })
    })
}

/// Puts all `count` cases to the command, and gives the fields that its replies had.
fn compare(
    mut adapter: Adapter,
    cases: Receiver<(Played, Case)>,
    count: u32,
) -> Result<BTreeSet<String>, Box<Failed>> {
    let (mut fields, mut progress) = (BTreeSet::new(), Progress::default());
    for ((played, case), number) in cases.into_iter().zip(1..=count) {
        progress.show(format_args!("Case {number} of {count}"));
        let failed = |(case, fault)| Box::new(Failed { number, case, fault });
        let broken = |what| failed((case.clone(), Fault::Breaks(what)));
        let reply = adapter.ask(&case).map_err(broken)?;
        if let Some(difference) = Difference::between(&reply, &played) {
            let shrunk = shrink(&mut adapter, &case, difference, &mut progress);
            return Err(shrunk.map_or_else(broken, failed));
        } else if number == count {
            adapter.finish().map_err(broken)?;
        }
        fields.extend(reply.fields.into_iter().map(|it| it.0));
    }
    Ok(fields)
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
