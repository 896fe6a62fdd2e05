//! What is asked of each field's type, in one place, so that one that falls short is one error.
//!
//! The rest of the output names the type through an alias that holds the check. See `Checked` in the
//! library. A constant cannot use a type parameter, so of a type that has one, only the
//! parts that have none are checked.

use crate::model::{Field, Item, Route};
use crate::{syntax, tokens};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{GenericParam, Type};

#[derive(Default)]
pub struct Gate {
    /// How to name the type.
    pub ty: TokenStream,
    /// The alias, if there is anything to check.
    pub definition: TokenStream,
}

/// One of the library's `Requirement`s.
type Requirement = TokenStream;

/// The first that is unmet is reported, or one of its `parts` if that is unmet too.
struct Check {
    whole: Requirement,
    parts: Vec<Requirement>,
}

impl Gate {
    /// `number` tells it from the type's other fields.
    pub fn for_field(item: &Item, field: &Field, number: usize) -> Self {
        let name = format_ident!("__Rewind{}Field{number}", item.name, span = field.span);
        if matches!(field.route, Route::Direct) && item.has_type_parameter(&field.ty) {
            return Self::for_parts(item, &name, &field.ty);
        }
        Self::new(item, &name, field.ty.to_token_stream(), &field_checks(item, field))
    }

    /// Checks what an array, a tuple, a `Vec` or an `Option` holds.
    fn for_parts(item: &Item, name: &Ident, ty: &Type) -> Self {
        if !item.has_type_parameter(ty) {
            let check = is_rewind(item, ty, name.span());
            return Self::new(item, name, ty.to_token_stream(), check.as_slice());
        }
        let mut checked = ty.clone();
        let mut definition = TokenStream::new();
        for (index, part) in syntax::held_mut(&mut checked).into_iter().enumerate() {
            let name = format_ident!("{name}Part{index}", span = name.span());
            let gate = Self::for_parts(item, &name, part);
            definition.extend(gate.definition);
            *part = Type::Verbatim(gate.ty);
        }
        Self { ty: checked.to_token_stream(), definition }
    }

    /// For a type that is marked `clone` as a whole.
    pub fn for_whole(item: &Item) -> Self {
        let ty = &item.self_type;
        let mut checks = Vec::new();
        if item.attrs.clone.is_some() && item.generics.params.is_empty() {
            let needs = [("IsClone", true), ("IsPartialEq", item.attrs.delta.is_some())];
            checks = simple_checks(item, ty, item.name.span(), &needs);
        }
        let name = format_ident!("__Rewind{}Whole", item.name, span = item.name.span());
        Self::new(item, &name, ty.clone(), &checks)
    }

