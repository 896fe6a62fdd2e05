use rewind::Rewind;

struct Sound;

#[derive(Rewind)]
struct Player {
    health: u8,
    jump: Sound,
}

fn main() {}
