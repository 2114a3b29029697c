//! Prints a program in the compact form, so that it parses back to the same program.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::iter;

use super::atoms::append;
use super::parse::parse;
use crate::program::{
    ByRound, Conversion, Division, Goal, Interrupt, LengthUnit, Level, LoadUnit, Loading, Loop,
    Movement, Program, Progression, Quantity, Repeat, Scoring, Section, Statement, Targets, Team,
    Timer, Trigger, Turns, Value, Work, Workout,
};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let workout = self.to_workout();
        // Each name is tried beside stand-ins for its neighbours, so the whole is tried as well.
        let script = Script::of(&workout, movement_line);
        let reads_back = parse(&script).is_ok_and(|read| read.program.to_workout() == workout);
        let in_backticks = |movement: &Movement, _| choice_text(movement, literal);
        f.write_str(&if reads_back { script } else { Script::of(&workout, in_backticks) })
    }
}

/// Its script, which says all that it is in the fewest lines.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let script = self.to_string();
        match f.alternate() {
            true => f.debug_tuple("Program").field(&format_args!("{}", script.trim_end())).finish(),
            false => f.debug_tuple("Program").field(&script).finish(),
        }
    }
}

/// The movement and its alternatives, as a line of a script.
impl Display for Movement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&movement_line(self, Standing::Nested(1)))
    }
}

/// Where a statement is, which decides what its line could be mistaken for.
#[derive(Clone, Copy)]
enum Standing {
    Alone,
    /// First, and above a header.
    Opening,
    First,
    Top,
    Nested(usize),
}

/// A script in the making.
struct Script {
    text: String,
    spell: fn(&Movement, Standing) -> String,
}

impl Script {
    fn of(workout: &Workout, spell: fn(&Movement, Standing) -> String) -> String {
        let mut script = Self { text: String::new(), spell };
        workout.title.iter().for_each(|title| script.line(0, "# ", &title_text(title)));
        if let Some(Level { name, rank }) = &workout.level {
            script.line(0, "", &format!("level {} rank {rank}", bracketed(name)));
        }
        for Conversion { written, other } in &workout.conversions {
            script.line(0, "", &format!("convert {written} = {other}"));
        }
        for (index, statement) in workout.statements.iter().enumerate() {
            let standing = match (index, workout.statements.get(1)) {
                (0, None) => Standing::Alone,
                (0, Some(Statement::Loop(_))) => Standing::Opening,
                (0, Some(_)) => Standing::First,
                _ => Standing::Top,
            };
            script.statement(statement, standing, "");
        }
        workout.notes.iter().for_each(|note| script.line(0, "// ", note));
        script.text
    }

    fn line(&mut self, depth: usize, marker: &str, text: &str) {
        self.text.extend(iter::repeat_n("  ", depth).chain([marker, text, "\n"]));
    }

