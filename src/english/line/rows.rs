//! Divides each row into its labels and sentences.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::model::{Content, Heading, Item, Line, Reading, Version};
use super::roles::Sign;
use super::{assemble, headings, labels};
use crate::catalogue::benchmarks;
use crate::compact;
use crate::english::page::{Atoms, Bullet, Layout, Page};
use crate::english::phrasing::{CLAUSES, Clause, Clauses, OPENERS, RULES, Reach, Says, pattern};
use crate::lex::kind::Kind::*;
use crate::lex::span::Span;
use crate::program::limits;

/// A row has no more labels than this.
const MOST_LABELS: usize = 6;

pub fn lines(page: &Page<'_>) -> Vec<Line> {
    let mut rows = Rows {
        page,
        lines: Vec::with_capacity(page.rows.len() + 4),
        layout: Layout::default(),
        shares_row: false,
        has_children: false,
    };
    for (index, row) in page.rows.iter().enumerate() {
        let next = page.rows[index + 1..]
            .iter()
            .take(8)
            .find(|it| page.atoms[it.items.start].kind != Comment);
        rows.has_children = next.is_some_and(|it| it.layout.indent > row.layout.indent);
        (rows.layout, rows.shares_row) = (row.layout, false);
        let span = Span::new(row.items.clone());
        if row.items.len() > limits::LINE_WORDS {
            rows.push(span, Content::TooLong);
        } else {
            rows.row(page.read(span));
        }
    }
    rows.lines
}

struct Rows<'a> {
    page: &'a Page<'a>,
    lines: Vec<Line>,
    /// Those of the row that is being read.
    layout: Layout,
    shares_row: bool,
    has_children: bool,
}

