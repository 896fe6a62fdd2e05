//! The snapshot as lanes: field after field. An enum has a lane for the variant, then the fields of
//! every variant, of which it passes over all but its own.

use super::access::{SNAPSHOT, SNAPSHOT_MUT};
use super::{Context, is_large};
use crate::model::{Field, Variant};
use crate::{syntax, tokens};
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, inline, .. } = cx;
    let lanes = match &cx.item.variants[..] {
        [only] => lanes(cx, only),
        _ if has_offsets(cx) => {
            quote!(#private::Lanes::of_variants(&<#snapshot_type>::__REWIND_VARIANTS))
        }
        all => {
            let count = all.len();
            quote!(#private::Lanes::of_variants(&[#private::Lanes::of_fields(&[]); #count]))
        }
    };
    let hooked = cx.item.attrs.after_restore.as_ref().map(|_| quote!(.hooked()));
    let own_lanes = own_lanes(cx);
    let write = write(cx);
    let read = read(cx);
    // A part would cost a debug build several calls for each tile of a map.
    let from_part =
        (!is_one_tag(cx)).then(|| quote!(let __rewind_from = &mut __rewind_from.part(#own_lanes);));
    let to_part =
        (!is_one_tag(cx)).then(|| quote!(let __rewind_to = &mut __rewind_to.part(#own_lanes);));
    // With no fields, there are no allocations to reuse.
    let reread = (!cx.item.is_fieldless_enum()).then(|| {
        let reread = reread(cx);
        quote! {
            #inline
            fn __reread(
                __rewind_snapshot: &mut #snapshot_type,
                __rewind_from: &mut #private::LaneReader<'_>,
            ) {
                #from_part
                #reread
            }
        }
    });
    quote! {
        const __LANES: #private::Lanes = #lanes #hooked;

        #inline
        fn __write(__rewind_snapshot: &#snapshot_type, __rewind_to: &mut #private::LaneWriter<'_>) {
            #to_part
            #write
        }

        #inline
        fn __read(__rewind_from: &mut #private::LaneReader<'_>) -> #snapshot_type {
            #from_part
            #read
        }

        #reread
    }
}

fn lanes(cx: &Context, variant: &Variant) -> TokenStream {
    let private = &cx.private;
    let fields = variant.recorded().map(|field| {
        let stored = cx.stored(field);
        let is_predicted = field.attrs.delta.is_some() || field.attrs.quantize.is_some();
        let predicted = is_predicted.then(|| quote!(.predicted()));
        quote!(#stored::__LANES #predicted)
    });
    quote!(#private::Lanes::of_fields(&[#(#fields),*]))
}

fn is_one_tag(cx: &Context) -> bool {
    cx.item.changes_variant() && cx.item.is_fieldless_enum()
}

fn has_offsets(cx: &Context) -> bool {
    cx.item.changes_variant() && !cx.item.is_fieldless_enum()
}

/// Tables on the snapshot of each variant's lanes, and of where they start.
pub fn variants(cx: &Context) -> Option<TokenStream> {
    has_offsets(cx).then(|| {
        let private = &cx.private;
        let count = cx.item.variants.len();
        let lanes = cx.item.variants.iter().map(|variant| lanes(cx, variant));
        let lanes = tokens::with_static_lifetimes(&quote!(#(#lanes),*), &cx.item.generics);
        quote! {
            const __REWIND_VARIANTS: [#private::Lanes; #count] = [#lanes];
            const __REWIND_OFFSETS: [::core::primitive::usize; #count] =
                #private::Lanes::offsets(&Self::__REWIND_VARIANTS);
        }
    })
}

fn offset(cx: &Context, index: usize) -> TokenStream {
    let snapshot = &cx.snapshot_type;
    quote!(const { <#snapshot>::__REWIND_OFFSETS[#index] })
}

fn own_lanes(cx: &Context) -> TokenStream {
    let private = &cx.private;
    quote!(<Self as #private::Rewind>::__LANES)
}

/// The writer or the reader to hand to a field. Once one has been lent to a function that is not
/// inlined, its position is no longer a constant, so in a large type such a field gets its own.
fn cursor(cx: &Context, field: &Field, own: TokenStream) -> TokenStream {
    if !is_large(cx.item) || syntax::is_primitive(&field.ty) || syntax::allocates(&field.ty) {
        return own;
    }
    let stored = cx.stored(field);
    quote!(&mut #own.part(#stored::__LANES))
}

/// Lets a set tell two members apart by a field that their `Eq` ignores, if that has its own.
pub fn offer_to_compare(cx: &Context, field: &Field) -> TokenStream {
    let private = &cx.private;
    let ty = &field.ty;
    let value = cx.place(SNAPSHOT, field);
    quote!({
        use #private::probing::*;
        <__RewindProbe<#ty>>::offer_to_compare(#value, __rewind_to);
    })
}

fn tag(index: usize) -> u32 {
    u32::try_from(index).expect("no enum has that many variants")
}

fn write(cx: &Context) -> TokenStream {
    let own_lanes = own_lanes(cx);
    if is_one_tag(cx) {
        return quote!(__rewind_to.word(*__rewind_snapshot as ::core::primitive::u32););
    }
    cx.for_variants(&[SNAPSHOT], quote!(), |index, variant| {
        let fields = variant.recorded().map(|field| {
            let stored = cx.stored(field);
            let snapshot = cx.place(SNAPSHOT, field);
            let to = cursor(cx, field, quote!(__rewind_to));
            let offer = field.attrs.clone.as_ref().map(|_| offer_to_compare(cx, field));
            quote!(#stored::__write(#snapshot, #to); #offer)
        });
        if !has_offsets(cx) {
            return fields.collect();
        }
        let tag = tag(index);
        let offset = offset(cx, index);
        quote!(__rewind_to.variant(#tag, #offset, #own_lanes); #(#fields)*)
    })
}

fn read(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let read_fields = |variant| {
        cx.new_snapshot(variant, |field| {
            let stored = cx.stored(field);
            let from = cursor(cx, field, quote!(__rewind_from));
            quote!(#stored::__read(#from))
        })
    };
    let variants = match &cx.item.variants[..] {
        [] => return quote!(#private::no_such_variant()),
        [only] => return read_fields(only),
        all => all,
    };
    let arms = variants.iter().enumerate().map(|(index, variant)| {
        // With no arm that panics, a list of a fieldless enum is read a vector at a time.
        let tag = tag(index);
        let pattern = if index + 1 == variants.len() { quote!(_) } else { quote!(#tag) };
        let read = read_fields(variant);
        if variant.recorded().next().is_none() {
            return quote!(#pattern => #read,);
        }
        let offset = offset(cx, index);
        quote!(#pattern => { __rewind_from.enter(#offset); #read })
    });
    let tag = if is_one_tag(cx) { quote!(word) } else { quote!(variant) };
    quote!(match __rewind_from.#tag() { #(#arms)* })
}

fn reread(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let reread_field = |field: &Field| {
        let stored = cx.stored(field);
        let snapshot = cx.place(SNAPSHOT_MUT, field);
        let from = cursor(cx, field, quote!(__rewind_from));
        quote!(#stored::__reread(#snapshot, #from);)
    };
    if !cx.item.changes_variant() {
        return cx.for_fields(&[SNAPSHOT_MUT], reread_field);
    }
    let with_fields = cx.item.variants.iter().enumerate().filter(|(_, it)| !it.fields.is_empty());
    let arms = with_fields.map(|(index, variant)| {
        let tag = tag(index);
        let pattern = cx.pattern(SNAPSHOT_MUT, variant);
        let offset = offset(cx, index);
        let fields = variant.recorded().map(reread_field);
        quote!((#tag, #pattern) => { __rewind_from.enter(#offset); #(#fields)* })
    });
    quote! {
        match (__rewind_from.variant(), &mut *__rewind_snapshot) {
            #(#arms)*
            _ => *__rewind_snapshot = <Self as #private::Rewind>::__read(__rewind_from),
        }
    }
}
