//! `Vocabulary`: a host's own movements, abbreviations and keywords, and look-ups of movements.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::catalogue::{self, Description};
use crate::lex::kind::Kind;
use crate::lex::{IndexSlot, Lexer, Spelling, text};
use crate::program::WeightUnit;
use crate::sort;

/// The words of a gym or an app, for [`Vocabulary::parse`]. Letter case makes no difference.
///
/// ```
/// let mut gym = wodloop::Vocabulary::default();
/// gym.abbreviations.insert("PC".into(), "power cleans".into());
/// gym.keywords.insert("varv".into(), "rounds".into());
/// assert_eq!(gym.parse("3 varv\n5 PC")?.program.to_string(), "(3)\n  5 power cleans\n");
/// # Ok::<(), wodloop::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Vocabulary {
    /// Movements to know besides those of the catalogue, or under ids of the host's own.
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub movements: Vec<HostMovement>,
    /// Maps one word of a movement's name to the words that replace it: `PC` to `power cleans`.
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub abbreviations: BTreeMap<String, String>,
    /// Maps one word to the English keyword or unit that it stands for: `varv` to `rounds`.
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub keywords: BTreeMap<String, String>,
    /// The names of the host's levels, such as `Rx` and `Scaled`, hardest first.
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub levels: Vec<String>,
    /// The unit of a load that is written with none.
    pub unit: Option<WeightUnit>,
}

/// A movement of a [`Vocabulary`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HostMovement {
    /// The host's id for it.
    pub id: String,
    /// Its names. Plurals, hyphens and words such as `alternating` make no difference.
    pub spellings: Vec<String>,
    /// A movement of the catalogue that is loaded and measured in the same way.
    pub like: Option<String>,
}

impl HostMovement {
    /// The movement that the host calls `id`.
    pub fn new(id: impl Into<String>, spellings: Vec<String>, like: Option<String>) -> Self {
        Self { id: id.into(), spellings, like }
    }
}

/// A movement that a [`Vocabulary`] or the catalogue knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct KnownMovement {
    /// The host's id if it has one, or else that of the catalogue.
    pub id: String,
    /// The movement's names besides its `id`.
    pub spellings: Vec<String>,
    /// Whether it is done with a load.
    pub takes_load: bool,
}

impl Vocabulary {
    /// This vocabulary's movements, and then the built-in ones that none of them replaces.
    pub fn known_movements(&self) -> Vec<KnownMovement> {
        let glossary = Glossary::new(self);
        let listed = catalogue::all().filter(|it| glossary.movement(it.id()).is_none());
        let own = self.movements.iter().map(|it| it.known());
        own.chain(listed.map(known)).collect()
    }

    /// The movement that all of `name` stands for, such as the name of a step.
    pub fn look_up(&self, name: &str) -> Option<KnownMovement> {
        let glossary = Glossary::new(self);
        let name = glossary.expand(name.into());
        let listed = || Some(catalogue::describe(&name)).filter(|it| it.is_exact)?.entry.map(known);
        glossary.movement(&name).map(HostMovement::known).or_else(listed)
    }

    /// The first thing that makes it unusable.
    pub(crate) fn fault(&self) -> Option<String> {
        let is_one_word = |it: &str| Lexer::new(it).map(|it| it.kind.is_word()).eq([true]);
        let is_taken = |it: &str| entry(it).is_some_and(|it| !it.word().kind().is_in_a_name());
        let words = || self.abbreviations.keys().chain(self.keywords.keys());
        let likes = self.movements.iter().filter_map(|it| it.like.as_ref());
        let mut spellings = self.movements.iter().flat_map(|it| &it.spellings);
        let is_an_amount =
            |it: &str| Lexer::new(it).all(|it| it.kind == Kind::Number || it.kind.is_a_unit());
        let faults = [
            (words().find(|it| !is_one_word(it)), "is not one word of letters"),
            (words().find(|it| is_taken(it)), "is a keyword already"),
            (self.keywords.values().find(|it| entry(it).is_none()), "is no English keyword"),
            (spellings.find(|it| is_an_amount(it)), "is read as an amount"),
            (likes.into_iter().find(|it| catalogue::id(it).is_none()), "is not in the catalogue"),
        ];
        faults.into_iter().find_map(|(word, fault)| {
            Some(["`", &text::tidy(word?.as_str()), "` ", fault].concat())
        })
    }
}

