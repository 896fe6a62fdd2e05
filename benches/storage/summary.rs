//! Every tick's time, kept so that the targets can be shown as ratios from one run.

use std::fmt::Write;
use std::time::Duration;

pub struct Figure {
    pub crowd: (&'static str, usize),
    pub name: String,
    /// Nanoseconds a body.
    pub mean: f64,
    /// The 99th percentile over the median.
    pub hitch: f64,
}

impl Figure {
    pub fn new(crowd: (&'static str, usize), name: &str, mut times: Vec<Duration>) -> Self {
        times.sort();
        let percentile = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64();
        let mean =
            times.iter().sum::<Duration>().as_nanos() as f64 / (times.len() * crowd.1) as f64;
        Self { crowd, name: name.to_owned(), mean, hitch: percentile(99) / percentile(50) }
    }
}

/// What a figure is compared with: the one whose name has the second text in place of the first.
const YARDSTICKS: [(&str, &str); 7] = [
    ("Long history seek", "History step"),
    ("Timeline sample", "Timeline seek"),
    ("Timeline", "History"),
    ("History step", "History record"),
    ("History seek", "History step"),
    ("History record, lossless", "frame copy"),
    ("History record, quantized", "frame copy"),
];

pub fn print(figures: &[Figure]) {
    println!(
        "\n| Scene | Bodies | What | ns a body | p99 / median | Ratio |\n|---|---|---|---|---|---|"
    );
    for Figure { crowd, name, mean, hitch } in figures {
        let yardstick = YARDSTICKS.iter().find(|(from, _)| name.starts_with(from));
        let yardstick = yardstick.map(|(from, to)| name.replace(from, to));
        let other =
            figures.iter().find(|f| f.crowd == *crowd && Some(&f.name) == yardstick.as_ref());
        let ratio = other.map(|other| format!("{:.3} × {}", mean / other.mean, other.name));
        let (scene, bodies) = crowd;
        println!(
            "| {scene} | {bodies} | {name} | {mean:.2} | {hitch:.1} | {} |",
            ratio.unwrap_or_default()
        );
    }
}

/// A bar chart of what recording costs at `bodies` bodies, as SVG.
pub fn chart(figures: &[Figure], bodies: usize) -> Result<String, std::fmt::Error> {
    let records =
        |f: &&Figure| !["step", "seek", "sample", "Timeline"].iter().any(|w| f.name.contains(w));
    let bars: Vec<_> = figures.iter().filter(|f| f.crowd.1 == bodies).filter(records).collect();
    let scale = 380.0 / bars.iter().map(|bar| bar.mean).fold(1.0, f64::max);
    let (mut body, mut y) = (String::new(), 30);
    for scene in bars.chunk_by(|a, b| a.crowd == b.crowd) {
        y += 28;
        writeln!(body, r#"<text x="16" y="{y}" font-weight="bold">{}</text>"#, scene[0].crowd.0)?;
        for Figure { name, mean, .. } in scene {
            y += 22;
            let colour = if name.starts_with("History") { "#2563eb" } else { "#a3aab5" };
            let (top, width) = (y - 13, mean * scale);
            writeln!(body, r#"<text x="208" y="{y}" text-anchor="end">{name}</text>"#)?;
            writeln!(
                body,
                r#"<rect x="216" y="{top}" width="{width:.0}" height="16" fill="{colour}"/>"#
            )?;
            writeln!(body, r#"<text x="{:.0}" y="{y}">{mean:.1}</text>"#, 222.0 + width)?;
        }
    }
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="660" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="16" y="26" font-size="15">Nanoseconds a body to record one tick of {bodies} bodies</text>
{body}</svg>
"#,
        y + 20
    ))
}
