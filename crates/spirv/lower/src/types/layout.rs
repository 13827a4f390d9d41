//! Where data lies under each of the layout rules. Sizes and offsets are in bytes, and saturate.

use std::rc::Rc;

use hlslc_hl::layout::{ROW_BYTES, align_to, stored_vectors};
use hlslc_hl::{Numeric, Scalar, Shape, StructId, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostic};
use hlslc_spec::Orientation;

use super::Types;

/// How the values of a type are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Without offsets: values, and variables that only shaders see.
    Plain,
    /// Without offsets, and with `uint` for `bool`, as in all the rules that follow.
    Interface,
    /// OpenGL's rule for uniform buffers. If relaxed, a vector of up to 16 bytes need only stay within a row.
    Std140 { is_relaxed: bool },
    /// OpenGL's rule for storage buffers.
    Std430 { is_relaxed: bool },
    /// Everything is aligned as its widest scalar. This is also Direct3D's rule for structured buffers.
    Scalar,
    /// Direct3D's rule for constant buffers.
    Rows,
}

impl Rule {
    pub fn has_offsets(self) -> bool {
        !matches!(self, Rule::Plain | Rule::Interface)
    }

    /// The alignment of a matrix, array or struct whose parts need `alignment`.
    fn aggregate_alignment(self, alignment: u32) -> u32 {
        if matches!(self, Rule::Std140 { .. } | Rule::Rows) { alignment.max(ROW_BYTES) } else { alignment }
    }
}

/// The SPIR-V type that holds a scalar, vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A scalar or vector, which a matrix of one row or column is too.
    Vector(u32),
    /// An array of scalars: one row or column whose components each start a row of a constant buffer.
    Spread(u32),
    /// A matrix, whose columns are the rows of the source.
    Matrix {
        rows: u32,
        columns: u32,
    },
    /// An array of rows, as matrices hold only floats.
    RowArray {
        rows: u32,
        columns: u32,
    },
    ColumnArray {
        rows: u32,
        columns: u32,
    },
}

