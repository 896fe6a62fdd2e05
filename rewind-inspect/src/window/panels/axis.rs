//! Round times to mark an axis with.

/// The multiples of a round number of seconds that is at least `least`, and that number.
pub fn marks([from, to]: [f64; 2], least: f64) -> (impl Iterator<Item = f64>, f64) {
    const ROUND: [f64; 19] = [
        0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0,
        600.0, 900.0, 1800.0, 3600.0,
    ];
    let step =
        ROUND.into_iter().find(|&step| step >= least).unwrap_or((least / 3600.0).ceil() * 3600.0);
    let multiples = (from / step).ceil() as u64..=(to / step).floor() as u64;
    (multiples.take(100).map(move |multiple| multiple as f64 * step), step)
}

/// Short enough for an axis of fixed width, so that plots line up.
pub fn number_text(number: f64, step: f64) -> String {
    let decimals = (-step.log10().round()).clamp(0.0, 16.0) as usize;
    let text = format!("{number:.decimals$}");
    if text.len() <= 7 { text } else { format!("{number:.1e}") }
}
