//! Lays buffers out as plain structs with no implicit padding.
//!
//! HLSL pads the elements of an array in a constant buffer, and the rows or columns of a matrix, to whole registers,
//! but not the last one. Each becomes an array of padded structs. If the next member starts inside the last element's
//! padding, that element becomes a member of its own, named `<name>_last`.

use std::collections::{HashMap, HashSet};

use super::names::Scope;
use crate::{BaseType, Binding, Buffer, BufferKind, Resources, Type, TypeClass};

/// A type that both languages have.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct HostType {
    pub element: Element,
    /// Outermost first.
    pub dimensions: Vec<u32>,
    size: u32,
    align: u32,
    /// That of the struct which is its element, or 0.
    fingerprint: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Element {
    Byte,
    Scalar(BaseType),
    Struct(String),
}

impl HostType {
    fn single(element: Element, size: u32, align: u32) -> HostType {
        HostType { element, dimensions: Vec::new(), size, align, fingerprint: 0 }
    }

    fn array(mut self, count: u32) -> HostType {
        self.dimensions.insert(0, count);
        HostType { size: self.size.saturating_mul(count), ..self }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: String,
    pub ty: HostType,
    pub offset: u32,
    /// The HLSL type. Empty for padding.
    pub comment: String,
}

pub(super) struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    pub size: u32,
    /// The greatest alignment allowed to a field, where the natural one would add padding.
    pub packing: Option<u32>,
    /// The same for the same members at the same offsets, at any depth.
    pub fingerprint: u64,
}

/// The names and values of a binding's register, space and count.
pub(super) type Constants = [(String, u32); 3];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Struct,
    Binding,
}

/// Structs, each after those that it holds, and constants.
#[derive(Default)]
pub(super) struct Declarations {
    pub structs: Vec<Struct>,
    pub constants: Vec<Constants>,
    names: Scope,
    /// A struct's wanted name and fields, so that a layout met twice is declared once.
    known: HashMap<(String, Vec<Field>), HostType>,
    known_bindings: HashSet<(String, [u32; 3])>,
    /// What goes before each name of the shader that is being added.
    qualifiers: HashMap<(Kind, String), String>,
    /// For each name as the shaders have it, what has been declared under it.
    meanings: HashMap<(Kind, String), Vec<u64>>,
}

/// A member of a struct or a variable of a buffer.
#[derive(Clone, Copy)]
struct Item<'a> {
    name: &'a str,
    ty: &'a Type,
    offset: u32,
}

/// Values that are evenly spaced, with padding after all but the last.
struct Run {
    name: String,
    ty: HostType,
    count: u32,
    stride: u32,
}

impl Declarations {
    /// What each name in a shader stands for, in a form that can be compared with another shader's.
    pub fn meanings(resources: &Resources) -> HashMap<(Kind, String), Vec<u64>> {
        let mut alone = Declarations::default();
        alone.add(resources, HashMap::new());
        alone.meanings
    }

    pub fn add(&mut self, resources: &Resources, qualifiers: HashMap<(Kind, String), String>) {
        self.qualifiers = qualifiers;
        resources.buffers.iter().for_each(|buffer| self.add_buffer(buffer));
        resources.bindings.iter().for_each(|binding| self.add_binding(binding, resources.is_vulkan));
    }

    fn qualified(&self, name: &(Kind, String)) -> String {
        self.qualifiers.get(name).cloned().unwrap_or_default() + name.1.trim_start_matches('$')
    }

    fn add_binding(&mut self, binding: &Binding, is_vulkan: bool) {
        let count = if binding.is_unbounded() { u32::MAX } else { binding.bind_count };
        let (own_name, values) = ((Kind::Binding, binding.name.clone()), [binding.bind_point, binding.space, count]);
        let name = self.qualified(&own_name);
        if self.known_bindings.insert((name.clone(), values)) {
            self.meanings.entry(own_name).or_default().extend(values.map(u64::from));
            let name = name.to_ascii_uppercase();
            let suffixes = if is_vulkan { ["BINDING", "SET", "COUNT"] } else { ["REGISTER", "SPACE", "COUNT"] };
            let names = suffixes.map(|suffix| self.names.claim(&format!("{name} {suffix}")));
            self.constants.push(std::array::from_fn(|index| (names[index].clone(), values[index])));
        }
    }

