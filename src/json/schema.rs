//! The JSON Schema of a program. Its shapes and descriptions are derived from the types, and its
//! bounds are those of `limits`.

use alloc::format;
use alloc::string::String;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use crate::program::limits::{LONGEST_TIME, NUMBER, SHORTEST_TIME, TEAM, WIDTH};
use crate::stored::{FORMAT_VERSION, ProgramData};

/// The JSON Schema of a program, in draft 2020-12.
///
/// Every program fits the schema. It lacks a few rules that tie one field to another, such as that
/// a timed movement is joined to no other. So JSON that passes may still fail to load.
pub fn json_schema() -> String {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tidy));
    let mut schema =
        settings.into_generator().into_root_schema_for::<ProgramData<Value>>().to_value();
    let (shortest, longest, width) =
        (SHORTEST_TIME.as_millis(), LONGEST_TIME.as_millis(), WIDTH as u32);
    #[rustfmt::skip]
    let changes = [
        ("", json!({"title": "wodloop program"})),
        ("/properties/version", between(1, FORMAT_VERSION)),
        ("/properties/statements", json!({"minItems": 1})),
        ("/properties/conversions", json!({"maxItems": width})),
        ("/$defs/Amount", json!({"type": "number"})),
        ("/$defs/Millis", between(shortest, longest)),
        ("/$defs/Millis", json!({"description": "A time in milliseconds, so that a minute is 60000."})),
        ("/$defs/Trigger/oneOf/0/properties/clock/properties/first", json!({"$ref": null, "type": "integer"})),
        ("/$defs/Trigger/oneOf/0/properties/clock/properties/first", between(0, longest)),
        ("/$defs/Work/properties/movements", json!({"minItems": 1, "maxItems": width})),
        ("/$defs/Movement/properties/alternatives", json!({"maxItems": width - 1})),
        ("/$defs/Loop/properties/body", json!({"minItems": 1})),
        ("/$defs/Interrupt/properties/steps", json!({"minItems": 1})),
        ("/$defs/Repeat/oneOf/1/properties/rounds", between(1, NUMBER)),
        ("/$defs/Repeat/oneOf/3/properties/scheme", json!({"minItems": 2, "maxItems": NUMBER})),
        ("/$defs/Repeat/oneOf/5/properties/intervals/properties/count", between(1, NUMBER)),
        ("/$defs/Growth/properties/step", between(1, NUMBER)),
        ("/$defs/Level/properties/rank", between(1, NUMBER)),
        ("/$defs/Team/properties/size", between(2, TEAM)),
        ("/$defs/Loading/properties/implements", between(1, 2)),
        ("/$defs/Proportion/properties/work", between(1, 9)),
        ("/$defs/Proportion/properties/rest", between(1, 9)),
        ("/$defs/Scoring/properties/movements", json!({"maxItems": width})),
    ];
    for (pointer, keywords) in changes {
        let own = schema
            .pointer_mut(pointer)
            .and_then(Value::as_object_mut)
            .expect("a field of the types");
        own.extend(
            keywords.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it.clone())),
        );
        own.retain(|_, it| !it.is_null());
    }
    format!("{schema:#}")
}

fn between(minimum: u32, maximum: u32) -> Value {
    json!({"minimum": minimum, "maximum": maximum})
}

/// Bounds a number, allows a bare one for `{"exactly": n}`, and takes Rust's links out of a description.
fn tidy(schema: &mut Schema) {
    if schema.remove("format").is_some() {
        schema.insert("maximum".into(), NUMBER.into());
    }
    let exactly = schema.pointer("/oneOf/0/properties/exactly").cloned();
    schema
        .get_mut("oneOf")
        .and_then(Value::as_array_mut)
        .into_iter()
        .for_each(|it| it.extend(exactly.clone()));
    if let Some(Value::String(description)) = schema.get_mut("description") {
        let without_target = |text: &str| {
            let after =
                text.strip_prefix('(').and_then(|it| it.split_once(')')).map_or(text, |it| it.1);
            after.replace("[`", "`")
        };
        let pieces = alloc::vec::Vec::from_iter(description.split("`]").map(without_target));
        *description = pieces.join("`").replace('\n', " ");
    }
}
