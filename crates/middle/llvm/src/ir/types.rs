//! Interned types: two ids are equal exactly when the types are. Named structs are identified by their name.

use rustc_hash::FxHashSet;

use super::pool::{List, RowHash, RowIndex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(pub u32);

impl TypeId {
    pub const VOID: TypeId = TypeId(0);
    pub const I1: TypeId = TypeId(1);
    pub const I8: TypeId = TypeId(2);
    pub const I16: TypeId = TypeId(3);
    pub const I32: TypeId = TypeId(4);
    pub const I64: TypeId = TypeId(5);
    pub const HALF: TypeId = TypeId(6);
    pub const FLOAT: TypeId = TypeId(7);
    pub const DOUBLE: TypeId = TypeId(8);
    pub const LABEL: TypeId = TypeId(9);
    pub const METADATA: TypeId = TypeId(10);

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is `half`, `float` or `double`.
    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, TypeId::HALF | TypeId::FLOAT | TypeId::DOUBLE)
    }
}

/// The types behind the constants of [`TypeId`], in their order.
const FIXED: [Type<'static>; 11] = [
    Type::Void,
    Type::Int(1),
    Type::Int(8),
    Type::Int(16),
    Type::Int(32),
    Type::Int(64),
    Type::Half,
    Type::Float,
    Type::Double,
    Type::Label,
    Type::Metadata,
];

/// A view of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type<'a> {
    Void,
    Label,
    Metadata,
    Half,
    Float,
    Double,
    Int(u32),
    Pointer {
        pointee: TypeId,
        address_space: u32,
    },
    Array {
        element: TypeId,
        len: u64,
    },
    Vector {
        element: TypeId,
        len: u32,
    },
    /// A literal struct has no name.
    Struct {
        name: Option<&'a str>,
        fields: &'a [TypeId],
        packed: bool,
    },
    /// A named struct without a body.
    Opaque {
        name: &'a str,
    },
    Function {
        result: TypeId,
        params: &'a [TypeId],
        variadic: bool,
    },
}

#[derive(Clone, Copy, Debug)]
enum Row {
    Plain(Type<'static>),
    Struct { name: Option<List>, fields: List, packed: bool },
    Opaque { name: List },
    Function { result: TypeId, params: List, variadic: bool },
}

#[derive(Clone, Debug)]
pub struct Types {
    rows: Vec<Row>,
    lists: Vec<TypeId>,
    names: String,
    index: RowIndex,
}

impl Default for Types {
    fn default() -> Self {
        const TYPICAL_COUNT: usize = 56;
        let mut rows = Vec::with_capacity(TYPICAL_COUNT);
        rows.extend(FIXED.map(Row::Plain));
        Types {
            rows,
            lists: Vec::with_capacity(2 * TYPICAL_COUNT),
            names: String::with_capacity(8 * TYPICAL_COUNT),
            index: RowIndex::with_capacity(TYPICAL_COUNT),
        }
    }
}

impl Types {
    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn get(&self, ty: TypeId) -> Type<'_> {
        match self.rows[ty.index()] {
            Row::Plain(plain) => plain,
            Row::Struct { name, fields, packed } => Type::Struct {
                name: name.map(|name| &self.names[name.range()]),
                fields: &self.lists[fields.range()],
                packed,
            },
            Row::Opaque { name } => Type::Opaque { name: &self.names[name.range()] },
            Row::Function { result, params, variadic } => {
                Type::Function { result, params: &self.lists[params.range()], variadic }
            }
        }
    }

    pub fn int(&mut self, bits: u32) -> TypeId {
        match FIXED.iter().position(|&fixed| fixed == Type::Int(bits)) {
            Some(index) => TypeId(index as u32),
            None => self.plain(Type::Int(bits)),
        }
    }

    pub fn pointer(&mut self, pointee: TypeId, address_space: u32) -> TypeId {
        self.plain(Type::Pointer { pointee, address_space })
    }

    pub fn array(&mut self, element: TypeId, len: u64) -> TypeId {
        self.plain(Type::Array { element, len })
    }

    pub fn vector(&mut self, element: TypeId, len: u32) -> TypeId {
        self.plain(Type::Vector { element, len })
    }

