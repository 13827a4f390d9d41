//! Constant indices that lie outside what they index. DXIL allows none, even in code that never runs.

use hlslc_llvm::{Body, Cfg, Dominators, InstId, Op, Type, Value};

use crate::{DxilOp, EntryPoint, Module, OpCall};

/// The position of the vertex among the arguments of `loadInput`.
const VERTEX_ARGUMENT: usize = 3;

impl Module {
    /// Whether `inst` takes a constant address outside its variable. One member may still be reached through another.
    #[inline]
    pub fn is_stray_address(&self, body: &Body, inst: InstId) -> bool {
        body[inst].op == Op::GetElementPtr && self.leaves_variable(body, inst).unwrap_or(false)
    }

    /// `None` unless every index is constant.
    fn leaves_variable(&self, body: &Body, inst: InstId) -> Option<bool> {
        let (types, constants) = (&self.llvm.types, &self.llvm.constants);
        let [pointer, first, path @ ..] = body.operands(inst) else { return None };
        let (whole, first) = (types.pointee(self.llvm.type_of(body, *pointer))?, constants.as_signed(types, *first)?);
        let (mut ty, mut is_inside) = (whole, first == 0);
        for &index in path {
            let index = constants.as_int(index)?;
            is_inside &= types.member_count(ty).is_some_and(|count| index < count);
            ty = types.member(ty, index)?;
        }
        if is_inside {
            return Some(false);
        }
        // Microsoft's validator counts in 32 bits, and so lets the element before the first pass.
        let (mut ty, mut offset) = (whole, self.size_of(whole).wrapping_mul(first as u32));
        for &index in path {
            let (index, step) = (constants.as_signed(types, index)? as u32, types.get(ty));
            let (member, start) = match step {
                Type::Struct { fields, .. } => (fields[index as usize], self.field_offsets(ty)[index as usize]),
                _ => types.child(ty, 0).map(|element| (element, self.size_of(element).wrapping_mul(index)))?,
            };
            (ty, offset) = (member, offset.wrapping_add(start));
        }
        Some(offset.wrapping_add(self.size_of(ty)) > self.size_of(whole))
    }

    /// Whether `call` loads an input of a vertex or control point that `entry` is not given.
    pub fn is_stray_vertex(&self, entry: &EntryPoint, call: OpCall<'_>) -> bool {
        let vertex = call.immediate(&self.llvm, VERTEX_ARGUMENT).filter(|_| call.op == DxilOp::LoadInput);
        vertex.zip(entry.state.input_vertex_count()).is_some_and(|(vertex, count)| vertex >= count)
    }

    /// Makes stray indices zero wherever a condition guards them, as it does in the spare rounds of an unrolled loop.
    /// Those that every run would reach are left for validation to report.
    pub(crate) fn confine_guarded_indices(&mut self) {
        let mut strays = Vec::new();
        for (id, function) in self.llvm.live_functions().filter(|(_, function)| function.body.order.len() > 1) {
            let body = &function.body;
            let runs = |entry: &&EntryPoint| entry.functions().any(|function| function == id);
            let entry = self.entries.iter().find(runs).filter(|entry| entry.state.input_vertex_count().is_some());
            let is_stray = |&inst: &InstId| {
                self.is_stray_address(body, inst)
                    || entry.is_some_and(|entry| {
                        OpCall::of(&self.llvm, body, inst).is_some_and(|call| self.is_stray_vertex(entry, call))
                    })
            };
            let mut post_dominators = None;
            for &block in &body.order[1..] {
                for inst in body[block].iter().copied().filter(is_stray) {
                    let post_dominators = post_dominators.get_or_insert_with(|| Dominators::post(&Cfg::new(body)));
                    strays.extend((!post_dominators.dominates(block, body.order[0])).then_some((id, inst)));
                }
            }
        }
        for (function, inst) in strays {
            let body = &self.llvm[function].body;
            let mut operands = body.operands(inst).to_vec();
            match body[inst].op {
                Op::GetElementPtr => self.confine_path(body, &mut operands),
                _ => operands.last_mut().into_iter().for_each(|vertex| *vertex = Value::I32_ZERO),
            }
            self.llvm[function].body.operands_mut(inst).copy_from_slice(&operands);
        }
    }

    fn confine_path(&self, body: &Body, operands: &mut [Value]) {
        let types = &self.llvm.types;
        let mut ty = types.pointee(self.llvm.type_of(body, operands[0]));
        operands[1] = Value::I32_ZERO;
        for index in &mut operands[2..] {
            let position =
                self.llvm.constants.as_int(*index).filter(|&it| Some(it) < ty.and_then(|ty| types.member_count(ty)));
            *index = position.map_or(Value::I32_ZERO, |_| *index);
            ty = ty.and_then(|ty| types.member(ty, position.unwrap_or(0)));
        }
    }
}
