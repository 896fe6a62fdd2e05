//! Where a path can lead, by a stream's shape alone.

use super::{Path, Step};
use crate::text::{listed, nearest};
use crate::value::literal::Literal;
use anyhow::{Result, anyhow};
use rewind::file::untyped::{Shape, ShapeKind};
use std::collections::{HashSet, VecDeque};

/// All that can be at one place. There are several, as a path looks through pointers and variants.
#[derive(Clone)]
pub struct Shapes<'a>(Vec<Shape<'a>>);

impl<'a> Shapes<'a> {
    pub fn of(shape: Shape<'a>) -> Self {
        Self::closing(vec![shape])
    }

    fn closing(mut waiting: Vec<Shape<'a>>) -> Self {
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        waiting.reverse();
        while let Some(shape) = waiting.pop() {
            if seen.insert(shape) {
                all.push(shape);
                let inner = shape.parts().rev();
                waiting.extend(
                    inner.filter(|it| has_variants(shape) || it.0.is_empty()).map(|it| it.1),
                );
            }
        }
        Self(all)
    }

    pub fn can_be(&self, kind: ShapeKind) -> bool {
        self.0.iter().any(|shape| shape.kind() == kind)
    }

    /// The shape of the value there once it is settled, unless that is nothing.
    pub fn settled(&self) -> Option<Shape<'a>> {
        let inside = |shape: &Shape<'a>| {
            let is_option = shape.kind() == ShapeKind::Wrapper;
            let mut parts = shape.parts();
            Some(parts.find(|part| part.0.is_empty() || is_option && part.0 == "Some")?.1)
        };
        let layers = std::iter::successors(self.0.first().copied(), inside).take(self.0.len());
        layers.last().filter(|shape| inside(shape).is_none())
    }

    pub fn fields(&self) -> Vec<&'a str> {
        self.names(|shape| shape.kind() == ShapeKind::Struct)
    }

    pub fn variants(&self) -> Vec<&'a str> {
        self.names(has_variants)
    }

    fn names(&self, is_owner: impl Fn(Shape<'a>) -> bool) -> Vec<&'a str> {
        let mut seen = HashSet::from([""]);
        let parts = self.0.iter().filter(|&&shape| is_owner(shape)).flat_map(Shape::parts);
        parts.map(|(name, _)| name).filter(|name| seen.insert(name)).collect()
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        let parts = self.0.iter().flat_map(Shape::parts).filter(|part| part.0 == name);
        Some(Self::closing(parts.map(|part| part.1).collect())).filter(|it| !it.0.is_empty())
    }

    pub fn elements(&self) -> Option<Self> {
        self.field("[]")
    }

    /// The places within it, nearest first. Those in a type that contains itself never run out.
    pub fn descendants(self) -> impl Iterator<Item = (Path, Self)> {
        const MOST: usize = 4000;
        const DEEPEST: usize = 12;
        let mut waiting = VecDeque::from([(Path::default(), self)]);
        let next = move || {
            let (path, shapes) = waiting.pop_front()?;
            if path.0.len() < DEEPEST && waiting.len() < MOST {
                let field = |name: &str| Some((Step::Field(name.into()), shapes.field(name)?));
                let fields = shapes.fields().into_iter().take(MOST).filter_map(field);
                let elements = shapes.elements().map(|elements| (Step::Every, elements));
                waiting
                    .extend(fields.chain(elements).map(|(step, inner)| (path.then(step), inner)));
            }
            Some((path, shapes))
        };
        std::iter::from_fn(next).take(MOST)
    }

    fn has(&self, steps: &[Step]) -> bool {
        let take = |shapes: Self, step: &Step| match step {
            Step::Field(name) => shapes.field(name),
            Step::Key(name, _) => shapes.elements().filter(|it| it.field(name).is_some()),
            Step::Index(_) | Step::Every => shapes.elements(),
        };
        steps.iter().try_fold(self.clone(), take).is_some()
    }

    /// Where `path` leads. An error names paths with `prefix` before them.
    pub fn follow(self, path: &Path, prefix: &str) -> Result<Self> {
        path.0.iter().enumerate().try_fold(self, |shapes, (position, step)| {
            let place = Place { shapes, path, position, prefix };
            let name = match step {
                Step::Field(name) => {
                    return place.shapes.field(name).ok_or_else(|| place.no_field(name));
                }
                Step::Key(name, _) => Some(name),
                Step::Index(_) | Step::Every => None,
            };
            let elements = place.shapes.elements();
            let elements = elements.ok_or_else(|| anyhow!("{} is not a list", place.subject()))?;
            match name.filter(|name| elements.field(name).is_none()) {
                Some(name) => Err(place.no_key(name, &elements.fields())),
                None => Ok(elements),
            }
        })
    }
}

fn has_variants(shape: Shape<'_>) -> bool {
    matches!(shape.kind(), ShapeKind::Enum | ShapeKind::Wrapper)
}

/// Where a path went wrong.
struct Place<'a, 'b> {
    shapes: Shapes<'a>,
    path: &'b Path,
    position: usize,
    prefix: &'b str,
}

impl Place<'_, '_> {
    fn subject(&self) -> String {
        match Path(self.path.0[..self.position].into()).after(self.prefix) {
            path if path.is_empty() => "the state".into(),
            path => format!("`{path}`"),
        }
    }

    /// `ending` takes the place of the path from here on.
    fn suggest(&self, ending: &[Step]) -> String {
        let steps = [&self.path.0[..self.position], ending];
        format!("did you mean `{}`?", Path(steps.concat()).after(self.prefix))
    }

    fn no_field(&self, name: &str) -> anyhow::Error {
        if self.shapes.can_be(ShapeKind::Cbor) {
            return anyhow!("{} was stored through serde, so it is shown whole", self.subject());
        }
        let own = [self.shapes.fields(), self.shapes.variants()].concat();
        let deeper: Vec<_> = self.shapes.clone().descendants().map(|(path, _)| path).collect();
        let names = deeper.iter().filter_map(last_name).chain(own.iter().copied());
        let near = nearest(name, names).map(|near| {
            let path = deeper.iter().find(|path| last_name(path) == Some(near));
            path.map_or_else(|| vec![Step::Field(near.into())], |path| path.0.clone())
        });
        let rest = &self.path.0[self.position + 1..];
        let guesses = [
            name.parse().ok().map(|index| vec![Step::Index(index)]),
            near.clone(),
            Some(Vec::new()).filter(|_| !rest.is_empty()),
            Some(vec![Step::Key("key".into(), vec![Literal::new(name.into())])]),
        ];
        let whole = guesses.into_iter().flatten().map(|guess| [&guess, rest].concat());
        let mut fitting = whole.filter(|steps| self.shapes.has(steps));
        let advice = match fitting.next().or(near) {
            Some(steps) => self.suggest(&steps),
            None if self.shapes.can_be(ShapeKind::List) => {
                "it is a list, so `[]` comes next".into()
            }
            None if own.is_empty() => "it has no parts".into(),
            None => format!("it has {}", listed(own)),
        };
        anyhow!("{} has no field `{name}`; {advice}", self.subject())
    }

    fn no_key(&self, name: &str, fields: &[&str]) -> anyhow::Error {
        let advice = match (nearest(name, fields.iter().copied()), &self.path.0[self.position]) {
            (Some(near), Step::Key(_, key)) => {
                let rest = &self.path.0[self.position + 1..];
                self.suggest(&[&[Step::Key(near.into(), key.clone())], rest].concat())
            }
            _ if fields.is_empty() => "choose one by its position".into(),
            _ => format!("they have {}", listed(fields.iter().copied())),
        };
        anyhow!("the elements of {} have no field `{name}`; {advice}", self.subject())
    }
}

pub fn last_name(path: &Path) -> Option<&str> {
    match path.0.last()? {
        Step::Field(name) => Some(name),
        _ => None,
    }
}
