//! From a snapshot back to a value: in place, or anew.

use super::Context;
use super::access::{SELF, SELF_MUT, SNAPSHOT, never_run};
use crate::model::{Field, Route};
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, .. } = cx;
    // `rebuild` has done what follows a restore already.
    let replace = quote!(return *self = <Self as #private::Rebuild>::rebuild(__rewind_snapshot););
    let mut fields = cx.for_variants(&[SELF_MUT, SNAPSHOT], replace.clone(), |_, variant| {
        variant.restored().map(|field| restore_field(cx, field)).collect()
    });
    // With nothing to keep, a plain store lets a list of them be restored a vector at a time.
    if cx.item.is_fieldless_enum() && cx.item.changes_variant() {
        fields = quote!(if const { !::core::mem::needs_drop::<Self>() } { #replace } #fields);
    }
    let restore = restore(cx, &fields);
    let shared = cx.for_variants(&[SELF, SNAPSHOT], quote!(), |_, variant| {
        let fields = variant.restored().map(|field| {
            let live = cx.live(field);
            let value = cx.place(SELF, field);
            let snapshot = cx.place(SNAPSHOT, field);
            quote!(#live::__restore_shared(#value, #snapshot, __rewind_restore);)
        });
        fields.collect()
    });
    let shared = unless_exempt(cx, &shared);
    // A probe cannot see lifetimes, so it could choose a `Default` that holds for only one.
    let skips_a_borrow = cx.item.fields().any(|field| {
        matches!(field.route, Route::Skipped)
            && cx.item.is_generic(&field.ty)
            && !cx.item.has_type_parameter(&field.ty)
    });
    let respawn = (cx.item.is_keyed() && !skips_a_borrow).then(|| respawn(cx));
    quote! {
        #restore

        #[inline]
        fn __restore_shared(
            &self,
            __rewind_snapshot: &#snapshot_type,
            __rewind_restore: #private::Restore<'_>,
        ) {
            #shared
        }

        #respawn
    }
}

/// `__restore`, given the statements that write the snapshot.
pub fn restore(cx: &Context, write: &TokenStream) -> TokenStream {
    let Context { private, snapshot_type, inline, .. } = cx;
    let hook = after_restore(cx, &quote!(self));
    let body = unless_exempt(cx, &quote!(#write #hook));
    quote! {
        #inline
        fn __restore(
            &mut self,
            __rewind_snapshot: &#snapshot_type,
            __rewind_restore: #private::Restore<'_>,
        ) {
            #body
        }
    }
}

fn unless_exempt(cx: &Context, write: &TokenStream) -> TokenStream {
    if cx.item.attrs.exempt_if.is_none() || cx.item.variants.is_empty() {
        return write.clone();
    }
    quote! {
        if __rewind_restore.writes::<Self>(self, __rewind_snapshot) {
            #write
            __rewind_restore.wrote::<Self>(self, __rewind_snapshot);
        }
    }
}

/// A type that is not known to be `Rebuild` is restored in place, with what can be started afresh.
fn respawn(cx: &Context) -> TokenStream {
    let Context { item, private, snapshot_type, .. } = cx;
    let skipped = item.fields().filter(|field| matches!(field.route, Route::Skipped));
    let resets: Vec<_> = (skipped.filter(|_| !item.is_enum && !item.packed))
        .map(|Field { ty, member, attrs, .. }| match attrs.default.as_ref().map(|it| &it.value) {
            Some(default) => quote!(self.#member = #default;),
            None => quote!(<__RewindProbe<#ty>>::reset(&mut self.#member);),
        })
        .collect();
    let in_place = (!resets.is_empty()).then(|| quote!(|| { #(#resets)* false }));
    quote! {
        #[inline]
        #[cold]
        fn __respawn(&mut self, __rewind_snapshot: &#snapshot_type) -> ::core::primitive::bool {
            use #private::probing::*;
            <__RewindProbe<Self>>::rebuild(self, __rewind_snapshot) #in_place
        }
    }
}

fn restore_field(cx: &Context, field: &Field) -> TokenStream {
    let member = &field.member;
    if cx.item.packed {
        let restored = restored(cx, field, &quote!(self.#member), &quote!(__rewind_restore));
        return quote!(self.#member = #restored;);
    }
    restore_into(cx, field, &cx.place(SELF_MUT, field), &quote!(__rewind_restore))
}

fn restore_into(
    cx: &Context,
    field: &Field,
    value: &TokenStream,
    restore: &TokenStream,
) -> TokenStream {
    let snapshot = cx.place(SNAPSHOT, field);
    if matches!(field.route, Route::Direct) {
        let ty = &field.gate.ty;
        return quote!(#restore.held::<#ty>(#value, #snapshot););
    }
    let live = cx.live(field);
    quote!(#live::__restore(#value, #snapshot, #restore);)
}

/// The value `start`, with a field's snapshot written over it.
fn restored(
    cx: &Context,
    field: &Field,
    start: &TokenStream,
    restore: &TokenStream,
) -> TokenStream {
    let restore = restore_into(cx, field, &quote!(&mut __rewind_field), restore);
    quote!({
        let mut __rewind_field = #start;
        #restore
        __rewind_field
    })
}

/// The body of `Rebuild::rebuild`.
pub fn rebuild(cx: &Context) -> TokenStream {
    let value = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        let path = cx.path(true, variant);
        let fields = variant.fields.iter().filter_map(|field| {
            let (member, value) = (&field.member, rebuild_field(cx, field)?);
            Some(quote!(#member: #value))
        });
        quote!(#path { #(#fields,)* })
    });
    finish_rebuild(cx, value)
}

fn rebuild_field(cx: &Context, field: &Field) -> Option<TokenStream> {
    let private = &cx.private;
    let ty = &field.gate.ty;
    let snapshot = cx.place(SNAPSHOT, field);
    Some(match (&field.route, field.start()) {
        (Route::ExemptFlag, _) => return None,
        (Route::Faulty, _) => never_run(),
        (Route::Skipped, Some(default)) => quote!(#default),
        (Route::Skipped, None) => quote!(<#ty as #private::Fresh>::fresh()),
        (Route::Direct, _) => quote!(<#ty as #private::Rebuild>::rebuild(#snapshot)),
        (Route::Via(_), Some(default)) => {
            restored(cx, field, &quote!(#default), &quote!(#private::Restore::EVERYTHING))
        }
        (Route::Via(via), None) => quote!(<#via as #private::RebuildVia<#ty>>::rebuild(#snapshot)),
    })
}

pub fn finish_rebuild(cx: &Context, value: TokenStream) -> TokenStream {
    let private = &cx.private;
    let hook = after_restore(cx, &quote!(&mut __rewind_value));
    let note = (cx.item.attrs.exempt_if.is_some() && !cx.item.variants.is_empty()).then(
        || quote!(#private::Restore::new().wrote::<Self>(&__rewind_value, __rewind_snapshot);),
    );
    if hook.is_none() && note.is_none() {
        return value;
    }
    let mutable = hook.as_ref().map(|_| quote!(mut));
    quote!(let #mutable __rewind_value = #value; #hook #note __rewind_value)
}

fn after_restore(cx: &Context, value: &TokenStream) -> Option<TokenStream> {
    let hook =
        &cx.item.attrs.after_restore.as_ref().filter(|_| !cx.item.variants.is_empty())?.value;
    let private = &cx.private;
    Some(quote! {
        let __rewind_hook: fn(&mut Self) = #hook;
        if #private::Restore::runs_hooks() {
            __rewind_hook(#value);
        }
    })
}
