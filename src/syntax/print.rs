//! Prints a program in the compact form, so that it parses back to the same program.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::line::Says;
use super::reader::Reader;
use super::rules::prose::Wording;
use super::rules::steps::Piece;
use super::script::{self, Bullet};
use super::{lexer, text};
use crate::program::{
    Division, Goal, LengthUnit, Loop, Movement, Program, Repeat, Statement, Timer, Value,
};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let workout = self.to_workout();
        if let Some(title) = &workout.title {
            writeln!(f, "# {title}")?;
        }
        for (index, statement) in workout.statements.iter().enumerate() {
            let standing = match (index, workout.statements.get(1)) {
                (0, Some(Statement::Loop(_))) => Standing::Opening,
                (0, _) => Standing::First,
                _ => Standing::Top,
            };
            write_statement(f, statement, standing, "")?;
        }
        write_notes(f, &workout.notes, 0)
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
    /// First, and above a header.
    Opening,
    First,
    Top,
    Nested(usize),
}

fn write_line(f: &mut Formatter<'_>, depth: usize, marker: &str, text: &str) -> fmt::Result {
    writeln!(f, "{:1$}{marker}{text}", "", 2 * depth)
}

fn write_notes(f: &mut Formatter<'_>, notes: &[String], depth: usize) -> fmt::Result {
    notes.iter().try_for_each(|note| write_line(f, depth, "// ", note))
}

fn write_statement(
    f: &mut Formatter<'_>,
    statement: &Statement,
    standing: Standing,
    marker: &str,
) -> fmt::Result {
    let depth = if let Standing::Nested(depth) = standing { depth } else { 0 };
    write_notes(f, statement.notes(), depth)?;
    match statement {
        Statement::Rest(rest) => write_line(f, depth, marker, &rest_line(rest.timer)),
        Statement::Work(work) => {
            work.movements.iter().enumerate().try_for_each(|(index, movement)| {
                let marker = if index == 0 { marker } else { "+ " };
                write_line(f, depth, marker, &movement_line(movement, standing))
            })
        }
        Statement::Loop(looped) => {
            write_line(f, depth, marker, &header_line(looped))?;
            let alternates = matches!(looped.repeat, Repeat::Intervals { alternating: true, .. });
            for child in &looped.body {
                write_statement(
                    f,
                    child,
                    Standing::Nested(depth + 1),
                    if alternates { "- " } else { "" },
                )?;
            }
            let rest_between =
                looped.rest_between.map(|timer| rest_line(timer) + " between rounds");
            rest_between.map_or(Ok(()), |line| write_line(f, depth + 1, "", &line))
        }
    }
}

fn header_line(looped: &Loop) -> String {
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
    let mut add = |clause: &str| text::append(&mut line, " ", clause);
    if let Some(growth) = looped.growth {
        add(&format!("({}...)", list(&[0, 1, 2].map(|round| growth.reps_after(round)))));
    }
    add(match looped.goal {
        None => "",
        Some(Goal::Time) => "for time",
        Some(Goal::Reps) => "for reps",
        Some(Goal::Load) => "for load",
        Some(Goal::Tabata) => "for Tabata score",
    });
    looped.cap.into_iter().for_each(|cap| add(&format!("cap {cap}")));
    looped.label.iter().for_each(|label| add(&bracketed(label)));
    if line.is_empty() { "()".into() } else { line }
}

fn rest_line(timer: Timer) -> String {
    if timer == Timer::CountUp(None) { "Rest".into() } else { timer_text(timer) + " Rest" }
}

fn timer_text(timer: Timer) -> String {
    match timer {
        Timer::Countdown(length) => length.to_string(),
        Timer::Locked(length) => format!("*{length}"),
        Timer::CountUp(Some(aim)) => format!("^{aim}"),
        Timer::CountUp(None) => ":?".into(),
    }
}

/// Plain names where they read back as they are, and otherwise names in backticks.
fn movement_line(movement: &Movement, standing: Standing) -> String {
    let is_timer = movement.timer.is_some();
    let is_known = || Wording::of_name(&movement.name).is_known();
    // Whether the lines around it could make it a title, a label, a cap or a shared distance.
    let is_mistakable = match standing {
        Standing::Opening | Standing::First if movement.name.is_empty() => true,
        _ if movement.name.is_empty() => !is_timer,
        Standing::Opening => {
            !(is_timer || movement.distance.is_some() || (movement.has_quantity() && is_known()))
        }
        Standing::First | Standing::Top => !movement.has_quantity() && !is_known(),
        Standing::Nested(_) => false,
    };
    let plain = choice_text(movement, |name| name.into());
    if !is_mistakable && reads_back(&plain, movement) {
        plain
    } else {
        choice_text(movement, literal)
    }
}

fn reads_back(line: &str, movement: &Movement) -> bool {
    // Some rules ask whether another line follows.
    ["", "\n1"].iter().all(|below| {
        let source = format!("{line}{below}");
        let tokens = lexer::lex(&source);
        let mut reader = Reader::new(&source, &tokens);
        let mut lines = script::lines(&mut reader);
        lines.truncate(lines.len() - usize::from(!below.is_empty()));
        let [script::Line { says: Says::Steps(steps), layout, comment, findings, .. }] =
            &mut lines[..]
        else {
            return false;
        };
        let [Piece::Work { movement: read, joins: false }] = &mut steps.pieces[..] else {
            return false;
        };
        text::remark(&mut read.note, comment.as_deref().unwrap_or_default());
        read == movement && layout.bullet == Bullet::None && findings.is_empty()
    })
}

fn choice_text(movement: &Movement, spell: fn(&str) -> String) -> String {
    let is_alone = movement.alternatives.is_empty();
    let option_text = |option: &Movement| {
        let mut line = String::new();
        let mut add =
            |part: Option<String>| text::append(&mut line, " ", &part.unwrap_or_default());
        add(option.timer.map(timer_text));
        add(option.reps.map(value_text));
        add(option.distance.map(|it| format!("{}{}", value_text(it.amount), it.unit)));
        add(option.calories.map(|calories| value_text(calories) + "cal"));
        add(Some(spell(&option.name)));
        add(option.load.map(|it| format!("{}{}", value_text(it.amount), it.unit)));
        add(option.height.map(|it| {
            let is_plainly_a_height =
                matches!(it.unit, LengthUnit::Inches | LengthUnit::Centimeters);
            format!(
                "{}{}{}",
                if is_plainly_a_height { "" } else { "to " },
                value_text(it.amount),
                it.unit
            )
        }));
        add(option
            .note
            .as_ref()
            .map(|note| if is_alone { format!("// {note}") } else { bracketed(note) }));
        line
    };
    movement.options().map(option_text).collect::<Vec<_>>().join(" | ")
}

fn value_text<T: Display + Ord>(value: Value<T>) -> String {
    match value {
        Value::Exactly(number) => number.to_string(),
        Value::Range(low, high) => format!("{low}-{high}"),
        Value::Pair { men, women, first: Division::Men } if men > women => format!("{men}/{women}"),
        Value::Pair { men, women, first: Division::Men } => format!("♂{men}/♀{women}"),
        Value::Pair { men, women, first: Division::Women } => format!("♀{women}/♂{men}"),
        Value::Open => "?".into(),
    }
}

fn literal(text: &str) -> String {
    format!("`{}`", text.replace('`', "``"))
}

fn bracketed(text: &str) -> String {
    let is_plain = !text.contains(['[', ']', '{', '}', '(', ')', ':', '`']) && !text.contains("//");
    if is_plain { format!("[{text}]") } else { format!("[{}]", literal(text)) }
}
