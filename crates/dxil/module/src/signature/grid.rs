//! The registers of a signature, and the rules for what may share one.

use crate::{Interpolation, Location};

pub(super) const REGISTER_COUNT: u32 = 32;
const COLUMN_COUNT: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Arbitrary,
    System,
    Factor,
    Distance,
    Generated,
}

impl Role {
    /// Within a register, ranks must not fall from left to right.
    fn rank(self) -> u8 {
        match self {
            Role::Arbitrary => 0,
            Role::System | Role::Factor | Role::Distance => 1,
            Role::Generated => 2,
        }
    }

    /// Whether it cannot lie in a register that an array indexes.
    fn forbids_arrays(self) -> bool {
        matches!(self, Role::System | Role::Generated)
    }
}

/// What packing needs to know of an element.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub role: Role,
    pub rows: u32,
    pub columns: u8,
    pub interpolation: Interpolation,
    /// Whether its components are native 16-bit values.
    pub is_narrow: bool,
}

impl Piece {
    /// A bit for an array that continues above its `row`, and one for below.
    fn array_links(self, row: u32) -> u8 {
        u8::from(row > 0) | u8::from(row + 1 < self.rows) << 1
    }
}

#[derive(Clone, Copy, Default)]
struct Register {
    occupants: [Option<Role>; COLUMN_COUNT as usize],
    interpolation: Interpolation,
    is_narrow: Option<bool>,
    array_links: u8,
    /// Whether no further array may reach through it.
    links_are_fixed: bool,
}

impl Register {
    fn accepts(&self, piece: Piece, links: u8, column: u8) -> bool {
        let all_links = links | self.array_links;
        let arrays_agree = !(self.array_links != 0 && piece.role.forbids_arrays()
            || self.links_are_fixed && all_links != self.array_links
            || piece.role == Role::Factor && all_links != links);
        let formats_agree = [Interpolation::Undefined, piece.interpolation].contains(&self.interpolation)
            && self.is_narrow.is_none_or(|is_narrow| is_narrow == piece.is_narrow);
        let in_order = (0..).zip(self.occupants).all(|(position, occupant)| match occupant {
            None => true,
            Some(left) if position < column => left.rank() <= piece.role.rank(),
            Some(right) => position >= column + piece.columns && right.rank() >= piece.role.rank(),
        });
        arrays_agree && formats_agree && in_order
    }
}

#[derive(Clone)]
pub(super) struct Grid {
    registers: [Register; REGISTER_COUNT as usize],
    row_count: u32,
}

impl Grid {
    pub fn new(row_count: u32) -> Grid {
        Grid { registers: [Register::default(); _], row_count }
    }

    pub fn fits(&self, piece: Piece, at: Location) -> bool {
        let accepts = |row| self.registers[(at.row + row) as usize].accepts(piece, piece.array_links(row), at.column);
        at.row.saturating_add(piece.rows) <= self.row_count
            && at.column.saturating_add(piece.columns) <= COLUMN_COUNT
            && (0..piece.rows).all(accepts)
    }

    /// The first free place, row by row, that starts at or after `first_row` and `first_column`.
    pub fn find(&self, piece: Piece, first_row: u32, first_column: u8) -> Option<Location> {
        let places_in = |row| (first_column..COLUMN_COUNT).map(move |column| Location { row, column });
        (first_row..self.row_count).flat_map(places_in).find(|&location| self.fits(piece, location))
    }

    pub fn place(&mut self, piece: Piece, at: Location) {
        for row in 0..piece.rows {
            let register = &mut self.registers[(at.row + row) as usize];
            register.occupants[at.column.into()..][..piece.columns.into()].fill(Some(piece.role));
            register.interpolation = piece.interpolation;
            register.is_narrow = Some(piece.is_narrow);
            register.array_links |= piece.array_links(row);
            register.links_are_fixed |= piece.role.forbids_arrays() || piece.role == Role::Factor;
        }
    }

    pub fn place_first(&mut self, piece: Piece, first_row: u32, first_column: u8) -> Option<Location> {
        self.find(piece, first_row, first_column).inspect(|&location| self.place(piece, location))
    }
}
