//! Packs vectors of codes as eight streams of bits, one for each position in a vector.
//!
//! Joining a vector's codes into one stream takes a dozen steps for every two of them. Here a whole
//! vector takes as many. A stream hands over a word whenever it has filled one, and what is left in
//! the eight at the end is joined once. A reader undoes that from the last vector to the first.

use crate::storage::bits::{BitReader, BitWriter};
use crate::storage::simd::{VECTOR, Vector};

/// For each set of positions, where to pick from to move them to the back of a vector, and then
/// where to pick from to move the front of a vector to them.
static PICKS: [[[u8; VECTOR]; 2]; 256] = {
    let mut table = [[[0; VECTOR]; 2]; 256];
    let mut entry = 0;
    while entry < 256 * VECTOR {
        let set = entry / VECTOR;
        let position = entry % VECTOR;
        if set >> position & 1 == 1 {
            let from_here = (set >> position).count_ones() as usize;
            table[set][0][VECTOR - from_here] = position as u8;
            table[set][1][position] = (set.count_ones() as usize - from_here) as u8;
        }
        entry += 1;
    }
    table
};

/// Writes the codes and lengths that `code` makes of each pair of vectors. No length is over
/// `longest`.
#[inline(always)]
pub(super) fn write<V: Vector>(
    numbers: &[V],
    widths: &[V],
    code: impl Fn(V, V) -> (V, V),
    longest: u32,
    bits: &mut BitWriter<'_>,
) {
    let most_left = (longest * numbers.len() as u32).min(31);
    let room = bits.room_for_words();
    let mut next = room.len();
    let mut pending = V::all(0);
    let mut used = V::all(0);
    for (&number, &width) in numbers.iter().zip(widths) {
        let (codes, lengths) = code(number, width);
        let word = pending.or(codes.shl(used));
        let total = used.add(lengths);
        let is_full = V::all(31).less(total);
        let full = is_full.signs();
        // The cast changes nothing, and spares a check of bounds.
        let start = usize::from((next - VECTOR * 4) as u8);
        let words = word.pick(V::widen(PICKS[usize::from(full)][0]));
        room[start..start + VECTOR * 4].copy_from_slice(&words.bytes());
        next -= full.count_ones() as usize * 4;
        pending = is_full.choose(codes.shr(V::all(32).sub(used)), word);
        used = total.and(V::all(31));
    }
    let filled = room.len() - next;
    bits.keep_words(filled);
    bits.put_all(pending, used, most_left);
}

/// Replaces each of `vectors` with what `finish` makes of it and its codes.
#[inline(always)]
pub(super) fn read<V: Vector>(
    vectors: &mut [V],
    lengths: impl Fn(V) -> V,
    finish: impl Fn(V, V) -> V,
    bits: &mut BitReader<'_>,
) {
    let mut total = V::all(0);
    for &vector in &*vectors {
        total = total.add(lengths(vector));
    }
    let mut used = total.and(V::all(31));
    let mut pending = bits.take_all(used);
    let mut next = bits.claim_words(total.shr(V::all(5)).running_sum().last());
    for vector in vectors.iter_mut().rev() {
        let lengths = lengths(*vector);
        let before = used.sub(lengths);
        let was_full = before.less(V::all(0));
        let full = was_full.signs();
        let words = bits.words_at::<V>(next).pick(V::widen(PICKS[usize::from(full)][1]));
        next += full.count_ones() as usize * 4;
        used = before.and(V::all(31));
        let spilled = pending.shl(V::all(32).sub(used)).and(was_full);
        pending = was_full.choose(words, pending);
        let codes = pending.shr(used).or(spilled).without(V::all(u32::MAX).shl(lengths));
        *vector = finish(*vector, codes);
    }
}
