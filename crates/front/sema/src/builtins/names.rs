//! Built-in constants, structs and type names.

use hlslc_hl::{ExprId, Field, Scalar, Scope, Struct, Type, TypeId, Variable};
use hlslc_source::Span;
use hlslc_spec::intrinsic::constants;
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast;

use super::availability::Feature;
use crate::{Checked, Checker, TemplateValue};

const FLOAT_2: TypeId = TypeId::vector(Scalar::Float32, 2);
const FLOAT_3: TypeId = TypeId::vector(Scalar::Float32, 3);

pub(crate) const HEAPS: [(&str, ObjectKind); 2] =
    [("ResourceDescriptorHeap", ObjectKind::HeapResource), ("SamplerDescriptorHeap", ObjectKind::HeapSampler)];
pub(super) const RAY_DESC: usize = 0;
pub(crate) const STRUCTS: [(&str, &[(&str, TypeId)]); 2] = [
    ("RayDesc", &[("Origin", FLOAT_3), ("TMin", TypeId::FLOAT), ("Direction", FLOAT_3), ("TMax", TypeId::FLOAT)]),
    ("BuiltInTriangleIntersectionAttributes", &[("barycentrics", FLOAT_2)]),
];

impl Checker<'_> {
    /// The type that `name` and its template arguments spell, if the name is built in.
    pub(crate) fn builtin_type(
        &mut self,
        name: ast::Name,
        arguments: Option<&[TemplateValue]>,
    ) -> Option<Checked<TypeId>> {
        let text = self.text(name.symbol);
        if let Some(kind) = ObjectKind::from_name(text).filter(|kind| !kind.is_subpass_input() || self.is_for_vulkan())
        {
            return Some(self.object_type(kind, arguments, name.span));
        }
        let ty = if constants::is_flag_type(text) {
            TypeId::UINT
        } else {
            self.builtin_struct(STRUCTS.iter().position(|&(known, _)| known == text)?, name.span)
        };
        Some(if arguments.is_some() { Err(self.not_a_template(ty, name.span)) } else { Ok(ty) })
    }

    pub(crate) fn builtin_value(&mut self, name: ast::Name) -> Option<ExprId> {
        let value = constants::value(self.text(name.symbol))?;
        if constants::is_for_micromaps(self.text(name.symbol)) {
            self.note_use(Feature::MicromapConstant(name.symbol), name.span);
        }
        Some(self.integer(value.into(), TypeId::UINT, name.span))
    }

    /// The type of `STRUCTS[index]`, which is declared at `span` if this is its first use.
    pub(super) fn builtin_struct(&mut self, index: usize, span: Span) -> TypeId {
        if let Some(ty) = self.declared.builtins.structs[index] {
            return ty;
        }
        let (name, members) = STRUCTS[index];
        let (names, types) = (&mut self.program.names, &mut self.program.types);
        let id = types.structs.push(Struct::new(names.intern(name), Scope::File, span));
        let fields = members.iter().map(|&(name, ty)| Field::new(Variable::new(names.intern(name), ty, span)));
        types.complete_struct(id, fields.collect());
        *self.declared.builtins.structs[index].insert(types.intern(Type::Struct(id)))
    }
}
