//! Showing every recorded value with the path to it, for checksums and keys.

use super::Context;
use super::access::SNAPSHOT;
use crate::tokens;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub fn items(cx: &Context) -> TokenStream {
    let Context { private, snapshot_type, .. } = cx;
    let body = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        let name = variant.name.iter().map(tokens::unraw);
        let fields = variant.recorded().map(|field| {
            let (stored, label, snapshot) = (cx.stored(field), field.label(), cx.place(SNAPSHOT, field));
            let private = tokens::pointing_at(private, field.span);
quote_spanned!(field.span=> #private::inspect_field(__rewind_inspector, #label, #snapshot, #stored::__inspect);)
        });
        quote! {
            #(#private::Inspector::leaf(__rewind_inspector, #private::Leaf::Variant(#name));)*
            #(#fields)*
        }
    });
    quote! {
        #[inline]
        fn __inspect<__RewindInspector: #private::Inspector>(
            __rewind_snapshot: &#snapshot_type,
            __rewind_inspector: &mut __RewindInspector,
        ) {
            #body
        }
    }
}