    fn new(item: &Item, name: &Ident, ty: TokenStream, checks: &[Check]) -> Self {
        let span = name.span();
        let private = tokens::pointing_at(&item.private(), span);
        let verdict = |it: &Requirement| quote_spanned!(span=> __RewindProbe::<#it>::VERDICT);
        let constant = match checks {
            [] => return Self { ty, definition: TokenStream::new() },
            [Check { whole, parts }] if parts.is_empty() => {
                quote_spanned!(span=> #private::Unmet::<#whole>::IF_SO.require())
            }
            [..] => {
                let mut verdicts = checks.iter().map(|Check { whole, parts }| {
                    let whole = verdict(whole);
                    // The last to be blamed prevails.
                    let parts = parts.iter().rev().map(verdict);
                    quote_spanned!(span=> #whole #(.blame(#parts))*)
                });
                let first = verdicts.next();
                quote_spanned! {span=>
                    use #private::probing::*;
                    #first #(.and(#verdicts))*.require()
                }
            }
        };
        let constant = tokens::with_static_lifetimes(&constant, &item.generics);
        let lifetimes: Vec<_> = (item.generics.lifetimes())
            .filter(|param| tokens::mentions(&ty, &GenericParam::Lifetime((*param).clone())))
            .map(|param| &param.lifetime)
            .collect();
        let lifetimes = (!lifetimes.is_empty()).then(|| quote!(<#(#lifetimes),*>));
        let allow = item.allow();
        Self {
            definition: quote!(#allow type #name #lifetimes = #private::Checked<#ty, { #constant }>;),
            ty: quote!(#name #lifetimes),
        }
    }
}

fn field_checks(item: &Item, field: &Field) -> Vec<Check> {
    let Field { ty, attrs, span, .. } = field;
    let adapter = attrs.with.as_ref().map(|given| &given.value);
    let is_checkable = match field.route {
        Route::Direct => !item.has_type_parameter(ty),
        Route::Via(_) => {
            !item.is_generic(&tokens::replace_self(&quote!(#ty; #adapter), &item.self_type))
        }
        Route::Skipped | Route::ExemptFlag | Route::Faulty => false,
    };
    let is_key = attrs.key.is_some();
    match &field.route {
        _ if !is_checkable => Vec::new(),
        _ if item.attrs.clone.is_some() => simple_checks(item, ty, *span, &[("IsHash", is_key)]),
        _ if attrs.clone.is_some() => {
            let compared = attrs.delta.is_some();
            let needs = [("IsClone", true), ("IsPartialEq", compared), ("IsHash", is_key)];
            simple_checks(item, ty, *span, &needs)
        }
        Route::Via(via) if adapter.is_some() => {
            let whole = requirement(item, "GoesVia", &quote!(#ty, #via), *span);
            vec![Check { whole, parts: Vec::new() }]
        }
        _ => {
            let needs = [("IsArray", attrs.heap.is_some()), ("IsList", attrs.follow.is_some())];
            let mut checks = simple_checks(item, ty, *span, &needs);
            checks.extend(is_rewind(item, ty, *span));
            checks.extend(attrs.lerp.as_ref().and_then(|_| is_lerp(item, ty, *span)));
            checks
        }
    }
}

fn simple_checks(
    item: &Item,
    ty: &impl ToTokens,
    span: Span,
    needs: &[(&str, bool)],
) -> Vec<Check> {
    let needed = needs.iter().filter(|(_, is_needed)| *is_needed);
    needed
        .map(|(name, _)| Check { whole: requirement(item, name, ty, span), parts: Vec::new() })
        .collect()
}

fn requirement(item: &Item, name: &str, arguments: &impl ToTokens, span: Span) -> Requirement {
    let private = tokens::pointing_at(&item.private(), span);
    let name = Ident::new(name, span);
    quote_spanned!(span=> #private::#name<#arguments>)
}

/// A `Vec<Sound>` lacks two impls, both for want of one derive, so it is the `Sound` that is named.
fn is_rewind(item: &Item, ty: &Type, span: Span) -> Option<Check> {
    let advised = |part: &Type| {
        let advice = match syntax::bare(part) {
            _ if syntax::values_of_foreign_collection(part).is_some() => "IsCollection",
            _ if tokens::mentions_name(part, &Ident::new("dyn", span)) => "IsObject",
            Type::Path(_) | Type::Macro(_) if syntax::is_maths(part) => "IsMaths",
            Type::Path(_) | Type::Macro(_) => "IsRecordable",
            _ => "IsPointer",
        };
        requirement(item, advice, part, span)
    };
    let is_known = |part: &Type| syntax::is_primitive(part) || syntax::is_named(part, "String");
    let parts = syntax::parts(ty);
    // Another generic type's impl may ask about the owner's snapshot, which would wait for this.
    let wraps_owner = |part: &&Type| {
        tokens::mentions_name(part, &item.name) && !syntax::is_named(part, &item.name.to_string())
    };
    if parts.iter().any(wraps_owner) {
        return None;
    }
    if let [only] = parts[..]
        && std::ptr::eq(only, ty)
    {
        let held = syntax::values_of_foreign_collection(ty).map_or_else(Vec::new, syntax::parts);
        let parts = held.into_iter().filter(|part| !is_known(part)).map(advised).collect();
        return (!is_known(ty)).then(|| Check { whole: advised(ty), parts });
    }
    // A list of numbers is common, and needs no check. A map of floats does.
    let whole = requirement(item, "IsRewind", ty, span);
    let key = syntax::key_of_map(ty).map(|(key, is_hashed)| {
        requirement(item, if is_hashed { "IsHashKey" } else { "IsOrderedKey" }, key, span)
    });
    let parts = parts.into_iter().filter(|part| !is_known(part)).map(advised).chain(key).collect();
    (!is_known(syntax::innermost(ty))).then_some(Check { whole, parts })
}

/// Only a type with several parts needs it. Any other is one error where it is blended.
fn is_lerp(item: &Item, ty: &Type, span: Span) -> Option<Check> {
    let is_lerp = |ty| requirement(item, "IsLerp", ty, span);
    let parts: Vec<_> = syntax::parts(ty).into_iter().map(is_lerp).collect();
    let is_tuple = matches!(syntax::bare(syntax::innermost(ty)), Type::Tuple(_));
    (is_tuple && parts.len() > 1).then(|| Check { whole: is_lerp(ty), parts })
}
