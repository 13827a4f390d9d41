//! Which types convert to which.

use hlslc_hl::{Object, Shape, Storing, StructId, Type, TypeId};
use hlslc_source::Symbol;
use hlslc_spec::HlslVersion;
use hlslc_spec::object::{ObjectKind, ResourceClass};

use crate::Checker;

/// The most leaves that a conversion may have to look at one by one.
pub(super) const MAX_LISTED_LEAVES: u32 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conversion {
    Identity,
    /// Between scalars, vectors, matrices and enums.
    Numeric,
    ToBase(StructId),
    /// From a `ConstantBuffer<T>` or `TextureBuffer<T>`, by way of its `T`.
    ThroughView,
    /// From a descriptor heap to a resource or sampler, or between resources that differ in `snorm` or `unorm`.
    Object,
    /// Between an array with a length and one without.
    Unbounded,
    /// Leaf by leaf, to or from an aggregate.
    Flat,
}

pub(super) fn shape_converts(from: Shape, to: Shape) -> bool {
    let is_line = |rows, columns| rows == 1 || columns == 1;
    match (from, to) {
        _ if from.count() == 1 || to == Shape::Scalar => true,
        (Shape::Matrix { rows, columns }, Shape::Matrix { rows: kept_rows, columns: kept_columns }) => {
            kept_rows <= rows && kept_columns <= columns
        }
        _ if to.count() == 1 => true,
        (Shape::Matrix { rows, columns }, _) | (_, Shape::Matrix { rows, columns }) if !is_line(rows, columns) => {
            from.count() == to.count()
        }
        _ => from.count() >= to.count(),
    }
}

impl Checker<'_> {
    pub(super) fn implicit_conversion(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        if from == to {
            return Some(Conversion::Identity);
        }
        let types = &self.program.types;
        match (types.get(from), types.get(to)) {
            (Type::Numeric(from), Type::Numeric(to)) => {
                shape_converts(from.shape, to.shape).then_some(Conversion::Numeric)
            }
            (Type::Enum(_), Type::Numeric(_)) => (!self.is_scoped_enum(from)).then_some(Conversion::Numeric),
            (Type::Object(object), Type::Object(target)) => {
                object_converts(object, target).then_some(Conversion::Object)
            }
            (Type::Object(object), _) if object.kind.is_buffer_view() => {
                self.implicit_conversion(object.element, to).map(|_| Conversion::ThroughView)
            }
            (Type::Struct(derived), Type::Struct(base)) if self.base_path(derived, base).is_some() => {
                Some(Conversion::ToBase(base))
            }
            (Type::Struct(_), Type::Numeric(_)) => self.converts_to_address(from, to).then_some(Conversion::Flat),
            (Type::Array { element, length }, Type::Array { element: target, length: needed })
                if length.is_none() || needed.is_none() =>
            {
                (element == target).then_some(Conversion::Unbounded)
            }
            (Type::Array { .. } | Type::Struct(_), Type::Array { .. } | Type::Struct(_)) => {
                self.converts_by_layout(from, to).then_some(Conversion::Flat)
            }
            _ => None,
        }
    }

    /// Aggregates with the same leaves are interchangeable; from HLSL 2021, only to become arrays from arrays, or
    /// structs without a name.
    fn converts_by_layout(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.program.types;
        let is_loose = match types.get(to) {
            Type::Struct(id) => types[id].name == Symbol::EMPTY,
            _ => types.as_struct(from).is_none(),
        };
        (is_loose || !self.since(HlslVersion::V2021))
            && types.leaf_count(from) == types.leaf_count(to)
            && self.padded_count(from) == self.padded_count(to)
            && self.leaf_types(from).is_some_and(|leaves| self.leaf_types(to) == Some(leaves))
    }

    pub(super) fn explicit_conversion(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        if let Some(conversion) = self.implicit_conversion(from, to) {
            return Some(conversion);
        }
        if let (Some(from), Some(to)) = (self.numeric(from), self.numeric(to)) {
            return shape_converts(from.shape, to.shape).then_some(Conversion::Numeric);
        }
        let types = &self.program.types;
        match (types.get(from), types.get(to)) {
            (Type::Void | Type::String, _) | (_, Type::Void | Type::String) | (Type::Object(_), Type::Object(_)) => {
                None
            }
            (Type::Array { length: None, .. }, _) | (_, Type::Array { length: None, .. }) => None,
            (Type::Object(object), _) if object.kind.is_buffer_view() => {
                self.explicit_conversion(object.element, to).map(|_| Conversion::ThroughView)
            }

            _ if self.numeric(from).is_some_and(|numeric| numeric.shape.count() == 1) => {
                (!types.has_object(to)).then_some(Conversion::Flat)
            }
            _ => (self.padded_count(from) >= self.padded_count(to) && self.objects_line_up(from, to))
                .then_some(Conversion::Flat),
        }
    }

    fn objects_line_up(&self, from: TypeId, to: TypeId) -> bool {
        if !self.program.types.has_object(from) && !self.program.types.has_object(to) {
            return true;
        }
        let (Some(from), Some(to)) = (self.leaf_types(from), self.leaf_types(to)) else { return false };
        from.into_iter().zip(to).all(|(from, to)| self.implicit_conversion(from, to).is_some())
    }

    /// `None` if there are too many to list.
    pub(super) fn leaf_types(&self, ty: TypeId) -> Option<Vec<TypeId>> {
        let count = Some(self.program.types.leaf_count(ty)).filter(|&count| count <= MAX_LISTED_LEAVES)?;
        let mut leaves = Vec::with_capacity(count as usize);
        self.program.types.for_each_leaf(ty, &mut |leaf| leaves.push(leaf));
        Some(leaves)
    }
}

fn object_converts(source: Object, target: Object) -> bool {
    match source.kind {
        ObjectKind::HeapResource => target.kind.class().is_some_and(|class| class != ResourceClass::Sampler),
        ObjectKind::HeapSampler => target.kind.class() == Some(ResourceClass::Sampler),
        _ => {
            source
                == Object {
                    storing: Storing { normalization: source.storing.normalization, ..target.storing },
                    ..target
                }
        }
    }
}
