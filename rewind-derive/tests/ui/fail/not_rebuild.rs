use rewind::Rewind;

struct Sound;

#[derive(Rewind)]
struct Enemy {
    #[rewind(skip)]
    cry: Sound,
}

#[derive(Rewind)]
struct Level {
    enemies: Vec<Enemy>,
}

#[derive(Rewind)]
enum Radio {
    Off,
    On(#[rewind(skip)] Sound),
}

fn main() {}
