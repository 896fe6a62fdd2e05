//! `key` and `exempt_if`: what a list asks of each of its elements.

use super::Context;
use super::access::{SELF, SNAPSHOT, Subject};
use crate::model::{Field, Route};
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let (key, exempt) = (key(cx), exempt(cx));
    quote!(#key #exempt)
}

fn key(cx: &Context) -> Option<TokenStream> {
    cx.item.variants.iter().find_map(|variant| variant.key())?;
    let Context { private, snapshot_type, .. } = cx;
    let live = fingerprint(cx, SELF, |field, key| {
        let (ty, live) = (&field.ty, cx.live(field));
        if matches!(field.route, Route::Direct) {
            return quote!(#private::Fingerprint::of::<#ty>(#key));
        }
        let snapshot = quote!(&#live::__capture(#key, &mut #private::Capture::new()));
        of_snapshot(cx, field, &snapshot)
    });
    let stored = fingerprint(cx, SNAPSHOT, |field, key| of_snapshot(cx, field, key));
    Some(quote! {
        const __KEYED: ::core::primitive::bool = true;

        #[inline]
        fn __key(&self) -> #private::Fingerprint {
            #live
        }

        #[inline]
        fn __snapshot_key(__rewind_snapshot: &#snapshot_type) -> #private::Fingerprint {
            #stored
        }
    })
}

fn of_snapshot(cx: &Context, field: &Field, snapshot: &TokenStream) -> TokenStream {
    let (private, state) = (&cx.private, cx.state(field));
    quote!(#private::Fingerprint::of_snapshot::<#state>(#snapshot))
}

/// A variant with no key is identified by its name, so those of one kind match in order.
fn fingerprint(
    cx: &Context,
    subject: Subject,
    by_bits: impl Fn(&Field, &TokenStream) -> TokenStream,
) -> TokenStream {
    let private = &cx.private;
    cx.for_variants(&[subject], quote!(), |_, variant| match variant.key() {
        Some(field) if field.attrs.clone.is_some() || cx.item.attrs.clone.is_some() => {
            let (ty, key) = (&field.ty, cx.place(subject, field));
            quote!(#private::Fingerprint::of_hash::<#ty>(#key))
        }
        Some(field) => by_bits(field, &cx.place(subject, field)),
        None => {
            let name = variant.name.as_ref().map(ToString::to_string);
            quote!(#private::Fingerprint::of_hash(&(#name, "has no key")))
        }
    })
}

fn exempt(cx: &Context) -> Option<TokenStream> {
    let Context { krate, snapshot_type, .. } = cx;
    let test = &cx.item.attrs.exempt_if.as_ref()?.value;
    let is_exempt = quote!(<Self as #krate::Rewind>::__is_exempt);
    let was_exempt = if cx.item.attrs.clone.is_some() {
        quote!(#is_exempt(__rewind_snapshot))
    } else {
        cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| match variant.exempt_flag() {
            Some(flag) => {
                let flag = cx.place(SNAPSHOT, flag);
                quote!(*#flag)
            }
            // With no fields there is nowhere to keep the answer, and the value is known anyway.
            None => {
                let path = cx.path(true, variant);
                quote!(#is_exempt(&::core::mem::ManuallyDrop::new(#path {})))
            }
        })
    };
    Some(quote! {
        const __MAY_BE_EXEMPT: ::core::primitive::bool = true;

        #[inline]
        fn __is_exempt(&self) -> ::core::primitive::bool {
            let __rewind_test: fn(&Self) -> ::core::primitive::bool = #test;
            __rewind_test(self)
        }

        #[inline]
        fn __was_exempt(__rewind_snapshot: &#snapshot_type) -> ::core::primitive::bool {
            #was_exempt
        }
    })
}
