//! Three ways to state the layout of a node once, for both emitting and loading.

use super::reader::{Cursor, Load, Operand, Result};
use super::writer::{Emit, Operands, Writer};
use crate::Numbered;

/// Implements [`Emit`] and [`Load`] for structs whose node has these fields as its operands.
macro_rules! records {
    ($($ty:ident { $($field:ident),* })*) => {$(
        emit_as! { $ty: |record, writer| [$(record.$field.emit(writer)),*].emit(writer); }
        load_as! { $ty: |operand| {
            let mut record = operand.exactly([$(stringify!($field)),*].len())?;
            Ok($ty { $($field: record.next()?),* })
        }; }
    )*};
}
pub(super) use records;

/// A struct whose node is pairs of a tag and a field.
pub(super) trait Tagged: Default {
    fn emit_tags(&self, tags: &mut Operands, writer: &mut Writer<'_>);

    /// Answers whether it knows the tag.
    fn load_tag(&mut self, tag: u32, value: Operand<'_>) -> Result<bool>;

    fn emit_node(&self, writer: &mut Writer<'_>) -> Option<hlslc_llvm::MdId> {
        let mut tags = Operands::default();
        self.emit_tags(&mut tags, writer);
        tags.finish(writer)
    }

    fn load_node(operand: Operand<'_>) -> Result<Self> {
        let mut loaded = Self::default();
        operand.tags(|tag, value| loaded.load_tag(tag, value)).map(|()| loaded)
    }
}

/// Implements [`Tagged`]. A row has the tag, the field, any wrapper that encodes it, and any condition for emitting it.
macro_rules! tagged {
    ($ty:ty: |$it:ident, $writer:ident| $($tag:tt $field:ident $(as $wrapper:ident)? $(if $condition:expr)?;)*) => {
        impl Tagged for $ty {
            fn emit_tags(&self, tags: &mut Operands, $writer: &mut Writer<'_>) {
                let $it = self;
                $(tags.tag_if(true $(&& $condition)?, $writer, $tag, &$($wrapper)?(self.$field));)*
            }

            fn load_tag(&mut self, tag: u32, value: Operand<'_>) -> Result<bool> {
                match tag {
                    $($tag => $($wrapper)?(self.$field) = value.load()?,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }
    };
}
pub(super) use tagged;

/// The operands of a node on their way out or in. One function that passes each field to it does both.
pub(super) enum Flat<'a, 'b> {
    Emitting(&'a mut Operands, &'a mut Writer<'b>),
    Loading(&'a mut Cursor<'b>),
}

impl Flat<'_, '_> {
    pub fn field<T: Emit + Load>(&mut self, field: &mut T) -> Result<&mut Self> {
        match self {
            Flat::Emitting(record, writer) => record.push(writer, &*field),
            Flat::Loading(record) => *field = record.next()?,
        }
        Ok(self)
    }

    pub fn fields<'f, T: Emit + Load + 'f>(&mut self, all: impl IntoIterator<Item = &'f mut T>) -> Result<&mut Self> {
        all.into_iter().try_fold(self, Self::field)
    }

    /// An enum whose number is an `i8`.
    pub fn byte<T: Numbered + Emit + Load>(&mut self, field: &mut T) -> Result<&mut Self> {
        if let Flat::Loading(_) = self { self.field(field) } else { self.field(&mut (field.number() as u8)) }
    }
}
