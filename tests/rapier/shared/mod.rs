mod exact;
mod hooks;
mod joints;
mod lifetimes;
mod light;
mod queries;
mod random;
mod run;
mod scene;

use super::{SPIN, block, hinge, integration, rapier};
