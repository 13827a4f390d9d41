//! The `dx.hl.*` functions: their groups, opcodes, names and declarations.
//!
//! DXC reads only the group from a name and takes the rest from the opcode, which is the first argument. What follows
//! the group is there to keep one declaration for each purpose, effect and function type.

use hlslc_llvm::{self as llvm, Attribute, Attributes, FunctionId, TypeId};
use hlslc_spec::Orientation;
use hlslc_spec::intrinsic::{Effect, Intrinsic};
use rustc_hash::FxHashMap;

fn suffix(effect: Effect) -> &'static str {
    match effect {
        Effect::Pure => "rn",
        Effect::Reads => "ro",
        Effect::Any => "",
        Effect::Barrier => "nd",
        Effect::Wave => "wave",
    }
}

fn attributes(effect: Effect) -> Attributes {
    let mut attributes = Attributes::of(&[Attribute::NoUnwind]);
    match effect {
        Effect::Pure => attributes.function.insert(Attribute::ReadNone),
        Effect::Reads => attributes.function.insert(Attribute::ReadOnly),
        Effect::Barrier => attributes.function.insert(Attribute::NoDuplicate),
        Effect::Wave => attributes.function.set_string("dx.wave-sensitive", "y"),
        Effect::Any => {}
    }
    attributes
}

/// One thing that a `dx.hl.*` call can do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    group: &'static str,
    /// What follows the group in the name.
    label: &'static str,
    effect: Effect,
    pub opcode: u32,
}

impl Operation {
    pub const CREATE_HANDLE: Self = Self::new("createhandle", "", 0, Effect::Pure);
    pub const ANNOTATE_HANDLE: Self = Self::new("annotatehandle", "", 14, Effect::Pure);
    pub const HANDLE_TO_RESOURCE: Self = Self::new("cast", "handleToRes", 8, Effect::Pure);
    pub const RESOURCE_SUBSCRIPT: Self = Self::new("subscript", "[].rn", 0, Effect::Pure);
    pub const DOUBLE_SUBSCRIPT: Self = Self::new("subscript", "[][].rn", 5, Effect::Pure);
    pub const CBUFFER_SUBSCRIPT: Self = Self::new("subscript", "cb.rn", 6, Effect::Pure);
    pub const CREATE_NODE_OUTPUT: Self = Self::new("createnodeoutputhandle", "", 11, Effect::Any);
    pub const INDEX_NODE_OUTPUT: Self = Self::new("indexnodehandle", "", 12, Effect::Any);
    pub const CREATE_NODE_INPUT: Self = Self::new("createnodeinputrecordhandle", "", 13, Effect::Any);
    pub const ANNOTATE_NODE_OUTPUT: Self = Self::new("annotatenodehandle", "", 15, Effect::Any);
    pub const ANNOTATE_NODE_RECORD: Self = Self::new("annotatenoderecordhandle", "", 16, Effect::Any);
    pub const HANDLE_TO_NODE_OUTPUT: Self = Self::new("cast", "", 9, Effect::Pure);
    pub const NODE_OUTPUT_TO_HANDLE: Self = Self::new("cast", "", 10, Effect::Pure);
    pub const HANDLE_TO_NODE_RECORD: Self = Self::new("cast", "", 11, Effect::Pure);
    pub const NODE_RECORD_TO_HANDLE: Self = Self::new("cast", "", 12, Effect::Pure);
    pub const COLUMNS_TO_ROWS: Self = Self::new("cast", "colMatToRowMat", 6, Effect::Pure);
    pub const ROWS_TO_COLUMNS: Self = Self::new("cast", "rowMatToColMat", 7, Effect::Pure);
    pub const MATRIX_INIT: Self = Self::new("init", "rn", 0, Effect::Pure);
    pub const MATRIX_SELECT: Self = Self::new("select", "", 0, Effect::Pure);
    pub const MATRIX_NEGATE: Self = Self::new("unop", "-", 6, Effect::Pure);
    pub const MATRIX_COMPLEMENT: Self = Self::new("unop", "~", 7, Effect::Pure);
    pub const MATRIX_LOGICAL_NOT: Self = Self::new("unop", "!", 8, Effect::Pure);

