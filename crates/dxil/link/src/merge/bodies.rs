//! Copies code. What is precise gets [`Flags::PRECISE`], and lifetime markers and aliasing metadata are dropped.

use hlslc_dxil::{OP_PREFIX, OpCall, overload_of};
use hlslc_llvm::{Body, CastOp, Flags, FunctionId, InstId, Op};
use hlslc_source::Diagnostic;

use super::{Merger, Of};
use crate::trace::LIFETIME_PREFIX;

const KEPT_ATTACHMENTS: [&str; 3] = ["dx.controlflow.hints", "llvm.loop", "dx.nonuniform"];

impl Merger<'_> {
    pub(super) fn copy_pending(&mut self) -> Result<(), Diagnostic> {
        while let Some((source, copy)) = self.pending.pop_front() {
            let mut body = self.copy_body(source)?;
            let declared = &mut self.merged.target.llvm[copy].body;
            body.params = std::mem::take(&mut declared.params);
            *declared = body;
        }
        Ok(())
    }

    fn copy_body(&mut self, Of(library, id): Of<FunctionId>) -> Result<Body, Diagnostic> {
        let source = &self.source(library).llvm;
        let mut body = source[id].body.clone();
        body.attachments.clear();
        if let Some(trace) = &mut self.merged.trace {
            trace.enter(library, source, id, &mut body);
        }
        hlslc_opt::remove_unreachable(&mut body);
        for block in body.order.clone() {
            for inst in std::mem::take(&mut body[block]) {
                let callee = body.as_call(inst).map(|(callee, _)| callee);
                if callee.is_some_and(|callee| source[callee].name.starts_with(LIFETIME_PREFIX)) {
                    continue;
                }
                self.copy_instruction(Of(library, &source[id].body), &mut body, inst)?;
                if let Some(callee) = callee.filter(|&callee| !source[callee].name.starts_with(OP_PREFIX)) {
                    let casts = self.cast_arguments(Of(library, callee), &mut body, inst)?;
                    body[block].extend(casts);
                }
                body.place(block, inst);
            }
        }
        Ok(body)
    }

    /// Makes `inst` of `body`, which is a clone of `original`, refer to the merged module.
    fn copy_instruction(
        &mut self,
        Of(library, original): Of<&Body>,
        body: &mut Body,
        inst: InstId,
    ) -> Result<(), Diagnostic> {
        let source = self.source(library);
        body[inst].ty = self.copy_type(Of(library, original[inst].ty))?;
        body[inst].flags =
            if source.is_precise(original, inst) { Flags::PRECISE } else { original[inst].flags & Flags::FAST };
        let callee = original.as_call(inst).map(|(callee, _)| callee);
        for (position, operand) in body.operands_mut(inst).iter_mut().enumerate() {
            *operand = match callee.filter(|_| position == 0) {
                Some(callee) if source.llvm[callee].name.starts_with(OP_PREFIX) => {
                    self.operation(Of(library, callee), OpCall::of(&source.llvm, original, inst))?.value()
                }
                Some(callee) => self.function(Of(library, callee))?.value(),
                None => self.copy_value(Of(library, *operand))?,
            };
        }
        if body[inst].op == Op::Call && callee.is_none() {
            return Err(self.malformed(library, "a function is called through a pointer"));
        }
        for &(kind, node) in original.attachments_of(inst) {
            let name = source.llvm.metadata.kind_name(kind);
            if KEPT_ATTACHMENTS.contains(&name) {
                let node = self.copy_metadata(Of(library, node))?;
                body.attach(inst, self.merged.target.llvm.metadata.kind(name), node);
            }
        }
        Ok(())
    }

    /// The merged module's own function for `call`, which must have the type that the library gave `callee`.
    fn operation(
        &mut self,
        Of(library, callee): Of<FunctionId>,
        call: Option<OpCall<'_>>,
    ) -> Result<FunctionId, Diagnostic> {
        let source = &self.source(library).llvm;
        let function = &source[callee];
        let overload = call.and_then(|call| Some((call.op, overload_of(&source.types, call.op, function)?)));
        if let Some((op, overload)) = overload {
            let (overload, ty) = (self.copy_type(Of(library, overload))?, self.copy_type(Of(library, function.ty))?);
            let copy = self.merged.target.op_function(op, overload);
            if self.merged.target.llvm[copy].ty == ty {
                return Ok(copy);
            }
        }
        Err(self.malformed(library, &format!("`{}` is not an operation that this version knows", function.name)))
    }

    /// Libraries may have different names for the struct that a parameter points to. Gives the new casts.
    fn cast_arguments(
        &mut self,
        Of(library, callee): Of<FunctionId>,
        body: &mut Body,
        call: InstId,
    ) -> Result<Vec<InstId>, Diagnostic> {
        let (definition, mut casts) = (self.function(Of(library, callee))?, Vec::new());
        if body.operands(call).len() != self.merged.target.llvm[definition].body.params.len() + 1 {
            return Err(self.malformed(library, "a function takes a varying number of arguments"));
        }
        for (position, &declared) in self.source(library).llvm[callee].body.params.iter().enumerate() {
            let wanted = self.merged.target.llvm[definition].body.params[position];
            if self.copy_type(Of(library, declared))? != wanted {
                let argument = body.operands(call)[position + 1];
                let cast = body.create(Op::Cast(CastOp::BitCast), Flags::NONE, wanted, &[argument], 0);
                body.operands_mut(call)[position + 1] = cast.value();
                casts.push(cast);
            }
        }
        Ok(casts)
    }
}
