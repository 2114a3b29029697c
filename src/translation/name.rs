//! The name of a step, and whether a phrase of the text is about it.

use alloc::string::String;
use alloc::vec::Vec;

use super::source::{self, Phrase};
use crate::catalogue::{self, Description, Dimension};

/// The name of a step, or the words of a note. The default is that of a rest or a header.
#[derive(Default)]
pub struct Name {
    pub words: Vec<String>,
    pub known: Description,
    /// The ids of the movements that its words would be taken for in a text.
    pub ids: Vec<&'static str>,
}

impl Name {
    pub fn of_step(name: &str) -> Self {
        let mut own = Self { known: catalogue::describe(name), ..Self::default() };
        for phrase in source::phrases(name) {
            own.ids.extend(phrase.ids());
            own.words.extend(phrase.words);
        }
        // A text may have only the stroke of `fly swim`.
        let strokes =
            own.words.iter().filter(|_| own.known.is_swum()).map(|it| catalogue::describe(it));
        own.ids.extend(strokes.chain([own.known]).filter_map(|it| Some(it.entry?.id())));
        own
    }

    pub fn of_note(phrase: &Phrase) -> Self {
        Self { words: phrase.words.clone(), ids: phrase.ids().collect(), ..Self::default() }
    }

    pub fn is_in(&self, phrase: &Phrase) -> bool {
        let has_its_id =
            |it: &Description| it.is_exact && self.known.is_exact && it.id() == self.known.id();
        !self.words.is_empty()
            && (self.words.iter().all(|it| phrase.has_word(it))
                || phrase.movements.iter().any(has_its_id))
    }

    /// Whether it may be the movement that `phrase` gives amounts for.
    pub fn may_own(&self, phrase: &Phrase) -> bool {
        phrase.movements.is_empty()
            || phrase.ids().any(|it| self.ids.contains(&it))
            || self.is_in(phrase)
    }

    /// Like `may_own`, for a distance or a time. Strides may be called a run, but a row may not.
    pub fn may_cover(&self, phrase: &Phrase) -> bool {
        let is_a_sport = |it: &Description| it.is_on_foot() || it.takes(Dimension::Calories);
        let is_a_drill = |it: &Description| !is_a_sport(it) && it.takes(Dimension::Distance);
        self.known.is_only_an_effort
            || is_a_sport(&self.known) && phrase.movements.iter().all(is_a_drill)
            || self.may_own(phrase)
    }
}
