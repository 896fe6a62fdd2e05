use rewind::Rewind;

const STEP: f32 = 0.0;

#[derive(Rewind)]
struct Constants {
    #[rewind(quantize = STEP)]
    zero: f32,
    #[rewind(quantize = f64::NAN, lerp(wrap = f32::INFINITY))]
    not_finite: f32,
}

fn main() {}
