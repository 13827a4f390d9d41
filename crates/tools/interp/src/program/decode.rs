//! Turns instructions into steps. A function that gives `None` has met something that cannot be run.

use hlslc_dxil::op::OperandType;
use hlslc_dxil::{DxilOp, GROUPSHARED_ADDRESS_SPACE, Module, OpCall, ResourceProperties, Resources};
use hlslc_llvm::{self as llvm, BlockId, Body, FunctionId, InstId, Op, TypeId, Value, ValueKind};

use super::order::BlockOrder;
use super::values::{constant_words, member_offset, offset_terms, scalar_count, scalar_types};
use super::{Action, Edge, Operand, Program, Site, Step, Storage};
use crate::{Scalar, Word, math};

const DENORMAL_MODE: &str = "fp32-denorm-mode";
const HANDLE_TYPE: &str = "dx.types.Handle";

/// Operands with their types.
pub(super) type Scalars = Vec<(Operand, Scalar)>;

/// The registers through which a function is called.
struct Linkage {
    parameters: Vec<u32>,
    result: u32,
}

pub(super) fn decode(module: &Module) -> Program<'_> {
    let (steps, starts, is_read, objects, memory, sites) = Default::default();
    let mut program = Program { module, steps, starts, register_count: 0, is_read, objects, memory, sites };
    let llvm = &module.llvm;
    for global in &llvm.globals {
        let is_shared = global.address_space == GROUPSHARED_ADDRESS_SPACE;
        let initial = global.initializer.filter(|_| !is_shared).and_then(|value| constant_words(llvm, value));
        let contents = initial.unwrap_or_else(|| vec![Word::UNDEFINED; scalar_count(&llvm.types, global.ty)]);
        program.add_object(if is_shared || global.is_constant { Storage::Group } else { Storage::Thread }, &contents);
    }
    let mut link = |function: &llvm::Function| {
        let mut add =
            |ty| program.add_registers(if function.is_declaration() { 0 } else { scalar_count(&llvm.types, ty) });
        Linkage { result: add(function.result), parameters: function.body.params.iter().copied().map(add).collect() }
    };
    let linkages: Vec<_> = llvm.functions.iter().map(&mut link).collect();
    for (id, function) in (0..).map(FunctionId).zip(&llvm.functions) {
        let has_code = !function.is_declaration() && !function.removed;
        program.starts.push(has_code.then_some(program.steps.len()));
        if has_code {
            Decoder::new(&mut program, &linkages, id).function();
        }
    }
    program.find_read_registers();
    program
}

pub(super) struct Decoder<'a, 'm> {
    pub program: &'a mut Program<'m>,
    linkages: &'a [Linkage],
    pub llvm: &'m llvm::Module,
    id: FunctionId,
    pub body: &'m Body,
    order: BlockOrder,
    /// By instruction id: its first register.
    registers: Vec<u32>,
    site: Site,
}

impl<'a, 'm> Decoder<'a, 'm> {
    fn new(program: &'a mut Program<'m>, linkages: &'a [Linkage], id: FunctionId) -> Self {
        let llvm = &program.module.llvm;
        let body = &llvm[id].body;
        let mut registers = vec![0; body.insts.len()];
        for inst in body.placed() {
            registers[inst.index()] = program.add_registers(scalar_count(&llvm.types, body[inst].ty));
        }
        Decoder { program, linkages, llvm, id, body, order: BlockOrder::new(body), registers, site: Site::NOWHERE }
    }

    fn function(mut self) {
        let first = self.program.steps.len();
        let mut block_starts = vec![0; self.body.blocks.len()];
        for block in self.order.blocks.clone() {
            block_starts[block.index()] = self.program.steps.len();
            for &inst in &self.body[block] {
                self.site = self.program.add_site(self.id, inst);
                if self.instruction(block, inst).is_none() {
                    self.effect(Action::Unsupported, &[]);
                }
            }
        }
        for step in &mut self.program.steps[first..] {
            if let Action::Branch(edges) = &mut step.action {
                edges.iter_mut().for_each(|edge| edge.target = block_starts[edge.target]);
            }
        }
    }

