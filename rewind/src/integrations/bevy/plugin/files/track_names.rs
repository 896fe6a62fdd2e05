//! A type's track has its name without the module, so that it is easy to type and survives a move.

use alloc::{string::String, vec::Vec};

/// `game::State<game::Round>` gives `State<Round>`.
pub fn short_name(full: &str) -> String {
    let parts = full.split_inclusive(['<', '>', ',', '(', ')', '[', ']', ';', '&', ' ']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}

/// Those types that would share a name keep their full ones.
pub fn track_names(types: &[&str]) -> Vec<String> {
    let short: Vec<_> = types.iter().map(|full| short_name(full)).collect();
    let is_shared = |name: &String| short.iter().filter(|other| *other == name).count() > 1;
    let name =
        |(&full, name): (&&str, &String)| if is_shared(name) { full.into() } else { name.clone() };
    types.iter().zip(&short).map(name).collect()
}
