//! The rules that span several options. Each is one function.

use crate::attr::{FieldAttrs, Given, ItemAttrs};
use crate::errors::Errors;
use crate::model::{Item, Variant};
use crate::syntax;
use syn::{Data, Expr, Type};

pub fn item(item: &Item, data: &Data, errors: &mut Errors) {
    no_union(&item.attrs, data, errors);
    whole_type_options(&item.attrs, errors);
    heap_bytes_needs_clone(&item.attrs.heap_bytes, &item.attrs.clone, errors);
    distinct_snapshot_name(item, errors);
}

pub fn field(attrs: &FieldAttrs, ty: &Type, item: &ItemAttrs, errors: &mut Errors) {
    if item.clone.is_some() {
        return only_key_in_cloned_type(attrs, errors);
    }
    no_conflicts(attrs, errors);
    file_options(attrs, errors);
    heap_bytes_needs_clone(&attrs.heap_bytes, &attrs.clone, errors);
    follow_has_an_effect(attrs, ty, errors);
    amounts_in_range(attrs, errors);
}

fn no_union(attrs: &ItemAttrs, data: &Data, errors: &mut Errors) {
    if let (Data::Union(data), None) = (data, &attrs.clone) {
        errors.at(
            data.union_token,
            "a union does not say which of its fields to record: use an enum, or record it whole \
             with `#[rewind(clone)]` under the derive",
        );
    }
}

fn whole_type_options(attrs: &ItemAttrs, errors: &mut Errors) {
    if let (Some(delta), None) = (&attrs.delta, &attrs.clone) {
        errors.at(
            &delta.name,
            "`delta` on a type needs `clone`: write `clone, delta`, or move it to each field that \
             needs it",
        );
    }
    if let (Some(serde), None) = (&attrs.serde, &attrs.clone) {
        errors.at(&serde.name, SERDE_NEEDS_CLONE);
    }
    if let (Some(snapshot), Some(_)) = (&attrs.snapshot, &attrs.clone) {
        errors.at(snapshot, "a `clone` type is its own snapshot: remove `snapshot(...)`");
    }
}

fn distinct_snapshot_name(item: &Item, errors: &mut Errors) {
    if let Some(name) = item.attrs.snapshot_name.as_ref().filter(|name| name.value == item.name) {
        errors.at(&name.value, "the snapshot is a second type: give it another name");
    }
}

fn only_key_in_cloned_type(attrs: &FieldAttrs, errors: &mut Errors) {
    for name in attrs.names().filter(|name| *name != "key") {
        errors.at(
            name,
            format!(
                "`{name}` has no effect, as the whole type is recorded by `clone`: remove one of them"
            ),
        );
    }
}

/// An option, those that cannot go with it, and why.
const CONFLICTS: [(&str, &[&str], &str); 5] = [
    (
        "skip",
        &["lerp", "delta", "quantize", "clone", "with", "key", "heap", "alias", "serde", "follow"],
        "a skipped field is not recorded: remove one of them",
    ),
    (
        "clone",
        &["lerp", "quantize", "with", "heap", "follow"],
        "a `clone` field is recorded as it is: remove one of them; to reach inside a foreign type, \
         write `with = MyAdapter` in place of `clone`",
    ),
    ("with", &["heap"], "the adapter decides what is recorded: remove `heap`"),
    (
        "with",
        &["follow"],
        "the adapter decides what is recorded: move `follow` to a list in its `State`",
    ),
    (
        "key",
        &["lerp", "quantize", "follow"],
        "a key must come back exactly: remove one of them, or make another field the key",
    ),
];

fn no_conflicts(attrs: &FieldAttrs, errors: &mut Errors) {
    for name in attrs.names() {
        let conflict = CONFLICTS.iter().find(|(option, others, _)| {
            others.iter().any(|other| name == other) && attrs.names().any(|name| name == option)
        });
        if let Some((option, _, reason)) = conflict {
            errors.at(name, format!("`{name}` cannot go with `{option}`, because {reason}"));
        }
    }
}

fn file_options(attrs: &FieldAttrs, errors: &mut Errors) {
    if let (Some(serde), None, None) = (&attrs.serde, &attrs.clone, &attrs.skip) {
        errors.at(&serde.name, SERDE_NEEDS_CLONE);
    }
    if let (Some(default), Some(_), true) = (&attrs.default, &attrs.key, attrs.is_left_out()) {
        errors.at(
            &default.name,
            "`clone, default` leaves a field out of files, and a key must come back exactly: write \
             `serde` in place of `default`",
        );
    }
}

const SERDE_NEEDS_CLONE: &str =
    "`serde` is for what cannot be seen into: write `clone, serde`, or remove `serde`";

fn heap_bytes_needs_clone(given: &Option<Given<Expr>>, clone: &Option<Given>, errors: &mut Errors) {
    if let (Some(given), None) = (given, clone) {
        errors.at(
            &given.name,
            "only a `clone` value needs its heap stated: write `clone, heap_bytes = ...`, or remove \
             `heap_bytes`",
        );
    }
}

fn follow_has_an_effect(attrs: &FieldAttrs, ty: &Type, errors: &mut Errors) {
    let Some(follow) = &attrs.follow else { return };
    let element = syntax::innermost(ty);
    let is_bare = syntax::is_primitive(element) || syntax::is_maths(element);
    let is_recorded = attrs.skip.is_none() && attrs.clone.is_none();
    if let Some(max_jump) = &attrs.max_jump {
        errors.at(
            &max_jump.name,
            "on a list, `max_jump` compares elements by their places, which `follow` does not \
             trust: remove it, or move it to a field of the element",
        );
    } else if is_bare && is_recorded && attrs.lerp.is_none() && !std::ptr::eq(element, ty) {
        errors.at(&follow.name, "`follow` would have nothing to blend here: write `follow, lerp`");
    }
}

/// Amounts that are not literals are checked by the generated code.
fn amounts_in_range(attrs: &FieldAttrs, errors: &mut Errors) {
    for (name, amount) in attrs.amounts() {
        if syntax::literal(amount).is_some_and(|value| !(1e-30..=1e30).contains(&value)) {
            let cure = match &*name.to_string() {
                "quantize" => "write `quantize = 0.001`, or `delta` to keep the field exact",
                "wrap" => "write the period, as in `wrap = 800.0`",
                _ => "write the furthest it moves in a tick, as in `max_jump = 5.0`",
            };
            errors.at(amount, format!("`{name}` must be a number from 1e-30 to 1e30: {cure}"));
        }
    }
}

pub fn one_key(variant: &Variant, errors: &mut Errors) {
    let mut keys = variant.fields.iter().filter_map(|it| Some((it, it.attrs.key.as_ref()?)));
    let Some((first, _)) = keys.next() else { return };
    for (_, key) in keys {
        errors.at(
            &key.name,
            format!(
                "field `{}` is already the key: keep one `key`, or put both values in one tuple field",
                first.label()
            ),
        );
    }
}
