//! Where a container notes what it supersedes. Only files want to know.

#[cfg(feature = "file")]
pub(super) use crate::file::Journal;

#[cfg(not(feature = "file"))]
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {}

#[cfg(not(feature = "file"))]
impl Journal {
    pub fn abandon_after(&mut self, _kept: crate::Time) {}

    pub fn replace_after(&mut self, _kept: crate::Time) {}

    pub fn replace_from(&mut self, _time: crate::Time) {}
}
