//! Writes the generated items, a file for each job.
//!
//! Every path is absolute and every call names its trait, so nothing depends on what the user has
//! in scope. Locals start with `__rewind_`, because no span hides a local from a user's `const`.

mod access;
mod asserts;
mod blend;
mod capture;
mod identity;
mod inspect;
mod lanes;
mod restore;
mod snapshot;
mod whole;

use crate::bounds::{Bounds, Predicates};
use crate::model::{Field, Item, Route};
use crate::{shape, tokens};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::GenericParam;

/// What every part of the expansion needs.
struct Context<'a> {
    item: &'a Item,
    bounds: Bounds,
    krate: &'a TokenStream,
    private: TokenStream,
    /// Spelt out, because `Self::Snapshot` could also be a variant.
    snapshot_type: TokenStream,
    /// The compiler looks at a struct's last field to size it. If that field is at fault, each use of
    /// the snapshot is an error, which should point there.
    tail: Span,
    /// The `allow`s that go on each generated item.
    allow: TokenStream,
}

pub fn expand(item: &Item) -> TokenStream {
    let (lints, bounds) = (&item.allowed_lints, Bounds::new(item));
    let last = item.fields().filter(|field| !item.is_enum && field.is_restored()).last();
    let tail = last.map_or_else(Span::call_site, |field| field.span);
    let cx = Context {
        tail,
        item,
        snapshot_type: snapshot_type(item, &bounds, tail),
        bounds,
        krate: &item.krate,
        private: item.private(),
        allow: quote!(#(#[allow(#lints)])*),
    };
    let (krate, private) = (cx.krate, &cx.private);
    let (snapshot, items, rebuild) = if item.attrs.clone.is_some() {
        (TokenStream::new(), whole::items(&cx), whole::rebuild(&cx))
    } else {
        let parts = [capture::items, restore::items, blend::items, lanes::items, inspect::items];
        let items = parts.iter().map(|part| part(&cx)).collect();
        (snapshot::definition(&cx), items, restore::rebuild(&cx))
    };
    let identity = identity::items(&cx);
    let rewind = cx.implement(quote!(#krate::Rewind), &cx.bounds.rewind, quote!(#items #identity));
    let lerp = cx.implement(quote!(#krate::Lerp), &cx.bounds.rewind, blend::lerp_items(&cx));
    let rebuild = cx.implement(
        quote!(#krate::Rebuild),
        &cx.bounds.rebuild,
        quote! {
            #[inline]
            fn rebuild(__rewind_snapshot: &<Self as #krate::Rewind>::Snapshot) -> Self {
                #rebuild
            }
        },
    );
    let opaque = item.attrs.clone.is_some();
    let marker = cx.implement(
        quote!(#private::IgnoresStep),
        &cx.bounds.rewind,
        opaque.then(|| {
            quote!(
                const OPAQUE: ::core::primitive::bool = true;
            )
        }),
    );
    let asserts = asserts::items(&cx);
    quote!(#snapshot #rewind #lerp #rebuild #marker #asserts)
}

impl Context<'_> {
    fn implement(
        &self,
        name: TokenStream,
        clause: &Predicates,
        items: impl ToTokens,
    ) -> TokenStream {
        let (allow, self_type) = (&self.allow, &self.item.self_type);
        let params = declare(&self.item.generics.params);
        quote! {
            #[automatically_derived]
            #allow
            impl #params #name for #self_type #clause { #items }
        }
    }

    /// What has the functions that take a field's live value.
    fn live(&self, field: &Field) -> TokenStream {
        let (private, ty) = (&self.private, &field.ty);
        match &field.route {
            Route::Via(via) => {
                let (via, private) = (
                    tokens::pointing_at(via, field.span),
                    tokens::pointing_at(private, field.span),
                );
                quote_spanned!(field.span=> <#via as #private::Via<#ty>>)
            }
            _ => self.stored(field),
        }
    }

    /// The `Rewind` type whose snapshot is the field's.
    fn state(&self, field: &Field) -> TokenStream {
        match &field.route {
            Route::Via(_) => {
                let via = self.live(field);
                quote_spanned!(field.span=> #via::State)
            }
            _ => field.ty.to_token_stream(),
        }
    }

    /// What has the functions that take only a field's snapshot.
    fn stored(&self, field: &Field) -> TokenStream {
        let (krate, state) = (tokens::pointing_at(self.krate, field.span), self.state(field));
        quote_spanned!(field.span=> <#state as #krate::Rewind>)
    }

    /// A step, a period or a distance, as a constant `f64`.
    fn amount(&self, amount: &syn::Expr) -> TokenStream {
        if let Some(value) = shape::literal(amount) {
            return quote!(#value);
        }
        let (private, value) = (&self.private, quote!((#amount) as ::core::primitive::f64));
        // `asserts` checks the others, and points at them.
        if self.item.is_generic(&tokens::replace_self(amount, &self.item.self_type)) {
            quote!(const { #private::amount(#value) })
        } else {
            quote!(const { #value })
        }
    }
}

/// Parameters with no bounds, which are all in the where clause, and no defaults.
fn declare<'a>(params: impl IntoIterator<Item = &'a GenericParam>) -> Option<TokenStream> {
    let params: Vec<_> = (params.into_iter())
        .map(|param| match param {
            GenericParam::Lifetime(param) => param.lifetime.to_token_stream(),
            GenericParam::Type(param) => param.ident.to_token_stream(),
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => quote!(const #ident: #ty),
        })
        .collect();
    (!params.is_empty()).then(|| quote!(<#(#params),*>))
}

fn snapshot_type(item: &Item, bounds: &Bounds, span: Span) -> TokenStream {
    if item.attrs.clone.is_some() {
        return quote!(Self);
    }
    let name = tokens::moved(&item.snapshot_name, span);
    let arguments = bounds.snapshot_params.iter().map(|param| match param {
        GenericParam::Lifetime(param) => &param.lifetime.ident,
        GenericParam::Type(param) => &param.ident,
        GenericParam::Const(param) => &param.ident,
    });
    if bounds.snapshot_params.is_empty() { quote!(#name) } else { quote!(#name<#(#arguments),*>) }
}
