//! The fields of constant and structured buffers, by the names and types that reflection gives them.

use hlslc_reflect::{BaseType, Buffer, BufferKind, Member, Type, TypeClass};
use hlslc_toml_reader::Item;

use super::Result;
use super::format::{Format, Typed, from_bytes};
use crate::Scalar;

/// A damaged container may declare any number.
const MAX_LEAVES: usize = 1 << 20;

/// One scalar in a buffer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub offset: usize,
    pub base: BaseType,
    /// The first bit and the width of a bit field.
    bit_field: Option<(u32, u32)>,
}

/// A value that a job gives to a scalar, or expects of it.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    /// What follows the buffer's name, such as `[2].color[1]`.
    pub path: String,
    pub leaf: Leaf,
    pub value: Typed,
    pub line: usize,
}

#[derive(Clone, Debug)]
enum Shape {
    Leaf(Leaf),
    /// An array, a vector, or the rows of a matrix.
    List(Vec<Shape>),
    Struct(Vec<(String, Shape)>),
}

/// What a buffer holds: a constant buffer has one element, and a structured buffer any number.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    element: Shape,
    pub stride: usize,
    pub is_structured: bool,
    /// The scalars of an element with their paths, in order of address.
    leaves: Vec<(String, Leaf)>,
}

/// How many lists lie one within the other in `item`.
fn depth(item: Item<'_>) -> usize {
    item.elements().map_or(0, |items| 1 + items.map(depth).max().unwrap_or(0))
}

