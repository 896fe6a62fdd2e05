use rewind::Rewind;

struct Sound;

#[derive(Rewind)]
struct Player {
    #[rewind(clone)]
    jump: Sound,
}

#[derive(Rewind)]
struct Lamp {
    #[rewind(with = Sound)]
    colour: u32,
}

#[derive(Rewind)]
struct Map {
    #[rewind(heap)]
    tiles: Vec<u8>,
}

fn main() {}
