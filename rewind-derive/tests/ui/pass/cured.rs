//! What the errors say to write does compile, and runs.

use rewind::Rewind;

#[derive(Clone)]
struct Sound(u8);

#[derive(Rewind)]
#[rewind(exempt_if = |enemy| enemy.id == 0)]
struct Enemy {
    #[rewind(key)]
    id: u8,
    #[rewind(skip, default = Sound(0))]
    cry: Sound,
    #[rewind(clone)]
    steps: Sound,
}

fn main() {
    let mut enemies = Vec::<Enemy>::new();
    enemies.restore(&vec![Enemy { id: 1, cry: Sound(2), steps: Sound(3) }].capture());
    assert_eq!([enemies[0].id, enemies[0].cry.0, enemies[0].steps.0], [1, 0, 3]);
}
