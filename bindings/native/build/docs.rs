//! Carries doc comments over without the parts that only rustdoc understands.

use std::sync::LazyLock;

use proc_macro2::TokenStream;
use quote::quote;
use regex_lite::Regex;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\]]+)\]\([^)]+\)|\[(`[^\]]+`)\]").expect("the pattern is valid")
});

/// What is true only of Rust, and what stands in its place.
const REWORDED: [(&str, &str); 9] = [
    (", in bytes", ""),
    ("Its bytes", "Its text"),
    ("in characters", "in the units of a span"),
    (" In JSON, this is `type`.", ""),
    (" In JSON, `name` tells them apart.", ""),
    ("`Event`", "`RunEvent`"),
    ("`Record`", "`RoundRecord`"),
    ("`finish_part`", "`Input.FinishPart`"),
    ("`skip_part`", "`Input.SkipPart`"),
];

/// The text of the doc comments among `attributes`.
pub fn lines(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    })
}

/// The doc comments among `attributes`, up to the first example.
pub fn of(attributes: &[Attribute]) -> TokenStream {
    let lines = lines(attributes).take_while(|line| !line.contains("```"));
    let lines = lines.map(|line| LINK.replace_all(&line, "$1$2").replace("::", "."));
    let lines = lines.map(|line| REWORDED.iter().fold(line, |it, (old, new)| it.replace(old, new)));
    quote!(#(#[doc = #lines])*)
}
