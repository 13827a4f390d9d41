//! Splits the ports of an entry point into their scalar, vector and matrix fields.
//!
//! The arrays around a field become dimensions of its variable. The outermost semantic wins, and counts up by field.

use hlslc_hl::interface::{Port, Role, StageFunction};
use hlslc_hl::vulkan::{self, Subject};
use hlslc_hl::{Numeric, Program, Semantic, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostics, Span};
use hlslc_spec::pipeline::Interpolation;
use hlslc_spec::semantic::{SignaturePoint, split_index};
use smallvec::SmallVec;

use crate::types::declared_numeric;

/// One field, as the source declares it.
#[derive(Clone)]
pub(super) struct Item<'a> {
    /// The position of its port among those of the entry point.
    pub port: usize,
    /// Whether the shader reads it. A patch constant function reads outputs too.
    pub is_read: bool,
    /// Whether it is in a patch that a patch constant function takes.
    pub is_shared: bool,
    pub point: SignaturePoint,
    /// How many vertices or primitives have one.
    pub vertices: Option<u32>,
    /// Its first leaf in one vertex.
    pub column: u32,
    /// Those of the arrays around it, outermost first.
    pub lengths: SmallVec<[u32; 2]>,
    pub numeric: Numeric,
    /// The innermost field, or the parameter.
    pub variable: &'a Variable,
    pub attributes: &'a vulkan::Attributes,
    pub semantic: Option<Label<'a>>,
    /// The innermost mode that is written.
    pub interpolation: Interpolation,
}

/// A semantic, at one of its indices.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    written: &'a str,
    pub name: &'a str,
    pub index: u32,
    pub span: Span,
}

impl Label<'_> {
    pub fn text(self) -> String {
        if self.index == 0 { self.written.to_owned() } else { format!("{}{}", self.name, self.index) }
    }

    pub fn is_like(self, other: Label<'_>) -> bool {
        self.index == other.index && self.name.eq_ignore_ascii_case(other.name)
    }
}

impl Item<'_> {
    /// How many scalars one vertex has.
    pub fn scalar_count(&self) -> u32 {
        self.lengths.iter().product::<u32>() * self.numeric.shape.count()
    }

    pub fn direction(&self) -> &'static str {
        if self.point.is_input() { "input" } else { "output" }
    }
}

/// What a field takes from the port and the declarations around it.
#[derive(Clone)]
struct Context {
    port: usize,
    is_read: bool,
    is_shared: bool,
    point: SignaturePoint,
    vertices: Option<u32>,
    column: u32,
    lengths: SmallVec<[u32; 2]>,
    interpolation: Interpolation,
}

pub(super) struct Flattener<'a, 'd> {
    pub program: &'a Program,
    pub diagnostics: &'d mut Diagnostics,
    pub items: Vec<Item<'a>>,
    /// The length of a hull shader's outputs.
    pub control_points: u32,
}

impl<'a> Flattener<'a, '_> {
    /// The ports are numbered from `first`, with the result last. Its fields come first.
    pub fn function(&mut self, ports: &StageFunction, first: usize, is_patch_constant: bool) {
        let (program, declared) = (self.program, &self.program.functions[ports.function]);
        let result =
            (first + ports.parameters.len(), &declared.result, Subject::Function(ports.function), &ports.result);
        let parameters = (first..).zip(&declared.parameters).zip(&ports.parameters).map(|((id, parameter), port)| {
            (id, &program.code.locals[parameter.local], Subject::Local(parameter.local), port)
        });
        for (id, variable, subject, port) in [result].into_iter().chain(parameters) {
            if port.input.or(port.output).is_some() && program.types.leaf_count(port.ty) > Port::MOST_LEAVES {
                self.diagnostics.error(
                    Code::SignatureTooLarge,
                    variable.span,
                    "this is too large to pass between stages",
                );
                continue;
            }
            for (point, is_read) in [(port.input, true), (port.output, false)] {
                let Some(point) = point else { continue };
                let vertices = match port.role {
                    Role::Plain => (point == SignaturePoint::HullControlPointOut).then_some(self.control_points),
                    _ => program.types.element(variable.ty).map(|(_, length)| length),
                };
                let is_shared = is_patch_constant && port.role != Role::Plain;
                let (lengths, interpolation) = Default::default();
                let context =
                    Context { port: id, is_read, is_shared, point, vertices, column: 0, lengths, interpolation };
                self.declaration(variable, subject, port.ty, context, None);
            }
        }
    }

    fn label(&self, Semantic { name, span }: Semantic) -> Label<'a> {
        let written = self.program.text(name);
        let (name, index) = split_index(written);
        Label { written, name, index, span }
    }

    fn declaration(
        &mut self,
        variable: &'a Variable,
        subject: Subject,
        mut ty: TypeId,
        mut context: Context,
        outer: Option<&mut Label<'a>>,
    ) {
        let types = &self.program.types;
        let mut own = variable.semantic.map(|semantic| self.label(semantic));
        if let (Some(own), Some(_)) = (own, &outer) {
            self.diagnostics.warning(
                Code::InlineAsm,
                own.span,
                format!("an outer semantic overrides '{}'", own.written),
            );
        }
        let mut label = outer.or(own.as_mut());
        if variable.modifiers.interpolation() != Interpolation::Undefined {
            context.interpolation = variable.modifiers.interpolation();
        }
        if types.leaf_count(ty) == 0 {
            return;
        }
        while let Type::Array { element, length } = types.get(ty) {
            context.lengths.extend(length);
            ty = element;
        }
        if let Type::Struct(id) = types.get(ty) {
            for (index, field) in (0..).zip(&types[id].fields) {
                let inner = Context { column: context.column + types[id].leaf_offset(index), ..context.clone() };
                let subject = Subject::Field(id, index);
                self.declaration(&field.variable, subject, field.variable.ty, inner, label.as_deref_mut());
            }
            return;
        }
        let Some(numeric) = declared_numeric(types, ty).filter(|numeric| !numeric.shape.is_long_vector()) else {
            let message = "an object or a long vector cannot pass between stages";
            self.diagnostics.error(Code::SignatureType, variable.span, message);
            return;
        };
        let Context { port, is_read, is_shared, point, vertices, column, lengths, interpolation } = context;
        let (attributes, semantic) = (self.program.vulkan.of(subject), label.as_deref().copied());
        self.items.push(Item {
            port,
            is_read,
            is_shared,
            point,
            vertices,
            column,
            lengths,
            numeric,
            variable,
            attributes,
            semantic,
            interpolation,
        });
        if let Some(label) = label {
            label.index = label.index.wrapping_add(1);
        }
    }
}
