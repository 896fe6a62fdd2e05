mod body;
mod handles;
mod hooked_pairs;
mod settle;
mod suspended_bodies;
mod suspended_joints;
mod timeline;
mod world;

use super::{Orientation, orientation, rapier, rotation};
pub use body::BodyState;
pub use timeline::BodyTimeline;
pub use world::WorldSnapshot;