impl Rows<'_> {
    fn push(&mut self, span: Span, content: Content) {
        let layout = Layout { after_gap: self.layout.after_gap && !self.shares_row, ..self.layout };
        self.lines.push(Line {
            span,
            layout,
            shares_row: self.shares_row,
            is_a_change: false,
            content,
        });
        self.shares_row = true;
    }

    fn row(&mut self, mut row: Atoms<'_>) {
        if let Some(content) = whole_row(row, self.layout) {
            return self.push(row.span(), content);
        }
        let is_a_version = |kind| matches!(kind, Level | Men | Women);
        row = Some(row.unbracketed()).filter(|it| is_a_version(it.peek())).unwrap_or(row);
        let opens_a_level = |it: Atoms<'_>| {
            is_a_version(it.peek()) && it.skipping(1).opens_like(pattern!(":|-|=|<Aside>|at"))
        };
        let is_before_words = |mut it: Atoms<'_>| it.bracketed().is_some() && it.peek().is_word();
        // `10 thrusters (Scaled: 65/45)`, `Rx 95/65, Scaled 65/45`
        let is_a_border = |it: Atoms<'_>| {
            matches!(it.peek(), Comma | Slash | Pipe | Dot | Open | OpenNote)
                && opens_a_level(it.skipping(1))
                && !is_before_words(it)
                || matches!(it.peek(), Comma | Colon | Pipe | Dot | Dash)
                    && it
                        .skipping(1)
                        .opens_like(pattern!("odd|even|min|buy_in|cash_out <Slot>? min? :"))
        };
        let has_levels = row.kinds().skip(1).any(is_a_version)
            || row.has(Colon) && (row.has(Minutes) || row.has(Rule));
        let mut first =
            if has_levels { row.take_until(is_a_border) } else { row.take(row.rest().len()) };
        let is_after_a_step = !first.is_done() && !opens_a_level(first);
        first = first.trimmed(|it| it == Comma);
        self.stretch(first);
        while !row.is_done() {
            let is_after_a_step = is_after_a_step && row.peek() != Pipe;
            let first = row.at();
            let opens_another =
                |it: Atoms<'_>| it.at() > first && it.peek().opens_brackets() && is_a_border(it);
            let mut inside = row.bracketed().unwrap_or_else(|| row.take_until(opens_another));
            while !inside.is_done() {
                inside.advance(usize::from(inside.at() == first));
                inside.skip_while(|it| !it.is_word() && it != Number && !it.opens_brackets());
                let (start, before) = (inside.at(), self.lines.len());
                self.stretch(inside.take_until(|it| it.at() > start && is_a_border(it)));
                if let Some(Line { content: Content::Version(version), .. }) =
                    self.lines.get_mut(before)
                {
                    version.is_for_one_step = is_after_a_step;
                }
            }
        }
    }

    /// Reads some labels, and then sentences.
    fn stretch(&mut self, mut atoms: Atoms<'_>) {
        let mut kind = None;
        for _ in 0..MOST_LABELS {
            let start = atoms;
            if kind.is_some() || RULES.wholly(atoms.unpunctuated()).is_some() {
                break;
            }
            let before = self.lines.last().map(|it| &it.content).filter(|_| self.shares_row);
            let Some(mut label) = labels::label(self.page, &mut atoms, self.layout, before)
                .or_else(|| self.own_label(&mut atoms).map(Some))
            else {
                break;
            };
            let mut span = atoms.since(start).unpunctuated().span();
            atoms.skip_while(|it| it.is_punctuation() || matches!(it, Ellipsis | Pipe | Symbol));
            match &mut label {
                // A day with no work on its row is all of it.
                Some(Content::Day) if !has_work(atoms) => {
                    atoms.advance(atoms.rest().len());
                    span = atoms.since(start).unpunctuated().span();
                }
                Some(Content::Heading(Heading {
                    mode: Some(mode @ (Says::Advice | Says::Scaling)),
                    ..
                })) if !atoms.is_done() => {
                    (kind, atoms, label) = (Some(*mode), start, None);
                }
                _ => {}
            }
            match label {
                Some(label) => self.push(span, label),
                None if kind.is_none() => self.push(span, Content::Note(Some(Says::Optional))),
                None => {}
            }
        }
        while !atoms.is_done() {
            let start = atoms.at();
            let mut sentence = atoms.take_until(|it| it.at() > start && opens_a_sentence(it));
            sentence.skip_while(|it| matches!(it, Comma | Dot | Star));
            sentence.advance(usize::from(
                sentence.opens_like(pattern!("then|and repeat"))
                    || sentence.opens_like(pattern!("and complete a total")),
            ));
            if !sentence.unpunctuated().is_done() {
                let content = self.sentence(sentence, kind, atoms.is_done());
                kind = kind.or(if let Content::Note(Some(kind)) = content {
                    Some(kind).filter(|&it| it != Says::Detail)
                } else {
                    None
                });
                self.push(sentence.span(), content);
            }
        }
    }

    fn sentence(&self, sentence: Atoms<'_>, kind: Option<Says>, is_last: bool) -> Content {
        let whole = sentence.trimmed(|it| it == Comment).unpunctuated();
        let mut words = whole;
        let follows_a_level = self.shares_row
            && whole.peek_at(1) == Number
            && self.lines.last().is_some_and(|it| matches!(it.content, Content::Version(_)));
        words = if words.opens_like(pattern!("( <Aside>|total")) && !follows_a_level {
            words
        } else {
            words.unbracketed().unpunctuated()
        };
        if (words.is_done() && !self.has_children) || words.has_like(pattern!("consists")) {
            return Content::Note(Some(Says::Optional));
        } else if let Some(clauses) = RULES.wholly(words) {
            return Content::Rule(clauses);
        } else if words.opens_like(pattern!("<Aside> _ _* = %")) && !self.shares_row {
            // `1 rope climb = 5 pull-ups` is a definition. `RULES` cannot open with an unknown word.
            return Content::Rule(Clauses(Vec::from([Clause {
                says: Says::Harmless,
                value: 0,
                span: words.span(),
            }])));
        }
        match OPENERS.take(&mut { words }).map(|it| it.0[it.0.len() - 1].says) {
            Some(Says::Score) => return Content::Score,
            Some(Says::Aside) => return Content::Note(Some(Says::Detail)),
            opened @ Some(_) => return Content::Note(opened),
            None => {}
        }
        let sentence = if sentence.peek() == Open
            && words.at() > sentence.at()
            && (follows_a_level || !words.is_like(pattern!("<Aside>? rounds|sets?")))
            && !self.has_children
        {
            words
        } else {
            sentence
        };
        let mut reading = assemble::read(
            self.page,
            sentence,
            self.layout.indent > 0,
            self.has_children && is_last,
        );
        let is_whole =
            !self.shares_row || !reading.evidence.has(Sign::Amount) || sentence.last() == Close;
        let is_in_brackets = whole.wholly(Atoms::bracketed).is_some()
            && !follows_a_level
            && !reading.evidence.has(Sign::Movement)
            && !reading.evidence.has(Sign::Unnamed)
            && !reading.items.iter().any(|it| matches!(it, Item::Header { .. }));
        reading.evidence.add_all(&[
            (Sign::InBrackets, is_in_brackets),
            (Sign::Hashed, self.layout.hashes > 0 && is_whole),
            (Sign::Bold, self.layout.is_bold && !self.shares_row),
        ]);
        // Under advice, only a sentence that is wholly a cap or a rest counts.
        let is_an_order = reading.evidence.has(Sign::Unnamed)
            && (words.has(Cap) || words.peek() == Rest)
            && reading.doubts.is_empty();
        if kind.is_some() && !is_an_order {
            Content::Note(kind)
        } else {
            Content::Open(Box::new(reading))
        }
    }

    /// A few unknown words before a colon: the name of a gym's own level, or a title.
    fn own_label(&self, atoms: &mut Atoms<'_>) -> Option<Content> {
        let mut rest = *atoms;
        let words = rest.take_until(|it| {
            !(it.peek().is_in_a_name()
                || matches!(it.peek(), And | DoublePrime | Slash | Work | Stimulus)
                || it.at() == atoms.at() && it.opens_like(pattern!("today|athletes :"))
                || it.figure().is_some_and(|it| it.is_bare())
                    && it.at() > atoms.at()
                    && it.peek_at(1) == Colon)
        });
        let follows_a_level = self
            .lines
            .iter()
            .rev()
            .take(2)
            .any(|it| matches!(&it.content, Content::Version(it) if it.is_guessed));
        let is_parted = rest.eat_any(&[Colon, Pipe])
            || (words.last() == DoublePrime && rest.eat(Comma))
            || (!rest.is_tight() && rest.eat(Dash))
            || (follows_a_level && rest.eat(Comma));
        if !is_parted
            || !(1..=6).contains(&words.rest().len())
            || OPENERS.take(&mut { *atoms }).is_some()
        {
            return None;
        }
        if words.is_like(pattern!("_ _? option")) && rest.is_done() {
            *atoms = rest;
            return Some(Content::Version(Version {
                level: Some(words.text()),
                ..Version::default()
            }));
        }
        let known = self.page.glossary.describe(&words.name());
        let is_plain = !known.is_known()
            && known.named_equipment.is_none()
            && !words.has_like(pattern!("load|target|rpe|tempo|pace|time|recovery|~hip"));
        let reading = (is_plain || self.layout.hashes > 0)
            .then(|| assemble::read(self.page, rest, false, false))?;
        let content = if is_plain
            && words.rest().len() <= 2
            && self.layout.hashes == 0
            && (opens_with_a_load(&reading) || follows_a_level && rest.is_done())
        {
            Content::Version(Version {
                level: Some(words.text()),
                is_guessed: true,
                ..Version::default()
            })
        } else {
            let is_a_header = matches!(reading.items.first(), Some(Item::Header { block, .. })
                if block.is_clocked() || block.header.has(Says::ForTime)
                    || block.header.has(Says::Rounds) && block.amounts.is_none());
            let is_a_step = rest.peek() == Number
                && reading.exercises().first().is_some_and(|it| it.known.is_plain && it.has_work())
                && self.layout.bullet == Bullet::None;
            let is_a_classic = benchmarks::benchmark(rest.unpunctuated().source()).is_some();
            let is_work = (is_a_header
                || is_a_step
                || is_a_classic
                || self.layout.hashes > 0 && rest.has(Number))
                && !reading.evidence.is_prose();
            is_work.then(|| {
                Content::Heading(Heading {
                    label: words.span(),
                    is_unscored: headings::is_unscored(words),
                    is_unknown: is_a_step,
                    ..Heading::default()
                })
            })?
        };
        *atoms = rest;
        Some(content)
    }
}