    /// `scalar`, or a vector of it as long as `shape` if that is a vector.
    pub fn with_scalar(&mut self, shape: TypeId, scalar: TypeId) -> TypeId {
        self.vector_len(shape).map_or(scalar, |len| self.vector(scalar, len))
    }

    pub fn function(&mut self, result: TypeId, params: &[TypeId]) -> TypeId {
        self.function_with(result, params, false)
    }

    pub fn function_with(&mut self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        self.intern(Type::Function { result, params, variadic }, |lists| Row::Function {
            result,
            params: List::append(lists, params),
            variadic,
        })
    }

    pub fn literal_struct(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        self.intern(Type::Struct { name: None, fields, packed }, |lists| Row::Struct {
            name: None,
            fields: List::append(lists, fields),
            packed,
        })
    }

    /// The struct called `name`, made with `fields` if there is none yet.
    pub fn named_struct(&mut self, name: &str, fields: &[TypeId]) -> TypeId {
        self.find_struct(name).unwrap_or_else(|| self.new_struct(name, fields))
    }

    /// A new struct, whose name gets a numeric suffix if `name` is taken.
    pub fn new_struct(&mut self, name: &str, fields: &[TypeId]) -> TypeId {
        let ty = self.new_opaque(name);
        self.set_fields(ty, fields, false);
        ty
    }

    /// A new struct with no body yet, named as by [`Types::new_struct`].
    pub fn new_opaque(&mut self, name: &str) -> TypeId {
        let ty = TypeId(self.rows.len() as u32);
        self.rows.push(Row::Opaque { name: List::default() });
        self.rename_struct(ty, name);
        ty
    }

    /// Renames a named struct, adding a numeric suffix if `name` is taken. An empty name makes it a numbered one.
    pub fn rename_struct(&mut self, ty: TypeId, name: &str) {
        let start = self.names.len();
        self.names.push_str(name);
        while self.find_struct(&self.names[start..]).is_some_and(|other| other != ty) {
            self.names.push_str(&format!(".{}", ty.0));
        }
        if !name.is_empty() {
            self.index.insert(RowHash::of(&self.names[start..]), ty.0);
        }
        if let Row::Opaque { name } | Row::Struct { name: Some(name), .. } = &mut self.rows[ty.index()] {
            *name = List { start: start as u32, len: (self.names.len() - start) as u32 };
        }
    }

    /// Gives a named struct its body.
    pub fn set_fields(&mut self, ty: TypeId, fields: &[TypeId], packed: bool) {
        if let Row::Opaque { name } | Row::Struct { name: Some(name), .. } = self.rows[ty.index()] {
            let fields = List::append(&mut self.lists, fields);
            self.rows[ty.index()] = Row::Struct { name: Some(name), fields, packed };
        }
    }

    /// A type like `model`, which may be of another module, made of `parts` as [`Types::child`] lists them. `None` for
    /// a named struct, and for a type that is the same in every module.
    pub fn with_parts(&mut self, model: Type<'_>, parts: &[TypeId]) -> Option<TypeId> {
        Some(match model {
            Type::Struct { name: None, packed, .. } => self.literal_struct(parts, packed),
            Type::Int(bits) => self.int(bits),
            Type::Pointer { address_space, .. } => self.pointer(parts[0], address_space),
            Type::Array { len, .. } => self.array(parts[0], len),
            Type::Vector { len, .. } => self.vector(parts[0], len),
            Type::Function { variadic, .. } => self.function_with(parts[0], &parts[1..], variadic),
            _ => return None,
        })
    }

    pub fn find_struct(&self, name: &str) -> Option<TypeId> {
        self.index.find(RowHash::of(name), |row| self.struct_name(TypeId(row)) == Some(name)).map(TypeId)
    }

    fn plain(&mut self, ty: Type<'static>) -> TypeId {
        self.intern(ty, |_| Row::Plain(ty))
    }

    fn intern(&mut self, ty: Type<'_>, make_row: impl FnOnce(&mut Vec<TypeId>) -> Row) -> TypeId {
        let hash = RowHash::of(ty);
        TypeId(self.index.find(hash, |row| self.get(TypeId(row)) == ty).unwrap_or_else(|| {
            let row = self.rows.len() as u32;
            self.rows.push(make_row(&mut self.lists));
            self.index.insert(hash, row);
            row
        }))
    }
}

