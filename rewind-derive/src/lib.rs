//! The derive macro of the `rewind` crate.
