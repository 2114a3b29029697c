//! Pace, effort and tempo. They describe a step, and are never its timer, distance, load or reps.

use alloc::string::String;

use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::require;
use crate::program::{
    Amount, Length, LengthUnit, LoadUnit, Millis, Pace, Quantity, Targets, Value, validate,
};

/// An effort has no longer a name than `half marathon race`.
const LONGEST_EFFORT: usize = 3;

/// A slow runner covers a metre in less than this, and a slow swimmer in less than the next.
const SLOWEST_RUN_MS: u64 = 600;
const SLOWEST_SWIM_MS: u64 = 1400;
/// Hardly any repeat in a pool takes this long.
const LONGEST_SWIM: Millis = Millis::from_secs(10 * 60);
/// Up to this, a time is for one effort and not for all the sets.
pub const LONGEST_SHORT_EFFORT: Millis = Millis::from_secs(2 * 60);

/// The efforts that need no `pace` after them.
const EFFORTS: &[&str] = &[
    "threshold",
    "sweet",
    "sweetspot",
    "race",
    "marathon",
    "mp",
    "hmp",
    "lt",
    "recovery",
    "conversational",
    "sprint",
    "empty",
    "endurance",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Tempo(String),
    Rpe([Amount; 2]),
    Pace(Pace),
    Power([u32; 2]),
    HeartRate([u32; 2]),
    Cadence([u32; 2]),
    Effort(String),
}

impl Target {
    /// The pace of `400m in 90 sec`, unless `time` is so long that it must be for more than that.
    pub fn covering(distance: Quantity<LengthUnit>, time: Millis) -> Option<Self> {
        let per = distance.resolve(None);
        let meters = per.map_or(0, |it| it.reach() / Length::new(1, LengthUnit::Meters).reach());
        let slowest = if time < LONGEST_SWIM { SLOWEST_SWIM_MS } else { SLOWEST_RUN_MS };
        let is_likely = time <= LONGEST_SHORT_EFFORT
            || u64::from(time.as_millis()) < meters.saturating_mul(slowest);
        (is_likely && validate::time(time).is_ok()).then_some(Self::Pace(Pace::new([time; 2], per)))
    }

    /// Adds it to `targets` unless they have one of its sort, and says whether they have it now.
    pub fn put(&self, targets: &mut Targets) -> bool {
        fn fill<T: Clone + PartialEq>(place: &mut Option<T>, value: &T) -> bool {
            place.get_or_insert_with(|| value.clone()) == value
        }
        match self {
            Self::Tempo(it) => fill(&mut targets.tempo, it),
            Self::Rpe(it) => fill(&mut targets.rpe, it),
            Self::Pace(it) => fill(&mut targets.pace, it),
            Self::Power(it) => fill(&mut targets.power, it),
            Self::HeartRate(it) => fill(&mut targets.heart_rate, it),
            Self::Cadence(it) => fill(&mut targets.cadence, it),
            Self::Effort(it) => fill(&mut targets.effort, it),
        }
    }
}

type Rule = fn(&mut Atoms<'_>, bool) -> Option<Target>;

/// Each is told whether an `@` ties the target on.
const RULES: [Rule; 5] = [tempo, gauge_and_value, value_and_gauge, pace, effort];

/// Takes one target: `@ 5k pace`, `at 8:00/mi`, `80% effort`, `RPE 7-8`, `r24`.
pub fn target(reader: &mut Atoms<'_>) -> Option<Target> {
    let is_near = |it: Atoms<'_>| match it.peek() {
        Gauge | At | Effort | Hours | Slash | Each | Condition => true,
        Number => matches!(it.figure(), Some(Figure::Tempo(_))),
        _ => gauge(it).is_some() || is_a_zone(it),
    };
    require(reader.places().take(3).any(is_near))?;
    reader.attempt(|reader| {
        reader.eat(Or);
        let is_tied = reader.eat(At) || (reader.peek_at(1) == Gauge && reader.eat(In));
        RULES.iter().find_map(|rule| reader.attempt(|it| rule(it, is_tied)))
    })
}

/// `31X1`, `tempo: 31X1`, `with a 31X1 tempo`
fn tempo(reader: &mut Atoms<'_>, _: bool) -> Option<Target> {
    if reader.eat(With) {
        reader.eat(A);
    }
    let is_named = reader.eat_word("tempo");
    reader.eat_any(if is_named { &[Colon, At, Of] } else { &[] });
    let code =
        reader.take(|it| if let Figure::Tempo(code) = it { Some(code.clone()) } else { None })?;
    _ = is_named || reader.eat_word("tempo");
    Some(Target::Tempo(code))
}

/// The `Z` of `Z2`, and a rower's `UT2`.
fn is_a_zone(reader: Atoms<'_>) -> bool {
    reader.next_is("z") || (reader.next_is("ut") && reader.is_glued_at(1))
}