    fn statement(&mut self, statement: &Statement, standing: Standing, marker: &str) {
        let depth = if let Standing::Nested(depth) = standing { depth } else { 0 };
        statement.notes().iter().for_each(|note| self.line(depth, "// ", note));
        match statement {
            Statement::Rest(rest) => self.line(depth, marker, &rest_line(rest.timer)),
            Statement::Work(work) if work.tiebreak => {
                self.line(depth, marker, "tiebreak");
                let work = Work { tiebreak: false, notes: Vec::new(), ..work.clone() };
                self.statement(&work.into(), Standing::Nested(depth + 1), "");
            }
            Statement::Work(work) if work.any_order => {
                self.line(depth, marker, "any order");
                for movement in &work.movements {
                    self.line(depth + 1, "", &(self.spell)(movement, Standing::Nested(depth + 1)));
                }
            }
            Statement::Work(work) => {
                let markers = iter::once(marker).chain(iter::repeat("+ "));
                for (marker, movement) in markers.zip(&work.movements) {
                    self.line(depth, marker, &(self.spell)(movement, standing));
                }
            }
            Statement::Loop(looped) => {
                self.line(depth, marker, &header_line(looped));
                let alternates =
                    matches!(looped.repeat, Repeat::Intervals { alternating: true, .. });
                for child in &looped.body {
                    self.statement(
                        child,
                        Standing::Nested(depth + 1),
                        if alternates { "- " } else { "" },
                    );
                }
                if let Some(timer) = looped.rest_between {
                    self.line(depth + 1, "", &(rest_line(timer) + " between rounds"));
                }
                if let Some(recovery) = &looped.recovery {
                    let note = recovery.note.as_deref().map(bracketed);
                    let step = Movement { note: None, ..*recovery.clone() };
                    // A bare time between rounds is a rest.
                    let step = match step.name.is_empty() {
                        true => choice_text(&step, literal),
                        false => (self.spell)(&step, Standing::Nested(1)),
                    };
                    self.line(
                        depth + 1,
                        "",
                        &words([Some(step), note, Some("between rounds".into())]),
                    );
                }
                if let Some(Interrupt { trigger, steps }) = looped.interrupt.as_deref() {
                    self.line(depth + 1, "", &trigger_line(*trigger));
                    steps.iter().for_each(|it| self.statement(it, Standing::Nested(depth + 2), ""));
                }
            }
        }
    }
}

fn header_line(looped: &Loop) -> String {
    if let Some(Section { label, planned_ms, scored }) = looped.section.as_deref() {
        let (label, planned) =
            (label.as_deref().map(bracketed), planned_ms.map(|it| it.to_string()));
        return words([
            Some("section".into()),
            label.or(Some("[]".into())),
            planned,
            (!scored).then(|| "not scored".into()),
        ]);
    }
    let list = |reps: &[u32]| reps.iter().map(u32::to_string).collect::<Vec<_>>().join("-");
    let mut line = match looped.repeat {
        Repeat::Once | Repeat::Endless => String::new(),
        Repeat::Rounds(count) => format!("({count})"),
        Repeat::Scheme(ref reps) => format!("({})", list(reps)),
        Repeat::Amrap(length) => format!("{length} AMRAP"),
        Repeat::Intervals { every, count: None, .. } => format!("Every {every}"),
        Repeat::Intervals { every, count: Some(count), alternating } => {
            match if alternating { looped.body.len() as u32 } else { 1 } {
                per_round if count % per_round == 0 => {
                    format!("({}) {every} EMOM", count / per_round)
                }
                _ => format!("Every {every} x {count}"),
            }
        }
    };
    let mut add = |clause: &str| append(&mut line, " ", clause);
    if let Some(growth) = looped.growth {
        add(&format!("({}...)", list(&[0, 1, 2].map(|round| growth.reps_after(round)))));
    }
    add(match looped.goal {
        None => "",
        Some(Goal::Time) => "for time",
        Some(Goal::Reps) => "for reps",
        Some(Goal::Load) => "for load",
        Some(Goal::Tabata) => "for Tabata score",
        Some(Goal::Quality) => "for quality",
    });
    if let Some(cap) = looped.cap {
        let later = later_text(looped.later_caps.as_deref().cloned(), |it| it.to_string());
        add(&format!("cap {cap}{later}"));
    }
    add(if looped.continues { "continued" } else { "" });
    looped.vest.iter().for_each(|it| add(&format!("vest {}{}", value_text(it.amount), it.unit)));
    looped.label.iter().for_each(|label| add(&bracketed(label)));
    let line = if line.is_empty() { "()".into() } else { line };
    words([Some(line), looped.team.map(team_text), looped.scoring.as_deref().map(scoring_text)])
}

fn scoring_text(Scoring { sets, movements, total }: &Scoring) -> String {
    let names: Vec<String> = movements.iter().map(|it| bracketed(it)).collect();
    words([
        Some("scored".into()),
        sets.map(|it| format!("by {}", it.word())),
        (!names.is_empty()).then(|| format!("on {}", names.join(" "))),
        total.then(|| "in total".into()),
    ])
}