/// Whether the `words` after a day are more than its title.
fn has_work(words: Atoms<'_>) -> bool {
    let is_a_header = |mut it| CLAUSES.take(&mut it).is_some_and(|it| it.reaches(Reach::Loop));
    words.has(Number)
        || words.has(Level)
        || is_a_header(words)
        || benchmarks::benchmark(words.unpunctuated().source()).is_some()
}

/// Whether `reading` opens with a load or calories that name no movement.
fn opens_with_a_load(reading: &Reading) -> bool {
    let first = reading
        .items
        .first()
        .and_then(|it| if let Item::Node(node) = it { node.step() } else { None });
    first.is_some_and(|it| {
        !it.known.is_known()
            && (it.is_a_load() || it.is_nameless() && it.movement.calories.is_some())
    })
}

/// What `row` is, if it is one thing that has no labels or sentences.
fn whole_row(row: Atoms<'_>, layout: Layout) -> Option<Content> {
    let marked_note = Some(Content::Note(Some(Says::Optional)));
    match row.peek() {
        _ if row.kinds().all(|it| matches!(it, Comment | Link))
            || (layout.hashes > 0 && row.kinds().eq([Literal])) =>
        {
            marked_note
        }
        // Markdown sets a logged result in backticks: `Score: 14:02`.
        Literal
            if row.rest().len() == 1
                && layout.indent == 0
                && row.text().split(' ').skip(1).any(|it| {
                    it.contains([':', '.']) && it.starts_with(|c: char| c.is_ascii_digit())
                }) =>
        {
            marked_note
        }
        OpenBrace | OpenNote if row.wholly(Atoms::bracketed).is_some() => Some(Content::Bracketed),
        Or if row.unpunctuated().rest().len() == 1
            || row.opens_like(pattern!("or as|in|with")) && row.has(Team) =>
        {
            Some(Content::Or)
        }
        Other if row.is_like(pattern!("_ ( rx ) :?")) => {
            Some(Content::Version(Version { level: Some("Rx".into()), ..Version::default() }))
        }

        Other if row.has(Symbol) => compact::conversion_line(row.source()).map(Content::Conversion),
        _ if row.has_like(pattern!("( optional )")) && row.has(Number) && !row.has(Section) => {
            marked_note
        }
        _ => None,
    }
}

