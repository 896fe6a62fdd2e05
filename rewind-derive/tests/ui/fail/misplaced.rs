use rewind::Rewind;

#[derive(Rewind)]
#[rewind(lerp, delta)]
struct Player {
    #[rewind(radians, max_jump = 2.0)]
    heading: f32,
    #[rewind(lerp(delta))]
    x: f32,
    #[rewind(exempt_if = is_green)]
    green: bool,
}

#[derive(Rewind)]
enum State {
    #[rewind(skip)]
    Idle,
}

fn main() {}
