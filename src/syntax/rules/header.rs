//! A header: any number of clauses in any order, with small words and asides between them.

use alloc::string::String;
use alloc::vec::Vec;

use super::{clause, prose};
use crate::program::{Goal, Growth, Millis, Movement, Timer};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::{Gear, Word};

/// What a header's count is a count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Rounds,
    Sets,
    /// `x 5`, which in an alternating EMOM is not five passes.
    Intervals,
}

/// What a header says, before its body is known.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub rounds: Option<(u32, Counted)>,
    pub scheme: Option<Vec<u32>>,
    pub growth: Option<Growth>,
    pub goal: Option<Goal>,
    /// A time with no word to say what it is.
    pub time: Option<Millis>,
    /// The time for all of it: `in 20 minutes`, `AMRAP 20`.
    pub total: Option<Millis>,
    pub every: Option<Millis>,
    pub cap: Option<Millis>,
    pub work_and_rest: Option<(Millis, Millis)>,
    pub rest_between: Option<Timer>,
    /// The quantities that pass down.
    pub shared: Movement,
    /// The equipment named with the shared load.
    pub gear: Option<Gear>,
    pub label: Option<String>,
    pub notes: Vec<String>,
    pub is_amrap: bool,
    pub is_emom: bool,
    pub is_tabata: bool,
    pub is_death_by: bool,
    pub is_alternating: bool,
    /// The total is a limit, as after `in`, and not a length, as after `for`.
    pub is_bounded: bool,
    /// `3x5` or `1RM`, which describes one movement.
    pub is_set_form: bool,
    /// It opens with a parenthesis.
    pub is_compact: bool,
    /// It opens with a time such as `20:00`.
    pub opens_with_clock: bool,
    /// Indented lines follow.
    pub has_children: bool,
    /// No movement comes before it on its line.
    pub is_alone: bool,
}

impl Header {
    pub fn is_clocked(&self) -> bool {
        self.is_amrap || self.is_emom || self.is_death_by || self.is_tabata
    }

    /// Whether it makes an interval loop, as rounds and a bare time do without any keyword.
    pub fn has_intervals(&self) -> bool {
        let is_implied = self.rounds.is_some() && self.time.is_some() && self.goal.is_none();
        let is_otherwise_timed = self.is_amrap || self.is_tabata || self.work_and_rest.is_some();
        self.is_death_by || ((self.is_emom || is_implied) && !is_otherwise_timed)
    }

    /// Whether it makes more than one pass over its body.
    pub fn repeats(&self) -> bool {
        self.rounds.is_some()
            || self.has_reps()
            || self.is_clocked()
            || self.work_and_rest.is_some()
    }

    /// Whether it gives reps to the movements below.
    pub fn has_reps(&self) -> bool {
        self.scheme.is_some() || self.growth.is_some() || self.shared.reps.is_some()
    }

    /// Whether it has a scheme of few enough reps for a heavy lift.
    pub fn is_heavy(&self) -> bool {
        self.scheme.as_ref().is_some_and(|reps| reps.iter().all(|&reps| reps <= 10))
    }

    pub fn lacks_amrap_time(&self) -> bool {
        self.is_amrap && self.limit().is_none()
    }

    pub fn is_endless_emom(&self) -> bool {
        self.is_emom && self.rounds.is_none() && self.limit().is_none()
    }

    pub fn note(&mut self, note: String) {
        self.notes.extend(Some(note).filter(|note| !note.is_empty()));
    }

    pub fn has_sets(&self) -> bool {
        matches!(self.rounds, Some((_, Counted::Sets)))
    }

    /// Any time that limits all of it.
    pub fn limit(&self) -> Option<Millis> {
        self.cap.or(self.total).or(self.time)
    }

    /// Whether it says more than a time or a quantity, which a step could say too.
    pub fn is_unmistakable(&self) -> bool {
        self.repeats()
            || self.goal.is_some()
            || self.cap.is_some()
            || self.is_bounded
            || self.is_compact
    }

    /// Whether an EMOM still lacks its length, as it does not after a count.
    pub(super) fn rounds_leave_room(&self) -> bool {
        self.is_amrap || self.rounds.is_none()
    }

    /// Whether a label follows, and opens with a word.
    pub(super) fn expects_children_after_name(&self, reader: &Reader<'_>) -> bool {
        self.has_children
            && matches!(reader.peek(), Kind::Word(_))
            && self.expects_children_after(reader)
    }

    /// Whether the rest of the line is a label: it lies over indented lines, and is no list.
    pub fn expects_children_after(&self, reader: &Reader<'_>) -> bool {
        self.has_children && reader.kinds(reader.rest()).take(64).all(|kind| kind != Kind::Comma)
    }
}