/// Whether a sentence begins at `atoms`, which is not so after the dot of `scap.` or `135-lb.`.
fn opens_a_sentence(atoms: Atoms<'_>) -> bool {
    if atoms.opens_like(pattern!("then|and repeat"))
        || atoms.opens_like(pattern!("and complete a total"))
        || atoms.previous() == Comma && atoms.opens_like(pattern!("repeat"))
        || atoms.previous() == Pipe && atoms.peek() == Cap
        || matches!(atoms.previous(), Pipe | Dash | Comma | Close)
            && !atoms.is_glued()
            && atoms.opens_like(pattern!("score is|:|="))
        || atoms.previous() == Pipe && atoms.opens_like(pattern!("post"))
    {
        return true;
    }
    let [.., before, mark] = atoms.taken() else { return false };
    let is_short = matches!(before.kind, Number | Max)
        || (before.kind.is_in_a_name()
            && before.bytes().len() <= 5
            && !atoms.written_as(before).ends_with('s'));
    let may_go_on = atoms.peek().is_in_a_name()
        && !atoms.opens_like(pattern!("goal|note|time|target|recovery"))
        || matches!(
            atoms.peek(),
            Open | Comment | To | Comma | With | At | And | X | Rest | Cap | Amrap | Emom | Each
        ) && before.kind == Number
            && !atoms.opens_like(pattern!("rest|cap <Aside>"));
    matches!(mark.kind, Dot | Bang)
        && !atoms.is_glued()
        && atoms.peek() != Comment
        && !(mark.kind == Dot && is_short && may_go_on)
}
