//! The clauses that say when: AMRAPs, intervals, Tabatas, caps and rests.

use alloc::vec::Vec;

use super::clause::{Clause, Header, Style, has};
use super::counts::Context;
use super::phrase::is_before_name;
use super::{rest, target};
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Joint, Unit};
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Amount, Division, Millis, Progression, Timer, Value};

/// `AMRAP`, `as many rounds and reps as possible`, and the `max rounds` of `max rounds in 20:00`.
pub fn amrap(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    if reader.eat(Amrap) {
        return Some(Clause::Amrap);
    }
    let is_max = reader.eat(Max);
    require(is_max || reader.eat(AsMany))?;
    let counts_rounds = reader.eat_any(&[Rounds, Sets]);
    let counts_reps = reader.attempt(|reader| {
        require(!counts_rounds || reader.eat_any(&[And, Slash, Plus]))?;
        reader.need_any(&[Reps, Calories])
    });
    require((counts_rounds || counts_reps.is_some()) && (!is_max || reader.peek() == In))?;
    Some(if counts_rounds { Clause::Amrap } else { Clause::MostReps })
}

/// `EMOM`, `Tabata`, `death by`, `alternating`, `in the remaining time`.
pub fn keyword(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    if reader.eat(In) {
        reader.eat(The);
        return reader.need(RemainingTime).map(|()| Clause::RemainingTime);
    }
    match reader.bump()?.kind {
        Emom => Some(Clause::Emom),
        DeathBy => Some(Clause::DeathBy),
        RemainingTime => Some(Clause::RemainingTime),
        Tabata => {
            reader.eat(Intervals);
            Some(Clause::Tabata)
        }
        Intervals if has!(context.header, Clause::Time(_)) => Some(Clause::Emom),
        // In `EMOM 10 alternating lunges`, the word belongs to the movement.
        Alternating => {
            reader.eat_any(&[Between, Minutes]);
            (!is_before_name(*reader)).then_some(Clause::Alternating)
        }
        _ => None,
    }
}

/// `every 3:00`, `every other minute`, `each minute`, `on the 3:00`, `E2MOM`.
pub fn every(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    if reader.eat_word("e") {
        let is_in_seconds = reader.written().ends_with(['s', 'S']);
        let every = reader.time().or_else(|| reader.take(Figure::bare_minutes))?;
        let is_complete =
            ["mom", "motm", "momx"].iter().any(|it| reader.eat_word(it)) || is_in_seconds;
        return is_complete.then_some(Clause::Every(every));
    } else if reader.peek_at(2) == Number && reader.eat_all(&[On, The]) {
        return reader.time().map(Clause::Every);
    }
    // A swimmer's send-off: `3 x 100m on 1:45`.
    if context.is_after_steps
        && has!(context.header, Clause::Sets(_))
        && reader.peek_at(1) == Number
        && reader.eat(On)
    {
        return reader.time().map(Clause::Every);
    }
    let on_the_top = |it: &mut Atoms<'_>| {
        require(
            it.eat_any(&[At, On])
                && it.eat(The)
                && it.eat_one_of("top|start|beginning")
                && it.eat(Of),
        )
    };
    if reader.attempt(on_the_top).is_some() && reader.eat_all(&[The, Minutes]) {
        return Some(Clause::Every(Millis::MINUTE));
    }
    reader.eat(On);
    let is_each = reader.eat(Each);
    require(is_each || reader.eat(Every))?;
    let minutes = if reader.eat_word("other") { 2 } else { 1 };
    if reader.eat(Minutes) {
        return Some(Clause::Every(Millis::from_secs(60 * minutes)));
    }
    reader.loose_time().filter(|_| !is_each && minutes == 1).map(Clause::Every)
}

