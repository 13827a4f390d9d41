//! Makes and decorates the variables for the fields of an entry point.

use hlslc_hl::{self as hl, ExprKind, Numeric, Scalar};
use hlslc_source::{Code, Diagnostic, Diagnostics};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::pipeline::Interpolation;
use hlslc_spec::semantic::{RENDER_TARGETS, SignaturePoint as Point};
use hlslc_spec::vulkan::{Environment, Extension, VulkanOptions};
use hlslc_spec::{Orientation, SignaturePacking};
use hlslc_spirv_module::{Id, Module};
use smallvec::SmallVec;
use spirv::{BuiltIn, Decoration, StorageClass};

use super::flatten::Item;
use super::locations::{self, Request};
use super::meaning::Meaning;
use super::{Adjustment, BuiltIns, Field, Home};
use crate::inline::Annotations;
use crate::lowerer::Vulkan;
use crate::stage::{TRIANGLE_VERTICES, rows_and_width};
use crate::types::{Rule, numeric_type, scalar_type, vector_type};
use crate::written::{self, Mention};

struct Declarer<'a, 'm> {
    source: &'a hl::Module,
    options: &'a VulkanOptions,
    function: Id,
    spirv: &'m mut Module,
    built_ins: &'m mut BuiltIns,
    annotations: &'m mut Annotations,
    items: &'a [Item<'a>],
    /// By item.
    meanings: &'a [Meaning],
    /// For inputs, then for outputs.
    requests: [Vec<Request<'a>>; 2],
    /// Whether `nointerpolation` inputs have the values of all three vertices.
    keeps_vertices: bool,
}

