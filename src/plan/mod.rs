//! A workout in plain words for one athlete, as a whiteboard would show it.

mod duration;
mod header;
mod lines;
mod step;
mod words;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

pub use self::duration::PlanDuration;
#[cfg(feature = "fit")]
pub(crate) use self::header::Header;
pub(crate) use self::header::count_of;
pub(crate) use self::lines::lines_of;
pub use self::lines::{PlanLine, PlanSection};
pub(crate) use self::step::rest;
use crate::program::{Level, LoadUnit, Program};
use crate::resolved::{Options, Resolved, lift_of, near_spelling};
use crate::runtime::work::{Briefing, pick};
use crate::score::{Total, totals_of_plan};
use crate::sort;

/// A workout in plain words, with the division and the choices settled. It displays as a whiteboard.
///
/// No round is unrolled. The words are for people, and a later release may change them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Plan {
    /// The workout's name.
    pub title: Option<String>,
    /// Which version of the workout it is, if there are several.
    pub level: Option<Level>,
    /// Its sections in order, of which there is at least one.
    pub sections: Vec<PlanSection>,
    /// The notes written below the last statement.
    pub notes: Vec<String>,
    /// The work by movement. It leaves out interrupts, and amounts that are the athlete's to
    /// decide.
    pub totals: Vec<Total>,
    /// Whether `totals` counts only one round of an AMRAP, or of another loop with no fixed count.
    pub totals_of_one_round: bool,
    /// The lifts that percentage loads refer to, named as [`Options::maxes`] takes them:
    /// `back squat`.
    pub lifts: Vec<String>,
    /// Whether any load is a multiple of [`Options::bodyweight`].
    pub uses_bodyweight: bool,
    /// The `lifts` with no max in the options, whose percentages therefore stay percentages.
    pub missing_maxes: Vec<MissingMax>,
    /// How long the workout lasts, with any changeover rests between sections.
    pub duration: PlanDuration,
}

/// A lift for which [`Options::maxes`] has nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MissingMax {
    /// The lift, as the maxes would name it.
    pub lift: String,
    /// A name among the maxes that may be a typo for this lift, such as `bak squat`.
    pub near: Option<String>,
}

impl Program {
    /// What a run with `options` asks for, in words that a coach can check at a glance.
    ///
    /// ```
    /// use wodloop::{Division, Options};
    ///
    /// let fran = wodloop::parse("(21-15-9) Thrusters 95/65lb, Pullups")?.program;
    /// let plan = fran.plan(&Options::default().with_division(Division::Women));
    /// assert_eq!(plan.to_string(), "21-15-9 reps of\n  Thrusters at 65lb\n  Pullups\n");
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn plan(&self, options: &Options) -> Plan {
        self.resolve(options).plan()
    }
}

impl Resolved {
    pub(crate) fn plan(&self) -> Plan {
        let (program, (totals, totals_of_one_round)) = (self.program(), totals_of_plan(self));
        let loaded_in = |unit| {
            let movements = self.nodes().all().flat_map(|node| node.movements());
            movements.filter(move |it| it.load.is_some_and(|load| load.unit == unit))
        };
        let lifts = distinct(loaded_in(LoadUnit::Percent).map(lift_of).collect());
        let steps = self.nodes().all().flat_map(|step| pick(self, step, Briefing::FIRST));
        let unresolved = steps.filter(|it| it.load_unit() == Some(LoadUnit::Percent));
        let missing = distinct(unresolved.map(|it| lift_of(it.movement)).collect());
        let with_near =
            |lift: String| MissingMax { near: near_spelling(&lift, self.options()).cloned(), lift };
        Plan {
            missing_maxes: missing.into_iter().filter(|it| !it.is_empty()).map(with_near).collect(),
            duration: PlanDuration::of(self.timing().all()),
            totals,
            totals_of_one_round,
            lifts: lifts.into_iter().filter(|it| !it.is_empty()).collect(),
            uses_bodyweight: loaded_in(LoadUnit::Bodyweight).next().is_some(),
            title: program.title().map(String::from),
            level: program.level().cloned(),
            sections: lines::sections(self),
            notes: program.notes().into(),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, level, sections, notes, .. } = self;
        title.iter().try_for_each(|title| writeln!(f, "{title}"))?;
        level.iter().try_for_each(|level| writeln!(f, "Level: {}", level.name))?;
        for (number, section) in (1..).zip(sections) {
            if number > 1 || title.is_some() || level.is_some() {
                writeln!(f)?;
            }
            let has_heading = sections.len() > 1 || !section.is_plain();
            if has_heading {
                section.write_heading(f, number)?;
            }
            let margin = usize::from(has_heading);
            write_notes(f, margin, &section.notes)?;
            for PlanLine { depth, text, notes, .. } in &section.lines {
                let depth = margin + *depth as usize;
                writeln!(f, "{}{text}", INDENT.repeat(depth))?;
                write_notes(f, depth + 1, notes)?;
            }
        }
        if !notes.is_empty() {
            writeln!(f)?;
        }
        write_notes(f, 0, notes)
    }
}

const INDENT: &str = "  ";

/// Brackets keep a note from being taken for a step.
fn write_notes(f: &mut fmt::Formatter<'_>, depth: usize, notes: &[String]) -> fmt::Result {
    notes.iter().try_for_each(|note| writeln!(f, "{}({note})", INDENT.repeat(depth)))
}

impl PlanSection {
    /// Whether a heading would have nothing to say of it.
    fn is_plain(&self) -> bool {
        self.label.is_none() && self.planned_ms.is_none() && self.scored
    }

    fn write_heading(&self, f: &mut fmt::Formatter<'_>, number: u32) -> fmt::Result {
        match &self.label {
            Some(label) => f.write_str(label)?,
            None => write!(f, "Section {number}")?,
        }
        match (self.planned_ms, self.scored) {
            (Some(planned), true) => writeln!(f, " ({planned})"),
            (Some(planned), false) => writeln!(f, " ({planned}, not scored)"),
            (None, true) => writeln!(f),
            (None, false) => writeln!(f, " (not scored)"),
        }
    }
}

/// Each of `lifts` once, in alphabetical order.
fn distinct(mut lifts: Vec<String>) -> Vec<String> {
    sort::by(&mut lifts, Ord::cmp);
    lifts.dedup();
    lifts
}
