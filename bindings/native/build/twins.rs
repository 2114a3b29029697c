//! Writes the twin of a struct or an enum, and the conversion to it.

use std::collections::BTreeMap;

use heck::ToSnakeCase as _;
use proc_macro2::TokenStream;
use quote::{ToTokens as _, format_ident, quote};
use syn::{Attribute, Data, Field, Fields, GenericArgument, Ident, PathArguments, Type, Variant};

use crate::docs;
use crate::source::Source;

/// The types that src/values.rs converts. Kotlin's unsigned numbers are awkward, so none is used.
const SCALARS: [(&str, &str); 13] = [
    ("bool", "bool"),
    ("f64", "f64"),
    ("Amount", "f64"),
    ("i32", "Count"),
    ("u8", "Count"),
    ("u32", "Count"),
    ("usize", "Count"),
    ("u64", "i64"),
    ("Millis", "i64"),
    ("HostTime", "i64"),
    ("String", "String"),
    ("str", "String"),
    ("Range<usize>", "TextSpan"),
];

/// Generic types need a name for each use. A cue always has its words here. The others would
/// clash in Java, Foundation or SwiftUI.
const RENAMED: [(&str, &str); 10] = [
    ("TotalAmount<LengthUnit>", "TotalDistance"),
    ("TotalAmount<LoadUnit>", "TotalVolume"),
    ("Context", "BlockContext"),
    ("Event", "RunEvent"),
    ("Gauge", "TargetGauge"),
    ("Record", "RoundRecord"),
    ("Section", "ClassSection"),
    ("SpokenCue", "Cue"),
    ("Timer", "StepTimer"),
    ("View", "RunView"),
];

/// The one field of a tuple variant is named for its type, unless it is here.
const FIELD_NAMES: [(&str, &str); 5] = [
    ("Extend", "by_ms"),
    ("NextFor", "step"),
    ("Countdown", "duration_ms"),
    ("Locked", "duration_ms"),
    ("CountUp", "duration_ms"),
];

/// An optional field, a list, a map and what serde may leave out default to nothing, and these to
/// `true`.
const ON_BY_DEFAULT: [&str; 3] = ["use_new_loop_behavior", "plausible", "can_be_best"];

/// These gain a field with their `Display`, which a host could not call.
const WITH_TEXT: [&str; 3] = ["Total", "TotalDistance", "TotalVolume"];

pub struct Twins<'a> {
    source: &'a Source,
    written: BTreeMap<Ident, TokenStream>,
}

/// The type parameters of the definition at hand, and what each stands for.
type Parameters<'a> = [(&'a Ident, &'a Type)];

impl<'a> Twins<'a> {
    /// The twins of `roots` and of all that they hold.
    pub fn of(source: &'a Source, roots: &[&str]) -> TokenStream {
        let mut twins = Self { source, written: BTreeMap::new() };
        for root in roots {
            twins.twin(&syn::parse_str(root).expect("a root is a type"), &[]);
        }
        twins.written.into_values().collect()
    }

