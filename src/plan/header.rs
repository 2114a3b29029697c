//! Writes a loop's header for a plan, such as `3 rounds for time`.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;

use super::words::{capitalized, joined};
use crate::program::nodes::Node;
use crate::program::{
    Division, Goal, Growth, LoadUnit, Loop, Millis, Progression, Quantity, Repeat, ScoreKind,
    Scoring, Sets, Team, Trigger, Turns,
};
use crate::resolved::Resolved;
use crate::runtime::work::Spelled;
use crate::score::Counted;

/// A loop, as this run takes it.
pub(crate) struct Header<'a> {
    looped: &'a Loop,
    repeat: &'a Repeat,
    growth: Option<Growth>,
    vest: Option<Quantity<LoadUnit>>,
    division: Option<Division>,
    is_scored_by_reps: bool,
    /// Whether its reps reach a step that has no amount of its own.
    takes_reps: bool,
}

impl<'a> Header<'a> {
    pub fn new(resolved: &Resolved, node: &Node, looped: &'a Loop) -> Self {
        let (repeat, growth) = match node.facts.is_one_pass {
            true => (&Repeat::Rounds(1), None),
            false => (&looped.repeat, looped.growth),
        };
        let part = node.work.clone().next().and_then(|work| resolved.part_holding(work));
        Self {
            looped,
            repeat,
            growth,
            vest: resolved.vest(node),
            division: resolved.options().division,
            is_scored_by_reps: part.is_some_and(|part| part.kind == ScoreKind::Reps),
            takes_reps: node.facts.takes_reps,
        }
    }

    /// `3 rounds for time, 10:00 cap`, or nothing for a bare sequence.
    pub fn words(&self) -> String {
        let cap = self.cap();
        let continues = if self.looped.continues { "from where you left off" } else { "" };
        let opening = joined(" ", &[&self.rounds(), self.goal()]);
        let words = capitalized(joined(
            ", ",
            &[&opening, &self.growth(), continues, &cap, &self.team(), &self.scoring()],
        ));
        let is_ladder = matches!(self.repeat, Repeat::Scheme(_) if self.takes_reps)
            || *self.repeat == Repeat::Endless;
        if is_ladder
            && self.looped.goal.is_none()
            && cap.is_empty()
            && self.looped.team.is_none()
            && self.looped.scoring.is_none()
        {
            words + " of"
        } else {
            words
        }
    }

    /// `Wear a 20lb vest`, or nothing.
    pub fn vest(&self) -> String {
        let Some(vest) = &self.vest else { return String::new() };
        let weight = Spelled(vest.amount, self.division).to_string();
        let whole = weight.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let article =
            if whole.starts_with('8') || matches!(whole, "11" | "18") { "an" } else { "a" };
        format!("Wear {article} {weight}{} vest", vest.unit)
    }

    /// `Minute 2` for the child with that `number`, or nothing unless each has its own interval.
    pub fn interval(&self, number: u32) -> String {
        match self.repeat {
            Repeat::Intervals { alternating: true, .. } => {
                capitalized(format!("{} {number}", self.interval_noun()))
            }
            _ => String::new(),
        }
    }

    /// Whether anything can come between its rounds.
    pub fn repeats(&self) -> bool {
        *self.repeat != Repeat::Rounds(1)
    }

    /// What stands above the child with that `number`, if finishing those before it extends the cap.
    pub fn stage(&self, number: u32) -> Option<String> {
        let [before, now] =
            [number.checked_sub(2)?, number - 1].map(|it| self.looped.cap_after(it));
        let (before, now) = before.zip(now).filter(|_| *self.repeat == Repeat::Once)?;
        (now > before).then(|| format!("If that is done by {before}, go on until {now}"))
    }

    /// What stands above the steps of its interrupt.
    pub fn interrupt(trigger: Trigger) -> String {
        let Trigger::Clock { first, every } = trigger else { return "As a penalty".into() };
        let start = if first == every { String::new() } else { format!("starting at {first}") };
        joined(", ", &[&format!("Every {every}"), &start, "stop and do"])
    }

