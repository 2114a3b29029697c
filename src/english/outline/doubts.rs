//! Decides when to warn that a line may have been wrongly taken as work, a heading or a note.

use super::context::Above;
use super::state::Outline;
use crate::english::line::prose;
use crate::english::line::roles::{Evidence, Role, Sign};
use crate::english::line::{Content, Line, Reading, is_a_stroke};
use crate::english::page::Bullet;
use crate::english::phrasing::Says;
use crate::english::phrasing::pattern;
use crate::english::problem::Problem;
use crate::english::tree::{Block, Exercise, IN_SIGHT, Link, Node};
use crate::lex::kind::Kind;

/// A line, and all the evidence for its role.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub line: &'a Line,
    pub reading: &'a Reading,
    pub evidence: Evidence,
    pub above: Above,
}

impl Case<'_> {
    /// Whether it stands where a step would, and has only just lost that role.
    pub fn is_nearly_work(self) -> bool {
        let (evidence, (role, is_close)) = (self.evidence, self.evidence.verdict());
        role != Role::Work
            && is_close
            && evidence.has_any(&[Sign::AmongDrills, Sign::GivenWork, Sign::Indented])
            && !evidence.has_any(&[Sign::AboveSets, Sign::AfterProse])
            && !evidence.is_prose()
    }
}

impl Outline<'_, '_> {
    /// Whether a line of work may well be a heading or a remark.
    pub fn is_guessed(&self, case: Case<'_>) -> bool {
        let Case { reading, evidence, .. } = case;
        let is_vouched_for = evidence.has(Sign::Movement) && !evidence.has_amount();
        let words = self.ledger.page.read(case.line.span);
        let is_said_above = || {
            reading.only_step().is_some_and(|own| {
                own.movement.each_side
                    && self.latest_steps().iter().any(|it| {
                        it.is_like(own)
                            || own.known.is_known() && it.known.family() == own.known.family()
                    })
            })
        };
        let is_wordy = match evidence.has_amount() {
            true => {
                words.has(Kind::Talk) && (evidence.has(Sign::Exclaims) || is_said_above())
                    || !words.has(Kind::Number) && words.opens_like(pattern!("rest the"))
            }
            false => {
                prose::is_chatty(words) && !evidence.has(Sign::Load)
                    || evidence.has_any(&[
                        Sign::Article,
                        Sign::Talk,
                        Sign::TitleWord,
                        Sign::Stimulus,
                    ]) && !reading.exercises().iter().all(|it| it.known.is_exact)
            }
        };
        // `3 waves` above a list may count its rounds.
        let is_a_count = |it: &Exercise| {
            let is_first = self.frames.is_empty() && (!case.above.is_work || self.layout.after_gap);
            let is_few = it
                .movement
                .reps
                .and_then(|it| it.resolve(None))
                .is_some_and(|it| (2..=6).contains(&it));
            is_first
                && is_few
                && !it.known.is_known()
                && !it.is_nameless()
                && it.movement.load.is_none()
                && !self.ledger.page.read(it.name_span).has(Kind::Drill)
                && self.next_row().is_some_and(Line::has_work)
        };
        let is_a_stray = || match reading.only_step() {
            _ if self.has_drills() => false,
            Some(step) => is_a_count(step) || self.is_a_stray(step, case),
            None => {
                case.line.header().is_none_or(|it| !it.is_compact)
                    && reading.exercises().into_iter().any(|it| self.is_only_words(it))
            }
        };
        !evidence.has(Sign::Quoted)
            && (evidence.verdict().1 && !is_vouched_for
                || evidence.has(Sign::LongUnknown)
                || is_wordy
                || is_a_stray())
    }

    /// Whether `step` has neither an amount nor anything of a movement in its name.
    fn is_only_words(&self, step: &Exercise) -> bool {
        let is_a_name = step.known.is_known()
            || step.is_literal
            || step.is_easy
            || step.movement.name.ends_with(['s', 'S'])
            || self.ledger.page.read(step.name_span).has(Kind::Drill);
        !is_a_name && !step.has_work() && !step.is_unnamed && step.link == Link::None
    }