/// A header has no more clauses than this, so that trying one at many places stays linear.
const MOST_CLAUSES: usize = 16;

/// Whether a clause could begin with `kind`.
pub fn may_start(kind: Kind) -> bool {
    kind == Kind::Open || !clause::rules_for(kind).is_empty()
}

/// Reads as many clauses as match into `header`, and says whether any did.
pub fn clauses(reader: &mut Reader<'_>, header: &mut Header) -> bool {
    let start = reader.at;
    for _ in 0..MOST_CLAUSES {
        let is_first = reader.at == start;
        let matched = reader.attempt(|reader| {
            // A small word may also open a clause, as `each` does in `each minute`.
            while clause(reader, header, is_first).is_none() {
                is_filler(reader, is_first).then(|| reader.at += 1)?;
            }
            Some(())
        });
        if matched.is_none() {
            break;
        }
    }
    if reader.at > start {
        let in_a_step = |reader: &Reader<'_>| match reader.peek() {
            Kind::Colon | Kind::Star => !reader.is_glued() && reader.is_glued_at(1),
            Kind::Word(Word::A | Word::Find | Word::Total) => reader.peek_at(1) != Kind::LineEnd,
            _ => false,
        };
        while is_filler(reader, false) && !in_a_step(reader) {
            reader.at += 1;
        }
    }
    reader.at > start
}

fn clause(reader: &mut Reader<'_>, header: &mut Header, is_first: bool) -> Option<()> {
    match reader.peek() {
        Kind::Open => reader.attempt(|reader| parenthesised(reader, header, is_first)),
        Kind::OpenNote => reader.attempt(|reader| square_bracketed(reader, header, is_first)),
        _ => {
            clause::candidates(reader).iter().find_map(|rule| reader.attempt(|it| rule(it, header)))
        }
    }
}

/// `[Warmup]` is a label, and `{"rpe": 8}` a note.
fn square_bracketed(reader: &mut Reader<'_>, header: &mut Header, is_first: bool) -> Option<()> {
    require(!is_first || header.has_children)?;
    let (start, is_label) = (reader.at, reader.next_is("[") && header.label.is_none());
    let inside = reader.bracketed()?;
    if is_label {
        header.label = Some(reader.text(inside)).filter(|label| !label.is_empty());
    } else {
        header.note(reader.text(start..reader.at));
    }
    header.is_compact |= is_first;
    Some(())
}

/// `(3)`, `(15 min cap)`, `(Warmup)` or `(with a partner)`.
fn parenthesised(reader: &mut Reader<'_>, header: &mut Header, is_first: bool) -> Option<()> {
    let follows_a_colon = reader.previous() == Kind::Colon;
    let inside = reader.bracketed()?;
    let is_compact = header.is_compact || (is_first && header.is_alone);
    let read = reader.attempt(|reader| {
        require(reader.kinds(inside.clone()).all(|kind| kind != Kind::Open))?;
        let mut read = Header { is_compact, ..header.clone() };
        reader.within(inside.clone(), |reader| {
            clauses(reader, &mut read);
            reader.is_done().then_some(read)
        })
    });
    if let Some(read) = read {
        *header = read;
    } else if is_first {
        require(header.is_alone && (header.has_children || !reader.is_done()))?;
        header.label =
            Some(prose::note(reader, inside, Problem::Aside)).filter(|it| !it.is_empty());
        header.is_compact = true;
    } else {
        // After a count or a colon, brackets may hold the body: `4 x (400m run, 1:00 rest)`.
        let wants_body =
            reader.is_done() && (header.is_set_form || follows_a_colon) && !header.has_reps();
        require(!wants_body || reader.kinds(inside.clone()).next() != Some(Kind::Number))?;
        header.note(prose::note(reader, inside, Problem::Aside));
    }
    Some(())
}

fn is_filler(reader: &Reader<'_>, is_first: bool) -> bool {
    use Kind::{Bang, Colon, Comma, Dash, Dot, Ellipsis, Pipe, Slash, Star, Symbol};
    use Word::{A, And, Complete, Each, Find, Of, Talk, The, To, Total};
    match reader.peek() {
        Kind::Word(Complete | Find) => true,
        // `Build to a`, `Find your`
        Kind::Word(A | Talk | To) => matches!(reader.previous(), Kind::Word(Find | To)),
        Kind::Word(Of | Each | The | Total | And) => !is_first,
        Comma | Colon | Dash | Dot | Slash | Star | Bang | Pipe | Ellipsis | Symbol => !is_first,
        _ => false,
    }
}
