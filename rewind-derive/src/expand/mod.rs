//! Writes the generated items, a file for each job.
//!
//! Every path is absolute and every call names its trait, so nothing depends on what the user has
//! in scope. Locals start with `__rewind_`, because no span hides a local from a user's `const`.

mod access;
mod asserts;
mod blend;
mod capture;
mod heap;
mod identity;
mod lanes;
mod notes;
mod restore;
mod shape;
mod snapshot;
mod whole;

use crate::bounds::{Bounds, Predicates};
use crate::model::{Field, Item, Route};
use crate::{syntax, tokens};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::GenericParam;

/// What every part of the expansion needs.
struct Context<'a> {
    item: &'a Item,
    bounds: &'a Bounds,
    /// The library's hidden module, which also has its traits.
    private: TokenStream,
    /// Spelt out, because `Self::Snapshot` could also be a variant.
    snapshot_type: TokenStream,
    /// The compiler looks at a struct's last field to size it. If that field is at fault and has no
    /// gate, each use of the snapshot is an error, which should point there.
    tail: Span,
    /// The `allow`s that go on each generated item.
    allow: TokenStream,
    /// What goes on each function that passes over the fields.
    inline: TokenStream,
}

pub fn expand(item: &Item) -> TokenStream {
    let bounds = &Bounds::new(item);
    let last = item.fields().filter(|field| !item.is_enum && field.is_restored()).last();
    let tail = last.map_or_else(Span::call_site, |field| field.span);
    let context = |private| Context {
        item,
        bounds,
        private,
        snapshot_type: snapshot_type(item, bounds, tail),
        tail,
        allow: item.allow(),
        inline: if is_large(item) { quote!(#[inline(never)]) } else { quote!(#[inline]) },
    };
    let gates = item.fields().map(|field| &field.gate).chain([&item.gate]).map(|it| &it.definition);
    let outside = context(item.private());
    let snapshot = item.attrs.clone.is_none().then(|| snapshot::definition(&outside));
    let impls = impls(&context(quote!(__rewind)));
    let Context { private, allow, .. } = &outside;
    quote! {
        #(#gates)*
        #snapshot
        #allow
        const _: () = {
            use #private as __rewind;
            #impls
        };
    }
}

/// A small type's walks melt into its owner's. A large one's would be copied into every owner and
/// every list, which doubles the time of a release build and gains nothing.
fn is_large(item: &Item) -> bool {
    let allocates = item.fields().any(|field| field.is_restored() && syntax::allocates(&field.ty));
    let branches = item.variants.iter().filter(|variant| !variant.fields.is_empty()).count();
    allocates || branches > 2
}

fn impls(cx: &Context) -> TokenStream {
    let Context { item, private, snapshot_type, inline, .. } = cx;
    let (snapshot_impls, items, rebuild) = if item.attrs.clone.is_some() {
        (TokenStream::new(), whole::items(cx), whole::rebuild(cx))
    } else {
        let parts = [shape::items, lanes::items, capture::items, blend::items, restore::items];
        (snapshot::impls(cx), parts.iter().map(|part| part(cx)).collect(), restore::rebuild(cx))
    };
    let krate = &item.krate;
    let identity = identity::items(cx);
    let rewind = cx.implement(
        quote!(#private::Rewind),
        &cx.bounds.rewind,
        quote! {
            type Snapshot = #snapshot_type;
            #krate::__entry_points!();
            #krate::__rebuilder_if_known!();
            #identity
            #items
        },
    );
    let lerp = cx.implement(
        quote!(#private::Lerp),
        &cx.bounds.rewind,
        quote!(#krate::__lerp_as_marked!();),
    );
    let rebuild = cx.implement(
        quote!(#private::Rebuild),
        &cx.bounds.rebuild,
        quote! {
            #inline
            fn rebuild(__rewind_snapshot: &<Self as #private::Rewind>::Snapshot) -> Self {
                #rebuild
            }
        },
    );
    let asserts = asserts::items(cx);
    let stated_heaps = heap::impls(cx);
    quote!(#snapshot_impls #stated_heaps #rewind #lerp #rebuild #asserts)
}

impl Context<'_> {
    fn implement(
        &self,
        name: TokenStream,
        clause: &Predicates,
        items: impl ToTokens,
    ) -> TokenStream {
        let self_type = &self.item.self_type;
        let params = declare(&self.item.generics.params);
        quote! {
            #[automatically_derived]
            impl #params #name for #self_type #clause { #items }
        }
    }

    /// What has the functions that take a field's live value.
    fn live(&self, field: &Field) -> TokenStream {
        let ty = &field.gate.ty;
        match &field.route {
            Route::Via(via) => {
                let via = tokens::pointing_at(via, field.span);
                let private = tokens::pointing_at(&self.private, field.span);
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
            _ => field.gate.ty.clone(),
        }
    }

    /// The `Rewind` type of the elements of a field that is a list.
    fn element(&self, field: &Field) -> TokenStream {
        let private = tokens::pointing_at(&self.private, field.span);
        let state = self.state(field);
        quote_spanned!(field.span=> <#state as #private::List>::Element)
    }

    /// What has the functions that take only a field's snapshot.
    fn stored(&self, field: &Field) -> TokenStream {
        let private = tokens::pointing_at(&self.private, field.span);
        let state = self.state(field);
        quote_spanned!(field.span=> <#state as #private::Rewind>)
    }

    /// A step, a period or a distance, as a constant `f64`.
    fn amount(&self, amount: &syn::Expr) -> TokenStream {
        if let Some(value) = syntax::literal(amount) {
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
        return item.gate.ty.clone();
    }
    let name = tokens::moved(&item.snapshot_name, span);
    let arguments = bounds.snapshot_params.iter().map(|param| match param {
        GenericParam::Lifetime(param) => &param.lifetime.ident,
        GenericParam::Type(param) => &param.ident,
        GenericParam::Const(param) => &param.ident,
    });
    if bounds.snapshot_params.is_empty() { quote!(#name) } else { quote!(#name<#(#arguments),*>) }
}
