//! Prints types, values and constants.

use super::Printer;
use super::literal::Text;
use crate::{Constant, ConstantId, Flags, Op, Type, TypeId, Value, ValueKind};

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: TypeId) {
        match ty {
            TypeId::I32 => self.put("i32"),
            TypeId::FLOAT => self.put("float"),
            _ => self.spell_once(ty.index(), |printer| printer.spell_type(ty)),
        }
    }

    #[inline(never)]
    fn spell_type(&mut self, ty: TypeId) {
        match self.module.types.get(ty) {
            Type::Void => self.put("void"),
            Type::Label => self.put("label"),
            Type::Metadata => self.put("metadata"),
            Type::Half => self.put("half"),
            Type::Float => self.put("float"),
            Type::Double => self.put("double"),
            Type::Int(bits) => self.out.push_number("i", bits),
            Type::Pointer { pointee, address_space } => {
                self.ty(pointee);
                if address_space != 0 {
                    self.out.push_number(" addrspace(", address_space);
                    self.put(")");
                }
                self.put("*");
            }
            Type::Array { element, len } => self.sequence_type(["[", "]"], len, element),
            Type::Vector { element, len } => self.sequence_type(["<", ">"], len.into(), element),
            Type::Struct { name: None, fields, packed } => {
                self.braced(fields, packed, |printer, &field| printer.ty(field));
            }
            Type::Struct { name: Some(""), .. } | Type::Opaque { name: "" } => {
                let number = self.numbering.numbered_structs.iter().position(|&known| known == ty);
                self.out.push_number("%", number.unwrap_or(0) as u64);
            }
            Type::Struct { name: Some(name), .. } | Type::Opaque { name } => self.out.push_name("%", name),
            Type::Function { result, params, variadic } => {
                self.ty(result);
                self.put(" (");
                self.list(params, |printer, &param| printer.ty(param));
                self.end_params(params, variadic);
            }
        }
    }

    pub(super) fn end_params(&mut self, params: &[TypeId], variadic: bool) {
        self.put_if(variadic, if params.is_empty() { "..." } else { ", ..." });
        self.put(")");
    }

    fn sequence_type(&mut self, [open, close]: [&str; 2], len: u64, element: TypeId) {
        self.out.push_number(open, len);
        self.put(" x ");
        self.ty(element);
        self.put(close);
    }

    /// Prints the fields of a struct type or constant.
    pub(super) fn braced<T>(&mut self, items: &[T], packed: bool, print: impl FnMut(&mut Self, &T)) {
        self.put(if packed { "<{" } else { "{" });
        self.put_if(!items.is_empty(), " ");
        self.list(items, print);
        self.put_if(!items.is_empty(), " ");
        self.put(if packed { "}>" } else { "}" });
    }

    pub(super) fn type_of(&self, value: Value) -> TypeId {
        match self.locals.body {
            Some(body) => self.module.type_of(body, value),
            None => self.module.type_of_constant(value),
        }
    }

    pub(super) fn typed(&mut self, value: Value) {
        self.ty(self.type_of(value));
        self.put(" ");
        self.value(value);
    }

    pub(super) fn typed_list(&mut self, values: &[Value]) {
        self.list(values, |printer, &value| printer.typed(value));
    }

    /// Prints the type that `pointer_ty` points to.
    pub(super) fn pointee(&mut self, pointer_ty: TypeId) {
        self.ty(self.module.types.pointee(pointer_ty).unwrap_or(TypeId::VOID));
    }

    pub(super) fn value(&mut self, value: Value) {
        let (module, functions) = (self.module, self.module.types.count());
        match value.kind() {
            ValueKind::Inst(_) | ValueKind::Argument(_) | ValueKind::Block(_) => self.local(value),
            ValueKind::Constant(id) => {
                self.spell_once(functions + module.functions.len() + id.index(), |printer| printer.constant(id));
            }
            ValueKind::Global(id) => self.symbol(value, &self.module[id].name),
            ValueKind::Function(id) => {
                self.spell_once(functions + id.index(), |printer| printer.symbol(value, &module[id].name));
            }
            ValueKind::Metadata(id) => self.metadata_operand(Some(id)),
        }
    }

    fn symbol(&mut self, value: Value, name: &str) {
        match self.numbering.unnamed.get(&value) {
            Some(&number) => self.out.push_number("@", number),
            None => self.out.push_name("@", name),
        }
    }

    #[inline(never)]
    fn constant(&mut self, id: ConstantId) {
        let (types, constants) = (&self.module.types, &self.module.constants);
        let ty = constants.type_of(id);
        match constants.get(id) {
            Constant::Undef => self.put("undef"),
            Constant::Null => self.put(if types.pointee(ty).is_some() { "null" } else { "zeroinitializer" }),
            Constant::Int(value) if ty == TypeId::I1 => self.put(if value == 0 { "false" } else { "true" }),
            Constant::Int(_) => self.out.push_signed(constants.as_signed(types, id.value()).unwrap_or(0)),
            Constant::Float(bits) => self.out.push_float(ty, bits),
            Constant::Aggregate(members) => self.aggregate(ty, members),
            Constant::Expression { op, flags, operands } => self.expression(op, flags, ty, operands),
        }
    }

    fn aggregate(&mut self, ty: TypeId, members: &[Value]) {
        let [open, close] = match self.module.types.get(ty) {
            Type::Struct { packed, .. } => {
                return self.braced(members, packed, |printer, &member| printer.typed(member));
            }
            Type::Array { element: TypeId::I8, .. } => {
                let bytes = members.iter().map(|&member| self.module.constants.as_int(member).map(|byte| byte as u8));
                match bytes.collect::<Option<Vec<u8>>>() {
                    Some(bytes) => return self.out.push_quoted("c", &bytes),
                    None => ["[", "]"],
                }
            }
            Type::Array { .. } => ["[", "]"],
            _ => ["<", ">"],
        };
        self.put(open);
        self.typed_list(members);
        self.put(close);
    }

    fn expression(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) {
        self.opcode(op, flags);
        self.put(" (");
        if op == Op::GetElementPtr {
            self.pointee(self.type_of(operands[0]));
            self.put(", ");
        }
        self.typed_list(operands);
        if let Op::Cast(_) = op {
            self.put(" to ");
            self.ty(ty);
        }
        self.put(")");
    }
}
