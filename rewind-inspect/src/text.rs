//! Keeps a game's text from being taken for anything else.

use std::fmt::Write;

/// Whether a terminal would act on it, or it would reorder the text around it.
pub fn is_command(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe to print.
pub fn printable(text: &str) -> String {
    escape(text, is_command)
}

pub fn escape(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A JSON string that is safe to print. Paths quote their text in the same way.
pub fn quoted(text: &str) -> String {
    printable_json(&serde_json::Value::from(text))
}

pub fn printable_json(json: &serde_json::Value) -> String {
    let mut escaped = String::new();
    for character in json.to_string().chars() {
        if is_command(character) {
            _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

pub fn shortened(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "…");
    }
    text
}

/// As in `1 sample` or `3 samples`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&typed, &candidate);
        edits.max(strsim::jaro_winkler(&typed, &candidate) - 0.25)
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    let close = scored.filter(|(likeness, _)| *likeness >= 0.5);
    close.min_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, candidate)| candidate)
}

/// The first few, for a message.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    shortened(names.join(", "), 200)
}
