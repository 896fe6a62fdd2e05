use rewind::Rewind;

#[derive(Rewind)]
struct Player {
    #[rewind(skip, lerp)]
    a: f32,
    #[rewind(clone, quantize = 0.1)]
    b: f32,
    #[rewind(key, lerp)]
    c: f32,
    #[rewind(serde)]
    d: f32,
    #[rewind(lerp(radians, degrees))]
    e: f32,
}

#[derive(Rewind)]
struct TwoKeys(#[rewind(key)] u8, #[rewind(key)] u8);

#[derive(Rewind, Clone)]
#[rewind(clone, snapshot(name = Saved))]
struct Whole(#[rewind(lerp)] f32);

#[derive(Rewind)]
#[rewind(snapshot(name = Twin))]
struct Twin;

#[derive(Rewind)]
union Bits {
    float: f32,
    integer: u32,
}

fn main() {}
