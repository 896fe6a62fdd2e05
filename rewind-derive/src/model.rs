//! The type as the rest of the derive sees it. A struct is one variant with no name.

use crate::attr::{self, FieldAttrs, ItemAttrs};
use crate::gate::Gate;
use crate::{check, errors::Errors, syntax, tokens};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Fields, GenericParam, Generics, Ident, Index, Member};
use syn::{LitStr, Type, Visibility};

pub struct Item {
    pub name: Ident,
    pub snapshot_name: Ident,
    pub vis: Visibility,
    pub generics: Generics,
    /// The name with its parameters.
    pub self_type: TokenStream,
    /// The same, checked if it is marked `clone`.
    pub gate: Gate,
    pub attrs: ItemAttrs,
    pub variants: Vec<Variant>,
    pub is_enum: bool,
    /// The trait, if this is the enum of the types that implement it.
    pub listed_trait: Option<Ident>,
    pub packed: bool,
    pub non_exhaustive: bool,
    /// The contents of each `allow` on the type or inside it.
    pub allowed_lints: Vec<TokenStream>,
    /// The path of the `rewind` crate.
    pub krate: TokenStream,
}

pub struct Variant {
    pub name: Option<Ident>,
    pub aliases: Vec<LitStr>,
    pub style: Style,
    pub fields: Vec<Field>,
    pub non_exhaustive: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Named,
    Tuple,
    Unit,
}

pub struct Field {
    pub member: Member,
    pub index: usize,
    pub vis: Visibility,
    /// As it was written. Generated code names it through `gate`.
    pub ty: Type,
    pub gate: Gate,
    pub attrs: FieldAttrs,
    pub route: Route,
    /// Where errors about the field's type should point.
    pub span: Span,
}

/// How a field gets into the snapshot.
pub enum Route {
    Skipped,
    /// Through its type's own `Rewind`.
    Direct,
    /// Through this implementor of `Via`.
    Via(TokenStream),
    /// Not a field of the user's: what `exempt_if` said at the time of the capture.
    ExemptFlag,
    /// Its options have a mistake. What the user meant is unknown, so nothing is asked of its type.
    Faulty,
}

impl Item {
    pub fn new(input: &DeriveInput, errors: &mut Errors) -> Self {
        Self::with_attrs(input, ItemAttrs::new(&input.attrs, errors), errors)
    }

    /// The enum that stands for the objects of a trait.
    pub fn listing(input: &DeriveInput, trait_name: &Ident, errors: &mut Errors) -> Self {
        let mut item = Self::with_attrs(input, ItemAttrs::on_trait(&input.attrs, errors), errors);
        if item.attrs.snapshot_name.is_none() {
            item.snapshot_name = format_ident!("{trait_name}Snapshot", span = item.name.span());
        }
        item.listed_trait = Some(trait_name.clone());
        item
    }

