//! The capabilities, extensions, decorations and execution modes that the source declares.

use hlslc_hl::vulkan::{Attributes, DecorationOperands, Subject};
use hlslc_hl::{ExprId, ExprKind, FunctionId, Number, Program, StmtKind, Type, TypeId};
use hlslc_source::Code;
use hlslc_spirv_module::{Id, Operand, Requirement, string_operands};
use hlslc_walk::Leaves;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use spirv::{Capability, Op};

use crate::lowerer::Lowerer;

/// A module gets these exactly if it has such a type, so declaring them changes nothing.
const DERIVED: [Capability; 4] = [Capability::Float16, Capability::Float64, Capability::Int16, Capability::Int64];

pub fn declared_requirements(program: &Program, attributes: &Attributes) -> impl Iterator<Item = Requirement> {
    let extension = |&name| Requirement::DeclaredExtension(program.text(name).to_owned().into());
    let is_derived = |&number: &u32| DERIVED.iter().any(|&capability| capability as u32 == number);
    let capabilities =
        attributes.capabilities.iter().copied().filter(move |it| !is_derived(it)).map(Requirement::DeclaredCapability);
    capabilities.chain(attributes.extensions.iter().map(extension))
}

/// The words of a literal operand.
pub fn number_words(number: Number) -> impl Iterator<Item = u32> {
    let bits = if number.scalar.is_signed() { number.to_i64() as u64 } else { number.bits };
    [bits as u32, (bits >> u32::BITS) as u32].into_iter().take(number.scalar.bits().div_ceil(u32::BITS) as usize)
}

/// What is to be decorated, or a member of it, as attributes say. That waits until the code is done.
#[derive(Default)]
pub struct Annotations(Vec<(Id, Option<u32>, Attributes)>);

impl Annotations {
    pub fn add(&mut self, id: Id, member: Option<u32>, attributes: &Attributes) {
        if !(attributes.decorations.is_empty()
            && attributes.capabilities.is_empty()
            && attributes.extensions.is_empty())
        {
            self.0.push((id, member, attributes.clone()));
        }
    }
}

/// The declarations that an entry point mentions, at any remove, whether or not that code is kept.
struct Mentions<'a> {
    program: &'a Program,
    subjects: IndexSet<Subject, FxBuildHasher>,
}

impl Mentions<'_> {
    fn of(program: &Program, roots: impl Iterator<Item = FunctionId>) -> IndexSet<Subject, FxBuildHasher> {
        let subjects = roots.map(Subject::Function).chain([Subject::Module]).collect();
        let (mut mentions, mut done) = (Mentions { program, subjects }, 0);
        while let Some(&subject) = mentions.subjects.get_index(done) {
            match subject {
                Subject::Function(id) => mentions.function(id),
                Subject::Global(id) => {
                    mentions.fields_of(program.globals[id].variable.ty);
                    program.globals[id].initializer.into_iter().for_each(|value| mentions.expr(value));
                }
                Subject::Field(id, index) => mentions.fields_of(program.types[id].fields[index as usize].variable.ty),
                _ => {}
            }
            done += 1;
        }
        mentions.subjects
    }

    fn function(&mut self, id: FunctionId) {
        let (function, code) = (&self.program.functions[id], &self.program.code);
        self.fields_of(function.result.ty);
        for parameter in &function.parameters {
            self.subjects.insert(Subject::Local(parameter.local));
            self.fields_of(code.locals[parameter.local].ty);
        }
        code.walk_stmts(function.body.unwrap_or_default(), &mut |stmt| {
            if let StmtKind::Declare { local, .. } = stmt.kind {
                self.fields_of(code.locals[local].ty);
            }
            stmt.exprs().for_each(|expr| self.expr(expr));
        });
    }

    fn expr(&mut self, id: ExprId) {
        let code = &self.program.code;
        code.walk_expr(id, &mut |part| match code[part].kind {
            ExprKind::Call { function, .. } => _ = self.subjects.insert(Subject::Function(function)),
            ExprKind::Global(global) => _ = self.subjects.insert(Subject::Global(global)),
            ExprKind::ResourceElement { .. } | ExprKind::ViewContents(_) => self.fields_of(code[part].ty),
            _ => {}
        });
    }

    fn fields_of(&mut self, ty: TypeId) {
        let types = &self.program.types;
        if let Type::Struct(id) = types.get(types.innermost(ty)) {
            self.subjects.extend((0..types[id].fields.len() as u32).map(|index| Subject::Field(id, index)));
        }
    }
}

impl Lowerer<'_> {
    /// Declares what the attributes of everything that `entry` mentions require. Those of instructions, inline types
    /// and inline variables count only where these are kept.
    pub fn declare_requirements(&mut self, roots: impl IntoIterator<Item = hlslc_hl::FunctionId>) {
        let program = self.program;
        if program.vulkan.subjects().all(|(_, it)| it.capabilities.is_empty() && it.extensions.is_empty()) {
            return;
        }
        for subject in Mentions::of(program, roots.into_iter()) {
            declared_requirements(program, program.vulkan.of(subject)).for_each(|it| self.target.spirv.require(it));
        }
    }

    pub fn apply_annotations(&mut self) {
        let program = self.program;
        for (id, member, attributes) in std::mem::take(&mut self.target.types.annotations.0) {
            declared_requirements(program, &attributes).for_each(|it| self.target.spirv.require_for(id, it));
            for decoration in &attributes.decorations {
                let ([op, member_op], operands): (_, Vec<_>) = match &decoration.operands {
                    DecorationOperands::Literals(words) => {
                        ([Op::Decorate, Op::MemberDecorate], words.iter().copied().map(Operand::Literal).collect())
                    }
                    DecorationOperands::Strings(texts) => {
                        let words = texts.iter().flat_map(|&text| string_operands(program.text(text)));
                        ([Op::DecorateString, Op::MemberDecorateString], words.collect())
                    }
                    DecorationOperands::Ids(_) if member.is_some() => {
                        let message = "a member of a struct cannot have a decoration that takes ids";
                        self.diagnostics.error(Code::MisplacedAttribute, attributes.span.unwrap_or_default(), message);
                        continue;
                    }
                    DecorationOperands::Ids(values) => ([Op::DecorateId; 2], self.constant_ids(values)),
                };
                let op = if member.is_some() { member_op } else { op };
                if !self.target.spirv.is_annotated(id, member, decoration.number, &operands) {
                    self.target.spirv.annotate(op, id, member, decoration.number, operands);
                }
            }
        }
    }

    pub(super) fn declare_mode(&mut self, mode: u32, operands: &[ExprId], takes_ids: bool) -> Leaves {
        let code = self.code;
        let literal = |&operand: &ExprId| match code[operand].kind {
            ExprKind::Constant(bits) => Some(Operand::Literal(bits as u32)),
            _ => None,
        };
        let operands =
            if takes_ids { self.constant_ids(operands) } else { operands.iter().filter_map(literal).collect() };
        self.walk.target.spirv.execution_mode_with(self.walk.target.function, mode, &operands);
        Leaves::new()
    }
}
