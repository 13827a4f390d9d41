//! Function bodies.
//!
//! Scalars, vectors, matrices and objects are computed as SSA values, with `bool` as `i1` and matrices in row order.
//! Arrays, structs and patches exist only in memory. Every variable has an `alloca`, which DXC's passes promote.

mod aggregate;
mod call;
mod convert;
mod expression;
mod function;
mod handle;
mod helper;
mod intrinsic;
mod matrix;
mod memory;
mod node;
mod operator;
mod place;
mod statement;

use hlslc_dxil::Mark;
use hlslc_hl::{self as hl, ExprId, LocalId, Numeric, Program, TypeId};
use hlslc_llvm::{self as llvm, BlockId, Body, Builder, Flags, InstId, Value};
use hlslc_source::Span;
use hlslc_walk::trace::FunctionTrace;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::exporter::Exporter;
use crate::operation::Operation;
use place::Address;
use statement::Breakable;

/// The elements of one vector or matrix, or the arguments of one call.
type Values = SmallVec<[Value; 16]>;

/// Writes the code of one function.
pub(crate) struct Emitter<'a, 'm> {
    exporter: &'a mut Exporter<'m>,
    program: &'m Program,
    /// `None` in a function that the source does not have.
    source: Option<&'m hl::Function>,
    body: Body,
    /// Holds the allocas and constant buffer handles, until they are put at the start of the entry block.
    prologue: BlockId,
    block: BlockId,
    /// Of the expression or statement being written.
    span: Span,
    locals: FxHashMap<LocalId, Address>,
    /// The contents of each constant buffer that the function has read so far.
    constant_buffers: FxHashMap<llvm::GlobalId, Value>,
    breakables: Vec<Breakable>,
    result: Option<Address>,
    /// Where every `return` goes.
    exit: BlockId,
    trace: Option<FunctionTrace>,
}

impl<'a, 'm> Emitter<'a, 'm> {
    fn new(exporter: &'a mut Exporter<'m>, function: llvm::FunctionId, source: Option<&'m hl::Function>) -> Self {
        let mut body = std::mem::take(&mut exporter.module.llvm[function].body);
        let (prologue, block, exit) = (body.create_block(), body.append_block(), body.create_block());
        Emitter {
            program: exporter.program,
            exporter,
            source,
            body,
            prologue,
            block,
            span: source.map_or(Span::NONE, |source| source.result.span),
            locals: FxHashMap::default(),
            constant_buffers: FxHashMap::default(),
            breakables: Vec::new(),
            result: None,
            exit,
            trace: None,
        }
    }

    /// Returns `result` from the current block, and gives `function` the code.
    fn finish(mut self, function: llvm::FunctionId, result: Option<Value>) {
        self.builder().ret(result);
        let (prologue, entry) = (std::mem::take(&mut self.body[self.prologue]), self.body.order[0]);
        self.body[entry].splice(0..0, prologue);
        if let (Some(all), Some(trace)) = (&mut self.exporter.trace, self.trace) {
            all.functions.push(FunctionTrace { end: self.body.insts.len() as u32, ..trace });
        }
        self.exporter.module.llvm[function].body = self.body;
    }

    fn llvm(&mut self) -> &mut llvm::Module {
        &mut self.exporter.module.llvm
    }

    fn builder(&mut self) -> Builder<'_> {
        let module = &mut self.exporter.module.llvm;
        Builder { module, body: &mut self.body, block: self.block, position: self.span.start }
    }

    fn in_prologue<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let block = std::mem::replace(&mut self.block, self.prologue);
        let result = emit(self);
        self.block = block;
        result
    }

    fn is_terminated(&self) -> bool {
        self.body.terminator(self.block).is_some()
    }

    /// Branches to `target`, unless control has already left the current block.
    fn jump(&mut self, target: BlockId) {
        if !self.is_terminated() {
            self.builder().br(target);
        }
    }

    /// Goes on in `block`, which the current block falls into if it has not ended.
    fn enter(&mut self, block: BlockId) {
        self.jump(block);
        self.body.order.push(block);
        self.block = block;
    }

    /// Writes a two-way branch and its join, and returns the branch.
    fn branch<T>(&mut self, condition: Value, arms: [T; 2], mut emit_arm: impl FnMut(&mut Self, T)) -> InstId {
        let [accept, reject, join] = std::array::from_fn(|_| self.body.create_block());
        let branch = self.builder().cond_br(condition, accept, reject);
        for (block, arm) in [accept, reject].into_iter().zip(arms) {
            self.enter(block);
            emit_arm(self, arm);
            self.jump(join);
        }
        self.enter(join);
        branch
    }

    fn type_of(&self, expr: ExprId) -> TypeId {
        self.program.code[expr].ty
    }

    fn llvm_type_of(&self, value: Value) -> llvm::TypeId {
        self.exporter.module.llvm.type_of(&self.body, value)
    }

    fn numeric(&self, ty: TypeId) -> Numeric {
        self.program.types.numeric(ty).expect("semantic analysis has made the operand numeric")
    }

    fn i32(&mut self, value: u32) -> Value {
        self.llvm().constants.i32(value)
    }

    /// A pointer to member `index` of what `pointer` points to.
    fn member_pointer(&mut self, pointer: Value, index: Value) -> Value {
        self.builder().gep(Flags::INBOUNDS, pointer, &[Value::I32_ZERO, index])
    }

    /// The type of a `dx.hl.*` function, and the arguments of a call to it.
    fn operation_call(&mut self, opcode: u32, result: llvm::TypeId, operands: &[Value]) -> (llvm::TypeId, Values) {
        let arguments: Values = [self.i32(opcode)].into_iter().chain(operands.iter().copied()).collect();
        let types: SmallVec<[llvm::TypeId; 16]> = arguments.iter().map(|&value| self.llvm_type_of(value)).collect();
        (self.llvm().types.function(result, &types), arguments)
    }

    fn perform(&mut self, operation: Operation, result: llvm::TypeId, operands: &[Value]) -> Value {
        let (ty, arguments) = self.operation_call(operation.opcode, result, operands);
        let function = self.exporter.operations.function(&mut self.exporter.module.llvm, operation, ty);
        self.builder().call(function, &arguments)
    }

    fn mark(&mut self, alloca: Value, mark: Mark) {
        let alloca = alloca.as_inst().expect("an alloca is an instruction");
        mark.set(&mut self.exporter.module.llvm, &mut self.body, alloca);
    }
}
