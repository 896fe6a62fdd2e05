use crate::support::{Blended, at, panic_message};
use rewind::{Config, History, Rewind};

#[test]
fn loose_locals_rewind_together() {
    let (mut ship, mut bullets, mut score) = (Blended(0.0_f32), vec![1_u8], 0_u32);
    let mut history =
        History::from_locals(Config::default(), &(&mut ship, &mut bullets, &mut score));
    for _ in 0..4 {
        ship.0 += 2.0;
        bullets.push(7);
        score += 10;
        history.record(&(&mut ship, &mut bullets, &mut score));
    }
    history.seek(at(1.5), &mut (&mut ship, &mut bullets, &mut score));
    assert_eq!((ship.0, bullets, score), (3.0, vec![1, 7], 10));
}

#[test]
fn a_slice_of_another_length_is_refused() {
    let snapshot = [1_u8, 2].as_slice().capture();
    let message = panic_message(|| [0_u8; 3].as_mut_slice().restore(&snapshot));
    assert!(message.contains("2 elements into a slice of 3"), "{message}");
}
