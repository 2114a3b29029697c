//! The `score` command: typed scores in, a leaderboard out.

use std::io::{self, Write};

use serde::Serialize;
use wodloop::{Diagnostic, Incomparable, Options, Parsed, Score, ScoreError, Total, TypedScore};

use crate::failure::Failure;
use crate::printable::printable;
use crate::{json, words};

/// What is wrong with one entry, in the shape of a script's diagnostic.
#[derive(Serialize)]
struct Fault {
    severity: &'static str,
    code: &'static str,
    message: String,
    help: &'static str,
    /// Which `--entry`, from 1.
    line: usize,
    column: usize,
    span: std::ops::Range<usize>,
}

impl Fault {
    fn new(
        code: &'static str,
        message: String,
        help: &'static str,
        entry: usize,
        text: &str,
    ) -> Self {
        Self { severity: "error", code, message, help, line: entry, column: 1, span: 0..text.len() }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    place: u32,
    entry: &'a str,
    #[serde(flatten)]
    score: Score,
    totals: Vec<Total>,
    totals_complete: bool,
}

pub struct Leaderboard<'a> {
    pub workout: &'a Parsed,
    pub options: &'a Options,
    pub part: Option<u32>,
    pub entries: &'a [String],
}

impl Leaderboard<'_> {
    pub fn print(
        &self,
        warnings: &[Diagnostic],
        as_json: bool,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Scores<'a> {
            scores: Vec<Row<'a>>,
            diagnostics: &'a [Diagnostic],
        }
        self.check_part()?;
        match (self.rows(), as_json) {
            (Ok(scores), true) => Ok(json::pretty(&Scores { scores, diagnostics: warnings }, out)?),
            (Ok(rows), false) => Ok(table(rows, out)?),
            (Err(faults), true) => {
                crate::diagnostics::json(&faults, out)?;
                Err(Failure::Shown(1))
            }
            (Err(faults), false) => {
                for Fault { code, message, help, line: entry, .. } in faults {
                    let text = &self.entries[entry - 1];
                    let fault = printable(&format!("entry {entry}, \"{text:.40}\": {message}"));
                    _ = writeln!(io::stderr(), "error[{code}]: {fault}\n  help: {help}");
                }
                Err(Failure::Shown(1))
            }
        }
    }

    /// A part that is not there is a mistake of the call, and not of any entry.
    fn check_part(&self) -> Result<(), Failure> {
        match self.workout.score("", self.part, self.options) {
            Err(error) if error.code == "no-part" => {
                Err(Failure::Call(format!("--part: {}", error.message)))
            }
            _ => Ok(()),
        }
    }

    /// A row for each entry, or all that is wrong with them.
    fn rows(&self) -> Result<Vec<Row<'_>>, Vec<Fault>> {
        let (mut rows, mut faults) = (Vec::new(), Vec::new());
        for (number, entry) in (1..).zip(self.entries) {
            match self.workout.score(entry, self.part, self.options) {
                Ok(TypedScore { score, totals, totals_complete, .. }) => {
                    rows.push(Row { place: 0, entry, score, totals, totals_complete });
                }
                Err(ScoreError { code, message, help, .. }) => {
                    faults.push(Fault::new(code, message, help, number, entry))
                }
            }
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let scores: Vec<Score> = rows.iter().map(|it| it.score.clone()).collect();
        let places = wodloop::places(&scores).map_err(|error| vec![self.incomparable(error)])?;
        rows.iter_mut().zip(places).for_each(|(row, place)| row.place = place);
        Ok(rows)
    }

    fn incomparable(&self, error: Incomparable) -> Fault {
        let help = "give each load its unit, and rank each kind of score on its own";
        Fault::new(
            "incomparable",
            error.to_string(),
            help,
            error.second + 1,
            &self.entries[error.second],
        )
    }
}

fn table(rows: Vec<Row<'_>>, out: &mut impl Write) -> io::Result<()> {
    let mut rows: Vec<(usize, Row<'_>)> = (1..).zip(rows).collect();
    rows.sort_by_key(|(_, row)| row.place);
    let result = |row: &Row<'_>| row.score.text.clone() + &words::after_score(&row.score);
    let width = rows.iter().map(|(_, row)| result(row).len()).fold("Score".len(), usize::max);
    let has_levels = rows.iter().any(|(_, row)| row.score.level.is_some());
    let mut line = |place: &str, entry: &str, score: &str, level: &str| {
        writeln!(out, "{}", format!("{place:>5}  {entry:>5}  {score:<width$}  {level}").trim_end())
    };
    line("Place", "Entry", "Score", if has_levels { "Level" } else { "" })?;
    rows.iter().try_for_each(|(number, row)| {
        let level = printable(row.score.level.as_deref().unwrap_or_default());
        line(&row.place.to_string(), &number.to_string(), &result(row), &level)
    })
}
