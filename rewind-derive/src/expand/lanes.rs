//! How the snapshot shows itself to storage: field after field. An enum has a word for the
//! variant, then the fields of every variant, of which it skips all but its own.

use super::Context;
use super::access::{SNAPSHOT, SNAPSHOT_MUT};
use crate::model::{Field, Variant};
use crate::tokens;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, .. } = cx;
    let count = match &cx.item.variants[..] {
        [] => quote!(0),
        [only] => lane_count(cx, only),
        all => {
            let payload = offset(cx, all.len());
            quote!(1 + #payload)
        }
    };
    let (describe, write, read, reread) = (describe(cx), write(cx), read(cx), reread(cx));
    quote! {
        const __LANES: ::core::primitive::usize = #count;

        fn __describe<__RewindLayout: #private::Layout>(
            __rewind_layout: &mut __RewindLayout,
            _: #private::Packing,
        ) {
            #describe
        }

        #[inline]
        fn __write<__RewindSink: #private::Sink>(
            __rewind_snapshot: &#snapshot_type,
            __rewind_sink: &mut __RewindSink,
        ) {
            #write
        }

        #[inline]
        fn __read<__RewindSource: #private::Source>(
            __rewind_source: &mut __RewindSource,
        ) -> #snapshot_type {
            #read
        }

        #[inline]
        fn __reread<__RewindSource: #private::Source>(
            __rewind_snapshot: &mut #snapshot_type,
            __rewind_source: &mut __RewindSource,
        ) {
            #reread
        }
    }
}

fn lane_count(cx: &Context, variant: &Variant) -> TokenStream {
    let (private, fields) = (&cx.private, variant.recorded().map(|field| cx.stored(field)));
    quote!(#private::sum([#(#fields::__LANES),*]))
}

fn has_offsets(cx: &Context) -> bool {
    cx.item.changes_variant() && !cx.item.is_fieldless_enum()
}

/// A table on the snapshot of where each variant's lanes start, and where the last one's end.
pub fn offsets(cx: &Context) -> Option<TokenStream> {
    has_offsets(cx).then(|| {
        let (private, length) = (&cx.private, cx.item.variants.len() + 1);
        let counts = cx.item.variants.iter().map(|variant| lane_count(cx, variant));
        let counts = tokens::with_static_lifetimes(&quote!(#(#counts),*), &cx.item.generics);
        quote! {
            const __REWIND_OFFSETS: [::core::primitive::usize; #length] =
                #private::running_totals([0, #counts]);
        }
    })
}

fn offset(cx: &Context, index: usize) -> TokenStream {
    let snapshot = &cx.snapshot_type;
    if has_offsets(cx) {
        quote!(const { <#snapshot>::__REWIND_OFFSETS[#index] })
    } else {
        quote!(0)
    }
}

/// The calls to `skip` that go before and after one variant's lanes.
fn skips(
    cx: &Context,
    index: usize,
    skip: impl Fn(TokenStream) -> TokenStream,
) -> [TokenStream; 2] {
    if !has_offsets(cx) {
        return Default::default();
    }
    let (end, total) = (offset(cx, index + 1), offset(cx, cx.item.variants.len()));
    [skip(offset(cx, index)), skip(quote!(#total - #end))]
}

fn source_skips(cx: &Context, index: usize) -> [TokenStream; 2] {
    let private = &cx.private;
    skips(cx, index, |lanes| quote!(#private::Source::skip(__rewind_source, #lanes);))
}

fn tag(index: usize) -> u32 {
    u32::try_from(index).expect("no enum has that many variants")
}

fn describe(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let tag = (cx.item.changes_variant())
        .then(|| quote!(#private::Layout::word(__rewind_layout, #private::Packing::PLAIN);));
    let variants = cx.item.variants.iter().map(|variant| {
        let fields = variant.recorded().map(|field| {
            let (stored, label, packing) = (cx.stored(field), field.label(), packing(cx, field));
            quote!(#private::describe_field(__rewind_layout, #label, #packing, #stored::__describe);)
        });
        match variant.name.as_ref().map(tokens::unraw) {
            Some(label) if variant.recorded().next().is_some() => {
                quote!(#private::Layout::field(__rewind_layout, #label, |__rewind_layout| { #(#fields)* });)
            }
            _ => fields.collect(),
        }
    });
    quote!(#tag #(#variants)*)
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

fn write(cx: &Context) -> TokenStream {
    let private = &cx.private;
    cx.for_variants(&[SNAPSHOT], quote!(), |index, variant| {
        let tag = cx.item.changes_variant().then(|| {
            let (tag, lanes) = (tag(index), offset(cx, cx.item.variants.len()));
            quote!(#private::Sink::variant(__rewind_sink, #tag, #lanes);)
        });
        let [before, after] =
            skips(cx, index, |lanes| quote!(#private::Sink::skip(__rewind_sink, #lanes);));
        let fields = variant.recorded().map(|field| {
            let (stored, snapshot) = (cx.stored(field), cx.place(SNAPSHOT, field));
            quote!(#stored::__write(#snapshot, __rewind_sink);)
        });
        quote!(#tag #before #(#fields)* #after)
    })
}

fn read(cx: &Context) -> TokenStream {
    let private = &cx.private;
    match &cx.item.variants[..] {
        [] => quote!(#private::no_such_variant()),
        [only] => read_variant(cx, 0, only),
        _ => read_tagged(cx, &quote!(#private::Source::word(__rewind_source))),
    }
}

fn read_tagged(cx: &Context, word: &TokenStream) -> TokenStream {
    let private = &cx.private;
    let arms = cx.item.variants.iter().enumerate().map(|(index, variant)| {
        let (tag, read) = (tag(index), read_variant(cx, index, variant));
        quote!(#tag => { #read })
    });
    quote!(match #word { #(#arms)* _ => #private::no_such_variant() })
}

fn read_variant(cx: &Context, index: usize, variant: &Variant) -> TokenStream {
    let snapshot = cx.new_snapshot(variant, |field| {
        let stored = cx.stored(field);
        quote!(#stored::__read(__rewind_source))
    });
    if !has_offsets(cx) {
        return snapshot;
    }
    let [before, after] = source_skips(cx, index);
    quote!(#before let __rewind_read = #snapshot; #after __rewind_read)
}

fn reread(cx: &Context) -> TokenStream {
    let Context { krate, private, .. } = cx;
    let reread_field = |field: &Field| {
        let (stored, snapshot) = (cx.stored(field), cx.place(SNAPSHOT_MUT, field));
        quote!(#stored::__reread(#snapshot, __rewind_source);)
    };
    if !cx.item.changes_variant() {
        return cx.for_fields(&[SNAPSHOT_MUT], reread_field);
    } else if !has_offsets(cx) {
        return quote!(*__rewind_snapshot = <Self as #krate::Rewind>::__read(__rewind_source););
    }
    let with_fields = cx.item.variants.iter().enumerate().filter(|(_, it)| !it.fields.is_empty());
    let arms = with_fields.map(|(index, variant)| {
        let (tag, pattern) = (tag(index), cx.pattern(SNAPSHOT_MUT, variant));
        let ([before, after], fields) =
            (source_skips(cx, index), variant.recorded().map(reread_field));
        quote!((#tag, #pattern) => { #before #(#fields)* #after })
    });
    let read = read_tagged(cx, &quote!(__rewind_tag));
    quote! {
        match (#private::Source::word(__rewind_source), &mut *__rewind_snapshot) {
            #(#arms)*
            (__rewind_tag, _) => *__rewind_snapshot = #read,
        }
    }
}
