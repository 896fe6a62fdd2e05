//! The maths integration.
