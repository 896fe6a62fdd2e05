use rewind::Rewind;

#[derive(Rewind)]
#[rewind(exempt = Self::is_green, snapshot(nmae = Saved))]
struct Player {
    #[rewind(lrep, quantise = 0.01)]
    x: f32,
    #[rewind(lerp(radian))]
    heading: f32,
    #[rewind(ignore)]
    file: std::fs::File,
    #[rewind(teleport)]
    y: f32,
}

// One mistake is one error: nothing that uses the type complains.
fn main() {
    let _ = |player: Vec<Player>| player.capture()[0].x.abs();
}
