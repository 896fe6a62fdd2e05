//! What the derive needs at run time for fields that are not recorded through their own type.

pub(crate) mod public {}

pub(crate) mod private {}