    /// The type that stands for `engine`, which is written if it is new.
    fn twin(&mut self, engine: &Type, parameters: &Parameters<'_>) -> TokenStream {
        let spelling = engine.to_token_stream().to_string().replace(' ', "");
        if let Some(scalar) = look_up(&SCALARS, &spelling) {
            return scalar.to_token_stream();
        }
        if let Some((_, argument)) = parameters.iter().find(|(name, _)| *name == &spelling) {
            return self.twin(argument, &[]);
        }
        let mut twin = |inner: &Type| self.twin(inner, parameters);
        let (outer, inner) = match engine {
            Type::Reference(reference) => return twin(&reference.elem),
            Type::Array(array) => (quote!(Vec), vec![&*array.elem]),
            _ => match split(engine) {
                (name, inner) if name == "Option" || name == "Vec" => (quote!(#name), inner),
                (name, inner) if name == "BTreeMap" => (quote!(HashMap), inner),
                _ => return self.named(engine, &spelling).to_token_stream(),
            },
        };
        let inner = inner.into_iter().map(twin);
        quote!(#outer<#(#inner),*>)
    }

    fn named(&mut self, engine: &Type, spelling: &str) -> Ident {
        let name = look_up(&RENAMED, spelling).unwrap_or_else(|| format_ident!("{spelling}"));
        if !self.written.contains_key(&name) {
            // The empty entry ends the walk of a type that holds itself.
            self.written.insert(name.clone(), TokenStream::new());
            let code = self.write(&name, engine, spelling);
            self.written.insert(name.clone(), code);
        }
        name
    }

    fn write(&mut self, name: &Ident, engine: &Type, spelling: &str) -> TokenStream {
        let alias = self.source.alias(spelling);
        let (base, arguments) = split(alias.map_or(engine, |it| &it.ty));
        let definition = self.source.definition(&base.to_string());
        let names = definition.generics.type_params().map(|it| &it.ident);
        let parameters = Vec::from_iter(names.zip(arguments.iter().copied()));
        let docs = docs::of(alias.map_or(&definition.attrs, |it| &it.attrs));
        let serde = serde_of(&definition.attrs);

        let (item, conversion) = match &definition.data {
            Data::Struct(data) => self.record(name, &data.fields, &parameters),
            Data::Enum(data) => self.variants(name, data.variants.iter(), &parameters),
            Data::Union(_) => panic!("`{spelling}` is a union"),
        };
        quote! {
            #docs
            #[derive(Clone, Debug, serde::Serialize)]
            #serde
            #item

            impl HasTwin for engine::#base<#(engine::#arguments),*> {
                type Twin = #name;

                fn twin(self) -> #name {
                    #conversion
                }
            }
        }
    }

    fn record(
        &mut self,
        name: &Ident,
        fields: &Fields,
        parameters: &Parameters<'_>,
    ) -> (TokenStream, TokenStream) {
        let names = fields.iter().map(|it| &it.ident);
        let fields = fields.iter().map(|field| {
            let (head, name, twin) = (head_of(&field.attrs), &field.ident, &field.ty);
            let (default, twin) = (default_of(field), self.twin(twin, parameters));
            quote!(#head #default pub #name: #twin)
        });
        let (text, shown) = (WITH_TEXT.iter().any(|it| name == it))
            .then(|| {
                (
                    quote!(#[doc = " It in words."] pub text: String,),
                    quote!(text: self.to_string(),),
                )
            })
            .unzip();
        (
            quote!(#[derive(uniffi::Record)] pub struct #name { #text #(#fields),* }),
            quote!(#name { #shown #(#names: self.#names.twin()),* }),
        )
    }

    fn variants<'v>(
        &mut self,
        name: &Ident,
        variants: impl Iterator<Item = &'v Variant>,
        parameters: &Parameters<'_>,
    ) -> (TokenStream, TokenStream) {
        let (variants, arms): (Vec<_>, Vec<_>) =
            variants.map(|it| self.variant(name, it, parameters)).unzip();
        let unlisted = std::env::var_os("CARGO_FEATURE_PYTHON").is_none().then(|| {
            quote! {
                /// Never given. It holds the place of the variants that later releases add.
                Unlisted,
            }
        });
        (
            quote!(#[derive(uniffi::Enum)] pub enum #name { #(#variants,)* #unlisted }),
            quote!(match self { #(#arms,)* _ => unreachable!("each variant has a twin") }),
        )
    }

    /// A variant's twin, and the arm that converts to it.
    fn variant(
        &mut self,
        owner: &Ident,
        Variant { attrs, ident, fields, .. }: &Variant,
        parameters: &Parameters<'_>,
    ) -> (TokenStream, TokenStream) {
        let head = head_of(attrs);
        if fields.is_empty() {
            return (quote!(#head #ident), quote!(Self::#ident { .. } => #owner::#ident));
        }
        let members = fields.members();
        let names = Vec::from_iter(fields.iter().map(|it| name_of(it, ident)));
        let heads = fields.iter().map(|it| head_of(&it.attrs));
        let twins = fields.iter().map(|it| self.twin(&it.ty, parameters));
        // The engine reads a tuple variant without the name that its field is given here.
        let bare = matches!(fields, Fields::Unnamed(_))
            .then(|| quote!(#[serde(serialize_with = "serde::Serialize::serialize")]));
        let values = Vec::from_iter(names.iter().map(|it| format_ident!("the_{it}")));
        (
            quote!(#head #bare #ident { #(#heads #names: #twins),* }),
            quote! {
                Self::#ident { #(#members: #values,)* .. } =>
                    #owner::#ident { #(#names: #values.twin()),* }
            },
        )
    }
}

fn look_up(table: &[(&str, &str)], key: &str) -> Option<Ident> {
    table.iter().find(|(known, _)| *known == key).map(|(_, name)| format_ident!("{name}"))
}

/// A type's name and its arguments.
pub fn split(engine: &Type) -> (&Ident, Vec<&Type>) {
    let last = match engine {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let last = last.unwrap_or_else(|| panic!("`{}` cannot cross", engine.to_token_stream()));
    let PathArguments::AngleBracketed(list) = &last.arguments else { return (&last.ident, vec![]) };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    });
    (&last.ident, types.collect())
}

fn name_of(field: &Field, variant: &Ident) -> Ident {
    let given = field.ident.clone().or_else(|| look_up(&FIELD_NAMES, &variant.to_string()));
    given.unwrap_or_else(|| {
        let held = split(&field.ty).0.to_string();
        assert!(
            look_up(&SCALARS, &held).is_none(),
            "name the field of `{variant}` in `FIELD_NAMES`"
        );
        format_ident!("{}", held.to_snake_case())
    })
}

fn default_of(field: &Field) -> Option<TokenStream> {
    if field.ident.as_ref().is_some_and(|name| ON_BY_DEFAULT.iter().any(|it| name == it)) {
        return Some(quote!(#[uniffi(default = true)]));
    }
    let Type::Path(_) = field.ty else { return None };
    let can_be_empty = ["Option", "Vec", "BTreeMap"].iter().any(|it| split(&field.ty).0 == it);
    let may_be_left_out = field.attrs.contains(&syn::parse_quote!(#[serde(default)]));
    (can_be_empty || may_be_left_out).then(|| quote!(#[uniffi(default)]))
}

fn head_of(attributes: &[Attribute]) -> TokenStream {
    TokenStream::from_iter([docs::of(attributes), serde_of(attributes)])
}

/// A twin keeps these, so that the engine reads what the twin writes.
fn serde_of(attributes: &[Attribute]) -> TokenStream {
    let serde = attributes.iter().filter(|it| it.path().is_ident("serde"));
    quote!(#(#serde)*)
}
