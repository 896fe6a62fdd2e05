//! `History`: its rules for time, and a reference model.

mod rules;