impl HostMovement {
    fn description(&self) -> Description {
        let listed = self.spellings.iter().find_map(|it| catalogue::id(it));
        // A drill may be counted, timed or measured, so it rules no reading out.
        let like = catalogue::describe(self.like.as_deref().or(listed).unwrap_or("drill"));
        like.as_exact()
    }

    fn known(&self) -> KnownMovement {
        let (id, spellings) = (self.id.clone(), self.spellings.clone());
        KnownMovement { id, spellings, takes_load: self.description().takes_a_load() }
    }
}

fn known(entry: catalogue::Listing) -> KnownMovement {
    let spellings = entry.spellings().skip(1).map(String::from).collect();
    KnownMovement {
        id: entry.id().into(),
        spellings,
        takes_load: entry.loading() == catalogue::Loading::Loaded,
    }
}

/// The entry of the built-in `keyword`.
fn entry(keyword: &str) -> Option<IndexSlot> {
    let spelling = Spelling::default().and(&keyword.replace([' ', '-'], "_"))?;
    Some(spelling.look_up()).filter(|it| it.word().kind() != Kind::Other)
}

/// A vocabulary, indexed for reading.
#[derive(Default)]
pub struct Glossary<'a> {
    pub levels: &'a [String],
    pub unit: Option<WeightUnit>,
    /// In order of their first fields: words in lower case, and the identities of names.
    abbreviations: Vec<(String, &'a String)>,
    keywords: Vec<(String, &'a String)>,
    movements: Vec<(String, &'a HostMovement)>,
}

impl<'a> Glossary<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let Vocabulary { movements, abbreviations, keywords, levels, unit } = vocabulary;
        let words = |map: &'a BTreeMap<String, String>| {
            sorted(map.iter().map(|(word, it)| (word.to_lowercase(), it)).collect())
        };
        let spellings = |it: &'a HostMovement| {
            it.spellings.iter().map(move |name| (catalogue::identity(name).into(), it))
        };
        let movements = sorted(movements.iter().flat_map(spellings).collect());
        Self {
            levels,
            unit: *unit,
            abbreviations: words(abbreviations),
            keywords: words(keywords),
            movements,
        }
    }

    /// Whether it may make a difference to `text`, even if that is strict.
    pub fn bears_on(&self, text: &str) -> bool {
        let is_own = |word: &str| {
            find_word(&self.abbreviations, word).or(find_word(&self.keywords, word)).is_some()
        };
        let has_words = !(self.abbreviations.is_empty() && self.keywords.is_empty());
        (self.unit.is_some() && text.contains('@'))
            || (has_words && Lexer::new(text).any(|it| is_own(&text[it.bytes()])))
    }

    pub fn keyword(&self, word: &str) -> Option<IndexSlot> {
        entry(find_word(&self.keywords, word)?)
    }

    /// `name` with its abbreviations spelled out.
    pub fn expand(&self, name: String) -> String {
        if self.abbreviations.is_empty() {
            return name;
        }
        let words =
            name.split(' ').map(|it| find_word(&self.abbreviations, it).map_or(it, String::as_str));
        text::tidy(Vec::from_iter(words).join(" "))
    }

    pub fn describe(&self, name: &str) -> Description {
        self.movement(name).map_or_else(|| catalogue::describe(name), HostMovement::description)
    }

    fn movement(&self, name: &str) -> Option<&'a HostMovement> {
        self.movements.first().and_then(|_| find(&self.movements, &catalogue::identity(name)))
    }
}

fn sorted<T>(mut index: Vec<(String, T)>) -> Vec<(String, T)> {
    sort::by(&mut index, |a, b| a.0.cmp(&b.0));
    index
}

fn find<T: Copy>(index: &[(String, T)], key: &str) -> Option<T> {
    index.binary_search_by(|it| it.0.as_str().cmp(key)).ok().map(|at| index[at].1)
}

fn find_word<'a>(index: &[(String, &'a String)], word: &str) -> Option<&'a String> {
    index.first().and_then(|_| find(index, &word.to_lowercase()))
}
