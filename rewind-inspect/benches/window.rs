//! How long the window takes to open a large file, to draw a frame and to jump, beside a load of
//! that file with the game's types. Frames are laid out and tessellated, and no GPU draws them.

#![allow(unsafe_code, reason = "for the counting allocator")]

#[allow(dead_code)]
#[path = "../../tests/common/counting.rs"]
mod counting;
#[allow(dead_code)]
#[path = "../tests/inspector/driver.rs"]
mod driver;
#[path = "../../benches/common/level.rs"]
mod level;
#[path = "../../tests/common/random.rs"]
mod random;

use driver::Window;
use eframe::egui::{Key, pos2};
use glam::{Quat, Vec3};
use random::Random;
use rewind::file::{Limits, Reader, Writer};
use rewind::{Config, History, Rewind, Span};
use rewind_inspect::Start;
use std::path::Path;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Rewind)]
struct Body {
    #[rewind(lerp, quantize = 0.001)]
    position: Vec3,
    #[rewind(lerp, quantize = 0.001)]
    rotation: Quat,
    #[rewind(lerp, quantize = 0.01)]
    velocity: Vec3,
    #[rewind(lerp, quantize = 0.01)]
    spin: Vec3,
}

fn throw(random: &mut Random) -> Body {
    let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.signed() * size));
    let position = vector(40.0) + Vec3::Y * 40.0;
    Body { position, rotation: Quat::IDENTITY, velocity: vector(8.0), spin: vector(3.0) }
}

fn bounce(body: &mut Body) {
    body.velocity.y -= 9.81 / 60.0;
    body.position += body.velocity / 60.0;
    body.rotation = (Quat::from_scaled_axis(body.spin / 60.0) * body.rotation).normalize();
    if body.position.y < 0.0 {
        body.velocity.y = body.velocity.y.abs() * 0.9;
    }
}

/// Plays a game, and measures its black box and its saved history.
fn compare<T: Rewind>(name: &str, mut state: T, ticks: usize, mut step: impl FnMut(usize, &mut T)) {
    let folder = tempfile::tempdir().unwrap();
    let [black_box, saved] = ["black box", "saved"].map(|name| folder.path().join(name));
    let mut history = History::new(Config::default().length(Span::MAX), &state);
    let mut log = Writer::create(&black_box).unwrap();
    for tick in 1..=ticks {
        step(tick, &mut state);
        history.record(&state);
        log.append("main", &history).unwrap();
    }
    log.finish().unwrap();
    history.save(&saved).unwrap();
    drop(history);
    for path in [black_box, saved] {
        let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
        println!("\n{name}, {}, {megabytes:.1} MB", path.file_name().unwrap().display());
        let start = Instant::now();
        let reader = Reader::open_with(&path, Limits::default().work(u64::MAX)).unwrap();
        drop(reader.load::<History<T>>("main").unwrap());
        report("load with the game's types", &mut [start.elapsed()]);
        measure_window(&path);
        measure_commands(&path);
    }
}

fn measure_window(path: &Path) {
    let mut window = Window::start(Start::default());
    let mut frames = Vec::new();
    window.add_dropped(&[path.into()]);
    let opening = frames_until(&mut window, &mut frames, |it| it.has_part("main = "));
    report("open", &mut [opening]);
    let surveying = frames_until(&mut window, &mut frames, |it| !it.is_busy());
    report("fill in the time bar's marks", &mut [surveying]);

    window.enter("Search", "7 position y");
    let plotted = window.part("[7].position.y").rect().center();
    window.press_pointer(plotted);
    window.0.step();
    let plotting = frames_until(&mut window, &mut frames, |it| !it.is_busy());
    report("plot a field over all of time", &mut [plotting]);
    window.0.remove_cursor();
    window.enter("Search", " ");

    let bar = window.part("Time").rect();
    let mut random = Random(2);
    let mut jumps = [(); 30].map(|()| {
        window.press_pointer(pos2(bar.left() + random.below(1200) as f32, bar.center().y));
        frames_until(&mut window, &mut frames, |it| !it.is_busy())
    });
    report("jump, with the trails", &mut jumps);

    window.0.remove_cursor();
    window.press(Key::Home).0.key_press(Key::Space);
    let start = Instant::now();
    frames_until(&mut window, &mut frames, |_| start.elapsed() > Duration::from_secs(5));
    report("frame, in all of that and in play", &mut frames);
}

/// Draws 60 frames a second, and returns how long it took for something to show.
fn frames_until(
    window: &mut Window,
    frames: &mut Vec<Duration>,
    is_done: impl Fn(&Window) -> bool,
) -> Duration {
    let start = Instant::now();
    loop {
        let frame = Instant::now();
        let first_pass = window.0.ctx.cumulative_frame_nr();
        window.0.step();
        let drawn = window.0.ctx.cumulative_frame_nr() - first_pass;
        let each = frame.elapsed() / drawn as u32;
        let shapes = window.0.output().shapes.clone();
        let tessellation = Instant::now();
        std::hint::black_box(window.0.ctx.tessellate(shapes, 1.0));
        frames.push(each + tessellation.elapsed());
        if is_done(window) {
            return start.elapsed();
        }
        std::thread::sleep(FRAME.saturating_sub(frame.elapsed()));
    }
}

fn measure_commands(path: &Path) {
    let path = path.to_str().unwrap();
    let finds = ["nan", "[].position.y > 1000"].map(|condition| ["find", path, condition]);
    for command in finds.into_iter().chain([["export", path, "[7].position"], ["diff", path, path]])
    {
        let arguments = ["rewind-inspect"].into_iter().chain(command).map(Into::into);
        let start = Instant::now();
        let (_, peak) = counting::peak(|| rewind_inspect::run(arguments, &mut std::io::sink()));
        let subject = command[2].replace(path, "with itself");
        let name = format!("{} {subject}, in {:.1} MB", command[0], peak as f64 / 1e6);
        report(&name, &mut [start.elapsed()]);
    }
}

fn report(name: &str, times: &mut [Duration]) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    print!("  {name:<42} {:>8.1} ms", at(50));
    if times.len() > 1 {
        print!(" at the median, {:.1} at the 99th percentile, {:.1} at most", at(99), at(100));
    }
    println!();
}

fn main() {
    let mut random = Random(1);
    let sprites = level::start(&mut random);
    let step = |tick, sprites: &mut Vec<_>| level::step(&mut random, tick, sprites);
    compare("An hour of a 2D level", sprites, level::HOUR, step);
    let bodies: Vec<_> = (0..10_000).map(|_| throw(&mut random)).collect();
    compare("10,000 bodies for 600 ticks", bodies, 600, |_, all| all.iter_mut().for_each(bounce));
}
