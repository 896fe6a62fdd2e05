//! The options on a type.

use super::{Given, Reader, field, read_attributes, read_options};
use crate::errors::Errors;
use syn::parse::Parser;
use syn::{Attribute, Expr, Ident, LitStr, Path, Result, Token, WherePredicate};
use syn::{punctuated::Punctuated, token};

pub const OPTIONS: [&str; 9] = [
    "clone",
    "delta",
    "exempt_if",
    "after_restore",
    "snapshot",
    "crate",
    "bound",
    "serde",
    "heap_bytes",
];

type List<T> = Punctuated<T, Token![,]>;

#[derive(Default)]
pub struct ItemAttrs {
    pub clone: Option<Given>,
    pub delta: Option<Given>,
    pub serde: Option<Given>,
    pub heap_bytes: Option<Given<Expr>>,
    pub exempt_if: Option<Given<Expr>>,
    pub after_restore: Option<Given<Expr>>,
    pub snapshot: Option<Ident>,
    pub snapshot_name: Option<Given<Ident>>,
    pub snapshot_derives: Vec<Path>,
    pub krate: Option<Given<Path>>,
    pub bound: Option<Given<List<WherePredicate>>>,
}

impl ItemAttrs {
    pub fn new(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        read_attributes(attrs, errors, |option| this.read(option));
        this
    }

    /// Those under `#[implementors(...)]`.
    pub fn on_trait(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        read_attributes(attrs, errors, |option| match &*option.name.to_string() {
            "snapshot" | "crate" => this.read(option),
            name => Err(option.error(format!(
                "a trait takes only `snapshot` and `crate`: move `{name}` to the listed types"
            ))),
        });
        this
    }

    fn read(&mut self, option: &mut Reader) -> Result<()> {
        match &*option.name.to_string() {
            "clone" => option.flag(&mut self.clone),
            "delta" => option.flag(&mut self.delta),
            "serde" => option.flag(&mut self.serde),
            "heap_bytes" => option.unquoted(&mut self.heap_bytes, "Self::heap_bytes"),
            "exempt_if" => option.unquoted(&mut self.exempt_if, "Self::is_exempt"),
            "after_restore" => option.unquoted(&mut self.after_restore, "Self::refresh"),
            "snapshot" => {
                let inner = option.parenthesized("name = Saved, derive(Debug)")?;
                read_options(inner, option.errors, |option| self.read_in_snapshot(option));
                self.snapshot = Some(option.name.clone());
                Ok(())
            }
            "crate" => option.unquoted(&mut self.krate, "path::to::rewind"),
            "bound" => option.set(&mut self.bound, read_bound(option)?),
            name if field::OPTIONS.contains(&name) => Err(option
                .error(format!("`{name}` is for a field: move it to each field that needs it"))),
            _ => Err(option.unknown("on a type", &OPTIONS)),
        }
    }

    fn read_in_snapshot(&mut self, option: &Reader) -> Result<()> {
        match &*option.name.to_string() {
            "name" => option.unquoted(&mut self.snapshot_name, "Saved"),
            "derive" => {
                let paths =
                    List::<Path>::parse_terminated.parse2(option.parenthesized("Debug")?)?;
                self.snapshot_derives.extend(paths);
                Ok(())
            }
            _ => Err(option.unknown("in `snapshot`", &["name", "derive"])),
        }
    }
}

/// Predicates hold commas, so they come in quotes or in parentheses.
fn read_bound(option: &Reader) -> Result<List<WherePredicate>> {
    if option.input.peek(token::Paren) {
        return List::parse_terminated.parse2(option.parenthesized("T: Rewind")?);
    }
    let mut text = None::<Given<LitStr>>;
    option.value(&mut text, "\"T: Rewind\"")?;
    text.expect("just read").value.parse_with(List::parse_terminated)
}
