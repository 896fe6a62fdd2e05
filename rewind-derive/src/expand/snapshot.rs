//! The snapshot type and its own impls.

use super::access::{OTHER, SNAPSHOT, SNAPSHOT_MUT};
use super::{Context, declare, lanes};
use crate::model::{Field, Route, Style, Variant};
use crate::tokens;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

pub fn definition(cx: &Context) -> TokenStream {
    let Context { item, allow, .. } = cx;
    let (vis, name, clause) = (&item.vis, &item.snapshot_name, &cx.bounds.snapshot);
    let params = declare(&cx.bounds.snapshot_params);
    let body = if item.is_enum {
        let variants = item.variants.iter().map(|variant| {
            let (name, fields) = (&variant.name, fields(cx, variant));
            let non_exhaustive = variant.non_exhaustive.then(|| quote!(#[non_exhaustive]));
            quote!(#[doc = "The recorded variant."] #non_exhaustive #name #fields)
        });
        quote!(enum #name #params #clause { #(#variants,)* })
    } else {
        let fields = fields(cx, &item.variants[0]);
        match item.variants[0].style {
            Style::Named => quote!(struct #name #params #clause #fields),
            Style::Tuple | Style::Unit => quote!(struct #name #params #fields #clause;),
        }
    };
    let doc = format!(
        "The recorded part of a `{}`.",
        tokens::unraw(item.listed_trait.as_ref().unwrap_or(&item.name))
    );
    let non_exhaustive = item.non_exhaustive.then(|| quote!(#[non_exhaustive]));
    let derives = derives(cx);
    quote! {
        #[doc = #doc]
        #derives
        #non_exhaustive
        #allow
        #vis #body
    }
}

pub fn impls(cx: &Context) -> TokenStream {
    let Context { snapshot_type, bounds, .. } = cx;
    let params = declare(&bounds.snapshot_params);
    let clause = &bounds.snapshot;
    let variants =
        lanes::variants(cx).map(|it| quote!(impl #params #snapshot_type #clause { #it }));
    let traits = if cx.item.is_fieldless_enum() { comparisons(cx) } else { clone(cx) };
    quote!(#variants #traits)
}

fn fields(cx: &Context, variant: &Variant) -> TokenStream {
    let fields = variant.fields.iter().filter_map(|field| {
        let Field { vis, member, .. } = field;
        let name = (variant.style == Style::Named).then(|| quote!(#member:));
        let ty = tokens::with_static_lifetimes(&field_type(cx, field), &cx.item.generics);
        Some(match field.route {
            Route::Skipped if name.is_some() => return None,
            // It keeps the later fields at their positions.
            Route::Skipped => quote!(#[doc = "Not recorded."] #vis ()),
            Route::ExemptFlag => quote!(#[doc(hidden)] #name #ty),
            _ => quote!(#[doc = "The recorded field."] #vis #name #ty),
        })
    });
    match variant.style {
        Style::Named => quote!({ #(#fields,)* }),
        Style::Tuple => quote!((#(#fields,)*)),
        Style::Unit => quote!(),
    }
}

fn field_type(cx: &Context, field: &Field) -> TokenStream {
    if field.attrs.clone.is_some() || matches!(field.route, Route::Faulty) {
        // Not through its gate, as it may hold this very snapshot.
        return field.ty.to_token_stream();
    }
    let stored = cx.stored(field);
    quote_spanned!(field.span=> #stored::Snapshot)
}

/// The derives that the user asked for, less those that the snapshot has anyway.
fn derives(cx: &Context) -> Option<TokenStream> {
    let (built_in, mut derives): (&[_], _) = if cx.item.is_fieldless_enum() {
        let derives = vec![quote! {
            ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash
        }];
        (&["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"], derives)
    } else {
        (&["Clone"], Vec::new())
    };
    for path in &cx.item.attrs.snapshot_derives {
        if !path.segments.last().is_some_and(|last| built_in.iter().any(|it| last.ident == it)) {
            derives.push(quote!(#path));
        }
    }
    (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]))
}

/// std's derive would ask `Clone` of the parameters, and its `clone_from` would allocate.
fn clone(cx: &Context) -> TokenStream {
    let clone = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        cx.new_snapshot(variant, |field| {
            let place = cx.place(SNAPSHOT, field);
            let checked = field.attrs.clone.as_ref().map_or(quote!(_), |_| field.gate.ty.clone());
            quote_spanned!(field.span=> <#checked as ::core::clone::Clone>::clone(#place))
        })
    });
    let replace = quote!(*__rewind_snapshot = ::core::clone::Clone::clone(__rewind_other););
    let clone_from = cx.for_variants(&[SNAPSHOT_MUT, OTHER], replace, |_, variant| {
        let fields = variant.recorded().map(|field| {
            let (to, from) = (cx.place(SNAPSHOT_MUT, field), cx.place(OTHER, field));
            let stored = tokens::with_static_lifetimes(&cx.stored(field), &cx.item.generics);
            quote!(#stored::__copy(#to, #from);)
        });
        fields.collect()
    });
    let Context { snapshot_type, inline, .. } = cx;
    let clause = &cx.bounds.snapshot;
    let params = declare(&cx.bounds.snapshot_params);
    quote_spanned! {cx.tail=>
        #[automatically_derived]
        impl #params ::core::clone::Clone for #snapshot_type #clause {
            #inline
            fn clone(&self) -> Self {
                let __rewind_snapshot = self;
                #clone
            }

            #inline
            fn clone_from(&mut self, __rewind_other: &Self) {
                let __rewind_snapshot = self;
                #clone_from
            }
        }
    }
}

/// `snapshot.state == State::Idle`, and the other way round.
fn comparisons(cx: &Context) -> TokenStream {
    let Context { item, private, .. } = cx;
    let (snapshot, self_type, clause) = (&item.snapshot_name, &item.self_type, &cx.bounds.rewind);
    let params = declare(&item.generics.params);
    quote! {
        #[automatically_derived]
        impl #params ::core::cmp::PartialEq<#self_type> for #snapshot #clause {
            #[inline]
            fn eq(&self, __rewind_other: &#self_type) -> ::core::primitive::bool {
                *self == #private::Rewind::capture(__rewind_other)
            }
        }

        #[automatically_derived]
        impl #params ::core::cmp::PartialEq<#snapshot> for #self_type #clause {
            #[inline]
            fn eq(&self, __rewind_other: &#snapshot) -> ::core::primitive::bool {
                *__rewind_other == *self
            }
        }
    }
}
