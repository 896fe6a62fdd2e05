//! Between two snapshots.

use super::Context;
use super::access::{OTHER, SNAPSHOT, SNAPSHOT_MUT};
use crate::attr::Period;
use crate::model::Field;
use crate::tokens;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn items(cx: &Context) -> TokenStream {
    let Context { krate, private, snapshot_type, .. } = cx;
    // Another key is another object.
    let same_object = cx.item.fields().any(|field| field.attrs.key.is_some()).then(|| {
        quote! {
            if <Self as #krate::Rewind>::__snapshot_key(__rewind_snapshot)
                != <Self as #krate::Rewind>::__snapshot_key(__rewind_other)
            {
                return;
            }
        }
    });
    let fields = cx.for_variants(&[SNAPSHOT_MUT, OTHER], quote!(), |_, variant| {
        let jumps = variant.restored().filter_map(|field| stop_at_jump(cx, field));
        jumps.chain(variant.restored().map(|field| blend_field(cx, field))).collect()
    });
    let interpolate = interpolate(cx);
    quote! {
        #interpolate

        #[inline]
        fn __blend(
            __rewind_snapshot: &mut #snapshot_type,
            __rewind_other: &#snapshot_type,
            __rewind_blend: #private::Blend,
        ) {
            #same_object
            let __rewind_blend = __rewind_blend.with_period(::core::option::Option::None);
            #fields
        }
    }
}

pub fn interpolate(cx: &Context) -> TokenStream {
    between(cx, &quote!(interpolate))
}

/// A derived type follows its own attributes, whether or not `lerp` is asked of it.
pub fn lerp_items(cx: &Context) -> TokenStream {
    let Context { krate, private, snapshot_type, .. } = cx;
    let lerp = between(cx, &quote!(lerp));
    quote! {
        #lerp

        #[inline]
        fn __lerp(
            __rewind_snapshot: &mut #snapshot_type,
            __rewind_other: &#snapshot_type,
            __rewind_blend: #private::Blend,
        ) {
            <Self as #krate::Rewind>::__blend(__rewind_snapshot, __rewind_other, __rewind_blend);
        }
    }
}

fn between(cx: &Context, name: &TokenStream) -> TokenStream {
    let (private, snapshot_type) = (tokens::pointing_at(&cx.private, cx.tail), &cx.snapshot_type);
    quote_spanned! {cx.tail=>
        #[inline]
        fn #name(
            __rewind_from: &#snapshot_type,
            __rewind_to: &#snapshot_type,
            __rewind_t: ::core::primitive::f32,
        ) -> #snapshot_type {
            #private::interpolate::<Self>(__rewind_from, __rewind_to, __rewind_t)
        }
    }
}

fn stop_at_jump(cx: &Context, field: &Field) -> Option<TokenStream> {
    let limit = cx.amount(&field.attrs.max_jump.as_ref()?.value);
    let (blend, state) = (with_period(cx, field), cx.state(field));
    let (from, to) = (cx.place(SNAPSHOT, field), cx.place(OTHER, field));
    Some(quote! {
        if #blend.jumps::<#state>(#from, #to, #limit) {
            return;
        }
    })
}

fn blend_field(cx: &Context, field: &Field) -> TokenStream {
    let (krate, state, blend) = (cx.krate, cx.state(field), with_period(cx, field));
    let (value, to) = (cx.place(SNAPSHOT_MUT, field), cx.place(OTHER, field));
    if field.attrs.lerp.is_some() {
        quote!(<#state as #krate::Lerp>::__lerp(#value, #to, #blend);)
    } else {
        quote!(<#state as #krate::Rewind>::__blend(#value, #to, #blend);)
    }
}

fn with_period(cx: &Context, field: &Field) -> TokenStream {
    let period = match field.attrs.period.as_ref().map(|given| &given.value) {
        None => return quote!(__rewind_blend),
        Some(Period::Radians) => quote!(::core::f64::consts::TAU),
        Some(Period::Degrees) => quote!(360.0),
        Some(Period::Wrap(period)) => cx.amount(period),
    };
    let (private, state) = (&cx.private, cx.state(field));
    quote!(#private::wrapping::<#state>(__rewind_blend, #period))
}
