//! The `check` command, which shows the diagnostics of one script or of many.

use std::io::Write;

use serde::Serialize;
use wodloop::{Diagnostic, Severity};

use crate::args::CheckArgs;
use crate::diagnostics;
use crate::failure::Failure;
use crate::picks::{self, Picks};
use crate::printable::printable;
use crate::source::Source;

/// A diagnostic, or why a file could not be read, with the name of that file.
#[derive(Serialize)]
struct Finding {
    file: String,
    #[serde(flatten)]
    diagnostic: Found,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    InScript(Diagnostic),
    Unreadable(serde_json::Value),
}

/// Checks every script, whatever is wrong with an earlier one.
pub fn check(args: &CheckArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (mut findings, mut status) = (Vec::new(), 0);
    for (name, source) in args.scripts.read() {
        let label = args.scripts.label(&name);
        let finding = |diagnostic| Finding { file: name.clone(), diagnostic };
        match source.and_then(|it| Ok((diagnose(&it, &args.picks)?, it))) {
            Ok((found, source)) => {
                let has_errors = found.iter().any(|it| it.severity == Severity::Error);
                let fails = has_errors || (args.deny_warnings && !found.is_empty());
                status = status.max(u8::from(fails));
                if args.json {
                    findings.extend(found.into_iter().map(Found::InScript).map(finding));
                    continue;
                }
                diagnostics::draw(&found, &source);
                if !has_errors {
                    writeln!(out, "{}{}", printable(&label), verdict(found.len(), fails))?;
                    out.flush()?;
                }
            }
            Err(Failure::Content(message)) if args.json => {
                findings.push(finding(Found::Unreadable(diagnostics::unreadable(&message))));
                status = status.max(1);
            }
            Err(Failure::Call(message)) if args.json && args.scripts.are_several() => {
                findings.push(finding(Found::Unreadable(diagnostics::unreadable(&message))));
                status = 2;
            }
            Err(failure) => status = status.max(failure.about(&name, &label).report()),
        }
    }
    if args.json && (status < 2 || args.scripts.are_several()) {
        diagnostics::json(&findings, out)?;
    }
    Failure::from_status(status)
}

fn diagnose(source: &Source, picks: &Picks) -> Result<Vec<Diagnostic>, Failure> {
    match source.parse(picks)? {
        Ok(parsed) => Ok(picks::warnings_on_any_day(&picks.all_workouts(parsed)?)),
        Err(errors) => Ok(errors),
    }
}

fn verdict(warnings: usize, fails: bool) -> String {
    let outcome = if fails { "failed" } else { "ok" };
    match warnings {
        0 => outcome.into(),
        1 => format!("{outcome}, with 1 warning"),
        count => format!("{outcome}, with {count} warnings"),
    }
}
