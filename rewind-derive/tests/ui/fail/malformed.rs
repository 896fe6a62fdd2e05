use rewind::Rewind;

#[derive(Rewind)]
#[rewind(after_restore = "Self::refresh", bound, snapshot = Saved)]
struct Player {
    #[rewind(quantize)]
    a: f32,
    #[rewind(skip = true)]
    b: f32,
    #[rewind(lerp delta)]
    c: f32,
    #[rewind(delta, delta)]
    d: f32,
    #[rewind = "lerp"]
    e: f32,
    #[rewind(skip, default)]
    f: f32,
}

fn main() {}