    fn with_attrs(input: &DeriveInput, attrs: ItemAttrs, errors: &mut Errors) -> Self {
        let name = tokens::generated(&input.ident);
        let (_, parameters, _) = input.generics.split_for_impl();
        let self_type = quote!(#name #parameters);
        let mut item = Self {
            snapshot_name: attrs
                .snapshot_name
                .as_ref()
                .filter(|given| given.value != name)
                .map_or_else(
                    || format_ident!("{}Snapshot", name, span = name.span()),
                    |given| tokens::generated(&given.value),
                ),
            name,
            vis: input.vis.clone(),
            generics: without_self(&input.generics, &self_type),
            self_type,
            gate: Gate::default(),
            variants: Vec::new(),
            is_enum: matches!(input.data, Data::Enum(_)),
            listed_trait: None,
            packed: attr::is_packed(&input.attrs),
            non_exhaustive: attr::is_non_exhaustive(&input.attrs),
            allowed_lints: attr::allowed_lints(&input.attrs).collect(),
            krate: (attrs.krate.as_ref())
                .map_or_else(|| quote!(::rewind), |given| given.value.to_token_stream()),
            attrs,
        };
        check::item(&item, &input.data, errors);
        match &input.data {
            Data::Struct(data) => item.add_variant(None, &[], &data.fields, errors),
            Data::Enum(data) => data.variants.iter().for_each(|variant| {
                item.add_variant(Some(&variant.ident), &variant.attrs, &variant.fields, errors);
            }),
            Data::Union(data) => {
                // Unless it is `clone` it has been refused, and one field is enough to write its stub.
                item.add_variant(None, &[], &Fields::Named(data.fields.clone()), errors);
                let fields = &mut item.variants[0].fields;
                fields.truncate(1);
                fields.iter_mut().for_each(|field| field.route = Route::Faulty);
            }
        }
        item.add_gates();
        item
    }

    fn add_gates(&mut self) {
        self.gate = Gate::for_whole(self);
        let gates: Vec<_> =
            self.fields().enumerate().map(|(n, field)| Gate::for_field(self, field, n)).collect();
        let fields = self.variants.iter_mut().flat_map(|variant| &mut variant.fields);
        fields.zip(gates).for_each(|(field, gate)| field.gate = gate);
    }

    fn add_variant(
        &mut self,
        name: Option<&Ident>,
        attrs: &[Attribute],
        fields: &Fields,
        errors: &mut Errors,
    ) {
        let aliases = attr::variant_aliases(attrs, errors);
        self.allowed_lints.extend(attr::allowed_lints(attrs));
        let mut variant = Variant {
            name: name.map(tokens::generated),
            aliases,
            style: match fields {
                Fields::Named(_) => Style::Named,
                Fields::Unnamed(_) => Style::Tuple,
                Fields::Unit => Style::Unit,
            },
            fields: fields.iter().enumerate().map(|(i, it)| self.field(i, it, errors)).collect(),
            non_exhaustive: attr::is_non_exhaustive(attrs),
        };
        check::one_key(&variant, errors);
        if self.attrs.exempt_if.is_some() && self.attrs.clone.is_none() && !fields.is_empty() {
            variant.fields.push(Field::exempt_flag(fields.len(), variant.style));
        }
        self.variants.push(variant);
    }

    fn field(&mut self, index: usize, field: &syn::Field, errors: &mut Errors) -> Field {
        self.allowed_lints.extend(attr::allowed_lints(&field.attrs));
        let earlier_errors = errors.count();
        let mut attrs = FieldAttrs::new(&field.attrs, errors);
        check::field(&attrs, &field.ty, &self.attrs, errors);
        let ty = syn::parse2(tokens::replace_self(&field.ty, &self.self_type))
            .unwrap_or_else(|_| field.ty.clone());
        let route = if errors.count() > earlier_errors {
            attrs = FieldAttrs { key: attrs.key, ..FieldAttrs::default() };
            Route::Faulty
        } else {
            self.route(&ty, &attrs)
        };
        Field {
            member: (field.ident.as_ref())
                .map_or_else(|| Index::from(index).into(), |name| tokens::generated(name).into()),
            index,
            vis: field.vis.clone(),
            span: tokens::generated_at(&ty),
            route,
            ty,
            gate: Gate::default(),
            attrs,
        }
    }

    fn route(&self, ty: &Type, attrs: &FieldAttrs) -> Route {
        let private = self.private();
        if attrs.skip.is_some() {
            Route::Skipped
        } else if attrs.clone.is_some() || self.attrs.clone.is_some() {
            Route::Via(self.clone_route(attrs.delta.is_some()))
        } else if let Some(adapter) = &attrs.with {
            let adapter = tokens::replace_self(&adapter.value, &self.self_type);
            Route::Via(quote!(#private::With<#adapter>))
        } else if attrs.heap.is_some() {
            let element = syntax::array(ty).and_then(|(_, element)| self.array_route(element));
            let element = element.unwrap_or_else(|| quote!(#private::Direct));
            Route::Via(quote!(#private::OnHeap<#element>))
        } else {
            self.array_route(ty).map_or(Route::Direct, Route::Via)
        }
    }

    pub fn clone_route(&self, compared: bool) -> TokenStream {
        let private = self.private();
        if compared { quote!(#private::CloneIfChanged) } else { quote!(#private::CloneAlways) }
    }

    /// Lets the compiler send an array to the heap if it is large. It can only measure a type that
    /// has no parameters.
    fn array_route(&self, ty: &Type) -> Option<TokenStream> {
        let (array, element) = syntax::array(ty)?;
        let private = self.private();
        (!self.is_generic(ty) && !syntax::is_short_array(array)).then(|| {
            let element = self.array_route(element).unwrap_or_else(|| quote!(#private::Direct));
            quote!(#private::BySize<{ #private::is_large::<#array>() }, #element>)
        })
    }

    pub fn private(&self) -> TokenStream {
        let krate = &self.krate;
        quote!(#krate::__private)
    }

    pub fn is_generic(&self, tokens: &impl ToTokens) -> bool {
        tokens::is_generic(tokens, &self.generics)
    }

    /// The same, for any parameter but a lifetime.
    pub fn has_type_parameter(&self, tokens: &impl ToTokens) -> bool {
        let params = self.generics.params.iter();
        params
            .filter(|it| !matches!(it, GenericParam::Lifetime(_)))
            .any(|it| tokens::mentions(tokens, it))
    }

    /// The `allow`s that go on each generated item.
    pub fn allow(&self) -> TokenStream {
        let lints = &self.allowed_lints;
        quote!(#(#[allow(#lints)])*)
    }

    pub fn is_keyed(&self) -> bool {
        self.variants.iter().any(|variant| variant.key().is_some())
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    /// Whether a restore may have to replace the value, and so needs to rebuild it.
    pub fn changes_variant(&self) -> bool {
        self.variants.len() > 1
    }

    pub fn is_fieldless_enum(&self) -> bool {
        self.is_enum && self.fields().next().is_none()
    }
}

impl Variant {
    /// The fields that the snapshot has a value for.
    pub fn recorded(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !matches!(field.route, Route::Skipped | Route::Faulty))
    }

    /// The fields that both the value and its snapshot have.
    pub fn restored(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_restored())
    }

    pub fn key(&self) -> Option<&Field> {
        self.restored().find(|field| field.attrs.key.is_some())
    }

    pub fn exempt_flag(&self) -> Option<&Field> {
        self.fields.last().filter(|field| matches!(field.route, Route::ExemptFlag))
    }
}

impl Field {
    fn exempt_flag(index: usize, style: Style) -> Self {
        Self {
            member: match style {
                Style::Named => Ident::new("__rewind_exempt", Span::call_site()).into(),
                _ => Index::from(index).into(),
            },
            index,
            vis: Visibility::Inherited,
            ty: syn::parse_quote!(::core::primitive::bool),
            gate: Gate::default(),
            attrs: FieldAttrs::default(),
            route: Route::ExemptFlag,
            span: Span::call_site(),
        }
    }

    /// The field's name for use in code, placed so that errors there point at its type.
    pub fn accessor(&self) -> Member {
        match &self.member {
            Member::Named(name) => tokens::moved(name, self.span).into(),
            Member::Unnamed(index) => Index { span: self.span, ..*index }.into(),
        }
    }

    /// The value that a rebuild starts from. On any other field, `default` is only for files.
    pub fn start(&self) -> Option<&syn::Expr> {
        let is_needed = self.attrs.skip.is_some() || self.attrs.with.is_some();
        self.attrs.default.as_ref().filter(|_| is_needed).map(|given| &given.value)
    }

    pub fn is_restored(&self) -> bool {
        matches!(self.route, Route::Direct | Route::Via(_))
    }

    /// The name in memory reports and in paths such as `enemies[3].velocity`.
    pub fn label(&self) -> String {
        match (&self.route, &self.member) {
            (Route::ExemptFlag, _) => "exempt_if".into(),
            (_, Member::Named(name)) => tokens::unraw(name),
            (_, Member::Unnamed(index)) => index.index.to_string(),
        }
    }
}

fn without_self(generics: &Generics, self_type: &TokenStream) -> Generics {
    let replaced = |part: &dyn ToTokens| tokens::replace_self(&part, self_type);
    let parse = || -> syn::Result<_> {
        let where_clause = syn::parse2(replaced(&generics.where_clause))?;
        Ok(Generics { where_clause, ..syn::parse2(replaced(generics))? })
    };
    parse().unwrap_or_else(|_| generics.clone())
}
