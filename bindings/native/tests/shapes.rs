//! Changes that Rust's `non_exhaustive` allows, and that would break an app in Kotlin or Swift.

use syn::{Fields, Item};

/// Each variant that has data. A Swift pattern names all its fields, so it can never gain one.
const VARIANTS: &str = include_str!("variants.txt");

/// The records that a host builds, with the fields that they were released with.
const RECORDS: &str = include_str!("records.txt");

fn twins() -> Vec<Item> {
    syn::parse_file(include_str!(concat!(env!("OUT_DIR"), "/twins.rs"))).unwrap().items
}

fn names(fields: &Fields) -> Vec<String> {
    fields.iter().flat_map(|it| &it.ident).map(ToString::to_string).collect()
}

#[test]
fn no_variant_gains_a_field() {
    let mut lines = String::new();
    for item in twins() {
        let Item::Enum(item) = item else { continue };
        for variant in item.variants.iter().filter(|it| !it.fields.is_empty()) {
            lines +=
                &format!("{}.{} {}\n", item.ident, variant.ident, names(&variant.fields).join(" "));
        }
    }
    assert!(lines == VARIANTS, "add a line for a new variant, and change none:\n{lines}");
}

#[test]
fn a_record_that_hosts_build_gains_only_fields_that_come_last_and_have_defaults() {
    let twins = twins();
    for line in RECORDS.lines() {
        let (name, released) = line.split_once(' ').unwrap();
        let released = Vec::from_iter(released.split(' '));
        let fields = twins.iter().find_map(|item| match item {
            Item::Struct(item) if item.ident == name => Some(&item.fields),
            _ => None,
        });
        assert_eq!(names(fields.unwrap())[..released.len()], released, "{name}");
        for field in fields.unwrap().iter().skip(released.len()) {
            let has_default = field.attrs.iter().any(|it| it.path().is_ident("uniffi"));
            assert!(has_default, "`{name}` cannot be built without {:?}", field.ident);
        }
    }
}
