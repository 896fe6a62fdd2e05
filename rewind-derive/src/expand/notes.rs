//! What only files need to know: keys, aliases, defaults, and how to store what cannot be seen into.

use super::Context;
use crate::model::Field;
use crate::{syntax, tokens};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

/// Statements that tell `__rewind_schema` about `__rewind_shape`. Most types have none.
pub fn statements(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let mut all = TokenStream::new();
    for (number, variant) in cx.item.variants.iter().enumerate() {
        let note =
            |field, note| quote!(__rewind_schema.note(__rewind_shape, #number, #field, #note););
        for alias in &variant.aliases {
            all.extend(note(
                quote!(::core::option::Option::None),
                quote!(#private::Note::Alias(#alias)),
            ));
        }
        for (index, field) in variant.recorded().enumerate() {
            let index = quote!(::core::option::Option::Some(#index));
            all.extend(on_field(cx, field).into_iter().map(|it| note(index.clone(), it)));
            all.extend(timers(cx, field));
        }
    }
    all
}

fn on_field(cx: &Context, field: &Field) -> Vec<TokenStream> {
    let private = &cx.private;
    let Field { attrs, gate, span, .. } = field;
    let ty = &gate.ty;
    let mut notes: Vec<_> =
        attrs.aliases.iter().map(|it| &it.value).map(|it| quote!(Alias(#it))).collect();
    notes.extend(attrs.key.as_ref().map(|_| quote!(Key)));
    notes.extend(attrs.is_left_out().then(|| quote!(LeftOut)));
    if attrs.serde.is_some() {
        let private = tokens::pointing_at(private, *span);
        notes.push(quote_spanned!(*span=> Serde(<#ty as #private::Serde>::codec())));
    }
    if let Some(default) = attrs.default.as_ref().map(|given| &given.value) {
        let state = cx.state(field);
        let live = cx.live(field);
        notes.push(quote!(Default(#private::Fallback::of::<#state>(|| {
            let __rewind_value: #ty = #default;
            #live::__capture(&__rewind_value, &mut #private::Capture::new())
        }))));
    }
    notes.into_iter().map(|note| quote!(#private::Note::#note)).collect()
}

/// `Timers` asks nothing of its keys and data, so only code that names their types can tell whether
/// a file can hold them.
fn timers(cx: &Context, field: &Field) -> TokenStream {
    let private = &cx.private;
    let parts = syntax::parts(&field.ty).into_iter();
    let timers = parts.filter(|part| syntax::is_named(part, "Timers"));
    quote!(#({
        use #private::probing::*;
        <__RewindProbe<#timers>>::describe_timers(__rewind_schema);
    })*)
}
