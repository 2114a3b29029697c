//! The clauses of a header. Each rule reads one phrasing into a [`Header`].

use super::header::{Counted, Header};
use super::quantity::{self, Amounted};
use super::rest::{self, Placement};
use super::{number, scheme, time};
use crate::program::{Goal, Millis, Timer};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word::{self, *};

type Rule = fn(&mut Reader<'_>, &mut Header) -> Option<()>;

/// The rules that the next clause may follow, in the order to try them.
pub fn candidates(reader: &Reader<'_>) -> &'static [Rule] {
    match (reader.peek(), reader.peek_at(1)) {
        (Kind::Number, Kind::LineEnd) if reader.previous() == Kind::Open => &[times],
        (Kind::Number, Kind::Word(Move(_) | Other)) if reader.peek_at(2) != To.into() => &[],
        (Kind::Number | Kind::Colon, _) if is_clock_before_keyword(reader) => &[timed],
        (kind, _) => rules_for(kind),
    }
}

fn is_clock_before_keyword(reader: &Reader<'_>) -> bool {
    let colon = usize::from(reader.peek() == Kind::Number);
    reader.peek_at(colon) == Kind::Colon
        && matches!(reader.peek_at(colon + 2), Kind::Word(Amrap | Emom | Tabata))
}

/// The rules for a clause that opens with `kind`.
pub fn rules_for(kind: Kind) -> &'static [Rule] {
    match kind {
        Kind::Number | Kind::Fraction | Kind::Word(Count(_)) => &[
            scheme::list,
            rounds,
            scheme::ladder,
            sets_by_reps,
            repeated_amraps,
            work_and_rest,
            capped,
            rest_between,
            timed,
            minutes_before_keyword,
            times,
            rep_max,
            reps_of_each,
            shared_quantity,
        ],
        Kind::Colon => &[work_and_rest, capped, rest_between, timed],
        Kind::Question | Kind::At | Kind::Word(At) => &[shared_quantity],
        Kind::Word(For) => &[goal, counted_for, within],
        Kind::Word(In | On) => &[on_the_minute, within, remaining_time],
        Kind::Word(With) => &[within, capped, rest_between, shared_quantity],
        Kind::Word(Every | Each | E | Emom) => &[intervals],
        Kind::Word(Amrap | As | Max) => &[amrap, max_goal],
        Kind::Word(Time | Cap) => &[capped],
        Kind::Word(Rest) => &[rest_between],
        Kind::Word(Work) => &[work_and_rest],
        Kind::Word(Heavy) => &[rep_max],
        Kind::Word(X) => &[repeats],
        Kind::Word(Remaining) => &[remaining_time],
        Kind::Word(Tabata | Death | Alternating | Intervals | Ladder) => &[keyword],
        _ => &[],
    }
}

/// Fills `slot`, unless an earlier clause has.
fn fill<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.is_none().then(|| *slot = Some(value))
}

/// Whether a movement's name comes next, so that the number before it belongs to a step.
pub fn is_before_name(reader: &Reader<'_>) -> bool {
    match reader.peek() {
        Kind::Word(Of) => {
            let word = reader.peek_at(1);
            matches!(word, Kind::Word(_)) && !matches!(word, Kind::Word(Each | The | Amrap | Emom))
        }
        Kind::Word(Rest | Work | Max | Count(_)) | Kind::Literal | Kind::Number => true,
        Kind::Question | Kind::Pipe => reader.peek_at(1) != Kind::LineEnd,
        kind @ Kind::Word(word) => {
            word == Heavy
                || (rules_for(kind).is_empty()
                    && !matches!(word, Complete | To | And | Clock | Find))
        }
        _ => false,
    }
}

fn count(reader: &mut Reader<'_>) -> Option<u32> {
    let start = reader.at;
    let count = number::whole(reader)?;
    if count == 0 {
        reader.flag_since(start, Problem::ZeroRounds);
    }
    Some(count.max(1))
}

