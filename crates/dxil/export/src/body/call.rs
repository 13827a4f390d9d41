//! Calls to the program's own functions, and arguments that are passed by pointer.

use hlslc_hl::effects::{CallSite, Owner};
use hlslc_hl::{ExprId, ExprKind, FunctionId, LocalId, Modifiers, Storage, Timing, Variable};
use hlslc_llvm::{CastOp, Value};
use hlslc_source::List;
use smallvec::SmallVec;

use super::expression::is_computed;
use super::place::{Address, Place};
use super::{Emitter, Values};
use hlslc_d3d12::declare::address_space_of;

/// A call whose arguments are being evaluated, with the copies that it still needs.
pub(super) struct Call<'c> {
    pub site: CallSite<'c>,
    /// The temporaries of arguments that are passed by address, with the places that they get their values from.
    inward: SmallVec<[(Address, Place); 2]>,
    /// The temporaries of `out` and `inout` arguments, each after its position and the place that it is stored to.
    back: SmallVec<[(usize, Place, Address); 4]>,
}

impl<'c> Call<'c> {
    pub fn new(site: CallSite<'c>) -> Self {
        Call { site, inward: SmallVec::new(), back: SmallVec::new() }
    }
}

impl Emitter<'_, '_> {
    /// Calls `function`. An aggregate result goes to `target`, and any other is returned.
    pub(super) fn call(&mut self, function: FunctionId, arguments: List<ExprId>, target: Option<Address>) -> Value {
        self.refuse_call_of_node(function);
        let (callee, arguments) = (&self.program.functions[function], &self.program.code.operands[arguments]);
        let result_position = self.program.result_position(callee);
        let result = result_position.map(|_| {
            let fits = |target: &Address| self.lie_alike(*target, Address::of_variable(target.pointer, &callee.result));
            // A global is no target, as the callee may read it.
            let direct = target.filter(fits).filter(|target| !target.pointer.is_module_level());
            direct.unwrap_or_else(|| self.temporary_like(&callee.result))
        });

        let site = CallSite { function: Some(function), arguments };
        let (mut operands, mut call) = (Values::new(), Call::new(site));
        operands.extend(self.program.map_arguments(site, callee.is_method, |index| {
            let local = callee.parameters[index].local;
            let variable = &self.program.code.locals[local];
            match self.pointer_argument(&mut call, index, variable) {
                Some(pointer) => pointer,
                None if self.program.types.is_passed_in_memory(variable.ty) => {
                    self.fitted(arguments[index], variable, |this, sized| this.input(&mut call, index, local, sized))
                }
                None => self.value(arguments[index]),
            }
        }));
        call.inward.drain(..).for_each(|(copy, place)| self.assign(Place::Memory(copy), place));
        if let Some((position, result)) = result_position.zip(result) {
            operands.insert(position, result.pointer);
        }
        let callee = self.exporter.function(function);
        let returned = self.builder().call(callee, &operands);
        self.write_back(call);

        match (result, target) {
            (Some(result), Some(target)) if result.pointer != target.pointer => {
                self.assign(Place::Memory(target), Place::Memory(result));
            }
            (Some(result), None) => return self.load(Place::Memory(result)),
            _ => {}
        }
        returned
    }

    /// The pointer for `site.arguments[index]`, if it is an output or a reference.
    pub(super) fn pointer_argument(&mut self, call: &mut Call, index: usize, parameter: &Variable) -> Option<Value> {
        let kind = self.program.code[call.site.arguments[index]].kind;
        let (ExprKind::Out(operand) | ExprKind::InOut(operand) | ExprKind::Reference(operand)) = kind else {
            return None;
        };
        Some(self.fitted(operand, parameter, |this, sized| this.output(call, index, operand, sized)))
    }

    /// The pointer for an output or a reference, whose place is `operand`.
    fn output(&mut self, call: &mut Call, index: usize, operand: ExprId, parameter: &Variable) -> Value {
        let (site, place) = (call.site, self.place(operand));
        let kind = self.program.code[site.arguments[index]].kind;
        if let ExprKind::Reference(_) = kind {
            return self.reference(place, address_space_of(parameter.modifiers));
        }
        let is_stream = self.program.types.object(parameter.ty).is_some_and(|object| object.kind.is_stream());
        if (is_stream || self.exporter.effects.can_pass_in_place(site, index, &|owner| self.is_private(owner)))
            && let Some(pointer) = self.direct_pointer(operand, place, parameter)
        {
            return pointer;
        }
        let temporary = self.temporary_like(parameter);
        // What the callee does not set keeps its value, if DXC passes the variable itself. A mesh's cannot be read.
        let (code, timing) = (&self.program.code, self.program.timing_at(site, index));
        let of_mesh = Modifiers::INDICES | Modifiers::VERTICES | Modifiers::PRIMITIVES;
        let is_readable = matches!(code[code.root(operand)].kind, ExprKind::Local(local) if !code.locals[local].modifiers.intersects(of_mesh));
        if matches!(kind, ExprKind::InOut(_)) || timing == Timing::ByAddress && is_readable {
            self.copy_in(timing, temporary, place, call);
        }
        call.back.push((index, place, temporary));
        temporary.pointer
    }

