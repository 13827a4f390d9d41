//! Parses types, and the definitions of named structs.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::{ParseError, Parser, Result};
use crate::limits::{MAX_DEPTH, WIDEST_INTEGER};
use crate::{Type, TypeId};

const PLAIN_TYPES: [(&str, TypeId); 6] = [
    ("void", TypeId::VOID),
    ("half", TypeId::HALF),
    ("float", TypeId::FLOAT),
    ("double", TypeId::DOUBLE),
    ("label", TypeId::LABEL),
    ("metadata", TypeId::METADATA),
];

/// LLVM keeps an address space in 24 bits.
const ADDRESS_SPACES: u32 = 1 << 24;

impl<'a> Parser<'a> {
    pub(super) fn read_structs(&mut self, starts: &[Cursor<'a>]) -> Result<()> {
        let structs = self.read_starts(starts, |parser| {
            let name = parser.cursor.advance();
            let ty = parser.module.types.new_opaque(&name.name().text());
            name.define(&mut parser.names.structs, ty).map(|()| ty)
        })?;
        self.read_rests(structs.iter().copied(), Self::struct_body)?;
        // What was measured so far took some structs to be empty.
        self.type_depths.clear();
        starts.iter().zip(structs).try_for_each(|(start, (_, ty))| self.check_depth(start, ty))
    }

    fn struct_body(&mut self, ty: TypeId) -> Result<()> {
        self.cursor.expect("=")?;
        self.cursor.expect("type")?;
        if !self.cursor.eat("opaque") {
            let (fields, packed) = self.braced(Self::data_type)?;
            self.module.types.set_fields(ty, &fields, packed);
        }
        Ok(())
    }

    /// The fields of a struct type or constant, and whether it is packed.
    pub(super) fn braced<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<(Vec<T>, bool)> {
        let packed = self.cursor.eat("<");
        self.cursor.expect("{")?;
        let items = self.list("}", item)?;
        if packed {
            self.cursor.expect(">")?;
        }
        Ok((items, packed))
    }

    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let start = self.cursor;
        let mut ty = self.type_without_suffixes()?;
        loop {
            self.check_depth(&start, ty)?;
            ty = match self.cursor.token.text {
                "*" | "addrspace" => self.pointer_to(ty)?,
                "(" => self.function_returning(ty)?,
                _ => return Ok(ty),
            };
        }
    }

    /// A type that data can have.
    pub(super) fn data_type(&mut self) -> Result<TypeId> {
        let (start, ty) = (self.cursor, self.ty()?);
        self.require_data(&start, ty).map(|()| ty)
    }

    pub(super) fn require_data(&self, start: &Cursor<'_>, ty: TypeId) -> Result<()> {
        match self.module.types.is_data(ty) {
            true => Ok(()),
            false => Err(start.error(format!("no value has the type '{}'", self.type_text(ty)))),
        }
    }

    pub(super) fn param_type(&mut self) -> Result<TypeId> {
        if self.cursor.eat("metadata") { Ok(TypeId::METADATA) } else { self.data_type() }
    }

    /// The parameters after `(`, and whether they end in `...`.
    pub(super) fn params<T>(&mut self, mut param: impl FnMut(&mut Self) -> Result<T>) -> Result<(Vec<T>, bool)> {
        let mut params = Vec::new();
        while self.cursor.list_goes_on(params.is_empty(), ")")? {
            if self.cursor.eat("...") {
                return self.cursor.expect(")").map(|()| (params, true));
            }
            params.push(param(self)?);
        }
        Ok((params, false))
    }

    /// `addrspace(N)`, or 0.
    pub(super) fn address_space(&mut self) -> Result<u32> {
        let start = self.cursor;
        let space = if self.cursor.eat("addrspace") { self.cursor.number_in_parentheses()? } else { 0 };
        if space < ADDRESS_SPACES { Ok(space) } else { Err(start.error("the address space is out of range")) }
    }

