//! The type's entry in a schema: a table of its fields.

use super::{Context, heap, notes};
use crate::model::{Field, Route, Variant};
use crate::tokens;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let body = if cx.item.is_enum {
        let variants = cx.item.variants.iter().map(|variant| {
            let name = variant.name.as_ref().map(tokens::unraw);
            let fields = fields(cx, variant);
            quote!((#name, #fields))
        });
        quote!(__rewind_schema.enumeration::<Self>(const { &[#(#variants),*] }))
    } else {
        let fields = fields(cx, &cx.item.variants[0]);
        quote!(__rewind_schema.structure::<Self>(const { #fields }))
    };
    let notes = notes::statements(cx);
    let body = if notes.is_empty() {
        body
    } else {
        quote!(let __rewind_shape = #body; #notes __rewind_shape)
    };
    quote! {
        fn __shape(__rewind_schema: &mut #private::Schema, _: #private::Packing) -> #private::ShapeId {
            #body
        }
    }
}

fn fields(cx: &Context, variant: &Variant) -> TokenStream {
    let private = &cx.private;
    let fields = variant.recorded().map(|field| {
        let label = if cx.item.listed_trait.is_some() { String::new() } else { field.label() };
        // An array's route knows its length, which its state does not.
        let is_array = matches!(field.route, Route::Via(_))
            && field.attrs.clone.is_none()
            && field.attrs.with.is_none();
        let stored = if is_array { cx.live(field) } else { cx.stored(field) };
        let packing = packing(cx, field);
        let shape = match heap::stated_by(cx, field) {
            Some(stated) => quote!(<Self as #stated>::__rewind_shape),
            None => quote!(#stored::__shape),
        };
        quote!(#private::FieldShape(#label, #shape, #packing))
    });
    quote!(&[#(#fields),*])
}

fn packing(cx: &Context, field: &Field) -> TokenStream {
    let private = &cx.private;
    match (&field.attrs.quantize, &field.attrs.delta) {
        (Some(step), _) => {
            let step = cx.amount(&step.value);
            quote!(#private::Packing::quantize(#step))
        }
        (None, Some(_)) => quote!(#private::Packing::DELTA),
        (None, None) => quote!(#private::Packing::PLAIN),
    }
}
