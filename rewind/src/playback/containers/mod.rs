//! Each container's `with`, which pairs it with what it restores to make a `Playable`.

mod events;
mod history;
mod replay;
mod timeline;
