//! Collecting every mistake, so that one build reports them all.

use proc_macro2::TokenStream;
use quote::ToTokens;
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A type that repeats the error at `index`, if there is one. The compiler prints the error
    /// once, and says nothing more about whatever has that type.
    pub fn as_type(&self, index: usize) -> Option<syn::Type> {
        self.0.get(index).map(|error| syn::Type::Verbatim(error.to_compile_error()))
    }

    pub fn to_compile_errors(&self) -> TokenStream {
        self.0.iter().map(syn::Error::to_compile_error).collect()
    }
}
