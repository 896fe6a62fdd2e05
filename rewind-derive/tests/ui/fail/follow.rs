use rewind::Rewind;
use std::collections::HashMap;

#[derive(Rewind)]
struct Bullet(#[rewind(lerp)] f32);

#[derive(Rewind)]
struct Ship(#[rewind(key)] u32);

struct Sound;

#[derive(Rewind)]
struct Level {
    #[rewind(follow)]
    by_name: HashMap<String, Bullet>, // Not a list.
    #[rewind(follow)]
    sounds: Vec<Sound>, // Not recordable.
    #[rewind(follow)] // It has keys.
    ships: Vec<Ship>,
    #[rewind(follow)] // Nothing is blended.
    sparks: Vec<[f32; 2]>,
    #[rewind(follow, lerp(max_jump = 5.0))] // It goes by places.
    stars: Vec<f32>,
    #[rewind(clone, follow)] // It is opaque.
    trail: Vec<u8>,
}

fn main() {}
