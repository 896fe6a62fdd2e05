//! Plays an example in a macroquad window, at a fixed step.

use super::{BlackBox, Canvas, DT, Example, Key, Keys, SCREEN, frame};
use macroquad::prelude::*;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

/// After a stall the game slows down instead of racing to catch up.
const LONGEST_FRAME: f32 = 0.2;

/// Plays until the player quits. Returns `false` if no window can be opened.
pub fn play<E: Example>(black_box: BlackBox) -> bool {
    static OPENED: AtomicBool = AtomicBool::new(false);
    let window = Conf {
        window_title: format!("rewind: {}", E::NAME),
        window_width: SCREEN.x as i32,
        window_height: SCREEN.y as i32,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    // macroquad's only way to report a missing display or graphics library is to panic.
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(window, async {
            drop(panic::take_hook());
            OPENED.store(true, Ordering::Relaxed);
            game_loop(E::new(), black_box).await;
        });
    }));
    drop(panic::take_hook());
    match outcome {
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        outcome => outcome.is_ok(),
    }
}

async fn game_loop(mut example: impl Example, black_box: BlackBox) {
    example.start_sound();
    let mut keys = Keys::default();
    let mut tapped = Vec::new();
    // Starting half a tick in keeps a 60 Hz display's jitter from dropping and doubling ticks.
    let mut owed = DT / 2.0;
    while !is_key_pressed(Key::Escape) {
        tapped.extend(get_keys_pressed());
        owed += get_frame_time().min(LONGEST_FRAME);
        while owed >= DT {
            owed -= DT;
            keys.advance(get_keys_down().into_iter().collect(), std::mem::take(&mut tapped));
            example.tick(&keys);
            black_box.follow(&example);
        }
        show(&frame(&example, &keys));
        next_frame().await;
    }
}

fn show(canvas: &Canvas) {
    clear_background(BLACK);
    set_camera(&Letterbox);
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    for (corners, color) in canvas.polygons() {
        let first = mesh.vertices.len() as u16;
        let vertex =
            |&position| Vertex { position, uv: Vec2::ZERO, color: color.0, normal: Vec4::W };
        mesh.vertices.extend(corners.iter().map(vertex));
        let fan = (first + 2..first + corners.len() as u16).flat_map(|i| [first, i - 1, i]);
        mesh.indices.extend(fan);
        // macroquad truncates a mesh at 5,000 indices.
        if mesh.indices.len() > 4000 {
            draw_mesh(&mesh);
            mesh.vertices.clear();
            mesh.indices.clear();
        }
    }
    draw_mesh(&mesh);
}

/// Fits the canvas into the middle of the window.
struct Letterbox;

impl Camera for Letterbox {
    fn matrix(&self) -> Mat4 {
        Mat4::orthographic_rh_gl(0.0, SCREEN.x, SCREEN.y, 0.0, -1.5, 0.5)
    }

    fn depth_enabled(&self) -> bool {
        true
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        let window = vec2(screen_width(), screen_height()) * screen_dpi_scale();
        let size = SCREEN * (window / SCREEN).min_element();
        let corner = (window - size) / 2.0;
        Some((corner.x as i32, corner.y as i32, size.x as i32, size.y as i32))
    }
}
