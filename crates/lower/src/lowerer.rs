//! The state of the walk, and what every part of it needs.

use hlslc_hl::declare::Declarer;
use hlslc_hl::{self as hl, Modifiers, Numeric, Scalar, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_opt::{Builder, FloatMode};
use hlslc_source::{Arena, Diagnostics, Span};
use hlslc_spec::Options;
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::object::ObjectKind;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::control::Flow;
use crate::groupshared::Groupshared;
use crate::library::Library;
use crate::place::{Element, ElementId};
use crate::stage::StageState;
use crate::summary::Summaries;
use crate::uniforms::ConstantReads;
use crate::variables::{Tracer, Variables};

/// A value: one register for each leaf of its type.
///
/// A `bool` is an `i1`. A resource or sampler is its handle. A ray query, stream or patch is an `i32`. A long vector is in
/// its first leaf, as [`crate::vectors`] describes.
pub type Leaves = SmallVec<[Value; 8]>;

/// How many statements and leaves one compilation may walk, after inlining and unrolling.
const WORK_LIMIT: u64 = 1 << 23;

/// How many instructions one function may have before clean-up.
const INSTRUCTION_LIMIT: usize = 1 << 20;

pub struct Lowerer<'a> {
    pub module: &'a hl::Module,
    pub program: &'a hl::Program,
    pub types: &'a hl::Types,
    pub code: &'a hl::Code,
    pub options: &'a Options,
    pub diagnostics: &'a mut Diagnostics,
    pub builder: Builder,
    /// Without its code, which the builder has.
    pub target: hlslc_dxil::Module,
    pub declarer: Declarer<'a>,
    pub handle_type: llvm::TypeId,
    /// Void before shader model 6.9.
    hit_object_type: llvm::TypeId,
    pub stage: StageState,
    pub variables: Variables,
    pub flow: Flow,
    pub summaries: Summaries<'a>,
    pub elements: Arena<ElementId, Element>,
    pub groupshared: Groupshared,
    /// The reads of constants in the function being built.
    pub constant_reads: ConstantReads,
    /// Whether the optimised code reads each global from a constant buffer.
    pub used_constants: Vec<bool>,
    pub library: Library<'a>,
    pub payload_types: FxHashMap<hl::StructId, (llvm::TypeId, bool)>,
    /// The values that were stored to something `precise` in the function being built.
    pub precise: Vec<Value>,
    /// Only for debug information.
    pub tracer: Option<Box<Tracer>>,
    span: Span,
    work: u64,
    has_given_up: bool,
}

impl<'a> Lowerer<'a> {
    pub fn new(module: &'a hl::Module, mut target: hlslc_dxil::Module, diagnostics: &'a mut Diagnostics) -> Self {
        let (program, options) = (&module.program, &module.options);
        let mut builder = Builder::new(std::mem::take(&mut target.llvm), options.native_16bit, float_mode(module));
        Lowerer {
            module,
            program,
            types: &program.types,
            code: &program.code,
            options,
            diagnostics,
            handle_type: hlslc_dxil::handle_type(&mut builder.module.types),
            hit_object_type: match options.profile.model >= DxilOp::HitObjectMakeNop.first_model() {
                true => hlslc_dxil::hit_object_type(&mut builder.module.types),
                false => llvm::TypeId::VOID,
            },
            builder,
            target,
            declarer: Declarer::new(module),
            stage: StageState::default(),
            variables: Variables::new(program),
            flow: Flow::default(),
            summaries: Summaries::new(program),
            elements: Arena::default(),
            groupshared: Groupshared::default(),
            constant_reads: ConstantReads::default(),
            used_constants: vec![false; program.globals.len()],
            library: Library::default(),
            payload_types: FxHashMap::default(),
            precise: Vec::new(),
            tracer: None,
            span: Span::NONE,
            work: 0,
            has_given_up: false,
        }
    }

    /// Where errors and new instructions are said to come from.
    pub fn span(&self) -> Span {
        self.span
    }

    #[inline]
    pub fn set_span(&mut self, span: Span) {
        self.span = span;
        self.builder.position = span.start;
    }

