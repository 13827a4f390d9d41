//! Gives each member of a `cbuffer`, a `tbuffer` or `$Globals` its offset under Direct3D's rules.
//!
//! Members with a written offset go where they ask. The others follow the last of those, in order of declaration.

use hlslc_hl::interface::{Interface, Origin, ResourceId, Uniform};
use hlslc_hl::layout::{Layout, ROW_BYTES, Rules, align_to};
use hlslc_hl::{Global, GlobalId, Numeric, Program, Scalar, Shape};
use hlslc_source::{Code, Diagnostics};

pub(crate) fn lay_out(program: &Program, native_16bit: bool, interface: &mut Interface, diagnostics: &mut Diagnostics) {
    let layout = Layout::new(&program.types, &interface.layouts, Rules::Constant);
    for block in interface.resources.ids() {
        let resource = &mut interface.resources[block];
        let Origin::Block { members, size } = &mut resource.origin else { continue };
        let mut packer = Packer { program, layout, native_16bit, block, uniforms: &mut interface.uniforms };
        let (end, floating) = packer.place_written(members);
        *size = packer.append(end, &floating);
        if block != ResourceId::GLOBALS && !floating.is_empty() && floating.len() != members.len() {
            let message = "only some members of this buffer have a packoffset; the others are placed after them";
            diagnostics.warning(Code::PackoffsetMix, resource.span, message);
        }
    }
}

struct Packer<'a> {
    program: &'a Program,
    layout: Layout<'a>,
    native_16bit: bool,
    block: ResourceId,
    uniforms: &'a mut [Uniform],
}

impl Packer<'_> {
    /// Places the members that have a written offset. Returns where they end, and the other members.
    fn place_written(&mut self, members: &[GlobalId]) -> (u32, Vec<GlobalId>) {
        let (mut end, mut floating) = (0, Vec::with_capacity(members.len()));
        for &member in members {
            let global = &self.program.globals[member];
            match self.written_offset(global) {
                Some(offset) => {
                    self.uniforms[member.index()].constant = Some((self.block, offset));
                    let size = self.layout.size(global.variable.ty, global.variable.storing.orientation);
                    end = end.max(offset.saturating_add(size));
                }
                None => floating.push(member),
            }
        }
        (end, floating)
    }

    fn written_offset(&self, global: &Global) -> Option<u32> {
        if self.block != ResourceId::GLOBALS {
            return global.pack_offset.map(|offset| offset.bytes);
        }
        let last_slot = global.registers.iter().rev().find_map(|register| register.slot);
        // To DXC any letter counts as `c`, even one that also binds the resources in a struct.
        last_slot.map(|(_, row)| row.saturating_mul(ROW_BYTES))
    }

    /// To DXC a matrix of `bool` is one too, unless 16-bit types are native.
    fn is_min_precision(&self, Numeric { scalar, shape }: Numeric) -> bool {
        scalar.is_min_precision()
            || (scalar == Scalar::Bool && matches!(shape, Shape::Matrix { .. }) && !self.native_16bit)
    }

    /// Places `members` one after another from `end`, and returns the new end.
    fn append(&mut self, mut end: u32, members: &[GlobalId]) -> u32 {
        let mut row_is_min_precision = false;
        for &member in members {
            let variable = &self.program.globals[member].variable;
            let (ty, orientation, earlier_end) = (variable.ty, variable.storing.orientation, end);
            if !self.layout.is_sizeless(ty, orientation) {
                // Minimum-precision members never share a row with others, and whatever is not numeric starts one.
                let numeric = self.program.types.numeric(variable.ty);
                let is_min_precision = numeric.is_some_and(|numeric| self.is_min_precision(numeric));
                if numeric.is_none() || is_min_precision != row_is_min_precision {
                    end = align_to(end, ROW_BYTES);
                }
                // DXC looks past arrays, to the member before.
                if !self.program.types.is_array(variable.ty) {
                    row_is_min_precision = is_min_precision;
                }
                end = self.layout.place(end, ty, orientation);
            }
            self.uniforms[member.index()].constant = Some((self.block, end));
            end = self.layout.end_after(earlier_end, end, ty, orientation);
        }
        end
    }
}
