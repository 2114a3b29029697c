//! Looks a name up: as a whole for its id, and by its parts for what kind of movement it is.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::entry::{Dimension, Equipment, Loading};
use super::packed::{self, Listing};
use super::spelling;

/// No spelling in the table has more words.
const MOST_WORDS: usize = 6;

/// What can be told from a name, even one that is not in the catalogue.
#[derive(Clone, Copy, Debug, Default)]
pub struct Description {
    /// The movement that it is a kind of: `front-squat` for `paused front squats`.
    pub entry: Option<Listing>,
    /// Whether the entry is the whole movement.
    pub is_exact: bool,
    /// Whether no unknown word follows the movement, as `day` does in `deadlift day`.
    pub is_plain: bool,
    /// The equipment that it names. What is lifted comes before what is only jumped on.
    pub named_equipment: Option<Equipment>,
    /// The equipment that a way of holding it implies, as in `front rack lunges`.
    carried: Option<Equipment>,
    /// Whether it says that something is lifted: `weighted run`, `lunges with a plate`.
    names_a_weight: bool,
    /// Whether it says that two weights are held: `double kettlebell cleans`.
    pub names_a_pair: bool,
    /// Whether it says only that something goes on, how hard, or that it is practice: `Work`, `easy`,
    /// `warm-up`, `practice double-unders`.
    pub is_only_an_effort: bool,
}

/// The id of the movement that all of `name` stands for.
pub fn id(name: &str) -> Option<&'static str> {
    whole(&spelling::key(name)).map(|entry| entry.id())
}

/// What every spelling of a movement has in common: its id, or else its words in a plain form.
pub fn identity(name: &str) -> Cow<'static, str> {
    match identity_in_any_case(name) {
        Cow::Owned(words) => spelling::lower_case(&words).into(),
        id => id,
    }
}

/// The [`identity`] of `name`, before letters outside ASCII are put in lower case.
pub fn identity_in_any_case(name: &str) -> Cow<'static, str> {
    // A key drops such words as `easy`, and all but the first of a very long name.
    let key = spelling::key(name);
    match whole(&key) {
        Some(entry) => entry.id().into(),
        None if key.is_empty() || name.len() > spelling::LONGEST_NAME => String::from(name).into(),
        None => key.into(),
    }
}

/// Whether `name` has only words that leave a movement as it is, such as `easy`.
pub fn says_nothing(name: &str) -> bool {
    spelling::key(name).is_empty()
}

/// Whether `word` is in the name of any movement.
pub fn is_a_word(word: &str) -> bool {
    let key = spelling::key(word);
    key.contains('-') || packed::words().any(|it| it == key)
}

pub fn describe(name: &str) -> Description {
    let key = spelling::key(name);
    let mut named = Description::default();
    let mut previous = "";
    // The dumbbell of `burpees over the dumbbell` or `dumbbell-facing burpees` stays on the floor.
    for word in spelling::words(&key).take_while(|word| *word != "over") {
        if word == "facing" {
            named = Description::default();
            break;
        }
        let equipment = spelling::equipment(word);
        named.names_a_pair |= equipment.is_some_and(|it| it.overlaps(Equipment::HandWeight))
            && matches!(previous, "double" | "dual" | "two");
        named.is_only_an_effort |= matches!(word, "practice" | "skill");
        previous = word;
        let is_lifted = equipment.is_some_and(Equipment::is_lifted);
        if named.named_equipment.is_none_or(|first| is_lifted && !first.is_lifted()) {
            named.named_equipment = equipment;
        }
        named.carried = named.carried.or(spelling::carried(word));
        named.names_a_weight |= is_lifted || named.carried.is_some() || word == "weighted";
    }
    if let Some(entry) = whole(&key) {
        return Description { entry: Some(entry), is_exact: true, is_plain: true, ..named };
    }
    let words: Vec<&str> = spelling::words(&key).collect();
    // English puts the main word of a name last, or else before a preposition.
    let tail = words.iter().position(|word| is_preposition(word)).unwrap_or(words.len());
    let found =
        last_movement(&key, &words, tail).or_else(|| last_movement(&key, &words, words.len()));
    let Some((entry, end)) = found else {
        named.is_only_an_effort |= words.into_iter().any(is_an_effort);
        return named;
    };
    let is_placed = words.get(end).is_some_and(|word| is_preposition(word));
    let is_plain = words[end..].iter().all(|word| is_manner(word) || (is_placed && is_place(word)));
    Description { entry: Some(entry), is_plain, ..named }
}

