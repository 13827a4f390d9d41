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
        let (name, count) = (&llvm[function].name, uses.len());
        let resource = |handle: InstId| resource_of(llvm, &body, handle.value()).filter(|&id| id < count);
        let is_unresolved =
            |inst| OpCall::of(llvm, &body, inst).is_some_and(|call| call.op == DxilOp::CreateHandleForLib);
        if !is_offline && body.placed().any(is_unresolved) {
            return Err(ambiguous(name));
        }
        for inst in found.handles {
            let (Some(kept), &[.., index, non_uniform]) = (resource(inst), body.operands(inst)) else {
                return Err(ambiguous(name));
            };
            handles.push(Handle { function, inst, kept, index, non_uniform });
        }
        for counted in found.counted.into_iter().filter_map(resource) {
            uses[counted].has_counter = true;
        }
        body.placed().for_each(|inst| note(llvm, &body, inst, &mut uses));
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

/// The id that a `createHandle` names, which a damaged library may not have.
fn resource_of(llvm: &llvm::Module, body: &Body, handle: Value) -> Option<usize> {
    let call = OpCall::of(llvm, body, handle.as_inst()?).filter(|call| call.op == DxilOp::CreateHandle)?;
    Some(call.immediate(llvm, 1)? as usize)
}

fn note(llvm: &llvm::Module, body: &Body, inst: InstId, uses: &mut [Use]) {
    if let (Op::ExtractValue(column), &[row, ..]) = (body[inst].op, body.operands(inst))
        && let Some(load) = row.as_inst().and_then(|row| OpCall::of(llvm, body, row))
        && load.op == DxilOp::CBufferLoadLegacy
        && let Some(found) = resource_of(llvm, body, load.arguments[0]).and_then(|id| uses.get_mut(id))
    {
        let columns = llvm.types.fields(llvm.type_of(body, row)).len() as u32;
        match load.immediate(llvm, 1) {
            Some(row) => found.offsets.push(row.wrapping_mul(ROW_BYTES) + column * ROW_BYTES / columns),
            None => found.reads_any_row = true,
        }
    }
    for &operand in body.operands(inst) {
        let Some(found) = resource_of(llvm, body, operand).and_then(|id| uses.get_mut(id)) else { continue };
        found.escapes |= OpCall::of(llvm, body, inst).is_none_or(|call| call.op == DxilOp::CBufferLoad);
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