    fn add_buffer(&mut self, buffer: &Buffer) {
        let variables = buffer.variables.iter();
        let mut items: Vec<_> = variables
            .filter_map(|variable| {
                Some(Item { name: &variable.name, ty: variable.ty.as_ref()?, offset: variable.start_offset })
            })
            .collect();
        let name = buffer.name.trim_end_matches("[0]");
        match items[..] {
            [] => {}
            [Item { ty, .. }]
                if buffer.kind == BufferKind::Structured && ty.class == TypeClass::Struct && ty.elements == 0 =>
            {
                self.members_struct(ty, buffer.size);
            }
            [item] if buffer.kind == BufferKind::Structured => {
                self.declare_items(&format!("{name}_element"), &mut [Item { name: "value", ..item }], buffer.size);
            }
            _ => drop(self.declare_items(name, &mut items, buffer.size)),
        }
    }

    fn members_struct(&mut self, ty: &Type, size: u32) -> Option<HostType> {
        let mut items: Vec<_> = ty
            .members
            .iter()
            .map(|member| Item { name: &member.name, ty: &member.ty, offset: member.ty.offset })
            .collect();
        self.declare_items(&ty.declared_name, &mut items, size)
    }

    /// `None` for a struct that takes no room, which C cannot declare.
    fn declare_items(&mut self, name: &str, items: &mut [Item<'_>], size: u32) -> Option<HostType> {
        items.sort_by_key(|item| item.offset);
        let items: Vec<Item<'_>> = items.iter().copied().filter(|item| item.ty.size() != 0).collect();
        let mut fields = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let limit = items.get(index + 1).map_or(size, |next| next.offset);
            self.push_item(*item, limit.saturating_sub(item.offset), &mut fields);
        }
        (size != 0).then(|| self.declare(name, fields, size))
    }

    /// Adds the fields for `item`, which may take `room` bytes.
    fn push_item(&mut self, item: Item<'_>, room: u32, fields: &mut Vec<Field>) {
        let Some(Run { name: type_name, ty, count, stride }) = self.run_of(item.ty) else { return };
        let name = if item.name.is_empty() {
            item.ty.members.iter().map(|bits| format!("{}_", bits.name)).collect::<String>() + "bits"
        } else {
            item.name.to_owned()
        };
        let mut push = |name, ty, offset| fields.push(Field { name, ty, offset, comment: comment(item.ty) });
        let is_plain =
            item.ty.elements == 0 && !matches!(item.ty.class, TypeClass::RowMajorMatrix | TypeClass::ColumnMajorMatrix);
        if is_plain {
            return push(name, ty, item.offset);
        }
        if count == 1 || stride == ty.size {
            return push(name, shaped(ty, item.ty, count), item.offset);
        }
        let value = Field { name: "value".to_owned(), ty: ty.clone(), offset: 0, comment: type_name.clone() };
        let padded = self.declare(&format!("{type_name}_padded"), vec![value], stride);
        if count.saturating_mul(stride) <= room {
            push(name, shaped(padded, item.ty, count), item.offset);
        } else {
            push(name.clone(), padded.array(count - 1), item.offset);
            push(name + "_last", ty, item.offset.saturating_add((count - 1).saturating_mul(stride)));
        }
    }

