use crate::time::Time;
use alloc::boxed::Box;
use core::fmt;

/// Why a `splice` changed nothing. It holds the clip, of type `C`.
pub struct SpliceError<C> {
    clip: Box<C>,
    cause: Cause,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    TickRate { clip: u32, container: u32 },
    Gap { newest: Time, clip_oldest: Time },
}

impl<C> SpliceError<C> {
    /// The clip, as it was given.
    #[must_use]
    pub fn into_clip(self) -> C {
        *self.clip
    }

    /// Passes on a clip whose tick rate is the container's.
    pub(super) fn check_rate(container: u32, clip_rate: u32, clip: C) -> Result<C, Self> {
        if clip_rate == container {
            return Ok(clip);
        }
        Err(Self { clip: Box::new(clip), cause: Cause::TickRate { clip: clip_rate, container } })
    }

    pub(super) fn gap(newest: Time, clip_oldest: Time, clip: C) -> Self {
        Self { clip: Box::new(clip), cause: Cause::Gap { newest, clip_oldest } }
    }
}

impl<C> fmt::Display for SpliceError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::TickRate { clip, container } => write!(
                f,
                "cannot splice a clip of {clip} ticks a second into a past of {container}: their \
                 times do not mean the same"
            ),
            Cause::Gap { newest, clip_oldest } => write!(
                f,
                "cannot splice a clip that starts at {clip_oldest} into a replay that ends at \
                 {newest}: there are no inputs for the ticks between"
            ),
        }
    }
}

impl<C> fmt::Debug for SpliceError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpliceError").field("cause", &self.cause).finish_non_exhaustive()
    }
}

impl<C> core::error::Error for SpliceError<C> {}
