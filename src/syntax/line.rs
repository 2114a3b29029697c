//! What one line says, whatever stands around it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::diagnostic::Problem;
use super::header_line;
use super::lexer::Kind;
use super::reader::{Reader, require};
use super::rules::header::Header;
use super::rules::label::Lead;
use super::rules::loads::{self, Prescription};
use super::rules::prose::{self, Wording};
use super::rules::steps::{self, Piece, Setting, Steps};
use super::text;
use super::words::Word;

#[derive(Debug)]
pub(super) enum Says {
    Nothing,
    /// A label before the rest of the line.
    Lead(Lead),
    /// `# Fran`
    Heading(String),
    /// Text marked as a note, or a sign-off.
    Note(String),
    /// A heading, such as `Warmup:`.
    Label(String),
    /// Text that no rule understands.
    Prose,
    Loads(Vec<Prescription>),
    Steps(Steps),
    /// A header, with the body that it has on its own line.
    Header(Box<Header>, Option<Steps>),
}

/// What the lines below have to do with this one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// The next line is indented further.
    pub has_children: bool,
    /// Any line follows.
    pub is_followed: bool,
}

type Rule = fn(&mut Reader<'_>, Surroundings) -> Option<Says>;

/// A key, or a name before a dash, of more words than this is a sentence.
const LONGEST_KEY: u32 = 4;

/// Reads to the end of the line, or to a `then` that begins a further one.
pub(super) fn says(reader: &mut Reader<'_>, around: Surroundings) -> Says {
    let outline = Outline::of(reader, around);
    let rules: [(bool, Rule); 9] = [
        (outline.may_be_a_note, note),
        (outline.may_be_loads, |reader, _| loads::loads(reader).map(Says::Loads)),
        (outline.may_have_header, header_line::header_first),
        (outline.may_have_header, header_line::header_after_preface),
        (outline.has_key, keyed),
        (outline.may_have_header, header_line::header_last),
        (true, plain_steps),
        (true, rest_in_parentheses),
        (true, step_and_explanation),
    ];
    if outline.has_content && !outline.has_clock_window {
        for &(applies, rule) in &rules {
            if applies && let Some(says) = reader.attempt(|reader| rule(reader, around)) {
                return says;
            }
        }
    }
    reader.at = reader.end;
    if outline.has_content { Says::Prose } else { Says::Nothing }
}

/// A glance over the line, which spares most lines most rules.
#[derive(Default)]
struct Outline {
    has_content: bool,
    /// `From 0:00-5:00`, which ties work to the clock as no loop can.
    has_clock_window: bool,
    has_key: bool,
    may_be_a_note: bool,
    may_be_loads: bool,
    may_have_header: bool,
}

impl Outline {
    fn of(reader: &Reader<'_>, around: Surroundings) -> Self {
        use Kind::{Colon, Comma, Dash, Number, Slash};
        let first = reader.peek();
        let mut outline = Self::default();
        let (mut has_name, mut has_rest) = (false, false);
        let mut before = [Kind::LineEnd; 2];
        for (index, kind) in reader.rest().zip(reader.kinds(reader.rest())) {
            match kind {
                Kind::Word(Word::Move(_) | Word::Other) => has_name = true,
                Kind::Word(Word::Rest) => has_rest = true,
                Kind::Word(word) => outline.may_have_header |= word.hints_at_header(),
                Number => {
                    outline.may_have_header |= matches!(before, [Number, Dash | Slash | Comma])
                }
                // The colon of `5 Dips | :30 Plank` opens a time.
                Colon if before[1] == Kind::Pipe => {}
                Colon => {
                    outline.has_key = matches!(first, Kind::Word(_) | Kind::DoublePrime);
                    outline.has_clock_window |= before == [Dash, Number]
                        && reader.kinds(index.saturating_sub(4)..index).next() == Some(Colon);
                }
                _ => {}
            }
            outline.has_content |= is_content(kind);
            before = [before[1], kind];
        }
        let is_for_a_division = matches!(
            first,
            Kind::Word(Word::Men | Word::Women | Word::M | Word::Rx | Word::Use | Word::Load)
        );
        let has_step = has_name || has_rest;
        outline.has_clock_window &= !has_rest;
        outline.may_be_a_note = matches!(first, Kind::OpenNote | Kind::Word(Word::Chatter));
        outline.may_be_loads = is_for_a_division || !(has_step || around.has_children);
        outline.may_have_header |= first == Kind::Open || around.has_children || !has_step;
        outline
    }
}

fn is_content(kind: Kind) -> bool {
    use Kind::{Fraction, Literal, Number, Open, OpenNote, Question, Word};
    matches!(kind, Word(_) | Number | Fraction | Literal | Open | OpenNote | Question)
}

/// `[a note]`, `{"rpe": 8}`, `Post time to comments.`
fn note(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let mut shown = reader.rest();
    let is_square = reader.next_is("[");
    if reader.peek() == Kind::OpenNote {
        require(reader.last() == Kind::CloseNote && !(is_square && around.has_children))?;
        require(reader.bracketed().is_none() || reader.is_done())?;
    } else {
        require(prose::is_sign_off(reader))?;
    }
    reader.at = shown.end;
    if is_square {
        shown = shown.start + 1..shown.end - 1;
    }
    Some(Says::Note(reader.text(shown)))
}

/// `Coach: Sam`, or a heading such as `Engine work:`.
fn keyed(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let (line, first) = (reader.rest(), reader.peek());
    reader.skip_while(|kind| kind != Kind::Colon);
    let (key, value) = (line.start..reader.at, reader.at + 1..line.end);
    let wording = Wording::of(reader.kinds(key.clone()));
    let is_in_a_clock = reader.peek_at(1) == Kind::Number
        && reader.is_glued_at(1)
        && matches!(reader.glued_to(), None | Some(Kind::Number));
    let is_a_step = wording.is_known() || first == Word::Rest.into();
    let heads_a_group = value.is_empty() && around.has_children;
    require(!is_in_a_clock && wording.count <= LONGEST_KEY && (!is_a_step || heads_a_group))?;

    reader.at = line.end;
    if value.is_empty() {
        require(prose::prescribes_nothing(reader, key.clone()))?;
        return Some(Says::Label(reader.text(key)));
    }
    let named_step = |reader: &mut Reader<'_>| {
        steps::steps(reader, Setting::Line).filter(|it| it.is_sure && it.wording.count > 0)
    };
    if reader.within(value, |reader| reader.sees(named_step)) {
        reader.flag(line.clone(), Problem::Property);
    } else if first != Word::Score.into() && !prose::prescribes_nothing(reader, line.clone()) {
        reader.flag(line.clone(), Problem::Prose);
    }
    Some(Says::Note(reader.text(line)))
}

