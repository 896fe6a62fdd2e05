//! Reading `#[rewind(...)]`. A mistake in one option does not hide those in the next.

mod field;
mod item;
mod suggest;

pub use field::{FieldAttrs, Period};
pub use item::ItemAttrs;

use crate::{errors::Errors, tokens};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{Attribute, Error, LitStr, Meta, Result, Token, ext::IdentExt, token};

/// An option that was given, with its name for error messages.
pub struct Given<T = ()> {
    pub name: Ident,
    pub value: T,
}

/// One option, positioned after its name.
struct Reader<'a, 'b> {
    name: Ident,
    input: ParseStream<'a>,
    errors: &'b mut Errors,
}

impl Reader<'_, '_> {
    fn error(&self, message: String) -> Error {
        Error::new(self.name.span(), message)
    }

    fn at_end(&self) -> bool {
        self.input.is_empty() || self.input.peek(Token![,])
    }

    fn set<T>(&self, slot: &mut Option<Given<T>>, value: T) -> Result<()> {
        if slot.is_some() {
            return Err(self.error(format!("`{}` is given twice: remove one", self.name)));
        }
        *slot = Some(Given { name: self.name.clone(), value });
        Ok(())
    }

    /// `name`
    fn flag(&self, slot: &mut Option<Given>) -> Result<()> {
        if self.input.peek(Token![=]) || self.input.peek(token::Paren) {
            return Err(self.error(format!("`{0}` takes no value: write just `{0}`", self.name)));
        }
        self.set(slot, ())
    }

    /// `name = value`
    fn value<T: syn::parse::Parse>(&self, slot: &mut Option<Given<T>>, like: &str) -> Result<()> {
        let usage = format!("write `{} = {like}`", self.name);
        if self.input.parse::<Token![=]>().is_err() || self.at_end() {
            return Err(self.error(format!("`{}` needs a value: {usage}", self.name)));
        }
        let value = self.input.parse();
        self.set(
            slot,
            value.map_err(|error| Error::new(error.span(), format!("{error}: {usage}")))?,
        )
    }

    /// `name = value`, where serde's habit of quoting the value would be a mistake.
    fn unquoted<T: syn::parse::Parse>(
        &self,
        slot: &mut Option<Given<T>>,
        like: &str,
    ) -> Result<()> {
        let ahead = self.input.fork();
        if let (Ok(_), Ok(text)) = (ahead.parse::<Token![=]>(), ahead.parse::<syn::LitStr>()) {
            let message = format!("remove the quotes: write `{} = {}`", self.name, text.value());
            return Err(Error::new(text.span(), message));
        }
        self.value(slot, like)
    }

    /// `alias = "old"`, which may be given several times.
    fn alias(&self, aliases: &mut Vec<Given<LitStr>>) -> Result<()> {
        let mut alias = None;
        self.value(&mut alias, "\"old_name\"")?;
        aliases.extend(alias);
        Ok(())
    }

    /// What is in the parentheses of `name(...)`.
    fn parenthesized(&self, like: &str) -> Result<TokenStream> {
        if !self.input.peek(token::Paren) {
            let message = format!("`{0}` takes a list: write `{0}({like})`", self.name);
            return Err(self.error(message));
        }
        let content;
        syn::parenthesized!(content in self.input);
        content.parse()
    }

    fn unknown(&self, place: &str, known: &[&str]) -> Error {
        self.error(suggest::unknown(&self.name.to_string(), place, known))
    }
}

/// Calls `read` for each option in each `#[rewind(...)]`.
fn read_attributes(
    attrs: &[Attribute],
    errors: &mut Errors,
    mut read: impl FnMut(&mut Reader) -> Result<()>,
) {
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("rewind")) {
        match &attr.meta {
            Meta::List(list) => {
                read_options(tokens::with_visible_groups(&list.tokens), errors, &mut read)
            }
            _ => errors.at(attr, "options go in parentheses, as in `#[rewind(lerp, delta)]`"),
        }
    }
}

fn read_options(
    tokens: TokenStream,
    errors: &mut Errors,
    mut read: impl FnMut(&mut Reader) -> Result<()>,
) {
    let parser = |input: ParseStream| {
        while !input.is_empty() {
            let ahead = input.fork();
            match read_option(&ahead, errors, &mut read) {
                Ok(()) => input.advance_to(&ahead),
                Err(error) => {
                    errors.push(error);
                    skip_option(input)?;
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    if let Err(error) = parser.parse2(tokens) {
        errors.push(error);
    }
}

fn read_option(
    input: ParseStream,
    errors: &mut Errors,
    read: &mut impl FnMut(&mut Reader) -> Result<()>,
) -> Result<()> {
    let name = Ident::parse_any(input).map_err(|_| input.error("expected an option's name"))?;
    let mut reader = Reader { name, input, errors };
    read(&mut reader)?;
    if reader.at_end() { Ok(()) } else { Err(input.error("expected a comma between options")) }
}

/// Moves to the next comma that is not between angle brackets.
fn skip_option(input: ParseStream) -> Result<()> {
    let mut depth = 0_usize;
    while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
        match input.parse()? {
            TokenTree::Punct(punct) if punct.as_char() == '<' => depth += 1,
            TokenTree::Punct(punct) if punct.as_char() == '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// A variant takes no other option.
pub fn variant_aliases(attrs: &[Attribute], errors: &mut Errors) -> Vec<LitStr> {
    let mut aliases = Vec::new();
    read_attributes(attrs, errors, |option| {
        let name = &option.name;
        if name == "alias" {
            return option.alias(&mut aliases);
        }
        let place = if item::OPTIONS.contains(&&*name.to_string()) { "the enum or " } else { "" };
        Err(option
            .error(format!("a variant takes only `alias`: put `{name}` on {place}its fields")))
    });
    aliases.into_iter().map(|given| given.value).collect()
}

/// The lints that the user turned off, which the generated code would otherwise set off again by
/// repeating their tokens.
pub fn allowed_lints(attrs: &[Attribute]) -> impl Iterator<Item = TokenStream> {
    attrs.iter().filter_map(|attr| {
        let list = attr.meta.require_list().ok()?;
        (list.path.is_ident("allow") || list.path.is_ident("expect"))
            .then(|| list.tokens.to_token_stream())
    })
}

pub fn is_non_exhaustive(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| attr.path().is_ident("non_exhaustive"))
}

pub fn is_packed(attrs: &[Attribute]) -> bool {
    let packed = Ident::new("packed", proc_macro2::Span::call_site());
    attrs.iter().any(|attr| attr.path().is_ident("repr") && tokens::mentions_name(attr, &packed))
}
