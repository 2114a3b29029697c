//! Writes records, enums and exceptions as Python's own classes.

use anyhow::{Result, bail};
use heck::{ToShoutySnakeCase as _, ToSnakeCase as _};
use uniffi_bindgen::interface::{AsType as _, DefaultValue, Enum, Field, Literal, Record, Type};

pub fn record(record: &Record) -> Result<String> {
    let (name, body) = (record.name(), body(record.docstring(), record.fields())?);
    Ok(format!("@dataclass(frozen=True, kw_only=True)\nclass {name}:\n{body}"))
}

/// Each value is the member's name, which stays the same when members are added.
pub fn flat_enum(definition: &Enum) -> String {
    let mut code = format!("class {}(enum.Enum):\n", definition.name());
    code += &docs(definition.docstring());
    for variant in definition.variants() {
        let (name, value) = (variant.name().to_shouty_snake_case(), variant.name().to_snake_case());
        code += &format!("    {name} = \"{value}\"\n{}", docs(variant.docstring()));
    }
    code
}

/// A class cannot derive from the one around it, so each variant is defined outside and put in.
pub fn variants(definition: &Enum) -> Result<String> {
    let name = definition.name();
    let mut base = format!("class {name}:\n{}", docs(definition.docstring()));
    let mut classes = String::new();
    for variant in definition.variants() {
        let (case, body) = (variant.name(), body(variant.docstring(), variant.fields())?);
        base += &format!("    {case}: typing.TypeAlias = \"_{name}{case}\"\n");
        classes += &format!(
            "\n@dataclass(frozen=True)\nclass _{name}{case}({name}):\n{body}\
            \n    __qualname__ = \"{name}.{case}\"\
            \n\nsetattr({name}, \"{case}\", _{name}{case})\n"
        );
    }
    Ok(base + &classes)
}

pub fn exceptions(errors: &Enum) -> Result<String> {
    let (base, docs) = (errors.name(), docs(errors.docstring()));
    let mut code = format!(
        "class {base}(Exception):\n{docs}    message: str\n\
        \n    def __str__(self) -> str:\n        return getattr(self, \"message\", super().__str__())\n"
    );
    for error in errors.variants() {
        let (name, body) = (error.name(), body(error.docstring(), error.fields())?);
        code += &format!("\n@dataclass(eq=False)\nclass {name}Error({base}):\n{body}");
    }
    Ok(code)
}

fn body(docstring: Option<&str>, fields: &[Field]) -> Result<String> {
    let mut code = docs(docstring);
    for field in fields {
        let (annotation, default) = (annotation(&field.as_type())?, default(field)?);
        code +=
            &format!("    {}: {annotation}{default}\n{}", field.name(), docs(field.docstring()));
    }
    Ok(code)
}

fn docs(text: Option<&str>) -> String {
    let indented =
        |text: &str| text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', "\n    ");
    text.map_or(String::new(), |text| format!("    \"\"\"{}\"\"\"\n", indented(text)))
}

fn annotation(held: &Type) -> Result<String> {
    Ok(match held {
        Type::Boolean => "bool".into(),
        Type::Int64 => "int".into(),
        Type::Float64 => "float".into(),
        Type::String => "str".into(),
        Type::Bytes => "bytes".into(),
        Type::Optional { inner_type } => format!("{} | None", annotation(inner_type)?),
        Type::Sequence { inner_type } => format!("list[{}]", annotation(inner_type)?),
        Type::Map { key_type, value_type } => {
            format!("dict[{}, {}]", annotation(key_type)?, annotation(value_type)?)
        }
        Type::Object { name, .. }
        | Type::Record { name, .. }
        | Type::Enum { name, .. }
        | Type::Custom { name, .. } => name.clone(),
        _ => bail!("{held:?} has no annotation"),
    })
}

fn default(field: &Field) -> Result<&'static str> {
    Ok(match (field.default_value(), field.as_type()) {
        (None, _) => "",
        (Some(DefaultValue::Literal(Literal::Boolean(true))), _) => " = True",
        (Some(DefaultValue::Default), Type::Boolean) => " = False",
        (Some(DefaultValue::Default), Type::String) => " = \"\"",
        (Some(DefaultValue::Default), Type::Optional { .. }) => " = None",
        (Some(DefaultValue::Default), Type::Sequence { .. }) => " = field(default_factory=list)",
        (Some(DefaultValue::Default), Type::Map { .. }) => " = field(default_factory=dict)",
        (Some(other), _) => bail!("the default of `{}` has no Python: {other:?}", field.name()),
    })
}