    pub fn emit(&mut self, action: Action, operands: &[(Operand, Scalar)], result: u32, result_types: &[Scalar]) {
        let (operands, operand_types) = operands.iter().copied().unzip();
        let result_types = result_types.to_vec();
        let is_arithmetic = matches!(action, Action::Binary(_) | Action::CompareFloats(_) | Action::Math(_));
        let flushes = is_arithmetic && self.llvm[self.id].attributes.function.string(DENORMAL_MODE) != Some("preserve");
        self.program.steps.push(Step {
            action,
            operands,
            operand_types,
            result,
            result_types,
            site: self.site,
            flushes,
        });
    }

    fn effect(&mut self, action: Action, operands: &[(Operand, Scalar)]) {
        self.emit(action, operands, 0, &[]);
    }

    pub fn define(&mut self, inst: InstId, action: Action, operands: &[(Operand, Scalar)]) {
        self.emit(action, operands, self.registers[inst.index()], &scalar_types(&self.llvm.types, self.body[inst].ty));
    }

    fn copy(&mut self, register: u32, operands: &[(Operand, Scalar)]) {
        let types: Vec<_> = operands.iter().map(|operand| operand.1).collect();
        self.emit(Action::Copy, operands, register, &types);
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.llvm.type_of(self.body, value)
    }

    fn in_registers(&self, first: u32, ty: TypeId) -> Scalars {
        (first..).map(Operand::Register).zip(scalar_types(&self.llvm.types, ty)).collect()
    }

    pub fn scalars(&self, value: Value) -> Option<Scalars> {
        let ty = self.type_of(value);
        Some(match value.kind() {
            ValueKind::Inst(inst) => self.in_registers(self.registers[inst.index()], ty),
            ValueKind::Argument(at) => self.in_registers(self.linkages[self.id.index()].parameters[at.index()], ty),
            _ => {
                let words = constant_words(self.llvm, value)?.into_iter();
                words.map(Operand::Constant).zip(scalar_types(&self.llvm.types, ty)).collect()
            }
        })
    }

