mod body;
mod custody;
mod handles;
mod settle;
mod timeline;
mod world;

use super::{Orientation, orientation, rapier, rotation};
pub use body::BodyState;
pub use timeline::BodyTimeline;
pub use world::WorldSnapshot;
