//! The pointers that `vk::ext_reference` passes.
//!
//! Memory that SPIR-V knows is passed as it is. The walk keeps a variable in registers, so it *lends* a copy in memory,
//! and takes that back after the instruction.

use hlslc_hl::TypeId;
use hlslc_hl::vulkan::TypeOperand;
use hlslc_llvm::{BlockId, Value};
use hlslc_source::Code;
use hlslc_spec::Orientation;
use hlslc_walk::{Leaves, Place, Root};
use spirv::{Op, StorageClass};

use crate::lowerer::Lowerer;
use crate::template::Effect;
use crate::types::{Memory, Pointer, Rule};

#[derive(Clone)]
pub(super) struct Loan {
    place: Place,
    copy: Pointer,
    /// The pointers that instructions have derived from the copy.
    derived: Leaves,
    /// The walk cannot follow those out of the block that they are made in.
    block: BlockId,
}

impl Lowerer<'_> {
    /// The pointer to `place`. A loan that this takes is added to `loans`.
    pub(super) fn lend(&mut self, place: &Place, loans: &mut Vec<Loan>) -> Value {
        if self.is_ray_query(place.ty) {
            let number = self.load(place)[0];
            return self.query_pointer(number);
        }
        let place = &match place.swizzle.as_ref().map(|swizzle| swizzle.components()) {
            Some(&[only]) => self.component_place(place, only.into()),
            _ => place.clone(),
        };
        if place.is_whole() {
            let existing = self.shared_pointer(place).or_else(|| match place.root {
                Root::Stage { id, .. } => self.payload_pointer(id, place),
                _ => None,
            });
            if let Some(pointer) = existing {
                return pointer.value(&mut self.emitter());
            }
        }
        let pointer = match place.root {
            _ if !place.is_whole() => None,
            Root::Variable(_) | Root::Static(_) | Root::Groupshared(_) | Root::Stage { .. } => {
                Some(self.copy_to_memory(place, loans))
            }
            Root::Element(element) if self.elements[element].object.kind.has_texels() => None,
            _ => self.buffer_pointer(place).filter(Pointer::is_contiguous).map(|it| it.value(&mut self.emitter())),
        };
        pointer.unwrap_or_else(|| {
            self.error(Code::Unsupported, "vk::ext_reference cannot point to a swizzle or a texel");
            let ty = self.emitter().opaque_type();
            self.builder.undef(ty)
        })
    }

    fn copy_to_memory(&mut self, place: &Place, loans: &mut Vec<Loan>) -> Value {
        let ty = self.plain_type(place.ty);
        let variable = self.target.spirv.variable(StorageClass::Function, ty);
        let base = self.emitter().reference(variable);
        let copy = Pointer::new(base, &[], place.ty, Orientation::default(), Memory::new(Rule::Plain, Effect::Reads));
        let loan = Loan { place: place.clone(), copy, derived: Leaves::new(), block: self.builder.block() };
        self.update_copy(&loan);
        loans.push(loan);
        base
    }

    fn update_copy(&mut self, loan: &Loan) {
        let leaves = self.load(&loan.place);
        if leaves.iter().any(|&leaf| !self.builder.is_undef(leaf)) {
            let (mut code, types) = self.typed();
            loan.copy.store(&mut code, types, None, &leaves);
        }
    }

    /// Lends a variable again, if the operand with these `leaves` is a pointer into its copy.
    pub(super) fn renew_loan(&mut self, ty: TypeId, leaves: &[Value], loans: &mut Vec<Loan>) {
        if !self.points_to_local(ty) {
            return;
        }
        let is_its = |loan: &&Loan| loan.derived.contains(&leaves[0]) && loan.block == self.builder.block();
        match self.target.inline.loans.iter().rfind(is_its).cloned() {
            Some(loan) => {
                self.update_copy(&loan);
                loans.push(loan);
            }
            None => {
                self.error(Code::Unsupported, "a pointer to a local variable cannot be used across a branch or a loop")
            }
        }
    }

    /// Takes back what an instruction may have written, and remembers the pointer that it gave.
    pub(super) fn settle_loans(&mut self, loans: Vec<Loan>, ty: TypeId, result: &[Value]) {
        for mut loan in loans {
            if !self.is_immutable(&loan.place) {
                let mut leaves = Leaves::new();
                let (mut code, types) = self.typed();
                loan.copy.load(&mut code, types, None, &mut leaves);
                self.store(&loan.place, &leaves);
            }
            if self.points_to_local(ty) {
                loan.derived.extend_from_slice(result);
                self.target.inline.loans.push(loan);
            }
        }
    }

    fn points_to_local(&self, ty: TypeId) -> bool {
        let pointer = self.program.inline_type(ty).filter(|inline| inline.opcode == Some(Op::TypePointer as u32));
        matches!(pointer.and_then(|pointer| pointer.operands.first()),
            Some(TypeOperand::Literal(class)) if class.bits == StorageClass::Function as u64)
    }
}