impl Form {
    pub fn of(Numeric { scalar, shape }: Numeric, orientation: Orientation, rule: Rule) -> Form {
        let Shape::Matrix { rows, columns } = shape else { return Form::Vector(shape.count()) };
        let (rows, columns) = (u32::from(rows), u32::from(columns));
        if rows == 1 || columns == 1 {
            let is_spread = rule == Rule::Rows && stored_vectors(shape, orientation).0 > 1;
            if is_spread { Form::Spread(shape.count()) } else { Form::Vector(shape.count()) }
        } else if scalar.is_float() {
            Form::Matrix { rows, columns }
        } else if rule.has_offsets() && orientation == Orientation::ColumnMajor {
            Form::ColumnArray { rows, columns }
        } else {
            Form::RowArray { rows, columns }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub alignment: u32,
}

impl Extent {
    const NONE: Extent = Extent { size: 0, alignment: 1 };

    fn vector(scalar_bytes: u32, length: u32, rule: Rule) -> Extent {
        let is_gl = matches!(rule, Rule::Std140 { .. } | Rule::Std430 { .. });
        Extent {
            size: scalar_bytes * length,
            alignment: scalar_bytes * if is_gl { length.next_power_of_two() } else { 1 },
        }
    }

    /// The distance between the elements of an array of these.
    pub fn stride(self, rule: Rule) -> u32 {
        align_to(self.size.max(1), rule.aggregate_alignment(self.alignment))
    }

    fn repeated(self, count: u32, rule: Rule) -> Extent {
        let padding = if rule == Rule::Rows { self.stride(rule) - self.size } else { 0 };
        let size = self.stride(rule).saturating_mul(count).saturating_sub(padding);
        Extent { size, alignment: rule.aggregate_alignment(self.alignment) }
    }
}

/// A field of a struct or a member of a block, with any offset that was written on it.
#[derive(Clone, Copy)]
pub struct Member {
    pub variable: Variable,
    pub offset: Option<u32>,
}

#[derive(Debug)]
pub struct StructLayout {
    pub offsets: Vec<u32>,
    pub extent: Extent,
}

impl Types<'_> {
    pub fn extent(&mut self, ty: TypeId, orientation: Orientation, rule: Rule) -> Extent {
        let types = &self.program.types;
        if let Some(numeric) = types.numeric(ty) {
            return match Form::of(numeric, orientation, rule) {
                Form::Vector(length) => Extent::vector(numeric.scalar.buffer_bytes(), length, rule),
                _ => stored_vector(numeric, orientation, rule)
                    .repeated(stored_vectors(numeric.shape, orientation).0, rule),
            };
        }
        match types.get(ty) {
            _ if self.is_buffer_pointer(ty) => Extent::vector(Scalar::Uint64.buffer_bytes(), 1, rule),
            Type::Array { element, length } => {
                self.extent(element, orientation, rule).repeated(length.unwrap_or(0), rule)
            }
            Type::Struct(id) => self.struct_layout(id, rule).extent,
            _ => match self.program.inline_type(ty).and_then(|inline| inline.extent) {
                Some((size, alignment)) => Extent { size, alignment: alignment.max(1) },
                None => Extent::NONE,
            },
        }
    }

    /// The distance between the elements of an array of `element`.
    pub fn array_stride(&mut self, element: TypeId, orientation: Orientation, rule: Rule) -> u32 {
        self.extent(element, orientation, rule).stride(rule)
    }

    pub fn struct_layout(&mut self, id: StructId, rule: Rule) -> Rc<StructLayout> {
        if let Some(layout) = self.layouts.get(&(id, rule)) {
            return layout.clone();
        }
        let members = self.fields(id);
        let layout = Rc::new(self.lay_out(&members, 0..members.len(), rule));
        self.layouts.insert((id, rule), layout.clone());
        layout
    }

    /// Places `members` in `order`. One without a written offset follows the one placed before it.
    pub fn lay_out(&mut self, members: &[Member], order: impl Iterator<Item = usize>, rule: Rule) -> StructLayout {
        let (mut offsets, mut ends) = (vec![0; members.len()], vec![0; members.len()]);
        let (mut end, mut whole) = (0, Extent { size: 0, alignment: rule.aggregate_alignment(1) });
        for index in order {
            let Member { variable, offset: written } = &members[index];
            let extent = self.extent(variable.ty, variable.storing.orientation, rule);
            let offset = match *written {
                // Direct3D's layout needs `scalarBlockLayout` anyway, which allows any such offset.
                Some(written) if rule == Rule::Rows => {
                    align_to(written, self.extent(variable.ty, variable.storing.orientation, Rule::Scalar).alignment)
                }
                _ => self.place(written.unwrap_or(end), variable, extent, rule),
            };
            if written.is_some_and(|written| written != offset) {
                let message = format!("the layout rule does not let '{}' start at this offset", self.name_of(variable));
                self.errors.push(Diagnostic::error(Code::MisalignedPackoffset, variable.span, message));
            }
            end = offset.saturating_add(extent.size);
            (offsets[index], ends[index]) = (offset, end.saturating_add(self.claimed_padding(variable, rule)));
            whole = Extent { size: whole.size.max(end), alignment: whole.alignment.max(extent.alignment) };
        }
        if rule == Rule::Rows || members.iter().any(|member| member.offset.is_some()) {
            self.check_overlaps(members, &offsets, &ends, rule);
        }
        if rule != Rule::Rows {
            whole.size = align_to(whole.size, whole.alignment);
        }
        StructLayout { offsets, extent: whole }
    }

    /// The first offset from `start` on where `variable` may lie.
    fn place(&self, start: u32, variable: &Variable, extent: Extent, rule: Rule) -> u32 {
        let is_packed =
            matches!(rule, Rule::Rows | Rule::Std140 { is_relaxed: true } | Rule::Std430 { is_relaxed: true });
        let is_vector =
            |numeric: &Numeric| matches!(Form::of(*numeric, variable.storing.orientation, rule), Form::Vector(_));
        match self.program.types.numeric(variable.ty).filter(is_vector) {
            Some(vector) if is_packed && extent.alignment <= ROW_BYTES => {
                let offset = align_to(start, vector.scalar.buffer_bytes());
                if offset % ROW_BYTES + extent.size > ROW_BYTES { align_to(offset, ROW_BYTES) } else { offset }
            }
            _ => align_to(start, extent.alignment),
        }
    }

    /// The bytes after a `row_major` matrix that Direct3D lets the next member use, but that Vulkan counts as its own.
    fn claimed_padding(&self, variable: &Variable, rule: Rule) -> u32 {
        let (types, orientation) = (&self.program.types, variable.storing.orientation);
        match types.get(types.innermost(variable.ty)) {
            _ if rule != Rule::Rows || !self.validates => 0,
            Type::Struct(id) => types[id].fields.last().map_or(0, |last| self.claimed_padding(&last.variable, rule)),
            Type::Numeric(numeric)
                if orientation == Orientation::RowMajor
                    && matches!(Form::of(numeric, orientation, rule), Form::Matrix { .. }) =>
            {
                matrix_stride(numeric, orientation, rule) - stored_vector(numeric, orientation, rule).size
            }
            _ => 0,
        }
    }

    fn check_overlaps(&mut self, members: &[Member], offsets: &[u32], ends: &[u32], rule: Rule) {
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&index| (offsets[index], ends[index] != offsets[index]));
        for pair in order.windows(2).filter(|pair| ends[pair[0]] > offsets[pair[1]]) {
            let [first, second] = [pair[0], pair[1]].map(|index| &members[index].variable);
            let padding = self.claimed_padding(first, rule);
            let reason =
                if ends[pair[0]] - padding <= offsets[pair[1]] { ", whose last row is whole in Vulkan" } else { "" };
            let message = format!("'{}' overlaps '{}'{reason}", self.name_of(second), self.name_of(first));
            let error = Diagnostic::error(Code::PackoffsetOverlap, second.span, message);
            self.errors.push(error.with_label(first.span, "the other member is here"));
        }
    }

    fn name_of(&self, variable: &Variable) -> &str {
        self.program.text(variable.name)
    }
}

/// One of the rows or columns that store a matrix.
fn stored_vector(numeric: Numeric, orientation: Orientation, rule: Rule) -> Extent {
    Extent::vector(numeric.scalar.buffer_bytes(), stored_vectors(numeric.shape, orientation).1, rule)
}

/// The distance between the rows or columns that store a matrix.
pub fn matrix_stride(numeric: Numeric, orientation: Orientation, rule: Rule) -> u32 {
    stored_vector(numeric, orientation, rule).stride(rule)
}
