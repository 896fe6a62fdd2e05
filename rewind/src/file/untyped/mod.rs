//! Reads a file with none of the game's types, for tools such as the inspector.
//!
//! A [`Series`] is a run of [`Chunk`]s. Each unpacks on its own, on any thread, so a file of any
//! length can be read in the memory of one chunk.
//!
//! ```
//! use rewind::file::{Reader, untyped::Value};
//! # use rewind::{Config, History, Rewind};
//! # #[derive(Rewind)]
//! # struct Kart { speed: f32 }
//! # let mut history = History::new(Config::default(), &Kart { speed: 1.0 });
//! # history.record(&Kart { speed: 2.5 });
//! # let bytes = history.to_bytes()?;
//!
//! let file = Reader::from_bytes(bytes)?;
//! let mut top_speed = 0.0_f32;
//! for chunk in file.track("main")?.samples().chunks() {
//!     for sample in chunk.unpack()?.iter() {
//!         if let Value::Struct(kart) = sample.value()
//!             && let Some(Value::F32(speed)) = kart.get("speed")
//!         {
//!             top_speed = top_speed.max(speed);
//!         }
//!     }
//! }
//! assert_eq!(top_speed, 2.5);
//! # Ok::<(), rewind::FileError>(())
//! ```
//!
//! Nothing is blended, as a file does not say what blends. A *path* is the names of the fields and
//! variants that lead to a value, with `.` between them and `[]` for an element: `foes[].speed`.
//!
//! A [`Shape`] may contain itself, and so may a [`Value`], through a [`Shared`] pointer. Between
//! such pointers a value is under 1,280 levels deep.

mod columns;
mod samples;
mod series;
mod shape;
mod value;

pub(super) use {columns::Columns, columns::Values, value::Place};

pub use samples::{Sample, Samples};
pub use series::{Chunk, Series, TrackKind};
pub use shape::{Shape, ShapeKind};
pub use value::{Elements, Fields, Shared, Value, Variant};