/// The items of a list, where those deeper than `most` only group others: reflection gives any array one dimension.
fn ungrouped(list: Item<'_>, most: usize) -> Result<Vec<Item<'_>>> {
    let parts = list.elements()?.map(|item| if depth(item) > most { ungrouped(item, most) } else { Ok(vec![item]) });
    Ok(parts.collect::<Result<Vec<_>>>()?.concat())
}

impl Leaf {
    pub fn format(self) -> Format {
        let bits = self.base.size() as u8 * 8;
        match self.base {
            BaseType::Float | BaseType::Min16Float => Format::Float(Scalar::Float),
            BaseType::Float16 => Format::Float(Scalar::Half),
            BaseType::Double => Format::Float(Scalar::Double),
            BaseType::Int | BaseType::Min16Int | BaseType::Int16 | BaseType::Int64 => Format::Signed(bits),
            _ => Format::Unsigned(bits),
        }
    }

    fn moved(self, bytes: usize) -> Leaf {
        Leaf { offset: self.offset + bytes, ..self }
    }

    fn range(self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.format().scalar().bytes()
    }

    /// The first bit of the value in the scalar that holds it, and its format.
    fn bits(self) -> (u32, Format) {
        match (self.bit_field, self.format()) {
            (Some((first, width)), Format::Signed(_)) => (first, Format::Signed(width as u8)),
            (Some((first, width)), _) => (first, Format::Unsigned(width as u8)),
            (None, format) => (0, format),
        }
    }

    pub fn get(self, bytes: &[u8]) -> Typed {
        let (first, format) = self.bits();
        let bits = format.scalar().wrap(bytes.get(self.range()).map_or(0, from_bytes) >> first);
        Typed { bits: if self.base == BaseType::Bool { (bits != 0).into() } else { bits }, format }
    }

    pub fn set(self, bytes: &mut [u8], value: Typed) {
        let Some(held) = bytes.get_mut(self.range()) else { return };
        let (first, format) = self.bits();
        let whole = from_bytes(held) & !(format.scalar().wrap(u64::MAX) << first) | value.bits << first;
        held.copy_from_slice(&whole.to_le_bytes()[..held.len()]);
    }
}

impl Shape {
    /// `room` counts down the scalars that may still be made.
    fn of(ty: &Type, offset: usize, room: &mut usize) -> Option<Shape> {
        let element = |index| Shape::of_element(ty, offset + index as usize * ty.element_stride as usize, room);
        match ty.elements {
            0 => Shape::of_element(ty, offset, room),
            count => (0..count).map(element).collect::<Option<_>>().map(Shape::List),
        }
    }

    fn of_element(ty: &Type, offset: usize, room: &mut usize) -> Option<Shape> {
        let Some(vectors) = ty.vectors() else {
            *room = room.checked_sub(1)?;
            let members = ty.members.iter().enumerate().map(|(index, Member { name, ty, .. })| {
                // Reflection has a base as a first member that is named after its type.
                let is_base = index == 0 && *name == ty.declared_name;
                (if is_base { "" } else { name.as_str() }, ty, ty.offset)
            });
            return Shape::of_members(members, offset, room);
        };
        *room = room.checked_sub((ty.rows as usize).checked_mul(ty.columns as usize)?.max(1))?;
        let size = ty.base.size();
        let leaf = |vector: u32, index: u32, bit_field| {
            let offset = offset + vector as usize * vectors.stride as usize + (index * size) as usize;
            Shape::Leaf(Leaf { offset, base: ty.base, bit_field })
        };
        let row = |row| {
            let is_transposed = ty.class == TypeClass::ColumnMajorMatrix;
            let at = |column| if is_transposed { leaf(column, row, None) } else { leaf(row, column, None) };
            Shape::List((0..ty.columns).map(at).collect())
        };
        let bit_field = |member: &Member| {
            let Type { base, offset: first, columns: width, .. } = member.ty;
            let fits = width > 0 && first.saturating_add(width) <= base.size() * u8::BITS;
            fits.then(|| (member.name.clone(), Shape::Leaf(Leaf { offset, base, bit_field: Some((first, width)) })))
        };
        (size != 0).then(|| match ty.class {
            TypeClass::Scalar if ty.members.is_empty() => leaf(0, 0, None),
            TypeClass::Scalar => Shape::Struct(ty.members.iter().filter_map(bit_field).collect()),
            TypeClass::Vector => row(0),
            _ => Shape::List((0..ty.rows).map(row).collect()),
        })
    }

    /// The members of a base or a group of bit fields, which come without a name, count as the struct's own.
    fn of_members<'a>(
        members: impl Iterator<Item = (&'a str, &'a Type, u32)>,
        start: usize,
        room: &mut usize,
    ) -> Option<Shape> {
        let mut fields = Vec::new();
        for (name, ty, offset) in members {
            match Shape::of(ty, start + offset as usize, room)? {
                Shape::Struct(inner) if name.is_empty() => fields.extend(inner),
                shape => fields.push((name.to_owned(), shape)),
            }
        }
        Some(Shape::Struct(fields))
    }

    fn depth(&self) -> usize {
        if let Shape::List(parts) = self { 1 + parts.first().map_or(0, Shape::depth) } else { 0 }
    }

    /// The scalars and structs in lists of any depth, with their paths.
    fn flattened(&self, path: String) -> Vec<(String, &Shape)> {
        let Shape::List(parts) = self else { return vec![(path, self)] };
        parts.iter().enumerate().flat_map(|(index, part)| part.flattened(format!("{path}[{index}]"))).collect()
    }

    fn add_leaves(&self, path: String, leaves: &mut Vec<(String, Leaf)>) {
        for (path, part) in self.flattened(path) {
            match part {
                Shape::Leaf(leaf) => leaves.push((path, *leaf)),
                Shape::Struct(fields) => {
                    fields.iter().for_each(|(name, field)| field.add_leaves(format!("{path}.{name}"), leaves));
                }
                Shape::List(_) => {}
            }
        }
    }

    /// Reads `item` as a value of this shape that lies `start` bytes on.
    fn read(&self, item: Item<'_>, path: String, start: usize, found: &mut Vec<Assignment>) -> Result<()> {
        match self {
            Shape::Leaf(leaf) => {
                let value = if leaf.base == BaseType::Bool { Format::Unsigned(1) } else { leaf.bits().1 }.read(item)?;
                found.push(Assignment { path, leaf: leaf.moved(start), value, line: item.line() });
                Ok(())
            }
            Shape::List(parts) if depth(item) > 1 => {
                let items = ungrouped(item, parts.first().map_or(0, Shape::depth))?;
                if parts.len() != items.len() {
                    return Err(item.error(format!("has {} items, but its type has {}", items.len(), parts.len())));
                }
                let mut pairs = parts.iter().zip(items).enumerate();
                pairs.try_for_each(|(index, (part, item))| part.read(item, format!("{path}[{index}]"), start, found))
            }
            Shape::List(_) => {
                let (parts, items) = (self.flattened(path), item.flattened()?);
                if parts.len() != items.len() {
                    return Err(item.error(format!("has {} values, but its type holds {}", items.len(), parts.len())));
                }
                parts.into_iter().zip(items).try_for_each(|((path, part), item)| part.read(item, path, start, found))
            }
            Shape::Struct(fields) => {
                let table = item.table()?;
                table.check_keys(&[&Vec::from_iter(fields.iter().map(|field| field.0.as_str()))])?;
                table.in_order().into_iter().try_for_each(|item| {
                    // A member hides one of its base.
                    let field = fields.iter().rfind(|field| field.0 == item.key());
                    field.map_or(Ok(()), |(name, field)| field.read(item, format!("{path}.{name}"), start, found))
                })
            }
        }
    }

    /// Spells the value in `bytes` as a job file would.
    fn show(&self, bytes: &[u8]) -> String {
        match self {
            Shape::Leaf(leaf) if leaf.base == BaseType::Bool => (leaf.get(bytes).bits != 0).to_string(),
            Shape::Leaf(leaf) => leaf.get(bytes).to_string(),
            Shape::List(parts) => format!("[{}]", Vec::from_iter(parts.iter().map(|part| part.show(bytes))).join(", ")),
            Shape::Struct(fields) => {
                let fields = fields.iter().map(|(name, field)| format!("{name} = {}", field.show(bytes)));
                format!("{{ {} }}", Vec::from_iter(fields).join(", "))
            }
        }
    }
}

