//! Places behind SPIR-V pointers: `vk::BufferPointer`, raw addresses, and variables that the source declares for SPIR-V.

use hlslc_hl::vulkan::{BufferPointer, Subject};
use hlslc_hl::{
    ExprId, ExprKind, GlobalId, Modifiers, Object, Scalar, Storing, StructId, TemplateArgument, Type, TypeId,
};
use hlslc_source::{Code, Span};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;

use crate::{Checked, Checker, Qualified};

const ADDRESS: TypeId = TypeId::scalar(Scalar::Uint64);

impl Checker<'_> {
    /// Lists the struct as a pointer, if it is an instance of `vk::BufferPointer`.
    pub fn note_buffer_pointer(&mut self, id: StructId) {
        let record = &self.program.types[id];
        if let (
            Some("BufferPointer"),
            &[TemplateArgument::Type(pointee) | TemplateArgument::Const(pointee), TemplateArgument::Integer(alignment)],
        ) = (self.standard_name(record.name, record.span), &record.template_arguments[..])
        {
            self.program.vulkan.buffer_pointers.insert(id, BufferPointer { pointee, alignment: alignment as u32 });
        }
    }

    /// Instantiates the templates that only pointers refer to, whose layout is part of the interface all the same.
    pub fn complete_pointees(&mut self) {
        let mut done = 0;
        while let Some((_, &pointer)) = self.program.vulkan.buffer_pointers.get_index(done) {
            self.quietly(|checker| checker.require_complete(pointer.pointee, Span::NONE));
            done += 1;
        }
    }

    pub fn converts_to_address(&self, from: TypeId, to: TypeId) -> bool {
        to == ADDRESS && self.program.buffer_pointer(from).is_some()
    }

    /// The place that a global stands for, if that is a variable of SPIR-V's.
    #[inline]
    pub fn as_inline_variable(&mut self, id: GlobalId, span: Span) -> Option<ExprId> {
        self.program.vulkan.of(Subject::Global(id)).is_inline_variable().then(|| self.inline_variable(id, span))
    }

    pub(super) fn inline_variable(&mut self, id: GlobalId, span: Span) -> ExprId {
        let variable = self.program.globals[id].variable;
        let is_const = variable.modifiers.contains(Modifiers::CONST);
        let kind = if is_const { ObjectKind::ReadOnlyPointer } else { ObjectKind::Pointer };
        let object = Object { element: variable.ty, storing: variable.storing, ..Object::of(kind) };
        let index = self.integer(id.index() as i64, TypeId::UINT, span);
        self.dereference(Intrinsic::InlineVariable, index, object, span)
    }

    pub(super) fn at_address(&mut self, address: ExprId, of: BufferPointer, span: Span) -> Checked<ExprId> {
        let BufferPointer { pointee, alignment } = of;
        self.require_complete(pointee, span)?;
        if !self.is_storable(pointee) && self.program.inline_type(pointee).is_none() {
            let message = format!("'{}' cannot lie at an address: it must consist of numbers", self.type_name(pointee));
            return self.fail(Code::InvalidElementType, span, message);
        }
        if alignment != 0 && !alignment.is_power_of_two() {
            return self.fail(
                Code::TemplateArguments,
                span,
                format!("the alignment {alignment} is not a power of two"),
            );
        }
        let storing: Storing = self.storing(Qualified::plain(pointee));
        let object = Object { element: pointee, storing, count: alignment, ..Object::of(ObjectKind::Pointer) };
        Ok(self.dereference(Intrinsic::PointerFromAddress, address, object, span))
    }

    fn dereference(&mut self, intrinsic: Intrinsic, operand: ExprId, object: Object, span: Span) -> ExprId {
        let ty = self.program.types.intern(Type::Object(object));
        let resource = self.intrinsic_node(intrinsic, &[operand], ty, span);
        let coordinate = self.integer(0, TypeId::UINT, span);
        self.add(ExprKind::ResourceElement { resource, coordinate, level: None }, object.element, span)
    }

    /// `vk::static_pointer_cast`, which only goes to a base, or `vk::reinterpret_pointer_cast`.
    pub(super) fn cast_pointer(&mut self, pointer: ExprId, to: TypeId, is_static: bool, span: Span) -> Checked<ExprId> {
        if let (Some(old), Some(new)) = (self.program.buffer_pointer(self.ty(pointer)), self.program.buffer_pointer(to))
        {
            if old.alignment != 0 && new.alignment > old.alignment {
                return self.fail(Code::NoConversion, span, "a cast cannot make a pointer more aligned");
            }
            self.require_complete(old.pointee, span)?;
            let is_base = match (self.program.types.get(old.pointee), self.program.types.get(new.pointee)) {
                (Type::Struct(derived), Type::Struct(base)) => self.base_path(derived, base).is_some(),
                _ => old.pointee == new.pointee,
            };
            if is_static && !is_base {
                let (derived, base) = (self.type_name(old.pointee), self.type_name(new.pointee));
                return self.fail(Code::NoConversion, span, format!("'{base}' is not a base of '{derived}'"));
            }
        }
        Ok(self.add(ExprKind::Convert(pointer), to, span))
    }
}
