//! What one line says, whatever stands around it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::diagnostic::Problem;
use super::lexer::Kind;
use super::reader::Reader;
use super::rules::header::{self, Header};
use super::rules::label::Lead;
use super::rules::loads::{self, Prescription};
use super::rules::prose::{self, Wording};
use super::rules::steps::{self, Piece, Setting, Steps};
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

/// How far from the end of a line a header may begin after its movements.
const LONGEST_SUFFIX: usize = 48;

/// Reads to the end of the line, or to a `then` that begins a further one.
pub(super) fn says(reader: &mut Reader<'_>, around: Surroundings) -> Says {
    let line = reader.rest();
    if reader.kinds(line.clone()).all(is_decoration) {
        reader.at = line.end;
        return Says::Nothing;
    }
    let outline = Outline::of(reader, around);
    let rules: [(bool, fn(&mut Reader<'_>, Surroundings) -> Option<Says>); 7] = [
        (outline.opens_like_a_note, note),
        (outline.opens_like_loads, |reader, _| loads::loads(reader).map(Says::Loads)),
        (outline.may_have_header, header_first),
        (outline.has_colon, keyed),
        (outline.may_have_header, header_last),
        (outline.may_have_header, header_after_preface),
        (true, plain_steps),
    ];
    let mut applicable = rules.into_iter().filter(|&(applies, _)| applies);
    applicable.find_map(|(_, rule)| reader.attempt(|reader| rule(reader, around))).unwrap_or_else(
        || {
            reader.at = line.end;
            Says::Prose
        },
    )
}

fn is_decoration(kind: Kind) -> bool {
    !matches!(
        kind,
        Kind::Word(_) | Kind::Number | Kind::Fraction | Kind::Literal | Kind::Open | Kind::Question
    )
}

/// A glance over the line, which spares most lines most rules.
struct Outline {
    opens_like_a_note: bool,
    opens_like_loads: bool,
    may_have_header: bool,
    has_colon: bool,
}

impl Outline {
    fn of(reader: &Reader<'_>, around: Surroundings) -> Self {
        let first = reader.peek();
        let mut may_have_header = first == Kind::Open || around.has_children;
        let (mut has_colon, mut has_movement) = (false, false);
        let mut previous = [Kind::LineEnd; 2];
        for kind in reader.kinds(reader.rest()) {
            match kind {
                Kind::Word(Word::Move(_) | Word::Other | Word::Rest) => has_movement = true,
                Kind::Word(word) => may_have_header |= word.hints_at_header(),
                Kind::Colon => has_colon |= previous[1] != Kind::LineEnd,
                Kind::Number => {
                    may_have_header |=
                        matches!(previous, [Kind::Number, Kind::Dash | Kind::Slash | Kind::Comma]);
                }
                _ => {}
            }
            previous = [previous[1], kind];
        }
        let is_labelled = matches!(
            first,
            Kind::Word(Word::Men | Word::Women | Word::M | Word::Rx | Word::Use | Word::Load)
        );
        Self {
            opens_like_a_note: matches!(first, Kind::OpenNote | Kind::Word(Word::Chatter)),
            opens_like_loads: is_labelled || (!has_movement && !around.has_children),
            may_have_header: may_have_header || !has_movement,
            has_colon: has_colon && matches!(first, Kind::Word(_) | Kind::DoublePrime),
        }
    }
}

/// `[a note]`, `{"rpe": 8}`, `Post time to comments.`
fn note(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let line = reader.rest();
    let is_bracketed = reader.peek() == Kind::OpenNote
        && reader.tokens[line.end - 1].kind == Kind::CloseNote
        && reader.bracketed().is_none_or(|_| reader.is_done());
    let is_square = reader.raw(line.clone()).starts_with('[');
    let is_note = if is_bracketed {
        !(is_square && around.has_children)
    } else {
        prose::is_sign_off(reader, line.clone())
    };
    reader.at = line.end;
    let shown = if is_bracketed && is_square { line.start + 1..line.end - 1 } else { line };
    is_note.then(|| Says::Note(reader.text(shown)))
}

fn new_header(around: Surroundings, is_alone: bool) -> Box<Header> {
    Box::new(Header { has_children: around.has_children, is_alone, ..Header::default() })
}

/// A header, and then a body, a label or a remark.
fn header_first(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let mut header = new_header(around, true);
    let opens_with_clock = reader.peek() == Kind::Colon || reader.peek_at(1) == Kind::Colon;
    header::clauses(reader, &mut header).then_some(())?;
    let is_introduced =
        matches!(reader.tokens[reader.at - 1].kind, Kind::Colon | Kind::Word(Word::Of));
    let rest = reader.rest();
    if rest.is_empty() {
        let is_header = header.is_unmistakable()
            || around.has_children
            || (header.limit().is_some() && (is_introduced || header.time.is_none()));
        return is_header.then_some(Says::Header(header, None));
    }
    let is_label = header.expects_children_after(reader);
    if !header.is_unmistakable() {
        // `20:00 Warmup` over indented lines is a header, as `1:00 Row` is not.
        let wording = Wording::of(reader.kinds(rest.clone()));
        let is_a_step = wording.is_known()
            || reader
                .kinds(rest.clone())
                .any(|it| matches!(it, Kind::Word(Word::Rest) | Kind::Number));
        (is_label && header.time.is_some() && !is_a_step).then_some(())?;
    }
    let takes_one_movement = header.is_set_form || header.is_death_by;
    if is_label && !takes_one_movement && (header.is_compact || opens_with_clock) {
        if reader.peek() == Kind::Number
            || (header.is_tabata
                && reader.sees(|it| steps::steps(it, Setting::Line).filter(|it| it.is_sure)))
        {
            reader.flag(rest.clone(), Problem::StepAsLabel);
        }
        reader.at = rest.end;
        header.notes.extend(header.label.replace(reader.text(rest)).filter(|it| !it.is_empty()));
        header.label.take_if(|label| label.is_empty());
        return Some(Says::Header(header, None));
    }
    let is_trusted = header.is_compact
        || opens_with_clock
        || header.is_tabata
        || takes_one_movement
        || !around.is_followed;
    let ends_in_colon = reader.tokens[rest.end - 1].kind == Kind::Colon;
    let body = reader.attempt(|reader| {
        let body = inline_body(reader).filter(|_| !ends_in_colon)?;
        (body.is_sure || is_trusted || (is_introduced && body.pieces.len() > 1)).then_some(body)
    });
    if body.is_none() {
        // What follows is not understood, so the header stands only if it is complete as it is.
        let is_whole = !(header.is_amrap && header.limit().is_none())
            && (around.is_followed || header.is_compact);
        let is_a_sentence = !ends_in_colon
            && !header.is_compact
            && (rest.len() > 6 || header.cap.is_some() && !header.repeats());
        (is_whole && !is_a_sentence && !takes_one_movement).then_some(())?;
        reader.at = rest.end;
        header.notes.extend(remark(reader, rest));
    }
    Some(Says::Header(header, body))
}

fn inline_body(reader: &mut Reader<'_>) -> Option<Steps> {
    let bracketed = reader.attempt(|reader| {
        let inside = (reader.peek() == Kind::Open).then(|| reader.bracketed())??;
        reader.is_done().then(|| {
            reader.within(inside, |it| steps::steps(it, Setting::Body).filter(|_| it.is_done()))
        })?
    });
    bracketed.or_else(|| steps::steps(reader, Setting::Body))
}

/// `tokens` as a note on a header, less the punctuation at the end.
fn remark(reader: &mut Reader<'_>, mut tokens: Range<usize>) -> Option<String> {
    let trails =
        |kind| matches!(kind, Kind::Colon | Kind::Comma | Kind::Dash | Kind::Word(Word::Of));
    while !tokens.is_empty() && trails(reader.tokens[tokens.end - 1].kind) {
        tokens.end -= 1;
    }
    Some(prose::note(reader, tokens, Problem::Aside)).filter(|note| !note.is_empty())
}

/// `Deadlift 5-5-5`, `Back Squat 3x5`, `30 snatches for time`, `400m Run x 4`.
fn header_last(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let line = reader.rest();
    let first = (line.start + 1).max(line.end.saturating_sub(LONGEST_SUFFIX));
    let mut depth = 0;
    (first..line.end).find_map(|split| {
        let (before, token) = (reader.tokens[split - 1], reader.tokens[split]);
        depth += i32::from(before.kind == Kind::Open) - i32::from(before.kind == Kind::Close);
        let continues_a_value = matches!(before.kind, Kind::Percent | Kind::Word(Word::Of | Word::Between | Word::After))
            || (before.end == token.start && token.kind != Word::X.into());
        (depth <= 0 && !continues_a_value).then_some(())?;
        reader.attempt(|reader| {
            let mut header = new_header(Surroundings { has_children: false, ..around }, false);
            reader.at = split;
            let opens_with_quantity = token.kind == Kind::At || reader.sees(super::rules::quantity::load);
            (!opens_with_quantity && header::clauses(reader, &mut header)).then_some(())?;
            let rest = reader.rest();
            let describes_sets = header.scheme.is_some() || header.is_set_form || header.has_sets();
            let is_complete = !header.is_amrap || header.limit().is_some();
            let is_endless = header.is_emom && header.rounds.is_none() && header.total.or(header.time).is_none();
            let is_header = (header.repeats() || header.goal.is_some()) && is_complete && !is_endless;
            (is_header && (rest.is_empty() || (describes_sets && rest.len() <= 12))).then_some(())?;
            let body = reader.within(line.start..split, |it| steps::steps(it, Setting::Line).filter(|_| it.is_done()))?;
            // `Pullups x 10` gives reps, as `400m Run x 4` gives rounds.
            let has_work = |piece: &Piece| !matches!(piece, Piece::Work { movement, .. } if !movement.has_own_work());
            let is_bare = !body.pieces.iter().all(has_work);
            let is_only_a_count = token.kind == Word::X.into() && !header.is_clocked() && !header.has_sets();
            let has_name = matches!(&body.pieces[0], Piece::Work { movement, .. } if !movement.name.is_empty() || !is_bare);
            (has_name && !(is_bare && is_only_a_count) && (body.is_sure || (describes_sets && !around.is_followed) || header.is_set_form)).then_some(())?;
            reader.at = line.end;
            header.notes.extend(remark(reader, rest));
            header.is_set_form |= describes_sets || is_only_a_count;
            Some(Says::Header(header, Some(body)))
        })
    })
}

/// `With a partner, 5 rounds for time:`, `Cindy - AMRAP 20`.
fn header_after_preface(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let start = reader.at;
    let is_break = |reader: &Reader<'_>| match reader.peek() {
        Kind::Dash => !reader.is_glued(),
        Kind::Colon => !reader.is_glued_at(1),
        kind => matches!(kind, Kind::Comma | Kind::LineEnd),
    };
    while !is_break(reader) {
        reader.at += 1;
    }
    let preface = start..reader.at;
    let is_a_step = reader.within(preface.clone(), |it| {
        it.sees(|it| steps::steps(it, Setting::Line).filter(|it| it.is_sure))
    });
    (!reader.is_done() && !is_a_step).then(|| reader.at += 1)?;
    let Says::Header(mut header, body) = header_first(reader, around)? else { return None };
    (header.repeats() || header.goal.is_some()).then_some(())?;
    let is_a_name = prose::prescribes_nothing(reader, preface.clone());
    let text =
        if is_a_name { reader.text(preface) } else { prose::note(reader, preface, Problem::Aside) };
    header.notes.splice(0..0, Some(text).filter(|it| !it.is_empty()));
    Some(Says::Header(header, body))
}

/// `Coach: Sam`, or a heading such as `Engine work:`.
fn keyed(reader: &mut Reader<'_>, around: Surroundings) -> Option<Says> {
    let line = reader.rest();
    let colon = line.start + reader.kinds(line.clone()).position(|kind| kind == Kind::Colon)?;
    let (key, value) = (line.start..colon, colon + 1..line.end);
    let wording = Wording::of(reader.kinds(key.clone()));
    reader.at = colon;
    let is_clock = reader.is_glued_at(1)
        && reader.peek_at(1) == Kind::Number
        && (!reader.is_glued() || reader.glued_to() == Some(Kind::Number));
    let is_a_step = wording.is_known() || reader.tokens[line.start].kind == Word::Rest.into();
    (!is_clock && (!is_a_step || (value.is_empty() && around.has_children)) && wording.count <= 4)
        .then_some(())?;
    reader.at = line.start;
    if reader.sees(|reader| header_after_preface(reader, around)) {
        return None;
    }
    reader.at = line.end;
    if value.is_empty() {
        return prose::prescribes_nothing(reader, key.clone())
            .then(|| Says::Label(reader.text(key)));
    }
    let is_a_step = reader.within(value.clone(), |reader| {
        let is_named = |piece: &Piece| !matches!(piece, Piece::Work { movement, .. } if movement.name.is_empty());
        reader.sees(|it| steps::steps(it, Setting::Line).filter(|it| it.is_sure && it.pieces.iter().any(is_named)))
    });
    if is_a_step {
        reader.flag(line.clone(), Problem::Property);
    } else if !prose::prescribes_nothing(reader, line.clone())
        && reader.tokens[line.start].kind != Word::Score.into()
    {
        reader.flag(line.clone(), Problem::Prose);
    }
    Some(Says::Note(reader.text(line)))
}

fn plain_steps(reader: &mut Reader<'_>, _: Surroundings) -> Option<Says> {
    let last = reader.tokens[reader.end - 1].kind;
    let steps = steps::steps(reader, Setting::Line)?;
    let is_bare =
        |piece: &Piece| matches!(piece, Piece::Work { movement, .. } if !movement.has_quantity());
    let is_a_sentence = matches!(last, Kind::Dot | Kind::Bang | Kind::Question)
        && (steps.wording.count > 2 || !steps.is_sure)
        && steps.pieces.iter().any(is_bare);
    (!is_a_sentence).then_some(Says::Steps(steps))
}
