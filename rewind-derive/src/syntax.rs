//! The little that the derive reads from how a type or an expression is written.

use proc_macro2::Span;
use syn::{Expr, GenericArgument, Ident, Lit, PathArguments, Type, UnOp};

/// Looks through parentheses, and through the invisible group around a macro's `$ty`.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

/// The last name in a path, and the types in its angle brackets.
pub fn named(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = bare(ty) else { return None };
    let last = path.path.segments.last()?;
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    Some((last.ident.to_string(), types))
}

pub fn is_phantom(ty: &Type) -> bool {
    is_named(ty, "PhantomData")
}

/// The array type and its element type, in `[T; N]` or `Box<[T; N]>`.
pub fn array(ty: &Type) -> Option<(&Type, &Type)> {
    let ty = match named(ty) {
        Some((name, types)) if name == "Box" && types.len() == 1 => types[0],
        _ => ty,
    };
    if let Type::Array(array) = bare(ty) { Some((ty, &array.elem)) } else { None }
}

/// What is left inside std's wrappers and collections of one kind of element.
pub fn innermost(ty: &Type) -> &Type {
    const HOLDERS: [&str; 5] = ["Box", "LinkedList", "Option", "Vec", "VecDeque"];
    match (bare(ty), named(ty)) {
        (Type::Array(array), _) => innermost(&array.elem),
        (Type::Slice(slice), _) => innermost(&slice.elem),
        (_, Some((name, types))) if HOLDERS.contains(&&*name) && types.len() == 1 => {
            innermost(types[0])
        }
        _ => ty,
    }
}

/// What `ty` holds, as deep as std's own types go. Any other type is one part.
pub fn parts(ty: &Type) -> Vec<&Type> {
    const HOLDERS: [&str; 17] = [
        "Arc",
        "BTreeMap",
        "BTreeSet",
        "Box",
        "Cell",
        "Cow",
        "HashMap",
        "HashSet",
        "LinkedList",
        "Mutex",
        "Option",
        "Rc",
        "RefCell",
        "Result",
        "RwLock",
        "Vec",
        "VecDeque",
    ];
    let held: Vec<&Type> = match (bare(ty), named(ty)) {
        (Type::Array(array), _) => vec![&array.elem],
        (Type::Slice(slice), _) => vec![&slice.elem],
        (Type::Tuple(tuple), _) => tuple.elems.iter().collect(),
        (Type::Reference(to), _) if to.mutability.is_some() => vec![&to.elem],
        (_, Some((name, mut types))) if !types.is_empty() && HOLDERS.contains(&&*name) => {
            // A hasher is not recorded.
            types.truncate(if name.ends_with("Map") || name == "Result" { 2 } else { 1 });
            types
        }
        _ => return vec![ty],
    };
    // These are recorded, or not, together with their pointer.
    let is_unsized = |ty: &&Type| matches!(bare(ty), Type::TraitObject(_)) || is_named(ty, "str");
    if held.iter().any(is_unsized) { vec![ty] } else { held.into_iter().flat_map(parts).collect() }
}

/// The types directly inside an array, a tuple, a `Vec` or an `Option`.
pub fn held_mut(ty: &mut Type) -> Vec<&mut Type> {
    let is_holder = is_named(ty, "Vec") || is_named(ty, "Option");
    match ty {
        Type::Array(array) => vec![&mut array.elem],
        Type::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Type::Path(path) if is_holder && path.path.segments.len() == 1 => {
            let PathArguments::AngleBracketed(held) = &mut path.path.segments[0].arguments else {
                return Vec::new();
            };
            match held.args.first_mut() {
                Some(GenericArgument::Type(element)) => vec![element],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// The key of a map or a set that `ty` is or wraps, and whether it is hashed.
pub fn key_of_map(ty: &Type) -> Option<(&Type, bool)> {
    let (name, types) = named(innermost(ty))?;
    let is_hashed = matches!(&*name, "HashMap" | "HashSet");
    (is_hashed || matches!(&*name, "BTreeMap" | "BTreeSet")).then_some((*types.first()?, is_hashed))
}

const COLLECTIONS: [&str; 8] =
    ["BTreeMap", "BTreeSet", "HashMap", "HashSet", "LinkedList", "String", "Vec", "VecDeque"];

/// Whether it is one of std's types that can start out empty, and so is always `Rebuild`.
pub fn starts_empty(ty: &Type) -> bool {
    COLLECTIONS.into_iter().chain(["Option"]).any(|name| is_named(ty, name))
}

/// Whether it plainly holds text or a collection.
pub fn allocates(ty: &Type) -> bool {
    let is_or_holds = |name| {
        crate::tokens::mentions_name(ty, &Ident::new(name, Span::call_site())) || is_named(ty, name)
    };
    COLLECTIONS.into_iter().any(is_or_holds)
}

/// What one of the collections that need a feature holds.
pub fn values_of_foreign_collection(ty: &Type) -> Option<&Type> {
    let (name, types) = named(ty)?;
    let position = match &*name {
        "IndexSet" | "SmallVec" => 0,
        "DenseSlotMap" | "IndexMap" | "SecondaryMap" | "SlotMap" | "SparseSecondaryMap" => 1,
        _ => return None,
    };
    types.get(position).copied()
}

/// Whether it goes by a name that maths crates use.
pub fn is_maths(ty: &Type) -> bool {
    const STEMS: [&str; 9] =
        ["Affine", "Isometry", "Mat", "Matrix", "Point", "Quat", "Quaternion", "Vec", "Vector"];
    named(ty).is_some_and(|(name, _)| {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == 'A');
        let is_kind = |kind: &str| kind == "Unit" || !kind.contains(char::is_lowercase);
        STEMS.iter().any(|it| {
            stem.strip_suffix(it).is_some_and(is_kind) && (stem != name || it.starts_with('Q'))
        })
    })
}

pub fn is_named(ty: &Type, wanted: &str) -> bool {
    named(ty).is_some_and(|(name, _)| name == wanted)
}

pub fn list_element(ty: &Type) -> Option<&Type> {
    let (name, types) = named(ty)?;
    (matches!(&*name, "LinkedList" | "Vec" | "VecDeque") && types.len() == 1).then(|| types[0])
}

/// Lets the derive leave out questions whose answer it knows, which saves compile time. If the name
/// is shadowed, the worst that can come of it is a compile error.
pub fn is_primitive(ty: &Type) -> bool {
    const NAMES: [&str; 16] = [
        "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
        "u32", "u64", "u128", "usize",
    ];
    named(ty).is_some_and(|(name, _)| NAMES.contains(&&*name))
}

/// Whether an array plainly fits the stack, as `[f32; 3]` does.
pub fn is_short_array(ty: &Type) -> bool {
    matches!(bare(ty), Type::Array(array)
        if is_primitive(&array.elem) && literal(&array.len).is_some_and(|length| length <= 256.0))
}

/// The value of a literal, and NaN for one that is no number.
pub fn literal(expr: &Expr) -> Option<f64> {
    match expr {
        Expr::Group(group) => literal(&group.expr),
        Expr::Paren(paren) => literal(&paren.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Some(-literal(&unary.expr)?),
        Expr::Lit(expr) => Some(match &expr.lit {
            Lit::Float(number) => number.base10_parse().unwrap_or(f64::NAN),
            Lit::Int(number) => number.base10_parse().unwrap_or(f64::NAN),
            _ => f64::NAN,
        }),
        _ => None,
    }
}