    /// Reports an error at the current span, once however often that code is walked. The walk goes on.
    #[cold]
    pub fn error(&mut self, code: &'static str, message: impl Into<String>) {
        let is_repeat = self.diagnostics.as_slice().iter().any(|known| (known.code, known.span) == (code, self.span));
        if !is_repeat && !self.has_given_up {
            self.diagnostics.error(code, self.span, message);
        }
    }

    /// Reports an error after which no more statements are walked.
    #[cold]
    pub fn give_up(&mut self, code: &'static str, message: impl Into<String>) {
        self.error(code, message);
        self.has_given_up = true;
    }

    /// Charges `amount` of work, and tells whether the walk may go on.
    #[inline]
    pub fn spend(&mut self, amount: u32) -> bool {
        self.work += u64::from(amount);
        if self.work > WORK_LIMIT || self.builder.body.insts.len() > INSTRUCTION_LIMIT {
            self.give_up("shader-too-large", "the shader exceeds the limit on size after inlining and unrolling");
        }
        !self.has_given_up
    }

    /// The scalar and shape of a type that is known to have them.
    #[inline]
    pub fn numeric(&self, ty: TypeId) -> Numeric {
        self.types.numeric(ty).expect("the type is numeric")
    }

    /// The type of a register that holds `scalar`.
    pub fn scalar_type(scalar: Scalar) -> llvm::TypeId {
        hl::declare::scalar_type(scalar)
    }

    /// The type of the registers of a scalar, vector, matrix or object.
    pub fn leaf_type(&self, ty: TypeId) -> llvm::TypeId {
        use ObjectKind::*;
        match self.types.object(ty).map(|object| object.kind) {
            None => Self::scalar_type(self.numeric(ty).scalar),
            Some(RayQuery | InputPatch | OutputPatch | PointStream | LineStream | TriangleStream) => llvm::TypeId::I32,
            Some(HitObject) => self.hit_object_type,
            Some(kind) => kind.node_flags().map_or(self.handle_type, |flags| self.node_handle_type(flags)),
        }
    }

    pub fn undefined(&mut self, ty: TypeId) -> Leaves {
        let mut leaves = Leaves::new();
        self.types.for_each_leaf(ty, &mut |leaf| leaves.push(self.builder.undef(self.leaf_type(leaf))));
        self.rejoin(ty, &mut leaves);
        leaves
    }

    /// Makes the computation of `leaves`, a value of type `ty`, precise: all of it, or that of its `precise` fields.
    #[inline]
    pub fn note_precise(&mut self, ty: TypeId, is_precise: bool, leaves: &[Value]) {
        if self.builder.float_mode == FloatMode::Undecided {
            self.collect_precise(ty, is_precise, leaves);
        }
    }

    fn collect_precise(&mut self, ty: TypeId, is_precise: bool, leaves: &[Value]) {
        if is_precise {
            return self.precise.extend_from_slice(leaves);
        }
        let element = self.types.innermost(ty);
        let Some(record) = self.types.as_struct(element) else { return };
        for chunk in leaves.chunks(self.types.leaf_count(element).max(1) as usize) {
            for (index, field) in (0..).zip(&record.fields) {
                let range = record.leaf_offset(index) as usize..record.leaf_offset(index + 1) as usize;
                self.collect_precise(field.variable.ty, is_marked_precise(&field.variable), &chunk[range]);
            }
        }
    }
}

pub fn is_marked_precise(variable: &hl::Variable) -> bool {
    variable.modifiers.contains(Modifiers::PRECISE)
}

fn float_mode(module: &hl::Module) -> FloatMode {
    let program = &module.program;
    let mut variables = (program.code.locals.iter().map(|(_, local)| local))
        .chain(program.globals.iter().map(|(_, global)| &global.variable))
        .chain(program.functions.iter().map(|(_, function)| &function.result))
        .chain(program.types.structs.iter().flat_map(|(_, record)| &record.fields).map(|field| &field.variable));
    if module.options.ieee_strict {
        FloatMode::Precise
    } else if !module.options.precise_outputs.is_empty() || variables.any(is_marked_precise) {
        FloatMode::Undecided
    } else {
        FloatMode::Fast
    }
}
