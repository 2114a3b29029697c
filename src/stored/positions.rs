//! Opens versions 1 and 2 from formats that go by position, such as postcard.
//!
//! Such data has no field names, and cannot say where a struct ends. The table here says that, so
//! that today's types can read it as they read JSON that lacks their later fields. It relies on
//! fields and variants being added only at the end.

use core::slice;

use serde::de::{DeserializeSeed, Error as _, IntoDeserializer as _, MapAccess, SeqAccess};

use super::version::Version;

/// How many fields each struct had in versions 1 and 2, but for the version itself. A variant
/// goes by the name of its first field. Both versions are released, so this never changes.
#[rustfmt::skip]
const COUNTS: &[(&str, u8, u8)] = &[
    ("ProgramData", 4, 6), ("Work", 2, 4), ("Rest", 2, 2), ("Loop", 8, 16), ("Growth", 2, 2),
    ("Movement", 9, 12), ("Quantity", 2, 2), ("Measure", 2, 2), ("Part", 3, 4),
    ("SavedRun", 5, 6), ("Options", 3, 7), ("Entry", 2, 2), ("Report", 5, 5), ("Metric", 2, 2),
    ("Interrupt", 0, 2), ("Loading", 0, 3), ("ByRound", 0, 5), ("Targets", 0, 7), ("Pace", 0, 2),
    ("Proportion", 0, 3), ("Conversion", 0, 2), ("Section", 0, 3), ("Level", 0, 2), ("Team", 0, 2),
    ("Scoring", 0, 3), ("Attempt", 0, 3), ("Entered", 0, 14),
    ("every", 3, 3), ("men", 3, 3), ("first", 0, 2),
];

/// A struct of today, as serde describes it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

impl Shape {
    /// Whether its first field is a version, which then holds for all that is inside it.
    pub fn has_version(self) -> bool {
        self.fields.first() == Some(&"version")
    }
}

/// The values of a struct, with the names of their fields put back.
pub struct Named<A> {
    names: slice::Iter<'static, &'static str>,
    values: A,
}

impl<A> Named<A> {
    /// `values` are those of `shape` in `version`, after any version of its own. A later version
    /// goes by position only where serde has flattened it, in a format that gives their `length`.
    pub fn new(shape: Shape, version: Version, length: Option<usize>, values: A) -> Self {
        let count = match COUNTS.iter().find(|it| it.0 == shape.name) {
            _ if version.is_numbered() => length.unwrap_or(usize::MAX),
            Some(&(_, first, _)) if version == Version::FIRST => first.into(),
            row => row.map_or(0, |it| it.2.into()),
        };
        let names = &shape.fields[usize::from(shape.has_version())..];
        Self { names: names.get(..count).unwrap_or(names).iter(), values }
    }
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for Named<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.names.next().map(|name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.values.next_element_seed(seed)?.ok_or_else(|| A::Error::custom("a field is missing"))
    }
}
