//! Between two snapshots.

use super::Context;
use super::access::{OTHER, SNAPSHOT, SNAPSHOT_MUT};
use crate::attr::Period;
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, inline, .. } = cx;
    let same_object = (cx.item.is_keyed() || cx.item.attrs.exempt_if.is_some()).then(|| {
        quote!(if !#private::Identity::blends::<Self>(__rewind_snapshot, __rewind_other) { return; })
    });
    let fields = cx.for_variants(&[SNAPSHOT_MUT, OTHER], quote!(), |_, variant| {
        let jumps = variant.restored().filter_map(|field| stop_at_jump(cx, field));
        jumps.chain(variant.restored().map(|field| blend_field(cx, field))).collect()
    });
    quote! {
        #inline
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
    let private = &cx.private;
    let state = cx.state(field);
    let blend = with_period(cx, field);
    let (value, to) = (cx.place(SNAPSHOT_MUT, field), cx.place(OTHER, field));
    let function = |ty: &TokenStream| match field.attrs.lerp {
        Some(_) => quote!(<#ty as #private::Lerp>::__lerp),
        None => quote!(<#ty as #private::Rewind>::__blend),
    };
    if field.attrs.follow.is_some() {
        let element = cx.element(field);
        let function = function(&element);
        quote!(#private::follow::<#element>(&mut (#value)[..], &(#to)[..], #blend, #function);)
    } else {
        let function = function(&state);
        quote!(#function(#value, #to, #blend);)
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