/// `5 rounds`, `three sets`, `4 RFT`, `3-4 rounds`.
fn rounds(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let start = reader.at;
    let rounds = count(reader)?;
    let is_range = reader.attempt(|reader| {
        (reader.eat(Kind::Dash) || reader.eat(To))
            .then(|| number::whole(reader))?
            .filter(|&high| high > rounds)
    });
    _ = reader.need_glued(Kind::Dash);
    reader.eat(Total);
    let counted = match reader.peek() {
        Kind::Word(Rounds | Times | Rft) => Counted::Rounds,
        Kind::Word(Sets) => Counted::Sets,
        Kind::Word(Intervals) => Counted::Intervals,
        _ => return None,
    };
    let is_for_time = reader.peek() == Rft.into();
    reader.at += 1;
    fill(&mut header.rounds, (rounds, counted))?;
    if is_for_time {
        header.goal = Some(Goal::Time);
    }
    if is_range.is_some() {
        header.notes.push(reader.text(start..reader.at));
    }
    if counted == Counted::Sets {
        reader.attempt(|reader| {
            reader.need_any(&[Of, X])?;
            work_per_set(reader, header)
        });
    }
    Some(())
}

/// The `5` of `3x5` and `3 sets of 5`, and the `500m` of `Row 5 x 500m`.
fn work_per_set(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let work = quantity::any(reader).filter(|it| it.others.is_empty() && !it.is_abridged)?.first;
    require(match work {
        Amounted::Bare(_) | Amounted::Reps(_) => true,
        Amounted::Length(_) | Amounted::Timer(_) | Amounted::Calories(_) => !header.is_alone,
        Amounted::Load(_) | Amounted::Height(_) => false,
    })?;
    // In `3 sets of 5 pull-ups, 10 dips` the number is only the first movement's.
    let is_list =
        reader.kinds(reader.rest()).take(40).any(|it| matches!(it, Kind::Comma | Kind::Plus));
    require(!is_before_name(reader) || !(is_list || header.has_children))?;
    work.put(&mut header.shared).ok()
}

/// `3x5`, and the `4 x` of `4 x 400m Run`.
fn sets_by_reps(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    require(reader.peek_at(1) == X.into() && !reader.sees(quantity::load))?;
    let sets = count(reader)?;
    reader.need(X)?;
    let is_reps = matches!(reader.peek(), Kind::Word(word) if !matches!(word, Amrap | Emom | Tabata | Max | Rounds | Sets | Every | For | Count(_)));
    require(!is_reps && header.rounds.is_none())?;
    header.rounds = Some((sets, Counted::Sets));
    header.is_set_form = true;
    _ = reader.eat_any(&[Rounds, Sets]) || reader.attempt(|it| work_per_set(it, header)).is_some();
    Some(())
}

/// `x 5`, `x 5 sets`, `x 20 min`.
fn repeats(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    reader.need(X)?;
    if reader.attempt(|it| rounds(it, header)).is_some() {
        return Some(());
    } else if let Some(total) = time::duration(reader) {
        return header.is_clocked().then(|| fill(&mut header.total, total))?;
    }
    let repeats = count(reader)?;
    let ends = !is_before_name(reader) || reader.peek() == Kind::Number;
    ends.then(|| fill(&mut header.rounds, (repeats, Counted::Intervals)))?
}

/// `for 5 rounds`, `for a total of 5 sets`.
fn counted_for(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    reader.need(For)?;
    reader.eat_all(&[A, Total, Of]);
    rounds(reader, header)
}

/// The `Five` of `Five 3-minute AMRAPs`.
fn repeated_amraps(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let repeats = count(reader)?;
    let is_plural = reader.sees(|reader| {
        time::duration_loosely(reader);
        require(reader.peek() == Amrap.into() && reader.bump().ends_with(['s', 'S']))
    });
    is_plural.then(|| fill(&mut header.rounds, (repeats, Counted::Rounds)))?
}

/// `for time`, `for max reps`, `for load`.
fn goal(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    reader.need(For)?;
    reader.eat_any(&[Max, Total]);
    let goal = match reader.peek() {
        Kind::Word(Time) => Goal::Time,
        Kind::Word(Reps | Calories) => Goal::Reps,
        Kind::Word(Load) => Goal::Load,
        Kind::Word(Tabata) if reader.peek_at(1) == Score.into() => Goal::Tabata,
        _ => return None,
    };
    reader.at += if goal == Goal::Tabata { 2 } else { 1 };
    header.goal = Some(goal);
    Some(())
}