/// What the word that comes next makes of a range.
fn gauge(reader: Atoms<'_>) -> Option<fn([Amount; 2]) -> Option<Target>> {
    fn wholes([low, high]: [Amount; 2]) -> Option<[u32; 2]> {
        Some([low.whole()?, high.whole()?])
    }
    let is_any = |words: &[&str]| words.iter().any(|word| reader.next_is(word));
    require(reader.written().len() <= "cadence".len() && reader.peek().is_word())?;
    if is_any(&["rpe"]) {
        Some(|range| Some(Target::Rpe(range)))
    } else if is_any(&["watts", "watt", "w"]) {
        Some(|range| wholes(range).map(Target::Power))
    } else if is_any(&["bpm", "hr"]) {
        Some(|range| wholes(range).map(Target::HeartRate))
    } else if is_any(&["rpm", "spm", "rate", "cadence", "r", "sr"]) {
        Some(|range| wholes(range).map(Target::Cadence))
    } else {
        None
    }
}

/// The least and the most of the bare numbers that come next: `7`, `7-8`, `6/7`, `24/27/30`.
fn range(reader: &mut Atoms<'_>) -> Option<[Amount; 2]> {
    reader.take(|figure| match *figure {
        Figure::Quantity(Value::Exactly(it) | Value::AtLeast(it), Unit::None) => Some([it; 2]),
        Figure::Quantity(Value::Range(a, b) | Value::Pair { men: a, women: b, .. }, Unit::None) => {
            Some([a.min(b), a.max(b)])
        }
        Figure::List(ref list) if list.unit == Unit::None => {
            let amount = |it: Option<&u32>| Amount::new((*it?).into());
            Some([amount(list.entries.iter().min())?, amount(list.entries.iter().max())?])
        }
        _ => None,
    })
}

/// `RPE 7`, `HR under 150`, `r24`, `zone 2`, `Z2`, `RIR 2`
fn gauge_and_value(reader: &mut Atoms<'_>, _: bool) -> Option<Target> {
    let (start, gauge) = (*reader, gauge(*reader));
    let is_a_letter = reader.written().len() == 1;
    require(
        gauge.is_some()
            || is_a_zone(*reader)
            || (reader.peek() == Gauge && !reader.next_is("tempo")),
    )?;
    require(!reader.next_is("w") && (!is_a_letter || reader.is_glued_at(1)))?;
    reader.bump();
    let is_a_ceiling = reader.eat_word("under") || reader.eat_word("below") || reader.eat_word("<");
    reader.eat_any(&[Colon, At, Of]);
    // The 10 of `RPE 8/10` is the top of the scale.
    let is_out_of_ten = start.next_is("rpe") && reader.written().ends_with("/10");
    let [low, high] = range(reader)?;
    // `R1` is a round, and the 5 of `Intensity 5 squats` is their reps.
    require(!start.next_is("r") || low >= Amount::from(14))?;
    require(gauge.is_some() || is_a_letter || !matches!(reader.peek(), Other | Manner))?;
    _ = start.next_is("hr") && reader.eat_word("bpm");
    match gauge.filter(|_| !is_a_ceiling) {
        Some(gauge) => gauge([low, if is_out_of_ten { low } else { high }]),
        None => Some(Target::Effort(reader.since(start).text())),
    }
}

/// `200 watts`, `300W`, `7 RPE`, `2 RIR`, `80% effort`, `90% of FTP`
fn value_and_gauge(reader: &mut Atoms<'_>, is_tied: bool) -> Option<Target> {
    let start = *reader;
    if let Some(Figure::Quantity(_, Unit::Load(LoadUnit::Percent))) = reader.figure() {
        reader.bump();
        reader.eat(Of);
        reader.eat(Max);
        require(reader.peek_at(1) != Number || reader.next_is("ftp"))?;
        require(
            !reader.next_is("tempo") && (reader.eat_any(&[Effort, Gauge]) || reader.eat_word("hr")),
        )?;
        return Some(Target::Effort(reader.since(start).text()));
    }
    let range = range(reader)?;
    // The 5 of `5 RPE 8` is reps, and that of `5 W raises` too.
    let is_a_letter = reader.written().len() == 1;
    let is_sure = is_tied || reader.is_glued() || !is_a_letter;
    require(
        is_sure && !reader.next_is("r") && !reader.next_is("hr") && reader.peek_at(1) != Number,
    )?;
    match gauge(*reader) {
        Some(gauge) => reader.bump().and_then(|_| gauge(range)),
        None => reader.eat_word("rir").then(|| Target::Effort(reader.since(start).text())),
    }
}

/// `@ 1:30`, `8:00-8:30/mi`, `1:50 pace`
fn pace(reader: &mut Atoms<'_>, is_tied: bool) -> Option<Target> {
    let is_after_name = is_tied || reader.previous() != LineEnd;
    let ms = reader.take(|figure| match *figure {
        Figure::Window(least, most) => Some([least, most]),
        _ => figure.time().map(|it| [it; 2]),
    })?;
    let per = reader.attempt(per_length);
    let is_named = reader.eat_word("pace") || reader.eat_word("split");
    let is_sound = ms.iter().all(|&it| validate::time(it).is_ok());
    (is_sound && (is_tied || (is_after_name && (is_named || per.is_some()))))
        .then_some(Target::Pace(Pace::new(ms, per)))
}