fn team_text(Team { size, turns }: Team) -> String {
    let turns = turns.map_or("", |turns| match turns {
        Turns::Rounds => " alternating rounds",
        Turns::Steps => " alternating steps",
    });
    format!("teams of {size}{turns}")
}

fn trigger_line(trigger: Trigger) -> String {
    match trigger {
        Trigger::Penalty => "penalty".into(),
        Trigger::Clock { first, every } if first == every => format!("interrupt every {every}"),
        Trigger::Clock { first, every } => format!("interrupt every {every} from {first}"),
    }
}

fn rest_line(timer: Timer) -> String {
    match timer {
        Timer::CountUp(None) => "Rest".into(),
        Timer::Proportional(_) => format!("Rest {}", timer_text(timer)),
        _ => timer_text(timer) + " Rest",
    }
}

fn timer_text(timer: Timer) -> String {
    match timer {
        Timer::Countdown(length) => length.to_string(),
        Timer::Locked(length) => format!("*{length}"),
        Timer::CountUp(Some(aim)) => format!("^{aim}"),
        Timer::CountUp(None) => ":?".into(),
        Timer::Proportional(it) => {
            let order = if it.work > 1 { " work:rest" } else { "" };
            format!("{it}{order}{}", if it.of_last_step { " of the last step" } else { "" })
        }
    }
}

/// Plain names where they read back as they are, and otherwise names in backticks.
fn movement_line(movement: &Movement, standing: Standing) -> String {
    let plain = choice_text(movement, |name| name.into());
    // The neighbours under which a line is most readily taken for something else.
    let settings: &[(&str, &str)] = match standing {
        Standing::Opening => &[("", "\nfor time\n  1 `a`"), ("", "\n(2)\n  `a`")],
        Standing::Alone => &[("", "")],
        Standing::First => &[("", "\n1 `a`"), ("", "\n`a`")],
        Standing::Top => &[("1 `a`\n", ""), ("1 `a`\n", "\n(2)\n  `a`")],
        Standing::Nested(_) => &[("(2-1)\n  ", ""), ("(2-1)\n  ", "\n  (2)\n    `a`")],
    };
    let reads_back = |(above, below): &(&str, &str)| {
        let reading = |line| parse(&format!("{above}{line}{below}")).ok();
        let (read, meant) = (reading(&plain), reading(&choice_text(movement, literal)));
        read.is_some() && read == meant
    };
    // Backticks show that a name was not forgotten.
    let lacks_name =
        movement.name.is_empty() && movement.timer.is_none() && movement.note.is_none();
    if !lacks_name && settings.iter().all(reads_back) {
        plain
    } else {
        choice_text(movement, literal)
    }
}

/// A title as it is, or in backticks if it could be read as a header.
fn title_text(title: &str) -> String {
    let reads_back = |below: &str| {
        let read = parse(&format!("# {title}\n{below}"));
        read.is_ok_and(|it| it.program.title() == Some(title) && it.warnings.is_empty())
    };
    if reads_back("1 `a`") && reads_back("(2) `a`") { title.into() } else { literal(title) }
}

/// Spells a name, a lift or an effort: as it is, or in backticks.
type Spell = fn(&str) -> String;

fn choice_text(movement: &Movement, spell: Spell) -> String {
    let is_alone = movement.alternatives.is_empty();
    let with_note = |option: &Movement| {
        let note = option.note.as_ref().map(|note| match is_alone {
            true => format!("// {note}"),
            false => bracketed(note),
        });
        words([Some(exercise_text(option, spell)), note])
    };
    movement.options().map(with_note).collect::<Vec<_>>().join(" | ")
}