/// `Max rounds in 20 minutes`, `Max reps in 2:00`.
fn max_goal(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    reader.need(Max)?;
    let counts_rounds = reader.eat(Rounds);
    _ = counts_rounds && reader.eat_all(&[And, Reps]);
    require(counts_rounds || reader.eat(Reps))?;
    require(reader.peek() == In.into())?;
    header.is_amrap = true;
    header.goal = header.goal.or((!counts_rounds).then_some(Goal::Reps));
    Some(())
}

/// `AMRAP`, `AMRAP 20`, `as many rounds and reps as possible`.
fn amrap(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    if reader.eat(Amrap) {
        header.is_amrap = true;
        bare_minutes(reader, header);
        return Some(());
    }
    require(reader.eat_all(&[As, Many]))?;
    let counts_rounds = reader.eat(Rounds);
    _ = counts_rounds && (reader.eat(And) || reader.eat(Kind::Slash) || reader.eat(Kind::Plus));
    require(reader.eat_any(&[Reps, Calories]) || counts_rounds)?;
    reader.attempt(|reader| within(reader, header));
    _ = reader.eat_all(&[As, Possible]) || reader.eat_all(&[As, Talk, Talk]);
    header.is_amrap = true;
    header.goal = header.goal.or((!counts_rounds).then_some(Goal::Reps));
    Some(())
}

/// The `20` of `AMRAP 20`, but not the `5` of `AMRAP 5 Pullups`.
fn bare_minutes(reader: &mut Reader<'_>, header: &mut Header) {
    reader.attempt(|reader| {
        require(header.time.is_none() && header.total.is_none() && header.rounds_leave_room())?;
        _ = reader.eat(Kind::Dash)
            || reader.eat_any(&[In, For])
            || (reader.peek_at(2) == Kind::LineEnd
                && !reader.is_glued_at(1)
                && reader.eat(Kind::Colon));
        let is_listed = matches!(reader.peek_at(1), Kind::Dash | Kind::Slash)
            && reader.is_glued_at(1)
            && reader.peek_at(2) == Kind::Number;
        require(!is_listed && !reader.sees(time::unchecked_loosely))?;
        let minutes = time::bare_minutes(reader)?;
        let ends =
            reader.peek() == Kind::Number || reader.peek() == Of.into() || !is_before_name(reader);
        ends.then(|| header.total = Some(minutes))
    });
}

/// The `20` of `20 AMRAP`.
fn minutes_before_keyword(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let minutes = time::bare_minutes(reader)?;
    matches!(reader.peek(), Kind::Word(Amrap | Emom)).then(|| fill(&mut header.total, minutes))?
}

/// `EMOM`, `E2MOM`, `every 3:00`, `every other minute`, `each minute on the minute`.
fn intervals(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let every = match reader.peek() {
        Kind::Word(Emom) => reader.need(Emom).map(|()| None)?,
        Kind::Word(E) => {
            reader.need(E)?;
            let every = time::duration(reader).or_else(|| time::bare_minutes(reader))?;
            (reader.eat(Mom) || reader.tokens[reader.at - 1].kind == Seconds.into())
                .then_some(Some(every))?
        }
        _ => {
            let is_each = reader.peek() == Each.into();
            reader.at += 1;
            let is_other = reader.peek_at(1) == Minutes.into() && reader.eat_word("other");
            let minute = Millis::from_secs(if is_other { 120 } else { 60 });
            let every = if reader.eat(Minutes) {
                minute
            } else {
                time::duration_loosely(reader).filter(|_| !is_each)?
            };
            Some(every)
        }
    };
    header.is_emom = true;
    header.every = every.or(header.every);
    bare_minutes(reader, header);
    Some(())
}

/// `On the minute`, `on the 3:00`.
fn on_the_minute(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    require(reader.eat_all(&[On, The]))?;
    let every = if reader.eat(Minutes) { None } else { Some(time::duration(reader)?) };
    header.every = header.every.or(every);
    header.is_emom = true;
    Some(())
}

