//! The loop of prompts and replies. It does no I/O, so the host calls the model.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;

use super::compare::{check_size, refusal};
use super::difference::Difference;
use super::reply::script_in;
use super::second_opinion::versions;
use crate::lex::text;
use crate::program::validate::is_control;
use crate::reading::{Diagnostic, ParseError, Parsed, Severity};
use crate::script::parse_strict;
use crate::sort;

const GUIDE: &str = include_str!("guide.txt");
const NO_WORK: &str = "The model found no work in the text.";
const TRIES: u32 = 3;
/// A prompt lists no more faults.
const MOST_FAULTS: usize = 20;
/// A fault quotes no more characters of its line.
const LONGEST_QUOTE: usize = 120;

/// Has a language model write a strict script for a text, and checks it against that text.
///
/// ```
/// # fn ask_a_model(_: &str) -> &'static str { "```\n(3)\n  10 burpees\n```" }
/// let mut translation = wodloop::Translation::new("Thrice through, folks: ten burpees")?;
/// let script = loop {
///     if let Some(script) = translation.reply(ask_a_model(translation.prompt()))? {
///         break script;
///     }
/// };
/// assert_eq!(script, "(3)\n  10 burpees\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Translation {
    text: String,
    prompt: String,
    tries_left: u32,
    /// The reply so far that has come nearest.
    best: Option<Try>,
}

/// No reply passed the check.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the model gave no script that passes the check")]
#[non_exhaustive]
pub struct TranslationError {
    /// What is wrong with the reply that came nearest, in sentences that quote its lines.
    pub faults: Vec<String>,
    /// That reply's script, if it can run. It differs from the text, so have a person mend it.
    pub draft: Option<String>,
}

#[derive(Clone, Debug)]
struct Try {
    /// As the printer writes it, if it has no errors.
    script: Option<String>,
    /// Errors, or else differences from the text.
    faults: Vec<String>,
    /// Warnings such as `outlasts`, which may be true of the text itself.
    doubts: Vec<String>,
}

impl Translation {
    /// Begins to translate `text`, with three tries.
    ///
    /// # Errors
    /// If the text is empty, or longer than [`limits::SOURCE_BYTES`](crate::limits::SOURCE_BYTES).
    pub fn new(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        if text::tidy(text).is_empty() {
            return Err(refusal(Difference::NoText));
        }
        Ok(Self { text: text.into(), prompt: first_prompt(text), tries_left: TRIES, best: None })
    }

    /// Sets how many replies the model may give. It always gets at least one try.
    #[must_use]
    pub fn with_tries(self, tries: u32) -> Self {
        Self { tries_left: tries, ..self }
    }

    /// What to send to the model next. Each prompt stands alone, and needs no earlier messages.
    pub fn prompt(&self) -> &str {
        &self.prompt
    }

    /// Takes the model's `reply`, and gives the script once it passes the check. Until then it gives
    /// `None`, and [`prompt`](Self::prompt) lists the faults.
    ///
    /// # Errors
    /// If the last try has failed too.
    pub fn reply(&mut self, reply: &str) -> Result<Option<String>, TranslationError> {
        let script = script_in(reply);
        let script = script.as_deref();
        let latest = script.map_or_else(Try::cut_short, |it| Try::of(it, &self.text));
        let listed =
            Vec::from_iter(latest.faults.iter().chain(&latest.doubts).take(MOST_FAULTS).cloned());
        let rank = |it: &Try| (it.script.is_none(), it.faults.len(), it.doubts.len());
        let best = self.best.take().filter(|it| rank(it) < rank(&latest)).unwrap_or(latest);
        let Try { script: nearest, faults, .. } = self.best.insert(best).clone();
        self.tries_left = self.tries_left.saturating_sub(1);
        // To ask again for steps that a text does not have would be to ask for invented ones.
        match listed.is_empty() || listed == [NO_WORK] || self.tries_left == 0 {
            true if faults.is_empty() => Ok(nearest),
            true => Err(TranslationError { faults, draft: nearest }),
            false => {
                // A reply that rambles would crowd out the guide.
                let script =
                    script.filter(|it| it.len() <= 4 * self.text.len() + 4096).unwrap_or_default();
                self.prompt = format!(
                    "{}\n# Your last script, from the last ``` block of your reply\n\n```\n{}\n```\n\n# Its faults\n\n- {}\n\n\
                     Reply with the whole script, mended. Backticks make any name or effort valid. \
                     Do not change what the workout means to please the check.\n",
                    first_prompt(&self.text),
                    Vec::from_iter(text::lines(script).map(visible)).join("\n"),
                    listed.join("\n- "),
                );
                Ok(None)
            }
        }
    }
}

impl Try {
    fn cut_short() -> Self {
        Self {
            script: None,
            faults: Vec::from(["The reply ends before its ``` block does.".into()]),
            doubts: Vec::new(),
        }
    }

    fn of(script: &str, text: &str) -> Self {
        let outcome =
            parse_strict(script).and_then(|parsed| Ok((parsed.compare(script, text)?, parsed)));
        match outcome {
            Ok((found, parsed)) => Self {
                faults: [
                    sentences(&found.not_in_source, "Script", script),
                    sentences(&found.left_out, "Workout", text),
                ]
                .concat(),
                doubts: sentences(&warnings(&parsed), "Script", script),
                script: Some(parsed.to_string()),
            },
            Err(error)
                if error.diagnostics.iter().all(|it| it.code == "empty-script")
                    && script.contains("//") =>
            {
                Self { script: None, faults: Vec::from([NO_WORK.into()]), doubts: Vec::new() }
            }
            Err(ParseError { mut diagnostics }) => {
                diagnostics.retain(|it| it.severity == Severity::Error);
                Self {
                    script: None,
                    faults: sentences(&diagnostics, "Script", script),
                    doubts: Vec::new(),
                }
            }
        }
    }
}

/// Those of all days and levels, and only once where levels share a line.
fn warnings(parsed: &Parsed) -> Vec<Diagnostic> {
    let mut all = Vec::from_iter(versions(parsed).iter().flat_map(|it| it.warnings).cloned());
    sort::by_key(&mut all, |it| (it.span.start, it.span.end, it.code));
    all.dedup_by_key(|it| (it.span.clone(), it.code));
    all
}

/// Each of `diagnostics`, with what it is about in the `text` that is called `name`.
fn sentences(diagnostics: &[Diagnostic], name: &str, text: &str) -> Vec<String> {
    let sentence = |Diagnostic { line, message, help, span, .. }: &Diagnostic| {
        let quote = text::tidy(String::from_iter(text[span.clone()].chars().take(LONGEST_QUOTE)));
        format!("{name} line {line}, \"{quote}\": {message}. Help: {help}.")
    };
    // A script of several days is asked for.
    diagnostics.iter().filter(|it| it.code != "days").take(10 * MOST_FAULTS).map(sentence).collect()
}

fn first_prompt(text: &str) -> String {
    let lines = (1..)
        .zip(text::lines(text.trim_end()))
        .map(|(number, line): (u32, _)| format!("{number}| {}\n", visible(line)));
    format!("{GUIDE}\n# The workout, with its lines numbered\n\n{}", String::from_iter(lines))
}

/// `line` with no line end, and a space for each character that could steer a terminal.
fn visible(line: &str) -> String {
    line.trim_end().trim_start_matches('\u{feff}').replace(|c| c != '\t' && is_control(c), " ")
}
