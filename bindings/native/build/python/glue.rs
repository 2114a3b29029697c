//! Writes the Rust side: a conversion for each type, and a PyO3 function for each call.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Fields, Type, TypeReference};

use super::interface::{Call, Interface, is_flat, python_name};

/// Calls of the macros in src/python.rs, and the functions of the extension module.
pub fn glue(Interface { records, objects, enums, errors, calls }: &Interface) -> TokenStream {
    let names = |fields: &Fields| Vec::from_iter(fields.iter().flat_map(|it| it.ident.clone()));
    let records = records.iter().map(|record| {
        let (name, fields) = (&record.ident, names(&record.fields));
        quote!(record!(#name { #(#fields)* });)
    });
    let objects = objects.iter().map(|it| &it.ident);
    let enums = enums.iter().chain(errors).map(|item| {
        let name = &item.ident;
        let variants = item.variants.iter().map(|it| {
            let (variant, fields) = (&it.ident, names(&it.fields));
            let class = python_name(item, it);
            quote!(#class #variant { #(#fields)* })
        });
        let kind = if is_flat(item) { quote!(members) } else { quote!(variants) };
        quote!(#kind!(#name: #(#variants)*);)
    });
    let (functions, flat) = (calls.iter().map(function), calls.iter().map(Call::flat_name));
    let flat = flat.map(|it| format_ident!("{it}"));
    quote! {
        #(#records)* #(object!(#objects);)* #(#enums)* #(#functions)*

        fn add_calls(module: &Bound<'_, PyModule>) -> PyResult<()> {
            #(module.add_function(wrap_pyfunction!(#flat, module)?)?;)*
            Ok(())
        }
    }
}

/// The PyO3 function for `call`. It converts each argument, and lets other threads run during the call.
fn function(call: &Call) -> TokenStream {
    let (flat, name) = (format_ident!("{}", call.flat_name()), &call.signature.ident);
    let owner = &call.owner;
    let this = (format_ident!("this"), syn::parse_quote!(&Self));
    let this = call.signature.receiver().map(|_| (&this.0, &this.1));
    let (names, types): (Vec<_>, Vec<&Type>) = this.into_iter().chain(call.arguments()).unzip();
    let (owned, borrows): (Vec<_>, Vec<_>) = (types.into_iter())
        .map(|given| match given {
            Type::Reference(to) if *to.elem == syn::parse_quote!(Self) => {
                (quote!(<#owner as Lent>::Owned), quote!(&))
            }
            Type::Reference(TypeReference { elem, .. }) => {
                (quote!(<#elem as Lent>::Owned), quote!(&))
            }
            given => (quote!(#given), quote!()),
        })
        .unzip();
    let path = owner.iter().chain([name]);
    let held = call.is_a_constructor().then(|| quote!(.map(|it| Handle(Arc::new(it)))));
    quote! {
        #[pyfunction]
        fn #flat<'py>(py: Python<'py>, #(#names: &Value<'py>),*) -> PyResult<Value<'py>> {
            #(let #names: #owned = named(stringify!(#names), #names)?;)*
            py.detach(|| #(#path)::*(#(#borrows #names),*) #held).into_python(py)
        }
    }
}
