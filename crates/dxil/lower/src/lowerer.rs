//! The state of the walk, and what every part of it needs.

use hlslc_hl::declare::Declarer;
use hlslc_hl::effects::Analysis;
use hlslc_hl::{self as hl, Numeric, Scalar, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_opt::Builder;
use hlslc_source::{Arena, Diagnostics, Span};
use hlslc_spec::Options;
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::object::ObjectKind;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::call::CopyBack;
use crate::control::Flow;
use crate::groupshared::Groupshared;
use crate::hazards::Hazards;
use crate::library::Library;
use crate::place::{Element, ElementId};
use crate::qualifiers::Qualifiers;
use crate::stage::StageState;
use crate::summary::Summaries;
use crate::uniforms::ConstantReads;
use crate::variables::{Binding, Tracer, Variables};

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
    pub d3d: &'a hlslc_d3d12::Interface,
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
    pub hazards: Hazards,
    pub effects: &'a Analysis<'a>,
    pub summaries: Summaries<'a>,
    pub elements: Arena<ElementId, Element>,
    pub groupshared: Groupshared,
    /// The reads of constants in the function being built.
    pub constant_reads: ConstantReads,
    /// Whether the optimised code reads each global from a constant buffer.
    pub used_constants: Vec<bool>,
    pub library: Library<'a>,
    pub payload_types: FxHashMap<hl::StructId, (llvm::TypeId, bool)>,
    pub qualifiers: Qualifiers,
    /// The `out` arguments of the calls being walked, outermost first.
    pub open_copies: Vec<(Binding, CopyBack)>,
    /// Only for debug information.
    pub tracer: Option<Box<Tracer>>,
    span: Span,
    work: u64,
    has_given_up: bool,
}

impl<'a> Lowerer<'a> {
    pub fn new(
        module: &'a hl::Module,
        d3d: &'a hlslc_d3d12::Interface,
        effects: &'a Analysis<'a>,
        mut target: hlslc_dxil::Module,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let (program, options) = (&module.program, &module.options);
        let qualifiers = Qualifiers::new(program);
        let float_mode = qualifiers.float_mode(options);
        let mut builder = Builder::new(std::mem::take(&mut target.llvm), options.native_16bit, float_mode);
        builder.resources_may_alias = options.resources_may_alias;
        builder.infers = options.takes_shortcuts;
        Lowerer {
            module,
            d3d,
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
            hazards: Hazards::default(),
            effects,
            summaries: Summaries::new(program, effects),
            elements: Arena::default(),
            groupshared: Groupshared::default(),
            constant_reads: ConstantReads::default(),
            used_constants: vec![false; program.globals.len()],
            library: Library::default(),
            payload_types: FxHashMap::default(),
            qualifiers,
            open_copies: Vec::new(),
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
        if !self.flow.is_rehearsing {
            self.report(code, message);
        }
    }

    fn report(&mut self, code: &'static str, message: impl Into<String>) {
        let is_repeat = self.diagnostics.as_slice().iter().any(|known| (known.code, known.span) == (code, self.span));
        if !is_repeat && !self.has_given_up {
            self.diagnostics.error(code, self.span, message);
        }
    }

    /// Reports an error after which no more statements are walked.
    #[cold]
    pub fn give_up(&mut self, code: &'static str, message: impl Into<String>) {
        self.report(code, message);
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

    /// The id of the next instruction.
    #[inline]
    pub fn moment(&self) -> u32 {
        self.builder.body.insts.len() as u32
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
}
