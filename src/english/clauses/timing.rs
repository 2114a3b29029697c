//! Words beside a step that say when it is done, or for how long.

use crate::english::atoms::Atoms;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// `400m jog between sets`
    BetweenRounds,
    /// `200m run after each round`
    AfterEachRound,
    /// `Start each round with a 50m crawl`
    BeforeEachRound,
    /// `6 lunges after each exercise`
    AfterEachStep,
    /// `200m run between each movement`
    BetweenSteps,
    /// `400m run at the start and after each movement`
    AroundEachStep,
    /// `max burpees in the remaining time`
    RemainingTime,
}

impl Timing {
    /// Whether it comes with each of the other steps, and not once in a round.
    pub fn is_by_step(self) -> bool {
        matches!(self, Self::AfterEachStep | Self::BetweenSteps | Self::AroundEachStep)
    }
}

pub fn timing(reader: &mut Atoms<'_>) -> Option<Timing> {
    let reach = if reader.peek() == At { 5 } else { 3 };
    require(reader.kinds().take(reach).any(|it| matches!(it, Between | After | RemainingTime)))?;
    reader.attempt(rounds).or_else(|| reader.attempt(each_step)).or_else(|| {
        reader.attempt(|reader| {
            _ = reader.eat_any(&[In, With, For]) || reader.eat_word("during");
            _ = reader.eat(The) || reader.eat_word("any");
            reader.need(RemainingTime).map(|()| Timing::RemainingTime)
        })
    })
}

fn rounds(reader: &mut Atoms<'_>) -> Option<Timing> {
    let is_between = reader.eat(Between);
    require(is_between || reader.eat(After))?;
    let is_each = reader.eat_any(&[Each, Every]);
    _ = reader.eat_any(&[Rounds, Sets, Intervals, Effort, Reps]) || reader.eat_word("repeats");
    require(matches!(reader.peek(), LineEnd | Dot | Comma) && (is_between || is_each))?;
    Some(if is_between { Timing::BetweenRounds } else { Timing::AfterEachRound })
}

fn each_step(reader: &mut Atoms<'_>) -> Option<Timing> {
    let is_around = reader.eat(At);
    if is_around {
        reader.eat(The);
        require(reader.eat_word("start") && reader.eat(And))?;
    }
    let is_between = !is_around && reader.eat(Between);
    require(is_between || reader.eat(After))?;
    let is_each = reader.eat_any(&[Each, Every]);
    require(is_each || is_between)?;
    // `each 40-rep movement`
    reader.attempt(|it| require(it.written().contains('-') && it.eat(Number)));
    require(
        reader.eat_one_of("exercise|exercises|movement|movements|station|stations")
            && matches!(reader.peek(), LineEnd | Dot),
    )?;
    Some(match (is_around, is_between) {
        (true, _) => Timing::AroundEachStep,
        (_, true) => Timing::BetweenSteps,
        _ => Timing::AfterEachStep,
    })
}

/// `Start each round with`, before its step.
pub fn opening(reader: &mut Atoms<'_>) -> Option<Timing> {
    require(reader.peek() == Instruction && reader.eat_one_of("start|begin"))?;
    require(reader.eat_any(&[Each, Every]) && reader.eat_all(&[Rounds, With]))?;
    reader.eat(A);
    Some(Timing::BeforeEachRound)
}

/// `in as few sets as possible`
pub fn fewest_sets(reader: &mut Atoms<'_>) -> Option<()> {
    require(
        reader.eat_all(&[In, As]) && reader.eat_word("few") && reader.eat_all(&[Sets, AsPossible]),
    )
}

/// Where `words` say `each side`, `/ leg`, `L/R` or the like, in brackets or not.
pub fn each_side(mut words: Atoms<'_>) -> Option<Span> {
    require(words.kinds().any(|it| matches!(it, Each | Limb | BothSides)))?;
    let mut is_after_name = false;
    while !words.is_done() {
        let sides = words.spanned(|it| {
            it.eat(On);
            let is_bare_each =
                is_after_name && it.peek() == Each && matches!(it.peek_at(1), LineEnd | Close);
            require(
                it.eat_all(&[Each, Limb])
                    || it.eat_all(&[Slash, Limb])
                    || it.eat(BothSides)
                    || (is_bare_each && it.eat(Each)),
            )
        });
        if let Some(sides) = sides {
            return Some(sides.span);
        }
        is_after_name |= words.bump()?.kind == Other;
    }
    None
}
