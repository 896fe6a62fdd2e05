//! Which vector runs cannot be chosen through the public API, so this is tested from inside.

use super::portable::Portable;
use super::{Kernel, Vector, run};
use crate::state::Packing;
use crate::storage::bits::{BitReader, BitWriter};
use crate::storage::columns::{Column, Columns, Role};
use crate::storage::row::{self, AddTo, PAGE};
use alloc::{vec, vec::Vec};

/// Quantizes a page and codes it as a row. Gives the row's bytes, and the values read back.
#[derive(Clone, Copy)]
struct RoundTrip<'a>(&'a Columns, &'a [u32]);

impl Kernel for RoundTrip<'_> {
    type Output = (Vec<u8>, Vec<u32>);

    fn run<V: Vector>(self) -> Self::Output {
        let Self(columns, values) = self;
        let [mut codes, mut read, mut decoded] =
            [(); 3].map(|()| vec![0; columns.size.padded_words()]);
        columns.convert::<V, false>(values, &mut codes);
        let mut bytes = vec![0; columns.size.row_bytes()];
        let mut bits = BitWriter::new(&mut bytes);
        row::write::<V>(columns.size, &codes, &mut bits);
        let row = bits.finish().concat();
        row::read::<V>(columns.size, &mut BitReader::new(&row, row.len()), &mut AddTo(&mut read));
        assert_eq!(read, codes);
        columns.convert::<V, true>(&read, &mut decoded);
        (row, decoded)
    }
}

#[test]
fn every_processor_stores_the_same_bits() {
    let mut seed = 1_u64;
    let mut random = |limit: u64| {
        seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (((seed >> 32) * limit) >> 32) as u32
    };
    for case in 0..400 {
        let (lanes, height) = (1 + case % 19, if case % 5 == 0 { 1 } else { PAGE });
        let packing =
            |lane: usize| if lane % 4 == 3 { Packing::quantize(0.01) } else { Packing::DELTA };
        let each = (0..lanes).map(|lane| Column { role: Role::Float, packing: packing(lane) });
        let columns = Columns::new(&Vec::from_iter(each), height);
        let widths: Vec<u32> = (0..lanes).map(|_| random(48).min(32)).collect();
        let (mut values, busy) = (vec![0; columns.size.words()], random(80));
        for slot in values.chunks_exact_mut(lanes).take(height) {
            if random(64) < busy {
                for (value, &width) in slot.iter_mut().zip(&widths) {
                    *value = random(1 << width) >> (random(8) / 6 * random(16));
                }
            }
        }
        let trip = RoundTrip(&columns, &values);
        assert_eq!(trip.run::<Portable>(), run(trip), "case {case}");
    }
}
