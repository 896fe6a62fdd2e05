//! A scene of any size, which runs for ever.

use crate::scenes::{BODIES, RawBody, Scene, TICKS};

/// How many separate simulations a crowd is made of, at most.
const SEEDS: usize = 10;

pub struct Crowd {
    pub bodies: usize,
    traces: Vec<Vec<RawBody>>,
}

impl Crowd {
    pub fn new(scene: Scene, bodies: usize) -> Self {
        let traces =
            (1..=(bodies / BODIES).min(SEEDS) as u64).map(|seed| scene.trace(seed)).collect();
        Self { bodies, traces }
    }

    /// Fills `frame`. The traces run forward and backward by turns. One that is used more than once
    /// is shifted in time, or a compressor would find the copies.
    pub fn frame<B: From<RawBody>>(&self, tick: usize, frame: &mut Vec<B>) {
        frame.clear();
        for part in 0..self.bodies / BODIES {
            let tick = (tick + part / SEEDS * 3) % (2 * TICKS);
            let at = tick.min(2 * TICKS - 1 - tick) * BODIES;
            frame
                .extend(self.traces[part % SEEDS][at..at + BODIES].iter().map(|&raw| B::from(raw)));
        }
    }
}