    fn cap(&self) -> String {
        let Some(cap) = self.looped.cap else { return String::new() };
        match self.looped.later_caps.as_deref().filter(|_| *self.repeat != Repeat::Once) {
            None => format!("{cap} cap"),
            Some(Progression::Add(more)) => {
                format!("{cap} cap, and {more} more for each round done")
            }
            Some(Progression::Then(caps)) => {
                let caps: Vec<String> = caps.iter().map(Millis::to_string).collect();
                format!("{cap} cap, which each round done moves to {}", caps.join(", then "))
            }
        }
    }

    fn team(&self) -> String {
        let Some(Team { size, turns }) = self.looped.team else { return String::new() };
        let turns = match turns {
            None => "",
            Some(Turns::Rounds) => "who take a round each in turn",
            Some(Turns::Steps) => "who take a step each in turn",
        };
        joined(" ", &[&format!("in teams of {size}"), turns])
    }

    fn scoring(&self) -> String {
        let Some(Scoring { sets, movements, total }) = self.looped.scoring.as_deref() else {
            return String::new();
        };
        let sets = sets.map_or("", |sets| match sets {
            Sets::Sum => "the sum of the sets",
            Sets::Best => "the best set",
            Sets::Worst => "the worst set",
            Sets::Mean => "the mean of the sets",
            Sets::First => "the first set",
            Sets::Last => "the last set",
        });
        let by = joined(" and ", &[sets, if *total { "the total of the parts" } else { "" }]);
        let after = |words: &str, rest: &str| {
            if rest.is_empty() { String::new() } else { format!("{words} {rest}") }
        };
        joined(", ", &[&after("scored by", &by), &after("counting only", &movements.join(" and "))])
    }

    fn rounds(&self) -> String {
        match *self.repeat {
            Repeat::Once => String::new(),
            Repeat::Rounds(count) => Counted(count.into(), "round").to_string(),
            Repeat::Scheme(ref reps) if !self.takes_reps => {
                Counted(reps.len() as u64, "round").to_string()
            }
            Repeat::Scheme(ref reps) => format!("{} reps", ladder(reps.iter().copied())),
            Repeat::Endless => {
                let rungs = (0..3).filter_map(|completed| self.looped.reps_after(completed));
                format!("{}... reps", ladder(rungs))
            }
            Repeat::Amrap(length) => {
                let counted = if self.is_scored_by_reps { "reps" } else { "rounds" };
                format!("as many {counted} as possible in {length}")
            }
            Repeat::Intervals { every, .. } if self.looped.window().is_some() => {
                format!("a {every} window")
            }
            Repeat::Intervals { every, count, .. } => {
                let noun = self.interval_noun();
                let every = if noun == "minute" { noun.into() } else { every.to_string() };
                match count {
                    Some(count) => format!("every {every} for {}", Counted(count.into(), noun)),
                    None => format!("every {every} until you miss one"),
                }
            }
        }
    }

    fn interval_noun(&self) -> &'static str {
        match self.repeat {
            // With a rest between them, ten intervals of a minute are not ten minutes.
            Repeat::Intervals { every: Millis::MINUTE, .. } if !self.looped.has_step_between() => {
                "minute"
            }
            Repeat::Intervals { alternating: true, .. } => "interval",
            _ => "round",
        }
    }

    fn goal(&self) -> &'static str {
        match (self.looped.goal, self.repeat) {
            (None, _) | (Some(Goal::Reps), Repeat::Amrap(_)) => "",
            (Some(Goal::Time), _) => "for time",
            (Some(Goal::Reps), _) => "for reps",
            (Some(Goal::Load), _) => "for load",
            (Some(Goal::Tabata), _) => "for a Tabata score",
            (Some(Goal::Quality), _) => "for quality",
        }
    }

    fn growth(&self) -> String {
        match self.growth {
            Some(Growth { first, step }) if *self.repeat != Repeat::Endless => {
                format!("starting at {} and adding {step} each round", Counted(first.into(), "rep"))
            }
            _ => String::new(),
        }
    }
}

/// `3 rounds` or `21-15-9 reps`, for the loop at `node`.
pub(crate) fn count_of(resolved: &Resolved, node: &Node) -> String {
    node.header().map(|it| Header::new(resolved, node, it).rounds()).unwrap_or_default()
}

fn ladder(rungs: impl Iterator<Item = u32>) -> String {
    rungs.map(|reps| reps.to_string()).collect::<Vec<_>>().join("-")
}
