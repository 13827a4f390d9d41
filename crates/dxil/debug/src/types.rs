//! Types, in the shapes that debuggers know from DXC: a vector or matrix is a class with a member for each component,
//! a name such as `float3` is a typedef, and an object is a class without members.

use hlslc_hl::layout::Extent;
use hlslc_hl::names::{is_class, numeric_template, object_arguments, scalar_name};
use hlslc_hl::outline::{Base, Spelling};
use hlslc_hl::{
    self as hl, EnumId, Modifiers, Number, Numeric, Scalar, ScalarClass, Shape, StructId, TemplateArgument, Type,
    TypeId,
};
use hlslc_llvm::{DebugKind, MdId, Sharing};

use crate::describer::{Describer, Site};
use crate::dwarf;
use crate::layout::scalar_extent;

/// Typedefs are found by name alone, so a chain of them may seem to have no end.
const MOST_TYPEDEFS: u32 = 16;

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// A field of a struct, or a component of a vector or matrix.
struct Member {
    name: MdId,
    ty: MdId,
    site: Site,
    extent: Extent,
    offset: u64,
    flags: u64,
}

impl Describer<'_> {
    /// The type of a declaration as it was written. `void` and `string` have none.
    pub fn declared_type(&mut self, variable: &hl::Variable) -> Option<MdId> {
        let spelling = self.code.outline.spelling(variable.name, variable.span);
        self.spelled_type(variable.ty, spelling, variable.modifiers.contains(Modifiers::CONST), MOST_TYPEDEFS)
    }

    /// A reference to `ty`, or the like.
    pub fn modified(&mut self, tag: u64, ty: MdId) -> MdId {
        self.node(DebugKind::DerivedType, &[("baseType", ty)], &[("tag", tag)])
    }

    /// As in C++, it is the elements of an array that are constant.
    fn spelled_type(&mut self, ty: TypeId, spelling: Spelling, is_const: bool, typedefs_left: u32) -> Option<MdId> {
        let (element, lengths) = self.without_dimensions(ty, spelling.dimensions);
        let alias = match spelling.base {
            Base::Named(name) if typedefs_left > 0 => self.code.outline.alias(name, self.origin.files),
            _ => None,
        };
        let node = match (alias, spelling.base, self.program.types.get(element)) {
            (Some((name, aliased)), ..) => {
                let aliased = self.spelled_type(element, aliased, false, typedefs_left - 1)?;
                self.typedef(self.program.text(name.symbol), name.span.start, aliased)
            }
            (_, Base::Numeric, Type::Numeric(numeric)) => self.short_named_type(element, numeric)?,
            _ => self.plain_type(element)?,
        };
        let node = if is_const { self.modified(dwarf::TAG_CONST, node) } else { node };
        let extent = self.layouts.extent(element);
        Some(self.array_type(node, extent, &lengths))
    }

    fn short_named_type(&mut self, ty: TypeId, numeric: Numeric) -> Option<MdId> {
        if let Some(&known) = self.known.short_names.get(&ty) {
            return Some(known);
        }
        let (name, plain) = (format!("{}{}", numeric.scalar.name(), numeric.shape), self.plain_type(ty)?);
        let node = if name == basic_name(numeric.scalar) { plain } else { self.typedef(&name, 0, plain) };
        Some(*self.known.short_names.entry(ty).or_insert(node))
    }

    /// The type under at most `count` array dimensions, and their lengths.
    fn without_dimensions(&self, mut ty: TypeId, count: usize) -> (TypeId, Vec<Option<u32>>) {
        let mut lengths = Vec::new();
        while let (Type::Array { element, length }, true) = (self.program.types.get(ty), lengths.len() < count) {
            lengths.push(length);
            ty = element;
        }
        (ty, lengths)
    }

    fn typedef(&mut self, name: &str, offset: u32, ty: MdId) -> MdId {
        let site = self.site(offset);
        let operands = [("name", self.text(name)), ("file", site.file), ("baseType", ty)];
        self.node(DebugKind::DerivedType, &operands, &[("tag", dwarf::TAG_TYPEDEF), ("line", site.line)])
    }

    /// `element` itself if there are no `lengths`.
    pub fn array_type(&mut self, element: MdId, extent: Extent, lengths: &[Option<u32>]) -> MdId {
        if lengths.is_empty() {
            return element;
        }
        let extent = lengths.iter().fold(extent, |extent, length| extent.repeated(length.unwrap_or(0).into()));
        let counts = lengths.iter().map(|length| length.map_or(dwarf::UNKNOWN_COUNT, u64::from));
        let ranges: Vec<_> =
            counts.map(|count| Some(self.node(DebugKind::Subrange, &[], &[("count", count)]))).collect();
        let operands = [("baseType", element), ("elements", self.llvm.metadata.node(&ranges))];
        let numbers = [("tag", dwarf::TAG_ARRAY), ("size", extent.size), ("align", extent.align)];
        self.node(DebugKind::CompositeType, &operands, &numbers)
    }

    /// A type without typedefs.
    pub fn plain_type(&mut self, ty: TypeId) -> Option<MdId> {
        if let Some(&known) = self.known.types.get(&ty) {
            return Some(known);
        }
        let node = match self.program.types.get(ty) {
            Type::Void | Type::String => return None,
            Type::Numeric(numeric) => self.numeric_type(numeric),
            Type::Enum(id) => self.enum_type(id),
            Type::Struct(id) => self.struct_type(id),
            Type::Array { .. } => {
                self.spelled_type(ty, Spelling { dimensions: usize::MAX, base: Base::Other }, false, 0)?
            }
            Type::Object(object) => {
                let tag = if is_class(object.kind) { dwarf::TAG_CLASS } else { dwarf::TAG_STRUCTURE };
                let (extent, arguments) = (self.layouts.extent(ty), object_arguments(object));
                let node = self.composite(tag, (object.kind.name(), &arguments), 0, extent);
                self.finish_composite(node, &[], &arguments, &["element"])
            }
        };
        Some(*self.known.types.entry(ty).or_insert(node))
    }

    fn basic_type(&mut self, scalar: Scalar) -> MdId {
        let encoding = match scalar.class() {
            ScalarClass::Bool => dwarf::ENCODING_BOOLEAN,
            ScalarClass::Signed => dwarf::ENCODING_SIGNED,
            ScalarClass::Unsigned => dwarf::ENCODING_UNSIGNED,
            ScalarClass::Float => dwarf::ENCODING_FLOAT,
        };
        let (name, Extent { size, align }) = (self.text(basic_name(scalar)), scalar_extent(scalar));
        let numbers = [("tag", dwarf::TAG_BASE_TYPE), ("size", size), ("align", align), ("encoding", encoding)];
        self.node(DebugKind::BasicType, &[("name", name)], &numbers)
    }

    fn numeric_type(&mut self, numeric: Numeric) -> MdId {
        let Some((template, arguments)) = numeric_template(numeric) else { return self.basic_type(numeric.scalar) };
        let (extent, count) = (scalar_extent(numeric.scalar), numeric.shape.count());
        let node = self.composite(dwarf::TAG_CLASS, (template, &arguments), 0, extent.repeated(count.into()));
        let (ty, site) = (self.basic_type(numeric.scalar), self.site(0));
        let component = |index: u32| {
            let (name, offset) = (self.text(&component_name(numeric.shape, index)), extent.align * u64::from(index));
            Some(self.member(node, Member { name, ty, site, extent, offset, flags: dwarf::FLAG_PUBLIC }))
        };
        let members: Vec<_> = (0..count).map(component).collect();
        let names: &[_] = match numeric.shape {
            Shape::Matrix { .. } => &["element", "row_count", "col_count"],
            _ => &["element", "element_count"],
        };
        self.finish_composite(node, &members, &arguments, names)
    }

    fn enum_type(&mut self, id: EnumId) -> MdId {
        let declared = &self.program.types.enums[id];
        let (name, scalar) = (self.program.text(declared.name), declared.underlying);
        let scope = self.scope(declared.scope);
        let node = self.composite(dwarf::TAG_ENUMERATION, (name, &[]), declared.span.start, scalar_extent(scalar));
        for (field, operand) in scope.into_iter().chain([("baseType", self.basic_type(scalar))]) {
            self.llvm.metadata.set_debug_operand(node, field, operand);
        }
        let enumerator = |&(name, bits)| {
            let (name, value) = (self.name(name), dwarf::rotate_sign(Number { scalar, bits }.to_i128() as i64));
            Some(self.node(DebugKind::Enumerator, name.as_slice(), &[("value", value)]))
        };
        let enumerators: Vec<_> = declared.enumerators.iter().map(enumerator).collect();
        self.members.enums.push(Some(node));
        self.finish_composite(node, &enumerators, &[], &[])
    }

    pub fn struct_type(&mut self, id: StructId) -> MdId {
        if let Some(&known) = self.known.structs.get(&id) {
            return known;
        }
        let record = &self.program.types[id];
        let tag = if record.is_class { dwarf::TAG_CLASS } else { dwarf::TAG_STRUCTURE };
        let (name, extent) = (self.program.text(record.name), self.layouts.struct_extent(id));
        let node = self.composite(tag, (name, &record.template_arguments), record.span.start, extent);
        self.known.structs.insert(id, node);
        if let Some((field, scope)) = self.scope(record.scope) {
            self.llvm.metadata.set_debug_operand(node, field, scope);
        }
        let mut members = Vec::new();
        for (index, field) in (0..).zip(&record.fields) {
            let offset = self.layouts.field_offset(id, index);
            self.add_field(node, field, offset, &mut members);
        }
        self.finish_composite(node, &members, &record.template_arguments, &[])
    }

    fn add_field(&mut self, owner: MdId, field: &hl::Field, offset: u64, members: &mut Vec<Option<MdId>>) {
        let variable = &field.variable;
        let (site, extent) = (self.site(variable.span.start), self.layouts.extent(variable.ty));
        if field.is_base {
            // An empty base would hide the member that shares its offset.
            let Some(base) = self.plain_type(variable.ty).filter(|_| extent.size != 0) else { return };
            let numbers = [("tag", dwarf::TAG_INHERITANCE), ("offset", offset)];
            members.push(Some(self.node(DebugKind::DerivedType, &[("scope", owner), ("baseType", base)], &numbers)));
        } else if field.bit_fields.is_empty() {
            let (Some((_, name)), Some(ty)) = (self.name(variable.name), self.declared_type(variable)) else { return };
            members.push(Some(self.member(owner, Member { name, ty, site, extent, offset, flags: 0 })));
        }
        for &hl::BitField { name, ty, bits } in &field.bit_fields {
            let (Some((_, name)), Some(ty)) = (self.name(name), self.plain_type(ty)) else { continue };
            let (extent, offset) = (Extent { size: bits.width.into(), ..extent }, offset + u64::from(bits.offset));
            members.push(Some(self.member(owner, Member { name, ty, site, extent, offset, flags: 0 })));
        }
    }

    fn member(&mut self, owner: MdId, Member { name, ty, site, extent, offset, flags }: Member) -> MdId {
        let operands = [("name", name), ("scope", owner), ("file", site.file), ("baseType", ty)];
        let place = [("size", extent.size), ("align", extent.align), ("offset", offset)];
        let numbers = [[("tag", dwarf::TAG_MEMBER), ("line", site.line), ("flags", flags)], place];
        self.node(DebugKind::DerivedType, &operands, numbers.as_flattened())
    }

    /// A type to which its members can refer, before it has any.
    fn composite(
        &mut self,
        tag: u64,
        (name, arguments): (&str, &[TemplateArgument]),
        offset: u32,
        extent: Extent,
    ) -> MdId {
        let (site, mut spelled) = (self.site(offset), String::new());
        self.program.spell_instance(&mut spelled, name, arguments);
        let mut operands = vec![("file", site.file)];
        operands.extend((!spelled.is_empty()).then(|| ("name", self.text(&spelled))));
        let numbers = [("tag", tag), ("line", site.line), ("size", extent.size), ("align", extent.align)];
        self.llvm.metadata.new_debug_node(DebugKind::CompositeType, &operands, &numbers, Sharing::Unfinished)
    }

    fn finish_composite(
        &mut self,
        node: MdId,
        members: &[Option<MdId>],
        arguments: &[TemplateArgument],
        names: &[&str],
    ) -> MdId {
        let elements = ("elements", self.llvm.metadata.node(members));
        for (field, operand) in self.template_parameters(arguments, names).into_iter().chain([elements]) {
            self.llvm.metadata.set_debug_operand(node, field, operand);
        }
        node
    }

    /// The field for the arguments of an instance, if there are any. `names` are those of the first parameters. The
    /// others go by their position, as a debugger expects each to have a name.
    pub fn template_parameters(
        &mut self,
        arguments: &[TemplateArgument],
        names: &[&str],
    ) -> Option<(&'static str, MdId)> {
        let parameter = |(position, &argument): (usize, &TemplateArgument)| {
            let name = names.get(position).map_or_else(|| format!("T{position}"), |&name| name.to_owned());
            let mut operands = vec![("name", self.text(&name))];
            Some(match argument {
                TemplateArgument::Type(ty) | TemplateArgument::Const(ty) => {
                    operands.extend(self.plain_type(ty).map(|ty| ("type", ty)));
                    self.node(DebugKind::TemplateTypeParameter, &operands, &[])
                }
                TemplateArgument::Integer(value) => {
                    operands
                        .extend([("type", self.basic_type(Scalar::Int32)), ("value", self.llvm.md_i32(value as u32))]);
                    self.node(DebugKind::TemplateValueParameter, &operands, &[("tag", dwarf::TAG_TEMPLATE_VALUE)])
                }
            })
        };
        let parameters: Vec<_> = arguments.iter().enumerate().map(parameter).collect();
        (!parameters.is_empty()).then(|| ("templateParams", self.llvm.metadata.node(&parameters)))
    }
}

/// As in DXC, only the 32-bit `uint` goes by its name in C.
fn basic_name(scalar: Scalar) -> &'static str {
    if scalar == Scalar::Uint32 { scalar_name(scalar) } else { scalar.name() }
}

fn component_name(shape: Shape, index: u32) -> String {
    match shape {
        Shape::Matrix { columns, .. } => {
            format!("_{}{}", index / u32::from(columns) + 1, index % u32::from(columns) + 1)
        }
        _ if shape.count() as usize <= COMPONENTS.len() => COMPONENTS[index as usize].to_owned(),
        _ => format!("c{index}"),
    }
}
