//! The derive macro of the `rewind` crate, which re-exports it. Depend on that crate instead.
//!
//! `attr` reads the attributes and `model` puts them beside the type's shape. `check` refuses what
//! contradicts itself, `gate` has the compiler check each field's type, `bounds` works out the where
//! clauses, and `expand`, which cannot fail, writes the code. `implementors` does the same for
//! an enum that it makes of a list of types.

mod attr;
mod bounds;
mod check;
mod errors;
mod expand;
mod gate;
mod implementors;
mod model;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use proc_macro2::TokenStream;
use syn::DeriveInput;

#[expect(missing_docs, reason = "documented where it is re-exported, so that its links resolve")]
#[proc_macro_derive(Rewind, attributes(rewind))]
pub fn derive_rewind(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    derive(&syn::parse_macro_input!(input)).into()
}

#[expect(missing_docs, reason = "documented where it is re-exported, so that its links resolve")]
#[proc_macro_attribute]
pub fn implementors(
    list: proc_macro::TokenStream,
    input: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    implementors::implementors(list.into(), input.into()).into()
}

/// The impls are written even after a mistake, so that it is not followed by an error at each use.
fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = errors::Errors::default();
    let item = model::Item::new(input, &mut errors);
    let mut output = errors.to_compile_errors();
    output.extend(expand::expand(&item));
    output
}