/// The `20` of `AMRAP 20` and `20 AMRAP`, but not the `5` of `AMRAP 5 Pullups`.
pub fn bare_minutes(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let header = context.header;
    let follows_keyword = matches!(header.latest(), Some(Clause::Amrap | Clause::MostReps))
        || (header.is_endless_emom()
            && matches!(header.latest(), Some(Clause::Emom | Clause::Every(_))));
    require(header.limit().is_none() && !matches!(reader.previous(), Comma | Of))?;
    let is_introduced = reader.previous() == Colon || reader.eat_any(&[In, For]);
    let minutes = reader.take(Figure::bare_minutes)?;
    let ends = match reader.peek() {
        Amrap | Emom => return Some(Clause::Total(minutes)),
        LineEnd => true,
        Of => true,
        Number => !is_introduced,
        _ => !is_before_name(*reader) && (reader.peek() == Colon || !is_introduced),
    };
    (follows_keyword && ends).then_some(Clause::Total(minutes))
}

/// `in 20 minutes`, `for 10:00`, `x 20 min`, `on a 35-minute clock`, `10 minutes to find`.
pub fn within(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    if let Some(length) = reader.loose_time() {
        let is_a_clock = reader.eat(Clock);
        require(is_a_clock || (reader.eat(To) && matches!(reader.peek(), Find | Complete)))?;
        return Some(Clause::Within(length));
    }
    // `With a running clock in 35 minutes`
    _ = reader.peek_at(3) == In && reader.eat_all(&[With, A, Clock]);
    let preposition = reader.bump()?.kind;
    require(matches!(preposition, In | For | On | With | X))?;
    _ = reader.eat_all(&[A, Total, Of]) || reader.eat(A);
    let length = reader.loose_time()?;
    let is_on_a_clock = reader.eat(Clock);
    require(!matches!(reader.peek(), Cap | Rest))?;
    match preposition {
        For => Some(Clause::Total(length)),
        X => context.header.is_clocked().then_some(Clause::Total(length)),
        _ => (preposition == In || is_on_a_clock).then_some(Clause::Within(length)),
    }
}

/// A time on its own, whose meaning depends on the other clauses.
pub fn time(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let header = context.header;
    let is_loose = reader.figure()?.time().is_none();
    let length = reader.loose_time()?;
    let is_needed = header.lacks_amrap_time() || header.is_endless_emom();
    let is_before_name = is_before_name(*reader);
    let is_own = match reader.peek() {
        Amrap | Emom | Tabata => true,
        _ if is_loose => is_needed && !is_before_name,
        Number if context.has_children && reader.peek_at(1) == LineEnd => true,
        // Over indented lines, the words of `20:00 Warmup` are a label.
        next if context.has_children
            && next.is_word()
            && reader.kinds().take(64).all(|it| it != Comma) =>
        {
            true
        }
        // `3 x 12 min @ 90% FTP`, `4 x 5 min, 2 min rest`
        _ if matches!(header.latest(), Some(Clause::Sets(_)))
            && header.style == Style::Sets
            && !context.is_after_steps
            && !context.has_children
            && reader.last() != Colon
            && reader.sees(|it| {
                it.eat(Comma);
                it.attempt(target::target).map(drop).or_else(|| rest::timed(it).map(drop))
            }) =>
        {
            false
        }
        _ if !is_before_name => true,
        // The time of `EMOM :30 plank` is the plank's.
        _ => {
            is_needed
                && (header.is_amrap()
                    || (!has!(header, Clause::Every(_)) && length > Millis::MINUTE))
        }
    };
    is_own.then_some(Clause::Time(length))
}

