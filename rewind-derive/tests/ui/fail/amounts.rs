use rewind::Rewind;

#[derive(Rewind)]
struct Literals {
    #[rewind(quantize = 0.0)]
    zero: f32,
    #[rewind(quantize = -0.5)]
    negative: f32,
    #[rewind(quantize = 1e999)]
    infinite: f32,
    #[rewind(lerp(wrap = 0, max_jump = -1.0))]
    x: f32,
}

fn main() {}
