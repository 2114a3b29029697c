//! The levels of a script that comes in pieces, such as the blocks of a Markdown file.

use wodloop::{Diagnostic, Level, NotFound, Parsed, ParsedLevel, Program};

/// Each level that any piece has, once, in the order written.
///
/// They are kept as one `Parsed`, so that a name picks among them by the library's rule.
pub struct Offer(Parsed);

impl Offer {
    /// There is at least one of `pieces`.
    pub fn of(pieces: &[Parsed]) -> Self {
        let rank = |it: &ParsedLevel| it.program.level().map(|level| level.rank);
        let mut all = Parsed::from(pieces[0].program.clone());
        all.levels.clear();
        for offered in pieces.iter().flat_map(|piece| &piece.levels) {
            match all.levels.iter_mut().find(|known| is_at(known, offered.program.level())) {
                // The piece with the most levels above this one knows its place best.
                Some(known) if rank(known) < rank(offered) => *known = offered.clone(),
                Some(_) => {}
                None => all.levels.push(offered.clone()),
            }
        }
        Self(all)
    }

    pub fn levels(&self) -> Vec<Level> {
        self.0.levels.iter().filter_map(|it| it.program.level()).cloned().collect()
    }

    pub fn find(&self, name: &str) -> Result<Option<&Level>, NotFound> {
        Ok(self.0.level(name)?.program.level())
    }
}

/// The program and warnings of `piece` at `level`, or its default ones if it has no such level.
pub fn reading<'a>(piece: &'a Parsed, level: Option<&Level>) -> (&'a Program, &'a [Diagnostic]) {
    match piece.levels.iter().find(|own| is_at(own, level)) {
        Some(own) => (&own.program, &own.warnings),
        None => (&piece.program, &piece.warnings),
    }
}

/// The warnings of `piece` at any level, each once, in the order of the text.
pub fn all_warnings(piece: &Parsed) -> Vec<Diagnostic> {
    if piece.levels.len() < 2 {
        return piece.warnings.clone();
    }
    let mut all: Vec<_> = piece.levels.iter().flat_map(|it| &it.warnings).cloned().collect();
    all.sort_by(|a, b| {
        (a.span.start, a.span.end, &a.message).cmp(&(b.span.start, b.span.end, &b.message))
    });
    all.dedup();
    all
}

fn is_at(reading: &ParsedLevel, level: Option<&Level>) -> bool {
    let both = reading.program.level().zip(level);
    both.is_some_and(|(own, level)| own.name.eq_ignore_ascii_case(&level.name))
}
