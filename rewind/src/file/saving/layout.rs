//! Works out from a game's schema the shapes that a file gives it, and where they lie in its lanes.

use crate::file::error::{ErrorKind, FileError, Result};
use crate::file::format::shapes::{Collection, FileShape, Part};
use crate::file::paths::Path;
use crate::file::texts::TextType;
use crate::state::lanes::Dense;
use crate::state::schema::{Element, ListKind, Load, Number, Shape};
use crate::state::{Schema, ShapeId};
use alloc::{collections::BTreeMap, format, vec::Vec};

#[derive(Debug)]
pub(super) struct Node {
    pub lanes: usize,
    pub form: Form,
}

/// Other nodes are named by their place in the layout.
#[derive(Debug)]
pub(super) enum Form {
    /// Anything but a list.
    Plain(FileShape),
    List(Collection, Element, usize),
    /// A box, or the contents of a whole value. Neither shows in a file.
    Behind(Option<Element>, usize),
}

/// That of every series of a track.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    pub roots: Vec<usize>,
}

impl Layout {
    /// Refuses a field that cannot be stored, unless it `omits_opaque`.
    pub fn add_series(
        &mut self,
        schema: &Schema,
        is_exact: bool,
        omits_opaque: bool,
    ) -> Result<()> {
        let mut builder = Builder {
            nodes: &mut self.nodes,
            schema,
            omits_opaque,
            known: BTreeMap::new(),
            path: Path::default(),
        };
        let root = builder.add(schema.root(), is_exact)?;
        self.roots.push(root);
        Ok(())
    }

    /// The file's table of shapes, in which equal leaves are one, and the roots in it.
    pub fn shapes(&self) -> (Vec<FileShape>, Vec<usize>) {
        let mut shapes = Vec::new();
        let mut leaves: Vec<usize> = Vec::new();
        let mut numbers = Vec::new();
        for node in &self.nodes {
            let mut shape = match &node.form {
                Form::Plain(shape) => shape.clone(),
                &Form::List(collection, _, element) => FileShape::List(collection, element),
                Form::Behind(..) => {
                    numbers.push(usize::MAX);
                    continue;
                }
            };
            let is_leaf = shape.parts_mut().is_empty();
            let equal = leaves.iter().copied().find(|&leaf| is_leaf && shapes[leaf] == shape);
            numbers.push(equal.unwrap_or(shapes.len()));
            if equal.is_none() {
                leaves.extend(is_leaf.then_some(shapes.len()));
                shapes.push(shape);
            }
        }
        let number = |mut node: usize| {
            while let Form::Behind(_, inner) = self.nodes[node].form {
                node = inner;
            }
            numbers[node]
        };
        shapes.iter_mut().flat_map(FileShape::parts_mut).for_each(|part| *part = number(*part));
        (shapes, self.roots.iter().map(|&root| number(root)).collect())
    }

    /// Each part of a struct, a vector or an enum, with the lane that it starts at.
    pub fn parts(&self, shape: &FileShape) -> Vec<(usize, usize)> {
        let (mut lane, nodes): (usize, Vec<usize>) = match shape {
            FileShape::Struct(fields) => (0, fields.iter().map(|field| field.shape).collect()),
            FileShape::Enum { variants, .. } => (
                usize::from(variants.len() > 1),
                variants.iter().map(|variant| variant.shape).collect(),
            ),
            FileShape::Vector { element, names } => (0, names.iter().map(|_| *element).collect()),
            _ => (0, Vec::new()),
        };
        let place = |node: usize| {
            lane += self.nodes[node].lanes;
            (lane - self.nodes[node].lanes, node)
        };
        nodes.into_iter().map(place).collect()
    }
}

/// Elements as they came from the game, with one lane for each number.
pub(super) fn unpacked(lanes: Vec<u32>, dense: Option<Dense>, count: usize) -> Vec<u32> {
    dense.map(|dense| dense.unpack(&lanes, count)).unwrap_or(lanes)
}

struct Builder<'a> {
    nodes: &'a mut Vec<Node>,
    schema: &'a Schema,
    omits_opaque: bool,
    /// The node of each shape, which differs by whether its floats are kept exactly.
    known: BTreeMap<(usize, bool), usize>,
    path: Path,
}

