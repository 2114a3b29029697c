//! A workout that can run.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::arguments::{options_for, read};
use crate::error::Result;
use crate::fit::{self, FitFile};
use crate::twins::{ClassSection, Diagnostic, FitSettings, Level, Options, Plan, TypedScore};
use crate::values::{Count, HasTwin, TextSpan};

/// A workout that can run. It never changes, and it prints as a script that reads back as it.
#[derive(uniffi::Object)]
#[uniffi::export(Display, Eq, Hash)]
pub struct Program(wodloop::Program, wodloop::Spans);

impl Program {
    pub fn written(program: wodloop::Program, spans: wodloop::Spans) -> Arc<Self> {
        Arc::new(Self(program, spans))
    }

    pub fn engine(&self) -> &wodloop::Program {
        &self.0
    }
}

impl HasTwin for wodloop::Program {
    type Twin = Arc<Program>;

    fn twin(self) -> Self::Twin {
        Program::written(self, wodloop::Spans::default())
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Program {}

impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

fn positions(path: Vec<Count>) -> Result<Vec<usize>> {
    read("path", path)
}

#[uniffi::export]
impl Program {
    /// Its name.
    pub fn title(&self) -> Option<String> {
        self.0.title().map(Into::into)
    }

    /// The notes written below the last statement.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes().into()
    }

    /// Which version of the workout it is, if there are several.
    pub fn level(&self) -> Option<Level> {
        self.0.level().cloned().twin()
    }

    /// The sections of a class in order, of which there is at least one.
    pub fn sections(&self) -> Vec<ClassSection> {
        self.0.sections().twin()
    }

    /// One section as a program of its own, by its number from 1, its label or a part of that.
    pub fn section(&self, name: &str) -> Result<Arc<Self>> {
        Ok(self.0.section(name)?.twin())
    }

    /// The program as JSON text, which `parse_json` reads and every later release opens.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("a program has only keys of text")
    }

    /// What is doubtful in it, as after an edit. Each has the path of its statement.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.warnings().twin()
    }

    /// Where the statement at a path is written. Only a program that comes straight from a parser
    /// has spans.
    pub fn span(&self, path: Vec<Count>) -> Result<Option<TextSpan>> {
        Ok(self.1.get(&positions(path)?).twin())
    }

    /// The statement at a path, as a program of its own. Plan lines and warnings give their paths.
    pub fn statement(&self, path: Vec<Count>) -> Result<Arc<Self>> {
        Ok(self.0.statement(&positions(path)?)?.twin())
    }

    /// A copy with the statements of `added` in the place of that at a path and its notes.
    pub fn replace(&self, path: Vec<Count>, added: &Self) -> Result<Arc<Self>> {
        Ok(self.0.replace(&positions(path)?, added.0.clone())?.twin())
    }

    /// A copy with the statements of `added` before that at a path, or at the end of a body.
    pub fn insert(&self, path: Vec<Count>, added: &Self) -> Result<Arc<Self>> {
        Ok(self.0.insert(&positions(path)?, added.0.clone())?.twin())
    }

    /// A copy without the statement at a path and its notes.
    pub fn remove(&self, path: Vec<Count>) -> Result<Arc<Self>> {
        Ok(self.0.remove(&positions(path)?)?.twin())
    }

    /// A copy in which the step at a path has the movement `name`, less what does not fit that.
    ///
    /// `movement` picks one of several that the step joins, from 0.
    #[uniffi::method(default(movement = None))]
    pub fn swap(&self, path: Vec<Count>, name: &str, movement: Option<Count>) -> Result<Arc<Self>> {
        let movement = read::<Option<usize>>("movement", movement)?.unwrap_or(0);
        Ok(self.0.swap(&positions(path)?, movement, name)?.twin())
    }

    /// The options of each choice as text, in the order that `Options.choices` picks from them.
    pub fn choices(&self) -> Vec<Vec<String>> {
        let texts = |options: Vec<_>| options.iter().map(ToString::to_string).collect();
        self.0.choices().into_iter().map(texts).collect()
    }

    /// What a run with `options` asks for, in words that a coach can check at a glance.
    #[uniffi::method(default(options))]
    pub fn plan(&self, options: Options) -> Result<Plan> {
        Ok(self.0.plan(&options_for(&self.0, options)?).twin())
    }

    /// The plan as indented text, as a whiteboard would show it.
    #[uniffi::method(default(options))]
    pub fn plan_text(&self, options: Options) -> Result<String> {
        Ok(self.0.plan(&options_for(&self.0, options)?).to_string())
    }

    /// Reads a score as an athlete types it, such as `8:42 Rx` or `12+7`.
    ///
    /// `part` counts from 1, and may be left out where only one is scored.
    #[uniffi::method(default(part = None, options))]
    pub fn score(&self, text: &str, part: Option<Count>, options: Options) -> Result<TypedScore> {
        Ok(self.0.score(text, read("part", part)?, &options_for(&self.0, options)?)?.twin())
    }

    /// A workout file for a Garmin watch, with what `options` make of loads and choices.
    #[uniffi::method(default(settings = None, options))]
    pub fn to_fit(&self, options: Options, settings: Option<FitSettings>) -> Result<FitFile> {
        Ok(self.0.to_fit(&options_for(&self.0, options)?, &fit::settings(settings)?)?.twin())
    }

    /// Whether `other` prescribes the same work, however each was written.
    pub fn has_same_work(&self, other: &Self) -> bool {
        self.0.has_same_work(&other.0)
    }

    /// A key for each score of a run, which scores of the same work share. Do not store one.
    #[uniffi::method(default(options))]
    pub fn work_keys(&self, options: Options) -> Result<Vec<String>> {
        Ok(self.0.work_keys(&options_for(&self.0, options)?))
    }
}
