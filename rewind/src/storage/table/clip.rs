use super::Table;
use crate::storage::blocks::Spares;
use crate::storage::columns::Role;
use crate::storage::page::Page;
use crate::storage::track::Track;
use alloc::{boxed::Box, vec::Vec};

impl Table {
    /// A copy for the samples from `first` to `last`. `decode` gives a page as it was at `last`.
    pub fn clip(
        &self,
        first: u64,
        last: u64,
        spares: &mut Spares,
        mut decode: impl FnMut(usize) -> Box<Page>,
    ) -> Self {
        let size = self.columns.size;
        let mut clip = Self::new(
            self.roles.clone(),
            self.overlay.clone(),
            self.columns.clone(),
            self.order,
            Vec::new(),
        );
        clip.has_sample = true;
        clip.holes = self.holes;
        clip.reach(self.slot_count());
        clip.values.copy_from_slice(&self.values);
        for (page, track) in self.tracks.iter().enumerate() {
            let Some(track) = track.as_ref().filter(|_| !self.is_unchanged_since(page, first))
            else {
                continue;
            };
            let mut end = track.stream.end();
            if !self.is_unchanged_since(page, last) {
                let then = decode(page);
                clip.load(page, &then);
                end = then.position;
            }
            let copy = clip.tracks[page].get_or_insert_with(|| Box::new(Track::new(size, page)));
            copy.fill_from(track, first, last, end, spares);
        }
        for &lane in &self.links {
            if let Role::Whole(pool) = self.roles[lane] {
                let versions =
                    clip.values.iter().skip(self.holder(lane)).step_by(size.lanes).copied();
                clip.pools.push(self.pools[pool as usize].clip(first, last, versions));
            }
        }
        clip
    }
}
