//! Puts the cases to the command until one fails, and shrinks that one.

use std::collections::BTreeMap;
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
    /// The fields of the replies, each with how many replies had it.
    pub fields: BTreeMap<String, u32>,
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
    /// The `caveat` says why the case may not be as small as it could be.
    Differs { difference: Difference, caveat: Option<String> },
    /// What the command did against the protocol.
    Breaks(String),
    /// A signal ended the test, through no fault of the case.
    Stopped,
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

/// Puts all `count` cases to the command, and counts the fields that its replies had.
fn compare(
    mut adapter: Adapter,
    cases: Receiver<(Played, Case)>,
    count: u32,
) -> Result<BTreeMap<String, u32>, Box<Failed>> {
    let (mut fields, mut progress) = (BTreeMap::new(), Progress::default());
    for ((played, case), number) in cases.into_iter().zip(1..=count) {
        progress.show(format_args!("Case {number} of {count}"));
        let failure = adapter.ask(&case).and_then(|reply| {
            if let Some(difference) = Difference::between(&reply, &played) {
                let shrinking = Shrinking { adapter: &mut adapter, difference, breach: None };
                return shrinking.run(&case, &mut progress).map(Some);
            }
            reply.fields.into_iter().for_each(|it| *fields.entry(it.0).or_default() += 1);
            let ending = if number == count { adapter.finish()? } else { None };
            let crash = ending.filter(|it| !it.success());
            crash.map_or(Ok(None), |it| Err(format!("ended with {it} after its last reply")))
        });
        let (case, fault) = match failure {
            Ok(None) => continue,
            Ok(Some(shrunk)) => shrunk,
            Err(_) if adapter.is_stopped() => (case, Fault::Stopped),
            Err(what) => (case, Fault::Breaks(what)),
        };
        return Err(Box::new(Failed { number, case, fault }));
    }
    Ok(fields)
}

struct Shrinking<'a> {
    adapter: &'a mut Adapter,
    /// The first difference in the smallest case so far.
    difference: Difference,
    /// Why the command can be asked no more.
    breach: Option<String>,
}

impl Shrinking<'_> {
    /// Shrinks `case`. It is an error if the command turns out to have written spare lines, since
    /// its replies were then compared with the wrong cases.
    fn run(mut self, case: &Case, progress: &mut Progress) -> Result<(Case, Fault), String> {
        let differs_again = self.differs(case);
        let shrunk = case.clone().shrunk(|it| {
            progress.show(format_args!("A case differs. Shrinking it"));
            differs_again && self.differs(it)
        });
        if self.breach.is_none() {
            self.adapter.finish()?;
        }
        let flaky = "the case is not shrunk, as it agreed when it was sent again; \
                     the command may keep something from one case to the next";
        let caveat = self.breach.or((!differs_again).then(|| flaky.into()));
        Ok((shrunk, Fault::Differs { difference: self.difference, caveat }))
    }

    /// An error does not stand in for a wrong value, nor the other way round: it is another fault.
    fn differs(&mut self, case: &Case) -> bool {
        if self.breach.is_some() {
            return false;
        }
        let found = match self.adapter.ask(case) {
            Ok(reply) => Difference::between(&reply, &Played::new(case)),
            Err(what) => {
                let cause = format!(", as the command {what}: {}", case.simulate_command());
                let cause = if self.adapter.is_stopped() { "" } else { &cause };
                self.breach = Some(format!("shrinking ended early{cause}"));
                None
            }
        };
        let found = found.filter(|it| it.is_an_error() == self.difference.is_an_error());
        found.map(|it| self.difference = it).is_some()
    }
}
