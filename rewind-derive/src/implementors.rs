//! `#[implementors(...)]` on a trait: an enum of the listed types, through which its boxes are
//! recorded. The library's `Listing` says how.

use crate::model::Item;
use crate::{errors::Errors, expand, syntax, tokens};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Ident, ItemTrait, Token, TraitItem, Type, parse_quote};
use syn::{DeriveInput, punctuated::Punctuated};

const USAGE: &str = "write `#[rewind::implementors(Bat, Slime)]` on a trait";

/// `Type` or `Name = Type`, after any `#[rewind(alias = "...")]`.
struct Listed {
    attrs: Vec<Attribute>,
    name: Ident,
    ty: Type,
}

impl Parse for Listed {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let given = if input.peek2(Token![=]) { Some(input.parse::<Ident>()?) } else { None };
        input.parse::<Option<Token![=]>>()?;
        let ty: Type = input.parse()?;
        let own = match syntax::bare(&ty) {
            Type::Path(path) => path.path.segments.last().map(|last| last.ident.clone()),
            _ => None,
        };
        let message = "this type has no name for its variant: write `Name = ` before it";
        let name = given.or(own).ok_or_else(|| syn::Error::new_spanned(&ty, message))?;
        Ok(Self { attrs, name, ty })
    }
}

pub fn implementors(list: TokenStream, input: TokenStream) -> TokenStream {
    let Ok(mut definition) = syn::parse2::<ItemTrait>(input.clone()) else {
        let error = syn::Error::new(proc_macro2::Span::call_site(), USAGE).into_compile_error();
        return quote!(#error #input);
    };
    let options: Vec<_> =
        definition.attrs.extract_if(.., |attr| attr.path().is_ident("rewind")).collect();
    let mut errors = Errors::default();
    let listed = read_list(list, &mut errors);
    let impls = has_one_object_type(&definition, &mut errors).then(|| {
        definition.supertraits.push(parse_quote!(::core::any::Any));
        definition.items.push(parse_quote! {
            #[doc(hidden)]
            fn __rewind_type_name(&self) -> &'static ::core::primitive::str {
                ::core::any::type_name::<Self>()
            }
        });
        impls(&definition, &options, &listed, &mut errors)
    });
    let errors = errors.to_compile_errors();
    quote!(#errors #definition #impls)
}

fn read_list(list: TokenStream, errors: &mut Errors) -> Vec<Listed> {
    let mut listed = Vec::<Listed>::new();
    match Punctuated::<Listed, Token![,]>::parse_terminated.parse2(list) {
        Err(error) => errors.push(error),
        Ok(all) if all.is_empty() => {
            errors.at(quote!(), format!("list the types that implement the trait: {USAGE}"));
        }
        Ok(all) => all.into_iter().for_each(|it| {
            if listed.iter().any(|earlier| earlier.name == it.name) {
                let cure = "remove one, or give it another name by writing `Other = ` before it";
                errors.at(&it.ty, format!("`{}` is listed twice: {cure}", it.name));
            } else {
                listed.push(it);
            }
        }),
    }
    listed
}

fn has_one_object_type(definition: &ItemTrait, errors: &mut Errors) -> bool {
    let parameter = definition.generics.params.first().map(|it| quote!(#it));
    let associated = definition.items.iter().find_map(|item| match item {
        TraitItem::Type(syn::TraitItemType { ident, .. }) => Some(quote!(#ident)),
        _ => None,
    });
    let Some(fault) = parameter.or(associated) else { return true };
    errors.at(
        fault,
        "a trait with parameters or associated types has many kinds of object: list the types on a \
         subtrait that has none, as in `trait Enemy: Actor<World> {}`",
    );
    false
}

fn impls(
    definition: &ItemTrait,
    options: &[Attribute],
    listed: &[Listed],
    errors: &mut Errors,
) -> TokenStream {
    let ItemTrait { vis, ident, .. } = definition;
    let variants = listed.iter().map(|Listed { attrs, name, ty }| quote!(#(#attrs)* #name(#ty)));
    let name = format_ident!("__RewindListing{ident}", span = tokens::generated_at(ident));
    let mut listing: DeriveInput = parse_quote! {
        #(#options)*
        #vis enum #name { #(#variants,)* }
    };
    let item = Item::listing(&listing, ident, errors);
    // Only the snapshot is as visible as the trait.
    listing.vis = syn::Visibility::Inherited;
    listing.attrs.clear();
    if let syn::Data::Enum(data) = &mut listing.data {
        for variant in &mut data.variants {
            variant.attrs.retain(|attr| !attr.path().is_ident("rewind"));
            variant.ident = tokens::generated(&variant.ident);
        }
    }
    let derived = expand::expand(&item);
    let downcasts = downcasts(&item);
    let boxes = boxes(&item, ident);
    quote!(#listing #derived #downcasts #boxes)
}

/// The variants, and their types as the gates name them.
fn variants(item: &Item) -> (Vec<&Ident>, Vec<&TokenStream>) {
    let names = item.variants.iter().filter_map(|variant| variant.name.as_ref());
    (names.collect(), item.fields().map(|field| &field.gate.ty).collect())
}

fn downcasts(item: &Item) -> TokenStream {
    let Item { name, snapshot_name: snapshot, .. } = item;
    let private = item.private();
    let (names, types) = variants(item);
    let numbers: Vec<usize> = (0..names.len()).collect();
    let any = quote!(dyn ::core::any::Any);
    let option = quote!(::core::option::Option);
    let recorded = quote!(#private::Rewind);
    let allow = item.allow();
    quote! {
        #allow
        #[automatically_derived]
        impl #private::Listing for #name {
            fn capture_object(
                __rewind_object: &#any,
                __rewind_capture: &mut #private::Capture,
            ) -> #option<#snapshot> {
                #(if let #option::Some(__rewind_value) = __rewind_object.downcast_ref::<#types>() {
                    let __rewind_part = <#types as #recorded>::__capture(__rewind_value, __rewind_capture);
                    return #option::Some(#snapshot::#names(__rewind_part));
                })*
                #option::None
            }

            fn recapture_object(
                __rewind_object: &#any,
                __rewind_snapshot: &mut #snapshot,
                __rewind_capture: &mut #private::Capture,
            ) -> #option<()> {
                match *__rewind_snapshot {
                    #(#snapshot::#names(ref mut __rewind_part) => {
                        __rewind_object.downcast_ref::<#types>().map(|__rewind_value| {
                            <#types as #recorded>::__recapture(__rewind_value, __rewind_part, __rewind_capture)
                        })
                    })*
                }
            }

            fn restore_object(
                __rewind_object: &mut #any,
                __rewind_snapshot: &#snapshot,
                __rewind_restore: #private::Restore<'_>,
            ) -> #option<()> {
                match *__rewind_snapshot {
                    #(#snapshot::#names(ref __rewind_part) => {
                        __rewind_object.downcast_mut::<#types>().map(|__rewind_value| {
                            __rewind_restore.held::<#types>(__rewind_value, __rewind_part)
                        })
                    })*
                }
            }

            fn restore_shared_object(
                __rewind_object: &#any,
                __rewind_snapshot: &#snapshot,
                __rewind_restore: #private::Restore<'_>,
            ) -> #option<()> {
                match *__rewind_snapshot {
                    #(#snapshot::#names(ref __rewind_part) => {
                        __rewind_object.downcast_ref::<#types>().map(|__rewind_value| {
                            <#types as #recorded>::__restore_shared(__rewind_value, __rewind_part, __rewind_restore)
                        })
                    })*
                }
            }

            fn identity(
                __rewind_object: &#any,
                __rewind_restore: #private::Restore<'_>,
            ) -> #option<#private::Identity> {
                #(if let #option::Some(__rewind_value) = __rewind_object.downcast_ref::<#types>() {
                    let __rewind_own = <#types as #recorded>::__identity(__rewind_value, __rewind_restore);
                    return #option::Some(__rewind_own.of_listed_type(#numbers));
                })*
                #option::None
            }

            fn recorded_identity(__rewind_snapshot: &#snapshot) -> #private::Identity {
                match *__rewind_snapshot {
                    #(#snapshot::#names(ref __rewind_part) => {
                        <#types as #recorded>::__recorded_identity(__rewind_part).of_listed_type(#numbers)
                    })*
                }
            }
        }
    }
}

/// `dyn Trait + Send` is another type, which can be rebuilt only if each listed one is `Send`. The
/// `for` keeps a bound that is false from being an error.
fn boxes(item: &Item, trait_name: &Ident) -> TokenStream {
    let Item { krate, name, snapshot_name, .. } = item;
    let (names, types) = variants(item);
    let send = quote!(+ ::core::marker::Send);
    let forms = [quote!(), send.clone(), quote!(#send + ::core::marker::Sync)];
    let impls = forms.iter().map(|auto_traits| {
        let bounded = item.fields().filter(|_| !auto_traits.is_empty()).map(|field| &field.ty);
        quote! {
            #krate::__boxed_object!(
                dyn #trait_name #auto_traits, #trait_name, #name { #(#names: #types,)* }, #snapshot_name,
                [#(for<'__rewind> #bounded: #trait_name #auto_traits,)*]
            );
        }
    });
    impls.collect()
}
