//! The state of the walk, and what every part of it needs.

use hlslc_hl::effects::Analysis;
use hlslc_hl::{self as hl, Numeric, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_opt::Builder;
use hlslc_source::{Arena, Code, Diagnostic, Diagnostics, Span};
use hlslc_spec::Options;
use smallvec::SmallVec;

use crate::call::CopyBack;
use crate::control::{Flow, Lessons};
use crate::groupshared::Columns;
use crate::hazards::Hazards;
use crate::place::{Element, ElementId};
use crate::ports::Ports;
use crate::qualifiers::Qualifiers;
use crate::relaxation::Relaxation;
use crate::summary::Summaries;
use crate::variables::{Binding, Tracer, Variables};
use crate::{Conventions, Setup, Target, scalar_type};

/// A value: one register for each leaf of its type.
///
/// A `bool` is an `i1`. A resource or sampler is its handle. A stream or patch is an `i32`. A long vector is in
/// its first leaf, as [`crate::vectors`] describes.
pub type Leaves = SmallVec<[Value; 8]>;

/// How many statements and leaves one compilation may walk, after inlining and unrolling.
const WORK_LIMIT: u64 = 1 << 23;

/// How many instructions one function may have before clean-up.
const INSTRUCTION_LIMIT: usize = 1 << 20;

pub struct Walk<'a, T> {
    pub module: &'a hl::Module,
    pub program: &'a hl::Program,
    pub types: &'a hl::Types,
    pub code: &'a hl::Code,
    pub options: &'a Options,
    pub effects: &'a Analysis<'a>,
    pub diagnostics: &'a mut Diagnostics,
    pub builder: Builder,
    pub target: T,
    pub elements: Arena<ElementId, Element>,
    pub(crate) conventions: Conventions,
    pub(crate) variables: Variables,
    pub(crate) flow: Flow,
    pub(crate) hazards: Hazards,
    pub(crate) summaries: Summaries<'a>,
    pub(crate) columns: Columns,
    pub(crate) ports: Ports,
    pub(crate) qualifiers: Qualifiers,
    pub(crate) relaxation: Relaxation,
    /// The `out` arguments of the calls being walked, outermost first.
    pub(crate) open_copies: Vec<(Binding, CopyBack)>,
    /// Only for debug information.
    pub(crate) tracer: Option<Box<Tracer>>,
    span: Span,
    work: u64,
    has_given_up: bool,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Lets `define` make the functions of `module`, anew for as long as that teaches something about their loops.
    pub fn run<R>(
        module: &'a hl::Module,
        effects: &'a Analysis<'a>,
        is_traced: bool,
        mut diagnostics: &'a mut Diagnostics,
        mut set_up: impl FnMut() -> Setup<T>,
        mut define: impl FnMut(&mut Self) -> R,
    ) -> (Self, R) {
        let (mut lessons, earlier) = (Lessons::default(), diagnostics.as_slice().len());
        loop {
            let mut walk = Self::new(module, effects, set_up(), diagnostics);
            (walk.flow.lessons, walk.tracer) = (lessons, is_traced.then(Box::default));
            let defined = define(&mut walk);
            if !walk.flow.lessons.has_news() {
                return (walk, defined);
            }
            (lessons, diagnostics) = (walk.flow.lessons.for_next_walk(), walk.diagnostics);
            diagnostics.truncate(earlier);
        }
    }

    fn new(
        module: &'a hl::Module,
        effects: &'a Analysis<'a>,
        setup: Setup<T>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let (program, options) = (&module.program, &module.options);
        let qualifiers = Qualifiers::new(module);
        let mut builder = Builder::new(setup.module, setup.dialect, qualifiers.float_mode(options));
        builder.resources_may_alias = options.resources_may_alias;
        builder.infers = options.takes_shortcuts;
        Walk {
            module,
            program,
            types: &program.types,
            code: &program.code,
            options,
            effects,
            diagnostics,
            builder,
            target: setup.target,
            elements: Arena::default(),
            conventions: setup.conventions,
            variables: Variables::new(program),
            flow: Flow::default(),
            hazards: Hazards::default(),
            summaries: Summaries::new(program, effects),
            columns: Columns::default(),
            ports: Ports::default(),
            qualifiers,
            relaxation: Relaxation::default(),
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
    pub fn error(&mut self, code: Code, message: impl Into<String>) {
        if !self.flow.is_rehearsing {
            self.report(Diagnostic::error(code, self.span, message));
        }
    }

    /// As [`Self::error`].
    #[cold]
    pub fn warning(&mut self, code: Code, message: impl Into<String>) {
        if !self.flow.is_rehearsing {
            self.report(Diagnostic::warning(code, self.span, message));
        }
    }

    fn report(&mut self, new: Diagnostic) {
        let is_repeat =
            self.diagnostics.as_slice().iter().any(|known| (known.code, known.span) == (new.code, new.span));
        if !is_repeat && !self.has_given_up {
            self.diagnostics.report(new);
        }
    }

    /// Reports an error after which no more statements are walked.
    #[cold]
    pub fn give_up(&mut self, code: Code, message: impl Into<String>) {
        self.report(Diagnostic::error(code, self.span, message));
        self.has_given_up = true;
    }

    /// Charges `amount` of work, and tells whether the walk may go on.
    #[inline]
    pub fn spend(&mut self, amount: u32) -> bool {
        self.work += u64::from(amount);
        if self.work > WORK_LIMIT || self.builder.body.insts.len() > INSTRUCTION_LIMIT {
            self.give_up(Code::ShaderTooLarge, "the shader exceeds the limit on size after inlining and unrolling");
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

    /// The type of the registers of a scalar, vector, matrix or object.
    pub fn leaf_type(&self, ty: TypeId) -> llvm::TypeId {
        match self.types.object(ty) {
            None => scalar_type(self.numeric(ty).scalar),
            Some(object) if object.kind.is_patch() || object.kind.is_stream() => llvm::TypeId::I32,
            Some(object) if object.kind.class().is_some() => self.builder.handle_type,
            Some(object) => T::object_type(self, object),
        }
    }

    pub fn undefined(&mut self, ty: TypeId) -> Leaves {
        let mut leaves = Leaves::new();
        self.types.for_each_leaf(ty, &mut |leaf| leaves.push(self.builder.undef(self.leaf_type(leaf))));
        self.rejoin(ty, &mut leaves);
        leaves
    }
}
