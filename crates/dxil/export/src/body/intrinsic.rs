//! Calls to intrinsic functions and to the methods of objects.

use hlslc_d3d12::declare;
use hlslc_hl::effects::CallSite;
use hlslc_hl::{ExprId, ExprKind, ScalarClass, Storing, Type, TypeId, Variable};
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::{List, Symbol};
use hlslc_spec::Orientation;
use hlslc_spec::intrinsic::{Effect, Intrinsic};
use hlslc_spec::object::{ObjectKind, ResourceKind};

use super::call::Call;
use super::memory::NATURAL_ALIGNMENT;
use super::place::{Address, Place};
use super::{Emitter, Values};
use crate::constant::MAX_LEAVES;
use crate::operation::Operation;

impl Emitter<'_, '_> {
    /// Calls an intrinsic whose result is `ty`. For an aggregate it returns a pointer to the result.
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: List<ExprId>, ty: TypeId) -> Value {
        let arguments = if intrinsic == Intrinsic::Legacy { &[] } else { &self.program.code.operands[arguments] };
        if intrinsic == Intrinsic::AllocateRayQuery {
            let query = self.temporary(ty);
            self.construct_objects(query);
            return self.load(Place::Memory(query));
        }
        let object = arguments.first().and_then(|&first| self.program.types.object(self.type_of(first)));
        let (program, site) = (self.program, CallSite::of_intrinsic(arguments));
        let mut call = Call::new(site);
        let operand = |index| self.intrinsic_operand(intrinsic, &mut call, index);
        let mut operands = Values::from_iter(program.map_arguments(site, intrinsic.is_method(), operand));
        if intrinsic == Intrinsic::CreateResourceFromHeap {
            operands.push(Value::bool(self.object(ty).kind == ObjectKind::HeapSampler));
        }
        if self.is_hit_object(ty) {
            let made = self.temporary(ty);
            operands.insert(0, made.pointer);
            self.perform(Operation::plain(intrinsic), llvm::TypeId::VOID, &operands);
            self.write_back(call);
            return self.load(Place::Memory(made));
        }

        if self.is_node_object(ty) {
            let info = declare::node_info(self.exporter.source, self.object(ty));
            return self.new_node_object(Operation::plain(intrinsic), &operands, info, ty);
        }

        let mut result_type = self.exporter.value_type(ty);
        if self.exporter.is_aggregate(ty) {
            result_type = self.llvm().types.pointer(result_type, 0);
        }
        let is_counted = matches!(intrinsic, Intrinsic::Append | Intrinsic::Consume);
        let mut result = if intrinsic == Intrinsic::SinCos || is_counted && object.is_some_and(|it| it.kind.is_uav()) {
            self.call_helper(intrinsic, self.type_of(arguments[0]), result_type, &operands)
        } else {
            self.perform(self.intrinsic_operation(intrinsic, arguments), result_type, &operands)
        };
        // A load from a structured buffer gives the elements of a matrix as they are stored.
        if let (Intrinsic::Load, Some(buffer), true) = (intrinsic, object, self.program.types.is_matrix(ty))
            && buffer.kind.resource_kind() == Some(ResourceKind::StructuredBuffer)
        {
            result = self.reorder(Operation::COLUMNS_TO_ROWS, result, buffer.storing.orientation);
        }
        self.write_back(call);
        result
    }

    pub(super) fn aggregate_intrinsic(&mut self, intrinsic: Intrinsic, arguments: List<ExprId>, target: Address) {
        let buffer = self.object(self.type_of(self.program.code.operands[arguments][0]));
        let result = Address::plain(self.intrinsic(intrinsic, arguments, target.ty), target.ty);
        let is_raw = buffer.element == TypeId::VOID;
        let orientation = if is_raw { self.exporter.options.orientation } else { buffer.storing.orientation };
        self.assign(Place::Memory(target), Place::Memory(Address { orientation, ..result }));
    }

    fn intrinsic_operand(&mut self, intrinsic: Intrinsic, call: &mut Call, index: usize) -> Value {
        let arguments = call.site.arguments;
        let (argument, ty) = (arguments[index], self.type_of(arguments[index]));
        if self.program.types.object(ty).is_some_and(|object| object.kind.class().is_some()) {
            let resource = self.place(argument);
            return self.handle(resource);
        }
        if self.is_node_object(ty) {
            return self.node_handle(argument);
        }
        let storing = Storing { orientation: Orientation::RowMajor, normalization: None };
        let parameter = Variable { storing, ..Variable::new(Symbol::EMPTY, ty, self.span) };
        if let Some(pointer) = self.pointer_argument(call, index, &parameter) {
            return pointer;
        }
        match (intrinsic, self.place(argument)) {
            // A raw buffer gets a matrix as its variable holds it.
            (Intrinsic::Store, place) if self.program.types.is_matrix(ty) => {
                let declared = self.program.declared_orientation(argument);
                let matrix = self.load(place);
                self.reorder(Operation::ROWS_TO_COLUMNS, matrix, declared.unwrap_or(self.exporter.options.orientation))
            }
            (Intrinsic::Append, Place::Memory(element)) if self.exporter.is_aggregate(ty) => {
                let orientation = self.object(self.type_of(arguments[0])).storing.orientation;
                let lies_alike = self.lie_alike(element, Address { orientation, ..element });
                let element = if lies_alike { element } else { self.copy_of(Place::Memory(element), orientation) };
                self.reference(Place::Memory(element), 0)
            }
            (_, place) if self.program.types.is_passed_in_memory(ty) => self.reference(place, 0),
            (_, place) => self.load(place),
        }
    }

    fn intrinsic_operation(&self, intrinsic: Intrinsic, arguments: &[ExprId]) -> Operation {
        let code = &self.program.code;
        let deciding = arguments.get(intrinsic.deciding_argument());
        let deciding = deciding.and_then(|&argument| self.program.types.numeric(code[argument].ty));
        let is_unsigned = deciding.is_some_and(|numeric| numeric.scalar.class() == ScalarClass::Unsigned);
        let has_output = arguments.iter().any(|&argument| matches!(code[argument].kind, ExprKind::Out(_)));
        Operation::intrinsic(intrinsic.opcode(is_unsigned), if has_output { Effect::Any } else { intrinsic.effect() })
    }

    fn is_hit_object(&self, ty: TypeId) -> bool {
        self.program.types.object(ty).is_some_and(|object| object.kind == ObjectKind::HitObject)
    }

    /// Gives each `RayQuery` in `address` a query of its own, and empties each hit object.
    pub(super) fn construct_objects(&mut self, address: Address) {
        if !self.exporter.needs_construction(address.ty) {
            return;
        }
        if self.program.types.leaf_count(address.ty) > MAX_LEAVES {
            self.exporter.unsupported(self.span, "so large a variable with ray queries or hit objects");
            return;
        }
        if self.is_hit_object(address.ty) {
            self.perform(Operation::plain(Intrinsic::MakeNop), llvm::TypeId::VOID, &[address.pointer]);
        } else if let Type::Object(query) = self.program.types.get(address.ty) {
            let (flags, query_flags) = (self.i32(query.count), self.i32(query.query_flags.into()));
            let allocate = Operation::plain(Intrinsic::AllocateRayQuery);
            let handle = self.perform(allocate, llvm::TypeId::I32, &[flags, query_flags]);
            let pointer = self.member_pointer(address.pointer, Value::I32_ZERO);
            self.builder().store(pointer, handle, NATURAL_ALIGNMENT);
        }
        for index in 0..self.part_count(address.ty) {
            let part = self.part(Place::Memory(address), index);
            let part = self.in_memory(part);
            self.construct_objects(part);
        }
    }
}
