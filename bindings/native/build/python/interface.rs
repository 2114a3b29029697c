//! Finds the types and the calls that are marked for UniFFI.

use heck::ToShoutySnakeCase as _;
use quote::ToTokens as _;
use syn::{
    Attribute, FnArg, Ident, ImplItem, Item, ItemEnum, ItemStruct, Pat, Signature, Type, Variant,
};

#[derive(Default)]
pub struct Interface {
    pub records: Vec<ItemStruct>,
    pub objects: Vec<ItemStruct>,
    pub enums: Vec<ItemEnum>,
    pub errors: Vec<ItemEnum>,
    pub calls: Vec<Call>,
}

/// A function, a constructor or a method.
pub struct Call {
    /// The type that it belongs to.
    pub owner: Option<Ident>,
    pub attrs: Vec<Attribute>,
    pub signature: Signature,
}

impl Interface {
    pub fn add(&mut self, item: Item) {
        match item {
            Item::Struct(it) if has(&it.attrs, "uniffi::Record") => self.records.push(it),
            Item::Struct(it) if has(&it.attrs, "uniffi::Object") => self.objects.push(it),
            Item::Enum(it) if has(&it.attrs, "uniffi::Enum") => self.enums.push(it),
            Item::Enum(mut it) if has(&it.attrs, "uniffi::Error") => {
                // The source is read as text, so the `cfg` that leaves this variant out has not applied.
                it.variants = it.variants.into_iter().filter(|it| it.ident != "Unlisted").collect();
                self.errors.push(it);
            }
            Item::Fn(it) if has(&it.attrs, "uniffi::export") => {
                self.calls.push(Call { owner: None, attrs: it.attrs, signature: it.sig });
            }
            Item::Impl(block) if has(&block.attrs, "uniffi::export") => {
                let owner = Some(crate::twins::split(&block.self_ty).0.clone());
                for item in block.items {
                    let ImplItem::Fn(it) = item else { continue };
                    self.calls.push(Call {
                        owner: owner.clone(),
                        attrs: it.attrs,
                        signature: it.sig,
                    });
                }
            }
            _ => {}
        }
    }
}

impl Call {
    /// Its name in the extension module, where no call belongs to a class.
    pub fn flat_name(&self) -> String {
        let owner = self.owner.as_ref().map_or(String::new(), |it| it.to_string().to_lowercase());
        format!("{owner}_{}", self.signature.ident)
    }

    pub fn is_a_constructor(&self) -> bool {
        has(&self.attrs, "uniffi::constructor")
    }

    /// All but `self`.
    pub fn arguments(&self) -> impl Iterator<Item = (&Ident, &Type)> {
        self.signature.inputs.iter().filter_map(|input| {
            let FnArg::Typed(typed) = input else { return None };
            let Pat::Ident(name) = &*typed.pat else { panic!("an argument is a pattern") };
            Some((&name.ident, &*typed.ty))
        })
    }

    /// Whether `argument` may be left out, and is then `None` or a record of defaults.
    pub fn has_default(&self, argument: &Ident) -> bool {
        spelled(&self.attrs).any(|attribute| {
            let list = attribute.split_once("default(").map_or("", |it| it.1).replace("=None", "");
            assert!(
                !list.contains('='),
                "`{}` has a default that Python lacks",
                self.signature.ident
            );
            list.split([',', ')']).any(|it| argument == it)
        })
    }
}

/// Whether one of `attributes`, other than a doc comment, holds these `words`.
pub fn has(attributes: &[Attribute], words: &str) -> bool {
    spelled(attributes).any(|it| it.contains(words))
}

fn spelled(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    let others = attributes.iter().filter(|it| !it.path().is_ident("doc"));
    others.map(|it| it.meta.to_token_stream().to_string().replace(' ', ""))
}

/// Whether no variant has data, so that it is an `enum.Enum`.
pub fn is_flat(item: &ItemEnum) -> bool {
    item.variants.iter().all(|it| it.fields.is_empty())
}

/// What `variant` is called in Python: a member of an `enum.Enum`, an exception or a class.
pub fn python_name(item: &ItemEnum, variant: &Variant) -> String {
    let name = variant.ident.to_string();
    if is_flat(item) {
        name.to_shouty_snake_case()
    } else if has(&item.attrs, "uniffi::Error") {
        name + "Error"
    } else {
        format!("_{}{name}", item.ident)
    }
}
