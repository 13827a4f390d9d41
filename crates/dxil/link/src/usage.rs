//! Finds the resources that the linked code uses, and how. A library's own record covers all of its functions.

use hlslc_bind::{Handle, find_uses};
use hlslc_dxil::{self as dxil, DxilOp, OpCall, ResourceKind, without_arrays};
use hlslc_llvm::{self as llvm, Body, InstId, Op, Value};
use hlslc_source::{Code, Diagnostic};

use crate::error;
use crate::merge::{Kept, Merged};

const ROW_BYTES: u32 = 16;

#[derive(Clone, Default)]
struct Use {
    has_counter: bool,
    /// The constants that are read, in bytes from the start of the block.
    offsets: Vec<u32>,
    reads_any_row: bool,
    /// Whether the handle goes where its uses cannot be seen.
    escapes: bool,
}

/// The handles, in the order of the code. Also removes stores of undefined values to outputs.
pub fn scan(merged: &mut Merged) -> Result<Vec<Handle>, Diagnostic> {
    let (mut handles, mut uses) = (Vec::new(), vec![Use::default(); merged.resources.len()]);
    let (is_offline, llvm) = (merged.target.profile().is_offline(), &mut merged.target.llvm);
    for function in Vec::from_iter(llvm.live_functions().map(|(id, _)| id)) {
        let mut body = std::mem::take(&mut llvm[function].body);
        let found = find_uses(llvm, &mut body);
        let (scanner, name) = (Scanner { llvm, body: &body, resource_count: uses.len() }, &llvm[function].name);
        let is_unresolved =
            |inst: InstId| scanner.op_call(inst.value()).is_some_and(|call| call.op == DxilOp::CreateHandleForLib);
        if !is_offline && body.placed().any(is_unresolved) {
            return Err(ambiguous(name));
        }
        for inst in found.handles {
            let (Some(kept), &[.., index, non_uniform]) = (scanner.resource(inst.value()), body.operands(inst)) else {
                return Err(ambiguous(name));
            };
            handles.push(Handle { function, inst, kept, index, non_uniform });
        }
        for counted in found.counted.iter().filter_map(|handle| scanner.resource(handle.value())) {
            uses[counted].has_counter = true;
        }
        body.placed().for_each(|inst| scanner.note(inst, &mut uses));
        llvm[function].body = body;
    }
    record(&mut merged.target, &mut merged.resources, &uses);
    Ok(handles)
}

fn ambiguous(function: &str) -> Diagnostic {
    let name = dxil::unmangled_name(function);
    error(
        Code::AmbiguousResource,
        format!("in '{name}': local resource not guaranteed to map to unique global resource"),
    )
}

struct Scanner<'a> {
    llvm: &'a llvm::Module,
    body: &'a Body,
    resource_count: usize,
}

impl Scanner<'_> {
    fn op_call(&self, value: Value) -> Option<OpCall<'_>> {
        OpCall::of(self.llvm, self.body, value.as_inst()?)
    }

    fn resource(&self, handle: Value) -> Option<usize> {
        let call = self.op_call(handle).filter(|call| call.op == DxilOp::CreateHandle)?;
        Some(call.immediate(self.llvm, 1)? as usize).filter(|&id| id < self.resource_count)
    }

    fn note(&self, inst: InstId, uses: &mut [Use]) {
        let (found, operands) = (self.body[inst], self.body.operands(inst));
        if let Op::ExtractValue(column) = found.op
            && let Some(load) = self.op_call(operands[0]).filter(|call| call.op == DxilOp::CBufferLoadLegacy)
            && let Some(resource) = self.resource(load.arguments[0])
        {
            let columns = self.llvm.types.fields(self.llvm.type_of(self.body, operands[0])).len() as u32;
            match load.immediate(self.llvm, 1) {
                Some(row) => uses[resource].offsets.push(row.wrapping_mul(ROW_BYTES) + column * ROW_BYTES / columns),
                None => uses[resource].reads_any_row = true,
            }
        }
        for resource in operands.iter().filter_map(|&operand| self.resource(operand)) {
            uses[resource].escapes |= self.op_call(inst.value()).is_none_or(|call| call.op == DxilOp::CBufferLoad);
        }
    }
}

fn record(target: &mut dxil::Module, resources: &mut [Kept], uses: &[Use]) {
    for (resource, found) in resources.iter_mut().zip(uses).filter(|(_, found)| !found.escapes) {
        resource.properties.has_counter = found.has_counter;
        let (types, object) = (&target.llvm.types, without_arrays(&target.llvm.types, resource.resource.ty));
        let annotation = target.annotations.structs.get_mut(&object);
        let Some(annotation) = annotation.filter(|_| resource.properties.kind == ResourceKind::CBuffer) else {
            continue;
        };
        let starts: Vec<u32> = annotation.fields.iter().map(|field| field.offset.unwrap_or(0)).collect();
        for ((field, &start), &ty) in annotation.fields.iter_mut().zip(&starts).zip(types.fields(object)) {
            let end = starts.iter().copied().filter(|&other| other > start).min().unwrap_or(u32::MAX);
            let has_rows = types.scalar_bits(types.scalar(ty)).is_none();
            field.used &=
                found.reads_any_row && has_rows || found.offsets.iter().any(|offset| (start..end).contains(offset));
        }
    }
}
