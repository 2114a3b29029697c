//! Finds the clues (signs) in the surrounding lines that a line is work, a heading or a note.

use alloc::vec::Vec;

use super::state::Outline;
use crate::english::line::roles::{Evidence, Role, Sign};
use crate::english::line::{Content, Item, Line, Reading, is_unscored};
use crate::english::page::Bullet;
use crate::english::phrasing::{Clause, Says, pattern};
use crate::english::tree::{Exercise, Link, Node};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::program::{Division, Millis, Value};

/// A lift with so many minutes after it opens a section, and is no timed step.
const SHORTEST_SECTION: Millis = Millis::from_secs(4 * 60);

/// What the line above was.
#[derive(Clone, Copy, Default)]
pub struct Above {
    /// Whether it is no work, and a blank line stands before it.
    pub has_gap: bool,
    pub is_prose: bool,
    pub is_a_name: bool,
    pub is_work: bool,
    pub bullet: Bullet,
}

/// A line in its place.
struct PlacedLine<'a, 'p, 'l> {
    outline: &'a Outline<'p, 'l>,
    line: &'a Line,
    reading: &'a Reading,
    /// The signs that it has in itself.
    own: Evidence,
    steps: Vec<&'a Exercise>,
    above: Above,
    /// The next two lines that are no notes, labels or titles.
    next: Option<&'l Line>,
    after_next: Option<&'l Line>,
    after_gap: bool,
}

impl Outline<'_, '_> {
    /// The evidence of `reading`, with the signs that the lines around it give.
    pub fn with_context(&self, line: &Line, reading: &Reading, above: Above) -> Evidence {
        let mut evidence = reading.evidence;
        if evidence.has_any(&[Sign::Conditional, Sign::Chat, Sign::Dated])
            && evidence.verdict().0 != Role::Work
        {
            return evidence;
        }
        let is_a_label = |it: &Line| {
            matches!(
                it.content,
                Content::Prefix(Clause { says: Says::ForRounds | Says::Slot, .. })
                    | Content::Version(_)
            )
        };
        let mut ahead = self.next_lines().filter(|it| !is_a_label(it) && !it.has(Sign::InQuotes));
        let (next, after_next, after_gap) = (ahead.next(), ahead.next(), self.layout.after_gap);
        let it = PlacedLine {
            outline: self,
            line,
            reading,
            own: evidence,
            steps: reading.exercises(),
            above,
            next,
            after_next,
            after_gap,
        };
        let (has_amount, is_given_work) = (evidence.has_amount(), it.is_given_work());
        let is_vague = !has_amount || evidence.has(Sign::Unknown);
        let is_first = self.frames.is_empty()
            && (self.section.root.body.is_empty() || after_gap)
            && !self.has_drills();
        let is_marked =
            [Says::BuyIn, Says::CashOut, Says::Pair].into_iter().any(|it| self.has_prefix(it));
        let is_own_row = !line.shares_row || self.section.root.body.is_empty();
        evidence.add_all(&[
            (Sign::BesideSteps, evidence.has(Sign::Amount) && it.is_beside_steps()),
            (Sign::Opening, has_amount && it.is_opening()),
            (Sign::Echo, it.is_an_echo(is_given_work)),
            (Sign::Summary, it.is_a_summary()),
            (Sign::Dated, it.is_dated()),
            (Sign::First, is_vague && is_first),
            (
                Sign::GivenWork,
                is_marked
                    || is_given_work && (self.awaits_steps() || !has_amount && !line.shares_row),
            ),
            (
                Sign::AmongDrills,
                !has_amount
                    && is_own_row
                    && !evidence.has(Sign::EndsInColon)
                    && it.is_among_drills(),
            ),
            (Sign::Indented, it.is_indented()),
            (Sign::Listed, !has_amount && it.is_listed()),
            (Sign::InLoop, !has_amount && (it.is_inside() || it.follows_a_step())),
            (Sign::AboveSets, it.is_above_sets(is_given_work)),
            (Sign::AboveHeader, is_vague && it.is_above_a_header() && !is_given_work),
            (Sign::TimedLift, it.is_a_timed_lift()),
            (Sign::AfterProse, it.goes_on_from_prose()),
        ]);
        evidence
    }
}

