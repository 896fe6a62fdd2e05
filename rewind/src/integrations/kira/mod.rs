//! The kira integration.