/// A field for each of `items`, or none after an error.
pub(super) fn declare(
    source: &hl::Module,
    items: &[Item<'_>],
    target: &mut Vulkan<'_>,
    diagnostics: &mut Diagnostics,
) -> Vec<Field> {
    let &mut Vulkan { options, function, ref mut spirv, ref mut built_ins, ref mut types, .. } = target;
    let mut meanings = Vec::with_capacity(items.len());
    for (position, item) in items.iter().enumerate() {
        let meaning = item.meaning(source.options.profile, source.program.text(item.variable.name));
        match meaning.and_then(|meaning| check(item, meaning, &items[..position], options, spirv)) {
            Ok(meaning) => meanings.push(meaning),
            Err(error) => _ = diagnostics.report(error),
        }
    }
    if meanings.len() != items.len() {
        return Vec::new();
    }
    let keeps_vertices = items.iter().any(Item::is_uninterpolated_input) && reads_vertices(source);
    let (meanings, requests) = (&meanings[..], Default::default());
    let mut declarer = Declarer {
        source,
        options,
        function,
        spirv,
        built_ins,
        annotations: &mut types.annotations,
        items,
        meanings,
        requests,
        keeps_vertices,
    };
    let mut fields: Vec<Field> = Vec::with_capacity(items.len());
    for (position, item) in items.iter().enumerate() {
        fields.push(match item.twin(&items[..position]) {
            Some(twin) => Field { column: item.column, declared: item.numeric, ..fields[twin].clone() },
            None => declarer.field(position),
        });
    }
    for requests in declarer.requests {
        locations::assign(requests, options.sorts_locations, declarer.spirv, diagnostics);
    }
    fields
}

/// Holds `item` to those before it.
fn check(
    item: &Item<'_>,
    meaning: Meaning,
    earlier: &[Item<'_>],
    options: &VulkanOptions,
    spirv: &Module,
) -> Result<Meaning, Diagnostic> {
    let refuse = |code, message: String| Err(Diagnostic::error(code, item.variable.span, message));
    let text = || item.semantic.map_or_else(String::new, |semantic| semantic.text());
    let is_shaped_alike =
        |twin: usize| (&earlier[twin].lengths, earlier[twin].numeric.shape) == (&item.lengths, item.numeric.shape);
    // As in DXC, variables with locations clash only if their names do.
    let clashes = |other: &Item<'_>| {
        item.is_shared || meaning != Meaning::User || other.semantic.is_some_and(|semantic| semantic.text() == text())
    };
    match earlier.iter().position(|other| other.is_alike(item) && clashes(other)) {
        Some(twin) if item.is_shared && is_shaped_alike(twin) => {}
        None if !item.is_shared || item.point.is_input() => {}
        _ if item.is_shared => {
            return refuse(
                Code::PatchMismatch,
                format!("the hull shader's control points have no '{}' of this size", text()),
            );
        }
        _ => {
            return refuse(
                Code::SemanticOverlap,
                format!("the {} semantic '{}' is used more than once", item.direction(), text()),
            );
        }
    }
    match meaning {
        Meaning::BuiltIn(BuiltIn::CullPrimitiveEXT, _) if !options.allows(Extension::MeshShader) => {
            refuse(Code::InvalidSemantic, "SV_CullPrimitive needs SPV_EXT_mesh_shader, and so SPIR-V 1.4".to_owned())
        }
        Meaning::Target if item.semantic.is_some_and(|semantic| semantic.index >= RENDER_TARGETS) => {
            refuse(Code::SemanticIndex, format!("the index of SV_Target must be less than {RENDER_TARGETS}"))
        }
        Meaning::BuiltIn(built_in, _) => spirv.environment.forbidden_extension(built_in).map_or(Ok(meaning), |name| {
            refuse(
                Code::Unsupported,
                format!("this {} needs {name}, which -fspv-extension does not allow", item.direction()),
            )
        }),
        _ => Ok(meaning),
    }
}

/// Whether [written code](written) calls `GetAttributeAtVertex`.
fn reads_vertices(hl::Module { program, interface, .. }: &hl::Module) -> bool {
    let mut is_found = false;
    written::visit(program, interface.roots(), &mut |mention| {
        let (Mention::Expr(id) | Mention::Copied(id)) = mention;
        is_found |=
            matches!(program.code[id].kind, ExprKind::Intrinsic { intrinsic: Intrinsic::GetAttributeAtVertex, .. });
    });
    is_found
}

impl Item<'_> {
    fn is_alike(&self, other: &Item<'_>) -> bool {
        let has_same_semantic = || self.semantic.zip(other.semantic).is_some_and(|(own, other)| own.is_like(other));
        self.point == other.point
            && self.attributes.builtin == other.attributes.builtin
            && (self.attributes.builtin.is_some() || has_same_semantic())
    }

    /// The item of the hull shader that this one of its patch constant function stands for.
    fn twin(&self, earlier: &[Item<'_>]) -> Option<usize> {
        earlier.iter().position(|other| self.is_shared && other.is_alike(self))
    }

    fn is_uninterpolated_input(&self) -> bool {
        self.point == Point::PixelIn && self.interpolation == Interpolation::Constant
    }

    /// Whether `vk::ext_decorate` gives it `decoration`.
    pub fn is_decorated(&self, decoration: Decoration) -> bool {
        self.attributes.decoration(decoration as u32).is_some()
    }

    fn class(&self) -> StorageClass {
        if self.point.is_input() { StorageClass::Input } else { StorageClass::Output }
    }
}

impl<'a> Declarer<'a, '_> {
    fn field(&mut self, position: usize) -> Field {
        let (item, meaning) = (&self.items[position], self.meanings[position]);
        let is_user = matches!(meaning, Meaning::User | Meaning::Target);
        let keeps_vertices = is_user && self.keeps_vertices && item.is_uninterpolated_input();
        let vertices = item.vertices.or(keeps_vertices.then_some(TRIANGLE_VERTICES));
        let (scalar, home) = match meaning {
            Meaning::User | Meaning::Target => self.user_variables(item, vertices, meaning == Meaning::Target),
            Meaning::BuiltIn(BuiltIn::HelperInvocation, _) if !self.has_volatile_inputs() => {
                (Scalar::Bool, Home::HelperLane)
            }
            Meaning::BuiltIn(built_in, ty) => {
                let Numeric { scalar, shape } = self.source.program.types.numeric(ty).expect("a built-in is numeric");
                // Vulkan takes either sign, and reflection shows the one that is declared.
                let scalar = if (scalar, item.numeric.scalar) == (Scalar::Uint32, Scalar::Int32) {
                    Scalar::Int32
                } else {
                    scalar
                };
                let ty = vector_type(self.spirv, scalar, shape.count(), Rule::Plain);
                (scalar, Home::Whole { variable: self.built_in(item, built_in, scalar, ty), width: shape.count() })
            }
            Meaning::BuiltInArray(built_in, scalar, length) => {
                (scalar, self.scalars(item, built_in, scalar, 0, length))
            }
            Meaning::Distances(built_in) => {
                let (offset, length) = self.place_distances(position);
                (Scalar::Float32, self.scalars(item, built_in, Scalar::Float32, offset, length))
            }
            Meaning::Absent => (item.numeric.scalar, Home::Absent),
        };
        Field {
            column: item.column,
            depth: item.lengths.len() + usize::from(vertices.is_some()),
            is_arrayed: vertices.is_some(),
            declared: item.numeric,
            scalar,
            home,
            adjustment: self.adjustment(item, meaning),
            is_output: !item.point.is_input(),
        }
    }

    fn has_volatile_inputs(&self) -> bool {
        self.options.environment >= Environment::Vulkan1_3 && !self.options.vulkan_memory_model
    }

    fn adjustment(&mut self, item: &Item<'_>, meaning: Meaning) -> Adjustment {
        let is_rasterized =
            matches!(item.point, Point::VertexOut | Point::DomainOut | Point::GeometryOut | Point::MeshOut);
        let base = match meaning {
            Meaning::BuiltIn(BuiltIn::Position, _) if self.options.inverts_y && is_rasterized => {
                return Adjustment::NegatedY;
            }
            Meaning::BuiltIn(BuiltIn::FragCoord, _) if self.options.uses_dx_position_w => {
                return Adjustment::ReciprocalW;
            }
            Meaning::BuiltIn(BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR, _) => return Adjustment::SumOfOne,
            Meaning::BuiltIn(BuiltIn::VertexIndex, _) if self.options.supports_base_vertex => BuiltIn::BaseVertex,
            Meaning::BuiltIn(BuiltIn::InstanceIndex, _) if self.options.supports_base_instance => BuiltIn::BaseInstance,
            _ => return Adjustment::None,
        };
        let ty = self.spirv.int(u32::BITS, item.numeric.scalar == Scalar::Int32);
        let (variable, _) = self.built_ins.variable(self.spirv, base, StorageClass::Input, ty);
        self.keep(item, variable);
        Adjustment::Based(base)
    }

    /// Where the distances of the item at `position` begin, and how many there are. They lie in the order of their indices.
    fn place_distances(&self, position: usize) -> (u32, u32) {
        let (item, meaning) = (&self.items[position], self.meanings[position]);
        let index = |item: &Item<'_>| item.semantic.map(|semantic| semantic.index);
        let (mut offset, mut length) = (0, 0);
        for (position, other) in self.items.iter().enumerate() {
            if (self.meanings[position], other.point) == (meaning, item.point)
                && other.twin(&self.items[..position]).is_none()
            {
                length += other.scalar_count();
                offset += if index(other) < index(item) { other.scalar_count() } else { 0 };
            }
        }
        (offset, length)
    }

    fn scalars(&mut self, item: &Item<'_>, built_in: BuiltIn, scalar: Scalar, offset: u32, length: u32) -> Home {
        let element = scalar_type(self.spirv, scalar);
        let ty = self.spirv.array(element, length, None);
        Home::Scalars { variable: self.built_in(item, built_in, scalar, ty), offset }
    }

    fn arrayed(&mut self, ty: Id, lengths: impl DoubleEndedIterator<Item = u32>) -> Id {
        lengths.rev().fold(ty, |element, length| self.spirv.array(element, length, None))
    }

    fn built_in(&mut self, item: &Item<'_>, built_in: BuiltIn, scalar: Scalar, ty: Id) -> Id {
        let ty = self.arrayed(ty, item.vertices.into_iter());
        let (variable, is_new) = self.built_ins.variable(self.spirv, built_in, item.class(), ty);
        if !is_new {
            return variable;
        }
        let is_distance = matches!(built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance);
        self.describe(item, variable, || {
            item.semantic.map(|it| if is_distance { it.name.to_owned() } else { it.text() })
        });
        let decoration = match built_in {
            BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner => Some(Decoration::Patch),
            BuiltIn::HelperInvocation => Some(Decoration::Volatile),
            _ if item.point != Point::PixelIn || is_distance => None,
            _ if scalar.is_float() => sampling(item.interpolation),
            _ => Some(Decoration::Flat),
        };
        decoration.into_iter().for_each(|decoration| self.spirv.decorate(variable, decoration, &[]));
        variable
    }

    fn user_variables(&mut self, item: &'a Item<'a>, vertices: Option<u32>, is_target: bool) -> (Scalar, Home) {
        let scalar = if item.numeric.scalar == Scalar::Bool { Scalar::Uint32 } else { item.numeric.scalar };
        let (rows, width) = rows_and_width(item.numeric);
        let rows = rows * item.lengths.iter().product::<u32>();
        let has_location = !item.is_decorated(Decoration::Location) && !item.is_decorated(Decoration::BuiltIn);
        let is_packed = self.source.options.signature_packing == SignaturePacking::Optimized
            && has_location
            && item.attributes.location.is_none()
            && !matches!(item.point, Point::VertexIn | Point::PixelOut);
        let ty = if is_packed {
            vector_type(self.spirv, scalar, width, Rule::Plain)
        } else {
            let ty = numeric_type(self.spirv, item.numeric, Orientation::default(), Rule::Interface);
            self.arrayed(ty, item.lengths.iter().copied())
        };
        let ty = self.arrayed(ty, vertices.into_iter());
        let semantic = item.semantic.map_or_else(String::new, |semantic| semantic.text());
        let count = if is_packed { rows } else { 1 };
        let keeps_vertices = vertices != item.vertices;
        let variables: SmallVec<[Id; 4]> =
            (0..count).map(|_| self.user_variable(item, ty, &semantic, keeps_vertices)).collect();
        let home = match is_packed {
            true => Home::Rows { variables: variables.clone(), width },
            false => Home::Whole { variable: variables[0], width },
        };
        if has_location {
            let width = width * scalar.buffer_bytes().div_ceil(4);
            let request = Request { item, semantic, variables, rows, width, is_target, is_packed };
            self.requests[usize::from(!item.point.is_input())].push(request);
        }
        (scalar, home)
    }

    fn user_variable(&mut self, item: &Item<'_>, ty: Id, semantic: &str, keeps_vertices: bool) -> Id {
        use Interpolation::*;
        let (variable, scalar) = (self.spirv.variable(item.class(), ty), item.numeric.scalar);
        self.spirv.name(variable, &[if item.point.is_input() { "in.var." } else { "out.var." }, semantic].concat());
        self.describe(item, variable, || Some(semantic.to_owned()));
        let mode = match item.interpolation {
            _ if !matches!(item.point, Point::PixelIn | Point::VertexOut) => Undefined,
            _ if !scalar.is_float() || scalar == Scalar::Float64 => Constant,
            // Where it means nothing, DXC does not take this from an enclosing struct.
            _ if keeps_vertices => item.variable.modifiers.interpolation(),
            written => written,
        };
        let is_screen_space =
            matches!(mode, LinearNoperspective | LinearNoperspectiveCentroid | LinearNoperspectiveSample);
        let decorations = [
            (mode == Constant).then_some(Decoration::Flat),
            is_screen_space.then_some(Decoration::NoPerspective),
            sampling(mode),
            keeps_vertices.then_some(Decoration::PerVertexKHR),
            matches!(item.point, Point::PatchConstantOut | Point::DomainIn).then_some(Decoration::Patch),
            item.variable.modifiers.contains(hl::Modifiers::RELAXED).then_some(Decoration::RelaxedPrecision),
        ];
        decorations.into_iter().flatten().for_each(|decoration| self.spirv.decorate(variable, decoration, &[]));
        variable
    }

    /// Does what is alike for built-ins and for other variables.
    fn describe(&mut self, item: &Item<'_>, variable: Id, semantic: impl FnOnce() -> Option<String>) {
        if let Some(semantic) = self.options.reflects.then(semantic).flatten() {
            self.spirv.decorate_with_string(variable, None, Decoration::UserSemantic, &semantic);
        }
        if item.point == Point::MeshPrimitiveOut {
            self.spirv.decorate(variable, Decoration::PerPrimitiveEXT, &[]);
        }
        self.annotations.add(variable, None, item.attributes);
        self.keep(item, variable);
    }

    /// An output stays even if nothing writes it, as the next stage may declare it.
    fn keep(&mut self, item: &Item<'_>, variable: Id) {
        if !item.point.is_input() || self.options.preserves_interface {
            self.spirv.keep_in_interface(self.function, variable);
        }
    }
}

/// Where in the pixel a value is taken, unless at its centre.
fn sampling(mode: Interpolation) -> Option<Decoration> {
    match mode {
        Interpolation::LinearCentroid | Interpolation::LinearNoperspectiveCentroid => Some(Decoration::Centroid),
        _ => mode.is_per_sample().then_some(Decoration::Sample),
    }
}