    /// Gives `copy` the value of `place`, an argument, when that is due.
    fn copy_in(&mut self, timing: Timing, copy: Address, place: Place, call: &mut Call) {
        match timing {
            Timing::ByAddress => call.inward.push((copy, place)),
            Timing::Early | Timing::InTurn => self.assign(Place::Memory(copy), place),
        }
    }

    pub(super) fn write_back(&mut self, mut call: Call) {
        call.back.sort_unstable_by_key(|copy| copy.0);
        call.back.into_iter().for_each(|(_, place, temporary)| self.assign(place, Place::Memory(temporary)));
    }

    /// A pointer to `place` itself, in `address_space`.
    pub(super) fn reference(&mut self, place: Place, address_space: u32) -> Value {
        let address = match place {
            Place::Components { vector, components, .. } if components.components().len() == 1 => {
                self.component(vector, components.components()[0])
            }
            _ => self.in_memory(place),
        };
        if self.address_space(address.pointer) == address_space {
            return address.pointer;
        }
        let pointee = self.exporter.memory_type(address.ty);
        let ty = self.llvm().types.pointer(pointee, address_space);
        self.builder().cast(CastOp::AddrSpaceCast, address.pointer, ty)
    }

    /// The pointer for an `in` aggregate or object. It is to a copy unless nothing can change it during the call.
    fn input(&mut self, call: &mut Call, index: usize, local: LocalId, parameter: &Variable) -> Value {
        let (argument, timing) = (call.site.arguments[index], self.program.timing_at(call.site, index));
        let stays_unchanged = self.stays_unchanged(call.site, index, local);
        if !stays_unchanged && timing != Timing::ByAddress {
            let copy = self.temporary_like(parameter);
            self.initialize(copy, argument);
            return copy.pointer;
        }
        let place = self.place(argument);
        self.direct_pointer(argument, place, parameter).filter(|_| stays_unchanged).unwrap_or_else(|| {
            let copy = self.temporary_like(parameter);
            self.copy_in(timing, copy, place, call);
            copy.pointer
        })
    }

    /// The array without a length that `argument` is, or is converted from.
    fn unbounded_array(&self, argument: ExprId) -> Option<ExprId> {
        match self.program.code[argument].kind {
            ExprKind::Convert(array) => self.unbounded_array(array),
            _ => self.program.types.is_open_array(self.type_of(argument)).then_some(argument),
        }
    }

    /// The pointer that `pass` gives for `value`, if that is an array with the length that `parameter` has or lacks.
    fn fitted(
        &mut self,
        value: ExprId,
        parameter: &Variable,
        pass: impl FnOnce(&mut Self, &Variable) -> Value,
    ) -> Value {
        let (ty, is_open) = (self.type_of(value), self.program.types.is_open_array(parameter.ty));
        // An unbounded array is never copied, and stands for an array of any length.
        let pointer = match self.unbounded_array(value).map(|array| self.address(array)) {
            Some(array) if array.ty == parameter.ty => return array.pointer,
            Some(array) => array.pointer,
            None if is_open => pass(self, &Variable { ty, ..*parameter }),
            None => return pass(self, parameter),
        };
        let expected = self.exporter.memory_type(parameter.ty);
        let ty = self.llvm().types.pointer(expected, address_space_of(parameter.modifiers));
        self.builder().cast(CastOp::BitCast, pointer, ty)
    }

    fn stays_unchanged(&self, site: CallSite<'_>, index: usize, parameter: LocalId) -> bool {
        let (code, effects) = (&self.program.code, &self.exporter.effects);
        let is_constant = match code[code.root(site.arguments[index])].kind {
            ExprKind::Global(global) => {
                let global = &self.program.globals[global];
                matches!(global.storage, Storage::Uniform(_)) || global.variable.modifiers.contains(Modifiers::CONST)
            }
            kind => is_computed(kind) || matches!(kind, ExprKind::ViewContents(_)),
        };
        effects.can_share(site, index, &|owner| self.is_private(owner))
            || (is_constant && !effects.is_written(parameter))
    }

    /// Whether `owner` is a local that only this function can name. `this` may be a static, or lie in shared memory.
    fn is_private(&self, owner: Owner) -> bool {
        let Owner::Local(local) = owner else { return false };
        let is_this = self.source.is_some_and(|caller| caller.is_method && caller.parameters[0].local == local);
        !is_this && !self.program.is_groupshared(local)
    }

    /// The pointer to `place`, which `expr` denotes, if the callee can use it as its `parameter`.
    fn direct_pointer(&mut self, expr: ExprId, place: Place, parameter: &Variable) -> Option<Value> {
        let Place::Memory(address) = place else { return None };
        // DXC's passes follow a pointer into a vector or matrix only as far as a load or a store.
        let base = self.program.code.selection_base(expr);
        let is_component = base.is_some_and(|base| self.program.types.numeric(self.type_of(base)).is_some());
        let received = Address::of_variable(address.pointer, parameter);
        let fits = self.lie_alike(address, received) && !self.differ_in_coherence(address, received);
        (fits && !is_component && self.address_space(address.pointer) == 0).then_some(address.pointer)
    }

    fn temporary_like(&mut self, variable: &Variable) -> Address {
        Address::of_variable(self.temporary(variable.ty).pointer, variable)
    }
}
