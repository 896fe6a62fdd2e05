//! The fields that can be put on a map.

use super::Field;
use crate::path::shapes::Shapes;
use crate::path::{Path, Step};
use crate::recording::Recording;
use rewind::file::untyped::ShapeKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub field: Field,
    pub name: String,
    /// The ways from the field to its coordinates.
    pub axes: Vec<Step>,
    /// Whether its name says that it is a place, and not, say, a velocity.
    pub is_likely: bool,
}

/// The likely ones come first.
pub fn positions(recording: &Recording) -> Vec<Position> {
    let mut positions = Vec::new();
    for stream in &recording.streams {
        for (path, shapes) in Shapes::of(stream.series.shape()).descendants() {
            let Some(axes) = axes(&shapes) else { continue };
            let has_names = axes[0] == Step::Field("x".into());
            let is_likely =
                !stream.kind.is_momentary() && is_likely(&path, &stream.name, has_names);
            let name = stream.name_of(&path);
            positions.push(Position {
                field: Field { stream: stream.name.clone(), path },
                name,
                axes,
                is_likely,
            });
        }
    }
    positions.sort_by_key(|position| !position.is_likely);
    positions
}

fn axes(shapes: &Shapes<'_>) -> Option<Vec<Step>> {
    let is_number = |shapes: Shapes<'_>| {
        shapes
            .settled()
            .is_some_and(|shape| matches!(shape.kind(), ShapeKind::Float | ShapeKind::Integer))
    };
    let numbers = |names: [&str; 3]| {
        let names = names.into_iter().take_while(|name| shapes.field(name).is_some_and(is_number));
        Some(names.map(|name| Step::Field(name.into())).collect::<Vec<_>>())
            .filter(|it| it.len() > 1)
    };
    match shapes.fields()[..] {
        ["x", "y", "z", "w"] => None,
        ["0", "1"] | ["0", "1", "2"] => numbers(["0", "1", "2"]),
        [] if shapes.elements().is_some_and(is_number) => Some((0..3).map(Step::Index).collect()),
        _ => numbers(["x", "y", "z"]),
    }
}

fn is_likely(path: &Path, track: &str, has_named_axes: bool) -> bool {
    const PLACES: [&str; 6] = ["at", "center", "centre", "pos", "position", "translation"];
    const OTHERS: [&str; 16] = [
        "accel", "aim", "angular", "dir", "extent", "facing", "force", "gravity", "impulse",
        "linear", "normal", "offset", "rot", "scale", "size", "vel",
    ];
    // A newtype adds a step and no meaning.
    let name = path.0.iter().rev().find_map(|step| match step {
        Step::Field(name) if name != "0" => Some(name.as_str()),
        _ => None,
    });
    let name = name.unwrap_or(track).to_lowercase();
    PLACES.contains(&name.as_str()) || has_named_axes && !OTHERS.iter().any(|it| name.contains(it))
}