impl PlacedLine<'_, '_, '_> {
    /// Whether it stands in the innermost open block.
    fn is_inside(&self) -> bool {
        let indent = self.line.layout.indent;
        self.outline.frames.last().is_some_and(|it| {
            !self.after_gap || it.is_spaced || it.is_indented && indent > it.indent
        })
    }

    fn follows_a_step(&self) -> bool {
        let top = self.outline.open().last().unwrap_or(&self.outline.section.root);
        !self.after_gap && top.body.last().and_then(Node::step).is_some_and(Exercise::has_work)
    }

    fn is_indented(&self) -> bool {
        let is_further =
            self.outline.frames.last().is_some_and(|it| self.line.layout.indent > it.indent);
        self.outline.open().last().is_some_and(|it| it.is_compact && (is_further || it.is_empty()))
    }

    /// Whether the open header has no steps, but a lift above it that it may be for.
    fn has_own_subject(&self) -> bool {
        self.outline.awaits_steps() && !self.outline.subject.is_empty()
    }

    fn is_given_work(&self) -> bool {
        let is_a_bare_movement = |it: &Line| {
            it.exercises().first().is_some_and(|it| it.known.is_plain && !it.has_work())
        };
        self.is_inside()
            && self.outline.open().any(|it| it.gives_work() || it.is_empty() && it.is_clocked())
            && (!self.has_own_subject()
                || self.own.has_any(&[Sign::Movement, Sign::Quoted])
                || self.outline.next_row().is_some_and(is_a_bare_movement))
    }

    fn is_among_drills(&self) -> bool {
        self.outline.has_drills()
            && (!self.after_gap
                || self.outline.section.root.body.is_empty()
                || self.line.shares_row)
    }

    fn opens_with_a_number(&self, line: &Line) -> bool {
        self.outline.ledger.page.read(line.span).peek() == Kind::Number
    }

    fn is_beside_steps(&self) -> bool {
        let is_alike = |it: &Line| {
            it.has_work()
                && it.only_step().is_some()
                && self.opens_with_a_number(it) == self.opens_with_a_number(self.line)
        };
        self.above.is_work && !self.after_gap && !self.line.shares_row
            || self.outline.awaits_steps()
            || self.line.layout.bullet != Bullet::None
            || self.outline.next_row().is_some_and(is_alike)
    }

    fn is_opening(&self) -> bool {
        let Self { outline, line, next, .. } = *self;
        let (words, is_known) = (outline.ledger.page.read(line.span), self.own.is_known());
        if !outline.is_at_the_start() {
            return false;
        }
        // `Tabata Mash`
        if !is_known
            && !words.has(Kind::Number)
            && self.steps.len() == 1
            && next.and_then(Line::header).is_some()
        {
            return true;
        }
        let is_a_name = |it: &&Exercise| {
            !it.is_nameless() && !it.is_easy && !it.is_literal && it.movement.load.is_none()
        };
        let is_apart = |it: &Line| {
            it.layout.after_gap || matches!(it.content, Content::Heading(_) | Content::Day)
        };
        let is_bare = outline.section.heading.is_none()
            && !line.shares_row
            && line.layout.bullet == Bullet::None;
        is_bare
            && (!is_known || words.last() == Kind::Close)
            && self.steps.first().is_some_and(is_a_name)
            && !self.opens_with_a_number(line)
            && line.header().is_none()
            && !words.has(Kind::For)
            && next.is_some_and(is_apart)
            && outline.next_lines().any(Line::has_work)
    }

    fn is_an_echo(&self, is_given_work: bool) -> bool {
        let Some(name) = self.steps.first().filter(|it| it.known.is_known()) else { return false };
        let is_written_out = |it: &Exercise| {
            (it.has_work() || is_given_work)
                && (name.is_like(it)
                    || it.known.family() == name.known.family() && name.known.takes_a_load())
        };
        let is_near =
            |it: &&Line| !matches!(it.content, Content::Heading(_)) && !it.layout.after_gap;
        let is_above = || self.outline.latest_steps().into_iter().take(12).any(is_written_out);
        let is_below = || {
            self.outline
                .next_lines()
                .take(3)
                .take_while(is_near)
                .flat_map(Line::exercises)
                .any(is_written_out)
        };
        self.line.is_a_bare_name()
            && self.steps.iter().all(|it| it.movement.load.is_none())
            && (!is_given_work || self.above.is_prose && self.next.is_none())
            && !self.is_among_drills()
            && (self.line.layout.bullet == Bullet::None || self.above.is_prose)
            && (is_above() || !self.is_inside() && is_below())
    }

    /// `5 RFT: Cleans and Burpees`, above the workout in full.
    fn is_a_summary(&self) -> bool {
        let Some((own, next)) = self.line.header().zip(self.next.and_then(Line::header)) else {
            return false;
        };
        let is_said_again =
            |it: &Clause| it.value > 0 && next.header.0.iter().any(|next| next.value == it.value);
        // A title may be the very header of the workout: `# 3 rounds` above `3 rounds`.
        let is_repeated = |it: &Clause| next.header.get(it.says) == Some(it.value);
        let stands_apart = self.own.has(Sign::Hashed)
            || self.outline.is_at_the_start() && self.next.is_some_and(|it| it.layout.after_gap);
        let names_only = match self.steps.is_empty() {
            true => stands_apart && own.header.0.iter().all(is_repeated),
            false => next.is_empty() && self.steps.iter().all(|it| !it.has_work()),
        };
        !own.gives_work() && !own.is_compact && own.header.0.iter().any(is_said_again) && names_only
    }

    /// `Tisdag 4/10`, whose pair is no load.
    fn is_dated(&self) -> bool {
        let words = self.outline.ledger.page.read(self.line.span);
        let rises = |it: &Figure| {
            matches!(it, Figure::Quantity(Value::Pair { first: Division::Women, .. }, _))
        };
        let may_be_a_load =
            self.steps.iter().any(|it| it.is_unnamed) && !words.figures().all(rises);
        self.outline.is_at_the_start()
            && !self.own.is_known()
            && !self.own.has(Sign::Amount)
            && !may_be_a_load
            && words.has(Kind::Number)
            && words.figures().all(Figure::may_be_a_date)
    }

    fn is_listed(&self) -> bool {
        let Self { outline, line, above, next, .. } = *self;
        let (layout, next_row, is_known) = (line.layout, outline.next_row(), self.own.is_known());
        let is_an_item =
            |it: &Line| it.layout.bullet == layout.bullet && it.layout.indent == layout.indent;
        let is_bulleted = layout.bullet != Bullet::None
            && !line.shares_row
            && layout.hashes == 0
            && (above.bullet == layout.bullet && !self.after_gap
                || next_row.is_some_and(is_an_item));
        let is_all = next.is_none() && outline.is_at_the_start();
        let is_among_names = line.is_a_bare_name()
            && (above.is_a_name && !self.after_gap
                || is_known && (next_row.is_some_and(Line::is_a_bare_name) || is_all));
        let ends_the_section = |it: &Line| {
            matches!(it.content, Content::Heading(_))
                || it.has(Sign::Hashed)
                || it.layout.after_gap && it.header().is_none()
        };
        let is_alone = is_known
            && outline.section.heading.is_some()
            && outline.section.root.body.is_empty()
            && next.is_none_or(ends_the_section);
        is_bulleted || is_among_names || is_alone
    }

    fn is_above_a_header(&self) -> bool {
        self.next.and_then(Line::header).is_some_and(|it| !it.is_compact)
    }

    fn is_above_sets(&self, is_given_work: bool) -> bool {
        let Self { outline, reading, own, next, .. } = *self;
        let is_joined =
            |it: &Item| matches!(it, Item::Node(Node::Step(it)) if it.link == Link::Joined);
        let is_a_complex = reading.items.len() > 1
            && reading.items[1..].iter().all(is_joined)
            && self.steps.iter().any(|it| !it.has_work() || it.opens_with_its_name());
        if own.has(Sign::Unnamed) || own.has_amount() && !is_a_complex {
            return false;
        }
        let has_no_load = |it: &Line| {
            it.header().is_some() || it.exercises().iter().all(|it| it.movement.load.is_none())
        };
        let are_named_below = self.after_next.is_some_and(Line::is_a_bare_name)
            && next.is_some_and(has_no_load)
            && !outline.next_lines().nth(2).is_some_and(Line::is_nameless);
        let names_them = next.is_some_and(Line::is_nameless)
            && (!is_given_work || self.has_own_subject())
            && (own.is_known() || !are_named_below)
            && !own.is_prose();
        names_them || is_a_complex && self.is_above_a_header() && !self.is_inside()
    }

    fn is_a_timed_lift(&self) -> bool {
        let Self { outline, line, .. } = *self;
        let is_timed =
            |it: &&Exercise| it.movement.is_only_timed() && !it.is_rest && it.opens_with_its_name();
        let Some(lift) = self.reading.only_step().filter(is_timed) else { return false };
        let (is_hashed, is_long) =
            (line.layout.hashes > 0, |it: &Exercise| it.time() >= Some(SHORTEST_SECTION));
        // `Warm up 15 min easy` says how it is done, as no heading does.
        let words = outline.ledger.page.read(line.span);
        let is_easy_work = is_unscored(outline.ledger.page.read(lift.name_span))
            && (words.has_like(pattern!("~easy|jog"))
                || outline.ledger.page.movements(words).any(|it| it.is_endurance())
                || lift.movement.targets.is_some());
        let is_a_lift = !is_easy_work
            && !lift.known.is_endurance()
            && !lift.known.is_a_hold()
            && !lift.is_literal
            && (!lift.is_nameless() || lift.movement.note.is_some());
        let below = outline
            .next_row()
            .or(self.next.filter(|_| outline.is_at_the_start() && !self.own.is_known()));
        let opens_a_paragraph = (!line.shares_row || is_hashed)
            && line.layout.bullet == Bullet::None
            && (self.after_gap || outline.section.root.body.is_empty());
        is_a_lift
            && opens_a_paragraph
            && (is_long(lift) || is_hashed && lift.time().is_some())
            && !words.has(Kind::For)
            && below.is_some_and(|it| !it.only_step().is_some_and(is_long))
    }

    fn goes_on_from_prose(&self) -> bool {
        let is_below_work = !self.after_gap
            && !self.outline.awaits_steps()
            && !self.outline.section.root.body.is_empty();
        self.above.is_prose && (self.line.shares_row || !self.own.has_amount() && is_below_work)
    }
}
