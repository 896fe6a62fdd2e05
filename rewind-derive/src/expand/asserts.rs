//! Mistakes that only the compiler can see, as constants that fail to evaluate.
//!
//! They are free-standing items so that `cargo check` finds them, used or not. That leaves out
//! whatever depends on a type parameter.

use super::Context;
use crate::model::{Field, Route};
use crate::{syntax, tokens};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

pub fn items(cx: &Context) -> TokenStream {
    let fields = cx.item.fields().filter(|_| cx.item.attrs.clone.is_none());
    fields
        .flat_map(|field| {
            [
                amounts(cx, field),
                step_applies(cx, field),
                key_has_bits(cx, field),
                exempt_has_key(cx, field),
                followed_has_no_key(cx, field),
            ]
        })
        .collect()
}

fn refuse(cx: &Context, at: &impl ToTokens, condition: &TokenStream, message: &str) -> TokenStream {
    if cx.item.is_generic(condition) {
        return quote!();
    }
    let span = tokens::generated_at(at);
    let panic = quote_spanned!(span=> ::core::panic!(#message));
    quote!(const _: () = if #condition { #panic };)
}

fn amounts(cx: &Context, field: &Field) -> TokenStream {
    let private = &cx.private;
    let constants = field.attrs.amounts().filter(|(_, amount)| syntax::literal(amount).is_none());
    let checks = constants.map(|(name, amount)| {
        let amount = tokens::replace_self(amount, &cx.item.self_type);
        let wrong = quote!(!#private::is_amount((#amount) as ::core::primitive::f64));
        refuse(cx, name, &wrong, &format!("`{name}` must be a number from 1e-30 to 1e30"))
    });
    checks.collect()
}

/// Reads a constant of `Probe`, which finds no fault with a type that it knows nothing of.
fn probe(cx: &Context, ty: &impl ToTokens, constant: &TokenStream) -> TokenStream {
    let private = &cx.private;
    quote!(({ use #private::probing::*; <__RewindProbe<#ty>>::#constant }))
}

/// What a field's options reach.
fn contents(cx: &Context, field: &Field) -> TokenStream {
    match field.attrs.with {
        Some(_) => cx.state(field),
        None => syntax::innermost(&field.ty).to_token_stream(),
    }
}

fn step_applies(cx: &Context, field: &Field) -> TokenStream {
    let Some(quantize) = &field.attrs.quantize else { return quote!() };
    let message = "`quantize` would do nothing here. It rounds floats, and a type that derives \
                   `Rewind` follows its own attributes: move it to the fields that hold the floats";
    let wrong = probe(cx, &contents(cx, field), &quote!(MARKS.ignores_step));
    refuse(cx, &quantize.name, &wrong, message)
}

fn key_has_bits(cx: &Context, field: &Field) -> TokenStream {
    let (Some(key), None) = (&field.attrs.key, &field.attrs.clone) else { return quote!() };
    let message = "this key holds a `clone` value or a hand-written impl, whose bits cannot be \
                   compared: write `#[rewind(key, clone)]` to identify it by its `Hash`";
    if syntax::is_primitive(&field.ty) {
        return quote!();
    }
    // A list does not know what it holds, so that is asked too.
    let [whole, held] =
        [cx.state(field), contents(cx, field)].map(|ty| probe(cx, &ty, &quote!(CAN_BE_KEY)));
    refuse(cx, &key.name, &quote!(!#whole || !#held), message)
}

/// A list checks this too, but only in a full build, and it cannot point at the field.
fn exempt_has_key(cx: &Context, field: &Field) -> TokenStream {
    let (Route::Direct, Some(element)) = (&field.route, syntax::list_element(&field.ty)) else {
        return quote!();
    };
    if syntax::is_primitive(element) {
        return quote!();
    }
    let can_be_listed = probe(cx, element, &quote!(MARKS.can_be_listed()));
    let wrong = quote!(!#can_be_listed);
    let message = "a type with `exempt_if` needs a key to be in a list: mark the field that \
                   identifies it `#[rewind(key)]`";
    refuse(cx, element, &wrong, message)
}

fn followed_has_no_key(cx: &Context, field: &Field) -> TokenStream {
    let Some(follow) = field.attrs.follow.as_ref().filter(|_| !cx.item.is_generic(&field.ty))
    else {
        return quote!();
    };
    let message = "these elements are known by their `key` or their address, which is surer: \
                   remove `follow`";
    refuse(cx, &follow.name, &probe(cx, &cx.element(field), &quote!(MARKS.keyed)), message)
}
