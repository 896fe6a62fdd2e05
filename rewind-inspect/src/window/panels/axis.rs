//! Round numbers to mark an axis with.

use egui_plot::{GridInput, GridMark};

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

/// Lines at least 64 pixels apart, at multiples of 1, 2 or 5 times a power of ten.
pub fn grid(input: GridInput) -> Vec<GridMark> {
    // The input's step is that of the finest lines that the toolkit would draw, at 8 pixels.
    let least = input.base_step_size * 8.0;
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(power * 10.0);
    let (from, to) = input.bounds;
    let multiples =
        (from.min(to) / step_size).ceil() as i64..=(from.max(to) / step_size).floor() as i64;
    multiples.take(100).map(|it| GridMark { value: it as f64 * step_size, step_size }).collect()
}

/// Short enough for an axis of fixed width, so that plots line up.
pub fn number_text(number: f64) -> String {
    let whole_digits = (number.abs().log10().floor() + 1.0).max(1.0) as usize;
    let decimals = 4_usize.saturating_sub(whole_digits);
    match number.abs() {
        0.01..1e6 if decimals == 0 => format!("{number:.0}"),
        0.0 | 0.01..1e6 => {
            format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => format!("{number:.1e}"),
    }
}
