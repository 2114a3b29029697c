//! Writes the Python side: typed classes and functions, with their docs.

use syn::{Attribute, Field, Fields, Ident, ItemEnum, ReturnType, Type};

use super::interface::{Call, Interface, has, is_flat, python_name};
use crate::docs;
use crate::twins::split;

const HEAD: &str = "\
# Generated from bindings/native.
from __future__ import annotations

import enum
import typing
from dataclasses import dataclass, field

from . import _engine  # type: ignore[attr-defined]
";

/// The special methods of Python's that the objects have. A copy of a run must not share the engine's object.
const OWN_METHODS: [(&str, &str); 2] = [
    (
        "Runtime",
        r#"
    def __reduce__(self) -> typing.Any:
        state = {key: value for key, value in vars(self).items() if key != "_handle"}
        return type(self).restore, (self.save(),), state
"#,
    ),
    (
        "Program",
        r#"
    def __reduce__(self) -> typing.Any:
        return Runtime.program, (Runtime(self),)

    def __str__(self) -> str:
        return _engine.script_of(self)

    def __repr__(self) -> str:
        return f"<Program {str(self)!r}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Program) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))
"#,
    ),
];

pub fn module(Interface { records, objects, enums, errors, calls }: &Interface) -> String {
    let calls_of = |owner: Option<&Ident>| {
        String::from_iter(calls.iter().filter(|it| it.owner.as_ref() == owner).map(function))
    };
    let mut parts = vec![HEAD.to_owned()];
    parts.extend(enums.iter().map(|it| if is_flat(it) { flat_enum(it) } else { variants(it) }));
    parts.extend(records.iter().map(|it| {
        let (name, body) = (&it.ident, body(&it.attrs, &it.fields));
        format!(
            "@dataclass(frozen=True, kw_only=True)\nclass {name}:\n{body}{}",
            calls_of(Some(name))
        )
    }));
    parts.extend(errors.iter().map(exceptions));
    parts.extend(objects.iter().map(|it| {
        let (name, docs) = (&it.ident, docstring(&it.attrs));
        let own = OWN_METHODS.iter().find(|it| name == it.0).map_or("", |it| it.1);
        format!("class {name}:\n{docs}    _handle: object\n{}{own}", calls_of(Some(name)))
    }));
    parts.push(calls_of(None));
    let code = parts.join("\n\n");
    let defined =
        code.lines().filter_map(|it| it.strip_prefix("class ").or(it.strip_prefix("def ")));
    let names =
        defined.filter_map(|it| it.split(['(', ':']).next().filter(|it| !it.starts_with('_')));
    format!("{code}\n\n__all__ = {:?}\n", Vec::from_iter(names))
}

/// Each value is the member's name, which stays the same when members are added.
fn flat_enum(item: &ItemEnum) -> String {
    let mut code = format!("class {}(enum.Enum):\n{}", item.ident, docstring(&item.attrs));
    for variant in &item.variants {
        let (name, docs) = (python_name(item, variant), docstring(&variant.attrs));
        code += &format!("    {name} = \"{}\"\n{docs}", name.to_lowercase());
    }
    code
}

/// A class cannot derive from the one around it, so each variant is defined outside and put in.
fn variants(item: &ItemEnum) -> String {
    let name = &item.ident;
    let (mut base, mut classes) =
        (format!("class {name}:\n{}", docstring(&item.attrs)), String::new());
    for variant in &item.variants {
        let (case, body) = (&variant.ident, body(&variant.attrs, &variant.fields));
        let class = python_name(item, variant);
        base += &format!("    {case}: typing.TypeAlias = \"{class}\"\n");
        classes += &format!(
            "\n@dataclass(frozen=True)\nclass {class}({name}):\n{body}\
            \n    __qualname__ = \"{name}.{case}\"\
            \n\nsetattr({name}, \"{case}\", {class})\n"
        );
    }
    base + &classes
}

fn exceptions(errors: &ItemEnum) -> String {
    let (base, docs) = (&errors.ident, docstring(&errors.attrs));
    let mut code = format!(
        "class {base}(Exception):\n{docs}    message: str\n\
        \n    def __str__(self) -> str:\n        return getattr(self, \"message\", super().__str__())\n\
        \n    def __reduce__(self) -> typing.Any:\n        return Exception.__new__, (type(self), *self.args), vars(self)\n"
    );
    for error in &errors.variants {
        let (name, body) = (python_name(errors, error), body(&error.attrs, &error.fields));
        code += &format!("\n@dataclass(eq=False)\nclass {name}({base}):\n{body}");
    }
    code
}