fn keyword(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    if reader.eat(Tabata) {
        header.is_tabata = true;
        reader.eat(Intervals);
    } else if reader.eat_all(&[Death, By]) {
        header.is_death_by = true;
    } else if reader.eat(Ladder) {
        require(header.scheme.is_some() || header.growth.is_some() || header.is_amrap)?;
    } else if reader.eat(Intervals) {
        (header.time.is_some() && !header.is_compact).then(|| header.is_emom = true)?;
    } else {
        // In `EMOM 10 alternating lunges`, the word belongs to the movement.
        reader.need(Alternating)?;
        reader.eat_any(&[Between, Minutes]);
        (!is_before_name(reader)).then(|| header.is_alternating = true)?;
    }
    Some(())
}

/// `in 20 minutes`, `for 10:00`, `on a 35-minute clock`.
fn within(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let preposition = reader.peek();
    reader.need_any(&[In, For, On, With])?;
    _ = reader.eat_all(&[A, Total, Of]) || reader.eat(A);
    let total = time::duration_loosely(reader)?;
    // `on a 20-minute running clock`
    reader.attempt(|reader| require(reader.eat_word("running") && reader.peek() == Clock.into()));
    let is_on_a_clock = reader.eat(Clock);
    let is_complete = is_on_a_clock || matches!(preposition, Kind::Word(In | For));
    require(is_complete && !matches!(reader.peek(), Kind::Word(Cap | Time | Rest)))?;
    fill(&mut header.total, total)?;
    header.is_bounded = preposition != For.into();
    Some(())
}

/// `in the remaining time`, which an AMRAP takes from the clock around it anyway.
fn remaining_time(reader: &mut Reader<'_>, _: &mut Header) -> Option<()> {
    reader.eat(In);
    reader.eat(The);
    require(reader.eat_all(&[Remaining, Time]) || reader.eat_all(&[Time, Remaining]))
}

/// A time on its own, whose meaning depends on the other clauses.
fn timed(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let needs_time =
        (header.is_amrap || header.is_emom) && header.total.is_none() && header.rounds_leave_room();
    let length = reader.attempt(time::duration).or_else(|| {
        let length = time::duration_loosely(reader)?;
        let is_keyword_next = matches!(reader.peek(), Kind::Word(Amrap | Emom));
        (is_keyword_next || (needs_time && !is_before_name(reader))).then_some(length)
    })?;
    if reader.peek() == To.into() && matches!(reader.peek_at(1), Kind::Word(Find | Complete)) {
        reader.at += 1;
        header.is_bounded = true;
        return fill(&mut header.total, length);
    } else if reader.eat_all(&[Of, Each])
        || (reader.peek_at(1) != Minutes.into() && reader.eat(Each))
    {
        require(header.shared.timer.is_none() && !is_before_name(reader))?;
        header.shared.timer = Some(Timer::Countdown(length));
        return Some(());
    }
    let is_own = !is_before_name(reader)
        || header.expects_children_after_name(reader)
        || (needs_time && header.is_amrap);
    let is_own = is_own || (needs_time && header.every.is_none() && length > Millis::MINUTE);
    is_own.then(|| fill(&mut header.time, length))?
}

/// `Time cap: 9:00`, `15-minute cap`, `cap 12`.
pub fn cap(reader: &mut Reader<'_>) -> Option<Millis> {
    let named = |reader: &mut Reader<'_>| reader.eat_all(&[Time, Cap]) || reader.eat(Cap);
    _ = reader.eat(With) && reader.eat(A);
    if named(reader) {
        let is_clock = reader.peek() == Kind::Colon && !reader.is_glued() && reader.is_glued_at(1);
        _ = is_clock
            || reader.eat(Kind::Colon)
            || reader.eat(Kind::Dash)
            || reader.eat_any(&[Of, At, Talk]);
        let length = time::duration_loosely(reader).or_else(|| time::bare_minutes(reader))?;
        return (reader.peek() != Kind::Slash).then_some(length);
    }
    let length = time::duration_loosely(reader)?;
    named(reader).then_some(length)
}