impl Layout {
    /// `None` if the container was stripped of its types.
    pub fn of(buffer: &Buffer) -> Option<Layout> {
        let variables = buffer.variables.iter().map(|it| Some((it.name.as_str(), it.ty.as_ref()?, it.start_offset)));
        let (variables, room) = (variables.collect::<Option<Vec<_>>>()?, &mut { MAX_LEAVES });
        let is_structured = buffer.kind == BufferKind::Structured;
        let element = match variables[..] {
            [] => return None,
            [(_, ty, _)] if is_structured => Shape::of(ty, 0, room)?,
            // `ConstantBuffer<T> name` is a buffer with one variable of the same name.
            [(name, ty, 0)] if name == buffer.name && ty.class == TypeClass::Struct && ty.elements <= 1 => {
                Shape::of_element(ty, 0, room)?
            }
            _ => Shape::of_members(variables.into_iter(), 0, room)?,
        };
        let mut leaves = Vec::new();
        element.add_leaves(String::new(), &mut leaves);
        leaves.sort_by_key(|(_, leaf)| leaf.offset);
        (buffer.size != 0).then_some(Layout { element, stride: buffer.size as usize, is_structured, leaves })
    }

    fn path_of_element(&self, index: usize) -> String {
        if self.is_structured { format!("[{index}]") } else { String::new() }
    }

    /// The scalar that has the byte at `offset`, with its path. `None` for padding.
    pub fn leaf_at(&self, offset: usize) -> Option<(String, Leaf)> {
        let index = if self.is_structured { offset / self.stride } else { 0 };
        let (start, within) = (index * self.stride, offset - index * self.stride);
        let (path, leaf) = self.leaves[..self.leaves.partition_point(|(_, leaf)| leaf.offset <= within)].last()?;
        leaf.range().contains(&within).then(|| (self.path_of_element(index) + path, leaf.moved(start)))
    }

    /// The values of one element.
    pub fn read_element(&self, item: Item<'_>) -> Result<Vec<Assignment>> {
        let mut found = Vec::new();
        self.element.read(item, String::new(), 0, &mut found).map(|()| found)
    }

    /// The values of a whole buffer, and the number of its elements.
    pub fn read(&self, item: Item<'_>) -> Result<(Vec<Assignment>, usize)> {
        if !self.is_structured {
            return Ok((self.read_element(item)?, 1));
        }
        let (parts, items) = match self.element {
            Shape::List(_) if depth(item) > 1 => {
                (vec![(String::new(), &self.element)], ungrouped(item, self.element.depth())?)
            }
            _ => (self.element.flattened(String::new()), item.flattened()?),
        };
        let mut found = Vec::new();
        if !items.len().is_multiple_of(parts.len()) {
            return Err(item.error(format!("has {} values, but each element holds {}", items.len(), parts.len())));
        }
        for (position, (&item, (path, part))) in items.iter().zip(parts.iter().cycle()).enumerate() {
            let index = position / parts.len();
            part.read(item, self.path_of_element(index) + path, index * self.stride, &mut found)?;
        }
        Ok((found, items.len() / parts.len()))
    }

    /// Every value that `bytes` hold.
    pub fn values_in(&self, bytes: &[u8], line: usize) -> Vec<Assignment> {
        let of_element = |index: usize| {
            self.leaves.iter().map(move |(path, leaf)| {
                let leaf = leaf.moved(index * self.stride);
                Assignment { path: self.path_of_element(index) + path, leaf, value: leaf.get(bytes), line }
            })
        };
        (0..bytes.len() / self.stride).flat_map(of_element).collect()
    }

    /// Each element of `bytes` as a job file would spell it.
    pub fn show(&self, bytes: &[u8]) -> Vec<String> {
        bytes.chunks(self.stride).map(|element| self.element.show(element)).collect()
    }

    pub fn is_of_scalars(&self) -> bool {
        matches!(self.element, Shape::Leaf(_))
    }
}
