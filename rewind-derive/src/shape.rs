//! The little that the derive reads from how a type or an expression is written.

use syn::{Expr, GenericArgument, Lit, PathArguments, Type, UnOp};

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
    named(ty).is_some_and(|(name, _)| name == "PhantomData")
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
