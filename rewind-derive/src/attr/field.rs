//! The options on a field.

use super::{Given, Reader, item, read_attributes, read_options};
use crate::errors::Errors;
use syn::{Attribute, Expr, LitStr, Result, Token, Type, token};

pub const OPTIONS: [&str; 13] = [
    "lerp",
    "delta",
    "quantize",
    "skip",
    "default",
    "clone",
    "with",
    "key",
    "heap",
    "alias",
    "serde",
    "heap_bytes",
    "follow",
];
const LERP_OPTIONS: [&str; 4] = ["radians", "degrees", "wrap", "max_jump"];

#[derive(Default)]
pub struct FieldAttrs {
    pub lerp: Option<Given>,
    pub period: Option<Given<Period>>,
    pub max_jump: Option<Given<Expr>>,
    pub delta: Option<Given>,
    pub quantize: Option<Given<Expr>>,
    pub skip: Option<Given>,
    pub default: Option<Given<Expr>>,
    pub clone: Option<Given>,
    pub with: Option<Given<Type>>,
    pub key: Option<Given>,
    pub follow: Option<Given>,
    pub heap: Option<Given>,
    pub heap_bytes: Option<Given<Expr>>,
    pub aliases: Vec<Given<LitStr>>,
    pub serde: Option<Given>,
}

pub enum Period {
    Radians,
    Degrees,
    Wrap(Box<Expr>),
}

impl FieldAttrs {
    pub fn new(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        read_attributes(attrs, errors, |option| this.read(option));
        this
    }

    /// The name of every option that was given, those inside `lerp(...)` aside.
    pub fn names(&self) -> impl Iterator<Item = &syn::Ident> {
        let flags = [
            &self.lerp,
            &self.delta,
            &self.skip,
            &self.clone,
            &self.key,
            &self.heap,
            &self.serde,
            &self.follow,
        ];
        let values = [&self.quantize, &self.default, &self.heap_bytes];
        (flags.into_iter().flatten().map(|given| &given.name))
            .chain(values.into_iter().flatten().map(|given| &given.name))
            .chain(self.with.iter().map(|given| &given.name))
            .chain(self.aliases.iter().map(|given| &given.name))
    }

    /// Whether files hold nothing of the field, which loads as its `default`.
    pub fn is_left_out(&self) -> bool {
        self.clone.is_some() && self.default.is_some() && self.serde.is_none()
    }

    /// The numbers that were given, each of which must be positive and finite.
    pub fn amounts(&self) -> impl Iterator<Item = (&syn::Ident, &Expr)> {
        let wrap = self.period.iter().filter_map(|given| match &given.value {
            Period::Wrap(period) => Some((&given.name, &**period)),
            _ => None,
        });
        self.quantize.iter().chain(&self.max_jump).map(|it| (&it.name, &it.value)).chain(wrap)
    }

    fn read(&mut self, option: &mut Reader) -> Result<()> {
        match &*option.name.to_string() {
            "lerp" => {
                if option.input.peek(token::Paren) || option.input.peek(Token![=]) {
                    let inner = option.parenthesized("radians")?;
                    read_options(inner, option.errors, |option| self.read_in_lerp(option));
                }
                option.set(&mut self.lerp, ())
            }
            "delta" => option.flag(&mut self.delta),
            "quantize" => option.unquoted(&mut self.quantize, "0.001"),
            "skip" => option.flag(&mut self.skip),
            "default" => option.value(&mut self.default, "Sound::silent()"),
            "clone" => option.flag(&mut self.clone),
            "with" => option.unquoted(&mut self.with, "MyAdapter"),
            "key" => option.flag(&mut self.key),
            "follow" => option.flag(&mut self.follow),
            "heap" => option.flag(&mut self.heap),
            "heap_bytes" => option.unquoted(&mut self.heap_bytes, "Mesh::heap_bytes"),
            "alias" => option.alias(&mut self.aliases),
            "serde" => option.flag(&mut self.serde),
            name if LERP_OPTIONS.contains(&name) => {
                let value = if matches!(name, "wrap" | "max_jump") { " = ..." } else { "" };
                Err(option
                    .error(format!("`{name}` is part of `lerp`: write `lerp({name}{value})`")))
            }
            name if item::OPTIONS.contains(&name) => Err(option
                .error(format!("`{name}` is for a whole type: move it under `#[derive(Rewind)]`"))),
            _ => Err(option.unknown("on a field", &OPTIONS)),
        }
    }

    fn read_in_lerp(&mut self, option: &Reader) -> Result<()> {
        let period = match &*option.name.to_string() {
            "radians" => option.flag(&mut None).map(|()| Period::Radians)?,
            "degrees" => option.flag(&mut None).map(|()| Period::Degrees)?,
            "wrap" => {
                let mut period = None;
                option.unquoted(&mut period, "800.0")?;
                Period::Wrap(period.expect("just read").value)
            }
            "max_jump" => return option.unquoted(&mut self.max_jump, "5.0"),
            name if OPTIONS.contains(&name) => {
                let message = format!("`{name}` is not part of `lerp`: move it out of `lerp(...)`");
                return Err(option.error(message));
            }
            _ => return Err(option.unknown("in `lerp`", &LERP_OPTIONS)),
        };
        if let Some(first) = &self.period {
            let (first, second) = (&first.name, &option.name);
            return Err(
                option.error(format!("`{first}` and `{second}` both set the period: keep one"))
            );
        }
        option.set(&mut self.period, period)
    }
}
