//! Attributes on functions. Only the number and kinds of their arguments are checked here.

use hlslc_hl::{Attribute, AttributeArgument, AttributeKind, ExprId, ExprKind, Scalar, Storage, TypeId};
use hlslc_source::{List, Symbol};
use hlslc_syntax::ast;

use crate::{Checked, Checker};

#[derive(Clone, Copy)]
enum Takes {
    Integer,
    Float,
    String,
    Plane,
}

/// Each attribute's name in lower case, and the kind and the least and greatest number of its arguments.
const ATTRIBUTES: [(&str, AttributeKind, Takes, usize, usize); 17] = [
    ("numthreads", AttributeKind::NumThreads, Takes::Integer, 3, 3),
    ("rootsignature", AttributeKind::RootSignature, Takes::String, 1, 1),
    ("clipplanes", AttributeKind::ClipPlanes, Takes::Plane, 0, 6),
    ("domain", AttributeKind::Domain, Takes::String, 1, 1),
    ("earlydepthstencil", AttributeKind::EarlyDepthStencil, Takes::Integer, 0, 0),
    ("experimental", AttributeKind::Experimental, Takes::String, 2, 2),
    ("instance", AttributeKind::Instance, Takes::Integer, 1, 1),
    ("maxtessfactor", AttributeKind::MaxTessFactor, Takes::Float, 1, 1),
    ("maxvertexcount", AttributeKind::MaxVertexCount, Takes::Integer, 1, 1),
    ("noinline", AttributeKind::NoInline, Takes::Integer, 0, 0),
    ("outputcontrolpoints", AttributeKind::OutputControlPoints, Takes::Integer, 1, 1),
    ("outputtopology", AttributeKind::OutputTopology, Takes::String, 1, 1),
    ("partitioning", AttributeKind::Partitioning, Takes::String, 1, 1),
    ("patchconstantfunc", AttributeKind::PatchConstantFunc, Takes::String, 1, 1),
    ("shader", AttributeKind::Shader, Takes::String, 1, 1),
    ("waveopsincludehelperlanes", AttributeKind::WaveOpsIncludeHelperLanes, Takes::Integer, 0, 0),
    ("wavesize", AttributeKind::WaveSize, Takes::Integer, 1, 3),
];

/// Attributes that DXC knows, but that mean nothing on a function of the supported stages.
const IGNORED: [&str; 18] = [
    "allow_uav_condition",
    "branch",
    "call",
    "fastopt",
    "flatten",
    "forcecase",
    "loop",
    "nodedispatchgrid",
    "nodeid",
    "nodeisprogramentry",
    "nodelaunch",
    "nodelocalrootargumentstableindex",
    "nodemaxdispatchgrid",
    "nodemaxinputrecordspergraphentryrecord",
    "nodemaxrecursiondepth",
    "nodeshareinputof",
    "raypayload",
    "unroll",
];

impl Checker<'_> {
    pub(super) fn function_attributes(&mut self, written: List<ast::Attribute>) -> Vec<Attribute> {
        let ours = self.ast[written].iter().filter(|attribute| attribute.namespace == Symbol::EMPTY);
        ours.filter_map(|attribute| self.function_attribute(attribute)).collect()
    }

    fn function_attribute(&mut self, written: &ast::Attribute) -> Option<Attribute> {
        let (text, span) = (self.text(written.name.symbol), written.name.span);
        let Some(&(name, kind, takes, least, most)) = ATTRIBUTES.iter().find(|row| row.0.eq_ignore_ascii_case(text))
        else {
            self.unknown_attribute(written);
            return None;
        };
        if !(least..=most).contains(&written.arguments.len()) {
            let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let plural = if most == 1 { "" } else { "s" };
            return self
                .fail("attribute-arguments", span, format!("attribute '{name}' takes {count} argument{plural}"))
                .ok();
        }
        let arguments =
            self.ast[written.arguments].iter().map(|&argument| self.attribute_argument(argument, takes, name));
        let arguments: Vec<_> = arguments.collect::<Checked<_>>().ok()?;
        if matches!(takes, Takes::Integer)
            && arguments.iter().any(|argument| matches!(argument, AttributeArgument::Float(_)))
        {
            self.warning("attribute-type", span, format!("attribute '{name}' must have a uint literal argument"));
            return None;
        }
        Some(Attribute { kind, arguments, span })
    }

    fn attribute_argument(&mut self, written: ast::ExprId, takes: Takes, name: &str) -> Checked<AttributeArgument> {
        let value = self.check_expr(written)?;
        let argument = match takes {
            Takes::Integer | Takes::Float => self.constant_number(value).map(|number| match takes {
                Takes::Integer if !number.scalar.is_float() => AttributeArgument::Integer(number.to_i64()),
                _ => AttributeArgument::Float(number.to_f64()),
            }),
            Takes::String => match self.kind(value) {
                ExprKind::String(text) => Some(AttributeArgument::String(text)),
                _ => None,
            },
            Takes::Plane => self.is_plane(value).then_some(AttributeArgument::Place(value)),
        };
        let expected = match takes {
            Takes::Integer => "an integer constant",
            Takes::Float => "a constant",
            Takes::String => "a string literal",
            Takes::Plane => "a float4 at a fixed place in a constant buffer",
        };
        argument.ok_or_else(|| {
            self.error("attribute-arguments", self.span(value), format!("attribute '{name}' needs {expected}"))
        })
    }

    fn is_plane(&mut self, value: ExprId) -> bool {
        let mut place = value;
        loop {
            place = match self.kind(place) {
                ExprKind::Member { base, .. } | ExprKind::ViewContents(base) => base,
                ExprKind::Index { base, index } if self.constant_integer(index).is_some() => base,
                ExprKind::Global(global) => {
                    let is_uniform = matches!(self.program.globals[global].storage, Storage::Uniform(_));
                    return is_uniform && self.ty(value) == TypeId::vector(Scalar::Float32, 4);
                }
                _ => return false,
            };
        }
    }

    /// Attributes mean nothing on a variable.
    pub(super) fn ignore_attributes(&mut self, written: List<ast::Attribute>) {
        let ours = self.ast[written].iter().filter(|attribute| attribute.namespace == Symbol::EMPTY);
        ours.for_each(|attribute| self.unknown_attribute(attribute));
    }

    pub fn unknown_attribute(&mut self, attribute: &ast::Attribute) {
        let text = self.text(attribute.name.symbol);
        let mut known = ATTRIBUTES.iter().map(|row| row.0).chain(IGNORED);
        if !known.any(|name| name.eq_ignore_ascii_case(text)) {
            self.warning("unknown-attributes", attribute.name.span, format!("unknown attribute '{text}' ignored"));
        }
    }
}
