//! Packs a run of samples and reads them back.
