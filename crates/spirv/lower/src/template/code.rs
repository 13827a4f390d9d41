//! Where instructions go, and the ones that everything uses.

use hlslc_llvm::{TypeId, Value};
use hlslc_opt::Builder;
use hlslc_spirv_module::{Id, Module, Type};
use smallvec::SmallVec;
use spirv::Op;

use super::{Effect, Instruction, Opcode, Templates};

/// The IR being built, with the SPIR-V module that its templates refer to.
pub struct Code<'a> {
    pub ir: &'a mut Builder,
    pub spirv: &'a mut Module,
    pub templates: &'a mut Templates,
}

impl Code<'_> {
    /// The IR type of pointers, images, matrices, arrays and structs.
    pub fn opaque_type(&self) -> TypeId {
        self.templates.opaque
    }

    /// The IR type of values of the SPIR-V type `ty`.
    pub fn ir_type(&mut self, ty: Id) -> TypeId {
        match self.spirv.get(ty) {
            Type::Void => TypeId::VOID,
            Type::Bool => TypeId::I1,
            Type::Int { bits, .. } => self.ir.module.types.int(bits),
            Type::Float { bits: 16 } => TypeId::HALF,
            Type::Float { bits: 32 } => TypeId::FLOAT,
            Type::Float { bits: 64 } => TypeId::DOUBLE,
            Type::Vector { element, len } => {
                let element = self.ir_type(element);
                self.ir.module.types.vector(element, len)
            }
            _ => self.opaque_type(),
        }
    }

    /// The SPIR-V type of an IR scalar or vector.
    pub fn spirv_type(&mut self, ty: TypeId, signed: bool) -> Id {
        let scalar = match self.ir.element_type(ty) {
            TypeId::I1 => self.spirv.bool(),
            element if element.is_float() => self.spirv.float(self.ir.bits(element)),
            element => self.spirv.int(self.ir.bits(element), signed),
        };
        self.spirv.vector(scalar, self.ir.vector_len(ty).unwrap_or(1))
    }

    /// The vector of `leaves`, or the only one.
    pub fn vector(&mut self, leaves: &[Value]) -> Value {
        if let [only] = leaves { *only } else { self.ir.build_vector(leaves) }
    }

    /// The elements of a vector, or a scalar alone.
    pub fn split(&mut self, value: Value) -> SmallVec<[Value; 4]> {
        match self.ir.vector_len(self.ir.type_of(value)) {
            Some(len) => (0..len).map(|position| self.ir.element(value, position)).collect(),
            None => SmallVec::from_slice(&[value]),
        }
    }

    /// A constant, a specialisation constant or the pointer to a variable, as a value.
    pub fn reference(&mut self, id: Id) -> Value {
        let ty = self.spirv.type_of(id).expect("only a constant or a variable is a value");
        Instruction::with_opcode(Opcode::Same).id(id).result(ty).pure(self)
    }

    /// The pointer to a part of what `base` points to. `base` may also be a handle, or a pointer of the IR.
    pub fn access_chain(&mut self, base: Value, indices: &[Value]) -> Value {
        if indices.is_empty() {
            return base;
        }
        Instruction::new(Op::AccessChain).value(base).values(indices).inferred_opaque().pure(self)
    }

    /// Loads a value of the SPIR-V type `ty`.
    pub fn load(&mut self, pointer: Value, ty: Id, effect: Effect) -> Value {
        let ty = self.ir_type(ty);
        Instruction::new(Op::Load).value(pointer).inferred(ty).emit(effect, self)
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        Instruction::new(Op::Store).value(pointer).value(value).write(self);
    }

    /// A matrix, array or struct of type `ty`.
    pub fn construct(&mut self, ty: Id, members: &[Value]) -> Value {
        Instruction::new(Op::CompositeConstruct).values(members).result(ty).pure(self)
    }

    /// The part at `path` of a matrix, array or struct. It has the SPIR-V type `ty`.
    pub fn extract(&mut self, composite: Value, path: &[u32], ty: Id) -> Value {
        let (start, ty) = (Instruction::new(Op::CompositeExtract).value(composite), self.ir_type(ty));
        path.iter().fold(start, |extract, &index| extract.literal(index)).inferred(ty).pure(self)
    }
}
