//! From a value to its snapshot.

use super::access::{SELF, SNAPSHOT, SNAPSHOT_MUT};
use super::{Context, heap};
use crate::model::Route;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, inline, .. } = cx;
    let exempt = quote!(#private::Restore::says_exempt(self));
    let capture = cx.for_variants(&[SELF], quote!(), |_, variant| {
        cx.new_snapshot(variant, |field| {
            let (live, value) = (cx.live(field), cx.place(SELF, field));
            match field.route {
                Route::ExemptFlag => exempt.clone(),
                _ => quote!(#live::__capture(#value, __rewind_capture)),
            }
        })
    });
    let replace =
        quote!(*__rewind_snapshot = <Self as #private::Rewind>::__capture(self, __rewind_capture););
    let in_place = cx.for_variants(&[SELF, SNAPSHOT_MUT], replace.clone(), |_, variant| {
        let fields = variant.recorded().map(|field| {
            let (live, value) = (cx.live(field), cx.place(SELF, field));
            let snapshot = cx.place(SNAPSHOT_MUT, field);
            match field.route {
                Route::ExemptFlag => quote!(*#snapshot = #exempt;),
                _ => quote!(#live::__recapture(#value, #snapshot, __rewind_capture);),
            }
        });
        fields.collect()
    });
    // With nothing to reuse, a plain store lets a list of them be captured a vector at a time.
    let is_plain = cx.item.is_fieldless_enum() && cx.item.changes_variant();
    let recapture = exemptable(cx, if is_plain { replace } else { in_place });
    let capture = exemptable(cx, capture);
    let heap_bytes = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        let parts = variant.restored().map(|field| {
            let (stored, snapshot) = (cx.stored(field), cx.place(SNAPSHOT, field));
            match heap::stated_by(cx, field) {
                Some(stated) => quote!(<Self as #stated>::__rewind_heap_bytes(#snapshot)),
                None => quote!(#stored::__heap_bytes(#snapshot, __rewind_counting)),
            }
        });
        quote!(0 #(+ #parts)*)
    });
    let krate = &cx.item.krate;
    quote! {
        #inline
        fn __capture(&self, __rewind_capture: &mut #private::Capture) -> #snapshot_type {
            #capture
        }

        #inline
        fn __recapture(
            &self,
            __rewind_snapshot: &mut #snapshot_type,
            __rewind_capture: &mut #private::Capture,
        ) {
            #recapture
        }

        #krate::__heap_of_parts!();

        #[inline]
        fn __heap_bytes(
            __rewind_snapshot: &#snapshot_type,
            __rewind_counting: #private::Counting,
        ) -> ::core::primitive::usize {
            #heap_bytes
        }
    }
}

/// Tells the capture that a restore may pass over this object, and so over what it shares.
fn exemptable(cx: &Context, body: TokenStream) -> TokenStream {
    if cx.item.attrs.exempt_if.is_none() {
        return body;
    }
    quote!(__rewind_capture.exemptable(|__rewind_capture| { #body }))
}