/// `Time cap: 9:00`, `15-minute cap`, `cap 12`.
pub fn cap(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    // The star of `*9 minute cap` marks a footnote.
    let length = |figure: &Figure| match *figure {
        Figure::Timer(Timer::Locked(length)) => Some(length),
        Figure::Series(ref caps, Joint::Arrow | Joint::Growth) => caps[0].time(),
        _ => figure.loose_time(),
    };
    if reader.eat(With) {
        reader.eat(A);
    }
    if reader.eat(Cap) {
        _ = reader.eat_any(&[Colon, Dash, Of, At]) || reader.eat_word("is") || reader.eat_word("=");
        let cap = reader.take(|figure| length(figure).or_else(|| figure.bare_minutes()))?;
        return (reader.peek() != Slash).then_some(Clause::Cap(cap));
    }
    let cap = reader.take(length)?;
    reader.eat_glued(Dot);
    reader.need(Cap).map(|()| Clause::Cap(cap))
}

/// What becomes of the cap that was just `written` as `cap 8:00>12:00` or `cap 4:00>+4:00`.
pub fn later_caps(header: &Header, written: Atoms<'_>) -> Option<Spanned<Clause>> {
    require(matches!(header.latest()?, Clause::Cap(_)))?;
    let Figure::Series(caps, joint) = written.rest().iter().find_map(|it| it.figure())? else {
        return None;
    };
    let later: Vec<Millis> = caps[1..].iter().filter_map(Figure::time).collect();
    let later = if *joint == Joint::Growth {
        Progression::Add(*later.first()?)
    } else {
        Progression::Then(later)
    };
    Some(written.span().holding(Clause::LaterCaps(later)))
}

/// `rest 2:00 between rounds`, and after sets or repeats simply `rest 2:00`.
pub fn rest_between(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let header = context.header;
    reader.attempt(rest::clause).or_else(|| {
        let is_tied = reader.peek() == With;
        let timer = rest::timed(reader)?;
        let is_before_target = reader.sees(|it| {
            it.eat(Comma);
            target::target(it)
        });
        let is_last = matches!(reader.peek(), LineEnd | Dot | Colon | Dash) || is_before_target;
        let is_of_repeats = is_tied || header.is_amrap() || has!(header, Clause::Sets(_));
        let is_implied = is_of_repeats && header.count().is_some();
        (is_implied && is_last).then_some(Clause::RestBetween(timer))
    })
}

/// `:20 Work / :10 Rest`, `30s on, 30s off`, `Work :40 / Rest :20`, and a Tabata's `20/10`.
pub fn work_and_rest(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    let is_tabata = has!(context.header, Clause::Tabata);
    let joint =
        |it: &mut Atoms<'_>| it.skip_while(|it| matches!(it, Slash | Comma | Dash | And | Colon));
    if let Some(&Figure::TwoTimes(both)) = reader.figure() {
        return (is_tabata && reader.bump().is_some()).then_some(Clause::WorkAndRest(both, both));
    } else if let Some(
        &(Figure::Quantity(Value::Pair { men, women, first }, Unit::None)
        | Figure::Plurals(Value::Pair { men, women, first })),
    ) = reader.figure()
    {
        require(is_tabata && first == Division::Men && reader.bump().is_some())?;
        let seconds = |it: Amount| Millis::from_millis(it.thousandths());
        return Some(Clause::WorkAndRest(seconds(men), seconds(women)));
    } else if reader.eat(Work) {
        joint(reader);
        let work = seconds(reader)?;
        joint(reader);
        reader.need(Rest)?;
        joint(reader);
        return Some(Clause::WorkAndRest(work, seconds(reader)?));
    }
    let work = seconds(reader)?;
    reader.eat(Of);
    let is_named = reader.eat_any(&[Work, On]);
    require(is_named || (is_tabata && reader.peek() == Slash))?;
    joint(reader);
    let rest = seconds(reader)?;
    reader.eat(Of);
    (reader.eat_any(&[Rest, Off]) || !is_named).then_some(Clause::WorkAndRest(work, rest))
}

/// A time, or a bare number that is too large to be minutes.
fn seconds(reader: &mut Atoms<'_>) -> Option<Millis> {
    let bare = |figure: &Figure| figure.count().filter(|&it| it >= 10).map(Millis::from_secs);
    reader.take(|figure| figure.loose_time().or_else(|| bare(figure)))
}
