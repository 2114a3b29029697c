//! Joins the blocks of a Markdown file into one script, day by day and level by level.

use std::mem;

use wodloop::program::Workout;
use wodloop::{Diagnostic, Level, Parsed, ParsedDay, ParsedLevel, Program, Spans, limits};

use crate::failure::Failure;
use crate::picks::is_of_days;

/// One script of all `blocks`, of which there is at least one. A block that names no day belongs to the last day that was named.
pub fn join(mut blocks: Vec<Parsed>) -> Result<Parsed, Failure> {
    if blocks.len() == 1 {
        return Ok(blocks.remove(0));
    }
    let (mut days, mut of_day): (Vec<ParsedDay>, Vec<Parsed>) = (Vec::new(), Vec::new());
    let mut later_days: Vec<Diagnostic> = Vec::new();
    for mut block in blocks {
        if block.days.is_empty() {
            of_day.push(block);
            continue;
        }
        later_days.extend(block.warnings.extract_if(.., |it| is_of_days(it)));
        for (index, mut day) in block.days.into_iter().enumerate() {
            if let Some(earlier) = days.last_mut() {
                if index == 0
                    && earlier.name.eq_ignore_ascii_case(&day.name)
                    && day.workout.is_some()
                {
                    of_day.extend(day.workout);
                    continue;
                }
                earlier.workout = one_day(&mem::take(&mut of_day))?;
            }
            of_day.extend(day.workout.take());
            days.push(day);
        }
    }
    let last = one_day(&of_day)?;
    if let Some(day) = days.last_mut() {
        day.workout.clone_from(&last);
    }
    let first = days.iter().find_map(|it| it.workout.clone()).or(last);
    let mut whole = first.expect("a block that parses has work");
    whole.levels.iter_mut().for_each(|it| it.warnings.extend_from_slice(&later_days));
    whole.warnings.append(&mut later_days);
    whole.days = days;
    Ok(whole)
}

/// `blocks` one after the other. At each level, a block that lacks it is at its default.
fn one_day(blocks: &[Parsed]) -> Result<Option<Parsed>, Failure> {
    let Some(mut whole) = blocks.first().cloned() else { return Ok(None) };
    whole.levels = offered(blocks)?;
    (whole.program, whole.warnings, whole.spans) = at_level(blocks, None)?;
    for level in &mut whole.levels {
        (level.program, level.warnings, level.spans) = at_level(blocks, level.program.level())?;
    }
    Ok(Some(whole))
}

/// Each level that any of `blocks` has, once, in the order written.
fn offered(blocks: &[Parsed]) -> Result<Vec<ParsedLevel>, Failure> {
    let rank = |it: &ParsedLevel| it.program.level().map(|level| level.rank);
    let mut all: Vec<ParsedLevel> = Vec::new();
    for offered in blocks.iter().flat_map(|block| &block.levels) {
        match all.iter_mut().find(|known| is_at(known, offered.program.level())) {
            // The block with the most levels above this one knows its place best.
            Some(known) if rank(known) < rank(offered) => *known = offered.clone(),
            Some(_) => {}
            None => all.push(offered.clone()),
        }
        if all.len() > limits::LEVELS {
            return Err(Failure::Content(format!(
                "the blocks have more than {} levels",
                limits::LEVELS
            )));
        }
    }
    Ok(all)
}

/// The one level of `block`, if it has just one.
fn sole_level(block: &Parsed) -> Option<&ParsedLevel> {
    if let [only] = &block.levels[..] { Some(only) } else { None }
}

fn at_level(
    blocks: &[Parsed],
    level: Option<&Level>,
) -> Result<(Program, Vec<Diagnostic>, Spans), Failure> {
    // Blocks that have one level each are versions of one another. Rx is the default, or else the first.
    let versions = || blocks.iter().filter_map(sole_level);
    let version = [level, Some(&Level::new("Rx", 1))]
        .into_iter()
        .find_map(|level| versions().find(|it| is_at(it, level)));
    let version = version.or(versions().next()).and_then(|it| it.program.level());
    let taken = blocks.iter().filter(|block| sole_level(block).is_none_or(|it| is_at(it, version)));
    let readings = taken.map(|block| match block.levels.iter().find(|it| is_at(it, level)) {
        Some(own) => (&own.program, &own.warnings, &own.spans),
        None => (&block.program, &block.warnings, &block.spans),
    });
    let workouts = readings.clone().map(|(program, ..)| program.to_workout());
    let mut whole = workouts.reduce(append).unwrap_or_default();
    whole.level = level.cloned().or(whole.level);
    let program = Program::new(whole).map_err(|error| Failure::Content(error.to_string()))?;
    let (mut all_warnings, mut all_spans) = (Vec::new(), Vec::new());
    for (_, warnings, spans) in readings {
        let mut warnings = warnings.clone();
        // The statements of a block come after those of the blocks above it.
        warnings.iter_mut().flat_map(|it| &mut it.path).for_each(|it| it[0] += all_spans.len());
        all_warnings.append(&mut warnings);
        all_spans.extend(spans.all());
    }
    Ok((program, all_warnings, all_spans.into()))
}

fn is_at(reading: &ParsedLevel, level: Option<&Level>) -> bool {
    let both = reading.program.level().zip(level);
    both.is_some_and(|(own, level)| own.name.eq_ignore_ascii_case(&level.name))
}

fn append(mut whole: Workout, mut more: Workout) -> Workout {
    whole.notes.extend(more.title);
    if let Some(first) = more.statements.first_mut() {
        first.notes_mut().splice(0..0, whole.notes);
    }
    whole.statements.append(&mut more.statements);
    whole.notes = more.notes;
    whole.level = whole.level.or(more.level);
    whole.conversions.append(&mut more.conversions);
    whole.conversions.truncate(limits::WIDTH);
    whole
}
