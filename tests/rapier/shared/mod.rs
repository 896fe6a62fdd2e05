mod exact;
mod lifetimes;
mod light;
mod random;
mod run;
mod scene;

use super::{SPIN, block, hinge, integration, rapier};