    pub(super) fn require_type(&self, start: &Cursor<'_>, found: TypeId, wanted: TypeId) -> Result<()> {
        if found == wanted {
            return Ok(());
        }
        Err(start.blame(&format!("has the type '{}', not '{}'", self.type_text(found), self.type_text(wanted))))
    }

    pub(super) fn type_text(&self, ty: TypeId) -> String {
        let mut text = String::new();
        crate::text::print_type(&self.module, ty, &mut text);
        text
    }

    fn type_without_suffixes(&mut self) -> Result<TypeId> {
        if self.cursor.token.kind == Kind::Local {
            return self.cursor.take_defined(&self.names.structs).copied();
        }
        if self.cursor.is("{") || self.cursor.is("<") && self.cursor.following().is("{") {
            let (fields, packed) = self.braced(Self::data_type)?;
            return Ok(self.module.types.literal_struct(&fields, packed));
        }
        if self.cursor.eat("[") {
            let (len, element) = self.sequence_type("]")?;
            return Ok(self.module.types.array(element, len));
        }
        let start = self.cursor;
        if self.cursor.eat("<") {
            let (len, element) = self.sequence_type(">")?;
            let len =
                u32::try_from(len).ok().filter(|&len| len > 0 && self.module.types.scalar_bits(element).is_some());
            let len = len.ok_or_else(|| start.error("a vector holds one or more numbers"))?;
            return Ok(self.module.types.vector(element, len));
        }
        let types = &mut self.module.types;
        self.cursor.expect_with("a type", |word| {
            let bits = word.strip_prefix('i').and_then(|digits| digits.parse().ok());
            let integer = bits.filter(|bits| (1..=WIDEST_INTEGER).contains(bits)).map(|bits| types.int(bits));
            integer.or_else(|| PLAIN_TYPES.iter().find(|row| row.0 == word).map(|row| row.1))
        })
    }

    fn sequence_type(&mut self, close: &str) -> Result<(u64, TypeId)> {
        let len = self.cursor.number()?;
        self.cursor.expect("x")?;
        let element = self.data_type()?;
        self.cursor.expect(close).map(|()| (len, element))
    }

    fn pointer_to(&mut self, pointee: TypeId) -> Result<TypeId> {
        if !matches!(self.module.types.get(pointee), Type::Function { .. }) {
            self.require_data(&self.cursor, pointee)?;
        }
        let address_space = self.address_space()?;
        self.cursor.expect("*")?;
        Ok(self.module.types.pointer(pointee, address_space))
    }

    fn function_returning(&mut self, result: TypeId) -> Result<TypeId> {
        let open = self.cursor.advance();
        let (params, variadic) = self.params(Self::param_type)?;
        self.function_type(&open, result, &params, variadic)
    }

    pub(super) fn function_type(
        &mut self,
        start: &Cursor<'_>,
        result: TypeId,
        params: &[TypeId],
        variadic: bool,
    ) -> Result<TypeId> {
        if result != TypeId::VOID {
            self.require_data(start, result)?;
        }
        Ok(self.module.types.function_with(result, params, variadic))
    }

    fn check_depth(&mut self, start: &Cursor<'_>, ty: TypeId) -> Result<()> {
        self.type_depths.resize(self.module.types.count(), None);
        self.depth_within(ty, MAX_DEPTH).map(drop).ok_or_else(|| too_deep(start))
    }

    /// How deep `ty` nests, unless that is more than `room`, as it is for a struct that holds itself.
    fn depth_within(&mut self, ty: TypeId, room: u32) -> Option<u32> {
        if let Some(known) = self.type_depths[ty.index()] {
            return (known <= room).then_some(known);
        }
        let (mut depth, mut position) = (0, 0);
        while let Some(child) = self.module.types.child(ty, position) {
            depth = depth.max(self.depth_within(child, room.checked_sub(1)?)? + 1);
            position += 1;
        }
        Some(*self.type_depths[ty.index()].insert(depth))
    }
}

fn too_deep(start: &Cursor<'_>) -> ParseError {
    start.error(format!("the type contains itself, or is nested more than {MAX_DEPTH} deep"))
}