fn plain_steps(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let steps = steps::steps(reader, Setting::Line)?;
    let is_prose = match reader.last() {
        Kind::Dot | Kind::Bang | Kind::Question => {
            steps.movements().any(|it| !it.has_quantity())
                && (steps.wording.count > 2 || !steps.is_sure)
        }
        // `10 burpees after each of:` introduces the lines below, in a way that no header does.
        Kind::Colon => {
            reader.is_done() && around.is_followed && steps.movements().any(|it| it.has_own_work())
        }
        _ => false,
    };
    (!is_prose).then_some(Says::Steps(steps))
}

/// `(Rest 2:00)`
fn rest_in_parentheses(reader: &mut Reader<'_>, _: Surroundings) -> Option<Says> {
    let steps = steps::parenthesised(reader, Setting::Line)?;
    matches!(steps.pieces[..], [Piece::Rest(_)]).then_some(Says::Steps(steps))
}

/// `Handstand Hold - stay up until your arms give out`: a short step, and then prose.
fn step_and_explanation(reader: &mut Reader<'_>, _: Surroundings) -> Option<Says> {
    let line = reader.rest();
    while !(reader.is_done() || reader.peek() == Kind::Dash && !reader.is_glued()) {
        reader.at += 1;
    }
    require(!reader.is_done())?;
    let (step, explanation) = (line.start..reader.at, reader.at + 1..line.end);
    let mut steps = reader.within(step, |it| steps::whole(it, Setting::Line))?;
    let [Piece::Work { movement, .. }] = &mut steps.pieces[..] else { return None };
    require(steps.wording.count <= LONGEST_KEY && !movement.name.is_empty())?;
    reader.flag(explanation.clone(), Problem::Aside);
    text::remark(&mut movement.note, &reader.text(explanation));
    reader.at = line.end;
    Some(Says::Steps(steps))
}
