//! Reads the lines of one level, and nests them by their indentation.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::{mem, slice};

use super::header::{self, Format, Header};
use super::line::{Error, Line};
use super::open_loop::OpenLoop;
use super::plain::{self, Place};
use super::rows::{self, Row};
use super::{marker, names, step};
use crate::lex::kind::Kind;
use crate::lex::{Lexer, text};
use crate::program::{Level, Program, Statement, Workout, limits};
use crate::reading::checks::{self, RunLength};
use crate::reading::{Finding as _, Mistake, ParseError, Parsed, locate};

/// Reads `text`, which is one `level` of one day, and is within the limit on size.
pub fn read(text: &str, level: Option<&Level>) -> Result<Parsed, ParseError> {
    let (program, found) = Parser::new(text, false).program(level);
    let diagnostics = locate(found, text);
    match program {
        Some(program) => Ok(Parsed::of_text(program, diagnostics)),
        None => Err(ParseError { diagnostics }),
    }
}

/// Like [`read`], but it gives up at the first line that has an error or is not plain.
pub fn read_if_plain(text: &str, level: Option<&Level>) -> Option<Parsed> {
    let (program, found) = Parser::new(text, true).program(level);
    Some(Parsed::of_text(program?, locate(found, text)))
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    row: Row,
    next: Row,
    /// All that is read but the statements. Its notes are those that wait for a statement.
    workout: Workout,
    found: Vec<Error>,
    errors: usize,
    needs_plain: bool,
    run: RunLength,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, needs_plain: bool) -> Self {
        let row = || Row { tokens: Vec::with_capacity(16), ..Row::default() };
        Self {
            lexer: Lexer::new(text),
            row: row(),
            next: row(),
            workout: Workout::default(),
            found: Vec::new(),
            errors: 0,
            needs_plain,
            run: RunLength::default(),
        }
    }

    fn program(mut self, level: Option<&Level>) -> (Option<Program>, Vec<Error>) {
        self.next.read(&mut self.lexer);
        self.advance();
        self.title();
        let mut top = OpenLoop::top();
        self.lines(&mut top, None, Place::TOP);
        if self.errors > 0 {
            return (None, self.found);
        }
        let workout =
            Workout { statements: top.into_body(), level: level.cloned(), ..self.workout };
        let program = Program::new(workout).map_err(|error| match Mistake::from(error.fault) {
            Mistake::NoSteps => self.found.push((0..0, Mistake::EmptyScript)),
            mistake => self.found.push((0..0, mistake)),
        });
        (program.ok(), self.found)
    }

    fn advance(&mut self) {
        mem::swap(&mut self.row, &mut self.next);
        self.next.read(&mut self.lexer);
        self.workout.notes.append(&mut self.row.notes);
    }

    fn report(&mut self, (bytes, mistake): Error) {
        self.errors += usize::from(mistake.is_error());
        self.found.push((bytes, mistake));
    }

    /// Notes whether what has just been read is plain. Where that is needed, all else is an error.
    fn plain_if(&mut self, holds: bool) {
        self.errors += usize::from(self.needs_plain && !holds);
    }

    fn bytes(&self) -> Range<usize> {
        self.row.tokens(self.lexer.source()).bytes()
    }

    /// `# Fran`, as the first line.
    fn title(&mut self) {
        let source = self.lexer.source();
        let mut line = self.row.tokens(source);
        if !(self.workout.notes.is_empty() && line.eat_word("#")) {
            return;
        }
        let is_quoted = line.kinds().eq([Kind::Literal]) && self.row.comment.is_none();
        let is_plain = is_quoted || (self.row.comment.is_none() && plain::is_a_title(line));
        let end = self.row.comment.map_or(self.bytes().end, |it| it.end as usize);
        let title = is_quoted.then(|| names::literal(&mut line)).flatten();
        let title = title.unwrap_or_else(|| text::tidy(&source[self.bytes().start + 1..end]));
        self.workout.title = Some(title).filter(|it| !it.is_empty());
        self.plain_if(is_plain && self.workout.title.is_some());
        self.advance();
    }

    /// Adds to `open` all the lines that are indented further than its header, which is at `floor`.
    fn lines(&mut self, open: &mut OpenLoop, floor: Option<u32>, place: Place) {
        let level = self.row.level();
        while self.row.level() > floor && !(self.needs_plain && self.errors > 0) {
            if self.row.level() != level {
                // The lines that follow it are then checked among themselves.
                self.report((self.bytes(), Mistake::Indent));
                let least = self.row.indent.checked_sub(1);
                match self.row.level() > level && place.depth < limits::DEPTH {
                    true => self.lines(&mut OpenLoop::lenient(), least, place.inside(false)),
                    false => self.statement(open, place),
                }
            } else {
                self.statement(open, place);
            }
        }
    }

    /// Reads the current line, with any that are indented under it.
    fn statement(&mut self, open: &mut OpenLoop, place: Place) {
        let (bytes, floor, errors) = (self.bytes(), self.row.level(), self.errors);
        let (row, before) = (mem::take(&mut self.row), open.statements().len());
        let mut line = Line::new(row.tokens(self.lexer.source()), self.needs_plain);
        let is_dashed = !line.is_glued_at(1) && line.eat(Kind::Dash);
        let comment = row.comment.and_then(|it| rows::note(it, self.lexer.source()));
        let has_children = self.next.level() > floor;
        let inner = self.line(&mut line, comment, has_children, open, place);
        self.plain_if(line.is_plain);
        self.row = row;
        self.advance();
        let inner = inner.unwrap_or_else(|error| {
            self.report(error);
            has_children.then(OpenLoop::lenient)
        });
        if let Some(mut inner) = inner {
            // A header that makes no loop adds no depth.
            if place.depth >= limits::DEPTH + 2 * usize::from(!inner.is_a_loop()) {
                self.report((bytes.clone(), Mistake::TooDeep));
                while self.row.level() > floor {
                    self.advance();
                }
            }
            let inside = place.inside(inner.gives_work());
            self.lines(&mut inner, floor, inside);
            if self.errors == errors {
                self.plain_if(inner.is_plain());
                if let Err(mistake) = inner.close(open, place.depth) {
                    self.report((bytes.clone(), mistake));
                }
            }
        }
        open.count_groups(before, is_dashed);
        if !open.is_one_step() {
            self.check(open.statements(), before, bytes, place.depth == 0);
        }
    }

    /// Reads one line. Steps are added to `open`, and a header gives the loop that it opens.
    fn line(
        &mut self,
        line: &mut Line<'_>,
        mut comment: Option<String>,
        has_children: bool,
        open: &mut OpenLoop,
        place: Place,
    ) -> Result<Option<OpenLoop>, Error> {
        line.check(line.peek() != Kind::Hash, Mistake::Misplaced)?;
        // The script was cut at each valid `day` and `level` line, so one that is left is malformed.
        line.check(!marker::opens(**line), Mistake::BadMarker)?;
        if let Some(conversion) = header::conversion(line)? {
            line.check(self.workout.conversions.len() < limits::WIDTH, Mistake::BadConversion)?;
            self.workout.conversions.push(conversion);
            self.workout.notes.extend(comment);
            return Ok(None);
        }
        let start = **line;
        let Some(mut header) = header::header(line, has_children)? else {
            let step = step::step(line, place)?;
            line.check(line.is_done(), Mistake::AfterStep)?;
            line.plain_if(|| step.is_plain(place));
            let added =
                open.add(step, line.since(start).bytes().into(), &mut self.workout.notes, comment);
            return added.map(|()| None).map_err(|mistake| line.error_since(start, mistake));
        };
        header.looped.origin = line.since(start).bytes().into();
        if !matches!(header.format, Format::Interrupt(_)) {
            header.looped.notes = mem::take(&mut self.workout.notes);
        }
        if line.is_done() {
            let Header { looped, format } = &mut header;
            let is_on_its_own = !matches!(format, Format::Interrupt(_));
            (if is_on_its_own { &mut looped.notes } else { &mut self.workout.notes })
                .extend(comment.take());
        }
        let place = Place { is_in_a_list: true, ..place.inside(header.gives_work()) };
        let mut inner = OpenLoop::new(header);
        while !line.is_done() {
            let (start, step) = (**line, step::step(line, place)?);
            let (bytes, has_more) = (line.since(start).bytes(), line.eat(Kind::Comma));
            line.check(has_more != line.is_done(), Mistake::AfterStep)?;
            line.plain_if(|| step.is_plain(place));
            let (before, comment) = (inner.statements().len(), comment.take_if(|_| !has_more));
            let added = inner.add(step, bytes.clone().into(), &mut self.workout.notes, comment);
            added.map_err(|mistake| line.error_since(start, mistake))?;
            inner.count_groups(before, false);
            self.check(inner.statements(), before, bytes, false);
        }
        Ok(Some(inner))
    }

    /// Checks the statement that the line at `bytes` has added to `body`, which had so many `before`.
    fn check(
        &mut self,
        body: &[Statement],
        before: usize,
        bytes: Range<usize>,
        is_outermost: bool,
    ) {
        let (above, [added]) = body.split_at(before) else { return };
        let limit = is_outermost.then(|| self.run.add(slice::from_ref(added))).flatten();
        for mistake in checks::statement(added, above).into_iter().chain(limit) {
            self.report((bytes.clone(), mistake));
        }
    }
}