    const fn new(group: &'static str, label: &'static str, opcode: u32, effect: Effect) -> Self {
        Operation { group, label, effect, opcode }
    }

    pub fn intrinsic(opcode: u32, effect: Effect) -> Self {
        Self::new("op", suffix(effect), opcode, effect)
    }

    /// An intrinsic that has neither outputs nor an unsigned variant.
    pub fn plain(intrinsic: Intrinsic) -> Self {
        Self::intrinsic(intrinsic.opcode(false), intrinsic.effect())
    }

    pub fn matrix_binary(symbol: &'static str, opcode: u32) -> Self {
        Self::new("binop", symbol, opcode, Effect::Pure)
    }

    /// A conversion from or to a matrix. `bool` counts as unsigned.
    pub fn matrix_cast(from_unsigned: bool, to_unsigned: bool) -> Self {
        let (label, opcode) = match (from_unsigned, to_unsigned) {
            (false, false) => ("default", 0),
            (true, true) => ("unsignedUnsigned", 1),
            (true, false) => ("fromUnsigned", 2),
            (false, true) => ("toUnsigned", 3),
        };
        Self::new("cast", label, opcode, Effect::Pure)
    }
}

/// An operation on a matrix in memory: its group, its effect, and its label and opcode by columns and by rows.
pub(crate) struct Oriented(&'static str, Effect, [(&'static str, u32); 2]);

impl Oriented {
    pub const LOAD: Self = Self("matldst", Effect::Reads, [("colLoad", 0), ("rowLoad", 2)]);
    pub const STORE: Self = Self("matldst", Effect::Any, [("colStore", 1), ("rowStore", 3)]);
    /// `m[row]`, which takes the position of each element as an argument.
    pub const ROW: Self = Self("subscript", Effect::Pure, [("colMajor[].rn", 1), ("rowMajor[].rn", 2)]);
    /// `m._m00_m11`, which takes the positions as one constant vector.
    pub const ELEMENTS: Self = Self("subscript", Effect::Pure, [("colMajor_m.rn", 3), ("rowMajor_m.rn", 4)]);

    pub fn of(self, orientation: Orientation) -> Operation {
        let Oriented(group, effect, forms) = self;
        let (label, opcode) = forms[usize::from(orientation == Orientation::RowMajor)];
        Operation { group, label, effect, opcode }
    }
}

/// The functions that have been declared on demand.
#[derive(Default)]
pub(crate) struct Operations {
    declared: FxHashMap<(&'static str, &'static str, TypeId), FunctionId>,
    by_name: FxHashMap<String, FunctionId>,
}

impl Operations {
    /// The function of type `ty` that performs `operation`.
    pub fn function(&mut self, module: &mut llvm::Module, operation: Operation, ty: TypeId) -> FunctionId {
        let Operation { group, label, effect, .. } = operation;
        *self.declared.entry((group, label, ty)).or_insert_with(|| {
            let name = typed_name(module, format_args!("dx.hl.{group}.{label}."), ty);
            module.add_function(name, ty, attributes(effect))
        })
    }

    /// A function that only its name tells apart from the others.
    pub fn named(&mut self, module: &mut llvm::Module, name: String, ty: TypeId) -> FunctionId {
        *self
            .by_name
            .entry(name)
            .or_insert_with_key(|name| module.add_function(name.as_str(), ty, attributes(Effect::Any)))
    }
}

/// `prefix` followed by the text of `ty`.
pub(crate) fn typed_name(module: &llvm::Module, prefix: std::fmt::Arguments<'_>, ty: TypeId) -> String {
    let mut name = prefix.to_string();
    llvm::text::print_type(module, ty, &mut name);
    name
}
