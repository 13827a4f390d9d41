//! Types, laid out without padding: a debugger finds a part by its indices.

use hlslc_hl::{Numeric, Scalar, ScalarClass, Shape, StructId, Type, TypeId};
use hlslc_spirv_module::{Id, Module};
use smallvec::SmallVec;
use spirv::NonsemanticShaderDebuginfo100Op as Node;

use super::{Describer, Field};

pub(super) const PUBLIC: u32 = 3;
const TAG_CLASS: u32 = 0;
const TAG_STRUCTURE: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Described {
    pub node: Id,
    bits: u32,
}

/// One scalar of a variable.
pub(super) struct Leaf {
    pub scalar: Scalar,
    pub indices: SmallVec<[u32; 4]>,
    /// Its counterpart in the first element of every array around it.
    pub column: u32,
}

fn encoding(class: ScalarClass) -> u32 {
    match class {
        ScalarClass::Bool => 2,
        ScalarClass::Float => 3,
        ScalarClass::Signed => 4,
        ScalarClass::Unsigned => 6,
    }
}

impl Describer<'_> {
    pub(super) fn described(&mut self, spirv: &mut Module, ty: TypeId) -> Described {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let types = &self.program.types;
        let described = match (types.numeric(ty), types.get(ty)) {
            (Some(numeric), _) => self.numeric(spirv, numeric),
            (_, Type::Array { element, length }) => {
                let element = self.described(spirv, element);
                self.repeated(spirv, Node::DebugTypeArray, element, length.unwrap_or(1).max(1))
            }
            (_, Type::Struct(id)) => self.structure(spirv, id),
            (_, Type::Object(object)) => self.opaque(spirv, object.kind.name()),
            _ => self.opaque(spirv, "string"),
        };
        *self.types.entry(ty).or_insert(described)
    }

    fn numeric(&self, spirv: &mut Module, Numeric { scalar, shape }: Numeric) -> Described {
        let bits = scalar.buffer_bytes() * u8::BITS;
        let fields = [
            Field::Text(scalar.name()),
            Field::Constant(bits),
            Field::Number(encoding(scalar.class())),
            Field::Number(0),
        ];
        let node = self.node(spirv, Node::DebugTypeBasic, &fields[..if self.wanted.non_semantic { 4 } else { 3 }]);
        let element = Described { node, bits };
        match shape {
            Shape::Scalar => element,
            Shape::Vector(len) if shape.is_long_vector() => {
                self.repeated(spirv, Node::DebugTypeArray, element, len.into())
            }
            Shape::Vector(len) => self.repeated(spirv, Node::DebugTypeVector, element, len.into()),
            Shape::Matrix { rows, columns } => {
                let row = self.repeated(spirv, Node::DebugTypeVector, element, columns.into());
                let is_matrix = self.wanted.non_semantic && rows > 1 && columns > 1;
                self.repeated(
                    spirv,
                    if is_matrix { Node::DebugTypeMatrix } else { Node::DebugTypeArray },
                    row,
                    rows.into(),
                )
            }
        }
    }

    fn repeated(&self, spirv: &mut Module, kind: Node, element: Described, count: u32) -> Described {
        let mut fields = vec![Field::Id(element.node), Field::Number(count)];
        match kind {
            Node::DebugTypeArray => fields[1] = Field::Constant(count),
            // As in the code, a row of HLSL is a column of SPIR-V.
            Node::DebugTypeMatrix => fields.push(Field::Id(spirv.constant_bool(true))),
            _ => {}
        }
        Described { node: self.node(spirv, kind, &fields), bits: element.bits.saturating_mul(count) }
    }

    /// A type that is not seen into has a name that starts with `@`, and no size.
    fn opaque(&self, spirv: &mut Module, name: &str) -> Described {
        let ([file, line, column], size) = (self.site_fields(0), Field::Id(self.none(spirv)));
        let (marked, tag) = (format!("@{name}"), Field::Number(TAG_CLASS));
        let fields = [
            Field::Text(&marked),
            tag,
            file,
            line,
            column,
            self.unit(),
            Field::Text(name),
            size,
            Field::Number(PUBLIC),
        ];
        Described { node: self.node(spirv, Node::DebugTypeComposite, &fields), bits: 0 }
    }

    fn structure(&mut self, spirv: &mut Module, id: StructId) -> Described {
        let (program, node) = (self.program, spirv.new_id());
        let (declared, mut bits, mut members) = (&program.types[id], 0u32, Vec::new());
        for field in &declared.fields {
            let (variable, ty) = (&field.variable, self.described(spirv, field.variable.ty));
            let name = match (program.types.get(variable.ty), field.bit_fields.first()) {
                (Type::Struct(base), _) if field.is_base => program.types[base].name,
                (_, Some(first)) => first.name,
                _ => variable.name,
            };
            let mut fields = vec![Field::Text(program.text(name)), Field::Id(ty.node)];
            fields.extend(self.site_fields(variable.span.start));
            fields.extend((!self.wanted.non_semantic).then_some(Field::Id(node)));
            fields.extend([Field::Constant(bits), Field::Constant(ty.bits), Field::Number(PUBLIC)]);
            members.push((spirv.new_id(), fields));
            bits = bits.saturating_add(ty.bits);
        }
        let mut name = String::new();
        program.spell_instance(
            &mut name,
            &program.qualified_name(declared.scope, declared.name),
            &declared.template_arguments,
        );
        let ([file, line, column], name) = (self.site_fields(declared.span.start), Field::Text(&name));
        let tag = Field::Number(TAG_STRUCTURE);
        let mut fields =
            vec![name, tag, file, line, column, self.unit(), name, Field::Constant(bits), Field::Number(PUBLIC)];
        fields.extend(members.iter().map(|member| Field::Id(member.0)));
        // Members that name their struct must follow it, and those that do not must come before it.
        let mut nodes: Vec<_> = members.into_iter().map(|(id, fields)| (id, Node::DebugTypeMember, fields)).collect();
        nodes.insert(if self.wanted.non_semantic { nodes.len() } else { 0 }, (node, Node::DebugTypeComposite, fields));
        nodes.iter().for_each(|(id, kind, fields)| self.define_node(spirv, *id, *kind, fields));
        Described { node, bits }
    }

    /// `None` if leaf `index` of a `ty` is no number.
    pub(super) fn leaf(&self, mut ty: TypeId, mut index: u32) -> Option<Leaf> {
        let (types, mut indices, mut column) = (&self.program.types, SmallVec::new(), 0);
        while index < types.leaf_count(ty) {
            match types.get(ty) {
                Type::Array { element, .. } => {
                    indices.push(index / types.leaf_count(element));
                    (ty, index) = (element, index % types.leaf_count(element));
                }
                Type::Struct(id) => {
                    let field = types[id].field_of_leaf(index);
                    let first = types[id].leaf_offset(field);
                    indices.push(field);
                    (ty, index, column) = (types[id].fields[field as usize].variable.ty, index - first, column + first);
                }
                _ => {
                    let Numeric { scalar, shape } = types.numeric(ty)?;
                    match shape {
                        Shape::Scalar => {}
                        Shape::Vector(_) => indices.push(index),
                        Shape::Matrix { columns, .. } => {
                            indices.extend([index / u32::from(columns), index % u32::from(columns)])
                        }
                    }
                    return Some(Leaf { scalar, indices, column: column + index });
                }
            }
        }
        None
    }
}
