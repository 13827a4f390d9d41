//! Copies constants, and the metadata that hints at control flow.

use hlslc_llvm::{Constant, ConstantId, Md, MdId, Value, ValueKind};
use hlslc_source::Diagnostic;

use super::{Merger, Of};

impl Merger<'_> {
    /// Instructions, arguments and blocks keep their ids.
    pub(super) fn copy_value(&mut self, Of(library, value): Of<Value>) -> Result<Value, Diagnostic> {
        if let ValueKind::Inst(_) | ValueKind::Argument(_) | ValueKind::Block(_) = value.kind() {
            return Ok(value);
        }
        if let Some(&known) = self.values.get(&Of(library, value)).filter(|_| value.as_function().is_none()) {
            return Ok(known);
        }
        let copy = self.nested(library, |merger| match value.kind() {
            ValueKind::Constant(constant) => merger.copy_constant(Of(library, constant)),
            ValueKind::Global(global) => merger.copy_global(Of(library, global)),
            _ => Err(merger.malformed(library, "a function or metadata is used as a value")),
        })?;
        self.values.insert(Of(library, value), copy);
        Ok(copy)
    }

    fn copy_constant(&mut self, Of(library, id): Of<ConstantId>) -> Result<Value, Diagnostic> {
        let source = &self.source(library).llvm.constants;
        let ty = self.copy_type(Of(library, source.type_of(id)))?;
        let operands = source.operands(id).iter().map(|&operand| self.copy_value(Of(library, operand)));
        let operands: Vec<_> = operands.collect::<Result<_, _>>()?;
        let llvm = &mut self.merged.target.llvm;
        Ok(match source.get(id) {
            Constant::Undef => llvm.constants.undef(ty),
            Constant::Null => llvm.constants.zero(&llvm.types, ty),
            Constant::Int(value) => llvm.constants.int(ty, value),
            Constant::Float(bits) => llvm.constants.float_bits(ty, bits),
            Constant::Aggregate(_) => llvm.constants.aggregate(ty, &operands),
            Constant::Expression { op, flags, .. } => llvm.constants.expression(op, flags, ty, &operands),
        })
    }

    pub(super) fn copy_metadata(&mut self, Of(library, id): Of<MdId>) -> Result<MdId, Diagnostic> {
        if let Some(&known) = self.metadata.get(&Of(library, id)) {
            return Ok(known);
        }
        let copy = self.nested(library, |merger| match merger.source(library).llvm.metadata.get(id) {
            Md::Value(value) if value.is_constant() => {
                let value = merger.copy_value(Of(library, value))?;
                Ok(merger.merged.target.llvm.metadata.value(value))
            }
            Md::Node { operands, .. } => merger.copy_node(Of(library, id), operands),
            text @ Md::String(_) => Ok(merger.merged.target.llvm.metadata.intern(text)),
            _ => Ok(merger.merged.target.llvm.metadata.node(&[])),
        })?;
        self.metadata.insert(Of(library, id), copy);
        Ok(copy)
    }

    fn copy_node(&mut self, Of(library, id): Of<MdId>, operands: &[Option<MdId>]) -> Result<MdId, Diagnostic> {
        let after_itself = operands.strip_prefix(&[Some(id)]);
        let copy = |operand: &Option<MdId>| operand.map(|operand| self.copy_metadata(Of(library, operand))).transpose();
        let copies: Vec<_> = after_itself.unwrap_or(operands).iter().map(copy).collect::<Result<_, _>>()?;
        let metadata = &mut self.merged.target.llvm.metadata;
        Ok(if after_itself.is_some() { metadata.self_referential_node(&copies) } else { metadata.node(&copies) })
    }
}
