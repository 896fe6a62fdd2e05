//! From a snapshot back to a value: in place, or anew.

use super::Context;
use super::access::{SELF, SELF_MUT, SNAPSHOT, never_run};
use crate::model::{Field, Route};
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { krate, snapshot_type, .. } = cx;
    let (guard, hook) = (exempt_guard(cx), after_restore(cx, &quote!(self)));
    // `rebuild` has run the hook already.
    let leave = hook.as_ref().map(|_| quote!(return;));
    let replace = quote!(*self = <Self as #krate::Rebuild>::rebuild(__rewind_snapshot); #leave);
    let restore = cx.for_variants(&[SELF_MUT, SNAPSHOT], replace, |_, variant| {
        variant.restored().map(|field| restore_field(cx, field)).collect()
    });
    let shared = cx.for_variants(&[SELF, SNAPSHOT], quote!(), |_, variant| {
        let fields = variant.restored().map(|field| {
            let (live, value) = (cx.live(field), cx.place(SELF, field));
            let snapshot = cx.place(SNAPSHOT, field);
            quote!(#live::__restore_shared(#value, #snapshot);)
        });
        fields.collect()
    });
    quote! {
        #[inline]
        fn restore(&mut self, __rewind_snapshot: &#snapshot_type) {
            #guard
            #restore
            #hook
        }

        #[inline]
        fn __restore_shared(&self, __rewind_snapshot: &#snapshot_type) {
            #guard
            #shared
        }
    }
}

fn restore_field(cx: &Context, field: &Field) -> TokenStream {
    let (live, snapshot, member) = (cx.live(field), cx.place(SNAPSHOT, field), &field.member);
    if cx.item.packed {
        let restored = restored(cx, field, &quote!(self.#member));
        return quote!(self.#member = #restored;);
    }
    let value = cx.place(SELF_MUT, field);
    quote!(#live::restore(#value, #snapshot);)
}

/// The value `start`, with a field's snapshot written over it.
fn restored(cx: &Context, field: &Field, start: &TokenStream) -> TokenStream {
    let (live, snapshot) = (cx.live(field), cx.place(SNAPSHOT, field));
    quote!({
        let mut __rewind_field = #start;
        #live::restore(&mut __rewind_field, #snapshot);
        __rewind_field
    })
}

/// The body of `Rebuild::rebuild`.
pub fn rebuild(cx: &Context) -> TokenStream {
    let value = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        let path = cx.path(true, variant);
        let fields = variant.fields.iter().filter_map(|field| {
            let (member, value) = (&field.member, rebuild_field(cx, field)?);
            Some(quote!(#member: #value))
        });
        quote!(#path { #(#fields,)* })
    });
    finish_rebuild(cx, value)
}

fn rebuild_field(cx: &Context, field: &Field) -> Option<TokenStream> {
    let Context { krate, private, .. } = cx;
    let (ty, snapshot) = (&field.ty, cx.place(SNAPSHOT, field));
    let default = field.attrs.default.as_ref().map(|given| &given.value);
    Some(match (&field.route, default) {
        (Route::ExemptFlag, _) => return None,
        (Route::Faulty, _) => never_run(),
        (Route::Skipped, Some(default)) => quote!(#default),
        (Route::Skipped, None) => quote!(<#ty as #private::Fresh>::fresh()),
        (Route::Direct, _) => quote!(<#ty as #krate::Rebuild>::rebuild(#snapshot)),
        (Route::Via(_), Some(default)) => restored(cx, field, &quote!(#default)),
        (Route::Via(via), None) => quote!(<#via as #private::RebuildVia<#ty>>::rebuild(#snapshot)),
    })
}

pub fn finish_rebuild(cx: &Context, value: TokenStream) -> TokenStream {
    match after_restore(cx, &quote!(&mut __rewind_value)) {
        Some(hook) => quote!(let mut __rewind_value = #value; #hook __rewind_value),
        None => value,
    }
}

pub fn exempt_guard(cx: &Context) -> Option<TokenStream> {
    let krate = cx.krate;
    cx.item.attrs.exempt_if.as_ref().map(|_| {
        quote! {
            if <Self as #krate::Rewind>::__was_exempt(__rewind_snapshot)
                || <Self as #krate::Rewind>::__is_exempt(self)
            {
                return;
            }
        }
    })
}

pub fn after_restore(cx: &Context, value: &TokenStream) -> Option<TokenStream> {
    let hook =
        &cx.item.attrs.after_restore.as_ref().filter(|_| !cx.item.variants.is_empty())?.value;
    Some(quote! {
        let __rewind_hook: fn(&mut Self) = #hook;
        __rewind_hook(#value);
    })
}
