//! `heap_bytes = path` on a `clone` field or type.

use super::Context;
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

/// Calls the user's function on `__rewind_snapshot`, which is a `ty`.
pub fn call(function: &Expr, ty: &TokenStream) -> TokenStream {
    quote! {
        let __rewind_measure: fn(&#ty) -> ::core::primitive::usize = #function;
        __rewind_measure(__rewind_snapshot)
    }
}

/// The trait that holds a field's function. It is implemented for the owner, so that the function
/// can name `Self` and its parameters.
pub fn stated_by(cx: &Context, field: &Field) -> Option<TokenStream> {
    field.attrs.heap_bytes.as_ref()?;
    let private = &cx.private;
    let ty = &field.gate.ty;
    let number = cx.item.fields().position(|other| std::ptr::eq(other, field));
    Some(quote!(#private::StatedHeap<#ty, #number>))
}

pub fn impls(cx: &Context) -> TokenStream {
    let impls = cx.item.fields().filter_map(|field| {
        let ty = &field.gate.ty;
        let call = call(&field.attrs.heap_bytes.as_ref()?.value, ty);
        let function = quote! {
            fn __rewind_heap_bytes(__rewind_snapshot: &#ty) -> ::core::primitive::usize { #call }
        };
        Some(cx.implement(stated_by(cx, field)?, &cx.bounds.rewind, function))
    });
    impls.collect()
}