/// `/mi`, `per km`, `/500m`
fn per_length(reader: &mut Atoms<'_>) -> Option<Length> {
    use LengthUnit::{Centimeters, Inches, Kilometers, Meters};
    reader.need_any(&[Slash, Each])?;
    let per = match (reader.peek(), reader.figure()) {
        (Kind::Length(unit), _) => Length::new(1, unit),
        (_, Some(&Figure::Quantity(Value::Exactly(it), Unit::M))) => Length::new(it, Meters),
        (_, Some(&Figure::Quantity(Value::Exactly(it), Unit::Length(unit)))) => {
            Length::new(it, unit)
        }
        _ => reader.next_is("k").then(|| Length::new(1, Kilometers))?,
    };
    // In `@ 1:30 / 200m jog`, the slash parts two steps.
    require(reader.peek() != Number || reader.is_glued() || reader.previous() == Each)?;
    reader.bump();
    (!matches!(per.unit, Inches | Centimeters)).then_some(per)
}

/// `@ 5k pace`, `at marathon pace + 20 sec/mile`, `@ 2k+2`, `@ threshold`, `in equal time`
fn effort(reader: &mut Atoms<'_>, is_tied: bool) -> Option<Target> {
    if is_tied {
        reader.eat(A);
    }
    let start = *reader;
    if is_tied && reader.eat(Literal) {
        return Some(reader.since(start).text()).filter(|it| !it.is_empty()).map(Target::Effort);
    }
    let is_a_race = matches!(
        reader.figure(),
        Some(Figure::Quantity(
            _,
            Unit::Length(LengthUnit::Kilometers | LengthUnit::Miles) | Unit::M
        ))
    );
    if is_a_race
        && (is_tied || reader.previous().is_word() || matches!(reader.previous(), Open | Number))
    {
        // With no tie, the `5k` that opens `5k pace run` may be how far to go.
        let is_short_for_pace = is_tied && reader.written().ends_with(['k', 'K']);
        reader.bump();
        reader.eat_word("race");
        require(reader.eat_word("pace") || reader.eat(Effort) || is_short_for_pace)?;
    } else if is_tied {
        named_effort(reader)?;
    } else {
        reader.need(In)?;
        reader.eat(The);
        require((reader.eat_word("equal") || reader.eat_word("same")) && reader.eat(Time))?;
    }
    reader.attempt(offset);
    Some(Target::Effort(reader.since(start).text()))
}

/// A few words that end in `pace`, or that name an effort by themselves.
fn named_effort(reader: &mut Atoms<'_>) -> Option<()> {
    let mut is_named = false;
    for _ in 0..=LONGEST_EFFORT {
        let is_last = reader.next_is("pace") || reader.peek() == Effort;
        let names_one = matches!(reader.peek(), Manner | Heavy | Gauge | Stimulus)
            || EFFORTS.iter().any(|word| reader.next_is(word));
        let may_be_in_it = matches!(
            reader.peek(),
            Other | Common | M | Max | Half | Goal | Load | Talk | Length(_)
        );
        if !(is_last || names_one || may_be_in_it)
            || (reader.peek() == Gauge && reader.peek_at(1) == Number && !is_last)
        {
            break;
        }
        is_named |= is_last || names_one;
        reader.bump();
        if is_last {
            break;
        }
    }
    require(is_named && !matches!(reader.peek(), Other | Common))
}

/// The `+2` of `2k+2`, and `+ 20 sec/mile`.
fn offset(reader: &mut Atoms<'_>) -> Option<()> {
    require(reader.peek() == Plus || reader.is_glued_at(1))?;
    reader.need_any(&[Plus, Dash])?;
    let is_seconds = |it: &Figure| {
        it.is_bare()
            || it.time().is_some_and(|it| it.as_secs() <= 90)
            || matches!(it, Figure::TimeRange(_))
    };
    reader.take(|figure| require(is_seconds(figure)))?;
    reader.attempt(per_length);
    require(!reader.peek().is_word() || matches!(reader.peek(), With | At))
}

/// Whether `words` only say how slowly to lift: `3 sec down`, `with a 2-second pause at the knee`.
pub fn is_a_slow_phase(words: Atoms<'_>, is_of_a_slow_lift: bool) -> bool {
    const LONGEST_PHASE: u32 = 10;
    const PHASES: &[&str] =
        &["down", "pause", "eccentric", "descent", "negative", "lower", "lowering", "tempo"];
    let is_brief = |figure: &Figure| match *figure {
        Figure::TimeRange(it) => it.as_secs() <= LONGEST_PHASE,
        _ => figure
            .time()
            .map(|it| it.as_secs())
            .or(figure.count())
            .is_some_and(|it| it <= LONGEST_PHASE),
    };
    let mut figures = words.rest().iter().filter_map(|atom| atom.figure());
    let names_a_phase = || words.places().any(|it| PHASES.iter().any(|word| it.next_is(word)));
    figures.clone().next().is_some_and(|it| !it.is_bare())
        && figures.all(is_brief)
        && words.kinds().all(|kind| kind != Rest)
        && (is_of_a_slow_lift || names_a_phase())
}
