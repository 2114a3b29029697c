//! Turns a written load into the one that this athlete puts on the bar.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::options::Options;
use crate::catalogue::{self, Equipment};
use crate::program::{Amount, Conversion, Load, LoadUnit, Movement, Quantity, WeightUnit, Work};

/// `written` for the athlete of `options`. `max` is what a percentage is of, if that is known.
pub fn for_athlete(
    written: Quantity<LoadUnit>,
    max: Option<Load>,
    conversions: &[Conversion],
    options: &Options,
) -> Quantity<LoadUnit> {
    let worked_out = match written.unit {
        LoadUnit::Percent => max.and_then(|max| share(written, 100, max, options)),
        LoadUnit::Bodyweight => options.bodyweight.and_then(|it| share(written, 1, it, options)),
        LoadUnit::Unstated => None,
        _ => options.unit.and_then(|unit| converted(written, unit.into(), conversions)),
    };
    worked_out.unwrap_or(written)
}

/// The athlete's maxes, each by what all spellings of its lift have in common.
pub struct Maxes(Vec<(Cow<'static, str>, Load)>);

impl Maxes {
    pub fn of(options: &Options) -> Self {
        Self(
            options
                .maxes
                .iter()
                .map(|(name, &max)| (catalogue::identity_in_any_case(name), max))
                .collect(),
        )
    }

    /// Calls `give` with the position of each movement of `step` that has a percentage, and the max
    /// that this is of. The lifts of a complex share a bar, which the weakest of them loads.
    pub fn of_step(&self, step: &Work, mut give: impl FnMut(usize, Option<Load>)) {
        let has_percentage = |it: &Movement| it.load.is_some_and(|it| it.unit == LoadUnit::Percent);
        if self.0.is_empty() || !step.movements.iter().any(has_percentage) {
            return;
        }
        let own: Vec<Option<Load>> = step.movements.iter().map(|it| self.of_movement(it)).collect();
        for (position, movement) in step.movements.iter().enumerate() {
            let on_the_bar = (step.movements.iter().zip(&own))
                .filter(|(other, _)| !step.any_order && other.load == movement.load);
            let maxes = on_the_bar.filter_map(|it| *it.1).chain(own[position]);
            give(position, maxes.min_by_key(Load::heaviness));
        }
    }

    /// A paused back squat goes by the back squat and a squat clean by the clean, unless it has a
    /// max of its own.
    fn of_movement(&self, movement: &Movement) -> Option<Load> {
        if let Some(lift) = movement.loading.as_ref().and_then(|it| it.percent_of.as_deref()) {
            return self.find(&catalogue::identity_in_any_case(lift));
        }
        self.find(&catalogue::identity_in_any_case(&movement.name)).or_else(|| {
            let id = plain_lift(&movement.name)?;
            self.find(id).or_else(|| self.find(id.strip_prefix("squat-")?))
        })
    }

    /// A squat that has a max is the back squat.
    fn find(&self, identity: &str) -> Option<Load> {
        match identity {
            "squat" | "back-squat" => {
                self.find_exactly("back-squat").or_else(|| self.find_exactly("squat"))
            }
            _ => self.find_exactly(identity),
        }
    }

    fn find_exactly(&self, identity: &str) -> Option<Load> {
        let is_it = |own: &str| folded(own).eq(folded(identity));
        self.0.iter().find(|it| is_it(&it.0)).map(|it| it.1)
    }
}

/// The letters of `text`, with one form for all that share a capital. It needs no table of capitals,
/// which would make every download larger.
fn folded(text: &str) -> impl Iterator<Item = char> {
    let forms = |c| match c {
        'ß' => [Some('s'); 2],
        'ς' => [Some('σ'), None],
        'ı' => [Some('i'), None],
        c => [Some(c), None],
    };
    text.chars().flat_map(char::to_lowercase).flat_map(forms).flatten()
}

/// The lift whose max would turn the percentage of `movement` into a load, in plain words.
pub fn lift_of(movement: &Movement) -> String {
    let named = movement.loading.as_ref().and_then(|it| it.percent_of.as_deref());
    let identity = match (named, plain_lift(&movement.name)) {
        (None, Some(id)) => id.strip_prefix("squat-").unwrap_or(id).into(),
        _ => catalogue::identity(named.unwrap_or(&movement.name)),
    };
    if identity == "squat" { "back squat".into() } else { identity.replace('-', " ") }
}

/// The name among the maxes of `options` that is likely a slip for `lift`: each word is at most
/// one letter away, and it is no other movement.
pub fn near_spelling<'a>(lift: &str, options: &'a Options) -> Option<&'a String> {
    let is_near = |name: &&String| {
        let name = catalogue::identity(name);
        let (own, other) = (lift.split(' '), name.split('-'));
        let is_a_slip = |(own, other): (&str, &str)| {
            own == other || catalogue::is_one_edit(other.as_bytes(), own.as_bytes())
        };
        (own.clone().count() == other.clone().count() && own.zip(other).all(is_a_slip))
            || is_a_slip((&lift.replace(' ', ""), &name.replace('-', "")))
    };
    options.maxes.keys().filter(|it| catalogue::id(it).is_none()).find(is_near)
}

/// The id of the barbell lift that `name` is a variant of.
fn plain_lift(name: &str) -> Option<&'static str> {
    let described = catalogue::describe(name);
    let is_on_a_bar = described.named_equipment.is_none_or(|it| it == Equipment::Barbell);
    Some(described.entry.filter(|_| is_on_a_bar)?.id())
}

/// `written` parts of `whole`, of which `parts` make it up, to the nearest step.
fn share(
    written: Quantity<LoadUnit>,
    parts: u64,
    whole: Load,
    options: &Options,
) -> Option<Quantity<LoadUnit>> {
    let unit = options.unit.unwrap_or(match options.load_step.unwrap_or(whole).unit {
        LoadUnit::Pounds => WeightUnit::Pounds,
        _ => WeightUnit::Kilograms,
    });
    let usual = if unit == WeightUnit::Pounds { 5000 } else { 2500 };
    let step = options.load_step.and_then(|it| it.to_unit(unit.into()));
    let step = step.map_or(usual, |it| it.amount.thousandths().max(1));
    let whole = u64::from(whole.to_unit(unit.into())?.amount.thousandths());
    let exact = |share: Amount| whole * u64::from(share.thousandths()) / (1000 * parts);
    let amount = written.amount.try_map(|share| nearest(exact(share), step))?;
    Some(Quantity::new(amount, unit.into()))
}

fn converted(
    written: Quantity<LoadUnit>,
    unit: LoadUnit,
    conversions: &[Conversion],
) -> Option<Quantity<LoadUnit>> {
    let amount = written.amount.try_map(|amount| {
        let load = Load::new(amount, written.unit);
        let mut stated = conversions.iter().filter(|it| it.written == load);
        let stated = stated.find(|it| it.other.unit == unit).map(|it| it.other);
        stated.or_else(|| load.to_whole(unit)).map(|it| it.amount)
    });
    Some(Quantity::new(amount.filter(|_| unit != written.unit)?, unit))
}

/// The multiple of `step` that is nearest to `exact`, both in thousandths. Only 0 comes to 0.
fn nearest(exact: u64, step: u32) -> Option<Amount> {
    let step = u64::from(step);
    Amount::from_thousandths(
        u32::try_from(((exact + step / 2) / step).max(exact.min(1)) * step).ok()?,
    )
}
