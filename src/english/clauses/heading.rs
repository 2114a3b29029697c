//! A line that opens with `#`. It is a title or a note, unless it says what the steps below need.

use alloc::string::String;

use super::clause::{Header, Style};
use super::line::{Line, LineKind};
use super::step::{Exercise, StepClause};
use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::problem::Problem;
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;
use crate::lex::text;
use crate::program::limits;

/// A heading, and what is around it.
pub struct HashLine<'a> {
    /// From its `#` on.
    pub atoms: Atoms<'a>,
    /// All of its line in the source.
    pub written: &'a str,
    pub is_first: bool,
    /// The next line that is more than a remark, and whether that is in a heading too.
    pub below: Option<(&'a Line, bool)>,
}

impl HashLine<'_> {
    /// Whether it is part of the workout, given that its words read as `lines`.
    pub fn is_content(&self, lines: &[Line]) -> bool {
        let is_subheading = self.written.starts_with("##");
        // `#emom` is a hashtag.
        let is_a_tag = self.atoms.is_glued_at(1) && self.atoms.kinds().all(|kind| kind != Number);
        let is_content = |line: &Line| match &line.kind {
            LineKind::Remark(_) => false,
            LineKind::Label(_) => is_subheading || !self.is_first,
            LineKind::Steps(steps, _) => is_subheading && steps.iter().all(is_plainly_a_step),
            LineKind::Header(header, body) => self.is_needed(header, body),
        };
        let is_refused = |line: &Line| {
            matches!(line.kind, LineKind::Header(..) | LineKind::Steps(..)) && !is_content(line)
        };
        !is_a_tag && lines.iter().any(is_content) && !lines.iter().any(is_refused)
    }

    /// Whether a header in it is one, as it is not if the steps below have their own.
    fn is_needed(&self, header: &Header, body: &[StepClause]) -> bool {
        let below = self.below.map(|(line, is_heading)| (&line.kind, is_heading));
        match below {
            _ if header.is_modifiers() => !self.is_first || self.written.starts_with("##"),
            _ if header.lacks_amrap_time() => false,
            _ if !body.is_empty() => {
                body.iter().all(|it| it.exercise().is_none_or(|it| it.description.is_known()))
                    && matches!(below, None | Some((LineKind::Label(_), _) | (_, true)))
            }
            // Sets of one movement are a step.
            Some((LineKind::Header(own, steps), _)) => {
                own.is_modifiers() || (own.style == Style::Sets && !steps.is_empty())
            }
            below => below.is_some(),
        }
    }

    /// The heading as a note, with a doubt if the steps below may have needed it.
    pub fn remark(&self, lines: &[Line]) -> Remark {
        let mut words = self.atoms;
        words.bump();
        let text: String = match words.kinds().eq([Literal]) && self.written.ends_with('`') {
            true => words.text(),
            false => text::tidy(self.written.trim_start_matches('#')),
        };
        let names_a_loop = |it: Atoms<'_>| {
            matches!((it.peek(), it.peek_at(1)), (Number, Rounds) | (Cap, _))
                || (it.peek().significance() == Significance::Format && it.peek() != Rest)
        };
        let has_steps = lines.iter().any(|it| matches!(&it.kind, LineKind::Header(_, body) if body.first().is_some_and(|it| !self.is_below(it))));
        let is_over_steps = matches!(self.below, Some((Line { kind: LineKind::Steps(..), .. }, _)));
        let is_doubtful = has_steps
            || (is_over_steps && !self.atoms.is_glued_at(1) && words.places().any(names_a_loop));
        let claim = if is_doubtful {
            Claim::Doubt(Problem::HeadingAsHeader)
        } else {
            Claim::Harmless(Harmless::Heading)
        };
        Remark { span: self.atoms.span(), text, claim }
    }

    /// Whether `step` is no known movement, or the lines below may well spell it out.
    fn is_below(&self, step: &StepClause) -> bool {
        let Some(entry) = step.exercise().and_then(|it| it.description.entry) else { return true };
        match self.below.map(|(line, _)| &line.kind) {
            Some(LineKind::Header(_, body)) if body.is_empty() => self.is_first,
            Some(LineKind::Header(_, steps) | LineKind::Steps(steps, _)) => steps
                .iter()
                .take(limits::WIDTH)
                .filter_map(StepClause::exercise)
                .any(|it| it.description.entry == Some(entry)),
            _ => false,
        }
    }
}

fn is_plainly_a_step(step: &StepClause) -> bool {
    step.exercise().is_none_or(|it: &Exercise| {
        it.has_work() && it.description.is_plain && it.doubts.is_empty()
    })
}
