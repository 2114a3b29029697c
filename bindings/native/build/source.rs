//! Finds the definitions of the engine's public types.

use std::collections::BTreeMap;
use std::fs;

use syn::{Data, DeriveInput, Item, ItemType, Visibility, parse_quote};

#[derive(Default)]
pub struct Source {
    /// Those that may grow. No private type is `non_exhaustive`, so their names do not clash.
    types: BTreeMap<String, DeriveInput>,
    aliases: BTreeMap<String, ItemType>,
}

/// The items of each Rust file under `folder`.
pub fn items(folder: &str) -> impl Iterator<Item = Item> {
    glob::glob(&format!("{folder}/**/*.rs")).expect("the pattern is valid").flat_map(|path| {
        let text = fs::read_to_string(path.expect("the folder can be listed"));
        // The compiler gives the better message for a mistake in the source.
        syn::parse_file(&text.expect("the file can be read")).map_or(Vec::new(), |it| it.items)
    })
}

impl Source {
    pub fn read(folder: &str) -> Self {
        let mut source = Self::default();
        items(folder).for_each(|item| source.add(item));
        source
    }

    fn add(&mut self, item: Item) {
        let definition: Option<DeriveInput> = match item {
            Item::Struct(item) => Some(item.into()),
            Item::Enum(item) => Some(item.into()),
            Item::Macro(item) => item.mac.parse_body().ok(),
            Item::Type(item) => {
                self.aliases.insert(item.ident.to_string(), item);
                None
            }
            _ => None,
        };
        let may_grow = |it: &DeriveInput| it.attrs.contains(&parse_quote!(#[non_exhaustive]));
        if let Some(definition) = definition.filter(may_grow) {
            let name = definition.ident.to_string();
            assert!(
                self.types.insert(name.clone(), definition).is_none(),
                "two types are `{name}`"
            );
        }
    }

    pub fn definition(&self, name: &str) -> &DeriveInput {
        self.types.get(name).unwrap_or_else(|| {
            panic!("`{name}` cannot cross: make it `non_exhaustive`, or add it to `SCALARS`")
        })
    }

    pub fn alias(&self, name: &str) -> Option<&ItemType> {
        self.aliases.get(name).filter(|_| !self.types.contains_key(name))
    }

    /// Fails unless the `known` fields are all the public ones of the struct.
    pub fn expect_fields(&self, name: &str, known: &[&str]) {
        let Data::Struct(data) = &self.definition(name).data else {
            panic!("`{name}` is no struct")
        };
        let public = data.fields.iter().filter(|it| matches!(it.vis, Visibility::Public(_)));
        let names = Vec::from_iter(public.flat_map(|it| &it.ident).map(ToString::to_string));
        assert_eq!(names, known, "carry the fields of `{name}` over in src/");
    }
}
