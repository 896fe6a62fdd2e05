//! The numbers that an element is known by.

use crate::state::lanes::{AnyWhole, Inside, Items, ListLanes, Sink, Site};
use crate::state::schema::{ListKind, Number, Shape};
use crate::state::{Fingerprint, LaneWriter, Schema, ShapeId};
use alloc::{vec, vec::Vec};

/// More add time, and little certainty.
const MOST_FEATURES: usize = 24;
/// How many enums and boxes of one element are looked into.
const MOST_PARTS: usize = 16;

/// Writes the element at an index of the earlier list, or of the later one.
pub(super) type Write<'a> = &'a dyn Fn(bool, usize, &mut LaneWriter<'_>);

#[derive(Clone, Copy)]
pub(super) struct Feature {
    /// The same for the same field of any element.
    pub column: usize,
    pub value: f64,
}

/// The features of each element of the earlier list, and then of the later.
pub(super) struct Lists {
    features: Vec<Feature>,
    starts: Vec<usize>,
    pub lengths: [usize; 2],
    pub columns: usize,
}

impl Lists {
    pub fn of(schema: &Schema, lengths: [usize; 2], write: Write<'_>) -> Self {
        let mut lanes = vec![0; schema.lanes(schema.root())];
        let mut walk = Walk {
            schema,
            lanes: Boxed(Vec::new()),
            places: vec![Place::default(); lanes.len()],
            parts: Vec::new(),
            lists: Self { features: Vec::new(), starts: vec![0], lengths, columns: 0 },
        };
        for (is_later, length) in [false, true].into_iter().zip(lengths) {
            for index in 0..length {
                walk.lanes.0.clear();
                write(is_later, index, &mut LaneWriter::detached(&mut walk.lanes, &mut lanes));
                walk.element(&lanes);
            }
        }
        walk.lists
    }

    /// The features that two elements both have: the column, and how much it changed.
    #[inline]
    pub fn changes(&self, earlier: usize, later: usize) -> impl Iterator<Item = (usize, f64)> {
        let both = self.features(earlier).iter().zip(self.features(self.lengths[0] + later));
        both.filter(|(a, b)| a.column == b.column).map(|(a, b)| (a.column, b.value - a.value))
    }

    #[inline]
    pub fn features(&self, index: usize) -> &[Feature] {
        &self.features[self.starts[index]..self.starts[index + 1]]
    }
}

/// The lanes of what one element has in boxes. Text is a hash, and any other list only a length.
struct Boxed(Vec<u32>);

impl Sink for Boxed {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        match value.inside(self) {
            Inside::Text(text) => Fingerprint::of_hash(text).short() as u32,
            _ => 0,
        }
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let mut lanes = Vec::new();
        if items.len() == 1 {
            lanes = items.write_range(0..1, self);
            if let (count, Some(dense)) = items.layout() {
                lanes = dense.lanes_of(&lanes, 0)[..count].into();
            }
        }
        let start = self.0.len() as u32;
        self.0.extend(lanes);
        ListLanes { start, len: items.len() as u32, reserved: 0 }
    }
}

/// What has been given out for one lane of the element's type, or of a type in one of its boxes.
#[derive(Clone, Copy, Default)]
struct Place {
    column: Option<usize>,
    /// For a box, the first place of its contents.
    contents: Option<usize>,
}

#[derive(Clone, Copy)]
struct Part {
    shape: ShapeId,
    lane: usize,
    place: usize,
}

impl Part {
    fn inner(self, shape: ShapeId, offset: usize) -> Self {
        Self { shape, lane: self.lane + offset, place: self.place + offset }
    }
}

struct Walk<'a> {
    schema: &'a Schema,
    lanes: Boxed,
    places: Vec<Place>,
    /// What differs in form between elements comes last, so that the rest lines up.
    parts: Vec<Part>,
    lists: Lists,
}

impl Walk<'_> {
    fn element(&mut self, lanes: &[u32]) {
        self.parts.clear();
        self.parts.push(Part { shape: self.schema.root(), lane: self.lanes.0.len(), place: 0 });
        self.lanes.0.extend(lanes);
        let most = self.lists.features.len() + MOST_FEATURES;
        let mut next = 0;
        while next < self.parts.len().min(MOST_PARTS) && self.lists.features.len() < most {
            self.part(self.parts[next]);
            next += 1;
        }
        self.lists.features.truncate(most);
        self.lists.starts.push(self.lists.features.len());
    }

    fn part(&mut self, part: Part) {
        let schema = self.schema;
        let lanes = &self.lanes.0[part.lane..];
        match schema.shape(part.shape) {
            &Shape::Number(number, _) => self.add(part, value_of(number, lanes)),
            Shape::Struct(fields) => {
                let mut offset = 0;
                for &(_, field) in fields {
                    self.part(part.inner(field, offset));
                    offset += schema.lanes(field);
                }
            }
            Shape::Enum { variants, .. } => {
                let (variant, offset) = schema.variant(variants, lanes);
                self.parts.push(part.inner(variants[variant].1, offset));
                if variants.len() > 1 {
                    self.add(part, variant as f64);
                }
            }
            &Shape::Array { element, length, .. } => {
                let stride = schema.lanes(element);
                (0..length.min(4)).for_each(|index| self.part(part.inner(element, index * stride)));
            }
            Shape::List(ListKind::Box, element) => {
                let lane = ListLanes::from_lanes(lanes).start as usize;
                let end = self.places.len();
                let place = *self.places[part.place].contents.get_or_insert(end);
                self.places.resize(end.max(place + schema.lanes(element.shape)), Place::default());
                self.parts.push(Part { shape: element.shape, lane, place });
            }
            Shape::List(..) => self.add(part, ListLanes::from_lanes(lanes).len.into()),
            &Shape::Whole { contents, .. } if matches!(schema.shape(contents), Shape::Text) => {
                self.add(part, lanes[0].into());
            }
            &Shape::Cell(inner) => self.part(part.inner(inner, 0)),
            _ => {}
        }
    }

    fn add(&mut self, part: Part, value: f64) {
        let lists = &mut self.lists;
        let column = *self.places[part.place].column.get_or_insert_with(|| {
            lists.columns += 1;
            lists.columns - 1
        });
        // So that one which stays infinite or NaN has not changed.
        let value = if value.is_finite() { value } else { f32::MAX.into() };
        lists.features.push(Feature { column, value });
    }
}

fn value_of(number: Number, lanes: &[u32]) -> f64 {
    let wide = || u64::from(lanes[0]) | u64::from(lanes[1]) << 32;
    match number {
        Number::F32 => f32::from_bits(lanes[0]).into(),
        Number::F64 => f64::from_bits(wide()),
        Number::Unsigned(64..) | Number::Signed(64..) => wide() as i64 as f64,
        Number::Signed(bits) => ((lanes[0] << (32 - bits)) as i32 >> (32 - bits)).into(),
        _ => lanes[0].into(),
    }
}
