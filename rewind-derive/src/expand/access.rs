//! Reaching the fields of values and snapshots, so that the rest reads the same for a struct as
//! for an enum.

use super::Context;
use crate::model::{Field, Route, Style, Variant};
use crate::tokens;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

/// A reference that a generated function takes.
#[derive(Clone, Copy)]
pub struct Subject {
    name: &'static str,
    /// The user's type, and not its snapshot.
    live: bool,
    mutable: bool,
}

pub const SELF: Subject = Subject { name: "self", live: true, mutable: false };
pub const SELF_MUT: Subject = Subject { mutable: true, ..SELF };
pub const SNAPSHOT: Subject = Subject { name: "__rewind_snapshot", live: false, mutable: false };
pub const SNAPSHOT_MUT: Subject = Subject { mutable: true, ..SNAPSHOT };
pub const OTHER: Subject = Subject { name: "__rewind_other", ..SNAPSHOT };

impl Subject {
    fn ident(self) -> Ident {
        Ident::new(self.name, Span::call_site())
    }

    fn binding(self, field: &Field) -> Ident {
        format_ident!(
            "__rewind_{}_{}",
            self.name.trim_start_matches("__rewind_"),
            field.index,
            span = field.span
        )
    }
}

impl Context<'_> {
    /// A reference to a field, inside [`Self::for_variants`].
    pub fn place(&self, subject: Subject, field: &Field) -> TokenStream {
        let (name, member) = (Ident::new(subject.name, field.span), field.accessor());
        let mutable = subject.mutable.then(|| quote!(mut));
        if self.item.is_enum {
            let binding = subject.binding(field);
            quote!(&#mutable *#binding)
        } else if self.item.packed && self.is_users(subject) {
            // A packed field may be misaligned, so only a copy of it can be borrowed.
            quote!(&{ #name.#member })
        } else {
            quote_spanned!(field.span=> &#mutable #name.#member)
        }
    }

    /// Runs `body` for the variant that all the subjects are, or `otherwise` if they differ.
    pub fn for_variants(
        &self,
        subjects: &[Subject],
        otherwise: TokenStream,
        mut body: impl FnMut(usize, &Variant) -> TokenStream,
    ) -> TokenStream {
        let names: Vec<_> = subjects.iter().map(|subject| subject.ident()).collect();
        match &self.item.variants[..] {
            [] => {
                let name = &names[0];
                return quote!(match *#name {});
            }
            [only] if !self.item.is_enum => return body(0, only),
            _ => {}
        }
        let arms = self.item.variants.iter().enumerate().map(|(index, variant)| {
            let patterns = subjects.iter().map(|&subject| self.pattern(subject, variant));
            let body = body(index, variant);
            quote!((#(#patterns,)*) => { #body })
        });
        let borrows = subjects.iter().map(|it| if it.mutable { quote!(&mut) } else { quote!(&) });
        let otherwise = (subjects.len() > 1 && self.item.changes_variant())
            .then(|| quote!(_ => { #otherwise }));
        quote!(match (#(#borrows *#names,)*) { #(#arms)* #otherwise })
    }

    /// Runs `statement` for each recorded field, if the subjects are the same variant.
    pub fn for_fields(
        &self,
        subjects: &[Subject],
        statement: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        self.for_variants(subjects, quote!(), |_, variant| {
            variant.recorded().map(&statement).collect()
        })
    }

    pub fn pattern(&self, subject: Subject, variant: &Variant) -> TokenStream {
        let path = self.path(self.is_users(subject), variant);
        let fields = variant.recorded().filter(|field| !subject.live || field.is_restored());
        let fields = fields.map(|field| {
            let (member, binding) = (field.accessor(), subject.binding(field));
            quote!(#member: #binding)
        });
        quote!(#path { #(#fields,)* .. })
    }

    /// A `clone` type is its own snapshot.
    fn is_users(&self, subject: Subject) -> bool {
        subject.live || self.item.attrs.clone.is_some()
    }

    /// The name of a variant, or of the struct, in the user's type or in its snapshot.
    pub fn path(&self, live: bool, variant: &Variant) -> TokenStream {
        let (snapshot, name) =
            (tokens::moved(&self.item.snapshot_name, self.tail), variant.name.iter());
        if live { quote!(Self #(::#name)*) } else { quote!(#snapshot #(::#name)*) }
    }

    /// Makes a snapshot from a value for each recorded field.
    pub fn new_snapshot(
        &self,
        variant: &Variant,
        value: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let path = self.path(false, variant);
        let fields = variant.fields.iter().filter_map(|field| {
            let member = field.accessor();
            let value = match field.route {
                Route::Faulty => never_run(),
                Route::Skipped if variant.style == Style::Named => return None,
                Route::Skipped => quote!(()),
                _ => value(field),
            };
            Some(quote!(#member: #value))
        });
        quote_spanned!(self.tail=> #path { #(#fields,)* })
    }
}

/// A value of any type, for code that comes with an error.
pub fn never_run() -> TokenStream {
    quote!(::core::option::Option::None.unwrap())
}
