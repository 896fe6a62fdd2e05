//! `key` and `exempt_if`. The type only reports them, and the library decides what follows.

use super::Context;
use super::access::{SELF, SNAPSHOT, Subject};
use crate::model::{Field, Route};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, .. } = cx;
    let is_keyed = cx.item.is_keyed();
    let is_exemptable = cx.item.attrs.exempt_if.is_some();
    let marks = quote!(const __MARKS: #private::Marks = #private::Marks::derived(#is_keyed, #is_exemptable););
    if !is_keyed && !is_exemptable || cx.item.variants.is_empty() {
        return marks;
    }
    let live_key = key(cx, SELF, |field, key| live_key(cx, field, key));
    let recorded_key = key(cx, SNAPSHOT, |field, key| recorded_key(cx, field, key));
    let is_exempt = is_exempt(cx);
    let was_exempt = was_exempt(cx);
    quote! {
        #marks

        #[inline]
        fn __identity(&self, __rewind_restore: #private::Restore<'_>) -> #private::Identity {
            #private::Identity { key: #live_key, exempt: #is_exempt }
        }

        #[inline]
        fn __recorded_identity(__rewind_snapshot: &#snapshot_type) -> #private::Identity {
            #private::Identity { key: #recorded_key, exempt: #was_exempt }
        }
    }
}

/// A variant with no key is identified by its name, so those of one kind match in order.
fn key(
    cx: &Context,
    subject: Subject,
    by_bits: impl Fn(&Field, &TokenStream) -> TokenStream,
) -> TokenStream {
    let private = &cx.private;
    if !cx.item.is_keyed() {
        return quote!(#private::Identity::NONE.key);
    }
    let keys = cx.item.variants.iter().filter_map(|variant| variant.key());
    let types: Vec<_> = keys.map(|key| key.ty.to_token_stream().to_string()).collect();
    let has_several_types = types.iter().any(|ty| *ty != types[0]);
    cx.for_variants(&[subject], quote!(), |_, variant| match variant.key() {
        Some(field) if field.attrs.clone.is_some() || cx.item.attrs.clone.is_some() => {
            let ty = &field.gate.ty;
            let key = cx.place(subject, field);
            quote!(#private::Fingerprint::of_hash::<#ty>(#key))
        }
        Some(field) => {
            let fingerprint = by_bits(field, &cx.place(subject, field));
            let state = cx.state(field);
            let among_types = has_several_types.then(|| quote!(.among_types::<#state>()));
            quote!(#fingerprint #among_types)
        }
        None => {
            let name = variant.name.as_ref().map(ToString::to_string);
            quote!(#private::Fingerprint::of_hash(&(#name, "has no key")))
        }
    })
}

fn live_key(cx: &Context, field: &Field, key: &TokenStream) -> TokenStream {
    let private = &cx.private;
    let borrows = cx.item.generics.lifetimes().next().is_some();
    if matches!(field.route, Route::Direct) && !borrows {
        let ty = &field.gate.ty;
        return quote!(#private::Fingerprint::of::<#ty>(#key));
    }
    let live = cx.live(field);
    recorded_key(cx, field, &quote!(&#live::__capture(#key, &mut #private::Capture::new())))
}

fn recorded_key(cx: &Context, field: &Field, snapshot: &TokenStream) -> TokenStream {
    let private = &cx.private;
    let state = cx.state(field);
    quote!(#private::Fingerprint::of_snapshot::<#state>(#snapshot))
}

fn is_exempt(cx: &Context) -> TokenStream {
    let Some(test) = cx.item.attrs.exempt_if.as_ref().map(|given| &given.value) else {
        return quote!(false);
    };
    quote!({
        let __rewind_test: fn(&Self) -> ::core::primitive::bool = #test;
        __rewind_restore.asks_exemption() && __rewind_test(self) && __rewind_restore.believes(self)
    })
}

fn was_exempt(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let says_exempt = quote!(#private::Restore::says_exempt::<Self>);
    if cx.item.attrs.exempt_if.is_none() {
        return quote!(false);
    } else if cx.item.attrs.clone.is_some() {
        return quote!(#says_exempt(__rewind_snapshot));
    }
    cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| match variant.exempt_flag() {
        Some(flag) => {
            let flag = cx.place(SNAPSHOT, flag);
            quote!(*#flag)
        }
        // With no fields there is nowhere to keep the answer, and the value is known anyway.
        None => {
            let path = cx.path(true, variant);
            quote!(#says_exempt(&::core::mem::ManuallyDrop::new(#path {})))
        }
    })
}
