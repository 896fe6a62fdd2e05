//! Searching and rewriting the user's tokens. Working on tokens also reaches into macro calls.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, GenericParam, Generics, ext::IdentExt};

/// Whether `tokens` use `name` as the start of a path or, if `lifetime`, as a lifetime.
fn contains(tokens: TokenStream, name: &Ident, lifetime: bool) -> bool {
    let mut before = [' '; 2];
    tokens.into_iter().any(|token| {
        let punct = if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' };
        let found = match token {
            TokenTree::Group(group) => contains(group.stream(), name, lifetime),
            TokenTree::Ident(ident) => {
                before != [':'; 2] && (before[1] == '\'') == lifetime && ident == *name
            }
            _ => false,
        };
        before = [before[1], punct];
        found
    })
}

pub fn mentions_name(tokens: &impl ToTokens, name: &Ident) -> bool {
    contains(tokens.to_token_stream(), name, false)
}

pub fn mentions(tokens: &impl ToTokens, param: &GenericParam) -> bool {
    match param {
        GenericParam::Lifetime(param) => {
            contains(tokens.to_token_stream(), &param.lifetime.ident, true)
        }
        GenericParam::Type(param) => mentions_name(tokens, &param.ident),
        GenericParam::Const(param) => mentions_name(tokens, &param.ident),
    }
}

pub fn is_generic(tokens: &impl ToTokens, generics: &Generics) -> bool {
    generics.params.iter().any(|param| mentions(tokens, param))
}

/// Replaces each identifier for which `replace`, given the characters around it, has tokens.
fn rewrite(
    tokens: TokenStream,
    replace: &impl Fn(char, &Ident, char) -> Option<TokenStream>,
) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let punct = |index| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => punct.as_char(),
        _ => ' ',
    };
    let mut output = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        let replacement = match token {
            TokenTree::Group(old) => {
                let mut new = Group::new(old.delimiter(), rewrite(old.stream(), replace));
                new.set_span(old.span());
                if is_invisible_operation(old) {
                    new = Group::new(Delimiter::Parenthesis, new.stream());
                }
                Some(new.into_token_stream())
            }
            // One colon after a name starts its bounds; only two continue a path.
            TokenTree::Ident(ident) => {
                let after = if punct(index + 2) == ':' { punct(index + 1) } else { ' ' };
                replace(punct(index.wrapping_sub(1)), ident, after)
            }
            _ => None,
        };
        output.extend(replacement.unwrap_or_else(|| token.into_token_stream()));
    }
    output
}

/// The compiler ignores invisible groups in a derive's output, so `$width * 2` needs parentheses.
fn is_invisible_operation(group: &Group) -> bool {
    group.delimiter() == Delimiter::None
        && matches!(
            syn::parse2(group.stream()),
            Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_) | Expr::Range(_))
        )
}

/// The same tokens, safe to write out again if they came from a macro.
pub fn with_visible_groups(tokens: &TokenStream) -> TokenStream {
    rewrite(tokens.clone(), &|_, _, _| None)
}

/// Spells out `Self`, which would mean something else in the snapshot's definition.
pub fn replace_self(tokens: &impl ToTokens, self_type: &TokenStream) -> TokenStream {
    rewrite(tokens.to_token_stream(), &|_, ident, after| {
        (ident == "Self")
            .then(|| if after == ':' { quote!(<#self_type>) } else { self_type.clone() })
    })
}

/// A snapshot borrows nothing, so it names its fields' types with `'static` for each lifetime.
pub fn with_static_lifetimes(tokens: &impl ToTokens, generics: &Generics) -> TokenStream {
    if generics.lifetimes().next().is_none() {
        return tokens.to_token_stream();
    }
    rewrite(tokens.to_token_stream(), &|before, ident, _| {
        (before == '\'' && generics.lifetimes().any(|param| param.lifetime.ident == *ident))
            .then(|| Ident::new("static", ident.span()).into_token_stream())
    })
}

/// The same name at the same place, but marked as generated so that lints pass over it.
pub fn generated(ident: &Ident) -> Ident {
    moved(ident, generated_at(ident))
}

/// A span for generated code whose errors should point at `tokens`.
pub fn generated_at(tokens: &impl ToTokens) -> Span {
    Span::call_site().located_at(syn::spanned::Spanned::span(tokens))
}

pub fn moved(ident: &Ident, span: Span) -> Ident {
    // The name takes on this crate's edition, in which `gen` is a keyword.
    let mut ident = if ident == "gen" { Ident::new_raw("gen", span) } else { ident.clone() };
    ident.set_span(span);
    ident
}

/// Makes errors in `tokens` point at `span`, and changes nothing of what they mean.
pub fn pointing_at(tokens: &TokenStream, span: Span) -> TokenStream {
    let point = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.clone().into_iter().map(point).collect()
}

pub fn unraw(ident: &Ident) -> String {
    ident.unraw().to_string()
}