/// The entry for `key`, in which a word may be short for a movement: `strict-hspu`.
fn whole(key: &str) -> Option<Listing> {
    let spelled_out = || {
        let mut full = String::new();
        for word in spelling::words(key) {
            spelling::push_word(&mut full, packed::movement(word).map_or(word, |entry| entry.id()));
        }
        packed::movement(&full)
    };
    packed::movement(key).or_else(spelled_out)
}

/// The last and longest movement among the `words` of `key` that begins before `limit`, and where it ends.
fn last_movement(key: &str, words: &[&str], limit: usize) -> Option<(Listing, usize)> {
    (1..=words.len()).rev().find_map(|end| {
        let mut starts = end.saturating_sub(MOST_WORDS)..end.min(limit);
        let offset = |count: usize| words.iter().take(count).map(|it| it.len() + 1).sum::<usize>();
        let movement =
            starts.find_map(|start| packed::movement(key.get(offset(start)..offset(end) - 1)?));
        let family = || (end <= limit).then(|| packed::family(words[end - 1]))?;
        movement.or_else(family).map(|entry| (entry, end))
    })
}

/// Whether `word` names an effort and no movement. The empty word does, as it is all that
/// [`spelling::key`] leaves of a name such as `easy`.
fn is_an_effort(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "", "work", "on", "off", "go", "interval", "effort", "pace", "zone", "steady", "tempo",
        "recovery", "mobility", "yoga", "warm", "warmup", "cool", "cooldown",
    ];
    WORDS.contains(&word)
}

fn is_preposition(word: &str) -> bool {
    matches!(word, "over" | "to" | "with" | "on" | "from" | "against" | "in" | "at" | "for")
}

/// Whether `word` only says with what a movement is done.
fn is_manner(word: &str) -> bool {
    spelling::equipment(word).is_some()
        || matches!(word, "arm" | "leg" | "side" | "hand" | "overhead" | "medicine" | "weighted")
}

/// Whether `word` only says where a movement is done, or up to what.
fn is_place(word: &str) -> bool {
    is_preposition(word)
        || matches!(word, "wall" | "floor" | "rack" | "target" | "rower" | "failure" | "touch")
}

