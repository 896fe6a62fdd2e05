//! The rapier integration.
