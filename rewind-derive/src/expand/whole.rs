//! A type marked `clone`, which is its own snapshot. The trait's defaults store it as one value.

use super::{Context, blend, restore};
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let (guard, hook) = (restore::exempt_guard(cx), restore::after_restore(cx, &quote!(self)));
    let interpolate = blend::interpolate(cx);
    let write = cx.item.attrs.delta.as_ref().map(|_| {
        quote! {
            #[inline]
            fn __write<__RewindSink: #private::Sink>(
                __rewind_snapshot: &Self,
                __rewind_sink: &mut __RewindSink,
            ) {
                #private::write_if_changed::<Self, _>(__rewind_snapshot, __rewind_sink);
            }
        }
    });
    quote! {
        type Snapshot = Self;

        #[inline]
        fn capture(&self) -> Self {
            <Self as ::core::clone::Clone>::clone(self)
        }

        #[inline]
        fn __recapture(&self, __rewind_snapshot: &mut Self, _: &mut #private::Capture) {
            <Self as ::core::clone::Clone>::clone_from(__rewind_snapshot, self);
        }

        #[inline]
        fn restore(&mut self, __rewind_snapshot: &Self) {
            #guard
            <Self as ::core::clone::Clone>::clone_from(self, __rewind_snapshot);
            #hook
        }

        #interpolate

        #[inline]
        fn __blend(_: &mut Self, _: &Self, _: #private::Blend) {}

        #write
    }
}

pub fn rebuild(cx: &Context) -> TokenStream {
    restore::finish_rebuild(cx, quote!(<Self as ::core::clone::Clone>::clone(__rewind_snapshot)))
}
