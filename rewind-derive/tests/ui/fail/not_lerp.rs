use rewind::Rewind;

#[derive(Rewind)]
struct Limb(f32);

#[derive(Rewind)]
struct Player {
    #[rewind(lerp)]
    name: String,
    #[rewind(lerp(radians))]
    arm: Limb,
}

fn main() {}
