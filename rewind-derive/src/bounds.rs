//! The parameters and where clauses of the generated items.
//!
//! `Rewind` is bounded on type parameters, not on field types: a bound on a field's type sends the
//! compiler round in circles when the type is recursive, and exposes it when it is private.

use crate::gate::Gate;
use crate::model::{Field, Item, Route};
use crate::{syntax, tokens};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Ident, Type, WherePredicate};

/// A where clause with no repeats.
#[derive(Clone, Default)]
pub struct Predicates(Vec<(String, TokenStream)>);

impl Predicates {
    fn add(&mut self, predicate: TokenStream) {
        let text = predicate.to_string();
        if self.0.iter().all(|(known, _)| *known != text) {
            self.0.push((text, predicate));
        }
    }

    fn iter(&self) -> impl Iterator<Item = &TokenStream> {
        self.0.iter().map(|(_, predicate)| predicate)
    }
}

impl ToTokens for Predicates {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if !self.0.is_empty() {
            let predicates = self.iter();
            tokens.extend(quote!(where #(#predicates,)*));
        }
    }
}

pub struct Bounds {
    /// For `Rewind` and `Lerp`.
    pub rewind: Predicates,
    pub rebuild: Predicates,
    /// For the snapshot's definition and its impls.
    pub snapshot: Predicates,
    /// The parameters that recorded fields use.
    pub snapshot_params: Vec<GenericParam>,
}

impl Bounds {
    pub fn new(item: &Item) -> Self {
        let declared = declared(item);
        let snapshot_params = snapshot_params(item, &declared);
        let mut rewind = Predicates::default();
        for (subject, bound) in &declared {
            rewind.add(quote!(#subject: #bound));
        }
        if item.attrs.clone.is_some() {
            whole_type(item, &mut rewind);
        } else if !item.generics.params.is_empty() {
            Inference::run(item, &mut rewind);
            for param in &snapshot_params {
                if let GenericParam::Type(syn::TypeParam { ident, .. }) = param {
                    rewind.add(quote!(#ident: 'static));
                }
            }
        }
        Self {
            snapshot: for_snapshot(item, &rewind, &snapshot_params),
            rebuild: for_rebuild(item, rewind.clone()),
            rewind,
            snapshot_params,
        }
    }
}

/// What the user wrote on the parameters, in the where clause and in `bound`, one bound at a time.
fn declared(item: &Item) -> Vec<(TokenStream, TokenStream)> {
    let mut all = Vec::new();
    let mut add = |subject: TokenStream, bounds: &mut dyn Iterator<Item = TokenStream>| {
        all.extend(bounds.map(|bound| (subject.clone(), bound)));
    };
    for param in item.generics.lifetimes() {
        add(param.lifetime.to_token_stream(), &mut param.bounds.iter().map(|it| quote!(#it)));
    }
    for param in item.generics.type_params() {
        add(param.ident.to_token_stream(), &mut param.bounds.iter().map(|it| quote!(#it)));
    }
    let clause = item.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    for predicate in clause.chain(item.attrs.bound.iter().flat_map(|given| &given.value)) {
        let spelt = |part: &dyn ToTokens| tokens::replace_self(&part, &item.self_type);
        match predicate {
            WherePredicate::Lifetime(it) => {
                add(spelt(&it.lifetime), &mut it.bounds.iter().map(|bound| spelt(bound)));
            }
            WherePredicate::Type(syn::PredicateType { lifetimes, bounded_ty, bounds, .. }) => {
                let subject = spelt(&quote!(#lifetimes #bounded_ty));
                add(subject, &mut bounds.iter().map(|bound| spelt(bound)));
            }
            _ => {}
        }
    }
    all
}

fn snapshot_params(item: &Item, declared: &[(TokenStream, TokenStream)]) -> Vec<GenericParam> {
    let mut used = TokenStream::new();
    for field in item.fields().filter(|field| !matches!(field.route, Route::Skipped)) {
        field.ty.to_tokens(&mut used);
        used.extend(quote!(;));
        if let Route::Via(via) = &field.route {
            used.extend(quote!(#via;));
        }
    }
    // `I::Item` needs the bound on `I` that declares `Item`, and so whatever that bound names.
    let text = used.to_string().replace(' ', "");
    for (subject, bound) in declared {
        if text.contains(&format!("{subject}::")) && bound.to_string().contains('=') {
            used.extend(quote!(#bound;));
        }
    }
    (item.generics.params.iter())
        .filter(|param| !matches!(param, GenericParam::Lifetime(_)))
        .filter(|param| tokens::mentions(&used, param))
        .cloned()
        .collect()
}

fn whole_type(item: &Item, predicates: &mut Predicates) {
    if !item.generics.params.is_empty() {
        predicates.add(quote!(Self: ::core::clone::Clone + 'static));
        if item.attrs.delta.is_some() {
            predicates.add(quote!(Self: ::core::cmp::PartialEq));
        }
        if item.attrs.serde.is_some() {
            let private = item.private();
            predicates.add(quote!(Self: #private::Serde));
        }
        let keys = item.variants.iter().filter_map(|variant| variant.key());
        for Field { ty, .. } in keys.filter(|key| item.is_generic(&key.ty)) {
            predicates.add(quote!(#ty: ::core::hash::Hash));
        }
    }
}

/// Those of the impl's predicates that are about the snapshot's parameters and no others.
fn for_snapshot(item: &Item, rewind: &Predicates, kept: &[GenericParam]) -> Predicates {
    let mut predicates = Predicates::default();
    for predicate in rewind.iter() {
        let count = |params: &mut dyn Iterator<Item = &GenericParam>| {
            params.filter(|param| tokens::mentions(predicate, param)).count()
        };
        let used = count(&mut kept.iter());
        if used > 0 && used == count(&mut item.generics.params.iter()) {
            predicates.add(predicate.clone());
        }
    }
    predicates
}

/// `Rebuild` holds only if every field can be made. The `for` keeps a bound that is false from
/// being an error until something needs it.
fn for_rebuild(item: &Item, mut predicates: Predicates) -> Predicates {
    if item.changes_variant() || item.attrs.clone.is_some() {
        return predicates;
    }
    let may_be_unsized = predicates.iter().any(|predicate| predicate.to_string().contains('?'));
    let last = item.fields().filter(|field| !matches!(field.route, Route::ExemptFlag)).last();
    if let Some(Field { ty, .. }) = last.filter(|_| may_be_unsized) {
        predicates.add(quote!(for<'__rewind> #ty: ::core::marker::Sized));
    }
    for bound in item.fields().flat_map(|field| rebuild_bounds(item, field)) {
        predicates.add(quote!(for<'__rewind> #bound));
    }
    predicates
}

fn rebuild_bounds(item: &Item, field: &Field) -> Vec<TokenStream> {
    let krate = &item.krate;
    let private = item.private();
    let Field { ty, gate: Gate { ty: checked, .. }, .. } = field;
    if field.start().is_some() || syntax::is_phantom(ty) {
        return Vec::new();
    }
    let foreign = field.attrs.clone.is_some() || field.attrs.with.is_some();
    match &field.route {
        Route::Skipped => vec![quote!(#ty: #private::Fresh)],
        // What is cloned can always be made again.
        Route::Via(_) if field.attrs.clone.is_some() && !item.is_generic(ty) => Vec::new(),
        Route::Via(via) if foreign || syntax::array(ty).is_none() => {
            let is_checked = !field.gate.definition.is_empty();
            let subject =
                if is_checked { quote!(#private::After<#checked, #via>) } else { via.clone() };
            vec![quote!(#subject: #private::RebuildVia<#checked>)]
        }
        Route::Direct | Route::Via(_) => {
            let bound = |part: &Type| {
                if item.is_generic(part) || syntax::starts_empty(part) {
                    quote!(#part: #krate::Rebuild)
                } else {
                    quote!(#krate::__unless_reported!(#part): #krate::Rebuild)
                }
            };
            rebuilt_parts(ty).into_iter().map(bound).collect()
        }
        Route::ExemptFlag | Route::Faulty => Vec::new(),
    }
}

/// The types that must be `Rebuild` for `ty` to be.
///
/// The `Rebuild` of std's wrappers asks that their contents be `Rewind`, which for a `Vec<Self>`
/// asks for the very impl that is being bounded. Looking through them breaks that circle.
fn rebuilt_parts(ty: &Type) -> Vec<&Type> {
    let holds_more = |ty: &Type| match syntax::bare(ty) {
        Type::Array(_) | Type::Tuple(_) => true,
        _ => syntax::named(ty).is_some_and(|(_, types)| !types.is_empty()),
    };
    match (syntax::bare(ty), syntax::named(ty)) {
        _ if syntax::is_primitive(ty) => Vec::new(),
        (Type::Array(array), _) => rebuilt_parts(&array.elem),
        (Type::Tuple(tuple), _) => tuple.elems.iter().flat_map(rebuilt_parts).collect(),
        (_, Some((name, types))) => match (&*name, &types[..]) {
            ("Box" | "Mutex" | "RefCell" | "RwLock", [inner]) if holds_more(inner) => {
                rebuilt_parts(inner)
            }
            ("Arc" | "Rc" | "Weak", [_]) | ("Result", [_, _]) => Vec::new(),
            _ => vec![ty],
        },
        _ => vec![ty],
    }
}

/// Works out what the fields need of the type's parameters.
struct Inference<'a> {
    item: &'a Item,
    predicates: &'a mut Predicates,
    /// Whether a restore may rebuild a value of this very type.
    rebuilds_itself: bool,
}

impl<'a> Inference<'a> {
    fn run(item: &'a Item, predicates: &'a mut Predicates) {
        let recursive = (item.fields())
            .any(|field| field.is_restored() && tokens::mentions_name(&field.ty, &item.name));
        let mut this =
            Self { item, predicates, rebuilds_itself: recursive || item.changes_variant() };
        item.fields().for_each(|field| this.field(field));
    }

    fn field(&mut self, field: &Field) {
        let Field { ty, attrs, .. } = field;
        let (krate, private) = (&self.item.krate, self.item.private());
        let needed = if attrs.period.is_some() {
            quote!(#private::Wraps)
        } else if attrs.max_jump.is_some() {
            quote!(#krate::Distance)
        } else if attrs.lerp.is_some() {
            quote!(#krate::Lerp)
        } else {
            quote!(#krate::Rewind)
        };
        let adapter = attrs.with.as_ref().map(|given| &given.value);
        if !self.item.is_generic(&quote!(#ty; #adapter)) {
            return;
        }
        // The user cannot name these traits, so `bound` does not replace them.
        if let (Route::Via(via), Some(_)) = (&field.route, adapter) {
            self.predicates.add(quote!(#via: #private::Via<#ty, State: #needed>));
        } else if self.item.attrs.bound.is_some() {
            return;
        } else if attrs.clone.is_some() {
            self.predicates.add(quote!(#ty: ::core::clone::Clone + 'static));
            if attrs.serde.is_some() {
                let private = self.item.private();
                self.predicates.add(quote!(#ty: #private::Serde));
            }
            let compared = attrs.delta.as_ref().map(|_| quote!(#ty: ::core::cmp::PartialEq));
            let hashed = attrs.key.as_ref().map(|_| quote!(#ty: ::core::hash::Hash));
            compared.into_iter().chain(hashed).for_each(|bound| self.predicates.add(bound));
            return;
        } else if field.is_restored() {
            return self.walk(ty, &needed, self.rebuilds_itself);
        }
        if self.rebuilds_itself {
            rebuild_bounds(self.item, field)
                .into_iter()
                .for_each(|bound| self.predicates.add(bound));
        }
    }

    /// Bounds each parameter in `ty`. One inside a collection may have to be rebuilt.
    fn walk(&mut self, ty: &Type, needed: &TokenStream, rebuilt: bool) {
        if !self.item.is_generic(ty) {
            return;
        }
        match syntax::bare(ty) {
            Type::Array(array) => self.walk(&array.elem, needed, rebuilt),
            Type::Reference(reference) => self.walk(&reference.elem, needed, rebuilt),
            Type::Slice(slice) => self.walk(&slice.elem, needed, true),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|ty| self.walk(ty, needed, rebuilt)),
            Type::Path(path) if path.qself.is_none() && !self.starts_with_parameter(&path.path) => {
                let Some((name, types)) = syntax::named(ty) else { return };
                if self.item.name == name || syntax::is_phantom(ty) {
                    return;
                }
                if self.has_own_bounds(&name, &types) {
                    self.require(ty, needed, rebuilt);
                } else {
                    let rebuilt = match &*name {
                        "Arc" | "Rc" | "Weak" => false,
                        "Box" | "Mutex" | "RefCell" | "RwLock" => rebuilt,
                        _ => true,
                    };
                    types.iter().for_each(|ty| self.walk(ty, needed, rebuilt));
                }
            }
            _ => self.require(ty, needed, rebuilt),
        }
    }

    fn starts_with_parameter(&self, path: &syn::Path) -> bool {
        let first: Option<&Ident> = path.segments.first().map(|segment| &segment.ident);
        self.item.generics.type_params().any(|param| Some(&param.ident) == first)
    }

    /// Whether a std type asks other things of a parameter than `Rewind`: of a map's key or
    /// hasher, for one.
    fn has_own_bounds(&self, name: &str, types: &[&Type]) -> bool {
        let values = match name {
            "HashMap" | "BTreeMap" => Some(1),
            "HashSet" | "BTreeSet" | "BinaryHeap" | "Cell" | "Cow" => None,
            _ => return false,
        };
        types
            .iter()
            .enumerate()
            .any(|(index, ty)| Some(index) != values && self.item.is_generic(ty))
            && !types.iter().any(|ty| tokens::mentions_name(ty, &self.item.name))
    }

    fn require(&mut self, ty: &Type, needed: &TokenStream, rebuilt: bool) {
        let krate = &self.item.krate;
        self.predicates.add(quote!(#ty: #needed));
        if rebuilt {
            self.predicates.add(quote!(#ty: #krate::Rebuild));
        }
        // A `derive` on the snapshot bounds the parameter, where its fields need this.
        for derived in self.item.attrs.snapshot_derives.iter().filter_map(std_trait) {
            self.predicates.add(quote!(<#ty as #krate::Rewind>::Snapshot: #derived));
        }
    }
}

/// The trait that one of std's derives implements.
fn std_trait(derive: &syn::Path) -> Option<TokenStream> {
    let name = &derive.segments.last()?.ident;
    let module = match &*name.to_string() {
        "Copy" => quote!(marker),
        "Debug" => quote!(fmt),
        "Default" => quote!(default),
        "Eq" | "Ord" | "PartialEq" | "PartialOrd" => quote!(cmp),
        "Hash" => quote!(hash),
        _ => return None,
    };
    Some(quote!(::core::#module::#name))
}
