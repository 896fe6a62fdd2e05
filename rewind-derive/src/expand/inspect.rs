//! Showing every recorded value with the path to it, for checksums and keys.

use super::Context;
use super::access::SNAPSHOT;
use crate::tokens;
use proc_macro2::TokenStream;
use quote::quote;

pub fn items(cx: &Context) -> TokenStream {
    let private = &cx.private;
    let body = cx.for_variants(&[SNAPSHOT], quote!(), |_, variant| {
        let name = variant.name.iter().map(tokens::unraw);
        let fields = variant.recorded().map(|field| {
            let (state, label, snapshot) =
                (cx.state(field), field.label(), cx.place(SNAPSHOT, field));
            quote!(#private::inspect_field::<#state, _>(__rewind_inspector, #label, #snapshot);)
        });
        quote! {
            #(#private::Inspector::leaf(__rewind_inspector, #private::Leaf::Variant(#name));)*
            #(#fields)*
        }
    });
    quote! {
        #[inline]
        fn __inspect<__RewindInspector: #private::Inspector>(
            __rewind_snapshot: &Self::Snapshot,
            __rewind_inspector: &mut __RewindInspector,
        ) {
            #body
        }
    }
}
