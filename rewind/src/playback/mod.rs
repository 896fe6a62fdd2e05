//! Drives any container: speed, direction, start, progress, end.
