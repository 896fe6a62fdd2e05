// Each line that ends in a comment is exactly one error, and no other line is any.

use rewind::{Config, History, Rewind, Span, Timeline};
use std::collections::HashMap;

struct Sound;
struct Music;
struct Vec3;
trait Enemy {}

#[derive(Rewind)]
struct Pool<T>(Vec<T>);

#[derive(Rewind)]
struct Inner {
    #[rewind(key)]
    id: u8,
    plain: Sound, // Three types deep.
}

#[derive(Rewind)]
struct Middle {
    inner: Inner,
    pair: (Inner, [Inner; 2]),
}

#[derive(Rewind)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
struct Holders {
    listed: Vec<Option<Sound>>,      // In std's holders.
    both: (Sound, Music),            // Two parts.
    named: HashMap<String, Sound>,   // In a map.
    pooled: Pool<Sound>,             // In a generic type.
    tiles: [Sound; 5000],            // In an array.
    enemies: Vec<Box<dyn Enemy>>,    // A trait object.
    callback: fn(),                  // A pointer.
    #[rewind(lerp(max_jump = 5.0), quantize = 0.1)]
    position: Vec3, // Under `lerp`.
}

#[derive(Rewind)]
enum Radio {
    Off,
    On(u8, Sound), // In a variant.
}

#[derive(Rewind)]
struct Options<'a, T, const N: usize> {
    generic: T,
    mixed: Vec<(T, [Sound; N])>, // Beside parameters.
    borrowed: &'a mut Sound, // Borrowed.
    #[rewind(clone, delta, key)]
    cloned: Sound, // Under `clone`.
    #[rewind(lerp(max_jump = 5.0, wrap = 9.0))]
    name: String, // Not a number.
    #[rewind(lerp)]
    flags: (bool, char), // Two parts that are not.
}

#[derive(Rewind)]
#[rewind(clone, delta)]
struct Whole(Sound); // The type itself.

#[derive(Rewind)]
struct Keys {
    hashed: HashMap<Radio, u8>, // Lacks three traits.
    #[rewind(with = Sound)]
    adapted: u8, // Not an adapter.
}

#[derive(Rewind)]
struct Outer {
    keys: Vec<Keys>,
    middles: Vec<Middle>,
    radio: Option<Radio>,
    holders: Box<Holders>,
    whole: Vec<Whole>,
}

fn play(mut game: Vec<Outer>, mut world: HashMap<u8, Outer>) {
    let mut history = History::new(Config::default(), &game);
    history.record(&game);
    history.rewind(Span::ticks(1), &mut game);
    let _ = game[0].capture().middles[0].inner.plain;
    let _ = Timeline::new(Config::default(), &mut world);
}

fn main() {
    let _ = play;
}
