//! Writes the tables of attributes and types.

use super::Writer;
use crate::bitcode::codes::{attribute, block, ty};
use crate::{AttributeSet, Attributes, Type, TypeId};

/// The sets of a list that are not empty, with their slots, in the order of those.
fn groups(attributes: &Attributes) -> impl Iterator<Item = (u64, &AttributeSet)> {
    let result_and_params = (attribute::RESULT_SLOT..).zip([&attributes.result].into_iter().chain(&attributes.params));
    result_and_params.chain([(attribute::FUNCTION_SLOT, &attributes.function)]).filter(|(_, set)| !set.is_empty())
}

impl Writer<'_> {
    /// Lists do not share groups: there are too few for it to pay.
    pub(super) fn write_attributes(&mut self) {
        let lists = &self.numbering.attribute_lists;
        if lists.is_empty() {
            return;
        }
        let open = self.stream.enter(block::ATTRIBUTE_GROUPS);
        for (number, (slot, set)) in (1..).zip(lists.iter().flat_map(|list| groups(list))) {
            self.stream.extend([number, slot]);
            self.push_attribute_set(set);
            self.stream.emit(attribute::GROUP);
        }
        self.stream.exit(open);

        let open = self.stream.enter(block::ATTRIBUTE_LISTS);
        let mut numbers = 1..;
        for list in lists {
            self.stream.extend(numbers.by_ref().take(groups(list).count()));
            self.stream.emit(attribute::LIST);
        }
        self.stream.exit(open);
    }

    fn push_attribute_set(&mut self, set: &AttributeSet) {
        for flag in set.flags() {
            self.stream.extend([attribute::FLAG, flag as u64]);
        }
        for (key, value) in [(attribute::ALIGN, set.align.into()), (attribute::DEREFERENCEABLE, set.dereferenceable)] {
            if value != 0 {
                self.stream.extend([attribute::INTEGER, key, value]);
            }
        }
        for (key, value) in set.strings() {
            self.stream.push(if value.is_empty() { attribute::KEY } else { attribute::KEY_AND_VALUE });
            for text in [Some(key), Some(value).filter(|value| !value.is_empty())].into_iter().flatten() {
                self.stream.push_bytes(text);
                self.stream.push(0u8);
            }
        }
    }

    pub(super) fn write_types(&mut self) {
        let open = self.stream.enter(block::TYPES);
        let name_abbreviation = self.stream.define_text(ty::STRUCT_NAME, false);
        self.stream.record(ty::COUNT, &[self.numbering.types.len() as u64]);
        for &id in &self.numbering.types {
            if let Some(name) = self.module.types.struct_name(id).filter(|name| !name.is_empty()) {
                self.stream.text(name_abbreviation, None, name.as_bytes());
            }
            let code = self.push_type_record(id);
            self.stream.emit(code);
        }
        self.stream.exit(open);
    }

    fn push_type_record(&mut self, id: TypeId) -> u64 {
        let number = |&ty: &TypeId| self.numbering.of_type(ty);
        let (code, head, tail): (u64, &[u64], &[TypeId]) = match self.module.types.get(id) {
            Type::Void => return ty::VOID,
            Type::Label => return ty::LABEL,
            Type::Metadata => return ty::METADATA,
            Type::Half => return ty::HALF,
            Type::Float => return ty::FLOAT,
            Type::Double => return ty::DOUBLE,
            Type::Int(bits) => (ty::INTEGER, &[bits.into()], &[]),
            Type::Pointer { pointee, address_space } => (ty::POINTER, &[number(&pointee), address_space.into()], &[]),
            Type::Array { element, len } => (ty::ARRAY, &[len, number(&element)], &[]),
            Type::Vector { element, len } => (ty::VECTOR, &[len.into(), number(&element)], &[]),
            Type::Struct { name: None, fields, packed } => (ty::LITERAL_STRUCT, &[packed.into()], fields),
            Type::Struct { fields, packed, .. } => (ty::NAMED_STRUCT, &[packed.into()], fields),
            Type::Opaque { .. } => (ty::OPAQUE, &[0], &[]),
            Type::Function { result, params, variadic } => (ty::FUNCTION, &[variadic.into(), number(&result)], params),
        };
        self.stream.extend(head.iter().copied().chain(tail.iter().map(number)));
        code
    }
}
