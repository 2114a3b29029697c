//! What a header may say after its rounds and its clock, each at most once.

use alloc::boxed::Box;

use super::line::{Error, Line};
use super::{figures, names, plain};
use crate::lex::Tokens;
use crate::lex::figures::Unit;
use crate::lex::kind::Kind;
use crate::program::{Goal, LoadUnit, Loop, Quantity, Repeat, Scoring, Sets, Team, Turns};
use crate::reading::Mistake;

/// Gives `looped` all the settings that come next. Its header opens at `opening`.
pub fn all<'a>(line: &mut Line<'a>, looped: &mut Loop, opening: Tokens<'a>) -> Result<(), Error> {
    loop {
        let start = **line;
        match (line.peek(), line.peek_at(1)) {
            (Kind::For, _) => {
                let goal = goal(line).ok_or_else(|| line.error(Mistake::AfterHeader))?;
                line.fill(&mut looped.goal, goal, start)?;
            }
            (Kind::Cap, _) if line.eat_word("cap") => {
                let cap = figures::time(line)?;
                line.fill(&mut looped.cap, cap, start)?;
                looped.later_caps =
                    figures::later(line, figures::time, figures::time)?.map(Box::new);
            }
            (Kind::OpenNote, _) => {
                let label = names::bracketed(line, plain::is_a_label)?;
                line.fill(&mut looped.label, label, start)?;
            }
            (Kind::Team, Kind::Of) if line.eat_words(&["teams", "of"]) => {
                let team = Team { size: figures::whole(line)?, turns: turns(line) };
                line.fill(&mut looped.team, team, start)?;
            }
            (Kind::Score, _) if line.at() > opening.at() && line.eat_word("scored") => {
                let scoring = scoring(line)?;
                line.fill(&mut looped.scoring, Box::new(scoring), start)?;
            }
            (Kind::Term, Kind::Number | Kind::Men | Kind::Women) if line.eat_word("vest") => {
                let vest = match (figures::value(line)?, figures::unit(line)) {
                    (weight, Unit::Load(unit)) => Quantity::new(weight, unit),
                    (weight, Unit::None) => Quantity::new(weight, LoadUnit::Unstated),
                    _ => return Err(line.error_since(start, Mistake::NeedsLoad)),
                };
                line.fill(&mut looped.vest, Box::new(vest), start)?;
            }
            _ if matches!(looped.repeat, Repeat::Amrap(_))
                && !looped.continues
                && line.eat_word("continued") =>
            {
                looped.continues = true;
            }
            _ => return Ok(()),
        }
    }
}

/// Each goal, and the words that follow its `for`.
pub const GOALS: [(Goal, &[&str]); 5] = [
    (Goal::Time, &["time"]),
    (Goal::Reps, &["reps"]),
    (Goal::Load, &["load"]),
    (Goal::Tabata, &["Tabata", "score"]),
    (Goal::Quality, &["quality"]),
];

fn goal(line: &mut Line<'_>) -> Option<Goal> {
    line.bump();
    GOALS.into_iter().find(|(_, words)| line.eat_words(words)).map(|(goal, _)| goal)
}

fn turns(line: &mut Line<'_>) -> Option<Turns> {
    let mut says = |word| line.eat_words(&["alternating", word]);
    says("rounds").then_some(Turns::Rounds).or_else(|| says("steps").then_some(Turns::Steps))
}

/// The rest of `scored by worst on [Row] [Ski] in total`.
fn scoring(line: &mut Line<'_>) -> Result<Scoring, Error> {
    let sets = Sets::ALL.into_iter().find(|it| line.eat_words(&["by", it.word()]));
    let mut scoring = Scoring { sets, ..Scoring::default() };
    if line.peek_at(1) == Kind::OpenNote && line.eat(Kind::On) {
        while line.peek() == Kind::OpenNote {
            scoring.movements.push(names::bracketed(line, plain::is_a_label)?);
        }
    }
    scoring.total = line.eat_words(&["in", "total"]);
    line.check(scoring != Scoring::default(), Mistake::AfterHeader).map(|()| scoring)
}