fn function(call: &Call) -> String {
    let (name, owner) = (call.signature.ident.to_string(), call.owner.as_ref());
    let annotated = call.arguments().map(|(name, given)| {
        let annotation = annotation(given, owner);
        match (call.has_default(name), annotation.ends_with("None")) {
            (false, _) => format!("{name}: {annotation}"),
            (true, true) => format!("{name}: {annotation} = None"),
            (true, false) => format!("{name}: {annotation} = {annotation}()"),
        }
    });
    let this = call.signature.receiver().map(|_| "self".to_owned());
    let passed = this.into_iter().chain(call.arguments().map(|it| it.0.to_string()));
    let made = format!("_engine.{}({})", call.flat_name(), Vec::from_iter(passed).join(", "));
    let ReturnType::Type(_, result) = &call.signature.output else {
        panic!("`{name}` gives nothing")
    };
    let result = annotation(result, owner);
    let (head, result, lines) = match (owner, call.is_a_constructor()) {
        (None, _) => (format!("def {name}("), &*result, format!("return {made}")),
        (_, false) => (format!("def {name}(self, "), &*result, format!("return {made}")),
        _ if name == "new" => {
            ("def __init__(self, ".into(), "None", format!("self._handle = {made}"))
        }
        _ => {
            let lines = format!("new = cls.__new__(cls)\n    new._handle = {made}\n    return new");
            (format!("@classmethod\ndef {name}(cls, "), &*result, lines)
        }
    };
    let (arguments, docs) = (Vec::from_iter(annotated).join(", "), docstring(&call.attrs));
    let code = format!("\n{head}{arguments}) -> {result}:\n{docs}    {lines}").replace(", )", ")");
    code.replace('\n', if owner.is_some() { "\n    " } else { "\n" }) + "\n"
}

fn body(attributes: &[Attribute], fields: &Fields) -> String {
    let lines = fields.iter().map(|field| {
        let name = field.ident.as_ref().expect("each field that crosses has a name");
        let annotation = annotation(&field.ty, None);
        format!(
            "    {name}: {annotation}{}\n{}",
            default(field, &annotation),
            docstring(&field.attrs)
        )
    });
    docstring(attributes) + &String::from_iter(lines)
}

fn docstring(attributes: &[Attribute]) -> String {
    let lines = Vec::from_iter(docs::lines(attributes).map(|it| it.trim().to_owned()));
    let text = lines.join("\n    ").replace('\\', r"\\").replace('"', "\\\"");
    if lines.is_empty() { text } else { format!("    \"\"\"{text}\"\"\"\n") }
}

/// `owner` is what `Self` stands for.
fn annotation(given: &Type, owner: Option<&Ident>) -> String {
    let (name, inner) = match given {
        Type::Reference(to) => return annotation(&to.elem, owner),
        Type::Tuple(_) => return "None".into(),
        _ => split(given),
    };
    let inner = Vec::from_iter(inner.into_iter().map(|it| annotation(it, owner))).join(", ");
    match &*name.to_string() {
        "i64" | "Count" => "int".into(),
        "f64" => "float".into(),
        "String" => "str".into(),
        "TextSpan" => "slice".into(),
        "Vec" if inner == "u8" => "bytes".into(),
        "Vec" => format!("list[{inner}]"),
        "HashMap" => format!("dict[{inner}]"),
        "Option" => format!("{inner} | None"),
        "Arc" | "Result" => inner,
        "Self" => owner.unwrap_or(name).to_string(),
        name => name.into(),
    }
}

fn default(field: &Field, annotation: &str) -> String {
    match annotation.split('[').next() {
        _ if has(&field.attrs, "uniffi(default=true)") => " = True".into(),
        _ if !has(&field.attrs, "uniffi(default)") => String::new(),
        _ if annotation.ends_with("None") => " = None".into(),
        Some(kind @ ("list" | "dict")) => format!(" = field(default_factory={kind})"),
        _ => format!(" = {annotation}()"),
    }
}