/// One movement, less its note and alternatives.
fn exercise_text(movement: &Movement, spell: Spell) -> String {
    let ByRound { reps, calories, distance, load, time } =
        movement.by_round.as_deref().cloned().unwrap_or_default();
    let loading = movement.loading.as_deref();
    let height = |it: Quantity<LengthUnit>| {
        let is_plainly_a_height = matches!(it.unit, LengthUnit::Inches | LengthUnit::Centimeters);
        format!(
            "{}{}{}",
            if is_plainly_a_height { "" } else { "to " },
            value_text(it.amount),
            it.unit
        )
    };
    // `@6 to 9ft` would be a range.
    let is_height_first = movement.load.is_some_and(|it| it.unit == LoadUnit::Unstated);
    let fixed_timer = movement.timer.filter(|it| !matches!(it, Timer::Proportional(_)));
    words([
        fixed_timer.map(|it| timer_text(it) + &later_text(time, |it| it.to_string())),
        movement.reps.map(|it| series_text(it, reps)),
        movement.distance.map(|it| format!("{}{}", series_text(it.amount, distance), it.unit)),
        movement.calories.map(|it| series_text(it, calories) + "cal"),
        Some(spell(&movement.name)),
        movement.each_side.then(|| "each side".into()),
        movement.height.filter(|_| is_height_first).map(height),
        movement.load.map(|it| {
            let tie = if it.unit == LoadUnit::Unstated { "@" } else { "" };
            let sign = loading.map_or("", Loading::sign);
            format!("{tie}{sign}{}{}", series_text(it.amount, load), it.unit)
        }),
        loading.and_then(|it| it.percent_of.as_deref()).map(|lift| format!("of {}", spell(lift))),
        movement.height.filter(|_| !is_height_first).map(height),
        movement
            .timer
            .filter(|_| fixed_timer.is_none())
            .map(|it| format!("for {}", timer_text(it))),
        movement.targets.as_deref().map(|targets| {
            Targets { effort: targets.effort.as_deref().map(spell), ..targets.clone() }.to_string()
        }),
    ])
}

/// The `parts` that there are, with spaces between them.
fn words<const N: usize>(parts: [Option<String>; N]) -> String {
    let mut line = String::new();
    parts.iter().flatten().for_each(|part| append(&mut line, " ", part));
    line
}

/// `21`, `30>20>10` or `5>+5`.
fn series_text<T: Display + Ord>(
    first: Value<T>,
    later: Option<Progression<Value<T>, T>>,
) -> String {
    value_text(first) + &later_text(later, value_text)
}

fn later_text<T>(later: Option<Progression<T, impl Display>>, text: fn(T) -> String) -> String {
    match later {
        None => String::new(),
        Some(Progression::Then(list)) => {
            list.into_iter().map(|it| format!(">{}", text(it))).collect()
        }
        Some(Progression::Add(step)) => format!(">+{step}"),
    }
}

fn value_text<T: Display + Ord>(value: Value<T>) -> String {
    match value {
        Value::Exactly(number) => number.to_string(),
        Value::Range(low, high) => format!("{low}-{high}"),
        Value::Pair { men, women, first: Division::Men } if men > women => format!("{men}/{women}"),
        Value::Pair { men, women, first: Division::Men } => format!("♂{men}/♀{women}"),
        Value::Pair { men, women, first: Division::Women } => format!("♀{women}/♂{men}"),
        Value::Open => "?".into(),
        Value::AtLeast(least) => format!("{least}+"),
    }
}

fn literal(text: &str) -> String {
    format!("`{}`", text.replace('`', "``"))
}

/// A label or a note in square brackets, and in backticks too unless it reads back without.
fn bracketed(text: &str) -> String {
    let reading =
        |text| parse(&format!("section [{text}]\n  (2) [{text}]\n    `a` [{text}] | `b`")).ok();
    let quoted = literal(text);
    let is_plain = !text.contains([':', '(', ')', '[', ']', '{', '}', '`'])
        && reading(text) == reading(&quoted);
    format!("[{}]", if is_plain { text } else { &quoted })
}
