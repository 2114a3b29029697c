//! What is added to the engine reaches the bindings, or else stops their build.

#[path = "../build/docs.rs"]
mod docs;
#[path = "../build/source.rs"]
mod source;
#[path = "../build/twins.rs"]
mod twins;

use std::fs;

use source::Source;

fn source(engine: &str) -> Source {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lib.rs"), engine).unwrap();
    Source::read(folder.path().to_str().unwrap())
}

fn twins(engine: &str) -> String {
    twins::Twins::of(&source(engine), &["View"]).to_string()
}

#[test]
fn a_new_field_brings_its_type_and_its_docs() {
    let code = twins(
        "#[non_exhaustive] pub struct View {
            /// By [`Zone::Easy`] and [others](crate::Zone).
            pub zones: Vec<Zone>,
        }
        #[non_exhaustive] pub enum Zone { Easy, Above { beats: u32 } }",
    );
    for expected in
        ["By `Zone.Easy` and others.", "zones : Vec < Zone >", "Above { beats : Count }"]
    {
        assert!(code.contains(expected), "{code}");
    }
}

#[test]
#[should_panic(expected = "`u128` cannot cross")]
fn a_field_that_cannot_cross_stops_the_build() {
    twins("#[non_exhaustive] pub struct View { pub huge: u128 }");
}

#[test]
#[should_panic(expected = "name the field of `Beats`")]
fn a_number_in_a_variant_needs_a_name() {
    twins("#[non_exhaustive] pub enum View { Beats(u32) }");
}

#[test]
#[should_panic(expected = "carry the fields of `Parsed` over")]
fn a_new_field_of_a_struct_that_is_copied_by_hand_stops_the_build() {
    source("#[non_exhaustive] pub struct Parsed { pub old: u32, pub new: u32 }")
        .expect_fields("Parsed", &["old"]);
}