impl Description {
    /// The id of the movement that the whole name stands for.
    pub fn id(&self) -> Option<&'static str> {
        self.entry.filter(|_| self.is_exact).map(|entry| entry.id())
    }

    /// The same, for a name that a host vouches for.
    pub fn as_exact(self) -> Self {
        Self { is_exact: true, is_plain: true, ..self }
    }

    pub fn is_swum(&self) -> bool {
        matches!(
            self.entry.map(Listing::id),
            Some("swim" | "freestyle" | "backstroke" | "breaststroke" | "butterfly")
        )
    }

    pub fn is_known(&self) -> bool {
        self.entry.is_some()
    }

    /// Whether it is known to take `dimension`.
    pub fn takes(&self, dimension: Dimension) -> bool {
        let goes_up = matches!(self.named_equipment, Some(Equipment::Box | Equipment::Rope));
        // A row with a weight or on the rings is not done on a rowing machine.
        let is_counted = self.named_equipment.is_some() && self.is_erg();
        match dimension {
            Dimension::Height if goes_up => true,
            _ if is_counted => dimension == Dimension::Reps,
            _ => self.entry.is_some_and(|entry| entry.takes(dimension)),
        }
    }

    fn is_erg(&self) -> bool {
        self.entry.is_some_and(|entry| entry.takes(Dimension::Calories))
    }

    /// Whether it is a run, a swim or work on an erg, which go by distance or time alone.
    pub fn is_endurance(&self) -> bool {
        let paced = [Dimension::Distance, Dimension::Time].map(|it| self.takes(it));
        paced == [true; 2] && !self.takes(Dimension::Reps) && !self.takes_a_load()
    }

    /// Whether it is a position that is held, such as a plank.
    pub fn is_a_hold(&self) -> bool {
        self.entry.is_some_and(|entry| entry.takes_only(Dimension::Time))
    }

    /// Whether a time spent on it leaves nothing to count: it is a stretch, practice, or no movement.
    pub fn has_no_result(&self) -> bool {
        self.is_only_an_effort || self.entry.is_some_and(|it| it.equipment() == Equipment::Mat)
    }

    /// Whether it is a run or a swim, and not a crawl or a handstand walk, which go by the foot.
    pub fn is_on_foot(&self) -> bool {
        let id = self.entry.map(|entry| entry.id());
        matches!(id, Some("run" | "jog" | "swim" | "ruck")) || (id == Some("walk") && self.is_exact)
    }

    /// Whether it needs no load, but is often done with one in the hands: a lunge or a step-up.
    pub fn is_carried_in(&self) -> bool {
        self.entry.is_some_and(|it| {
            ["lunge", "step-up", "squat"].iter().any(|word| it.id().contains(word))
        })
    }

    /// Whether it is a barbell lift, or a bare name such as `squat` that may be one.
    pub fn may_be_on_a_bar(&self) -> bool {
        self.equipment() == Some(Equipment::Barbell) || self.loading() == Some(Loading::Either)
    }

    /// The last word of its id, which a front squat shares with a back squat.
    pub fn family(&self) -> Option<&'static str> {
        self.entry?.id().rsplit(['-']).next()
    }

    /// Whether it is the lift `id` or a variant of it, as a squat clean is of a clean.
    pub fn is_kind_of(&self, id: &str) -> bool {
        self.entry.is_some_and(|entry| {
            let is_a_variant = entry.id().ends_with(id)
                || entry.id().strip_prefix(id).is_some_and(|it| it.starts_with("-and-"));
            entry.id() == id || (is_a_variant && self.takes_a_load())
        })
    }

    /// What its height is that of: a box, whatever else is carried onto it.
    pub fn raised(&self) -> Option<Equipment> {
        let is_on_a_box = self.named_equipment == Some(Equipment::Box)
            || self.entry.is_some_and(|entry| spelling::mentions(entry.id(), "box"));
        let equipment = if is_on_a_box { Some(Equipment::Box) } else { self.equipment() };
        equipment.filter(|_| self.takes(Dimension::Height))
    }

    /// `None` if nothing is known of it.
    pub fn loading(&self) -> Option<Loading> {
        if self.names_a_weight { Some(Loading::Loaded) } else { self.entry.map(Listing::loading) }
    }

    pub fn is_a_barbell_lift(&self) -> bool {
        self.takes_a_load() && self.equipment() == Some(Equipment::Barbell)
    }

    /// Whether an athlete picks its weight to test their strength, as nobody does for a wall ball
    /// or a swing.
    pub fn is_a_lift(&self) -> bool {
        let is_a_swing = self.entry.is_some_and(|it| it.id().ends_with("swing"));
        self.takes_a_load() && self.equipment() != Some(Equipment::Ball) && !is_a_swing
    }

    pub fn takes_a_load(&self) -> bool {
        self.loading() == Some(Loading::Loaded)
    }

    /// What it is done with.
    pub fn equipment(&self) -> Option<Equipment> {
        let usual = self.entry.map(Listing::equipment);
        let lifted = self
            .named_equipment
            .into_iter()
            .chain(usual)
            .chain(self.carried)
            .find(|it| it.is_lifted());
        lifted.or(usual).or(self.named_equipment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::table::MOVEMENTS;

    #[test]
    fn every_spelling_in_the_table_leads_to_its_id() {
        assert!(MOVEMENTS.len() >= 300);
        let rows = MOVEMENTS.iter().map(|row| row.spellings);
        for (own, spelling) in rows.flat_map(|all| all.iter().map(|it| (all[0], it))) {
            assert_eq!(id(spelling), Some(own), "{spelling}");
            assert!(spelling.split('-').count() <= MOST_WORDS, "{spelling}");
            assert!(spelling.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-')));
        }
    }

    #[test]
    fn an_id_names_the_whole_movement() {
        let cases = [
            ("Pull Ups", Some("pull-up")),
            ("strict HSPUs", Some("strict-handstand-push-up")),
            ("Alt. DB Snatches", Some("dumbbell-snatch")),
            ("Clean & Jerks", Some("clean-and-jerk")),
            ("Farmer's Carries", Some("farmers-carry")),
            ("lunges each leg", Some("lunge")),
            ("Burpees over the bar", Some("burpee-over-bar")),
            ("Ring Dips", Some("ring-dip")),
            ("Pull–ups™ 💪", Some("pull-up")),
            ("Pull-ups é", None),
            ("Korean Dips", None),
            ("Hold", None),
            ("俯卧撑", None),
            ("", None),
        ];
        for (name, expected) in cases {
            assert_eq!(id(name), expected, "{name}");
        }
    }

    #[test]
    fn an_unknown_name_is_described_by_its_parts() {
        let kind_of = |name| describe(name).entry.map(|entry| entry.id());
        assert_eq!(kind_of("paused front squats"), Some("front-squat"));
        assert_eq!(kind_of("strict toes to bar on a low rig"), Some("strict-toes-to-bar"));
        assert_eq!(kind_of("lunges to the ski erg"), Some("lunge"));
        assert!(describe("lunges with a plate").takes_a_load());
        assert!(!describe("lateral burpees over the kettlebell").takes_a_load());
        assert!(!describe("dumbbell-facing burpees").takes_a_load());
        assert!(describe("KB rows").takes(Dimension::Reps) && describe("Row").is_endurance());
        assert!(describe("step-ups on a box").is_plain && !describe("deadlift day").is_plain);
    }
}