    fn all_scalars(&self, values: &[Value]) -> Option<Scalars> {
        Some(values.iter().map(|&value| self.scalars(value)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn instruction(&mut self, block: BlockId, inst: InstId) -> Option<()> {
        let operands = self.body.operands(inst);
        let action = match self.body[inst].op {
            Op::Binary(op) => return self.elementwise(inst, Action::Binary(op)),
            Op::Cast(op) => return self.elementwise(inst, Action::Cast(op)),
            Op::ICmp(predicate) => return self.elementwise(inst, Action::CompareIntegers(predicate)),
            Op::FCmp(predicate) => return self.elementwise(inst, Action::CompareFloats(predicate)),
            Op::Select => return self.elementwise(inst, Action::Select),
            Op::Phi | Op::Fence(_) => return Some(()),
            Op::Call => return self.call(inst),
            Op::ExtractValue(_) | Op::InsertValue(_) => return self.rearrange(inst),
            Op::ExtractElement | Op::InsertElement if !operands.last()?.is_constant() => {
                return self.choose_element(inst);
            }
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => return self.rearrange(inst),
            Op::Alloca { .. } => return self.allocate(inst).map(drop),
            Op::GetElementPtr => return self.offset(inst),
            Op::Br | Op::CondBr | Op::Switch => return self.branch(block, inst),
            Op::Load { .. } => Action::Load,
            Op::Store { .. } => Action::Store,
            Op::AtomicRmw(op, _) => Action::Atomic(op),
            Op::CmpXchg { .. } => Action::CompareExchange,
            Op::Unreachable | Op::Pseudo(_) => Action::Unreachable,
            Op::Ret => {
                self.copy(self.linkages[self.id.index()].result, &self.all_scalars(operands)?);
                Action::Return
            }
        };
        self.define(inst, action, &self.all_scalars(operands)?);
        Some(())
    }

    fn elementwise(&mut self, inst: InstId, action: Action) -> Option<()> {
        let operands: Vec<_> =
            self.body.operands(inst).iter().map(|&value| self.scalars(value)).collect::<Option<_>>()?;
        let types = scalar_types(&self.llvm.types, self.body[inst].ty);
        if operands.last()?.len() != types.len() {
            return None;
        }
        for (index, ty) in types.into_iter().enumerate() {
            // One condition may select between vectors.
            let element = operands.iter().map(|scalars| scalars.get(index).or(scalars.first()).copied());
            let register = self.registers[inst.index()] + index as u32;
            self.emit(action.clone(), &element.collect::<Option<Scalars>>()?, register, &[ty]);
        }
        Some(())
    }

    /// An instruction that only moves scalars into or out of aggregates.
    fn rearrange(&mut self, inst: InstId) -> Option<()> {
        let (types, operands) = (&self.llvm.types, self.body.operands(inst));
        let mut whole = self.scalars(operands[0])?;
        let member = |first: Option<u32>, rest: &[Value]| {
            let rest = rest.iter().map(|&index| self.llvm.constants.as_int(index));
            let (mut start, mut ty) = (0, self.type_of(operands[0]));
            for index in first.map(|index| Some(index.into())).into_iter().chain(rest) {
                start = member_offset(types, ty, index?).checked_add(start)?;
                ty = types.member(ty, index?)?;
            }
            Some(start..start.checked_add(scalar_count(types, ty))?)
        };
        let op = self.body[inst].op;
        let first = if let Op::ExtractValue(index) | Op::InsertValue(index) = op { Some(index) } else { None };
        let scalars = match op {
            Op::ExtractValue(_) | Op::ExtractElement => whole.get(member(first, &operands[1..])?)?.to_vec(),
            Op::ShuffleVector => {
                whole.extend(self.scalars(operands[1])?);
                let mask = constant_words(self.llvm, operands[2])?;
                mask.iter().map(|index| whole.get(index.bits as usize).copied()).collect::<Option<_>>()?
            }
            _ => {
                whole.get_mut(member(first, &operands[2..])?)?.copy_from_slice(&self.scalars(operands[1])?);
                whole
            }
        };
        self.define(inst, Action::Copy, &scalars);
        Some(())
    }

    /// Makes `inst` point to an object of its own.
    fn allocate(&mut self, inst: InstId) -> Option<(Operand, Scalar)> {
        let length = scalar_count(&self.llvm.types, self.llvm.types.pointee(self.body[inst].ty)?);
        let address = self.program.add_object(Storage::Thread, &vec![Word::UNDEFINED; length]);
        let pointer = (Operand::Constant(address), Scalar::Int(64));
        self.define(inst, Action::Copy, &[pointer]);
        Some(pointer)
    }

    fn offset(&mut self, inst: InstId) -> Option<()> {
        let (&pointer, indices) = self.body.operands(inst).split_first()?;
        let terms = offset_terms(self.llvm, self.type_of(pointer), indices)?;
        let operands: Vec<_> = [pointer].into_iter().chain(terms.iter().map(|term| term.0)).collect();
        self.define(inst, Action::Offset(terms.iter().map(|term| term.1).collect()), &self.all_scalars(&operands)?);
        Some(())
    }

    fn branch(&mut self, from: BlockId, inst: InstId) -> Option<()> {
        let (selector, cases, default) = match (self.body[inst].op, self.body.operands(inst)) {
            (Op::CondBr, &[condition, taken, default]) => (Some(condition), vec![Value::TRUE, taken], default),
            (Op::Switch, &[selector, default, ref cases @ ..]) => (Some(selector), cases.to_vec(), default),
            (_, operands) => (None, Vec::new(), operands[0]),
        };
        let cases = cases.chunks_exact(2).map(|pair| (self.llvm.constants.as_int(pair[0]), pair[1]));
        let edges = cases.chain([(None, default)]).map(|(case, to)| self.edge(case, from, to.as_block()?));
        self.effect(Action::Branch(edges.collect::<Option<_>>()?), &self.all_scalars(selector.as_slice())?);
        Some(())
    }

    /// The target is a block id until the whole function is decoded.
    fn edge(&self, case: Option<u64>, from: BlockId, to: BlockId) -> Option<Edge> {
        let mut moves = Vec::new();
        for phi in self.body.phis(to) {
            let (value, _) = self.body.incoming(phi).find(|&(_, block)| block == from)?;
            moves.extend((self.registers[phi.index()]..).zip(self.scalars(value)?.into_iter().map(|scalar| scalar.0)));
        }
        Some(Edge { case, target: to.index(), turn: self.order.turn(from, to), moves })
    }

    fn call(&mut self, inst: InstId) -> Option<()> {
        if let Some(call) = OpCall::of(self.llvm, self.body, inst) {
            return self.operation(inst, call);
        }
        let (callee, arguments) = self.body.as_call(inst)?;
        if self.llvm[callee].is_declaration() {
            let is_marker = ["llvm.dbg.", "llvm.lifetime."].iter().any(|name| self.llvm[callee].name.starts_with(name));
            return is_marker.then_some(());
        }
        let linkage = &self.linkages[callee.index()];
        for (&register, &argument) in linkage.parameters.iter().zip(arguments) {
            self.copy(register, &self.scalars(argument)?);
        }
        self.effect(Action::Call(callee), &[]);
        self.define(inst, Action::Copy, &self.in_registers(linkage.result, self.body[inst].ty));
        Some(())
    }

    fn is_handle(&self, value: Value) -> bool {
        self.llvm.types.struct_name(self.type_of(value)) == Some(HANDLE_TYPE)
    }

    /// Whether a call has the arguments and the result that the machine takes for granted.
    fn is_well_formed(&self, inst: InstId, OpCall { op, arguments }: OpCall<'_>) -> bool {
        let handles = op.parameters().map(|parameter| parameter.ty == OperandType::Handle);
        let has_result = scalar_count(&self.llvm.types, self.body[inst].ty) != 0;
        handles.eq(arguments.iter().map(|&argument| self.is_handle(argument)))
            && has_result == (op.result() != OperandType::Void)
    }

    fn operation(&mut self, inst: InstId, call: OpCall<'_>) -> Option<()> {
        if !self.is_well_formed(inst, call) {
            return None;
        }
        let (action, operand) = match call.op {
            DxilOp::CreateHandle => {
                let class = *Resources::CLASSES.get(call.immediate(self.llvm, 0)? as usize)?;
                let resource = self.program.module.resources.get(class, call.immediate(self.llvm, 1)?)?;
                (Action::BoundHandle(class, resource.binding, Some(resource.properties)), call.arguments[2])
            }
            DxilOp::CreateHandleFromBinding => {
                let (binding, class) = hlslc_dxil::binding_from_constant(self.llvm, call.arguments[0])?;
                (Action::BoundHandle(class, binding, None), call.arguments[1])
            }
            DxilOp::AnnotateHandle => {
                (Action::Annotate(ResourceProperties::from_constant(self.llvm, call.arguments[1])?), call.arguments[0])
            }
            _ if call
                .arguments
                .first()
                .is_some_and(|&first| self.llvm.types.vector_len(self.type_of(first)).is_some()) =>
            {
                return self.vector_operation(inst, call.op, call.arguments);
            }
            _ => return self.plain_operation(inst, call),
        };
        self.define(inst, action, &self.scalars(operand)?);
        Some(())
    }

    /// Passes handles first, and whatever is passed or returned through a pointer as its scalars.
    fn plain_operation(&mut self, inst: InstId, OpCall { op, arguments }: OpCall<'_>) -> Option<()> {
        let types = &self.llvm.types;
        let (handles, others): (Vec<_>, Vec<_>) = arguments.iter().partition(|&&argument| self.is_handle(argument));
        let mut operands = self.all_scalars(&handles)?;
        for argument in others {
            let scalars = self.scalars(argument)?;
            operands.extend(match types.pointee(self.type_of(argument)).filter(|_| op == DxilOp::DispatchMesh) {
                Some(pointee) => self.temporary(Action::Load, &scalars, pointee),
                None if scalars.len() == 1 || op == DxilOp::RawBufferVectorStore => scalars,
                None => return None,
            });
        }
        let function = operands.last().and_then(|last| math::function(op, last.1));
        let action = function.map_or(Action::Operation { op, handles: handles.len() }, Action::Math);
        if let Some(pointee) = types.pointee(self.body[inst].ty).filter(|_| op == DxilOp::GetMeshPayload) {
            let stored = [vec![self.allocate(inst)?], self.temporary(action, &operands, pointee)].concat();
            self.effect(Action::Store, &stored);
        } else {
            self.define(inst, action, &operands);
        }
        Some(())
    }

    pub fn temporary(&mut self, action: Action, operands: &[(Operand, Scalar)], ty: TypeId) -> Scalars {
        let types = scalar_types(&self.llvm.types, ty);
        let first = self.program.add_registers(types.len());
        self.emit(action, operands, first, &types);
        self.in_registers(first, ty)
    }
}
