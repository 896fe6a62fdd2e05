//! Reads a path from the start of some text.

use super::{Path, Step};
use crate::text::is_command;
use crate::value::literal::Literal;
use anyhow::{Context, Result, bail, ensure};

const MOST_STEPS: usize = 256;

pub fn is_in_word(character: char) -> bool {
    !character.is_whitespace() && !is_command(character) && !"[]()=<>!,\"'".contains(character)
}

pub fn is_in_name(character: char) -> bool {
    is_in_word(character) && character != '.'
}

/// It leaves in `text` whatever follows the path.
pub fn path(text: &mut &str) -> Result<Path> {
    let mut steps = Vec::new();
    loop {
        ensure!(steps.len() <= MOST_STEPS, "a path may have at most {MOST_STEPS} steps");
        let starts_name = text.starts_with(|first| is_in_name(first) || first == '"');
        if eat(text, '[') {
            steps.push(bracketed(text)?);
        } else if eat(text, '.') || steps.is_empty() && starts_name {
            steps.push(Step::Field(token(text, is_in_name).context("a name must follow `.`")?));
        } else {
            return Ok(Path(steps));
        }
    }
}

fn bracketed(text: &mut &str) -> Result<Step> {
    const FORMS: &str = "brackets hold a position, as in `foes[2]`, a key, as in `foes[id=7]` \
                         or `scores[key=red]`, or nothing, for every element";
    if eat_spaced(text, ']') {
        return Ok(Step::Every);
    }
    let first = token(text, is_in_name).context(FORMS)?;
    let step = if eat_spaced(text, '=') {
        eat(text, '=');
        Step::Key(first, key(text)?)
    } else {
        Step::Index(first.parse().ok().context(FORMS)?)
    };
    ensure!(eat_spaced(text, ']'), "a `]` is missing: {FORMS}");
    Ok(step)
}

fn key(text: &mut &str) -> Result<Vec<Literal>> {
    if !eat_spaced(text, '(') {
        return Ok(vec![Literal::new(word(text)?)]);
    }
    let mut literals = Vec::new();
    while !eat_spaced(text, ')') {
        literals.push(Literal::new(word(text)?));
        eat_spaced(text, ',');
    }
    Ok(literals)
}

/// A number or some text, with or without quotes.
pub fn word(text: &mut &str) -> Result<String> {
    *text = text.trim_start();
    token(text, is_in_word)
}

fn token(text: &mut &str, belongs: fn(char) -> bool) -> Result<String> {
    const UNCLOSED: &str = "a quote is not closed, or has a `\\` that JSON would not allow";
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let string = strings.next().and_then(Result::ok).context(UNCLOSED)?;
        *text = &text[strings.byte_offset()..];
        return Ok(string);
    }
    let (token, rest) = if eat(text, '\'') {
        text.split_once('\'').context(UNCLOSED)?
    } else {
        match text.find(|character| !belongs(character)).unwrap_or(text.len()) {
            0 => bail!("a value is missing"),
            end => text.split_at(end),
        }
    };
    *text = rest;
    Ok(token.into())
}

fn eat(text: &mut &str, character: char) -> bool {
    text.strip_prefix(character).map(|rest| *text = rest).is_some()
}

fn eat_spaced(text: &mut &str, character: char) -> bool {
    *text = text.trim_start();
    eat(text, character)
}
