//! The `check` command, which shows the diagnostics of one script or of many.

use std::io::Write;

use serde::Serialize;
use wodloop::{Diagnostic, Severity};

use crate::args::CheckArgs;
use crate::diagnostics;
use crate::failure::Failure;
use crate::picks::{self, Picks};
use crate::printable::printable;
use crate::source::{MOST_BYTES, Source};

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
    if args.against.is_some() && args.scripts.are_several() {
        return Err(Failure::Call("--against takes one script".into()));
    }
    if args.against.as_deref() == Some("-".as_ref()) && args.scripts.are_from_stdin() {
        return Err(Failure::Call(
            "only one of the script and the text can be standard input".into(),
        ));
    }
    let text = args.against.as_ref().map(|path| Source::of_file(path, MOST_BYTES)?.in_words());
    let text = text.transpose().map_err(|it| diagnostics::as_json(it, args.json, out))?;
    for (name, source) in args.scripts.read() {
        let label = args.scripts.label(&name);
        let finding = |diagnostic| Finding { file: name.clone(), diagnostic };
        match source.and_then(|it| Ok((diagnose(&it, &args.picks, text.as_ref())?, it))) {
            Ok(((found, left_out), source)) => {
                let count = found.len() + left_out.len();
                let has_errors = found.iter().any(|it| it.severity == Severity::Error);
                let fails = has_errors || (args.deny_warnings && count > 0);
                status = status.max(u8::from(fails));
                if args.json {
                    findings.extend(found.into_iter().map(Found::InScript).map(finding));
                    let file = text.iter().map(|it| it.name.clone()).cycle();
                    findings.extend(
                        file.zip(left_out)
                            .map(|(file, it)| Finding { file, diagnostic: Found::InScript(it) }),
                    );
                    continue;
                }
                diagnostics::draw(&found, &source);
                text.iter().for_each(|text| diagnostics::draw(&left_out, text));
                if !has_errors {
                    writeln!(out, "{}{}", printable(&label), verdict(count, fails))?;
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

/// The diagnostics of `script`, and those of any `text` that it is compared with.
fn diagnose(
    script: &Source,
    picks: &Picks,
    text: Option<&Source>,
) -> Result<(Vec<Diagnostic>, Vec<Diagnostic>), Failure> {
    let parsed = match script.parse(picks)? {
        Ok(parsed) => picks.all_workouts(parsed)?,
        Err(errors) => return Ok((errors, Vec::new())),
    };
    let compare =
        |text: &Source| parsed.compare(&script.text, &text.text).map_err(|it| text.refused(&it));
    let found = text.map(compare).transpose()?.unwrap_or_default();
    Ok(([picks::warnings_on_any_day(&parsed), found.not_in_source].concat(), found.left_out))
}

fn verdict(warnings: usize, fails: bool) -> String {
    let outcome = if fails { "failed" } else { "ok" };
    match warnings {
        0 => outcome.into(),
        1 => format!("{outcome}, with 1 warning"),
        count => format!("{outcome}, with {count} warnings"),
    }
}
