use rewind::Rewind;

#[derive(Rewind)]
struct Body(f32);

#[derive(Rewind, Clone)]
#[rewind(clone)]
struct Handle(u64);

#[derive(Rewind)]
struct Level {
    #[rewind(quantize = 0.01)]
    bodies: Vec<Body>,
    #[rewind(quantize = 0.01)]
    name: String,
    #[rewind(key)]
    handle: Handle,
}

fn main() {}