fn capped(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    fill(&mut header.cap, cap(reader)?)
}

/// `rest 2:00 between rounds`, and in a set form or repeated AMRAP simply `rest 2:00`.
fn rest_between(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let mut rest = rest::bare(reader)?;
    let is_last = matches!(reader.peek(), Kind::LineEnd | Kind::Dot | Kind::Colon);
    let is_implied = rest.placement == Placement::Here
        && is_last
        && header.rounds.is_some()
        && !header.is_compact
        && (header.is_amrap || header.has_sets());
    require(rest.placement == Placement::BetweenRounds || is_implied)?;
    header.notes.append(&mut rest.notes);
    rest.timer.map_or(Some(()), |timer| fill(&mut header.rest_between, timer))
}

/// `:20 Work / :10 Rest`, `30s on, 30s off`, `Work :40 / Rest :20`, and a Tabata's `20/10`.
fn work_and_rest(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let joint = |reader: &mut Reader<'_>| {
        reader.skip_while(|kind| {
            matches!(kind, Kind::Slash | Kind::Comma | Kind::Dash | Kind::Word(And | Then))
        });
    };
    let seconds = |reader: &mut Reader<'_>| {
        time::unchecked_loosely(reader).or_else(|| number::plain(reader).map(Millis::from_secs))
    };
    let (work, rest) = if reader.eat(Work) {
        let work = time::checked(reader, seconds)?;
        joint(reader);
        (work, reader.need(Rest).and_then(|()| seconds(reader))?)
    } else {
        let work = time::checked(reader, seconds)?;
        reader.eat(Of);
        let is_named = reader.eat_any(&[Work, On]);
        require(is_named || (header.is_tabata && reader.peek() == Kind::Slash))?;
        joint(reader);
        let rest = seconds(reader)?;
        reader.eat(Of);
        (reader.eat_any(&[Rest, Off]) || !is_named).then_some((work, rest))?
    };
    fill(&mut header.work_and_rest, (work, rest))
}

/// The `3` of `(3)`.
fn times(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    require(reader.previous() == Kind::Open && header.is_alone)?;
    let rounds = count(reader).filter(|_| reader.is_done())?;
    fill(&mut header.rounds, (rounds, Counted::Rounds))
}

/// `1RM`, `3-rep max`: one set, scored by its load.
fn rep_max(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let reps = quantity::rep_max(reader)?;
    fill(&mut header.shared.reps, reps.into())?;
    header.goal = Some(Goal::Load);
    header.is_set_form = true;
    Some(())
}

/// `50 reps of each`, and the `1 rep` of `Deadlift, 1 rep`.
fn reps_of_each(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let reps = number::whole(reader)?;
    reader.need(Reps)?;
    let is_a_single = reps == 1 && !header.is_alone && reader.is_done();
    let is_shared = reader.eat_all(&[Of, Each]) || reader.eat(Each) || header.rounds.is_some();
    require((is_shared || is_a_single) && !is_before_name(reader))?;
    fill(&mut header.shared.reps, reps.into())?;
    header.is_set_form |= is_a_single;
    Some(())
}

/// A load for the movements below. Over indented lines, also a distance or reps.
fn shared_quantity(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let start = reader.at;
    _ = reader.eat(Kind::At) || reader.eat(At) || (reader.eat(With) && reader.eat(A));
    let reading = quantity::any(reader).filter(|it| it.others.is_empty())?;
    let gear = match reader.peek() {
        Kind::Word(Word::Gear(gear)) if !matches!(reader.peek_at(1), Kind::Word(_)) => {
            reader.at += 1;
            Some(gear)
        }
        _ => None,
    };
    let passes_down = match reading.first {
        Amounted::Load(_) => true,
        Amounted::Timer(_) => false,
        _ => header.has_children && reader.is_done(),
    };
    require(passes_down && !is_before_name(reader) && !reading.first.is_taken_in(&header.shared))?;
    reading.first.put(&mut header.shared).ok()?;
    header.gear = gear;
    if reading.is_abridged || gear.is_some() {
        header.notes.push(reader.text(start..reader.at));
    }
    Some(())
}