/// Questions about a type. Each answers `None` or an empty list for a type of another kind.
impl Types {
    pub fn struct_name(&self, ty: TypeId) -> Option<&str> {
        match self.rows[ty.index()] {
            Row::Struct { name: Some(name), .. } | Row::Opaque { name } => Some(&self.names[name.range()]),
            _ => None,
        }
    }

    /// Whether a variable can have this type.
    pub fn is_data(&self, ty: TypeId) -> bool {
        !matches!(self.get(ty), Type::Void | Type::Label | Type::Metadata | Type::Function { .. })
    }

    pub fn fields(&self, ty: TypeId) -> &[TypeId] {
        match self.rows[ty.index()] {
            Row::Struct { fields, .. } => &self.lists[fields.range()],
            _ => &[],
        }
    }

    /// The result and parameters of a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> Option<(TypeId, &[TypeId])> {
        match self.rows[ty.index()] {
            Row::Function { result, params, .. } => Some((result, &self.lists[params.range()])),
            _ => None,
        }
    }

    #[inline]
    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Int(bits)) => Some(bits),
            _ => None,
        }
    }

    /// The width of an integer or floating-point type.
    pub fn scalar_bits(&self, ty: TypeId) -> Option<u32> {
        match ty {
            TypeId::HALF => Some(16),
            TypeId::FLOAT => Some(32),
            TypeId::DOUBLE => Some(64),
            _ => self.int_bits(ty),
        }
    }

    #[inline]
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Pointer { pointee, .. }) => Some(pointee),
            _ => None,
        }
    }

    #[inline]
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Pointer { address_space, .. }) => Some(address_space),
            _ => None,
        }
    }

    #[inline]
    pub fn vector_len(&self, ty: TypeId) -> Option<u32> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Vector { len, .. }) => Some(len),
            _ => None,
        }
    }

    /// The element of a vector; any other type is returned as it is.
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        match self.rows[ty.index()] {
            Row::Plain(Type::Vector { element, .. }) => element,
            _ => ty,
        }
    }

    /// Field `index` of a struct, or the element of an array or vector whatever the index.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Array { element, .. } | Type::Vector { element, .. }) => Some(element),
            _ => self.fields(ty).get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// How many members a struct, array or vector has.
    pub fn member_count(&self, ty: TypeId) -> Option<u64> {
        match self.rows[ty.index()] {
            Row::Plain(Type::Array { len, .. }) => Some(len),
            Row::Plain(Type::Vector { len, .. }) => Some(len.into()),
            Row::Struct { fields, .. } => Some(fields.len.into()),
            _ => None,
        }
    }

    /// The length of each dimension of an array, outermost first.
    pub fn array_lengths(&self, ty: TypeId) -> impl Iterator<Item = u64> {
        let levels = std::iter::successors(Some(ty), |&level| self.member(level, 0));
        levels.map_while(|level| if let Type::Array { len, .. } = self.get(level) { Some(len) } else { None })
    }

    /// The type at `position` among those that `ty` is directly made of. A function's result comes first.
    pub fn child(&self, ty: TypeId, position: usize) -> Option<TypeId> {
        match self.rows[ty.index()] {
            Row::Plain(
                Type::Pointer { pointee: only, .. }
                | Type::Array { element: only, .. }
                | Type::Vector { element: only, .. },
            ) => (position == 0).then_some(only),
            Row::Struct { fields, .. } => self.lists[fields.range()].get(position).copied(),
            Row::Function { result, .. } if position == 0 => Some(result),
            Row::Function { params, .. } => self.lists[params.range()].get(position - 1).copied(),
            _ => None,
        }
    }

    /// Each [child](Self::child) of `ty`.
    pub fn children(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        (0..).map_while(move |position| self.child(ty, position))
    }

    /// `roots`, and all that they are made of at any depth.
    pub fn reached_from(&self, roots: impl IntoIterator<Item = TypeId>) -> FxHashSet<TypeId> {
        let (mut pending, mut reached) = (Vec::from_iter(roots), FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if reached.insert(ty) {
                pending.extend(self.children(ty));
            }
        }
        reached
    }
}