impl Builder<'_> {
    fn add(&mut self, id: ShapeId, is_exact: bool) -> Result<usize> {
        if let &Shape::Cell(inner) | &Shape::Link(inner) = self.schema.shape(id) {
            return self.add(inner, is_exact);
        } else if let Some(&node) = self.known.get(&(id.0, is_exact)) {
            return Ok(node);
        }
        let node = self.push(id, FileShape::Text);
        self.known.insert((id.0, is_exact), node);
        self.nodes[node].form = self.form(id, is_exact)?;
        Ok(node)
    }

    fn push(&mut self, id: ShapeId, shape: FileShape) -> usize {
        self.nodes.push(Node { lanes: self.schema.lanes(id), form: Form::Plain(shape) });
        self.nodes.len() - 1
    }

    fn form(&mut self, id: ShapeId, is_exact: bool) -> Result<Form> {
        Ok(Form::Plain(match self.schema.shape(id) {
            &Shape::Number(number, packing) => {
                let is_rounded = matches!(number, Number::F32 | Number::F64) && !is_exact;
                let plain = FileShape::Number(number, packing.step.filter(|_| is_rounded));
                self.schema.notes.units.get(&id.0).map_or(plain, |&unit| FileShape::Quantity(unit))
            }
            Shape::Struct(fields) => FileShape::Struct(self.parts(id, fields, true, is_exact)?),
            Shape::Enum { variants, is_wrapper } => {
                let variants = self.parts(id, variants, !is_wrapper, is_exact)?;
                FileShape::Enum { variants, is_wrapper: *is_wrapper }
            }
            &Shape::Array { element, length, names } => {
                let names = (0..length).map(|index| names.get(index).copied().unwrap_or("").into());
                FileShape::Vector { element: self.add(element, is_exact)?, names: names.collect() }
            }
            &Shape::List(ListKind::Box, element) => {
                return Ok(Form::Behind(Some(element), self.add(element.shape, is_exact)?));
            }
            &Shape::List(kind, element) => {
                let collection =
                    Collection::of(kind, self.schema.notes.lengths.contains_key(&id.0));
                self.path.enter_list(collection);
                let node = self.add(element.shape, is_exact)?;
                self.path.leave();
                return Ok(Form::List(collection, element, node));
            }
            &Shape::Whole { contents, .. } => return self.whole(id, contents),
            &Shape::Opaque(name) => {
                self.refuse(&format!("a file cannot hold a `{name}`"))?;
                FileShape::Omitted(name.into())
            }
            Shape::Text | Shape::Cell(_) | Shape::Link(_) => {
                unreachable!("its owner has seen to it")
            }
        }))
    }

    fn parts(
        &mut self,
        owner: ShapeId,
        parts: &[(&'static str, ShapeId)],
        are_named: bool,
        is_exact: bool,
    ) -> Result<Vec<Part>> {
        let part = |(index, &(name, id)): (usize, &(&'static str, ShapeId))| {
            let notes = self.schema.notes.parts.get(&(owner.0, index));
            self.path.enter(if are_named { name } else { "" });
            let shape =
                match self.opaque_name(id).filter(|_| notes.is_some_and(|it| it.is_left_out)) {
                    Some(name) => self.push(id, FileShape::Omitted(name.into())),
                    None => self.add(id, is_exact || notes.is_some_and(|it| it.is_exact))?,
                };
            self.path.leave();
            let alias = notes.and_then(|it| it.aliases.first()).filter(|_| name.is_empty());
            let name = alias.copied().unwrap_or(name).into();
            Ok(Part { name, shape, is_key: notes.is_some_and(|it| it.is_key) })
        };
        parts.iter().enumerate().map(part).collect()
    }

    fn opaque_name(&self, id: ShapeId) -> Option<&'static str> {
        let &Shape::Whole { contents, .. } = self.schema.shape(id) else { return None };
        if let &Shape::Opaque(name) = self.schema.shape(contents) { Some(name) } else { None }
    }

    /// Storage keeps a whole value exactly, whatever its fields ask for.
    fn whole(&mut self, id: ShapeId, contents: ShapeId) -> Result<Form> {
        let schema = self.schema;
        let contents = match schema.notes.loads[&id.0] {
            Load::Serde(_) => return Ok(Form::Plain(FileShape::Cbor)),
            Load::Handle(handles) => {
                if !(handles.can_make)() {
                    self.refuse("the target of this shared pointer cannot be made again: give each of its skipped fields a `Default` or a `default = ...`")?;
                }
                return Ok(Form::Plain(FileShape::Handle));
            }
            Load::Contents(_) | Load::Key(_) => contents,
            Load::ByType(of)
                if TextType::of(of).is_some() && matches!(schema.shape(contents), Shape::Text) =>
            {
                return Ok(Form::Plain(FileShape::Text));
            }
            Load::ByType(of) => match (schema.notes.stand_in(of), self.opaque_name(id)) {
                (Some(stand_in), _) => stand_in.contents,
                (None, Some(name)) => {
                    self.refuse(&format!(
                        "a `{name}` cannot be seen into. Mark its field `#[rewind(clone, serde)]` to store it \
                         through serde, or `#[rewind(clone, default = ...)]` to leave it out"
                    ))?;
                    return Ok(Form::Plain(FileShape::Omitted(name.into())));
                }
                (None, None) => {
                    self.refuse(
                        schema
                            .notes
                            .cures
                            .get(&id.0)
                            .unwrap_or(&"this key cannot be made again: it must be `Rebuild`"),
                    )?;
                    contents
                }
            },
        };
        if schema.reaches_a_link(contents) {
            self.refuse("a file cannot hold a shared pointer inside a key or a timer: use an id in its place")?;
        }
        Ok(Form::Behind(None, self.add(contents, true)?))
    }

    fn refuse(&self, why: &str) -> Result<()> {
        let message = || format!("cannot store `{}` in a file: {why}", self.path);
        if self.omits_opaque {
            Ok(())
        } else {
            Err(FileError::new(ErrorKind::CannotStore, message()))
        }
    }
}
