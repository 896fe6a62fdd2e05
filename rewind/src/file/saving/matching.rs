//! Which element of a list each element of its next value is.

use alloc::vec::Vec;
use std::collections::HashMap;

/// Some neighbouring elements that are all new, or that were neighbours before as well.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub count: u32,
    /// Where the first of them was.
    pub source: Option<u32>,
}

/// Adds the pieces of a list whose elements keep their places.
pub(super) fn by_position(before: usize, now: usize, pieces: &mut Vec<Piece>) {
    let kept = before.min(now) as u32;
    let both =
        [Piece { count: kept, source: Some(0) }, Piece { count: now as u32 - kept, source: None }];
    pieces.extend(both.into_iter().filter(|piece| piece.count > 0));
}

/// Adds those of a list whose elements have keys with these hashes. A collision costs only bytes.
pub(super) fn by_key(before: &[u32], now: &[u32], pieces: &mut Vec<Piece>) {
    let same = before.iter().zip(now).take_while(|(before, now)| before == now).count();
    let first = pieces.len();
    by_position(same, same, pieces);
    let places = before.iter().enumerate().skip(same).rev();
    let mut places: HashMap<u32, u32> = places.map(|(place, &hash)| (hash, place as u32)).collect();
    for hash in &now[same..] {
        let source = places.remove(hash);
        match pieces[first..].last_mut() {
            Some(last) if last.source.map(|start| start + last.count) == source => last.count += 1,
            _ => pieces.push(Piece { count: 1, source }),
        }
    }
}
