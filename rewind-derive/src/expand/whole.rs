//! A type marked `clone`, which is its own snapshot. It goes the way of a `clone` field.

use super::access::SNAPSHOT;
use super::lanes::offer_to_compare;
use super::{Context, heap, restore};
use crate::tokens;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { item, private, snapshot_type, .. } = cx;
    let route = item.clone_route(item.attrs.delta.is_some());
    let via = quote!(<#route as #private::Via<#snapshot_type>>);
    let restore =
        restore::restore(cx, &quote!(#via::__restore(self, __rewind_snapshot, __rewind_restore);));
    let offers = (!item.packed).then(|| cx.for_fields(&[SNAPSHOT], |it| offer_to_compare(cx, it)));
    let mut shape = match &item.attrs.serde {
        Some(serde) => {
            let codec = quote!(<#snapshot_type as #private::Serde>::codec());
            let codec = tokens::pointing_at(&codec, tokens::generated_at(&serde.name));
            quote!(__rewind_schema.through_serde::<Self>(#codec))
        }
        None => quote!(__rewind_schema.opaque::<Self>()),
    };
    let heap_bytes = item.attrs.heap_bytes.as_ref().map(|given| {
        let call = heap::call(&given.value, snapshot_type);
        quote!(fn heap_bytes(__rewind_snapshot: &#snapshot_type) -> ::core::primitive::usize { #call })
    });
    if heap_bytes.is_none() {
        shape =
            quote!(let __rewind_shape = #shape; __rewind_schema.uncounted::<Self>(__rewind_shape));
    }
    quote! {
        #heap_bytes

        fn __shape(__rewind_schema: &mut #private::Schema, _: #private::Packing) -> #private::ShapeId {
            #shape
        }

        #[inline]
        fn __write(__rewind_snapshot: &#snapshot_type, __rewind_to: &mut #private::LaneWriter<'_>) {
            <#via::State as #private::Rewind>::__write(__rewind_snapshot, __rewind_to);
            #offers
        }

        #[inline]
        fn __capture(&self, __rewind_capture: &mut #private::Capture) -> #snapshot_type {
            #via::__capture(self, __rewind_capture)
        }

        #[inline]
        fn __recapture(
            &self,
            __rewind_snapshot: &mut #snapshot_type,
            __rewind_capture: &mut #private::Capture,
        ) {
            #via::__recapture(self, __rewind_snapshot, __rewind_capture);
        }

        #[inline]
        fn __blend(_: &mut #snapshot_type, _: &#snapshot_type, _: #private::Blend) {}

        #restore

        #[inline]
        fn __restore_shared(&self, _: &#snapshot_type, _: #private::Restore<'_>) {}
    }
}

pub fn rebuild(cx: &Context) -> TokenStream {
    let ty = &cx.snapshot_type;
    restore::finish_rebuild(cx, quote!(<#ty as ::core::clone::Clone>::clone(__rewind_snapshot)))
}
