//! What to say about an option that does not exist.

/// Words that people bring from other libraries, and ours for the same thing.
const SYNONYMS: [(&str, &str); 12] = [
    ("angle", "radians"),
    ("blend", "lerp"),
    ("bounds", "bound"),
    ("copy", "clone"),
    ("diff", "delta"),
    ("exempt", "exempt_if"),
    ("id", "key"),
    ("ignore", "skip"),
    ("interpolate", "lerp"),
    ("period", "wrap"),
    ("precision", "quantize"),
    ("step", "quantize"),
];

pub fn unknown(name: &str, place: &str, known: &[&str]) -> String {
    let lower = name.to_lowercase();
    let synonym = SYNONYMS.iter().find(|(word, ours)| *word == lower && known.contains(ours));
    let nearest = known
        .iter()
        .min_by_key(|option| distance(&lower, option))
        .filter(|option| distance(&lower, option) <= option.len().div_ceil(3));
    match synonym.map(|(_, ours)| ours).or(nearest) {
        Some(option) => format!("unknown option `{name}` {place}: did you mean `{option}`?"),
        None => format!("unknown option `{name}` {place}: write one of `{}`", known.join("`, `")),
    }
}

/// How many characters must be added, removed or changed to turn one word into the other.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.chars().count()).collect();
    for (i, a) in from.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in to.chars().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[row.len() - 1]
}