    /// A type as a run of structs, scalars or vectors. An array of matrices is one run of all their vectors.
    fn run_of(&mut self, ty: &Type) -> Option<Run> {
        let elements = ty.elements.max(1);
        let Some(vectors) = ty.vectors() else {
            let element = self.members_struct(ty, ty.element_size)?;
            return Some(Run {
                name: ty.declared_name.clone(),
                ty: element,
                count: elements,
                stride: ty.element_stride,
            });
        };
        let scalar = HostType::single(Element::Scalar(ty.base), ty.base.size(), ty.base.size());
        let (name, vector) = match ty.class {
            TypeClass::Scalar => (ty.base.label().to_owned(), scalar),
            _ => (format!("{}{}", ty.base.label(), vectors.length), scalar.array(vectors.length)),
        };
        let stride = if vectors.count > 1 { vectors.stride } else { ty.element_stride };
        Some(Run { name, ty: vector, count: elements.saturating_mul(vectors.count), stride })
            .filter(|run| run.count != 0)
    }

    /// Declares a struct of `size` bytes, filling the gaps between `members` with padding.
    fn declare(&mut self, wanted_name: &str, members: Vec<Field>, size: u32) -> HostType {
        let fields = with_padding(members, size);
        let own_name = (Kind::Struct, wanted_name.to_owned());
        let key = (self.qualified(&own_name), fields);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let natural = key.1.iter().map(|field| field.ty.align).max().unwrap_or(1);
        let is_natural =
            size.is_multiple_of(natural) && key.1.iter().all(|field| field.offset.is_multiple_of(field.ty.align));
        let packing =
            (!is_natural).then(|| 1 << key.1.iter().fold(size, |bits, field| bits | field.offset).trailing_zeros());
        let name = self.names.claim(&key.0);
        let fingerprint = fingerprint(&key.1);
        self.meanings.entry(own_name).or_default().push(fingerprint);
        let ty = HostType::single(Element::Struct(name.clone()), size, packing.unwrap_or(natural));
        let ty = HostType { fingerprint, ..ty };
        self.structs.push(Struct { name, fields: key.1.clone(), size, packing, fingerprint });
        self.known.insert(key, ty.clone());
        ty
    }
}

fn fingerprint(fields: &[Field]) -> u64 {
    let describe = |Field { name, ty, offset, comment }: &Field| {
        format!("{name} {offset} {} {} {comment};", ty.size, ty.fingerprint)
    };
    xxhash_rust::xxh3::xxh3_64(String::from_iter(fields.iter().map(describe)).as_bytes())
}

/// `count` values as an array, which has a second dimension for an array of matrices.
fn shaped(value: HostType, ty: &Type, count: u32) -> HostType {
    match (ty.class, ty.elements) {
        (TypeClass::RowMajorMatrix | TypeClass::ColumnMajorMatrix, elements @ 1..) => {
            value.array(count / elements).array(elements)
        }
        _ => value.array(count),
    }
}

/// Names the members and fills the gaps. A member that overlaps an earlier one or the end is left out.
fn with_padding(members: Vec<Field>, size: u32) -> Vec<Field> {
    let (mut fields, mut names, mut end) = (Vec::new(), Scope::default(), 0);
    let padding = |names: &mut Scope, from: u32, to: u32| {
        let ty = HostType::single(Element::Byte, 1, 1).array(to - from);
        (to > from).then(|| Field {
            name: names.claim(&format!("_padding{from}")),
            ty,
            offset: from,
            comment: String::new(),
        })
    };
    for member in members {
        if member.offset >= end
            && member.offset.checked_add(member.ty.size).is_some_and(|member_end| member_end <= size)
        {
            fields.extend(padding(&mut names, end, member.offset));
            end = member.offset + member.ty.size;
            fields.push(Field { name: names.claim(&member.name), ..member });
        }
    }
    fields.extend(padding(&mut names, end, size));
    fields
}

fn comment(ty: &Type) -> String {
    let mut text = match ty.class {
        TypeClass::RowMajorMatrix | TypeClass::ColumnMajorMatrix => {
            format!("{} {}", ty.class.label(), ty.declared_name)
        }
        _ => ty.declared_name.clone(),
    };
    if ty.elements != 0 {
        text += &format!("[{}]", ty.elements);
    }
    for bits in ty.members.iter().filter(|member| member.ty.class == TypeClass::BitField) {
        text += &format!(", {}: {} bits from bit {}", bits.name, bits.ty.columns, bits.ty.offset);
    }
    text
}