    /// Whether `step` is of no known movement, and too little around it vouches for it.
    fn is_a_stray(&self, step: &Exercise, Case { line, above, .. }: Case<'_>) -> bool {
        let name = self.ledger.page.read(step.name_span);
        let has_no_name = step.is_rest || step.is_nameless() || step.is_a_load();
        let is_known = step.known.is_plain
            || step.known.is_known() && !step.has_work()
            || step.is_paced()
            || name.has(Kind::Drill)
            || name.has(Kind::Section)
            || is_a_stroke(step);
        let is_set_apart = self.open().any(|it| it.is_compact)
            || self.frames.last().is_some_and(|it| self.layout.indent > it.indent)
            || self.layout.bullet != Bullet::None
            || self.prefixes.iter().any(|it| it.says != Says::Then);
        if has_no_name || is_known || is_set_apart || self.awaits_steps() {
            return false;
        }
        let is_a_step = |it: &Line| {
            !it.layout.after_gap
                && !it.shares_row
                && it.header().is_none()
                && it.exercises().iter().any(|it| it.known.is_known() || it.has_work())
        };
        let (next, body) = (self.next_lines().next(), &self.section.root.body);
        let is_below_work = above.is_work
            && !line.shares_row
            && (!self.layout.after_gap || self.frames.last().is_some_and(|it| it.is_spaced));
        let is_above_work = next.is_some_and(is_a_step);
        let is_in_form = step.known.is_known()
            || step.movement.load.is_some()
            || step.movement.distance.is_some()
            || !step.opens_with_its_name()
            || step.movement.name.ends_with(|it: char| matches!(it, 's' | 'S') || !it.is_ascii());
        let ends_a_list = is_below_work
            && (!self.frames.is_empty() || body.last().and_then(Node::step).is_some());
        let is_in_a_list =
            is_below_work && is_above_work || is_in_form && (is_above_work || ends_a_list);
        let is_all =
            body.is_empty() && next.is_none_or(|it| matches!(it.content, Content::Heading(_)));
        !is_in_a_list && !is_all
    }

    /// Whether the steps of a line of work need a warning if nothing says how much to do of them.
    pub fn needs_work(&self, Case { line, evidence, .. }: Case<'_>) -> bool {
        let page = self.ledger.page;
        let takes_the_clock = self.awaits_steps()
            && self.open().last().is_some_and(Block::is_clocked)
            && self.next_lines().next().is_none_or(|it| it.layout.after_gap);
        let is_a_max =
            evidence.has(Sign::Movement) && self.open().any(|it| it.header.has(Says::ForReps));
        let is_a_list_of_names = || {
            let is_in_a_section = self.section.heading.as_ref().is_some_and(|it| {
                it.is_firm
                    || it.is_a_part
                    || page.read(it.label).has(Kind::Section)
                    || self.done.is_empty()
            });
            let is_below_steps = self.done.is_empty()
                && self.section.root.body.iter().take(IN_SIGHT).all(|it| it.step().is_some());
            let has_no_numbers =
                page.read(self.ledger.whole).kinds().take(IN_SIGHT).all(|it| it != Kind::Number);
            let is_a_subtitle =
                line.shares_row && self.next_lines().next().is_some_and(Line::has_work);
            is_in_a_section && !is_a_subtitle
                || line.layout.bullet != Bullet::None && is_below_steps
                || has_no_numbers
        };
        let is_listed =
            evidence.has(Sign::Listed) && !evidence.has(Sign::InLoop) && is_a_list_of_names();
        !(takes_the_clock
            || is_a_max
            || is_listed
            || self.has_drills()
            || evidence.has_any(&[Sign::Indented, Sign::Quoted]))
    }

    /// The doubt that a line which is kept as a note is a step.
    pub fn doubt_of_a_note(
        &self,
        Case { line, reading, evidence, above }: Case<'_>,
    ) -> Option<Problem> {
        let bullet = line.layout.bullet;
        let is_an_item = (bullet != Bullet::None && bullet == above.bullet && above.is_work
            || bullet == Bullet::Numbered)
            && !line.shares_row
            && !evidence.has_any(&[Sign::Echo, Sign::Order]);
        let is_a_step = |it: &&Exercise| {
            it.span.range().start == line.span.range().start
                && (it.known.is_plain && it.has_work() && it.name_span.range().len() < 5
                    || is_an_item && it.known.is_known())
        };
        if reading.exercises().first().is_some_and(is_a_step) {
            return Some(Problem::Prose);
        }
        let is_a_name = line.is_a_bare_name()
            && !line.shares_row
            && line.span.range().len() < 4
            && !evidence.has_any(&[
                Sign::Article,
                Sign::Exclaims,
                Sign::AfterProse,
                Sign::Stimulus,
                Sign::Echo,
            ]);
        let is_expected = (evidence.has(Sign::InLoop) || self.awaits_work())
            && (!self.awaits_steps() || self.subject.is_empty());
        (is_a_name && is_expected).then_some(Problem::UnknownName)
    }
}
