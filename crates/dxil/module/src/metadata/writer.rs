//! Rust values as metadata operands. A tuple or slice is a node, and `None` is null.

use hlslc_llvm::{self as llvm, FunctionId, MdId, TypeId, Value};
use hlslc_spec::{Profile, Version};
use smallvec::SmallVec;

use super::View;
use crate::Numbered;
use crate::module::validator_at_least;

pub(super) struct Writer<'a> {
    pub llvm: &'a mut llvm::Module,
    pub profile: Profile,
    pub validator: Version,
    pub view: View,
}

impl Writer<'_> {
    pub fn has_validator(&self, minor: u8) -> bool {
        validator_at_least(self.validator, minor)
    }

    /// Whether every validator that accepts this shader model is `1.minor` or later.
    pub fn all_validators_have(&self, minor: u8) -> bool {
        self.validator == crate::UNVALIDATED || self.profile.has_model(minor)
    }

    pub fn node(&mut self, items: impl IntoIterator<Item = impl Emit>) -> Option<MdId> {
        let mut operands = Operands::default();
        items.into_iter().for_each(|item| operands.push(self, item));
        operands.finish(self)
    }

    /// A node, or null in place of an empty one.
    pub fn node_or_null(&mut self, items: impl IntoIterator<Item = impl Emit>) -> Option<MdId> {
        let mut items = items.into_iter().peekable();
        items.peek()?;
        self.node(items)
    }

    /// Sets the named list to `items`, unless there are none.
    pub fn named(&mut self, list: super::List, items: impl IntoIterator<Item = impl Emit>) {
        let nodes: Vec<MdId> = items.into_iter().filter_map(|item| item.emit(self)).collect();
        if !nodes.is_empty() {
            self.llvm.metadata.set_named(list.name(), nodes);
        }
    }
}

/// The operands of a node whose length varies.
#[derive(Default)]
pub(super) struct Operands(SmallVec<[Option<MdId>; 16]>);

impl Operands {
    pub fn push(&mut self, writer: &mut Writer<'_>, item: impl Emit) {
        self.0.push(item.emit(writer));
    }

    pub fn extend(&mut self, writer: &mut Writer<'_>, items: &[&dyn Emit]) {
        self.0.extend(items.iter().map(|item| item.emit(writer)));
    }

    /// Appends a tag and its value.
    pub fn tag(&mut self, writer: &mut Writer<'_>, tag: u32, item: impl Emit) {
        self.push(writer, tag);
        self.push(writer, item);
    }

    pub fn tag_if(&mut self, condition: bool, writer: &mut Writer<'_>, tag: u32, item: impl Emit) {
        if condition {
            self.tag(writer, tag, item);
        }
    }

    pub fn finish(self, writer: &mut Writer<'_>) -> Option<MdId> {
        Some(writer.llvm.metadata.node(&self.0))
    }

    pub fn finish_or_null(self, writer: &mut Writer<'_>) -> Option<MdId> {
        if self.0.is_empty() { None } else { self.finish(writer) }
    }
}

pub(super) trait Emit {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId>;
}

/// Implements [`Emit`] with an expression of the value and the writer.
macro_rules! emit_as {
    ($($ty:ty: |$value:ident, $writer:ident| $body:expr;)*) => {$(
        impl Emit for $ty {
            fn emit(&self, $writer: &mut Writer<'_>) -> Option<MdId> {
                let $value = self;
                $body
            }
        }
    )*};
}

pub(super) use emit_as;

emit_as! {
    MdId: |id, _writer| Some(*id);
    Value: |value, writer| Some(writer.llvm.metadata.value(*value));
    FunctionId: |function, writer| function.value().emit(writer);
    TypeId: |ty, writer| writer.llvm.constants.undef(*ty).emit(writer);
    bool: |value, writer| Value::bool(*value).emit(writer);
    u8: |value, writer| writer.llvm.constants.i8(*value).emit(writer);
    u32: |value, writer| Some(writer.llvm.md_i32(*value));
    u64: |value, writer| writer.llvm.constants.i64(*value).emit(writer);
    f32: |value, writer| writer.llvm.constants.f32(*value).emit(writer);
    str: |text, writer| Some(writer.llvm.metadata.string(text));
    String: |text, writer| text.as_str().emit(writer);
    Version: |version, writer| (u32::from(version.major), u32::from(version.minor)).emit(writer);
}

impl<T: Emit + ?Sized> Emit for &T {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        T::emit(self, writer)
    }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        self.as_ref()?.emit(writer)
    }
}

impl<T: Emit> Emit for Vec<T> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        writer.node(self)
    }
}

impl<T: Emit, const N: usize> Emit for [T; N] {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        writer.node(self)
    }
}

macro_rules! emit_tuples {
    ($(($($ty:ident $position:tt),*))*) => {$(
        impl<$($ty: Emit),*> Emit for ($($ty,)*) {
            fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
                let operands = [$(self.$position.emit(writer)),*];
                Some(writer.llvm.metadata.node(&operands))
            }
        }
    )*};
}

emit_tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3, E 4) }

/// An enum's number as an `i8`.
pub(super) fn byte(value: impl Numbered) -> u8 {
    value.number() as u8
}

/// A constant array of integers, alone in a node.
pub(super) struct Array<'a, T>(pub TypeId, pub &'a [T]);

impl<T: Copy + Into<u64>> Emit for Array<'_, T> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let Array(element, values) = *self;
        let ty = writer.llvm.types.array(element, values.len() as u64);
        let members: Vec<Value> =
            values.iter().map(|&value| writer.llvm.constants.int(element, value.into())).collect();
        [writer.llvm.constants.aggregate(ty, &members)].emit(writer)
    }
}

pub(super) fn bytes(bytes: &[u8]) -> Array<'_, u8> {
    Array(TypeId::I8, bytes)
}
