//! A coaching app: it takes a pasted week, has a model translate each day that the reader is unsure
//! of, lets the coach correct one line, and stores the programs.

use std::error::Error;

use wodloop::{Options, Program, Translation};

const WEEK: &str = "\
Monday
21-15-9 for time
Thrusters 95/65 lb
Pull-ups

Tuesday
Rest day

Wednesday
Get through 4 laps of the following, and we pull the plug at 20 minutes
500m row
15 burpees";

/// It stands in for a call to a language model.
fn ask_a_model(_prompt: &str) -> String {
    "```\n(4) for time cap 20:00\n  500m row\n  15 burpees\n```".into()
}

fn translate(text: &str) -> Result<Program, Box<dyn Error>> {
    let mut translation = Translation::new(text)?;
    loop {
        if let Some(script) = translation.reply(&ask_a_model(translation.prompt()))? {
            return Ok(script.parse()?);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut programs = Vec::new();
    let days = wodloop::parse(WEEK).map(|it| it.days).unwrap_or_default();
    if days.is_empty() {
        return Err("the reader finds no days in this text, so translate it whole".into());
    }
    for day in days {
        let program = match day.workout {
            Some(workout) if workout.warnings.is_empty() => workout.program,
            None if !day.is_unread => continue,
            _ => translate(&day.text)?,
        };
        programs.push((day.name, program));
    }

    // The coach reads Monday's plan, and changes its last line in a form.
    let monday = &mut programs[0].1;
    let line = monday.plan(&Options::default()).sections.remove(0).lines.remove(2);
    *monday = monday.swap(&line.path, 0, "Ring rows")?;

    for (name, program) in programs {
        let stored = serde_json::to_string(&program)?;
        let opened: Program = serde_json::from_str(&stored)?;
        println!("{name}, in {} bytes of JSON\n{}", stored.len(), opened.plan(&Options::default()));
    }
    Ok(())
}
