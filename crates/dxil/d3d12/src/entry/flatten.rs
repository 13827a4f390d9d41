//! Splits a parameter into the pieces that become signature elements.
//!
//! Each scalar, vector or matrix field is one piece, whose rows gather that field from all elements of the arrays
//! around it. The outermost semantic wins, and numbers every row under it in the order of memory.

use hlslc_dxil::Interpolation;
use hlslc_hl::layout::{stored_position, stored_vectors};
use hlslc_hl::{Modifiers, Normalization, Numeric, Program, Semantic, Shape, Storing, Type, TypeId, Variable};
use hlslc_spec::Options;
use hlslc_spec::semantic::split_index;
use smallvec::SmallVec;

/// A rectangle of scalars of one type under one semantic.
pub(super) struct Piece<'a> {
    /// The innermost field, or the parameter.
    pub variable: &'a Variable,
    pub numeric: Numeric,
    pub normalization: Option<Normalization>,
    /// The semantic index of each row.
    pub indices: SmallVec<[u32; 4]>,
    pub columns: u32,
    pub inherited: Inherited,
}

/// Where a leaf lies among the pieces.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub piece: usize,
    pub row: u32,
    pub column: u8,
}

#[derive(Default)]
pub(super) struct Flattened<'a> {
    pub pieces: SmallVec<[Piece<'a>; 8]>,
    /// One for each leaf; `None` for an object.
    pub cells: Vec<Option<Cell>>,
    /// The semantics of fields that an outer semantic replaces.
    pub overridden: Vec<Semantic>,
}

/// What a field takes from the declarations around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    /// With the counter of its indices.
    pub semantic: Option<(Semantic, usize)>,
    /// The innermost mode that is written.
    pub interpolation: Interpolation,
    pub precise: bool,
}

/// The next piece and counter. Each element of an array starts from the same cursor.
#[derive(Clone, Copy, Default)]
struct Cursor {
    piece: usize,
    counter: usize,
}

struct Flattener<'a> {
    program: &'a Program,
    options: &'a Options,
    result: Flattened<'a>,
    /// The next index of each semantic.
    counters: SmallVec<[u32; 16]>,
    cursor: Cursor,
}

/// Flattens `variable` as if it had the type `ty`, which is that of one vertex if the variable has several.
pub(super) fn flatten<'a>(
    program: &'a Program,
    options: &'a Options,
    variable: &'a Variable,
    ty: TypeId,
) -> Flattened<'a> {
    let result = Flattened { cells: Vec::with_capacity(program.types.leaf_count(ty) as usize), ..Flattened::default() };
    let mut flattener = Flattener { program, options, result, counters: SmallVec::new(), cursor: Cursor::default() };
    flattener.variable(variable, ty, Inherited::default());
    flattener.result
}

impl<'a> Flattener<'a> {
    fn variable(&mut self, variable: &'a Variable, ty: TypeId, mut inherited: Inherited) {
        match (variable.semantic, inherited.semantic) {
            (Some(own), None) => inherited.semantic = Some((own, self.next_counter(own))),
            (Some(own), Some(_)) if self.cursor.piece == self.result.pieces.len() => self.result.overridden.push(own),
            _ => {}
        }
        if variable.modifiers.interpolation() != Interpolation::Undefined {
            inherited.interpolation = variable.modifiers.interpolation();
        }
        inherited.precise |= self.program.is_precise(variable, self.options);
        self.contents(variable, ty, inherited);
    }

    fn next_counter(&mut self, semantic: Semantic) -> usize {
        if self.cursor.counter == self.counters.len() {
            self.counters.push(split_index(self.program.text(semantic.name)).1);
        }
        self.cursor.counter += 1;
        self.cursor.counter - 1
    }

    fn contents(&mut self, variable: &'a Variable, ty: TypeId, inherited: Inherited) {
        let types = &self.program.types;
        if let Some(numeric) = types.numeric(ty) {
            return self.numeric(variable, numeric, inherited);
        }
        match types.get(ty) {
            _ if types.leaf_count(ty) == 0 => {}
            Type::Array { element, length } => {
                let start = self.cursor;
                for _ in 0..length.unwrap_or(0) {
                    self.cursor = start;
                    self.contents(variable, element, inherited);
                }
            }
            Type::Struct(id) => {
                for field in &types[id].fields {
                    self.variable(&field.variable, field.variable.ty, inherited);
                }
            }
            _ => self.result.cells.push(None),
        }
    }

    fn numeric(&mut self, variable: &'a Variable, numeric: Numeric, inherited: Inherited) {
        let Storing { orientation, normalization } = match variable.modifiers.contains(Modifiers::STORED_BY_TYPEDEF) {
            true if matches!(numeric.shape, Shape::Matrix { .. }) => {
                Storing { orientation: self.options.orientation, normalization: None }
            }
            true => Storing::default(),
            false => variable.storing,
        };
        let (rows, columns) = stored_vectors(numeric.shape, orientation);
        let piece = self.cursor.piece;
        self.cursor.piece += 1;
        if piece == self.result.pieces.len() {
            let indices = SmallVec::new();
            self.result.pieces.push(Piece { variable, numeric, normalization, indices, columns, inherited });
        }
        let indices = &mut self.result.pieces[piece].indices;
        let first_row = indices.len() as u32;
        if let Some((_, counter)) = inherited.semantic {
            let first_index = self.counters[counter];
            indices.extend((0..rows).map(|row| first_index.wrapping_add(row)));
            self.counters[counter] = first_index.wrapping_add(rows);
        }
        self.result.cells.extend((0..numeric.shape.count()).map(|leaf| {
            let (row, column) = stored_position(numeric.shape, orientation, leaf);
            Some(Cell { piece, row: first_row + row, column: column as u8 })
        }));
    }
}
