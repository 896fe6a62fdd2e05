//! Runs the code in the manual's Bevy pages as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy-ghosts.md")]
mod ghosts {}

/// Stands in for the `bevy` crate, which would take minutes to build.
pub mod bevy {
    pub mod prelude {
        pub use bevy_app_019::prelude::*;
        pub use bevy_ecs_019::prelude::*;
        pub use bevy_state_019::prelude::*;
        pub use bevy_time_019::{TimePlugin as MinimalPlugins, prelude::*};
        pub use bevy_transform_019::prelude::*;
        pub use glam_032::Vec3;
        // Bevy's derives look for these names.
        pub use {bevy_ecs_019 as bevy_ecs, bevy_state_019 as bevy_state};
    }
}
